#include "render/shadow_maps.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include <tessera/base/error.hpp>
#include <tessera/base/limits.hpp>

namespace tessera {
namespace {

struct Caster {
    const DrawUnit* unit;
    const Piece* piece;
    Box bounds;  ///< For a distant light, along its own axes.
};

double width_of(const Box& box) { return std::max(box.size().x, box.size().y); }

bool lies_within(const Box& inner, const Box& outer) {
    return inner.min.x >= outer.min.x && inner.min.y >= outer.min.y && inner.max.x <= outer.max.x &&
           inner.max.y <= outer.max.y;
}

/// A distant light has up to four maps, and any other light six.
void check_shadow_texels(std::span<const Light> lights) {
    std::uint64_t total = 0;
    for (const Light& light : lights) {
        const std::uint64_t maps = light.kind == LightKind::Distant ? 4 : 6;
        if (light.shadows) total += maps * light.shadow_size * light.shadow_size;
    }
    if (total <= limits::texels) return;
    throw Error(fmt::format("the shadow maps have up to {} texels in all, and the limit is {}; lower shadow_size",
                            total, limits::texels));
}

class ShadowPainter {
public:
    ShadowPainter(Frame& frame, Workshop& workshop) : frame_(frame), workshop_(workshop) {
        for (const DrawUnit& unit : frame.draws.units()) {
            if (unit.instance == nullptr || unit.extra_pass || unit.state().blend ||
                !unit.instance->owner->object->cast_shadows)
                continue;
            states_.try_emplace(unit.material, casting_state(*unit.material));
            for (const Piece& piece : unit.pieces) {
                if (!piece.bounds.empty()) casters_.push_back({&unit, &piece, piece.bounds});
            }
        }
    }

    [[nodiscard]] bool has_casters() const { return !casters_.empty(); }

    /// Each face is a little wider than a cube's, so that the filter never meets a seam.
    const ShadowMap* draw_point(const dvec3& position, int size) {
        const double slope = size / (size - 2.0 * ShadowMap::margin);
        const std::size_t face_texels = static_cast<std::size_t>(size) * size;
        auto* depths = workshop_.scratch.take<float>(6 * face_texels);
        Viewpoint viewpoint;
        for (int face = 0; face < 6; ++face) {
            viewpoint = cube_face_viewpoint(position, face, size, slope, frame_.draws.bounds());
            draw(viewpoint, casters_, depths + face * face_texels);
        }
        return &frame_.shadow_maps.emplace_back(ShadowMap{.depths = depths,
                                                          .size = size,
                                                          .near = static_cast<float>(viewpoint.clip_from_eye[3][2]),
                                                          .texel_width = static_cast<float>(2 * slope / size)});
    }

    const ShadowMap* draw_distant(const dvec3& to_light, int size) {
        const dmat4 light_from_world = look_along(dvec3(0), -to_light, {0, 1, 0});
        std::vector<Caster> casters = casters_;
        for (Caster& caster : casters) {
            caster.bounds = caster.piece->mesh->bounds().transformed(
                light_from_world * dmat4(glm::dmat4x3(caster.piece->placement.world_from_local)));
        }
        const std::vector<Box> extents = nested_extents(casters, light_from_world);
        if (!(width_of(extents.front()) > 0)) return nullptr;

        const ShadowMap* wider = nullptr;
        for (std::size_t level = 0; level < extents.size(); ++level) {
            // What a finer map holds whole would only be a blur round it in this one.
            std::vector<Caster> own = casters;
            if (level + 1 < extents.size())
                std::erase_if(own,
                              [&](const Caster& caster) { return lies_within(caster.bounds, extents[level + 1]); });
            wider = draw_extent(light_from_world, extents[level], extents.front(), own, size, wider);
        }
        return wider;
    }

private:
    /// A cut-out casts its shape, unless that depends on a picture which is not drawn yet.
    static RenderState casting_state(const BoundMaterial& material) {
        return {.depth_offset = {.slope = 1},
                .cull = Cull::None,
                .color_mask = 0,
                .alpha_cutoff = material.render_textures.empty() ? material.state().alpha_cutoff : 0};
    }

