#include <cmath>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/random.hpp"
#include "support/stage.hpp"

using namespace tessera;
using namespace tessera::test;

namespace {

/// Looks at a white unlit wall through black fog, so that the middle pixel is T.
Stage wall_in_fog(const std::string& fog, const dvec3& eye, const dvec3& point) {
    Stage stage({33, 33});
    stage.camera(eye, point).add("[fog]", "color = [0, 0, 0];" + fog).material("wall", "unlit");
    return stage.object("quad", "wall", key("position", point) + "scale = 500");
}

/// ∫ σ by the midpoint rule.
double height_fog_depth(const dvec3& from, const dvec3& to, double density, double base, double falloff) {
    constexpr int steps = 4000;
    double sum = 0;
    for (int i = 0; i < steps; ++i)
        sum += std::exp(-std::max(0.0, from.y + (to.y - from.y) * (i + 0.5) / steps - base) / falloff);
    return density * glm::distance(from, to) * sum / steps;
}

}  // namespace

TEST_CASE("fog has its tabled values") {
    CHECK(is_about(wall_in_fog("mode = 'linear'", {0, 0, 30}, {0, 0, 0}).middle(), 0.7));
    CHECK(is_about(wall_in_fog("mode = 'exp'", {0, 0, 30}, {0, 0, 0}).middle(), 0.223130));
    CHECK(is_about(wall_in_fog("mode = 'exp2'", {0, 0, 30}, {0, 0, 0}).middle(), 0.105399));
    for (const dvec3 row : {dvec3(5, 5, 0.545239), dvec3(5, -3, 0.420279), dvec3(2, 12, 0.595987)}) {
        const double away = std::sqrt(400 - (row.x - row.y) * (row.x - row.y));
        CHECK(is_about(wall_in_fog("mode = 'height'", {0, row.x, away}, {0, row.y, 0}).middle(), row.z));
    }
}

TEST_CASE("height fog is the integral of its density along each ray, level rays and the picture's corners included") {
    Random random(13);
    for (int round = 0; round < 20; ++round) {
        const dvec3 eye{0, random.between(-4, 8), random.between(5, 20)};
        const dvec3 point(0, eye.y + random.pick({0.0, 1e-5, -0.05, 4.0, -7.0}), 0);
        const double base = random.between(-2, 2);
        const double falloff = random.pick({0.5, 3.0, 40.0});
        const Stage stage = wall_in_fog(
            "mode = 'height'; density = 0.1;" + key("base_height", base) + key("falloff", falloff), eye, point);
        const Image picture = stage.render();
        for (const ivec2 pixel : {ivec2(16, 16), ivec2(0, 12), ivec2(32, 20)}) {
            const dvec3 hit = stage.ray(pixel.x + 0.5, pixel.y + 0.5).meets({0, 0, 1, 0});
            CHECK(is_about(linear(picture.at(pixel.x, pixel.y).r),
                           std::exp(-height_fog_depth(eye, hit, 0.1, base, falloff))));
        }
    }
}

TEST_CASE("in a mirror the fog runs from the eye to the mirror and on to the surface, once") {
    Stage stage({33, 33});
    stage.camera({0, 3, 4}, {0, 0, 0})
        .add("[fog]", "mode = 'height'; color = [0, 0, 0]; density = 0.15; falloff = 2; base_height = 0.5");
    stage.material("mirror", "planar_reflection", "factor = 1").object("plane", "mirror", "scale = 5");
    stage.material("wall", "unlit").object("quad", "wall", "position = [0, 6, -8]; scale = 5");
    const double depth =
        height_fog_depth({0, 3, 4}, {0, 0, 0}, 0.15, 0.5, 2) + height_fog_depth({0, 0, 0}, {0, 6, -8}, 0.15, 0.5, 2);
    CHECK(is_about(stage.middle(), std::exp(-depth)));
}

TEST_CASE("a surface that changes nothing in clear air changes nothing in fog, under every blend") {
    Stage stage = wall_in_fog("mode = 'exp'", {0, 0, 30}, {0, 0, 0})
                      .set("fog.color=[1, 1, 1]")
                      .set("material.wall.color=[0.1, 0.3, 0.2]");
    const Image without = stage.render();
    for (const char* keys :
         {"blend = 'additive'; color = [0, 0, 0]", "blend = 'multiply'; color = [1, 1, 1]",
          "blend = 'premultiplied'; color = [0, 0, 0, 0]", "blend = 'alpha'; color = [1, 0, 0, 0]"}) {
        CHECK(Stage(stage)
                  .material("veil", "unlit", keys)
                  .object("quad", "veil", "position = [0, 0, 10]; scale = 9")
                  .render() == without);
    }
}

TEST_CASE("an unlit transparent surface is fogged like a lit one at the same place") {
    Stage lit = wall_in_fog("mode = 'exp2'", {0, 2, 20}, {0, 0, 0})
                    .set("fog.color=[0.3, 0.5, 0.9]")
                    .set("material.wall.color=[0.8, 0.4, 0.1]");
    const Image unlit =
        lit.with("material.wall.blend='alpha'").with("material.wall.scroll=[0.1, 0]").render({.time = 3});
    CHECK(lit.set("material.wall.effect='lambert'").set("environment.ambient=[1, 1, 1]").render() == unlit);
    CHECK(lit.set("material.wall.fog=false").render() != unlit);
}

TEST_CASE("what is seen through clear glass is not fogged again") {
    Stage stage = wall_in_fog("mode = 'exp'", {0, 0, 20}, {0, 0, 0});
    CHECK(is_about(
        stage.material("glass", "frosted_glass").object("quad", "glass", "position = [0, 0, 5]; scale = 5").middle(),
        std::exp(-1)));
}
