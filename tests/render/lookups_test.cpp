#include <algorithm>
#include <random>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "render/test_effects.hpp"

using namespace tessera;
using namespace tessera::test;

TEST_CASE("a lookup that is made for a whole batch gives the bits of one that is made for each vector") {
    std::mt19937 random(7);
    const auto any_of = [&](std::initializer_list<const char*> words) {
        return words.begin()[random() % words.size()];
    };
    for (int trial = 0; trial < 60; ++trial) {
        const auto sampling = [&] {
            return fmt::format("size = {}; wrap = '{}'; filter = '{}'", any_of({"64", "64", "200"}),
                               any_of({"repeat", "repeat", "clamp", "mirror"}),
                               any_of({"trilinear", "trilinear", "trilinear", "linear", "nearest"}));
        };
        const std::string first = sampling();
        const std::string second = trial % 2 == 0 ? first : sampling();
        const char* tiling = any_of({"[0.05, 0.1]", "[1, 1]", "[-7, 5]", "[300, 300]"});
        Stage stage({75, 50});
        stage.camera({1, 0.8, 1.5}, {0, 0, 0})
            .add("[texture.a]", "noise = ['transparent', '#ff8040']; " + first)
            .add("[texture.b]", "bumps = 'dents'; " + second)
            .material("m", "both_lookups",
                      fmt::format("texture = 'a'; normal_map = 'b'; offset = [0.3, -0.6]; tiling = {}", tiling))
            .object("plane", "m", "scale = 20")
            .object("sphere", "m");
        CAPTURE(stage.text);
        const LinearImage light = renderer_for(stage).render_light();
        CHECK(std::ranges::none_of(light.pixels, [](const vec4& pixel) { return pixel.r > 0; }));
        CHECK(light.at(37, 40).g > 0);
    }
}
