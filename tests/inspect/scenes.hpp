#pragma once

#include <string>

#include <tessera/formats/scene_file.hpp>
#include <tessera/render/renderer.hpp>

namespace tessera::test {

inline Renderer renderer_of(const std::string& toml, const std::vector<Override>& overrides = {}) {
    static const Engine engine = [] {
        Engine made;
        made.load_effects(TESSERA_BINARY_DIR "/test-inspected-" + made.isa() + ".so");
        return made;
    }();
    LoadLog log;
    return {engine, parse_scene(toml, "test.toml", engine.effects(), {.overrides = overrides}, log).scene};
}

/// 16×16 pixels that a quad at the origin just fills, five units from an orthographic camera.
inline const std::string head_on = R"(
image = { size = [16, 16], samples = 1, background = [0, 0, 0] }
camera = { position = [0, 0, 5], ortho_height = 1 }
environment.ambient = [0, 0, 0]
)";

inline const std::string faulty_quad = "material.m.effect = 'faulty'\nobject = [{ shape = 'quad', material = 'm' }]";

/// Something of everything: edges, crossing sorted panes, a chain of grabs, a mirror, a probe, a render texture,
/// stencils, a cut-out, shadows, fog, the sky, and a floor that reaches behind the eye.
inline const std::string busy = R"(
image = { size = [48, 32], samples = 4, background = "#20406080" }
camera = { position = [0.4, 1.4, 3.2], look_at = [0, 0.5, 0] }
fog = { mode = "exp", density = 0.08 }
light = [{ direction = [-0.5, -1, -0.3], shadows = true, shadow_size = 64 }]
environment.sky = "day"
cubemap.day.gradient = ["#3060c0", "#d0e0f0", "#504030"]
cubemap.around = { probe = [1, 0.5, 0], size = 8 }
texture.ripples = { bumps = "waves", size = 32 }
texture.holes = { checker = ["#ff8000ff", "#00000000"], cells = 4 }
texture.feed = { camera = { position = [-1.2, 0.5, 2], look_at = [-1.2, 0.5, 0], fov = 30 }, size = [12, 8] }

[material]
floor = { effect = "planar_reflection", color = "#808080", blur = 1 }
shadow.effect = "planar_shadow"
chrome = { effect = "reflection", cubemap = "around" }
fence = { effect = "lambert", texture = "holes", alpha_cutoff = 0.5, cull = "none" }
screen = { effect = "unlit", texture = "feed" }
red = { effect = "unlit", color = "#ff000080", blend = "alpha", order = "depth", queue = 2900 }
green = { effect = "unlit", color = "#00ff0080", blend = "alpha", order = "depth", queue = 2900 }
glass = { effect = "frosted_glass", normal_map = "ripples", distortion = 20, amount = 0.8 }

[[object]]
name = "floor"
shape = "plane"
scale = 30
material = "floor"

[[object]]
name = "ball"
shape = "sphere"
position = [1, 0.5, 0]
material = "chrome"
extra_passes = ["shadow"]

[[object]]
name = "fence"
shape = "quad"
position = [-1.2, 0.5, 0.3]
material = "fence"

[[object]]
name = "screen"
shape = "quad"
position = [-0.5, 1.3, -1]
material = "screen"

[[object]]
shape = "quad"
position = [0, 0.6, 0]
rotation = [0, 35, 10]
material = "red"

[[object]]
shape = "quad"
position = [0, 0.6, 0]
rotation = [0, -35, 0]
material = "green"

[[object]]
name = "pane"
shape = "quad"
scale = 0.7
material = "glass"
instances = [{ position = [0.5, 0.7, 0.7] }, { position = [0.7, 0.8, 0.9] }, { position = [0.3, 0.9, 1.1] }]
)";

}  // namespace tessera::test
