#!/usr/bin/env bash
# Compiles for Windows, with the oldest supported Rust and for the browser, and installs what the browser
# tests need.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/tools.sh

need chromium chromium
need firefox-esr firefox-esr
need npm npm

windows=x86_64-pc-windows-msvc
with_rust 1.95.0 $windows cargo check --locked -p huarong --features cli --target $windows --target-dir target/windows
with_oldest_rust cargo check --locked -p huarong --target-dir target/oldest

# As build.sh, whose second step needs a newer Rust.
cd examples/web
with_oldest_rust cargo build --locked --release --target wasm32-unknown-unknown --target-dir target
cargo run --locked --manifest-path bind/Cargo.toml --target-dir target/bind
npm ci
