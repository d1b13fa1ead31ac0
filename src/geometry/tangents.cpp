#include <algorithm>

#include <tessera/geometry/tangents.hpp>

#include "geometry/corners.hpp"

// Mikkelsen, "Simulation of Wrinkled Surfaces Revisited" (2008). Around a vertex, the triangles that share sides and
// map the image the same way round form a group. Its tangent is the mean of theirs, each flattened onto the normal's
// plane and weighted by its angle in that plane.
namespace tessera {
namespace {

/// One triangle at a vertex.
struct TangentWedge {
    std::uint32_t next;      ///< The welded vertex at the far end of the side that leaves.
    std::uint32_t previous;  ///< And of the side that arrives.
    dvec3 tangent;           ///< Weighted.
    int side;                ///< −1 where the image is mirrored, and 0 where it has no area.
    std::uint32_t group;     ///< Leads to the wedge that holds the group's sum.
};

std::uint32_t group_of(std::span<TangentWedge> wedges, std::uint32_t index) {
    while (wedges[index].group != index) index = wedges[index].group = wedges[wedges[index].group].group;
    return index;
}

/// Groups neighbours. A wedge without a side of its own goes with the first neighbour that has one.
void group_wedges(std::span<TangentWedge> wedges, std::vector<std::pair<std::uint32_t, std::uint32_t>>& arrivals) {
    arrivals.clear();
    for (std::uint32_t i = 0; i < wedges.size(); ++i) arrivals.emplace_back(wedges[i].previous, i);
    std::ranges::sort(arrivals);
    for (std::uint32_t i = 0; i < wedges.size(); ++i) {
        const auto neighbour = std::ranges::lower_bound(arrivals, std::pair(wedges[i].next, 0U));
        if (neighbour == arrivals.end() || neighbour->first != wedges[i].next) continue;
        TangentWedge& kept = wedges[group_of(wedges, i)];
        TangentWedge& merged = wedges[group_of(wedges, neighbour->second)];
        if (&kept == &merged || kept.side * merged.side < 0) continue;
        merged.group = kept.group;
        kept.tangent += merged.tangent;
        if (kept.side == 0) kept.side = merged.side;
    }
}

dvec3 flattened(const dvec3& vector, const dvec3& normal) { return vector - normal * glm::dot(normal, vector); }

}  // namespace

VertexCopies make_tangents(MeshData& mesh, bool from_second_uvs) {
    const std::vector<vec2>& uvs = from_second_uvs ? mesh.second_uvs : mesh.uvs;
    if (mesh.topology != Topology::Triangles || mesh.normals.empty() || uvs.empty()) return {};
    check_mesh(mesh);
    const std::vector<std::uint32_t> welded = weld(mesh.positions, mesh.normals, uvs);
    const Fans fans(mesh, welded);
    Splitter<vec4> splitter(mesh);

    const auto wedge_at = [&](std::uint32_t corner, const dvec3& normal, std::uint32_t number) {
        const std::uint32_t here = splitter.original(corner);
        const std::uint32_t next = splitter.original(corner_after(corner, 1));
        const std::uint32_t previous = splitter.original(corner_after(corner, 2));
        const dvec3 a = dvec3(mesh.positions[next]) - dvec3(mesh.positions[here]);
        const dvec3 b = dvec3(mesh.positions[previous]) - dvec3(mesh.positions[here]);
        const dvec2 up_the_image(1, -1);
        const dvec2 uv_a = (dvec2(uvs[next]) - dvec2(uvs[here])) * up_the_image;
        const dvec2 uv_b = (dvec2(uvs[previous]) - dvec2(uvs[here])) * up_the_image;
        const double area = uv_a.x * uv_b.y - uv_a.y * uv_b.x;
        const int side = static_cast<int>(area > 0) - static_cast<int>(area < 0);
        const dvec3 along_u = unit_or_zero(flattened(a * uv_b.y - b * uv_a.y, normal));
        const double angle = angle_between(flattened(a, normal), flattened(b, normal));
        return TangentWedge{welded[next], welded[previous], along_u * (side * angle), side, number};
    };

    std::vector<TangentWedge> wedges;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> arrivals;
    for (std::size_t vertex = 0; vertex < fans.size(); ++vertex) {
        const std::span<const std::uint32_t> fan = fans[vertex];
        const dvec3 normal = unit_or_zero(mesh.normals[vertex]);
        wedges.clear();
        for (std::uint32_t i = 0; i < fan.size(); ++i) wedges.push_back(wedge_at(fan[i], normal, i));
        group_wedges(wedges, arrivals);
        for (std::uint32_t i = 0; i < fan.size(); ++i) {
            const TangentWedge& group = wedges[group_of(wedges, i)];
            dvec3 tangent = unit_or_zero(group.tangent);
            if (tangent == dvec3(0))
                tangent = unit_or_zero(flattened(std::abs(normal.x) < 0.9 ? dvec3(1, 0, 0) : dvec3(0, 0, 1), normal));
            splitter.set(fan[i], vec4(tangent, group.side < 0 ? -1 : 1));
        }
    }
    return splitter.finish(mesh.tangents);
}

}  // namespace tessera
