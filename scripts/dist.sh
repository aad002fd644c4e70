#!/usr/bin/env bash
# Builds the download for this machine: target/dist/craps-TARGET-vVERSION.tar.gz and its checksum.
# The archive and its folder are named as cargo-binstall expects.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --locked --profile dist -p craps -p craps-server -p craps-manuals --target-dir target
cd target/dist
name="craps-$(rustc --print host-tuple)-v$(./craps --version | cut -d ' ' -f 2)"
rm -rf "$name"
mkdir "$name"
cp craps craps-server ../../README.md "$name"
cp -R ../../docs ../../examples "$name"
./craps-manuals "$name"

# GNU tar and the bsdtar of macOS name these options differently.
if [[ $(tar --version) == *bsdtar* ]]; then owner=(--uid 0 --gid 0); else owner=(--owner=0 --group=0); fi
tar -czf "$name.tar.gz" "${owner[@]}" --numeric-owner "$name"
if command -v sha256sum >/dev/null; then sum=(sha256sum); else sum=(shasum -a 256); fi
"${sum[@]}" "$name.tar.gz" >"$name.tar.gz.sha256"
echo "$PWD/$name.tar.gz"

if [[ $name == *linux-gnu* ]]; then
  needed=$(objdump -T craps craps-server | grep -o 'GLIBC_[0-9.]*' | sort -uV | tail -n 1)
  echo "It needs glibc ${needed#GLIBC_} or later."
fi
