tessera_add_layer_sources()

file(GLOB effects CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ../effects/*.cpp)
tessera_embed_files(tessera effect_sources ${effects})

# Users' shaders get the flags of the built-in ones, and the headers of GLM and Highway wherever those are.
get_target_property(folders glm::glm INTERFACE_INCLUDE_DIRECTORIES)
list(APPEND folders ${highway_INCLUDE_DIRS})
list(REMOVE_ITEM folders ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} folders-NOTFOUND)
list(TRANSFORM folders PREPEND -isystem)
foreach(isa IN LISTS TESSERA_ISAS)
    tessera_isa_flags(${isa} flags)
    list(APPEND flags ${folders})
    list(JOIN flags "\", \"" flags)
    string(APPEND flags_by_isa "    if (isa == \"${isa}\") return {\"${flags}\"};\n")
endforeach()
list(JOIN tessera_gcc_flags "\", \"" gcc_flags)

set(libraries ${CMAKE_INSTALL_FULL_LIBDIR}/tessera)
file(RELATIVE_PATH headers_from_library ${libraries} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH data_from_library ${libraries} ${CMAKE_INSTALL_FULL_DATADIR}/tessera)
configure_file(toolchain.hpp.in ${PROJECT_BINARY_DIR}/generated/toolchain.hpp @ONLY)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links/data)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/links/include SYMBOLIC)
foreach(folder IN LISTS tessera_data_folders)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/links/data/${folder} SYMBOLIC)
endforeach()
