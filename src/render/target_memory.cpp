#include "render/target_memory.hpp"

#include <algorithm>
#include <utility>

namespace tessera {
namespace {

std::size_t color_bytes(const RenderTarget& target) {
    std::size_t room = target.faces * Picture::room_for(target.picture.region);
    Rect region = target.picture.region;
    for (int level = 1; level < target.picture.levels; ++level)
        room += Picture::room_for(region = Picture::halved(region));
    if (target.color == RenderTarget::Color::Hdr) return room * sizeof(Texel);
    return target.color == RenderTarget::Color::Float ? room * sizeof(vec4) : 0;
}

std::size_t depth_bytes(const RenderTarget& target) {
    return target.has_depth ? target.faces * Picture::room_for(target.picture.region) * sizeof(float) : 0;
}

void point_at(RenderTarget& target, const TargetMemory::Contents& contents) {
    const std::byte* color = contents.color.bytes.data();
    Picture& picture = target.picture;
    if (target.color == RenderTarget::Color::Hdr) picture.texels = reinterpret_cast<const Texel*>(color);
    if (target.color == RenderTarget::Color::Float) picture.floats = reinterpret_cast<const vec4*>(color);
    if (target.has_depth) picture.depth = reinterpret_cast<const float*>(contents.depth.bytes.data());
    if (target.shadow_map != nullptr) target.shadow_map->depths = picture.depth;
}

}  // namespace

std::size_t bytes_of(const RenderTarget& target) {
    const std::size_t texels = std::size_t{2} * target.faces * target.layout.size.x * target.layout.size.y;
    return color_bytes(target) + depth_bytes(target) + texels * sizeof(Texel);
}

TargetMemory::Block TargetMemory::borrow(std::size_t size) {
    if (size == 0) return {};
    for (std::vector<Block>* blocks : {&spare_, &idle_}) {
        const auto waste = [&](const Block& block) { return block.size - size; };  // Huge for one that is too small.
        const auto best = std::ranges::min_element(*blocks, {}, waste);
        if (best == blocks->end() || best->size < size || best->size > 4 * size) continue;
        Block block = std::move(*best);
        blocks->erase(best);
        return block;
    }
    // Freeing what is too small keeps the peak at what the frame needs at one time.
    std::erase_if(spare_, [&](const Block& block) { return block.size < size && 2 * block.size > size; });
    return {Buffer<std::byte>(size), size};
}

void TargetMemory::lend(RenderTarget& target) {
    if (lent_.contains(&target) || target.transient) return;
    point_at(target, lent_[&target] = {borrow(color_bytes(target)), borrow(depth_bytes(target))});
    if (target.color != RenderTarget::Color::Texture) return;
    if (!spare_texels_.empty()) {
        target.texels = std::move(spare_texels_.back());
        spare_texels_.pop_back();
    }
    target.texels.reset(target.layout);
}

void TargetMemory::lend_in_turns(std::span<RenderTarget* const> targets) {
    std::size_t color = 0;
    std::size_t depth = 0;
    for (const RenderTarget* target : targets) {
        color = std::max(color, color_bytes(*target));
        depth = std::max(depth, depth_bytes(*target));
    }
    for (std::size_t index = 0; index < targets.size(); ++index) {
        if (index < 2) lent_[targets[index]] = {borrow(color), borrow(depth)};
        point_at(*targets[index], lent_[targets[index % 2]]);
    }
}

TargetMemory::Contents TargetMemory::take(RenderTarget& target) {
    auto node = lent_.extract(&target);
    if (node.empty()) return {};
    Contents& contents = node.mapped();
    point_at(target, {});
    if (target.color == RenderTarget::Color::Texture) {
        contents.texels = std::move(target.texels);
        contents.prefiltered = std::move(target.prefiltered);
        target.blank_texels();
    }
    return std::move(contents);
}

void TargetMemory::restore(RenderTarget& target, Contents contents) {
    if (target.color == RenderTarget::Color::Texture) {
        target.texels = std::exchange(contents.texels, {});
        target.prefiltered = std::exchange(contents.prefiltered, {});
    }
    point_at(target, lent_[&target] = std::move(contents));
}

void TargetMemory::release(RenderTarget& target) { recycle(take(target)); }

void TargetMemory::recycle(Contents contents) {
    for (Block* block : {&contents.color, &contents.depth}) {
        if (block->bytes.data() != nullptr) spare_.push_back(std::move(*block));
    }
    if (contents.texels.data() != nullptr) spare_texels_.push_back(std::move(contents.texels));
}

void TargetMemory::begin_frame() {
    for (auto& [target, contents] : std::exchange(lent_, {})) recycle(std::move(contents));
    idle_ = std::exchange(spare_, {});
}

Output TargetMemory::output_of(RenderTarget& target, int face) {
    const Picture& picture = target.picture;
    Output output{.region = picture.region,
                  .texels = const_cast<Texel*>(picture.texels),
                  .floats = const_cast<vec4*>(picture.floats),
                  .sink = target.sink};
    const std::size_t earlier_faces = std::size_t{1} * face * picture.size.x * picture.size.y;
    if (target.has_depth) output.depths = const_cast<float*>(picture.depth) + earlier_faces;
    if (target.color == RenderTarget::Color::Hdr) output.texels += earlier_faces;
    if (target.color == RenderTarget::Color::Texture) {
        output.texels = target.texels.row(0, 0, face);
        output.texel_row_padding = target.texels.row_length() - picture.size.x;
    }
    return output;
}

}  // namespace tessera
