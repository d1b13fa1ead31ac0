#include "lab/controls.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <tessera/base/error.hpp>
#include <tessera/formats/scene_text.hpp>
#include <tessera/image/color.hpp>

namespace tessera::lab {
namespace {

using Kind = ParameterKind;

constexpr double largest_value = 1e30;
constexpr double brightest_color = 250;  ///< From 255, a scene's colour is taken for a mistake.

bool is_color(Kind kind) { return kind == Kind::Rgb || kind == Kind::Rgba; }

/// The sRGB bytes of a colour that has some, as one from a colour picker does.
std::optional<Rgba8> exact_bytes(const dvec4& color) {
    const Rgba8 bytes = encode_color(glm::min(color, 1.0));
    return glm::distance(decode_color(bytes), color) < 1e-7 ? std::optional(bytes) : std::nullopt;
}

}  // namespace

int Control::components() const {
    switch (declared.kind) {
        case Kind::Vector2: return 2;
        case Kind::Vector3:
        case Kind::OptionalVector3:
        case Kind::Direction:
        case Kind::Rgb: return 3;
        case Kind::Vector4:
        case Kind::Plane:
        case Kind::Rgba: return 4;
        default: return 1;
    }
}

dvec4 Control::checked(dvec4 wanted) const {
    const Kind kind = declared.kind;
    const auto require = [&](bool holds, std::string_view what) {
        if (!holds) throw Error(fmt::format("{} must be {}", key, what));
    };
    if (kind == Kind::Rgb) wanted.a = 1;
    for (int index = 0; index < components(); ++index) {
        Range range{std::max(declared.valid.min, -largest_value), std::min(declared.valid.max, largest_value)};
        if (is_color(kind)) range = {0, index == 3 ? 1 : std::min(range.max, brightest_color)};
        if (kind == Kind::Flag) range = {0, 1};
        if (kind == Kind::Choice) range = {0, static_cast<double>(declared.choices.size()) - 1};
        if (kind == Kind::Integer) range = {std::max(range.min, -1e9), std::min(range.max, 1e9)};
        require(wanted[index] >= range.min && wanted[index] <= range.max,
                fmt::format("from {:g} to {:g}", range.min, range.max));
    }
    if (kind == Kind::Flag || kind == Kind::Choice || kind == Kind::Integer || kind == Kind::LightIndex)
        require(wanted.x == std::floor(wanted.x), "a whole number");
    if (const std::vector<int>& allowed = declared.valid_integers; !allowed.empty())
        require(std::ranges::count(allowed, wanted.x) != 0, fmt::format("one of {}", fmt::join(allowed, ", ")));
    if (kind == Kind::Direction || kind == Kind::Plane)
        require(glm::length(dvec3(wanted)) > 1e-9, "a direction, which is not all zeros");

    const std::optional<Rgba8> bytes = is_color(kind) ? exact_bytes(wanted) : std::nullopt;
    return bytes ? decode_color(*bytes) : wanted + 0.0;
}

Override Control::change(const dvec4& checked_value) const {
    const std::span numbers(&checked_value[0], components());
    const auto as_toml = [&]() -> std::string {
        if (declared.kind == Kind::Flag) return numbers[0] != 0 ? "true" : "false";
        if (declared.kind == Kind::Choice) return toml_string(declared.choices[static_cast<std::size_t>(numbers[0])]);
        if (numbers.size() == 1) return fmt::to_string(numbers[0]);
        if (!is_color(declared.kind)) return fmt::format("[{}]", fmt::join(numbers, ","));
        const std::optional<Rgba8> bytes = exact_bytes(checked_value);
        // Whole numbers without a decimal point would be taken for bytes.
        if (!bytes) return fmt::format("[{:#}]", fmt::join(numbers, ","));
        const std::array channels{bytes->r, bytes->g, bytes->b, bytes->a};
        return fmt::format("\"#{:02x}\"", fmt::join(std::span(channels).first(bytes->a == 255 ? 3 : 4), ""));
    };
    return key + "=" + as_toml();
}

}  // namespace tessera::lab
