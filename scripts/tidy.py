#!/usr/bin/env python3
"""Runs clang-tidy on the given files: tidy.py BUILD_FOLDER FILE...

Most of clang-tidy's time goes into the libraries' headers, so the sources of each area are
checked as one translation unit, which reads those headers once.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# The static analyser is slow, so only ./dev check analyser asks for it.
RUNS_ANALYSER = os.environ.get("PHALANX_ANALYSER") == "1"

# The analyser's default budget for each function makes the whole check more than twice as slow.
EXTRA_FLAGS = ["-Wno-error", "-Xclang", "-analyzer-config", "-Xclang", "max-nodes=15000"]

# The compiler finds the same names at no cost, while the check spends a fifth of all the time on
# those of the libraries.
RESERVED_NAMES_CHECKS = "-bugprone-reserved-identifier,clang-diagnostic-reserved-*"
EXTRA_FLAGS.append("-Wreserved-identifier")

QUOTED_INCLUDE = re.compile(r'^#include "(.+)"', re.M)

Flags = tuple[str, ...]


@dataclass(frozen=True)
class Unit:
    flags: Flags
    sources: tuple[Path, ...]


def sources_of(compiled: Path) -> list[Path]:
    """In a unity build, the file that CMake compiles only includes the real ones."""
    if compiled.parent.name != "Unity":
        return [compiled]
    return [Path(name) for name in QUOTED_INCLUDE.findall(compiled.read_text(encoding="utf-8"))]


def read_flags(build: Path) -> dict[Path, Flags]:
    """The compiler flags of each source in the build."""
    flags = {}
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        words = shlex.split(entry["command"])
        for source in sources_of(Path(entry["file"])):
            flags[source.resolve()] = tuple(words[1 : words.index("-o")])
    return flags


def flags_of_neighbour(file: Path, known: dict[Path, Flags]) -> Flags:
    """For a header, or a source that this build leaves out: the flags of the nearest source."""
    return known[max(known, key=lambda source: len(os.path.commonpath([source, file])))]


def must_stand_alone(file: Path) -> bool:
    """Highway includes such a source again for each SIMD level; a program has one main."""
    return (
        re.search(
            r"foreach_target\.h|^int main\(|BENCHMARK_MAIN", file.read_text(encoding="utf-8"), re.M
        )
        is not None
    )


def area_of(file: Path) -> tuple[str, ...]:
    """A top folder such as server, a folder just under tests, or a file that must stand alone."""
    parts = file.relative_to(ROOT).parts
    if must_stand_alone(file):
        return parts
    return parts[:2] if parts[0] == "tests" else parts[:1]


def plan_units(files: list[Path], known: dict[Path, Flags]) -> list[Unit]:
    """Headers are checked through the sources that include them, or else on their own."""
    texts = "".join(file.read_text(encoding="utf-8") for file in files)
    included = {ROOT / name for name in QUOTED_INCLUDE.findall(texts)}
    areas: dict[tuple[str, ...], list[Path]] = {}
    for file in files:
        if file.suffix != ".h" or file not in included:
            areas.setdefault(area_of(file), []).append(file)
    units = []
    for sources in areas.values():
        # The area's targets differ in their definitions and include folders, so it gets them all.
        flags = (known.get(file) or flags_of_neighbour(file, known) for file in sources)
        units.append(Unit(sum(dict.fromkeys(flags), ()), tuple(sources)))
    return sorted(units, key=lambda unit: -len(unit.sources))


def run_clang_tidy(unit: Unit, reported: str) -> tuple[bool, str]:
    with tempfile.TemporaryDirectory() as folder:
        # By this name the static analyser knows to treat the included sources as main files.
        main = Path(folder) / "UnifiedSource.cpp"
        main.write_text("".join(f'#include "{source}"  // NOLINT\n' for source in unit.sources))
        command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}"]
        checks = RESERVED_NAMES_CHECKS
        # It would walk every path through GoogleTest's macros, for minutes.
        if not RUNS_ANALYSER or unit.sources[0].is_relative_to(ROOT / "tests"):
            checks += ",-clang-analyzer-*"
        command += [f"--checks={checks}", f"--header-filter={reported}", str(main)]
        command += ["--", *unit.flags, *EXTRA_FLAGS]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    noise = re.compile(r"^\d+ warnings? generated\.\n", re.M)
    return result.returncode == 0, result.stdout + noise.sub("", result.stderr)


def check(unit: Unit, reported: str) -> bool:
    started = time.monotonic()
    passed, output = run_clang_tidy(unit, reported)
    clash = re.search(r"^.*\[clang-diagnostic-error\]", output, re.M)
    if clash and len(unit.sources) > 1:
        print(f"tidy: halving a unit that does not compile as one: {clash[0]}", flush=True)
        middle = len(unit.sources) // 2
        halves = unit.sources[:middle], unit.sources[middle:]
        results = [check(Unit(unit.flags, half), reported) for half in halves]
        return all(results)
    name = os.path.relpath(os.path.commonpath(unit.sources), ROOT)
    print(f"{output}tidy: {name}: {time.monotonic() - started:.0f} s", flush=True)
    return passed


def main() -> int:
    build, *files = [Path(argument).resolve() for argument in sys.argv[1:]]
    reported = "^(" + "|".join(re.escape(str(file)) for file in files) + ")$"
    units = plan_units(files, read_flags(build))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda unit: check(unit, reported), units))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
