"""Expands the topics' templates into one program.

A template is C++ in which `in` is the input, from 0 to 5, `x` is an unsigned variable, and:

    `a|b`          is one of its alternatives
    ? line         is kept half of the time
    $m, $k         are a new mark, and an unsigned constant
    $name          is an expression from expressions.py, or else the name of a definition, which is
                   written once, ahead of its first use
    $inner         is the next statement of the program, or a way out of the scope, or nothing
    @object name   lets later expressions of this block use that Counted
    @exit text     lets $inner leave this block with that statement
    @function      starts a body that can use no outer object or exit
    @global text   is written outside the program's namespace, whose name is PROGRAM

The host is an oracle only where C++ allows one outcome, so every template keeps to these rules:

- Of operands whose order is open, one at most has effects, and the others do not read what it changes.
- A parameter with a destructor is passed in a statement that has no other temporary or later event.
- A named local is returned only if nothing can tell whether it was copied.
- A lambda copies at most one object that notes, since the order of captures is open.
- Arithmetic is unsigned, and loops do not take their bounds from `x`.
"""

import copy
import itertools
import random
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from . import expressions

Template = str | Callable[[random.Random], str]

RUN = """
BOTH unsigned run(unsigned in) {
  unsigned x = in * $k + $k;
  @exit return $effect;
  $rest
  return x;
}"""


@dataclass(frozen=True)
class Topic:
    definitions: Mapping[str, Template]
    statements: Sequence[Template]  # one that is listed several times is chosen more often


@dataclass(frozen=True)
class Scope:
    objects: list[str] = field(default_factory=list)
    exits: list[str] = field(default_factory=list)


def depth_change(line: str) -> int:
    return line.count("{") - line.count("}")


def indented(text: str) -> str:
    lines, depth = [], 0
    for line in filter(None, map(str.strip, text.splitlines())):
        lines.append("  " * (depth - line.startswith("}")) + line + "\n")
        depth += depth_change(line)
    return "".join(lines)


class Builder:
    def __init__(self, seed: int, topics: Sequence[Topic]) -> None:
        self.seed = seed
        self.random = random.Random(seed)
        self.marks = itertools.count(1)
        self.scopes = [Scope()]
        self.depth = 0
        self.known: dict[str, Template] = dict(expressions.DEFINITIONS)
        for topic in topics:
            assert not self.known.keys() & topic.definitions.keys()
            self.known |= topic.definitions
        self.written: dict[str, str] = {}
        # No statement comes twice, so the names and labels in it need not be made unique.
        statements = [statement for topic in topics for statement in topic.statements]
        self.pending = list(
            dict.fromkeys(self.random.sample(statements, self.random.randint(2, 4)))
        )

    def program(self) -> str:
        run = self.lines(RUN)
        body = indented("\n".join([*self.written.values(), run]))
        # A specialisation in namespace std can only be written outside the program's own.
        name = f"program{self.seed}"
        body = re.sub(r"^@global (.*)", rf"}}\n\1\nnamespace {name} {{", body, flags=re.MULTILINE)
        body = body.replace(f"namespace {name} {{\n}}\n", "").replace("PROGRAM", name)
        return f"namespace {name} {{\n{body}}}\n"

    def lines(self, template: Template) -> str:
        text = template if isinstance(template, str) else template(self.random)
        # The template may declare any name that it holds, and so hide an outer object.
        words = set(re.findall(r"\w+", text))
        visible = [name for name in self.scopes[-1].objects if name.split("[")[0] not in words]
        self.scopes.append(Scope(visible, [*self.scopes[-1].exits]))
        lines = [self.line(line.strip()) for line in text.splitlines()]
        self.scopes.pop()
        return "\n".join(filter(None, lines))

    def line(self, line: str) -> str:
        word, _, rest = line.partition(" ")
        if word == "?":
            return self.line(rest) if self.random.random() < 0.5 else ""
        if word == "@object":
            self.scopes[-1].objects.append(rest)
        elif word == "@exit":
            self.scopes[-1].exits.append(rest)
        elif word == "@function":
            self.scopes[-1] = Scope()
        else:
            if line.startswith("}"):
                self.scopes.pop()
            text = self.fill(line)
            if line.endswith("{"):
                self.scopes.append(copy.deepcopy(self.scopes[-1]))
            return text
        return ""

    def fill(self, text: str) -> str:
        text = re.sub(r"`(.*?)`", lambda found: self.random.choice(found[1].split("|")), text)
        return re.sub(r"\$(\w+)", lambda found: self.hole(found[1]), text)

    def hole(self, name: str) -> str:
        if name == "m":
            return str(next(self.marks))
        if name == "k":
            return f"{self.random.randint(2, 99)}u"
        if name == "lvalue":
            return self.random.choice(self.scopes[-1].objects)
        if name == "inner":
            return self.inner()
        if name == "rest":
            return "\n".join(iter(self.statement, ""))
        if name in expressions.FORMS:
            return self.expression(name)
        if name not in self.written:
            self.scopes.append(Scope())
            self.written[name] = self.lines(self.known[name])
            self.scopes.pop()
        return name

    def expression(self, name: str) -> str:
        simple, nested = expressions.FORMS[name]
        forms = nested if self.random.random() < 0.5 - 0.17 * self.depth else simple
        usable = [form for form in forms if self.scopes[-1].objects or "$lvalue" not in form]
        self.depth += 1
        text = self.fill(self.random.choice(usable))
        self.depth -= 1
        return text

    def statement(self) -> str:
        return f"{{\n{self.lines(self.pending.pop())}\n}}" if self.pending else ""

    def inner(self) -> str:
        parts = [self.statement()] if self.random.random() < 0.8 else []
        exits = self.scopes[-1].exits
        if exits and self.random.random() < 0.6:
            way_out = self.random.choice([self.random.choice(exits), exits[-1]])
            parts.append(self.fill(f"if (`in % 4|(x >> 3) % 4` == `0|1|2|3`) {way_out}"))
        self.random.shuffle(parts)
        return "\n".join(parts)
