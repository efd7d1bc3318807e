#!/usr/bin/env python3
"""Generates seeded CUDA programs, runs their ports, and reports the seeds that give wrong results.

programs  C++ functions that must give the same on the host and on the device
kernels   divergent control flow around warp operations, against an emulator of CUDA
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import kernels
import programs

GENERATORS = {"programs": programs.batch, "kernels": kernels.batch}
EMULATOR = Path(__file__).resolve().with_name("emulator.h")
TIME_LIMIT = 500


def output_of(*command: str | Path) -> list[str]:
    result = subprocess.run(
        command, capture_output=True, text=True, timeout=TIME_LIMIT, check=False
    )
    if result.returncode:
        raise ChildProcessError(f"{command[0]} ended with {result.returncode}:\n{result.stderr}")
    return result.stdout.splitlines()


def expected_lines(kind: str, seeds: range, source: Path) -> list[str]:
    if kind == "programs":
        return [f"program {seed}: same" for seed in seeds]
    program = source.with_name("emulated")
    compiler = os.environ.get("CXX", "c++")
    output_of(compiler, "-std=c++17", "-include", EMULATOR, "-x", "c++", source, "-o", program)
    return output_of(program)


def count_failures(cuda2cl: str, kind: str, seeds: range) -> int:
    with tempfile.TemporaryDirectory() as folder:
        source, port = Path(folder, "batch.cu"), Path(folder, "port")
        source.write_text(GENERATORS[kind](seeds))
        try:
            expected = expected_lines(kind, seeds, source)
            output_of(cuda2cl, "nvcc", "-std=c++17", "-arch=sm_90", "-w", source, "-o", port)
            actual = output_of(port)
        except (ChildProcessError, subprocess.TimeoutExpired) as error:
            print(f"seeds {seeds[0]} to {seeds[-1]}: {error}", flush=True)
            return len(seeds)
    actual += ["nothing"] * (len(expected) - len(actual))
    wrong = [(want, got) for want, got in zip(expected, actual) if want != got]
    for want, got in wrong:
        print(f"expected '{want}', got '{got}'", flush=True)
    return len(wrong)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("kind", choices=GENERATORS)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=20, help="how many seeds")
    parser.add_argument("--batch", type=int, default=20, help="how many go into one file")
    parser.add_argument("--print", action="store_true", help="print the source and run nothing")
    parser.add_argument("--cuda2cl", default=os.environ.get("CUDA2CL", "cuda2cl"))
    options = parser.parse_args()
    if options.count < 1 or options.batch < 1 or options.first < 0:
        parser.error("--count and --batch must be positive, and --first not negative")
    seeds = range(options.first, options.first + options.count)
    if options.print:
        print(GENERATORS[options.kind](seeds))
        return 0
    failures = sum(
        count_failures(options.cuda2cl, options.kind, seeds[i : i + options.batch])
        for i in range(0, len(seeds), options.batch)
    )
    print(f"{len(seeds) - failures} of {len(seeds)} {options.kind} agree")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
