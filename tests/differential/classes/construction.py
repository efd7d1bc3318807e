"""Constructors of every kind, implicit special members, and assignment."""

from .builder import Topic

DEFINITIONS = {
    "Delegating": """
    struct Delegating {
      $Counted first, second`| = $k|{first.v}`;
      BOTH Delegating(unsigned a, unsigned b) : `first(a), second(b)|second(b), first(a)|first(a + b)` { note($m, a); }
      BOTH `explicit |`Delegating(unsigned a) : Delegating`(a, Counted(a).get())|{note($m, a), note($m, a)}` { note($m, a); }
      BOTH Delegating() : Delegating($k) { second.v++; }
      ? BOTH ~Delegating() { note($m, first.v); }
    };""",
    "Parent": """
    struct Parent {
      unsigned v;
      BOTH Parent(unsigned a, unsigned b = `note($m, 1)|$k|$Counted($k).get()`) : v(a + b) { note($m, v); }
      template <class T> BOTH explicit Parent(const T *p) : v(*p + sizeof(T)) { note($m, v); }
      ? BOTH ~Parent() { note($m, v); }
    };""",
    "Heir": """
    struct Heir : `|$Counted, `$Parent {
      using Parent::Parent;
      unsigned own = note($m, Parent::v);
      ? $Counted extra{own};
      ? BOTH Heir(unsigned a) : Parent(a, 1) { note($m, a); }
    };""",
    "Greedy": """
    struct Greedy {
      unsigned v;
      template <class T> BOTH Greedy(T `&&|&&|const &`) : v(note($m, sizeof(T))) {}
      ? BOTH Greedy(const Greedy &o) : v(note($m, o.v)) {}
      ? BOTH Greedy(unsigned a) : v(note($m, a)) {}
    };""",
    "Defaults": """
    struct Defaults {
      unsigned a = note($m, $k), b`{a + 1}| = a * 2| = twice()`;
      `|alignas(16) `unsigned list[3]`{a, b}| = {1, note($m, b)}|{}`;
      ? $Counted counted`| = b|{a}`;
      `Defaults() = default;|BOTH Defaults() {}|BOTH Defaults() : a($k) {}`
      BOTH Defaults(unsigned v) : `a(v)|b(v)|list{v, v}` {}
      BOTH unsigned twice() const { return a * 2; }
    };""",
    "Tag": "struct Tag { BOTH Tag(`unsigned = note($m, 0)|const $Counted & = $k`) {} };",
    "Tagged": "struct Tagged `|: $Tag `{ $Tag tag`|[2]`; unsigned v`| = 1`; };",
    "Whole": """
    struct Whole `|: $Counted `{
      unsigned char small = 3;
      $Counted one, many[2]`|[2]`;
      ? Whole() = default; Whole(const Whole &) = default; Whole &operator=(const Whole &) = default;
    };""",
    "Token": """
    struct Token {
      unsigned owner;
      BOTH Token(unsigned v) : owner(v) {}
      BOTH Token(Token &o) : owner(o.owner) { o.owner = $k; }
      BOTH void operator=(Token &o) { owner += o.owner++; }
    };""",
    "Wallet": "struct Wallet { $Token token; };",
    "Pinned": """
    struct Pinned {
      unsigned items[2], *top;
      BOTH Pinned(unsigned v) : items{v, 1}, top(items + v % 2) {}
      Pinned(const Pinned &) = delete;
      ? BOTH ~Pinned() { note($m, *top); }
    };
    BOTH Pinned pin(unsigned v) { return `Pinned(v)|{v}|v & 2 ? Pinned(v) : Pinned(v + 1)`; }
    struct PinnedInside { Pinned pinned; BOTH PinnedInside(unsigned v) : pinned(pin(v)) {} };""",
    "Box": """
    template <class T, unsigned N = 1> struct Box {
      T item;
      BOTH Box(const T &item) : item(item) { note($m, N); }
      template <class U, unsigned M> BOTH Box(const Box<U, M> &o) : item(o.item) { note($m, M); }
      template <class... A> BOTH Box(int, A &&...a) : item(std::forward<A>(a)...) { note($m, sizeof...(A)); }
    };""",
    "Plain": "struct Plain { unsigned a, b; `|Plain() = default;` };",
    "Zeroed": "struct Zeroed `|: $Plain `{ unsigned v; $Counted counted; unsigned *p; };",
    "take": "BOTH unsigned take($Counted c) { c.v += $k; return c.v; }",
    "Swapped": """
    struct Swapped {
      $Counted held;
      BOTH Swapped &operator=(Swapped o) { unsigned v = held.v; held.v = o.held.v; o.held.v = v; return *this; }
    };""",
}

STATEMENTS = [
    "$Delegating d`|{}|($effect)|{$effect, $effect}| = {$effect, $effect}`;\n$inner\nx += d.second.v;",
    "$Delegating d[2]`|{}| = {Delegating($effect)}| = {{$effect, $effect}}`;\nx += d[in % 2].first.v;",
    "short s = in;\n$Heir h`($pure)|{$effect, $effect}|(&s)|(&x)| = $pure`;\n$inner\nx += h.own;",
    """
    `const |`$Greedy g`(x)|(in > 1)| = 2.5|{'c'}`;
    Greedy copy`(g)| = g|{g}| = std::move(g)|((const Greedy &)g)`, list[] = {g, x};
    x += copy.v + list[0].v + list[1].v;""",
    "$Defaults d`|{}|($effect)| = Defaults()| = $effect`;\nx += d.a + d.b + d.list[in % 3];",
    "$Tagged t`|{}|[2]| = Tagged()`;\n$inner",
    """
    `const |`$Whole w`|{}`;
    Whole copy`(w)| = w| = std::move(w)| = $condition ? w : Whole()`;
    ? copy = `w|std::move(w)|Whole()|{}`;
    $inner
    x += copy.one.v + copy.small + w.one.v;""",
    """
    $Wallet first{$effect}, second`(first)| = first|{first.token}`;
    ? first = second;
    x = first.token.owner * 7 + second.token.owner;""",
    """
    `$Pinned p = pin($effect);|$Pinned &&p = pin($effect);|$Pinned all[] = {pin(x), {in}}, &p = all[1];`
    ? x += *PinnedInside($pure).pinned.top;
    $inner
    ++*p.top;
    x += p.items[0] + 2 * p.items[1];""",
    """
    $Box`<unsigned>||<unsigned, 2>` plain($pure);
    Box<$Counted, 3> box`(plain)| = plain|(0, $object)|(0, $effect)|{$object}`;
    $inner
    x += box.item.v;""",
    "$Zeroed z`{}| = Zeroed()| = {}`;\nx += z.v + !z.p;\nz.v = $effect;",
    "$Plain p = `Plain()|{}`;\np.a += $effect;\n? p = `Plain()|{}`;\nx += p.a + p.b;",
    "$Counted c($effect);\nx = $take(`c|std::move(c)|x|Counted(x)|{}|{in}`);\nx += c.v;",
    """
    $Counted a($effect), b;
    @object a
    `b = $object|a = b = $temporary|(note($m, 0), b) = $object|b = {$effect}|b = $effect|($condition ? a : b) = $temporary`;
    @object b
    $inner
    x += a.v ^ b.v;""",
    "$Swapped a{$effect}, b{$effect};\na = `b|std::move(b)`;\nx += a.held.v ^ b.held.v;",
]

TOPIC = Topic(DEFINITIONS, STATEMENTS)
