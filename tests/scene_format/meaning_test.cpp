#include <tessera/image/png.hpp>

#include "scene_format/reading.hpp"
#include "support/tiny_model.hpp"

using namespace tessera;
using namespace tessera::test;
using doctest::Approx;

TEST_CASE("hex colours are sRGB, lists are linear, and alpha is 1 unless given") {
    const dvec4 hex = read("image.background = '#ff800080'").scene.image.background;
    CHECK(hex.r == Approx(1));
    CHECK(hex.g == Approx(0.2158605));
    CHECK(hex.a == Approx(128.0 / 255));
    CHECK(read("image.background = [0.5, 1, 0]").scene.image.background == dvec4(0.5, 1, 0, 1));
    CHECK(read("environment.ambient = [4, 4, 4]").scene.environment->ambient == dvec3(4));
    CHECK(read("environment.ambient = [40.0, 40.0, 48.0]").scene.environment->ambient.b == 48);
}

TEST_CASE("each key of the keyframes is linear on its own and held at the ends") {
    const Scene scene = read(R"(
[[light]]
keyframes = [{ time = 0, position = [0, 1, 0], intensity = 2 }, { time = 2, intensity = 4 }]
[[object]]
shape = "cube"
rotation = [0, 0, 5]
keyframes = [{ time = 3, position = [4, 0, 0] }, { time = 2, scale = 3 }, { time = 1, position = [0, 0, 0] }]
)")
                            .scene;
    const Object& object = scene.objects[0];
    CHECK(object.position.at(-1) == dvec3(0));
    CHECK(object.position.at(2) == dvec3(2, 0, 0));
    CHECK(object.position.at(9) == dvec3(4, 0, 0));
    CHECK(object.scale.at(0) == dvec3(3));
    CHECK(object.rotation.at(2) == dvec3(0, 0, 5));
    CHECK(scene.lights[0].kind == LightKind::Point);
    CHECK(scene.lights[0].intensity.at(1) == 3);
}

TEST_CASE("a blend moves an opaque effect to queue 3000 without depth writes, unless the material says otherwise") {
    const RenderState blended = material_of("effect = 'unlit'\nblend = 'additive'").state;
    CHECK(blended == RenderState{.queue = 3000, .blend = blends::additive, .depth_write = false});
    const RenderState told = material_of("queue = 7\ndepth_write = true\neffect = 'unlit'\nblend = 'alpha'").state;
    CHECK(told == RenderState{.queue = 7, .blend = blends::alpha});
    CHECK(material_of("effect = 'unlit'\nblend = 'off'").state == RenderState{});
    CHECK(material_of("effect = 'planar_shadow'\nblend = 'multiply'").state.queue == 2600);
}

TEST_CASE("a blend table's alpha follows its colour") {
    const Blend blend =
        *material_of("effect = 'unlit'\nblend = { dst = 'one', op = 'reverse_subtract', src_alpha = 'zero' }")
             .state.blend;
    CHECK(blend.color == BlendEquation{BlendFactor::One, BlendFactor::One, BlendOp::ReverseSubtract});
    CHECK(blend.alpha == BlendEquation{BlendFactor::Zero, BlendFactor::One, BlendOp::ReverseSubtract});
}

TEST_CASE("a material's stencil replaces its effect's whole table") {
    const StencilFace face{.ref = 3};
    CHECK(material_of("effect = 'planar_shadow'\nstencil = { ref = 3 }").state.stencil == Stencil{face, face});
    CHECK(!material_of("effect = 'planar_shadow'\nstencil = false").state.stencil);
    CHECK(material_of("effect = 'unlit'\nstencil_back = { ref = 3 }").state.stencil == Stencil{{}, face});
    CHECK(material_of("effect = 'unlit'\ncolor_mask = 'ar'").state.color_mask == 0b1001);
}

TEST_CASE("a material keeps just the parameters that the file gives") {
    const Material material = material_of("effect = 'planar_reflection'\nclip = 'oblique'\ntiling = 3\ntexture = 't'",
                                          "[texture.t]\nchecker = ['#ff0000', [0, 0, 1]]\ncells = 2\nwrap = 'mirror'");
    CHECK(material.parameters.size() == 3);
    CHECK(std::get<dvec4>(material.parameters.at("clip")).x == 1);
    CHECK(dvec2(std::get<dvec4>(material.parameters.at("tiling"))) == dvec2(3));
    const SceneTexture& texture = *std::get<TextureRef>(material.parameters.at("texture"));
    CHECK(texture.sampling.wrap_v == Wrap::Mirror);
    const Image image = pixels_of(std::get<ImageSource>(texture.source));
    CHECK(image.size() == ivec2(512));
    CHECK(image.at(255, 0) == Rgba8{255, 0, 0, 255});
    CHECK(image.at(256, 0) == Rgba8{0, 0, 255, 255});
}

