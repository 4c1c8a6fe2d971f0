# shellcheck shell=bash
# What the scripts beside this file share. They run in a folder that is removed afterwards.

source "$(dirname "${BASH_SOURCE[0]}")/../packaging/tools.sh"

(cd "$root" && cargo build --locked --quiet)
# shellcheck disable=SC2034 # It is for the scripts.
dungeonlab=$target/debug/dungeonlab

work=$(mktemp -d)
cd "$work" || exit
export XDG_CONFIG_HOME=$work/config XDG_STATE_HOME=$work/state XDG_CACHE_HOME=$work/cache
export XDG_DATA_HOME=$work/data XDG_RUNTIME_DIR=$work

clean_up() {
  jobs -p | xargs -r kill 2>/dev/null || true
  wait 2>/dev/null || true
  rm -rf "$work"
}
trap clean_up EXIT
