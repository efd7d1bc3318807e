"""Single, multiple and virtual inheritance, and virtual calls."""

import random
from dataclasses import dataclass

from .builder import Template, Topic

Path = tuple[str, ...]


@dataclass(frozen=True)
class Class:
    name: str
    bases: list[tuple["Class", bool]]  # each with whether it is virtual

    def subobjects(self) -> set[Path]:
        """The path to each base. One through a virtual base starts anew there, with "virtual"."""
        paths: set[Path] = {(self.name,)}
        for base, is_virtual in self.bases:
            start = "virtual" if is_virtual else self.name
            paths |= {p if p[0] == "virtual" else (start, *p) for p in base.subobjects()}
        return paths

    def unique_bases(self) -> list[str]:
        names = [path[-1] for path in self.subobjects()]
        return sorted(name for name in names if names.count(name) == 1 and name != self.name)

    def virtual_bases(self) -> list[str]:
        return sorted(p[1] for p in self.subobjects() if p[0] == "virtual" and len(p) == 2)


def classes(chance: random.Random) -> list[Class]:
    virtual_share = chance.choice([0, 0, 0.5, 1])
    made = [Class("A", [])]
    names = "BCD"[: chance.randint(1, 3)]
    while len(made) <= len(names):
        name = names[len(made) - 1]
        count = min(len(made), chance.randint(name == names[-1], 2))
        bases = [(base, chance.random() < virtual_share) for base in chance.sample(made, count)]
        new = Class(name, bases)
        if all(base.name in new.unique_bases() for base, _ in bases):
            made.append(new)
    return made


def definition(chance: random.Random, of: Class, virtual: str) -> str:
    name, field = of.name, of.name.lower()
    bases = ", ".join("virtual " * is_virtual + base.name for base, is_virtual in of.bases)
    built = dict.fromkeys(of.virtual_bases() + [base.name for base, _ in of.bases])
    initialisers = "".join(f"{base}(v + $k), " for base in built)
    inherited = f"{of.bases[-1][0].name}::id() + " if of.bases and chance.random() < 0.5 else ""
    # With two bases, only the class's own function is sure to be the one final overrider.
    optional = "? " * (len(of.bases) == 1)
    return f"""
    struct {name}{" : " * bool(bases)}{bases} {{
      `unsigned char|unsigned short|unsigned|unsigned long long` {field};
      BOTH {name}(unsigned v) : {initialisers}{field}(v) {{ note($m, `this->id()|v`); }}
      {optional}BOTH {virtual}unsigned id() const {{ return note($m, {inherited}{field}); }}
      {"? " * (bool(bases) or not virtual)}BOTH {virtual}~{name}() {{ note($m, `this->id()|{field}`); }}
    }};"""


def hierarchy(chance: random.Random) -> str:
    """Local classes in a random graph, and uses of the last one through one of its bases."""
    made = classes(chance)
    virtual = chance.choice(["virtual ", "virtual ", ""])
    top, base = made[-1].name, chance.choice(made[-1].unique_bases())
    field = base.lower()
    receiver = "whole" if base == "A" else "view"  # another's id may be that of an ambiguous A
    uses = [
        f"x += view.`|{base}::`id();",
        f"{base} sliced = view; x += sliced.id();",
        f"view = other; x += whole.{top.lower()} + whole.id();",
        f"{top} copy = whole; x += static_cast<{base} &>(copy).id();",
        f"{top} second(in); `whole = second|view = second`; x += whole.id();",
        "x += ($condition ? view : other).id();",
        f"{top} *maybe = $condition ? &whole : nullptr; {base} *up = maybe; x += up ? up->id() : 1;",
        f"view.{field} += $k; x += whole.{field} + (&view == &whole);",
        f"const {base} &kept = {top}($pure); x += kept.id();",
        f"auto method = &{base}::id; x += ({receiver}.*method)();",
    ]
    if not any(path[0] == "virtual" and path[-1] == base for path in made[-1].subobjects()):
        uses.append(f"x += static_cast<{top} &>(view).{top.lower()};")
    if virtual:
        uses.append(f"{base} *owned = new {top}($pure); x += owned->id(); delete owned;")
    reached = {path[-1] for path in made[-1].subobjects()}
    return "\n".join(
        [
            *(definition(chance, each, virtual) for each in made if each.name in reached),
            f"{top} whole($effect);",
            f"{base} other($pure), &view`(whole)|{{whole}}| = whole`;",
            *chance.sample(uses, 2),
            "$inner",
        ]
    )


DEFINITIONS = {
    "Shape": """
    struct Shape {
      BOTH virtual unsigned area(unsigned scale = $k) const = 0;
      BOTH virtual Shape *self() { return this; }
      BOTH virtual $Counted made() const { return area(); }
    };
    struct Label { unsigned text = $k; BOTH `virtual |`unsigned read() { return text; } };
    struct Square `final |`: `Label, Shape|Shape, Label|Label, virtual Shape` {
      BOTH unsigned area(unsigned scale = $k) const override { return note($m, scale + text); }
      BOTH Square *self() override { text++; return this; }
      ? BOTH Counted made() const override { return text; }
    };""",
    "Twice": """
    template <class D> struct Mixin { BOTH unsigned twice() { return static_cast<D *>(this)->once() * 2; } };
    struct Twice : `|$Counted, `Mixin<Twice> { unsigned n = $k; BOTH unsigned once() { return n++; } };""",
    "Slot": """
    struct Key { `unsigned|unsigned long long` key; };
    struct Entry : Key { `unsigned char|unsigned short` kind; };
    struct Slot : Entry { unsigned char owner; };""",
}

STATEMENTS: list[Template] = [
    *[hierarchy] * 8,
    """
    `$Shape *shape; Square square; shape = &square;|$Shape &&kept = Square(), *shape = &kept;`
    x += shape->`area()|area($effect)|self()->area()|made().get()`;
    ? x += Square().self()->area();""",
    "$Twice t;\nx += t.twice();\nx += t.`n|twice()`;",
    """
    $Slot slots[2] = {{{{x}, 2}, 3}, {{{in}, 5}, 6}};
    Entry &first = slots[0], &second = slots[in % 2];
    first = `second|Entry(second)|{{x}, 9}`;
    x += slots[0].key + slots[0].kind * 16 + slots[0].owner;""",
]

TOPIC = Topic(DEFINITIONS, STATEMENTS)
