tessera_add_test_folder()
add_dependencies(test-cli tessera-cli)
