# What every user of the headers needs. Contraction would make the pixels depend on the compiler.
add_library(tessera-headers INTERFACE)
target_include_directories(tessera-headers INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(tessera-headers INTERFACE cxx_std_20)
target_compile_options(tessera-headers INTERFACE -ffp-contract=off)
target_link_libraries(tessera-headers INTERFACE glm::glm)

# The library holds all code that is not wide. Each layer adds its own sources and dependencies.
add_library(tessera SHARED)
add_library(tessera::tessera ALIAS tessera)
target_include_directories(tessera PRIVATE .)
target_compile_options(tessera PRIVATE -fno-math-errno -fno-semantic-interposition -fvisibility-inlines-hidden)
target_link_libraries(tessera PUBLIC tessera-headers PRIVATE fmt::fmt TBB::tbb ${CMAKE_DL_LIBS})
target_link_options(tessera PRIVATE LINKER:-Bsymbolic-functions)  # Spares the loader thousands of look-ups.

# Adds the sources in and under these folders to a target, with one unity file for each folder.
function(tessera_add_folders target)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    target_sources(${target} PRIVATE ${sources})
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/src OUTPUT_VARIABLE group)
        string(REPLACE / _ group ${group})
        set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

function(tessera_add_layer_sources)
    tessera_add_folders(tessera ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()

foreach(layer base math image openexr geometry shading scene formats render inspect live golden course importer glslang cli python lab)
    add_subdirectory(${layer})
endforeach()

# The wide layers. The library opens one of these modules at start-up. Only Highway's headers are used.
foreach(isa IN LISTS TESSERA_ISAS)
    tessera_add_wide_library(tessera-${isa} SHARED ${isa})
    tessera_add_folders(tessera-${isa} shader pbr raster effects shading/wide)
    add_library(tessera::${isa} ALIAS tessera-${isa})
    target_include_directories(tessera-${isa} PRIVATE .)
    target_include_directories(tessera-${isa} SYSTEM PUBLIC "$<BUILD_INTERFACE:${highway_INCLUDE_DIRS}>")
    target_link_libraries(tessera-${isa} PUBLIC tessera-headers PRIVATE TBB::tbb)
    target_compile_options(tessera-${isa} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<STREQUAL:${isa},scalar>>>:-O3>)
    target_link_options(tessera-${isa} PRIVATE LINKER:-Bsymbolic)
    add_dependencies(tessera tessera-${isa})
endforeach()

# The shader interpreter is plain loops. GCC leaves them scalar unless it may ignore floating-point exceptions.
set_source_files_properties(shading/wide/interpreter.cpp PROPERTIES COMPILE_OPTIONS "-ftree-vectorize;-fno-trapping-math")
