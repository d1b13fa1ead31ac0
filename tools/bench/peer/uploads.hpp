#pragma once

#include <glm/mat3x4.hpp>

#include <tessera/geometry/mesh.hpp>
#include <tessera/scene/texture.hpp>

#include "context.hpp"

namespace tessera::peer {

/// The last two inputs of surface.vert.
struct Instance {
    glm::mat3x4 transform_rows;
    glm::mat3x4 normal_matrix;
};

class GpuMesh {
public:
    explicit GpuMesh(const Mesh& mesh);

    /// `instances` is a buffer of `Instance`.
    void draw(GLuint instances, std::size_t first, std::size_t count) const;

    [[nodiscard]] const Box& bounds() const { return bounds_; }

    /// Whether all vertices have one normal and one tangent.
    [[nodiscard]] bool flat() const { return flat_; }

private:
    GLuint vertex_array_ = generate(glGenVertexArrays);
    GLsizei index_count_;
    GLenum index_type_;
    Box bounds_;
    bool flat_;
};

[[nodiscard]] GLuint upload_texture(const SceneTexture& texture, Encoding encoding);
[[nodiscard]] GLuint upload_cubemap(const SceneCubemap& cubemap);

}  // namespace tessera::peer
