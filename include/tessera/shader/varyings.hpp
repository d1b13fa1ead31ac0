#pragma once

#include <type_traits>
#include <utility>

#include <tessera/shader/vectors.hpp>

// Treats any struct of wide values as a list of `Float`s, so that varyings need no declaration but the struct.

namespace tessera::inline TESSERA_ISA {

template <class Struct>  // NOLINTNEXTLINE(bugprone-sizeof-expression,misc-redundant-expression): a `Float` is one.
inline constexpr int float_count = std::is_empty_v<Struct> ? 0 : sizeof(Struct) / sizeof(Float);

template <class Struct, class Source>
TESSERA_INLINE Struct assemble(Source& next);

/// Turns into whatever field it initialises.
template <class Source>
struct AnyField {
    Source& next;

    template <class Field>
    TESSERA_INLINE operator Field() const {
        return assemble<Field>(next);
    }
};

/// Tries more and more fields. No field has a default, so the first number that fits is all of them.
template <class Struct, class Source, class... Fields>
TESSERA_INLINE Struct assemble_fields(Source& next, Fields... fields) {
    if constexpr (
        requires { Struct{fields...}; } &&
        !requires {
            Struct{fields..., AnyField<Source>{next}};
        }) {
        return Struct{fields...};
    } else {
        static_assert(sizeof...(fields) < float_count<Struct>,
                      "varyings hold only Float, Vec2, Vec3, Vec4 and structs of them");
        return assemble_fields<Struct>(next, fields..., AnyField<Source>{next});
    }
}

/// Builds a value from the `Float`s that `next()` gives, in the order of their addresses.
template <class Struct, class Source>
TESSERA_INLINE Struct assemble(Source& next) {
    if constexpr (std::is_same_v<Struct, Float>) {
        return next();
    } else if constexpr (std::is_same_v<Struct, Vec2>) {
        return Vec2{next(), next()};
    } else if constexpr (std::is_same_v<Struct, Vec3>) {
        return Vec3{next(), next(), next()};
    } else if constexpr (std::is_same_v<Struct, Vec4>) {
        return Vec4{next(), next(), next(), next()};
    } else {
        static_assert(std::is_aggregate_v<Struct>, "varyings hold only Float, Vec2, Vec3, Vec4 and structs of them");
        return assemble_fields<Struct>(next);
    }
}

/// The `Float` at `index` of a value.
template <class Struct>
TESSERA_INLINE const Float& float_at(const Struct& value, int index) {
    return reinterpret_cast<const Float*>(&value)[index];
}

}  // namespace tessera::inline TESSERA_ISA
