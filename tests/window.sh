#!/usr/bin/env bash
# Drives the real binary in a real window: paint, type, save through the system's dialog, reopen,
# close, be killed and recover. It waits for results rather than for fixed times.
set -euo pipefail
source "$(dirname "$0")/screen.sh"

DISPLAY='' "$dungeonlab" 2>app.log && fail "it ran with no display"
grep -q 'no display' app.log || fail "with no display it said: $(cat app.log)"

# A file that can't be loaded stands in for a library that isn't there.
for library in libXcursor.so.1:libxcursor1 libxkbcommon-x11.so.0:libxkbcommon-x11-0; do
  file=${library%:*}
  mkdir "without-$file"
  touch "without-$file/$file" "without-$file/${file%.*}"
  LD_LIBRARY_PATH=$work/without-$file timeout 60 "$dungeonlab" 2>app.log && fail "it ran without $file"
  grep -q "apt install ${library#*:}" app.log || fail "without $file it said: $(cat app.log)"
done

mkdir without-gl
touch without-gl/lib{GL,EGL}.so{,.1}
LD_LIBRARY_PATH=$work/without-gl timeout 60 "$dungeonlab" 2>app.log && fail "it ran without OpenGL"
grep -q "apt install libgl1" app.log || fail "without OpenGL it said: $(cat app.log)"

echo "Show a failure to someone who started it from a menu"
DESKTOP_STARTUP_ID=menu LD_LIBRARY_PATH=$work/without-libxkbcommon-x11.so.0 "$dungeonlab" 2>app.log &
app=$!
has_title "Dungeon Lab can't run"
wmctrl -c "Dungeon Lab can't run"
await "it did not end after its message" has_ended

is_in_file_dialog() { xdotool search --onlyvisible --class zenity | grep -x "$(xdotool getactivewindow)"; }
start() {
  local title=$1
  shift
  # Under nohup it would rightly ignore SIGHUP, and bash can't undo that.
  env --default-signal=HUP "$dungeonlab" "$@" >app.log 2>&1 &
  app=$!
  has_title "$title — Dungeon Lab"
  window=$(xdotool getactivewindow)
  await "nothing was drawn" is_drawn
}

close() {
  wmctrl -ic "$window"
  await "the window did not close" has_ended
  wait "$app" || fail "it exited with $?: $(cat app.log)"
}

# zenity shows its window a moment before it takes keys, and completes paths as they are typed.
choose_file() {
  await "no file dialog opened" is_in_file_dialog
  sleep 1.5
  xdotool key ctrl+l ctrl+a type --delay 30 "$1"
  sleep 1
  xdotool key Return
}

echo "Paint, type and save"
echo '[[0,0,0],[0,0,0],[0,0,0]]' >blank.json
start blank.json blank.json
answer=280x110+995+50
before=$(picture $answer)
xdotool key 4 Tab minus 7 Return x
xdotool mousemove --window "$window" 450 570 mousedown 1 mousemove --window "$window" 750 570 mouseup 1
has_title "blank.json* — Dungeon Lab"
await "the answer on the screen did not change" differs_from "$before" $answer
xdotool key ctrl+shift+s
choose_file "$work/level"
has_title "level.json — Dungeon Lab"
holds level.json '4,-7,0 X,0,0 -5,-5,-5' || fail "level.json holds $(cells level.json)"
holds blank.json '0,0,0 0,0,0 0,0,0' || fail "the first file was changed"
close

echo "Reopen, and be asked before unsaved work is closed"
start blank.json blank.json
xdotool key ctrl+o
choose_file "$work/level.json"
has_title "level.json — Dungeon Lab"
xdotool key 9 Return
has_title "level.json* — Dungeon Lab"
before=$(picture 100x100+20+600)
wmctrl -ic "$window"
await "no question dimmed the window" differs_from "$before" 100x100+20+600
xdotool key Return
await "the window did not close" has_ended
holds level.json '9,-7,0 X,0,0 -5,-5,-5' || fail "level.json holds $(cells level.json)"

echo "Come back as it was left, follow a slow writer, be killed, and recover two files"
start level.json
before=$(picture $answer)
(sleep 1 && echo '[[-30,0],[0,0]]') >level.json
await "the change on disk did not show" differs_from "$before" $answer
has_title "level.json — Dungeon Lab"
xdotool key Up Right 6 Return ctrl+Tab 8 Return
has_title "blank.json* — Dungeon Lab"
is_kept() {
  local file
  for file in state/dungeonlab/recovery/*.json; do holds "$file" "$1" && return; done
  return 1
}
await "the first recovery file was not written" is_kept '-30,6 0,0'
await "the second recovery file was not written" is_kept '8,0,0 0,0,0 0,0,0'
kill -9 "$app"
wait "$app" 2>/dev/null || true
holds level.json '-30,0 0,0' || fail "the user's file was touched"
start level.json level.json
xdotool key Return
has_title "blank.json* — Dungeon Lab"
xdotool key ctrl+s ctrl+Tab
has_title "level.json* — Dungeon Lab"
xdotool key ctrl+s
has_title "level.json — Dungeon Lab"
close
holds level.json '-30,6 0,0' || fail "level.json holds $(cells level.json)"
holds blank.json '8,0,0 0,0,0 0,0,0' || fail "blank.json holds $(cells blank.json)"
[[ -z $(ls state/dungeonlab/recovery) ]] || fail "a recovery file outlived the save"

echo "Read a pipe, and keep the last edit when told to end"
for signal in TERM HUP; do
  rm -rf state/dungeonlab/recovery
  start "Untitled*" <(echo '[[1,2]]')
  before=$(picture $answer)
  xdotool key minus 4 Return
  await "the edit did not show" differs_from "$before" $answer
  kill -$signal "$app"
  await "SIG$signal did not end it" has_ended
  is_kept '-4,2' || fail "SIG$signal lost the last edit"
done

echo "Fit a tall window to the screen, at any interface scale"
has_size() { [[ $(xdotool getwindowgeometry "$window") == *" $1" ]]; }
for percent in 75 200; do
  rm -rf state
  echo "{\"interface_percent\": $percent, \"window\": {\"size\": [1280, 2000], \"maximized\": false}}" \
    >config/dungeonlab/settings.json
  start level.json level.json
  await "at $percent% the window did not come to fit" has_size 1280x820
  close
done

echo "Come back maximised, with the last tabs, and with a key that was changed"
rm -rf state config
echo '[[1,2]]' >first.json
start first.json first.json
wmctrl -ir "$window" -b add,maximized_vert,maximized_horz
is_stored() { tr -d ' \n' <"config/dungeonlab/$1" | grep -qF "$2"; }
await "being maximised was not stored" is_stored settings.json '"maximized":true'
xdotool key F1
xdotool type 'toggle wall'
xdotool key Tab Return k
await "the new key was not stored" is_stored keys.json '{"toggle-wall":["K"]}'
close
start level.json level.json
close
start level.json
is_maximised() { xprop -id "$window" _NET_WM_STATE | grep -q MAXIMIZED_VERT; }
await "the window did not come back maximised" is_maximised
xdotool key ctrl+Tab k ctrl+s
await "the new key did nothing in the tab from before" holds first.json 'X,2'
close
[[ $(stat -c %a state/dungeonlab) == 700 ]] || fail "the state folder is open to others"

echo "window.sh: passed"
