find_package(nlohmann_json REQUIRED)
find_package(meshoptimizer REQUIRED)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET GLOBAL draco)
target_link_libraries(tessera PRIVATE nlohmann_json::nlohmann_json meshoptimizer::meshoptimizer PkgConfig::draco)
