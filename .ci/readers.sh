#!/bin/bash
# Gives each generated document to its real reader: dot, man, a JSON Schema validator and three
# shells. Needs Debian, and root if any of them is missing.
set -euo pipefail
cd "$(dirname "$0")/.."

missing=()
for package in graphviz man-db groff-base python3-jsonschema zsh fish; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
        missing+=("$package")
done
if ((${#missing[@]})); then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
fi

cargo test --test manual readers:: -- --include-ignored
