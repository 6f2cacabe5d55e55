import ctypes
import inspect
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

import pytest
from programs import DUEL, output_of

import phalanx
from phalanx import _structs, catalogue, clients, errors, game, notices, orders

HEADERS = sorted(Path("client/capi/include").glob("*.h"))


def layout_claims() -> Iterator[str]:
    for name, struct in _structs.ALL.items():
        members: Any = struct._fields_
        yield f"sizeof(phalanx_{name}) == {ctypes.sizeof(struct)}"
        for member, kind in members:
            yield f"offsetof(phalanx_{name}, {member}) == {getattr(struct, member).offset}"
            c_type = {"i": "int32_t", "I": "uint32_t", "f": "float", "d": "double"}
            if expected := c_type.get(getattr(kind, "_type_", "")):
                yield f"_Generic(((phalanx_{name}*)0)->{member}, {expected}: 1, default: 0)"


def number_claims() -> Iterator[str]:
    named = {
        "ORDER": orders.OrderKind,
        "FORMATION": orders.Formation,
        "STANCE": orders.Stance,
        "NAME": orders.NameKind,
        "CLIENT": clients.State,
        "NOTICE": notices.NoticeKind,
        "SEAT": notices.SeatState,
        "OUTCOME": notices.Outcome,
        "AFFECTS": catalogue.Affects,
        "TARGET": catalogue.AbilityTarget,
        "SCOPE": catalogue.FieldScope,
        "OBJECTIVE": game.ObjectiveState,
    }
    for prefix, names in named.items():
        for number, name in enumerate(get_args(names)):
            if name != "unknown":
                yield f"PHALANX_{prefix}_{name.upper()} == {number}"
    enums: Any = {
        "TASK": phalanx.Task,
        "EVENT": phalanx.EventKind,
        "ARRAY": phalanx.Array,
        "HUD": phalanx.HudEventKind,
        "GAME": phalanx.GameEventKind,
        "ACTION": phalanx.Action,
        "FEATURE": phalanx.Feature,
        "ORDER": [code for code in phalanx.OrderCode if code != phalanx.OrderCode.NONE],
    }
    for prefix, members in enums.items():
        yield from (f"PHALANX_{prefix}_{member.name} == {member.value}" for member in members)
    yield f"PHALANX_NO_ORDER == {phalanx.OrderCode.NONE.value}"
    yield f"PHALANX_FEATURE_COUNT == {len(phalanx.Feature)}"
    yield f"PHALANX_ERROR_MEMORY == {max(errors.BY_CODE)}"


def test_the_kinds_of_order_are_those_of_the_wire() -> None:
    schema = Path("protocol/schema/order.fbs").read_text("utf-8")
    listed = re.findall(r"^  (\w+),$", schema.split("enum OrderKind")[1].split("}")[0], re.M)
    assert listed == [kind.title().replace("_", "") for kind in get_args(orders.OrderKind)]


def test_structs_and_numbers_are_the_c_compilers_and_nothing_is_padded() -> None:
    text = "".join(header.read_text("utf-8") for header in HEADERS)
    declared = re.findall(r"^typedef struct phalanx_(\w+) \{", text, re.M)
    assert sorted(declared) == sorted(_structs.ALL)
    claims = [*layout_claims(), *number_claims()]
    source = "".join(f'_Static_assert({claim}, "{claim}");\n' for claim in claims)
    # A member that was added in padding would not change its struct's size.
    flags = ["-std=c11", "-Wpadded", "-Werror", "-fsyntax-only"]
    output_of("cc", *flags, *(f"-include{header}" for header in HEADERS), "-xc", "-", input=source)


def test_a_library_that_was_put_there_comes_before_the_wheels_own(tmp_path: Path) -> None:
    """The wheel itself needs PyPI, and is left to `./dev check python`."""
    alone = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "PHALANX_LIBRARY")}
    venv = tmp_path.resolve() / "venv"
    output_of(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", venv)
    package = next(venv.glob("lib/*/site-packages")) / "phalanx"
    shutil.copytree("client/python/src/phalanx", package)
    (package / "bundled").mkdir()
    script = f"import phalanx; print(phalanx.library_path(), phalanx.World('{DUEL}').tick)"

    def found_after_putting(library: Path, folder: Path) -> Path:
        (folder / "libphalanx.so.1").unlink(missing_ok=True)
        (folder / "libphalanx.so.1").symlink_to(library)
        return Path(output_of(venv / "bin/python", "-c", script, env=alone).split()[0]).parent

    full = Path(phalanx.library_path())
    assert found_after_putting(full, package / "bundled") == package / "bundled"
    unfit = full.with_name("libphalanx_thin.so.1")
    assert unfit.exists() and found_after_putting(unfit, venv / "lib") == package / "bundled"
    assert found_after_putting(full, venv / "lib") == venv / "lib"
    assert found_after_putting(full, package) == package


def test_every_public_class_is_exported() -> None:
    modules = [m for name, m in vars(phalanx).items() if inspect.ismodule(m) and name[0] != "_"]
    classes = {
        name
        for module in modules
        for name, value in inspect.getmembers(module, inspect.isclass)
        if value.__module__ == module.__name__ and name[0] != "_"
    }
    assert {"Batch", "Catalogue"} <= classes <= set(phalanx.__all__) <= set(vars(phalanx))


def test_the_package_has_the_librarys_version() -> None:
    assert f'version = "{phalanx.version()}"' in Path("client/python/pyproject.toml").read_text(
        "utf-8"
    )


def test_a_missing_library_is_an_error_that_says_what_to_do(tmp_path: Path) -> None:
    with pytest.raises(subprocess.CalledProcessError) as failure:
        output_of(
            sys.executable,
            "-c",
            "import phalanx; phalanx.World()",
            env={**os.environ, "PHALANX_LIBRARY": str(tmp_path / "none.so")},
            stderr=subprocess.PIPE,
        )
    assert re.search(r"PhalanxError: .*none\.so.*set PHALANX_LIBRARY", failure.value.stderr)


@pytest.mark.parametrize("number", range(2))
def test_the_manuals_offline_examples_run(number: int) -> None:
    blocks = re.findall(r"```python\n(.*?)```", Path("docs/python.md").read_text("utf-8"), re.S)
    assert output_of(sys.executable, "-c", blocks[number])
