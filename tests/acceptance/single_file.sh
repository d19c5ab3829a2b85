# A single-file app on .NET 8, under a name that is not its assembly's. It downloads the runtime's pack.
# shellcheck shell=bash source=../e2e/lib.sh
source "$(dirname "$0")/../e2e/lib.sh"
APP=$(published stacks-single tests/apps/Stacks -r "$(rid)" --self-contained -p:PublishSingleFile=true -p:ShapesFramework=net8.0)

test_its_modules_have_their_names() {
  cp "$APP/StackShapes" renamed
  run 0 aotkit record --profile cpu -- ./renamed recurse names
  run 0 aotkit top app.nettrace --by module --samples all --format json
  expect_json out '["StackShapes", "System.Private.CoreLib", "Foo.il"] - [.rows[].name] == []'
  run 0 aotkit info app.nettrace --format json
  expect_json out '.summary.runtime == "CoreCLR 8.0"'
}

run_tests
