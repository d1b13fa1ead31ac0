#include "image/png_decode.hpp"

#include <doctest/doctest.h>

#include <tessera/image/decode.hpp>

#include "support/png_bytes.hpp"
#include "support/random.hpp"

namespace tessera::test {
namespace {

TEST_CASE("the quick PNG decoder gives stb_image's pixels under every row filter") {
    Random random(3);
    for (int round = 0; round < 60; ++round) {
        const std::uint32_t width = 1 + random.below(20);
        const std::uint32_t channels = 3 + round % 2;
        const int spread = random.pick({3, 256});  // Small steps make ties in Paeth's rule.
        std::string rows;
        for (int y = 0; y < 12; ++y) {
            rows += static_cast<char>(random.below(5));
            for (std::uint32_t i = 0; i < width * channels; ++i) rows += static_cast<char>(random.below(spread) - 1);
        }
        const std::string file = png_file({width, 12, 8, channels == 3 ? '\2' : '\6'}, zlib_stored(rows));
        std::string wrong_checksum = file;
        wrong_checksum.back() ^= 1;

        REQUIRE(!decode_common_png(wrong_checksum));
        CHECK(decode_common_png(file) == decode_image(wrong_checksum, "stb"));
    }
}

}  // namespace
}  // namespace tessera::test
