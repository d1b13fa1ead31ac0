#pragma once

#include <functional>

#include "formats/scene/fields.hpp"

namespace tessera::scene_format {

template <class Field>
inline constexpr bool is_track = false;
template <class Field>
inline constexpr bool is_track<Track<Field>> = true;
template <class Field>
inline constexpr bool is_track<std::optional<Field>> = is_track<Field>;

/// A value that one keyframe gives.
struct Moment {
    double time;
    const Value* value;
};

/// What the `keyframes` of a table give for one key, in order of time.
[[nodiscard]] std::vector<Moment> moments_of(const Value& table, std::string_view key);

/// Declares `keyframes` for a table in which these keys can move.
[[nodiscard]] KeyForm keyframes_key(std::vector<KeyForm> moving);

/// The one of `names` that a table has. Throws `Error` unless there is just one.
[[nodiscard]] const Value& only_one_of(const Value& table, std::span<const std::string_view> names);

/// Throws `Error` if the table has one of `names`, which are only for `purpose`.
void forbid(const Value& table, std::initializer_list<std::string_view> names, std::string_view purpose);

template <class Field>
void read_moments(std::span<const Moment> moments, const Form& form, Track<Field>& track) {
    track.keys.resize(moments.size());
    for (std::size_t i = 0; i < moments.size(); ++i) {
        track.keys[i].time = moments[i].time;
        read_field(*moments[i].value, form, track.keys[i].value);
    }
}

template <class Field>
void read_moments(std::span<const Moment> moments, const Form& form, std::optional<Track<Field>>& track) {
    read_moments(moments, form, track.emplace(Field{}));
}

enum class Need : std::uint8_t { Optional, Required };

/// The one declaration of a key: its name, the field that it fills, its form and its help.
/// The field's initial value is the default, and a `Track` takes keyframes.
template <class Target>
struct Key {
    KeyForm declared;
    std::function<void(const Value&, const Form&, Target&)> read;
    std::function<std::optional<Value>(const Target&, const Form&)> show;
    std::function<void(std::span<const Moment>, const Form&, Target&)> animate;

    template <class Field, class Owner>
    Key(std::string_view name, Field Owner::*field, Form form, std::string_view help, Need need = Need::Optional)
        : declared{name, std::move(form), help, std::nullopt, need == Need::Required},
          read([field](const Value& value, const Form& as, Target& target) { read_field(value, as, target.*field); }),
          show([field](const Target& target, const Form& as) { return show_field(target.*field, as); }) {
        if constexpr (is_track<Field>) {
            animate = [field](std::span<const Moment> moments, const Form& as, Target& target) {
                read_moments(moments, as, target.*field);
            };
        }
    }
};

/// All the keys of one kind of table.
template <class Target>
class Keys {
public:
    Keys(std::initializer_list<Key<Target>> keys) : keys_(keys) {}

    /// Fills in what a checked table gives.
    [[nodiscard]] Target read(const Value& table, Target target = {}) const {
        for (const Key<Target>& key : keys_) {
            if (const Value* value = table.find(key.declared.name)) key.read(*value, key.declared.form, target);
            if (!key.animate) continue;
            const std::vector<Moment> moments = moments_of(table, key.declared.name);
            if (!moments.empty()) key.animate(moments, key.declared.form, target);
        }
        return target;
    }

    [[nodiscard]] Form form(const Target& defaults = {}) const {
        Form table{Form::Kind::Table};
        std::vector<KeyForm> moving;
        for (const Key<Target>& key : keys_) {
            KeyForm& declared = table.keys.emplace_back(key.declared);
            if (!declared.required) declared.default_value = key.show(defaults, declared.form);
            if (key.animate) moving.push_back(key.declared);
        }
        if (!moving.empty()) table.keys.push_back(keyframes_key(std::move(moving)));
        return table;
    }

    /// For keys that exclude each other. Throws `Error` unless the table has just one.
    [[nodiscard]] const Value& only_one_in(const Value& table) const {
        std::vector<std::string_view> names;
        names.reserve(keys_.size());
        for (const Key<Target>& key : keys_) names.push_back(key.declared.name);
        return only_one_of(table, names);
    }

    /// The table that `read` would turn into `target`.
    [[nodiscard]] Value show(const Target& target) const {
        Value table;
        for (const Key<Target>& key : keys_) {
            std::optional<Value> value = key.show(target, key.declared.form);
            if (value) table.items.emplace_back(std::move(*value)).key = key.declared.name;
        }
        return table;
    }

private:
    std::vector<Key<Target>> keys_;
};

}  // namespace tessera::scene_format
