#!/usr/bin/env bash
# Type-checks and lints the code for Windows and macOS. Nothing is linked or run.
set -euo pipefail
source "$(dirname "$0")/../packaging/tools.sh"
cd "$root"

for triple in x86_64-pc-windows-msvc aarch64-apple-darwin; do
  flags=
  has_rustup_target $triple || flags=--sysroot=$(from_conda "rust-std-$triple=$(rust_version)")
  RUSTFLAGS=$flags cargo clippy --locked --target $triple --features windowed -- -D warnings
done
echo "other-systems.sh: passed"
