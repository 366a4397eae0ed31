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

# with_rust VERSION TARGET COMMAND...
with_rust() {
    local version=$1 target=$2
    shift 2
    if command -v micromamba >/dev/null; then
        local prefix=$tools/rust-$version
        [ -d "$prefix/lib/rustlib/$target" ] ||
            micromamba create -y -q -p "$prefix" -c conda-forge "rust=$version" "rust-std-$target=$version"
        PATH="$prefix/bin:$PATH" "$@"
    else
        rustup toolchain install "$version" --profile minimal --target "$target"
        rustup run "$version" "$@"
    fi
}

with_oldest_rust() { with_rust 1.85.0 wasm32-unknown-unknown "$@"; }
