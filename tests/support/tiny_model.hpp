#pragma once

#include <string>

namespace tessera::test {

/// A glTF triangle, (0,0,0), (1,0,0) and (0,1,0), in the material "paint", with the camera "front" three units before
/// it. The material shows the image at `texture`, if one is given.
inline std::string tiny_gltf(const std::string& texture = "") {
    const std::string images = R"("images": [{"uri": ")" + texture + R"("}], "textures": [{"source": 0}],)";
    return R"({"asset": {"version": "2.0"},)" + (texture.empty() ? "" : images) + R"(
"materials": [{"name": "paint", "pbrMetallicRoughness": {)" +
           (texture.empty() ? "" : R"("baseColorTexture": {"index": 0})") + R"(}}],
"scenes": [{"nodes": [0, 1]}],
"nodes": [{"mesh": 0}, {"camera": 0, "name": "front", "translation": [0, 0, 3]}],
"cameras": [{"name": "front", "type": "perspective", "perspective": {"yfov": 0.7853981633974483, "znear": 0.1}}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
"accessors": [
  {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]},
  {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"}],
"bufferViews": [{"buffer": 0, "byteLength": 36, "byteStride": 12}],
"buffers": [{"byteLength": 36,
  "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})";
}

}  // namespace tessera::test
