#!/usr/bin/env python3
"""Generates seeded CUDA programs, runs their ports, and reports the seeds that give wrong results.

programs  C++ functions that must give the same on the host and on the device
classes   the same, but small and full of classes, temporaries and lambdas
kernels   divergent control flow around warp operations, against an emulator of CUDA

Many seeds share a file. A file that is refused, crashes or hangs is narrowed to the seeds at fault.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import classes
import kernels
import programs

EMULATOR = Path(__file__).resolve().with_name("emulator.h")
BUILD_SECONDS = 500


@dataclass(frozen=True)
class Kind:
    source: Callable[[Sequence[int]], str]
    standard: str
    batch: int
    seconds_per_seed: int  # far more than the driver's compiler needs


KINDS = {
    "programs": Kind(programs.batch, "-std=c++17", 20, 25),
    "classes": Kind(classes.batch, "-std=c++20", 100, 2),
    "kernels": Kind(kernels.batch, "-std=c++17", 20, 25),
}

# Gives the lines that a file should print, and those that it does.
Comparison = Callable[[Sequence[int], Path], tuple[list[str], list[str]]]


def output_of(*command: str | Path, seconds: int = BUILD_SECONDS) -> list[str]:
    name = Path(command[0]).name
    try:
        result = subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=seconds, check=False
        )
    except subprocess.TimeoutExpired as error:
        raise ChildProcessError(f"{name} did not end in {seconds} s") from error
    if result.returncode:
        raise ChildProcessError(f"{name} ended with {result.returncode}:\n{result.stderr}")
    return result.stdout.splitlines()


def port_against_host(cuda2cl: str, name: str) -> Comparison:
    kind = KINDS[name]

    def compare(seeds: Sequence[int], source: Path) -> tuple[list[str], list[str]]:
        program = source.with_name("program")
        expected = [f"program {seed}: same" for seed in seeds]
        if name == "kernels":
            compiler = os.environ.get("CXX", "c++")
            output_of(compiler, kind.standard, "-include", EMULATOR, "-xc++", source, "-o", program)
            expected = output_of(program)
        output_of(cuda2cl, "nvcc", kind.standard, "-arch=sm_90", "-w", source, "-o", program)
        return expected, output_of(program, seconds=60 + kind.seconds_per_seed * len(seeds))

    return compare


def host_against_host(first: str, second: str) -> Comparison:
    """Tests the generator of classes itself: its programs must have one meaning."""
    flags = [KINDS["classes"].standard, "-w", "-DHOST_ONLY", "-D__host__=", "-D__device__="]
    flags += ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-xc++"]

    def checksums(compiler: str, source: Path) -> list[str]:
        program = source.with_name("program")
        output_of(compiler, *flags, source, "-o", program)
        return output_of(program, seconds=60)

    return lambda _, source: (checksums(first, source), checksums(second, source))


def seeds_named(error: str, source: str) -> set[int]:
    """The seeds that an error names, or whose code holds the lines that it points at."""
    lines = source.splitlines()
    named = set(map(int, re.findall(r"\bprogram(\d+)(?:::|_)", error)))
    for number in re.findall(r"batch\.cu:(\d+):\d+: error", error):
        before = "\n".join(lines[: int(number)])
        named |= set(map(int, re.findall(r"(?:namespace program|void kernel)(\d+)", before)[-1:]))
    return named


def count_failures(kind: Kind, compare: Comparison, seeds: Sequence[int]) -> int:
    text = kind.source(seeds)
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "batch.cu")
        source.write_text(text)
        try:
            expected, actual = compare(seeds, source)
        except ChildProcessError as error:
            return narrow(kind, compare, seeds, str(error).replace(f"{folder}/", ""))
    actual += ["nothing"] * (len(expected) - len(actual))
    wrong = [(want, got) for want, got in zip(expected, actual) if want != got]
    for want, got in wrong:
        print(f"expected '{want}', got '{got}'", flush=True)
    return len(wrong)


def narrow(kind: Kind, compare: Comparison, seeds: Sequence[int], error: str) -> int:
    """Tries alone the seeds that the error names, or else each half of them."""
    if len(seeds) > 1:
        named = seeds_named(error, kind.source(seeds)) & set(seeds)
        parts: list[Sequence[int]] = [seeds[: len(seeds) // 2], seeds[len(seeds) // 2 :]]
        if named:
            parts = [*([seed] for seed in sorted(named)), [s for s in seeds if s not in named]]
        failures = sum(count_failures(kind, compare, part) for part in parts if part)
        if failures:
            return failures
    which = f"seed {seeds[0]}" if len(seeds) == 1 else f"only together, seeds {list(seeds)}"
    print(f"{which}: " + "\n    ".join(error.splitlines()[:20]), flush=True)
    return len(seeds)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=20, help="how many seeds")
    parser.add_argument("--batch", type=int, help="how many go into one file")
    parser.add_argument("--print", action="store_true", help="print the source and run nothing")
    parser.add_argument("--cuda2cl", default=os.environ.get("CUDA2CL", "cuda2cl"))
    parser.add_argument(
        "--hosts",
        nargs=2,
        metavar="CXX",
        help="for classes: compare two host compilers under sanitizers, to test the generator",
    )
    options = parser.parse_args()
    kind = KINDS[options.kind]
    batch = kind.batch if options.batch is None else options.batch
    if options.count < 1 or batch < 1 or options.first < 0:
        parser.error("--count and --batch must be positive, and --first not negative")
    if options.hosts and options.kind != "classes":
        parser.error("--hosts is only for classes")
    seeds = range(options.first, options.first + options.count)
    if options.print:
        print(kind.source(seeds))
        return 0
    if options.kind == "classes":
        # A kernel of one thread and no pointers gains nothing from being compiled again.
        os.environ.setdefault("CUDA2CL_SPECIALISE", "0")
        os.environ.setdefault("POCL_WORK_GROUP_SPECIALIZATION", "0")
    compare = port_against_host(options.cuda2cl, options.kind)
    if options.hosts:
        compare = host_against_host(*options.hosts)
    failures = sum(
        count_failures(kind, compare, seeds[i : i + batch]) for i in range(0, len(seeds), batch)
    )
    print(f"{len(seeds) - failures} of {len(seeds)} {options.kind} agree")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
