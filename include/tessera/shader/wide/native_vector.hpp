#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#define HWY_IS_DEBUG_BUILD 0  // Its assertions would make unoptimised code need its library as well as its headers.
#include <hwy/highway.h>

#include <tessera/shader/wide/isa.hpp>

/// The operations on one vector register, from Highway. native_scalar.hpp defines what each of them means.
/// An intrinsic stands in only where Highway 1.0 lacks the operation, or pays for inputs that cannot occur.
namespace tessera::inline TESSERA_ISA::native {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::ScalableTag<T>;
using F = hn::Vec<Tag<float>>;
using I = hn::Vec<Tag<std::int32_t>>;
using M = hn::Mask<Tag<float>>;

struct Words {
    I a, b, c, d;
};

inline constexpr Tag<float> floats;
inline constexpr Tag<std::int32_t> ints;
inline constexpr int width = sizeof(F) / sizeof(float);
static_assert(width > 1, "Highway needs more flags for this instruction set: see cmake/instruction_sets.cmake");

template <class T>
TESSERA_INLINE auto splat(T value) {
    return hn::Set(Tag<T>(), value);
}
template <class T>
TESSERA_INLINE auto load(const T* from) {
    return hn::LoadU(Tag<T>(), from);
}
TESSERA_INLINE void store(F value, float* to) { hn::StoreU(value, floats, to); }
TESSERA_INLINE void store(I value, std::int32_t* to) { hn::StoreU(value, ints, to); }

template <class V>
TESSERA_INLINE V add(V a, V b) {
    return a + b;
}
template <class V>
TESSERA_INLINE V subtract(V a, V b) {
    return a - b;
}
template <class V>
TESSERA_INLINE V multiply(V a, V b) {
    return a * b;
}
template <class V>
TESSERA_INLINE V negate(V a) {
    return hn::Neg(a);
}
TESSERA_INLINE F divide(F a, F b) { return a / b; }
TESSERA_INLINE F fma(F a, F b, F c) { return hn::MulAdd(a, b, c); }
TESSERA_INLINE F sqrt(F a) { return hn::Sqrt(a); }
TESSERA_INLINE F floor(F a) { return hn::Floor(a); }

TESSERA_INLINE I bit_and(I a, I b) { return hn::And(a, b); }
TESSERA_INLINE I bit_or(I a, I b) { return hn::Or(a, b); }
TESSERA_INLINE I bit_xor(I a, I b) { return hn::Xor(a, b); }
TESSERA_INLINE I shift_left(I a, int bits) { return hn::ShiftLeftSame(a, bits); }
TESSERA_INLINE I shift_right(I a, int bits) { return hn::ShiftRightSame(a, bits); }
TESSERA_INLINE I shift_right_each(I a, I bits) { return a >> bits; }

TESSERA_INLINE M both(M a, M b) { return hn::And(a, b); }
TESSERA_INLINE M either(M a, M b) { return hn::Or(a, b); }
TESSERA_INLINE M invert(M a) { return hn::Not(a); }

template <class V>
TESSERA_INLINE M less(V a, V b) {
    return hn::RebindMask(floats, a < b);
}
template <class V>
TESSERA_INLINE M equal(V a, V b) {
    return hn::RebindMask(floats, a == b);
}
#if defined(TESSERA_AVX2)
// GCC cannot see that an intrinsic's mask is whole lanes, and compares it with zero again before each `select`.
TESSERA_INLINE M less(F a, F b) { return M{reinterpret_cast<__m256>(a.raw < b.raw)}; }
TESSERA_INLINE M equal(F a, F b) { return M{reinterpret_cast<__m256>(a.raw == b.raw)}; }
TESSERA_INLINE M less_equal(F a, F b) { return M{reinterpret_cast<__m256>(a.raw <= b.raw)}; }
#else
TESSERA_INLINE M less_equal(F a, F b) { return a <= b; }
#endif
TESSERA_INLINE M less_equal(I a, I b) { return invert(less(b, a)); }
template <class V>
TESSERA_INLINE V select(M mask, V yes, V no) {
    return hn::IfThenElse(hn::RebindMask(hn::DFromV<V>(), mask), yes, no);
}

TESSERA_INLINE I min(I a, I b) { return hn::Min(a, b); }
TESSERA_INLINE I max(I a, I b) { return hn::Max(a, b); }
#if HWY_ARCH_X86
TESSERA_INLINE F min(F a, F b) { return hn::Min(a, b); }
TESSERA_INLINE F max(F a, F b) { return hn::Max(a, b); }
#else
TESSERA_INLINE F min(F a, F b) { return select(less(a, b), a, b); }
TESSERA_INLINE F max(F a, F b) { return select(less(b, a), a, b); }
#endif

TESSERA_INLINE F to_float(I a) { return hn::ConvertTo(floats, a); }
TESSERA_INLINE I bits_of(F a) { return hn::BitCast(ints, a); }
TESSERA_INLINE F float_from_bits(I a) { return hn::BitCast(floats, a); }

TESSERA_INLINE I mix_halves(I a, I b, I t) {
    const Tag<std::int16_t> halves;
    const auto from = hn::BitCast(halves, a);
    return hn::BitCast(ints, from + hn::MulFixedPoint15(hn::BitCast(halves, b) - from, hn::BitCast(halves, t)));
}

TESSERA_INLINE F load_permuted(const float* row, I index) {
    return hn::TableLookupLanes(load(row), hn::IndicesFromVec(floats, index));
}

#if defined(TESSERA_AVX512)

TESSERA_INLINE unsigned to_bits(M mask) { return mask.raw; }
TESSERA_INLINE M from_bits(unsigned bits) { return M{static_cast<__mmask16>(bits)}; }
TESSERA_INLINE I truncate(F a) { return I{_mm512_maskz_cvttps_epi32(0xFFFF, a.raw)}; }
TESSERA_INLINE I round(F a) { return I{_mm512_maskz_cvtps_epi32(0xFFFF, a.raw)}; }
TESSERA_INLINE I look_up(const std::int32_t* table, I index) {
    return hn::TableLookupLanes(load(table), hn::IndicesFromVec(ints, index));
}
TESSERA_INLINE I ranks(unsigned bits) {
    const __m512i counting = _mm512_set_epi32(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
    return I{_mm512_maskz_expand_epi32(from_bits(bits).raw, counting)};
}
template <class V, class T>
TESSERA_INLINE void store_packed(V value, unsigned bits, T* to) {
    store(hn::Compress(value, hn::RebindMask(Tag<T>(), from_bits(bits))), to);
}

#else

inline constexpr unsigned lane_bits = (1U << width) - 1;

TESSERA_INLINE unsigned to_bits(M mask) {
    std::uint8_t bits[8];
    hn::StoreMaskBits(floats, mask, bits);
    return bits[0];
}
TESSERA_INLINE M from_bits(unsigned bits) {
    const std::uint8_t bytes[8] = {static_cast<std::uint8_t>(bits)};
    return hn::LoadMaskBits(floats, bytes);
}

#if defined(TESSERA_AVX2)
TESSERA_INLINE I truncate(F a) { return I{_mm256_cvttps_epi32(a.raw)}; }
TESSERA_INLINE I round(F a) { return I{_mm256_cvtps_epi32(a.raw)}; }
TESSERA_INLINE I look_up(const std::int32_t* table, I index) {
    const auto low_bits = hn::IndicesFromVec(ints, bit_and(index, splat(7)));
    return select(less(index, splat(8)), hn::TableLookupLanes(load(table), low_bits),
                  hn::TableLookupLanes(load(table + 8), low_bits));
}
#else
TESSERA_INLINE I truncate(F a) { return hn::ConvertTo(ints, a); }
TESSERA_INLINE I round(F a) { return hn::NearestInt(a); }
TESSERA_INLINE I look_up(const std::int32_t* table, I index) { return hn::GatherIndex(ints, table, index); }
#endif

/// A lane's number for each lane, for each set of lanes.
using LaneTable = std::array<std::array<std::uint8_t, width>, lane_bits + 1>;

inline constexpr auto rank_table = [] {
    LaneTable table{};
    for (unsigned bits = 0; bits <= lane_bits; ++bits) {
        for (int lane = 1; lane < width; ++lane)
            table[bits][lane] = table[bits][lane - 1] + ((bits >> (lane - 1)) & 1U);
    }
    return table;
}();

inline constexpr auto packing_table = [] {
    LaneTable table{};
    for (unsigned bits = 0; bits <= lane_bits; ++bits) {
        for (int lane = 0; lane < width; ++lane) table[bits][rank_table[bits][lane]] = lane;
    }
    return table;
}();

TESSERA_INLINE I lanes_from(const LaneTable& table, unsigned bits) {
    return hn::PromoteTo(ints, hn::LoadU(hn::Rebind<std::uint8_t, Tag<float>>(), table[bits & lane_bits].data()));
}

TESSERA_INLINE I ranks(unsigned bits) { return lanes_from(rank_table, bits); }

/// Highway's `Compress` has such a table too, but GCC copies it to the stack at every call.
template <class V, class T>
TESSERA_INLINE void store_packed(V value, unsigned bits, T* to) {
    store(hn::TableLookupLanes(value, hn::IndicesFromVec(Tag<T>(), lanes_from(packing_table, bits))), to);
}

#endif

/// The records of every fourth lane, one in each 128-bit block.
template <std::size_t Stride, class Index>
TESSERA_INLINE I load_blocks(const void* base, const Index* index) {
    const auto record = [&](int lane) __attribute__((always_inline)) {
        const char* bytes = static_cast<const char*>(base) + index[lane] * Stride;
        return hn::LoadU(hn::Full128<std::int32_t>(), reinterpret_cast<const std::int32_t*>(bytes)).raw;
    };
#if defined(TESSERA_AVX512)
    const __m512i two = _mm512_mask_broadcast_i32x4(_mm512_castsi128_si512(record(0)), 0x00F0, record(4));
    return I{_mm512_mask_broadcast_i32x4(_mm512_mask_broadcast_i32x4(two, 0x0F00, record(8)), 0xF000, record(12))};
#elif defined(TESSERA_AVX2)
    return I{_mm256_set_m128i(record(4), record(0))};
#else
    return I(record(0));
#endif
}

/// Turns four records in each block into one word of each record in each register.
TESSERA_INLINE Words transposed(I first, I second, I third, I fourth) {
    const Tag<std::int64_t> pairs;
    const auto ab_low = hn::BitCast(pairs, hn::InterleaveLower(ints, first, second));
    const auto cd_low = hn::BitCast(pairs, hn::InterleaveUpper(ints, first, second));
    const auto ab_high = hn::BitCast(pairs, hn::InterleaveLower(ints, third, fourth));
    const auto cd_high = hn::BitCast(pairs, hn::InterleaveUpper(ints, third, fourth));
    return {hn::BitCast(ints, hn::InterleaveLower(pairs, ab_low, ab_high)),
            hn::BitCast(ints, hn::InterleaveUpper(pairs, ab_low, ab_high)),
            hn::BitCast(ints, hn::InterleaveLower(pairs, cd_low, cd_high)),
            hn::BitCast(ints, hn::InterleaveUpper(pairs, cd_low, cd_high))};
}

/// One 128-bit load for each lane and a transposition cost a fraction of four gathers.
template <std::size_t Stride, class Index>
TESSERA_INLINE Words load_records(const void* base, const Index* index) {
    return transposed(load_blocks<Stride>(base, index), load_blocks<Stride>(base, index + 1),
                      load_blocks<Stride>(base, index + 2), load_blocks<Stride>(base, index + 3));
}

/// The rows are compared before they are transposed.
TESSERA_INLINE F highest_in_square(const float* values, std::ptrdiff_t row_length, const std::uint32_t* index) {
    const auto of_columns = [&](int lane) __attribute__((always_inline)) {
        const auto row = [&](int y) __attribute__((always_inline)) {
            return float_from_bits(load_blocks<sizeof(float)>(values + y * row_length, index + lane));
        };
        return bits_of(max(max(row(0), row(1)), max(row(2), row(3))));
    };
    const Words columns = transposed(of_columns(0), of_columns(1), of_columns(2), of_columns(3));
    return max(max(float_from_bits(columns.a), float_from_bits(columns.b)),
               max(float_from_bits(columns.c), float_from_bits(columns.d)));
}

/// In each block, the even (0) or the odd (1) words of `a`, and then those of `b`.
template <int Odd>
TESSERA_INLINE I alternate_words(I a, I b) {
#if defined(TESSERA_AVX512)
    return bits_of(F{_mm512_shuffle_ps(float_from_bits(a).raw, float_from_bits(b).raw, 0x88 + 0x55 * Odd)});
#elif defined(TESSERA_AVX2)
    return bits_of(F{_mm256_shuffle_ps(float_from_bits(a).raw, float_from_bits(b).raw, 0x88 + 0x55 * Odd)});
#else
    return Odd ? hn::ConcatOdd(ints, b, a) : hn::ConcatEven(ints, b, a);
#endif
}

/// Filters lanes `First` and `First + 1` of each block. Their texels stay whole, so only the result needs transposing.
template <int First>
TESSERA_INLINE I filter_two_lanes(const void* upper, const void* lower, const std::uint32_t* index, I across, I down) {
    constexpr std::int32_t own = 0x01000100 + First * 0x04040404, next = own + 0x04040404;
    alignas(16) static constexpr std::int32_t weight_bytes[4] = {own, own, next, next};
    const I spread = hn::LoadDup128(ints, weight_bytes);
    const auto along = [&](const void* row) __attribute__((always_inline)) {
        const Tag<std::int64_t> texels;
        const auto one = hn::BitCast(texels, load_blocks<8>(row, index + First));
        const auto other = hn::BitCast(texels, load_blocks<8>(row, index + First + 1));
        return mix_halves(hn::BitCast(ints, hn::InterleaveLower(texels, one, other)),
                          hn::BitCast(ints, hn::InterleaveUpper(texels, one, other)),
                          hn::TableLookupBytes(across, spread));
    };
    return mix_halves(along(upper), along(lower), hn::TableLookupBytes(down, spread));
}

TESSERA_INLINE void filter_texels(const void* upper, const void* lower, const std::uint32_t* index, I across, I down,
                                  I& first, I& second) {
    const I front = filter_two_lanes<0>(upper, lower, index, across, down);
    const I back = filter_two_lanes<2>(upper, lower, index, across, down);
    first = alternate_words<0>(front, back);
    second = alternate_words<1>(front, back);
}

TESSERA_INLINE void store_pairs(I a, I b, std::int32_t* to) { hn::StoreInterleaved2(a, b, ints, to); }
TESSERA_INLINE void store_records(I a, I b, I c, I d, std::int32_t* to) { hn::StoreInterleaved4(a, b, c, d, ints, to); }

}  // namespace tessera::inline TESSERA_ISA::native
