"""Statics, volatile objects, and objects that are made with new.

CUDA allows only constant initialisers for statics in device code. They keep their values from one
input to the next on both sides.
"""

from .builder import Topic

DEFINITIONS = {
    "Tally": """
    struct Tally {
      unsigned count, stride`| = 3`;
      BOTH constexpr Tally(unsigned start) : count(start), stride(start % 5 + 1) {}
      BOTH unsigned next() { return count += stride; }
    };""",
    "instance": "template <class T> BOTH T &instance() { static T only`|{}| = 5`; return only; }",
    "Table": """
    struct Table { unsigned entries[6]; };
    BOTH constexpr Table make_table() { Table t{}; for (unsigned i = 0; i < 6; i++) t.entries[i] = i * $k; return t; }
    BOTH const unsigned *table() { static `constexpr|const|` Table t = make_table(); return t.entries; }""",
    "Limits": """
    struct Limits {
      static constexpr unsigned most = $k;
      enum { least = 2 };
      static BOTH unsigned calls() { static unsigned n; return n += most; }
    };
    BOTH Limits limits() { return note($m, 0), Limits(); }""",
    "Register": """
    struct Register {
      unsigned v, spare[2];
      BOTH unsigned read() const volatile { return note($m, v + spare[1]); }
      ? BOTH unsigned read() const { return note($m, v); }
      BOTH void write(unsigned a) volatile { v = a; spare[a % 2] = note($m, a); }
    };""",
    "Shaky": """
    struct Shaky {
      volatile unsigned v;
      BOTH Shaky(unsigned v) : v(v) {}
      BOTH Shaky(const volatile Shaky &o) : v(note($m, o.v)) {}
      ? BOTH Shaky(const Shaky &o) : v(note($m, o.v)) {}
      BOTH void operator=(const Shaky &o) volatile { v = note($m, o.v); }
    };""",
}

STATEMENTS = [
    """
    static $Tally tally`($k)| = $k|{$k}`;
    Tally own(x), &either = $condition ? tally : own;
    x += either.next();
    $inner
    ? own = tally; tally.count += own.next();""",
    """
    $instance<unsigned>() += $effect;
    x += instance<`unsigned|unsigned short|unsigned long long`>()++;
    ? { static unsigned calls = $k; x += ++calls; } { static unsigned calls = $k; x += calls++; }""",
    """
    $Table own = make_table();
    const unsigned *row = $condition ? table() : own.entries;
    x += row[in] + (row == table());""",
    "x += `$Limits::calls()|$Limits().calls()|($Limits(), limits().most)|($Limits(), limits().least)|($Limits(), limits().calls())`;",
    """
    static const unsigned fallback = $k;
    static unsigned $Point::*field`| = nullptr| = &Point::b`;
    const unsigned &value = $condition ? fallback : x;
    x += value + (&value == &fallback) + (field ? Point{1, 2}.*field : 7);
    field = &Point::a;""",
    """
    `volatile |static volatile |`$Register r{$k, {}};
    `r.write($effect)|const_cast<volatile Register &>(r).write($effect)|r.v = $effect`;
    $inner
    x += `r.read()|static_cast<volatile Register *>(&r)->read()|r.spare[in % 2]`;""",
    """
    `volatile |`$Shaky first($effect);
    Shaky second = first;
    ? first = second;
    x += first.v;
    x += second.v;""",
    """
    volatile unsigned cell = $effect;
    volatile unsigned &view = $condition ? cell : x;
    view = view + $k;
    x += [`&|=`] { return cell; }();""",
    """
    alignas($Counted) unsigned char bytes[sizeof(Counted)];
    Counted *placed = new (bytes) Counted`|()|($effect)|{$object}`;
    x += placed->v;
    placed->~Counted();""",
    "$Tally *one = new Tally($effect);\nx += one->next();\ndelete one;",
    "$Counted *many = new Counted[`2|in % 2 + 2`]`|()|{$pure}`;\nx += many[1].v;\ndelete[] many;",
]

TOPIC = Topic(DEFINITIONS, STATEMENTS)
