# assimp runs in a program of its own, beside the library, where a crash or a hang costs only one model.
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(tessera-import ${sources})
target_include_directories(tessera-import PRIVATE ..)
target_link_libraries(tessera-import PRIVATE tessera-headers PkgConfig::assimp)
add_dependencies(tessera tessera-import)
