#include "render/views.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include <tessera/base/error.hpp>
#include <tessera/base/limits.hpp>
#include <tessera/math/repeatable.hpp>

#include "render/pictures.hpp"
#include "render/shadow_maps.hpp"
#include "render/sky.hpp"

namespace tessera {
namespace {

/// What a picture leaves out. Reflections inherit it.
struct Omissions {
    std::vector<bool> objects;
    bool sky = false;
};

struct ViewJob {
    Viewpoint viewpoint;
    int samples = 1;
    Output output;
    const Omissions* omissions = nullptr;
    const Instance* mirror = nullptr;  ///< Leaves itself out of its reflection.
    bool toned = false;                ///< Only light that goes straight to the image gets exposure and the tone curve.
    bool objects_only = false;
    GrabMemory grab_memory = GrabMemory::Shared;

    [[nodiscard]] bool unbounded() const { return output.format == TexelFormat::Unbounded; }
    [[nodiscard]] bool omits(const DrawUnit& unit) const {
        if (unit.instance == nullptr) return objects_only || (omissions != nullptr && omissions->sky);
        return unit.instance == mirror || (omissions != nullptr && omissions->objects[unit.instance->object_index]);
    }
};

/// A view's draws and grabs, and what they refer to.
struct PassParts {
    std::vector<DrawCall> calls;
    std::vector<const DrawUnit*> units;
    std::vector<Grab> grabs;
    std::deque<Canvas> reflections;
};

bool shows_pictures(const DrawUnit& unit) {
    const BoundMaterial& material = *unit.material;
    return material.picture.source == PictureRequest::Source::Mirror || !material.probes.empty() ||
           !material.render_textures.empty();
}

class Views {
public:
    /// A rehearsal draws nothing, and finds the errors at once.
    Views(Frame& frame, Workshop& workshop, bool rehearsal)
        : frame_(frame), workshop_(workshop), rehearsal_(rehearsal) {}

    /// Each picture is one call of this, after the pictures that it shows.
    void render_view(const ViewJob& job, const PassHandler& draw = {}) {
        if (++view_count_ > limits::views) {
            throw Error(
                fmt::format("the mirrors, probes and render textures of this scene multiply into more than {} views; "
                            "lower image.mirror_depth, or use fewer of them",
                            limits::views));
        }
        const Scratch::Scope scope(workshop_.scratch);
        View view = frame_.view(job.viewpoint);
        view.unbounded = job.unbounded();
        if (job.toned) {
            view.exposure = static_cast<float>(repeatable::pow(2, frame_.scene.image.exposure));
            view.tone_curve = frame_.scene.image.tone_curve;
        }

        std::vector<const DrawUnit*> units = frame_.draws.seen_from(job.viewpoint.eye);
        std::erase_if(units, [&](const DrawUnit* unit) { return job.omits(*unit); });
        const GrabPlan grabs(units, job.viewpoint, job.output.region, job.unbounded(), job.grab_memory,
                             workshop_.scratch);
        const SkyTriangle sky(view, job.viewpoint);
        const PassParts parts = assemble(job, view, units, grabs, sky);
        if (rehearsal_) return;

        const dvec4 background = job.objects_only ? dvec4(0) : glm::clamp(frame_.scene.image.background, 0.0, 1.0);
        Pass pass{
            job.viewpoint.size, job.samples, grabs.region(), dvec4(dvec3(background) * background.a, background.a),
            parts.calls,        parts.grabs, job.output};
        if (draw) return draw(pass, parts.units);
        workshop_.draw(pass);
    }

private:
    /// Sort groups and the places of grabs are settled before culling, so that the region changes no pixel.
    PassParts assemble(const ViewJob& job, const View& view, std::span<const DrawUnit* const> units,
                       const GrabPlan& grabs, const SkyTriangle& sky) {
        PassParts parts;
        parts.calls.reserve(units.size());
        parts.units.reserve(units.size());
        const Frustum frustum(job.viewpoint, grabs.region());
        std::uint32_t group = 1;
        for (std::size_t index = 0; index < units.size(); ++index) {
            const DrawUnit& unit = *units[index];
            const GrabPlan::Step* grab = grabs.of_unit(index);
            const bool takes_grab = grab != nullptr && grab->first_user == index;
            const bool has_grab = grab != nullptr && !grab->canvas.picture.region.empty();
            if (takes_grab || unit.state().order != Order::Depth) ++group;
            if (takes_grab && has_grab) parts.grabs.push_back({parts.calls.size(), grab->canvas.output, grab->readers});

            const std::size_t first = parts.calls.size();
            if (unit.instance == nullptr) parts.calls.push_back(sky.call(unit));
            for (const Piece& piece : unit.pieces) {
                if (!unit.stays_in_place() || frustum.touches(piece.bounds))
                    parts.calls.push_back(unit.call(piece, view));
            }
            if (parts.calls.size() == first) continue;

            for (const TextureRef& texture : unit.material->render_textures) draw_render_texture(texture);
            for (const CubemapRef& probe : unit.material->probes) draw_probe(probe);
            const Picture* picture =
                has_grab ? &grab->canvas.picture : draw_reflection(unit, job, grabs.region(), parts.reflections);
            for (DrawCall& call : std::span(parts.calls).subspan(first)) {
                call.bindings.picture = picture;
                call.sort_group = unit.state().order == Order::Depth ? group : 0;
                parts.units.push_back(&unit);
            }
        }
        return parts;
    }

