#include "formats/meshes/scanner.hpp"

#include <cstdlib>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/random.hpp"

using namespace tessera;

TEST_CASE("a number of any length is rounded as strtod rounds it") {
    test::Random random(4);
    for (int round = 0; round < 5000; ++round) {
        const double value = random.between(-1, 1) * random.pick({1e-3, 1.0, 1e4, 1e9, 1e17});
        const std::string text = fmt::format("{:.{}f} ", value, random.below(18));
        REQUIRE(Scanner(text).number() == std::strtod(text.c_str(), nullptr));
    }
}
