#include <doctest/doctest.h>

#include <tessera/base/limits.hpp>

#include "gltf/builder.hpp"
#include "support/random.hpp"

namespace tessera::test {
namespace {

std::string error_with(const std::string& array, const std::string& element) {
    Gltf file = Gltf::triangle();
    file.set(array, 0, element);
    return file.error();
}

std::string error_with_accessor(const std::string& members) {
    return error_with("accessors", "{'componentType':5126,'type':'VEC3'," + members + '}');
}

TEST_CASE("a range is checked against the bytes that are there") {
    CHECK(error_with_accessor("'bufferView':0,'count':4") ==
          "accessors[0]: its 4 elements end at byte 48, but its buffer view has only 36");
    CHECK(
        error_with_accessor("'bufferView':0,'count':3,'byteOffset':4").starts_with("accessors[0]: its 3 elements end"));
    CHECK(error_with_accessor("'bufferView':0,'count':4e18") == "accessors[0].count: is too large");
    CHECK(error_with_accessor("'count':100000000")
              .starts_with("accessors[0]: has 100000000 elements and no buffer view"));
    CHECK(error_with("bufferViews", "{'buffer':0,'byteOffset':4,'byteLength':36}") ==
          "bufferViews[0]: ends at byte 40, but its buffer has only 36");
    CHECK(error_with("bufferViews", "{'buffer':0,'byteStride':8,'byteLength':36}")
              .starts_with("bufferViews[0].byteStride: must be from 12"));
}

TEST_CASE("a wrong value is named by its JSON path") {
    CHECK(error_with_accessor("'bufferView':0") == "accessors[0].count: is missing");
    CHECK(error_with_accessor("'bufferView':0,'count':-1") == "accessors[0].count: must be a whole number, 0 or more");
    CHECK(error_with("nodes", "{'mesh':3}") == "nodes[0].mesh: is 3, but meshes has only 1");
    CHECK(error_with("nodes", "{'mesh':0,'scale':[1,'2',3]}") == "nodes[0].scale[1]: must be a number");
    CHECK(error_with("nodes", "{'mesh':0,'rotation':[0,0,0]}") == "nodes[0].rotation: must be an array of 4");
    CHECK(error_with("nodes", "null") == "nodes[0]: must be an object");
    CHECK(Gltf::triangle(",'mode':260").error() == "meshes[0].primitives[0].mode: must be from 0 to 6");
}

TEST_CASE("indices and attributes must fit the positions") {
    Gltf indexed = Gltf::triangle(",'indices':1");
    indexed.indices({0, 1, 3});
    CHECK(indexed.error() == "meshes[0].primitives[0].indices: uses vertex 3, but there are only 3");

    Gltf file = Gltf::with_positions();
    file.floats(3, {0, 0, 1});
    file.show("'attributes':{'POSITION':0,'NORMAL':1}");
    CHECK(file.error() == "meshes[0].primitives[0].attributes.NORMAL: needs 3 elements, but accessors[1] has 1");
}

TEST_CASE("nodes must form a tree of limited depth") {
    CHECK(error_with("nodes", "{'children':[0]}") == "nodes[0]: its ancestors form a circle");

    Gltf shared = Gltf::triangle();
    shared.add("nodes", "{'children':[0,0]}");
    CHECK(shared.error() == "nodes[1].children[1]: nodes[0] already has a parent");

    Gltf deep = Gltf::triangle();
    for (int node = 0; node < 255; ++node) deep.add("nodes", fmt::format("{{'children':[{}]}}", node));
    CHECK(deep.error().empty());
    deep.add("nodes", "{'children':[255]}");
    CHECK(deep.error() == "nodes[0]: is nested too deeply: the limit is 256 levels");
}

TEST_CASE("a small file cannot multiply into a huge model") {
    Gltf file = Gltf::triangle();
    file.add("accessors", "{'componentType':5126,'type':'VEC3','count':1000000}");
    Gltf crowd = file;
    for (int node = 0; node <= static_cast<int>(limits::draws / 1000000); ++node) {
        crowd.add("nodes", "{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':1}}}}");
    }
    CHECK(crowd.error().find(fmt::format("limit of {} instances", limits::draws)) != std::string::npos);

    for (int mesh = 0; mesh < 400; ++mesh) file.show("'attributes':{'POSITION':1}");
    CHECK(file.error().find("unpacks to more than the limit of 4 GiB") != std::string::npos);
}

TEST_CASE("a file that is not glTF 2 is refused with the reason") {
    CHECK(Gltf::error_in("{\n\"asset\" 1}").starts_with("the JSON is malformed: parse error at line 2"));
    CHECK(Gltf::error_in(std::string(100000, '[')).starts_with("the JSON is nested too deeply"));
    CHECK(Gltf::error_in("{}") == "this is JSON, but not glTF: it has no `asset`");
    CHECK(Gltf::error_in(R"({"asset":{"version":"1.0"}})") == "asset.version: this is glTF 1.0, and only 2.0 is read");
    CHECK(Gltf::error_in("\xFF\xFE{").starts_with("the file is in UTF-16"));
    CHECK(Gltf::error_in(Gltf::triangle().glb().substr(0, 100)).starts_with("the file is cut short: it has 100 of"));
    CHECK(Gltf::error_in(Gltf::triangle().json("data:;base64,AAAA")) ==
          "buffers[0]: is cut short: it has 3 of its 36 bytes");
}

TEST_CASE("a buffer outside the model's folder is not read unless that is allowed") {
    const Gltf file = Gltf::triangle();
    const Scratch scratch;
    scratch.write("mesh.bin", file.binary());
    const std::filesystem::path path = scratch.write("upload/a.gltf", file.json("../mesh.bin"));
    LoadLog log;
    CHECK(error_of([&] {
              std::ignore = read_model(path, {}, log);
          }).starts_with(path.string() + ": buffers[0].uri: ../mesh.bin: it is outside"));
    CHECK(read_model(path, {.root = scratch.path()}, log).parts.size() == 1);
}

TEST_CASE("a damaged file is either read or refused with an Error") {
    Gltf file = Gltf::triangle(",'indices':1,'targets':[{'POSITION':0}]", ",'weights':[1]");
    file.indices({0, 1, 2});
    const std::string whole = file.glb();
    Random random(5);
    int refused = 0;
    constexpr int rounds = 2000;
    for (int round = 0; round < rounds; ++round) {
        std::string bytes = whole;
        bytes[random.below(static_cast<int>(bytes.size()))] = random.pick({'0', '1', '3', '9', 'x', '\xFF'});
        refused += Gltf::error_in(bytes).empty() ? 0 : 1;
    }
    CHECK(refused > 0);
    CHECK(refused < rounds);
}

}  // namespace
}  // namespace tessera::test
