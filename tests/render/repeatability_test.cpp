#include <algorithm>
#include <filesystem>

#include <doctest/doctest.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "support/random.hpp"
#include "support/stage.hpp"

using namespace tessera;
using namespace tessera::test;
namespace fs = std::filesystem;

namespace {

/// Small, since the goldens check the full size on every instruction set.
std::vector<std::pair<std::string, Scene>> all_scenes() {
    std::vector<std::pair<std::string, Scene>> scenes;
    for (const fs::directory_entry& entry : fs::directory_iterator(TESSERA_SOURCE_DIR "/scenes")) {
        if (entry.path().extension() != ".toml") continue;
        LoadLog log;
        Scene scene =
            load_scene(entry.path(), default_engine().effects(), {.overrides = {"image.size=[150, 85]"}}, log).scene;
        for (Light& light : scene.lights) light.shadow_size = 128;
        scenes.emplace_back(entry.path().stem(), std::move(scene));
    }
    std::ranges::sort(scenes, {}, &std::pair<std::string, Scene>::first);
    return scenes;
}

Image part_of(const Image& picture, const Rect& region) {
    Image part(region.size());
    for (int y = 0; y < part.height; ++y)
        std::copy_n(&picture.at(region.min.x, region.min.y + y), part.width, &part.at(0, y));
    return part;
}

}  // namespace

TEST_CASE("no scene's pixels depend on the threads, the tiles, the memory budget, the region or earlier frames") {
    const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, 7);
    const auto scenes = all_scenes();
    REQUIRE(scenes.size() >= 10);
    Random random(31);
    for (const auto& named : scenes) {
        INFO(named.first);
        const Scene& scene = named.second;
        Renderer renderer(default_engine(), scene);
        const Image expected = tbb::task_arena(1).execute([&] { return renderer.render(); });

        CHECK(tbb::task_arena(2).execute([&] {
            return Renderer(default_engine(), scene, {32, 20'000, 0}).render();
        }) == expected);
        CHECK(tbb::task_arena(7).execute([&] {
            return Renderer(default_engine(), scene, {16, 200'000}).render();
        }) == expected);

        CHECK(renderer.render({.time = 1.5, .turn = 70}) != expected);
        for (int round = 0; round < 3; ++round) {
            const ivec2 corner{random.below(120), random.below(60)};
            const Rect region{corner, corner + ivec2{1 + random.below(30), 1 + random.below(25)}};
            CHECK(renderer.render({.region = region}) == part_of(expected, region));
        }
    }
}

TEST_CASE("a scene with every kind of view is drawn by the fast path as by the plain loop") {
    Stage stage({80, 60});
    stage.set("image.samples=2")
        .camera({1, 2, 5}, {0, 0.5, 0})
        .add("[[light]]", "direction = [-1, -2, -1]; shadows = true; shadow_size = 64");
    stage.add("[cubemap.around]", "probe = [0, 1, 0]; size = 8")
        .add("[texture.feed]", "camera = { position = [3, 1, 3] }; size = [12, 10]");
    stage.add("[texture.tilt]", "checker = ['#cc80e6', '#40c0e6']")
        .material("glass", "frosted_glass", "normal_map = 'tilt'; amount = 0.8");
    stage.material("mirror", "planar_reflection", "blur = 1.5")
        .material("chrome", "reflection", "cubemap = 'around'")
        .material("screen", "lambert", "texture = 'feed'");
    stage.material("smoke", "lambert", "color = [1, 0, 0, 0.5]; blend = 'alpha'; order = 'depth'; cull = 'none'")
        .material("shadow", "planar_shadow");
    stage.object("plane", "mirror", "scale = 6")
        .object("cube", "chrome", "position = [-1.5, 0.5, 0]")
        .object("cube", "screen", "position = [0, 0.5, -1]; extra_passes = ['shadow']");
    stage.object("torus", "smoke", "position = [1, 1, 0]; rotation = [60, 0, 0]; scale = 1.5")
        .object("quad", "glass", "instances = [{ position = [0, 1, 1] }, { position = [0.5, 1.2, 2] }]");
    // The probe and the render texture would show each other, so they take turns.
    for (const Stage& variant : {stage.with("object.1.material='screen'"), stage.with("object.2.material='chrome'")}) {
        CHECK(Renderer(default_engine(), variant.scene(), {.reference = true}).render() == variant.render());
    }
}
