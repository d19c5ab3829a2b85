# The apps on which `tune` and `native` are tried. catalog, orders and avalonia are our own; the others are real tools.
# shellcheck shell=bash disable=SC2016,SC2034,SC2317 source=../e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../e2e/lib.sh"
source "$ROOT/tests/e2e/await.sh"
AOTKIT=${RELEASE:-$ROOT/build/aotkit}
export DOTNET_ROLL_FORWARD=Major POWERSHELL_TELEMETRY_OPTOUT=1 POWERSHELL_UPDATECHECK=Off
FRAMEWORK=$(framework_folder)
PORT=$((20000 + RANDOM % 10000))
URL=http://127.0.0.1:$PORT

# Each app sets `entry`, the `arguments` and `options` to tune with, and `inputs`: shell lines that were not recorded,
# in which `app` runs the build. A server's lines run beside it instead.
use_ilspycmd() {
  entry=$(dotnet_tool ilspycmd 9.1.0.7988 ilspycmd.dll)
  arguments=(--disable-updatecheck "$FRAMEWORK/System.Web.HttpUtility.dll")
  inputs=('-il "$FRAMEWORK/System.Web.HttpUtility.dll"' '-l c "$FRAMEWORK/System.Linq.dll"' '"$FRAMEWORK/System.Threading.Channels.dll"'
    '-lv CSharp2 -t System.Collections.Generic.Stack\`1 "$FRAMEWORK/System.Collections.dll"' --help)
  inputs=("${inputs[@]/#/app --disable-updatecheck }")
}

use_csharpier() {
  entry=$(dotnet_tool csharpier 1.4.0 CSharpier.dll)
  arguments=(format --no-cache --write-stdout "$ROOT/tests/apps/Shapes/Program.cs")
  inputs=(tests/apps/Orders/Program.cs tests/apps/Stacks/Program.cs packaging/AotKit/Native.cs tests/apps/Web/Web.csproj)
  inputs=("${inputs[@]/#/app format --no-cache --write-stdout \"\$ROOT\"/}" 'app --help')
}

# site FOLDER TEMPLATES PAGE...
site() {
  mkdir -p "$1"
  cp "${@:3}" "$1"
  echo "{\"build\": {\"content\": [{\"files\": [\"*.md\"]}], \"output\": \"site\", \"template\": $2}}" >"$1/docfx.json"
}

