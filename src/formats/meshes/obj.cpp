#include <charconv>
#include <numeric>
#include <utility>

#include <fmt/core.h>

#include <tessera/base/error.hpp>
#include <tessera/base/limits.hpp>
#include <tessera/geometry/normals.hpp>

#include "formats/meshes/obj_tables.hpp"
#include "formats/meshes/readers.hpp"
#include "formats/meshes/scanner.hpp"
#include "geometry/corners.hpp"
#include "geometry/triangulator.hpp"
#include "geometry/twin_faces.hpp"

namespace tessera {
namespace {

constexpr std::uint32_t none = ~0U;

/// Places in the tables, as `position/uv/normal` gives them.
struct Reference {
    std::uint32_t position = none;
    std::uint32_t uv = none;
    std::uint32_t normal = none;
};

/// All primitives of one topology, with a vertex for each distinct reference.
class Primitives {
public:
    Primitives(const ObjTables& tables, Topology topology) : tables_(tables) { mesh.topology = topology; }

    /// A vertex without a normal is shared only within its smoothing group, and in group 0 not at all.
    std::uint32_t vertex(const Reference& reference, std::uint32_t group) {
        if (newest_.empty()) newest_.assign(tables_.local.positions.size(), none);
        const auto fresh = static_cast<std::uint32_t>(links_.size());
        const std::uint32_t shading = reference.normal != none ? reference.normal : ~group;
        std::uint32_t smoothed_with = fresh;
        std::uint32_t& newest = newest_[reference.position];
        if (shading != none) {
            constexpr int longest_search = 64;
            std::uint32_t old = newest;
            for (int step = 0; old != none && step < longest_search; ++step, old = links_[old].older) {
                if (links_[old].shading != shading) continue;
                if (links_[old].uv == reference.uv) return old;
                smoothed_with = joined_[old];
            }
        }
        links_.push_back({reference.uv, shading, newest});
        if (shading != none) newest = fresh;
        joined_.push_back(smoothed_with);
        add_attributes(reference);
        return fresh;
    }

    void reserve(std::size_t vertices, std::size_t triangles) {
        reserve_vertices(mesh.positions, vertices);
        reserve_vertices(mesh.normals, vertices);
        if (!tables_.uvs.empty()) reserve_vertices(mesh.uvs, vertices);
        reserve_large(links_, vertices);
        reserve_large(joined_, vertices);
        reserve_large(mesh.indices, 3 * triangles);
    }

    void continue_run(std::size_t finish, std::size_t object = 0) {
        if (runs_.empty() || runs_.back().finish != finish || runs_.back().object != object)
            runs_.push_back({mesh.indices.size(), finish, object});
    }

    [[nodiscard]] std::span<const FinishRun> runs() const { return runs_; }

    void add_to(Assembly& assembly) {
        const std::vector<bool> twins = std::exchange(twin_faces, {}).find();
        const bool lacks_normals = std::ranges::find(mesh.normals, vec3(0)) != mesh.normals.end();
        links_ = std::vector<Link>();
        newest_ = std::vector<std::uint32_t>();
        if (!tables_.normals.empty()) {
            append_copies(joined_, turn_normals_of_twins(mesh, twins));
            wind_with_normals(mesh);
        }
        if (lacks_normals && mesh.topology != Topology::Triangles) {
            mesh.normals.clear();
        } else if (lacks_normals) {
            Smoothing smoothing{.joined = joined_, .keep_usable = true};
            // A group has no creases, but the normals of twins would cancel.
            if (tables_.has_smoothing_groups) smoothing.crease_cosine = twins.empty() ? -1 : 0.01F;
            make_smooth_normals(mesh, smoothing);
        }
        assembly.add(std::move(mesh), runs_, twins);
    }

    MeshData mesh;
    TwinFaces twin_faces;

private:
    /// The vertices at one position form a list.
    struct Link {
        std::uint32_t uv;
        std::uint32_t shading;
        std::uint32_t older;
    };

    void add_attributes(const Reference& reference) {
        mesh.positions.push_back(tables_.local.positions[reference.position]);
        mesh.normals.push_back(reference.normal != none ? tables_.normals[reference.normal] : vec3(0));
        if (!tables_.uvs.empty()) mesh.uvs.push_back(reference.uv != none ? tables_.uvs[reference.uv] : vec2(0));
        if (!tables_.colors.empty()) mesh.colors.push_back(tables_.colors[reference.position]);
    }

