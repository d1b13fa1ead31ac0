#include <cmath>
#include <functional>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/random.hpp"
#include "support/stage.hpp"

using namespace tessera;
using namespace tessera::test;

namespace {

struct Tally {
    int lit = 0;
    int shadowed = 0;
    int wrong = 0;
};

/// Boxes over a white floor, some of them sunk into it or taller than the lamp.
struct Yard {
    Stage stage;
    std::vector<Box> boxes;
    dvec4 floor;
    dvec4 light;

    Yard(Random& random, double unit, double floor_size, double tilt, double height, const std::string& light_keys,
         const std::string& box_keys) {
        const dvec3 normal(-std::sin(tilt * M_PI / 180), std::cos(tilt * M_PI / 180), 0);
        const dvec3 center(0, height, 0);
        floor = dvec4(normal, -glm::dot(normal, center));
        const dvec3 place{random.between(-3, 3), random.between(1.5, 4), random.between(-3, 3)};
        light = random.chance(0.5) ? dvec4(place, 0) : dvec4(place * unit + center, 1);

        stage.camera(center + dvec3(1, 8, 4) * unit, center);
        stage.add("[[light]]",
                  light_keys + (light.w == 0 ? key("direction", -place)
                                             : key("position", light) + key("intensity", 1e6 * unit * unit)));
        stage.object("plane", "floor",
                     key("position", center) + key("scale", floor_size * unit) + key("rotation", {0, 0, tilt}));
        stage.material("unseen", "unlit", "color_mask = ''; depth_write = false");
        while (boxes.size() < 5) {
            const dvec3 middle =
                center + dvec3{random.between(-2, 2), random.between(-0.3, 1.5), random.between(-2, 2)} * unit;
            const dvec3 size = dvec3{random.between(0.3, 1), random.between(0.3, 4), random.between(0.3, 1)} * unit;
            if (light.w != 0 && glm::distance(dvec2(light.x, light.z), dvec2(middle.x, middle.z)) < unit) continue;
            boxes.push_back({middle - size / 2.0, middle + size / 2.0});
            stage.object("cube", "unseen", key("position", middle) + key("scale", size) + box_keys);
        }
    }

    [[nodiscard]] bool in_shadow(double x, double y) const {
        const dvec3 point = stage.ray(x, y).meets(floor);
        const Stage::Ray to_light{point, dvec3(light) - point * light.w};
        return std::ranges::any_of(boxes, [&](const Box& box) { return to_light.hits(box, light.w == 0 ? 1e300 : 1); });
    }

    /// Judges the pixels that have no shadow's edge within `margin` pixels.
    void judge(double margin, int shadow_byte, Tally& tally) const {
        const Image picture = stage.render();
        for (int y = 0; y < picture.height; y += 2) {
            for (int x = 0; x < picture.width; x += 2) {
                int dark = 0;
                for (int i = 0; i < 9; ++i)
                    dark +=
                        in_shadow(x + 0.5 + margin * (i % 3 - 1), y + 0.5 + margin * (std::floor(i / 3.0) - 1)) ? 1 : 0;
                if (dark % 9 != 0) continue;
                ++(dark == 0 ? tally.lit : tally.shadowed);
                tally.wrong += picture.at(x, y).r != (dark == 0 ? 255 : shadow_byte) ? 1 : 0;
            }
        }
    }
};

/// A speck at `point`, whose shadow is looked at from close above `spot`. The picture is 0.002 units across.
Image shadow_of_speck(const std::string& light, const dvec3& point, const dvec3& spot) {
    Stage stage({21, 21});
    stage.set("image.background=[1, 1, 1]").camera(spot + dvec3(0, 0.5, 0), spot, 0.002).add("[[light]]", light);
    return stage.material("shadow", "planar_shadow")
        .object("cube", "shadow", key("position", point) + "scale = 0.0002")
        .render();
}

/// Flat slabs over a white floor, seen from above at 10 pixels to the unit. The middle pixel is over the origin.
Stage terrace() {
    Stage stage({81, 81});
    stage.set("image.background=[1, 1, 1]")
        .camera({0, 20, 0}, {0, 0, 0}, 8.1)
        .material("unseen", "unlit", "color_mask = ''; depth_write = false");
    return stage.material("foot", "foot_shadow", "color = [0, 0, 0, 1]");
}

double darkness(const Image& picture, double x) {
    return 1 - linear(picture.at(40 + static_cast<int>(std::lround(10 * x)), 40).r);
}

/// With the default fade, for a point of the plane that is `aside` from under its owner.
double foot_alpha(double aside) {
    return std::min(1.0, 3 * std::pow(1 - (std::hypot(aside, 0.02) * 0.02 + 0.006), 60));
}

}  // namespace

TEST_CASE("a planar shadow darkens, exactly once, the points whose path to the light meets a caster") {
    Random random(11);
    Tally tally;
    for (int round = 0; round < 16; ++round) {
        Yard yard(random, 1, 400, random.pick({0, 0, 12, -9}), random.pick({0, 3}), "", "extra_passes = ['shadow']");
        // The plane is the floor itself, so only the depth offset keeps the two apart.
        yard.stage.material("floor", "unlit")
            .material("shadow", "planar_shadow",
                      fmt::format("color = [0, 0, 0, 0.5]; plane = [{:e}, {:.17e}, 0, {:.17e}]", 2 * yard.floor.x,
                                  2 * yard.floor.y, -yard.floor.w));
        yard.judge(0.05, 188, tally);
    }
    CHECK(tally.wrong == 0);
    CHECK(tally.shadowed > 3000);
    CHECK(tally.lit > 3000);
}

