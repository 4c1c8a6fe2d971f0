#!/usr/bin/env bash
# Lints and type-checks the scripts of pages and slides, and uses exported ones in Chromium and Firefox.
set -euo pipefail
source "$(dirname "$0")/common.sh"
need chromium firefox-esr imagemagick fonts-dejavu-core fonts-droid-fallback
command -v npm >/dev/null || need nodejs npm

(
  cd "$root"
  (cd tests/page && npm ci --silent --no-audit --no-fund)
  modules=tests/page/node_modules
  $modules/.bin/eslint --config tests/page/eslint.config.js --max-warnings 0 assets tests/page
  $modules/.bin/tsc -p assets/page
  $modules/.bin/tsc -p assets/slides
  $modules/.bin/tsc --noEmit --allowJs --checkJs --strict --target ES2022 --module node16 \
    --typeRoots $modules/@types --types node assets/harness/harness.cjs
  cargo run --locked --quiet --example runs >"$work/runs.json"
)
for browser in chromium firefox; do
  mkdir "$work/$browser"
  cd "$work/$browser"
  cp ../runs.json .
  TEST_BROWSER=$browser DUNGEONLAB=$dungeonlab node --test --test-concurrency 1 "$root"/tests/page/*.test.js
done
