#!/usr/bin/env python3
"""Checks the shape of the source tree, and tells scripts/lint which files to read.

Run it from the project's root:

    check_layout.py BUILD          check; BUILD is a configured folder in which `support` is built
    check_layout.py BUILD format   list the files for clang-format, each followed by a NUL
    check_layout.py BUILD tidy     the same for clang-tidy

The check covers the include order in src/layout.txt, the size of folders, and that no file escapes
the build, the ports or the linters.
"""

import json
import os
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

MOST_SOURCES = 20
SOURCES = (".c", ".cpp")
HEADERS = (".h", ".hpp")
TABLE = "src/layout.txt"
COMPILED = ("src/", "tests/unit/", "tests/fuzz/")
# Programs that are given to the translator are laid out as their users would.
SAMPLES = ("examples/", "tests/cases/", "tests/inputs/")
EMBEDDED = ("include/", "rules/", "src/device/", "src/runtime/", "templates/")

# A library's headers are embedded among the stand-ins for CUDA's, and its tests are samples.
LIBRARY_HEADER = re.compile(r"^libs/[^/]+/include/")
LIBRARY_PART = re.compile(r"libs/(CMakeLists\.txt$|[^/]+/(include/|src/|tests/|rules/[^/]+\.rules$))")
LIBRARY_SOURCE = re.compile(r"^libs/[^/]+/src/")

Table = dict[str, set[str]]


def project_files() -> list[str]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(command, text=True).split("\0")
    return sorted(name for name in names if os.path.isfile(name))


def formatted_files(files: list[str]) -> list[str]:
    return [
        name
        for name in files
        if name.startswith("include/")
        or LIBRARY_HEADER.match(name)
        or LIBRARY_SOURCE.match(name)
        or (name.endswith(SOURCES + HEADERS) and not name.startswith(SAMPLES + ("libs/",)))
    ]


def compiled_files(files: list[str], build: Path) -> list[str]:
    commands = json.loads((build / "compile_commands.json").read_text())
    paths = {Path(entry["directory"], entry["file"]).resolve() for entry in commands}
    return [name for name in files if Path(name).resolve() in paths]


def read_table(problems: list[str]) -> Table:
    table: Table = {}
    for number, line in enumerate(Path(TABLE).read_text().splitlines(), 1):
        if not line or line.startswith("#"):
            continue
        part, _, names = line.partition(":")
        allowed = {part}
        for name in names.split():
            rows = {row for row in table if row == name or fnmatchcase(row, name)}
            if not rows:
                problems.append(f"{TABLE}:{number}: no row above this one is called '{name}'")
            allowed |= rows
        table[part] = allowed
    return table


def part_of(name: str, table: Table) -> str | None:
    path = name.removeprefix("src/")
    folder = os.path.dirname(path)
    candidates = [os.path.splitext(path)[0] + ".*", folder]
    candidates += [f"{parent}/**" for parent in Path(path).parents]
    return next((part for part in candidates if part in table), None)


def includes_of(name: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(Path(name).read_text().splitlines(), 1):
        if found := re.match(r'\s*#\s*include\s*["<]([^">]+)', line):
            paths = (os.path.join(folder, found[1]) for folder in (os.path.dirname(name), "src"))
            if path := next(filter(os.path.isfile, paths), None):
                yield number, os.path.normpath(path)


def check_order(code: list[str], table: Table) -> Iterator[str]:
    for name in code:
        part = part_of(name, table)
        if part is None:
            yield f"{name}: its folder has no row in {TABLE}"
            continue
        for number, header in includes_of(name):
            other = part_of(header, table)
            if other not in table[part]:
                yield f"{name}:{number}: '{part}' may not include '{other or header}'"


def check_sizes(code: list[str]) -> Iterator[str]:
    counts = Counter(os.path.dirname(name) for name in code if name.endswith(SOURCES))
    for folder, count in counts.items():
        if count > MOST_SOURCES:
            yield f"{folder}: {count} source files are more than {MOST_SOURCES}"


def check_joined_names(code: list[str]) -> Iterator[str]:
    """A port joins each folder of the runtime, where C would make two such variables one."""
    seen: dict[tuple[str, str], str] = {}
    for name in code:
        if name.startswith("src/runtime/") and name.endswith(".c"):
            for variable in static_variables(Path(name).read_text()):
                other = seen.setdefault((os.path.dirname(name), variable), name)
                if other != name:
                    yield f"{name}: {other} has a static '{variable}' too"


def static_variables(text: str) -> Iterator[str]:
    for declaration in re.findall(r"^(?:static|}) [^(){};\n]*;", text, re.MULTILINE):
        yield from re.findall(r"(\w+)(?:\[[^]]*\])*[,;]", re.sub(r" = [^,;]*", "", declaration))


def is_known_kind(name: str) -> bool:
    if name.startswith("src/runtime/"):
        return name.endswith((".c", ".h"))  # a port gets no other
    if name.startswith("src/device/"):
        return name.endswith(".cl")
    return name.endswith(SOURCES + HEADERS + ("/CMakeLists.txt", TABLE))


def check_escapes(files: list[str], build: Path) -> Iterator[str]:
    reached = compiled_files(files, build)
    for name in reached:
        reached += {header for _, header in includes_of(name)} - set(reached)
    embedded = (build / "generated/embedded_files.c").read_text()
    header_filter = re.findall(r"HeaderFilterRegex: '(.*)'", Path(".clang-tidy").read_text())[0]
    for name in files:
        if name.startswith("src/") and not is_known_kind(name):
            yield f"{name}: neither the build nor the linters take a file with this ending"
        if name.startswith("libs/") and not LIBRARY_PART.match(name):
            yield f"{name}: a library holds only include/, src/, rules/*.rules and tests/"
        place = LIBRARY_HEADER.sub("include/cuda2cl/cuda/", name)
        if embedded.count(f'{{"{place}",') > 1:
            yield f"{name}: another header is included by the same name"
        if place.startswith(EMBEDDED) and f'{{"{place}",' not in embedded:
            yield f"{name}: the program does not embed it, so no port gets it"
        if not name.startswith(COMPILED) or not name.endswith(SOURCES + HEADERS):
            continue
        if name not in reached:
            yield f"{name}: the build does not compile it, so clang-tidy does not read it"
        if name.endswith(HEADERS) and not re.search(header_filter, f"/{name}"):
            yield f"{name}: the HeaderFilterRegex in .clang-tidy leaves it out"


def main(arguments: list[str]) -> int:
    if not arguments or arguments[1:] not in ([], ["format"], ["tidy"]):
        print(__doc__, file=sys.stderr)
        return 2
    files, build = project_files(), Path(arguments[0])
    if arguments[1:]:
        listed = formatted_files(files) if "format" in arguments[1:] else compiled_files(files, build)
        print(*listed, sep="\0", end="\0")
        return 0
    problems: list[str] = []
    table = read_table(problems)
    code = [name for name in files if name.startswith("src/") and name.endswith(SOURCES + HEADERS)]
    problems += [*check_order(code, table), *check_sizes(code), *check_escapes(files, build)]
    problems += check_joined_names(code)
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