    const ObjTables& tables_;
    std::vector<std::uint32_t> newest_;
    std::vector<Link> links_;
    std::vector<std::uint32_t> joined_;
    std::vector<FinishRun> runs_;
};

/// The statement that divides the faces into named parts, so that a failing golden can say which one changed. Empty
/// if there is none. Some exporters name every face, and a part for each would cost far more than it tells.
std::string_view naming_keyword(const ObjTables& tables) {
    const auto divides = [](std::size_t statements) { return statements > 1 && statements <= 4096; };
    return divides(tables.object_statements) ? "o" : divides(tables.group_statements) ? "g" : "";
}

class ObjReader {
public:
    ObjReader(std::string_view text, AssetFolder& folder)
        : line_(text), folder_(folder), tables_(read_obj_tables(text, folder)) {
        if (tables_.face_count > limits::mesh_triangles || tables_.local.positions.size() > limits::mesh_vertices)
            throw Error(
                fmt::format("the limit is {} vertices and {} faces", limits::mesh_vertices, limits::mesh_triangles));
        faces_.reserve(tables_.local.positions.size(), tables_.face_count);
        // Some scanners name a library of one material, and never select it.
        if (!tables_.selects_materials && tables_.finishes.size() == 2) finish_ = 1;
    }

    /// The text is not needed afterwards.
    void read_elements() {
        for (; line_.find_word(); line_.next_line()) read_statement(line_.word());
        if (!has_elements_) add_point_cloud();
    }

    Model build(const ModelOptions& options) {
        undo_total_dissolve();
        Assembly assembly(std::move(tables_.finishes), tables_.local.origin, folder_, options);
        for (const std::string& name : object_names_) assembly.add_object(name);
        for (Primitives* primitives : {&faces_, &lines_, &points_}) primitives->add_to(assembly);
        return assembly.take();
    }

private:
    void read_statement(std::string_view keyword) {
        if (keyword == "v") {
            ++positions_so_far_;
        } else if (keyword == "f" || keyword == "fo") {
            read_face();
        } else if (keyword == "vt") {
            ++uvs_so_far_;
        } else if (keyword == "vn") {
            ++normals_so_far_;
        } else if (keyword == "l") {
            read_polygon(lines_, 1);
            for (std::size_t i = 1; i < polygon_.size(); ++i)
                lines_.mesh.indices.insert(lines_.mesh.indices.end(), {polygon_[i - 1], polygon_[i]});
        } else if (keyword == "p") {
            read_polygon(points_, 1);
            points_.mesh.indices.insert(points_.mesh.indices.end(), polygon_.begin(), polygon_.end());
        } else if (keyword == "s") {
            const std::string_view name = line_.word();
            const bool off = name.empty() || name == "0" || name == "off" || name == "null";
            group_ = off ? 0 : groups_.try_emplace(name, groups_.size() + 1).first->second;
        } else if (keyword == "usemtl") {
            use_material(line_.rest_of_line());
        } else if (keyword == naming_keyword_ && !keyword.empty()) {
            const auto [place, fresh] = objects_.try_emplace(line_.rest_of_line(), objects_.size() + 1);
            if (fresh) object_names_.emplace_back(place->first);
            object_ = place->second;
        } else if (keyword == "curv" || keyword == "surf") {
            folder_.note("free-form curves and surfaces are left out; export them as polygons");
            has_elements_ = true;
        }
    }

    void use_material(std::string_view name) {
        const std::optional<std::size_t> known = tables_.find_finish(name);
        finish_ = known ? *known : tables_.add_finish({.name = std::string(name)});
        if (!known && !tables_.lacks_library)
            folder_.note(fmt::format("no material file defines \"{}\"", tables_.finishes.back().name));
    }

    /// Some exporters write `d 0` for opaque. One such material among others is a hidden helper, but nobody means the
    /// whole model to vanish.
    void undo_total_dissolve() {
        const auto is_dissolved = [&](const FinishRun& run) { return tables_.finishes[run.finish].opacity == 0; };
        if (faces_.runs().empty() || !std::ranges::all_of(faces_.runs(), is_dissolved)) return;
        for (const FinishRun& run : faces_.runs()) tables_.finishes[run.finish].opacity = 1;
        folder_.note("every material has \"d 0\", which would hide the whole model, so it is taken as opaque");
    }

    /// Takes one index and its slash off the front of `word`.
    std::int64_t take_number(std::string_view& word) {
        if (word.empty()) return 0;
        const char* end = word.data() + word.size();
        std::int64_t number = 0;
        const char* last = std::from_chars(word.data() + (word.starts_with('+') ? 1 : 0), end, number).ptr;
        if (last != end && *last != '/') line_.fail(fmt::format("\"{}\" is not an index", word.substr(0, 40)));
        word = {last == end ? end : last + 1, end};
        return number;
    }

