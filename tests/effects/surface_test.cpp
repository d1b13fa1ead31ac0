#include <cmath>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/stage.hpp"

using namespace tessera;
using namespace tessera::test;

namespace {

/// A quad at the origin whose normal makes the given cosine with the line of sight, from `distance` away.
Stage tilted_quad(std::string_view effect, const std::string& keys, double cosine, double distance = 5) {
    Stage stage({33, 33});
    stage.camera({0, 0, distance}, {0, 0, 0}).material("it", effect, keys);
    return stage.object("quad", "it",
                        key("rotation", {0, std::acos(cosine) * 180 / M_PI, 0}) + key("scale", distance / 4));
}

/// Red is 0 straight down, 0.5 on the horizon and 1 straight up, so it reads a ray's height.
const std::string height_gauge = "gradient = [[1, 0, 0], [0.5, 0, 0], [0, 0, 0]]";

}  // namespace

TEST_CASE("the lit effects follow their formulas under distant and point lights") {
    const dvec3 normal(0.6, 0, 0.8);
    for (const dvec3 lamp : {dvec3(2, 1, 2), dvec3(1.5, 0.1, 0.5), dvec3(-2, 1, 0.5)}) {
        for (const bool distant : {false, true}) {
            const double light = distant ? 0.5 : 2 / glm::dot(lamp, lamp);
            const double cosine = glm::dot(normal, glm::normalize(lamp));
            const double shine =
                cosine > 0 ? std::pow(glm::dot(normal, glm::normalize(glm::normalize(lamp) + dvec3(0, 0, 1))), 8) : 0;
            const auto seen = [&](std::string_view effect, const std::string& keys) {
                return tilted_quad(effect, "color = [0.4, 0, 0];" + keys, 0.8)
                    .add("[[light]]", distant ? key("direction", -lamp) + "intensity = 0.5"
                                              : key("position", lamp) + "intensity = 2")
                    .set("environment.ambient=[0.1, 0, 0]")
                    .middle();
            };
            CHECK(is_about(seen("unlit", ""), 0.4));
            CHECK(is_about(seen("lambert", ""), 0.4 * (0.1 + light * std::max(cosine, 0.0))));
            CHECK(is_about(seen("half_lambert", ""), 0.4 * (0.1 + light * (cosine + 1) / 2)));
            CHECK(is_about(seen("blinn_phong", "gloss = 8; specular = [0.7, 0, 0]"),
                           0.4 * (0.1 + light * std::max(cosine, 0.0)) + 0.7 * light * shine));
            for (const char* effect : {"reflection", "refraction"}) {
                CHECK(is_about(seen(effect, "gloss = 8; specular = [0.7, 0, 0]"),
                               0.4 * (0.1 + light * (cosine + 1) / 2) + 0.7 * light * shine));
            }
        }
    }
}

TEST_CASE("Fresnel has its tabled values, from the front and from the back") {
    for (const double side : {1, -1}) {
        const auto seen = [&](double cosine) {
            return tilted_quad("fresnel", "color = [0, 0, 0]", side * cosine)
                .set("image.background=[1, 1, 1]")
                .middle();
        };
        CHECK(is_about(seen(0.5), 0.515625));
        CHECK(is_about(seen(0.1), 0.795245));
    }
}

TEST_CASE("the distance term has its tabled values, and `range` stretches it") {
    const auto seen = [](double distance, const std::string& keys) {
        return tilted_quad("fresnel_distance", "color = [0, 0, 0];" + keys, 0.5, distance)
            .set("image.background=[1, 1, 1]")
            .middle();
    };
    CHECK(is_about(seen(0.5, ""), 1.5 * 0.0625));
    CHECK(is_about(seen(100, ""), 1.5 * 0.125));
    CHECK(is_about(seen(100, "range = 400; tint = [0.5, 0, 0]"), 1.5 * 0.125 / 4 * 0.5));
}

