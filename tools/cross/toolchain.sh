#!/usr/bin/env bash
# tools/cross/toolchain.sh web|windows [COMMAND...]
# Builds static Qt and the other libraries for that platform from Debian's sources, then runs COMMAND, in which
# CMake finds them. The work is kept in a cache outside the checkout, and goes on from where it was stopped.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=tools/packages.sh
source "$here/../packages.sh"

platform=$1
prefix=$cache/$platform/prefix
toolchain=$prefix/lib/cmake/Qt6/qt.toolchain.cmake

# build_library NAME SOURCE_DIRECTORY OPTIONS...
# Builds and installs a CMake project, unless that was done with the same compiler and options.
build_library() {
    local name=$1 source_directory=$2 build=$cache/$platform/build/$1 recipe
    shift 2
    recipe=$(echo "$compiler_directory" "$@" "${flags[@]}" | cat - "$source_directory/CMakeLists.txt" | sha256sum)
    if [[ -f $build/installed ]]; then
        [[ $(<"$build/installed") != "$recipe" ]] || return 0
        rm -r "$build"
    fi
    echo "Building $name for $platform into $prefix"
    cmake -S "$source_directory" -B "$build" -G Ninja -Wno-dev -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_MESSAGE=NEVER \
        -DCMAKE_C_FLAGS="${flags[*]}" -DCMAKE_CXX_FLAGS="${flags[*]}" "$@"
    cmake --build "$build" --target install --parallel "$(nproc)"
    echo "$recipe" >"$build/installed"
}

prepare_web() {
    export EMSDK=$emscripten_directory
    compiler_directory=$EMSDK/lib/emscripten-$emscripten_version
    if [[ ! -f $EMSDK/.emscripten ]]; then
        create_conda_environment "$EMSDK" "emscripten=$emscripten_version"
        # Qt looks for the compiler as Emscripten's own installer lays it out.
        echo "EMSCRIPTEN_ROOT = emsdk_path + '/lib/emscripten-$emscripten_version'" >"$EMSDK/.emscripten"
    fi
    export PATH=$compiler_directory:$PATH EMSDK_PYTHON=$EMSDK/bin/python3
    flags=(-fwasm-exceptions -sSUPPORT_LONGJMP=wasm -msimd128)
    # A course site does not send the headers that threads need.
    qt_options=(-DQT_QMAKE_TARGET_MKSPEC=wasm-emscripten -DFEATURE_thread=OFF -DFEATURE_sse2=OFF)
}

prepare_windows() {
    compiler_directory=$mingw_directory
    [[ -f $mingw_directory/mingw.cmake ]] || create_conda_environment "$mingw_directory" "gxx_win-64=$mingw_version"
    flags=()
    qt_options=(-DCMAKE_TOOLCHAIN_FILE="$mingw_directory/mingw.cmake"
        -DCMAKE_PROJECT_QtBase_INCLUDE="$mingw_directory/quick_qt.cmake"
        -DINPUT_opengl=no -DFEATURE_tabletevent=OFF -DFEATURE_style_windowsvista=OFF -DFEATURE_direct2d=OFF
        -DFEATURE_direct2d1_1=OFF)
    # Qt records the paths of these, which have to outlast the checkout.
    local file
    for file in mingw.cmake quick_qt.cmake; do
        cmp -s "$here/$file" "$mingw_directory/$file" || cp "$here/$file" "$mingw_directory"
    done
    # Without Direct2D, Qt 6.4 leaves its DirectWrite fonts out, yet these two files go on using them.
    fetch_source qt6-base
    for file in "$sources"/qt6-base/src/{plugins/platforms/windows/qwindowsintegration,printsupport/platform/windows/qprintengine_win}.cpp; do
        if grep -q 'QT_CONFIG(directwrite' "$file"; then
            sed -i -E 's/QT_CONFIG\(directwrite3?\)/QT_CONFIG(direct2d)/' "$file"
        fi
    done
}

build_libraries() {
    local name
    for name in "${cross_sources[@]}"; do
        fetch_source "$name"
    done
    build_library qt "$sources/qt6-base" "${qt_options[@]}" -DQT_HOST_PATH=/usr \
        -DQT_HOST_PATH_CMAKE_DIR="/usr/lib/$(dpkg-architecture -qDEB_HOST_MULTIARCH)/cmake" -DFEATURE_printsupport=ON \
        -DFEATURE_{sql,dbus,xml,concurrent,testlib,network,pkg_config,system_zlib,zstd,jpeg,gif,ico,movie}=OFF \
        -DFEATURE_{future,process,sharedmemory,systemsemaphore,mimetype_database,jalalicalendar,hijricalendar}=OFF \
        -DFEATURE_{islamiccivilcalendar,concatenatetablesproxymodel,transposeproxymodel,identityproxymodel}=OFF \
        -DFEATURE_{textodfwriter,textmarkdownwriter,systemtrayicon,vulkan,tuiotouch,graphicsview,graphicseffect}=OFF \
        -DFEATURE_{mdiarea,dockwidget,calendarwidget,datetimeedit,colordialog,fontdialog,fontcombobox,wizard}=OFF \
        -DFEATURE_{errormessage,lcdnumber,dial,toolbox,splashscreen,columnview,datawidgetmapper,undoview}=OFF \
        -DFEATURE_{keysequenceedit,commandlinkbutton,printdialog,printpreviewwidget,printpreviewdialog}=OFF
    local common=(--toolchain "$toolchain" -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG")
    build_library small "$here/libraries" "${common[@]}" -DSOURCES="$sources"
    # muParser 2.3.3 asks for the policies of CMake 3.1, which CMake 4 has removed.
    build_library muparser "$sources/muparser" "${common[@]}" -DENABLE_{SAMPLES,OPENMP}=OFF -DBUILD_TESTING=OFF \
        -DCMAKE_POLICY_VERSION_MINIMUM=3.5
    # Told of Emscripten, Highway would ask for threads.
    build_library highway "$sources/highway" "${common[@]}" -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF -DHWY_EMSCRIPTEN=OFF
    # These are headers alone, which it installs only along with its slow-building sort.
    mkdir -p "$prefix/include/hwy/contrib"
    cp -rpu "$sources"/highway/hwy/contrib/{algo,math} "$prefix/include/hwy/contrib"
    # libzip 1.7.3 also asks for removed policies, and its Windows code mixes pointer types, an error since GCC 14.
    build_library libzip "$sources/libzip" "${common[@]}" -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF \
        -DCMAKE_POLICY_VERSION_MINIMUM=3.5 -DCMAKE_C_FLAGS_RELEASE="-O2 -DNDEBUG -Wno-incompatible-pointer-types" \
        -DENABLE_{COMMONCRYPTO,GNUTLS,MBEDTLS,OPENSSL,WINDOWS_CRYPTO,BZIP2,LZMA}=OFF
}

require_cmake
install_missing ninja-build dpkg-dev perl python3 qt6-base-dev libeigen3-dev libqd-dev libfast-float-dev libboost-math-dev
mkdir -p "$cache/$platform"
{
    flock 9
    "prepare_$platform"
    build_libraries
} >&2 9>"$cache/$platform/lock"
export CXXFLAGS=${flags[*]} CMAKE_TOOLCHAIN_FILE=$toolchain
exec "${@:2}"
