import ctypes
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
from phalanx import _structs, clients, errors, orders

HEADER = Path("client/capi/include/phalanx.h")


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
        "NOTICE": clients.NoticeKind,
        "SEAT": clients.SeatState,
        "OUTCOME": clients.Outcome,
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
    }
    for prefix, members in enums.items():
        yield from (f"PHALANX_{prefix}_{member.name} == {member.value}" for member in members)
    yield f"PHALANX_ERROR_MEMORY == {max(errors.BY_CODE)}"


def test_the_kinds_of_order_are_those_of_the_wire() -> None:
    schema = Path("protocol/schema/order.fbs").read_text("utf-8")
    listed = re.findall(r"^  (\w+),$", schema.split("enum OrderKind")[1].split("}")[0], re.M)
    assert listed == [kind.title().replace("_", "") for kind in get_args(orders.OrderKind)]


def test_structs_and_numbers_are_the_c_compilers_and_nothing_is_padded() -> None:
    declared = re.findall(r"^typedef struct phalanx_(\w+) \{", HEADER.read_text("utf-8"), re.M)
    assert sorted(declared) == sorted(_structs.ALL)
    claims = [*layout_claims(), *number_claims()]
    source = "".join(f'_Static_assert({claim}, "{claim}");\n' for claim in claims)
    # A member that was added in padding would not change its struct's size.
    flags = ["-std=c11", "-Wpadded", "-Werror", "-fsyntax-only"]
    output_of("cc", *flags, "-include", HEADER, "-xc", "-", input=source)


def test_pip_installs_it_in_a_venv_where_it_finds_the_library(tmp_path: Path) -> None:
    alone = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "PHALANX_LIBRARY")}
    source, venv = shutil.copytree("client/python", tmp_path / "source"), tmp_path / "venv"
    output_of(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", venv)
    python = venv / "bin/python"
    output_of(
        python, "-m", "pip", "install", "--no-build-isolation", "--no-index", source, env=alone
    )
    assert list(venv.glob("lib/*/site-packages/phalanx/py.typed"))

    library = shutil.copy(phalanx.library_path(), venv / "lib/libphalanx.so.1")
    script = (
        "import phalanx, importlib.metadata as m;"
        f"print(phalanx.library_path(), m.version('phalanx'), phalanx.World('{DUEL}').hashes().state)"
    )
    printed = output_of(python, "-c", script, env=alone).split()
    assert printed == [str(library), phalanx.version(), phalanx.World(DUEL).hashes().state]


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
