#!/usr/bin/env bash
# Installs the Debian package with apt, starts it from its menu entry, and removes it.
set -euo pipefail
source "$(dirname "$0")/screen.sh"
need libglib2.0-bin
! is_installed dungeonlab || fail "this would remove the dungeonlab that is installed"

rm -f "$target"/packages/dungeonlab{_*.deb,-*-linux-*.tar.gz}
PROFILE=${PROFILE:-dev} DPKG_DEB_COMPRESSOR_LEVEL=0 "$root/packaging/build.sh" linux >/dev/null
echo '[[-2,-3,3],[-5,-10,1],[10,30,-5]]' >"my level.json"

mkdir -m 700 share linked
ln -s linked bin
tar -xzf "$target"/packages/dungeonlab-*-linux-*.tar.gz --strip-components=1
[[ -L bin && $(stat -c %a share) == 700 ]] || fail "the archive changed the user's own folders"
grep -A 30 '== serde_json ' share/doc/dungeonlab/notices/crates.txt >notice
grep -q 'Apache License' notice || fail "a crate's licence is missing"
[[ $(bin/dungeonlab solve "my level.json") == 7 ]] || fail "the archive's program is wrong"
zgrep -q 'starting HP' share/man/man1/dungeonlab-solve.1.gz || fail "solve has no manual page"

trap 'apt_get remove dungeonlab 2>/dev/null || true; clean_up' EXIT
apt_get install --no-install-recommends "$target"/packages/dungeonlab_*.deb
PATH=/usr/bin:$PATH gio launch /usr/share/applications/dungeonlab.desktop "$work/my level.json" >app.log 2>&1
has_title "my level.json — Dungeon Lab"
wmctrl -c "Dungeon Lab"
has_no_window() { [[ -z $(wmctrl -l) ]]; }
await "the window did not close" has_no_window

completed=$(bash -c 'source /usr/share/bash-completion/completions/dungeonlab
  COMP_WORDS=(dungeonlab ver) COMP_CWORD=1 && _dungeonlab dungeonlab ver dungeonlab && echo "${COMPREPLY[*]}"')
[[ $completed == verify ]] || fail "bash completed ver as: $completed"

dpkg --listfiles dungeonlab | grep dungeonlab >installed
apt_get remove dungeonlab
while read -r file; do
  [[ ! -e $file ]] || fail "$file was left behind"
done <installed
echo "packages.sh: passed"