TEST_CASE("a shadow map agrees with ray casting at any scale and on any floor: no acne, and no gap at the foot") {
    Random random(12);
    for (const auto& [unit, floor_size] : {std::pair{1.0, 30.0}, {1e-4, 30.0}, {1e4, 30.0}, {1.0, 1e4}}) {
        Tally tally;
        for (int round = 0; round < 4; ++round) {
            Yard yard(random, unit, floor_size, random.pick({0, 10}), 0, "shadows = true; shadow_size = 1024;", "");
            yard.stage.material("floor", "lambert", "color = [1, 1, 1]");
            if (yard.light.w == 0) yard.stage.set("light.0.intensity=1e6");  // So bright that any share of it shows.
            yard.judge(1, 0, tally);
        }
        INFO("unit ", unit, ", floor ", floor_size);
        CHECK(tally.wrong <= 4);  // A shadow's thin tip can slip between the nine rays of a pixel.
        CHECK(tally.shadowed > 400);
        CHECK(tally.lit > 400);
    }
}

TEST_CASE("a lit sphere and a grazing floor are the same with a shadow map as without, where nothing shades them") {
    for (const char* light : {"direction = [-1, -0.08, -0.3]", "position = [4, 0.4, 1]; intensity = 30"}) {
        for (const char* shape : {"plane", "sphere"}) {
            Stage stage;
            stage.camera({2, 2, 2}, {0, 0, 0})
                .add("[[light]]", light)
                .material("it", "lambert")
                .object(shape, "it", "scale = 2");
            CHECK(differing(stage.with("light.0.shadows=true").render(), stage.render(), 12) == 0);
        }
    }
}

TEST_CASE("a cut-out casts its shape, and a blended surface casts nothing") {
    Stage stage({81, 81});
    stage.camera({0, 1, 0}, {0, 0, 0}, 8.1)
        .set("camera.near=0.1")
        .add("[[light]]", "direction = [0, -1, 0]; shadows = true");
    stage.add("[texture.holes]", "checker = ['#ffffffff', '#ffffff00']; cells = 2")
        .material("floor", "lambert")
        .object("plane", "floor", "scale = 9");
    stage.material("roof", "unlit", "texture = 'holes'; alpha_cutoff = 0.5")
        .object("plane", "roof", "scale = 6; position = [0, 2, 0]");
    CHECK(stage.render().at(25, 25).r == 0);
    CHECK(stage.render().at(55, 25).r == 255);
    CHECK(stage.with("material.roof.blend='alpha'").render().at(25, 25).r == 255);
}

TEST_CASE("a point's planar shadow falls where the table says") {
    const Image blank({21, 21}, {255, 255, 255, 255});
    for (const Image& picture : {shadow_of_speck("direction = [-0.4, -1, -0.3]", {1, 2, 3}, {0.2004, 0.001, 2.4003}),
                                 shadow_of_speck("position = [0, 4, 0]", {1, 2, 3}, {1.9995, 0.001, 5.9985})}) {
        CHECK(is_about(linear(picture.at(10, 10).r), 0.7));
        CHECK(differing(picture, blank) < 70);  // The lamp spreads the speck over 53 pixels, give or take its rim.
    }
    // Dividing too early would throw the shadow of a point above the lamp to here.
    CHECK(shadow_of_speck("position = [0, 4, 0]", {1, 5, 3}, {-3.999, 0.001, -11.997}) == blank);
}

TEST_CASE("a foot shadow fades as tabled, and darkens once however many faces lie over a point") {
    const Image picture =
        terrace()
            .set("material.foot.plane=[0, 1, 0, 0]")
            .object("cube", "unseen", "scale = [7, 1, 1]; position = [0, 0.6, 0]; extra_passes = ['foot']")
            .render();
    CHECK(darkness(picture, 0.5) == 1);
    CHECK(is_about(1 - darkness(picture, 1), 1 - 0.617531));
    CHECK(is_about(1 - darkness(picture, -2), 1 - 0.177838));
}

TEST_CASE("each instance has its own foot shadow, and one's faint tail cuts no hole in the next") {
    const Image picture = terrace()
                              .object("cube", "unseen",
                                      "scale = [9, 1, 1]; extra_passes = ['foot']; instances = [{ position = [-2, 0.5, "
                                      "0] }, { position = [1, 3.5, 0] }]")
                              .render();
    for (const double x : {-3.0, -1.0, 0.0, 2.0})
        CHECK(is_about(1 - darkness(picture, x), (1 - foot_alpha(x + 2)) * (1 - foot_alpha(x - 1))));
}

TEST_CASE("a foot shadow climbs with its owner, unless told to stay") {
    Stage stage = terrace()
                      .material("white", "unlit")
                      .object("cube", "unseen", "position = [0, 2.5, 0]; extra_passes = ['foot']");
    stage.object("cube", "white", "scale = 2; position = [0, 1, 0]");
    CHECK(stage.middle() == 0);
    CHECK(stage.with("material.foot.follow=false").middle() == 1);
}
