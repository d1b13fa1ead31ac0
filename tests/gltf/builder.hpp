#pragma once

#include <map>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <tessera/image/png.hpp>

#include "formats/gltf/gltf.hpp"
#include "support/scratch.hpp"

namespace tessera::test {

template <class Value>
std::string bytes_of(const std::vector<Value>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

/// Writes a glTF file piece by piece. JSON is given with ' in place of ".
class Gltf {
public:
    /// Appends to one of the top-level arrays, and returns the index.
    int add(const std::string& array, const std::string& element) {
        arrays_[array].push_back(element);
        return static_cast<int>(arrays_[array].size()) - 1;
    }
    void set(const std::string& array, int index, const std::string& element) { arrays_[array].at(index) = element; }
    void add_members(const std::string& members) { members_ += ',' + members; }

    /// Returns the `byteOffset` and `byteLength` members of the bytes' place in the buffer.
    std::string store(const std::string& bytes) {
        std::string range = fmt::format("'buffer':0,'byteOffset':{},'byteLength':{}", binary_.size(), bytes.size());
        binary_ += bytes + std::string((4 - bytes.size() % 4) % 4, '\0');
        return range;
    }
    int view(const std::string& bytes, const std::string& more = "") {
        return add("bufferViews", '{' + store(bytes) + more + '}');
    }
    int accessor(int view, int component, const std::string& type, std::size_t count, const std::string& more = "") {
        return add("accessors", fmt::format("{{'bufferView':{},'componentType':{},'type':'{}','count':{}{}}}", view,
                                            component, type, count, more));
    }
    int floats(int width, const std::vector<float>& values) {
        const std::string type = width == 1 ? "SCALAR" : (width == 16 ? "MAT4" : fmt::format("VEC{}", width));
        return accessor(view(bytes_of(values)), 5126, type, values.size() / width);
    }
    int indices(const std::vector<std::uint16_t>& values) {
        return accessor(view(bytes_of(values)), 5123, "SCALAR", values.size());
    }
    int texture(const std::string& more = "") {
        const int image = add("images", fmt::format("{{'bufferView':{}}}", view(encode_png(Image({2, 2})))));
        return add("textures", fmt::format("{{'source':{}{}}}", image, more));
    }

    /// A mesh of one primitive on a node of its own.
    void show(const std::string& primitive, const std::string& node = "") {
        add("nodes", fmt::format("{{'mesh':{}{}}}", add("meshes", "{'primitives':[{" + primitive + "}]}"), node));
    }

    /// Accessor 0 holds the positions of a right triangle that faces +Z.
    static Gltf with_positions() {
        Gltf file;
        file.floats(3, {0, 0, 0, 1, 0, 0, 0, 1, 0});
        return file;
    }
    static Gltf triangle(const std::string& primitive = "", const std::string& node = "") {
        Gltf file = with_positions();
        file.show("'attributes':{'POSITION':0}" + primitive, node);
        return file;
    }

    [[nodiscard]] const std::string& binary() const { return binary_; }

    [[nodiscard]] std::string json(const std::string& uri = "") const {
        std::string text = fmt::format("{{'asset':{{'version':'2.0'}},'buffers':[{{'byteLength':{}{}}}]{}",
                                       binary_.size(), uri.empty() ? "" : ",'uri':'" + uri + "'", members_);
        for (const auto& [name, elements] : arrays_) text += fmt::format(",'{}':[{}]", name, fmt::join(elements, ","));
        for (char& letter : text) letter = letter == '\'' ? '"' : letter;
        return text + '}';
    }

    [[nodiscard]] std::string glb() const {
        std::string text = json();
        text.append((4 - text.size() % 4) % 4, ' ');
        const auto word = [](std::size_t value) { return bytes_of(std::vector{static_cast<std::uint32_t>(value)}); };
        return "glTF" + word(2) + word(28 + text.size() + binary_.size()) + word(text.size()) + "JSON" + text +
               word(binary_.size()) + std::string("BIN\0", 4) + binary_;
    }

    static Model parse(const std::string& bytes, LoadLog& log) {
        AssetFolder folder(log);
        return read_gltf(bytes, folder, {});
    }
    static std::string error_in(const std::string& bytes) {
        LoadLog log;
        return error_of([&] { parse(bytes, log); });
    }

    Model read() { return parse(glb(), log); }
    MeshData mesh() { return read().parts.at(0).mesh->data(); }
    [[nodiscard]] std::string error() const { return error_in(glb()); }

    LoadLog log;

private:
    std::map<std::string, std::vector<std::string>> arrays_;
    std::string members_;
    std::string binary_;
};

/// Where each corner of each primitive is, in the model.
inline std::vector<vec3> corners_of(const Part& part) {
    std::vector<vec3> corners;
    for (const std::uint32_t index : part.mesh->data().indices) {
        corners.emplace_back(part.model_from_mesh * dvec4(part.mesh->data().positions[index], 1));
    }
    return corners;
}

inline bool near(const dvec3& a, const dvec3& b) { return glm::distance(a, b) < 1e-5; }

}  // namespace tessera::test
