pkg_check_modules(gles REQUIRED IMPORTED_TARGET egl glesv2)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB shaders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} glsl/*)
add_executable(tessera-peer EXCLUDE_FROM_ALL ${sources})
tessera_embed_files(tessera-peer peer_shaders ${shaders})
target_link_libraries(tessera-peer PRIVATE tessera fmt::fmt PkgConfig::gles)
