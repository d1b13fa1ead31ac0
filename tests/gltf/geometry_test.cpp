#include <cmath>

#include <doctest/doctest.h>

#include "gltf/builder.hpp"

namespace tessera::test {
namespace {

const std::vector<vec3> triangle = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};

TEST_CASE("interleaved attributes are read at their offsets") {
    Gltf file;
    const int view = file.view(bytes_of<float>({0, 0, 0, 5, 6, 1, 0, 0, 7, 8, 0, 1, 0, 9, 10}), ",'byteStride':20");
    file.accessor(view, 5126, "VEC3", 3);
    file.accessor(view, 5126, "VEC2", 3, ",'byteOffset':12");
    file.show("'attributes':{'POSITION':0,'TEXCOORD_0':1}");

    CHECK(file.mesh().positions == triangle);
    CHECK(file.mesh().uvs == std::vector<vec2>{{5, 6}, {7, 8}, {9, 10}});
}

TEST_CASE("integers are normalised only where the accessor says so, and colours without alpha are opaque") {
    Gltf file;
    file.accessor(file.view(bytes_of<std::int16_t>({0, 0, -7, 300, 0, -7, 0, 300, -7})), 5122, "VEC3", 3);
    file.accessor(file.view(bytes_of<std::int8_t>({-128, -127, 0, 127, 0, 0})), 5120, "VEC2", 3, ",'normalized':true");
    file.accessor(file.view(bytes_of<std::uint8_t>({255, 0, 51, 0, 0, 0, 0, 0, 0})), 5121, "VEC3", 3,
                  ",'normalized':true");
    file.show("'attributes':{'POSITION':0,'TEXCOORD_1':1,'COLOR_0':2}");

    const MeshData mesh = file.mesh();
    CHECK(mesh.positions[1] == vec3(300, 0, -7));
    CHECK(mesh.second_uvs == std::vector<vec2>{{-1, -1}, {0, 1}, {0, 0}});
    CHECK(mesh.colors[0] == vec4(1, 0, 0.2F, 1));
}

TEST_CASE("a sparse accessor replaces elements of its view, or of zeros") {
    for (const char* base : {"", "'bufferView':0,"}) {
        Gltf file;
        file.view(bytes_of<float>({0, 0, 0, 9, 9, 9, 9, 9, 9}));
        file.view(bytes_of<std::uint8_t>({1, 2}));
        file.view(bytes_of<float>({1, 0, 0, 0, 1, 0}));
        file.add("accessors", std::string("{") + base +
                                  "'componentType':5126,'type':'VEC3','count':3,'sparse':{'count':2,"
                                  "'indices':{'bufferView':1,'componentType':5121},'values':{'bufferView':2}}}");
        file.show("'attributes':{'POSITION':0}");
        CHECK(file.mesh().positions == triangle);
    }
}

TEST_CASE("each of the seven modes becomes the list that the specification gives") {
    const std::vector<std::pair<Topology, std::vector<int>>> expected = {
        {Topology::Points, {0, 1, 2, 3, 4}},
        {Topology::Lines, {0, 1, 2, 3}},
        {Topology::Lines, {0, 1, 1, 2, 2, 3, 3, 4, 4, 0}},
        {Topology::Lines, {0, 1, 1, 2, 2, 3, 3, 4}},
        {Topology::Triangles, {0, 1, 2}},
        {Topology::Triangles, {0, 1, 2, 1, 3, 2, 2, 3, 4}},
        {Topology::Triangles, {1, 2, 0, 2, 3, 0, 3, 4, 0}},
    };
    for (int mode = 0; mode < 7; ++mode) {
        CAPTURE(mode);
        Gltf file;
        file.floats(3, {0, 0, 0, 1, 1, 0, 2, 4, 0, 3, 9, 0, 4, 16, 0});
        file.show(fmt::format("'attributes':{{'POSITION':0}},'mode':{}", mode));
        const Part part = file.read().parts.at(0);
        std::vector<int> order;
        for (const vec3& corner : corners_of(part)) order.push_back(static_cast<int>(corner.x));
        CHECK(part.mesh->data().topology == expected[mode].first);
        CHECK(order == expected[mode].second);
        CHECK(part.material->parameters.contains("unlit") == (mode < 4));
    }
}

TEST_CASE("a primitive keeps only the vertices that it uses of a shared array") {
    Gltf file;
    std::vector<float> positions(3000, 7);
    positions[3 * 500] = 1;
    positions[3 * 900 + 1] = 2;
    file.floats(3, positions);
    file.indices({900, 3, 500});
    file.show("'attributes':{'POSITION':0},'indices':1");

    CHECK(file.mesh().positions.size() == 3);
    CHECK(corners_of(file.read().parts[0]) == std::vector<vec3>{{7, 2, 7}, {7, 7, 7}, {1, 7, 7}});
}

TEST_CASE("missing normals are flat, even across a gentle fold") {
    Gltf file;
    file.floats(3, {0, 0, 0, 0, 1, 0, -1, 0, 0, 12, 0, -5});
    file.indices({0, 1, 2, 0, 3, 1});
    file.show("'attributes':{'POSITION':0},'indices':1");

    const MeshData mesh = file.mesh();
    for (int corner = 0; corner < 6; ++corner) {
        CHECK(near(mesh.normals[mesh.indices[corner]], corner < 3 ? dvec3(0, 0, 1) : dvec3(5, 0, 12) / 13.0));
    }
}

TEST_CASE("normals and tangents that are not numbers are replaced") {
    Gltf file = Gltf::with_positions();
    file.floats(3, {NAN, 0, 0, 0, 0, 0, 0, 0, 2});
    file.floats(4, std::vector<float>(12, NAN));
    file.floats(2, {0, 1, 1, 1, 0, 0});
    file.add("materials", fmt::format("{{'normalTexture':{{'index':{}}}}}", file.texture()));
    file.show("'attributes':{'POSITION':0,'NORMAL':1,'TANGENT':2,'TEXCOORD_0':3},'material':0");

    CHECK(file.mesh().normals == std::vector<vec3>(3, {0, 0, 1}));
    CHECK(file.mesh().tangents == std::vector<vec4>(3, {1, 0, 0, 1}));
}

TEST_CASE("transforms compose down the tree, whatever the order of the nodes, and only the scene is shown") {
    Gltf file = Gltf::triangle("", ",'translation':[1,0,0],'scale':[2,2,2]");
    file.add("nodes", "{'children':[0],'rotation':[0,0,0.70710678,0.70710678]}");
    file.add("nodes", "{'children':[1],'matrix':[1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1]}");
    file.add("nodes", "{'mesh':0}");
    file.add_members("'scene':1,'scenes':[{'nodes':[3]},{'nodes':[2]}]");

    const Model model = file.read();
    REQUIRE(model.parts.size() == 1);
    CHECK(near(corners_of(model.parts[0])[1], {0, 3, 5}));
    CHECK(model.bindings.empty());
}

TEST_CASE("meshes that no node places are shown as they are") {
    Gltf file = Gltf::with_positions();
    file.add("meshes", "{'primitives':[{'attributes':{'POSITION':0}},{'attributes':{}}]}");
    CHECK(corners_of(file.read().parts.at(0)) == triangle);
}

TEST_CASE("instances share one mesh and are placed within their node") {
    Gltf file = Gltf::triangle("",
                               ",'scale':[2,2,2],'extensions':{'EXT_mesh_gpu_instancing':"
                               "{'attributes':{'TRANSLATION':1,'ROTATION':2}}}");
    file.floats(3, {0, 0, 1, 0, 0, 2});
    file.floats(4, {0, 0, 0, 1, 0, 0, 1, 0});

    const Model model = file.read();
    REQUIRE(model.parts.size() == 2);
    CHECK(model.parts[0].mesh == model.parts[1].mesh);
    CHECK(corners_of(model.parts[0])[1] == vec3(2, 0, 2));
    CHECK(corners_of(model.parts[1])[1] == vec3(-2, 0, 4));
}

TEST_CASE("a buffer may be a data URI or a file, and the JSON may begin with a BOM") {
    const Gltf file = Gltf::triangle();
    const Scratch scratch;
    scratch.write("my mesh.bin", file.binary());
    for (const std::string uri : {"my%20mesh.bin",
                                  "data:application/octet-stream;base64,"
                                  "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}) {
        LoadLog log;
        const Model model = read_model(scratch.write("A.GLTF", "\xEF\xBB\xBF" + file.json(uri) + "\r\n"), {}, log);
        CHECK(corners_of(model.parts.at(0)) == triangle);
    }
}

}  // namespace
}  // namespace tessera::test
