#!/usr/bin/env bash
# tests/packages/windows.sh ZIP LINUX_ARCHIVE: uses the zip under Wine, and compares its program with that for Linux.
# shellcheck source=tests/packages/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/packages/using.sh
source "$here/using.sh"

install_missing wine wine64 unzip file icoutils python3-mpmath python3-numpy
install_directory=$scratch/$unicode_name
unzip -qj "$1" -d "$install_directory"
mkdir "$scratch/linux"
tar -xzf "$2" -C "$scratch/linux" --strip-components=1

expect_source_notice "$install_directory/README.txt"
expect_licences "$install_directory/LICENCES.txt" "${static_works[@]}" GCC MinGW-w64
expect "basislab.exe opens no console" grep '(GUI)' <(file -b "$install_directory/basislab.exe")
expect "it has an icon" grep group_icon <(wrestool -l "$install_directory/basislab.exe")

# Without the overrides, Wine offers to download .NET and a browser engine, and adds to the user's menus.
# Its debugger would hide a crash's status.
export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree=;mshtml=;winemenubuilder.exe=;winedbg.exe="
start_display
mkdir "$WINEPREFIX"
# Otherwise Wine's services start anew for each command.
wineserver --persistent
trap 'wineserver --kill || true; clean_up' EXIT
wineboot --init >/dev/null 2>&1
program=$scratch/program

write_wrapper "$program" wine "$install_directory/basislab.com"
echo "Through basislab.com:"
check_commands
rm "$install_directory"/图*
write_wrapper "$program" wine "$install_directory/basislab.exe"
echo "Through basislab.exe:"
check_commands
script -qec "wine cmd /c basislab fit нет.csv" "$scratch/terminal.txt" >/dev/null </dev/null || true
expect "a terminal shows the command's words" grep 'Cannot.*нет.csv' "$scratch/terminal.txt"
check_window windows

"$root/tests/accuracy/check.py" "$program"
"$here/compare.py" "$scratch/linux/basislab" "$program"
