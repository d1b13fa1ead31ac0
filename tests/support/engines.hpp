#pragma once

#include <filesystem>
#include <vector>

#include <tessera/render/engine.hpp>

namespace tessera::test {

/// The wide code of tests/wide. A test program that uses it depends on the target `test-wide`.
inline std::filesystem::path wide_test_module(const std::string& isa) {
    return TESSERA_BINARY_DIR "/test-wide-" + isa + ".so";
}

/// One for each instruction set that can run here, fastest first, with the effects of tests/wide.
inline const std::vector<Engine>& all_engines() {
    static const std::vector<Engine> engines = [] {
        std::vector<Engine> list;
        for (const std::string& isa : Engine::available()) list.emplace_back(isa).load_effects(wide_test_module(isa));
        return list;
    }();
    return engines;
}

}  // namespace tessera::test
