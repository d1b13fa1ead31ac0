#include "base/library_folder.hpp"

#include <dlfcn.h>

namespace tessera {

const std::filesystem::path& library_folder() {
    static const char landmark = 0;
    static const std::filesystem::path folder = [] {
        Dl_info library{};
        dladdr(&landmark, &library);
        return std::filesystem::absolute(library.dli_fname).parent_path();
    }();
    return folder;
}

}  // namespace tessera
