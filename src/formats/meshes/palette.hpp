#pragma once

#include <map>

#include <tessera/geometry/mesh_data.hpp>
#include <tessera/scene/material.hpp>

#include "formats/asset_folder.hpp"
#include "formats/meshes/finish.hpp"

namespace tessera {

/// Makes materials of finishes when they are first used, so that no other texture is read.
class Palette {
public:
    Palette(std::vector<Finish> finishes, AssetFolder& folder) : finishes_(std::move(finishes)), folder_(folder) {}

    /// Double-sided, and blended if the finish or the mesh's colours are see-through.
    [[nodiscard]] MaterialRef material(std::size_t finish, const MeshData& mesh);

private:
    struct Traits {
        bool colored;
        bool see_through;
        bool lit;

        auto operator<=>(const Traits&) const = default;
    };

    /// How an image is made from one or two others.
    using Recipe = ImageSource (*)(const std::optional<ImageSource>&, const std::optional<ImageSource>&);

    [[nodiscard]] Material make(const Finish& finish, const Traits& traits);
    void set_color(Material& material, const Finish& finish, const Traits& traits);
    void set_reflection(Material& material, const Finish& finish);
    void set_emission(Material& material, const Finish& finish);
    void set_texture(Material& material, const std::string& slot, const ImageSource& image, const FinishMap& map);
    [[nodiscard]] std::optional<ImageSource> image(const Finish& finish, const FinishMap* map);
    [[nodiscard]] std::optional<ImageSource> derived(Recipe recipe, const std::optional<ImageSource>& first,
                                                     const std::optional<ImageSource>& second);

    std::vector<Finish> finishes_;
    AssetFolder& folder_;
    std::map<std::pair<std::size_t, Traits>, MaterialRef> materials_;
    std::map<const std::string*, std::optional<ImageSource>> embedded_;
    std::map<std::tuple<std::uintptr_t, std::optional<ImageSource>, std::optional<ImageSource>>,
             std::optional<ImageSource>>
        derived_;
    std::map<std::tuple<ImageSource, Wrap, Wrap>, TextureRef> textures_;
};

[[nodiscard]] bool needs_tangents(const Material& material);

}  // namespace tessera
