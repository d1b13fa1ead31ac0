#pragma once

#include <tessera/shader/fog.hpp>
#include <tessera/shader/fragment.hpp>
#include <tessera/shader/varying_names.hpp>
#include <tessera/shader/vertex.hpp>

// Turns an effect's struct into the loops that the rasterizer calls.

namespace tessera::inline TESSERA_ISA {

namespace tuned {

// The attribute of `lane_count` vertices, or `missing` where the mesh has none.
TESSERA_PURE Vec2 fetch(const std::vector<vec2>& values, const std::uint32_t* vertices, vec2 missing);
TESSERA_PURE Vec3 fetch(const std::vector<vec3>& values, const std::uint32_t* vertices, vec3 missing);
TESSERA_PURE Vec4 fetch(const std::vector<vec4>& values, const std::uint32_t* vertices, vec4 missing);

}  // namespace tuned

template <class Shader>
concept StaysInPlace = Shader::stays_in_place;

template <class Shader>
class Stages {
public:
    static constexpr Program program(bool needs_quads) {
        return {
            .position_space = space,
            .varying_count = float_count<Varyings>,
            .stays_in_place = StaysInPlace<Shader>,
            .discards = has_coverage || returns_discard,
            .writes_depth = std::is_same_v<Result, AtDepth>,
            .needs_quads = needs_quads,
            .picture = picture,
            .place = place,
            .vertex = vertex,
            .fragment = fragment,
            .cut_out = cut_out,
            .watch = watch,
            .list_varyings = [](const Program& /*program*/,
                                VaryingField*& next) { naming::list_fields<Varyings>(next); },
        };
    }

private:
    using Output = decltype(std::declval<const Shader&>().vertex(std::declval<Vertex>(), std::declval<Draw>()));
    using Varyings = decltype(Output::varyings);
    using Input = Fragment<Varyings>;
    using Result = decltype(std::declval<const Shader&>().fragment(std::declval<Input>(), std::declval<Draw>()));

    static constexpr PositionSpace space = std::is_same_v<Output, InClipSpace<Varyings>> ? PositionSpace::Clip
                                           : std::is_same_v<Output, Projected<Varyings, Vec4>>
                                               ? PositionSpace::ProjectiveWorld
                                               : PositionSpace::World;
    static constexpr bool returns_discard = std::is_same_v<Result, Discardable> || std::is_same_v<Result, AtDepth>;
    static constexpr bool has_coverage =
        requires(const Shader& s, const Input& in, const Draw& d) { s.coverage(in, d); };

    /// An effect with many options may offer `plain_fragment`, which gives the bits of `fragment` for the draws that it
    /// calls plain. The compiler keeps far more of a short function in registers.
    static constexpr bool has_plain_form =
        requires(const Shader& s, const Input& in, const Draw& d) { s.plain_fragment(in, d); };

    static_assert(std::is_trivially_copyable_v<Shader>, "an effect holds only plain values and handles");
    static_assert(float_count<Varyings> <= max_varyings, "varyings hold at most 128 floats");

    static const Shader& shader(const Bindings& bound) { return *static_cast<const Shader*>(bound.effect); }
    static Draw draw(const Bindings& bound) {
        return {*bound.view,  *bound.placement, *bound.state,       bound.picture,
                bound.inputs, bound.light,      bound.picture_reach};
    }

    static PictureRequest picture([[maybe_unused]] const void* effect) {
        if constexpr (requires(const Shader& s) { s.picture(); }) return static_cast<const Shader*>(effect)->picture();
        return {};
    }

    TESSERA_INLINE static Output run_vertex(const Bindings& bound, const MeshData& mesh,
                                            const std::uint32_t* vertices) {
        const Vertex in{
            .position = tuned::fetch(mesh.positions, vertices, vec3(0)),
            .normal = tuned::fetch(mesh.normals, vertices, vec3(0, 0, 1)),
            .tangent = tuned::fetch(mesh.tangents, vertices, vec4(1, 0, 0, 1)),
            .uv = tuned::fetch(mesh.uvs, vertices, vec2(0)),
            .second_uv = tuned::fetch(mesh.second_uvs.empty() ? mesh.uvs : mesh.second_uvs, vertices, vec2(0)),
            .color = tuned::fetch(mesh.colors, vertices, vec4(1)),
        };
        return shader(bound).vertex(in, draw(bound));
    }

    TESSERA_INLINE static void store(const Vec4& value, float* x, std::ptrdiff_t stride) {
        value.x.store(x);
        value.y.store(x + stride);
        value.z.store(x + 2 * stride);
        value.w.store(x + 3 * stride);
    }
    TESSERA_INLINE static void store(const Vec3& position, float* x, std::ptrdiff_t stride) {
        store({position, 1}, x, stride);
    }

    TESSERA_INLINE static const auto& position_of(const Output& out) {
        if constexpr (space == PositionSpace::Clip) {
            return out.position_clip;
        } else {
            return out.position_world;
        }
    }

    TESSERA_FLATTEN static void place(const Bindings& bound, const MeshData& mesh, const std::uint32_t* vertices,
                                      int count, PlacedVertices& placed) {
        for (int first = 0; first < count; first += lane_count) {
            const Output out = run_vertex(bound, mesh, vertices + first);
            store(position_of(out), &placed.position[0][first], PlacedVertices::stride);
            out.clip_distance.store(placed.clip_distance + first);
        }
    }

