#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tessera {

enum class PlyType : std::uint8_t { Int8, Uint8, Int16, Uint16, Int32, Uint32, Int64, Uint64, Float32, Float64 };

[[nodiscard]] constexpr std::size_t size_of(PlyType type) {
    if (type == PlyType::Float32) return 4;
    return type == PlyType::Float64 ? 8 : std::size_t{1} << (static_cast<unsigned>(type) / 2);
}

struct PlyProperty {
    std::string name;  ///< In lower case.
    PlyType type = PlyType::Float32;
    bool list = false;
    PlyType length_type = PlyType::Uint8;
};

struct PlyElement {
    static constexpr std::size_t absent = ~std::size_t{0};

    std::string name;
    std::size_t count = 0;  ///< No more than the file has room for.
    std::vector<PlyProperty> properties;

    /// The number of the first property with one of these names, or `absent`.
    [[nodiscard]] std::size_t find(std::initializer_list<std::string_view> names, bool list = false) const;
};

enum class PlyEncoding : std::uint8_t { Text, LittleEndian, BigEndian };

struct PlyHeader {
    PlyEncoding encoding = PlyEncoding::Text;
    std::vector<PlyElement> elements;
    std::vector<std::string> textures;  ///< From `comment TextureFile`.
    std::size_t size = 0;               ///< In bytes.
};

/// Skips lines that it does not know. Throws `Error` for a malformed header.
[[nodiscard]] PlyHeader read_ply_header(std::string_view bytes);

}  // namespace tessera
