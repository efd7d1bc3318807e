#!/usr/bin/env python3
"""Measures `cuda2cl verify` by planting faults in ports.

Each line of LIST is a name, nvcc's arguments, and after `--` the program's. Every program is built
once, with observe.h. While verify runs a faulty copy, what the copy prints and copies back is
saved, and this script decides by itself how far that is from the right port's results. The status
is 1 if verify passed a port whose results are beyond the tolerances in its manual."""

import argparse
import array
import collections
import enum
import math
import os
import random
import re
import shlex
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from faults import Fault, host_faults, kernel_faults

RELATIVE = {"f": 1e-5, "d": 1e-10}
NUMBER = re.compile(r"(-?\d+\.\d+(?:e[-+]?\d+)?)")
TIMING = re.compile(r"time\b|took|/s\b")
# verify starts this script in place of the port. A status tells that the port ended by itself.
# A port that hangs has to end when verify stops the script.
WRAPPER = """#!/bin/sh
here=$(dirname "$(readlink -f "$0")")
export OBSERVED_COPIES="$here/copies"
setpriv --pdeathsig KILL "$here/port" "$@" >"$here/output" 2>"$here/errors"
status=$?
echo $status >"$here/status"
cat "$here/output"
cat "$here/errors" >&2
exit $status
"""


class Effect(enum.IntEnum):
    NONE = 0
    WITHIN_TOLERANCE = 1
    WRONG_RESULT = 2
    CRASH_OR_HANG = 3
    DOES_NOT_BUILD = 4


@dataclass
class Results:
    status: int | None
    lines: list[str]
    copies: list[tuple[str, bytes]]
    builds: bool
    is_failed: bool  # by verify
    report: str


@dataclass
class Program:
    name: str
    compile_words: list[str]
    arguments: list[str]
    folder: Path
    reference: Path


def read_results(folder: Path, is_failed: bool, report: str) -> Results:
    def read(name: str) -> bytes:
        return (folder / name).read_bytes() if (folder / name).exists() else b""

    status = int(read("status")) if read("status") else None
    copies, rest = [], read("copies") if status is not None and status < 128 else b""
    while rest:
        heading, rest = rest.split(b"\n", 1)
        letter, size = heading.decode().split()
        copies.append((letter, rest[: int(size)]))
        rest = rest[int(size) :]
    lines = [
        line for line in read("output").decode("latin-1").split("\n") if not TIMING.search(line)
    ]
    return Results(status, lines, copies, b"did not build" not in read("errors"), is_failed, report)


