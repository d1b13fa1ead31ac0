#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "formats/meshes/assembly.hpp"

namespace tessera {

/// What the faces of an OBJ file refer to. It is read first, since it may come anywhere in the file.
struct ObjTables {
    LocalPositions local;
    std::vector<vec4> colors;  ///< Empty, or one for each position.
    std::vector<vec2> uvs;
    std::vector<vec3> normals;  ///< Unit vectors, or zero where the file's is of no use.
    std::size_t face_count = 0;
    bool has_smoothing_groups = false;

    std::vector<Finish> finishes{Finish{}};  ///< The first is for faces that name none.
    std::map<std::string, std::size_t, std::less<>> finish_numbers;
    bool lacks_library = false;
};

[[nodiscard]] ObjTables read_obj_tables(std::string_view text, AssetFolder& folder);

}  // namespace tessera
