#include <doctest/doctest.h>
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "formats/gltf/quantized.hpp"
#include "gltf/builder.hpp"
#include "support/random.hpp"

namespace tessera::test {
namespace {

const std::vector<vec3> square = {{0, 0, 0}, {2, 0, 0}, {2, 2, 0}, {0, 2, 0}};
const std::vector<unsigned> square_indices = {0, 1, 2, 0, 2, 3};

/// Codecs may reorder triangles and corners, but not change the area that faces +Z.
float area_of(const Part& part) {
    const std::vector<vec3> at = corners_of(part);
    float area = 0;
    for (std::size_t i = 0; i < at.size(); i += 3) area += glm::cross(at[i + 1] - at[i], at[i + 2] - at[i]).z / 2;
    return area;
}

int meshopt_view(Gltf& file, std::vector<unsigned char> packed, std::size_t size, const std::string& members) {
    packed.resize(size);
    return file.add("bufferViews", "{'buffer':1,'byteLength':1,'extensions':{'EXT_meshopt_compression':{" +
                                       file.store(bytes_of(packed)) + ',' + members + "}}}");
}

Gltf meshopt_square(const std::string& vertex_members) {
    Gltf file;
    std::vector<unsigned char> packed(1024);
    std::vector<vec3> filtered(4);
    meshopt_encodeFilterExp(filtered.data(), 4, 12, 15, &square[0].x);
    std::size_t size = meshopt_encodeVertexBuffer(packed.data(), packed.size(), filtered.data(), 4, 12);
    file.accessor(meshopt_view(file, packed, size, "'mode':'ATTRIBUTES','filter':'EXPONENTIAL'," + vertex_members),
                  5126, "VEC3", 4);
    size = meshopt_encodeIndexBuffer(packed.data(), packed.size(), square_indices.data(), 6);
    file.accessor(meshopt_view(file, packed, size, "'mode':'TRIANGLES','count':6,'byteStride':2"), 5123, "SCALAR", 6);
    file.show("'attributes':{'POSITION':0},'indices':1");
    return file;
}

TEST_CASE("meshopt views are unpacked and filtered") {
    Gltf file = meshopt_square("'count':4,'byteStride':12");
    CHECK(file.mesh().positions == square);
    CHECK(area_of(file.read().parts[0]) == 4);
}

TEST_CASE("a meshopt view that misstates its layout is refused") {
    CHECK(meshopt_square("'count':4,'byteStride':6").error().ends_with("does not suit the mode and the filter"));
    CHECK(meshopt_square("'count':100000000,'byteStride':12").error().ends_with("bytes cannot hold"));
    CHECK(meshopt_square("'count':40,'byteStride':16").error().ends_with("the compressed data is corrupt"));
}

TEST_CASE("meshopt's filters give what its own library gives, within the one step that its specification allows") {
    Random random(1);
    for (int round = 0; round < 300; ++round) {
        const dvec4 any{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
        const vec4 turn = glm::normalize(any);
        const vec4 tangent(glm::normalize(dvec3(any)), -1);
        const auto check = [](auto ours, const auto& encode, const auto& decode_ours, const auto& decode_theirs) {
            encode(ours.data());
            auto theirs = ours;
            decode_ours(std::span(reinterpret_cast<char*>(ours.data()), sizeof ours));
            decode_theirs(theirs.data(), 1, sizeof theirs);
            for (int i = 0; i < 4; ++i) CHECK(std::abs(ours[i] - theirs[i]) <= 1);
        };
        const auto octahedral = [](std::span<char> bytes) { gltf::decode_octahedral(bytes, bytes.size()); };
        const int bits = 4 + random.below(13);
        check(
            std::array<std::int8_t, 4>{}, [&](void* to) { meshopt_encodeFilterOct(to, 1, 4, 8, &tangent.x); },
            octahedral, meshopt_decodeFilterOct);
        check(
            std::array<std::int16_t, 4>{}, [&](void* to) { meshopt_encodeFilterOct(to, 1, 8, bits, &tangent.x); },
            octahedral, meshopt_decodeFilterOct);
        check(
            std::array<std::int16_t, 4>{}, [&](void* to) { meshopt_encodeFilterQuat(to, 1, 8, bits, &turn.x); },
            gltf::decode_quaternions, meshopt_decodeFilterQuat);
    }
}

TEST_CASE("Draco's quantized positions and normals, and its integers, come back as they were packed") {
    Random random(1);
    for (int round = 0; round < 20; ++round) {
        const vec3 normal = glm::normalize(dvec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)});
        const std::vector<vec3> at = {{-1, 3, 0.3}, {2, 0.1, 0}, {2, 2, -0.7}};
        const std::array<std::uint8_t, 4> color = {255, 51, 0, 102};
        draco::TriangleSoupMeshBuilder builder;
        builder.Start(1);
        builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
        builder.AddAttribute(draco::GeometryAttribute::NORMAL, 3, draco::DT_FLOAT32);
        builder.AddAttribute(draco::GeometryAttribute::COLOR, 4, draco::DT_UINT8);
        builder.SetAttributeValuesForFace(0, draco::FaceIndex(0), at.data(), &at[1], &at[2]);
        builder.SetPerFaceAttributeValueForFace(1, draco::FaceIndex(0), &normal);
        builder.SetPerFaceAttributeValueForFace(2, draco::FaceIndex(0), color.data());
        draco::Encoder encoder;
        encoder.SetEncodingMethod(draco::MESH_SEQUENTIAL_ENCODING);
        encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 12);
        encoder.SetAttributeQuantization(draco::GeometryAttribute::NORMAL, 12);
        draco::EncoderBuffer buffer;
        REQUIRE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());

