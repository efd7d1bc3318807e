"""Generates integer expressions that have no undefined behaviour.

Each one carries the range of its values, so that signed arithmetic is only written where it cannot
overflow. Side effects go to the trace `t`, which no pure expression reads, and are placed only
where C++17 fixes their order.
"""

import random
from dataclasses import dataclass


@dataclass(frozen=True)
class Type:
    name: str
    bits: int
    is_signed: bool

    @property
    def low(self) -> int:
        return -(1 << self.bits - 1) if self.is_signed else 0

    @property
    def high(self) -> int:
        return (1 << self.bits - self.is_signed) - 1


BOOL = Type("bool", 1, False)
INT = Type("int", 32, True)
UNSIGNED = Type("unsigned", 32, False)
LONG = Type("long long", 64, True)
ULONG = Type("unsigned long long", 64, False)
INTEGERS = [
    Type("signed char", 8, True),
    Type("char", 8, True),
    Type("unsigned char", 8, False),
    Type("short", 16, True),
    Type("unsigned short", 16, False),
    Type("long", 64, True),
    Type("size_t", 64, False),
    INT,
    INT,
    UNSIGNED,
    UNSIGNED,
    LONG,
    ULONG,
]
BIT_FIELD = "bit-field"
SUFFIXES = {INT: "", UNSIGNED: "u", LONG: "LL", ULONG: "ULL"}

# How tightly operators bind, so that only the parentheses that matter are written.
PRIMARY, UNARY, LOOSEST = 20, 15, 0
PRECEDENCE = {"*": 13, "/": 13, "%": 13, "+": 12, "-": 12, "<<": 11, ">>": 11, "==": 8, "!=": 8}
PRECEDENCE |= {"<": 9, ">": 9, "<=": 9, ">=": 9, "&": 7, "^": 6, "|": 5, "&&": 4, "||": 3}


@dataclass(frozen=True)
class Expr:
    text: str
    type: Type
    low: int
    high: int
    precedence: int = PRIMARY

    def operand(self, precedence: int) -> str:
        return self.text if self.precedence >= precedence else f"({self.text})"


def anything(text: str, type_: Type, precedence: int = PRIMARY) -> Expr:
    return Expr(text, type_, type_.low, type_.high, precedence)


def promoted(type_: Type) -> Type:
    return INT if type_.bits < 32 else type_


def common(a: Type, b: Type) -> Type:
    return max(promoted(a), promoted(b), key=lambda t: (t.bits, not t.is_signed))


def binary(a: Expr, op: str, b: Expr, type_: Type) -> Expr:
    level = PRECEDENCE[op]
    return anything(f"{a.operand(level)} {op} {b.operand(level + 1)}", type_, level)


def masked(a: Expr, mask: int) -> Expr:
    return Expr(f"{a.operand(7)} & {mask}", promoted(a.type), 0, mask, 7)


def cast(a: Expr, type_: Type) -> Expr:
    return anything(f"({type_.name}){a.operand(UNARY)}", type_, UNARY)


def without_bit_field(a: Expr) -> Expr:
    """In an arm of `?:`, GCC promotes one differently from clang and nvcc."""
    return anything(f"+{a.operand(PRIMARY)}", INT, UNARY) if a.type.name == BIT_FIELD else a


