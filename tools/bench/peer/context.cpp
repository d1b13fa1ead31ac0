#include "context.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/format.h>

#include <tessera/base/error.hpp>

namespace tessera::peer {
namespace {

// The headers of OpenGL ES 3.1 lack these. The first two are always on there.
constexpr GLenum framebuffer_srgb = 0x8DB9, seamless_cubemaps = 0x884F, first_clip_distance = 0x3000;

EGLContext create_context(EGLDisplay display, EGLenum api, EGLint major, EGLint minor) {
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, major, EGL_CONTEXT_MINOR_VERSION, minor, EGL_NONE};
    return eglBindAPI(api) ? eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes) : EGL_NO_CONTEXT;
}

bool enable(GLenum capability, bool on) {
    (on ? glEnable : glDisable)(capability);
    return on;
}

}  // namespace

void open_context() {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (!eglInitialize(display, nullptr, nullptr)) throw Error("EGL cannot open a surfaceless display; install Mesa");
    EGLContext context = create_context(display, EGL_OPENGL_ES_API, 3, 1);
    if (context == EGL_NO_CONTEXT) context = create_context(display, EGL_OPENGL_API, 4, 3);
    if (context == EGL_NO_CONTEXT || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        throw Error("this driver has neither OpenGL ES 3.1 nor OpenGL 4.3");
    if (is_desktop_gl()) {
        glEnable(framebuffer_srgb);
        glEnable(seamless_cubemaps);
    }
    glDisable(GL_DITHER);
    glEnable(GL_DEPTH_TEST);
}

bool is_desktop_gl() { return eglQueryAPI() == EGL_OPENGL_API; }

std::string gl_string(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

void throw_on_gl_error() {
    if (const GLenum error = glGetError()) throw Error(fmt::format("OpenGL error {:#x}", error));
}

GLuint generate(void (*generator)(GLsizei, GLuint*)) {
    GLuint name = 0;
    generator(1, &name);
    return name;
}

void apply_state(const RenderState& state, int clip_planes) {
    if (enable(GL_BLEND, state.blend.has_value()))
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthFunc(GL_NEVER + static_cast<GLenum>(state.depth_test));
    glDepthMask(state.depth_write);
    if (enable(GL_POLYGON_OFFSET_FILL, state.depth_offset != DepthOffset{}))
        glPolygonOffset(state.depth_offset.slope, state.depth_offset.units);
    if (enable(GL_CULL_FACE, state.cull != Cull::None)) glCullFace(state.cull == Cull::Back ? GL_BACK : GL_FRONT);
    if (enable(GL_STENCIL_TEST, state.stencil.has_value())) {
        glStencilFunc(GL_NOTEQUAL, 1, 255);
        glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    }
    const bool colored = state.color_mask != 0;
    glColorMask(colored, colored, colored, colored);
    for (const int plane : {0, 1}) enable(first_clip_distance + plane, plane < clip_planes);
}

void set_scissor(const Rect& region, ivec2 size) {
    if (enable(GL_SCISSOR_TEST, region != Rect{ivec2(0), size}))
        glScissor(region.min.x, region.min.y, region.size().x, region.size().y);
}

void bind_texture(Unit unit, GLuint texture, GLenum kind) {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(kind, texture);
}

void cover_target(Compare depth_test) {
    static const GLuint no_vertices = generate(glGenVertexArrays);
    apply_state({.depth_test = depth_test, .depth_write = false, .cull = Cull::None});
    glBindVertexArray(no_vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace tessera::peer
