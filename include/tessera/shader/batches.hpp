#pragma once

#include <cstdint>
#include <string_view>

#include <tessera/geometry/mesh_data.hpp>
#include <tessera/shader/state.hpp>
#include <tessera/shader/uniforms.hpp>

// The contract between the rasterizer and an effect whose type it does not know. Work crosses it in batches of a few
// hundred points, as rows of floats. Every row is padded to a whole number of vectors.

namespace tessera {

/// The most floats that an effect's varyings may hold.
inline constexpr int max_varyings = 128;

/// The longest vector of any instruction set.
inline constexpr int max_lanes = 32;

struct Program;

namespace shading {
struct Shader;
struct Trace;
}  // namespace shading

/// An effect's parameters and the rest of a draw's uniforms.
struct Bindings {
    const Program* program = nullptr;
    const void* effect = nullptr;  ///< `Effect::defaults`, with the material's parameters written in.
    const View* view = nullptr;
    const Placement* placement = nullptr;
    const RenderState* state = nullptr;
    const Picture* picture = nullptr;  ///< What `Program::picture` asked for.
    const Texture* inputs = nullptr;   ///< Those of `EffectPass::inputs`.
    int light = -1;                    ///< In a pass for each light: its index in `View::lights`.

    /// Draws with the same number, other than 0, have the same uniforms. No two draws of a process are given the same.
    std::uint64_t serial = 0;

    float picture_reach = PictureRequest{}.reach;  ///< As in `Draw`.
};

/// The vertices of one cluster, after the vertex stage and before the camera.
struct alignas(64) PlacedVertices {
    static constexpr int capacity = 1536;
    static constexpr int stride = capacity + 16;  ///< Keeps the rows out of each other's cache sets.

    float position[4][stride];
    float clip_distance[stride];
};

/// What the vertex stage gave for a few triangles: a row for each corner of each value, and a column for each triangle.
/// By the time that fragments are shaded, corners 1 and 2 hold their differences from corner 0, except in flat rows.
struct alignas(64) TriangleTable {
    static constexpr int capacity = 64;
    static constexpr int stride = capacity + 16;

    float position[4][3][stride];
    bool has_colors = false;                 ///< Whether the mesh has vertex colours.
    alignas(64) float front_facing[stride];  ///< 1 or 0.
    float varyings[max_varyings][3][stride];
};

/// Fragments to shade, in order of their triangles.
///
/// For a program that `needs_quads`, each four in turn are the top left, top right, bottom left and bottom right pixels
/// of a 2×2 quad on one triangle. Quads are aligned to the picture. Pixels that the triangle does not cover are helper
/// lanes: their varyings are extrapolated, and their results dropped.
struct alignas(64) PointBatch {
    static constexpr int capacity = 256;
    static constexpr int stride = capacity + max_lanes + 16;

    /// A point is `4096 · its triangle's column of the table + 64 · y + x`, with x and y below 64.
    static constexpr int triangle_shift = 12;
    static constexpr std::int32_t point(int triangle, ivec2 pixel) {
        return triangle << triangle_shift | pixel.y << 6 | pixel.x;
    }

    std::int32_t points[stride];
    float weight[2][stride];         ///< The perspective-correct barycentric coordinates of corners 1 and 2.
    float weight_across[2][stride];  ///< Their derivatives in x.
    float weight_down[2][stride];

    float fog[stride];  ///< Its transmittance, if there is any.

    float color[4][stride];  ///< The result, as it enters the blend unit.
    float kept[stride];      ///< The result of `Program::cut_out`: 1 or 0.
    float depth[stride];     ///< And, if the program `writes_depth`, the clip-space z / w. Nearer is greater.
    int count = 0;
    vec2 first_center{0};  ///< Of the pixel that x and y count from.

    [[nodiscard]] int triangle(int index) const { return points[index] >> triangle_shift; }
    [[nodiscard]] vec2 pixel(int index) const {
        return first_center + vec2(points[index] & 63, points[index] >> 6 & 63);
    }
};

/// Receives the values that a shader names.
class Watcher {
public:
    virtual ~Watcher() = default;

    /// `rows[c][n]` is component c of the value at point `first + n` of the batch, for n below `lanes`.
    /// Lanes past the batch's count repeat its last point.
    virtual void record(std::string_view name, int components, const float (*rows)[max_lanes], int first,
                        int lanes) = 0;

    /// The variable of a GLSL or HLSL shader to record, as `NAME` or `FUNCTION:NAME`. Its last value is recorded under
    /// that name, and then "assigned", which is 1 at the points that have one.
    [[nodiscard]] virtual std::string_view wanted() const { return {}; }

    /// What such a shader did for the point in `focus`.
    virtual void traced(const shading::Trace& /*trace*/, const shading::Shader& /*shader*/) {}

    /// The one point of the batch that is being explained, or −1 if all are of interest.
    int focus = -1;

    /// Where a C++ shader named the value that is being recorded.
    const char* file = "";
    int line = 0;
};

/// A `Float` or a vector among an effect's varyings.
struct VaryingField {
    const char* spelling = "";  ///< Its name, or the C++ compiler's spelling of an expression that ends in it.
    int floats = 0;
};

/// The stages of one pass, compiled for one instruction set. C++, GLSL and HLSL all become this.
///
/// Stages run on any thread. One that cannot go on may throw `Error`, which ends the frame.
struct Program {
    PositionSpace position_space = PositionSpace::World;
    int varying_count = 0;        ///< In floats.
    int flat_varying_count = 0;   ///< The last so many of those are not interpolated: each corner keeps its bits.
    bool stays_in_place = false;  ///< The vertex stage moves nothing, so what is out of sight can be skipped.
    bool discards = false;
    bool writes_depth = false;
    bool needs_quads = false;  ///< It takes derivatives of values. See `PointBatch`.
    bool interpolates = true;  ///< If not, its fragments depend on their pixels alone, and may be given no weights.
    const void* context = nullptr;  ///< For stages that are not compiled from C++.

    /// Optional. With no source, it gives only the reach for `@frame`, `@depth` and the pass's inputs.
    PictureRequest (*picture)(const void* effect) = nullptr;

    /// Positions alone, for the front end.
    void (*place)(const Bindings&, const MeshData&, const std::uint32_t* vertices, int count,
                  PlacedVertices&) = nullptr;

    /// One corner of each of `count` triangles, with its varyings.
    void (*vertex)(const Bindings&, const MeshData&, const std::uint32_t* vertices, int count, int corner,
                   TriangleTable&) = nullptr;

    /// Fills `PointBatch::color`, fogged and within the view's range, as `finish_fragments` leaves it.
    void (*fragment)(const Bindings&, const TriangleTable&, PointBatch&) = nullptr;

    /// Fills `PointBatch::kept`, by the shader's discards and the state's `alpha_cutoff`, and `PointBatch::depth`. It
    /// runs before the depth test, and only for a draw that has one of the three.
    void (*cut_out)(const Bindings&, const TriangleTable&, PointBatch&) = nullptr;

    /// `fragment`, with the same result, reporting as it goes.
    void (*watch)(const Bindings&, const TriangleTable&, PointBatch&, Watcher&) = nullptr;

    /// Writes the fields, of which there are at most `max_varyings`, to `next`, and moves that on.
    void (*list_varyings)(const Program&, VaryingField*& next) = nullptr;
};

}  // namespace tessera
