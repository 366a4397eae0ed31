#!/usr/bin/env bash
# Builds pkg/ for the page. The first run fetches the WebAssembly target.
set -euo pipefail
cd "$(dirname "$0")"

target=wasm32-unknown-unknown
[ -d "$(rustc --print target-libdir --target $target)" ] || rustup target add $target
cargo build --locked --release --target $target --target-dir target
cargo run --locked --manifest-path bind/Cargo.toml --target-dir target/bind
