#pragma once

#include <string>

#include <GLES3/gl31.h>

#include <tessera/math/rect.hpp>
#include <tessera/shader/state.hpp>

namespace tessera::peer {

/// Makes a headless context current: OpenGL ES 3.1, or OpenGL 4.3 where Mesa is built without ES.
/// It lasts as long as the process, and so does every object made in it.
void open_context();

[[nodiscard]] bool is_desktop_gl();
[[nodiscard]] std::string gl_string(GLenum name);
void throw_on_gl_error();

/// Calls one of the `glGen…` functions for one name.
[[nodiscard]] GLuint generate(void (*generator)(GLsizei, GLuint*));

/// Takes any blend as `blends::alpha`, and any stencil as one that lets the first fragment through.
void apply_state(const RenderState& state, int clip_planes = 0);
void set_scissor(const Rect& region, ivec2 size);

/// The bindings of the shaders' samplers.
enum class Unit : GLenum { Color, Normal, Sky, Picture };
void bind_texture(Unit unit, GLuint texture, GLenum kind = GL_TEXTURE_2D);

/// Runs the current program, which begins with cover.vert.
void cover_target(Compare depth_test);

}  // namespace tessera::peer
