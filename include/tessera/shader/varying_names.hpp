#pragma once

#include <tuple>
#include <utility>

#include <tessera/shader/batches.hpp>
#include <tessera/shader/varyings.hpp>

// Finds the names of a struct's fields, so that `tessera explain` can show varyings that were declared only once.
// A structured binding gives each field's address, and the compiler spells that out as a template's argument.

namespace tessera::inline TESSERA_ISA::naming {

/// Lends its fields' addresses, and is never read.
template <class Struct>
union Specimen {
    char none = 0;
    Struct value;
};

template <class Struct>
inline const Specimen<Struct> specimen{};

template <class Field>
struct Address {
    const Field* field;
};

template <auto address>
const char* spelling() {
    return __PRETTY_FUNCTION__;
}

struct Anything {
    template <class Field>
    operator Field() const;
};

template <class Struct>
struct AnyBaseOf {
    template <class Base>
        requires(std::is_base_of_v<Base, Struct> && !std::is_same_v<Base, Struct>)
    operator Base() const;
};

template <class Struct, class... Fields>
concept BuiltFrom = requires(Fields... fields) { Struct{fields...}; };

template <class Struct, class... Fields>
constexpr int field_count() {
    if constexpr (BuiltFrom<Struct, Fields...> && !BuiltFrom<Struct, Fields..., Anything>) {
        return sizeof...(Fields);
    } else {
        return field_count<Struct, Fields..., Anything>();
    }
}

template <std::size_t>
using Another = Anything;

template <class Struct, std::size_t... index>
constexpr bool has_base(std::index_sequence<0, index...> /*fields*/) {
    return BuiltFrom<Struct, AnyBaseOf<Struct>, Another<index>...>;
}

inline constexpr int max_named_fields = 12;

template <int Count, class Struct>
constexpr auto fields_of(const Struct& value) {
#define TESSERA_FIELDS(count, ...)         \
    if constexpr (Count == (count)) {      \
        const auto& [__VA_ARGS__] = value; \
        return std::tie(__VA_ARGS__);      \
    }
    TESSERA_FIELDS(1, a)
    TESSERA_FIELDS(2, a, b)
    TESSERA_FIELDS(3, a, b, c)
    TESSERA_FIELDS(4, a, b, c, d)
    TESSERA_FIELDS(5, a, b, c, d, e)
    TESSERA_FIELDS(6, a, b, c, d, e, f)
    TESSERA_FIELDS(7, a, b, c, d, e, f, g)
    TESSERA_FIELDS(8, a, b, c, d, e, f, g, h)
    TESSERA_FIELDS(9, a, b, c, d, e, f, g, h, i)
    TESSERA_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
    TESSERA_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
    TESSERA_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
#undef TESSERA_FIELDS
}

template <class Struct>
void list_fields(VaryingField*& next);

/// For a struct that no structured binding can take apart. Only the fields of its base get names.
template <class Struct>
struct ListedField {
    VaryingField*& next;

    template <class Field>
    operator Field() const {
        if constexpr (std::is_base_of_v<Field, Struct>) {
            list_fields<Field>(next);
        } else {
            *next++ = {"", float_count<Field>};
        }
        const auto zero = [] { return Float(0); };
        return assemble<Field>(zero);
    }
};

template <auto address>
void list_fields_at(VaryingField*& next);

template <class Field>
constexpr Address<Field> address_of(const Field& field) {
    return {&field};
}

template <class Struct, Address<Struct> address, std::size_t... index>
void list_each(VaryingField*& next, std::index_sequence<index...> /*fields*/) {
    if constexpr (sizeof...(index) > max_named_fields || has_base<Struct>(std::index_sequence<index...>())) {
        static_cast<void>(Struct{(static_cast<void>(index), ListedField<Struct>{next})...});
    } else {
        constexpr auto fields = fields_of<sizeof...(index)>(*address.field);
        (list_fields_at<address_of(std::get<index>(fields))>(next), ...);
    }
}

template <auto address>
void list_fields_at([[maybe_unused]] VaryingField*& next) {
    using Field = std::remove_cvref_t<decltype(*address.field)>;
    if constexpr (!std::is_aggregate_v<Field>) {
        *next++ = {spelling<address>(), float_count<Field>};
    } else if constexpr (!std::is_empty_v<Field>) {
        list_each<Field, address>(next, std::make_index_sequence<field_count<Field>()>());
    }
}

/// Writes each `Float` and vector within the struct to `next`, in order, and moves that on.
template <class Struct>
void list_fields(VaryingField*& next) {
    list_fields_at<address_of(specimen<Struct>.value)>(next);
}

}  // namespace tessera::inline TESSERA_ISA::naming
