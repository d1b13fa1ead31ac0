#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include <tessera/image/texels.hpp>
#include <tessera/scene/texture.hpp>
#include <tessera/shader/uniforms.hpp>

namespace tessera {

struct DrawUnit;
struct PlannedPass;
class TileSink;

/// What one or more passes draw into, and later ones read. Planning describes it. The executor lends it memory from its
/// first writer to its last reader.
struct RenderTarget {
    /// The first seven are those of `FramePicture::Kind`.
    enum class Use : std::uint8_t {
        ShadowMap,
        RenderTexture,
        Probe,
        Reflection,
        Grab,
        Depth,      ///< `@depth`.
        Offscreen,  ///< Of a post effect.
        Ground,     ///< The heights above the ground, or the shadow that is made of them.
        Lighting,   ///< Ambient occlusion, or the depths that it is found from.
        Data,       ///< A G-buffer, which is unpacked tile by tile and so needs no memory.
    };

    enum class Color : std::uint8_t {
        None,
        Hdr,      ///< In `picture.texels`.
        Float,    ///< In `picture.floats`.
        Texture,  ///< In `texels`, with borders and mip levels.
    };

    Use use = Use::Grab;
    std::string name;
    Color color = Color::None;
    bool has_depth = false;
    int faces = 1;

    /// Its size and the region that is read. While it has memory, that too.
    Picture picture;

    const TileSink* sink = nullptr;  ///< For `Use::Data`.

    // For `Color::Texture`. While it has no memory, each is one black texel.
    Texels::Layout layout;
    Texels texels;
    Texels prefiltered;  ///< Of a probe that lights surfaces.

    ShadowMap* shadow_map = nullptr;  ///< Is given the depths.

    /// A grab that one unit alone reads. Such grabs take turns with two blocks of memory, however many there are.
    bool transient = false;

    const DrawUnit* asked_by = nullptr;  ///< The first to read a reflection, a grab or an offscreen pass.
    std::vector<PlannedPass*> writers;   ///< One for each face. A grab that is taken within a pass has none.

    /// Leaves `texels`, and `prefiltered` if it is in use, as one black texel.
    void blank_texels();

    /// Like `probe "hall"`.
    [[nodiscard]] std::string description() const;
};

/// Owns the render targets of one frame. References stay valid for as long as this does.
class RenderTargets {
public:
    [[nodiscard]] RenderTarget& add(RenderTarget target) { return all_.emplace_back(std::move(target)); }

    /// The one target of a render texture, or of a probe.
    [[nodiscard]] RenderTarget& of(const TextureRef& texture);
    [[nodiscard]] RenderTarget& of(const CubemapRef& probe);

    [[nodiscard]] std::deque<RenderTarget>& all() { return all_; }

private:
    std::deque<RenderTarget> all_;
    std::map<const void*, RenderTarget*> named_;
};

/// One black texel, or six.
[[nodiscard]] Texels black_texels(bool cube);

}  // namespace tessera
