#pragma once

#include <tessera/shader/batches.hpp>

namespace tessera {

/// Draws the triangles of a program in any language, with its vertex stage, its discards and its depth, into a
/// G-buffer of four floats: two for an attribute of the mesh, the distance along the camera's axis, and an id.
struct GBufferProgram {
    enum class Attribute : std::uint8_t {
        Normal,  ///< In world space and on the side that shows, folded onto an octahedron (Meyer et al. 2010).
        Uv,
    };

    /// Rows of the triangle table that the attribute takes, past any varyings of the real program.
    static constexpr int attribute_rows = 3;

    /// What it runs of the real vertex stage.
    enum class Vertices : std::uint8_t {
        Positions,
        All,      ///< For the cut-out.
        Nothing,  ///< As `DrawCall::data`, it finds that done.
    };

    const Program* real = nullptr;
    Vertices vertices = Vertices::Positions;
    Attribute attribute = Attribute::Normal;
    std::uint32_t id = 0;  ///< Below 2²⁴.
    Program program;
};

/// Fills in `program`, which refers to the rest. Each instruction set has one, as `tessera_link_gbuffer`.
using LinkGBuffer = void(GBufferProgram&);

}  // namespace tessera
