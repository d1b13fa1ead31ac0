#include <tessera/live/folders.hpp>

#include "base/os/modules.hpp"
#include "toolchain.hpp"

namespace tessera {
namespace {

/// A build tree has links beside the library.
std::filesystem::path own_folder(const char* in_build_tree, const char* installed) {
    const std::filesystem::path link = os::library_folder() / "links" / in_build_tree;
    return weakly_canonical(exists(link) ? link : os::library_folder() / installed);
}

}  // namespace

std::filesystem::path header_folder() { return own_folder("include", toolchain::headers_from_library); }
std::filesystem::path data_folder() { return own_folder("data", toolchain::data_from_library); }

}  // namespace tessera
