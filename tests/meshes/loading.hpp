#pragma once

#include <array>
#include <cstring>

#include <doctest/doctest.h>

#include <tessera/formats/model_file.hpp>
#include <tessera/image/decode.hpp>
#include <tessera/image/png.hpp>

#include "support/scratch.hpp"

namespace tessera::test {

struct Corner {
    dvec3 position;
    vec3 normal;
    vec2 uv;
    vec4 color;

    bool operator==(const Corner&) const = default;
};

/// The corners of all primitives in the model's space, however its vertices are shared.
inline std::vector<Corner> corners_of(const std::vector<Part>& parts) {
    std::vector<Corner> corners;
    for (const Part& part : parts) {
        const MeshData& mesh = part.mesh->data();
        for (const std::uint32_t i : mesh.indices) {
            corners.push_back(
                {part.model_from_mesh * dvec4(mesh.positions[i], 1), mesh.normals.empty() ? vec3(0) : mesh.normals[i],
                 mesh.uvs.empty() ? vec2(0) : mesh.uvs[i], mesh.colors.empty() ? vec4(1) : mesh.colors[i]});
        }
    }
    return corners;
}

inline Box bounds_of(const std::vector<Part>& parts) {
    Box box;
    for (const Corner& corner : corners_of(parts)) box.add(corner.position);
    return box;
}

inline bool close(const dvec3& a, const dvec3& b, double within = 1e-4) { return glm::distance(a, b) <= within; }

inline bool mentions(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

inline dvec4 numbers_of(const Part& part, const std::string& parameter) {
    return std::get<dvec4>(part.material->parameters.at(parameter));
}

inline Image texture_of(const Part& part, const std::string& slot) {
    return pixels_of(
        std::get<ImageSource>(std::get<TextureRef>(part.material->parameters.at(slot + "_texture"))->source));
}

inline std::string png_of(Rgba8 color) { return encode_png(Image({2, 2}, color)); }

template <class Number>
std::string bytes_of(std::initializer_list<Number> numbers, bool big_endian = false) {
    std::string bytes;
    for (const Number number : numbers) {
        std::array<char, sizeof number> raw;
        std::memcpy(raw.data(), &number, sizeof number);
        big_endian ? bytes.append(raw.rbegin(), raw.rend()) : bytes.append(raw.begin(), raw.end());
    }
    return bytes;
}

/// A folder in which a test writes models and reads them back.
struct Loading {
    Scratch folder;
    ModelOptions options;
    LoadLog log;

    Model load(const std::string& name, std::string_view bytes) {
        return read_model(folder.write(name, bytes), options, log);
    }
    std::vector<Corner> corners(const std::string& name, std::string_view bytes) {
        return corners_of(load(name, bytes).parts);
    }
    std::string refusal(const std::string& name, std::string_view bytes) {
        return error_of([&] { load(name, bytes); });
    }
};

}  // namespace tessera::test
