find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(tessera-cli ${sources})
add_executable(tessera::cli ALIAS tessera-cli)
set_target_properties(tessera-cli PROPERTIES OUTPUT_NAME tessera)
target_include_directories(tessera-cli PRIVATE ..)
target_compile_definitions(tessera-cli PRIVATE TESSERA_VERSION="${PROJECT_VERSION}")
target_compile_options(tessera-cli PRIVATE $<$<CONFIG:Release>:-O1>)  # The work is done in the library.
target_link_libraries(tessera-cli PRIVATE tessera CLI11::CLI11 fmt::fmt TBB::tbb)
