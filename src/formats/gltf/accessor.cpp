#include "formats/gltf/accessor.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

#include <fmt/core.h>

namespace tessera::gltf {
namespace {

constexpr std::array<char, 16 * sizeof(float)> zero_element{};
constexpr std::size_t max_stride = 252;

/// The most elements of an accessor that nothing in the file backs.
constexpr std::size_t max_zeros = 1U << 20U;

template <class Stored>
Stored load(const char* bytes) {
    Stored value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

/// Calls `action` with a value of the component's type.
template <class Action>
auto with_type(Component component, const Action& action) {
    switch (component) {
        case Component::Int8: return action(std::int8_t{});
        case Component::Uint8: return action(std::uint8_t{});
        case Component::Int16: return action(std::int16_t{});
        case Component::Uint16: return action(std::uint16_t{});
        case Component::Int32: return action(std::int32_t{});
        case Component::Uint32: return action(std::uint32_t{});
        case Component::Float: break;
    }
    return action(float{});
}

Component component_of(const Json& code) {
    const std::uint64_t value = code.whole();
    if (value < 5120 || value > 5126) code.fail(fmt::format("{} is not a component type", value));
    return static_cast<Component>(value);
}

}  // namespace

std::size_t size_of(Component component) {
    return with_type(component, [](auto stored) { return sizeof stored; });
}

bool Accessor::is_unsigned() const {
    return with_type(component, [](auto stored) { return std::is_unsigned_v<decltype(stored)>; });
}

void Accessor::read_floats(float* out, int out_width, const Rows& rows) const {
    const std::size_t size = rows ? rows->size() : count;
    if (size == 0) return;
    if (component == Component::Float && !rows && width == out_width && stride == element_size()) {
        std::memcpy(out, bytes.data(), size * stride);
        return;
    }
    with_type(component, [&]<class Stored>(Stored) {
        const bool scaled = normalized && std::is_integral_v<Stored>;
        const auto full = static_cast<float>(std::numeric_limits<Stored>::max());
        for (std::size_t i = 0; i < size; ++i, out += out_width) {
            const char* element = bytes.data() + (rows ? (*rows)[i] : i) * stride;
            for (int c = 0; c < std::min(width, out_width); ++c) {
                const auto value = static_cast<float>(load<Stored>(element + c * sizeof(Stored)));
                out[c] = scaled ? std::max(value / full, -1.0F) : value;
            }
        }
    });
}

std::vector<float> Accessor::read_numbers() const {
    std::vector<float> numbers(count * width);
    read_floats(numbers.data(), width, {});
    return numbers;
}

std::vector<std::uint32_t> Accessor::read_indices() const {
    std::vector<std::uint32_t> indices(count);
    with_type(component, [&]<class Stored>(Stored) {
        if constexpr (std::is_unsigned_v<Stored>) {
            for (std::size_t i = 0; i < count; ++i) indices[i] = load<Stored>(bytes.data() + i * stride);
        }
    });
    return indices;
}

Accessor Accessors::describe(const Json& index, int narrowest, int widest) const {
    constexpr std::array widths = {1, 2, 3, 4, 16, 0, 0};  // Nothing that is drawn uses the smaller matrices.
    const Json json = index.element_of(document_["accessors"]);
    Accessor accessor;
    accessor.width = widths[json["type"].choice({"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", "MAT2", "MAT3"})];
    if (accessor.width < narrowest || accessor.width > widest) {
        index.fail(fmt::format("cannot use accessors[{}], whose type is {}", index.whole(), json["type"].text()));
    }
    accessor.count = json["count"].whole();
    accessor.component = component_of(json["componentType"]);
    accessor.normalized = json["normalized"].flag();
    return accessor;
}

Accessor Accessors::open(const Json& index, int narrowest, int widest) {
    const Json json = index.element_of(document_["accessors"]);
    const std::size_t count = json["count"].whole();
    if (!json["bufferView"] && count > max_zeros) {
        json.fail(fmt::format("has {} elements and no buffer view, and the limit for that is {}", count, max_zeros));
    }
    return open_with_count(index, narrowest, widest, count);
}

Accessor Accessors::open_with_count(const Json& index, int narrowest, int widest, std::size_t count) {
    Accessor accessor = describe(index, narrowest, widest);
    if (accessor.count != count) {
        index.fail(fmt::format("needs {} elements, but accessors[{}] has {}", count, index.whole(), accessor.count));
    }
    if (const auto known = opened_.find(index.whole()); known != opened_.end()) return known->second;

    const Json json = index.element_of(document_["accessors"]);
    accessor.bytes = {zero_element.data(), zero_element.size()};
    if (json["bufferView"]) attach_view(accessor, json);
    if (json["sparse"]) apply_sparse(accessor, json["sparse"]);
    return opened_[index.whole()] = accessor;
}

void Accessors::attach_view(Accessor& accessor, const Json& place) {
    const Json stride = place["bufferView"].element_of(document_["bufferViews"])["byteStride"];
    accessor.stride = stride.whole(0) != 0 ? stride.whole() : accessor.element_size();
    if (accessor.stride < accessor.element_size() || accessor.stride > max_stride) {
        stride.fail(fmt::format("must be from {}, the size of an element, to {}", accessor.element_size(), max_stride));
    }
    const std::string_view view = document_.view(place["bufferView"]);
    const std::uint64_t offset = place["byteOffset"].whole(0);
    const std::uint64_t size =
        accessor.count == 0 ? 0 : (accessor.count - 1) * accessor.stride + accessor.element_size();
    if (offset + size > view.size()) {
        place.fail(fmt::format("its {} elements end at byte {}, but its buffer view has only {}", accessor.count,
                               offset + size, view.size()));
    }
    accessor.bytes = view.substr(offset, size);
}

void Accessors::apply_sparse(Accessor& accessor, const Json& sparse) {
    Accessor places;
    places.count = sparse["count"].whole();
    places.component = component_of(sparse["indices"]["componentType"]);
    if (!places.is_unsigned()) sparse["indices"]["componentType"].fail("must be an unsigned integer type");
    if (places.count > accessor.count) sparse["count"].fail("is more than the accessor's own count");
    attach_view(places, sparse["indices"]);
    Accessor values = accessor;
    values.count = places.count;
    attach_view(values, sparse["values"]);

    const std::size_t size = accessor.element_size();
    document_.budget().spend(accessor.count, size, sparse);
    std::string dense(accessor.count * size, '\0');
    for (std::size_t i = 0; i < accessor.count && accessor.stride != 0; ++i) {
        std::memcpy(&dense[i * size], accessor.bytes.data() + i * accessor.stride, size);
    }
    const char* value = values.bytes.data();
    std::size_t offset = 0;
    for (const std::uint32_t place : places.read_indices()) {
        if (place >= accessor.count)
            sparse["indices"].fail(fmt::format("names element {} of {}", place, accessor.count));
        std::memcpy(&dense[place * size], value + offset, size);
        offset += values.stride;
    }
    accessor.storage = std::make_shared<const std::string>(std::move(dense));
    accessor.bytes = *accessor.storage;
    accessor.stride = size;
}

}  // namespace tessera::gltf
