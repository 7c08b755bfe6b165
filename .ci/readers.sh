#!/bin/bash
# Gives each generated document to its real reader: dot, man, a JSON Schema validator and three
# shells. Needs Debian, and root if any of them is missing.
set -euo pipefail
cd "$(dirname "$0")/.."

packages=(graphviz man-db groff-base python3-jsonschema bash zsh fish)
if [[ $(dpkg-query -Wf '${db:Status-Status}\n' "${packages[@]}" 2>&1 | sort -u) != installed ]]; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${packages[@]}"
fi

cargo test --test manual readers:: -- --include-ignored
