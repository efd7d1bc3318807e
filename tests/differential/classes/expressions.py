"""The expressions that fill the templates, and Counted, the class whose every step is an event."""

import random
from collections.abc import Callable

# For each kind, the forms that end an expression and those that nest.
# None is a bare comma expression, which nvcc 13 garbles as an element of a list.
FORMS: dict[str, tuple[list[str], list[str]]] = {
    # An unsigned value without effects.
    "pure": (["x", "in", "$k", "x + $k", "$lvalue.v"], ["(x ^ in * $k)", "(x >> `1|2|3`)"]),
    "condition": (["(x & `1|2|4`)", "(in & `1|2`)", "x % 3"], ["in < `2|4`", "!(x & `2|8`)"]),
    # An unsigned value whose evaluation may note, change x, and make temporaries.
    "effect": (
        ["note($m, $pure)", "note($m, $pure)", "$step(x)", "$pure", "$lvalue.get()"],
        [
            "$temporary.get()",
            "$temporary.v",
            "$peek($object)",
            "($condition ? $effect : $effect)",
            "unsigned($test)",
            "unsigned(((void)$object, $effect))",
        ],
    ),
    "test": (
        ["($effect) % 2", "$temporary.get() % 3"],
        ["($test && $test)", "($test || $test)", "($condition && $test)", "!($test)"],
    ),
    # A prvalue of Counted.
    "temporary": (
        ["$Counted($pure)", "$Counted{$pure}", "$make($pure)", "$Counted($lvalue)"],
        [
            "$Counted($effect)",
            "$Counted($object)",
            "($condition ? $temporary : $temporary)",
        ],
    ),
    # A Counted of any value category.
    "object": (
        ["$temporary", "$lvalue", "$lvalue", "std::move($lvalue)"],
        ["($condition ? $object : $object)", "$Counted(($effect, $lvalue))"],
    ),
}


def counted(chance: random.Random) -> str:
    """Some point at themselves, which shows an object that was moved as bytes."""
    anchored = chance.random() < 0.3
    return f"""
    struct Counted {{
      `|char pad = 1; |alignas(16) `unsigned v;{" const Counted *self = this;" * anchored}
      BOTH Counted(unsigned v = $k) : v(v) {{ note($m, v); }}
      BOTH Counted(const Counted &o) : v(o.v + 1) {{ note($m, v); }}
      ? BOTH Counted(Counted &o) : v(o.v++) {{ note($m, v); }}
      ? BOTH Counted(Counted &&o) : v(o.v) {{ o.v = note($m, v); }}
      BOTH Counted &operator=(const Counted &o) {{ v = note($m, o.v); return *this; }}
      ? BOTH Counted &operator=(Counted &&o) {{ v = o.v; o.v = note($m, v); return *this; }}
      BOTH ~Counted() {{ note($m, v{" + (self == this)" * anchored}); }}
      BOTH unsigned get() const {{ return note($m, v); }}
    }};"""


DEFINITIONS: dict[str, str | Callable[[random.Random], str]] = {
    "Counted": counted,
    "make": "BOTH $Counted make(unsigned v) { return `Counted(v)|{v}|v|v & 1 ? Counted(v) : Counted()`; }",
    "peek": """
    BOTH unsigned peek(const $Counted &c) { return note($m, c.v); }
    ? BOTH unsigned peek(Counted &c) { return note($m, c.v++); }
    ? BOTH unsigned peek(Counted &&c) { return note($m, c.v += 2); }""",
    "step": "BOTH unsigned step(unsigned &v) { return v = v * 3 + $k; }",
}
