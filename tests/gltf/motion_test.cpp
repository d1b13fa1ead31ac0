#include <doctest/doctest.h>

#include "gltf/builder.hpp"

namespace tessera::test {
namespace {

/// A clip with keys at 0 and 2 seconds.
void animate(Gltf& file, int node, const std::string& path, int width, const std::vector<float>& values,
             const std::string& interpolation = "LINEAR") {
    const int times = file.floats(1, {0, 2});
    file.add("animations",
             fmt::format("{{'name':'{0}','channels':[{{'sampler':0,'target':{{'node':{1},'path':'{0}'}}}}],"
                         "'samplers':[{{'input':{2},'output':{3},'interpolation':'{4}'}}]}}",
                         path, node, times, file.floats(width, values), interpolation));
}

TEST_CASE("each clip keeps its name and its interpolation") {
    Gltf file = Gltf::triangle();
    animate(file, 0, "translation", 3, {0, 0, 0, 0, 0, 8});
    animate(file, 0, "scale", 3, {3, 3, 3, 5, 5, 5}, "STEP");
    animate(file, 0, "translation", 3, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32, 0, 0, 0}, "CUBICSPLINE");

    const Model model = file.read();
    CHECK(model.clips.at(1).name == "scale");
    CHECK(corners_of(pose_model(model, 0, 0.5)[0])[1] == vec3(1, 0, 2));
    CHECK(corners_of(pose_model(model, 1, 0.5)[0])[1] == vec3(3, 0, 0));
    CHECK(corners_of(pose_model(model, 2, 0.5)[0])[1] == vec3(1, 0, 5));
}

TEST_CASE("morph weights come from the clip, else the node, else the mesh, and flat normals follow") {
    Gltf file = Gltf::with_positions();
    file.floats(3, {0, 0, 0, 0, 0, 0, 0, 0, 4});
    file.add("meshes", "{'weights':[0.25],'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':1}]}]}");
    file.add("nodes", "{'mesh':0}");
    file.add("nodes", "{'mesh':0,'weights':[0.5]}");
    file.add("nodes", "{'mesh':0,'weights':[0.5]}");
    animate(file, 2, "weights", 1, {0, 1});

    const std::vector<Part> parts = pose_model(file.read(), 0, 1.5);
    CHECK(corners_of(parts[0])[2].z == 1);
    CHECK(corners_of(parts[1])[2].z == 2);
    CHECK(corners_of(parts[2])[2].z == 3);
    CHECK(near(parts[0].mesh->data().normals[0], glm::normalize(dvec3(0, -1, 1))));
}

Gltf skinned(const std::vector<std::uint8_t>& joints) {
    Gltf file = Gltf::with_positions();
    file.accessor(file.view(bytes_of(joints)), 5121, "VEC4", 3);
    file.floats(4, {1, 0, 0, 0, 0.5, 0.5, 0, 0, 0, 1, 0, 0});
    file.floats(16, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1});
    file.show("'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}", ",'skin':0,'translation':[50,0,0]");
    file.add("nodes", "{'translation':[0,1,0]}");
    file.add("nodes", "{'children':[1]}");
    file.add("skins", "{'joints':[2,1],'inverseBindMatrices':3}");
    return file;
}

TEST_CASE("a skinned mesh follows its joints and not its own node") {
    Gltf file = skinned({0, 1, 99, 99, 0, 1, 0, 0, 0, 1, 0, 0});
    animate(file, 1, "translation", 3, {0, 1, 0, 0, 1, 8});
    CHECK(corners_of(pose_model(file.read(), 0, 1)[0]) == std::vector<vec3>{{0, 0, 0}, {1, 0, 2}, {0, 1, 4}});
}

TEST_CASE("a vertex cannot hang on a joint that the skin lacks") {
    CHECK(skinned({0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0}).error() ==
          "nodes[0].skin: the mesh uses joint 2, but the skin has only 2");
}

TEST_CASE("keys that do not match their times are refused") {
    Gltf file = Gltf::triangle();
    animate(file, 0, "rotation", 4, {0, 0, 0, 1, 0, 0, 0, 1}, "CUBICSPLINE");
    CHECK(file.error() == "animations[0].samplers[0]: has 2 times and 2 values, which do not match");
}

TEST_CASE("cameras keep the file's order, and their lenses are in degrees and whole heights") {
    Gltf file = Gltf::triangle();
    file.add("cameras", "{'name':'wide','type':'perspective','perspective':{'yfov':1.5707963,'znear':0.5}}");
    file.add("cameras", "{'type':'orthographic','orthographic':{'xmag':1,'ymag':3,'znear':0,'zfar':9}}");
    file.add("nodes", "{'camera':1,'name':'plan'}");
    file.add("nodes", "{'camera':0,'translation':[1,2,3]}");

    const Model model = file.read();
    CHECK(model.cameras.at(0).name == "wide");
    CHECK(model.cameras.at(1).name == "plan");
    const Camera wide = pose_camera(model, 0, 0, 0, dmat4(1));
    CHECK(wide.fov.at(0) == doctest::Approx(90));
    CHECK(wide.position->at(0) == dvec3(1, 2, 3));
    CHECK(!wide.far);
    CHECK(model.cameras[1].lens.ortho_height->at(0) == 6);
}

TEST_CASE("π lux make a white surface white") {
    Gltf file = Gltf::triangle();
    file.add_members(
        "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'directional','intensity':1.5707963},"
        "{'type':'spot','range':4,'intensity':0.1,'spot':{'outerConeAngle':0.52359878}}]}}");
    file.add("nodes", "{'extensions':{'KHR_lights_punctual':{'light':0}}}");
    file.add("nodes", "{'translation':[0,0,2],'extensions':{'KHR_lights_punctual':{'light':1}}}");

    const std::vector<Light> lights = pose_lights(file.read(), 0, 0, dmat4(1));
    CHECK(lights.at(0).intensity.at(0) == doctest::Approx(0.5));
    CHECK(lights.at(0).direction.at(0) == dvec3(0, 0, -1));
    CHECK(lights.at(1).kind == LightKind::Spot);
    CHECK(lights.at(1).outer_cone == doctest::Approx(30));
    CHECK(lights.at(1).range == 4);
}

TEST_CASE("lights as bright as day are exposed for, and keep their balance") {
    Gltf file = Gltf::triangle();
    file.add_members(
        "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'directional','intensity':30000},"
        "{'type':'directional','intensity':10000}]}}");
    file.add("nodes", "{'extensions':{'KHR_lights_punctual':{'light':0}}}");
    file.add("nodes", "{'extensions':{'KHR_lights_punctual':{'light':1}}}");

    const std::vector<Light> lights = pose_lights(file.read(), 0, 0, dmat4(1));
    CHECK(lights.at(0).intensity.at(0) == doctest::Approx(0.75));
    CHECK(lights.at(1).intensity.at(0) == doctest::Approx(0.25));
}

}  // namespace
}  // namespace tessera::test
