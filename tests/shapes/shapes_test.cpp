#include <algorithm>
#include <cmath>
#include <numbers>

#include <doctest/doctest.h>

#include <tessera/scene/patterns.hpp>
#include <tessera/scene/shapes.hpp>

using namespace tessera;
using doctest::Approx;

namespace {

constexpr double pi = std::numbers::pi;

Box bounds_of(const std::vector<Part>& parts) {
    Box box;
    for (const Part& part : parts) {
        for (const vec3& position : part.mesh->data().positions)
            box.add(dvec3(part.model_from_mesh * dvec4(position, 1)));
    }
    return box;
}

int difference(Rgba8 a, Rgba8 b) { return std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b); }

}  // namespace

TEST_CASE("each solid is centred, one unit across, and encloses the volume of its formula") {
    const std::pair<Shape, double> solids[] = {{Shape::Cube, 1},
                                               {Shape::Sphere, pi / 6},
                                               {Shape::Cylinder, pi / 4},
                                               {Shape::Cone, pi / 12},
                                               {Shape::Capsule, pi / 32 + pi / 48},
                                               {Shape::Torus, 2 * pi * pi * 0.35 * 0.15 * 0.15}};
    for (const auto& [shape, expected] : solids) {
        const auto model = make_shape(shape);
        const MeshData& mesh = model->parts[0].mesh->data();
        double volume = 0;
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            // From a point off the origin, so that a hole would show.
            const auto corner = [&](int k) { return dvec3(mesh.positions[mesh.indices[i + k]]) + 3.0; };
            volume += glm::dot(corner(0), glm::cross(corner(1), corner(2))) / 6;
        }
        CHECK(volume / expected == Approx(1).epsilon(0.005));
        const Box box = bounds_of(model->parts);
        CHECK(glm::length(box.center()) < 1e-6);
        CHECK(std::max(box.size().x, box.size().y) == Approx(1));
    }
}

TEST_CASE("normals face out, tangents follow u, and bitangents point up the image") {
    for (int shape = 0; shape <= static_cast<int>(Shape::Torus); ++shape) {
        const auto model = make_shape(static_cast<Shape>(shape));
        const MeshData& mesh = model->parts[0].mesh->data();
        float worst = 1;
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const std::uint32_t a = mesh.indices[i], b = mesh.indices[i + 1], c = mesh.indices[i + 2];
            const vec3 ab = mesh.positions[b] - mesh.positions[a], ac = mesh.positions[c] - mesh.positions[a];
            const vec2 s = mesh.uvs[b] - mesh.uvs[a], t = mesh.uvs[c] - mesh.uvs[a];
            const float area = s.x * t.y - s.y * t.x;
            const vec3 normal = mesh.normals[a], tangent = mesh.tangents[a];
            worst = std::min({worst, glm::dot(glm::normalize(glm::cross(ab, ac)), normal),
                              glm::dot(glm::normalize((ab * t.y - ac * s.y) / area), tangent),
                              glm::dot(glm::normalize((ab * t.x - ac * s.x) / area),
                                       glm::cross(normal, tangent) * mesh.tangents[a].w)});
        }
        INFO(shape);
        CHECK(worst > 0.98F);
    }
}

TEST_CASE("the figure is one unit tall, and keeps a foot on the ground unless it runs") {
    const auto figure = make_shape(Shape::Figure);
    CHECK(bounds_of(pose_model(*figure, 0, 0)).max.y == Approx(0.5).epsilon(0.003));
    for (std::size_t clip = 0; clip < figure->clips.size(); ++clip) {
        for (const double time : {0.0, 0.13, 0.31, 0.62}) {
            const double gap = bounds_of(pose_model(*figure, clip, time)).min.y + 0.5;
            CHECK(gap > -0.003);
            CHECK(gap < (figure->clips[clip].name == "run" ? 0.05 : 0.003));
        }
    }
}

TEST_CASE("the walk's second step mirrors its first") {
    const auto figure = make_shape(Shape::Figure);
    REQUIRE(figure->clips[1].name == "walk");
    const auto foot = [&](int from_end, double time) {
        return dvec3(pose_model(*figure, 1, time).end()[-from_end].model_from_mesh[3]);
    };
    CHECK(foot(2, 0).z - foot(1, 0).z > 0.2);
    CHECK(glm::distance(foot(1, 0.1), foot(2, 0.6) * dvec3(-1, 1, 1)) < 1e-4);
}

TEST_CASE("a pattern has no seam where it repeats, and its seed changes it") {
    const ColorPair colors = {dvec4(0.8, 0.7, 0.6, 1), dvec4(0.1, 0.2, 0.3, 1)};
    for (int kind = 0; kind <= static_cast<int>(PatternKind::Dents); ++kind) {
        const Pattern pattern{.kind = static_cast<PatternKind>(kind), .cells = 4, .size = {128, 128}};
        const Image image = paint_pattern(pattern, colors);
        std::vector<ivec2> steps(128, ivec2(0));  // From each column or row to the next.
        for (int i = 0; i < 128; ++i) {
            for (int j = 0; j < 128; ++j) {
                steps[i] += ivec2(difference(image.at(i, j), image.at((i + 1) % 128, j)),
                                  difference(image.at(j, i), image.at(j, (i + 1) % 128)));
            }
        }
        ivec2 largest(0);
        for (int i = 0; i < 127; ++i) largest = glm::max(largest, steps[i]);
        INFO(kind);
        CHECK(steps[127].x <= largest.x * 1.2);
        CHECK(steps[127].y <= largest.y * 1.2);
        CHECK(image != paint_pattern({.kind = pattern.kind, .cells = 4, .seed = 1, .size = pattern.size}, colors));
    }
}

TEST_CASE("a tile's bevels lean away from its middle, with green up the image") {
    const Image map = emboss_pattern({.kind = PatternKind::Tiles, .cells = 1, .size = {128, 128}}, 1);
    CHECK(map.at(4, 64).r < 100);
    CHECK(map.at(123, 64).r > 156);
    CHECK(map.at(64, 4).g > 156);
    CHECK(map.at(64, 123).g < 100);
    CHECK(map.at(64, 64).b > 250);
}

TEST_CASE("clouds over transparent keep their colour as they fade") {
    const Image clouds = paint_pattern({.size = {64, 64}}, {dvec4(0), dvec4(1)});
    CHECK(std::ranges::all_of(clouds.pixels, [](Rgba8 texel) { return texel.r == 255; }));
    const auto [thinnest, thickest] = std::ranges::minmax(clouds.pixels, {}, &Rgba8::a);
    CHECK(thinnest.a == 0);
    CHECK(thickest.a == 255);
}
