#!/bin/bash
# usage: fetch_content_test.sh SOURCE
# Another project fetches the library from a git repository, and builds it as a part of its own tree.
set -euo pipefail
# shellcheck source=tests/support/expect.sh
source "$(dirname "$(readlink -f "$0")")/../support/expect.sh"

git init --quiet --initial-branch main repository
cp -r "$1"/{CMakeLists.txt,cmake,include,src} repository
git -C repository add .
git -C repository -c user.name=test -c user.email=test@example.invalid commit --quiet --no-gpg-sign --message Sources

# One instruction set without optimisation builds in a third of the time, and must give the same golden.
expect 0 "" cmake -S "$1/docs/examples/library" -B build -G Ninja -DTESSERA_GIT="file://$PWD/repository" \
    -DCMAKE_BUILD_TYPE=Unoptimised -DTESSERA_ISAS=scalar
expect 0 "" cmake --build build --target bars
expect 0 "0 tests failed out of 1" ctest --test-dir build --output-on-failure
