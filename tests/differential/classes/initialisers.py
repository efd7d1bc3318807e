"""Braces: aggregates, elided braces, designators, arrays and std::initializer_list."""

import itertools
import random
from collections.abc import Iterator

from .builder import Template, Topic


def aggregate(chance: random.Random) -> str:
    """A random tree of structs and arrays, its initialiser, and a read of each leaf."""
    numbers = itertools.count()
    types: list[str] = []

    def member(depth: int) -> tuple[str, str, list[str], list[str]]:
        """Returns its type, its bounds, the items that fill it, and the paths to its leaves."""
        shape = chance.choice(["struct", "array", "leaf"]) if depth < 3 else "leaf"
        if shape == "leaf" and depth > 1:
            if chance.random() < 0.3:
                return "$Counted", "", ["`$pure|$pure|$make($pure)`"], [".v"]
            return "unsigned", "", ["`$pure|note($m, x)`"], [""]
        if shape == "array" and depth:
            name, bounds, items, paths = member(depth + 1)
            parts = [items, items]
            bounds, paths = "[2]" + bounds, [f"[{i}]{path}" for i in (0, 1) for path in paths]
        else:
            name, bounds, parts, paths, fields = f"Part{next(numbers)}", "", [], [], []
            for letter in "abc"[: chance.randint(1, 3 - bool(depth))]:
                inner, inner_bounds, items, leaves = member(depth + 1 + chance.randint(0, 1))
                default = "`| = $k| = note($m, 0)`" * (leaves == [""])
                fields.append(f"{inner} {letter}{inner_bounds}{default};")
                parts.append(items)
                paths += [f".{letter}{leaf}" for leaf in leaves]
            types.append(f"struct {name} {{ {' '.join(fields)} }};")
        # Braces can be left out only around a full list that does not itself begin with one.
        if depth and not parts[0][0].startswith("{") and chance.random() < 0.5:
            return name, bounds, list(flat(parts)), paths
        given = parts[: chance.choice([len(parts), chance.randint(0, len(parts))])]
        return name, bounds, ["{" + ", ".join(flat(given)) + "}"], paths

    name, _, items, paths = member(0)
    reads = [f"note($m, whole{path});" for path in chance.sample(paths, min(len(paths), 4))]
    return "\n".join([*types, f"`const |`{name} whole`| = `{items[0]};", "$inner", " ".join(reads)])


def flat(parts: list[list[str]]) -> Iterator[str]:
    return itertools.chain.from_iterable(parts)


DEFINITIONS = {
    "Listed": """
    struct Listed {
      unsigned v = 0;
      BOTH Listed() : v($k) {}
      BOTH Listed(unsigned a, unsigned b = 1) : v(note($m, a - b)) {}
      BOTH Listed(const unsigned *p, unsigned n) : v(note($m, *p + n)) {}
      ? BOTH Listed(std::initializer_list<`unsigned|unsigned long long`> list) { for (auto e : list) v = note($m, v + e); }
    };
    struct Job { Listed listed; };""",
    "total": """
    BOTH unsigned total(std::initializer_list<$Counted> list) {
      unsigned sum = list.size();
      for (const Counted &c : list) sum = sum * 3 + c.v;
      return note($m, sum);
    }""",
    "Options": "struct Options { unsigned a = $k, b = a + 1; $Counted c; unsigned d`| = note($m, b)`; };",
    "Extended": "struct Extended : $Counted, $Point { unsigned own`| = v`; };",
    "Point": "struct Point { unsigned a, b; };",
    "Text": "struct Text { char letters[6]; unsigned after; };",
    "last": "template <class T, int N> BOTH const T &last(const T (&list)[N]) { return list[N - 1]; }",
}

LIST = "`{}|{$effect}|{$effect, $effect}|{&x, in}`"

STATEMENTS: list[Template] = [
    *[aggregate] * 4,
    f"$Listed l`| = ` {LIST};\nJob job{{{LIST}}};\n? l = {LIST};\nx += l.v ^ job.listed.v;",
    "x += $total({`|$effect|$object, $effect|$temporary, {}, $object`});",
    """
    `std::initializer_list<$Counted>|auto|const auto &` list = {$temporary, $temporary};
    $inner
    x += list.begin()[in % 2].v;""",
    """
    $Options o`{.b = $effect}|{.a = $effect, .c = $object}| = {.c{$effect}, .d = $effect}|{$effect}|($effect, $k)`;
    $inner
    x += o.a + o.b + o.c.v + o.d;""",
    "$Extended e`{}|{$pure, $pure}|{{$pure}, {$effect, $effect}}|{{}, $pure, $pure, $effect}`;\nx += e.v + e.a + e.b + e.own;",
    """
    $Counted list[`3|4`]`|{}| = {$effect}| = {$object, $effect}|{{$effect}, {}, $temporary}`;
    @object list[1]
    $inner
    x += list[in % 3].v;""",
    "$Counted grid[2][2] = `{$pure, $pure, $pure}|{{$effect}, {$effect, $effect}}|{}`;\nx += grid[in % 2][x % 2].v;",
    """$Text t[2] = `{"ab", x, "cdefg"}|{{"a"}, {{'b', 'c'}, in}}|{'a', 'b'}`;
    x += t[in % 2].letters[in] + t[x % 2].after;""",
    "x += `$last({$pure, note($m, x), $step(x)})|$last<$Counted>({$temporary, $temporary}).get()`;",
    "$Point p{x, in};\np = `{p.b, p.a}|Point{p.b + 1, p.a}|{$step(p.b), p.b}`;\nx += p.a * 3 + p.b;",
]

TOPIC = Topic(DEFINITIONS, STATEMENTS)
