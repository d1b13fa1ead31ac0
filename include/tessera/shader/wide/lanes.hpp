#pragma once

#include <cstdint>
#include <type_traits>

#include <tessera/shader/wide/isa.hpp>

#if defined(TESSERA_SCALAR)
#include <tessera/shader/wide/native_scalar.hpp>
#else
#include <tessera/shader/wide/native_vector.hpp>
#endif

/// Runs a statement for each register `i` of a wide type. Written out, it compiles several times faster than a loop.
#if defined(TESSERA_SCALAR)
#define TESSERA_EACH_PART(Type, ...)             \
    for (int i = 0; i < Type::part_count; ++i) { \
        __VA_ARGS__;                             \
    }
#else
#define TESSERA_PART(Type, index, ...)                \
    if constexpr ((index) < Type::part_count) {       \
        constexpr int i = (index) % Type::part_count; \
        __VA_ARGS__;                                  \
    }
#define TESSERA_EACH_PART(Type, ...)      \
    static_assert(Type::part_count <= 4); \
    TESSERA_PART(Type, 0, __VA_ARGS__)    \
    TESSERA_PART(Type, 1, __VA_ARGS__)    \
    TESSERA_PART(Type, 2, __VA_ARGS__)    \
    TESSERA_PART(Type, 3, __VA_ARGS__)
#endif

/// The body of a function that computes each register `i` of its result alone.
#define TESSERA_BY_PARTS(Result, expression)                   \
    auto result = Result(Uninitialized{});                     \
    TESSERA_EACH_PART(Result, result.parts[i] = (expression)); \
    return result

namespace tessera::inline TESSERA_ISA {

/// Asks for a wide value that is about to be filled in.
struct Uninitialized {};

/// One truth value for each of `N` lanes.
template <int N>
struct Mask {
    static constexpr int part_count = N / native::width;
    static constexpr std::uint32_t all_bits = ~std::uint32_t{0} >> (32 - N);

    native::M parts[part_count];

    TESSERA_INLINE explicit Mask(Uninitialized /*tag*/) {}
    TESSERA_INLINE Mask(bool value) : Mask(from_bits(value ? all_bits : 0)) {}

    /// Bit n stands for lane n.
    TESSERA_INLINE static Mask from_bits(std::uint32_t bits) {
        TESSERA_BY_PARTS(Mask, native::from_bits(bits >> (i * native::width)));
    }
    [[nodiscard]] TESSERA_INLINE std::uint32_t bits() const {
        std::uint32_t result = 0;
        TESSERA_EACH_PART(Mask, result |= native::to_bits(parts[i]) << (i * native::width));
        return result;
    }

    friend TESSERA_INLINE Mask operator&&(Mask a, Mask b) {
        TESSERA_BY_PARTS(Mask, native::both(a.parts[i], b.parts[i]));
    }
    friend TESSERA_INLINE Mask operator||(Mask a, Mask b) {
        TESSERA_BY_PARTS(Mask, native::either(a.parts[i], b.parts[i]));
    }
    friend TESSERA_INLINE Mask operator&&(Mask a, bool b) { return a && Mask(b); }
    friend TESSERA_INLINE Mask operator&&(bool a, Mask b) { return Mask(a) && b; }
    friend TESSERA_INLINE Mask operator||(Mask a, bool b) { return a || Mask(b); }
    friend TESSERA_INLINE Mask operator||(bool a, Mask b) { return Mask(a) || b; }
    friend TESSERA_INLINE Mask operator!(Mask a) { TESSERA_BY_PARTS(Mask, native::invert(a.parts[i])); }

    explicit operator bool() const {
        static_assert(N < 0, "a wide condition holds many answers, so it cannot branch: use select(condition, a, b)");
        return false;
    }
};

/// `N` floats or integers, held in as many registers as they take. Operators work on each lane alone.
///
/// There is no default constructor, so a struct of these cannot be built with a field left out.
template <class T, int N>
struct Lanes {
    static constexpr int part_count = N / native::width;
    using Part = decltype(native::splat(T{}));
    using Test = Mask<N>;

    Part parts[part_count];

    TESSERA_INLINE explicit Lanes(Uninitialized /*tag*/) {}

    template <class Number>
        requires(std::is_integral_v<Number> || (std::is_floating_point_v<Number> && std::is_floating_point_v<T>))
    TESSERA_INLINE Lanes(Number value) {
        TESSERA_EACH_PART(Lanes, parts[i] = native::splat(static_cast<T>(value)));
    }

    TESSERA_INLINE static Lanes load(const T* from) { TESSERA_BY_PARTS(Lanes, native::load(from + i * native::width)); }
    TESSERA_INLINE void store(T* to) const {
        TESSERA_EACH_PART(Lanes, native::store(parts[i], to + i * native::width));
    }

    /// For tests, debuggers and other slow paths.
    [[nodiscard]] T lane(int index) const {
        T values[N];
        store(values);
        return values[index];
    }

#define TESSERA_BINARY(Result, function, operation)                          \
    friend TESSERA_INLINE Result function(Lanes a, Lanes b) {                \
        TESSERA_BY_PARTS(Result, native::operation(a.parts[i], b.parts[i])); \
    }

