"""References, the temporaries that they extend, and those that they do not."""

from .builder import Topic

DEFINITIONS = {
    "Holder": "struct Holder { const $Counted &held; unsigned after; };",
    "Cells": "struct Cells { $Counted first; unsigned cells[2]; };",
    "Pointing": "struct Pointing { const unsigned *where; };",
    "same": "template <class T> BOTH T &&same(T &&t) { note($m, 0); return std::forward<T>(t); }",
    "advance": """
    template <class T> BOTH unsigned advance(T &position, const `unsigned long long|unsigned long|unsigned` &old) {
      position += $k;
      return old;
    }""",
    "Small": """
    struct Small { unsigned a, b; };
    BOTH unsigned overlap(Small &to, `const Small &|Small `from) { to.a += from.b; to.b += from.a; return from.b; }""",
    "defaulted": "BOTH unsigned defaulted(const $Counted &c = `$k|Counted()|{}|$make($k)`) { return c.get(); }",
    "Lease": """
    struct Lease {
      unsigned &held, slot;
      BOTH Lease(unsigned &held, unsigned slot) : held(++held), slot(slot) {}
      BOTH Lease(const Lease &o) : Lease(o.held, o.slot) {}
      BOTH ~Lease() { held--; }
    };
    BOTH Lease find(unsigned &held, unsigned wanted) {
      for (unsigned i = 0;; i++) {
        Lease lease(held, i);
        ? if (wanted == 2) return Lease(held, 9);
        if (i == wanted) return lease;
      }
    }""",
    "returned": """
    BOTH $Counted returned(unsigned in, unsigned &x) {
      Counted local($effect);
      @object local
      @exit return $temporary;
      $inner
      return `std::move(local)|Counted(local)|(in & 1 ? local : $temporary)|{$effect}`;
    }""",
}

STATEMENTS = [
    "`const $Counted &|$Counted &&`r`| = `{$temporary};\n$inner\nx += r.get();",
    "`const $Counted &|auto &&|auto `r = `$temporary|$temporary|($effect, $temporary)`;\n$inner\nx += r.get();",
    """
    $Counted named($effect);
    @object named
    const Counted &r = `$condition ? named : $temporary|$condition ? $temporary : named|$effect|named`;
    named.v++;
    $inner
    x += r.v;""",
    """
    `const unsigned &|auto &&`part = `$Counted($effect).v|$Cells{$pure, {x, in}}.cells[1]|$Cells{$pure}.first.v`;
    $inner
    x += part;""",
    "`$Holder |const $Holder &`h`| = `{`$temporary|$pure|{$pure}`, $effect};\n$inner\nx += h.held.v + h.after;",
    "$Holder list[] = {{$temporary, 1}, {$temporary, $effect}};\n$inner\nx += list[in % 2].held.v;",
    "$Pointing p{$Cells{$pure}.cells};\nnote($m, x);",
    "`$Counted|auto` copy = $same($object);\n@object copy\n$inner\nx += $same($object).get();",
    """
    `unsigned|unsigned long|unsigned long long` position = $pure;
    const `unsigned|unsigned long|unsigned long long` &before`(position)| = position| = +position`;
    x += $advance(position, position);
    x += before;""",
    "$Small s{x, in}, t{$k, x};\nx += overlap(s, `s|t|$condition ? s : t|Small(s)`);\nx += s.a;",
    "x += $defaulted(`|$object|$effect`);\n? x += ($test) ? defaulted() : 0;",
    """
    unsigned held = 0;
    {
      $Lease lease = find(held, in % 3);
      note($m, held * 16 + lease.slot);
    }
    note($m, held);""",
    "`$Counted c = $returned(in, x); x += c.v|$returned(in, x)|note($m, $returned(in, x).v)`;",
    "`$Counted{$effect}|(void)$object|$test && $test|$condition ? (void)$temporary : (void)0`;\nx += ($test) ? $effect : $effect;",
    "const `bool|unsigned` known = `($effect) && false|($effect, 3)|($effect) * 0`;\nx += known;",
    """
    unsigned other = $pure;
    unsigned &r = `$condition ? x : other|(note($m, 0), other)|++other|(other += 2)|$same(x)`;
    r += $k;
    $inner
    x += other ^ r;""",
]

TOPIC = Topic(DEFINITIONS, STATEMENTS)
