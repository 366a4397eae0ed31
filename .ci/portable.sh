#!/usr/bin/env bash
# Checks that plans, bounds and counted work are the same in WebAssembly as in the native build.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/tools.sh

levels=150
out=target/portable
build=(cargo build --locked --release --manifest-path .ci/portable/Cargo.toml --target-dir $out)
with_oldest_rust "${build[@]}" --bin native
with_oldest_rust "${build[@]}" --lib --target wasm32-unknown-unknown
$out/release/native $levels >$out/native.txt
node .ci/portable/wasm.mjs $out/wasm32-unknown-unknown/release/portable.wasm $levels >$out/wasm.txt
# A level with no plan has the fingerprint 0, and shows nothing.
[ "$(grep -vc ' 0$' $out/native.txt)" -gt $((levels / 2)) ]
diff $out/native.txt $out/wasm.txt
echo "$levels levels are planned the same in WebAssembly"