use_docfx() {
  entry=$(dotnet_tool docfx 2.81.0 docfx.dll)
  site recorded '[]' "$ROOT"/samples/SiteBuilder/content/*.md
  arguments=(build "$PWD/recorded/docfx.json")
  inputs=("site s '[]' \"\$ROOT\"/docs/reference/formats/*.md; app build s/docfx.json --logLevel error; cat s/site/*.*"
    "site s '[\"default\"]' \"\$ROOT\"/samples/SiteBuilder/content/tea.md; app build s/docfx.json --logLevel error; cat s/site/tea.html"
    'app init -y -o s; cat s/docfx.json' 'app template list' 'app --help')
}

# For `cached`. PowerShell saves its index of modules once it has run for ten seconds. Until it has, each start sleeps
# for 75 ms while it looks for the index.
index_modules() { PSModuleAnalysisCachePath=$OUT/index dotnet "$entry" "${arguments[@]:0:2}" "${arguments[2]}; Start-Sleep 15"; }

use_pwsh() {
  entry=$(dotnet_tool PowerShell 7.6.10 pwsh.dll)
  entry=${entry/\/win\//\/unix\/}
  arguments=(-NoProfile -Command '1..5 | ForEach-Object { $_ * $_ } | Measure-Object -Sum | ConvertTo-Json')
  cp "$(cached pwsh-modules /dev/null index_modules)/index" modules.index
  export PSModuleAnalysisCachePath=$PWD/modules.index
  inputs=("'\"a,b\", \"1,2\" | ConvertFrom-Csv | Format-Table'" "'([xml]\"<a><b>7</b></a>\").a.b -replace \"\\d\", \"x\"'"
    "'class P { [int] \$X }; [P]@{ X = 3 } | Format-List'" "'(ConvertFrom-Markdown -InputObject \"# T\").Html'"
    "'Add-Type \"public class Q { public static int F() => 4; }\"; [Q]::F()'")
  inputs=("${inputs[@]/#/app -NoProfile -Command }")
}

# resp COMMAND...: sends each as an array of Redis's protocol, and prints the answers.
resp() {
  local command word
  for command in "$@" QUIT; do
    printf '*%d\r\n' "$(echo "$command" | wc -w)"
    for word in $command; do printf '$%d\r\n%s\r\n' ${#word} "$word"; done
  done | socat -t 20 - "TCP:127.0.0.1:$PORT,shut-none"
}

use_garnet() {
  entry=$(dotnet_tool garnet-server 2.2.13 GarnetServer.dll)
  arguments=(--bind 127.0.0.1 --port "$PORT" --memory 64m --index 1m)
  options=(--until-port "$PORT" --drive "$(declare -f resp); PORT=$PORT; resp PING 'SET a 1' 'GET a'")
  inputs=("resp 'HSET h f 1' 'HGETALL h'" "resp 'ZADD z 1 a 2 b' 'ZRANGE z 0 -1'" "resp 'LPUSH l a b' 'LRANGE l 0 -1'"
    "resp MULTI 'INCR n' 'INCRBY n 4' EXEC" "resp 'PFADD p a b c' 'PFCOUNT p' 'SETBIT b 7 1' 'BITCOUNT b'")
}

http() { curl -sS --noproxy '*' -w ' %{http_code}\n' "$URL$1" "${@:2}"; }

use_orders() {
  entry=$(published real-orders tests/apps/Orders)/Orders.dll
  arguments=("$PORT")
  options=(--request "$URL/health" --request "$URL/orders" --request "$URL/orders/1" --request "$URL/customers"
    --request "POST $URL/orders {\"customerId\": 1, \"product\": \"jam\", \"quantity\": 3}" --request "$URL/orders/4")
  inputs=('http /reports/products' 'http /customers/search?text=th' 'http /orders/2/shipped -X PUT' 'http /orders/3/lines -X DELETE'
    "http /orders -H 'Content-Type: application/json' -d '{\"quantity\": 0}' | sed 's/\"traceId\":\"[^\"]*\"//'")
}

use_catalog() {
  entry=$(published real-catalog tests/apps/Catalog)/Catalog.dll
  arguments=("$PORT")
  options=(--request "$URL/health" --request "$URL/products" --request "$URL/products/1" --request "$URL/products/settings"
    --request "POST $URL/products {\"id\": 3, \"name\": \"jam\", \"price\": 4.25, \"kind\": \"Food\"}" --request "$URL/products/3")
  local json="-H 'Content-Type: application/json'"
  inputs=('http /shipping' "http '/products/total?ids=1&ids=2&kind=Food'" 'http /count/Drink'
    "http /products/2/review -X PUT $json -d '{\"author\": \"0f8fad5b-d9cb-469f-a165-70867728950e\", \"stars\": 2, \"day\": \"2030-01-02\"}'"
    "http /shipping $json -d '{\"parcels\": 0, \"orders\": [7]}' | sed 's/\"traceId\":\"[^\"]*\"//'")
}

use_avalonia() {
  entry=$(published real-avalonia tests/apps/XamlApp -r "$(rid)" --no-self-contained)/XamlApp.dll
  arguments=()
  inputs=('app controls' 'app binding' 'app input' 'app styles' 'app grid')
}

# repository FOLDER: makes a git repository with a tag, and a commit after it.
repository() {
  local git=(env GIT_{AUTHOR,COMMITTER}_{NAME=test,EMAIL=test@example.invalid,DATE=2020-01-01T00:00:00Z} git -C "$1")
  git init -q -b main "$1"
  "${git[@]}" commit -q --allow-empty -m first
  "${git[@]}" tag v1.2.0
  "${git[@]}" commit -q --allow-empty -m 'second +semver: minor'
}

use_gitversion() {
  entry=$(dotnet_tool GitVersion.Tool 6.8.2 gitversion.dll)
  repository recorded
  arguments=("$PWD/recorded" /nocache)
  inputs=('app s /showconfig' 'app s /nocache /format "{Major}.{Minor}-{ShortSha}"' 'git -C s checkout -qb feature/x; app s /nocache /output dotenv'
    "printf 'next-version: 4.0.0\nbranches:\n  main:\n    label: beta\n    increment: Major\n' >s/GitVersion.yml; app s /nocache"
    'app s /nocache /updateassemblyinfo A.cs /ensureassemblyinfo >/dev/null; cat s/A.cs')
  inputs=("${inputs[@]/#/repository s; }")
}

use_nswag() {
  entry=$(dotnet_tool NSwag.ConsoleCore 14.8.0 dotnet-nswag.dll)
  cat >api.json <<'JSON'
{"openapi": "3.0.0", "info": {"title": "Shop", "version": "1"},
 "paths": {"/orders/{id}": {"get": {"operationId": "Orders_Get",
   "parameters": [{"name": "id", "in": "path", "required": true, "schema": {"type": "integer"}}],
   "responses": {"200": {"description": "", "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Order"}}}}}}}},
 "components": {"schemas": {"Order": {"type": "object",
   "properties": {"id": {"type": "integer"}, "state": {"type": "string", "enum": ["open", "paid"]}}}}}}
JSON
  jq .components.schemas.Order api.json >schema.json
  arguments=(openapi2csclient /input:api.json /output:Client.cs /namespace:Shop)
  inputs=('openapi2tsclient /input:api.json' 'openapi2cscontroller /input:api.json' 'jsonschema2csclient /input:schema.json /name:Order'
    'openapi2csclient /input:api.json /JsonLibrary:SystemTextJson /GenerateClientInterfaces:true' 'jsonschema2tsclient /input:schema.json /name:Order')
  inputs=("${inputs[@]/#/app }")
  inputs=("${inputs[@]/%/ /output:s >/dev/null; cat s}")
}

# paket_project FOLDER: makes a project whose one dependency comes from a folder.
paket_project() {
  mkdir -p "$1/feed"
  cp "${NUGET_PACKAGES:-$HOME/.nuget/packages}"/microsoft.net.illink.tasks/"$(basename "$FRAMEWORK")"/*.nupkg "$1/feed"
  printf 'source ./feed\nstorage: none\nnuget Microsoft.NET.ILLink.Tasks\n' >"$1/paket.dependencies"
}

use_paket() {
  entry=$(dotnet_tool paket 12.0.0 paket.dll)
  paket_project .
  dotnet "$entry" install >/dev/null
  arguments=(show-installed-packages --all)
  inputs=('app --help 2>&1' 'app show-groups' 'app why Microsoft.NET.ILLink.Tasks' 'app add --help 2>&1'
    'paket_project s; (cd s; app install --silent; cat paket.lock)')
  inputs=("${inputs[@]/%/ | grep -vE \"took|Runtime:|time taken\"}")
}

use_csc() {
  entry=$(csc_dll)
  printf -- '-r:%s\n' "$FRAMEWORK"/System.{Private.CoreLib,Runtime,Console,Linq,Collections}.dll >csc.rsp
  printf -- '%s\n' -nologo -deterministic >>csc.rsp
  echo 'using System.Linq; System.Console.WriteLine(new[] { 1, 2 }.Sum(x => x * x));' >hello.cs
  echo 'public record struct P(int X) { /** <summary>A <see cref="P"/>.</summary> */ public async System.Threading.Tasks.Task<int> F() => X; }' >other.cs
  arguments=(@csc.rsp hello.cs -out:hello.dll)
  inputs=('app @csc.rsp other.cs -t:library -optimize -out:s; sha256sum s' 'app @csc.rsp other.cs hello.cs -doc:s -out:o.dll; cat s'
    'app @csc.rsp other.cs -out:s -preferreduilang:de' 'app @csc.rsp other.cs -t:library -errorlog:s -out:o.dll; cat s' 'app -help')
}

