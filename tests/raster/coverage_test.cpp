#include <algorithm>
#include <cmath>

#include <doctest/doctest.h>

#include <tessera/image/color.hpp>
#include <tessera/math/transform.hpp>

#include "raster/sketch.hpp"
#include "support/engines.hpp"
#include "support/random.hpp"

using namespace tessera;
using namespace tessera::test;

namespace {

const RenderState adding{.blend = blends::additive, .depth_test = Compare::Always, .cull = Cull::None};
const vec4 quarter(0.25F, 0.25F, 0.25F, 1);

Drawn draw(const Sketch& sketch) { return sketch.draw(all_engines().front()).front(); }

std::vector<Corner> rectangle(const Sketch& sketch, const dvec2& from, const dvec2& to, const vec4& color,
                              double depth = 0.5) {
    const auto corner = [&](double x, double y) { return Corner{sketch.at({x, y}, depth), color}; };
    return {corner(from.x, from.y), corner(from.x, to.y), corner(to.x, to.y),
            corner(from.x, from.y), corner(to.x, to.y),   corner(to.x, from.y)};
}

}  // namespace

TEST_CASE("a sample on an edge belongs to the top and left edges") {
    Sketch sketch;
    sketch.add(rectangle(sketch, {2.5, 3.5}, {6.5, 7.5}, quarter), adding);
    const Image picture = draw(sketch).bytes;
    for (int y = 0; y < 10; ++y) {
        for (int x = 0; x < 10; ++x) CHECK(picture.at(x, y).r == (x >= 2 && x < 6 && y >= 3 && y < 7 ? 137 : 0));
    }
}

TEST_CASE("samples lie at Vulkan's standard positions") {
    const std::vector<std::vector<dvec2>> patterns = {{{0.5, 0.5}},
                                                      {{0.75, 0.75}, {0.25, 0.25}},
                                                      {{0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}},
                                                      {{0.5625, 0.3125},
                                                       {0.4375, 0.6875},
                                                       {0.8125, 0.5625},
                                                       {0.3125, 0.1875},
                                                       {0.1875, 0.8125},
                                                       {0.0625, 0.4375},
                                                       {0.6875, 0.9375},
                                                       {0.9375, 0.0625}}};
    for (const auto& pattern : patterns) {
        Sketch sketch{.samples = static_cast<int>(pattern.size())};
        for (const dvec2& place : pattern) sketch.add(rectangle(sketch, place - 0.01, place + 0.01, vec4(1)), {});
        CHECK(draw(sketch).bytes.at(0, 0) == Rgba8{255, 255, 255, 255});
    }
}

TEST_CASE("a closed surface round the eye covers every sample exactly once, through clipping and at any size") {
    Random random(7);
    for (int round = 0; round < 40; ++round) {
        Sketch sketch{.samples = random.pick({1, 4, 8})};
        const double size = random.pick({1.0, 1e6, 1e-5});
        const dvec3 turn{random.between(0, 360), random.between(0, 360), random.between(0, 360)};
        sketch.view.clip_from_world = perspective(dvec2(random.pick({0.001, 0.4, 5.0})), size * 1e-9, size * 100) *
                                      Pose{.rotation = turn}.matrix();

        const int rings = random.pick({2, 5, 40});
        const auto corner = [&](int ring, int step) {
            const double down = 3.141592653589793 * ring / rings;
            const double round_angle = ring % rings == 0 ? 0 : 3.141592653589793 * (step % (2 * rings)) / rings;
            return Corner{dvec4(size * dvec3(std::sin(down) * std::cos(round_angle), std::cos(down),
                                             std::sin(down) * std::sin(round_angle)),
                                1),
                          quarter};
        };
        std::vector<Corner> globe;
        for (int i = 0; i < rings; ++i) {
            for (int j = 0; j < 2 * rings; ++j) {
                globe.insert(globe.end(), {corner(i, j), corner(i + 1, j), corner(i + 1, j + 1), corner(i, j),
                                           corner(i + 1, j + 1), corner(i, j + 1)});
            }
        }
        sketch.add(globe, adding);
        INFO("round ", round);
        CHECK(draw(sketch).bytes == Image(sketch.view.size, {137, 137, 137, 255}));
    }
}

