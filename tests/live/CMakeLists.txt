tessera_add_test_folder()
add_dependencies(test-live tessera-cli)

add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})
add_test(NAME debugger COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/debugger_test.sh $<TARGET_FILE:tessera::cli>)
