#include "formats/scene/keys.hpp"

#include <fmt/format.h>

namespace tessera::scene_format {

std::vector<Moment> moments_of(const Value& table, std::string_view key) {
    std::vector<Moment> moments;
    for (const Value& frame : items_of(table.find("keyframes"))) {
        if (const Value* value = frame.find(key)) moments.push_back({frame.find("time")->number, value});
    }
    std::ranges::stable_sort(moments, {}, &Moment::time);
    return moments;
}

KeyForm keyframes_key(std::vector<KeyForm> moving) {
    moving.insert(moving.begin(), {.name = "time", .form = number(), .help = "In seconds", .required = true});
    return {"keyframes", list_of({.kind = Form::Kind::Table, .keys = std::move(moving)}),
            "Values over time. Each key is linear on its own, and held at the ends"};
}

const Value& only_one_of(const Value& table, std::span<const std::string_view> names) {
    const Value* found = nullptr;
    for (const Value& item : table.items) {
        if (std::ranges::find(names, item.key) == names.end()) continue;
        if (found != nullptr) item.key_place.fail(fmt::format("give \"{}\" or \"{}\", not both", found->key, item.key));
        found = &item;
    }
    if (found == nullptr) table.fail(fmt::format("this table needs one of \"{}\"", fmt::join(names, "\", \"")));
    return *found;
}

void forbid(const Value& table, std::initializer_list<std::string_view> names, std::string_view purpose) {
    for (const std::string_view name : names) {
        if (const Value* value = table.find(name))
            value->key_place.fail(fmt::format("\"{}\" is only for {}", name, purpose));
    }
}

}  // namespace tessera::scene_format
