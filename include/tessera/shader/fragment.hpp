#pragma once

#include <source_location>
#include <string_view>

#include <tessera/shader/varying_lookup.hpp>
#include <tessera/shader/varyings.hpp>

namespace tessera::inline TESSERA_ISA {

/// Points whose named values go to a watcher, if there is one.
class WatchedPoints : public Points {
public:
    TESSERA_INLINE WatchedPoints(const Points& points, Watcher* watcher) : Points(points), watcher_(watcher) {}

    [[nodiscard]] TESSERA_INLINE bool watched() const { return watcher_ != nullptr; }

    template <class Value>
    TESSERA_INLINE void report(std::string_view name, const Value& value,
                               std::source_location place = std::source_location::current()) const {
        if (!watched()) return;
        watcher_->file = place.file_name();
        watcher_->line = static_cast<int>(place.line());
        record(name, as_floats(value));
    }

private:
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
        watcher_->record(name, float_count<Value>, rows, first, lane_count);
    }

    Watcher* watcher_;
};

/// What the fragment stage receives. `in->name` is a varying, interpolated with perspective.
template <class Varyings>
class Fragment {
public:
    Vec3 position_world;
    Vec2 pixel;  ///< The centre of the pixel. The top-left one is (0.5, 0.5).
    Bool front_facing;

    /// Without `lookups`, each vector of points makes its own.
    TESSERA_INLINE Fragment(const WatchedPoints& points, PositionSpace space, const View& view, BatchLookups* lookups)
        : Fragment(points, lookups, points.with_fewest_loads([&](const auto& own) __attribute__((always_inline)) {
              return Interpolated{own.position_world(space, view), own.front_facing(),
                                  interpolate<Varyings>(own, own.triangles.varyings)};
          })) {}

    TESSERA_INLINE const Varyings* operator->() const { return &varyings_; }

    /// The same value as `in->name`, but interpolated here and now. That is faster for one that few draws use.
    template <class Value, class Owner>
    [[nodiscard]] TESSERA_INLINE Value late(Value Owner::*member) const {
        const Points::Corners* rows = rows_of(member);
        return points_.with_fewest_loads([&](const auto& own)
                                             __attribute__((always_inline)) { return interpolate<Value>(own, rows); });
    }

    /// A varying with its derivatives, for `sample`. They are exact, and come from the point's own triangle.
    template <class Owner>
    [[nodiscard]] TESSERA_INLINE Footprint footprint(Vec2 Owner::*member) const {
        return points_.footprint(rows_of(member));
    }

    /// The same value as `sample(texture, footprint(member) * tiling + offset)`, sooner.
    template <class Owner>
    [[nodiscard]] TESSERA_INLINE Vec4 sample_tiled(const Texture& texture, Vec2 Owner::*member, vec2 tiling,
                                                   vec2 offset, const UvTransform* transform = nullptr) const {
        if (!texture) return Vec4(1);
        const VaryingLookup lookup{&texture, row_of(member), tiling, offset, transform};
        if (lookups_ != nullptr) return lookups_->sample(lookup, turn_++, points_);
        return tuned::sample(passed(lookup), points_.triangles, points_.batch, points_.first);
    }

    /// The mip level of that lookup.
    template <class Owner>
    [[nodiscard]] TESSERA_INLINE Float tiled_mip_level(const Texture& texture, Vec2 Owner::*member, vec2 tiling,
                                                       vec2 offset, const UvTransform* transform = nullptr) const {
        return tuned::mip_level({&texture, row_of(member), tiling, offset, transform}, points_.triangles, points_.batch,
                                points_.first);
    }

    /// Names a value for `tessera explain` and `--view`, and returns it. Ordinary rendering compiles this away.
    template <class Value>
    TESSERA_INLINE Value watch(std::string_view name, const Value& value,
                               std::source_location place = std::source_location::current()) const {
        points_.report(name, value, place);
        return value;
    }

    /// Where the mesh has no vertex colours, there is no need to multiply by them.
    [[nodiscard]] TESSERA_INLINE bool has_vertex_colors() const { return points_.triangles.has_colors; }

    /// Whether anything receives what `watch` names. Work done only for `watch` goes behind this.
    [[nodiscard]] TESSERA_INLINE bool watched() const { return points_.watched(); }

private:
    struct Interpolated {
        Vec3 position_world;
        Bool front_facing;
        Varyings varyings;
    };

    TESSERA_INLINE Fragment(const WatchedPoints& points, BatchLookups* lookups, const Interpolated& values)
        : position_world(values.position_world),
          pixel(points.pixel()),
          front_facing(values.front_facing),
          points_(points),
          lookups_(lookups),
          varyings_(values.varyings) {}

    template <class Value, class Owner>
    [[nodiscard]] TESSERA_INLINE int row_of(Value Owner::*member) const {
        return &float_at(varyings_.*member, 0) - &float_at(varyings_, 0);
    }

    template <class Value, class Owner>
    [[nodiscard]] TESSERA_INLINE const Points::Corners* rows_of(Value Owner::*member) const {
        const Points::Corners* rows = points_.triangles.varyings + row_of(member);
        asm("" : "+r"(rows));  // Or the compiler would load them first of all, and carry them across every `sample`.
        return rows;
    }

    template <class Value, class Columns>
    [[nodiscard]] TESSERA_INLINE static Value interpolate(const PointsOf<Columns>& points,
                                                          const Points::Corners* rows) {
        struct Next {
            const PointsOf<Columns>& points;
            const Points::Corners* row;
            TESSERA_INLINE Float operator()() { return points.interpolate(*row++); }
        } next{points, rows};
        return assemble<Value>(next);
    }

    const WatchedPoints& points_;
    BatchLookups* lookups_;
    mutable int turn_ = 0;
    Varyings varyings_;
};

/// A fragment functor returns this in place of a `Vec4` to discard some fragments.
struct Discardable {
    Vec4 color;
    Bool discard;
};

/// Or this, to give them a depth of their own as well: z / w of `Draw::to_clip`.
struct AtDepth {
    Vec4 color;
    Float depth;
    Bool discard = false;
};

/// Or this, to show a grab or a reflection: `mix(own, picture, weight)`. The picture already holds its fog, so only
/// `own` gets any.
struct Composite {
    Vec4 own;
    Vec4 picture;
    Float weight;
    bool fog_picture = false;  ///< For a picture that is used like a texture, and not seen through the surface.
};

}  // namespace tessera::inline TESSERA_ISA
