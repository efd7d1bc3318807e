"""The faults that can be planted in the OpenCL text inside a built port.

A fault keeps the length of the text, by giving up the indentation of the function that it is in, so
the executable needs no new build."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

STORE = r"^(\s*)([\w.>-]+\[[^=]*\](?:\.\w+)?) (\+?=) (.*);$"
ONE_THREAD = "get_global_id(0)==5"

# Each kind is a list of patterns, with what replaces them.
KINDS: dict[str, list[tuple[str, str]]] = {
    "arithmetic": [(r" \+ ", " - "), (" - ", " + "), (r" \* ", " + "), (" / ", " * ")],
    "boundary": [(" < ", " <= "), (" <= ", " < "), (" > ", " >= "), (" >= ", " > ")],
    "logic": [(" == ", " != "), (" != ", " == "), (" && ", " || "), (r" \|\| ", " && ")],
    "bits": [(" & ", " | "), (r" \^ ", " | "), (" << ", " >> "), (" >> ", " << "), (" % ", " / ")],
    "integer constant": [(r"(?<=[=<>*/+-] )(\d+)(?=[ ;)\]])", r"(\1+1)")],
    "real constant": [(r"(?<![\w.])(\d+\.\d*f?)(?![\w.])", r"(\1*1.001f)")],
    "index": [(r"(?<=\w)\[([^\[\]]*[a-z][^\[\]]*)\]", r"[(\1)^1]")],
    "assignment": [(r" \+= ", " = "), (" -= ", " += "), (r" \*= ", " = ")],
    "thread index": [
        (r"get_group_id\(0\)", "0"),
        (r"get_local_id\(1\)", "get_local_id(0)"),
        (r"get_local_size\(0\)", "(get_local_size(0)-1)"),
    ],
    "function": [
        (r"\b(f?)min\(", r"\1max("),
        (r"\b(f?)max\(", r"\1min("),
        (r"\bsqrt\(", "rsqrt("),
        (r"\bexp\(", "exp2("),
        (r"\blog\(", "log2("),
        (r"\bcos\(", "sin("),
        (r"\bfabs\(", "("),
    ],
    "lost statement": [
        (r"^\s*[\w.>\[\] +*-]+\] [-+*]?= .*;$", ";"),
        (r"^\s*\w+ [-+*^]= .*;$", ";"),
    ],
    "lost barrier": [(r"\bbarrier\([^()]*\);", ";")],
    "lost store of one thread": [(STORE, rf"if(!({ONE_THREAD}))\2\3\4;")],
    "error of 0.01% in one thread": [(STORE, rf"\2\3(\4)*({ONE_THREAD}?1.0001f:1);")],
    "error of 0.003% everywhere": [(STORE, r"\2\3(\4)*1.00003f;")],
    "lost precision": [(STORE, r"\2\3(float)(\4);")],
    "two threads swap places": [
        (r"^(\s*\w+)\[(\w+)\] = (.*);$", r"\1[\2^(\2/2==333)]=\3;"),
    ],
}


@dataclass(frozen=True)
class Fault:
    kind: str
    description: str
    position: int = 0  # in the executable
    text: bytes = b""  # what is written there
    host_fault: str = ""  # see observe.h


def functions(executable: bytes) -> Iterator[tuple[int, str]]:
    """The bodies of the program's own device functions, with their positions."""
    for source in re.finditer(rb"[^\0]{100,}", executable):
        # The runtime's own kernels are not the port's.
        if b"kernel void" not in source[0] or not re.search(rb"get_(local|group)_id", source[0]):
            continue
        text = source[0].decode("latin-1")
        for match in re.finditer(r"^(\w[^;{}#]*?\)) \{\n(.*?)^\}", text, re.M | re.S):
            if not re.match(r"[^(]*\bc2cl_\w+\(", match[1]):
                yield source.start() + match.start(2), match[2]


def kernel_faults(executable: bytes) -> Iterator[Fault]:
    for position, body in functions(executable):
        lines = body.split("\n")
        for number, line in enumerate(lines):
            code = line.split("//")[0].rstrip()
            if code.lstrip().startswith("#") or re.match(r"\s*local .*\];", code):
                continue
            for kind, edits in KINDS.items():
                for pattern, replacement in edits:
                    for match in re.finditer(pattern, code):
                        wrong = (
                            code[: match.start()] + match.expand(replacement) + code[match.end() :]
                        )
                        edited = lines[:number] + [wrong] + lines[number + 1 :]
                        text = "\n".join(each.strip() for each in edited)
                        if len(text) <= len(body):
                            padded = text.ljust(len(body)).encode("latin-1")
                            yield Fault(kind, wrong.strip(), position, padded)


def host_faults(copy_count: int) -> Iterator[Fault]:
    for number in range(1, copy_count + 1):
        for how in "lost", "short":
            yield Fault(f"{how} copy", f"copy {number}", host_fault=f"{how} {number}")
