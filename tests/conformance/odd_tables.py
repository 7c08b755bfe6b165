#!/usr/bin/env python3
"""Writes tables that no real engine has, as NAME.json, each with its cases as NAME.jsonl.

They show that the package takes any table in the format:

    odd_tables.py DIRECTORY && check.py --table DIRECTORY/NAME.json --cases DIRECTORY/NAME.jsonl
"""
import json
import sys
from pathlib import Path
from typing import Any

Object = dict[str, Any]
TableAndCases = tuple[Object, list[Object]]

# Keywords, the prelude, words of the macros and of the parser, and names that meet as identifiers.
ODD_NAMES = """
    self Self crate super type fn true false ref match given rules strong weak group
    Option Some None Ok Err Result Vec String Default Copy Sized Flag Value Group Vm First
    core std flagstone bool u32 usize general_flags GeneralFlags T L V
    3d 64 x86_64 x8664 a A a_b aB ab AB a1 a_1 foo Foo FOO foo_bar fooBar FooBar foobar foo__bar
    trailing_ dotted.name no_prefix no notes tes nofoo flagfile help h why größe
    UseG1GC UseG1Gc Use_G1GC NoFoo No_Foo Flags
""".split()


def flag(name: str, kind: str = "bool", default: object = False, **more: object) -> Object:
    return {"name": name, "type": kind, "default": default, **more}


def test(name: str, op: str = "==", value: object = True) -> Object:
    return {"flag": name, "op": op, "value": value}


def rule(
    when: Object, target: str, value: object, strength: str = "strong", **more: bool
) -> Object:
    return {"when": when, "set": target, "value": value, "strength": strength, **more}


def gives(line: str, /, **changed: object) -> Object:
    return {"args": line.split(), "expect": {"changed": changed}}


def fails(line: str, kind: str) -> Object:
    return {"args": line.split(), "expect": {"errors": [[kind, None]]}}


def names(dialect: str, on: str, off: str) -> TableAndCases:
    flags = [flag(name) for name in ODD_NAMES]
    cases = [gives(on + name, **{name: True}) for name in ODD_NAMES]
    cases += [gives(f"{on}{name} {off}{name}") for name in ODD_NAMES]
    # Every name stands in a condition, and on the other side of a rule.
    every = {"all": [test(name) for name in ODD_NAMES]}
    rules = [rule(test("Each"), name, True, "weak") for name in ODD_NAMES]
    rules += [rule(every, "Every", True)]
    cases += [gives(on + "Each", **dict.fromkeys([*ODD_NAMES, "Each", "Every"], True))]
    flags += [flag("Each"), flag("Every")]
    return {"dialect": dialect, "flags": flags, "rules": rules}, cases


def values() -> TableAndCases:
    """For each type: a rule that sets it, one that reads it, and a constant."""
    samples = [
        ("string", 'say "{hi}"\\\n', "é", "=é"),
        ("list", ["a", ""], ["b"], "=b"),
        ("enum", "self", "3-D", "=3_d"),
        ("bytes", 0, 2**64 - 1024, "=18014398509481983k"),
        ("duration", 1, 5_400_000_000_000, "=1h30m"),
        ("maybe_bool", None, True, ""),
        ("f64", 1, -1e300, "=-1e300"),
        ("i32", 2**31 - 1, -(2**31), "=-2147483648"),
        ("isize", 0, -1, "=-1"),
        ("u64", 0, 2**64 - 1, "=0xffffffffffffffff"),
    ]
    flags, rules, cases = [], [], []
    for kind, default, other, typed in samples:
        more = {"choices": ["self", "Self_", "none", "3-D"]} if kind == "enum" else {}
        flags += [
            flag(kind, kind, default, attrs=["manageable"], group=kind, **more),
            flag(f"fixed_{kind}", kind, other, constant=True, group=f"fixed {kind}", **more),
            flag(f"set_{kind}", group=kind, help=""),
            flag(f"saw_{kind}", group=kind, help='*/ "#{} \\ ```\n'),
        ]
        is_other = {"all": [test(kind, "==", other), {"not": test(f"fixed_{kind}", "!=", other)}]}
        rules += [rule(test(f"set_{kind}"), kind, other), rule(is_other, f"saw_{kind}", True)]
        changed = {kind: other, f"saw_{kind}": True}
        cases += [
            gives(f"--{kind}{typed}", **changed),
            gives(f"--set-{kind} --{kind}{typed}", **changed, **{f"set_{kind}": True}),
            gives(f"--set-{kind} --fixed-{kind}{typed}", **changed, **{f"set_{kind}": True}),
        ]
    rules += [rule(test("set_i32"), "string", None, "weak", always=True)]
    cases = [case for case in cases if "--set-i32" not in case["args"]] + [
        gives("--set-i32 --string=x", set_i32=True, saw_i32=True, i32=-(2**31), string="x"),
        fails("--set-list --list=c", "contradiction"),
        fails("--fixed-string=x", "read-only"),
        fails("--fixed-list=x", "read-only"),
    ]
    return {"dialect": "gnu", "flags": flags, "rules": rules}, cases


def conditions() -> TableAndCases:
    """Conditions that are wide, deep or empty."""
    switches = [f"s{index}" for index in range(40)]
    deep = test("n", ">=", -1)
    for switch in switches:
        deep = {"not": {"any": [test(switch), {"not": deep}]}}
    targets: dict[str, Object] = {
        "none_on": {"all": [test(switch, value=False) for switch in switches]},
        "any_on": {"any": [{"all": [test(switch), test("n", "<", 0)]} for switch in switches]},
        "deep": deep,
        "empty_all": {"all": [{"all": []}]},
        "empty_any": {"any": []},
        "ordered": test("s0", ">", False),
    }
    table = {
        "dialect": "gnu",
        "flags": [flag("n", "i32", 0), *map(flag, [*switches, *targets])],
        "rules": [rule(when, target, True) for target, when in targets.items()],
        "forbid": [{"when": test("s1"), "flag": "n"}],
        "baseline": {"none_on": True, "deep": True, "empty_all": True},
    }
    return table, [
        gives(""),
        gives("--n=-2", n=-2, deep=False),
        gives("--s39 --n=-1", s39=True, n=-1, none_on=False, any_on=True, deep=False),
        gives("--s0", s0=True, none_on=False, deep=False, ordered=True),
        fails("--s1 --n=0", "contradiction"),
    ]


TABLES = {
    "gnu-names": names("gnu", "--", "--no-"),
    "hotspot-names": names("hotspot", "-XX:+", "-XX:-"),
    "values": values(),
    "conditions": conditions(),
    "one-constant": (
        {"dialect": "gnu", "flags": [flag("only", "list", ["x"], constant=True)]},
        [gives(""), fails("--only=y", "read-only")],
    ),
}

if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    directory = Path(sys.argv[1])
    directory.mkdir(parents=True, exist_ok=True)
    for name, (table, cases) in TABLES.items():
        lines = (json.dumps({"id": f"{name}-{at}", **case}) for at, case in enumerate(cases))
        (directory / f"{name}.json").write_text(json.dumps(table))
        (directory / f"{name}.jsonl").write_text("\n".join(lines))
