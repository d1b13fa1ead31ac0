#include <fmt/core.h>

#include "formats/meshes/readers.hpp"
#include "meshes/loading.hpp"
#include "support/random.hpp"

using namespace tessera;
using namespace tessera::test;

namespace {

const std::string vertex_header = "element vertex 4\nproperty float x\nproperty float y\nproperty float z\n";
const std::string face_header = "element face 1\nproperty list uchar int vertex_indices\n";
const std::string ply_square = "0 0 0\n1 0 0\n1 1 0\n0 1 0\n";

std::string text_ply(const std::string& header, const std::string& body) {
    return "ply\nformat ascii 1.0\n" + header + "end_header\n" + body;
}

std::string binary_ply(bool big) {
    return fmt::format("ply\nformat binary_{}_endian 1.0\n{}{}end_header\n", big ? "big" : "little", vertex_header,
                       face_header) +
           bytes_of<float>({0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}, big) + '\4' + bytes_of({0, 1, 2, 3}, big);
}

std::string binary_stl(std::string title, int count = 1, std::uint16_t color = 0) {
    title.resize(80, ' ');
    return title + bytes_of({count}) + bytes_of<float>({0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0}) + bytes_of({color});
}

const std::string text_stl =
    "solid my vertex\nfacet normal nan nan nan\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\n"
    "endfacet\nendsolid my vertex\n";

}  // namespace

TEST_CASE_FIXTURE(Loading, "a PLY file gives the same corners in every encoding and layout") {
    const std::vector<Corner> plain = corners("a.ply", text_ply(vertex_header + face_header, ply_square + "4 0 1 2 3"));
    REQUIRE(plain.size() == 6);
    CHECK(plain[2] == Corner{{1, 1, 0}, {0, 0, 1}, {0, 0}, vec4(1)});
    std::string old_mac = binary_ply(false);
    std::ranges::replace(old_mac, '\n', '\r');
    const std::vector<std::string> forms = {
        binary_ply(false),
        binary_ply(true),
        old_mac,
        text_ply(face_header + vertex_header, "4 0 1 2 3\n" + ply_square),
        "\xEF\xBB\xBF" + text_ply("Created by hand\r\nobj_info x\n\nelement camera 1\nproperty list int double k\n" +
                                      vertex_header + face_header,
                                  "2 .5 .5\r\n" + ply_square + "\n4 0 1 2 3 \r\n"),
        text_ply(vertex_header + "property float nx\nproperty float ny\nproperty float nz\n" + face_header,
                 "0 0 0 nan nan nan\n1 0 0 0 0 0\n1 1 0 0 0 2\n0 1 0 0 0 1\n4 0 1 2 3"),
    };
    for (const std::string& bytes : forms) {
        CAPTURE(bytes);
        CHECK(corners("a.PLY", bytes) == plain);
    }
}

TEST_CASE_FIXTURE(Loading, "a PLY file without faces is a point cloud, whose colours may be of any type") {
    for (const auto& [type, color] : {std::pair{"uchar", "255 128 0"},
                                      {"float", "1 0.50196 0"},
                                      {"float", "255 128 0"},
                                      {"ushort", "65535 32896 0"}}) {
        const Model cloud = load("a.ply", text_ply(fmt::format("element vertex 1\nproperty int x\nproperty int y\n"
                                                               "property int z\nproperty {0} red\nproperty {0} green\n"
                                                               "property {0} blue\nproperty {0} alpha\n",
                                                               type),
                                                   fmt::format("1 2 3 {} 0", color)));
        CHECK(cloud.parts.at(0).mesh->data().topology == Topology::Points);
        CHECK(close(corners_of(cloud.parts)[0].color, {1, 0.21586, 0}));
        CHECK_FALSE(cloud.parts[0].material->state.blend);
    }
}

TEST_CASE_FIXTURE(Loading, "PLY faces may carry their own colours, texture coordinates and textures") {
    folder.write("a.png", png_of({1, 0, 0, 255}));
    folder.write("b.png", png_of({2, 0, 0, 255}));
    const Model model =
        load("a.ply", text_ply("comment TextureFile a.png\ncomment TextureFile b.png\n" + vertex_header +
                                   "element face 2\nproperty list uchar int vertex_index\n"
                                   "property list uchar float texcoord\nproperty int texnumber\n"
                                   "property uchar red\nproperty uchar green\nproperty uchar blue\n",
                               ply_square + "3 0 1 2 6 0 0 1 0 1 1 0 255 0 0\n3 0 2 3 6 .5 .25 1 1 0 1 1 0 0 255"));
    const std::vector<Corner> c = corners_of(model.parts);
    CHECK(c.at(0) == Corner{{0, 0, 0}, {0, 0, 1}, {0, 1}, {1, 0, 0, 1}});
    CHECK(c.at(3) == Corner{{0, 0, 0}, {0, 0, 1}, {0.5, 0.75}, {0, 0, 1, 1}});
    CHECK(texture_of(model.parts.at(1), "base_color").at(0, 0).r == 2);
}

