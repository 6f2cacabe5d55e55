"""The scenario's JSON Schema, against a real validator, the loader and the manual."""

import json
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jsonschema
import pytest
import tomllib

SHIPPED = Path("config/scenario.schema.json")
SCHEMA = json.loads(SHIPPED.read_text(encoding="utf-8"))
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)
SCENARIOS = sorted(
    [
        *Path("config/scenarios").rglob("*.toml"),
        *Path("tests/fixtures/scenarios").glob("every_*.toml"),
    ]
)
MANUALS = ["scenarios", "combat", "game_rules", "maps", "presentation"]

# It has one of everything that the keys of another table can refer to, all called "a".
BASE = """
rules_version = 2
types.a.radius_cm = 40
regiments = [{ team = "a", type = "a", at_cm = [0, 0] }]
obstacles = [{ name = "a", at_cm = [0, 0], radius_cm = 1 }]
terrain = [{ name = "a", at_cm = [0, 0], radius_cm = 1 }]
map = { rows = ".", legend = { "." = "a" } }
ground.a.cost = 1
statuses.a = {}
"""


def phalanx(*arguments: str) -> "subprocess.CompletedProcess[str]":
    command = [os.environ["TEST_PHALANX"], *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)


def errors_in(toml: str) -> list[str]:
    return [error.message for error in VALIDATOR.iter_errors(tomllib.loads(toml))]


def tables_in(schema: Any, path: str = "") -> Iterator[tuple[str, dict[str, Any]]]:
    """Each table with fixed keys, by its path as --set takes it."""
    if not isinstance(schema, dict):
        return
    if "properties" in schema:
        yield path, schema
        for key, inner in schema["properties"].items():
            yield from tables_in(inner, f"{path}.{key}".lstrip("."))
    yield from tables_in(schema.get("items"), f"{path}[0]")
    yield from tables_in(schema.get("additionalProperties"), f"{path}.a")


def test_the_shipped_copy_is_what_the_command_prints() -> None:
    printed = phalanx("schema").stdout
    assert printed == SHIPPED.read_text(encoding="utf-8"), f"run: phalanx schema > {SHIPPED}"
    jsonschema.Draft7Validator.check_schema(SCHEMA)


@pytest.mark.parametrize("path", SCENARIOS, ids=str)
def test_every_shipped_scenario_passes(path: Path) -> None:
    assert errors_in(path.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(
    "toml, named",
    [
        ("includes = 'a.toml'", "includes"),
        ("types.a.weapon.damge = 3", "damge"),
        ("types.a.weapons.bow.amunition = 3", "amunition"),
        ("statuses.a.duration = 3", "duration"),
        ("presentation.types.a.clips.move.fsp = 3", "fsp"),
        ("script = [{ order = { kind = 'hold', regimnt = 'a' } }]", "regimnt"),
        ("script = [{ order = { kind = 'charge' } }]", "charge"),
        ("regiments = [{ team = 'a', type = 'a' }]", "at_cm"),
        ("regiments = [{ team = 'a', type = 'a', at_cm = [0, 0], size = [2, 2.5] }]", "2.5"),
        ("types.a.shield = 1.5", "1.5"),
        ("types.a.health = 0", "0"),
        ("seats.a.colour = 'red'", "red"),
    ],
)
def test_a_mistake_is_named(toml: str, named: str) -> None:
    (error,) = errors_in(toml)
    assert named in error


def test_the_documented_bounds_pass() -> None:
    assert not errors_in(
        "map.max_slope_deg = 88.99\nground.a.cost = 0.25\n"
        "types.a = { radius_cm = 5000, health = 0.001, shield_arc_deg = 360, turn_deg_s = 1e9 }\n"
        "types.b = { extends = 'a', weapons.bow = false, morale = false }"
    )


def test_the_loader_knows_every_key_and_refuses_any_other_as_the_schema_does(
    tmp_path: Path,
) -> None:
    base = tmp_path / "base.toml"
    base.write_text(BASE, encoding="utf-8")
    for path, table in tables_in(SCHEMA):
        assert table["additionalProperties"] is False, path
        if not table["properties"]:
            continue
        prefix = f"{path}." if path else ""
        # Files are opened before any key is read, and whole tables have their own turn.
        keys = [
            key
            for key, inner in table["properties"].items()
            if key not in ("include", "rules_version", "tiles", "heights", "lua", "extends", "name")
            and not any(tables_in(inner))
        ]
        overrides = [f"--set={prefix}{key}=1" for key in [*keys, "misspelt"]]
        errors = phalanx("validate", str(base), *overrides).stderr
        assert re.findall(r"(\S+): unknown key", errors) == [f"{prefix}misspelt"], errors


def test_it_has_every_key_that_the_manual_lists() -> None:
    known = {key for _, table in tables_in(SCHEMA) for key in table["properties"]}
    listed = set()
    for page in Path("docs").glob("*.md"):
        text = page.read_text(encoding="utf-8")
        if page.stem not in MANUALS:
            continue
        for rows in re.findall(r"^\| key \|.*\n((?:\|.*\n)+)", text, re.MULTILINE):
            listed |= set(re.findall(r"^\| `([a-z_0-9]+)`", rows, re.MULTILINE))
    assert len(listed) > 100
    assert listed <= known
