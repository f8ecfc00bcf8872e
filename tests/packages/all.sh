#!/usr/bin/env bash
# tests/packages/all.sh PAGE ZIP ARCHIVE DEB SOURCE: tests every package, and names those that failed.
set -uo pipefail
here=$(dirname "$0")

failed=()
run() {
    echo "== $1"
    "$here/$1.sh" "${@:2}" || failed+=("$1")
}

run web "$1" "$here/../../build/bin/basislab"
run windows "$2" "$3"
run linux "$3"
run deb "$4"
run source "$5"
if ((${#failed[@]})); then
    echo "These packages failed: ${failed[*]}" >&2
    exit 1
fi