class Expressions:
    def __init__(self, generator: random.Random) -> None:
        self.random = generator
        self.places: list[Expr] = []  # what can be read and assigned
        self.pure_calls: list[tuple[str, Type, int]] = []  # name, result and argument count

    def literal(self) -> Expr:
        type_ = self.random.choice([INT, INT, INT, UNSIGNED, LONG, ULONG])
        value = self.random.choice(
            [self.random.randint(0, 9), self.random.randint(0, 300), type_.high, type_.high // 3]
        )
        text = self.random.choice([str, hex])(value) + SUFFIXES[type_]
        return Expr(text, type_, value, value)

    def arithmetic(self, a: Expr, b: Expr) -> Expr:
        op = self.random.choice("+-*")
        type_ = common(a.type, b.type)
        if not type_.is_signed:
            return binary(a, op, b, type_)
        combine = {"+": int.__add__, "-": int.__sub__, "*": int.__mul__}[op]
        ends = [combine(x, y) for x in (a.low, a.high) for y in (b.low, b.high)]
        if min(ends) < type_.low or max(ends) > type_.high:
            narrow = self.random.choice(INTEGERS[:4] + [UNSIGNED, ULONG])
            return self.arithmetic(cast(a, narrow), masked(b, 0x3FFF) if narrow.bits < 32 else b)
        result = binary(a, op, b, type_)
        return Expr(result.text, type_, min(ends), max(ends), result.precedence)

    def division(self, a: Expr, b: Expr) -> Expr:
        sign = self.random.choice(["+ 1", "- 200"])
        divisor = anything(f"({masked(b, 127).text}) {sign}", promoted(b.type), PRECEDENCE["+"])
        return binary(a, self.random.choice("/%"), divisor, common(a.type, b.type))

    def shift(self, a: Expr, b: Expr) -> Expr:
        type_ = promoted(a.type)
        if self.random.random() < 0.5:
            return binary(a, ">>", masked(b, type_.bits - 1), type_)
        if not type_.is_signed:
            return binary(a, "<<", masked(b, type_.bits - 1), type_)
        return binary(
            a if a.low >= 0 and a.high < 65536 else masked(a, 0xFFFF), "<<", masked(b, 15), type_
        )

    def bitwise(self, a: Expr, b: Expr) -> Expr:
        return binary(a, self.random.choice("&|^"), b, common(a.type, b.type))

    def comparison(self, a: Expr, b: Expr) -> Expr:
        return binary(a, self.random.choice(["<", ">", "<=", ">=", "==", "!="]), b, BOOL)

    def through_real(self, a: Expr, b: Expr) -> Expr:
        """Every step is exact, so that a fused multiply-add changes nothing."""
        real = self.random.choice(["float", "double"])
        left, right = cast(a, INTEGERS[0]).text, cast(b, INTEGERS[3]).text
        return Expr(f"int({real}({left}) * 0.25f - {right})", INT, -40000, 40000)

    def unary(self, a: Expr) -> Expr:
        type_ = promoted(a.type)
        op = self.random.choice("~!+-" if a.low > type_.low or not type_.is_signed else "~!+")
        return anything(f"{op}{a.operand(PRIMARY)}", BOOL if op == "!" else type_, UNARY)

    def conversion(self, a: Expr) -> Expr:
        type_ = self.random.choice(INTEGERS + [BOOL])
        if self.random.random() < 0.5:
            return cast(a, type_)
        return anything(f"static_cast<{type_.name}>({a.text})", type_)

    def unevaluated(self, a: Expr) -> Expr:
        inner = f"+{a.operand(PRIMARY)}"
        zero = Expr(f"decltype({inner})()", promoted(a.type), 0, 0)
        size = Expr(f"sizeof({inner})", ULONG, 4, 8)
        return self.bitwise(self.random.choice(self.places), self.random.choice([zero, size]))

    def sequenced(self, depth: int, effects: bool) -> Expr:
        a, b, c = (self.expression(depth - 1, effects) for _ in range(3))
        form = self.random.choice(["&&", "||", "?", ",", "shift", "braces"])
        if form == "?":
            b, c = without_bit_field(b), without_bit_field(c)
            type_ = b.type if b.type == c.type else common(b.type, c.type)
            return anything(f"{a.operand(3)} ? {b.text} : {c.text}", type_, LOOSEST)
        if form == ",":
            return anything(f"((void){a.operand(UNARY)}, {b.text})", b.type)
        if form == "shift":
            return self.shift(a, b)
        if form == "braces":
            return anything(f"Pair{{int({a.text}), unsigned({b.text})}}.mixed()", UNSIGNED)
        return binary(a, form, b, BOOL)

    def effect(self, depth: int) -> Expr:
        inner = self.expression(depth - 1, True).text
        mark = self.random.randint(1, 99)
        text = self.random.choice(
            [
                f"t.note({inner})",
                f"t.then({mark}).note({inner})",
                f"(t.count += 1u + !({inner}))",
                "t.count++",
                "--t.count",
                f"Guard(t, {mark}).plus({inner})",
                f"guarded(t, {mark}).plus({inner})",
                f"(t.then({mark}) << ({inner})).count",
                f"t.then({mark})[{inner}]",
            ]
        )
        return anything(text, UNSIGNED, UNARY if text.startswith("--") else PRIMARY)

    def call(self, depth: int) -> Expr:
        name, result, count = self.random.choice(self.pure_calls)
        arguments = ", ".join(self.expression(depth - 1, False).text for _ in range(count))
        return anything(f"{name}({arguments})", result)

    def expression(self, depth: int = 3, effects: bool = False) -> Expr:
        choice = self.random.random()
        if depth <= 0 or choice < 0.12:
            return self.random.choice(self.places) if self.random.random() < 0.8 else self.literal()
        if choice < 0.25 and effects:
            return self.effect(depth)
        if choice < 0.3 and self.pure_calls:
            return self.call(depth)
        if choice < 0.42:
            return self.sequenced(depth, effects)
        first = self.expression(depth - 1, effects)
        if choice < 0.58:
            return self.random.choice([self.unary, self.conversion] * 3 + [self.unevaluated])(first)
        operands = [first, self.expression(depth - 1, False)]
        self.random.shuffle(operands)
        forms = [self.arithmetic] * 3 + [self.bitwise] * 2
        forms += [self.division, self.shift, self.comparison, self.through_real]
        return self.random.choice(forms)(*operands)
