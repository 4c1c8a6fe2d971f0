#!/usr/bin/env bash
# Saves over files that a rename would harm, or can't replace. It needs root, to make other users'
# files and mounts of its own.
set -euo pipefail
source "$(dirname "$0")/common.sh"

# In CI, a check that can't be made is a failure.
skip() {
  [[ -z ${CI:-} ]] || fail "$1"
  echo "saving.sh: skipped, since $1"
}

((EUID == 0)) || { skip "it needs root"; exit 0; }
need acl attr util-linux

chmod 755 .
cp "$dungeonlab" program
echo '[[-7]]' >new.json
mkdir -m 777 home
old() { echo '[[-1]]' >"$1"; }
is_new() { [[ $(./program solve "$1") == 8 ]] || fail "$2: $1 does not hold the new dungeon"; }
as_member() { setpriv --reuid 61002 --regid 61002 --groups 61000 env XDG_STATE_HOME="$work/home" "$@"; }
identity() { stat -c '%u %g %a %h' "$1" && getfattr -d -m - "$1"; }

# Saves FILE by way of a command, and checks that only its contents changed.
check() {
  local what=$1 file=$2 before
  shift 2
  before=$(identity "$file")
  "$@" ./program convert new.json "$file" || fail "$what: it was refused"
  is_new "$file" "$what"
  [[ $(identity "$file") == "$before" ]] || fail "$what: $before became $(identity "$file")"
}

install -d -m 775 -o 61001 -g 61000 team
old team/a.json && chown 61001:61000 team/a.json && chmod 660 team/a.json
check "another member's file" team/a.json as_member
old team/a.json
check "another user's file, as root" team/a.json env

mkdir locked && old locked/a.json && chmod 666 locked/a.json
check "a read-only folder" locked/a.json as_member

mkdir -m 1777 sticky && old sticky/a.json && chmod 666 sticky/a.json
check "a sticky folder" sticky/a.json as_member

mkdir listed && old listed/a.json && old listed/b.json
if setfacl -m u:61001:rw listed/a.json 2>/dev/null; then
  setfacl -d -m u:61003:rw listed
  check "an ACL" listed/a.json env
  check "no ACL, in a folder that hands one down" listed/b.json env
else
  skip "this file system has no ACLs"
fi

if unshare --mount true 2>/dev/null; then
  old source.json && touch mounted.json
  unshare --mount sh -c 'mount --bind source.json mounted.json && ./program convert new.json mounted.json'
  is_new source.json "a bind mount"
  old plain.json
  check "no /proc" plain.json unshare --mount sh -c 'mount -t tmpfs none /proc && exec "$@"' sh
else
  skip "no mounts can be made here"
fi

litter=$(find . -name '.dungeonlab-*' -o -path '*/recovery/*')
[[ -z $litter ]] || fail "left behind: $litter"
echo "saving.sh: passed"
