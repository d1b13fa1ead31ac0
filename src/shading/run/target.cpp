#include "shading/run/target.hpp"

#include <cstdlib>
#include <type_traits>

#include "base/os/modules.hpp"

namespace tessera::shading {

Target Target::of(std::string_view isa) {
    const os::Module wide(os::module_file(isa));
    Target target{.wide = *wide.function<const WideCode*()>("tessera_shading_code")(), .avx512 = isa == "avx512"};
    const char* setting = std::getenv("TESSERA_JIT");
    const bool is_wanted = setting == nullptr || std::string_view(setting) != "0";
    if (is_wanted && (isa == "avx512" || isa == "avx2"))
        target.generate =
            os::Module(os::module_file("jit")).function<std::remove_pointer_t<Generator>>("tessera_generate");
    return target;
}

}  // namespace tessera::shading
