#include <doctest/doctest.h>

#include "fuzz/targets.hpp"
#include "support/scratch.hpp"

namespace tessera::test {
namespace {

TEST_CASE("each fuzzer's seeds are accepted, and what once broke it is drawn or refused") {
    for (const FuzzTarget& target : fuzz_targets()) {
        const auto corpus = std::filesystem::path(TESSERA_SOURCE_DIR "/tests/fuzz/corpus") / target.name;
        int seeds = 0;
        for (const std::filesystem::path& file : std::filesystem::directory_iterator(corpus)) {
            CAPTURE(file);
            std::string refusal;
            CHECK_NOTHROW(refusal = error_of([&] { target.run(read_file(file)); }));
            if (!file.filename().string().starts_with("seed")) continue;
            ++seeds;
            CHECK(refusal == "");
        }
        CHECK(seeds > 0);
    }
}

}  // namespace
}  // namespace tessera::test
