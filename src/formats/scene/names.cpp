#include "formats/scene/names.hpp"

#include <algorithm>

namespace tessera::scene_format {

Form name_or_number() { return either(text(), integer(0)); }

std::size_t pick(const Value& wanted, std::span<const std::string_view> names, std::string_view kind) {
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (!wanted.is_number() && names[index] == wanted.text) return index;
    }
    const std::string number = wanted.is_number() ? to_toml(wanted) : wanted.text;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (std::to_string(index) == number) return index;
    }
    if (names.empty()) wanted.fail(fmt::format("there is no {}", kind));
    std::vector<std::string_view> named(names.begin(), names.end());
    std::erase(named, "");
    wanted.fail(fmt::format("there is no {} called {} (numbers run from 0 to {}){}", kind, to_toml(wanted),
                            names.size() - 1, named.empty() ? "" : suggest(number, named)));
}

}  // namespace tessera::scene_format
