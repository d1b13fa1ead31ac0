#include <algorithm>
#include <climits>
#include <cstring>
#include <memory>

#include <fmt/core.h>
#include <math.h>  // Before `pow` is redefined below.
#include <webp/decode.h>

#include <tessera/math/repeatable.hpp>

#define pow tessera::repeatable::pow  // Keeps the C library's out of the program.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_FAILURE_USERMSG
#define STBI_NO_STDIO
#include <stb_image.h>
#undef pow

#include <tessera/base/error.hpp>
#include <tessera/base/file.hpp>
#include <tessera/base/limits.hpp>
#include <tessera/image/color.hpp>
#include <tessera/image/decode.hpp>

#include "image/png_decode.hpp"

namespace tessera {
namespace {

const std::uint8_t* start_of(std::string_view bytes) { return reinterpret_cast<const std::uint8_t*>(bytes.data()); }
int length_of(std::string_view bytes) { return static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX)); }
bool is_webp(std::string_view bytes) { return bytes.size() >= 12 && bytes.substr(8, 4) == "WEBP"; }

[[noreturn]] void fail(std::string_view name, const char* cause) {
    throw Error(fmt::format("{}: cannot decode the image: {}", name, cause != nullptr ? cause : "it is malformed"));
}

/// stb_image reads past its buffer for a sixteen-bit PNM, and returns uninitialised memory for one that is cut short.
void check_pnm(std::string_view bytes, std::string_view name) {
    stbi__context file;
    stbi__start_mem(&file, start_of(bytes), length_of(bytes));
    int width = 0, height = 0, channels = 0;
    const int bits = stbi__pnm_info(&file, &width, &height, &channels);
    if (bits == 16) fail(name, "sixteen-bit PNM is not supported; save it as a PNG");
    if (bits == 8 && file.img_buffer_end - file.img_buffer < width * height * channels) fail(name, "it ends early");
}

template <class Value, class Loader>
Grid<Value> decode_with_stb(Loader load, std::string_view bytes, std::string_view name) {
    ivec2 size = image_size(bytes, name);
    check_pnm(bytes, name);
    const std::unique_ptr<void, void (*)(void*)> pixels(
        load(start_of(bytes), length_of(bytes), &size.x, &size.y, nullptr, 4), stbi_image_free);
    if (!pixels) fail(name, stbi_failure_reason());
    Grid<Value> image(size);
    std::memcpy(static_cast<void*>(image.pixels.data()), pixels.get(), image.pixels.size() * sizeof(Value));
    return image;
}

template <class To, class From, class Convert>
Grid<To> converted(const Grid<From>& image, Convert convert) {
    Grid<To> result(image.size());
    std::ranges::transform(image.pixels, result.pixels.begin(), convert);
    return result;
}

}  // namespace

ivec2 image_size(std::string_view bytes, std::string_view name) {
    if (bytes.starts_with("\xABKTX")) fail(name, "KTX2 textures are not supported; use PNG, JPEG or WebP");
    ivec2 size(0);
    if (is_webp(bytes)) {
        if (WebPGetInfo(start_of(bytes), bytes.size(), &size.x, &size.y) == 0) fail(name, "corrupt WebP");
    } else if (stbi_info_from_memory(start_of(bytes), length_of(bytes), &size.x, &size.y, nullptr) == 0) {
        fail(name, stbi_failure_reason());
    }
    size = glm::abs(size);  // A BMP that is stored from the top has a negative height.
    if (size.x <= 0 || size.y <= 0) fail(name, "it has no pixels");
    if (size.x > limits::texture_side || size.y > limits::texture_side) {
        throw Error(fmt::format("{}: the image is {}x{}, and the limit is {} a side", name, size.x, size.y,
                                limits::texture_side));
    }
    // Of all that stb_image reads, a PNG of one bit packs tightest: eight pixels to a byte, deflated by 1032.
    if (!is_webp(bytes) && std::size_t{1} * size.x * size.y > bytes.size() * 8 * 1032)
        fail(name, "its header claims more pixels than its bytes can hold");
    return size;
}

bool is_radiance_image(std::string_view bytes) {
    return stbi_is_hdr_from_memory(start_of(bytes), length_of(bytes)) != 0;
}

Image decode_image(std::string_view bytes, std::string_view name) {
    // stb would tone-map with libm's pow.
    if (is_radiance_image(bytes)) return converted<Rgba8>(decode_radiance_image(bytes, name), encode_color);
    if (std::optional<Image> image = decode_common_png(bytes)) return std::move(*image);
    if (!is_webp(bytes)) return decode_with_stb<Rgba8>(stbi_load_from_memory, bytes, name);

    Image image(image_size(bytes, name));
    if (WebPDecodeRGBAInto(start_of(bytes), bytes.size(), &image.pixels[0].r, image.pixels.size() * sizeof(Rgba8),
                           image.width * static_cast<int>(sizeof(Rgba8))) == nullptr) {
        fail(name, "corrupt WebP");
    }
    return image;
}

Image16 decode_image16(std::string_view bytes, std::string_view name) {
    if (stbi_is_16_bit_from_memory(start_of(bytes), length_of(bytes)) != 0) {
        return decode_with_stb<Rgba16>(stbi_load_16_from_memory, bytes, name);
    }
    return widened(decode_image(bytes, name));
}

Image16 widened(const Image& image) {
    return converted<Rgba16>(image, [](Rgba8 pixel) {
        const auto wide = [](std::uint8_t value) { return static_cast<std::uint16_t>(value * 257); };
        return Rgba16{wide(pixel.r), wide(pixel.g), wide(pixel.b), wide(pixel.a)};
    });
}

LinearImage decode_radiance_image(std::string_view bytes, std::string_view name) {
    return decode_with_stb<vec4>(stbi_loadf_from_memory, bytes, name);
}

Image read_image(const std::filesystem::path& path) { return decode_image(read_file(path), path.string()); }

}  // namespace tessera
