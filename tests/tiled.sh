#!/usr/bin/env bash
# Sends our maps through the real Tiled and reads back what it writes. Tiled's exit code misses most
# faults, so the dungeons are compared, and the pictures that it draws.
set -euo pipefail
source "$(dirname "$0")/common.sh"
need tiled imagemagick

cat >extremes.json <<'JSON'
{"title": "<Salt> & \"Pepper\" 地牢", "author": "Dungeon Lab", "notes": "Two\nlines",
 "dungeon": [[-100000, 0, null], [100000, -1, 7]]}
JSON
"$dungeonlab" generate --size 40x70 --hp 500 --seed 3 --walls 15 -o large.json
"$dungeonlab" convert "$root/assets/puzzles.json" --level 5 - | grep -v '"id"' >puzzle.json

red=$(convert -size 3x3 xc:red PNG24:- | base64 -w0)
cat >kinds.json <<JSON
{"format": "dungeonlab", "version": 3, "max_hp": 20,
 "kinds": [{"name": "Goblin", "value": -3}, {"name": "Spikes", "value": -3, "picture": "data:image/png;base64,$red"}],
 "cell_kinds": [[null, "Spikes", null]], "dungeon": [[-3, -3, 0]]}
JSON

for name in extremes large puzzle kinds; do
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

cp "$root"/tests/cases/drawn/* .
ours() { "$dungeonlab" "$@" 2>notes.txt || fail "$(cat notes.txt)"; }
draw() { QT_QPA_PLATFORM=offscreen tmxrasterizer --no-smoothing "$1" "$2"; }
look_alike() { compare -metric AE "$1" "$2" null: 2>/dev/null; }
# What we read in a map once Tiled has written it with its tilesets embedded.
as_tiled_has_it() {
  through_tiled json --embed-tilesets "$1" embedded.tmj
  ours convert embedded.tmj - "${@:2}" | tr -d ' \n'
}

draw kinds.tmx drawn.png
[[ $(convert drawn.png -format '%[hex:p{72,24}]' info:) == FF0000* ]] || fail "a kind's picture is not on its tile"

# A kind's new value is in its tile, and the map is drawn as before.
for map in floors.tmx external-tileset.tmx; do
  draw $map before.png
  ours replace $map --from Goblin --to -44 -o $map --overwrite
  draw $map after.png
  look_alike before.png after.png || fail "a new value changed the look of $map"
  [[ $(as_tiled_has_it $map) == *'"Goblin","value":-44'* ]] || fail "Tiled has another value in $map"
done

through_tiled json small-chunks.tmx small-chunks.tmj
for map in small-chunks.tmx small-chunks.tmj; do
  ours convert small-chunks.edit.json $map
  [[ $(as_tiled_has_it $map) == "$(ours convert small-chunks.edit.json - | tr -d ' \n')" ]] || fail "Tiled lost tiles of $map"
done

# An object's new tile covers just what the old one did.
for edit in "centred-object middle-minus7 16x16+12+20" "object-own-hp middle-wall 16x16+16+16"; do
  read -r name dungeon box <<<"$edit"
  draw "$name.tmx" before.png
  ours convert "$dungeon.edit.json" "$name.tmx"
  draw "$name.tmx" after.png
  changed=$(convert before.png after.png -alpha off -compose difference -composite -format '%@' info:)
  [[ $changed == "$box" ]] || fail "editing the object of $name.tmx changed $changed"
done

sed s/2147483649/1/ flipped-edit.tmx >upright.tmx
for name in flipped-edit upright; do
  ours convert middle-minus7.edit.json $name.tmx
  draw $name.tmx $name.png
done
look_alike flipped-edit.png upright.png || fail "our tile was flipped"
echo "tiled.sh: every map came back the same"
