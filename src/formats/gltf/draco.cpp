#include <cstring>
#include <stdexcept>

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#include <fmt/core.h>

#include "formats/gltf/compression.hpp"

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
        auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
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
    if (source->num_components() != declared.width) id.fail("names an attribute of another type than its accessor's");

    Accessor accessor = declared;
    accessor.count = vertex_count();
    accessor.component = draco_component(*source, id);
    accessor.stride = accessor.element_size();
    std::string bytes(accessor.count * accessor.stride, '\0');
    const bool mapped = source->is_mapping_identity() || source->indices_map_size() >= accessor.count;
    for (draco::PointIndex point(0); point < points_->num_points(); ++point) {
        if (!mapped || source->mapped_index(point).value() >= source->size()) id.fail("the Draco stream is corrupt");
        std::memcpy(&bytes[point.value() * accessor.stride], source->GetAddressOfMappedIndex(point), accessor.stride);
    }
    accessor.storage = std::make_shared<const std::string>(std::move(bytes));
    accessor.bytes = *accessor.storage;
    return accessor;
}

}  // namespace tessera::gltf
