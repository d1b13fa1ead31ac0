#include <doctest/doctest.h>

#include "pbr/reference.hpp"

namespace tessera::test {
namespace {

Values glass_of(const dvec3& tint, double roughness = 0) {
    Values values = CoreMaterial{tint, 0, roughness}.values();
    values["transmission_factor"] = number(1);
    return values;
}

/// A pane before a wall that is black on the left and white on the right. The picture is two units wide.
Scene before_edge(const Values& glass, const dvec3& normal = {0, 0, 1}) {
    Scene scene = dark_bench(glass, normal);
    scene.image.size = {128, 128};
    scene.camera.ortho_height = 2.0;
    scene.objects.push_back(panel({2, 0, -3}, {2, 0, 0}, {0, 2, 0}, "unlit"));
    return scene;
}

/// Where the step in one channel of a row lies, in units.
double edge_in(const LinearImage& light, int channel) {
    double lit = 0;
    for (int x = 0; x < light.width; ++x) lit += light.at(x, 64)[channel] / light.at(light.width - 1, 64)[channel];
    return 1 - 2 * lit / light.width;
}

TEST_CASE("each colour is refracted by Snell's law, with the index that the dispersion gives it") {
    Values glass = glass_of(dvec3(1));
    glass.insert({{"thickness_factor", number(2)}, {"dispersion", number(10)}});
    const double incidence = 40 * pi / 180;
    const LinearImage light = light_of(before_edge(glass, {std::sin(incidence), 0, std::cos(incidence)}));
    for (int channel = 0; channel < 3; ++channel) {
        const double ior = 1.5 + (channel - 1) * 0.5 * 10 / 40;
        const double bend = incidence - std::asin(std::sin(incidence) / ior);
        CHECK(edge_in(light, channel) == doctest::Approx(2 * std::sin(bend)).epsilon(0.003));
    }
}

TEST_CASE("glass looks the same whether the frame is grabbed around it or whole") {
    const Object stripes =
        object_of({.positions = {{-9, -9, -3}, {9, -9, -3}, {9, 9, -3}, {-9, 9, -3}},
                   .uvs = {{0, 0}, {9, 0}, {16, 0}, {7, 0}},
                   .indices = {0, 1, 2, 0, 2, 3}},
                  "unlit", {{"texture", texture_of({{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}})}});
    for (int round = 0; round < 12; ++round) {
        const auto shared = [](double roughness, double thickness) {
            Values glass = glass_of(dvec3(1), roughness);
            glass.insert({{"thickness_factor", number(thickness)}, {"grab", std::string("shared")}});
            return glass;
        };
        const Values glass = shared(0.1 * (round % 6), round % 4 * 0.4);
        const auto beside = [&](const Values& speck) {
            return Scene{
                .image = {.size = {241, 203}},
                .camera = {.position = dvec3(0, 0, 5)},
                .environment = Environment{.ambient = dvec3(0)},
                .objects = {stripes, panel({0, 0, 0}, {0.2, 0, 0.1F * (round % 5)}, {0, 0.2, -0.2}, "pbr", glass),
                            panel({-1.7, 1.4, 0}, {0.02, 0, 0}, {0, 0.02, 0}, "pbr", speck)}};
        };
        const LinearImage around = light_of(beside(shared(0, 0)));
        const LinearImage whole = light_of(beside(shared(1, 100)));
        int by_speck = 0;
        int elsewhere = 0;
        for (int y = 0; y < whole.height; ++y) {
            for (int x = 0; x < whole.width; ++x) (x < 70 ? by_speck : elsewhere) += around.at(x, y) != whole.at(x, y);
        }
        CHECK(by_speck > 0);
        CHECK(elsewhere == 0);
    }
}

TEST_CASE("rough glass blurs an edge the more the rougher it is, with no noise and no shift") {
    double steepest_before = 1;
    for (const double roughness : {0.3, 0.45, 0.6}) {
        const LinearImage light = light_of(before_edge(glass_of(dvec3(1), roughness)));
        double steepest = 0;
        double deepest_dip = 0;
        double between_rows = 0;
        for (int x = 1; x < light.width; ++x) {
            steepest = std::max<double>(steepest, light.at(x, 64).g - light.at(x - 1, 64).g);
            deepest_dip = std::max<double>(deepest_dip, light.at(x - 1, 64).g - light.at(x, 64).g);
            between_rows = std::max<double>(between_rows, std::abs(light.at(x, 64).g - light.at(x, 21).g));
        }
        CHECK(steepest < 0.7 * steepest_before);
        CHECK(deepest_dip < 1e-3);
        CHECK(between_rows < 1e-3);
        CHECK(std::abs(edge_in(light, 1)) < 0.01);
        steepest_before = steepest;
    }
}

TEST_CASE("glass with an index of 1 blurs nothing") {
    Values glass = glass_of(dvec3(1), 0.8);
    glass["ior"] = number(1);
    const LinearImage light = light_of(before_edge(glass));
    CHECK(light.at(63, 64).g == 0);
    CHECK(light.at(64, 64).g > 0.9);
}

/// A white wall at z = 0 and, between it and a light, these panes. The camera looks at the wall from beneath them.
dvec3 shadow_under(const std::vector<Object>& panes, LightKind kind, double softness = 0) {
    Scene scene = dark_bench({});
    scene.camera = {.position = dvec3(0, 0, 0.5), .ortho_height = 0.1, .near = 0.0};
    scene.objects = panes;
    scene.objects.push_back(panel({0, 0, 0}, {4, 0, 0}, {0, 4, 0}));
    scene.lights = {{.kind = kind,
                     .position = dvec3(0, 0, 10),
                     .direction = dvec3(0, 0, -1),
                     .intensity = kind == LightKind::Distant ? 1 : 100,
                     .shadows = true,
                     .shadow_size = 128,
                     .shadow_softness = softness}};
    return light_seen(scene);
}

Object pane_at(float z, const Values& values) { return panel({0, 0, z}, {2, 0, 0}, {0, 2, 0}, "pbr", values); }

TEST_CASE("glass casts a shadow of its own colour, and only on what lies behind it") {
    const Values amber = glass_of({1, 0.5, 0.25});
    for (const auto& [kind, softness] :
         {std::pair{LightKind::Distant, 0}, {LightKind::Distant, 10}, {LightKind::Point, 0}}) {
        CHECK(glm::distance(shadow_under({pane_at(1, amber)}, kind, softness), {0.96, 0.48, 0.24}) < 0.005);
        CHECK(glm::distance(shadow_under({pane_at(1, amber), pane_at(2, amber)}, kind, softness),
                            dvec3(1, 0.25, 0.0625) * 0.96 * 0.96) < 0.005);
        CHECK(glm::distance(shadow_under({pane_at(-1, amber)}, kind, softness), dvec3(1)) < 0.005);
        CHECK(shadow_under({pane_at(1, amber), pane_at(2, {})}, kind, softness) == dvec3(0));
    }
}

TEST_CASE("what a transmission map leaves opaque casts a full shadow") {
    Values frame = glass_of(dvec3(1));
    frame["transmission_texture"] = texture_of({{0, 255, 255, 255}});
    CHECK(shadow_under({pane_at(1, frame)}, LightKind::Distant).g < 1e-3);
}

}  // namespace
}  // namespace tessera::test
