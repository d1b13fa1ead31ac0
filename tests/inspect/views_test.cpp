#include <algorithm>
#include <cstdlib>

#include <doctest/doctest.h>

#include <tessera/inspect/explanation.hpp>
#include <tessera/inspect/views.hpp>

#include "scenes.hpp"
#include "support/scratch.hpp"

namespace tessera::test {
namespace {

constexpr Rgba8 black{0, 0, 0, 255};
constexpr Rgba8 white{255, 255, 255, 255};

/// The first three colours of the scale in docs/explain.md.
constexpr Rgba8 blue{40, 70, 200, 255};
constexpr Rgba8 cyan{40, 180, 220, 255};
constexpr Rgba8 green{60, 190, 80, 255};

Image view_of(const std::string& toml, const ViewChoice& view, const std::vector<Override>& overrides = {}) {
    Renderer renderer = renderer_of(head_on + toml, overrides);
    return render_view(renderer, {}, view);
}

bool is_near(Rgba8 pixel, double red, double green_byte, double blue_byte) {
    return std::max({std::abs(pixel.r - red), std::abs(pixel.g - green_byte), std::abs(pixel.b - blue_byte)}) <= 1;
}

/// Columns 4 to 7 have one layer, 8 to 11 two, and the rest three. Each lies behind the one before.
const std::string stairs = R"(
material.m = { effect = "unlit", stencil = { pass = "increment", depth_fail = "increment" } }
object = [
    { shape = "quad", material = "m", position = [0.75, 0, 0] },
    { shape = "quad", material = "m", position = [0.5, 0, -1] },
    { shape = "quad", material = "m", position = [0.25, 0, -2] },
])";

TEST_CASE("every view of a region has the pixels that the whole has there") {
    Renderer renderer = renderer_of(busy, {"image.size=[96, 80]"});
    std::vector<std::string> names = {"grabbed", "reflection", "n·l", "normal_world"};
    for (const std::string_view name : builtin_views()) names.emplace_back(name);
    const Rect region{{37, 21}, {78, 70}};
    for (const std::string& name : names) {
        const Image whole = render_view(renderer, {}, {name});
        const Image part = render_view(renderer, {.region = region}, {name});
        REQUIRE(part.size() == region.size());
        int wrong = 0;
        for (int y = 0; y < part.height; ++y) {
            for (int x = 0; x < part.width; ++x) wrong += part.at(x, y) != whole.at(x + 37, y + 21) ? 1 : 0;
        }
        CHECK_MESSAGE(wrong == 0, name);
        CHECK_MESSAGE(std::ranges::count(part.pixels, part.pixels[0]) < std::ssize(part.pixels), name);
    }
}

TEST_CASE("overdraw and stencil count the layers") {
    for (const auto& [view, scope] : {std::pair("overdraw", "frame"), {"stencil", "frame"}, {"stencil", "material"}}) {
        const Image image = view_of(stairs, {view}, {std::string("material.m.stencil.scope=") + scope});
        CHECK(image.at(1, 5) == black);
        CHECK(image.at(5, 5) == blue);
        CHECK(image.at(9, 5) == cyan);
        CHECK(image.at(13, 5) == green);
    }
}

TEST_CASE("depth is brighter where nearer, and each object has a colour of its own") {
    const Image depth = view_of(stairs, {"depth"});
    CHECK(depth.at(13, 5) == white);
    CHECK(std::abs(depth.at(9, 5).r - (255 + 24) / 2) <= 1);
    CHECK(depth.at(5, 5).r == 24);
    CHECK(depth.at(1, 5) == black);

    const Image objects = view_of(stairs, {"object"});
    CHECK(objects.at(5, 1) == objects.at(6, 14));
    CHECK(objects.at(5, 5) != objects.at(9, 5));
    CHECK(objects.at(9, 5) != objects.at(13, 5));
    CHECK(objects.at(5, 5) != objects.at(13, 5));
}

TEST_CASE("normal and uv are the mesh's, whether or not the effect uses them") {
    for (const std::string effect : {"lambert", "unlit", "sky"}) {
        const std::string quad = "material.m.effect = '" + effect + "'\nobject = [{ shape = 'quad', material = 'm' }]";
        CHECK(is_near(view_of(quad, {"uv"}).at(3, 9), 255 * 3.5 / 16, 255 * 9.5 / 16, 0));
        CHECK(is_near(view_of(quad, {"normal"}, {"object.0.rotation=[0, 30, 0]"}).at(8, 8), 255 * 0.75, 127.5,
                      255 * 0.933));
    }
}

TEST_CASE("a blended object hides its own far side in a view of surfaces") {
    const std::string cube = "material.m.effect = 'unlit'\nobject = [{ shape = 'cube', material = 'm' }]";
    for (const char* turn : {"object.0.rotation=[0, 0, 0]", "object.0.rotation=[0, 180, 0]"})
        CHECK(view_of(cube, {"uv"}, {turn, "material.m.blend=alpha", "material.m.cull=none"}) ==
              view_of(cube, {"uv"}, {turn}));
}

TEST_CASE("the wireframe is bright on an edge, and dark away from one") {
    const Image image = view_of("object = [{ shape = 'quad', position = [0.53125, 0, 0] }]", {"wireframe"});
    CHECK(image.at(8, 8).r > 200);
    CHECK(image.at(10, 8).r < 100);
    CHECK(image.at(7, 8) == black);
}

TEST_CASE("the mip level goes up by one as the texels halve") {
    const std::string quad = R"(texture.t.checker = ["#000000", "#ffffff"]
        material.m = { effect = "unlit", texture = "t" }
        object = [{ shape = "quad", material = "m" }])";
    CHECK(view_of(quad, {"mip"}, {"material.m.tiling=[0.0625, 0.0625]"}).at(8, 8) == cyan);
    CHECK(view_of(quad, {"mip"}, {"material.m.tiling=[0.125, 0.125]"}).at(8, 8) == green);
}

