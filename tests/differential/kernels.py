"""Generates kernels with divergent control flow around warp operations and barriers.

They are well-defined CUDA: each region keeps a variable with the mask of its lanes, and only jumps
that let those masks stay exact are generated. A batch prints one checksum a kernel.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

SHAPES = ["32", "64", "96", "128", "45", "100", "7", "16, 8", "8, 5", "6, 4, 4", "3, 5, 7"]

PROLOGUE = """\
#include <cstdio>

#define THREAD                                                                          \\
  const unsigned n = blockDim.x * blockDim.y * blockDim.z;                              \\
  const unsigned t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; \\
  const unsigned lane = t % 32, warp = t / 32

// One of the lanes in the mask.
__device__ int pick(unsigned mask, unsigned choice) {
  for (choice %= __popc(mask); choice; choice--)
    mask &= mask - 1;
  return __ffs(mask) - 1;
}

struct Adder {
  unsigned &to, amount;
  __device__ ~Adder() { to += amount; }
};

static void report(int kernel, unsigned *device) {
  unsigned values[512], sum = 0;
  cudaMemcpy(values, device, sizeof values, cudaMemcpyDeviceToHost);
  for (unsigned value : values)
    sum = (sum ^ sum >> 15) * 2654435761u + value;
  printf("kernel %d: %08x\\n", kernel, sum);
  cudaMemset(device, 0, sizeof values);
}

