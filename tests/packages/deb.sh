#!/usr/bin/env bash
# tests/packages/deb.sh DEB: lintian, then uses the package in a Debian root that has only what it depends on.
# shellcheck source=tests/packages/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/packages/using.sh
source "$here/using.sh"

install_missing lintian
lintian --allow-root --fail-on error "$1" || fail "lintian found errors"
dpkg-deb --extract "$1" "$scratch/contents"
expect_licences "$scratch/contents/usr/share/doc/basislab/copyright" "${static_works[@]}" GCC Emscripten
# The user _apt fetches it, and cannot enter a home.
chmod 755 "$scratch"
cp "$1" "$scratch/basislab.deb"
create_debian_root "$scratch/root" --variant=essential --include="$scratch/basislab.deb" \
    --hook-dir=/usr/share/mmdebstrap/hooks/file-mirror-automount
wrap_program_in_root "$scratch/root" /usr/bin/basislab
check_commands
start_display
check_window deb
check_wayland
