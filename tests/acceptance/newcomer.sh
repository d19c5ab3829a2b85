# The README's jobs and the start-up gate of docs/guides/gate-in-ci.md, run as they are written, on a small new project.
# shellcheck shell=bash source=../e2e/lib.sh
AOTKIT=${AOTKIT:-$(cd "$(dirname "$0")/../.." && pwd)/build/aotkit}
source "$(dirname "$0")/../e2e/lib.sh"
# shellcheck source=../e2e/documented.sh
source "$ROOT/tests/e2e/documented.sh"
PATH=$(dirname "$AOTKIT"):$PATH
export UseSharedCompilation=false

new_app() {
  dotnet new console --no-restore -o "$1" >/dev/null
  cat >"$1/Program.cs" <<'END'
var notes = Enumerable.Range(0, 50).Select(id => new Note(id, id * 1.5)).ToList();
foreach (var group in notes.GroupBy(note => note.Id % 3).OrderBy(group => group.Key))
    Console.WriteLine(group.MaxBy(note => note.Weight));
// more
record struct Note(int Id, double Weight);
END
}

add_xml() { sed -i 's|// more|Console.WriteLine(System.Xml.Linq.XDocument.Parse("<a/>"));|' "$1"; }
compiles_in() { aotkit jit "$1" --format json | jq .summary.foreground_compilations; }

test_a_faster_and_smaller_app() {
  local again tuned
  new_app App
  cd App
  run 0 bash -ec "$(block 'Make an app start faster' sh)"
  expect_in out "Could save"
  expect_equal "$(native/App)" "$(dotnet publish/App.dll)"
  expect_equal "$(dotnet tuned/App.dll)" "$(dotnet publish/App.dll)"
  run 0 bash -ec "$(block 'Make an app smaller' sh)"
  expect_in out "<DebugType>none</DebugType>"

  cp tuned/aotkit/{tune.props,app.mibc} .
  sed 's|</Project>|<Import Project="tune.props" />&|' -i App.csproj
  dotnet publish -o again >/dev/null
  aotkit record -o again.nettrace -- dotnet again/App.dll >/dev/null
  aotkit record -o tuned.nettrace -- dotnet tuned/App.dll >/dev/null
  again=$(compiles_in again.nettrace)
  tuned=$(compiles_in tuned.nettrace)
  ((again <= tuned + 10)) || fail "tune.props makes another build"
}

test_what_made_a_binary_grow() {
  new_app App
  cd App
  block 'Find what made a Native AOT binary grow' sh >steps
  bash -ec "$(head -n 2 steps)" >/dev/null
  add_xml Program.cs
  run 0 bash -ec "$(sed 2d steps)"
  expect_in out XDocument.Parse
}

test_both_gates() {
  new_app App
  block 'Gate both in CI' json >budget.json
  dotnet publish App -o main >/dev/null
  dotnet publish App -o publish >/dev/null
  run 0 bash -ec "$(block 'Gate both in CI' sh)"
  sed -i 's|// more|Thread.Sleep(40);|' App/Program.cs
  dotnet publish App -o publish >/dev/null
  head -c 10000 /dev/zero >publish/data
  run 3 bash -ec "$(block 'Gate both in CI' sh)"
  expect_in out total.max_growth
  expect_in out Thread.Sleep
}

test_the_start_up_gate() {
  export RUNNER_TEMP=$PWD/temp GITHUB_STEP_SUMMARY=$PWD/summary.md
  export GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@example.com GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test@example.com
  mkdir -p temp/tools repository
  ln -s "$AOTKIT" temp/tools/aotkit
  cd repository
  new_app src/App
  echo '{"jit_methods": {"max_growth": "5%"}}' >startup.json
  git init -q
  git add .
  git commit -qm base
  sed -i 's|// more|Console.WriteLine(new SortedDictionary<int, Note>(notes.ToDictionary(note => note.Id)).Count);|' src/App/Program.cs
  git commit -qam change
  run 0 bash -ec "$(workflow_step Record | grep -v 'tool install')"
  run 3 bash -ec "$(workflow_step Gate)"
  expect_in "$GITHUB_STEP_SUMMARY" SortedDictionary
  cp "$RUNNER_TEMP/base.nettrace" "$RUNNER_TEMP/head.nettrace"
  run 0 bash -ec "$(workflow_step Gate)"
}

run_tests