TEST_CASE_FIXTURE(Loading, "a PLY file that is freed while it is read loses nothing, not even its line numbers") {
    std::string body;
    for (int i = 0; i < 6000; ++i) body += fmt::format("{:1000} 1 2\n", i);
    const std::string header = "element vertex 6001\nproperty float x\nproperty float y\nproperty float z\n";
    double sum = 0;
    for (const Corner& corner : corners("a.ply", text_ply(header, body + "6000 1 2"))) sum += corner.position.x;
    CHECK(sum == 6000 * 6001 / 2);
    CHECK(mentions(refusal("a.ply", text_ply(header, body + "oops")), "line 6008"));
}

TEST_CASE_FIXTURE(Loading, "the triangles of a PLY strip all face one way") {
    const std::vector<Corner> c =
        corners("a.ply", text_ply(vertex_header + "element tristrips 1\nproperty list int int vertex_indices\n",
                                  ply_square + "8 0 1 3 2 -1 0 1 2"));
    CHECK(c.size() == 9);
    for (const Corner& corner : c) CHECK(corner.normal == vec3(0, 0, 1));
}

TEST_CASE_FIXTURE(Loading, "a PLY file that is cut anywhere, or claims too much, is refused") {
    const std::string whole = binary_ply(false);
    for (std::size_t size = 0; size < whole.size(); ++size)
        CHECK_FALSE(refusal("a.ply", whole.substr(0, size)).empty());
    CHECK(mentions(refusal("a.ply", text_ply("element vertex 4000000000\nproperty float x\n", "1")), "no room"));
    CHECK(mentions(refusal("a.ply", text_ply(vertex_header + face_header, ply_square + "3 0 1 4")), "no vertex 4"));
}

TEST_CASE_FIXTURE(Loading, "an STL file gives the same corners as text and as binary, whatever its title") {
    const std::vector<Corner> plain = corners("a.stl", text_stl);
    REQUIRE(plain.size() == 3);
    CHECK(plain[1] == Corner{{1, 0, 0}, {0, 0, 1}, {0, 0}, vec4(1)});
    const std::vector<std::string> forms = {
        binary_stl(""), binary_stl("solid part\nfacet normal"), binary_stl("solid") + "\r\n", binary_stl("", 0),
        std::string("SOLID a FACET NORMAL 0 0 1 OUTER LOOP VERTEX 0 0 0 VERTEX +1.0E+000 0 0 VERTEX 0 1 0 ENDLOOP "
                    "ENDFACET")};
    for (const std::string& bytes : forms) {
        CAPTURE(bytes);
        CHECK(corners("a.STL", bytes) == plain);
    }
}

TEST_CASE_FIXTURE(Loading, "both conventions for STL colours are read") {
    CHECK(corners("a.stl", binary_stl("", 1, 0x8000 | 31))[0].color == vec4(0, 0, 1, 1));
    CHECK(corners("a.stl", binary_stl("COLOR=\xFF\xFF\xFF\xFF", 1, 31))[0].color == vec4(1, 0, 0, 1));
}

TEST_CASE_FIXTURE(Loading, "an STL file that is cut short is refused") {
    CHECK(mentions(refusal("a.stl", binary_stl("solid", 2000000000)), "declares 2000000000 triangles and holds 1"));
    CHECK(mentions(refusal("a.stl", text_stl.substr(0, text_stl.find("vertex 0 1"))), "cut short"));
    CHECK(mentions(refusal("a.stl", "solid a\nendsolid a\n"), "nothing to draw"));
}

TEST_CASE("damaged bytes give a model or an Error, and nothing else") {
    const std::array samples = {
        std::pair{&read_ply, binary_ply(true)},
        std::pair{&read_ply, text_ply(vertex_header + face_header, ply_square + "4 0 1 2 3")},
        std::pair{&read_stl, binary_stl("")}, std::pair{&read_stl, text_stl},
        std::pair{&read_obj, std::string("mtllib a\nv 0 0 0 1 1 1\nv 4 0 0\nv 1 1 0\nv 0 4 0\nvt 0 1\nvn 0 0 1\ns 1\n"
                                         "f 2/1/1 3/1 4//1 -4\nl 1 2\np 3")}};
    Random random(5);
    int refused = 0;
    for (int round = 0; round < 5000; ++round) {
        auto [read, bytes] = samples[round % samples.size()];
        for (int edit = 0; edit < 2; ++edit) {
            bytes[random.below(static_cast<int>(bytes.size()))] =
                random.pick({'0', '9', '-', '/', '\n', ' ', '\\', '#', 'e', '\xFF', '\0'});
        }
        LoadLog log;
        AssetFolder nowhere(log);
        try {
            std::ignore = read(bytes, nowhere, {.tangents = true});
        } catch (const Error&) {
            ++refused;
        }
    }
    CHECK(refused > 500);
    CHECK(refused < 4500);
}
