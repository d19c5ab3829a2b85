# shellcheck shell=bash
# What the tests of size reports share: comparisons with readers that are not ours.
# shellcheck disable=SC2016
# shellcheck source=lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
# shellcheck source=../../scripts/native-aot.sh
source "$ROOT/scripts/native-aot.sh"

GROUPINGS=(assembly namespace type method generic kind)

# The only file in a folder with this ending.
only() { echo "$1"/*"$2"; }

# json COMMAND...: leaves the report in `out`.
json() { run 0 aotkit "$@" --format json; }

# expect_cecil_agrees FOLDER
expect_cecil_agrees() {
  dotnet "$(oracle MstatCecil)" size "$(only "$1" .mstat)" >cecil.json
  local cecil=(--slurpfile cecil cecil.json)
  json size "$1"
  expect_json out '.summary.total_bytes == $cecil[0].total and .warnings == []' "${cecil[@]}"
  expect_json out '[.rows[] | select(.kind == "assembly") | {(.name): .bytes}] | add == $cecil[0].assemblies' "${cecil[@]}"
  json size "$1" --by namespace
  expect_json out '[.rows[] | select(.kind == "namespace") | {(.name | sub("^\\(global.*"; "")): .bytes}]
    | add == $cecil[0].namespaces' "${cecil[@]}"
  json size "$1" --by kind
  expect_json out '(.rows | map({(.name): .}) | add) as $ours
    | def same($field; $theirs): [$ours.method, $ours.type, $ours["field-data"], $ours.resource, $ours.folded,
        {($field): ($ours.string[$field] + $ours["frozen-object"][$field])}] | map(.[$field])
      == ($theirs | [.Methods, .Types, .RvaFields, .ManifestResources, .DeduplicatedMethods, .FrozenObjects]);
    same("bytes"; $cecil[0].bytes) and same("items"; $cecil[0].counts)' "${cecil[@]}"
}

# expect_map_agrees FOLDER: the compiler's map lists each thing that it emitted, with its length. That includes the
# exception tables of folded methods, which no record of the report has.
expect_map_agrees() {
  local sums
  sums=$(LC_ALL=C awk 'match($0, / Length="[0-9]+"/) {
      size = substr($0, RSTART + 9, RLENGTH - 10)
      total += size
      if ($1 == "<MethodCode") { code += size; methods++; emitted[substr($2, 7)] = 1 }
      else if ($1 == "<GCInfo") gc += size
      else if ($1 == "<MethodExceptionHandlingInfo") tables[substr($2, 7 + length("__ehinfo_"))] += size
    } END {
      for (method in tables) if (!(method in emitted)) unlisted += tables[method]
      printf "[%d, %d, %d, %d]", methods, code, gc, total - unlisted
    }' "$(only "$1" .map.xml)")
  json info "$(only "$1" .mstat)"
  expect_json out '.summary | [.methods, .code_bytes, .gc_bytes, .total_bytes] == $map' --argjson map "$sums"
}

# expect_rows_add_up FILE [OPTION...]
expect_rows_add_up() {
  local by
  for by in "${GROUPINGS[@]}"; do
    json size "$@" --by "$by"
    expect_json out '(.rows | map(.bytes) | add) == .summary.total_bytes'
    json size "$@" --by "$by" --tree -n 3
    expect_json out '.summary.total_bytes as $total | .rows
      | (map(.self_bytes) | add) == $total and (map(select(.depth == 0).bytes) | add) == $total'
  done
}

# expect_expat_agrees GRAPH
expect_expat_agrees() {
  json info "$1"
  expect_equal "$(jq -r '.summary | "\(.nodes) \(.links)"' out)" "$("$(expat_oracle)" "$1")" "nodes and links"
}

# expect_real_chains GRAPH: each step of the chains in `out` is a link that expat also finds, with that reason.
expect_real_chains() {
  "$(expat_oracle)" "$1" --links | LC_ALL=C sort -u >links
  jq -r '.rows as $rows | range(1; $rows | length) as $i | $rows[$i] | select(.role == "step" and $rows[$i - 1].role != "target")
    | ($rows[$i - 1 - (if $rows[$i - 1].role == "condition" then 1 else 0 end)].label) as $from
    | (if $rows[$i + 1].role == "condition" then "(\($from), \($rows[$i + 1].label))" else $from end) as $source
    | "\($source)\t\(.reason)\t\(.label)"' out | LC_ALL=C sort -u >steps
  [[ -s steps ]] || fail "there are no steps"
  expect_equal "$(LC_ALL=C comm -23 steps links | head -n 3)" "" "steps that are not links"
}
