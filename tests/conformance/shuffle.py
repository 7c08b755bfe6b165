#!/usr/bin/env python3
"""Writes a flag table with its flags and rules in another order, spread over other groups.

No result may depend on any of that, so the table's cases must pass as they are:

    shuffle.py table.json shuffled.json && check.py --table shuffled.json --cases cases.jsonl
"""
import argparse
import json
import random
from pathlib import Path
from typing import Any

Object = dict[str, Any]


def shuffle_operands(condition: Object, rng: random.Random) -> None:
    if "not" in condition:
        shuffle_operands(condition["not"], rng)
    operands = condition.get("all") or condition.get("any") or []
    rng.shuffle(operands)
    for operand in operands:
        shuffle_operands(operand, rng)


def shuffle(table: Object, groups: int, rng: random.Random) -> None:
    for key in ("flags", "aliases", "retired", "rules", "forbid"):
        rng.shuffle(table.get(key, []))
    for flag in table["flags"]:
        flag["group"] = f"part{rng.randrange(groups)}"
    for rule in table.get("rules", []) + table.get("forbid", []):
        shuffle_operands(rule["when"], rng)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("table", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--groups", type=int, default=7)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    table = json.loads(options.table.read_bytes())
    shuffle(table, options.groups, random.Random(options.seed))
    options.output.parent.mkdir(parents=True, exist_ok=True)
    options.output.write_text(json.dumps(table))
