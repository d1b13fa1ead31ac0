#pragma once

#include <map>
#include <string>

#include <fmt/core.h>

#include <tessera/base/spelling.hpp>

#include "formats/scene/form.hpp"

namespace tessera::scene_format {

template <class Item>
using Named = std::map<std::string, Item, std::less<>>;

template <class Item>
[[nodiscard]] std::vector<std::string_view> names_in(const Named<Item>& all) {
    std::vector<std::string_view> names;
    names.reserve(all.size());
    for (const auto& entry : all) names.push_back(entry.first);
    return names;
}

/// Throws `Error` with the nearest spelling unless `name` is that of a `kind` of thing.
template <class Item>
[[nodiscard]] const Item& look_up(const Named<Item>& all, const Value& name, std::string_view kind) {
    const auto found = all.find(name.text);
    if (found != all.end()) return found->second;
    name.fail(fmt::format("unknown {} {}{}", kind, to_toml(name), suggest(name.text, names_in(all))));
}

[[nodiscard]] Form name_or_number();

/// The index of the one of `names` that a value of `name_or_number` asks for. Throws `Error` if there is none.
[[nodiscard]] std::size_t pick(const Value& wanted, std::span<const std::string_view> names, std::string_view kind);

}  // namespace tessera::scene_format
