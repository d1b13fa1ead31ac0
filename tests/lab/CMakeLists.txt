foreach(part server page)
    add_test(NAME lab-${part} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${part}_test.js)
    set_tests_properties(lab-${part} PROPERTIES TIMEOUT 300 ENVIRONMENT
        "TESSERA=$<TARGET_FILE:tessera::cli>;SCREENSHOTS=${PROJECT_BINARY_DIR}/screenshots;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache")
endforeach()
