#include <cmath>

#include <doctest/doctest.h>

#include <tessera/golden/compare.hpp>
#include <tessera/image/decode.hpp>

#include "support/png_bytes.hpp"
#include "support/scratch.hpp"

namespace tessera::test {
namespace {

using doctest::Approx;

Image16 flat(Rgba8 color, ivec2 size = {10, 10}) { return widened(Image(size, color)); }

const Image16 grey = flat({100, 100, 100, 255});

/// `grey`, with one pixel 1 level off, one 3 and one 20.
Image16 spotted() {
    Image image({10, 10}, {100, 100, 100, 255});
    image.at(1, 2).r = 101;
    image.at(4, 7).g = 97;
    image.at(6, 3).b = 120;
    return widened(image);
}

TEST_CASE("equal images match, with no PSNR and no FLIP error") {
    const Comparison found = compare_images(grey, grey);
    CHECK(found.match);
    CHECK(found.region.empty());
    CHECK_FALSE(found.psnr);
    CHECK(found.flip == 0);
}

TEST_CASE("a comparison counts, measures and bounds the different pixels") {
    const Comparison found = compare_images(grey, spotted());
    CHECK_FALSE(found.match);
    CHECK(found.different_pixels == 3);
    CHECK(found.max_diff == 20);
    CHECK(found.region == Rect{{1, 2}, {7, 8}});
    CHECK(*found.psnr == Approx(10 * std::log10(255.0 * 255 / ((1 + 9 + 400) / 300.0))));
}

TEST_CASE("each limit allows what it names and no more") {
    const auto passes = [](const TestLimits& limits) { return compare_images(grey, spotted(), limits).match; };
    CHECK(passes({.max_diff = 20}));
    CHECK_FALSE(passes({.max_diff = 19}));
    CHECK(passes({.max_pixels = 3}));
    CHECK_FALSE(passes({.max_pixels = 2}));
    CHECK(passes({.max_pixels_percent = 3}));
    CHECK_FALSE(passes({.max_pixels_percent = 2.9}));
    CHECK(passes({.max_diff = 3, .max_pixels = 1}));
    CHECK_FALSE(passes({.max_diff = 2, .max_pixels = 1}));

    const double flip = *compare_images(grey, spotted()).flip;
    CHECK(passes({.max_flip = flip}));
    CHECK_FALSE(passes({.max_diff = 255, .max_pixels = 100, .max_flip = flip * 0.99}));
}

TEST_CASE("FLIP can be left out, unless it is the limit") {
    CHECK_FALSE(compare_images(grey, spotted(), {}, FlipUse::OnlyAsLimit).flip);
    CHECK(compare_images(grey, spotted(), {.max_flip = 1}, FlipUse::OnlyAsLimit).flip > 0);
}

TEST_CASE("alpha counts, and the colour of an invisible pixel does not") {
    CHECK(compare_images(flat({255, 0, 0, 0}), flat({0, 9, 0, 0})).match);
    CHECK_FALSE(compare_images(flat({7, 0, 0, 1}), flat({8, 0, 0, 1})).match);
    CHECK_FALSE(compare_images(grey, flat({100, 100, 100, 254})).match);
    for (const Rgba8 color : {Rgba8{0, 0, 0, 255}, Rgba8{255, 255, 255, 255}}) {
        const Comparison found = compare_images(flat(color), flat({color.r, color.g, color.b, 0}));
        CHECK(found.max_diff == 255);
        CHECK(*found.psnr == Approx(0));
        CHECK(*found.flip > 0.9);
    }
}

TEST_CASE("images of different sizes differ under any limit") {
    const Comparison found =
        compare_images(grey, flat({100, 100, 100, 255}, {20, 5}), {.max_diff = 255, .max_pixels_percent = 100});
    CHECK_FALSE(found.match);
    CHECK(found.pixels == 150);
    CHECK(found.different_pixels == 100);
    CHECK_FALSE(compare_images(grey, Image16(), {.max_flip = 1}).match);
}

TEST_CASE("the least difference stands out in the diff picture, and an ignored one looks different") {
    Image16 nudged = grey;
    ++nudged.at(5, 5).g;
    const Image picture = diff_picture(grey, nudged);
    CHECK(picture.at(0, 0).r == picture.at(0, 0).g);
    CHECK(picture.at(5, 5).r > picture.at(0, 0).r + 128);

    const Rgba8 ignored = diff_picture(grey, nudged, {.max_diff = 1}).at(5, 5);
    CHECK(ignored.b > ignored.r + 128);
}

TEST_CASE("how a PNG stores its pixels does not count, but its sixteenth bit does") {
    const Scratch folder;
    const auto read = [&](const PngLayout& layout, const std::string& pixel) {
        return read_image_to_compare(folder.write("a.png", png_file(layout, zlib_stored('\0' + pixel))));
    };
    const Image16 expected = flat({'U', 'U', 'U', 255}, {1, 1});
    CHECK(read_image_to_compare(folder.write("a.ppm", "P6 1 1 255 UUU")) == expected);
    CHECK(read({.color_type = 0}, "U") == expected);
    CHECK(read({.depth = 2, .color_type = 0}, "\x40") == expected);
    CHECK(read({.color_type = 2}, "UUU") == expected);
    CHECK(read({.color_type = 3, .chunks = png_chunk("PLTE", "abcUUU")}, "\1") == expected);
    CHECK(read({.color_type = 4}, "U\xff") == expected);
    CHECK(read({.color_type = 6, .interlace = 1}, "UUU\xff") == expected);
    CHECK(read({.depth = 16, .color_type = 2}, "UUUUUU") == expected);

    const Comparison found = compare_images(expected, read({.depth = 16, .color_type = 2}, "UUUVUU"));
    CHECK_FALSE(found.match);
    CHECK(found.max_diff == Approx(1.0 / 257));
}

TEST_CASE("a file that cannot be compared truly is refused with its cause") {
    const Scratch folder;
    const auto says = [&](const std::string& bytes, std::string_view cause) {
        return error_of([&] { (void)read_image_to_compare(folder.write("a", bytes)); }).find(cause) !=
               std::string::npos;
    };
    std::string damaged = png_file({}, zlib_stored({0, 1}));
    damaged[damaged.size() - 13] ^= 1;
    CHECK(says(damaged, "wrong checksum"));
    CHECK(says("P6 1 1 65535 aabbcc", "sixteen-bit PNM"));
    CHECK(says("P6 2 1 255 abcde", "ends early"));
    CHECK(says("version https://git-lfs.github.com/spec/v1\n", "git lfs pull"));
    CHECK(says("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\nabcd", "above white"));
}

}  // namespace
}  // namespace tessera::test
