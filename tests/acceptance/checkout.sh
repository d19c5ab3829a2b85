# A user's way from a git URL to an installed program, and its completions in the real shells.
# shellcheck shell=bash source=../e2e/lib.sh
source "$(dirname "$0")/../e2e/lib.sh"
"$ROOT/scripts/setup.sh" acceptance
PATH=$(dirname "$AOTKIT"):$PATH

test_a_clone_installs_and_makes_a_profile() {
  local app
  app=$(published empty-app tests/apps/Empty)
  git clone -q "file://$ROOT" "clone für 日本"
  run 0 make -C "clone für 日本" install PREFIX="$PWD/prefix für 日本"
  rm -rf "clone für 日本"
  run 0 "prefix für 日本/bin/aotkit" record -o "é.nettrace" -- dotnet "$app/Empty.dll"
  run 0 "prefix für 日本/bin/aotkit" mibc create "é.nettrace" -o "é.mibc"
  run 0 "prefix für 日本/bin/aotkit" mibc dump "é.mibc"
  expect_in out "[Empty]"
}

test_fish_completes() {
  touch app.mstat
  run 0 fish --no-config -c 'aotkit completion fish | source; for l in "mibc me" "size --format j" "size ap"; complete -C "aotkit $l"; end'
  expect_equal "$(cut -f 1 out | xargs)" "merge json app.mstat"
}

test_zsh_completes() {
  touch app.mstat
  # shellcheck disable=SC2016
  run 0 zsh -fc 'zmodload zsh/zpty; zpty shell zsh -fi
    zpty -w shell "autoload compinit; compinit -uD; source <(aotkit completion zsh); echo rea\"\"dy"
    zpty -r shell seen "*ready*"
    zpty -w shell $'\''aotkit wh\tap\t--form\tj\t\C-aecho \C-e >typed; exit'\''
    zpty -r shell >/dev/null; true'
  expect_equal "$(cat typed)" "aotkit why app.mstat --format json"
}

test_powershell_completes() {
  touch app.mstat
  # shellcheck disable=SC2016
  run 0 dotnet "$(dirname "$(dotnet_tool PowerShell 7.6.10 pwsh.dll)")/../unix/pwsh.dll" -NoProfile -Command 'aotkit completion powershell | Out-String | Invoke-Expression
    "aotkit mibc me", "aotkit size --format ", "echo 1; aotkit wh", "aotkit size ap" | % { (TabExpansion2 $_ $_.Length).CompletionMatches.CompletionText }'
  expect_equal "$(xargs <out)" "merge table json csv markdown why ./app.mstat"
}

run_tests
