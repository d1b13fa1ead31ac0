#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <vector>

namespace tessera::cli {

/// A relative `NAME.png` for each of these distinct inputs. Those of equal names keep the folders or extensions that
/// tell them apart.
[[nodiscard]] std::vector<std::filesystem::path> picture_names(std::span<const std::filesystem::path> inputs);

/// `out/f.png` gives `out/f-0007.png`.
[[nodiscard]] std::filesystem::path numbered(const std::filesystem::path& path, std::size_t frame);

/// Throws `Error` if the path has the extension of another kind of file.
void require_png_name(const std::filesystem::path& path);

/// Files that were read, and so must not be written, by whatever path.
class InputFiles {
public:
    InputFiles() = default;
    explicit InputFiles(std::span<const std::filesystem::path> paths) { add(paths); }

    void add(std::span<const std::filesystem::path> paths);
    [[nodiscard]] bool contains(const std::filesystem::path& path) const;

    /// Throws `Error` if `output` is one of them.
    void protect_from(const std::filesystem::path& output) const;

private:
    std::set<std::filesystem::path> files_;
};

}  // namespace tessera::cli
