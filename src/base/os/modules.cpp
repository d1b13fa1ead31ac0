#include "base/os/modules.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <tessera/base/error.hpp>

namespace tessera::os {
namespace {

void* loaded(void* result) {
    if (result == nullptr) throw Error(fmt::format("cannot load {}", ::dlerror()));
    return result;
}

}  // namespace

const std::filesystem::path& library_folder() {
    static const char landmark = 0;
    static const std::filesystem::path folder = [] {
        Dl_info library{};
        ::dladdr(&landmark, &library);
        return std::filesystem::absolute(library.dli_fname).parent_path();
    }();
    return folder;
}

std::filesystem::path module_file(std::string_view name) {
    return library_folder() / fmt::format("tessera-{}.so", name);
}

Module::Module(const std::filesystem::path& file, Binding binding)
    : handle_(loaded(::dlopen(absolute(file).c_str(), RTLD_LOCAL | (binding == Binding::Now ? RTLD_NOW : RTLD_LAZY)))) {
}

void* Module::symbol(const char* name) const { return loaded(::dlsym(handle_, name)); }

const void* Module::owner_of(const char* name) const {
    Dl_info place{};
    const void* address = ::dlsym(handle_, name);
    return address != nullptr && ::dladdr(address, &place) != 0 ? place.dli_fbase : nullptr;
}

}  // namespace tessera::os
