#!/usr/bin/env bash
# Sourced after common.sh: what a user does with any package. $program starts it.
# shellcheck disable=SC2154
set -euo pipefail

count_points() {
    "$program" fit "$1" | grep -oP '^\D*\K\d+(?= points)' | head -n 1
}

check_commands() {
    cd "$scratch/$unicode_name"
    printf 'x,t\n0,1\n1,3\n2,5\n' >"таблица β.csv"
    "$program" fit "../$unicode_name/таблица β.csv" --order=1 --at=10 --json >fit.json
    expect "fit reads a table at a Unicode path, and prints into a file" python3 -c \
        'import json; assert abs(json.load(open("fit.json"))["ml"]["curve"][0] - 21) < 1e-9'
    expect "help comes through a pipe in UTF-8" grep 'α and β' <("$program" --help)
    local status=0 format
    "$program" fit "нет.csv" 2>error.txt || status=$?
    expect "an error ends with status 1 and names the file" grep '^1 basislab: .*нет.csv' <<<"$status $(<error.txt)"
    # muParser throws from the system's libstdc++, and the program catches with its own.
    "$program" fit --truth='sin(x' 2>error.txt || true
    expect "an exception from muParser becomes a message" grep 'a closing bracket is missing' error.txt
    for format in png:PNG svg:SVG pdf:PDF html:HTML; do
        "$program" export "таблица β.csv" -o "图 1.${format%:*}"
        expect "export writes ${format#*:}" grep "^${format#*:}" <(file -b "图 1.${format%:*}")
    done
    expect_source_notice "图 1.html"
}

# expect_source_notice FILE
expect_source_notice() {
    expect "${1##*/} names the source archive" grep -F "BasisLab-$(get_project_version)-source.tar.gz" "$1"
}

# expect_licences FILE NAME...: FILE has a section for each NAME, and says how to get the source.
expect_licences() {
    local name
    for name in "${@:2}"; do
        grep -q "^======== $name " "$1" || fail "${1##*/} has no section for $name"
    done
    expect_source_notice "$1"
}

# What every program contains, and what a statically linked one contains in addition.
embedded_works=(Boost.Math eigen3 fast-float highway lmodern)
# shellcheck disable=SC2034
static_works=("${embedded_works[@]}" qt6-base qcustomplot qd muparser libcsv giflib libzip zlib md4c fonts-inter fonts-dejavu)

save_screenshot() {
    mkdir -p "$root/build/screenshots"
    import -window root "$root/build/screenshots/$1.png"
}

fail_with_screenshot() {
    save_screenshot failure
    fail "$1; see build/screenshots/failure.png"
}

# Whether the title of the window in front matches. Its id is left in $window.
has_active_title() {
    window=$(xdotool getactivewindow) && [[ $(xdotool getwindowname "$window") =~ $1 ]] && return
    # When two dialogs close at once, the window manager may leave nothing in front.
    [[ $(xprop -root _NET_CLIENT_LIST) =~ \#\ (0x[0-9a-f]+)$ ]] && xdotool windowactivate "${BASH_REMATCH[1]}"
    return 1
}

wait_for_window() {
    wait_until has_active_title "$1" 2>/dev/null || fail_with_screenshot "no window is called $1"
    sleep 2
}

has_focus_moved() {
    local active
    active=$(xdotool getactivewindow 2>/dev/null) && [[ $active != "$window" ]]
}

# Pasted, since xdotool types a letter that the keyboard lacks by changing the keyboard under the program.
choose_file() {
    wait_until has_focus_moved || fail_with_screenshot "no dialog asks for $1"
    printf %s "$1" | xclip -selection clipboard >/dev/null 2>&1
    xdotool sleep 2 key End shift+Home ctrl+v sleep 1 key Return
}

start_display() {
    install_missing xvfb xdotool xclip openbox x11-utils imagemagick
    Xvfb -noreset -displayfd 3 -screen 0 1366x768x24 -nolisten tcp 3>"$scratch/display" 2>/dev/null &
    wait_until test -s "$scratch/display"
    DISPLAY=:$(<"$scratch/display")
    export DISPLAY
    HOME=$scratch openbox --startup "touch $scratch/managed" &>/dev/null &
    wait_until test -e "$scratch/managed"
}

# check_window NAME: NAME.png in build/screenshots shows the window that was opened again.
check_window() {
    cd "$scratch/$unicode_name"
    local scene="сцена 1.basislab" picture="рисунок 1.png" process
    "$program" --points=12 &
    process=$!
    wait_for_window 'BasisLab$'
    xdotool mousemove --window "$window" 400 200 click 1 sleep 1 key ctrl+s
    choose_file "$scene"
    wait_until test -s "$scene" || fail_with_screenshot "the window did not save"
    expect "a click adds a point, and the window saves it" test "$(count_points "$scene")" = 13
    wait_for_window '^сцена 1.*BasisLab$'
    xdotool key ctrl+q
    expect "the window closes with status 0" wait "$process"

    "$program" &
    process=$!
    wait_for_window 'BasisLab$'
    xdotool key ctrl+o
    choose_file "$scene"
    wait_for_window '^сцена 1.*BasisLab$'
    save_screenshot "$1"
    xdotool key ctrl+e
    wait_for_window '^Export$'
    xdotool key Return
    choose_file "$picture"
    wait_until test -s "$picture" || fail_with_screenshot "the window did not export"
    expect "a new window opens the scene, and exports a picture" grep '^PNG' <(file -b "$picture")
    wait_for_window '^сцена 1.*BasisLab$'
    xdotool key ctrl+q
    expect "the window closes with status 0" wait "$process"
}

check_wayland() {
    install_missing weston
    export XDG_RUNTIME_DIR=$scratch
    weston --backend=headless-backend.so --use-pixman --no-config --socket=wayland --log="$scratch/weston.log" &
    wait_until test -S "$scratch/wayland"
    env -u DISPLAY WAYLAND_DISPLAY=wayland WAYLAND_DEBUG=1 "$program" 2>"$scratch/protocol.log" &
    expect "on Wayland alone, the compositor shows the window" wait_until grep -s 'wl_surface@[0-9]*\.enter' "$scratch/protocol.log"
}

# wrap_program_in_root DIRECTORY PROGRAM: makes $program run that in the root, as a user who can write to the scratch directory only.
wrap_program_in_root() {
    install_missing bubblewrap file
    program=$scratch/program
    write_wrapper "$program" bwrap --unshare-user --uid 1000 --gid 1000 --die-with-parent --ro-bind "$1" / --proc /proc \
        --dev /dev --tmpfs /tmp --bind "$scratch" "$scratch" --setenv HOME "$scratch" "$2"
}