    const Picture* draw_reflection(const DrawUnit& unit, const ViewJob& parent, const Rect& region,
                                   std::deque<Canvas>& reflections) {
        const PictureRequest& request = unit.material->picture;
        if (request.source != PictureRequest::Source::Mirror) return nullptr;
        if (std::ssize(parent.viewpoint.bounces) >= frame_.scene.image.mirror_depth) return nullptr;
        const std::optional<dvec4> plane = mirror_plane(unit, parent.viewpoint);
        const Rect read = picture_use(unit, parent.viewpoint, region).read;
        if (!plane || read.empty()) return nullptr;

        Texel* texels = rehearsal_ ? nullptr : workshop_.scratch.take<Texel>(Picture::room_for(read));
        float* depths =
            rehearsal_ || !request.with_depth ? nullptr : workshop_.scratch.take<float>(Picture::room_for(read));
        const Canvas& canvas = reflections.emplace_back(read, parent.unbounded(), texels, depths);
        render_view({mirrored_viewpoint(parent.viewpoint, *plane, request.oblique_clip), request.samples, canvas.output,
                     parent.omissions, unit.instance, parent.toned, request.objects_only});
        return &canvas.picture;
    }

    void draw_render_texture(const TextureRef& texture) {
        once(texture.get(), fmt::format("texture \"{}\"", texture->name), [&] {
            const auto& source = std::get<RenderTexture>(texture->source);
            const Omissions omissions = omit_where([&](const BoundMaterial& material) {
                return std::ranges::count(material.render_textures, texture) != 0;
            });
            const PlacedCamera camera =
                place_camera(source.camera, source.size, {.time = frame_.posed.time}, frame_.posed);
            Texels& texels = frame_.assets.texture(texture, Encoding::Srgb);
            render_view({camera_viewpoint(camera, source.size, frame_.origin(), frame_.draws.bounds()), source.samples,
                         output_into(texels, 0), &omissions});
            if (!rehearsal_) texels.finish();
        });
    }

    void draw_probe(const CubemapRef& cubemap) {
        once(cubemap.get(), fmt::format("cubemap \"{}\"", cubemap->name), [&] {
            const auto& probe = std::get<Probe>(cubemap->source);
            const Omissions omissions =
                omit_where([](const BoundMaterial& material) { return !material.probes.empty(); });
            Texels& texels = *frame_.assets.cube(cubemap);
            for (int face = 0; face < 6; ++face) {
                render_view(
                    {cube_face_viewpoint(probe.position - frame_.origin(), face, probe.size, 1, frame_.draws.bounds()),
                     1, output_into(texels, face), &omissions});
            }
            if (!rehearsal_) frame_.assets.finish_probe(cubemap);
        });
    }

    static Output output_into(Texels& texels, int face) {
        return {.region = {ivec2(0), texels.size()},
                .texels = texels.row(0, 0, face),
                .format = texels.layout().format,
                .texel_row_padding = texels.row_length() - texels.size().x};
    }

    template <class Test>
    [[nodiscard]] Omissions omit_where(const Test& test) const {
        Omissions omissions{std::vector<bool>(frame_.posed.objects.size())};
        for (const DrawUnit& unit : frame_.draws.units()) {
            if (!test(*unit.material)) continue;
            if (unit.instance == nullptr) {
                omissions.sky = true;
            } else {
                omissions.objects[unit.instance->object_index] = true;
            }
        }
        return omissions;
    }

    /// Draws a picture the first time that the frame needs it.
    template <class Draw>
    void once(const void* picture, const std::string& name, const Draw& draw) {
        if (drawn_.contains(picture)) return;
        if (const auto start = std::ranges::find(under_way_, name); start != under_way_.end()) {
            throw Error(fmt::format("pictures show each other in a circle: {} shows {}",
                                    fmt::join(start, under_way_.end(), " shows "), name));
        }
        under_way_.push_back(name);
        draw();
        under_way_.pop_back();
        drawn_.insert(picture);
    }

    Frame& frame_;
    Workshop& workshop_;
    bool rehearsal_;
    int view_count_ = 0;
    std::set<const void*> drawn_;
    std::vector<std::string> under_way_;
};

}  // namespace

void render_frame(Frame& frame, Workshop& workshop, const Output& output, const PassHandler& draw, GrabMemory grabs) {
    const Scratch::Scope scope(workshop.scratch);
    const ViewJob job{.viewpoint = frame.viewpoint(),
                      .samples = frame.scene.image.samples,
                      .output = output,
                      .toned = true,
                      .grab_memory = grabs};
    if (std::ranges::count_if(frame.draws.units(), shows_pictures) > 1) Views(frame, workshop, true).render_view(job);
    draw_shadow_maps(frame, workshop);
    frame.floor.draw_shadow(frame, workshop);
    Views(frame, workshop, false).render_view(job, draw);
}

}  // namespace tessera
