#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/gltf/document.hpp"

namespace tessera::gltf {

/// The values are glTF's codes.
enum class Component : std::uint16_t { Int8 = 5120, Uint8, Int16, Uint16, Int32, Uint32, Float };

[[nodiscard]] std::size_t size_of(Component component);

/// Which elements to read, each below the accessor's count. Without a list, all of them.
using Rows = std::optional<std::vector<std::uint32_t>>;

/// An array whose range has been checked against its bytes.
struct Accessor {
    std::string_view bytes;
    std::size_t stride = 0;
    std::size_t count = 0;
    int width = 1;  ///< Components in each element.
    Component component = Component::Float;
    bool normalized = false;
    std::shared_ptr<const std::string> storage;  ///< Holds `bytes`, if no buffer does.

    [[nodiscard]] std::size_t element_size() const { return width * size_of(component); }
    [[nodiscard]] bool is_unsigned() const;

    /// `Value` is `float`, or a vector or matrix of floats. Components that the accessor lacks are those of `fill`.
    template <class Value>
    [[nodiscard]] std::vector<Value> read(const Rows& rows = {}, const Value& fill = Value(0)) const {
        const std::size_t size = rows ? rows->size() : count;
        std::vector<Value> values;
        values.reserve(size + 2);  // The room that `Mesh` wants.
        values.assign(size, fill);
        read_floats(reinterpret_cast<float*>(values.data()), sizeof(Value) / sizeof(float), rows);
        return values;
    }

    /// Every component of every element, one after the other.
    [[nodiscard]] std::vector<float> read_numbers() const;

    /// For unsigned scalars.
    [[nodiscard]] std::vector<std::uint32_t> read_indices() const;

private:
    void read_floats(float* out, int out_width, const Rows& rows) const;
};

/// Opens the accessors of a document. For one thread at a time; what it returns may be read by any.
class Accessors {
public:
    explicit Accessors(Document& document) : document_(document) {}

    /// Checks the accessor that `index` names, whose elements must have from `narrowest` to `widest` components.
    [[nodiscard]] Accessor open(const Json& index, int narrowest, int widest);
    [[nodiscard]] Accessor open(const Json& index, int width) { return open(index, width, width); }

    /// The same for data whose count something else has to vouch for. An accessor without a buffer view is all zeros,
    /// so it can claim any count.
    [[nodiscard]] Accessor open_with_count(const Json& index, int narrowest, int widest, std::size_t count);

    /// The layout alone, without bytes.
    [[nodiscard]] Accessor describe(const Json& index, int narrowest, int widest) const;

private:
    void attach_view(Accessor& accessor, const Json& place);
    void apply_sparse(Accessor& accessor, const Json& sparse);

    Document& document_;
    std::map<std::size_t, Accessor> opened_;
};

}  // namespace tessera::gltf
