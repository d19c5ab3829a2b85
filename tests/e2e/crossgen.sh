# shellcheck shell=bash
# Asks crossgen2 itself which records of a profile it takes. Source it after lib.sh.

# compiled_by_crossgen2 VERSION FRAMEWORK_FOLDERS ASSEMBLY OPTION...: the methods that it set out to compile, named
# as in a dump. FRAMEWORK_FOLDERS is a colon-separated list.
compiled_by_crossgen2() {
  local references=(-r "$(dirname "$3")/*.dll") folder
  for folder in ${2//:/ }; do references+=(-r "$folder/*.dll"); done
  crossgen2 "$1" "$3" -o compiled.dll -O "${references[@]}" --verbose --parallelism 1 "${@:4}" >crossgen2.log
  sed -nE 's/^Compiling (.*)/\1/p; s/^(Info|Warning): Method `(.*)` was not compiled.*/\2/p' crossgen2.log | sort -u
}

# records_not_compiled PROFILE VERSION FRAMEWORK_FOLDERS ASSEMBLY: the profile's records for that assembly alone
# that crossgen2 --partial did not come to. It leaves all of them in the file records.txt.
records_not_compiled() {
  dotnet "$(oracle MibcOracle)" records "$1" | awk -F '\t' -v group="$(basename "$4" .dll);" '$1 == group { print $2 }' | sort -u >records.txt
  compiled_by_crossgen2 "$2" "$3" "$4" --partial -m "$1" | comm -23 records.txt -
}
