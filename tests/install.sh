#!/usr/bin/env bash
# Installs from a package, as someone without the checkout does, and solves a dungeon with the result.
set -euo pipefail
source "$(dirname "$0")/common.sh"

(cd "$root" && cargo package --locked --quiet --no-verify --allow-dirty --target-dir "$work/packed")
tar -xzf packed/package/dungeonlab-*.crate
# A debug build in the checkout's own target folder finds its dependencies built already.
cargo install --locked --quiet --debug --path dungeonlab-*/ --root installed \
  --target-dir "$(dirname "$dungeonlab")/.."

answer=$(echo '[[-2,-3,3],[-5,-10,1],[10,30,-5]]' | installed/bin/dungeonlab solve -)
[[ $answer == 7 ]] || fail "the installed program answered: $answer"
echo "install.sh: passed"