TEST_CASE("a varying has the value at the point that the pixel's ray meets, also with corners behind the eye") {
    Sketch sketch;
    sketch.view.clip_from_world = perspective({1, 1}, 0.01, 100);
    const auto on_floor = [](double x, double z) {
        return Corner{dvec4(x, -1, z, 1), dvec4(x / 80 + 0.5, -z / 40 + 0.25, 0, 1)};
    };
    sketch.add({on_floor(-40, 10), on_floor(40, 10), on_floor(0, -30)}, {});
    const Image16 picture = draw(sketch).texels;
    for (int y = 36; y < 64; y += 3) {
        for (int x = 1; x < 64; x += 5) {
            const double distance = 32 / (y + 0.5 - 32);
            CHECK(picture.at(x, y).r / 32767.0 ==
                  doctest::Approx((x + 0.5 - 32) / 32 * distance / 80 + 0.5).epsilon(1e-4));
            CHECK(picture.at(x, y).g / 32767.0 == doctest::Approx(distance / 40 + 0.25).epsilon(1e-4));
        }
    }
}

TEST_CASE("a clip distance cuts where it crosses zero") {
    Sketch sketch;
    std::vector<Corner> corners = rectangle(sketch, {0, 0}, {64, 64}, vec4(1));
    for (Corner& corner : corners) corner.clip_distance = corner.position.x < 0 ? -1 : 3;
    sketch.add(corners, {});
    const Image picture = draw(sketch).bytes;
    CHECK(picture.at(15, 30).r == 0);
    CHECK(picture.at(16, 30).r == 255);
}

TEST_CASE("with centroid shading no varying is read outside its triangle") {
    for (const bool centroid : {false, true}) {
        Sketch sketch{.samples = 4};
        // Green is 0.5 along the left side and falls to the right, so only a point outside can be greener.
        std::vector<Corner> corners = rectangle(sketch, {4.75, 0}, {6.75, 64}, vec4(0, 0.5F, 0, 1));
        for (Corner& corner : corners) corner.color.g = corner.position.x < sketch.at({5, 0}).x ? 0.5F : 0;
        sketch.add(corners, {.centroid = centroid});
        const double of_covered_sample = 4 * draw(sketch).texels.at(4, 9).g / 32767.0;
        CHECK(of_covered_sample == doctest::Approx(centroid ? 0.46875 : 0.5625).epsilon(1e-3));
    }
}

TEST_CASE("crossing panes in a sort group blend far to near on both sides of the crossing") {
    Sketch sketch;
    for (const int pane : {0, 1}) {
        std::vector<Corner> corners = rectangle(sketch, {0, 0}, {64, 64}, vec4(1 - pane, 0, pane, 0.5F));
        for (Corner& corner : corners) corner.position.z = pane == 0 ? 0.5F : 0.5F + 0.2F * (corner.position.x + 0.06F);
        sketch.add(corners, {.blend = blends::alpha, .depth_write = false}).sort_group = 1;
    }
    const Image picture = draw(sketch).bytes;
    CHECK(picture.at(29, 5) == Rgba8{188, 0, 137, 255});
    CHECK(picture.at(30, 5) == Rgba8{137, 0, 188, 255});
}

TEST_CASE("a linear colour is written as the nearest sRGB byte, but within a hundredth of a tie") {
    Sketch sketch{.view = {.size = {512, 1}}};
    for (int x = 0; x < 510; ++x) {
        const double encoded = (std::floor(x / 2.0) + (x % 2 == 0 ? 0.49 : 0.51)) / 255;
        sketch.add(rectangle(sketch, {x, 0}, {x + 1, 1}, dvec4(dvec3(linear_from_srgb(encoded)), 1)), {});
    }
    const Image picture = draw(sketch).bytes;
    for (int x = 0; x < 510; ++x) CHECK(picture.at(x, 0).g == (x + 1) / 2);
}
