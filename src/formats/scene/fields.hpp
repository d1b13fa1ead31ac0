#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <type_traits>

#include <tessera/scene/track.hpp>

#include "formats/scene/colors.hpp"
#include "formats/scene/form.hpp"

// `read_field` stores a value that has been checked against its form. `show_field` is its inverse, for defaults.

namespace tessera::scene_format {

template <class Field>
concept Scalar = std::is_arithmetic_v<Field> || std::is_enum_v<Field>;

/// A field of this type keeps a value for its table's reader to interpret.
using Deferred = const Value*;

inline void read_field(const Value& value, const Form& /*form*/, Deferred& field) { field = &value; }
inline void read_field(const Value& value, const Form& /*form*/, std::string& field) { field = value.text; }

template <Scalar Field>
void read_field(const Value& value, const Form& form, Field& field) {
    if constexpr (std::is_enum_v<Field>) {
        field = static_cast<Field>(std::ranges::find(form.choices, value.text) - form.choices.begin());
    } else {
        field = static_cast<Field>(value.number);
    }
}

/// One number stands for all of the components.
template <int Size, class Component>
void read_field(const Value& value, const Form& form, glm::vec<Size, Component>& field) {
    dvec4 all = form.kind == Form::Kind::Color ? read_color(value) : dvec4(value.number);
    for (int i = 0; i < static_cast<int>(value.items.size()); ++i) all[i] = value.items[i].number;
    field = glm::vec<Size, Component>(all);
}

template <class Field>
void read_field(const Value& value, const Form& form, Track<Field>& field) {
    read_field(value, form, field.keys[0].value);
}

template <class Field>
void read_field(const Value& value, const Form& form, std::optional<Track<Field>>& field) {
    read_field(value, form, field.emplace(Field{}));
}

template <class Field>
void read_field(const Value& value, const Form& form, std::optional<Field>& field) {
    read_field(value, form, field.emplace());
}

inline std::optional<Value> show_field(Deferred field, const Form& /*form*/) {
    return field != nullptr ? std::optional(*field) : std::nullopt;
}

inline std::optional<Value> show_field(const std::string& field, const Form& /*form*/) {
    return field.empty() ? std::nullopt : std::optional(text_value(field));
}

template <Scalar Field>
std::optional<Value> show_field(Field field, const Form& form) {
    if constexpr (std::is_enum_v<Field>) {
        return text_value(form.choices[static_cast<std::size_t>(field)]);
    } else if constexpr (std::is_integral_v<Field>) {
        return Value{std::is_same_v<Field, bool> ? Value::Kind::Flag : Value::Kind::Integer,
                     static_cast<double>(field)};
    } else {
        if (!std::isfinite(field)) return {};
        // Six digits hide the rounding of a float.
        char digits[32];
        Value value{Value::Kind::Float};
        std::from_chars(digits, std::to_chars(digits, std::end(digits), field, std::chars_format::general, 6).ptr,
                        value.number);
        return value;
    }
}

template <int Size, class Component>
std::optional<Value> show_field(const glm::vec<Size, Component>& field, const Form& form) {
    Value list{Value::Kind::List};
    for (int i = 0; i < Size; ++i) list.items.push_back(*show_field(field[i], form));
    return list;
}

template <class Field>
std::optional<Value> show_field(const Track<Field>& field, const Form& form) {
    return show_field(field.keys[0].value, form);
}

template <class Field>
std::optional<Value> show_field(const std::optional<Field>& field, const Form& form) {
    return field ? show_field(*field, form) : std::nullopt;
}

}  // namespace tessera::scene_format
