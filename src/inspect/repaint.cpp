#include "inspect/repaint.hpp"

#include <deque>

namespace tessera {
namespace {

bool has_room_for_attribute(const Program& program) { return program.varying_count + 3 <= max_varyings; }

/// An effect that passes all but its fragment stage on to a unit's real one.
class StandIn {
public:
    StandIn(const Repaint& repaint, const DrawUnit& unit)
        : repaint_(repaint),
          unit_(unit),
          real_(*unit.material->effect->program),
          varyings_(varyings_of(real_)),
          adds_attribute_(repaint.attribute != nullptr && has_room_for_attribute(real_)),
          program_(real_),
          state_(unit.state()) {
        repaint.adapt(unit, state_);
        program_.varying_count += adds_attribute_ ? 3 : 0;
        program_.place = place;
        program_.vertex = vertex;
        program_.fragment = fragment;
        program_.cut_out = cut_out;
    }

    /// The instances of an object share one.
    [[nodiscard]] bool serves(const DrawUnit& unit) const {
        return unit.material == unit_.material && unit.extra_pass == unit_.extra_pass && unit.instance != nullptr &&
               unit_.instance != nullptr && unit.instance->owner == unit_.instance->owner;
    }

    void take_over(DrawCall& call) const {
        call.program = &program_;
        call.bindings.effect = this;
        call.bindings.state = &state_;
    }

private:
    static const StandIn& self(const Bindings& bound) { return *static_cast<const StandIn*>(bound.effect); }

    static Bindings real(Bindings bound) {
        const BoundMaterial& material = *self(bound).unit_.material;
        bound.effect = material.values.data();
        bound.state = &material.state();
        return bound;
    }

    static void place(const Bindings& bound, const MeshData& mesh, const std::uint32_t* vertices, int count,
                      PlacedVertices& placed) {
        self(bound).real_.place(real(bound), mesh, vertices, count, placed);
    }

    static void vertex(const Bindings& bound, const MeshData& mesh, const std::uint32_t* vertices, int count,
                       int corner, TriangleTable& table) {
        const StandIn& stand_in = self(bound);
        stand_in.real_.vertex(real(bound), mesh, vertices, count, corner, table);
        for (int i = 0; i < count && stand_in.adds_attribute_; ++i) {
            const vec3 value = stand_in.repaint_.attribute(mesh, *bound.placement, vertices[i]);
            for (int axis = 0; axis < 3; ++axis)
                table.varyings[stand_in.real_.varying_count + axis][corner][i] = value[axis];
        }
    }

    static void fragment(const Bindings& bound, const TriangleTable& table, PointBatch& batch) {
        const StandIn& stand_in = self(bound);
        if (stand_in.state_.color_mask != 0)
            stand_in.repaint_.paint({stand_in.unit_, stand_in.varyings_, real(bound), table, batch});
    }

    static void cut_out(const Bindings& bound, const TriangleTable& table, PointBatch& batch) {
        self(bound).real_.cut_out(real(bound), table, batch);
    }

    const Repaint& repaint_;
    const DrawUnit& unit_;
    const Program& real_;
    std::vector<NamedVarying> varyings_;
    bool adds_attribute_;
    Program program_;
    RenderState state_;
};

}  // namespace

vec3 Repainted::attribute(int point) const {
    if (!has_room_for_attribute(program())) return vec3(0);
    const TableRow* rows = table.varyings + program().varying_count;
    return {interpolated(rows[0], points, point), interpolated(rows[1], points, point),
            interpolated(rows[2], points, point)};
}

void Repaint::draw(const MainPass& main, Pass pass) const {
    std::deque<StandIn> stand_ins;
    std::vector<DrawCall> calls(pass.draws.begin(), pass.draws.end());
    for (std::size_t index = 0; index < calls.size(); ++index) {
        const DrawUnit& unit = *main.units[index];
        if (stand_ins.empty() || !stand_ins.back().serves(unit)) stand_ins.emplace_back(*this, unit);
        stand_ins.back().take_over(calls[index]);
    }
    pass.draws = calls;
    main.workshop.draw(pass);
}

}  // namespace tessera
