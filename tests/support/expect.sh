# shellcheck shell=bash
# Moves to an empty folder that goes away with the test.

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit

# expect STATUS TEXT COMMAND...: ends the test unless the command exits with STATUS and prints TEXT.
expect() {
    local wanted=$1 text=$2 status=0 output
    shift 2
    output=$("$@" 2>&1) || status=$?
    [[ $status == "$wanted" && $output == *"$text"* ]] && return
    printf '%s\nwanted status %s and "%s", but got status %s and:\n%s\n' "$*" "$wanted" "$text" "$status" "$output"
    exit 1
}

# scene FILE COLOUR: a cube of that colour.
scene() {
    mkdir -p "$(dirname "$1")"
    cat >"$1" <<END
image.size = [32, 32]
material.paint = { effect = "unlit", color = "$2" }
object = [{ name = "box", shape = "cube", material = "paint" }]
END
}
