#include <cmath>

#include <doctest/doctest.h>

#include <tessera/math/repeatable.hpp>

#include "support/random.hpp"

namespace repeatable = tessera::repeatable;

TEST_CASE("the repeatable functions are within their stated error of libm's") {
    tessera::test::Random random(1);
    double worst = 0;
    double worst_power = 0;
    for (int i = 0; i < 20000; ++i) {
        const double x = random.between(-10, 10);
        const double y = random.between(-1, 1);
        const double large = std::exp(3 * x);
        for (const double error :
             {repeatable::sin(x) - std::sin(x), repeatable::cos(x) - std::cos(x),
              repeatable::atan2(y, x) - std::atan2(y, x), repeatable::acos(y) - std::acos(y),
              repeatable::exp(60 * x) / std::exp(60 * x) - 1, repeatable::log(large) - std::log(large)}) {
            worst = std::abs(error) <= worst ? worst : std::abs(error);
        }
        worst_power = std::max(worst_power, std::abs(repeatable::pow(large, 4 * y) / std::pow(large, 4 * y) - 1));
    }
    CHECK(worst < 1e-14);
    CHECK(worst_power < 1e-13);
}

TEST_CASE("quarter turns are exact") {
    CHECK(repeatable::sin_degrees(90) == 1);
    CHECK(repeatable::sin_degrees(-450) == -1);
    CHECK(repeatable::sin_degrees(180) == 0);
    CHECK(repeatable::cos_degrees(270) == 0);
    CHECK(repeatable::cos_degrees(-180) == -1);
}

TEST_CASE("zero to a power is zero, and anything to the power of zero is one") {
    CHECK(repeatable::pow(0, 2.4) == 0);
    CHECK(repeatable::pow(0, 0) == 1);
}
