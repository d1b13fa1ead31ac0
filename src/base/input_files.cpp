#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include <tessera/base/error.hpp>
#include <tessera/base/input_files.hpp>
#include <tessera/base/spelling.hpp>

#include "base/os/files.hpp"

namespace tessera {
namespace {

namespace fs = std::filesystem;

std::optional<std::pair<std::uint64_t, std::uint64_t>> identity_of(const fs::path& path) {
    const std::optional<os::FileStatus> status = os::status_of(path);
    if (!status) return {};
    return std::pair(status->device, status->inode);
}

fs::path resolved(const fs::path& path) {
    std::error_code unreachable;
    return fs::weakly_canonical(fs::absolute(path, unreachable), unreachable);
}

}  // namespace

void InputFiles::add(std::span<const fs::path> paths) {
    for (const fs::path& path : paths) {
        if (const auto identity = identity_of(path)) {
            read_.insert(*identity);
        } else {
            sought_[folded_name(path.filename())].insert(path);
        }
    }
}

bool InputFiles::was_read(const fs::path& path) const {
    const auto identity = identity_of(path);
    return identity && read_.contains(*identity);
}

bool InputFiles::was_sought(const fs::path& path) const {
    if (sought_.empty()) return false;
    const fs::path target = resolved(path);
    const auto namesakes = sought_.find(folded_name(target.filename()));
    return namesakes != sought_.end() && std::ranges::any_of(namesakes->second, [&](const fs::path& sought) {
               return folded_name(resolved(sought)) == folded_name(target);
           });
}

void InputFiles::protect_from(const fs::path& output, std::string_view remedy) const {
    if (was_read(output))
        throw Error(fmt::format("{} is an input, and will not be overwritten: {}", output.string(), remedy));
    if (was_sought(output)) {
        throw Error(fmt::format("{} is where an input looks for a file, so it would become an input: {}",
                                output.string(), remedy));
    }
}

}  // namespace tessera
