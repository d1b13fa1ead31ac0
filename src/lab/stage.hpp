#pragma once

#include <map>
#include <mutex>

#include <tessera/inspect/views.hpp>

#include "lab/catalog.hpp"
#include "lab/controls.hpp"
#include "lab/settings.hpp"
#include "lab/sources.hpp"

namespace tessera::lab {

/// The lab makes a scene's picture smaller where a side is longer than this.
inline constexpr int longest_side = 4096;

/// All that the page has changed. Every value has been checked.
struct Changes {
    std::map<std::size_t, dvec4> values;  ///< By the index of their control.
    std::optional<Camera> camera;         ///< One that stands still. Its `near` and `far` are the scene's.
    std::optional<ivec2> size;
    Shot shot;
    ViewChoice view;
};

/// One good reading of a scene's files, with its assets decoded.
class Stage {
public:
    /// Throws `Error` for a scene that cannot be drawn. Either way, `log` gains the files that it depends on.
    Stage(const Entry& entry, const Settings& settings, LoadLog& log);

    /// Lends out the renderer with the changed scene, to one thread at a time. Nothing is read or decoded.
    void with_renderer(const Changes& changes, const std::function<void(Renderer&)>& use);

    /// A line for a shell, which renders the changed picture.
    [[nodiscard]] std::string command(const Changes& changes) const;

    /// The changed scene, under a comment with the command that renders it.
    [[nodiscard]] std::string toml(const Changes& changes) const;

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Shaders& shaders() const { return shaders_; }
    [[nodiscard]] const std::vector<Control>& controls() const { return controls_; }
    [[nodiscard]] const std::vector<std::string>& views() const { return views_; }  ///< The built-in ones come first.
    [[nodiscard]] const std::string& comment() const { return comment_; }

    /// The time of the last keyframe, or the length of the longest clip. 0 if there is neither.
    [[nodiscard]] double duration() const;

private:
    [[nodiscard]] Camera changed_camera(const Changes& changes) const;
    [[nodiscard]] std::vector<Override> overrides(const Changes& changes) const;
    [[nodiscard]] std::vector<std::string> render_words(const std::filesystem::path& file,
                                                        const Changes& changes) const;

    const Settings& settings_;
    std::filesystem::path file_;
    std::vector<std::filesystem::path> shader_files_;
    Shaders shaders_;
    Scene scene_;
    std::string standalone_;
    std::string comment_;
    std::vector<Control> controls_;
    std::vector<std::string> views_;
    std::mutex in_use_;
    Renderer renderer_;
};

}  // namespace tessera::lab
