"""Generates small C++20 programs full of classes, which must do the same on the host and the device.

A program nests a few statements from the topics below. All that it does is seen through
`note(mark, value)`, whose mark is unique in the program, so a report points at a line. builder.py
explains the templates, and the rules that keep them free of unspecified behaviour.
"""

from collections.abc import Sequence
from pathlib import Path

from . import (
    bindings,
    construction,
    control,
    conversions,
    inheritance,
    initialisers,
    lambdas,
    lifetimes,
    members,
    storage,
)
from .builder import Builder

TOPICS = [
    module.TOPIC
    for module in (
        bindings,
        construction,
        control,
        conversions,
        inheritance,
        initialisers,
        lambdas,
        lifetimes,
        members,
        storage,
    )
]

# PoCL's compiler has a fixed cost for each kernel, but is slow on a very large one.
PROGRAMS_PER_KERNEL = 10

PROLOGUE = """\
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <new>
#include <utility>

#define BOTH __host__ __device__
BOTH unsigned note(unsigned mark, unsigned value); // records an event, and returns a mix of the two

"""
HARNESS = Path(__file__).with_name("harness.h")


def batch(seeds: Sequence[int]) -> str:
    programs = "".join(Builder(seed, TOPICS).program() + "\n" for seed in seeds)
    each = " ".join(f"DO({seed}, {i // PROGRAMS_PER_KERNEL})" for i, seed in enumerate(seeds))
    return f"{PROLOGUE}{programs}#define EACH_SEED(DO) {each}\n\n{HARNESS.read_text()}"
