#include "base/lazy_library.hpp"

#include "base/os/modules.hpp"

namespace tessera {

void* LazyLibrary::find(const char* function) const {
    return os::Module(os::module_file(name), os::Module::Binding::Lazy).symbol(function);
}

}  // namespace tessera
