tessera_add_layer_sources()

add_subdirectory(gltf)