    TESSERA_BINARY(Lanes, operator+, add)
    TESSERA_BINARY(Lanes, operator-, subtract)
    TESSERA_BINARY(Lanes, operator*, multiply)
    TESSERA_BINARY(Lanes, operator/, divide)
    TESSERA_BINARY(Lanes, operator&, bit_and)
    TESSERA_BINARY(Lanes, operator|, bit_or)
    TESSERA_BINARY(Lanes, operator^, bit_xor)
    TESSERA_BINARY(Test, operator<, less)
    TESSERA_BINARY(Test, operator<=, less_equal)
    TESSERA_BINARY(Test, operator==, equal)

    // Where `a` is NaN these give `b`, on every processor.
    TESSERA_BINARY(Lanes, min, min)
    TESSERA_BINARY(Lanes, max, max)

#undef TESSERA_BINARY

    friend TESSERA_INLINE Lanes operator-(Lanes a) { TESSERA_BY_PARTS(Lanes, native::negate(a.parts[i])); }
    friend TESSERA_INLINE Lanes operator<<(Lanes a, int bits) {
        TESSERA_BY_PARTS(Lanes, native::shift_left(a.parts[i], bits));
    }
    friend TESSERA_INLINE Lanes operator>>(Lanes a, int bits) {
        TESSERA_BY_PARTS(Lanes, native::shift_right(a.parts[i], bits));
    }
    friend TESSERA_INLINE Lanes operator>>(Lanes a, Lanes bits) {
        TESSERA_BY_PARTS(Lanes, native::shift_right_each(a.parts[i], bits.parts[i]));
    }
    friend TESSERA_INLINE Test operator>(Lanes a, Lanes b) { return b < a; }
    friend TESSERA_INLINE Test operator>=(Lanes a, Lanes b) { return b <= a; }
    friend TESSERA_INLINE Test operator!=(Lanes a, Lanes b) { return !(a == b); }

    TESSERA_INLINE Lanes& operator+=(Lanes other) { return *this = *this + other; }
    TESSERA_INLINE Lanes& operator-=(Lanes other) { return *this = *this - other; }
    TESSERA_INLINE Lanes& operator*=(Lanes other) { return *this = *this * other; }
    TESSERA_INLINE Lanes& operator/=(Lanes other) { return *this = *this / other; }

    /// NaN gives `low`.
    friend TESSERA_INLINE Lanes clamp(Lanes x, Lanes low, Lanes high) { return min(max(x, low), high); }

    /// `a · b + c`, rounded once. The compiler never fuses on its own.
    friend TESSERA_INLINE Lanes fma(Lanes a, Lanes b, Lanes c) {
        TESSERA_BY_PARTS(Lanes, native::fma(a.parts[i], b.parts[i], c.parts[i]));
    }
    friend TESSERA_INLINE Lanes sqrt(Lanes a) { TESSERA_BY_PARTS(Lanes, native::sqrt(a.parts[i])); }
    friend TESSERA_INLINE Lanes floor(Lanes a) { TESSERA_BY_PARTS(Lanes, native::floor(a.parts[i])); }
    friend TESSERA_INLINE Lanes abs(Lanes a) { return max(-a, a); }
};

template <int N>
using Floats = Lanes<float, N>;
template <int N>
using Ints = Lanes<std::int32_t, N>;

template <class T, int N>
TESSERA_INLINE Lanes<T, N> select(Mask<N> condition, Lanes<T, N> yes, std::type_identity_t<Lanes<T, N>> no) {
    using Result = Lanes<T, N>;
    TESSERA_BY_PARTS(Result, native::select(condition.parts[i], yes.parts[i], no.parts[i]));
}

template <int N>
TESSERA_INLINE Floats<N> to_float(Ints<N> a) {
    TESSERA_BY_PARTS(Floats<N>, native::to_float(a.parts[i]));
}

/// For values that fit an int: clamp first, since processors disagree about the others. Ties round to even.
template <int N>
TESSERA_INLINE Ints<N> truncate_to_int(Floats<N> a) {
    TESSERA_BY_PARTS(Ints<N>, native::truncate(a.parts[i]));
}
template <int N>
TESSERA_INLINE Ints<N> round_to_int(Floats<N> a) {
    TESSERA_BY_PARTS(Ints<N>, native::round(a.parts[i]));
}

template <int N>
TESSERA_INLINE Ints<N> bits_of(Floats<N> a) {
    TESSERA_BY_PARTS(Ints<N>, native::bits_of(a.parts[i]));
}
template <int N>
TESSERA_INLINE Floats<N> float_from_bits(Ints<N> a) {
    TESSERA_BY_PARTS(Floats<N>, native::float_from_bits(a.parts[i]));
}

/// How many independent points a shader works on at once. Two registers keep long chains of arithmetic from stalling.
inline constexpr int lane_count = native::width < 4 ? 4 : 2 * native::width;

using Float = Floats<lane_count>;
using Int = Ints<lane_count>;
using Bool = Mask<lane_count>;

/// A copy, to give to a function that is not inlined. A reference to the original would keep all of the struct that it
/// is part of in memory, and have even its unused fields computed.
template <class Value>
TESSERA_INLINE Value passed(const Value& value) {
    return value;
}

/// The wide form of `condition ? yes : no`. Both sides are computed.
TESSERA_INLINE Float select(Bool condition, Float yes, Float no) {
    return select<float, lane_count>(condition, yes, no);
}

}  // namespace tessera::inline TESSERA_ISA
