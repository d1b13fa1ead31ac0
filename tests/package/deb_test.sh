#!/bin/bash
# usage: deb_test.sh BUILD
# The package holds a program that works, and depends on its libraries but on no compiler, display or OpenGL.
set -euo pipefail
# shellcheck source=tests/support/expect.sh
source "$(dirname "$(readlink -f "$0")")/../support/expect.sh"

expect 0 "" cpack --config "$1/CPackConfig.cmake"
dpkg-deb --field tessera_*.deb Depends >depends
for library in libtbb libassimp libdraco libcpp-httplib; do expect 0 "$library" cat depends; done
expect 1 "" grep -E 'g\+\+|-dev|libx11|lib(e?gl|gles)[0-9]|mesa' depends
dpkg-deb --extract tessera_*.deb root
cd root/usr/share/tessera
expect 0 "1 passed" ../../bin/tessera test scenes/fresnel.toml
