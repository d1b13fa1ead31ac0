#include <fmt/core.h>

#include "cli/workspace.hpp"
#include "gltf/builder.hpp"
#include "support/png_bytes.hpp"

namespace tessera::test {
namespace {

#ifdef TESSERA_SANITIZED
const std::vector<std::string> memory_cap = {"env", "ASAN_OPTIONS=max_allocation_size_mb=256"};
#else
const std::vector<std::string> memory_cap = {"prlimit", "--as=268435456"};
#endif

/// The program must name the cause without ever having room to find it out the hard way.
void check_refusal(const Workspace& here, const std::string& name, const std::string& bytes, const std::string& cause) {
    here.write(name, bytes);
    const Outcome outcome = here.run("render --strict --threads 1 " + name, memory_cap);
    INFO(name, ": ", outcome.err);
    CHECK(outcome.status == 2);
    CHECK(outcome.err.find(cause) != std::string::npos);
}

/// `{0}` in the pattern counts from 0.
std::string repeated(int count, const std::string& pattern) {
    std::string text;
    for (int index = 0; index < count; ++index) text += fmt::format(fmt::runtime(pattern), index);
    return text;
}

std::string png_claiming(std::uint32_t side, std::size_t bytes = 0) {
    return png_file({side, side}, zlib_stored(std::string(bytes, '\0')));
}

TEST_CASE("a scene past a limit is refused before anything large is allocated") {
    const Workspace here;
    const auto check = [&](const std::string& scene, const std::string& cause) {
        check_refusal(here, "s.toml", scene, cause);
    };
    const std::string shown = "material.m{0} = {{ effect = 'unlit', texture = 't{0}' }}\n";
    const std::string objects = "[[object]]\nshape = 'quad'\nmaterial = 'm{0}'\n";
    here.write("wide.png", png_claiming(16385));
    check("image.size = [16385, 16384]", "16384");
    check("texture.t.file = 'wide.png'", "the limit is 16384");
    check("texture.t = { grid = 'uv', size = 4097 }", "side is 4096");
    check("cubemap.c = { probe = [0, 0, 0], size = 4097 }", "4096");
    check(repeated(65, "texture.t{0} = {{ grid = 'uv', size = 4096 }}\n" + shown) + repeated(65, objects),
          "texels in all");
    check(repeated(5, "texture.t{0} = {{ camera = {{}}, size = 16384 }}\n" + shown) + repeated(5, objects),
          "texels in all");
    check(repeated(3, "[[light]]\nposition = [0, 9, {0}]\nshadows = true\nshadow_size = 8192\n"), "shadow maps");
    check("a = " + std::string(100'000, '['), "nested");
    check("material.m.effect = 'unlit'\n[[object]]\nshape = 'quad'\nextra_passes = [" + repeated(3000, "'m',") +
              "]\ninstances = [" + repeated(3000, "{{}},") + "]",
          "draws");
    check(
        "image = { size = [4000, 4000], mirror_depth = 16 }\ncamera = { position = [0, 0, 0.5], look_at = [0, 0, 0] }\n"
        "material.m.effect = 'planar_reflection'\n" +
            repeated(4,
                     "[[object]]\nshape = 'quad'\nmaterial = 'm'\nscale = 900\nposition = [0, 0, -1.{0}]\n"
                     "[[object]]\nshape = 'quad'\nmaterial = 'm'\nscale = 900\nposition = [0, 0, 1.{0}]\n"
                     "rotation = [0, 180, 0]\n"),
        "4096 views");
}

TEST_CASE("a model past a limit is refused before anything large is allocated") {
    const Workspace here;
    Gltf bomb = Gltf::triangle();
    bomb.add("accessors", "{'componentType':5126,'type':'VEC3','count':1000000}");
    Gltf crowd = bomb;
    for (int copy = 0; copy < 400; ++copy) {
        bomb.show("'attributes':{'POSITION':1}");
        crowd.add("nodes", "{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':1}}}}");
    }
    check_refusal(here, "bomb.glb", bomb.glb(), "limit of 4 GiB");
    check_refusal(here, "crowd.glb", crowd.glb(), "limit of 8000000 instances");
    check_refusal(here, "deep.gltf", std::string(100'000, '['), "nested too deeply");

    for (int index = 0; index < 5; ++index) here.write(fmt::format("{}.png", index), png_claiming(16384, 40000));
    here.write("maps.mtl", repeated(5, "newmtl m{0}\nmap_Kd {0}.png\n"));
    check_refusal(here, "maps.obj",
                  "mtllib maps.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n" + repeated(5, "usemtl m{0}\nf 1/1 2/1 3/1\n"),
                  "texels in all");
}

TEST_CASE("a count in a header is checked against the bytes that are there") {
    const Workspace here;
    const std::string vertices =
        " 1.0\nelement vertex 150000000\nproperty float x\nproperty float y\nproperty float z\n";
    for (const char* format : {"ascii", "binary_little_endian"})
        check_refusal(here, "count.ply", fmt::format("ply\nformat {}{}end_header\n0 0 0\n", format, vertices),
                      "150000000");
    check_refusal(here, "count.stl", std::string(80, ' ') + bytes_of<std::uint32_t>({60'000'000, 0, 0}), "60000000");

    Gltf model = Gltf::triangle();
    model.set("accessors", 0, "{'bufferView':0,'componentType':5126,'type':'VEC3','count':150000000}");
    check_refusal(here, "count.glb", model.glb(), "its buffer view has only 36");

    here.write("empty.png", png_claiming(16384));
    check_refusal(
        here, "s.toml",
        "material.m = { effect = 'unlit', texture = 'empty.png' }\nobject = [{ shape = 'quad', material = 'm' }]",
        "more pixels than its bytes");
}

#ifndef TESSERA_SANITIZED
TEST_CASE("running out of memory is an error and no crash") {
    check_refusal(Workspace(), "s.toml", "image.size = [16384, 16384]", "out of memory");
}
#endif

}  // namespace
}  // namespace tessera::test
