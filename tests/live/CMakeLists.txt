tessera_add_test_folder()
add_dependencies(test-live tessera-cli)

add_test(NAME debugger COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/debugger_test.sh $<TARGET_FILE:tessera::cli>)
