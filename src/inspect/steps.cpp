#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <tessera/image/color.hpp>

#include "inspect/main_pass.hpp"
#include "render/parallel.hpp"

namespace tessera {
namespace {

using PictureKind = FramePicture::Kind;

/// The index of the first call of each step. A unit makes a call for each of its pieces.
std::vector<std::size_t> first_calls(const MainPass& main) {
    std::vector<std::size_t> firsts;
    for (std::size_t call = 0; call < main.units.size(); ++call) {
        if (call == 0 || main.units[call] != main.units[call - 1]) firsts.push_back(call);
    }
    return firsts;
}

Rgba8 texel_bytes(Texel texel, TexelFormat format) {
    const dvec4 color = decode_texel(texel, format);
    return color.a > 0 ? encode_color(glm::min(dvec4(dvec3(color) / color.a, color.a), 1.0)) : Rgba8{};
}

/// Copies a frame's pictures out of the renderer's memory.
class Album {
public:
    Album(const MainPass& main, int max_side) : main_(main), max_side_(max_side) {
        for (std::size_t index = 0; index < main.frame.lights.size(); ++index) add_shadow_maps(index);
        for (const std::size_t call : first_calls(main)) {
            add_pictures_of(*main.units[call], main.pass.draws[call].bindings.picture);
            ++step_;
        }
    }

    std::vector<FramePicture> pictures;

private:
    /// `color_at(face, pixel)` gives the pixels of one face, or of six.
    template <class Source>
    void add(PictureKind kind, const std::string& name, ivec2 face_size, int faces, const Source& color_at) {
        const ivec2 size = face_size * (faces == 6 ? ivec2(3, 2) : ivec2(1));
        const int stride = (std::max(size.x, size.y) - 1) / max_side_ + 1;
        Image image((size - 1) / stride + 1);
        for_each_index(image.height, [&](std::size_t row) {
            const int y = static_cast<int>(row);
            for (int x = 0; x < image.width; ++x) {
                const ivec2 pixel = ivec2(x, y) * stride;
                image.at(x, y) = color_at(2 * (pixel.x / face_size.x) + pixel.y / face_size.y, pixel % face_size);
            }
        });
        pictures.push_back({kind, name, step_, std::move(image)});
    }

    void add_shadow_maps(std::size_t index) {
        const LightSource& light = main_.frame.lights[index];
        const int faces = light.distant() ? 1 : 6;
        int level = 0;
        for (const ShadowMap* map = light.shadow; map != nullptr; map = map->wider, ++level) {
            const std::size_t side = map->size;
            const std::span depths(map->depths, faces * side * side);
            const float nearest = std::ranges::max(depths);
            float farthest = nearest;
            for (const float depth : depths) farthest = depth > 0 ? std::min(farthest, depth) : farthest;
            add(PictureKind::ShadowMap,
                fmt::format("light {}{}", index, level > 0 ? fmt::format(", wider {}", level) : ""), ivec2(map->size),
                faces, [&](int face, ivec2 pixel) {
                    const float depth = depths[(face * side + pixel.y) * side + pixel.x];
                    const float share = nearest > farthest ? (depth - farthest) / (nearest - farthest) : 1;
                    const auto grey = static_cast<std::uint8_t>(depth > 0 && share <= 1 ? 40 + 215 * share : 0);
                    return Rgba8{grey, grey, grey, 255};
                });
        }
    }

    void add_texels(PictureKind kind, const std::string& name, const Texels& texels) {
        if (!seen_.insert(&texels).second) return;
        add(kind, name, texels.size(), texels.faces(), [&](int face, ivec2 pixel) {
            return texel_bytes(texels.row(pixel.y, 0, face)[pixel.x], texels.layout().format);
        });
    }

    void add_pictures_of(const DrawUnit& unit, const Picture* picture) {
        const BoundMaterial& material = *unit.material;
        Assets& assets = main_.frame.assets;
        for (const TextureRef& texture : material.render_textures)
            add_texels(PictureKind::RenderTexture, texture->name, assets.texture(texture, Encoding::Srgb));
        for (const CubemapRef& probe : material.probes)
            add_texels(PictureKind::Probe, probe->name, *assets.cube(probe));
        if (picture == nullptr || !seen_.insert(picture).second) return;

        const Rect& region = picture->region;
        add(material.picture.source == PictureRequest::Source::Mirror ? PictureKind::Reflection : PictureKind::Grab,
            describe_draw(unit, main_.frame).object, main_.pass.size, 1, [&](int /*face*/, ivec2 pixel) {
                if (!region.contains(pixel)) return Rgba8{};
                const ivec2 place = pixel - region.min;
                return texel_bytes(picture->color[static_cast<std::size_t>(place.y) * region.size().x + place.x],
                                   picture->unbounded ? TexelFormat::Unbounded : TexelFormat::Unit);
            });
    }

    const MainPass& main_;
    int max_side_;
    std::size_t step_ = 0;
    std::set<const void*> seen_;
};

}  // namespace

std::vector<DrawStep> list_draws(Renderer& renderer, const Shot& shot) {
    std::vector<DrawStep> steps;
    renderer.inspect(shot, [&](const MainPass& main) {
        for (const std::size_t call : first_calls(main)) steps.push_back(describe_draw(*main.units[call], main.frame));
    });
    return steps;
}

Image render_first_draws(Renderer& renderer, const Shot& shot, std::size_t count) {
    Image image;
    renderer.inspect(shot, [&](const MainPass& main) {
        const std::vector<std::size_t> firsts = first_calls(main);
        Pass pass = main.pass;
        if (count < firsts.size()) pass.draws = pass.draws.first(firsts[count]);
        pass.grabs = {pass.grabs.begin(),
                      std::ranges::lower_bound(pass.grabs, pass.draws.size(), {}, &Grab::before_draw)};
        image = draw_image(main.workshop, pass);
    });
    return image;
}

std::string_view name_of(FramePicture::Kind kind) {
    constexpr std::array names{"shadow map", "render texture", "probe", "reflection", "grab"};
    return names[static_cast<std::size_t>(kind)];
}

std::vector<FramePicture> frame_pictures(Renderer& renderer, const Shot& shot, int max_side) {
    std::vector<FramePicture> pictures;
    renderer.inspect(shot, [&](const MainPass& main) {
        static_cast<void>(with_grabs_taken(main));
        pictures = Album(main, std::max(max_side, 1)).pictures;
    });
    return pictures;
}

}  // namespace tessera
