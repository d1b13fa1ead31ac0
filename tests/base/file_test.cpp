#include <doctest/doctest.h>

#include <tessera/base/file.hpp>

#include "support/scratch.hpp"

using namespace tessera;
namespace fs = std::filesystem;

TEST_CASE("a written file reads back, in folders that were missing, with nothing left beside it") {
    const test::Scratch folder;
    const std::string bytes("a\0b\r\n", 5);
    write_file(folder / "new/deep/file", bytes);
    CHECK(read_file(folder / "new/deep/file") == bytes);
    CHECK(std::distance(fs::directory_iterator(folder / "new/deep"), {}) == 1);
}

TEST_CASE("writing through a link replaces what it names") {
    const test::Scratch folder;
    fs::create_symlink(folder.write("real", "old"), folder / "link");
    write_file(folder / "link", "new");
    CHECK(fs::is_symlink(folder / "link"));
    CHECK(read_file(folder / "real") == "new");
}

TEST_CASE("a file that cannot be read or written is named, with the cause") {
    const test::Scratch folder;
    folder.write("inner/file", "");
    CHECK(test::error_of([&] {
              return read_file(folder / "absent");
          }).ends_with("absent: cannot read: No such file or directory"));
    CHECK(test::error_of([&] { return read_file(folder / "inner"); }).ends_with("inner: cannot read: it is a folder"));
    CHECK(test::error_of([&] { write_file(folder / "inner", "x"); }).ends_with("inner: cannot write: Is a directory"));
    CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
}
