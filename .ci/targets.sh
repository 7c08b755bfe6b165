#!/usr/bin/env bash
# Runs flagstone on every target and in every host that docs/targets.md lists.
#
#   .ci/targets.sh [STEP...]        # all steps by default
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/toolchains.sh

STEPS=(firmware firmware_size)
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

# boot LINE CARGO-ARGS...
boot() (
    cd examples/firmware
    cross thumbv7m run -q --release "${@:2}" -- -append "$1"
)

firmware() {
    local features line='name=attic low_power channel=20'
    for features in help ''; do
        expect 0 'attic: 8 MHz, channel 20, -12 dBm.writing to ([0-9]+).the MPU stopped a write to ([0-9]+)' \
            boot "$line" --features "$features"
        [[ ${BASH_REMATCH[1]} == "${BASH_REMATCH[2]}" ]] || fail "the fault was at another address"
        expect 1 'error: .*channel.*26' boot channel=27 --features "$features"
        expect 1 'error: .*recovery' boot 'recovery radio' --features "$features"
        [[ -z $features ]] || expect 0 'channel=15: The IEEE' boot help --features help
    done
    ! grep -q 'The IEEE' "$OUT/thumbv7m/thumbv7m-none-eabi/release/firmware" ||
        fail "help text is in a build without it"
}

# measure BINARY: prints its flash, static RAM and peak stack in bytes.
measure() {
    local stack
    stack=$(boot 'name=attic low_power channel=20' --bin "$1" | sed -n 's/^stack: \([0-9]*\).*/\1/p')
    "$CROSS_RUST"/lib/rustlib/x86_64-unknown-linux-gnu/bin/llvm-size \
        "$OUT/thumbv7m/thumbv7m-none-eabi/release/$1" |
        awk -v stack="$stack" 'NR == 2 { print $1 + $2, $2 + $3, stack }'
}

# The limits are on what flagstone adds: the whole image, less the same firmware without it.
firmware_size() {
    local whole base
    read -ra whole <<<"$(measure firmware)"
    read -ra base <<<"$(measure baseline)"
    ((${#whole[@]} == 3 && ${#base[@]} == 3)) || fail "the firmware could not be measured"
    local cost=($((whole[0] - base[0])) $((whole[1] - base[1])) $((whole[2] - base[2])))
    printf '%-18s %8s %11s %8s\n' bytes flash 'static RAM' stack \
        'whole image' "${whole[@]}" 'without flagstone' "${base[@]}" flagstone "${cost[@]}"
    ((cost[0] <= 16384)) || fail "flagstone takes more than 16 KB of flash"
    ((cost[1] <= 512)) || fail "flagstone takes more than 512 bytes of static RAM"
}

install_toolchains
(($#)) || set -- "${STEPS[@]}"
for step; do
    [[ " ${STEPS[*]} " == *" $step "* ]] || fail "no step '$step'; there are: ${STEPS[*]}"
    echo "== $step (at $SECONDS s)"
    "$step"
done
