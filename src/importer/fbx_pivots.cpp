#include "importer/fbx_pivots.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace tessera::imported {
namespace {

/// From the top of a chain down.
constexpr std::array<std::string_view, 14> link_kinds = {
    "Translation",         "RotationOffset",       "RotationPivot",     "PreRotation",     "Rotation",
    "PostRotation",        "RotationPivotInverse", "ScalingOffset",     "ScalingPivot",    "Scaling",
    "ScalingPivotInverse", "GeometricTranslation", "GeometricRotation", "GeometricScaling"};

class Chain {
public:
    explicit Chain(aiNode& node) : node_(node), prefix_(std::string(node.mName.C_Str()) + "_$AssimpFbx$_") {}

    [[nodiscard]] bool exists() const { return rank_of(node_.mParent) < link_kinds.size(); }

    /// Adds a link that does nothing, if there is none of this kind.
    aiNode& link(std::string_view kind) {
        const std::size_t rank = rank_of(kind);
        aiNode* below = &node_;
        while (rank_of(below->mParent) > rank && rank_of(below->mParent) < link_kinds.size()) below = below->mParent;
        aiNode* above = below->mParent;
        if (rank_of(above) == rank) return *above;
        auto* fresh = new aiNode(prefix_ + std::string(kind));  // The scene owns its nodes.
        std::ranges::replace(std::span(above->mChildren, above->mNumChildren), below, fresh);
        fresh->mParent = above;
        fresh->addChildren(1, &below);
        return *fresh;
    }

    aiQuaternion undoing(std::string_view kind) {
        return aiQuaternion(aiMatrix3x3(link(kind).mTransformation)).Conjugate();
    }

private:
    static std::size_t rank_of(std::string_view kind) {
        return std::ranges::find(link_kinds, kind) - link_kinds.begin();
    }

    /// Past the last for a node that is no link of this chain.
    [[nodiscard]] std::size_t rank_of(const aiNode* node) const {
        const std::string_view name = node != nullptr ? node->mName.C_Str() : "";
        return name.starts_with(prefix_) ? rank_of(name.substr(prefix_.size())) : link_kinds.size();
    }

    aiNode& node_;
    std::string prefix_;
};

/// Leaves `motion` with the rotation, and adds the other two to `motions`.
void split(aiNodeAnim& motion, Chain& chain, std::vector<aiNodeAnim*>& motions) {
    aiNodeAnim& move = *motions.emplace_back(new aiNodeAnim);
    move.mNodeName = chain.link("Translation").mName;
    std::swap(move.mPositionKeys, motion.mPositionKeys);
    std::swap(move.mNumPositionKeys, motion.mNumPositionKeys);

    aiNodeAnim& scale = *motions.emplace_back(new aiNodeAnim);
    scale.mNodeName = chain.link("Scaling").mName;
    std::swap(scale.mScalingKeys, motion.mScalingKeys);
    std::swap(scale.mNumScalingKeys, motion.mNumScalingKeys);

    motion.mNodeName = chain.link("Rotation").mName;
    const aiQuaternion before = chain.undoing("PreRotation");
    const aiQuaternion after = chain.undoing("PostRotation");
    for (aiQuatKey& key : std::span(motion.mRotationKeys, motion.mNumRotationKeys))
        key.mValue = before * key.mValue * after;
}

}  // namespace

void move_keys_to_pivot_chains(aiScene& scene) {
    for (aiAnimation* clip : std::span(scene.mAnimations, scene.mNumAnimations)) {
        const std::span old(clip->mChannels, clip->mNumChannels);
        std::vector<aiNodeAnim*> motions(old.begin(), old.end());
        for (aiNodeAnim* motion : old) {
            aiNode* node = scene.mRootNode->FindNode(motion->mNodeName);
            if (node == nullptr) continue;
            if (Chain chain(*node); chain.exists()) split(*motion, chain, motions);
        }
        if (motions.empty()) continue;
        delete[] std::exchange(clip->mChannels, new aiNodeAnim*[motions.size()]);
        clip->mNumChannels = static_cast<unsigned>(motions.size());
        std::ranges::copy(motions, clip->mChannels);
    }
}

}  // namespace tessera::imported
