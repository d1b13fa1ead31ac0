#include "formats/meshes/derived_maps.hpp"

#include <algorithm>

#include <tessera/image/decode.hpp>

namespace tessera {
namespace {

/// White if there is none.
Image decoded(const std::optional<ImageSource>& source) {
    if (!source) return Image({1, 1}, {255, 255, 255, 255});
    if (const auto* image = std::get_if<std::shared_ptr<const Image>>(&*source)) return **image;
    const EncodedImage& file = *std::get<std::shared_ptr<const EncodedImage>>(*source);
    return decode_image(file.bytes, file.name);
}

template <class Paint>
ImageSource painted(ivec2 size, const Paint& paint) {
    Image image(size);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) image.at(x, y) = paint(ivec2(x, y));
    }
    return std::make_shared<const Image>(std::move(image));
}

/// The smaller image is stretched over the larger.
template <class Mix>
ImageSource mixed(const Image& a, const Image& b, const Mix& mix) {
    const ivec2 size = glm::max(a.size(), b.size());
    return painted(size, [&](ivec2 place) {
        const ivec2 in_a = place * a.size() / size;
        const ivec2 in_b = place * b.size() / size;
        return mix(a.at(in_a.x, in_a.y), b.at(in_b.x, in_b.y));
    });
}

}  // namespace

ImageSource with_opacity(const std::optional<ImageSource>& opacity, const std::optional<ImageSource>& colors) {
    const Image mask = decoded(opacity);
    const bool has_alpha = std::ranges::any_of(mask.pixels, [](Rgba8 texel) { return texel.a != 255; });
    if (opacity == colors && has_alpha) return std::make_shared<const Image>(mask);
    // Exporters name the colour map here just to say "use its alpha", whether it has any or not.
    if (opacity == colors) return *colors;
    return mixed(decoded(colors), mask, [&](Rgba8 color, Rgba8 cover) {
        return Rgba8{color.r, color.g, color.b, has_alpha ? cover.a : cover.g};
    });
}

ImageSource pack_roughness_and_metalness(const std::optional<ImageSource>& roughness,
                                         const std::optional<ImageSource>& metalness) {
    return mixed(decoded(roughness), decoded(metalness), [](Rgba8 rough, Rgba8 metal) {
        return Rgba8{255, rough.g, metal.b, 255};
    });
}

ImageSource normals_from_bumps(const std::optional<ImageSource>& bumps, const std::optional<ImageSource>& /*unused*/) {
    Image image = decoded(bumps);
    // Normals point mostly along blue, which no grey or photograph does throughout.
    const auto bluish = std::ranges::count_if(image.pixels, [](Rgba8 c) { return 2 * c.b - c.r - c.g > 64; });
    if (2 * static_cast<std::size_t>(bluish) > image.pixels.size())
        return std::make_shared<const Image>(std::move(image));

    const auto height = [&](ivec2 place) {
        const ivec2 wrapped = (place + image.size()) % image.size();
        return image.at(wrapped.x, wrapped.y).g / 255.0 * image.width / 100;
    };
    return painted(image.size(), [&](ivec2 at) {
        const dvec3 normal = glm::normalize(dvec3(height(at - ivec2(1, 0)) - height(at + ivec2(1, 0)),
                                                  height(at + ivec2(0, 1)) - height(at - ivec2(0, 1)), 2));
        const glm::vec<3, std::uint8_t> bytes(normal * 127.0 + 128.5);
        return Rgba8{bytes.x, bytes.y, bytes.z, 255};
    });
}

}  // namespace tessera
