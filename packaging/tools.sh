# shellcheck shell=bash
# Getting the tools that the packages and the tests need.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
target=$(cd "$root" && mkdir -p "${CARGO_TARGET_DIR:-target}" && cd "${CARGO_TARGET_DIR:-target}" && pwd)
WINDOWS=x86_64-pc-windows-gnu

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

apt_get() {
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -y -qq "$@" >/dev/null
}

is_installed() {
  dpkg-query -W -f '${Status}' "$1" 2>/dev/null | grep -q 'ok installed'
}

# Installs those of the named Debian packages that are missing.
need() {
  local package missing=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  apt_get update
  apt_get install --no-install-recommends "${missing[@]}"
}

# Installs one package of conda-forge into the target folder, and prints where.
from_conda() {
  local folder=$target/conda/${1//=/-}
  command -v micromamba >/dev/null || fail "$1 can't be had without micromamba"
  [[ -d $folder ]] || micromamba create --yes --quiet --no-deps --channel conda-forge --prefix "$folder" "$1" >&2
  echo "$folder"
}

rust_version() {
  rustc --version | cut -d ' ' -f 2
}

has_rustup_target() {
  rustup target add "$1" >/dev/null 2>&1
}

# Runs a cargo command for Windows. Where rustup lacks that target, the standard library is built
# from its source, and so are the two start-up objects that the linker wants.
cargo_for_windows() {
  need gcc-mingw-w64-x86-64-win32
  if has_rustup_target $WINDOWS; then
    cargo "$1" --locked --target $WINDOWS "${@:2}"
    return
  fi
  local library objects=$target/conda/rtstartup name
  library=$(from_conda "rust-src=$(rust_version)")/lib/rustlib/src/rust/library
  mkdir -p "$objects"
  for name in rsbegin rsend; do
    RUSTC_BOOTSTRAP=1 rustc --target $WINDOWS --emit=obj -o "$objects/$name.o" "$library/rtstartup/$name.rs"
  done
  RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$library CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUSTFLAGS="-L $objects" \
    cargo "$1" --locked --target $WINDOWS -Zbuild-std=std,panic_unwind "${@:2}"
}
