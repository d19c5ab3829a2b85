# shellcheck shell=bash
# Packs assemblies as .NET for Android does.

# number BYTES VALUE...: little-endian.
number() {
  local value byte
  for value in "${@:2}"; do
    for ((byte = 0; byte < $1; byte++)); do printf %b "\\x$(printf %02x $((value >> 8 * byte & 255)))"; done
  done
}
sized_text() { number 4 ${#1} && printf %s "$1"; }

# lz4_block FILE: compresses with lz4, less the header of its oldest format. Without lz4 the block is all literals.
lz4_block() {
  local left=$(($(wc -c <"$1") - 15))
  if command -v lz4 >/dev/null; then
    lz4 -lc "$1" | tail -c +9
  else
    number 1 0xF0
    head -c $((left / 255)) /dev/zero | tr '\0' '\377'
    number 1 $((left % 255))
    cat "$1"
  fi
}

compressed_assembly() { printf XALZ && number 4 0 "$(wc -c <"$1")" && lz4_block "$1"; }

# assembly_store VERSION ASSEMBLY...: the index, which aotkit skips, is empty.
assembly_store() {
  local version=$1 file at=20 packed
  shift
  packed=$(mktemp -d)
  printf XABA
  number 4 $((version == 1 ? 1 : 0x80010000 + version)) $# 0 0
  for file; do
    compressed_assembly "$file" >"$packed/${file##*/}"
    file=${file##*/}
    at=$((at + (version == 1 ? 24 : 32 + ${#file})))
  done
  for file; do
    ((version == 1)) || number 4 0
    number 4 $at "$(wc -c <"$packed/${file##*/}")" 0 0 0 0
    at=$((at + $(wc -c <"$packed/${file##*/}")))
  done
  for file; do ((version == 1)) || sized_text "${file##*/}"; done
  for file; do cat "$packed/${file##*/}"; done
  rm -r "$packed"
}

# wrap_in_library PAYLOAD LIBRARY
wrap_in_library() { objcopy -I binary -O elf64-little --rename-section .data=payload "$1" "$2"; }

# android_package FILE VERSION ASSEMBLY...
android_package() {
  local package=$PWD/$1 tree
  tree=$(mktemp -d)
  mkdir -p "$tree"/{assemblies,lib/arm64-v8a}
  echo manifest >"$tree/AndroidManifest.xml"
  assembly_store "${@:2}" >"$tree/assemblies/assemblies.blob"
  if (($2 > 1)); then
    wrap_in_library "$tree/assemblies/assemblies.blob" "$tree/lib/arm64-v8a/libassemblies.arm64-v8a.blob.so"
    rm -r "$tree/assemblies"
  fi
  (cd "$tree" && zip -qr -n .blob "$package" .)
  rm -r "$tree"
}

# android_bundle APK AAB: a bundle has the package's files in a module, with those of no special folder under root.
android_bundle() {
  local bundle=$PWD/$2 tree
  tree=$(mktemp -d)
  mkdir -p "$tree"/base/{manifest,root}
  unzip -q "$1" -d "$tree/base/root"
  mv "$tree"/base/root/AndroidManifest.xml "$tree/base/manifest"
  mv "$tree"/base/root/lib "$tree/base"
  echo config >"$tree/BundleConfig.pb"
  (cd "$tree" && zip -qrD "$bundle" .)
  rm -r "$tree"
}
