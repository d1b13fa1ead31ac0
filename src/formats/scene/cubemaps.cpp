#include "formats/scene/cubemaps.hpp"

#include <fmt/core.h>

#include <tessera/base/limits.hpp>

#include "formats/scene/keys.hpp"

namespace tessera::scene_format {
namespace {

struct CubemapEntry {
    Deferred source = nullptr;
    std::optional<dvec3> probe, box_min, box_max, center;
    int size = Probe{}.size;
};

const Keys<CubemapEntry>& source_keys() {
    static const Keys<CubemapEntry> keys = {
        {"faces", &CubemapEntry::source, list_of(6, text()), "Six images: +x, -x, +y, -y, +z, -z, as in OpenGL"},
        {"panorama", &CubemapEntry::source, text(), "An equirectangular image, .hdr included. Its centre faces -Z"},
        {"gradient", &CubemapEntry::source, list_of(3, color()), "The colours of zenith, horizon and ground"},
        {"probe", &CubemapEntry::probe, point(), "The scene as seen from here, without the objects that use a probe"},
    };
    return keys;
}

const Keys<CubemapEntry>& option_keys() {
    static const Keys<CubemapEntry> keys = {
        {"size", &CubemapEntry::size, integer(1, limits::cube_side), "Side of a probe's faces"},
        {"box_min", &CubemapEntry::box_min, point(), "The low corner of the box to project onto"},
        {"box_max", &CubemapEntry::box_max, point(), "The high corner of that box"},
        {"center", &CubemapEntry::center, point(),
         "Where the cubemap was taken: by default the probe, or the box's middle"},
    };
    return keys;
}

CubeFaces read_faces(const Value& paths, Files& files) {
    CubeFaces faces;
    const int side = files.image(paths.items[0]).size.x;
    if (side > limits::cube_side) {
        paths.items[0].fail(fmt::format("this face is {} texels wide, and the limit is {}", side, limits::cube_side));
    }
    for (std::size_t i = 0; i < faces.size(); ++i) {
        const Files::ImageFile& face = files.image(paths.items[i]);
        if (face.size != ivec2(side)) {
            paths.items[i].fail(fmt::format("{} is {}x{}, but the faces must be squares of one size",
                                            face.encoded->name, face.size.x, face.size.y));
        }
        faces[i] = face.encoded;
    }
    return faces;
}

std::optional<BoxProjection> read_projection(const Value& table, const CubemapEntry& entry) {
    if (!entry.box_min || !entry.box_max) {
        forbid(table, {"box_min", "box_max", "center"}, "box projection, which needs both box_min and box_max");
        return {};
    }
    const Box box{*entry.box_min, *entry.box_max};
    if (!glm::all(glm::lessThan(box.min, box.max)))
        table.find("box_max")->fail("box_max must be above box_min in x, y and z");
    return BoxProjection{box, entry.center.value_or(entry.probe.value_or(box.center()))};
}

}  // namespace

Form cubemap_form() { return joined(source_keys().form(), option_keys().form()); }

CubemapRef read_cubemap(const Value& table, Files& files) {
    const Value& source = source_keys().only_one_in(table);
    const CubemapEntry entry = option_keys().read(table, source_keys().read(table));
    if (!entry.probe) forbid(table, {"size"}, "a probe");

    SceneCubemap cubemap{.name = table.key, .projection = read_projection(table, entry)};
    if (entry.probe) {
        cubemap.source = Probe{*entry.probe, entry.size};
    } else if (source.key == "faces") {
        cubemap.source = read_faces(source, files);
    } else if (source.key == "panorama") {
        cubemap.source = Panorama{files.image(source).encoded};
    } else {
        cubemap.source =
            Gradient{read_color(source.items[0]), read_color(source.items[1]), read_color(source.items[2])};
    }
    return std::make_shared<const SceneCubemap>(std::move(cubemap));
}

}  // namespace tessera::scene_format
