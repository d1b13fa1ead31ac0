# shellcheck shell=bash
# Shared by the scripts beside it. These functions print to standard error only, and leave standard input unread.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

# Prints the packages of tools/packages.txt that these jobs need and that are not installed.
missing_packages() {
    local job package
    while read -r job package; do
        [[ " $* " == *" $job "* ]] || continue
        [[ $(dpkg-query -W -f ' ${db:Status-Status}' "$package" 2>/dev/null) == *" installed"* ]] || echo "$package"
    done <"$root/tools/packages.txt" | sort -u
}

install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian: install the equivalents of tools/packages.txt yourself." >&2
        return
    fi
    local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300)
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]} > 0)) || return 0

    echo "Installing these packages with apt-get: ${missing[*]}" >&2
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "That needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        apt=(sudo "${apt[@]}")
    fi
    "${apt[@]}" update </dev/null >&2
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >&2
}

is_configured() {
    [[ -f $build/build.ninja || -f $build/Makefile ]]
}

# Takes options for CMake.
configure() {
    CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$build" "$@" </dev/null >&2
}

# Switches to a build under AddressSanitizer and UndefinedBehaviorSanitizer, which also tells libFuzzer its coverage.
configure_sanitized() {
    build=$root/build-sanitize
    configure -DCMAKE_C_COMPILER=clang-16 -DCMAKE_CXX_COMPILER=clang++-16 -DCMAKE_BUILD_TYPE=Sanitize \
        -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only -fsanitize=address,undefined,fuzzer-no-link \
-fno-sanitize-recover=all -fno-sanitize-coverage=stack-depth -D_GLIBCXX_ASSERTIONS -DTESSERA_SANITIZED"
    export UBSAN_OPTIONS=print_stacktrace=1 LSAN_OPTIONS="suppressions='$root/tests/support/leaks.txt':print_suppressions=0"
}

build_target() {
    cmake --build "$build" --parallel "$(nproc)" --target "$1" </dev/null >&2
}
