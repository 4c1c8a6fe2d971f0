#!/usr/bin/env bash
# Sends our maps through the real Tiled and reads back what it writes. Tiled's exit code misses most
# faults, so the dungeons are compared.
set -euo pipefail
source "$(dirname "$0")/common.sh"
need tiled

cat >extremes.json <<'JSON'
{"title": "<Salt> & \"Pepper\" 地牢", "author": "Dungeon Lab", "notes": "Two\nlines",
 "dungeon": [[-100000, 0, null], [100000, -1, 7]]}
JSON
"$dungeonlab" generate --size 40x70 --hp 500 --seed 3 --walls 15 -o large.json
"$dungeonlab" convert "$root/assets/puzzles.json" --level 5 - | grep -v '"id"' >puzzle.json

for name in extremes large puzzle; do
  "$dungeonlab" convert $name.json expected.json
  for ours in tmx tmj; do
    "$dungeonlab" convert $name.json $name.$ours
    for theirs in tmx:tmx json:tmj; do
      map=theirs.${theirs#*:}
      rm -f "$map"
      QT_QPA_PLATFORM=offscreen tiled --export-map "${theirs%:*}" $name.$ours "$map"
      "$dungeonlab" convert "$map" back.json 2>notes.txt || fail "$(cat notes.txt)"
      diff expected.json back.json || fail "$name.$ours changed on its way through Tiled as $map"
    done
  done
done
echo "tiled.sh: every map came back the same"
