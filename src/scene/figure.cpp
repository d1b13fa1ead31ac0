#include "scene/figure.hpp"

#include <algorithm>

#include <tessera/math/repeatable.hpp>
#include <tessera/math/transform.hpp>

#include "scene/figure_poses.hpp"
#include "scene/lathe.hpp"

namespace tessera {
namespace {

using namespace figure;

struct Link {
    Bone parent;
    dvec3 offset;
};

/// The left side, by `Bone`.
constexpr Link skeleton[] = {
    {Hips, {0, 0.04, 0}},       {Hips, {0, 0.075, 0}},   {Chest, {0, 0.225, 0}},
    {Chest, {0.112, 0.178, 0}}, {Arm, {0, -0.16, 0}},    {Forearm, {0, -0.14, 0}},
    {Hips, {0.05, -0.035, 0}},  {Thigh, {0, -0.235, 0}}, {Shin, {0, -0.225, 0}},
};

/// A rounded cone, or a ball if it has no `lower` end. The ends are (radius, height).
struct Piece {
    Bone bone;
    bool joint;
    dvec2 upper;
    dvec2 lower{0};
    Pose pose;
};

constexpr Piece pieces[] = {
    {Hips, false, {0.05, 0.02}, {0.062, -0.008}, {.scale = {1.4, 1, 0.9}}},
    {Chest, true, {0.046, 0}, {}, {.scale = {1.2, 1, 0.9}}},
    {Chest, false, {0.07, 0.14}, {0.048, 0.05}, {.scale = {1.42, 1, 0.85}}},
    {Head, true, {0.02, 0.03}, {0.023, -0.02}},
    {Head, false, {0.056, 0.104}, {0.04, 0.058}, {.position = {0, 0, 0.006}, .scale = {0.9, 1, 1.05}}},
    {Arm, true, {0.03, 0}},
    {Arm, false, {0.029, -0.042}, {0.022, -0.128}},
    {Forearm, true, {0.02, 0}},
    {Forearm, false, {0.023, -0.032}, {0.016, -0.118}},
    {Hand, true, {0.013, 0}},
    {Hand, false, {0.022, -0.03}, {0.017, -0.066}, {.scale = {0.55, 1, 1.05}}},
    {Thigh, true, {0.037, 0}},
    {Thigh, false, {0.043, -0.052}, {0.029, -0.192}},
    {Shin, true, {0.027, 0}},
    {Shin, false, {0.031, -0.046}, {0.019, -0.198}},
    {Foot, true, {0.018, 0}},
    {Foot, false, {0.022, 0.008}, {0.022, -0.068}, {{0, -0.0263, 0}, {-90, 0, 0}, {1.15, 1, 0.85}}},
};

std::shared_ptr<const Mesh> mesh_of_piece(const Piece& piece) {
    MeshData mesh;
    if (piece.lower.x == 0) {
        add_lathed(mesh, arc({0, piece.upper.y}, piece.upper.x, 0, 180, 10), 20);
    } else {
        add_lathed(mesh, rounded_cone(piece.upper, piece.lower, 7), 24);
    }
    return std::make_shared<const Mesh>(std::move(mesh));
}

/// The quaternion that turns about X, Y and Z in that order.
dvec4 quaternion_of(const dvec3& degrees) {
    dvec3 s, c;
    for (int axis = 0; axis < 3; ++axis) {
        s[axis] = repeatable::sin_degrees(degrees[axis] / 2);
        c[axis] = repeatable::cos_degrees(degrees[axis] / 2);
    }
    return {s.x * c.y * c.z - c.x * s.y * s.z, c.x * s.y * c.z + s.x * c.y * s.z, c.x * c.y * s.z - s.x * s.y * c.z,
            c.x * c.y * c.z + s.x * s.y * s.z};
}

std::vector<Node> make_nodes() {
    std::vector<Node> nodes(bone_count);
    for (int bone = Hips; bone <= Foot; ++bone) {
        const auto& [parent, offset] = skeleton[bone];
        nodes[bone] = {.parent = bone == Hips ? std::nullopt : std::optional<std::size_t>(parent),
                       .translation = offset};
        if (bone < Arm) continue;
        nodes[bone + to_right] = {.parent = parent < Arm ? parent : parent + to_right,
                                  .translation = offset * dvec3(-1, 1, 1)};
    }
    return nodes;
}

/// The height of the lowest point of the feet.
double sole_height(std::span<const Node> nodes) {
    const std::vector<dmat4> model_from_node = node_transforms(nodes, dmat4(1));
    const Piece& foot = *std::rbegin(pieces);
    double lowest = 1;
    for (const int side : {0, to_right}) {
        const dvec4 height = glm::transpose(model_from_node[Foot + side] * foot.pose.matrix())[1];
        for (const dvec2 ball : {foot.upper, foot.lower}) {
            lowest = std::min(lowest, height.y * ball.y + height.w - ball.x * glm::length(dvec3(height)));
        }
    }
    return lowest;
}

Clip make_clip(const Movement& movement, std::vector<Node> nodes) {
    const int keys = movement.seconds > 0 ? 49 : 1;
    std::array<Curve, bone_count> turns;
    Curve hips;
    for (int key = 0; key < keys; ++key) {
        const double share = key / 48.0;
        const auto add_key = [&](Curve& curve, const dvec4& value, int components) {
            curve.times.push_back(static_cast<float>(share * movement.seconds));
            for (int i = 0; i < components; ++i) curve.values.push_back(static_cast<float>(value[i]));
        };
        const Posture posture = movement.at(360 * share);
        for (int bone = 0; bone < bone_count; ++bone) {
            nodes[bone].rotation = quaternion_of(posture.turns[bone] * (bone > Foot ? dvec3(1, -1, -1) : dvec3(1)));
            add_key(turns[bone], nodes[bone].rotation, 4);
        }
        add_key(hips, {0, nodes[Hips].translation.y - 0.5 + posture.lift - sole_height(nodes), 0, 0}, 3);
    }

    Clip clip{std::string(movement.name), {{Hips, NodeProperty::Translation, std::make_shared<const Curve>(hips)}}};
    for (std::size_t bone = 0; bone < turns.size(); ++bone) {
        clip.channels.push_back({bone, NodeProperty::Rotation, std::make_shared<const Curve>(turns[bone])});
    }
    return clip;
}

}  // namespace

Model make_figure(const MaterialRef& body, const MaterialRef& joints) {
    Model model{.nodes = make_nodes()};
    for (const Piece& piece : pieces) {
        const Part part{mesh_of_piece(piece), piece.joint ? joints : body};
        for (std::size_t bone = piece.bone; bone < bone_count; bone += piece.bone < Arm ? bone_count : to_right) {
            model.bindings.push_back({.part = model.parts.size(), .node = bone, .node_from_mesh = piece.pose.matrix()});
            model.parts.push_back(part);
        }
    }
    for (const Movement& movement : movements()) model.clips.push_back(make_clip(movement, model.nodes));
    settle_model(model);
    return model;
}

}  // namespace tessera
