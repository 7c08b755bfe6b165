# shellcheck shell=bash
# Installs what the checks need, on Debian 12 for x86-64. Each function is quick when all is there.
# They take turns, so several steps can call them at once.

TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/flagstone
mkdir -p "$TOOLS"

# exclusively LOCK COMMAND...
exclusively() (
    exec 9>"$TOOLS/$1.lock"
    flock 9
    # A server that the command leaves behind must not inherit the lock.
    "${@:2}" 9>&-
)

# install_debian PACKAGE...: needs root if any is missing.
install_debian() {
    [[ -z $(_missing_debian "$@") ]] || exclusively apt _install_debian "$@"
}

_missing_debian() {
    local package
    for package; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            echo "$package"
    done
}

_install_debian() {
    local missing
    mapfile -t missing < <(_missing_debian "$@")
    ((${#missing[@]})) || return 0
    apt-get update -qq &&
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
            -o DPkg::Lock::Timeout=300 -o DPkg::Options::=--force-unsafe-io "${missing[@]}" >/dev/null
}

# install_rust VERSION [COMPONENT...]: conda-forge's build, in $TOOLS/rust-VERSION.
install_rust() {
    local packages=(rust "${@:2}")
    exclusively conda _install_conda "$TOOLS/rust-$1" "${packages[@]/%/=$1}"
}

# _install_conda FOLDER PACKAGE...
_install_conda() {
    [[ $(cat "$1/.installed" 2>/dev/null) == "${*:2}" ]] && return
    if ! command -v micromamba >/dev/null; then
        echo "install.sh: micromamba must be on PATH to install ${*:2}" >&2
        return 1
    fi
    rm -rf "$1" &&
        micromamba create -y -q -p "$1" --override-channels -c conda-forge "${@:2}" &&
        echo "${*:2}" >"$1/.installed"
}

# install_python PACKAGE...: in the virtual environment $TOOLS/python.
install_python() {
    [[ -x $TOOLS/python/bin/pip ]] || python3 -m venv "$TOOLS/python"
    "$TOOLS/python/bin/pip" install --quiet --disable-pip-version-check "$@"
}
