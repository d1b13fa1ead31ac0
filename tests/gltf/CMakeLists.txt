find_package(meshoptimizer REQUIRED)
tessera_add_test_folder(meshoptimizer::meshoptimizer PkgConfig::draco)
