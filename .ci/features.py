#!/usr/bin/env python3
"""Checks the library with no feature, with each alone and with each pair. A warning is an error.

A pair in which one feature implies the other is the same build as that feature alone.
"""
import subprocess
import sys
import tomllib
from itertools import combinations
from pathlib import Path

MANIFEST = Path(__file__).resolve().parent.parent / "Cargo.toml"
FEATURES: dict[str, list[str]] = tomllib.loads(MANIFEST.read_text())["features"]


def implied(feature: str) -> set[str]:
    return {feature}.union(*(implied(other) for other in FEATURES[feature] if other in FEATURES))


def passes(subcommand: list[str], *features: str) -> bool:
    command = ["cargo", *subcommand, "--quiet", "--lib", f"--manifest-path={MANIFEST}"]
    command += ["--no-default-features", f"--features={','.join(features)}", "--", "-Dwarnings"]
    succeeded = subprocess.run(command).returncode == 0
    if not succeeded:
        print(f"failed with the features {list(features)}", flush=True)
    return succeeded


def main() -> int:
    names = sorted(FEATURES.keys() - {"default"})
    pairs = [(a, b) for a, b in combinations(names, 2) if not (a in implied(b) or b in implied(a))]
    results = [passes(["clippy"]), *(passes(["clippy"], name) for name in names)]
    # This is `cargo check`, in the form that takes the compiler's options.
    results += [passes(["rustc", "--profile=check"], *pair) for pair in pairs]
    print(f"{sum(results)} of {len(results)} sets of features pass")
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
