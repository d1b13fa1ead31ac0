#include "cli/outputs.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

#include <fmt/format.h>

#include <tessera/base/error.hpp>
#include <tessera/base/file.hpp>

#include "base/os/this_process.hpp"
#include "base/text.hpp"
#include "cli/messages.hpp"

namespace tessera::cli {
namespace {

namespace fs = std::filesystem;

constexpr auto output_formats = std::to_array<OutputFormat>({
    {"png", ImageFormat::Png},
    {"jpg", ImageFormat::Jpeg},
    {"jpeg", ImageFormat::Jpeg},
    {"webp", ImageFormat::Webp},
    {"exr", ImageFormat::Exr},
    {"gif", VideoFormat::Gif},
    {"mp4", VideoFormat::Mp4},
    {"webm", VideoFormat::Webm},
});

const OutputFormat* find_output_format(std::string_view name) {
    const std::string wanted = lower_case(name.substr(name.starts_with('.') ? 1 : 0));
    const auto* found = std::ranges::find(output_formats, wanted, &OutputFormat::name);
    return found == output_formats.end() ? nullptr : found;
}

}  // namespace

std::vector<std::string_view> output_format_names() {
    std::vector<std::string_view> names(output_formats.size());
    std::ranges::transform(output_formats, names.begin(), &OutputFormat::name);
    return names;
}

OutputFormat output_format(std::string_view name) {
    if (const OutputFormat* format = find_output_format(name)) return *format;
    throw Error(fmt::format("give one of {}", fmt::join(output_format_names(), ", ")));
}

OutputFormat output_format_of(const fs::path& path, const std::optional<OutputFormat>& chosen) {
    const OutputFormat* named = find_output_format(path.extension().string());
    std::error_code absent;
    if (!path.has_extension() || (named == nullptr && fs::is_other(fs::status(path, absent))))
        return chosen.value_or(OutputFormat());
    if (named == nullptr)
        throw Error(fmt::format("{}: end the name in .{}", path.string(), fmt::join(output_format_names(), ", .")));
    if (chosen && chosen->kind != named->kind)
        throw Error(fmt::format("--format {} disagrees with the name {}", chosen->name, path.string()));
    return *named;
}

fs::path numbered(const fs::path& path, std::size_t frame) {
    return path.parent_path() /
           fmt::format("{}-{:04}{}", path.stem().string(), frame, lower_case(path.extension().string()));
}

void require_png_name(const fs::path& path) {
    if (!path.has_extension() || lower_case(path.extension().string()) == ".png") return;
    throw Error(fmt::format("{}: this picture is written as PNG, so end the name in .png", path.string()));
}

bool is_standard_output(const fs::path& path) {
    return path == "-" || path == "/dev/stdout" || path == "/dev/fd/1" || path == "/proc/self/fd/1";
}

void refuse_terminal(const fs::path& path) {
    if (is_standard_output(path) && os::is_terminal(stdout))
        throw Error("standard output is a terminal: pipe the picture, or name a file with -o");
}

void write_output(const fs::path& path, std::string_view bytes) {
    if (!is_standard_output(path)) return write_file(path, bytes);
    refuse_terminal(path);
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0)
        throw Error("cannot write to standard output");
}

void publish(const fs::path& path, std::string_view bytes) {
    write_output(path, bytes);
    if (!is_standard_output(path)) print_result(path.string());
}

}  // namespace tessera::cli
