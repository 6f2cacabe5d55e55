"""Does what docs/tutorial.md says, step by step, and plays the examples of docs/game_rules.md."""

import csv
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import urllib.request
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest

DOCS = Path("docs").resolve()
ENVIRONMENT = {
    **os.environ,
    "PATH": os.environ["TEST_PROGRAMS"] + os.pathsep + os.environ["PATH"],
    "PHALANX_LISTEN": "127.0.0.1:0",
    "PHALANX_HTTP": "127.0.0.1:0",
}
# A fenced block or a picture, with the prose since the last one.
STEP = re.compile(r"(.*?)^(?:```(\w+)\n(.*?)^```|!\[[^]]*]\(([^)]+)\))", re.DOTALL | re.MULTILINE)


@contextmanager
def started(command: str, folder: Path) -> Iterator["subprocess.Popen[str]"]:
    """Ctrl-C stops it at the end of the block, if it still runs."""
    with subprocess.Popen(
        shlex.split(command),
        cwd=folder,
        env=ENVIRONMENT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as program:
        try:
            yield program
        finally:
            program.send_signal(signal.SIGINT)


def output_of(command: str, folder: Path, status: int = 0) -> str:
    with started(command, folder) as program:
        output: str = program.communicate()[0]
    assert program.returncode == status, f"{command}\n{output}"
    return output


def output_until(words: str, program: "subprocess.Popen[str]") -> str:
    assert program.stdout
    output = ""
    for line in program.stdout:
        output += line
        if words in line:
            return output
    raise AssertionError(f"no {words!r} in:\n{output}")


def assert_shows(output: str, promised: list[str]) -> None:
    """Each promised line is in the output, where ... stands for anything."""
    for line in promised:
        pattern = ".*".join(re.escape(part) for part in line.split("..."))
        assert re.search(f"^{pattern}$", output, re.MULTILINE), f"no {line!r} in:\n{output}"


def play_red(command: str, promised: list[str], folder: Path) -> None:
    with started(command, folder) as daemon:
        output = output_until('"ready"', daemon)
        assert_shows(output, promised)
        ready = json.loads(output.splitlines()[-1])
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://{ready['http']}/?seat=red") as page:
            assert page.status == 200
        with started(f"phalanx join {ready['tcp']} --seat red --interactive", folder) as player:
            assert player.stdin
            player.stdin.write('ready\norder { kind = "custom", name = "hire_mercenaries" }\n')
            player.stdin.flush()
            assert "gold" in output_until("failed", player)


def type_in(session: str, folder: Path) -> Path:
    """Gives the folder that the commands end in."""
    for entry in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        command, *promised = entry.splitlines()
        if command.startswith("cd "):
            folder /= command.removeprefix("cd ")
        elif command.startswith("phalanxd "):
            play_red(command, promised, folder)
        else:
            fails = any(line.startswith("error:") for line in promised)
            assert_shows(output_of(command, folder, 2 if fails else 0), promised)
    return folder


def edit(instruction: str, text: str, folder: Path) -> None:
    if found := re.search(r"Save this as `(\S+)`:$", instruction):
        (folder / found[1]).write_text(text, encoding="utf-8")
        return
    found = re.search(
        r"Add this (to the top of|to the end of|under `(\S+)` in) `(\S+)`:$", instruction
    )
    assert found, f"it does not say where the block goes: {instruction}"
    place, heading, name = found.groups()
    old = (folder / name).read_text(encoding="utf-8")
    if heading:
        assert old.count(f"{heading}\n") == 1
        new = old.replace(f"{heading}\n", f"{heading}\n{text}")
    else:
        new = text + old if place == "to the top of" else old + text
    (folder / name).write_text(new, encoding="utf-8")


@pytest.fixture(name="game", scope="module")
def follow_the_tutorial(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("empty")
    page = (DOCS / "tutorial.md").read_text(encoding="utf-8")
    for prose, language, text, picture in STEP.findall(page):
        instruction = " ".join(prose.split())
        if picture:
            assert instruction.endswith(f"Save it as `{picture}`:")
            shutil.copy(DOCS / picture, folder)
        elif language == "console":
            folder = type_in(text, folder)
        else:
            edit(instruction, text, folder)
    return folder


def census_after(command: str, folder: Path) -> "Counter[tuple[str, str]]":
    """The living units, by team and type."""
    output_of(f"{command} --dump census.csv", folder)
    with (folder / "census.csv").open(encoding="utf-8") as dump:
        return Counter((unit["team"], unit["type"]) for unit in csv.DictReader(dump))


def test_the_bots_decide_the_tutorials_game_by_its_script(game: Path) -> None:
    result = json.loads(output_of("phalanx run toll.toml --bots --json", game).splitlines()[-1])
    assert result["winner"] in ("red", "blue")
    assert re.search("tolls|keep", result["reason"])


def test_workers_on_the_painted_goldfield_pay_for_mercenaries(game: Path) -> None:
    hire = """phalanx run toll.toml --ticks 100 \
        --set 'script[0]={at_s=3, team="blue", order={kind="custom", name="hire_mercenaries"}}'"""
    miners = """--set 'regiments[4]={team="blue", type="worker", at_cm=[6000,-2200], size=[4,5]}'"""
    assert census_after(hire, game)["blue", "footman"] == 24
    assert census_after(f"{hire} {miners}", game)["blue", "footman"] == 24 + 12


def test_a_side_loses_with_its_keep(game: Path) -> None:
    raid = "--set types.keep.health=1 --set 'regiments[1].at_cm=[-6500,800]'"
    raid += " --set regiments[1].stance=aggressive --set 'regiments[0].at_cm=[-2000,0]'"
    output = output_of(f"phalanx run toll.toml {raid}", game)
    assert "blue won" in output and "The red keep has fallen." in output


def test_the_examples_of_game_rules_play_as_one_scenario(tmp_path: Path) -> None:
    page = (DOCS / "game_rules.md").read_text(encoding="utf-8")
    examples = "".join(text for _, language, text, _ in STEP.findall(page) if language == "toml")
    (tmp_path / "all.toml").write_text(examples, encoding="utf-8")
    assert "warning" not in output_of("phalanx validate all.toml", tmp_path)
    census = census_after("phalanx run all.toml --ticks 300", tmp_path)
    assert census["red", "worker"] == 10


@pytest.mark.parametrize("table", ["resources", "statuses", "abilities", "upgrades", "types"])
def test_the_manual_has_every_key_of(table: str) -> None:
    schema = json.loads(output_of("phalanx schema", DOCS))
    pages = "".join(
        (DOCS / name).read_text(encoding="utf-8") for name in ("game_rules.md", "scenarios.md")
    )
    keys = set(schema["properties"][table]["additionalProperties"]["properties"])
    assert keys and keys <= set(re.findall(r"[`.](\w+)(?=[`\]])", pages))
