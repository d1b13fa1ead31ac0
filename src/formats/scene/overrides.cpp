#include "formats/scene/overrides.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include <tessera/base/error.hpp>
#include <tessera/base/spelling.hpp>

#include "formats/scene/syntax.hpp"

namespace tessera::scene_format {
namespace {

std::optional<std::size_t> as_index(std::string_view part) {
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(part.begin(), part.end(), index);
    return error == std::errc() && end == part.end() ? std::optional(index) : std::nullopt;
}

std::size_t find_equals_outside_quotes(std::string_view text) {
    char quote = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (quote == 0 && text[at] == '=') return at;
        if (text[at] == quote) {
            quote = 0;
        } else if (quote == 0 && (text[at] == '"' || text[at] == '\'')) {
            quote = text[at];
        }
    }
    return std::string_view::npos;
}

std::vector<std::string> parse_key(std::string_view key, const std::string& option) {
    const Value nest = parse_toml(fmt::format("{} = 0", key), option, false);
    std::vector<std::string> parts;
    for (const Value* level = &nest; !level->items.empty(); level = level->items.data()) {
        parts.push_back(level->items[0].key);
    }
    if (parts.empty()) nest.fail("the key is missing");
    return parts;
}

/// Shells strip quotes, so a word that is no TOML value is taken as text.
Value parse_value(std::string_view text, const std::string& option) {
    try {
        Value table = parse_toml(fmt::format("value = {}", text), option, false);
        if (table.items.size() != 1) table.fail("give one value");
        return std::move(table.items[0]);
    } catch (const Error&) {
        const bool numeric = !text.empty() && text.find_first_not_of("0123456789+-., ") == std::string_view::npos;
        if (numeric || text.find_first_of("[{\"'") == 0) throw;
        Value word = text_value(text);
        word.place = {&option};
        return word;
    }
}

/// An item by its number or its `name`. The number past the last adds one.
Value& list_item(Value& list, const std::string& part, const Place& place) {
    if (const std::optional<std::size_t> index = as_index(part)) {
        if (*index > list.items.size()) {
            place.fail(fmt::format("there is no {} {}: the scene has {}, numbered from 0", list.key, *index,
                                   list.items.size()));
        }
        if (*index == list.items.size()) list.items.push_back({.place = place});
        return list.items[*index];
    }
    std::vector<std::string_view> names;
    for (Value& item : list.items) {
        const Value* name = item.find("name");
        if (name != nullptr && name->text == part) return item;
        if (name != nullptr) names.push_back(name->text);
    }
    place.fail(fmt::format("no {0} is named \"{1}\" (a number works too, as in {0}.0){2}", list.key, part,
                           suggest_if_close(part, names)));
}

Value& table_item(Value& table, const std::string& part, const Place& place) {
    // Keyframes would hide the new value.
    if (Value* keyframes = table.find("keyframes")) {
        for (Value& frame : keyframes->items) std::erase_if(frame.items, [&](const Value& v) { return v.key == part; });
    }
    if (Value* found = table.find(part)) return *found;
    return table.items.emplace_back(Value{.key = part, .place = place, .key_place = place});
}

}  // namespace

void apply_override(Value& scene, const Override& change) {
    const Place place{&change.option};
    const std::string_view assignment = change.assignment;
    const std::size_t equals = find_equals_outside_quotes(assignment);
    if (equals == 0 || equals == std::string_view::npos) place.fail("write KEY=VALUE, as in camera.fov=30");

    Value* target = &scene;
    for (const std::string& part : parse_key(assignment.substr(0, equals), change.option)) {
        const bool just_made = target->place.source == place.source;
        if (just_made && as_index(part)) target->kind = Value::Kind::List;
        if (target->kind != Value::Kind::List && target->kind != Value::Kind::Table) {
            place.fail(fmt::format("{} is one value, with no \"{}\" in it", target->key, part));
        }
        target =
            target->kind == Value::Kind::List ? &list_item(*target, part, place) : &table_item(*target, part, place);
    }
    Value value = parse_value(assignment.substr(equals + 1), change.option);
    value.key = target->key;
    value.key_place = place;
    *target = std::move(value);
}

}  // namespace tessera::scene_format
