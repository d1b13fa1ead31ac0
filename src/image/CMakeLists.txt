tessera_add_layer_sources()
# Vectorises stb's row filter.
set_source_files_properties(png.cpp TARGET_DIRECTORY tessera PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

pkg_check_modules(stb REQUIRED stb)
pkg_check_modules(image_codecs REQUIRED IMPORTED_TARGET GLOBAL libdeflate libwebp)
target_include_directories(tessera SYSTEM PRIVATE ${stb_INCLUDE_DIRS})
target_link_libraries(tessera PRIVATE PkgConfig::image_codecs)
