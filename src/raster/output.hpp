#pragma once

#include <tessera/raster/pass.hpp>

#include "raster/block.hpp"

namespace tessera::inline TESSERA_ISA {

// Each writes the pixels of `area` that lie within the output's region. `area` is part of one tile, whose top-left
// pixel is `corner`, and the arrays are indexed by block.

/// Into `bytes`. The colours have been through `tone_map`.
void write_shown(const Output& output, ivec2 corner, const Rect& area, const BlockColor::Rows* colors,
                 ColorSpace space);

/// Into `texels`, `floats` and `sink`.
void write_light(const Output& output, ivec2 corner, const Rect& area, const BlockColor::Rows* colors);

/// To a sink, if there is one.
void write_tile(const TileSink* sink, const Output& output, ivec2 corner, const Rect& area,
                const BlockColor::Rows* blocks);

/// The first 16 floats of each `stride` are a block's.
void write_depths(const Output& output, ivec2 corner, const Rect& area, const float* depths, int stride);

/// Likewise, from the low bytes of the two stencils.
void write_stencils(const Output& output, ivec2 corner, const Rect& area, const std::int32_t* of_frame,
                    const std::int32_t* own, int stride);

/// For an area in which nothing was drawn.
void write_background(const Output& output, const Rect& area, const Pass& pass);

}  // namespace tessera::inline TESSERA_ISA
