# shellcheck shell=bash
# A virtual screen, for the scripts that drive a real window.

source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
need xvfb xdotool openbox wmctrl imagemagick zenity libxkbcommon-x11-0 libxcursor1 libxi6 \
  libx11-xcb1 libgl1 libegl1 libgl1-mesa-dri fonts-dejavu-core x11-utils

# Runs a check until it holds, for up to a minute.
await() {
  local what=$1 deadline=$((SECONDS + 60))
  shift
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || { cat app.log >&2; wmctrl -l >&2; fail "$what"; }
    sleep 0.2
  done
}

# Without a session bus, rfd uses zenity, which can be typed into.
export DBUS_SESSION_BUS_ADDRESS=disabled: GTK_A11Y=none GSK_RENDERER=cairo
unset WAYLAND_DISPLAY DESKTOP_STARTUP_ID GIO_LAUNCHED_DESKTOP_FILE XDG_ACTIVATION_TOKEN
: >app.log

Xvfb -displayfd 3 -screen 0 1440x900x24 3>display 2>/dev/null &
await "Xvfb did not start" test -s display
DISPLAY=:$(cat display)
export DISPLAY
openbox >/dev/null 2>&1 &
await "the window manager did not start" wmctrl -m

is_active() { [[ $(xdotool getactivewindow getwindowname) == "$1" ]]; }
has_title() { await "the active window never became: $1" is_active "$1"; }

# The process and the window under test, which the script sets.
app='' window=''
has_ended() { ! kill -0 "$app"; }
picture() { import -window "$window" -crop "${1:-100%}" -format '%#' info:; }
differs_from() { [[ $(picture "${2:-}") != "$1" ]]; }
is_drawn() { (($(import -window "$window" -format '%k' info:) > 100)); }

cells() { "$dungeonlab" convert "$1" cells.csv && paste -sd ' ' cells.csv; }
holds() { [[ $(cells "$1") == "$2" ]]; }
