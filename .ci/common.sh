#!/usr/bin/env bash
# Sourced after tools/packages.sh by the checks that use clang.

# configure_clang_preset PRESET BUILD_DIRECTORY OPTIONS...
configure_clang_preset() {
    prepare_native_build clang-22 libc++-22-dev libc++abi-22-dev
    cmake --preset "$1" -B "$2" --log-level=ERROR "${@:3}" >/dev/null
    # Runs moc alone: CMake's own targets for that would compile the libraries first.
    find "$2" -name AutogenInfo.json -print0 | xargs -0 -I '{}' cmake -E cmake_autogen '{}' Clang
}

# list_sources BUILD_DIRECTORY: the files in its compilation database, except generated resources and headers.
list_sources() {
    sed -n 's/^ *"file": "\(.*\)",$/\1/p' "$1/compile_commands.json" | grep -vE '/(qrc_|cmake_pch|mocs_compilation)' | awk '!isListed[$0]++'
}
