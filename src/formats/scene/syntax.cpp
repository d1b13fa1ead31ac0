#include "formats/scene/syntax.hpp"

#include <algorithm>
#include <tuple>

#include <toml++/toml.h>

#include "formats/scene/typing.hpp"

namespace tessera::scene_format {
namespace {

struct Converter {
    const std::string* source;
    bool is_file;

    [[nodiscard]] Place place_of(const toml::source_region& region) const {
        return {source, is_file ? region.begin.line : 0, region.begin.column};
    }

    [[nodiscard]] Value convert(const toml::node& node) const {
        Value value{.kind = Value::Kind::Date, .place = place_of(node.source())};
        if (const toml::table* table = node.as_table()) {
            value.kind = Value::Kind::Table;
            value.items.reserve(table->size());
            for (const auto& [key, item] : *table) {
                Value& entry = value.items.emplace_back(convert(item));
                entry.key = key.str();
                entry.key_place = place_of(key.source());
            }
            std::ranges::sort(value.items, {},
                              [](const Value& item) { return std::tie(item.key_place.line, item.key_place.column); });
        } else if (const toml::array* list = node.as_array()) {
            value.kind = Value::Kind::List;
            value.items.reserve(list->size());
            for (const toml::node& item : *list) value.items.push_back(convert(item));
        } else if (const auto* text = node.as_string()) {
            value.kind = Value::Kind::Text;
            value.text = text->get();
        } else if (const auto* integer = node.as_integer()) {
            value.kind = Value::Kind::Integer;
            value.number = static_cast<double>(integer->get());
        } else if (const auto* number = node.as_floating_point()) {
            value.kind = Value::Kind::Float;
            value.number = number->get();
        } else if (const auto* flag = node.as_boolean()) {
            value.kind = Value::Kind::Flag;
            value.number = flag->get() ? 1 : 0;
        }
        return value;
    }
};

std::string_view line_of(std::string_view text, std::uint32_t line) {
    for (; line > 1 && !text.empty(); --line) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    return text.substr(0, text.find_first_of("\r\n"));
}

}  // namespace

Value parse_toml(std::string_view text, const std::string& source, bool is_file) {
    const Converter converter{&source, is_file};
    const Place start{&source, is_file ? 1U : 0U, 1};
    const std::string tidied = tidy(text, start);
    try {
        return converter.convert(toml::parse(tidied));
    } catch (const toml::parse_error& error) {
        refuse_bare_color_list(tidied, start);
        const toml::source_position at = error.source().begin;
        converter.place_of(error.source())
            .fail(explain_syntax(error.description(), line_of(tidied, at.line), at.column));
    }
}

}  // namespace tessera::scene_format
