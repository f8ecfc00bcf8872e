#!/usr/bin/env bash
# Builds the tests of the core for arm64, against Debian's libraries, and runs them under qemu. Arguments go to ctest.
# shellcheck source=tests/packages/common.sh
source "$(dirname "$0")/common.sh"

require_cmake
install_missing ninja-build qt6-base-dev qemu-user dpkg-dev
# The newest GCC for arm64 in conda-forge.
gcc_directory=$cache/arm64-gcc-15.2.0
[[ -d $gcc_directory/conda-meta ]] || create_conda_environment "$gcc_directory" gxx_impl_linux-aarch64=15.2.0
system=$cache/arm64
libraries=$system/usr/lib/aarch64-linux-gnu
create_debian_root "$system" --variant=extract --arch=arm64 --skip=check/qemu --include="libstdc++-12-dev ${library_packages[*]}"
cmake -S "$root" -B "$root/build-arm64" -G Ninja -DCMAKE_BUILD_TYPE=Arm \
    -DCMAKE_CXX_FLAGS="-O1 -idirafter $system/usr/include/aarch64-linux-gnu" \
    -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_CXX_COMPILER="$gcc_directory/bin/aarch64-conda-linux-gnu-g++" -DCMAKE_LIBRARY_ARCHITECTURE=aarch64-linux-gnu \
    -DCMAKE_EXE_LINKER_FLAGS="-static-libstdc++ -B$libraries -Wl,-rpath-link,$libraries:$system/lib/aarch64-linux-gnu" \
    -DCMAKE_SYSROOT="$system" -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE,PACKAGE}=ONLY \
    -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER -DCMAKE_CROSSCOMPILING_EMULATOR="qemu-aarch64;-L;$system" \
    -DQT_HOST_PATH=/usr -DQT_HOST_PATH_CMAKE_DIR="/usr/lib/$(dpkg-architecture -qDEB_HOST_MULTIARCH)/cmake"
cmake --build "$root/build-arm64" --target core-tests --parallel "$(nproc)"
ctest --test-dir "$root/build-arm64" -L core-tests --output-on-failure --parallel "$(nproc)" "$@"
