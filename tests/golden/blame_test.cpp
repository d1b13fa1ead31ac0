#include <doctest/doctest.h>

#include <tessera/golden/blame.hpp>

namespace tessera::test {
namespace {

constexpr Rect whole{{0, 0}, {100, 100}};

VisibleSurface surface(const std::string& name, const Rect& area, const Rect& hidden = {}) {
    VisibleSurface result{name, name + " paint"};
    for (int i = 0; i < 100 * 100; ++i) {
        const ivec2 pixel{i % 100, i / 100};
        if (area.contains(pixel) && !hidden.contains(pixel)) result.pixels.push_back(i);
    }
    return result;
}

/// The change is in the pixels that lie in just one of the two areas.
std::vector<Suspect> suspects(const std::vector<VisibleSurface>& surfaces, const Rect& area, const Rect& other = {}) {
    Grid<std::uint8_t> different(whole.max);
    for (int i = 0; i < 100 * 100; ++i) {
        different.pixels[i] = area.contains({i % 100, i / 100}) != other.contains({i % 100, i / 100});
    }
    return blame(different, surfaces);
}

constexpr Rect small{{40, 40}, {50, 50}};
constexpr Rect large{{20, 20}, {80, 80}};

TEST_CASE("blame gives each surface's part of the change, and leaves out those with none") {
    const auto found = suspects({surface("box", small), surface("far", {{0, 0}, {5, 5}})}, {{40, 40}, {50, 52}});
    REQUIRE(found.size() == 2);
    CHECK(found[0].object == "box");
    CHECK(found[0].material == "box paint");
    CHECK(found[0].pixels == 100);
    CHECK(found[0].share == doctest::Approx(100.0 / 120));
    CHECK(found[0].changed == 1);
    CHECK(found[1].object.empty());
    CHECK(found[1].pixels == 20);
}

TEST_CASE("of a pane and what lies behind it, the one with the shape of the change is blamed first") {
    const std::vector large_pane{surface("wall", whole, small), surface("box", small), surface("pane", large)};
    CHECK(suspects(large_pane, small)[0].object == "box");
    CHECK(suspects(large_pane, large)[0].object == "pane");
    CHECK(suspects(large_pane, whole, small)[0].object == "wall");

    const std::vector small_pane{surface("box", large), surface("pane", small)};
    CHECK(suspects(small_pane, small)[0].object == "pane");
    CHECK(suspects(small_pane, large)[0].object == "box");
}

TEST_CASE("a shadow that moved is blamed before the ground, which lies under more of the change") {
    const Rect moved{{44, 43}, {54, 53}};
    CHECK(suspects({surface("ground", whole), surface("shadow", moved)}, small, moved)[0].object == "shadow");
}

TEST_CASE("a decal in the middle of a changed highlight is not blamed for it") {
    CHECK(suspects({surface("wall", whole), surface("decal", small)}, small.grown(5))[0].object == "wall");
}

}  // namespace
}  // namespace tessera::test
