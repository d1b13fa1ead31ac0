#include <algorithm>

#include <doctest/doctest.h>

#include <tessera/inspect/steps.hpp>

#include "scenes.hpp"

namespace tessera::test {
namespace {

TEST_CASE("the draws come in the order of their queues, and each changes the picture on the way to the render") {
    Renderer renderer = renderer_of(busy);
    const std::vector<DrawStep> draws = list_draws(renderer);
    std::string materials;
    for (const DrawStep& draw : draws) materials += draw.material + " ";
    CHECK(materials == "floor chrome fence screen sky shadow red green glass glass glass ");

    Image before = render_first_draws(renderer, {}, 0);
    CHECK(before == Image(before.size(), {0x20, 0x40, 0x60, 0x80}));
    for (std::size_t count = 1; count <= draws.size(); ++count) {
        const Image after = render_first_draws(renderer, {}, count);
        CHECK(after != before);
        before = after;
    }
    CHECK(before == renderer.render());
}

TEST_CASE("a frame's pictures are of every kind, and each grab is the frame before its draw") {
    Renderer renderer = renderer_of(busy);
    std::string listed;
    for (const FramePicture& picture : frame_pictures(renderer)) {
        CHECK(std::ranges::count(picture.image.pixels, picture.image.pixels[0]) < std::ssize(picture.image.pixels));
        if (picture.name.find("wider") == std::string::npos)
            listed += std::string(name_of(picture.kind)) + " " + picture.name + ", ";
        if (picture.kind != FramePicture::Kind::Grab) continue;

        const Image before = render_first_draws(renderer, {}, picture.first_draw);
        CHECK(std::ranges::equal(picture.image.pixels, before.pixels, [](Rgba8 grabbed, Rgba8 drawn) {
            return grabbed.a == 0 || std::abs(grabbed.r - drawn.r) + std::abs(grabbed.g - drawn.g) <= 2;
        }));
    }
    CHECK(listed ==
          "shadow map light 0, reflection floor, probe around, render texture feed, grab pane, grab pane, grab pane, ");
    for (const FramePicture& picture : frame_pictures(renderer, {}, 10)) CHECK(picture.image.width <= 10);
}

}  // namespace
}  // namespace tessera::test
