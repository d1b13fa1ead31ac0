#include "render/census.hpp"

#include <algorithm>
#include <map>

namespace tessera {

Census::Census(const Pass& pass, std::span<const DrawUnit* const> units)
    : region_(pass.output.region), width_(pass.size.x) {
    std::map<std::pair<const Object*, const BoundMaterial*>, std::size_t> known;
    for (const DrawUnit* unit : units) {
        const Object* object = unit->instance != nullptr ? unit->instance->owner->object : nullptr;
        const auto [found, fresh] = known.try_emplace({object, unit->material}, surfaces_.size());
        if (fresh) surfaces_.push_back({object != nullptr ? object->name : "sky", unit->material->material->name});
        surface_of_draw_.push_back(found->second);
    }
}

void Census::saw(std::size_t draw, ivec2 corner, std::uint32_t pixels) {
    const std::scoped_lock lock(mutex_);
    for (int bit = 0; bit < 16; ++bit) {
        const ivec2 pixel = corner + ivec2(bit % 4, bit / 4);
        if ((pixels >> bit & 1U) != 0 && region_.contains(pixel))
            surfaces_[surface_of_draw_[draw]].pixels.push_back(pixel.y * width_ + pixel.x);
    }
}

std::vector<VisibleSurface> Census::take_surfaces() {
    std::erase_if(surfaces_, [](const VisibleSurface& surface) { return surface.pixels.empty(); });
    for (VisibleSurface& surface : surfaces_) {
        std::ranges::sort(surface.pixels);
        surface.pixels.erase(std::ranges::unique(surface.pixels).begin(), surface.pixels.end());
    }
    return std::move(surfaces_);
}

}  // namespace tessera
