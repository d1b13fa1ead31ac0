#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tessera/geometry/deformation.hpp>
#include <tessera/geometry/mesh.hpp>

#include "formats/gltf/accessor.hpp"
#include "formats/gltf/materials.hpp"

namespace tessera::gltf {

struct Geometry {
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const Deformation> deformation;  ///< Null for a rigid mesh.
    std::size_t joints_used = 0;                     ///< A skin must have at least this many.
};

/// One of a mesh's primitives. Constructing it checks everything that has a size; `build` does the work.
class Primitive {
public:
    /// `json` must have a `POSITION`.
    Primitive(const Json& json, Document& document, Accessors& accessors, Materials& materials, bool always_tangents);

    [[nodiscard]] const MaterialRef& material() const { return material_; }

    /// About how much memory the geometry takes.
    [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

    [[nodiscard]] bool has_targets() const { return !targets_.empty(); }

    /// Different primitives may be built at the same time.
    [[nodiscard]] Geometry build() &&;

private:
    using Attributes = std::map<std::string, Accessor, std::less<>>;

    enum class Mode : std::uint8_t { Points, Lines, LineLoop, LineStrip, Triangles, TriangleStrip, TriangleFan };

    [[nodiscard]] Attributes open_attributes(const Json& names, const std::optional<Json>& packed,
                                             Accessors& accessors) const;
    [[nodiscard]] std::string uv_name(int place) const;
    [[nodiscard]] Topology topology() const;
    void measure(Budget& budget);

    [[nodiscard]] std::vector<std::uint32_t> read_corners();
    [[nodiscard]] std::vector<std::uint32_t> list_primitives(std::vector<std::uint32_t> corners) const;
    void read_vertices(MeshData& mesh, const Rows& rows) const;
    [[nodiscard]] Deformation read_deformation(const Rows& rows) const;

    Json json_;
    Mode mode_;
    MaterialRef material_;
    VertexNeeds needs_;
    std::size_t vertex_count_ = 0;
    std::size_t corner_count_ = 0;
    std::uint64_t bytes_ = 0;
    Attributes attributes_;
    std::vector<Attributes> targets_;
    std::optional<Accessor> indices_;
    std::optional<std::string_view> draco_;
};

}  // namespace tessera::gltf
