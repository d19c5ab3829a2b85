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

# size_generator PATH VERSION METHODS [NODES [BYTES_EACH]]: writes a made-up report, and prints its total.
size_generator() { dotnet "$(published size-generator tests/apps/SizeGenerator)/SizeGenerator.dll" "$@"; }

build_expat_oracle() {
  local flags
  read -ra flags <<<"$(pkg-config --cflags --libs expat)"
  cc -O2 -o "$OUT/dgml_expat" "$ROOT/tests/oracles/expat/dgml_expat.c" "${flags[@]}"
}

# Prints the path of the program that parses a graph with expat.
expat_oracle() { echo "$(cached oracle-expat "$ROOT/tests/oracles/expat" build_expat_oracle)/dgml_expat"; }

# ready_to_run_app [VARIANT]: prints the folder of the hello app, published as ReadyToRun code instead.
ready_to_run_app() {
  published "r2r-hello${1:+-$1}" tests/apps/aot/hello -r "$(rid)" --no-self-contained -p:PublishAot=false \
    -p:PublishReadyToRun=true -p:PublishReadyToRunCrossgen2ExtraArgs=--map ${1:+"-p:$1=true"}
}
