#include "golden/artefact.hpp"

#include <fstream>

#include <fmt/core.h>

#include <tessera/base/error.hpp>
#include <tessera/base/file.hpp>

#include "golden/paths.hpp"

namespace tessera {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

/// A whole chunk: length, type, keyword and text, and CRC. It goes straight after the signature and the header.
constexpr std::string_view mark = "\0\0\0\x1ctEXtSoftware\0tessera test result\xb1\xef\x19\x25"sv;
constexpr std::size_t mark_offset = 33;

bool is_artefact(const fs::path& path) {
    std::error_code absent;
    if (!fs::is_regular_file(fs::symlink_status(path, absent))) return false;
    std::string start(mark_offset + mark.size(), '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
    return start.ends_with(mark);
}

}  // namespace

void write_artefact(const fs::path& path, std::string png) {
    if (!is_absent(path) && !is_artefact(path)) {
        throw Error(fmt::format("{}: not written, since a file that tessera did not make is there", path.string()));
    }
    write_file(path, png.insert(mark_offset, mark));
}

void remove_artefact(const fs::path& path) {
    std::error_code harmless;
    if (is_artefact(path)) fs::remove(path, harmless);
}

}  // namespace tessera
