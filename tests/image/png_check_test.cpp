#include "image/png_check.hpp"

#include <doctest/doctest.h>

#include "support/png_bytes.hpp"
#include "support/scratch.hpp"

namespace tessera::test {
namespace {

std::string fault_of(const std::string& bytes) {
    return error_of([&] { check_png(bytes, "a.png"); });
}

bool says(const std::string& message, std::string_view part) { return message.find(part) != std::string::npos; }

const std::string rows{0, 1, 2, 0, 3, 4};
const std::string whole = png_file({.width = 2, .height = 2}, zlib_stored(rows));

TEST_CASE("a whole PNG passes, also with bytes after its end") {
    CHECK(fault_of(whole).empty());
    CHECK(fault_of(whole + "\n").empty());
}

TEST_CASE("every flipped bit and every cut of a PNG is noticed") {
    for (std::size_t bit = 0; bit < whole.size() * 8; ++bit) {
        std::string damaged = whole;
        damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ 1 << bit % 8);
        CHECK(fault_of(damaged).starts_with("a.png: the PNG is damaged"));
        CHECK(fault_of(whole.substr(0, bit / 8)).starts_with("a.png: the PNG is damaged"));
    }
}

TEST_CASE("pixel data that was damaged before its chunk was summed is noticed") {
    std::string stream = zlib_stored(rows);
    stream[8] = 9;
    CHECK(says(fault_of(png_file({.width = 2, .height = 2}, stream)), "wrong checksum"));
}

TEST_CASE("the size in a PNG's header is held against its data and the limit") {
    CHECK(says(fault_of(png_file({.width = 2, .height = 3}, zlib_stored(rows))), "less pixel data"));
    CHECK(says(fault_of(png_file({.width = 16384, .height = 16384}, zlib_stored(rows))), "less pixel data"));
    CHECK(says(fault_of(png_file({.width = ~0U, .height = ~0U}, zlib_stored(rows))), "the limit is 16384"));
    CHECK(says(fault_of(png_file({}, zlib_stored(std::string(9000, 0)))), "more pixel data"));
}

TEST_CASE("an interlaced PNG needs a filter byte for each row of each pass") {
    // Eight by eight pixels make passes of 1, 1, 1, 2, 2, 4 and 4 rows.
    const PngLayout layout{.width = 8, .height = 8, .interlace = 1};
    CHECK(fault_of(png_file(layout, zlib_stored(std::string(64 + 15, 0)))).empty());
    CHECK(says(fault_of(png_file(layout, zlib_stored(std::string(64 + 14, 0)))), "less pixel data"));
}

}  // namespace
}  // namespace tessera::test
