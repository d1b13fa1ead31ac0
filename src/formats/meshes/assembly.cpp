#include "formats/meshes/assembly.hpp"

#include <cmath>
#include <map>

#include <tessera/geometry/tangents.hpp>
#include <tessera/image/color.hpp>
#include <tessera/math/transform.hpp>

#include "geometry/triangulator.hpp"

namespace tessera {
namespace {

template <class Value>
std::vector<Value> picked(const std::vector<Value>& values, std::span<const std::uint32_t> vertices) {
    std::vector<Value> chosen;
    if (values.empty()) return chosen;
    reserve_vertices(chosen, vertices.size());
    for (const std::uint32_t vertex : vertices) chosen.push_back(values[vertex]);
    return chosen;
}

/// The primitives of `indices` on their own vertices. `slots` is scratch space, one for each vertex, with any content.
MeshData extract(const MeshData& mesh, std::vector<std::uint32_t> indices, std::span<std::uint32_t> slots) {
    std::vector<std::uint32_t> vertices;
    for (std::uint32_t& index : indices) {
        std::uint32_t& slot = slots[index];
        if (slot >= vertices.size() || vertices[slot] != index) {
            slot = static_cast<std::uint32_t>(vertices.size());
            vertices.push_back(index);
        }
        index = slot;
    }
    return {.positions = picked(mesh.positions, vertices),
            .normals = picked(mesh.normals, vertices),
            .uvs = picked(mesh.uvs, vertices),
            .colors = picked(mesh.colors, vertices),
            .indices = std::move(indices),
            .topology = mesh.topology};
}

}  // namespace

dvec3 LocalPositions::origin_for(std::vector<dvec3> sample) {
    std::erase_if(sample, [](const dvec3& point) { return !std::isfinite(point.x + point.y + point.z); });
    if (sample.empty()) return dvec3(0);
    // The middle half on each axis, which a few stray vertices do not move.
    Box bulk;
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::sort(sample, {}, [&](const dvec3& point) { return point[axis]; });
        bulk.min[axis] = sample[sample.size() / 4][axis];
        bulk.max[axis] = sample[sample.size() - 1 - sample.size() / 4][axis];
    }
    constexpr double far = 16;
    return glm::length(bulk.center()) > far * glm::length(bulk.size()) ? bulk.center() + 0.0 : dvec3(0);
}

void decode_vertex_colors(std::span<vec4> colors, float white) {
    static const std::array<float, 257> table = [] {
        std::array<float, 257> linear{};
        for (int level = 0; level < 256; ++level) linear[level] = static_cast<float>(linear_from_srgb(level / 255.0));
        return linear;
    }();
    const float levels_per_unit = 255 / white;
    for (vec4& color : colors) {
        for (int channel = 0; channel < 3; ++channel) {
            const float level = color[channel] > 0 ? std::min(color[channel] * levels_per_unit, 255.0F) : 0;
            const auto below = static_cast<std::size_t>(level);
            color[channel] = glm::mix(table[below], table[below + 1], level - static_cast<float>(below));
        }
        color.a = color.a >= 0 ? std::min(color.a / white, 1.0F) : 1;
    }
}

void wind_with_normals(MeshData& mesh) {
    if (mesh.topology != Topology::Triangles || mesh.normals.empty()) return;
    for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
        const std::span<std::uint32_t> triangle(&mesh.indices[first], 3);
        const dvec3 facing = polygon_normal(mesh.positions, triangle);
        const auto opposes = [&](std::uint32_t vertex) { return glm::dot(facing, dvec3(mesh.normals[vertex])) < 0; };
        if (std::ranges::all_of(triangle, opposes)) std::swap(triangle[1], triangle[2]);
    }
}

Assembly::Assembly(std::vector<Finish> finishes, const dvec3& origin, AssetFolder& folder, const ModelOptions& options)
    : palette_(std::move(finishes), folder), model_from_mesh_(translation(origin)), tangents_(options.tangents) {}

void Assembly::add(MeshData mesh, std::span<const FinishRun> runs) {
    if (mesh.indices.empty()) return;
    if (runs.size() <= 1) return add_part(std::move(mesh), runs.empty() ? 0 : runs[0].finish);

    std::map<std::size_t, std::vector<std::uint32_t>> indices_by_finish;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const std::size_t end = i + 1 < runs.size() ? runs[i + 1].first : mesh.indices.size();
        std::vector<std::uint32_t>& indices = indices_by_finish[runs[i].finish];
        indices.insert(indices.end(), mesh.indices.data() + runs[i].first, mesh.indices.data() + end);
    }
    mesh.indices = std::vector<std::uint32_t>();
    std::vector<std::uint32_t> slots(mesh.positions.size());
    for (auto& [finish, indices] : indices_by_finish) {
        if (!indices.empty()) add_part(extract(mesh, std::move(indices), slots), finish);
    }
}

void Assembly::add_part(MeshData mesh, std::size_t finish) {
    MaterialRef material = palette_.material(finish, mesh);
    if (tangents_ || needs_tangents(*material)) make_tangents(mesh);
    model_.parts.push_back({std::make_shared<const Mesh>(std::move(mesh)), std::move(material), model_from_mesh_});
}

}  // namespace tessera
