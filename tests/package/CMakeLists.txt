set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME install COMMAND ${here}/install_test.sh ${PROJECT_BINARY_DIR})
set_tests_properties(install PROPERTIES ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS}")

add_test(NAME deb COMMAND ${here}/deb_test.sh ${PROJECT_BINARY_DIR})
set_tests_properties(install deb PROPERTIES RESOURCE_LOCK install_manifest)

add_test(NAME fetch-content COMMAND ${here}/fetch_content_test.sh ${PROJECT_SOURCE_DIR})
set_tests_properties(fetch-content PROPERTIES COST 100 ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER}")
