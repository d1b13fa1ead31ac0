tessera_add_test_folder()

add_test(NAME docs-examples COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/examples.py $<TARGET_FILE:tessera::cli>)
set_tests_properties(docs-examples PROPERTIES ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache)
