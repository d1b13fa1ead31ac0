#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include <tessera/image/image.hpp>
#include <tessera/image/test_limits.hpp>
#include <tessera/math/rect.hpp>

namespace tessera {

// Two pixels are as far apart as their furthest channels, shown over black or over white, whichever is worse.
// So alpha counts, and the colour of a wholly transparent pixel does not. Images of different sizes are laid on each
// other at the top left, and a pixel that only one of them has is as far off as can be.

struct Comparison {
    bool match = false;  ///< Whether the sizes are equal and the difference is within the limits.
    ivec2 expected_size{0};
    ivec2 actual_size{0};
    std::uint64_t pixels = 0;            ///< That either image has.
    std::uint64_t changed_pixels = 0;    ///< That differ at all.
    std::uint64_t different_pixels = 0;  ///< That differ by more than `TestLimits::max_diff`.
    Rect region;                         ///< Around the different pixels.
    double max_diff = 0;                 ///< Of 255. It has a fraction at sixteen bits, and under alpha.
    std::optional<double> psnr;          ///< In decibels, over red, green and blue. None for equal images.
    std::optional<double> flip;          ///< The mean FLIP error. None if left out, or if the sizes differ.

    [[nodiscard]] bool same_size() const { return expected_size == actual_size; }
};

/// FLIP takes several times as long as all other measures together.
enum class FlipUse : std::uint8_t { Always, OnlyAsLimit };

[[nodiscard]] Comparison compare_images(const Image16& expected, const Image16& actual, const TestLimits& limits = {},
                                        FlipUse flip = FlipUse::Always);

/// 1 for each pixel of `actual` that counts as different, and 0 for the others.
[[nodiscard]] Grid<std::uint8_t> different_pixels(const Image16& expected, const Image16& actual,
                                                  const TestLimits& limits = {});

/// `actual` in dark grey. Different pixels run from magenta, for one level or less, through orange at 16 to yellow at
/// 255. Those that the limits ignore are blue.
[[nodiscard]] Image diff_picture(const Image16& expected, const Image16& actual, const TestLimits& limits = {});

/// Reads an image at its full depth. Throws `Error` if it is damaged, or if its values would not survive.
[[nodiscard]] Image16 read_image_to_compare(const std::filesystem::path& path);
[[nodiscard]] Image16 decode_image_to_compare(std::string_view bytes, std::string_view name);

}  // namespace tessera
