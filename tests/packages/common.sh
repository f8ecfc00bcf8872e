#!/usr/bin/env bash
# Sourced by the tests of the packages. Each works in a directory of its own, which is its home too.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=${here%/tests/packages}
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"

scratch=$(mktemp -d)
# Spaces, and letters that no one code page of Windows has.
unicode_name="мои файлы 数据"
mkdir "$scratch/$unicode_name"
export LC_ALL=C.UTF-8

clean_up() {
    jobs -p | xargs -r kill 2>/dev/null || true
    wait
    rm -rf "$scratch"
}
trap clean_up EXIT

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect WHAT COMMAND...
expect() {
    "${@:2}" >/dev/null || fail "$1"
    echo "ok: $1"
}

# wait_until COMMAND...: tries until it succeeds, for up to two minutes.
wait_until() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        ((SECONDS < deadline)) || return 1
        sleep 0.5
    done
}

# write_wrapper FILE COMMAND...: makes FILE a program that runs COMMAND, with its own arguments after it.
write_wrapper() {
    printf '#!/bin/bash\nexec %s "$@"\n' "$(printf '%q ' "${@:2}")" >"$1"
    chmod +x "$1"
}

# create_debian_root DIRECTORY OPTIONS...: a Debian of this system's release, from this system's mirrors, unless it is there.
create_debian_root() {
    [[ ! -d $1 ]] || return 0
    rm -rf "$1.part"
    mkdir -p "$1.part"
    install_missing mmdebstrap
    echo "Making a Debian root in $1" >&2
    # shellcheck disable=SC2016
    apt-get indextargets --format 'deb $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Origin: Debian' | sort -u |
        mmdebstrap --quiet --skip=output/dev "${@:2}" "$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" "$1.part" -
    # Links that begin at the top would lead a compiler out of the root.
    find "$1.part/usr/lib" -name '*.so' -lname '/*' -exec sh -c 'ln -sfnr "$1$(readlink "$2")" "$2"' - "$1.part" {} ';'
    mv "$1.part" "$1"
}
