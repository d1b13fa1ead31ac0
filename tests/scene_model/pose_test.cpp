#include <cmath>

#include <doctest/doctest.h>

#include <tessera/math/transform.hpp>
#include <tessera/scene/model.hpp>

namespace tessera {
namespace {

bool near(const dvec3& a, const dvec3& b) { return glm::distance(a, b) < 1e-6; }

Clip clip_of(std::size_t node, NodeProperty property, const Curve& curve) {
    return {.channels = {{node, property, std::make_shared<const Curve>(curve)}}};
}

Node node_at(NodeProperty property, const Curve& curve, double time) {
    std::vector<Node> nodes(1);
    apply_clip(clip_of(0, property, curve), time, nodes);
    return nodes[0];
}

double weight_at(const Curve& curve, double time) { return node_at(NodeProperty::Weights, curve, time).weights.at(0); }

TEST_CASE("a curve is held before its first key and starts again after its last") {
    const Curve ramp{Interpolation::Linear, {1, 3}, {10, 30}};
    CHECK(weight_at(ramp, 0.5) == 10);
    CHECK(weight_at(ramp, 1.5) == 15);
    CHECK(weight_at(ramp, 7.5) == 15);
    CHECK(weight_at(ramp, -1.5) == 15);
    CHECK(weight_at({Interpolation::Linear, {0}, {4}}, 9) == 4);
}

TEST_CASE("a step is taken at its key, even one whose time a float cannot hold") {
    const Curve steps{Interpolation::Step, {0, 0.1F, 1}, {1, 2, 3}};
    CHECK(weight_at(steps, 0.099) == 1);
    CHECK(weight_at(steps, 0.1) == 2);
}

TEST_CASE("a cubic spline reproduces a cubic from its values and slopes") {
    const Curve cube{Interpolation::CubicSpline, {1, 4}, {99, 1, 3, 48, 64, 99}};
    for (const double time : {1.0, 1.7, 2.5, 3.9}) CHECK(weight_at(cube, time) == doctest::Approx(time * time * time));
}

TEST_CASE("a rotation turns at a steady rate, the short way round") {
    for (const float sign : {1.0F, -1.0F}) {
        const Curve turn{
            Interpolation::Linear, {0, 1}, {0, 0, 0, 1, 0, 0, sign * std::sin(1.2F), sign * std::cos(1.2F)}};
        const dmat4 quarter = node_at(NodeProperty::Rotation, turn, 0.25).parent_from_node();
        CHECK(near(quarter[0], {std::cos(0.6), std::sin(0.6), 0}));
    }
}

/// A triangle on node 1, which hangs from node 0.
Model hanging_triangle() {
    const MeshData data{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                        .normals = std::vector(3, glm::normalize(vec3(1, 0, 1))),
                        .indices = {0, 1, 2}};
    return {.parts = {{std::make_shared<const Mesh>(data)}},
            .nodes = {{}, {.parent = 0, .translation = {0, 2, 0}}},
            .bindings = {{.part = 0, .node = 1}}};
}

Model skinned_triangle(const Node& root) {
    Model model = hanging_triangle();
    model.nodes[0] = root;
    model.skins = {{{.node = 0}, {.node = 1}}};
    model.bindings[0].skin = 0;
    const std::vector<Influences> first(3, {.joints = {0, 0, 0, 0}, .weights = {3, 0, 0, 0}});
    const std::vector<Influences> second(3, {.joints = {0, 0, 1, 0}, .weights = {0, 0, 1, 0}});
    model.bindings[0].deformation = std::make_shared<const Deformation>(Deformation{.influences = {first, second}});
    return model;
}

dvec3 corner_of(const Part& part, int vertex) {
    return part.model_from_mesh * dvec4(part.mesh->data().positions[vertex], 1);
}

TEST_CASE("settling frees the parts that no clip moves, and leaves the others following") {
    Model still = hanging_triangle();
    settle_model(still);
    CHECK(still.bindings.empty());
    CHECK(corner_of(pose_model(still, 0, 1)[0], 0) == dvec3(0, 2, 0));

    Model moving = hanging_triangle();
    moving.clips = {clip_of(0, NodeProperty::Translation, {Interpolation::Linear, {0, 2}, {0, 0, 0, 4, 0, 0}})};
    settle_model(moving);
    transform_model(moving, translation({0, 0, 7}));
    CHECK(corner_of(pose_model(moving, 0, 1)[0], 0) == dvec3(2, 2, 7));
    CHECK(corner_of(pose_model(moving, 1, 1)[0], 0) == dvec3(0, 2, 7));
    CHECK(pose_model(moving, 0, 1)[0].mesh == moving.parts[0].mesh);
}

TEST_CASE("skinning blends all sets of joints by their shares, and keeps its precision far from the origin") {
    const Model model = skinned_triangle({.translation = {1e9, 0, 0}});
    const Part part = pose_model(model, 0, 0)[0];
    CHECK(corner_of(part, 1) == dvec3(1e9 + 1, 0.5, 0));
    CHECK(&part.mesh->clusters() == &model.parts[0].mesh->clusters());
}

TEST_CASE("a stretched, mirrored skin keeps its normals at right angles and its front in front") {
    const Part part = pose_model(skinned_triangle({.scale = {-2, 1, 1}}), 0, 0)[0];
    CHECK(near(corner_of(part, 1), {-2, 0.5, 0}));
    CHECK(glm::determinant(part.model_from_mesh) < 0);
    CHECK(near(part.model_from_mesh * dvec4(part.mesh->data().normals[0], 0), glm::normalize(dvec3(-1, 0, 2))));
}

TEST_CASE("lights and cameras follow their nodes, and scale with the model") {
    Model model = hanging_triangle();
    model.lights = {{1, {.kind = LightKind::Point, .intensity = 2.0, .range = 5}}};
    model.cameras = {{"", 1, {.ortho_height = 4.0}}};
    const dmat4 placed = Pose{.rotation = {0, 90, 0}, .scale = dvec3(3)}.matrix();

    const Light light = pose_lights(model, 0, 0, placed).at(0);
    CHECK(light.position.at(0) == dvec3(0, 6, 0));
    CHECK(light.intensity.at(0) == 18);
    CHECK(light.range == 15);
    const Camera camera = pose_camera(model, 0, 0, 0, placed);
    CHECK(camera.look_at.at(0) == dvec3(-1, 6, 0));
    CHECK(camera.ortho_height->at(0) == 12);
}

}  // namespace
}  // namespace tessera
