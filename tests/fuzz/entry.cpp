// libFuzzer's way in. TESSERA_FUZZ names the target.

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include <tbb/global_control.h>

#include "fuzz/targets.hpp"
#include "support/scratch.hpp"

namespace {

const tessera::test::FuzzTarget& chosen_target() {
    const char* name = std::getenv("TESSERA_FUZZ");
    const auto targets = tessera::test::fuzz_targets();
    const auto found = std::ranges::find(targets, name != nullptr ? name : "", &tessera::test::FuzzTarget::name);
    if (found == targets.end()) throw tessera::Error("set TESSERA_FUZZ to the name of a folder of tests/fuzz/corpus");
    return *found;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
    static const tessera::test::FuzzTarget& target = chosen_target();
    tessera::test::error_of([&] { target.run({reinterpret_cast<const char*>(data), size}); });
    return 0;
}
