"""Lambdas: each kind of capture, and nested, mutable and generic ones."""

from .builder import Topic

DEFINITIONS = {
    "Owner": """
    struct Owner {
      `$Counted held;|struct { unsigned v; } held;`
      BOTH auto reader() { return [`this|*this|&|self = *this, this`](unsigned a) mutable { return held.v += a; }; }
      BOTH unsigned nested(unsigned a) { return [`this|*this`, a] { return [`&|=, this`] { return held.v + a; }(); }(); }
    };""",
    "call_twice": "template <class F> BOTH unsigned call_twice(F `&|&&|const &`f) { auto g = f; g(); return g(); }",
    "Task": """
    struct Task { BOTH virtual unsigned run() = 0; };
    template <class F> struct TaskOf : Task {
      F body;
      BOTH TaskOf(const F &body) : body(body) {}
      BOTH unsigned run() override { return body(); }
    };""",
    "packed": """
    template <class... T> BOTH auto packed(T... values) {
      return [`=|values...|...values = values + 1`] { unsigned sum = 0; ((sum = note($m, sum + values)), ...); return sum; };
    }""",
    "Overloads": "template <class A, class B> struct Overloads : A, B { using A::operator(), B::operator(); };",
}

STATEMENTS = [
    *[
        """
    auto body = [`&|=|&, x|=, &x|in, x|in, &x|in, x = x + 1|in, &x = x`](`unsigned|auto` a) mutable -> unsigned {
      @function
      @exit return $effect;
      x += a;
      $inner
      return x;
    };
    x++;
    note($m, body($effect));
    ? note($m, body(`in|short(in)`));"""
    ]
    * 3,
    """
    $Counted caught($effect);
    auto f = [`caught|&caught|=|&|caught = caught|caught = std::move(caught)|&caught = caught|caught = $temporary`]() mutable { return caught.v++; };
    caught.v += $k;
    ? auto g = `f|std::move(f)`; note($m, g());
    $inner
    x += `f()|$call_twice(f)`;
    x += caught.v;""",
    """
    $Counted seen($effect);
    auto outer = [`=|&|seen`]`| () mutable` { return [`=|seen`] { return $peek(seen); }; };
    auto made = outer();
    seen.v++;
    x += made();""",
    """
    unsigned a = $effect, b = $pure;
    auto outer = [`a, &b|&a, b|=|&`]() mutable {
      auto inner = [`a, &b|&a, b|=|&`]() mutable { a += $k; return b += a; };
      a++;
      note($m, inner());
      return a ^ b;
    };
    b++;
    note($m, outer());
    x += a * 3 + b;""",
    """
    `unsigned|$Counted` list[2] = {$effect, $effect};
    auto f = [`=|list|&list`] { return $Counted(list[1]).v; };
    list[1] = $k;
    x += f();""",
    """
    $Owner owner{{$pure}};
    auto read = owner.reader();
    owner.held.v++;
    note($m, read($effect));
    x += owner.nested(in);""",
    """
    auto pass = `[](auto &&v) -> decltype(auto) { return (decltype(v))v; }|[]<class T>(T &&v) -> T && { return (T &&)v; }|[](const auto &v) { return v; }`;
    x += pass($object).get();
    x += pass($effect);""",
    """
    const unsigned fixed = `$k|note($m, x)`, &alias = x;
    auto f = [`=|&|fixed, alias|fixed, &alias`](unsigned a = note($m, 0)) { return fixed + alias + a; };
    x += $k;
    x += f(`|in`);""",
    """
    auto one = [x] { return x + $k; };
    auto two = [`&x|x`] { return note($m, x); };
    $Task &&first = TaskOf<decltype(one)>(one), &&second = TaskOf<decltype(two)>(two);
    x++;
    x += ($condition ? first : second).run();""",
    """
    unsigned (*pointer)(unsigned) = [](`unsigned|auto` a) { return note($m, a); };
    if ($condition) pointer = [](unsigned a) { return `a + $k|$Counted(a).get()`; };
    x += pointer($effect);""",
    "x += $packed(`|x|x, short(in)|in, 'a', x`)();",
    """
    auto whole = [x](unsigned a) { return note($m, a + x); };
    auto other = [`in|&in`](const auto &a) { return note($m, sizeof a + in); };
    $Overloads<decltype(whole), decltype(other)> both{whole, other};
    x += both(`in|'c'|2.0`);""",
    """
    $Counted result = [&]() -> $Counted {
      @function
      $Counted local($effect);
      @object local
      @exit return $temporary;
      $inner
      return $temporary;
    }();
    x += result.v;""",
]

TOPIC = Topic(DEFINITIONS, STATEMENTS)
