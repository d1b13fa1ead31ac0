#pragma once

#include <functional>

#include <tessera/formats/scene_file.hpp>

namespace tessera::lab {

/// A key of a scene that the page can set with numbers. Setting it needs no asset to be loaded again.
struct Control {
    std::string group;   ///< The table that it is in, for people.
    std::string effect;  ///< Of a material.
    std::string key;     ///< As `--set` takes it.
    Parameter declared;
    dvec4 value{0};     ///< What the scene has.
    bool given = true;  ///< False where that is only the effect's default.
    std::function<void(Scene&, const dvec4&)> set;

    /// How many of the four numbers count.
    [[nodiscard]] int components() const;

    /// The value that `change` would be read back as. Throws `Error` for one that the scene could not have.
    [[nodiscard]] dvec4 checked(dvec4 wanted) const;

    [[nodiscard]] Override change(const dvec4& checked_value) const;
};

/// The numeric parameters of the scene's materials, and then its lights, its fog and its image.
/// A model's own materials have no keys, and so no controls.
[[nodiscard]] std::vector<Control> find_controls(const Scene& scene, std::span<const Effect> effects);

}  // namespace tessera::lab
