#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <tessera/shader/wide/isa.hpp>

/// The operations on one register, for a register of one lane. This file defines what each of them means, and
/// native_vector.hpp gives the same bits faster.
namespace tessera::inline TESSERA_ISA::native {

inline constexpr int width = 1;

using F = float;
using I = std::int32_t;
using M = bool;

inline std::uint32_t wrapping(I a) { return static_cast<std::uint32_t>(a); }

template <class T>
T splat(T value) {
    return value;
}
template <class T>
T load(const T* from) {
    return *from;
}
template <class T>
void store(T value, T* to) {
    *to = value;
}

inline F add(F a, F b) { return a + b; }
inline F subtract(F a, F b) { return a - b; }
inline F multiply(F a, F b) { return a * b; }
inline F divide(F a, F b) { return a / b; }
inline F negate(F a) { return -a; }
inline F fma(F a, F b, F c) { return std::fma(a, b, c); }
inline F sqrt(F a) { return std::sqrt(a); }
inline F floor(F a) { return std::floor(a); }

/// Integers wrap around.
inline I add(I a, I b) { return static_cast<I>(wrapping(a) + wrapping(b)); }
inline I subtract(I a, I b) { return static_cast<I>(wrapping(a) - wrapping(b)); }
inline I multiply(I a, I b) { return static_cast<I>(wrapping(a) * wrapping(b)); }
inline I negate(I a) { return subtract(0, a); }
inline I bit_and(I a, I b) { return a & b; }
inline I bit_or(I a, I b) { return a | b; }
inline I bit_xor(I a, I b) { return a ^ b; }
inline I shift_left(I a, int bits) { return a << bits; }
inline I shift_right(I a, int bits) { return a >> bits; }
inline I shift_right_each(I a, I bits) { return a >> bits; }

/// Where either side is NaN, or both are zero, these give `b`.
template <class T>
T min(T a, T b) {
    return a < b ? a : b;
}
template <class T>
T max(T a, T b) {
    return a > b ? a : b;
}

template <class T>
M less(T a, T b) {
    return a < b;
}
template <class T>
M less_equal(T a, T b) {
    return a <= b;
}
template <class T>
M equal(T a, T b) {
    return a == b;
}
template <class T>
T select(M mask, T yes, T no) {
    return mask ? yes : no;
}

inline M both(M a, M b) { return a && b; }
inline M either(M a, M b) { return a || b; }
inline M invert(M a) { return !a; }

/// Bit n stands for lane n. Bits past the last lane are ignored.
inline unsigned to_bits(M mask) { return mask ? 1 : 0; }
inline M from_bits(unsigned bits) { return (bits & 1U) != 0; }

inline F to_float(I a) { return static_cast<F>(a); }
inline I bits_of(F a) { return std::bit_cast<I>(a); }
inline F float_from_bits(I a) { return std::bit_cast<F>(a); }

/// For values that fit. `round` takes ties to even.
inline I truncate(F a) { return static_cast<I>(a); }
inline I round(F a) { return static_cast<I>(std::nearbyint(a)); }

/// `a + (b − a) · t / 2¹⁵`, rounded, on each 16-bit half. All halves are below 2¹⁵.
inline I mix_halves(I a, I b, I t) {
    const auto mix = [](I from, I to, I weight) { return from + (((to - from) * weight + 0x4000) >> 15); };
    return mix(a & 0xFFFF, b & 0xFFFF, t & 0xFFFF) | mix(a >> 16, b >> 16, t >> 16) << 16;
}

/// `row[index]` in each lane, for indices below `width`. All of `row[0, width)` may be read.
inline F load_permuted(const float* row, I index) { return row[index]; }

/// `table[index]` in each lane, for a table of 16.
inline I look_up(const I* table, I index) { return table[index]; }

/// In each lane of `bits`, how many lanes of `bits` come before it. Elsewhere, any index below `width`.
inline I ranks(unsigned /*bits*/) { return 0; }

/// Stores the lanes of `bits` side by side. All of `to[0, width)` may be written.
template <class T>
void store_packed(T value, unsigned /*bits*/, T* to) {
    *to = value;
}

struct Words {
    I a, b, c, d;
};

/// Reads four consecutive words for each lane, `index[lane] · Stride` bytes in.
template <std::size_t Stride, class Index>
Words load_records(const void* base, const Index* index) {
    Words words;
    std::memcpy(&words, static_cast<const char*>(base) + index[0] * Stride, sizeof words);
    return words;
}

/// The highest of the 4×4 values from `values[index[lane]]` on, none of which is NaN.
inline F highest_in_square(const float* values, std::ptrdiff_t row_length, const std::uint32_t* index) {
    F highest = values[index[0]];
    for (int i = 1; i < 16; ++i) highest = max(values[index[0] + i / 4 * row_length + i % 4], highest);
    return highest;
}

/// For texels of two words: mixes number `index[lane]` of each row with the next, and then the upper with the lower.
inline void filter_texels(const void* upper, const void* lower, const std::uint32_t* index, I across, I down, I& first,
                          I& second) {
    const auto mix = [](I from, I to, I weight) { return mix_halves(from, to, weight | weight << 16); };
    const Words top = load_records<8>(upper, index);
    const Words bottom = load_records<8>(lower, index);
    first = mix(mix(top.a, top.c, across), mix(bottom.a, bottom.c, across), down);
    second = mix(mix(top.b, top.d, across), mix(bottom.b, bottom.d, across), down);
}

/// Writes four consecutive words for each lane, lane after lane.
inline void store_pairs(I a, I b, I* to) {
    to[0] = a;
    to[1] = b;
}

inline void store_records(I a, I b, I c, I d, I* to) {
    to[0] = a;
    to[1] = b;
    to[2] = c;
    to[3] = d;
}

}  // namespace tessera::inline TESSERA_ISA::native
