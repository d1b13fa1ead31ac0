#!/bin/bash
# usage: cmake_test.sh TESSERA
# Another project registers its scenes with CTest.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
# shellcheck source=tests/support/expect.sh
source "$here/../support/expect.sh"

cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.25)
project(consumer NONE)
enable_testing()
add_executable(tessera::cli IMPORTED)
set_target_properties(tessera::cli PROPERTIES IMPORTED_LOCATION "$1")
include("$here/../../cmake/golden_tests.cmake")
tessera_add_golden_tests(plain SCENES "my [scenes]" GOLDEN golden OPTIONS --samples 1)
tessera_add_golden_tests(exotic SCENES "my [scenes]" GOLDEN golden ISAS abacus)
tessera_add_golden_tests(empty SCENES golden GOLDEN golden)
END
scene "my [scenes]/a.toml" "#ff0000"
scene "my [scenes]/sub/a.toml" "#00ff00"
expect 0 "" cmake -B build -G Ninja

expect 8 "2 tests failed out of 2" ctest --test-dir build -L plain
expect 0 "" test -f build/plain-results/sub/a.actual.png
expect 0 "2 updated" cmake --build build --target plain-update
expect 0 "0 tests failed out of 2" ctest --test-dir build -L plain
scene "my [scenes]/sub/a.toml" "#00fe00"
expect 8 "plain/sub/a (Failed)" ctest --test-dir build -L plain
expect 0 "exotic/abacus/a (Skipped)" ctest --test-dir build -L exotic
expect 8 "found no scene" ctest --test-dir build -R empty --output-on-failure
