#!/usr/bin/env bash
# Runs flagstone on every target, and in every kind of host, that it supports.
#
#   .ci/targets.sh [STEP...]        # all steps by default
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/install.sh
source .ci/toolchains.sh

STEPS=(host aarch64 i686 windows wasi compiled_only races allocator plugin linking c_host
    cortex_m firmware lints firmware_size)
BOOT_LINE='name=attic low_power channel=20'
OUT=${CARGO_TARGET_DIR:-$PWD/target}/cross

fail() {
    echo "targets.sh: $*" >&2
    exit 1
}

# expect STATUS PATTERN COMMAND...: the command exits so, and its output matches the pattern.
expect() {
    local wanted=$1 pattern=$2 output status=0
    output=$("${@:3}" 2>&1) || status=$?
    echo "$output"
    [[ $status == "$wanted" ]] || fail "'${*:3}' exited with $status, not $wanted"
    [[ $output =~ $pattern ]] || fail "'${*:3}' did not print /$pattern/"
}

# within PACKAGE TARGET CARGO-ARGS...
within() (
    cd "$1"
    cross "${@:2}"
)

portable() {
    within tests/hosts/portable "$@"
}

# run_on TARGET LEVEL: the tests pass, and real arguments reach a freeze of that level.
run_on() {
    portable "$1" test -q --test '*'
    expect 0 "-5 größe😀 a b/é $2" \
        portable "$1" run -q --bin probe -- --number=-5 --text=größe😀 --file 'a b/é'
}

host() { run_on host '(protected|sealed)'; }
i686() { run_on i686 protected; }
windows() { run_on windows protected; }
wasi() { run_on wasi logical; }

aarch64() {
    local size
    for size in 4k 16k 64k; do
        run_on "aarch64-$size" '(protected|sealed)'
    done
}

compiled_only() {
    portable macos check -q --all-targets
    portable wasm build -q --bin probe
    within examples/firmware thumbv6m check -q -p flagstone
}

races() {
    portable tsan test -q --test freeze races::
}

allocator() {
    local run=(portable host run -q --bin allocator) profile
    profile=$(printf '%5000s' '' | tr ' ' x)
    HEAP_OPTIONS="--limit=1m --paranoid --classes=16,64 --label=start --profile=$profile" \
        expect 0 'limited: true, fill: Some.165., classes: .16, 64., profile: 5000' "${run[@]}"
    HEAP_OPTIONS='' expect 0 'limited: false, fill: None' "${run[@]}"
    HEAP_OPTIONS=--limt=1m expect 2 'did you mean --limit' "${run[@]}"
    HEAP_OPTIONS=--limit=much expect 2 'much' "${run[@]}"
    HEAP_OPTIONS='--paranoid --fill=0' expect 2 'implied by --paranoid' "${run[@]}"
}

plugin() {
    within tests/hosts/plugin host test -q
}

# Fat LTO and panic=abort, with unused sections dropped.
linking() {
    local link value probe=$OUT/host/x86_64-unknown-linux-gnu/squeezed/probe
    for link in dynamic static; do
        local flags=('-Clink-arg=-Wl,--gc-sections')
        [[ $link == dynamic ]] || flags+=(-Ctarget-feature=+crt-static -Crelocation-model=static)
        portable host rustc -q --profile squeezed --bin probe -- "${flags[@]}"
        [[ $link == dynamic ]] || expect 1 'not a dynamic' ldd "$probe"
        expect 0 '7 young  (protected|sealed)' "$probe" --number=7 --text=young
        for value in number text; do
            expect $((128 + 11)) '7 young' "$probe" --number=7 --text=young --write=$value
        done
    done
}

