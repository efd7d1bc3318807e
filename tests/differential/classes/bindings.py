"""Structured bindings and range-for, whose variables and calls the compiler writes."""

from .builder import Topic

DEFINITIONS = {
    "Record": "struct Record { $Counted first; `unsigned second|mutable unsigned second|unsigned second : 9`; };",
    "Span": """
    struct Span {
      unsigned first, length;
      ? $Counted counted{first};
      template <`std::size_t|auto|int` I> BOTH `unsigned|unsigned|auto` get() const { return note($m, I ? first + length : first); }
    };
    @global template <> struct std::tuple_size<PROGRAM::Span> { static constexpr int value = 2; };
    @global template <std::size_t I> struct std::tuple_element<I, PROGRAM::Span> { using type = unsigned; };""",
    "Pair": """
    struct Pair { unsigned parts[2]; };
    template <std::size_t I> BOTH unsigned &get(Pair &p) { note($m, I); return p.parts[1 - I]; }
    template <std::size_t I> BOTH unsigned &&get(Pair &&p) { note($m, I); return std::move(p.parts[I]); }
    @global template <> struct std::tuple_size<PROGRAM::Pair> { static constexpr int value = 2; };
    @global template <std::size_t I> struct std::tuple_element<I, PROGRAM::Pair> { using type = unsigned; };""",
    "Range": """
    struct Stop { unsigned at; };
    struct Position {
      unsigned at;
      BOTH bool operator!=(const Stop &end) const { return note($m, at), at < end.at; }
    };
    struct Cursor : Position {
      ? $Counted counted{at};
      BOTH `unsigned|$Counted` operator*() const { return note($m, at); }
      BOTH void operator++() { at += `1|2`; }
    };
    struct Range {
      unsigned limit;
      ? $Counted counted{limit};
      BOTH Cursor begin() const { return {{note($m, 0) % 2}}; }
      ? BOTH Cursor begin() { return {{note($m, limit++) % 2}}; }
      BOTH Stop end() const { return note($m, 0), Stop{limit}; }
    };""",
    "Chain": """
    struct Terminator {};
    BOTH bool operator!=(const unsigned *at, Terminator) { return *at != 0; }
    struct Chain { unsigned items[4]; };
    BOTH unsigned *begin(Chain &c) { return note($m, 0), c.items; }
    BOTH `Terminator end(Chain &) { return {}|unsigned *end(Chain &c) { return c.items + 3`; }""",
}

EXITS = "@exit break;\n@exit continue;"

STATEMENTS = [
    """
    $Record record{$pure, in};
    `auto|auto &|auto &&` [held, count] = record;
    @object held
    count++;
    record.first.v += $k;
    $inner
    x += held.v + count + record.second;""",
    "`auto|const auto &|auto &&` [held, count] = $Record{$temporary, in};\n$inner\nx += held.get() + count;",
    """
    `unsigned|$Counted` source[2] = {$effect, $effect};
    `auto|auto &|const auto` [left, right]` = source|(source)|{source}`;
    source[0] = $k;
    note($m, $Counted(left).v);
    note($m, Counted(right).v);""",
    """
    `auto|const auto &|auto &&` [from, to] = $Span{$pure, in};
    const unsigned *watched = &from;
    $inner
    x += *watched * 3 + to;""",
    """
    $Pair pair{{x, in}};
    `auto|auto &|auto &&` [p, q] = pair;
    p += $k;
    x += p + q * 3 + pair.parts[0] * 5 + pair.parts[1];""",
    f"""
    for (`|unsigned start = $effect; |$Counted start($effect); ``const $Counted &|$Counted |auto &&`e : $Range{{in % 4}}) {{
      {EXITS}
      note($m, $Counted(e).v);
      $inner
    }}""",
    f"""
    for (`const |`$Range range{{in % 3 + 1}}; `auto|const auto &` e : range) {{
      {EXITS}
      $inner
      x += range.limit;
    }}""",
    f"""
    $Chain chain{{{{x, in, $k, 0}}}};
    for (`unsigned|unsigned &|const unsigned long long &|auto &&` e : chain) {{
      {EXITS}
      chain.items[0]++;
      x += e;
      $inner
    }}""",
    f"""
    $Record records[2] = {{{{$pure, 1}}, {{$pure, in}}}};
    for (`auto|auto &` [held, count] : records) {{
      {EXITS}
      x += held.v++ + count;
      $inner
    }}""",
    f"""
    for (`const $Counted &|$Counted `e : {{`$temporary, $temporary|$effect, $effect`}}) {{
      {EXITS}
      $inner
      x += e.v;
    }}""",
]

TOPIC = Topic(DEFINITIONS, STATEMENTS)
