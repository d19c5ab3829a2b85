# shellcheck shell=bash
# Runs the tools and scripts of web/. Source it after either lib.sh.
WEB=$ROOT/web

install_web_packages() { (cd "$WEB" && npm ci --ignore-scripts --prefer-offline --no-audit --no-fund); }

need_web_packages() {
  [[ -d $WEB/node_modules ]] || rm -f "$FIXTURES/web-packages.done"
  cached web-packages "$WEB/package-lock.json" install_web_packages >/dev/null
}

# browser_script NAME ARGUMENT...: runs web/test/NAME.ts. PAGE_BROWSER may name Firefox, or another Chromium.
browser_script() {
  local script=$WEB/node_modules/.cache/$1.mjs
  need_web_packages
  "$WEB/node_modules/.bin/esbuild" "$WEB/test/$1.ts" --bundle --platform=node --format=esm --packages=external \
    --log-level=warning --outfile="$script"
  BROWSER_PATH=$(command -v "${PAGE_BROWSER:-chromium}") node --test-reporter=spec "$script" "${@:2}"
}
