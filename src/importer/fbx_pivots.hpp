#pragma once

#include <assimp/scene.h>

namespace tessera::imported {

/// assimp spells out an FBX node's pivots and pre-rotation as a chain of helper nodes above it. But it gives the
/// node itself keys that repeat the chain's move, turn and scale, which would then apply twice and about the wrong
/// point. This hands each kind of key to its own link of the chain.
void move_keys_to_pivot_chains(aiScene& scene);

}  // namespace tessera::imported
