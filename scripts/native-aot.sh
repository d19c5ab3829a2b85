# shellcheck shell=bash
# Publishes the Native AOT apps of tests/apps/aot. Source it after dotnet.sh.

publish_native() {
  local linker=()
  command -v clang >/dev/null || linker=(-p:CppCompilerAndLinker=gcc)
  publish_into "$OUT" "$@" -r "$(rid)" "${linker[@]}" &&
    find "$OUT.obj" \( -name '*.mstat' -o -name '*.dgml.xml' -o -name '*.map.xml' \) -exec mv {} "$OUT" \; &&
    rm -rf "$OUT.obj"
}

# native_app APP DOTNET_VERSION [VARIANT]: prints a folder with the binary, its .mstat, graphs and map.
# VARIANT is a property to set, OneMoreLine, FullLog or Folded; any other word gives a second build of the same source.
native_app() {
  local project=$ROOT/tests/apps/aot/$1
  cached "aot-$1-$2${3:+-$3}" "$project" publish_native "$project" -p:DotnetVersion="$2" ${3:+"-p:$3=true"}
}
