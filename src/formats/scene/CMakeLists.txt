pkg_check_modules(toml REQUIRED IMPORTED_TARGET GLOBAL tomlplusplus)
target_link_libraries(tessera PRIVATE PkgConfig::toml)

# Reading a scene takes little time, and optimising its declarations takes much.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set_source_files_properties(${sources} TARGET_DIRECTORY tessera PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
