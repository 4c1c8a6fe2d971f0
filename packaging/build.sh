#!/usr/bin/env bash
# Builds the packages of the named systems into target/packages. Those for `linux` and `windows` are
# built on Debian or Ubuntu, and that for `macos` on a Mac. PROFILE=dev packs a debug build.
set -euo pipefail
source "$(dirname "$0")/tools.sh"
cd "$root"
umask 022

profile=${PROFILE:-release}
built=${profile/dev/debug}
version=$(cargo pkgid | sed 's/.*[#@]//')
packages=$target/packages
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$packages"

# Prints the licence of each crate that is linked into the program for a target.
crate_notices() {
  local name release licence file
  cargo tree --locked --target "$1" --edges normal,no-proc-macro --prefix none --format '{p} {l}' --no-dedupe |
    grep -v '^dungeonlab ' | sort -u | while read -r name release licence; do
    printf '\n==== %s %s: %s ====\n\n' "$name" "$release" "$licence"
    for file in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$name-${release#v}"/{LICEN[CS]E,COPYING,COPYRIGHT,NOTICE}*; do
      if [[ -f $file ]]; then cat "$file"; fi
    done
  done
}

# Puts the manual, and the notices that go with the program for a target, into a folder.
add_documents() {
  mkdir -p "$1"
  cp -R README.md docs assets/notices "$1"
  crate_notices "$2" >"$1/notices/crates.txt"
}

# Fails unless a Windows program has its resources. A build that lacks them only warns.
check_resources() {
  local headers resource
  headers=$(x86_64-w64-mingw32-objdump -p "$1")
  for resource in 0x00000e:icon 0x000010:version 0x000018:manifest; do
    grep -q "Entry: ID: ${resource%:*}" <<<"$headers" || fail "$1 has no ${resource#*:}"
  done
}

linux() {
  need dpkg-dev binutils
  cargo build --locked --profile "$profile"
  local tree=$stage/debian/dungeonlab program=$target/$built/dungeonlab
  local share=$tree/usr/share
  install -D --strip "$program" "$tree/usr/bin/dungeonlab"
  install -Dm644 -t "$share/applications" packaging/linux/dungeonlab.desktop
  install -Dm644 -t "$share/metainfo" packaging/linux/*.metainfo.xml
  install -Dm644 -t "$share/icons/hicolor/scalable/apps" assets/dungeonlab.svg
  mkdir -p "$share"/{man/man1,bash-completion/completions,zsh/vendor-completions,fish/vendor_completions.d}
  "$program" man-pages "$share/man/man1"
  gzip -9n "$share"/man/man1/*
  "$program" completions bash >"$share/bash-completion/completions/dungeonlab"
  "$program" completions zsh >"$share/zsh/vendor-completions/_dungeonlab"
  "$program" completions fish >"$share/fish/vendor_completions.d/dungeonlab.fish"
  add_documents "$share/doc/dungeonlab" "$(rustc --print host-tuple)"

  local archive architecture linked
  archive=dungeonlab-$version-linux-$(uname -m)
  # It lists no folder, so that unpacking it leaves the user's own as they are, with their modes and links.
  (cd "$tree/usr" && find bin share -type f | sort |
    tar -czf "$packages/$archive.tar.gz" --owner=0 --group=0 --transform "s,^,$archive/," --files-from -)

  # dpkg-shlibdeps wants a source package's control file, though it reads nothing from it.
  touch "$stage/debian/control"
  linked=$(cd "$stage" && dpkg-shlibdeps -O "$tree/usr/bin/dungeonlab")
  architecture=$(dpkg --print-architecture)
  mkdir "$tree/DEBIAN"
  sed -e "s/@VERSION@/$version/; s/@ARCHITECTURE@/$architecture/; s/@LINKED@/${linked#*=}/" \
    -e "s/@SIZE@/$(du -sk "$tree/usr" | cut -f 1)/" packaging/linux/control >"$tree/DEBIAN/control"
  (cd "$tree" && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)
  dpkg-deb --root-owner-group --build "$tree" "$packages/dungeonlab_${version}_$architecture.deb"
}

windows() {
  need nsis zip
  cargo_for_windows build --profile "$profile" --features windowed
  local name=dungeonlab-$version-windows-x86_64 programs=$target/$WINDOWS/$built
  # The program that is for a double click is the only one in sight.
  install -D "$programs/dungeonlabw.exe" "$stage/$name/Dungeon Lab.exe"
  install -D "$programs/dungeonlab.exe" "$stage/$name/bin/dungeonlab.exe"
  check_resources "$stage/$name/Dungeon Lab.exe"
  add_documents "$stage/$name" $WINDOWS
  rm -f "$packages/$name.zip"
  (cd "$stage" && zip -qr "$packages/$name.zip" "$name")

  # The uninstaller names each file, so that it leaves whatever the user has put among them.
  (cd "$stage/$name" && find . -mindepth 1 -depth \
    \( -type d -printf 'RMDir' -o -printf 'Delete' \) -printf ' "$INSTDIR/%P"\n') | tr / '\134' >"$stage/removal.nsh"
  makensis -V2 -WX -DVERSION="$version" -DNUMBERS="${version%%[-+]*}" -DFILES="$stage/$name" \
    -DREMOVAL="$stage/removal.nsh" -DOUT="$packages/$name-setup.exe" packaging/windows/installer.nsi
}

macos() {
  [[ $(uname) == Darwin ]] || fail "the package for macOS is built on a Mac"
  local app="$stage/Dungeon Lab.app" triple programs=()
  for triple in {aarch64,x86_64}-apple-darwin; do
    rustup target add "$triple"
    MACOSX_DEPLOYMENT_TARGET=11.0 cargo build --locked --profile "$profile" --target "$triple"
    programs+=("$target/$triple/$built/dungeonlab")
  done
  mkdir -p "$app/Contents/MacOS"
  lipo -create -output "$app/Contents/MacOS/dungeonlab" "${programs[@]}"
  sed "s/@VERSION@/$version/" packaging/macos/Info.plist >"$app/Contents/Info.plist"
  add_documents "$app/Contents/Resources" aarch64-apple-darwin
  cp packaging/macos/dungeonlab.icns "$app/Contents/Resources"
  # Apple's processors run nothing unsigned, and this signature names nobody.
  codesign --force --sign - "$app"
  ditto -c -k --keepParent "$app" "$packages/dungeonlab-$version-macos.zip"
}

(($#)) || { if [[ $(uname) == Darwin ]]; then set -- macos; else set -- linux windows; fi; }
for system in "$@"; do
  case $system in
    linux) linux ;;
    windows) windows ;;
    macos) macos ;;
    *) fail "usage: $0 [linux] [windows] [macos]" ;;
  esac
done
ls -l "$packages"
