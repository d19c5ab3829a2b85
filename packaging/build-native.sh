#!/usr/bin/env bash
# build-native.sh RID...: cross-builds the program and the C library into build/cross/RID. It needs zig.
set -euo pipefail
cd "$(dirname "$0")/.."
packaging/fetch-sources.sh "$PWD/build/cross/sources"
for rid; do
  [[ -e build/cross/$rid/build.ninja ]] ||
    cmake -S . -B "build/cross/$rid" -G Ninja --toolchain packaging/zig.cmake -DCMAKE_BUILD_TYPE=Release \
      -DAOTKIT_RID="$rid" -DAOTKIT_LIBRARY_SOURCES="$PWD/build/cross/sources"
  cmake --build "build/cross/$rid"
done
