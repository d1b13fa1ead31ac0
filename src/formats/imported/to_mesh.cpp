#include "formats/imported/to_mesh.hpp"

#include <fmt/core.h>

#include <tessera/base/error.hpp>
#include <tessera/geometry/normals.hpp>
#include <tessera/geometry/tangents.hpp>

#include "formats/meshes/assembly.hpp"
#include "geometry/corners.hpp"
#include "geometry/triangulator.hpp"

namespace tessera::imported {
namespace {

std::vector<std::uint32_t> indices_of(const Mesh& mesh, Topology topology) {
    std::vector<std::uint32_t> indices;
    Triangulator triangulator;
    std::span<const std::uint32_t> rest = mesh.indices;
    for (const std::uint32_t size : mesh.face_sizes) {
        require(size <= rest.size(), "a face");
        const std::span<const std::uint32_t> face = rest.first(size);
        rest = rest.subspan(size);
        if (topology == Topology::Triangles) {
            for (const std::uint32_t corner : triangulator.cut(mesh.shape.positions, face))
                indices.push_back(face[corner]);
        } else if (size == static_cast<std::uint32_t>(topology)) {
            indices.insert(indices.end(), face.begin(), face.end());
        }
    }
    return indices;
}

/// Keeps the eight strongest at each vertex.
std::vector<std::vector<Influences>> influences_of(const Mesh& mesh) {
    constexpr std::size_t most = 8;
    require(mesh.bones.size() < 0xFFFF, "a skin");
    const std::size_t count = mesh.shape.positions.size();
    std::vector<std::vector<Influences>> sets;
    std::vector<std::uint8_t> filled(count);
    for (std::size_t bone = 0; bone < mesh.bones.size(); ++bone) {
        for (const auto [vertex, weight] : mesh.bones[bone].weights) {
            if (!(weight > 0 && std::isfinite(weight))) continue;
            require(vertex < count, "a skin weight");
            const auto held = [&, vertex = vertex](std::size_t slot) -> float& {
                return sets[slot / 4][vertex].weights[static_cast<int>(slot % 4)];
            };
            std::size_t slot = 0;
            if (filled[vertex] < most) {
                slot = filled[vertex]++;
                if (slot / 4 == sets.size()) sets.emplace_back(count);
            } else {
                for (std::size_t other = 1; other < most; ++other) slot = held(other) < held(slot) ? other : slot;
            }
            if (weight <= held(slot)) continue;
            held(slot) = weight;
            sets[slot / 4][vertex].joints[slot % 4] = static_cast<std::uint16_t>(bone + 1);
        }
    }
    return sets;
}

std::vector<vec3> differences(std::vector<vec3> moved, const std::vector<vec3>& rest) {
    if (moved.size() != rest.size()) return {};
    for (std::size_t i = 0; i < moved.size(); ++i) moved[i] -= rest[i];
    return moved;
}

Deformation deformation_of(const Mesh& mesh) {
    Deformation deformation{.influences = influences_of(mesh)};
    for (const Shape& morph : mesh.morphs) {
        deformation.targets.push_back({.positions = differences(morph.positions, mesh.shape.positions),
                                       .normals = differences(morph.normals, mesh.shape.normals)});
    }
    return deformation;
}

void follow(Deformation& deformation, const VertexCopies& copies) {
    for (std::vector<Influences>& set : deformation.influences) append_copies(set, copies);
    for (MorphTarget& target : deformation.targets) {
        append_copies(target.positions, copies);
        append_copies(target.normals, copies);
    }
}

}  // namespace

void require(bool holds, std::string_view what) {
    if (!holds) throw Error(fmt::format("{} is malformed", what));
}

std::vector<Piece> to_pieces(const Mesh& mesh, Palette& palette, bool tangents) {
    const std::size_t count = mesh.shape.positions.size();
    require(std::ranges::all_of(mesh.indices, [&](std::uint32_t index) { return index < count; }), "a face");
    std::vector<Piece> pieces;
    for (const Topology topology : {Topology::Triangles, Topology::Lines, Topology::Points}) {
        std::vector<std::uint32_t> indices = indices_of(mesh, topology);
        if (indices.empty()) continue;
        MeshData data{.positions = mesh.shape.positions,
                      .normals = mesh.shape.normals,
                      .uvs = mesh.uvs,
                      .colors = mesh.colors,
                      .indices = std::move(indices),
                      .topology = topology};
        check_mesh(data);
        wind_with_normals(data);
        MaterialRef material = palette.material(mesh.material, data);
        Deformation deformation = deformation_of(mesh);
        follow(deformation, repair_normals(data));
        if (tangents || needs_tangents(*material)) follow(deformation, make_tangents(data));
        const bool rigid = deformation.influences.empty() && deformation.targets.empty();
        pieces.push_back({std::make_shared<const tessera::Mesh>(std::move(data)), std::move(material),
                          rigid ? nullptr : std::make_shared<const Deformation>(std::move(deformation))});
    }
    return pieces;
}

}  // namespace tessera::imported
