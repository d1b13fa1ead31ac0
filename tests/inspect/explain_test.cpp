#include <algorithm>
#include <cmath>
#include <set>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <tessera/inspect/explanation.hpp>

#include "scenes.hpp"
#include "support/scratch.hpp"

namespace tessera::test {
namespace {

using doctest::Approx;
using Fate = Explanation::Outcome;

template <class Named>
Explanation::Numbers value_named(const std::vector<Named>& values, const std::string& name) {
    const auto found = std::ranges::find(values, name, &Named::name);
    REQUIRE_MESSAGE(found != values.end(), name);
    return found->value;
}

/// In order: one written, one behind it, one that fails the stencil, one discarded, one blended, and one facing away.
const std::string layers = head_on + R"(
object = [
    { name = "wall", shape = "quad", material = "wall" },
    { name = "behind", shape = "quad", material = "wall", position = [0, 0, -1] },
    { name = "masked", shape = "quad", material = "masked", position = [0, 0, 1] },
    { name = "faint", shape = "quad", material = "faint", position = [0, 0, 1] },
    { name = "tint\n", shape = "quad", material = "tint", position = [0, 0, 2] },
    { name = "turned", shape = "quad", material = "wall", rotation = [0, 180, 0] },
]
[material]
wall = { effect = "unlit", color = [1, 0, 0], stencil = { ref = 3, pass = "replace" } }
masked = { effect = "unlit", stencil = { ref = 1, compare = "equal", fail = "increment" } }
faint = { effect = "unlit", color = [1, 1, 1, 0.25], alpha_cutoff = 0.5 }
tint = { effect = "unlit", color = [0, 0, 1, 0.25], blend = "alpha" }
)";

TEST_CASE("an explanation's colour is the render's, at every pixel") {
    std::set<Fate> fates;
    std::set<std::string> effects;
    const auto check_every = [&](int stride, const std::vector<Override>& overrides) {
        Renderer renderer = renderer_of(busy, overrides);
        const Image picture = renderer.render();
        int wrong = 0;
        for (int index = 0; index < picture.width * picture.height; index += stride) {
            const Explanation explanation = explain(renderer, {}, {index % picture.width, index / picture.width});
            wrong += explanation.color != picture.pixels[index] ? 1 : 0;
            for (const Explanation::Fragment& fragment : explanation.fragments) {
                fates.insert(fragment.outcome);
                effects.insert(fragment.draw.effect);
            }
        }
        CHECK(wrong == 0);
    };
    check_every(1, {"object.ball.shape=cube"});
    check_every(13, {"image.samples=8", "image.tone_curve=pbr_neutral", "environment={}"});
    check_every(13, {"image.samples=1", "camera.ortho_height=3"});
    CHECK(fates.size() == 4);
    CHECK(effects.size() == 7);
}

TEST_CASE("an explanation's colour is the render's in every example scene") {
    const Engine engine;
    for (const auto& entry : std::filesystem::directory_iterator(TESSERA_SOURCE_DIR "/scenes")) {
        if (entry.path().extension() != ".toml") continue;
        LoadLog log;
        Renderer renderer(engine,
                          load_scene(entry, engine.effects(), {.overrides = {"image.size=[64, 36]"}}, log).scene);
        const Image picture = renderer.render({.time = 0.7});
        for (const ivec2 pixel : {ivec2(32, 18), ivec2(24, 26), ivec2(42, 14)}) {
            CHECK_MESSAGE(explain(renderer, {.time = 0.7}, pixel).color == picture.at(pixel.x, pixel.y), entry.path());
        }
    }
}

TEST_CASE("each fragment has its outcome, with the numbers that decided it") {
    Renderer renderer = renderer_of(layers);
    const Explanation explanation = explain(renderer, {}, {3, 5});
    const auto& fragments = explanation.fragments;
    REQUIRE(fragments.size() == 5);
    CHECK(fragments[0].outcome == Fate::Written);
    CHECK(fragments[0].samples[0].merge.new_stencil == 3);
    CHECK(std::isinf(fragments[0].samples[0].stored_distance));

    CHECK(fragments[1].outcome == Fate::DepthFailed);
    CHECK(fragments[1].samples[0].distance == Approx(6));
    CHECK(fragments[1].samples[0].stored_distance == Approx(5));

    CHECK(fragments[2].outcome == Fate::StencilFailed);
    CHECK(fragments[2].samples[0].merge.stored_stencil == 3);
    CHECK(fragments[2].samples[0].merge.new_stencil == 4);
    CHECK(fragments[3].outcome == Fate::Discarded);

    const Merge& blend = fragments[4].samples[0].merge;
    CHECK(blend.source_factor == vec4(0.25, 0.25, 0.25, 1));
    CHECK(blend.frame_factor == vec4(0.75));
    CHECK(blend.frame == vec4(1, 0, 0, 1));
    CHECK(explanation.mean == vec4(0.75, 0, 0.25, 1));
    REQUIRE(explanation.culled.size() == 1);
    CHECK(explanation.culled[0].draw.object == "turned");
}

TEST_CASE("the text works the pixel through, and a name stays on its line") {
    Renderer renderer = renderer_of(layers);
    const std::string text = explanation_text(explain(renderer, {}, {3, 5}));
    for (const char* phrase :
         {"6 ≤ stored 5? no", "ref 1 = stored 3? no; increment leaves 4", "alpha 0.25 is below the cutoff 0.5",
          R"("tint\n")", "(0, 0, 1) · 0.25 + (1, 0, 0) · 0.75 = (0.75, 0, 0.25)", "(225, 0, 137, 255), or #e10089ff"}) {
        CHECK_MESSAGE(text.find(phrase) != std::string::npos, phrase, " is not in\n", text);
    }
}

TEST_CASE("the JSON has the contract's keys, and spells out what is not a number") {
    Renderer renderer = renderer_of(layers);
    auto json = nlohmann::json::parse(explanation_json(explain(renderer, {}, {3, 5})));
    CHECK(json["pixel"].dump() == "[3,5]");
    CHECK(json["color"].dump() == "[225,0,137,255]");
    std::string listed;
    for (auto& fragment : json["fragments"]) {
        listed += fragment["material"].get<std::string>() + " " + fragment["outcome"].get<std::string>() + ", ";
        CHECK(fragment["triangle"].get<int>() < 2);
    }
    CHECK(listed == "wall written, wall depth_failed, masked stencil_failed, faint discarded, tint written, ");
    CHECK(json["fragments"][4]["object"].get<std::string>() == "tint\n");

    Renderer faulty = renderer_of(head_on + faulty_quad);
    json = nlohmann::json::parse(explanation_json(explain(faulty, {}, {2, 3})));
    CHECK(json["fragments"][0]["values"][0]["value"].dump() == R"(["Infinity"])");
    CHECK(json["fragments"][0]["values"][1]["value"].dump() == R"(["NaN"])");
}

TEST_CASE("the point, the weights and the shader's values are those that a ray finds") {
    Renderer renderer = renderer_of(R"(
        image = { size = [64, 64], samples = 1 }
        camera = { position = [0, 1, 2], look_at = [0, 1, 0], fov = 90 }
        light = [{ direction = [0, -3, -4] }]
        object = [{ shape = "plane", scale = 3 }])");
    const Explanation explanation = explain(renderer, {}, {40, 48});
    REQUIRE(explanation.fragments.size() == 1);
    const Explanation::Fragment& fragment = explanation.fragments[0];

    const double distance = 32 / 16.5;
    const dvec3 hit(8.5 / 32 * distance, 0, 2 - distance);
    CHECK(glm::distance(fragment.position, hit) < 1e-3);
    CHECK(fragment.samples[0].distance == Approx(distance).epsilon(1e-3));
    CHECK(value_named(fragment.varyings, "uv")[0] == Approx(0.5 + hit.x / 3).epsilon(1e-3));
    CHECK(value_named(fragment.varyings, "uv")[1] == Approx(0.5 + hit.z / 3).epsilon(1e-3));
    CHECK(value_named(fragment.values, "n·l")[0] == Approx(0.6));

    vec2 on_screen(0);
    for (int corner = 0; corner < 3; ++corner)
        on_screen += fragment.screen_barycentrics[corner] * fragment.corners[corner].pixel;
    CHECK(glm::distance(on_screen, vec2(40.5, 48.5)) < 0.01);
}

TEST_CASE("an edge covers the samples on its side, and the resolve is their mean") {
    Renderer renderer = renderer_of(head_on + R"(material.m.effect = "unlit"
        object = [{ shape = "quad", material = "m", position = [0.53125, 0, 0] }])",
                                    {"image.samples=4"});
    const Explanation explanation = explain(renderer, {}, {8, 8});
    REQUIRE(explanation.fragments.size() == 1);
    REQUIRE(explanation.fragments[0].samples.size() == 2);
    for (const Explanation::Covered& covered : explanation.fragments[0].samples) CHECK(covered.place.x > 8.5);
    CHECK(explanation.mean == vec4(0.5, 0.5, 0.5, 1));
}