    TESSERA_FLATTEN static void vertex(const Bindings& bound, const MeshData& mesh, const std::uint32_t* vertices,
                                       int count, int corner, TriangleTable& table) {
        for (int first = 0; first < count; first += lane_count) {
            const Output out = run_vertex(bound, mesh, vertices + first);
            store(position_of(out), &table.position[0][corner][first], 3 * TriangleTable::stride);
#pragma GCC unroll 32
            for (int i = 0; i < float_count<Varyings>; ++i)
                float_at(out.varyings, i).store(&table.varyings[i][corner][first]);
        }
    }

    TESSERA_INLINE static Float alpha_of(const Vec4& color) { return color.alpha(); }
    TESSERA_INLINE static Float alpha_of(const Composite& color) { return color.own.alpha(); }
    TESSERA_INLINE static Float alpha_of(const Discardable& result) { return result.color.alpha(); }
    TESSERA_INLINE static Float alpha_of(const AtDepth& result) { return result.color.alpha(); }

    static bool has_fog(const Draw& draw) { return draw.view.fog && draw.state.fog; }

    TESSERA_INLINE static Vec3 fogged(const Vec3& rgb, Float alpha, const WatchedPoints& points, const Draw& draw) {
        if (!has_fog(draw)) return rgb;
        points.report("fog T", points.fog());
        return mix(fog_color(draw, alpha), rgb, points.fog());
    }

    TESSERA_INLINE static Vec4 finish(const Vec4& color, const WatchedPoints& points, const Draw& draw) {
        points.report("shaded", color);
        const bool keeps_alpha = draw.state.blend || draw.state.writes_alpha;
        return {fogged(color.rgb(), color.alpha(), points, draw), keeps_alpha ? color.alpha() : Float(1)};
    }

    TESSERA_INLINE static Vec4 finish(const Discardable& result, const WatchedPoints& points, const Draw& draw) {
        points.report("discard", result.discard);
        return finish(result.color, points, draw);
    }

    TESSERA_INLINE static Vec4 finish(const AtDepth& result, const WatchedPoints& points, const Draw& draw) {
        return finish(Discardable{result.color, result.discard}, points, draw);
    }

    TESSERA_INLINE static Vec4 finish(const Composite& color, const WatchedPoints& points, const Draw& draw) {
        const Vec4 own = finish(color.own, points, draw);
        const Vec3 seen =
            color.fog_picture ? fogged(color.picture.rgb(), own.alpha(), points, draw) : color.picture.rgb();
        const Float alpha = draw.state.blend ? own.alpha() : mix(1, color.picture.alpha(), color.weight);
        return {mix(own.rgb(), seen, color.weight), alpha};
    }

    template <bool Plain>
    TESSERA_INLINE static auto run_fragment(const Shader& effect, const Input& in, const Draw& uniforms) {
        if constexpr (Plain) {
            return effect.plain_fragment(in, uniforms);
        } else {
            return effect.fragment(in, uniforms);
        }
    }

    template <bool Plain = false>
    TESSERA_INLINE static void shade(const Bindings& bound, const TriangleTable& table, PointBatch& batch,
                                     BatchLookups* lookups, Watcher* watcher) {
        const Draw uniforms = draw(bound);
        if (has_fog(uniforms)) find_fog(uniforms.view, table, space, batch);
        for (int first = 0; first < batch.count; first += lane_count) {
            const WatchedPoints points(points_at(table, batch, first), watcher);
            const Input in(points, space, uniforms.view, lookups);
            const Vec4 color =
                in.watch("fragment", finish(run_fragment<Plain>(shader(bound), in, uniforms), points, uniforms));
            store(within_range(color, uniforms.view), &batch.color[0][first], PointBatch::stride);
        }
    }

    template <bool Plain>
    __attribute__((noinline)) TESSERA_FLATTEN static void shade_unwatched(const Bindings& bound,
                                                                          const TriangleTable& table,
                                                                          PointBatch& batch) {
        BatchLookups lookups;
        shade<Plain>(bound, table, batch, &lookups, nullptr);
    }

    static void fragment(const Bindings& bound, const TriangleTable& table, PointBatch& batch) {
        if constexpr (has_plain_form) {
            if (shader(bound).is_plain(draw(bound))) return shade_unwatched<true>(bound, table, batch);
        }
        shade_unwatched<false>(bound, table, batch);
    }

    static void watch(const Bindings& bound, const TriangleTable& table, PointBatch& batch, Watcher& watcher) {
        shade(bound, table, batch, nullptr, &watcher);
    }

    /// The colour is not used here, so the compiler drops the rest of the fragment functor.
    TESSERA_FLATTEN static void cut_out(const Bindings& bound, const TriangleTable& table, PointBatch& batch) {
        const Draw uniforms = draw(bound);
        const float cutoff = uniforms.state.alpha_cutoff;
        for (int first = 0; first < batch.count; first += lane_count) {
            const WatchedPoints points(points_at(table, batch, first), nullptr);
            const Input in(points, space, uniforms.view, nullptr);
            Bool kept = true;
            if (cutoff > 0 || returns_discard) {
                const Result result = shader(bound).fragment(in, uniforms);
                if (cutoff > 0) kept = alpha_of(result) >= cutoff;
                if constexpr (returns_discard) kept = kept && !result.discard;
                if constexpr (std::is_same_v<Result, AtDepth>) result.depth.store(batch.depth + first);
            }
            if constexpr (has_coverage) kept = kept && shader(bound).coverage(in, uniforms);
            select(kept, 1, 0).store(batch.kept + first);
        }
    }
};

}  // namespace tessera::inline TESSERA_ISA
