#!/usr/bin/env bash
# Type-checks and lints both programs and all their tests for Windows. Nothing is linked or run.
# It needs the standard library for Windows, from rustup or else from conda-forge.
set -euo pipefail
cd "$(dirname "$0")/.."

target=x86_64-pc-windows-msvc
sysroot=$(rustc --print sysroot)
if [[ ! -d $sysroot/lib/rustlib/$target ]]; then
  version=$(rustc --version | cut -d ' ' -f 2)
  sysroot=$PWD/target/windows-std-$version
  if [[ ! -d $sysroot/lib/rustlib/$target ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "Skipping the check for Windows: run 'rustup target add $target', or install micromamba."
      exit 0
    fi
    micromamba create --yes --quiet --no-deps --prefix "$sysroot" --channel conda-forge \
      "rust-std-$target=$version"
  fi
fi

# ring and SQLite would need a C compiler for Windows, although a check uses none of its output.
# So ring's build script is overridden by its `links` key, and SQLite is said to be installed.
ring=$(cargo pkgid ring)
ring=${ring##*@}
LIBSQLITE3_SYS_USE_PKG_CONFIG=1 SQLITE3_LIB_DIR=$sysroot SQLITE3_NO_PKG_CONFIG=1 \
  CARGO_ENCODED_RUSTFLAGS="--sysroot=$sysroot" \
  cargo clippy --locked --workspace --all-targets --target "$target" \
  --config "target.$target.ring_core_${ring//./_}_.rustc-link-lib=[]" -- -D warnings
