#!/bin/bash
# usage: no_libm.sh 'OBJECT;OBJECT...'
# The C library picks its transcendental functions by processor, so no code that makes pixels may call one.
# Comparing images makes none, and FLIP is free to.
set -euo pipefail

mapfile -t objects < <(tr ';' '\n' <<<"$1" | grep -v '/tessera.dir/.*golden')
symbols=$(nm --undefined-only --print-file-name "${objects[@]}")
grep -q ' memcpy' <<<"$symbols" # Shows that the objects were read.
! grep -E ' (a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?|[lt]gamma)[fl]?(@.*)?$' <<<"$symbols"
