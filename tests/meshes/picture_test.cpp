#include <cmath>

#include <fmt/core.h>

#include <tessera/render/renderer.hpp>

#include "meshes/loading.hpp"
#include "support/random.hpp"

using namespace tessera;
using namespace tessera::test;

namespace {

/// A box from the origin to `size`, moved by `offset`.
std::string box_obj(const dvec3& size, double offset = 0) {
    std::string text;
    for (unsigned i = 0; i < 8; ++i) {
        const dvec3 corner = Box{dvec3(0), size}.corner(i) + offset;
        text += fmt::format("v {} {} {}\n", corner.x, corner.y, corner.z);
    }
    return text + "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n";
}

int largest_difference(const Image& a, const Image& b) {
    int largest = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        const Rgba8 p = a.pixels[i];
        const Rgba8 q = b.pixels[i];
        largest = std::max({largest, std::abs(p.a - q.a), std::abs(p.r * p.a - q.r * q.a) / 255});
    }
    return largest;
}

struct Picturing : Loading {
    Engine engine;
    Scene scene{.image = {.size = {96, 96}, .background = dvec4(0)}};

    void show(const std::string& obj) {
        scene.objects = {{.model = std::make_shared<const Model>(load("a.obj", obj))}};
    }
    void paint(const dvec4& color) {
        scene.objects[0].material = std::make_shared<const Material>(Material{"paint", "unlit", {{"color", color}}});
    }
    [[nodiscard]] Image render(const Shot& shot = {}) const { return Renderer(engine, scene).render(shot); }
};

}  // namespace

TEST_CASE_FIXTURE(Picturing, "a shape gives one picture at any scale and offset, on any ground") {
    for (const Ground ground : {Ground::None, Ground::Shadow, Ground::Mirror}) {
        scene.ground = ground;
        show(box_obj({1, 2, 3}));
        const Image plain = render();
        for (const auto& [scale, offset] : {std::pair{1e-4, 0.0}, {1e4, 0.0}, {1.0, 1e7}, {0.01, 1e7}}) {
            show(box_obj(dvec3(1, 2, 3) * scale, offset));
            CHECK(largest_difference(render(), plain) <= 1);
        }
    }
}

TEST_CASE_FIXTURE(Picturing, "a ground adds a black shadow that ends within the picture, and moves nothing") {
    show(box_obj(dvec3(1)));
    const Image bare = render();
    scene.ground = Ground::Shadow;
    const Image grounded = render();
    int shaded = 0;
    for (int y = 0; y < 96; ++y) {
        for (int x = 0; x < 96; ++x) {
            const Rgba8 pixel = grounded.at(x, y);
            if (bare.at(x, y).a == 255) REQUIRE(pixel == bare.at(x, y));
            if (bare.at(x, y).a == 0) REQUIRE(pixel.r == 0);
            if (x % 95 == 0 || y % 95 == 0) REQUIRE(pixel.a <= 3);
            shaded += bare.at(x, y).a == 0 && pixel.a > 25 ? 1 : 0;
        }
    }
    CHECK(shaded > 200);
}

TEST_CASE_FIXTURE(Picturing, "a mirror ground shows the object fading downwards, and never the background") {
    show(box_obj(dvec3(1)));
    paint({1, 0, 0, 1});
    scene.ground = Ground::Mirror;
    scene.camera = {.position = dvec3(0.5, 1, 5), .look_at = dvec3(0.5, 0, 1)};
    for (const auto& ortho_height : {std::optional<Track<double>>(), std::optional<Track<double>>(3.0)}) {
        scene.camera.ortho_height = ortho_height;
        scene.image.background = dvec4(0);
        const Image clear = render();
        CHECK(clear.at(48, 58).r > 200);
        CHECK(clear.at(48, 58).g == 0);
        CHECK(clear.at(48, 58).a > clear.at(48, 64).a);
        CHECK(clear.at(48, 64).a > 0);
        CHECK(clear.at(48, 90).a == 0);

        scene.image.background = {0, 1, 0, 1};
        const Image green = render();
        CHECK(green.at(48, 90) == Rgba8{0, 255, 0, 255});
        const Image part = render({.region = Rect{{40, 55}, {60, 70}}});
        for (int y = 0; y < part.height; ++y) CHECK(part.at(0, y) == green.at(40, 55 + y));
    }
}

TEST_CASE_FIXTURE(Picturing, "the ground stays where it is while an object jumps") {
    show(box_obj(dvec3(1)));
    scene.ground = Ground::Shadow;
    scene.camera = {.position = dvec3(0.5, 1, 5), .look_at = dvec3(0.5, 0, 0.5)};
    scene.objects[0].position.keys.push_back({1, dvec3(0, 1, 0)});
    Renderer renderer(engine, scene);
    renderer.frame_all(std::array<Shot, 2>{{{.time = 0}, {.time = 1}}});
    const Rgba8 under = renderer.render({.time = 1}).at(48, 48);
    CHECK(under.a > 20);
    CHECK(under.r == 0);
}

TEST_CASE_FIXTURE(Picturing, "a line is as wide far away as close by, even if it passes the eye") {
    show("v 1 -1 5\nv 1 -1 -1000\nl 1 2");
    paint(dvec4(1));
    scene.image.samples = 8;
    scene.camera = {.position = dvec3(0), .look_at = dvec3(0, 0, -1)};
    const Image picture = render();
    for (const int y : {55, 70, 90}) {
        double covered = 0;
        for (int x = 0; x < 96; ++x) covered += picture.at(x, y).a / 255.0;
        CHECK(covered == doctest::Approx(1.5 * std::sqrt(2)).epsilon(0.07));  // It runs diagonally.
    }
}

TEST_CASE_FIXTURE(Picturing, "a cloud of points reads as the lit surface that it was taken from") {
    Random random(3);
    std::string bare;
    std::string normals;
    for (int i = 0; i < 4000; ++i) {
        const double y = random.between(-1, 1);
        const double angle = random.between(0, 6.283185307);
        const double ring = std::sqrt(1 - y * y);
        const std::string numbers = fmt::format(" {} {} {}\n", ring * std::cos(angle), y, ring * std::sin(angle));
        bare += 'v' + numbers;
        normals += "vn" + numbers;
    }
    show(bare);
    const Image estimated = render();
    show(bare + normals);
    const Image exact = render();
    int holes = 0;
    int error = 0;
    for (int y = 23; y < 73; ++y) {
        for (int x = 23; x < 73; ++x) {
            holes += estimated.at(x, y).a < 255 ? 1 : 0;
            error += std::abs(estimated.at(x, y).r - exact.at(x, y).r);
        }
    }
    CHECK(holes < 25);
    CHECK(error < 4 * 50 * 50);
    CHECK(std::abs(exact.at(30, 30).r - exact.at(66, 66).r) > 20);
    CHECK(estimated.at(8, 8).a == 0);
}
