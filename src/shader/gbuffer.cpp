#include "shader/gbuffer.hpp"

#include <algorithm>

#include <tessera/shader/program.hpp>

namespace tessera::inline TESSERA_ISA {
namespace gbuffer {
namespace {

constexpr int first_row = max_varyings - GBufferProgram::attribute_rows;

const GBufferProgram& self(const Bindings& bound) {
    return *static_cast<const GBufferProgram*>(bound.program->context);
}

Bindings real(Bindings bound) {
    bound.program = self(bound).real;
    return bound;
}

void place(const Bindings& bound, const MeshData& mesh, const std::uint32_t* vertices, int count,
           PlacedVertices& placed) {
    self(bound).real->place(real(bound), mesh, vertices, count, placed);
}

void cut_out(const Bindings& bound, const TriangleTable& table, PointBatch& batch) {
    self(bound).real->cut_out(real(bound), table, batch);
}

TESSERA_FLATTEN void vertex(const Bindings& bound, const MeshData& mesh, const std::uint32_t* vertices, int count,
                            int corner, TriangleTable& table) {
    if (self(bound).vertices == GBufferProgram::Vertices::All) {
        self(bound).real->vertex(real(bound), mesh, vertices, count, corner, table);
    } else if (self(bound).vertices == GBufferProgram::Vertices::Positions) {
        PlacedVertices placed;
        place(bound, mesh, vertices, count, placed);
        for (int axis = 0; axis < 4; ++axis)
            std::copy_n(placed.position[axis], TriangleTable::capacity, table.position[axis][corner]);
    }
    for (int first = 0; first < count; first += lane_count) {
        const Vec3 value = self(bound).attribute == GBufferProgram::Attribute::Uv
                               ? Vec3(tuned::fetch(mesh.uvs, vertices + first, vec2(0)), 0)
                               : normalize(bound.placement->normal_world_from_local *
                                           tuned::fetch(mesh.normals, vertices + first, vec3(0, 0, 1)));
        for (int axis = 0; axis < 3; ++axis) {
            auto& rows = table.varyings[first_row + axis];
            const Float start = corner == 0 ? Float(0) : Float::load(rows[0] + first);
            (float_at(value, axis) - start).store(rows[corner] + first);
        }
    }
}

TESSERA_INLINE Vec2 onto_octahedron(const Vec3& direction) {
    const Vec2 flat = direction.xy() / max(abs(direction.x) + abs(direction.y) + abs(direction.z), 1e-30F);
    const Vec2 sides(select(flat.x < 0, -1, 1), select(flat.y < 0, -1, 1));
    return select(direction.z < 0, (1 - abs(flat.yx())) * sides, flat);
}

TESSERA_FLATTEN void fragment(const Bindings& bound, const TriangleTable& table, PointBatch& batch) {
    const GBufferProgram& own = self(bound);
    const View& view = *bound.view;
    const mat4& lens = view.clip_from_eye;
    if (own.real->writes_depth) cut_out(bound, table, batch);
    for (int first = 0; first < batch.count; first += lane_count) {
        const Points points = points_at(table, batch, first);
        const auto* rows = table.varyings + first_row;
        const Vec3 value(points.interpolate(rows[0]), points.interpolate(rows[1]), points.interpolate(rows[2]));
        const Vec2 packed = own.attribute == GBufferProgram::Attribute::Uv
                                ? value.xy()
                                : onto_octahedron(value * select(points.front_facing(), 1, -1));
        Float along_axis = 0;
        if (own.real->writes_depth) {
            const Float depth = saturate(Float::load(batch.depth + first));
            along_axis = view.orthographic ? (lens[3][2] - depth) / lens[2][2] : lens[3][2] / (depth + lens[2][2]);
        } else {
            along_axis = dot(view.eye - points.position_world(own.real->position_space, view), Vec3(view.backward));
        }
        packed.x.store(batch.color[0] + first);
        packed.y.store(batch.color[1] + first);
        along_axis.store(batch.color[2] + first);
        Float(static_cast<float>(own.id)).store(batch.color[3] + first);
    }
}

}  // namespace
}  // namespace gbuffer

extern "C" __attribute__((visibility("default"))) void tessera_link_gbuffer(GBufferProgram& own) {
    Program& program = own.program = *own.real;
    if (own.vertices != GBufferProgram::Vertices::All) {
        program.varying_count = program.flat_varying_count = 0;
        program.needs_quads = false;
    }
    program.interpolates = true;
    program.context = &own;
    program.place = gbuffer::place;
    program.vertex = gbuffer::vertex;
    program.fragment = gbuffer::fragment;
    program.cut_out = gbuffer::cut_out;
}

}  // namespace tessera::inline TESSERA_ISA
