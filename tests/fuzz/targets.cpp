#include "fuzz/targets.hpp"

#include <algorithm>
#include <stdexcept>

#include <tessera/image/decode.hpp>
#include <tessera/image/png.hpp>

#include "image/png_check.hpp"
#include "image/png_decode.hpp"
#include "raster/random_sketch.hpp"
#include "support/engines.hpp"
#include "support/png_bytes.hpp"
#include "support/scratch.hpp"
#include "support/stage.hpp"

namespace tessera::test {
namespace {

constexpr int small_side = 64;

/// Holds the input, and the files that the corpus names.
const Scratch& folder() {
    static const Scratch scratch;
    [[maybe_unused]] static const auto texture = scratch.write("t.png", encode_png(Image({2, 2}, {9, 99, 199, 200})));
    [[maybe_unused]] static const auto model = scratch.write("m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    return scratch;
}

int side_of(const CubemapRef& cubemap) {
    const Probe* probe = cubemap ? std::get_if<Probe>(&cubemap->source) : nullptr;
    return probe != nullptr ? probe->size : 0;
}

int side_of(const ParameterValue& value) {
    if (const auto* cubemap = std::get_if<CubemapRef>(&value)) return side_of(*cubemap);
    const auto* texture = std::get_if<TextureRef>(&value);
    if (texture == nullptr || !*texture) return 0;
    const auto* live = std::get_if<RenderTexture>(&(*texture)->source);
    const ivec2 size = live != nullptr ? live->size : size_of(std::get<ImageSource>((*texture)->source));
    return std::max(size.x, size.y);
}

/// A few valid bytes can ask for a minute of honest work, which would show nothing.
bool is_quick_to_draw(const Scene& scene) {
    int side = scene.environment ? side_of(scene.environment->sky) : 0;
    std::size_t indices = 0;
    for (const Object& object : scene.objects) {
        std::vector<MaterialRef> materials = object.extra_passes;
        materials.push_back(object.material);
        for (const auto& [name, material] : object.replaced_materials) materials.push_back(material);
        for (const Part& part : object.model->parts) {
            materials.push_back(part.material);
            indices += object.instances.size() * (1 + object.extra_passes.size()) * part.mesh->data().indices.size();
        }
        std::erase(materials, nullptr);
        for (const MaterialRef& material : materials) {
            for (const auto& [name, value] : material->parameters) side = std::max(side, side_of(value));
        }
    }
    return side <= small_side && indices < 200'000;
}

void draw_small(Scene scene) {
    if (!is_quick_to_draw(scene)) return;
    scene.image.size = glm::min(scene.image.size, ivec2(24, 16));
    scene.image.mirror_depth = std::min(scene.image.mirror_depth, 2);
    for (Light& light : scene.lights) light.shadow_size = std::min(light.shadow_size, small_side);
    static_cast<void>(Renderer(default_engine(), std::move(scene)).render({.time = 0.4}));
}

void fuzz_scene(std::string_view bytes) {
    LoadLog log;
    draw_small(parse_scene(bytes, folder() / "scene.toml", default_engine().effects(), {}, log).scene);
}

void show_model(const char* name, std::string_view bytes) {
    LoadLog log;
    const auto model = std::make_shared<const Model>(read_model(folder().write(name, bytes), {}, log));
    draw_small({.lights = {Light{}}, .objects = {{.model = model}}});
}

/// What follows the first form feed is the material file.
void fuzz_obj(std::string_view bytes) {
    const std::size_t end = std::min(bytes.find('\f'), bytes.size());
    folder().write("model.mtl", bytes.substr(std::min(end + 1, bytes.size())));
    show_model("model.obj", bytes.substr(0, end));
}

/// Changed bytes hardly ever keep their checksums, so the input is also tried as a header and rows with true ones.
void fuzz_png(std::string_view bytes) {
    error_of([&] { check_png(bytes, "raw"); });
    if (bytes.size() < 5) return;
    const auto side = [&](int at) { return static_cast<std::uint32_t>(static_cast<std::uint8_t>(bytes[at])); };
    const PngLayout layout{side(0), side(1), bytes[2], bytes[3], bytes[4]};
    const std::string rows = zlib_stored(std::string(bytes.substr(5, 60'000)));
    const std::string png = png_file(layout, rows);
    check_png(png, "sealed");

    const std::optional<Image> quick = decode_common_png(png);
    if (!quick || layout.color_type != 2) return;
    // A colour key leaves the decoding to stb_image.
    PngLayout keyed = layout;
    keyed.chunks = png_chunk("tRNS", std::string(6, '\0'));
    Image slow = decode_image(png_file(keyed, rows), "keyed");
    for (Rgba8& pixel : slow.pixels) pixel.a = 255;
    if (slow != *quick) throw std::logic_error("the quick decoder and stb_image differ");
}

void fuzz_raster(std::string_view bytes) {
    Random random(bytes);
    const Engine& engine = all_engines()[random.below(static_cast<int>(all_engines().size()))];
    const Tuning tuning{random.pick({16, 32, 64}), random.pick<std::size_t>({0, 3000, 1 << 30}),
                        random.pick<std::size_t>({0, 1 << 30})};
    const Sketch sketch = RandomSketch(random, {22, 10}).sketch;
    if (sketch.draw(engine, tuning) != sketch.draw(all_engines().back(), {.reference = true}))
        throw std::logic_error("the fast path and the plain loop differ");
}

}  // namespace

std::span<const FuzzTarget> fuzz_targets() {
    static constexpr FuzzTarget all[] = {
        {"scene", fuzz_scene},
        {"gltf", [](std::string_view bytes) { show_model("model.gltf", bytes); }},
        {"obj", fuzz_obj},
        {"ply", [](std::string_view bytes) { show_model("model.ply", bytes); }},
        {"stl", [](std::string_view bytes) { show_model("model.stl", bytes); }},
        {"png", fuzz_png},
        {"raster", fuzz_raster},
    };
    return all;
}

}  // namespace tessera::test
