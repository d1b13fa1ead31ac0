#pragma once

#include <deque>
#include <span>
#include <vector>

#include <tessera/raster/pass.hpp>

#include "render/materials.hpp"
#include "render/posed_scene.hpp"

namespace tessera {

/// One part of one instance, in world space.
struct Piece {
    const Mesh* mesh = nullptr;
    Placement placement;
    Box bounds;
};

struct Instance {
    const PosedObject* owner = nullptr;
    std::size_t object_index = 0;
    dmat4 world_from_model{1};
    std::span<Piece> pieces;
};

/// What is sorted, grabs and mirrors as one: an instance in one material, or one part of it in its own.
struct DrawUnit {
    const Instance* instance = nullptr;  ///< Null for the sky.
    std::span<const Piece> pieces;
    const BoundMaterial* material = nullptr;
    dvec3 center{0};
    bool extra_pass = false;
    std::int32_t stencil_owner = 0;

    [[nodiscard]] const RenderState& state() const { return material->state(); }

    /// Whether the vertex stage leaves it within the bounds of its pieces.
    [[nodiscard]] bool stays_in_place() const { return material->effect->program->stays_in_place; }

    [[nodiscard]] DrawCall call(const Piece& piece, const View& view) const {
        return {piece.mesh,
                material->effect->program,
                {material->values.data(), &view, &piece.placement, &state()},
                stencil_owner};
    }
};

/// All that a frame draws, relative to its camera, in the order of the queues. It refers to the scene and the
/// materials.
class DrawList {
public:
    DrawList(const PosedScene& scene, const dvec3& origin, Materials& materials, const CubemapRef& sky);
    DrawList(const DrawList&) = delete;
    DrawList& operator=(const DrawList&) = delete;

    /// Replaces them with triangles for this camera, in a picture `height` pixels tall.
    void widen_points_and_lines(const PlacedCamera& camera, int height);

    [[nodiscard]] std::span<const DrawUnit> units() const { return units_; }
    [[nodiscard]] std::span<const Instance> instances() const { return instances_; }
    [[nodiscard]] const Box& bounds() const { return bounds_; }

    /// The units in the order of drawing, in which the transparent queues run far to near.
    [[nodiscard]] std::vector<const DrawUnit*> seen_from(const dvec3& eye) const;

private:
    void place_instances(const PosedScene& scene, const dvec3& origin);
    void add_units(std::span<const Instance> instances, Materials& materials);
    void sort_into_queues();

    std::vector<Piece> pieces_;
    std::deque<Mesh> widened_;
    std::vector<Instance> instances_;
    std::vector<DrawUnit> units_;
    Material sky_;
    Box bounds_;
};

}  // namespace tessera
