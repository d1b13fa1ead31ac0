#include <cstring>
#include <functional>
#include <stdexcept>

#include <draco/attributes/attribute_octahedron_transform.h>
#include <draco/attributes/attribute_quantization_transform.h>
#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#include <fmt/core.h>

#include "formats/gltf/compression.hpp"
#include "formats/gltf/quantized.hpp"

namespace tessera::gltf {
namespace {

/// The decoder allocates for the counts in the header before it has seen any data.
struct Claim {
    bool mesh = false;
    std::uint32_t vertices = 0;
    std::uint32_t triangles = 0;
};

/// glTF requires version 2.2 of the mesh stream; point clouds are at 2.3.
std::optional<Claim> read_claim(draco::DecoderBuffer buffer) {
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) return std::nullopt;
    if (header.version_major != 2 || header.version_minor < 2) return std::nullopt;
    draco::GeometryMetadata metadata;
    if ((header.flags & METADATA_FLAG_MASK) != 0 &&
        !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) {
        return std::nullopt;
    }

    Claim claim{.mesh = header.encoder_type == draco::TRIANGULAR_MESH};
    const auto varint = [&](std::uint32_t& value) { return draco::DecodeVarint(&value, &buffer); };
    std::uint8_t traversal = 0;
    const bool whole = !claim.mesh ? buffer.Decode(&claim.vertices)
                       : header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING
                           ? varint(claim.triangles) && varint(claim.vertices)
                           : buffer.Decode(&traversal) && varint(claim.vertices) && varint(claim.triangles);
    return whole ? std::optional(claim) : std::nullopt;
}

Component draco_component(const draco::PointAttribute& attribute, const Json& id) {
    switch (attribute.data_type()) {
        case draco::DT_INT8: return Component::Int8;
        case draco::DT_UINT8: return Component::Uint8;
        case draco::DT_INT16: return Component::Int16;
        case draco::DT_UINT16: return Component::Uint16;
        case draco::DT_INT32: return Component::Int32;
        case draco::DT_UINT32: return Component::Uint32;
        case draco::DT_FLOAT32: return Component::Float;
        default: id.fail("names an attribute of a type that glTF does not have");
    }
}

/// How the values that Draco holds become an accessor's elements.
struct Unpacking {
    int width;
    Component component;
    std::function<void(const std::uint8_t* value, char* element)> write;
};

std::int32_t integer_at(const std::uint8_t* value, int index) {
    std::int32_t number = 0;
    std::memcpy(&number, value + index * sizeof number, sizeof number);
    return number;
}

Unpacking unpacking_of(const draco::PointAttribute& source, const Accessor& declared, const Json& id) {
    const int width = source.num_components();
    const Component component = draco_component(source, id);
    const bool integers = component == Component::Int32 || component == Component::Uint32;
    const auto steps = [&](int bits) {
        if (!integers || bits < 1 || bits > 30) id.fail("the Draco stream is corrupt");
        return (1 << bits) - 1;
    };
    if (draco::AttributeQuantizationTransform grid; grid.InitFromAttribute(source)) {
        const float step = grid.range() / static_cast<float>(steps(grid.quantization_bits()));
        return {width, Component::Float, [=](const std::uint8_t* value, char* element) {
                    for (int axis = 0; axis < width; ++axis) {
                        const float number = static_cast<float>(integer_at(value, axis)) * step + grid.min_value(axis);
                        std::memcpy(element + axis * sizeof number, &number, sizeof number);
                    }
                }};
    }
    if (draco::AttributeOctahedronTransform folded; width == 2 && folded.InitFromAttribute(source)) {
        const double middle = std::max(steps(folded.quantization_bits()) / 2, 1);
        return {3, Component::Float, [=](const std::uint8_t* value, char* element) {
                    const dvec3 unit =
                        unfold_octahedron(dvec2(integer_at(value, 0), integer_at(value, 1)) / middle - 1.0);
                    const vec3 normal(unit.z, unit.x, unit.y);  // Draco's octahedron stands on the x axis.
                    std::memcpy(element, &normal, sizeof normal);
                }};
    }
    // Packed integers come at 32 bits, whatever they were.
    const Component own = integers && declared.component != Component::Float ? declared.component : component;
    return {width, own, [=](const std::uint8_t* value, char* element) {
                for (int axis = 0; axis < width; ++axis)
                    std::memcpy(element + axis * size_of(own), value + axis * size_of(component), size_of(own));
            }};
}

std::vector<std::uint32_t> triangles_of(const draco::Mesh& mesh) {
    std::vector<std::uint32_t> indices;
    indices.reserve(3 * std::size_t{mesh.num_faces()});
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh.face(face)) indices.push_back(corner.value());
    }
    return indices;
}

}  // namespace

DracoGeometry::DracoGeometry(std::string_view packed, const Json& extension, std::size_t corners) {
    draco::DecoderBuffer buffer;
    buffer.Init(packed.data(), packed.size());
    const std::optional<Claim> claim = read_claim(buffer);
    if (!claim) extension.fail("the data is not a Draco stream of version 2.2 or later");
    if (claim->triangles > corners || claim->vertices > 3 * corners) {
        extension.fail(fmt::format("the Draco stream claims {} vertices and {} triangles, more than its accessors have",
                                   claim->vertices, claim->triangles));
    }

    try {
        draco::Decoder decoder;
        for (int type = 0; type < draco::GeometryAttribute::NAMED_ATTRIBUTES_COUNT; ++type)
            decoder.SetSkipAttributeTransform(static_cast<draco::GeometryAttribute::Type>(type));
        auto decoded = decoder.DecodePointCloudFromBuffer(&buffer);
        if (!decoded.ok()) extension.fail("the Draco stream is corrupt: " + decoded.status().error_msg_string());
        points_ = std::move(decoded).value();
    } catch (const std::length_error&) {
        extension.fail("the Draco stream is corrupt");
    }
    if (claim->mesh) triangles_ = triangles_of(static_cast<const draco::Mesh&>(*points_));
}

std::size_t DracoGeometry::vertex_count() const { return points_->num_points(); }

Accessor DracoGeometry::attribute(const Json& id, const Accessor& declared) const {
    const draco::PointAttribute* source = points_->GetAttributeByUniqueId(static_cast<std::uint32_t>(id.whole()));
    if (source == nullptr) id.fail("names an attribute that the Draco stream does not have");
    const Unpacking unpacking = unpacking_of(*source, declared, id);
    if (unpacking.width != declared.width) id.fail("names an attribute of another type than its accessor's");

    Accessor accessor = declared;
    accessor.count = vertex_count();
    accessor.component = unpacking.component;
    accessor.stride = accessor.element_size();
    std::string bytes(accessor.count * accessor.stride, '\0');
    const bool mapped = source->is_mapping_identity() || source->indices_map_size() >= accessor.count;
    for (draco::PointIndex point(0); point < points_->num_points(); ++point) {
        if (!mapped || source->mapped_index(point).value() >= source->size()) id.fail("the Draco stream is corrupt");
        unpacking.write(source->GetAddressOfMappedIndex(point), &bytes[point.value() * accessor.stride]);
    }
    accessor.storage = std::make_shared<const std::string>(std::move(bytes));
    accessor.bytes = *accessor.storage;
    return accessor;
}

}  // namespace tessera::gltf
