#!/usr/bin/env bash
# tests/packages/linux.sh ARCHIVE: uses it in a Debian root that has no Qt, no X11 or Wayland libraries and no fonts.
# shellcheck source=tests/packages/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/packages/using.sh
source "$here/using.sh"

tar -xzf "$1" -C "$scratch/$unicode_name" --strip-components=1
expect_source_notice "$scratch/$unicode_name/README.txt"
expect_licences "$scratch/$unicode_name/LICENCES.txt" "${static_works[@]}" GCC
# These are part of every desktop.
create_debian_root "$cache/minimal-root" --variant=essential --include=xkb-data,libstdc++6,libexpat1
wrap_program_in_root "$cache/minimal-root" "$scratch/$unicode_name/basislab"
check_commands
start_display
check_window linux
check_wayland
