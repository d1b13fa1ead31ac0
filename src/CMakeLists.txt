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

function(tessera_add_layer_sources)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    target_sources(tessera PRIVATE ${sources})
endfunction()

foreach(layer base math image geometry scene formats render inspect live golden importer cli)
    add_subdirectory(${layer})
endforeach()

# The wide layers. The library opens one of these modules at start-up. Only Highway's headers are used.
file(GLOB wide_sources CONFIGURE_DEPENDS shader/*.cpp raster/*.cpp effects/*.cpp)
add_custom_target(tessera-modules)
foreach(isa IN LISTS TESSERA_ISAS)
    tessera_add_wide_library(tessera-${isa} SHARED ${isa} ${wide_sources})
    add_library(tessera::${isa} ALIAS tessera-${isa})
    target_include_directories(tessera-${isa} PRIVATE .)
    target_include_directories(tessera-${isa} SYSTEM PUBLIC ${highway_INCLUDE_DIRS})
    target_link_libraries(tessera-${isa} PUBLIC tessera-headers PRIVATE TBB::tbb)
    target_link_options(tessera-${isa} PRIVATE LINKER:-Bsymbolic)
    add_dependencies(tessera-modules tessera-${isa})
endforeach()
