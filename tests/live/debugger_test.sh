#!/bin/bash
# usage: debugger_test.sh TESSERA
# The steps of docs/shaders.md stop gdb in a shader, at the pixel.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
# shellcheck source=tests/support/expect.sh
source "$here/../support/expect.sh"
export XDG_CACHE_HOME=$PWD/cache
cp "$here"/../../docs/examples/*.* .

line=$(grep -n "return {mix" rim.cpp | cut -d: -f1)
expect 0 "160.5 170.5" gdb -q -nx -batch -x lane.gdb -ex "break tessera_at_pixel" -ex run -ex "break rim.cpp:$line" \
    -ex continue -ex "lane in.pixel" --args "$1" explain rim.toml --pixel 160,170 --shader rim.cpp --debug