    std::array<std::int64_t, 3> read_numbers() {
        if (const auto plain = line_.try_plain_indices()) return {(*plain)[0], (*plain)[1], (*plain)[2]};
        std::string_view word = line_.word();
        return {take_number(word), take_number(word), take_number(word)};
    }

    /// Negative numbers count back from `so_far`.
    [[nodiscard]] std::uint32_t index_of(std::int64_t number, std::size_t so_far, std::size_t total,
                                         std::string_view what) const {
        const std::int64_t index = number < 0 ? static_cast<std::int64_t>(so_far) + number : number - 1;
        return index >= 0 && index < static_cast<std::int64_t>(total) ? index : missing(number, total, what);
    }

    /// Exporters keep the indices when they leave out a whole table.
    [[nodiscard]] std::uint32_t missing(std::int64_t number, std::size_t total, std::string_view what) const {
        if (what != "vertex" && total == 0) return none;
        line_.fail(fmt::format("there is no {} {}: the file has {}, counted from 1", what, number, total));
    }

    void read_polygon(Primitives& primitives, std::uint32_t group) {
        has_elements_ = true;
        primitives.continue_run(finish_, &primitives == &faces_ ? object_ : 0);
        polygon_.clear();
        while (line_.more()) {
            const auto [position, uv, normal] = read_numbers();
            Reference reference{index_of(position, positions_so_far_, tables_.local.positions.size(), "vertex")};
            // Exporters write 0 for "none".
            if (uv != 0) reference.uv = index_of(uv, uvs_so_far_, tables_.uvs.size(), "texture coordinate");
            if (normal != 0) reference.normal = index_of(normal, normals_so_far_, tables_.normals.size(), "normal");
            if (reference.normal != none && tables_.normals[reference.normal] == vec3(0)) reference.normal = none;
            polygon_.push_back(primitives.vertex(reference, group));
        }
    }

    void read_face() {
        const std::uint32_t group = tables_.has_smoothing_groups ? group_ : 1;
        read_polygon(faces_, group);
        if (polygon_.size() < 3) return folder_.note("faces with fewer than three corners are left out");
        MeshData& mesh = faces_.mesh;
        for (const std::uint32_t corner : triangulator_.cut(mesh.positions, polygon_))
            mesh.indices.push_back(polygon_[corner]);
        if (sides_can_differ_) faces_.twin_faces.add(mesh.positions, polygon_);
        if (group != 0) return;
        const vec3 flat = unit_or_zero(polygon_normal(mesh.positions, polygon_));
        for (const std::uint32_t vertex : polygon_) {
            if (mesh.normals[vertex] == vec3(0)) mesh.normals[vertex] = flat;
        }
    }

    /// Scanners write bare vertices, perhaps each with a normal.
    void add_point_cloud() {
        MeshData& mesh = points_.mesh;
        mesh.positions = std::move(tables_.local.positions);
        mesh.colors = std::move(tables_.colors);
        if (tables_.normals.size() == mesh.positions.size()) mesh.normals = std::move(tables_.normals);
        points_.continue_run(finish_);
        mesh.indices.resize(mesh.positions.size());
        std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
    }

    Scanner line_;
    AssetFolder& folder_;
    ObjTables tables_;
    Primitives faces_{tables_, Topology::Triangles};
    Primitives lines_{tables_, Topology::Lines};
    Primitives points_{tables_, Topology::Points};

    std::size_t positions_so_far_ = 0;
    std::size_t uvs_so_far_ = 0;
    std::size_t normals_so_far_ = 0;
    std::size_t finish_ = 0;
    std::uint32_t group_ = 0;
    std::map<std::string_view, std::uint32_t> groups_;
    std::string_view naming_keyword_ = naming_keyword(tables_);
    std::size_t object_ = 0;
    std::map<std::string_view, std::size_t> objects_;
    std::vector<std::string> object_names_;
    bool has_elements_ = false;

    /// Otherwise twin faces look the same, and it does not matter which one shows.
    bool sides_can_differ_ = tables_.finishes.size() > 1 || tables_.selects_materials || !tables_.uvs.empty() ||
                             !tables_.colors.empty() || tables_.has_smoothing_groups;

    std::vector<std::uint32_t> polygon_;
    Triangulator triangulator_;
};

}  // namespace

Model read_obj(std::string bytes, AssetFolder& folder, const ModelOptions& options) {
    ObjReader reader(bytes, folder);
    reader.read_elements();
    std::string().swap(bytes);
    return reader.build(options);
}

}  // namespace tessera