#ifndef LAUNCH
#define LAUNCH(kernel, block, out, p) kernel<<<2, block>>>(out, p)
#endif
"""


@dataclass
class Loop:
    masks: int  # how many masks there are outside it
    is_for_block: bool
    has_continued: bool = False  # some lanes may be absent from the rest of the iteration


@dataclass(frozen=True)
class Place:
    """What may be generated at a point."""

    depth: int
    masks: tuple[str, ...]  # innermost last
    is_whole_block: bool  # every thread that has not exited comes here
    in_kernel: bool
    may_return: bool = False
    loops: tuple[Loop, ...] = ()
    may_break: bool = False
    may_continue: bool = False

    @property
    def mask(self) -> str:
        return self.masks[-1]


class Kernel:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = random.Random(seed)
        self.functions: list[str] = []
        self.names = 0
        # Most kernels avoid what needs the scheduler, so that the flags get their share of tests.
        self.is_wild = self.random.random() < 0.3

    def name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def small(self, high: int = 9) -> int:
        return self.random.randint(1, high)

    def var(self) -> str:
        return self.random.choice("ab")

    def value(self) -> str:
        return self.random.choice(
            [self.var(), "a + b", f"{self.var()} * {self.small()} + t", f"{self.var()} >> 3"]
        )

    def lane_test(self) -> str:
        return self.random.choice(
            [
                f"{self.var()} % {self.small(5) + 2} == 1",
                f"lane > {self.small(28)}",
                f"t % {self.small(4) + 1} == 0",
                f"t > {self.small(100)}",
                f"({self.var()} & 12) == 4",
            ]
        )

    def warp_test(self, at: Place) -> str:
        return self.random.choice(
            [
                f"warp == {self.small(3) - 1}",
                "(warp + p) % 2",
                f"__any_sync({at.mask}, {self.var()} % 37 == 0)",
                f"__popc(__ballot_sync({at.mask}, {self.lane_test()})) % 3 == 1",
            ]
        )

    def block_test(self, at: Place) -> str:
        tests = ["blockIdx.x == 1", f"p > {self.small(4)}", f"n < {self.small(128)}"]
        if at.is_whole_block:
            tests.append(f"__syncthreads_count({self.lane_test()}) % 2")
            tests.append(f"__syncthreads_{self.random.choice(['and', 'or'])}({self.lane_test()})")
        return self.random.choice(tests)

    def arithmetic(self, _: Place | None = None) -> str:
        return f"{self.var()} = {self.var()} * {self.small(99) * 2 + 1} + ({self.value()}) + lane;"

    def shuffle(self, at: Place) -> str:
        cast = self.random.choice(["unsigned", "unsigned", "unsigned long long", "float", "double"])
        value = f"({cast})(({self.value()}) % 65536)"
        step, width = self.small(7), self.random.choice([32, 32, 16, 8])
        name, argument, source = self.random.choice(
            [
                ("_xor", step, f"lane ^ {step}"),
                ("_up", step, f"lane % {width} >= {step} ? lane - {step} : lane"),
                ("_down", step, f"lane % {width} + {step} < {width} ? lane + {step} : lane"),
                ("", step, f"lane / {width} * {width} + {step}"),
            ]
        )
        got = self.name("got")
        return (
            f"{cast} {got} = __shfl{name}_sync({at.mask}, {value}, {argument}, {width});\n"
            f"if ({at.mask} >> ({source}) & 1) {self.var()} += (unsigned){got};"
        )

    def warp_value(self, at: Place) -> str:
        mask, value = at.mask, self.value()
        return self.random.choice(
            [
                f"__shfl_sync({mask}, {value}, pick({mask}, {self.value()}))",
                f"__ballot_sync({mask}, {self.lane_test()})",
                f"__all_sync({mask}, {self.lane_test()})",
                f"__match_any_sync({mask}, ({value}) % 5)",
                f"__reduce_{self.random.choice(['add', 'min', 'max', 'xor'])}_sync({mask}, {value})",
            ]
        )

    def warp_expression(self, at: Place) -> str:
        value = self.warp_value(at)
        if self.random.random() < 0.4:
            form = self.random.choice(["({}) ? {} : 5", "({}) && {} % 2", "({}) || {} % 2"])
            value = form.format(self.warp_test(at), value)
        return f"{self.var()} += {value};"

    def exchange(self, at: Place) -> str:
        if at.is_whole_block and self.random.random() < 0.6:
            sync, source = "__syncthreads();", f"(t + {self.small(50)}) % n"
        else:
            sync, source = f"__syncwarp({at.mask});", f"128 + warp * 32 + pick({at.mask}, a)"
        own = "slots[t]" if "threads" in sync else "slots[128 + t]"
        return f"{own} = {self.value()};\n{sync}\n{self.var()} ^= slots[{source}];\n{sync}"

    def meeting(self, at: Place) -> str:
        """Lanes that meet from different statements."""
        if not self.is_wild:
            return self.shuffle(at)
        first, second = (
            f"{self.var()} += __shfl_sync({at.mask}, {self.value()}, pick({at.mask}, t + {step}));"
            for step in (1, 2)
        )
        return f"if ({self.lane_test()}) {first}\nelse {second}"

    def inside(self, at: Place, **changes: Any) -> Place:
        return replace(at, depth=at.depth + 1, **changes)

    def holder(self, at: Place) -> str:
        """A variable that lives across other statements."""
        name, value = self.name("held"), self.value()
        declaration, use = self.random.choice(
            [
                (f"const unsigned {name} = ({value}) / (t % 4 + 1);", name),
                (f"unsigned {name}[3] = {{{value}, {self.warp_value(at)}}};", f"{name}[a % 3]"),
                (f"unsigned &{name} = {self.lane_test()} ? a : b;", name),
                (f"Adder {name}{{b, {value}}};", f"{name}.amount"),
            ]
        )
        return f"{{\n{declaration}\n{self.statements(self.inside(at))}a ^= {use} >> 1;\n}}"

    def arms(self, test: str, yes: Place, no: Place) -> str:
        text = f"if ({test}) {self.block(yes)}"
        if self.random.random() < 0.5:
            text += f" else {self.block(no) if self.is_wild else self.arithmetic()}"
        return text

    def lane_branch(self, at: Place) -> str:
        test, yes, no = self.name("test"), self.name("mask"), self.name("mask")
        inner = Place(at.depth + 1, (yes,), False, at.in_kernel)
        return (
            f"bool {test} = {self.lane_test()};\n"
            f"unsigned {yes} = __ballot_sync({at.mask}, {test}), {no} = {at.mask} & ~{yes};\n"
            + self.arms(test, inner, replace(inner, masks=(no,)))
        )

    def warp_branch(self, at: Place) -> str:
        inner = self.inside(at, is_whole_block=False)
        return self.arms(self.warp_test(at), inner, inner)

    def block_branch(self, at: Place) -> str:
        return self.arms(self.block_test(at), self.inside(at), self.inside(at))

    def switch(self, at: Place) -> str:
        is_for_block = self.random.random() < 0.3
        inner = self.inside(at, is_whole_block=at.is_whole_block and is_for_block, may_break=False)
        labels = self.random.sample(["case 0", "case 1", "case 2", "default"], 3)
        busy = self.random.choice(labels)
        cases = "".join(
            f"{label}: {self.block(inner) if self.is_wild or label == busy else self.arithmetic()}"
            f"{self.random.choice([' break;', ' break;', ''])}\n"
            for label in labels
        )
        return f"switch (({'blockIdx.x' if is_for_block else 'warp'} + p) % 4) {{\n{cases}}}"

    def loop(self, at: Place) -> str:
        kind = self.random.choice(["block", "block", "warp", "lane"])
        i, outer, mask = self.name("i"), self.name("mask"), self.name("mask")
        test = {
            "block": f"{i} < {self.random.choice(['3', 'p % 3 + 1', 'blockIdx.x + 1'])}",
            "warp": f"{i} < (warp + p) % 4",
            "lane": f"({outer} = __ballot_sync({outer}, {i} < t * 7 % 4)) >> lane & 1",
        }[kind]
        is_for_block = at.is_whole_block and kind == "block" and self.random.random() < 0.6
        inner = self.inside(
            at,
            masks=(*at.masks, outer, mask),
            is_whole_block=is_for_block,
            loops=(*at.loops, Loop(len(at.masks), is_for_block)),
            may_break=True,
            may_continue=True,
            may_return=at.may_return and kind != "lane",
        )
        body = self.statements(inner)
        refresh = self.refresh(outer, body)
        start = f"{{\n{refresh}unsigned {mask} = {outer};\na += {i};\n"
        form = self.random.choice(
            [
                f"for (unsigned {i} = 0; {test}; {i}++) {start}{body}}}",
                f"unsigned {i} = 0;\nwhile ({test}) {start}{i}++;\n{body}}}",
                f"unsigned {i} = 0;\ndo {start}{i}++;\n{body}}} while ({test});",
            ]
        )
        return f"unsigned {outer} = {at.mask};\n{form}"

    def leave(self, at: Place, jump: str, masks: tuple[str, ...], is_for_block: bool) -> str:
        """A jump, after which `masks` no longer have the lanes that take it."""
        if is_for_block:
            return f"if ({self.block_test(at)}) {{ {self.arithmetic()} {jump} }}"
        test, gone = self.name("test"), self.name("gone")
        updates = " ".join(f"{mask} &= ~{gone};" for mask in masks)
        condition = self.lane_test() if self.random.random() < 0.6 else self.warp_test(at)
        return (
            f"bool {test} = {condition};\nunsigned {gone} = __ballot_sync({at.mask}, {test});\n"
            f"{updates}\nif ({test}) {{ {self.arithmetic()} {jump} }}"
        )

    def jump(self, at: Place) -> str:
        loop = at.loops[-1] if at.loops else None
        # Threads may only part ways here if no barrier follows within the loop.
        may_jump = loop and (at.is_whole_block or not loop.is_for_block)
        choice = self.random.choice(["break", "continue", "return"])
        if loop and may_jump and choice == "break" and at.may_break and not loop.has_continued:
            return self.leave(at, "break;", at.masks[loop.masks :], loop.is_for_block)
        if loop and may_jump and choice == "continue" and at.may_continue:
            loop.has_continued = True
            return self.leave(at, "continue;", at.masks[-1:], loop.is_for_block)
        if at.may_return and not any(loop.has_continued for loop in at.loops):
            return self.leave(at, "return a ^ b;", at.masks, False)
        if at.in_kernel and self.random.random() < 0.5:
            return f"if ({self.lane_test()} && b % 3 == 0) {{ *out = a ^ b; return; }}"
        return self.arithmetic()

    def call(self, at: Place) -> str:
        name = self.name(f"function{self.seed}_")
        is_for_block = at.is_whole_block and self.random.random() < 0.5
        body = self.statements(
            Place(at.depth + 1, ("mask",), is_for_block, False, not is_for_block)
        )
        self.functions.append(
            f"__device__ unsigned {name}(unsigned mask, unsigned a, unsigned &b, unsigned p, "
            f"unsigned *slots) {{\nTHREAD;\n{body}return a;\n}}\n"
        )
        return f"a += {name}({at.mask}, a + {self.small()}, b, p, slots);"

    def goto(self, at: Place) -> str:
        if not self.is_wild:
            return self.arithmetic()
        label = self.name("label")
        skipped = self.block(self.inside(at, is_whole_block=False))
        return f"if ({self.warp_test(at)}) goto {label};\n{skipped}\n{label}:;"

    @staticmethod
    def refresh(mask: str, code: str) -> str:
        """Takes the lanes that `code` may have ended out of a mask."""
        return f"{mask} = __ballot_sync({mask}, 1);\n" if "return;" in code else ""

    def statements(self, at: Place) -> str:
        leaves = [self.arithmetic, self.shuffle, self.warp_expression, self.exchange, self.meeting]
        nests = [self.lane_branch, self.warp_branch, self.block_branch, self.switch, self.call]
        choices = leaves + [self.jump] * 2
        if at.depth < 3:
            nests += [self.loop, self.loop, self.goto, self.holder]
            choices += nests * (1 if at.depth else 2)
        text = ""
        for _ in range(self.random.randint(1, 3) + (at.depth == 0)):
            statement = self.random.choice(choices)(at)
            text += statement + "\n" + self.refresh(at.mask, statement)
        return text

    def block(self, at: Place) -> str:
        return f"{{\n{self.statements(at)}}}"

    def source(self) -> str:
        body = self.statements(Place(0, ("mask",), True, True))
        return "".join(self.functions) + (
            f"__global__ void kernel{self.seed}(unsigned *results, unsigned p) {{\nTHREAD;\n"
            "__shared__ unsigned slots[256];\n"
            "unsigned *out = results + blockIdx.x * n + t, a = t * 40503 + p, b = a ^ blockIdx.x;\n"
            "unsigned mask = n - warp * 32 < 32 ? (1u << n % 32) - 1 : ~0u;\n"
            f"slots[t] = t;\n__syncthreads();\n{body}*out = a + b;\n}}\n"
        )

    def launch(self) -> str:
        shape = self.random.choice(SHAPES)
        return (
            f"LAUNCH(kernel{self.seed}, (dim3({shape})), out, {self.small(5)});\n"
            f"report({self.seed}, out);\n"
        )


def batch(seeds: Sequence[int]) -> str:
    kernels = [Kernel(seed) for seed in seeds]
    return (
        PROLOGUE
        + "\n".join(kernel.source() for kernel in kernels)
        + "\nint main() {\nunsigned *out;\ncudaMalloc(&out, 2048);\ncudaMemset(out, 0, 2048);\n"
        + "".join(kernel.launch() for kernel in kernels)
        + "cudaFree(out);\n}\n"
    )
