#!/usr/bin/env bash
# Draws the icons of Windows and macOS again, after a change to assets/dungeonlab.svg.
set -euo pipefail
source "$(dirname "$0")/tools.sh"
need librsvg2-bin icoutils icnsutils
sizes=$(mktemp -d)
trap 'rm -r "$sizes"' EXIT
for side in 16 32 48 128 256 512; do
  rsvg-convert --width $side "$root/assets/dungeonlab.svg" >"$sizes/$side.png"
done
icotool --create --output "$root/packaging/windows/dungeonlab.ico" "$sizes"/{16,32,48}.png --raw "$sizes/256.png"
png2icns "$root/packaging/macos/dungeonlab.icns" "$sizes"/{16,32,128,256,512}.png