TEST_CASE("a render texture clamps, and a box is centred on its probe or else its middle") {
    const Material material = material_of("effect = 'reflection'\ntexture = 't'\ncubemap = 'c'", R"(
[texture.t]
camera = { position = [0, 0, 1] }
[cubemap.c]
probe = [1, 1, 1]
box_min = [0, 0, 0]
box_max = [4, 4, 4])");
    CHECK(std::get<TextureRef>(material.parameters.at("texture"))->sampling.wrap_u == Wrap::Clamp);
    CHECK(std::get<CubemapRef>(material.parameters.at("cubemap"))->projection->center == dvec3(1));
    const Scene scene = read(
                            "environment.sky = 'c'\n[cubemap.c]\ngradient = ['white', 'white', 'black']\n"
                            "box_min = [0, 0, 0]\nbox_max = [4, 4, 4]")
                            .scene;
    CHECK(scene.environment->sky->projection->center == dvec3(2));
}

TEST_CASE("a pass follows the own extra passes of the objects in its layers") {
    const Scene scene = read(R"(
material = { a.effect = "unlit", b.effect = "unlit" }
pass = [{ material = "b", layers = ["actors", "actors"] }]
object = [{ shape = "cube", layer = "actors", extra_passes = ["a"] }, { shape = "cube" }]
)")
                            .scene;
    REQUIRE(scene.objects[0].extra_passes.size() == 2);
    CHECK(scene.objects[0].extra_passes[1]->name == "b");
    CHECK(scene.objects[1].extra_passes.empty());
}

TEST_CASE("objects without a name get distinct ones") {
    const Scene scene =
        read("object = [{ shape = 'cube' }, { shape = 'cube' }, { shape = 'cone', name = 'cube-2' }]").scene;
    CHECK(scene.objects[0].name == "cube");
    CHECK(scene.objects[1].name == "cube-3");
}

TEST_CASE("overrides reach tables, lists and named objects, in order, and win over keyframes") {
    const Scene scene =
        read("object = [{ shape = 'cube', name = 'box', keyframes = [{ time = 0, scale = 9 }] }]",
             {{"object.box.scale=2", "light.0.direction=[0,-1,0]", "light.0.direction.0=5", "fog.mode=exp2",
               "camera.fov=10", "camera.fov=20", "material.\"a=b\".effect=unlit", "object.0.material=a=b"}})
            .scene;
    CHECK(scene.objects[0].scale.at(0) == dvec3(2));
    CHECK(scene.objects[0].material->name == "a=b");
    CHECK(scene.lights[0].direction.at(0) == dvec3(5, -1, 0));
    CHECK(scene.fog->mode == FogMode::Exp2);
    CHECK(scene.camera.fov.at(0) == 20);
}

TEST_CASE("a test's pixels are a count or a share") {
    CHECK(read("test.max_pixels = 12").test.max_pixels == 12U);
    CHECK(read("test.max_pixels = '0.5%'").test.max_pixels_percent == 0.5);
}

TEST_CASE("a file that is named twice is read once, with tangents if any use needs them") {
    const Scratch folder;
    folder.write("models/hero.gltf", tiny_gltf());
    write_png(folder / "a.png", Image({2, 2}));
    const Scene scene = read(R"(
material.m = { effect = "lambert", texture = "a.png", normal_map = "./a.png" }
object = [{ model = "models/hero.gltf" }, { model = 'models\hero.gltf', materials = { paint = "m" } },
          { model = "models/hero.gltf", up = "z" }]
)",
                             {}, folder / "s.toml")
                            .scene;
    CHECK(scene.objects[0].model == scene.objects[1].model);
    CHECK(scene.objects[0].model != scene.objects[2].model);
    CHECK(!scene.objects[0].model->parts[0].mesh->data().tangents.empty());
    const auto image = [&](const char* key) {
        return std::get<ImageSource>(
            std::get<TextureRef>(scene.objects[1].replaced_materials.at("paint")->parameters.at(key))->source);
    };
    CHECK(image("texture") == image("normal_map"));
}

TEST_CASE("a bare model is one object under the neutral tone curve, and takes overrides") {
    const Scratch folder;
    LoadLog log;
    const Scene scene =
        load_scene(folder.write("it's a hero.GLTF", tiny_gltf()), engine().effects(), {{"object.0.scale=2"}}, log)
            .scene;
    REQUIRE(scene.objects.size() == 1);
    CHECK(scene.objects[0].name == "it's a hero");
    CHECK(scene.objects[0].scale.at(0) == dvec3(2));
    CHECK(scene.image.tone_curve == ToneCurve::PbrNeutral);
    CHECK(scene.lights.empty());
    CHECK(!scene.environment);
}
