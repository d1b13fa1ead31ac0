#pragma once

#include <array>
#include <string_view>

// How scenes and explanations spell the enums of state.hpp, in the order of their values.

namespace tessera::state_names {

inline constexpr auto comparisons = std::to_array<std::string_view>(
    {"never", "less", "equal", "less_equal", "greater", "not_equal", "greater_equal", "always"});

inline constexpr auto stencil_ops = std::to_array<std::string_view>(
    {"keep", "zero", "replace", "increment", "decrement", "increment_wrap", "decrement_wrap", "invert"});

inline constexpr auto stencil_scopes = std::to_array<std::string_view>({"frame", "material", "object"});

inline constexpr auto blend_factors = std::to_array<std::string_view>(
    {"zero", "one", "src_color", "one_minus_src_color", "dst_color", "one_minus_dst_color", "src_alpha",
     "one_minus_src_alpha", "dst_alpha", "one_minus_dst_alpha", "constant_color", "one_minus_constant_color",
     "constant_alpha", "one_minus_constant_alpha", "src_alpha_saturate"});

inline constexpr auto blend_ops =
    std::to_array<std::string_view>({"add", "subtract", "reverse_subtract", "min", "max"});

/// `of(comparisons, Compare::Less)` is "less".
template <std::size_t Count, class Enum>
constexpr std::string_view of(const std::array<std::string_view, Count>& names, Enum value) {
    return names[static_cast<std::size_t>(value)];
}

}  // namespace tessera::state_names
