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

foreach(layer base math image geometry scene formats render golden cli)
    add_subdirectory(${layer})
endforeach()
