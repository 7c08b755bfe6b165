# shellcheck shell=bash
# Cross toolchains, for Debian 12 on x86-64.
#
#   source .ci/install.sh; source .ci/toolchains.sh
#   install_toolchains                # needs root and micromamba; quick when all is there
#   cross TARGET CARGO-ARGS...        # for example: cross aarch64-16k test --lib
#
#   TARGET                  Rust target                runs under
#   host                    x86_64-unknown-linux-gnu   natively
#   tsan                    x86_64-unknown-linux-gnu   ThreadSanitizer
#   aarch64-{4k,16k,64k}    aarch64-unknown-linux-gnu  qemu-user, with that page size
#   i686                    i686-unknown-linux-gnu     qemu-user
#   windows                 x86_64-pc-windows-gnu      Wine
#   wasi                    wasm32-wasip1              Node
#   thumbv7m                thumbv7m-none-eabi         qemu-system-arm, with semihosting
#   thumbv6m                thumbv6m-none-eabi         (check only)
#   macos                   aarch64-apple-darwin       (check only)
#   wasm                    wasm32-unknown-unknown     (build only)
#
# Output goes to target/cross/. A program under qemu-user cannot start another directly, so
# a test that runs a child puts the words of $CROSS_RUNNER, if there are any, before its path.

CROSS_RUST_VERSION=1.94.0
CROSS_RUST=$TOOLS/rust-$CROSS_RUST_VERSION
CROSS_FILES=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

install_toolchains() {
    local packages=(gcc libc6-dev qemu-user qemu-system-arm
        gcc-aarch64-linux-gnu libc6-dev-arm64-cross gcc-i686-linux-gnu libc6-dev-i386-cross
        gcc-mingw-w64-x86-64 wine wine64 wasi-libc)
    command -v node >/dev/null || packages+=(nodejs)
    install_debian "${packages[@]}" &&
        install_rust "$CROSS_RUST_VERSION" rust-src \
            rust-std-aarch64-{unknown-linux-gnu,apple-darwin} rust-std-wasm32-unknown-unknown &&
        exclusively wine _install_wine
}

_install_wine() {
    local dll=$TOOLS/wine/drive_c/windows/system32/bcryptprimitives.dll
    [[ -f $dll ]] && return
    WINEPREFIX=$TOOLS/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' \
        wineboot --init &&
        x86_64-w64-mingw32-gcc -shared -O2 -o "$dll" "$CROSS_FILES/bcryptprimitives.c" -ladvapi32
}

# The body is a subshell, so nothing that it exports reaches the caller.
cross() (
    local name=${1-} triple linker='' runner='' std='' flags='' dir
    dir=$name
    case $name in
    host) triple=x86_64-unknown-linux-gnu linker=gcc ;;
    tsan)
        triple=x86_64-unknown-linux-gnu linker=gcc std=std
        flags="-Zsanitizer=thread --cfg flagstone_tsan"
        export TSAN_OPTIONS="halt_on_error=1 ${TSAN_OPTIONS-}"
        ;;
    aarch64-4k | aarch64-16k | aarch64-64k)
        local kib=${name#aarch64-}
        triple=aarch64-unknown-linux-gnu linker=aarch64-linux-gnu-gcc dir=aarch64
        export CROSS_PAGE_SIZE=$((${kib%k} * 1024))
        # With pages larger than the host's, std's backtraces crash under qemu-user 7.2.
        export RUST_BACKTRACE=0
        runner="qemu-aarch64 -L /usr/aarch64-linux-gnu -p $CROSS_PAGE_SIZE"
        ;;
    i686)
        triple=i686-unknown-linux-gnu linker=i686-linux-gnu-gcc std=std
        runner="qemu-i386 -L /usr/i686-linux-gnu"
        ;;
    windows)
        triple=x86_64-pc-windows-gnu linker=x86_64-w64-mingw32-gcc std=std runner=wine
        export WINEPREFIX=$TOOLS/wine WINEDEBUG=-all LC_ALL=C.UTF-8
        export WINEDLLOVERRIDES=winedbg.exe= # the debugger would replace a crash's exit code
        ;;
    wasi)
        triple=wasm32-wasip1 std=std,panic_abort
        flags="-Lnative=/usr/lib/wasm32-wasi"
        # With fast API calls, Node 20 crashes when a program that uses WASI grows its memory.
        runner="node --no-warnings --no-turbo-fast-api-calls $CROSS_FILES/wasi.mjs"
        ;;
    thumbv7m)
        triple=thumbv7m-none-eabi std=core,alloc
        runner="timeout 60 qemu-system-arm -machine lm3s6965evb -display none"
        runner+=" -monitor none -serial none -semihosting-config enable=on,target=native -kernel"
        ;;
    thumbv6m) triple=thumbv6m-none-eabi std=core,alloc ;;
    macos) triple=aarch64-apple-darwin ;;
    wasm) triple=wasm32-unknown-unknown ;;
    *)
        echo "cross: unknown target '$name'; see the list in $CROSS_FILES/toolchains.sh" >&2
        return 2
        ;;
    esac
    shift
    if [[ ! -f $CROSS_RUST/.installed ]]; then
        echo "cross: run install_toolchains first" >&2
        return 1
    fi

    local key=${triple^^}
    key=CARGO_TARGET_${key//-/_}
    [[ -z $linker ]] || export "${key}_LINKER=$linker"
    [[ -z $runner ]] || export "${key}_RUNNER=$runner"
    [[ -z $std ]] || export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=$std
    # RUSTFLAGS would replace the target's flags, here and in .cargo/config.toml; these add up.
    export "${key}_RUSTFLAGS=$flags ${RUSTFLAGS-}"
    if [[ -n $runner ]]; then
        # Under a runner, merged doctests would share one process, and so its global state.
        flags+=" -Zunstable-options --merge-doctests=no"
        export RUSTC_BOOTSTRAP=1
    fi
    export "${key}_RUSTDOCFLAGS=$flags ${RUSTDOCFLAGS-}"
    unset RUSTFLAGS RUSTDOCFLAGS
    export PATH=$CROSS_RUST/bin:$PATH CARGO_BUILD_TARGET=$triple CROSS_RUNNER=''
    [[ $runner != qemu-* ]] || CROSS_RUNNER=$runner
    export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$CROSS_FILES/../target}/cross/$dir
    ulimit -c 0 # qemu-user writes a core file for every deliberate fault
    cargo "$@" || return # as the last command, a fatal signal makes bash print this whole body
)
