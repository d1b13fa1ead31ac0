#include "formats/scene/value.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <tessera/base/error.hpp>

namespace tessera::scene_format {

void Place::fail(std::string_view message) const {
    if (line == 0) throw Error(fmt::format("{}: {}", *source, message));
    throw Error(fmt::format("{}:{}:{}: {}", *source, line, column, message));
}

const Value* Value::find(std::string_view name) const {
    const auto found = std::ranges::find(items, name, &Value::key);
    return found != items.end() ? &*found : nullptr;
}

Value* Value::find(std::string_view name) { return const_cast<Value*>(std::as_const(*this).find(name)); }

const Value& Value::nearest_to(std::initializer_list<std::string_view> names) const {
    for (const std::string_view name : names) {
        if (const Value* found = find(name)) return *found;
    }
    return *this;
}

Value text_value(std::string_view text) { return {.kind = Value::Kind::Text, .text = std::string(text)}; }

std::span<const Value> items_of(const Value* value) {
    return value != nullptr ? std::span(value->items) : std::span<const Value>();
}

std::string to_toml(const Value& value) {
    const bool table = value.kind == Value::Kind::Table;
    std::string items;
    for (const Value& item : value.items) {
        items += fmt::format("{}{}{}", items.empty() ? "" : ", ", table ? item.key + " = " : "", to_toml(item));
    }
    switch (value.kind) {
        case Value::Kind::Table: return items.empty() ? "{}" : fmt::format("{{ {} }}", items);
        case Value::Kind::List: return fmt::format("[{}]", items);
        case Value::Kind::Flag: return value.number != 0 ? "true" : "false";
        case Value::Kind::Text: return fmt::format("{:?}", value.text);
        case Value::Kind::Date: return "a date";
        default: return fmt::format("{}", value.number);
    }
}

}  // namespace tessera::scene_format
