#!/usr/bin/env bash
# Builds for Windows, and under Wine runs the tests, the installer, the subcommands and the window.
# PROFILE=release tries the packages as they are released.
set -euo pipefail
source "$(dirname "$0")/screen.sh"
need wine wine64 unzip gcc-mingw-w64-x86-64-win32

export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
trap 'wineserver --kill 2>/dev/null || true; clean_up' EXIT
wineboot --init 2>/dev/null
wine winecfg -v win10
drive=$WINEPREFIX/drive_c

# Rust's standard library takes its random numbers from a library that Wine 8 lacks.
if [[ ! -e $drive/windows/system32/bcryptprimitives.dll ]]; then
  x86_64-w64-mingw32-gcc -Wall -Werror -shared -o "$drive/windows/system32/bcryptprimitives.dll" -x c - <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return RtlGenRandom(data, size); }
C
fi

echo "The tests, but for those that need Python"
(cd "$root" && CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine cargo_for_windows test --features windowed --no-fail-fast --lib \
  --test cli --test drawn --test formats --test kinds --test misreads --test packs --test surroundings --test writing \
  -- --quiet --skip editor::tests::testing --skip a_pasted_solution_is_run_once)

echo "Unpack and install"
rm -f "$target"/packages/dungeonlab-*-windows-*
PROFILE=${PROFILE:-dev} "$root/packaging/build.sh" windows >/dev/null
unzip -q "$target"/packages/dungeonlab-*-windows-*.zip
mv dungeonlab-*-windows-* portable
registry() { wine reg query "$@" 2>/dev/null; }
wine reg add 'HKCU\Software\Classes\.json' /ve /d Other.File /f >/dev/null
wine "$target"/packages/dungeonlab-*-setup.exe /S
# The second time, it takes the place of the first.
wine "$target"/packages/dungeonlab-*-setup.exe /S
installed=$(find "$drive/users" -type d -name 'Dungeon Lab')
shortcut=$(find "$drive/users" -name 'Dungeon Lab.lnk')
[[ $shortcut == *'Start Menu'* ]] || fail "there is no Start menu entry"
registry 'HKCU\Software\Classes\.tmx\OpenWithProgids' | grep -q DungeonLab || fail "it is not under Open With"
registry 'HKCU\Software\Classes\.json' /ve | grep -q Other.File || fail "it took over .json"
x86_64-w64-mingw32-objdump -p "$installed/Dungeon Lab.exe" >headers
grep -q 'Windows GUI' headers || fail "Explorer would give it a console"

echo "A script waits for a subcommand, and gets its output and its exit code"
echo '[[-2,-3,3],[-5,-10,1],[10,30,-5]]' >classic.json
echo '[[0,null],[null,0]]' >closed.json
printf '%s\r\n' '@echo off' 'portable\bin\dungeonlab solve classic.json' \
  'portable\bin\dungeonlab solve closed.json' 'echo %errorlevel%' 'exit 0' >script.bat
printed=$(wine cmd /c script.bat | tr -d '\r' | paste -sd ' ')
[[ $printed == '7 no route 1' ]] || fail "the script printed: $printed"

has_opened() {
  has_title "$1 — Dungeon Lab"
  window=$(xdotool getactivewindow)
  app=$(xdotool getwindowpid "$window")
  await "nothing was drawn" is_drawn
}
is_kept() {
  local file
  for file in "$drive"/users/*/AppData/Local/dungeonlab/data/recovery/*.json; do holds "$file" "$1" && return; done
  return 1
}

echo "Paint, save, be killed, and recover from the Start menu"
echo '[[0,0,0],[0,0,0],[0,0,0]]' >"my level.json"
wine "$installed/Dungeon Lab.exe" "my level.json" >app.log 2>&1 &
has_opened "my level.json"
xdotool key 4 Tab minus 7 Return x
xdotool mousemove --window "$window" 450 570 mousedown 1 mousemove --window "$window" 750 570 sleep 1 mouseup 1
has_title "my level.json* — Dungeon Lab"
xdotool key ctrl+s
await "it did not save" holds "my level.json" '4,-7,0 X,0,0 -5,-5,-5'
xdotool key ctrl+Home 9 Return
await "no recovery file was written" is_kept '9,-7,0 X,0,0 -5,-5,-5'
kill -9 "$app"
await "it outlived being killed" has_ended
wine start /unix "$shortcut" >app.log 2>&1
has_opened "my level.json"
xdotool key Return
has_title "my level.json* — Dungeon Lab"
xdotool key ctrl+s
await "the recovered work was not saved" holds "my level.json" '9,-7,0 X,0,0 -5,-5,-5'
has_title "my level.json — Dungeon Lab"

# A number that is still being typed reaches no recovery file by itself.
type_only() {
  local before
  before=$(picture)
  xdotool key ctrl+Home "$1"
  await "the typing did not show" differs_from "$before"
  sleep 2
}

echo "Keep unsaved work on signing out, and when the console ends it"
type_only 5
wineboot --end-session --force --kill 2>/dev/null || true
await "signing out did not end it" has_ended
is_kept '5,-7,0 X,0,0 -5,-5,-5' || fail "signing out lost the last edit"
rm -r "$drive"/users/*/AppData/Local/dungeonlab
wineconsole portable/bin/dungeonlab.exe classic.json >app.log 2>&1 &
await "the window did not open" wmctrl -a 'classic.json — Dungeon Lab'
has_opened classic.json
type_only 6
# Wine tells a program nothing when its console is closed. Ctrl+C comes to the same handler.
xdotool search --onlyvisible --class conhost windowactivate --sync
xdotool key ctrl+c
await "the console did not end it" has_ended
is_kept '6,-3,3 -5,-10,1 10,30,-5' || fail "the console lost the last edit"

echo "Show a failure at the start"
mkdir without-gl
touch without-gl/lib{GL,EGL,vulkan}.so{,.1}
LD_LIBRARY_PATH=$work/without-gl wine portable/bin/dungeonlab.exe >app.log 2>&1 &
has_title "Dungeon Lab can't run"
xdotool key Return
await "it gave no advice for Windows" grep -q 'driver of your graphics card' app.log

echo "Uninstall"
touch "$installed/docs/mine.txt"
wine "$installed/Uninstall.exe" /S
has_gone() { ! registry 'HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\DungeonLab'; }
await "it is still listed as installed" has_gone
left=$(find "$installed" -type f -printf '%P')
[[ $left == docs/mine.txt && ! -e $shortcut ]] || fail "uninstalling left: $left"
! registry 'HKCU\Software\Classes\.tmx\OpenWithProgids' >/dev/null || fail "it is still under Open With"
registry 'HKCU\Software\Classes\.json' /ve | grep -q Other.File || fail "uninstalling took .json from its program"
echo "windows.sh: passed"
