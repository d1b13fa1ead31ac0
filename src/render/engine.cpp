#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include <tessera/base/error.hpp>
#include <tessera/render/engine.hpp>

#include "base/os/modules.hpp"
#include "base/os/this_process.hpp"

namespace tessera {
namespace {

namespace fs = std::filesystem;

/// Fastest first. The features are those of the flags in cmake/instruction_sets.cmake.
std::vector<std::string> supported_by_processor() {
    std::vector<std::string> names;
#if defined(__x86_64__)
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                      __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
                      __builtin_cpu_supports("aes") && __builtin_cpu_supports("pclmul");
    const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                        __builtin_cpu_supports("avx512cd");
    if (avx512) names.emplace_back("avx512");
    if (avx2) names.emplace_back("avx2");
#elif defined(__aarch64__)
    names.emplace_back("neon");  // Linux on AArch64 requires it.
#endif
    names.emplace_back("scalar");
    return names;
}

/// Binding is lazy here, since a module of another version may call functions that are gone.
void check_abi_version(const fs::path& file) {
    const os::Module module(file, os::Module::Binding::Lazy);
    const void* owner = module.owner_of("tessera_effects");
    if (owner == nullptr) return;
    // Among its dependencies is this version's own module, which has such a function too.
    const bool states_it = module.owner_of("tessera_abi_version") == owner;
    const int version = states_it ? module.function<int()>("tessera_abi_version")() : 1;
    if (version == module_abi_version) return;
    throw Error(
        fmt::format("{} was built for version {} of tessera's shader interface, and this is version {}: build it again",
                    file.string(), version, module_abi_version));
}

std::string default_isa() {
    const char* wanted = std::getenv("TESSERA_ISA");
    if (wanted != nullptr && *wanted != '\0') return wanted;
    const std::vector<std::string> names = Engine::available();
    if (names.empty()) throw Error(fmt::format("{} is missing", os::module_file("scalar").string()));
    return names.front();
}

}  // namespace

std::vector<std::string> Engine::available() {
    std::vector<std::string> names = supported_by_processor();
    std::erase_if(names, [](const std::string& name) { return !fs::exists(os::module_file(name)); });
    return names;
}

Engine::Engine() : Engine(default_isa()) {}

Engine::Engine(std::string_view isa) : isa_(isa) {
    const std::vector<std::string> names = available();
    if (std::ranges::find(names, isa) == names.end()) {
        throw Error(fmt::format("TESSERA_ISA: \"{}\" cannot run here; this processor and build have {}", isa,
                                fmt::join(names, ", ")));
    }
    rasterizer_ = os::Module(os::module_file(isa)).function<const Rasterizer*()>("tessera_rasterizer")();
    load_effects(os::module_file(isa));
    for (Effect& effect : effects_) effect.reads_time = false;  // The built-in ones have only `scroll`.
}

std::vector<std::string> Engine::load_effects(const fs::path& module) {
    std::vector<std::string> names;
    check_abi_version(module);
    using Makers = std::vector<Effect (*)()>;
    for (const auto make_effect : *os::Module(module).function<const Makers*()>("tessera_effects")()) {
        const Effect effect = make_effect();
        std::erase_if(effects_, [&](const Effect& old) { return old.name == effect.name; });
        effects_.push_back(effect);
        names.emplace_back(effect.name);
    }
    std::ranges::sort(effects_, {}, &Effect::name);
    return names;
}

std::vector<std::string> Engine::load_built_effects(std::string_view name) {
    return load_effects(fs::read_symlink(os::own_program).parent_path() / fmt::format("{}-{}.so", name, isa_));
}

void* Engine::wide_symbol(const char* name) const { return os::Module(os::module_file(isa_)).symbol(name); }

const Effect* Engine::find_effect(std::string_view name) const {
    const auto found = std::ranges::find(effects_, name, &Effect::name);
    return found != effects_.end() ? &*found : nullptr;
}

}  // namespace tessera
