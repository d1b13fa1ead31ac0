cmake_minimum_required(VERSION 3.25)
project(stripes CXX)

if(TESSERA_GIT)
    include(FetchContent)
    FetchContent_Declare(tessera GIT_REPOSITORY ${TESSERA_GIT} GIT_TAG main)
    FetchContent_MakeAvailable(tessera)
else()
    find_package(tessera 0.1 REQUIRED)
endif()

tessera_add_effects(stripes stripes.cpp)
add_executable(bars bars.cpp)
target_link_libraries(bars PRIVATE tessera::tessera)
add_dependencies(bars stripes)

enable_testing()
add_test(NAME bars COMMAND bars WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
