#include "render/pictures.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <tessera/base/limits.hpp>

namespace tessera {
namespace {

bool grabs(const DrawUnit* unit) { return unit->material->picture.source == PictureRequest::Source::Grab; }

/// Worth asking only of a mesh as small as a pane.
bool all_culled(const Piece& piece, Cull cull, const Viewpoint& viewpoint) {
    const MeshData& mesh = piece.mesh->data();
    if (cull == Cull::None || mesh.indices.size() > 64) return false;
    const glm::dmat4x3 transform(piece.placement.world_from_local);
    for (std::size_t first = 0; first < 3 * piece.mesh->triangle_count(); first += 3) {
        const auto corner = [&](int which) {
            return transform * dvec4(mesh.positions[mesh.indices[first + which]], 1);
        };
        const dvec3 normal =
            glm::cross(corner(1) - corner(0), corner(2) - corner(0)) * static_cast<double>(piece.placement.handedness);
        if (viewpoint.is_above(dvec4(normal, -glm::dot(normal, corner(0)))) == (cull == Cull::Back)) return false;
    }
    return true;
}

}  // namespace

PictureUse picture_use(const DrawUnit& unit, const Viewpoint& viewpoint, const Rect& region) {
    const Rect whole{ivec2(0), viewpoint.size};
    if (!unit.stays_in_place()) return {region, whole};
    const PictureRequest& request = unit.material->picture;
    PictureUse use;
    for (const Piece& piece : unit.pieces) {
        const ScreenExtent extent =
            screen_extent(viewpoint, piece.mesh->bounds(), dmat4(glm::dmat4x3(piece.placement.world_from_local)));
        const Rect shown = extent.pixels.clipped(region);
        if (shown.empty()) continue;
        const double reach = std::abs(request.reach) + std::abs(request.reach_over_w) / extent.nearest_w;
        use.shown = use.shown.joined(shown);
        use.read = use.read.joined(
            shown.grown(reach < limits::image_side ? static_cast<int>(reach) + 2 : limits::image_side).clipped(whole));
    }
    return use;
}

std::optional<dvec4> mirror_plane(const DrawUnit& unit, const Viewpoint& viewpoint) {
    if (std::ranges::all_of(unit.pieces,
                            [&](const Piece& piece) { return all_culled(piece, unit.state().cull, viewpoint); }))
        return {};
    const dmat4& transform = unit.instance->world_from_model;
    const dvec3 normal = normal_matrix(dmat3(transform)) * unit.instance->owner->object->model->mirror_normal;
    if (!(glm::length(normal) > 0)) return {};
    const dvec4 plane = dvec4(normal, -glm::dot(normal, dvec3(transform[3]))) / glm::length(normal);
    return viewpoint.is_above(plane) ? plane : -plane;
}

Canvas::Canvas(const Rect& region, bool unbounded, Texel* texels, float* depths)
    : picture{region, texels, unbounded, depths},
      output{.region = region,
             .depths = depths,
             .texels = texels,
             .format = unbounded ? TexelFormat::Unbounded : TexelFormat::Unit} {}

GrabPlan::GrabPlan(std::span<const DrawUnit* const> units, const Viewpoint& viewpoint, const Rect& wanted,
                   bool unbounded, GrabMemory memory, Scratch& scratch)
    : region_(wanted) {
    if (std::ranges::none_of(units, grabs)) return;
    of_unit_.resize(units.size());
    std::map<int, Step*> named;
    for (std::size_t index = 0; index < units.size(); ++index) {
        if (!grabs(units[index])) continue;
        const PictureRequest& request = units[index]->material->picture;
        Step*& step = request.name.id != 0 ? named[request.name.id] : of_unit_[index];
        if (step == nullptr) step = &steps_.emplace_back(Step{.first_user = index});
        step->with_depth = step->with_depth || request.with_depth;
        of_unit_[index] = step;
    }
    find_regions(units, viewpoint);
    find_memory(units, unbounded, memory, scratch);
}

/// From the last unit to the first, since what a grab reads has to be right in all that is drawn before it.
void GrabPlan::find_regions(std::span<const DrawUnit* const> units, const Viewpoint& viewpoint) {
    for (std::size_t index = units.size(); index-- > 0;) {
        if (of_unit_[index] == nullptr) continue;
        Rect& read = of_unit_[index]->canvas.picture.region;
        read = read.joined(picture_use(*units[index], viewpoint, region_).read);
        region_ = region_.joined(read);
    }
    for (Step& step : steps_) step.readers = picture_use(*units[step.first_user], viewpoint, region_).shown;
}

/// Each named grab has memory of its own. The others take turns with two lots, however many there are.
void GrabPlan::find_memory(std::span<const DrawUnit* const> units, bool unbounded, GrabMemory memory,
                           Scratch& scratch) {
    const auto fresh = [&](const Step& step) {
        return memory == GrabMemory::Shared && units[step.first_user]->material->picture.name.id == 0;
    };
    std::size_t largest = 0;
    for (const Step& step : steps_)
        largest = std::max(largest, fresh(step) ? Picture::room_for(step.canvas.picture.region) : 0);
    const std::array texels = {scratch.take<Texel>(largest), scratch.take<Texel>(largest)};
    const std::array depths = {scratch.take<float>(largest), scratch.take<float>(largest)};

    std::size_t turn = 0;
    for (Step& step : steps_) {
        const Rect region = step.canvas.picture.region;
        if (region.empty()) continue;
        if (fresh(step)) {
            turn = 1 - turn;
            step.canvas = Canvas(region, unbounded, texels[turn], step.with_depth ? depths[turn] : nullptr);
        } else {
            auto* own_texels = scratch.take<Texel>(Picture::room_for(region));
            step.canvas = Canvas(region, unbounded, own_texels,
                                 step.with_depth ? scratch.take<float>(Picture::room_for(region)) : nullptr);
        }
    }
}

}  // namespace tessera
