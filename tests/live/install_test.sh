#!/bin/bash
# usage: install_test.sh BUILD COMPILER
# An installed copy works after it has been moved, and another project builds on it.
set -euo pipefail
# shellcheck source=tests/golden/expect.sh
source "$(dirname "$(readlink -f "$0")")/../golden/expect.sh"
export XDG_CACHE_HOME=$PWD/cache

expect 0 "" cmake --install "$1" --prefix first
prefix="$PWD/moved here"
mv first "$prefix"
tessera=$prefix/bin/tessera
mkdir scenes
cp "$prefix"/share/tessera/docs/examples/rim.{cpp,toml} .

expect 0 "$prefix/" ldd "$tessera"
expect 0 "rim.png" "$tessera" render rim.toml --shader rim.cpp
expect 0 "$prefix/include/tessera/shader.hpp" bash -c "cat cache/tessera/*/inputs.d | tr -d '\\\\'"
expect 0 "n·v" "$tessera" explain rim.toml --shader rim.cpp --pixel 160,170
expect 2 "gone.toml" "$tessera" lab gone.toml  # The message comes from the lab's module.
echo "not a model" >broken.fbx
expect 2 "broken.fbx" "$tessera" render broken.fbx
expect 0 "" test -x "$(dirname "$(find "$prefix" -name libtessera.so)")/tessera-import"

scene scenes/box.toml "#ff0000"
cat >main.cpp <<'END'
#include <tessera/render/engine.hpp>

int main() {
    tessera::Engine engine;
    engine.load_effects("build/effects-" + engine.isa() + ".so");
    return engine.find_effect("rim") != nullptr ? 0 : 1;
}
END
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(consumer CXX)
enable_testing()
find_package(tessera 0.1 REQUIRED)
add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE tessera::tessera)
tessera_add_effects(effects rim.cpp)
tessera_add_golden_tests(pictures SCENES scenes GOLDEN golden)
END
isa=$("$tessera" bench scenes/box.toml --runs 1 | sed -n 's/^engine *\([a-z0-9]*\),.*/\1/p')
expect 0 "" cmake -B build -G Ninja -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_CXX_COMPILER="$2" -DTESSERA_ISAS="$isa"
expect 0 "" cmake --build build --target all pictures-update
expect 0 "" build/consumer
expect 0 "0 tests failed out of 1" ctest --test-dir build
