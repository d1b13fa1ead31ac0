#include "target.hpp"

#include <GLES2/gl2ext.h>
#include <fmt/format.h>

#include <tessera/base/error.hpp>

#include "programs.hpp"

namespace tessera::peer {
namespace {

GLuint attach_samples(ivec2 size, const Target::Format& format) {
    const GLuint texture = generate(glGenTextures);
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, texture);
    glTexStorage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, format.samples,
                              format.wide_samples ? GL_RGBA16_EXT : GL_SRGB8_ALPHA8, size.x, size.y, GL_TRUE);
    // A driver may round the count up, which would be more work.
    GLint granted = 0;
    glGetTexLevelParameteriv(GL_TEXTURE_2D_MULTISAMPLE, 0, GL_TEXTURE_SAMPLES, &granted);
    if (granted != format.samples) throw Error(fmt::format("this driver cannot draw with {} samples", format.samples));
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D_MULTISAMPLE, texture, 0);
    return texture;
}

void attach_depth(ivec2 size, const Target::Format& format) {
    const GLuint depth = generate(glGenRenderbuffers);
    glBindRenderbuffer(GL_RENDERBUFFER, depth);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, format.samples > 1 ? format.samples : 0,
                                     format.stencil ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT32F, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, format.stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
                              GL_RENDERBUFFER, depth);
}

}  // namespace

Picture::Picture(ivec2 size, bool shader_encodes) : size(size), shader_encodes(shader_encodes) {
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, shader_encodes ? GL_RGBA8 : GL_SRGB8_ALPHA8, size.x, size.y);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
}

Image Picture::read() const {
    Image image(size);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    throw_on_gl_error();
    return image;
}

Target::Target(const Picture& output, const Format& format)
    : output_(output),
      samples_(format.samples),
      framebuffer_(samples_ > 1 ? generate(glGenFramebuffers) : output.framebuffer) {
    bind();
    if (samples_ > 1) sample_texture_ = attach_samples(output.size, format);
    attach_depth(output.size, format);
}

void Target::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, output_.size.x, output_.size.y);
}

void Target::copy_to(const Picture& picture, const Rect& region) const {
    if (picture.framebuffer == framebuffer_) return;
    set_scissor(region, picture.size);
    glBindFramebuffer(GL_FRAMEBUFFER, picture.framebuffer);
    if (samples_ == 1) {
        const auto [min, max] = region;
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
        glBlitFramebuffer(min.x, min.y, max.x, max.y, min.x, min.y, max.x, max.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    } else {
        // A shader resolves and changes the format in one pass, which a blit cannot.
        bind_texture(Unit::Color, sample_texture_, GL_TEXTURE_2D_MULTISAMPLE);
        glUseProgram(resolve_program(samples_, picture.shader_encodes));
        cover_target(Compare::Always);
    }
}

}  // namespace tessera::peer
