#include <array>

#include <tessera/image/color.hpp>
#include <tessera/math/repeatable.hpp>

namespace tessera {

double linear_from_srgb(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : repeatable::pow((encoded + 0.055) / 1.055, 2.4);
}

double srgb_from_linear(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * repeatable::pow(linear, 1 / 2.4) - 0.055;
}

dvec4 decode_color(Rgba8 color) {
    static const std::array<double, 256> linear = [] {
        std::array<double, 256> table{};
        for (int i = 0; i < 255; ++i) table[i] = linear_from_srgb(i / 255.0);
        table[255] = 1;
        return table;
    }();
    return {linear[color.r], linear[color.g], linear[color.b], color.a / 255.0};
}

Rgba8 encode_color(const dvec4& linear) {
    const auto byte = [](double value) {
        return static_cast<std::uint8_t>(value > 0 ? std::round(glm::min(value, 1.0) * 255) : 0);
    };
    return {byte(srgb_from_linear(linear.r)), byte(srgb_from_linear(linear.g)), byte(srgb_from_linear(linear.b)),
            byte(linear.a)};
}

}  // namespace tessera