TEST_CASE("nan marks what is not finite, even where the shader hides it") {
    const Image image = view_of(faulty_quad, {"nan"});
    CHECK(image.at(3, 12) == Rgba8{255, 0, 255, 255});
    CHECK(image.at(12, 3) == Rgba8{0, 255, 255, 255});
    CHECK(image.at(12, 12).r == image.at(12, 12).g);
}

TEST_CASE("a named value shows as the colour that a shader would return") {
    const std::string lit = "light = [{ direction = [0, -4, -3] }]\nobject = [{ shape = 'quad' }]";
    CHECK(is_near(view_of(lit, {"n·l"}).at(8, 8), 203.4, 203.4, 203.4));  // 0.6 in sRGB.
    CHECK(view_of(lit, {"n.l"}) == view_of(lit, {"n·l"}));
    CHECK(is_near(view_of(lit, {"n.l", 0.5F, 0.7F}).at(8, 8), 187.5, 187.5, 187.5));
    const Rgba8 negative = view_of(lit, {"n.l"}, {"light.0.direction=[0, -4, 3]"}).at(8, 8);
    CHECK((negative.r == 0 && negative.b == 203));
    CHECK(view_of(lit, {"normal_world"}).at(8, 8) == Rgba8{0, 0, 255, 255});
}

TEST_CASE("an unknown view lists what the scene's shaders name") {
    Renderer renderer = renderer_of(busy);
    const std::string message = error_of([&] { static_cast<void>(render_view(renderer, {}, {"grabed"})); });
    CHECK(message.find(R"(did you mean "grabbed"?)") != std::string::npos);
    for (const std::string& name : named_values(renderer)) CHECK(message.find('"' + name + '"') != std::string::npos);
    CHECK(message.find("fog T") != std::string::npos);
    CHECK(message.find("Fresnel") == std::string::npos);
}

}  // namespace
}  // namespace tessera::test