    /// One map of everything would spend its texels on a large floor or on what the camera hardly sees. So finer maps
    /// cover all but the largest casters, and then what is near the camera, each where that at least doubles the
    /// detail.
    [[nodiscard]] std::vector<Box> nested_extents(std::span<const Caster> casters,
                                                  const dmat4& light_from_world) const {
        std::vector<Box> extents(1);
        for (const Caster& caster : casters) extents[0].add(caster.bounds);
        const auto refine = [&](const Box& box) {
            const Box part{glm::max(box.min, extents.back().min), glm::min(box.max, extents.back().max)};
            if (part.size().x > 0 && part.size().y > 0 && 2 * width_of(part) < width_of(extents.back()))
                extents.push_back(part);
        };

        Box smaller;
        for (const Caster& caster : casters) {
            if (3 * width_of(caster.bounds) < width_of(extents[0])) smaller.add(caster.bounds);
        }
        refine(smaller);

        const PlacedCamera& camera = frame_.camera;
        const dvec3 focus = light_from_world * dvec4(-camera.axes[2] * camera.focus_distance, 1);
        const double radius = 1.5 * std::max(camera.focus_distance, camera.ortho_height.value_or(0));
        refine({focus - 8 * radius, focus + 8 * radius});
        refine({focus - radius, focus + radius});
        return extents;
    }

    const ShadowMap* draw_extent(const dmat4& light_from_world, const Box& extent, const Box& all,
                                 std::span<const Caster> casters, int size, const ShadowMap* wider) {
        const double texel = width_of(extent) / (size - 4 * ShadowMap::margin);
        const dvec2 half_size = dvec2(extent.size()) / 2.0 + 2 * ShadowMap::margin * texel;
        const double spare = all.size().z / 100 + 8 * texel;
        const Viewpoint viewpoint{
            .size = ivec2(size),
            .eye_from_world = translation({-extent.center().x, -extent.center().y, 0}) * light_from_world,
            .clip_from_eye = orthographic(half_size, -all.max.z - spare, -all.min.z + spare),
        };
        auto* depths = workshop_.scratch.take<float>(static_cast<std::size_t>(size) * size);
        draw(viewpoint, casters, depths);

        const dmat4 map_from_clip =
            Pose{.position = {size / 2.0, size / 2.0, 0}, .scale = {size / 2.0, -size / 2.0, 1}}.matrix();
        return &frame_.shadow_maps.emplace_back(
            ShadowMap{.depths = depths,
                      .size = size,
                      .map_from_world = glm::dmat4x3(map_from_clip * viewpoint.clip_from_world()),
                      .texel_width = static_cast<float>(texel),
                      .wider = wider});
    }

    void draw(const Viewpoint& viewpoint, std::span<const Caster> casters, float* depths) {
        const Rect whole{ivec2(0), viewpoint.size};
        const Frustum frustum(viewpoint, whole);
        const View view = frame_.view(viewpoint);
        std::vector<DrawCall> calls;
        for (const Caster& caster : casters) {
            if (caster.unit->stays_in_place() && !frustum.touches(caster.piece->bounds)) continue;
            calls.push_back(caster.unit->call(*caster.piece, view));
            calls.back().bindings.state = &states_.at(caster.unit->material);
        }
        workshop_.draw(
            {.size = viewpoint.size, .region = whole, .draws = calls, .output = {.region = whole, .depths = depths}});
    }

    Frame& frame_;
    Workshop& workshop_;
    std::vector<Caster> casters_;
    std::map<const BoundMaterial*, RenderState> states_;
};

}  // namespace

void draw_shadow_maps(Frame& frame, Workshop& workshop) {
    if (std::ranges::none_of(frame.lighting.lights, &Light::shadows)) return;
    check_shadow_texels(frame.lighting.lights);
    ShadowPainter painter(frame, workshop);
    for (std::size_t index = 0; index < frame.lights.size() && painter.has_casters(); ++index) {
        const Light& light = frame.lighting.lights[index];
        if (!light.shadows) continue;
        LightSource& source = frame.lights[index];
        const int size = std::max(light.shadow_size, 8 * ShadowMap::margin);
        source.shadow = source.distant() ? painter.draw_distant(dvec3(source.place), size)
                                         : painter.draw_point(dvec3(source.place), size);
    }
}

}  // namespace tessera
