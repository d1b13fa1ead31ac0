#include "formats/scene/files.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tessera/base/error.hpp>
#include <tessera/base/file.hpp>
#include <tessera/base/spelling.hpp>
#include <tessera/image/decode.hpp>

namespace tessera::scene_format {
namespace {

namespace fs = std::filesystem;

std::string suggest_neighbour(const fs::path& path) {
    constexpr std::size_t most = 10'000;
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator entry(path.parent_path() / ".", error);
         !error && entry != fs::directory_iterator() && names.size() < most; entry.increment(error)) {
        names.push_back(entry->path().filename());
    }
    std::ranges::sort(names);
    return suggest_if_close(path.filename().string(), std::vector<std::string_view>(names.begin(), names.end()));
}

}  // namespace

fs::path Files::find(const Value& path, std::span<const std::string_view> names) {
    if (const auto known = found_.find(path.text); known != found_.end()) return known->second;
    if (path.text.empty()) path.fail("this name is empty");

    std::error_code error;
    fs::path file = folder_ / path.text;
    if (path.text.find('\0') != std::string::npos || !fs::exists(file, error)) {
        if (std::ranges::any_of(path.text, [](unsigned char c) { return c < ' '; })) {
            path.fail(
                fmt::format("a backslash in {} became an escape: write the path with forward slashes, or in single "
                            "quotes",
                            to_toml(path)));
        }
        std::string slashed = path.text;
        std::ranges::replace(slashed, '\\', '/');
        file = folder_ / slashed;
    }
    log_->files.push_back(file);
    const fs::file_status status = fs::status(file, error);
    if (fs::is_regular_file(status)) return found_[path.text] = file;

    if (fs::exists(status))
        path.fail(fmt::format("{} is {}", file.string(), fs::is_directory(status) ? "a folder" : "not a file"));
    if (!names.empty() && !file.has_extension()) {
        path.fail(fmt::format("no texture or image file is named {}{}", to_toml(path), suggest(path.text, names)));
    }
    path.fail(fmt::format("cannot read {}: {}{}", file.string(), error.message(), suggest_neighbour(file)));
}

const Files::ImageFile& Files::image(const Value& path, std::span<const std::string_view> names) {
    const fs::path file = find(path, names);
    std::error_code error;
    const fs::path identity = fs::canonical(file, error);
    ImageFile& image = images_[error ? file : identity];
    if (image.encoded) return image;
    try {
        std::string bytes = read_file(file);
        image.size = image_size(bytes, file.string());
        image.encoded = std::make_shared<const EncodedImage>(EncodedImage{file.string(), std::move(bytes)});
    } catch (const Error& cause) {
        path.fail(cause.what());
    }
    return image;
}

}  // namespace tessera::scene_format
