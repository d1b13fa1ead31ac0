#pragma once

#include <tessera/image/image.hpp>

#include "context.hpp"

namespace tessera::peer {

/// A single-sampled picture of sRGB bytes that can be drawn to and sampled. Row 0 is its top.
struct Picture {
    /// If shaders encode its colours, the driver cannot blend or filter them rightly.
    Picture(ivec2 size, bool shader_encodes);

    [[nodiscard]] Image read() const;

    ivec2 size;
    bool shader_encodes;
    GLuint texture = generate(glGenTextures);
    GLuint framebuffer = generate(glGenFramebuffers);
};

/// Depth, stencil and samples for drawing a picture.
class Target {
public:
    struct Format {
        int samples = 1;
        bool wide_samples = false;  ///< Sixteen linear bits in place of eight in sRGB.
        bool stencil = false;
    };

    Target(const Picture& output, const Format& format);

    [[nodiscard]] const Picture& output() const { return output_; }
    [[nodiscard]] bool shader_encodes() const { return samples_ == 1 && output_.shader_encodes; }
    void bind() const;

    /// Resolves a region into `picture`, which may be the output. It changes the bindings and the render state.
    void copy_to(const Picture& picture, const Rect& region) const;

private:
    Picture output_;
    int samples_;
    GLuint framebuffer_;
    GLuint sample_texture_ = 0;
};

}  // namespace tessera::peer
