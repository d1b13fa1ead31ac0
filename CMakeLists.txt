cmake_minimum_required(VERSION 3.25)
project(tessera VERSION 0.1.0 DESCRIPTION "A CPU rasterizer with repeatable pixels" LANGUAGES C CXX)

option(TESSERA_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TESSERA_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${TESSERA_WERROR}>:-Werror>)

find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(TBB REQUIRED)
pkg_check_modules(highway REQUIRED libhwy)

include(cmake/embed.cmake)
include(cmake/golden_tests.cmake)
include(cmake/instruction_sets.cmake)

add_subdirectory(src)

if(TESSERA_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
