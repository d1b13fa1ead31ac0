#include <cmath>

#include <doctest/doctest.h>
#include <tbb/task_arena.h>

#include <tessera/golden/flip.hpp>
#include <tessera/image/decode.hpp>

#include "support/random.hpp"

namespace tessera::test {
namespace {

using doctest::Approx;

Image16 flat_field(Rgba8 color) { return widened(Image({150, 100}, color)); }

TEST_CASE("flat colours have the FLIP error that the colour formula gives by hand") {
    CHECK(mean_flip(flat_field({0, 255, 0, 255}), flat_field({0, 0, 255, 255})) == Approx(1).epsilon(1e-4));

    // Green is L*a*b* (87.735, −86.183, 83.179) and blue (32.297, 79.188, −107.860). Grey 119 has L* = 50.034.
    const double green_to_blue =
        87.735 - 32.297 + std::hypot(0.87735 * -86.183 - 0.32297 * 79.188, 0.87735 * 83.179 - 0.32297 * -107.860);
    const double black_to_white = std::pow(100 / green_to_blue, 0.7);
    const double black_to_grey = std::pow(50.034 / green_to_blue, 0.7);
    const Image16 black = flat_field({0, 0, 0, 255});
    CHECK(mean_flip(black, flat_field({255, 255, 255, 255})) ==
          Approx(0.95 + (black_to_white - 0.4) / 12).epsilon(1e-4));
    CHECK(mean_flip(black, flat_field({119, 119, 119, 255})) == Approx(0.95 * black_to_grey / 0.4).epsilon(1e-3));
}

TEST_CASE("a speck has the same FLIP error wherever it lies among the tiles") {
    const Image16 plain = flat_field({90, 120, 60, 255});
    const auto error_at = [&](int x, int y) {
        Image16 specked = plain;
        specked.at(x, y) = {65535, 0, 65535, 65535};
        return mean_flip(plain, specked) * 1e6;
    };
    const double inside_a_tile = error_at(30, 30);
    CHECK(inside_a_tile > 100);
    for (const int place : {55, 63, 64, 72}) CHECK(error_at(place, place) == Approx(inside_a_tile).epsilon(1e-9));
}

TEST_CASE("FLIP sees a pattern that is too fine for the eye as its mean") {
    const auto stripes = [](int width) {
        Image16 image = flat_field({0, 0, 0, 255});
        for (std::size_t i = 0; i < image.pixels.size(); ++i) {
            if (i % image.width / width % 2 == 0) image.pixels[i] = {65535, 65535, 65535, 65535};
        }
        return image;
    };
    const Image16 mean = flat_field({188, 188, 188, 255});
    CHECK(mean_flip(mean, stripes(1)) < 0.15);
    CHECK(mean_flip(mean, stripes(15)) > 0.6);
}

TEST_CASE("FLIP depends neither on the order of the images nor on the threads") {
    Random random(1);
    Image16 noise = flat_field({0, 0, 0, 255});
    for (Rgba16& pixel : noise.pixels) pixel.g = random.below(65536);
    const Image16 plain = flat_field({0, 128, 0, 255});
    CHECK(tbb::task_arena(1).execute([&] { return mean_flip(plain, noise); }) == mean_flip(noise, plain));
}

}  // namespace
}  // namespace tessera::test
