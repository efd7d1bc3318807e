"""Pointers to members, bit-fields and unions."""

import random

from .builder import Template, Topic


def bit_fields(chance: random.Random) -> str:
    """Random widths and types. Signed fields are only assigned, so that nothing overflows."""
    kinds = [("unsigned char", 8), ("unsigned short", 16), ("unsigned", 32), ("unsigned long", 64)]
    fields = []
    for name in "abc":
        kind, bits = chance.choice(kinds)
        width = chance.choice([w for w in range(1, bits + 1) if w != 31])  # ++ would overflow int
        fields.append(f"{kind} {name} : {width}`| = 1`;`|| unsigned : 0;| unsigned : 3;`")
    changes = [
        "x += bits.a = $effect;",
        "x += bits.b++;",
        "x += --bits.c;",
        "x += bits.`a|b|c` `+=|-=|^=|*=` x;",
        "x += bits.sign = x;",
        "bits.on = x & 6;",
        "x += $condition ? bits.a : bits.sign;",
        "const unsigned &copy = bits.b; bits.b++; x += copy;",
        "Bits other = bits; other.a--; bits = other;",
    ]
    return "\n".join(
        [
            f"struct Bits {{ {' '.join(fields)} int sign : {chance.randint(2, 9)}; bool on : 1; }};",
            "Bits bits`{}|{1, 0, 1, -1, true}|{.b = 1}`;",
            *chance.sample(changes, 3),
            "note($m, bits.a); note($m, bits.b); note($m, bits.c); note($m, bits.sign * 2 + bits.on);",
        ]
    )


DEFINITIONS = {
    "Fields": """
    struct Front { unsigned front = $k; };
    struct Fields {
      unsigned a = $k, b = $k;
      BOTH `virtual |`unsigned add(unsigned v) { return a += note($m, v); }
      BOTH unsigned mix(unsigned v) { return b ^= note($m, v); }
    };
    struct More : `Front, Fields|Fields, Front` {
      unsigned c = $k;
      BOTH unsigned add(unsigned v) { return c += note($m, v); }
    };""",
    "through": "template <auto P, class T> BOTH unsigned &through(T &t) { return t.*P; }",
    "Either": """
    union Either {
      unsigned char small`| = 7`;
      unsigned wide;
      struct { unsigned short low, high; } halves;
    };""",
    "Maybe": """
    struct Maybe {
      bool full;
      union { unsigned code; $Counted value; };
      BOTH Maybe(bool) : full(false), code($k) {}
      BOTH Maybe(unsigned v) : full(true), value(v) {}
      BOTH Maybe(const Maybe &o) : full(o.full) { if (full) new (&value) Counted(o.value); else code = o.code; }
      BOTH ~Maybe() { if (full) value.~Counted(); }
    };""",
}

STATEMENTS: list[Template] = [
    *[bit_fields] * 3,
    """
    $Fields fields;
    unsigned Fields::*field`{}| = nullptr| = &Fields::a`;
    if (!field || $condition) field = &Fields::`a|b`;
    `fields.*field|(&fields)->*field|$through<&Fields::b>(fields)` += $effect;
    x += fields.a * 3 + fields.b + (field == &Fields::a);""",
    """
    unsigned $Fields::*narrow = $condition ? &Fields::b : nullptr;
    unsigned More::*wide[] = {narrow, &More::c, &More::front};
    More more;
    x += wide[in % 3] ? more.*wide[in % 3] : 1;
    ? if (narrow) x += more.*static_cast<unsigned Fields::*>(wide[0]);""",
    """
    unsigned ($Fields::*chosen)(unsigned) = $condition ? &Fields::add : &Fields::mix;
    `auto method = chosen;|unsigned (More::*method)(unsigned) = chosen;`
    More more;
    x += (`more.*|(&more)->*|More().*`method)($effect);
    x += more.a + more.b + more.c + (method != nullptr);""",
    """
    $Either e`{}|{3}| = Either()`, f`{.wide = x}| = {.wide = $effect}`;
    x += e.small;
    `e = f; x += e.wide|e.halves = {1, 2}; e.halves.high += x; x += Either(e).halves.high|e.wide = f.wide + 1; x += e.wide`;""",
    """
    $Maybe maybe = $condition ? Maybe($pure) : Maybe(false);
    ? Maybe copy = maybe;
    $inner
    x += maybe.full ? maybe.value.get() : maybe.code;""",
    "union { unsigned whole; unsigned char bytes[4]; };\nwhole = $effect;\nx += whole;\nbytes[1] = in;\nx += bytes[1];",
]

TOPIC = Topic(DEFINITIONS, STATEMENTS)
