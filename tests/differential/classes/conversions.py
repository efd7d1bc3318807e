"""Conversions, overloaded operators, and the choices among them."""

from .builder import Topic

ARGUMENT = "`x|char(in)|short(in)|in > 2|$Narrow(in)|$Loose(in % 2)|float(in)|(unsigned char)x|in * 0.5`"

DEFINITIONS = {
    "Narrow": "enum Narrow : `unsigned char|short|unsigned` {};",
    "Loose": "enum Loose { Off, On };",
    "Chosen": """
    struct Chosen {
      unsigned v;
      BOTH Chosen(int a) : v(note($m, a)) {}
      BOTH Chosen(unsigned a) : v(note($m, a)) {}
      BOTH Chosen(double a) : v(note($m, unsigned(a * 2))) {}
      ? BOTH Chosen(unsigned char a) : v(note($m, a)) {}
      ? BOTH Chosen(short a) : v(note($m, a)) {}
      ? BOTH explicit Chosen(float a) : v(note($m, unsigned(a))) {}
      ? BOTH explicit Chosen(bool a) : v(note($m, a)) {}
    };
    BOTH unsigned weigh(const Chosen &c) { return c.v; }""",
    "Source": """
    struct Source;
    struct Target {
      unsigned route;
      BOTH explicit Target(unsigned route) : route(route) {}
      ? BOTH Target(Source &) : route($m) {}
    };
    struct Source { unsigned v; BOTH operator Target() const { return Target(note($m, v)); } };""",
    "Number": """
    struct Number {
      unsigned v;
      BOTH operator unsigned() const { return note($m, v); }
      ? BOTH operator unsigned() { return note($m, v++); }
      ? BOTH explicit operator bool() const { return note($m, v) & 2; }
      ? BOTH explicit operator double() const { return note($m, v) % 8 * 0.5; }
    };""",
    "Handle": """
    struct Handle {
      $Counted held;
      BOTH operator Counted &() { note($m, held.v); return held; }
      BOTH Counted *operator->() { note($m, held.v); return &held; }
    };
    struct Outer { Handle &handle; BOTH Handle &operator->() const { note($m, 0); return handle; } };""",
    "Factory": "struct Factory { unsigned v; BOTH operator $Counted() const { return Counted(v + $k); } };",
    "Anything": """
    struct Anything {
      unsigned v;
      template <class T> BOTH operator T() const { return T(note($m, v + sizeof(T)) % 100); }
    };""",
    "Qualified": """
    struct Qualified {
      unsigned v;
      BOTH unsigned use() const & { return note($m, v); }
      ? BOTH unsigned use() & { return note($m, v++); }
      ? BOTH unsigned use() && { return note($m, v += 2); }
      ? BOTH unsigned use() const && { return note($m, v); }
    };""",
    "Stream": """
    struct Stream {
      unsigned v;
      BOTH Stream &operator<<(unsigned a) { v = note($m, v ^ a); return *this; }
      BOTH Stream &operator[](unsigned a) { v = note($m, v + a); return *this; }
      BOTH Stream &operator()(unsigned a = note($m, 0)) { v += a; return *this; }
      BOTH Stream &operator+=(unsigned a) { v = v * 3 + a; return *this; }
      BOTH Stream operator++(int) { return {v++}; }
      friend BOTH Stream &operator,(Stream &s, unsigned a) { return s << a; }
    };""",
    "Compared": """
    struct Compared {
      unsigned v;
      `BOTH bool operator==(unsigned a) const { return|friend BOTH bool operator==(Compared c, unsigned a) { unsigned v = c.v; return` note($m, v + a) & 1; }
    };""",
}

STATEMENTS = [
    f"$Chosen c`{{| = Chosen{{`{ARGUMENT}}};\nx += c.v + weigh({ARGUMENT});",
    f"$Chosen list[] = {{{ARGUMENT}, {ARGUMENT}}};\nx += list[0].v ^ list[1].v;",
    """
    `const |`$Source s{$effect};
    `Target t = s;|Target list[] = {s}, &t = list[0];|const Target &t = s;|Target t = Source{x};`
    x += t.route;""",
    """
    `const |`$Number n{$effect};
    x += `n|n + 1|n ? 1 : 2|!n|unsigned(double(n) * 4)|(in & 1) && n|in & 1 ? n : 7u|Number{in} << 1`;
    ? switch (n) { case 0: x++; break; default: x += 2; }
    ? const `unsigned|unsigned long long` &bound = n; x += bound;""",
    """
    $Handle h{$effect};
    Counted `&|const &|`c = h;
    `h->v++|Outer{h}->v += 2|static_cast<Counted &>(h).v--|h->get()`;
    $inner
    x += c.v;""",
    "`const $Counted &|$Counted &&|$Counted `c = $Factory{$effect};\n$inner\nx += c.get();",
    """
    `unsigned char|short|unsigned long long|float|bool` got = $Anything{$effect};
    x += unsigned(got);""",
    """
    `const |`$Qualified q{$effect};
    x += `q|std::move(q)|Qualified(q)|(in & 1 ? q : Qualified{x})|(note($m, 0), q)`.use();
    x += q.v;""",
    """
    $Stream s{$pure};
    `s << ($effect) << ($effect)|s[$effect][$effect]|s($effect)()($effect)|s[$effect] += $effect|(s, $effect), $effect|s++ << ($effect)`;
    x += s.v;""",
    "$Compared c{$effect};\nx += `c == in|c != in|in == c|in != c`;",
]

TOPIC = Topic(DEFINITIONS, STATEMENTS)
