#include "formats/meshes/obj_tables.hpp"

#include <set>

#include <fmt/core.h>

#include <tessera/base/error.hpp>
#include <tessera/base/file.hpp>

#include "formats/meshes/mtl.hpp"
#include "formats/meshes/scanner.hpp"
#include "formats/text.hpp"
#include "geometry/corners.hpp"

namespace tessera {
namespace {

dvec3 read_triple(Scanner& line) { return {line.number(), line.number(), line.number()}; }

/// Names may hold spaces, so a list of them is split only after `.mtl`.
std::vector<std::string_view> library_names(std::string_view list) {
    const std::string lower = lower_case(list);
    std::vector<std::string_view> names;
    for (std::size_t first = 0; first < list.size();) {
        std::size_t end = first;
        do {
            end = std::min(lower.find(".mtl", end), list.size()) + 4;
            if (end < list.size() && list[end] == '"') ++end;
        } while (end < list.size() && list[end] != ' ' && list[end] != '\t');
        const std::string_view name = Scanner(list.substr(first, end - first)).name();
        if (!name.empty()) names.push_back(name);
        first = end;
    }
    return names;
}

void read_library(std::string_view name, AssetFolder& folder, std::set<std::filesystem::path>& read,
                  ObjTables& tables) {
    std::filesystem::path path;
    try {
        path = folder.find(name);
        if (!read.insert(path).second) return;
        for (Finish& finish : read_mtl(read_file(path), path)) {
            tables.finish_numbers.try_emplace(finish.name, tables.finishes.size());
            tables.finishes.push_back(std::move(finish));
        }
    } catch (const Error& error) {
        folder.report_missing(path.empty() ? fmt::format("material file {}", error.what())
                                           : fmt::format("material file {}: {}", name, error.what()));
        tables.lacks_library = true;
    }
}

/// After the position may come a weight, which only curves use, or a colour.
void read_vertex(Scanner& line, std::vector<dvec3>& positions, std::vector<vec4>& colors) {
    positions.push_back(read_triple(line));
    vec3 color(0);
    int count = 0;
    while (count < 3 && line.more()) color[count++] = static_cast<float>(line.number());
    if (count < 3) return;
    colors.resize(positions.size(), vec4(-1));
    colors.back() = vec4(color, -1);
}

/// Colours run to 1 or to 255. Vertices without one are white.
void finish_colors(std::vector<vec4>& colors, std::size_t count) {
    if (colors.empty()) return;
    colors.resize(count, vec4(-1));
    const bool bytes = std::ranges::any_of(colors, [](const vec4& c) { return std::max({c.r, c.g, c.b}) >= 2; });
    const float white = bytes ? 255 : 1;
    std::ranges::replace(colors, vec4(-1), vec4(white));
    decode_vertex_colors(colors, white);
}

}  // namespace

ObjTables read_obj_tables(std::string_view text, AssetFolder& folder) {
    ObjTables tables;
    std::vector<dvec3> positions;
    std::set<std::filesystem::path> libraries;
    for (Scanner line(text); line.find_word(); line.next_line()) {
        const std::string_view keyword = line.word();
        if (keyword == "v") {
            read_vertex(line, positions, tables.colors);
        } else if (keyword == "f") {
            ++tables.face_count;
        } else if (keyword == "vt") {
            const double u = line.number();
            tables.uvs.emplace_back(u, 1 - (line.more() ? line.number() : 0));
        } else if (keyword == "vn") {
            tables.normals.emplace_back(unit_or_zero(read_triple(line)));
        } else if (keyword == "s") {
            tables.has_smoothing_groups = true;
        } else if (keyword == "mtllib") {
            for (const std::string_view name : library_names(line.name()))
                read_library(name, folder, libraries, tables);
        }
    }
    tables.local = LocalPositions(positions);
    finish_colors(tables.colors, positions.size());
    return tables;
}

}  // namespace tessera
