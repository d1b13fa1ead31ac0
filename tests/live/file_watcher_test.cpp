#include <fstream>
#include <vector>

#include <doctest/doctest.h>

#include <tessera/live/file_watcher.hpp>

#include "support/scratch.hpp"

namespace tessera::test {
namespace {

TEST_CASE("a watcher notices every way of changing a file, and nothing else") {
    const Scratch folder;
    const std::vector files = {folder.write("there.txt", "one"), folder / "not/yet.txt"};
    FileWatcher watcher;
    watcher.add(files);
    static_cast<void>(read_file(files[0]));
    folder.write("other.txt", "two");
    CHECK_FALSE(watcher.changed());

    SUBCASE("written in place") { std::ofstream(files[0]) << "two"; }
    SUBCASE("replaced") { folder.write("there.txt", "two"); }
    SUBCASE("removed") { remove(files[0]); }
    SUBCASE("made") { folder.write("not/yet.txt", ""); }
    CHECK(watcher.changed());
}

TEST_CASE("a file that changes after it is read and before it is added counts as changed") {
    const Scratch folder;
    const std::vector files = {folder.write("scene.toml", "one")};
    FileWatcher watcher;
    folder.write("scene.toml", "two");
    watcher.add(files);
    CHECK(watcher.changed());
}

}  // namespace
}  // namespace tessera::test
