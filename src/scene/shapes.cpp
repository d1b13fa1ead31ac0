#include <cmath>

#include <tessera/scene/shapes.hpp>

#include "scene/figure.hpp"
#include "scene/lathe.hpp"

namespace tessera {
namespace {

constexpr vec3 x_axis{1, 0, 0}, y_axis{0, 1, 0}, z_axis{0, 0, 1};
constexpr int segments = 96;

/// A unit square at `distance` along `normal`, with u running along `right`.
void add_square(MeshData& mesh, vec3 normal, vec3 right, float distance) {
    const vec3 up = glm::cross(normal, right);
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const vec2 uv : {vec2(0, 0), vec2(0, 1), vec2(1, 1), vec2(1, 0)}) {
        mesh.positions.push_back(normal * distance + right * (uv.x - 0.5F) + up * (0.5F - uv.y));
        mesh.normals.push_back(normal);
        mesh.tangents.emplace_back(right, 1);
        mesh.uvs.push_back(uv);
    }
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + corner);
}

void add_cube(MeshData& mesh) {
    add_square(mesh, x_axis, -z_axis, 0.5F);
    add_square(mesh, -x_axis, z_axis, 0.5F);
    add_square(mesh, y_axis, x_axis, 0.5F);
    add_square(mesh, -y_axis, x_axis, 0.5F);
    add_square(mesh, z_axis, x_axis, 0.5F);
    add_square(mesh, -z_axis, -x_axis, 0.5F);
}

/// The rings crowd towards the tip, where one long triangle would smear its normals and its texture.
Outline cone_outline() {
    constexpr int rings = 12;
    Outline outline;
    for (int ring = 0; ring <= rings; ++ring) {
        const double down = 1.0 * ring * ring / (rings * rings);
        outline.push_back({{down / 2, 0.5 - down}, glm::normalize(dvec2(2, 1))});
    }
    return outline;
}

MeshData mesh_of(Shape shape) {
    MeshData mesh;
    switch (shape) {
        case Shape::Quad: add_square(mesh, z_axis, x_axis, 0); break;
        case Shape::Plane: add_square(mesh, y_axis, x_axis, 0); break;
        case Shape::Cube: add_cube(mesh); break;
        case Shape::Sphere: add_lathed(mesh, arc({0, 0}, 0.5, 0, 180, segments / 2), segments); break;
        case Shape::Capsule: add_lathed(mesh, rounded_cone({0.25, 0.25}, {0.25, -0.25}, 16), 64); break;
        case Shape::Torus: add_lathed(mesh, arc({0.35, 0}, 0.15, -90, 270, 40), segments); break;
        case Shape::Cylinder:
            add_lathed(mesh, {{{0.5, 0.5}, {1, 0}}, {{0.5, -0.5}, {1, 0}}}, segments);
            add_disc(mesh, 0.5, 1, segments);
            add_disc(mesh, -0.5, -1, segments);
            break;
        default: add_lathed(mesh, cone_outline(), segments); add_disc(mesh, -0.5, -1, segments);
    }
    return mesh;
}

MaterialRef grey(const char* name, double level) {
    return std::make_shared<const Material>(
        Material{.name = name, .effect = "lambert", .parameters = {{"color", dvec4(level, level, level, 1)}}});
}

}  // namespace

std::shared_ptr<const Model> make_shape(Shape shape) {
    Model model = shape == Shape::Figure
                      ? make_figure(grey("body", 0.8), grey("joints", 0.25))
                      : Model{.parts = {{std::make_shared<const Mesh>(mesh_of(shape)), grey("default", 0.8)}}};
    model.anchor = {0, -0.5, 0};
    if (shape == Shape::Quad) model.mirror_normal = z_axis;
    return std::make_shared<const Model>(std::move(model));
}

}  // namespace tessera