def compare_reals(right: list[float], other: list[float], relative: float) -> Effect:
    magnitudes = sorted(abs(x) for x in right if x and math.isfinite(x)) or [0.0]
    absolute = relative / 10 * magnitudes[len(magnitudes) // 2]
    for x, y in zip(right, other):
        if x != y and not (math.isnan(x) and math.isnan(y)):
            if not math.isfinite(x) or not abs(x - y) <= max(absolute, relative * abs(x)):
                return Effect.WRONG_RESULT
    return Effect.WITHIN_TOLERANCE


def compare_copies(letter: str, right: bytes, other: bytes) -> Effect:
    if right == other:
        return Effect.NONE
    if letter not in RELATIVE or len(right) != len(other):
        return Effect.WRONG_RESULT
    reals = [[float(x) for x in array.array(letter, data)] for data in (right, other)]
    return compare_reals(reals[0], reals[1], RELATIVE[letter])


def compare_lines(right: str, other: str) -> Effect:
    if right == other:
        return Effect.NONE
    a, b = NUMBER.split(right), NUMBER.split(other)
    if a[::2] != b[::2]:
        return Effect.WRONG_RESULT
    # One in the fourth digit is the most that the manual allows a printed number.
    return max(compare_reals([float(x)], [float(y)], 1e-3) for x, y in zip(a[1::2], b[1::2]))


def effect_of(right: Results, other: Results) -> Effect:
    if not other.builds:
        return Effect.DOES_NOT_BUILD
    if other.status is None or other.status >= 128:
        return Effect.CRASH_OR_HANG
    shapes = [(r.status, len(r.lines), len(r.copies)) for r in (right, other)]
    if shapes[0] != shapes[1]:
        return Effect.WRONG_RESULT
    effects = [compare_lines(a, b) for a, b in zip(right.lines, other.lines)]
    effects += [compare_copies(*a, b[1]) for a, b in zip(right.copies, other.copies)]
    return max(effects)


class Campaign:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.right: dict[str, Results] = {}
        # A process that starts while a program is being written keeps it open, and so from running.
        self.starting = threading.Lock()
        self.environment = os.environ | {
            "POCL_WORK_GROUP_SPECIALIZATION": "0",
            "CUDA2CL_SPECIALISE": "0",
        }

    def verify(self, program: Program, words: list[str], host_fault: str = "") -> tuple[bool, str]:
        """Returns whether verify failed the port, and its report."""
        command = [self.options.cuda2cl, "verify", "--runs", "0", "--stdin", os.devnull]
        command += ["--timeout", str(self.options.timeout), *words, "--", *program.arguments]
        environment = self.environment | {"HOST_FAULT": host_fault}
        with self.starting:
            process = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE)
        report = process.communicate()[0].decode(errors="replace")
        if process.returncode not in (0, 1):
            raise subprocess.CalledProcessError(process.returncode, command)
        return process.returncode == 1, report

    def try_fault(self, program: Program, fault: Fault, label: str) -> Results:
        folder = program.folder / label
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        port = bytearray((program.folder / "port").read_bytes())
        port[fault.position : fault.position + len(fault.text)] = fault.text
        with self.starting:
            for name, contents in ("port", port), ("wrapper", WRAPPER.encode()):
                (folder / name).write_bytes(contents)
                (folder / name).chmod(0o755)
        words = ["--port-exe", str(folder / "wrapper"), "--against", str(program.reference)]
        results = read_results(folder, *self.verify(program, words, fault.host_fault))
        shutil.rmtree(folder)
        return results

    def prepare(self, program: Program) -> list[tuple[Program, Fault]]:
        """Returns the program's share of the faults: some of each kind, in turn."""
        port = program.folder / "port"
        if not port.exists():
            program.folder.mkdir(parents=True, exist_ok=True)
            header = Path(__file__).with_name("observe.h")
            build = [self.options.cuda2cl, "nvcc", "-include", header, *program.compile_words]
            with self.starting:
                subprocess.run([*build, "-o", port], check=True)
        if not self.options.faults:
            return []
        if not self.options.references:
            record = ["--cuda-exe", str(port), "--capture-library", "none"]
            record += ["--record", str(program.reference)]
            self.verify(program, record + shlex.split(self.options.record_options))
        right = self.right[program.name] = self.try_fault(program, Fault("", ""), "right")
        if right.is_failed:
            print(
                f"{program.name} is left out: verify does not pass its right port\n{right.report}"
            )
            return []
        by_kind = collections.defaultdict(list)
        for fault in [*kernel_faults(port.read_bytes()), *host_faults(len(right.copies))]:
            by_kind[fault.kind].append(fault)
        chance = random.Random(f"{self.options.seed} {program.name}")
        turns = [
            (turn + chance.random(), fault)
            for faults in by_kind.values()
            for turn, fault in enumerate(chance.sample(faults, len(faults)))
        ]
        turns.sort(key=lambda pair: pair[0])
        return [(program, fault) for _, fault in turns[: self.options.faults]]


def read_list(options: argparse.Namespace) -> list[Program]:
    programs = []
    for line in options.list.read_text().splitlines():
        name, *words = shlex.split(line)
        end = words.index("--") if "--" in words else len(words)
        folder = options.work.resolve() / name
        reference = Path(options.references.replace("NAME", name) or folder / "reference.c2cl")
        programs.append(Program(name, words[:end], words[end + 1 :], folder, reference))
    return programs


def print_table(outcomes: list[tuple[str, Effect, bool]]) -> None:
    print("Failed by verify / planted, by the fault's effect")
    print(" " * 30 + "".join(f"{effect.name.lower().replace('_', ' '):>18}" for effect in Effect))
    for kind in [*sorted({outcome[0] for outcome in outcomes}), "all"]:
        cells = []
        for effect in Effect:
            caught = [o[2] for o in outcomes if kind in (o[0], "all") and o[1] == effect]
            cells.append(f"{sum(caught)}/{len(caught)}" if caught else "-")
        print(f"{kind:30}" + "".join(f"{cell:>18}" for cell in cells))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("list", type=Path, metavar="LIST")
    parser.add_argument(
        "--cuda2cl", default="cuda2cl", help="or cuda2cl-compare, once all is built"
    )
    parser.add_argument("--work", type=Path, default="mutation", help="keeps the built programs")
    parser.add_argument("--references", default="", help="a path with NAME for the program's name")
    parser.add_argument("--record-options", default="", help="without those, the right port's own")
    parser.add_argument("--faults", type=int, default=20, help="for each program")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--timeout", type=int, default=20, help="seconds for each run")
    campaign = Campaign(parser.parse_args())
    with ThreadPoolExecutor(campaign.options.jobs) as pool:
        shares = list(pool.map(campaign.prepare, read_list(campaign.options)))
        planted = [pair for share in shares for pair in share]
        all_results = pool.map(
            lambda i: campaign.try_fault(*planted[i], str(i)), range(len(planted))
        )
        outcomes, missed = [], 0
        for (program, fault), results in zip(planted, all_results):
            effect = effect_of(campaign.right[program.name], results)
            outcomes.append((fault.kind, effect, results.is_failed))
            if effect >= Effect.WRONG_RESULT and not results.is_failed:
                missed += 1
                print(f"MISSED in {program.name}, {fault.kind}: {fault.description}")
    print_table(outcomes)
    print(f"{len(planted)} faults in {sum(map(bool, shares))} programs; {missed} missed")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
