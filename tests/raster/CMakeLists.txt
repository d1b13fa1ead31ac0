tessera_add_test_folder()
add_dependencies(test-raster test-wide)
