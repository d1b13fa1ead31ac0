tessera_add_test_folder(${CMAKE_DL_LIBS})
add_dependencies(test-shader test-wide)
