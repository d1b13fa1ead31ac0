#include <fmt/core.h>

#include "meshes/loading.hpp"

using namespace tessera;
using namespace tessera::test;

namespace {

const std::string square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";
const std::string square_uvs = "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";

/// Two faces that meet along x = 0, each sloping down by `drop`.
std::string roof(double drop) { return fmt::format("v 0 0 0\nv 0 0 -1\nv 1 {0} 0\nv -1 {0} 0\n", -drop); }

struct Materials : Loading {
    Part part(const std::string& statements) {
        folder.write("m.mtl", "newmtl m\n" + statements);
        return load("a.obj", "mtllib m.mtl\nusemtl m\n" + square + square_uvs + "f 1/1 2/2 3/3 4/4").parts.at(0);
    }
};

}  // namespace

TEST_CASE_FIXTURE(Loading, "an OBJ file gives the same corners however it is written") {
    const std::vector<Corner> plain = corners("a.obj", square + square_uvs + "f 1/1 2/2 3/3 4/4\n");
    REQUIRE(plain.size() == 6);
    CHECK(plain[1] == Corner{{1, 0, 0}, {0, 0, 1}, {1, 1}, vec4(1)});
    const std::vector<std::string> forms = {
        "\xEF\xBB\xBF" + square + square_uvs + "f 1/1 2/2 3/3 4/4",
        square + square_uvs + "f -4/-4 -3/-3 -2/-2 -1/-1\nv 9 9 9\n",
        square + square_uvs + "f 1/1 2/2 \\\r\n 3/3\\ \n4/4 # a quad\n",
        "f 1/1/ 2/2/ 3/3/ 4/4/\n" + square + square_uvs,
        "# C:\\models\\\nv 0 0 0 1\rv\t+1. 0e5 -0\r\n  v 1 1 1e-999\rv .0 1E0 0#end\r" + square_uvs +
            "f 1/1 2/2 3/3 4/4",
        square + square_uvs + "vn nan -1.#IND00 0\nvn 0 0 0\nf 1/1/1 2/2/2 3/3/1 4/4/2\n",
        square + square_uvs + "vn 0 0 7\ng a\no b\ns off\nf 1/1/1 2/2/1 3/3/1 4/4\n",
    };
    for (const std::string& text : forms) {
        CAPTURE(text);
        CHECK(corners("Ünï code.OBJ", text) == plain);
    }
}

TEST_CASE_FIXTURE(Loading, "a malformed OBJ file is refused with its line and the cause") {
    CHECK(refusal("a.obj", square + "f 1 2 5")
              .starts_with((folder / "a.obj").string() + ": line 5: there is no vertex 5"));
    CHECK(mentions(refusal("a.obj", square + "f 0 1 2"), "counted from 1"));
    CHECK(mentions(refusal("a.obj", square + "f 1 2 -5"), "no vertex -5"));
    CHECK(mentions(refusal("a.obj", "\r\nv 0,5 1 2"), "line 2: \"0,5\" is not a number; use a decimal point"));
    CHECK(mentions(refusal("a.obj", "\xFF\xFEv"), "UTF-16"));
    CHECK(mentions(refusal("a.obj", "# empty"), "nothing to draw"));
    CHECK(mentions(refusal("a.obj", square + "surf 0 1 0 1 1 2 3 4"), "nothing to draw"));
}

TEST_CASE_FIXTURE(Loading, "smoothing groups decide which faces share a normal, and without them the angle does") {
    const auto ridge_is_smooth = [&](double drop, const std::string& first, const std::string& second) {
        return close(corners("a.obj", roof(drop) + first + "\nf 1 3 2\n" + second + "\nf 1 2 4")[0].normal, {0, 1, 0});
    };
    CHECK(ridge_is_smooth(1, "s 1", ""));
    CHECK(ridge_is_smooth(1, "s 1\nusemtl a", "usemtl b"));
    CHECK_FALSE(ridge_is_smooth(0.1, "s 1", "s 2"));
    CHECK_FALSE(ridge_is_smooth(0.1, "s off", ""));
    CHECK(ridge_is_smooth(0.1, "", ""));
    CHECK_FALSE(ridge_is_smooth(1, "", ""));
}

TEST_CASE_FIXTURE(Loading, "a face that winds against its normals is turned round") {
    const std::vector<Corner> c = corners("a.obj", square + "vn 0 0 -1\nf 1//1 2//1 3//1");
    CHECK(glm::cross(c[1].position - c[0].position, c[2].position - c[0].position).z < 0);
}

TEST_CASE_FIXTURE(Loading, "coordinates near ten million keep their detail, even beside a stray vertex") {
    const std::vector<Corner> c = corners("a.obj",
                                          "v 0 0 0\nv 10000000.001 9999999 5\nv 10000000.002 9999999 5\n"
                                          "v 10000000.001 9999999.003 5\nf 2 3 4");
    CHECK(close(c[1].position - c[0].position, {0.001, 0, 0}, 1e-8));
    CHECK(close(c[2].position, {10000000.001, 9999999.003, 5}, 1e-8));
}

TEST_CASE_FIXTURE(Loading, "lines, points and bare vertices are kept") {
    const Model mixed = load("a.obj", square + "l 1 2 3\np 4\nf 1 2 3");
    REQUIRE(mixed.parts.size() == 3);
    CHECK(mixed.parts[1].mesh->data().indices == std::vector<std::uint32_t>{0, 1, 1, 2});
    CHECK(mixed.parts[2].mesh->data().topology == Topology::Points);
    CHECK(corners("a.obj", square).size() == 4);
}

