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

# A map that Tiled wrote, with art, objects and properties, is edited here and saved there, twice.
cp "$root"/tests/fixtures/layered.tmx "$root"/tests/cases/maps/t.png .
through_tiled() { QT_QPA_PLATFORM=offscreen tiled --export-map "$@"; }
for theirs in tmx:tmx json:tmj; do
  map=layered-again.${theirs#*:}
  through_tiled "${theirs%:*}" layered.tmx "$map"
  for edit in "-5 -20 2" "7 -5 5"; do
    read -r from to tile <<<"$edit"
    through_tiled lua "$map" before.lua
    "$dungeonlab" replace "$map" --pick 3 --from "$from" --to "$to" -o "$map" 2>notes.txt || fail "$(cat notes.txt)"
    through_tiled "${theirs%:*}" "$map" "$map"
    through_tiled lua "$map" after.lua
    changed=$(diff <(tr ',' '\n' <before.lua | tr -d ' ') <(tr ',' '\n' <after.lua | tr -d ' ') | grep '^[<>]' | tr -d '\n' || true)
    [[ $changed =~ ^\<\ $tile\>\ [0-9]$ ]] || fail "replacing $from in $map changed: $changed"
  done
done
echo "tiled.sh: every map came back the same"
