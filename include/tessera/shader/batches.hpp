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
inline constexpr int max_varyings = 32;

/// The longest vector of any instruction set.
inline constexpr int max_lanes = 32;

/// An effect's parameters and the rest of a draw's uniforms.
struct Bindings {
    const void* effect = nullptr;
    const View* view = nullptr;
    const Placement* placement = nullptr;
    const RenderState* state = nullptr;
    const Picture* picture = nullptr;
};

/// The vertices of one cluster, after the vertex stage and before the camera.
struct alignas(64) PlacedVertices {
    static constexpr int capacity = 1536;
    static constexpr int stride = capacity + 16;  ///< Keeps the rows out of each other's cache sets.

    float position[4][stride];
    float clip_distance[stride];
};

/// What the vertex stage gave for a few triangles: a row for each corner of each value, and a column for each triangle.
/// By the time that fragments are shaded, corners 1 and 2 hold their differences from corner 0.
struct alignas(64) TriangleTable {
    static constexpr int capacity = 64;
    static constexpr int stride = capacity + 16;

    float position[4][3][stride];
    bool has_colors = false;                 ///< Whether the mesh has vertex colours.
    alignas(64) float front_facing[stride];  ///< 1 or 0.
    float varyings[max_varyings][3][stride];
};

/// Points to shade, in order of their triangles.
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
};

/// A `Float` or a vector among an effect's varyings.
struct VaryingField {
    const char* spelling = "";  ///< The compiler's own, of an expression that ends in the field's name. May be empty.
    int floats = 0;
};

/// An effect's stages, compiled for one instruction set.
struct Program {
    int varying_count = 0;  ///< In floats.
    bool stays_in_place = false;
    bool has_coverage = false;

    PictureRequest (*picture)(const void* effect) = nullptr;

    /// Positions alone, for the front end.
    void (*place)(const Bindings&, const MeshData&, const std::uint32_t* vertices, int count,
                  PlacedVertices&) = nullptr;

    /// One corner of each of `count` triangles, with its varyings.
    void (*vertex)(const Bindings&, const MeshData&, const std::uint32_t* vertices, int count, int corner,
                   TriangleTable&) = nullptr;

    void (*fragment)(const Bindings&, const TriangleTable&, PointBatch&) = nullptr;

    /// Applies `alpha_cutoff` and the effect's `coverage`.
    void (*cut_out)(const Bindings&, const TriangleTable&, PointBatch&) = nullptr;

    /// `fragment`, with the same result, reporting as it goes.
    void (*watch)(const Bindings&, const TriangleTable&, PointBatch&, Watcher&) = nullptr;

    /// Writes the fields, of which there are at most `max_varyings`, to `next`, and moves that on.
    void (*list_varyings)(VaryingField*& next) = nullptr;
};

}  // namespace tessera
