#include <algorithm>
#include <cmath>

#include <tbb/parallel_for.h>

#include <tessera/math/transform.hpp>
#include <tessera/scene/model.hpp>

namespace tessera {
namespace {

/// The nodes of a model at one moment.
struct NodePoses {
    std::vector<Node> nodes;
    std::vector<dmat4> model_from_node;

    NodePoses(const Model& model, std::size_t clip, double time) : nodes(model.nodes) {
        if (clip < model.clips.size()) apply_clip(model.clips[clip], time, nodes);
        model_from_node = node_transforms(nodes, model.model_from_root);
    }
};

/// Skinned vertices are floats, so they are kept near the first joint. The frame mirrors if that joint does, which
/// keeps the front faces in front.
dmat4 frame_of_skin(const Skin& skin, const NodePoses& posture) {
    const dmat4& model_from_joint = posture.model_from_node[skin[0].node];
    dmat4 frame = translation(model_from_joint[3]);
    if (glm::determinant(dmat3(model_from_joint * skin[0].joint_from_mesh)) < 0) frame[0][0] = -1;
    return frame;
}

void pose_part(Part& part, const Binding& binding, const Model& model, const NodePoses& posture) {
    part.model_from_mesh = posture.model_from_node[binding.node] * binding.node_from_mesh;
    if (!binding.deformation) return;

    std::vector<mat4x3> joints;
    if (binding.skin) {
        const Skin& skin = model.skins[*binding.skin];
        part.model_from_mesh = frame_of_skin(skin, posture);
        const dmat4 frame_from_model = glm::inverse(part.model_from_mesh);
        for (const Joint& joint : skin) {
            joints.emplace_back(mat4(frame_from_model * posture.model_from_node[joint.node] * joint.joint_from_mesh));
        }
    }
    const std::vector<double>& weights = posture.nodes[binding.node].weights;
    if (joints.empty() && std::ranges::all_of(weights, [](double weight) { return weight == 0; })) return;
    part.mesh =
        std::make_shared<const Mesh>(*part.mesh, deform(part.mesh->data(), *binding.deformation, weights, joints));
}

/// Tells the bindings that some clip moves from those that none does.
class Motion {
public:
    explicit Motion(const Model& model) : moves_(model.nodes.size()), morphs_(model.nodes.size()) {
        for (const Clip& clip : model.clips) {
            for (const Channel& channel : clip.channels) {
                (channel.property == NodeProperty::Weights ? morphs_ : moves_)[channel.node] = true;
            }
        }
        for (std::size_t i = 0; i < model.nodes.size(); ++i) {
            if (model.nodes[i].parent && moves_[*model.nodes[i].parent]) moves_[i] = true;
        }
        for (const Skin& skin : model.skins) {
            bends_.push_back(std::ranges::any_of(skin, [&](const Joint& joint) -> bool { return moves_[joint.node]; }));
        }
    }

    [[nodiscard]] bool reaches(const Binding& binding) const {
        if (binding.deformation && morphs_[binding.node]) return true;
        return binding.deformation && binding.skin ? bends_[*binding.skin] : moves_[binding.node];
    }

private:
    std::vector<bool> moves_;
    std::vector<bool> morphs_;
    std::vector<bool> bends_;
};

/// The factor by which a transform changes lengths, on average.
double size_of(const dmat4& transform) {
    return (glm::length(transform[0]) + glm::length(transform[1]) + glm::length(transform[2])) / 3;
}

dvec3 unit_or(const dvec3& direction, const dvec3& otherwise) {
    const double length = glm::length(direction);
    return length > 0 && std::isfinite(length) ? direction / length : otherwise;
}

}  // namespace

void settle_model(Model& model) {
    const NodePoses rest(model, model.clips.size(), 0);
    const Motion motion(model);
    tbb::parallel_for(std::size_t{0}, model.bindings.size(), [&](std::size_t index) {
        const Binding& binding = model.bindings[index];
        Part& part = model.parts[binding.part];
        if (motion.reaches(binding)) {
            part.model_from_mesh = rest.model_from_node[binding.node] * binding.node_from_mesh;
        } else {
            pose_part(part, binding, model, rest);
        }
    });
    std::erase_if(model.bindings, [&](const Binding& binding) { return !motion.reaches(binding); });
    model.bindings.shrink_to_fit();
}

void transform_model(Model& model, const dmat4& transform) {
    for (Part& part : model.parts) part.model_from_mesh = transform * part.model_from_mesh;
    model.model_from_root = transform * model.model_from_root;
}

std::vector<Part> pose_model(const Model& model, std::size_t clip, double time) {
    std::vector<Part> parts = model.parts;
    if (model.bindings.empty()) return parts;
    const NodePoses posture(model, clip, time);
    tbb::parallel_for(std::size_t{0}, model.bindings.size(), [&](std::size_t index) {
        const Binding& binding = model.bindings[index];
        pose_part(parts[binding.part], binding, model, posture);
    });
    return parts;
}

std::vector<Light> pose_lights(const Model& model, std::size_t clip, double time, const dmat4& world_from_model) {
    if (model.lights.empty()) return {};
    const NodePoses posture(model, clip, time);
    const double size = size_of(world_from_model * model.model_from_root);
    std::vector<Light> lights;
    for (const ModelLight& source : model.lights) {
        const dmat4 world_from_light = world_from_model * posture.model_from_node[source.node];
        Light& light = lights.emplace_back(source.light);
        light.position = dvec3(world_from_light[3]);
        light.direction = unit_or(-world_from_light[2], {0, 0, -1});
        if (light.kind == LightKind::Distant) continue;
        light.intensity = light.intensity.at(time) * size * size;
        if (size > 0) light.range *= size;
    }
    return lights;
}

double light_level(const Model& model) {
    if (model.lights.empty()) return 0;
    Box bounds;
    for (const Part& part : model.parts) bounds.add(part.mesh->bounds().transformed(part.model_from_mesh));
    if (bounds.empty()) return 0;
    double level = 0;
    for (const Light& light : pose_lights(model, model.clips.size(), 0, dmat4(1))) {
        const dvec3 color = light.color.at(0) * light.intensity.at(0);
        // A lamp within the model lights surfaces about a quarter of the model away.
        const double distance =
            light.kind == LightKind::Distant
                ? 1
                : std::max(glm::distance(light.position.at(0), bounds.center()), glm::length(bounds.size()) / 4);
        if (distance > 0) level += std::max({color.r, color.g, color.b}) / (distance * distance);
    }
    return level;
}

Camera pose_camera(const Model& model, std::size_t camera, std::size_t clip, double time,
                   const dmat4& world_from_model) {
    const ModelCamera& source = model.cameras[camera];
    const dmat4 world_from_camera = world_from_model * NodePoses(model, clip, time).model_from_node[source.node];
    const dvec3 eye = world_from_camera[3];
    Camera posed = source.lens;
    posed.position = eye;
    posed.look_at = eye + unit_or(-world_from_camera[2], {0, 0, -1});
    posed.up = unit_or(world_from_camera[1], {0, 1, 0});
    const double size = size_of(world_from_model * model.model_from_root);
    for (std::optional<Track<double>>* length : {&posed.ortho_height, &posed.near, &posed.far}) {
        if (*length && size > 0) *length = (*length)->at(time) * size;
    }
    return posed;
}

}  // namespace tessera
