add_test(NAME parallel COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/parallel_test.sh $<TARGET_FILE:tessera::cli>)
