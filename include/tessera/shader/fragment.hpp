#pragma once

#include <string_view>

#include <tessera/shader/batches.hpp>
#include <tessera/shader/sampler.hpp>
#include <tessera/shader/varyings.hpp>
#include <tessera/shader/wide/memory.hpp>

namespace tessera::inline TESSERA_ISA {

/// One vector of a batch's points, each on its own triangle.
class Points {
public:
    using Corners = float[3][TriangleTable::stride];

    TESSERA_INLINE Points(const TriangleTable& triangles, const PointBatch& batch, int first, Watcher* watcher)
        : triangles_(triangles),
          batch_(batch),
          first_(first),
          watcher_(watcher),
          window_(Window<lane_count>::rising(Int::load(batch.triangle + first), batch.triangle + first)) {}

    [[nodiscard]] const TriangleTable& triangles() const { return triangles_; }
    [[nodiscard]] TESSERA_INLINE Vec2 pixel() const { return pair(batch_.pixel); }
    [[nodiscard]] TESSERA_INLINE Float fog() const { return Float::load(batch_.fog + first_); }
    [[nodiscard]] TESSERA_INLINE Bool front_facing() const { return window_.read(triangles_.front_facing) > 0; }

    [[nodiscard]] TESSERA_INLINE Float interpolate(const Corners& value) const {
        const Vec2 weight = pair(batch_.weight);
        return fma(window_.read(value[2]), weight.y, fma(window_.read(value[1]), weight.x, window_.read(value[0])));
    }

    /// The change of a value over one pixel, across and down.
    [[nodiscard]] TESSERA_INLINE Vec2 gradient(const Corners& value) const {
        const Vec2 differences(window_.read(value[1]), window_.read(value[2]));
        return {dot(differences, pair(batch_.weight_across)), dot(differences, pair(batch_.weight_down))};
    }

    [[nodiscard]] TESSERA_INLINE bool watched() const { return watcher_ != nullptr; }

    template <class Value>
    TESSERA_INLINE void report(std::string_view name, const Value& value) const {
        if (watched()) record(name, as_floats(value));
    }

private:
    [[nodiscard]] TESSERA_INLINE Vec2 pair(const float (&rows)[2][PointBatch::stride]) const {
        return {Float::load(rows[0] + first_), Float::load(rows[1] + first_)};
    }

    template <class Value>
    TESSERA_INLINE static auto as_floats(const Value& value) {
        if constexpr (std::is_same_v<Value, Bool>) {
            return select(value, 1, 0);
        } else if constexpr (std::is_same_v<Value, Int>) {
            return to_float(value);
        } else if constexpr (std::is_convertible_v<Value, Float>) {
            return Float(value);
        } else if constexpr (std::is_convertible_v<Value, Vec2>) {
            return Vec2(value);
        } else if constexpr (std::is_convertible_v<Value, Vec3>) {
            return Vec3(value);
        } else {
            return Vec4(value);
        }
    }

    template <class Value>
    TESSERA_INLINE void record(std::string_view name, const Value& value) const {
        float rows[float_count<Value>][max_lanes];
        for (int i = 0; i < float_count<Value>; ++i) float_at(value, i).store(rows[i]);
        watcher_->record(name, float_count<Value>, rows, first_, lane_count);
    }

    const TriangleTable& triangles_;
    const PointBatch& batch_;
    int first_;
    Watcher* watcher_;
    Window<lane_count> window_;
};

/// What the fragment stage receives. `in->name` is a varying, interpolated with perspective.
template <class Varyings>
class Fragment {
public:
    Vec3 position_world;
    Vec2 pixel;  ///< The centre of the pixel. The top-left one is (0.5, 0.5).
    Bool front_facing;

    TESSERA_INLINE Fragment(const Points& points, const Vec3& position)
        : position_world(position),
          pixel(points.pixel()),
          front_facing(points.front_facing()),
          points_(points),
          varyings_(interpolate(points)) {}

    TESSERA_INLINE const Varyings* operator->() const { return &varyings_; }

    /// A varying with its derivatives, for `sample`. They are exact, and come from the point's own triangle.
    template <class Owner>
    [[nodiscard]] TESSERA_INLINE Footprint footprint(Vec2 Owner::*member) const {
        const Vec2& uv = varyings_.*member;
        const auto* rows = points_.triangles().varyings + (&uv.x - &float_at(varyings_, 0));
        const Vec2 of_u = points_.gradient(rows[0]);
        const Vec2 of_v = points_.gradient(rows[1]);
        return {uv, {of_u.x, of_v.x}, {of_u.y, of_v.y}};
    }

    /// Names a value for `tessera explain` and `--view`, and returns it. Ordinary rendering compiles this away.
    template <class Value>
    TESSERA_INLINE Value watch(std::string_view name, const Value& value) const {
        points_.report(name, value);
        return value;
    }

    /// Where the mesh has no vertex colours, there is no need to multiply by them.
    [[nodiscard]] TESSERA_INLINE bool has_vertex_colors() const { return points_.triangles().has_colors; }

    /// Whether anything receives what `watch` names. Work done only for `watch` goes behind this.
    [[nodiscard]] TESSERA_INLINE bool watched() const { return points_.watched(); }

private:
    TESSERA_INLINE static Varyings interpolate(const Points& points) {
        struct Next {
            const Points& points;
            int row = 0;
            TESSERA_INLINE Float operator()() { return points.interpolate(points.triangles().varyings[row++]); }
        } next{points};
        return assemble<Varyings>(next);
    }

    const Points& points_;
    Varyings varyings_;
};

/// A fragment functor returns this in place of a `Vec4` to show a grabbed or mirrored picture:
/// `mix(own, picture, weight)`. The picture already holds its fog and tone curve, so only `own` gets them.
struct Composite {
    Vec4 own;
    Vec4 picture;
    Float weight;
    bool fog_picture = false;  ///< For a picture that is used like a texture, and not seen through the surface.
};

}  // namespace tessera::inline TESSERA_ISA
