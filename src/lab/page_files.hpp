#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tessera::lab {

struct PageFile {
    std::string_view bytes;
    std::string type;
};

/// The file that is built in for the path of a URL. None is read from disk.
[[nodiscard]] std::optional<PageFile> find_page_file(const std::string& path);

}  // namespace tessera::lab