        Gltf file;
        file.view({buffer.data(), buffer.size()});
        file.add("accessors", "{'componentType':5126,'type':'VEC3','count':3}");
        file.add("accessors", "{'componentType':5121,'normalized':true,'type':'VEC4','count':3}");
        file.show(
            "'attributes':{'POSITION':0,'NORMAL':0,'COLOR_0':1},'extensions':{'KHR_draco_mesh_compression':"
            "{'bufferView':0,'attributes':{'POSITION':0,'NORMAL':1,'COLOR_0':2}}}");
        const MeshData mesh = file.mesh();
        for (int corner = 0; corner < 3; ++corner) {
            CHECK(glm::distance(mesh.positions.at(corner), at[corner]) < 1e-3);
            CHECK(glm::distance(mesh.normals.at(corner), normal) < 2e-3);
            CHECK(glm::distance(mesh.colors.at(corner), vec4(1, 0.2, 0, 0.4)) < 1e-6);
        }
    }
}

std::string draco_square(int method) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(2);
    const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    for (int face = 0; face < 2; ++face) {
        const unsigned* corner = &square_indices[3 * face];
        builder.SetAttributeValuesForFace(position, draco::FaceIndex(face), &square[corner[0]], &square[corner[1]],
                                          &square[corner[2]]);
    }
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    draco::EncoderBuffer buffer;
    REQUIRE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
    return {buffer.data(), buffer.size()};
}

Gltf draco_file(const std::string& stream, int index_count = 6, int id = 0) {
    Gltf file;
    file.view(stream);
    file.add("accessors", "{'componentType':5126,'type':'VEC3','count':4}");
    file.add("accessors", fmt::format("{{'componentType':5123,'type':'SCALAR','count':{}}}", index_count));
    file.show(
        fmt::format("'attributes':{{'POSITION':0}},'indices':1,'extensions':{{'KHR_draco_mesh_compression':"
                    "{{'bufferView':0,'attributes':{{'POSITION':{}}}}}}}",
                    id));
    return file;
}

TEST_CASE("Draco streams of both methods are unpacked, and held to their accessors") {
    for (const int method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
        const std::string stream = draco_square(method);
        CHECK(area_of(draco_file(stream).read().parts.at(0)) == 4);
        CHECK(
            draco_file(stream, 1).error().ends_with("claims 4 vertices and 2 triangles, more than its accessors have"));
        CHECK(draco_file(stream, 6, 5).error().ends_with("names an attribute that the Draco stream does not have"));
        CHECK(draco_file(stream.substr(0, 30)).error().find("the Draco stream is corrupt") != std::string::npos);
    }
}

}  // namespace
}  // namespace tessera::test
