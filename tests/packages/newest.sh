#!/usr/bin/env bash
# Builds the program with conda-forge's newest Qt, Eigen and other libraries, and checks its window and accuracy.
# shellcheck source=tests/packages/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/packages/using.sh
source "$here/using.sh"

# conda-forge has neither libcsv nor QCustomPlot.
require_compiler
require_cmake
install_missing ninja-build dpkg-dev file libcsv-dev python3-mpmath python3-numpy
fetch_source qcustomplot
libraries=$cache/newest
[[ -d $libraries/conda-meta ]] ||
    create_conda_environment "$libraries" qt6-main eigen qd muparser giflib libhwy libzip md4c fast_float zlib libgl-devel \
        libboost-headers
cmake -S "$root" -B "$root/build-newest" -G Ninja -DCMAKE_BUILD_TYPE=Newest -DBUILD_TESTING=OFF \
    -DCMAKE_PREFIX_PATH="$libraries" -DCMAKE_EXE_LINKER_FLAGS="-L$libraries/lib -Wl,-rpath,$libraries/lib" \
    -DQCUSTOMPLOT_SOURCES="$sources/qcustomplot"
cmake --build "$root/build-newest" --parallel "$(nproc)"
program=$root/build-newest/bin/basislab
start_display
check_window newest
"$root/tests/accuracy/check.py" "$program"
