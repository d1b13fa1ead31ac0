#include <doctest/doctest.h>

#include <tessera/image/color.hpp>
#include <tessera/image/decode.hpp>
#include <tessera/image/png.hpp>

#include "support/random.hpp"
#include "support/scratch.hpp"

using namespace tessera;

TEST_CASE("a PNG decodes to the pixels that were encoded") {
    test::Random random(4);
    const auto byte = [&] { return static_cast<std::uint8_t>(random.below(256)); };
    Image image({37, 11});
    for (Rgba8& pixel : image.pixels) pixel = {byte(), byte(), byte(), byte()};
    CHECK(decode_image(encode_png(image), "image") == image);
    CHECK(decode_image16(encode_png(image), "image").at(5, 7).g == image.at(5, 7).g * 257);
}

TEST_CASE("bytes that are no image are refused by name") {
    CHECK(
        test::error_of([] { return decode_image("not an image", "wall.png"); }).starts_with("wall.png: cannot decode"));
}

TEST_CASE("every sRGB byte survives the way through linear light") {
    for (int i = 0; i < 256; ++i) {
        const auto byte = static_cast<std::uint8_t>(i);
        CHECK(encode_color(decode_color({byte, byte, byte, byte})) == Rgba8{byte, byte, byte, byte});
    }
    CHECK(encode_color(dvec4(0.5)) == Rgba8{188, 188, 188, 128});
}
