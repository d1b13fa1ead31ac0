#include <doctest/doctest.h>

#include "support/program.hpp"

namespace tessera::test {
namespace {

TEST_CASE("the manual quotes what explain prints word for word") {
    const std::filesystem::path docs = TESSERA_SOURCE_DIR "/docs";
    const Outcome outcome = run_tessera({"explain", "tint.toml", "--pixel", "170,110"}, docs / "examples");
    CHECK_MESSAGE(read_file(docs / "explain.md").find("```text\n" + outcome.out + "```") != std::string::npos,
                  outcome.out);
}

}  // namespace
}  // namespace tessera::test
