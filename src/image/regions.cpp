#include <algorithm>
#include <sstream>

#include <fmt/core.h>
#include <libdeflate.h>

#include <tessera/base/error.hpp>
#include <tessera/base/file.hpp>
#include <tessera/base/limits.hpp>
#include <tessera/image/decode.hpp>
#include <tessera/image/png.hpp>
#include <tessera/image/regions.hpp>

namespace tessera {
namespace {

using namespace std::string_view_literals;

// The chunk follows the header. Its text is "X Y WIDTH HEIGHT;", with the size of the whole picture.
constexpr std::size_t header_bytes = 33;
constexpr std::string_view chunk_start = "tEXttessera region\0"sv;

std::string big_endian_bytes(std::size_t value) {
    return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U), static_cast<char>(value >> 8U),
            static_cast<char>(value)};
}

struct Region {
    Image part;
    ivec2 corner{0};
    ivec2 whole{0};
};

Region read_region(const std::filesystem::path& path) {
    const std::string bytes = read_file(path);
    Region region{decode_image(bytes, path.string())};
    auto& [part, corner, whole] = region;
    const std::size_t start = bytes.find(chunk_start);
    std::istringstream text(start == std::string::npos ? "" : bytes.substr(start + chunk_start.size(), 64));
    const bool placed = text >> corner.x >> corner.y >> whole.x >> whole.y && std::min(corner.x, corner.y) >= 0 &&
                        std::min(whole.x, whole.y) > 0 && std::max(whole.x, whole.y) <= limits::image_side &&
                        corner.x <= whole.x - part.width && corner.y <= whole.y - part.height;
    if (!placed) throw Error(fmt::format("{}: this is not a picture that `render --region` wrote", path.string()));
    return region;
}

}  // namespace

std::string encode_region_png(const Image& part, ivec2 corner, ivec2 whole) {
    const std::string chunk = fmt::format("{}{} {} {} {};", chunk_start, corner.x, corner.y, whole.x, whole.y);
    const std::string check = big_endian_bytes(libdeflate_crc32(0, chunk.data(), chunk.size()));
    return encode_png(part).insert(header_bytes, big_endian_bytes(chunk.size() - 4) + chunk + check);
}

Image join_regions(std::span<const std::filesystem::path> paths) {
    Image picture;
    Grid<std::uint8_t> filled;
    for (const std::filesystem::path& path : paths) {
        const auto [part, corner, whole] = read_region(path);
        if (picture.pixels.empty()) {
            picture = Image(whole);
            filled = Grid<std::uint8_t>(whole);
        }
        if (whole != picture.size()) {
            throw Error(fmt::format("{}: this is part of a {}x{} picture, and {} of a {}x{} one", path.string(),
                                    whole.x, whole.y, paths[0].string(), picture.width, picture.height));
        }
        for (int y = corner.y; y < corner.y + part.height; ++y) {
            for (int x = corner.x; x < corner.x + part.width; ++x) {
                const Rgba8 pixel = part.at(x - corner.x, y - corner.y);
                if (filled.at(x, y) != 0 && picture.at(x, y) != pixel) {
                    throw Error(fmt::format("{}: pixel {},{} differs in another region, so they are not of one picture",
                                            path.string(), x, y));
                }
                picture.at(x, y) = pixel;
                filled.at(x, y) = 1;
            }
        }
    }
    if (const auto gap = std::ranges::find(filled.pixels, 0); gap != filled.pixels.end()) {
        const auto index = gap - filled.pixels.begin();
        throw Error(fmt::format("no region holds pixel {},{} of the {}x{} picture: render the missing part",
                                index % picture.width, index / picture.width, picture.width, picture.height));
    }
    return picture;
}

}  // namespace tessera
