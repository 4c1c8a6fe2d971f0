#!/usr/bin/env bash
# Lints and type-checks the exported page's script, and plays exported pages in Chromium.
set -euo pipefail
source "$(dirname "$0")/common.sh"
need chromium imagemagick fonts-dejavu-core
command -v npm >/dev/null || need nodejs npm

(
  cd "$root"
  (cd tests/page && npm ci --silent --no-audit --no-fund)
  modules=tests/page/node_modules
  $modules/.bin/eslint --config tests/page/eslint.config.js --max-warnings 0 assets tests/page
  $modules/.bin/tsc -p assets/page
  $modules/.bin/tsc --noEmit --allowJs --checkJs --strict --target ES2022 --module node16 \
    --typeRoots $modules/@types --types node assets/harness/harness.cjs
  cargo run --locked --quiet --example runs >"$work/runs.json"
)
DUNGEONLAB=$dungeonlab node --test "$root/tests/page/page.test.js"