TEST_CASE("tint and amount scale what an effect shows of its surroundings") {
    for (const char* effect : {"reflection", "refraction", "fresnel"}) {
        const Stage stage = tilted_quad(effect, "color = [0, 0, 0]", 0.8).set("image.background=[0.8, 0, 0]");
        const double whole = std::string_view(effect) == "fresnel" ? 0.8 * (0.5 + 0.5 * std::pow(0.2, 5)) : 0.8;
        CHECK(
            is_about(stage.with("material.it.tint=[0.5, 0, 0]").with("material.it.amount=0.3").middle(), whole * 0.15));
    }
}

TEST_CASE("a ray at 45° is bent as tabled, or reflected where it cannot get through") {
    Stage stage({33, 33});
    stage.camera({-3, 3, 0}, {0, 0, 0})
        .add("[cubemap.gauge]", height_gauge)
        .material("it", "refraction", "cubemap = 'gauge'")
        .object("plane", "it");
    CHECK(is_about(stage.middle(), 0.5 - 0.935414 / 2));
    CHECK(is_about(stage.with("material.it.ratio=1.5").middle(), 0.5 + 0.707107 / 2));
}

TEST_CASE("a normal stays at right angles to a surface that is scaled unevenly") {
    // Turned by 45° and then stretched fourfold along x, the quad's normal is along (1, 0, 4).
    Stage stage({33, 33});
    stage.camera({0, 0, 5}, {0, 0, 0}).add("[[light]]", "direction = [-1, 0, 0]").material("it", "lambert");
    stage.object("quad", "it", "rotation = [0, 45, 0]; instances = [{ scale = [4, 1, 1] }]");
    CHECK(is_about(stage.middle(), 1 / std::sqrt(17.0)));
}

TEST_CASE("green in a normal map points up the image, also under a mirroring transform") {
    // The checker's bytes are (128, 218, 218), read as they are: halfway between up the image and out of it.
    Stage stage({33, 33});
    stage.camera({0, 0, 5}, {0, 0, 0})
        .add("[[light]]", "direction = [0, -1, 0]")
        .add("[texture.up]", "checker = ['#80dada', '#80dada']");
    stage.material("it", "lambert", "normal_map = 'up'").object("quad", "it");
    CHECK(is_about(stage.middle(), std::sqrt(0.5)));
    CHECK(is_about(stage.with("object.0.scale=[-1, 1, 1]").middle(), std::sqrt(0.5)));
    CHECK(stage.with("object.0.scale=[1, -1, 1]").middle() == 0);
}

TEST_CASE("a probe with box projection shows a room's walls where a true mirror does") {
    Stage stage;
    stage.camera({0.5, 1.5, 2.5}, {0, 0, 0})
        .add("[texture.walls]", "checker = ['#ff2000', '#0040ff']; cells = 2; filter = 'nearest'; wrap = 'clamp'");
    stage.add("[cubemap.room]", "probe = [1, 2, 0]; box_min = [-3, 0, -3]; box_max = [3, 4, 3]")
        .add("[cubemap.plain]", "probe = [1, 2, 0]");
    stage.material("walls", "unlit", "texture = 'walls'; cull = 'front'")
        .object("cube", "walls", "position = [0, 1.9, 0]; scale = [6, 4.2, 6]");
    stage.material("probed", "reflection", "cubemap = 'room'")
        .material("true", "planar_reflection", "factor = 1; samples = 1")
        .object("plane", "probed", "scale = 5.9");
    const Image truth = stage.with("object.1.material='true'").render();
    // The probe's texels move an edge by a part of a pixel, so only pixels away from the edges are judged.
    const auto misplaced = [&](const Image& picture) {
        const auto red = [](Rgba8 pixel) { return pixel.r > pixel.b; };
        int count = 0;
        for (int y = 1; y + 1 < picture.height; ++y) {
            for (int x = 1; x + 1 < picture.width; ++x) {
                bool explained = false;
                for (int i = 0; i < 9; ++i)
                    explained = explained || red(truth.at(x - 1 + i % 3, y - 1 + i / 3)) == red(picture.at(x, y));
                count += explained ? 0 : 1;
            }
        }
        return count;
    };
    CHECK(misplaced(stage.render()) == 0);
    CHECK(misplaced(stage.with("material.probed.cubemap='plain'").render()) > 600);
}