TEST_CASE_FIXTURE(Loading, "vertex colours are sRGB, up to 1 or up to 255") {
    for (const char* color : {"1 0.50196 0", "255 128 0"}) {
        const std::vector<Corner> c = corners("a.obj", fmt::format("v 0 0 0 {}\nv 1 0 0\nv 0 1 0\nf 1 2 3", color));
        CHECK(close(c[0].color, {1, 0.21586, 0}));
        CHECK(c[1].color == vec4(1));
    }
}

TEST_CASE_FIXTURE(Loading, "faces are gathered by material, from any number of libraries") {
    folder.write("my first.mtl", "\xEF\xBB\xBFnewmtl Material #25\r\nKd 1 0 0\r\nnewmtl unused\r\nmap_Kd gone.png");
    folder.write("sub/b.mtl", "newmtl two words # a comment\nmap_Kd t.png");
    folder.write("sub/t.png", png_of({9, 9, 9, 255}));
    const Model model = load("a.obj", square +
                                          "usemtl Material #25\nf 1 2 3\nusemtl two words\nf 1 3 4\n"
                                          "usemtl Material #25\nf 2 3 4\nmtllib my first.mtl sub\\b.mtl");
    REQUIRE(model.parts.size() == 2);
    CHECK(model.parts[0].mesh->triangle_count() == 2);
    CHECK(numbers_of(model.parts[0], "color") == dvec4(1, 0, 0, 1));
    CHECK(model.parts[0].material->state.cull == Cull::None);
    CHECK(texture_of(model.parts[1], "base_color").at(0, 0).r == 9);
    CHECK(log.missing.empty());
}

TEST_CASE_FIXTURE(Materials, "a missing library or texture is named, and the model still loads") {
    CHECK(corners("a.obj", "mtllib gone.mtl\nusemtl m\n" + square + "f 1 2 3").size() == 3);
    part("map_Kd gone.png\nmap_Ks shine.png");
    REQUIRE(log.missing.size() == 3);
    CHECK(mentions(log.missing[0], "gone.mtl"));
    CHECK(mentions(log.missing[1], "gone.png"));
    CHECK(mentions(log.missing[2], "shine.png"));
}

TEST_CASE_FIXTURE(Materials, "map options scale and shift the image from its bottom left") {
    folder.write("my tex.png", png_of({9, 9, 9, 255}));
    for (const char* map : {"map_Kd -s 2 3 1 -blendu on -o 0.25 0.5 -clamp on my tex.png",
                            "map_kd -o 0.25 0.5 0 my tex.png -clamp on -s 2 3"}) {
        const Part mapped = part(map);
        CHECK(numbers_of(mapped, "base_color_uv_scale") == dvec4(2, 3, 0, 0));
        // The bottom edge, v = 1 here, lands half way up the image.
        CHECK(numbers_of(mapped, "base_color_uv_offset") == dvec4(0.25, 0.5 - 3, 0, 0));
        CHECK(std::get<TextureRef>(mapped.material->parameters.at("base_color_texture"))->sampling.wrap_u ==
              Wrap::Clamp);
    }
}

TEST_CASE_FIXTURE(Materials, "d, Tr and map_d blend in depth order, and d outranks Tr") {
    CHECK(numbers_of(part("Tr 0.25"), "color").a == 0.75);
    CHECK(numbers_of(part("d 0.5\nTr 0.25"), "color").a == 0.5);
    CHECK(part("Tr 0.25\nd 0.5").material->state.order == Order::Depth);
    CHECK_FALSE(part("Tr 1").material->state.blend);

    folder.write("red.png", png_of({200, 0, 0, 255}));
    folder.write("grey.png", png_of({70, 70, 70, 255}));
    folder.write("leaf.png", png_of({0, 99, 0, 30}));
    CHECK(texture_of(part("map_Kd red.png\nmap_d grey.png"), "base_color").at(0, 0) == Rgba8{200, 0, 0, 70});
    CHECK(texture_of(part("map_Kd red.png\nmap_d leaf.png"), "base_color").at(0, 0) == Rgba8{200, 0, 0, 30});
    CHECK(part("map_Kd leaf.png\nmap_d leaf.png").material->state.blend);
    CHECK_FALSE(part("map_Kd red.png\nmap_d red.png").material->state.blend);
}

TEST_CASE_FIXTURE(Materials, "a bump map is taken as normals if it is blue, and else as heights") {
    folder.write("normals.png", png_of({140, 128, 250, 255}));
    const Part mapped = part("map_Bump -bm 0.5 normals.png");
    CHECK(texture_of(mapped, "normal").at(0, 0) == Rgba8{140, 128, 250, 255});
    CHECK(numbers_of(mapped, "normal_scale").x == 0.5);
    CHECK(mapped.mesh->data().tangents.at(0) == vec4(1, 0, 0, 1));

    Image ramp({64, 64});  // Rises to the right and down the image.
    for (int y = 0; y < 64; ++y) {
        for (int x = 0; x < 64; ++x) ramp.at(x, y).r = ramp.at(x, y).g = ramp.at(x, y).b = (x + y) * 8 % 256;
    }
    folder.write("heights.png", encode_png(ramp));
    const Rgba8 normal = texture_of(part("bump heights.png"), "normal").at(8, 8);
    CHECK(normal.r < 128);
    CHECK(normal.g > 128);
}

TEST_CASE_FIXTURE(Loading, "the up axis turns that axis to +Y and mirrors nothing") {
    const char* axes = "v 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3";
    for (const UpAxis up : {UpAxis::X, UpAxis::Y, UpAxis::Z}) {
        options.up = up;
        const std::vector<Corner> c = corners("a.obj", axes);
        CHECK(c[static_cast<int>(up)].position == dvec3(0, 1, 0));
        CHECK(glm::cross(c[0].position, c[1].position) == c[2].position);
    }
}
