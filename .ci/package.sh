#!/bin/bash
# Runs the README's first program as a new user would: in a crate outside the checkout, which depends
# first on the unpacked output of `cargo package`, and then on the checkout's last commit, by git.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR=$scratch/target

# expect OUTPUT [ARGUMENT...]
expect() {
    local wanted=$1 got
    shift
    got=$(cargo run --quiet -- "$@")
    if [[ $got != "$wanted" ]]; then
        echo "with arguments '$*', expected '$wanted' but got '$got'" >&2
        exit 1
    fi
}

# try NAME README [ARGUMENT OF CARGO ADD...]
try() (
    cargo new --quiet --vcs none "$scratch/$1"
    cd "$scratch/$1"
    awk '/^```/ && inside { exit } inside; /^```rust/ { inside = 1 }' "$2" >src/main.rs
    cargo add --quiet flagstone "${@:3}"
    expect 'turbo: true'
    expect 'turbo: false' --jitless
    echo "ok: $1"
)

cargo package --quiet --allow-dirty --no-verify
mkdir "$scratch/flagstone"
tar -xzf "$CARGO_TARGET_DIR"/package/flagstone-*.crate -C "$scratch/flagstone" --strip-components=1

try from-package "$scratch/flagstone/README.md" --path "$scratch/flagstone"
try from-git "$checkout/README.md" --git "file://$checkout" --rev "$(git rev-parse HEAD)"