c_host() {
    local built=$OUT/host/x86_64-unknown-linux-gnu/debug
    local host=$built/interpreter
    within examples/c-host host test -q
    within examples/c-host host build -q
    gcc -Wall -Wextra -Werror -Wl,--gc-sections examples/c-host/interpreter.c "$built/libjit.a" \
        -o "$host"
    expect 0 '^interpreted.compiled.compiled .traced.$' \
        "$host" --jit-call-threshold=2 call call jit-trace call
    expect 0 '^compiled$' "$host" --jit-eager call
    expect 0 'jit-code-size=<size>.*generated code. .default: 48MiB' "$host" --help
    expect 1 'call-threshold is frozen' "$host" jit-call-threshold=5
    expect 2 'did you mean --eager' "$host" --jit-eagre
    expect 2 'implied by --eager' "$host" --jit-eager --jit-call-threshold=5
}

cortex_m() {
    within tests/hosts/cortex-m thumbv7m run -q --release
}

# boot LINE CARGO-ARGS...
boot() {
    within examples/firmware thumbv7m run -q --release "${@:2}" -- -append "$1"
}

firmware() {
    local features fault='writing to ([0-9]+).the MPU stopped a write to ([0-9]+)'
    for features in help,messages ''; do
        expect 0 "attic: 8 MHz, channel 20, -12 dBm.$fault" boot "$BOOT_LINE" --features "$features"
        [[ ${BASH_REMATCH[1]} == "${BASH_REMATCH[2]}" ]] || fail "the fault was at another address"
    done
    expect 0 'channel=15: The IEEE' boot help --features help,messages
    expect 1 'error: .*channel.*26' boot channel=27 --features help,messages
    expect 1 'error: .*implied by.*recovery' boot 'recovery radio' --features help,messages
    expect 1 'error: out of range: channel' boot channel=27
    expect 1 'error: contradiction: radio' boot 'recovery radio'
    ! grep -q 'The IEEE' "$OUT/thumbv7m/thumbv7m-none-eabi/release/firmware" ||
        fail "help text is in a build without it"
}

# The firmware builds only for its own target.
lints() {
    local package
    for package in tests/hosts/cortex-m examples/firmware; do
        within "$package" thumbv7m clippy -q --release --all-features -- -D warnings
    done
}

# measure BINARY CARGO-ARGS...: prints its flash, static RAM and peak stack in bytes.
measure() {
    local stack
    stack=$(boot "$BOOT_LINE" --bin "$@" | sed -n 's/^stack: \([0-9]*\).*/\1/p')
    "$CROSS_RUST"/lib/rustlib/x86_64-unknown-linux-gnu/bin/llvm-size \
        "$OUT/thumbv7m/thumbv7m-none-eabi/release/$1" |
        awk -v stack="$stack" 'NR == 2 { print $1 + $2, $2 + $3, stack }'
}

# The limits are on what flagstone adds: the whole image, less the same firmware without it.
firmware_size() {
    local whole base talkative
    read -ra talkative <<<"$(measure firmware --features help,messages)"
    read -ra whole <<<"$(measure firmware)"
    read -ra base <<<"$(measure baseline)"
    ((${#whole[@]} == 3 && ${#base[@]} == 3)) || fail "the firmware could not be measured"
    local cost=($((whole[0] - base[0])) $((whole[1] - base[1])) $((whole[2] - base[2])))
    printf '%-18s %8s %11s %8s\n' bytes flash 'static RAM' stack \
        'help and messages' "${talkative[@]}" \
        'whole image' "${whole[@]}" 'without flagstone' "${base[@]}" flagstone "${cost[@]}"
    ((cost[0] <= 16384)) || fail "flagstone takes more than 16 KB of flash"
    ((cost[1] <= 512)) || fail "flagstone takes more than 512 bytes of static RAM"
}

export CARGO_PROFILE_DEV_DEBUG=false
install_toolchains
ulimit -c 0
(($#)) || set -- "${STEPS[@]}"
for step; do
    [[ " ${STEPS[*]} " == *" $step "* ]] || fail "no step '$step'; there are: ${STEPS[*]}"
    echo "== $step (at $SECONDS s)"
    "$step"
done