TEST_CASE("sorted fragments are listed far to near") {
    Renderer renderer = renderer_of(head_on + R"(
        material.m = { effect = "unlit", blend = "alpha", order = "depth", queue = 2900 }
        object = [{ shape = "quad", material = "m", instances = [{ position = [0, 0, 1] }, {}] }])");
    const Explanation explanation = explain(renderer, {}, {3, 5});
    REQUIRE(explanation.fragments.size() == 2);
    CHECK(explanation.fragments[0].draw.instance == 1);
    CHECK(explanation.fragments[1].draw.instance == 0);
}

TEST_CASE("varyings go by the names of their fields") {
    Renderer renderer = renderer_of(head_on + faulty_quad);
    const auto varyings = explain(renderer, {}, {3, 5}).fragments.at(0).varyings;
    CHECK(varyings.size() == 4);
    CHECK(value_named(varyings, "inner.u")[0] == Approx(3.5 / 16));
    CHECK(value_named(varyings, "inner.pair") == Explanation::Numbers{1, 2});
    CHECK(value_named(varyings, "v")[0] == Approx(5.5 / 16));
    CHECK(value_named(varyings, "varying 3") == Explanation::Numbers{3, 4, 5});
}

TEST_CASE("conditions and the draw's own values can be named too") {
    Renderer renderer = renderer_of(head_on + faulty_quad);
    const auto values = explain(renderer, {}, {3, 5}).fragments.at(0).values;
    CHECK(value_named(values, "condition") == Explanation::Numbers{1});
    CHECK(value_named(values, "number") == Explanation::Numbers{7});
    CHECK(value_named(values, "colour") == Explanation::Numbers{1, 2, 3});
}

TEST_CASE("a pixel with nothing on it is the background, and one outside the picture is refused") {
    Renderer renderer = renderer_of(head_on, {"image.background=\"#10203040\""});
    CHECK(explain(renderer, {}, {15, 15}).color == Rgba8{0x10, 0x20, 0x30, 0x40});
    CHECK(error_of([&] {
              static_cast<void>(explain(renderer, {}, {16, 0}));
          }).starts_with("the pixel 16,0 is outside"));
}

}  // namespace
}  // namespace tessera::test
