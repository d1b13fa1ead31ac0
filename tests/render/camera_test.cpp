#include <cmath>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/random.hpp"
#include "support/stage.hpp"

using namespace tessera;
using namespace tessera::test;

namespace {

Rect drawn_part(const Image& picture) {
    Rect part;
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x)
            part = picture.at(x, y).r != 0 ? part.joined({{x, y}, {x + 1, y + 1}}) : part;
    }
    return part;
}

double fill_of(const Rect& part, ivec2 size) {
    return std::max(1.0 * part.size().x / size.x, 1.0 * part.size().y / size.y);
}

/// Something of every kind that has a place: objects, a lamp, a plane, a box, a probe, a mirror and height fog.
Stage village(const dvec3& at) {
    Stage stage({128, 96});
    stage.camera(at + dvec3(1, 2, 5), at)
        .add("[[light]]", key("position", at + dvec3(2, 3, 1)) + "intensity = 12; shadows = true; shadow_size = 256");
    stage.add("[fog]", "mode = 'height'; falloff = 1;" + key("base_height", at.y));
    stage.add("[cubemap.room]",
              key("probe", at + dvec3(0, 1, 0)) + key("box_min", at - 4.0) + key("box_max", at + 4.0) + "size = 32");
    stage.material("paint", "blinn_phong")
        .material("chrome", "reflection", "cubemap = 'room'")
        .material("mirror", "planar_reflection", "color = [1, 1, 1]");
    stage.material("shadow", "planar_shadow", fmt::format("plane = [0, 1, 0, {:.17e}]", at.y + 0.001))
        .material("foot", "foot_shadow");
    stage.object("plane", "mirror", key("position", at) + "scale = 7")
        .object("sphere", "chrome", key("position", at + dvec3(1, 0.5, 0)));
    return stage.object(
        "cube", "paint",
        key("position", at + dvec3(-1, 0.5, 0)) + "rotation = [0, 30, 0]; extra_passes = ['shadow', 'foot']");
}

}  // namespace

TEST_CASE("a framing camera centres any scene and fills 85% to 95% of the picture with it") {
    Random random(21);
    for (int round = 0; round < 30; ++round) {
        const ivec2 size{random.pick({120, 200}), random.pick({100, 240})};
        const double unit = random.pick({1.0, 1e-4, 1e4});
        const auto any = [&](double low, double high) {
            return dvec3{random.between(low, high), random.between(low, high), random.between(low, high)};
        };
        Stage stage(size);
        stage.set("image.samples=4")
            .add("[camera]", key("direction", any(-1, 1)) + key("fov", random.pick({10, 45, 100})))
            .material("white", "unlit");
        const dvec3 place = any(-1, 1) * unit * random.pick({0.0, 1e6});
        for (int count = 1 + random.below(3); count > 0; --count) {
            stage.object(random.pick({"cube", "sphere", "torus"}), "white",
                         key("position", place + any(-2, 2) * unit) + key("scale", any(0.5, 3) * unit) +
                             key("rotation", any(0, 360)));
        }
        const Rect part = drawn_part(stage.render());
        INFO("round ", round);
        CHECK(fill_of(part, size) >= 0.85);
        CHECK(fill_of(part, size) <= 0.95);
        CHECK(glm::length(dvec2(part.min + part.max - size)) <= 3);
    }
}

TEST_CASE("one framing holds every frame of a turntable and of an animation") {
    Stage stage({160, 120});
    stage.material("white", "unlit")
        .object("cube", "white",
                "scale = [3, 1, 0.5]; keyframes = [{ time = 0, position = [0, 0, 0] }, { time = 1, position = [2, 1, "
                "0] }]");
    std::vector<Shot> shots;
    shots.reserve(12);
    for (int i = 0; i < 12; ++i) shots.push_back({.time = i / 11.0, .turn = 30.0 * i});
    Renderer renderer(default_engine(), stage.scene());
    renderer.frame_all(shots);
    Rect all;
    for (const Shot& shot : shots) all = all.joined(drawn_part(renderer.render(shot)));
    CHECK(fill_of(all, {160, 120}) == doctest::Approx(0.9).epsilon(0.02));
}

TEST_CASE("a scene 1,000,000 units from the origin looks as it does at the origin") {
    const Image near = village({0, 0, 0}).render();
    CHECK(differing(village({1e6, -1e6, 1e6}).render(), near, 1) <= 2);
    CHECK(differing(near, Image(near.size(), near.at(0, 0))) > 4000);
}

TEST_CASE("two quads at 10,000 and 10,001 do not fight") {
    for (const double first : {-10000.0, -10001.0}) {
        Stage stage;
        stage.camera({0, 0, 0}, {0.1, 0.05, -1})
            .set("camera.near=0.05")
            .material("white", "unlit")
            .material("black", "unlit", "color = [0, 0, 0]");
        for (const double z : {first, -20001 - first})
            stage.object("quad", z == -10000 ? "white" : "black", key("position", {0, 0, z}) + "scale = 30000");
        CHECK(stage.render() == Image({96, 72}, {255, 255, 255, 255}));
    }
}

TEST_CASE("by default nothing is clipped: a speck at the eye shows before a wall far away") {
    Stage stage;
    stage.camera({0, 0, 0}, {0, 0, -1}).material("white", "unlit").material("grey", "unlit", "color = [0.5, 0.5, 0.5]");
    const Image picture = stage.object("quad", "white", "position = [0, 0, -0.001]; scale = 0.0001")
                              .object("quad", "grey", "position = [0, 0, -1e6]; scale = 2e6")
                              .render();
    CHECK(picture.at(48, 36).r == 255);
    CHECK(picture.at(0, 0) == Rgba8{188, 188, 188, 255});
}

TEST_CASE("white at half alpha over a transparent background is written with straight alpha") {
    Stage stage;
    stage.set("image.background=[0, 0, 0, 0]")
        .camera({0, 0, 2}, {0, 0, 0})
        .material("veil", "unlit", "color = [1, 1, 1, 0.5]; blend = 'alpha'");
    const Image picture = stage.object("quad", "veil").render();
    CHECK(picture.at(48, 36) == Rgba8{255, 255, 255, 128});
    CHECK(picture.at(0, 0) == Rgba8{0, 0, 0, 0});
}
