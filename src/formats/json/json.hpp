#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include <tessera/math/vector.hpp>

namespace tessera::json {

/// A value of a JSON document, or the place where one is absent. `null` counts as absent.
///
/// Each getter throws an `Error` that begins with the value's path if the type is wrong, or if the value is absent and
/// there is no default. An absent object has only absent members, and an absent array is empty.
class Json {
public:
    explicit operator bool() const { return value_ != nullptr; }

    /// `key` must outlive the result.
    [[nodiscard]] Json operator[](std::string_view key) const;
    [[nodiscard]] Json extension(std::string_view name) const { return (*this)["extensions"][name]; }

    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] Json at(std::size_t index) const;
    [[nodiscard]] std::vector<Json> items() const;
    [[nodiscard]] std::vector<std::string_view> keys() const;  ///< None, if it is not an object.

    [[nodiscard]] double number() const;  ///< Within the range of a float.
    [[nodiscard]] double number(double otherwise) const { return *this ? number() : otherwise; }
    [[nodiscard]] std::uint64_t whole() const;  ///< Below 2⁴⁸, so that times a stride it cannot overflow.
    [[nodiscard]] std::uint64_t whole(std::uint64_t otherwise) const { return *this ? whole() : otherwise; }
    [[nodiscard]] std::string_view text() const;
    [[nodiscard]] std::string_view text(std::string_view otherwise) const { return *this ? text() : otherwise; }
    [[nodiscard]] bool flag() const;  ///< False if absent.

    /// Which of `names` the text is.
    [[nodiscard]] std::size_t choice(std::initializer_list<std::string_view> names) const;

    template <int Count>
    [[nodiscard]] glm::vec<Count, double> vector(glm::vec<Count, double> otherwise) const {
        if (!*this) return otherwise;
        expect_size(Count);
        for (int i = 0; i < Count; ++i) otherwise[i] = at(i).number();
        return otherwise;
    }
    void expect_size(std::size_t count) const;

    /// This value as an index into an array, and the element that it names.
    [[nodiscard]] std::size_t index_into(const Json& array) const;
    [[nodiscard]] Json element_of(const Json& array) const { return array.at(index_into(array)); }

    [[noreturn]] void fail(std::string_view cause) const;

private:
    friend class JsonDocument;

    Json(const nlohmann::json& root, const nlohmann::json& value) : root_(&root), value_(&value) {}

    [[nodiscard]] std::string path() const;
    [[noreturn]] void fail_to_be(std::string_view kind) const;

    const nlohmann::json* root_;
    const nlohmann::json* value_;
    const nlohmann::json* owner_ =
        nullptr;  ///< If absent: the nearest object that is there, and the key that it lacks.
    std::string_view key_;
};

class JsonDocument {
public:
    /// Throws `Error` with the line and column.
    explicit JsonDocument(std::string_view text);

    [[nodiscard]] Json root() const { return {*root_, *root_}; }

private:
    std::shared_ptr<const nlohmann::json> root_;
};

}  // namespace tessera::json
