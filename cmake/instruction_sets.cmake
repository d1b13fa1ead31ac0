# Wide code is built once for each instruction set, into a module of its own with hidden symbols. In one binary, the
# linker could keep the AVX-512 copy of an inline function and run it on a processor that lacks AVX-512.

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(tessera_possible_isas avx512 avx2 scalar)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    set(tessera_possible_isas neon scalar)
else()
    set(tessera_possible_isas scalar)
endif()
set(TESSERA_ISAS "${tessera_possible_isas}" CACHE STRING "The instruction sets to build wide code for")

# By default GCC copies a struct of several registers through memory, which costs AVX2 a fifth of its speed.
set(tessera_gcc_flags --param=sra-max-scalarization-size-Ospeed=4096 --param=dse-max-object-size=4096 CACHE INTERNAL "")

# Sets `out` to the compiler flags of an instruction set. src/render/engine.cpp asks the processor for the same features.
function(tessera_isa_flags isa out)
    set(avx2 -march=x86-64-v3 -maes -mpclmul)
    set(avx512 -march=x86-64-v4 -maes -mpclmul)
    set(neon -march=armv8-a+crypto)
    set(scalar -DTESSERA_SCALAR)
    set(${out} ${${isa}} -ffp-contract=off -fno-math-errno -Wno-psabi PARENT_SCOPE)
endfunction()

function(tessera_add_wide_library target type isa)
    add_library(${target} ${type} ${ARGN})
    tessera_isa_flags(${isa} flags)
    target_compile_options(${target} PRIVATE ${flags} "$<$<CXX_COMPILER_ID:GNU>:${tessera_gcc_flags}>")
    set_target_properties(${target} PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()

# Builds effects into the modules NAME-ISA.so, for `Engine::load_built_effects`. The target NAME builds them all.
function(tessera_add_effects name)
    add_custom_target(${name})
    foreach(isa IN LISTS TESSERA_ISAS)
        tessera_add_wide_library(${name}-${isa} MODULE ${isa} ${ARGN})
        target_compile_options(${name}-${isa} PRIVATE $<$<CONFIG:>:-O2>)
        if(CMAKE_RUNTIME_OUTPUT_DIRECTORY)
            set_target_properties(${name}-${isa} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
        endif()
        target_link_libraries(${name}-${isa} PRIVATE tessera::${isa})
        add_dependencies(${name} ${name}-${isa})
    endforeach()
endfunction()
