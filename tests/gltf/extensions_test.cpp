#include <doctest/doctest.h>

#include <tessera/math/repeatable.hpp>

#include "formats/gltf/document.hpp"
#include "formats/gltf/meshopt_attributes.hpp"
#include "formats/gltf/quantized.hpp"
#include "gltf/builder.hpp"

namespace tessera::test {
namespace {

/// Adds a clip in which a pointer goes from the first half of `values` to the second, over two seconds.
void animate_pointer(Gltf& file, const std::string& pointer, const std::vector<float>& values,
                     const std::string& interpolation = "LINEAR") {
    const int times = file.floats(1, {0, 2});
    const int output = file.floats(static_cast<int>(values.size() / 2), values);
    file.add("animations", fmt::format("{{'samplers':[{{'input':{},'output':{},'interpolation':'{}'}}],'channels':"
                                       "[{{'sampler':0,'target':{{'path':'pointer','extensions':"
                                       "{{'KHR_animation_pointer':{{'pointer':'{}'}}}}}}}}]}}",
                                       times, output, interpolation, pointer));
}

dvec4 parameter_at(const Model& model, std::size_t clip, double time, const std::string& name) {
    return std::get<dvec4>(pose_model(model, clip, time).at(0).material->parameters.at(name));
}

TEST_CASE("a pointer drives a material's factors, texture transforms and cutoff, also of a layer that is off at rest") {
    Gltf file = Gltf::triangle(",'material':0");
    file.texture();
    file.add("materials",
             "{'alphaMode':'MASK','pbrMetallicRoughness':{},'extensions':{'KHR_materials_sheen':"
             "{'sheenColorTexture':{'index':0,'extensions':{'KHR_texture_transform':{}}}}}}");
    const std::string sheen = "/materials/0/extensions/KHR_materials_sheen/";
    animate_pointer(file, "/materials/0/pbrMetallicRoughness/baseColorFactor", {1, 0, 0, 1, 0, 0, 1, 1});
    animate_pointer(file, sheen + "sheenColorFactor", {0, 0, 0, 1, 1, 0});
    animate_pointer(file, sheen + "sheenColorTexture/extensions/KHR_texture_transform/rotation", {0, 2});
    animate_pointer(file, "/materials/0/alphaCutoff", {0, 1});
    const Model model = file.read();
    CHECK(parameter_at(model, 0, 0.5, "color") == dvec4(0.75, 0, 0.25, 1));
    CHECK(parameter_at(model, 0, 2.5, "color") == dvec4(0.75, 0, 0.25, 1));
    CHECK(dvec3(parameter_at(model, 1, 1, "sheen_color_factor")) == dvec3(0.5, 0.5, 0));
    CHECK(parameter_at(model, 2, 1, "sheen_color_uv_rotation").x == doctest::Approx(57.29578));
    CHECK(pose_model(model, 3, 0.5)[0].material->state.alpha_cutoff == 0.25F);
    CHECK(model.parts[0].material->parameters.contains("sheen_color_texture"));
    CHECK(file.log.notes.empty());
}

TEST_CASE("a pointer drives a node, and one of its morph weights alone") {
    Gltf file = Gltf::with_positions();
    file.floats(3, {1, 0, 0, 1, 0, 0, 1, 0, 0});
    file.floats(3, {0, 1, 0, 0, 1, 0, 0, 1, 0});
    file.show("'attributes':{'POSITION':0},'targets':[{'POSITION':1},{'POSITION':2}]", ",'weights':[3,0]");
    animate_pointer(file, "/nodes/0/translation", {0, 0, 0, 0, 0, 8});
    animate_pointer(file, "/nodes/0/weights/1", {0, 4});
    const Model model = file.read();
    CHECK(near(corners_of(pose_model(model, 0, 1)[0])[0], {3, 0, 4}));
    CHECK(near(corners_of(pose_model(model, 1, 1)[0])[0], {3, 2, 0}));
}

TEST_CASE("a pointer drives lights and cameras, and a light is dimmed for the brightest that it gets") {
    Gltf file = Gltf::triangle();
    file.add_members("'extensions':{'KHR_lights_punctual':{'lights':[{'type':'directional','intensity':0}]}}");
    file.add("cameras", "{'type':'perspective','perspective':{'yfov':1,'znear':1}}");
    file.add("nodes", "{'camera':0,'extensions':{'KHR_lights_punctual':{'light':0}}}");
    animate_pointer(file, "/extensions/KHR_lights_punctual/lights/0/intensity", {0, 1000});
    animate_pointer(file, "/cameras/0/perspective/yfov", {0.25F, 0.75F});
    const Model model = file.read();
    CHECK(pose_lights(model, 0, 0.5, dmat4(1)).at(0).intensity.at(0) == doctest::Approx(0.25));
    CHECK(pose_camera(model, 0, 1, 1, dmat4(1)).fov.at(0) == doctest::Approx(0.5 * 180 / repeatable::pi));
}

TEST_CASE("a pointer to nothing that can move is noted, and one with values of the wrong width is refused") {
    for (const std::string pointer : {"/nodes/7/scale", "/nodes/0/mesh", "/nodes/0/weights/0", "/scene"}) {
        Gltf file = Gltf::triangle();
        animate_pointer(file, pointer, {0, 1});
        CHECK(file.read().clips.at(0).channels.empty());
        CHECK(file.log.notes == std::vector{"model: the animation of \"" + pointer + "\" is ignored"});
    }
    Gltf file = Gltf::triangle();
    animate_pointer(file, "/nodes/0/scale", {0, 1});
    CHECK_FALSE(file.error().empty());
}

TEST_CASE("a hidden node hides the meshes and lights under it but not the cameras, until a pointer shows it") {
    Gltf file = Gltf::triangle("",
                               ",'camera':0,'extensions':{'KHR_lights_punctual':{'light':0},"
                               "'KHR_node_visibility':{'visible':true}}");
    file.add_members("'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point'}]}}");
    file.add("cameras", "{'type':'perspective','perspective':{'yfov':1,'znear':1}}");
    file.add("nodes", "{'children':[0],'extensions':{'KHR_node_visibility':{'visible':false}}}");
    CHECK(corners_of(file.read().parts.at(0)).empty());
    CHECK(file.read().cameras.size() == 1);

    animate_pointer(file, "/nodes/1/extensions/KHR_node_visibility/visible", {0, 1}, "STEP");
    const Model model = file.read();
    CHECK(corners_of(pose_model(model, 0, 1)[0]).empty());
    CHECK(pose_lights(model, 0, 1, dmat4(1)).empty());
    CHECK(corners_of(pose_model(model, 0, 2)[0]).size() == 3);
    CHECK(pose_lights(model, 0, 2, dmat4(1)).size() == 1);
}

TEST_CASE("a variant is picked by name before number, and what it does not map keeps its material") {
    Gltf file = Gltf::triangle(
        ",'material':0,'extensions':{'KHR_materials_variants':{'mappings':"
        "[{'material':1,'variants':[0]},{'material':2,'variants':[1,3]}]}}");
    for (const char* name : {"plain", "gold", "navy"}) file.add("materials", fmt::format("{{'name':'{}'}}", name));
    file.add_members(
        "'extensions':{'KHR_materials_variants':{'variants':"
        "[{'name':'day'},{'name':'night'},{'name':'bare'},{'name':'2'}]}}");
    const auto material_in = [&](const std::optional<std::string>& variant) {
        AssetFolder folder(file.log);
        return read_gltf(file.glb(), folder, {.variant = variant}).parts.at(0).material->name;
    };
    CHECK(material_in({}) == "plain");
    CHECK(material_in("day") == "gold");
    CHECK(material_in("1") == "navy");
    CHECK(material_in("bare") == "plain");
    CHECK(material_in("2") == "navy");
    CHECK(file.read().variants == std::vector<std::string>{"day", "night", "bare", "2"});
}

/// `meshopt_words()`, as meshoptimizer 1.3 packs them. It has every control, every width and every channel mode.
std::string packed_words() {
    const json::JsonDocument uri(
        "{\"uri\":\"data:application/octet-stream;base64,"
        "oaBXpqlUVVVVAQACAQACAQACAQACAQACAQACAQACAQACAQACAQACAQACAQACAQACAQACAQACEVFEBAIAxWAAxsUADMbFAIDGAQDFMADGxQAGxs"
        "UAwMbFAFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhY"
        "WFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWF"
        "hYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhY"
        "WFhYWFhYWFhYWFhYWFVVVVUqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqAA"
        "AAAAAB0AEB0NABAdDQAQHQ0AEB0NABAdDQAQHQ0AEB0NABAdDQAQHQ0AEB0NABAdDQAQHQ0AEB0NABAdDQAQHQ0AAAAAAAAQcBAQcHAQEHBwEB"
        "BwcBAQcHAQEHBwEBBwcBAQcHAQEHBwEBBwcBAQcHAQEHBwEBBwcBAQcHAQEHBwEBBwdVVVVVAE3dugMDAwOq53cQAwMDAwBN3boDAwMDqud3EA"
        "MDAwMATd26AwMDA6rndxADAwMDAE3dugMDAwOq53cQAwMDAwBN3boDAwMDqud3EAMDAwMATd26AwMDA6rndxADAwMDAE3dugMDAwOq53cQAwMD"
        "AwBN3boDAwMDqud3EAMDAwOqqqqqAiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMi"
        "MiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiMiOhV6YBAAEAAgEAAgEAAhEY"
        "AMbFAAPGxVhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYFaqqqqqqqqqqqqqqAAABAdDQAQHQ0AEB0NAAAQEHBw"
        "EBBwcBAQcHFQBN3boDAwMDqud3EAMDAwMATd0AAwMDCiIyIyIyIyIyIyIyIyIyIyL/DwMC/Z2dnZ2dnZ2dnRD8D0v08vT08vT09PIQ/A9RcG5w"
        "bnBucG5wEPwPdMHDw8PDwcPDwwAAAAAAYwAAAAAAAAAAAFUAAAAAAAESAA=="
        "\"}");
    return *gltf::decode_data_uri(uri.root()["uri"]);
}

std::vector<std::uint32_t> meshopt_words() {
    std::vector<std::uint32_t> words;
    for (std::uint32_t i = 0; i < 300; ++i) {
        words.insert(words.end(), {i / 16 + (i % 37 == 0 ? 99 << 8 : 0), (i * 300 & 0xFFFF) | i / 8 * 1000 << 16,
                                   i * i / 16 % 4 << 7 | 0x55000000, i < 290 ? i % 3 : i * 2654435761U});
    }
    return words;
}

TEST_CASE("version 1 of meshopt's attributes unpacks to what its own encoder was given") {
    const std::string packed = packed_words();
    std::string bytes(300 * 16, '\0');
    CHECK(gltf::decode_meshopt_attributes_v1(packed, 16, bytes));
    CHECK(bytes == bytes_of(meshopt_words()));

    for (std::size_t size = 0; size < packed.size(); size += 7)
        CHECK_FALSE(gltf::decode_meshopt_attributes_v1(packed.substr(0, size), 16, bytes));

    Gltf file;
    const int view = file.add("bufferViews",
                              "{'buffer':1,'byteLength':4800,'byteStride':16,'extensions':"
                              "{'KHR_meshopt_compression':{" +
                                  file.store(packed) + ",'mode':'ATTRIBUTES','count':300,'byteStride':16}}}");
    file.accessor(view, 5123, "VEC3", 300);
    file.show("'attributes':{'POSITION':0},'mode':0");
    CHECK(file.mesh().positions.at(100) == vec3(6, 0, 30000));
}

TEST_CASE("meshopt's colour filter gives what meshoptimizer 1.3 gives") {
    const auto filtered = [](auto four) {
        gltf::decode_colors({reinterpret_cast<char*>(four.data()), sizeof four}, sizeof four);
        return four;
    };
    using Bytes = std::array<std::uint8_t, 4>;
    using Shorts = std::array<std::uint16_t, 4>;
    CHECK(filtered(Bytes{112, 57, 196, 204}) == Bytes{229, 52, 115, 152});
    CHECK(filtered(Bytes{14, 7, 249, 25}) == Bytes{230, 58, 115, 156});
    CHECK(filtered(Shorts{1792, 921, 64564, 3276}) == Shorts{58973, 13123, 29495, 39305});
}

}  // namespace
}  // namespace tessera::test
