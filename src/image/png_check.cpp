#include "image/png_check.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <string>

#include <fmt/core.h>
#include <libdeflate.h>

#include <tessera/base/buffer.hpp>
#include <tessera/base/error.hpp>
#include <tessera/base/limits.hpp>

namespace tessera {
namespace {

constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";

[[noreturn]] void fail_as_damaged(std::string_view name, std::string_view cause) {
    throw Error(fmt::format("{}: the PNG is damaged: {}", name, cause));
}

std::uint32_t big_endian(std::string_view bytes) {
    std::uint32_t value = 0;
    for (const char byte : bytes.substr(0, 4)) value = value << 8U | static_cast<std::uint8_t>(byte);
    return value;
}

struct Chunk {
    std::string_view type;
    std::string_view data;
};

/// A chunk is the length of its data, its type, the data, and the CRC of type and data.
Chunk next_chunk(std::string_view bytes, std::size_t& offset, std::string_view name) {
    constexpr std::size_t frame = 12;
    const std::string_view rest = bytes.substr(offset);
    const std::size_t length = big_endian(rest);
    if (rest.size() < frame || length > rest.size() - frame) fail_as_damaged(name, "it ends early");

    const std::string_view summed = rest.substr(4, 4 + length);
    if (libdeflate_crc32(0, summed.data(), summed.size()) != big_endian(rest.substr(8 + length))) {
        fail_as_damaged(name, fmt::format("the chunk at byte {} has a wrong checksum", offset));
    }
    offset += frame + length;
    return {summed.substr(0, 4), summed.substr(4)};
}

/// The bytes that the header's picture takes before compression.
std::uint64_t filtered_size(std::string_view header, std::string_view name) {
    const std::uint64_t width = big_endian(header);
    const std::uint64_t height = big_endian(header.substr(4));
    if (width > limits::texture_side || height > limits::texture_side) {
        throw Error(fmt::format("{}: the image is {}x{}, and the limit is {} a side", name, width, height,
                                limits::texture_side));
    }
    const unsigned depth = static_cast<std::uint8_t>(header[8]);
    const unsigned color_type = static_cast<std::uint8_t>(header[9]);
    constexpr std::array<unsigned, 7> channels{1, 0, 3, 1, 2, 0, 4};
    if (width == 0 || height == 0 || depth == 0 || depth > 16 || color_type >= channels.size() ||
        channels[color_type] == 0) {
        fail_as_damaged(name, "its header is invalid");
    }

    // A pass holds every `step`th pixel from `first` on. Each of its rows begins with the number of a filter.
    const auto pass = [&](unsigned first_x, unsigned first_y, unsigned step_x, unsigned step_y) -> std::uint64_t {
        const std::uint64_t columns = (width + step_x - 1 - first_x) / step_x;
        const std::uint64_t rows = (height + step_y - 1 - first_y) / step_y;
        return columns == 0 ? 0 : rows * (1 + (columns * channels[color_type] * depth + 7) / 8);
    };
    const bool interlaced = header[12] != 0;
    if (!interlaced) return pass(0, 0, 1, 1);
    return pass(0, 0, 8, 8) + pass(4, 0, 8, 8) + pass(0, 4, 4, 8) + pass(2, 0, 4, 4) + pass(0, 2, 2, 4) +
           pass(1, 0, 2, 2) + pass(0, 1, 1, 2);
}

Buffer<std::uint8_t> inflate(std::string_view compressed, std::uint64_t size, std::string_view name) {
    constexpr std::uint64_t best_deflate_ratio = 1032;
    constexpr std::string_view too_little = "it has less pixel data than its header says";
    if (size > compressed.size() * best_deflate_ratio) fail_as_damaged(name, too_little);

    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!decompressor) throw std::bad_alloc();
    const std::size_t room = size + size / 8 + 4096;  // Some encoders pad the data, and decoders allow it.
    Buffer<std::uint8_t> filtered(room);
    std::size_t found = 0;
    const libdeflate_result result = libdeflate_zlib_decompress(decompressor.get(), compressed.data(),
                                                                compressed.size(), filtered.data(), room, &found);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE) fail_as_damaged(name, "it has more pixel data than its header says");
    if (result != LIBDEFLATE_SUCCESS) fail_as_damaged(name, "its pixel data is malformed or has a wrong checksum");
    if (found < size) fail_as_damaged(name, too_little);
    return filtered;
}

}  // namespace

bool is_png(std::string_view bytes) { return bytes.starts_with(signature); }

PngContent check_png(std::string_view bytes, std::string_view name) {
    if (!is_png(bytes)) fail_as_damaged(name, "its signature is wrong");
    std::size_t offset = signature.size();
    Chunk chunk = next_chunk(bytes, offset, name);
    if (chunk.type != "IHDR" || chunk.data.size() != 13) fail_as_damaged(name, "it does not begin with a header");
    const std::uint64_t size = filtered_size(chunk.data, name);

    PngContent content{.size = {big_endian(chunk.data), big_endian(chunk.data.substr(4))},
                       .color_type = static_cast<std::uint8_t>(chunk.data[9])};

    std::string compressed;
    while (chunk.type != "IEND") {
        chunk = next_chunk(bytes, offset, name);
        if (chunk.type == "IDAT") compressed += chunk.data;
        if (chunk.type == "tRNS") content.color_key = true;
    }
    content.filtered = inflate(compressed, size, name);
    return content;
}

}  // namespace tessera
