#!/usr/bin/env bash
# Sourced by the scripts that install something.
# shellcheck disable=SC2034

# Requires $root, the checkout.
get_project_version() {
    # shellcheck disable=SC2154
    sed -n 's/^project(BasisLab VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt"
}

# Says how to get the source. About shows the same text.
print_source_notice() {
    sed "s/@VERSION@/$(get_project_version)/" "$root/resources/source_notice.txt"
}

# Toolchains are kept here, and serve every checkout.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/basislab
sources=$cache/sources

# Pinned while the page is built from Debian's Qt 6.4, whose callbacks later versions of Emscripten do not compile.
# Its libc++ 18 lacks std::views::enumerate, std::ranges::iota and std::move_only_function, so the source avoids them.
emscripten_version=3.1.58
emscripten_directory=$cache/emscripten-$emscripten_version
# The newest MinGW GCC in conda-forge.
mingw_version=15.2.0
mingw_directory=$cache/mingw-$mingw_version

library_packages=(qt6-base-dev qt6-qpa-plugins libgl-dev libqcustomplot-dev libeigen3-dev libqd-dev libmuparser-dev
    libcsv-dev libgif-dev libhwy-dev libzip-dev libfast-float-dev libboost-math-dev libmd4c-dev librapidcheck-dev)
font_packages=(fonts-inter fonts-dejavu-core fonts-lmodern)
# The source packages that are compiled for Windows and the browser.
cross_sources=(qt6-base qcustomplot qd muparser libcsv giflib highway libzip zlib md4c)

# Debian's notice lists every file of Boost in 2 MB. The headers that are used all have this one licence.
print_boost_license() {
    local package
    package=$(dpkg-query -S /usr/include/boost/version.hpp | cut -d : -f 1)
    dpkg-query -W -f 'Boost.Math, of ${source:Package} ${source:Version}. Copyright John Maddock, Paul A. Bristow and others.\n\n' "$package"
    sed -n '/^ Boost Software License - Version/,/^$/{s/^ \.\?//;p}' "/usr/share/doc/$package/copyright"
}

# is_version_at_least VERSION MIN_VERSION
is_version_at_least() {
    printf '%s\n' "$2" "$1" | sort --version-sort --check=quiet
}

# require_version TOOL VERSION MIN_VERSION CONDA_PACKAGES: exits with a one-line message if VERSION is too old or empty.
require_version() {
    is_version_at_least "${2:-0}" "$3" && return
    # conda-forge's GCC sees the system's libraries only with --sysroot=/. The environment is not activated, since
    # CMake would then prefer its libraries to the system's.
    echo "BasisLab needs $1 $3 or later (found: ${2:-none}); get it with:" \
        "micromamba create -p ~/basislab-tools -c conda-forge $4 &&" \
        "export PATH=~/basislab-tools/bin:\$PATH CXX='g++ --sysroot=/'" >&2
    exit 1
}

conda_build_tools='gxx=16 cmake=4.4 nodejs=26'

require_cmake() {
    require_version CMake "$(cmake --version 2>/dev/null | sed -n 's/^cmake version //p')" 4.4 "$conda_build_tools"
}

# Checks the compiler that CMake will choose. CXX may contain options.
require_compiler() {
    local compiler version
    read -ra compiler <<<"${CXX:-c++}"
    version=$("${compiler[@]}" -dumpversion 2>/dev/null || true)
    if [[ $("${compiler[@]}" --version 2>/dev/null) == *clang* ]]; then
        require_version clang "$version" 19 "$conda_build_tools"
    else
        require_version GCC "$version" 16 "$conda_build_tools"
    fi
}

# prepare_native_build [PACKAGE...]: checks the compiler and CMake, then installs the libraries and each PACKAGE.
prepare_native_build() {
    require_compiler
    require_cmake
    install_missing ninja-build "${library_packages[@]}" "${font_packages[@]}" "$@"
}

# Installs those of the Debian packages that are missing. Elsewhere, names them and goes on.
install_missing() {
    local package missing=() as_root=()
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian, so nothing is installed. BasisLab needs your system's equivalents of: $*" >&2
        return
    fi
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# create_conda_environment DIRECTORY PACKAGES...: installs what Debian lacks, from conda-forge.
create_conda_environment() {
    local prefix_directory=$1
    shift
    if ! command -v micromamba >/dev/null; then
        echo "This needs $* from conda-forge. Install micromamba, put it on the PATH, and run the command again." >&2
        return 1
    fi
    echo "Installing $* from conda-forge into $prefix_directory" >&2
    micromamba create --yes --quiet --prefix "$prefix_directory" --override-channels --channel conda-forge "$@" >&2
}

# fetch_source NAME: unpacks Debian's source into $sources/NAME, unless it is there.
# Asks the system's own mirrors through a private list, so that the system's settings stay as they are.
fetch_source() {
    [[ ! -d $sources/$1 ]] || return 0
    local apt=$cache/apt list
    local options=(-qq -o Dir::Etc::sourcelist=/dev/null -o Dir::Etc::sourceparts="$apt/parts"
        -o Dir::State::lists="$apt/lists" -o Dir::Cache="$apt")
    echo "Fetching Debian's source of $1 into $sources"
    rm -rf "$apt/parts" "$apt/download"
    mkdir -p "$apt/parts" "$apt/download" "$apt/lists/partial" "$sources"
    for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
        [[ ! -f $list ]] || sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$list" >"$apt/parts/${list##*/}"
    done
    # Other makers' repositories may have no sources.
    apt-get "${options[@]}" update || true
    (cd "$apt/download" && apt-get "${options[@]}" source "$1" && mv ./*/ "$sources/$1")
}
