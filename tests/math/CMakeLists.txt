tessera_add_test_folder()

list(TRANSFORM TESSERA_ISAS REPLACE "(.+)" "$<TARGET_FILE:tessera-\\1>" OUTPUT_VARIABLE modules)
add_test(NAME no-libm COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/no_libm.sh "$<TARGET_OBJECTS:tessera>;${modules}")
