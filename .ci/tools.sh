# Installs the tools that .ci/run needs beyond stable Rust. Source it from the top of the checkout.

tools="${XDG_CACHE_HOME:-$HOME/.cache}/huarong-ci"

# need COMMAND DEBIAN_PACKAGE
need() {
    command -v "$1" >/dev/null && return
    if [ -z "${CI:-}" ] && [ "$(id -u)" != 0 ]; then
        echo "$1 is missing: install it (on Debian, the package $2) and run this again" >&2
        exit 1
    fi
    local apt=(apt-get)
    [ "$(id -u)" = 0 ] || apt=(sudo apt-get)
    "${apt[@]}" update -qq
    "${apt[@]}" install -y -qq "$2"
}

# Runs a command with the oldest supported Rust, and its WebAssembly target.
with_oldest_rust() {
    local version=1.85.0 target=wasm32-unknown-unknown
    if command -v micromamba >/dev/null; then
        [ -x "$tools/rust-$version/bin/cargo" ] ||
            micromamba create -y -q -p "$tools/rust-$version" -c conda-forge "rust=$version" "rust-std-$target=$version"
        PATH="$tools/rust-$version/bin:$PATH" "$@"
    else
        rustup toolchain install "$version" --profile minimal --target "$target"
        rustup run "$version" "$@"
    fi
}
