#include "formats/json/json.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <tessera/base/error.hpp>
#include <tessera/base/limits.hpp>

#include "formats/json/slips.hpp"

namespace tessera::json {
namespace {

void check_nesting(std::string_view text) {
    int depth = 0;
    bool quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        if (letter == '\\') ++i;
        if (letter == '"') quoted = !quoted;
        if (quoted) continue;
        if (letter == ']' || letter == '}') depth = std::max(depth - 1, 0);
        if ((letter == '[' || letter == '{') && ++depth > limits::nesting) {
            throw Error(fmt::format("the JSON is nested too deeply: the limit is {} levels", limits::nesting));
        }
    }
}

/// Paths are needed only for errors, so they are searched for and not carried along.
bool find_path(const nlohmann::json& here, const nlohmann::json* wanted, std::string& path) {
    if (&here == wanted) return true;
    if (!here.is_structured()) return false;
    for (auto child = here.begin(); child != here.end(); ++child) {
        if (!find_path(*child, wanted, path)) continue;
        path.insert(0, here.is_array() ? fmt::format("[{}]", child - here.begin()) : '.' + child.key());
        return true;
    }
    return false;
}

}  // namespace

JsonDocument::JsonDocument(std::string_view text) {
    const auto parse = [](std::string_view json, bool throws) {
        check_nesting(json);
        return std::make_shared<const nlohmann::json>(nlohmann::json::parse(json.begin(), json.end(), nullptr, throws));
    };
    try {
        root_ = parse(text, false);
        if (root_->is_discarded()) root_ = parse(mend_json(text), true);
    } catch (const nlohmann::json::exception& error) {
        std::string_view cause = error.what();
        cause.remove_prefix(cause.find("] ") + 2);
        throw Error(fmt::format("the JSON is malformed: {:.200}", cause.substr(0, cause.find("; last read"))));
    }
    if (!root_->is_object()) throw Error("this is JSON, but its top level is not an object");
}

Json Json::operator[](std::string_view key) const {
    if (!*this) return *this;
    if (!value_->is_object()) fail_to_be("an object");
    const auto& members = value_->get_ref<const nlohmann::json::object_t&>();
    const auto member = members.find(key);
    if (member != members.end() && !member->second.is_null()) return {*root_, member->second};
    Json absent = *this;
    absent.owner_ = std::exchange(absent.value_, nullptr);
    absent.key_ = key;
    return absent;
}

std::size_t Json::size() const {
    if (*this && !value_->is_array()) fail_to_be("an array");
    return *this ? value_->size() : 0;
}

Json Json::at(std::size_t index) const {
    if (index >= size()) fail_to_be(fmt::format("an array of at least {}", index + 1));
    return {*root_, (*value_)[index]};
}

std::vector<Json> Json::items() const {
    std::vector<Json> all;
    all.reserve(size());
    for (std::size_t i = 0; i < size(); ++i) all.push_back(at(i));
    return all;
}

std::vector<std::string_view> Json::keys() const {
    std::vector<std::string_view> all;
    if (!*this || !value_->is_object()) return all;
    for (const auto& member : value_->get_ref<const nlohmann::json::object_t&>()) all.emplace_back(member.first);
    return all;
}

void Json::expect_size(std::size_t count) const {
    if (size() != count) fail_to_be(fmt::format("an array of {}", count));
}

double Json::number() const {
    if (!*this || !value_->is_number()) fail_to_be("a number");
    const auto value = value_->get<double>();
    if (!(std::abs(value) <= std::numeric_limits<float>::max())) fail("is too large");
    return value;
}

std::uint64_t Json::whole() const {
    const double value = number();
    if (value < 0 || value != std::floor(value)) fail_to_be("a whole number, 0 or more");
    if (value >= 0x1p48) fail("is too large");
    return static_cast<std::uint64_t>(value);
}

std::string_view Json::text() const {
    if (!*this || !value_->is_string()) fail_to_be("a string");
    return value_->get_ref<const std::string&>();
}

bool Json::flag() const {
    if (*this && !value_->is_boolean()) fail_to_be("true or false");
    return *this && value_->get<bool>();
}

std::size_t Json::choice(std::initializer_list<std::string_view> names) const {
    const auto* match = std::ranges::find(names, text());
    if (match == names.end()) fail_to_be(fmt::format("one of {}", fmt::join(names, ", ")));
    return match - names.begin();
}

std::size_t Json::index_into(const Json& array) const {
    const std::uint64_t index = whole();
    if (index >= array.size()) fail(fmt::format("is {}, but {} has only {}", index, array.path(), array.size()));
    return index;
}

std::string Json::path() const {
    std::string path = *this ? "" : fmt::format(".{}", key_);
    find_path(*root_, *this ? value_ : owner_, path);
    return path.empty() ? "the top level" : path.substr(1);
}

void Json::fail(std::string_view cause) const { throw Error(fmt::format("{}: {}", path(), cause)); }

void Json::fail_to_be(std::string_view kind) const { fail(*this ? fmt::format("must be {}", kind) : "is missing"); }

}  // namespace tessera::json
