#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include <tessera/base/error.hpp>

// Values as bytes, between two programs of one build. A list is its length and its elements; an optional value is a
// flag and perhaps the value; a struct is its `fields()`; anything else is its own bytes.
namespace tessera::imported {

template <class T>
concept Record = requires(T value) { value.fields(); };

template <class T>
concept List = requires(T value) { value.resize(0); };

template <class T>
concept Optional = requires(T value) { value.has_value(); };

template <class T>
concept Plain = std::is_trivially_copyable_v<T> && !Record<T> && !Optional<T>;

template <class T>
void send(std::string& bytes, T& value) {
    if constexpr (Record<T>) {
        std::apply([&](auto&... fields) { (send(bytes, fields), ...); }, value.fields());
    } else if constexpr (Optional<T>) {
        std::uint8_t present = value ? 1 : 0;
        send(bytes, present);
        if (value) send(bytes, *value);
    } else if constexpr (List<T>) {
        std::uint64_t count = value.size();
        send(bytes, count);
        for (auto& element : value) send(bytes, element);
    } else {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
}

/// Takes the bytes of `count` values off the front.
inline std::string_view take(std::string_view& bytes, std::uint64_t count, std::size_t size) {
    if (count > bytes.size() / size) throw Error("the importer's answer is cut short");
    const std::string_view taken = bytes.substr(0, count * size);
    bytes.remove_prefix(taken.size());
    return taken;
}

/// Throws `Error` if the bytes run out. No more is allocated than they account for.
template <class T>
void receive(std::string_view& bytes, T& value) {
    if constexpr (Record<T>) {
        std::apply([&](auto&... fields) { (receive(bytes, fields), ...); }, value.fields());
    } else if constexpr (Optional<T>) {
        if (take(bytes, 1, 1)[0] != 0) receive(bytes, value.emplace());
    } else if constexpr (List<T>) {
        std::uint64_t count = 0;
        receive(bytes, count);
        if constexpr (Plain<typename T::value_type>) {
            const std::string_view elements = take(bytes, count, sizeof(typename T::value_type));
            value.resize(count);
            elements.copy(reinterpret_cast<char*>(value.data()), elements.size());
        } else {
            while (value.size() < count) receive(bytes, value.emplace_back());
        }
    } else {
        take(bytes, 1, sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    }
}

}  // namespace tessera::imported
