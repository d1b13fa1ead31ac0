#include "uploads.hpp"

#include <algorithm>

#include <tessera/image/color.hpp>
#include <tessera/image/texels.hpp>

#include "support.hpp"

namespace tessera::peer {
namespace {

constexpr GLuint instance_binding = 4;  ///< Also the first location that it feeds.

template <class Value>
void upload_buffer(GLenum kind, const std::vector<Value>& values) {
    glBindBuffer(kind, generate(glGenBuffers));
    glBufferData(kind, values.size() * sizeof(Value), values.data(), GL_STATIC_DRAW);
}

template <class Vector>
void upload_attribute(GLuint location, const std::vector<Vector>& values) {
    if (values.empty()) return;
    upload_buffer(GL_ARRAY_BUFFER, values);
    glVertexAttribPointer(location, Vector::length(), GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(location);
}

template <class Vector>
bool all_equal(const std::vector<Vector>& values) {
    return std::ranges::adjacent_find(values, std::not_equal_to()) == values.end();
}

Image mip_level(const Texels& texels, int level, Encoding encoding) {
    Image image(texels.size(level));
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const vec4 value = decode_texel(texels.row(y, level)[x], TexelFormat::Unit);
            const glm::vec<4, std::uint8_t> data(value * 255.0F + 0.5F);
            image.at(x, y) = encoding == Encoding::Srgb ? encode_color(value) : Rgba8{data.r, data.g, data.b, data.a};
        }
    }
    return image;
}

void upload_image(GLenum face, int level, const Image& image, Encoding encoding) {
    glTexImage2D(face, level, encoding == Encoding::Srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, image.width, image.height, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
}

}  // namespace

GpuMesh::GpuMesh(const Mesh& mesh)
    : index_count_(static_cast<GLsizei>(mesh.data().indices.size())),
      index_type_(mesh.data().positions.size() < 0xFFFF ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT),
      bounds_(mesh.bounds()),
      flat_(all_equal(mesh.data().normals) && all_equal(mesh.data().tangents)) {
    const MeshData& data = mesh.data();
    refuse_if(data.topology != Topology::Triangles, "points or lines");
    refuse_if(!data.colors.empty(), "vertex colours");
    refuse_if(data.normals.empty(), "a mesh without normals");

    glBindVertexArray(vertex_array_);
    upload_attribute(0, data.positions);
    upload_attribute(1, data.normals);
    upload_attribute(2, data.uvs);
    upload_attribute(3, data.tangents);
    for (GLuint column = 0; column < sizeof(Instance) / sizeof(vec4); ++column) {
        glVertexAttribFormat(instance_binding + column, 4, GL_FLOAT, GL_FALSE, column * sizeof(vec4));
        glVertexAttribBinding(instance_binding + column, instance_binding);
        glEnableVertexAttribArray(instance_binding + column);
    }
    glVertexBindingDivisor(instance_binding, 1);
    if (index_type_ == GL_UNSIGNED_INT)
        upload_buffer(GL_ELEMENT_ARRAY_BUFFER, data.indices);
    else
        upload_buffer(GL_ELEMENT_ARRAY_BUFFER, std::vector<std::uint16_t>(data.indices.begin(), data.indices.end()));
}

void GpuMesh::draw(GLuint instances, std::size_t first, std::size_t count) const {
    glBindVertexArray(vertex_array_);
    glBindVertexBuffer(instance_binding, instances, first * sizeof(Instance), sizeof(Instance));
    glDrawElementsInstanced(GL_TRIANGLES, index_count_, index_type_, nullptr, static_cast<GLsizei>(count));
}

GLuint upload_texture(const SceneTexture& texture, Encoding encoding) {
    refuse_if(!std::holds_alternative<ImageSource>(texture.source), "a render texture");
    refuse_if(texture.sampling != Sampling{}, "a texture's wrap or filter");
    const GLuint name = generate(glGenTextures);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    const Image image = pixels_of(std::get<ImageSource>(texture.source));
    upload_image(GL_TEXTURE_2D, 0, image, encoding);
    // The rounding of `glGenerateMipmap` adds up from level to level, and would show in the picture.
    const Texels texels = make_texels(image, encoding, texture.sampling);
    for (int level = 1; level < texels.levels(); ++level)
        upload_image(GL_TEXTURE_2D, level, mip_level(texels, level, encoding), encoding);
    return name;
}

GLuint upload_cubemap(const SceneCubemap& cubemap) {
    refuse_if(!std::holds_alternative<CubeFaces>(cubemap.source) || cubemap.projection, "any sky but six plain faces");
    const GLuint name = generate(glGenTextures);
    glBindTexture(GL_TEXTURE_CUBE_MAP, name);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    GLenum face = GL_TEXTURE_CUBE_MAP_POSITIVE_X;
    for (const ImageSource& image : std::get<CubeFaces>(cubemap.source))
        upload_image(face++, 0, pixels_of(image), Encoding::Srgb);
    return name;
}

}  // namespace tessera::peer
