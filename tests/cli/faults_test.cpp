#include <array>
#include <csignal>
#include <thread>

#include <unistd.h>

#include "cli/workspace.hpp"

namespace tessera::test {
namespace {

/// Starts a long sequence, and sends it a signal as soon as it begins to write into `folder`.
Outcome disturb(const Workspace& here, const std::string& folder, int signal) {
    Process process(
        {tessera_program, "render", "cube.toml", "--size", "2x2", "--frames", "2000", "-o", folder + "/f.png"},
        here.path());
    for (int wait = 0; wait < 100'000 && !std::filesystem::exists(here / folder); ++wait) {
        std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
    kill(process.id(), signal);
    return process.wait();
}

TEST_CASE("a signal leaves only whole pictures under their names, and one that can be caught leaves nothing else") {
    const Workspace here;
    for (int round = 0; round < 12; ++round) {
        const std::string folder = std::to_string(round);
        const int signal = std::array{SIGINT, SIGTERM, SIGKILL}[round % 3];
        CHECK(disturb(here, folder, signal).status == 128 + signal);
        for (const std::filesystem::path& file : std::filesystem::directory_iterator(here / folder)) {
            if (signal == SIGKILL && file.extension() == ".partial") continue;
            CHECK(file.extension() == ".png");
            CHECK(read_image(file).width == 2);
        }
    }
}

TEST_CASE("a write that fails is reported, and the earlier picture or golden stays") {
    const Workspace here;
    here.write("out/cube.png", "earlier");
    std::vector<std::string> words;
    std::string cause;
    SUBCASE("for lack of room") {
        words = {"prlimit", "--fsize=200"};
        cause = "File too large";
    }
    SUBCASE("in a read-only folder") {
        std::filesystem::permissions(here / "out", std::filesystem::perms(0555));
        if (geteuid() == 0) words = {"setpriv", "--bounding-set=-dac_override"};
        cause = "Permission denied";
    }
    for (const char* line : {"render cube.toml -o out", "test cube.toml --golden out --update"}) {
        const Outcome outcome = here.run(line, words);
        CHECK(outcome.status == 2);
        CHECK((outcome.out + outcome.err).find("out/cube.png: cannot write: " + cause) != std::string::npos);
        CHECK(here.listing("out") == "cube.png");
        CHECK(read_file(here / "out/cube.png") == "earlier");
    }
    std::filesystem::permissions(here / "out", std::filesystem::perms::owner_all);
}

}  // namespace
}  // namespace tessera::test
