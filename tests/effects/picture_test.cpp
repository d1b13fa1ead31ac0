#include <cmath>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/scratch.hpp"
#include "support/stage.hpp"

using namespace tessera;
using namespace tessera::test;

namespace {

/// Looks along −Z at 10 pixels to the unit, on white.
Stage light_table() {
    Stage stage({81, 81});
    return stage.set("image.background=[1, 1, 1]").camera({0, 0, 10}, {0, 0, 0}, 8.1);
}

/// Tilts every normal along +u, so that t.x is 0.6.
const std::string tilted = "checker = ['#cc80e6', '#cc80e6']";

/// The first column of a row that is black.
int first_black(const Image& picture, int y) {
    int x = 0;
    while (x < picture.width && picture.at(x, y).r > 187) ++x;
    return x;
}

}  // namespace

TEST_CASE("two half-dark panes over white give a quarter, unless they share a grab") {
    Stage stage = light_table().material("glass", "frosted_glass", "color = [0, 0, 0]; amount = 0.5");
    stage.object("quad", "glass", "position = [0, 0, 2]; scale = 3")
        .object("quad", "glass", "position = [0, 0, 1]; scale = 2");
    CHECK(is_about(stage.middle(), 0.25));
    CHECK(is_about(stage.with("material.glass.grab='shared'").middle(), 0.5));
}

TEST_CASE("each of many panes sees those behind it") {
    Stage stage = light_table().material("glass", "frosted_glass", "color = [0, 0, 0]; amount = 0.8");
    for (int i = 0; i < 7; ++i)
        stage.object("quad", "glass", key("position", {i % 2 == 0 ? -1.5 : 1.5, 0, i}) + "scale = 4");
    CHECK(is_about(stage.middle(), std::pow(0.8, 7)));
}

TEST_CASE("glass shows the opaque objects that come after it in the file") {
    Stage stage = light_table().material("glass", "frosted_glass").object("quad", "glass", "position = [0, 0, 1]");
    CHECK(is_about(stage.material("grey", "unlit", "color = [0.3, 0, 0]").object("quad", "grey").middle(), 0.3));
}

TEST_CASE("the shift of glass is the distortion over each pixel's own w, on a slanted pane too") {
    for (const double slant : {0.0, 50.0}) {
        Stage stage({200, 41});
        stage.set("image.background=[1, 1, 1]").camera({0, 0, 5}, {0, 0, 0}).add("[texture.tilt]", tilted);
        stage.material("black", "unlit", "color = [0, 0, 0]")
            .object("quad", "black", "position = [50, 0, -30]; scale = 100");
        stage.material("glass", "frosted_glass", "normal_map = 'tilt'; distortion = 150")
            .object("quad", "glass", key("rotation", {0, slant, 0}) + "scale = 9");

        // The black half begins at x = 100, so the first black pixel is the first whose shift carries it there.
        const dvec4 pane(std::sin(slant * M_PI / 180), 0, std::cos(slant * M_PI / 180), 0);
        int expected = 60;
        while (expected + 0.5 + 0.6 * 150 / (5 - stage.ray(expected + 0.5, 20.5).meets(pane).z) < 100) ++expected;
        CHECK(first_black(stage.render(), 20) == expected);
    }
}

TEST_CASE("what stands in front of glass does not smear into it, unless it is told to bleed") {
    Stage stage = light_table().add("[texture.tilt]", tilted).material("black", "unlit", "color = [0, 0, 0]");
    stage.object("quad", "black", "position = [0.05, 0, 2]")
        .material("glass", "frosted_glass", "normal_map = 'tilt'; distortion = 20")
        .object("quad", "glass", "scale = 7");
    CHECK(first_black(stage.render(), 40) == 36);
    CHECK(first_black(stage.with("material.glass.bleed=true").render(), 40) == 24);
}

TEST_CASE("a grabbed frame and a render texture stand upright on a quad, and tiling turns them") {
    // A black square is in the top left of both pictures.
    Stage stage = light_table()
                      .material("black", "unlit", "color = [0, 0, 0]")
                      .object("quad", "black", "position = [-3, 3, 0]; scale = 2");
    stage.add("[texture.feed]", "camera = { position = [0, 0, 10], ortho_height = 8.1 }; size = [64, 64]");
    stage.material("screen", "unlit", "texture = 'feed'")
        .material("grab", "grab_mirror")
        .object("quad", "screen", "scale = 4");
    for (const std::string material : {"screen", "grab"}) {
        const Stage showing = stage.with("object.1.material='" + material + "'");
        const auto black_corners = [&](const char* tiling, const char* offset) {
            const Image picture = showing.with("material." + material + ".tiling=" + tiling)
                                      .with("material." + material + ".offset=" + offset)
                                      .render();
            return std::array{picture.at(25, 25).r == 0, picture.at(55, 25).r == 0, picture.at(25, 55).r == 0};
        };
        CHECK(black_corners("[1, 1]", "[0, 0]") == std::array{true, false, false});
        CHECK(black_corners("[-1, 1]", "[1, 0]") == std::array{false, true, false});
        CHECK(black_corners("[1, -1]", "[0, 1]") == std::array{false, false, true});
    }
}

TEST_CASE("render textures that show each other are an error that names them") {
    Stage stage = light_table();
    for (const std::string name : {"left", "right"}) {
        stage.add("[texture." + name + "]", "camera = { position = [0, 0, 5] }; size = [8, 8]")
            .material(name, "unlit", "texture = '" + name + "'")
            .object("quad", name);
    }
    CHECK(error_of([&] {
              return stage.render();
          }).ends_with(R"(texture "left" shows texture "right" shows texture "left")"));
}

TEST_CASE("mirrors that multiply past the limit are refused before any is drawn") {
    Stage stage({4000, 4000});
    stage.set("image.mirror_depth=8").camera({0, 0, 0}, {0, 0, -1}).material("mirror", "planar_reflection");
    for (int i = 1; i < 5; ++i) {
        stage.object("quad", "mirror", key("position", {0, 0, -i}) + "scale = 900")
            .object("quad", "mirror", key("position", {0, 0, i}) + "scale = 900; rotation = [0, 180, 0]");
    }
    CHECK(error_of([&] { return stage.render(); }).find("more than 4096 views") != std::string::npos);
}