use_cake() {
  entry=$(dotnet_tool cake.tool 7.0.0 Cake.dll)
  echo 'Information("built");' >build.cake
  arguments=(build.cake)
}

listens() { (: <>"/dev/tcp/127.0.0.1/$PORT") 2>/dev/null; }

# try FOLDER INPUT: leaves the result in `printed`. With $NATIVE set, the folder holds a native program.
try() {
  local build=(dotnet "$1/$(basename "$entry")")
  [[ -z ${NATIVE:-} ]] || build=("$1/$(basename "$entry" .dll)")
  rm -rf s
  app() { "${build[@]}" "$@" || echo "status $?"; }
  if ((${#options[@]})); then
    "${build[@]}" "${arguments[@]}" >/dev/null &
    await listens
    eval "$2" >printed
    kill $!
    wait $! || true
  else
    eval "$2" | sed "s|$1||g" >printed
  fi
}

# for_each_app PREFIX FUNCTION APP...: calls FUNCTION with each app, in the empty folder build/acceptance/PREFIX-APP.
# An app that fails does not stop the others.
for_each_app() {
  local name folder status=0
  for name in "${@:3}"; do
    folder=$ROOT/build/acceptance/$1-$name
    rm -rf "$folder"
    mkdir -p "$folder"
    set +e
    (set -e; cd "$folder"; "$2" "$name")
    status=$((status | $?))
    set -e
  done
  return $status
}
