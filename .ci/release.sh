#!/usr/bin/env bash
# Uses the committed crate as a stranger would: from its package, and from a git URL.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

export CARGO_TARGET_DIR="$checkout/target/stranger"
cargo package --locked -p huarong
package=$(ls -t "$CARGO_TARGET_DIR"/package/huarong-*.crate | head -n 1)
# Little over the source and the manual, so that no test data or screenshot slips in.
[ "$(wc -c <"$package")" -lt 380000 ] || { echo "$package is too large"; exit 1; }
mkdir "$work/package"
tar -xzf "$package" -C "$work/package" --strip-components 1

# depend NAME CARGO_SOURCE_OPTION...
depend() {
    cargo new --quiet --vcs none "$work/from-$1"
    cd "$work/from-$1"
    shift
    cargo add --quiet huarong "$@"
    awk '/^```$/ { inside = 0 } inside { print } /^```rust$/ && !seen++ { inside = 1 }' "$checkout/README.md" >src/main.rs
    cargo run --quiet | grep '^28 moves: '
}
depend package --path "$work/package"
depend git --git "file://$checkout" --rev "$(git -C "$checkout" rev-parse HEAD)"

# This checks that it installs and runs, which needs little optimisation.
CARGO_PROFILE_RELEASE_OPT_LEVEL=1 cargo install --locked --quiet --root "$work" --features cli --path "$work/package"
huarong=$work/bin/huarong
[ "$("$huarong" solve "$checkout/examples/data/sample.txt" | xargs)" = "1 43 33 0" ]

echo "Five million queries within 256 MiB"
awk 'BEGIN { print "2 3 5000000\n111\n111"; for (i = 0; i < 5000000; i++) print "1 1 1 2 1 3" }' >"$work/many.txt"
[ "$(ulimit -v 262144 && RAYON_NUM_THREADS=2 "$huarong" solve "$work/many.txt" | grep -c '^5$')" = 5000000 ]
