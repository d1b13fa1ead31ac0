#include <cerrno>
#include <cstring>
#include <fstream>

#include <fmt/core.h>

#include <tessera/base/buffer.hpp>
#include <tessera/base/error.hpp>
#include <tessera/base/file.hpp>
#include <tessera/base/limits.hpp>

#include "base/unsaved_files.hpp"

namespace tessera {

std::string read_file(const std::filesystem::path& path) {
    const auto fail = [&](std::string_view cause) {
        throw Error(fmt::format("{}: cannot read: {}", path.string(), cause));
    };
    if (const std::string* unsaved = UnsavedFiles::find(path)) return *unsaved;
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(path, error);
    if (error) fail(error.message());
    if (!is_regular_file(status)) fail(is_directory(status) ? "it is a folder" : "it is not a file");

    const std::uintmax_t size = file_size(path, error);
    if (error) fail(error.message());
    if (size > limits::file_bytes) fail(fmt::format("the limit is {} GiB", limits::file_bytes >> 30U));

    std::ifstream file(path, std::ios::binary);
    if (!file) fail(std::strerror(errno));
    std::string bytes;
    reserve_large(bytes, size);
    bytes.resize(size);
    if (!file.read(bytes.data(), static_cast<std::streamsize>(size))) fail("it ended early");
    return bytes;
}

}  // namespace tessera
