pkg_check_modules(toml REQUIRED IMPORTED_TARGET GLOBAL tomlplusplus)
target_link_libraries(tessera PRIVATE PkgConfig::toml)
