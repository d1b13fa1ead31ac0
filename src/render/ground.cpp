#include "render/ground.hpp"

#include <map>

#include "render/frame.hpp"
#include "render/soft_shadow.hpp"

namespace tessera {
namespace {

constexpr int shadow_texels = 384;

/// Each frame draws into the texels that its assets keep for this.
const TextureRef& shadow_texture() {
    static const TextureRef texture = std::make_shared<const SceneTexture>(
        SceneTexture{"ground", ready_image(Image(ivec2(1))), {Wrap::Clamp, Wrap::Clamp, Filter::Linear}});
    return texture;
}

/// That of the first light that shines down. A studio's shadow is kept short, to stay within the picture.
dvec2 lean_of(const Lighting& lighting, double time, const dvec3& target, bool studio) {
    for (const Light& light : lighting.lights) {
        const dvec3 travel =
            light.kind == LightKind::Distant ? light.direction.at(time) : target - light.position.at(time);
        if (!(travel.y < 0)) continue;
        const dvec2 level(travel.x, travel.z);
        return level / std::max(-travel.y, glm::length(level) / (studio ? 0.45 : 2));
    }
    return dvec2(0);
}

}  // namespace

Box stage_of(const PosedScene& scene) {
    Box stage = scene.bounds;
    if (!stage.empty()) stage.min.y = scene.farthest_along({0, -1, 0}).y;
    return stage;
}

Floor::Floor(const Scene& scene, PosedScene& posed, const PlacedCamera& camera, const Lighting& lighting,
             const Box& stage) {
    if (scene.ground == Ground::None) return;
    const Box box = stage.empty() ? stage_of(posed) : stage;
    const dvec3 size = box.size();
    if (box.empty() || !(glm::length(size) > 0)) return;

    height_ = std::max(size.y, std::max(size.x, size.z) / 4);
    lean_ = lean_of(lighting, posed.time, box.center(), scene.lights.empty());
    const dvec2 thrown = lean_ * size.y;
    const double gap = height_ / 4096;  // Keeps the floor from fighting a face that lies on it.
    center_ = {box.center().x + thrown.x / 2, box.min.y - gap, box.center().z + thrown.y / 2};
    side_ = std::max(size.x + std::abs(thrown.x), size.z + std::abs(thrown.y)) + 2 * soft_shadow_reach * height_;

    // A reflection lies between the eye and what is reflected, so a floor that reaches well past both is endless.
    const double reach = glm::distance(camera.eye, center_) + side_ + camera.ortho_height.value_or(0);
    object_ = {.name = "ground",
               .model = std::make_shared<const Model>(
                   make_model(scene, scene.ground == Ground::Mirror ? 4 * reach : side_ / 2)),
               .position = center_,
               .cast_shadows = false};
    posed.objects.push_back(pose_object(object_, posed.time));
    posed.objects.back().framed = false;
}

Model Floor::make_model(const Scene& scene, double half_width) const {
    MeshData square{.indices = {0, 1, 2, 0, 2, 3}};
    for (const dvec2& corner : {dvec2(-1, -1), dvec2(-1, 1), dvec2(1, 1), dvec2(1, -1)}) {
        square.positions.emplace_back(corner.x * half_width, 0, corner.y * half_width);
        square.uvs.emplace_back(corner * half_width / side_ + 0.5);
    }
    // A framing camera leaves a twentieth of the picture free, too little for the shadow and the reflection to end in.
    Material material{
        .name = "ground",
        .effect = "ground",
        .parameters = {{"shadow", shadow_texture()},
                       {"reflectance", dvec4(scene.ground == Ground::Mirror ? 0.4 : 0)},
                       {"fade_height", dvec4(0.8 * height_)},
                       {"margin", dvec4(scene.camera.position || scene.camera.mount ? 0 : 0.11)},
                       {"samples", dvec4(scene.image.samples)}},
        .state = {.queue = queues::sky + 50,
                  .blend = blends::premultiplied,
                  .depth_write = false,
                  .depth_offset = {1, 1}},
    };
    return {.parts = {{std::make_shared<const Mesh>(std::move(square)),
                       std::make_shared<const Material>(std::move(material))}}};
}

Grid<float> Floor::heights(const dvec2& lean, Frame& frame, Workshop& workshop) const {
    // From under the floor, with x to the right and z down the picture, sheared so as to look at the light.
    const double ceiling = 2 * height_;
    const dmat3 axes(1, 0, 0, lean.x, -lean.y, -1, 0, -1, 0);
    const Viewpoint viewpoint{.size = ivec2(shadow_texels),
                              .eye_from_world = dmat4(axes) * translation(frame.origin() - center_),
                              .clip_from_eye = orthographic(dvec2(side_ / 2), -ceiling, ceiling)};
    const View view = frame.view(viewpoint);

    std::map<const BoundMaterial*, RenderState> states;
    std::vector<DrawCall> calls;
    for (const DrawUnit& unit : frame.draws.units()) {
        if (unit.instance == nullptr || unit.extra_pass || !unit.instance->owner->object->cast_shadows) continue;
        // Glass casts a shadow here, or it would seem to float.
        const float cutoff = unit.state().blend ? 0.1F : unit.state().alpha_cutoff;
        RenderState& state = states[unit.material];
        state = {
            .cull = Cull::None, .color_mask = 0, .alpha_cutoff = unit.material->render_textures.empty() ? cutoff : 0};
        for (const Piece& piece : unit.pieces) {
            calls.push_back(unit.call(piece, view));
            calls.back().bindings.state = &state;
            calls.back().stencil_owner = 0;
        }
    }
    Grid<float> map(viewpoint.size);
    const Rect whole{ivec2(0), viewpoint.size};
    workshop.draw({.size = viewpoint.size,
                   .region = whole,
                   .draws = calls,
                   .output = {.region = whole, .depths = map.pixels.data()}});
    // The floor is at depth ½, and the ceiling at 0.
    for (float& value : map.pixels) value = value > 0 ? 2 - 4 * value : std::numeric_limits<float>::infinity();
    return map;
}

void Floor::draw_shadow(Frame& frame, Workshop& workshop) const {
    if (!object_.model) return;
    const Grid<float> overhead = heights(dvec2(0), frame, workshop);
    const Grid<float> darkness =
        soft_shadow(overhead, heights(lean_, frame, workshop), shadow_texels * height_ / side_);

    Texels& texels = frame.assets.texture(shadow_texture(), Encoding::Data);
    texels.reset({.size = darkness.size(), .sampling = shadow_texture()->sampling});
    for (int y = 0; y < darkness.height; ++y) {
        for (int x = 0; x < darkness.width; ++x)
            texels.row(y)[x] = encode_texel(vec4(darkness.at(x, y)), TexelFormat::Unit);
    }
    texels.finish();
}

}  // namespace tessera
