"""Generates C++ functions that run on the host and on the device, and must agree.

A program is a namespace of types and functions whose `run` folds all that it computes into a trace.
A batch prints a line for each program: "same", or the two results.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from expressions import (
    BIT_FIELD,
    INT,
    INTEGERS,
    ULONG,
    UNSIGNED,
    Expr,
    Expressions,
    Type,
    anything,
    masked,
)

PROGRAMS_PER_KERNEL = 10

PROLOGUE = """\
#include <cstdio>
#include <cstring>

#define BOTH __host__ __device__
const int Inputs = 8;

struct Trace {
  unsigned long long hash = 1;
  unsigned count = 0;
  BOTH unsigned note(unsigned long long value) {
    hash = (hash ^ hash >> 29 ^ value) * 0x100000001b3ULL + count++;
    return unsigned(hash >> 20);
  }
  BOTH Trace &then(int mark) { return note(mark), *this; }
  BOTH Trace &operator<<(unsigned long long value) { return note(value), *this; }
  BOTH unsigned operator[](unsigned long long value) { return note(~value); }
};

class Guard {
  Trace &trace;
  int mark;

public:
  BOTH Guard(Trace &trace, int mark) : trace(trace), mark(mark) { trace.note(mark); }
  BOTH Guard(const Guard &other) : Guard(other.trace, other.mark + 100) {}
  BOTH ~Guard() { trace.note(-mark); }
  BOTH unsigned plus(unsigned value) const { return value + mark; }
};

BOTH Guard guarded(Trace &trace, int mark) { return Guard(trace, trace.note(mark) % 99); }

struct Pair {
  int first;
  unsigned second;
  BOTH unsigned mixed() const { return first * 31u ^ second; }
};

struct Nested {
  short grid[2][2];
  Pair pair;
  unsigned last = pair.second + 7;
};

enum class Kind : unsigned char { low = 1, high = 200 };

template <class T> struct View {
  T *items[2];
  BOTH T &operator[](unsigned i) const { return *items[i % 2]; }
};

template <class T> BOTH void exchange(T &a, T &b) {
  T old = a;
  a = b;
  b = old;
}
template <class T> BOTH T &larger(T &a, T &b) { return a < b ? b : a; }
template <class... T> BOTH unsigned long long total(T... values) { return (0ULL + ... + values); }
BOTH unsigned halved(unsigned x) { return x / 2; }
BOTH unsigned flipped(unsigned x) { return ~x; }
template <class F> BOTH void twice(F f) {
  f(1);
  f(2);
}
"""

MAIN = """
int main() {{
  const int seeds[] = {{{seeds}}};
  unsigned long long results[{count}][Inputs], *device;
  cudaMalloc(&device, sizeof results);
  cudaMemset(device, 0, sizeof results);
{launches}  cudaMemcpy(results, device, sizeof results, cudaMemcpyDeviceToHost);
  cudaFree(device);
  if (cudaGetLastError() != cudaSuccess)
    return 1;
  unsigned long long (*const runs[])(unsigned, unsigned long long &, unsigned &) = {{{runs}}};
  for (int program = 0; program < {count}; program++) {{
    unsigned long long wide, expected;
    unsigned narrow, input = 0;
    while (input < Inputs &&
           (expected = runs[program](input, wide, narrow)) == results[program][input])
      input++;
    if (input == Inputs)
      printf("program %d: same\\n", seeds[program]);
    else
      printf("program %d: input %d gives %llx on the host and %llx on the device\\n",
             seeds[program], input, expected, results[program][input]);
  }}
}}
"""


class Program(Expressions):
    def __init__(self, seed: int) -> None:
        super().__init__(random.Random(seed))
        self.seed = seed
        self.names = 0
        self.fields: list[tuple[str, Type]] = []  # of Record
        self.procedures: list[tuple[str, Type]] = []  # with the type of their reference parameter
        self.records: list[str] = []
        self.variables: list[Expr] = []  # the places that references can bind to
        self.jumps: list[str] = []

    def name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def type(self) -> Type:
        return self.random.choice(INTEGERS)

    def pure(self, depth: int = 2) -> str:
        return self.expression(depth).text

    def effectful(self, depth: int = 3) -> str:
        return self.expression(depth, True).text

    @contextmanager
    def scope(self, jumps: list[str] | None = None) -> Iterator[None]:
        saved = self.places[:], self.variables[:], self.records[:], self.jumps
        self.jumps = self.jumps if jumps is None else jumps
        yield
        self.places, self.variables, self.records, self.jumps = saved

    def add_variable(self, text: str, type_: Type) -> None:
        self.places.append(anything(text, type_))
        self.variables.append(self.places[-1])

    def add_record(self, access: str) -> None:
        self.places += [anything(access + name, type_) for name, type_ in self.fields]

    def two_of_a_type(self) -> tuple[Expr, Expr]:
        first = self.random.choice(self.variables)
        return first, self.random.choice([v for v in self.variables if v.type == first.type])

    # Statements

    def declaration(self, _: int) -> str:
        name, type_ = self.name("v"), self.type()
        text = f"{type_.name} {name} = {self.effectful()};"
        self.add_variable(name, type_)
        return text

    def assignment(self, _: int) -> str:
        target, value = self.random.choice(self.places), self.expression(3, True)
        forms = [f"{target.text} {op} {value.text};" for op in ("=", "^=", "|=", "&=")]
        forms.append(f"{target.text} >>= {masked(value, 7).text};")
        forms.append(f"{target.text} {self.random.choice('/%')}= ({masked(value, 15).text}) + 1;")
        forms.append(
            f"{target.text} {self.random.choice('+-*')}= (unsigned long long)({value.text});"
        )
        if target.type.bits < 32 or not target.type.is_signed:
            forms += [f"t.note({target.text}++);", f"t.note(--{target.text});"]
        return self.random.choice(forms)

    def note(self, _: int) -> str:
        return f"t.note({self.effectful()});"

    def array(self, _: int) -> str:
        name, type_ = self.name("array"), self.type()
        values = ", ".join(f"({type_.name})({self.effectful(1)})" for _ in range(3))
        text = f"{type_.name} {name}[4] = {{{values}}};\n"
        text += self.random.choice(
            [
                f"{name}[t.note(1) % 4] = t.note({self.pure()});",
                f"{name}[t.count++ % 4] ^= t.note({self.pure()});",
                f"for (auto &element : {name}) element ^= t.note(element);",
                f"for (auto *p = {name} + 3; p != {name}; p--) p[-1] ^= *p;",
            ]
        )
        self.add_variable(f"{name}[{self.random.randint(0, 3)}]", type_)
        self.places.append(anything(f"{name}[{masked(self.expression(1), 3).text}]", type_))
        return text

    def reference(self, _: int) -> str:
        name, (a, b) = self.name("r"), self.two_of_a_type()
        type_, test = a.type.name, self.pure()
        text, access = self.random.choice(
            [
                (f"{type_} &{name} = ({test}) ? {a.text} : {b.text};", name),
                (f"auto &{name} = larger({a.text}, {b.text});", name),
                (f"{type_} *{name} = ({test}) ? &{a.text} : &{b.text};", f"(*{name})"),
                (
                    f"{type_} &&{name} = {type_ if ' ' not in type_ else f'({type_})'}({test});",
                    name,
                ),
                (f"exchange({a.text}, {b.text});", a.text),
                (f"View<{type_}> {name}{{{{&{a.text}, &{b.text}}}}};", f"{name}[{self.seed}]"),
                (f"auto &{name} = ((({test}) ? {a.text} : {b.text}) ^= 5) >>= 1;", name),
                (f"if (&{a.text} != &{b.text}) memcpy(&{a.text}, &{b.text}, 1);", a.text),
                (f"*(unsigned char *)&{a.text} ^= {b.text};", a.text),
            ]
        )
        self.add_variable(access, a.type)
        return text

    def record(self, _: int) -> str:
        name = self.name("record")
        forms = [f"Record {name}({self.effectful(2)});"]
        for other in self.records[-1:]:
            forms += [
                f"Record {name} = {other};",
                f"Record {name} = {other} + Record({self.pure()});",
                f"Record {name} = ({self.pure()}) ? {other} : Record(7);",
                f"Record &{name} = {other}.mix({self.pure()}).mix(3);",
            ]
        text = self.random.choice(forms) + f"\nt.note({name}.digest());"
        self.records.append(name)
        self.add_record(name + ".")
        return text

    def inheritance(self, _: int) -> str:
        a, b, base = self.name("plain"), self.name("derived"), self.name("base")
        return (
            f"Base {a}({self.pure()});\nDerived {b}({self.pure()});\n"
            f"Base &{base} = ({self.pure()}) ? {a} : {b};\n"
            f"t.note({base}.apply({self.pure()}) + {b}.seed);"
        )

    def binding(self, _: int) -> str:
        first, second = self.name("first"), self.name("second")
        values = f"int({self.effectful(2)}), unsigned({self.effectful(2)})"
        return (
            f"auto [{first}, {second}] = Pair{{{values}}};\nt.note(total({first}, {second}, 'a'));"
        )

    def aggregate(self, _: int) -> str:
        name = self.name("nested")
        a, b = f"short({self.effectful(1)})", f"int({self.effectful(1)})"
        items = self.random.choice(
            [
                "",
                a,
                f"{a}, 2, 3, 4, {b}",
                f"{{{{{a}}}, {{5}}}}, {{{b}, 6}}",
                f"{{}}, Pair{{{b}}}, 8",
            ]
        )
        self.add_variable(f"{name}.grid[{self.random.randint(0, 1)}][0]", INTEGERS[3])
        self.add_variable(f"{name}.pair.first", INT)
        self.add_variable(f"{name}.last", UNSIGNED)
        return f"Nested {name} = {{{items}}};"

    def indirection(self, _: int) -> str:
        name, test, value = self.name("chosen"), self.effectful(2), self.pure()
        choice, use = self.random.choice(
            [
                ("halved : flipped", f"{name}({value})"),
                ("Kind::low : Kind::high", f"int({name}) + ({name} > Kind::low)"),
                ('"left" : "right"', f"{name}[({value}) & 3]"),
                ("&Pair::second : nullptr", f"{name} ? Pair{{1, unsigned({value})}}.*{name} : 2"),
            ]
        )
        return f"auto {name} = ({test}) ? {choice};\nt.note({use});"

    def guard(self, _: int) -> str:
        name, mark = self.name("guard"), self.random.randint(1, 99)
        return self.random.choice(
            [
                f"Guard {name}(t, {mark});",
                f"Guard {name}(t, {mark}), {name}_copy = {name};",
                f"const Guard &{name} = guarded(t, {mark});",
                f"Guard {name}[2] = {{{{t, {mark}}}, guarded(t, 1)}};",
                f"Guard {name} = ({self.effectful(1)}) ? guarded(t, 2) : Guard(t, {mark});",
            ]
        )

    def procedure_call(self, depth: int) -> str:
        if not self.procedures:
            return self.note(depth)
        name, type_ = self.random.choice(self.procedures)
        argument = self.name("v")
        text = (
            f"{type_.name} {argument} = {self.pure()};\n"
            f"t.note({name}(t, {argument}, Record({self.pure()})));"
        )
        self.add_variable(argument, type_)
        return text

    def jump(self, depth: int) -> str:
        if not self.jumps:
            return self.note(depth)
        return f"if (({self.effectful(2)}) % 3 == 1) {self.random.choice(self.jumps)}"

    def branch(self, depth: int) -> str:
        start = self.random.choice(["", "", f"Guard {self.name('guard')}(t, 3); "])
        text = f"if ({start}({self.effectful()}) & 1) {self.block(depth)}"
        return text + (f" else {self.block(depth)}" if self.random.random() < 0.6 else "")

    def loop(self, depth: int) -> str:
        i, count = self.name("i"), self.random.randint(1, 4)
        test = f"{i}++ < {count}" + self.random.choice(["", f" && ({self.effectful(2)}) != 1"])
        step = self.random.choice(["", f"t.note({self.effectful(1)})"])
        body = self.block(depth, self.jumps + ["break;", "continue;"])
        return self.random.choice(
            [
                f"for (int {i} = 0; {test}; {step}) {body}",
                f"int {i} = 0;\nwhile ({test}) {body}",
                f"int {i} = 0;\nfor (Guard {i}_guard(t, 4); {test}; {step}) {body}",
                f"int {i} = 0;\nwhile (bool more = {test}) {body}",
                f"int {i} = 0;\ndo {body} while ({test});",
            ]
        )

    def switch(self, depth: int) -> str:
        selector = masked(self.expression(2, True), 3).text
        cases = "".join(
            f"{label}: {self.block(depth, self.jumps + ['break;'])}"
            f"{self.random.choice(['', ' break;'])}\n"
            for label in self.random.sample(["case 0", "case 1", "case 3", "default"], 3)
        )
        return f"switch ({selector}) {{\n{cases}}}"

    def goto(self, depth: int) -> str:
        label = self.name("label")
        return f"{self.block(depth, self.jumps + [f'goto {label};'] * 2)}\n{label}:;"

    def lambda_(self, depth: int) -> str:
        parameter = self.name("p")
        with self.scope():
            self.add_variable(parameter, INT)
            body = self.block(depth, ["return;"])
        capture = self.random.choice(["[&]", "[=, &t]"])
        return (
            f"twice({capture}({self.random.choice(['int', 'auto'])} {parameter}) mutable {body});"
        )

    def statements(self, depth: int) -> str:
        forms: list[Callable[[int], str]]
        forms = [self.declaration, self.assignment, self.assignment, self.note, self.array]
        forms += [self.reference, self.record, self.guard, self.procedure_call, self.jump]
        forms += [self.random.choice([self.binding, self.inheritance, self.jump])]
        forms += [self.random.choice([self.aggregate, self.indirection, self.reference])]
        if depth:
            forms += [self.branch, self.loop, self.switch, self.goto, self.lambda_]
        known = len(self.places)
        count = self.random.randint(1, 3 + depth)
        text = "".join(self.random.choice(forms)(depth - 1) + "\n" for _ in range(count))
        shown = self.places[known:] + self.random.sample(self.places, 1)
        return text + f"t.note(total({', '.join(place.text for place in shown)}));\n"

    def block(self, depth: int, jumps: list[str] | None = None) -> str:
        with self.scope(jumps):
            return f"{{\n{self.statements(depth)}}}"

    # Declarations

    def record_type(self) -> str:
        members = ""
        for _ in range(self.random.randint(2, 4)):
            name, type_ = self.name("f"), self.type()
            if self.random.random() < 0.3:
                width, is_signed = self.random.randint(2, 20), self.random.random() < 0.5
                members += f"{'int' if is_signed else 'unsigned'} {name} : {width};\n"
                type_ = Type(BIT_FIELD, width, is_signed)
            else:
                members += f"{type_.name} {name};\n"
            self.fields.append((name, type_))
        with self.scope():
            self.add_variable("x", ULONG)
            initialisers = ", ".join(f"{name}({self.pure()})" for name, _ in self.fields)
            self.add_record("")
            first, last = self.fields[0][0], self.fields[-1][0]
            mix = f"{first} ^= {self.pure()}; this->{last} = {self.pure()};"
        return (
            f"struct Record {{\n{members}"
            f"BOTH explicit Record(unsigned long long x) : {initialisers} {{}}\n"
            f"BOTH Record &mix(unsigned long long x) {{ {mix} return *this; }}\n"
            "BOTH unsigned long long digest() const { "
            f"return total({', '.join(name for name, _ in self.fields)}); }}\n"
            "friend BOTH Record operator+(Record a, const Record &b) { return a.mix(b.digest()); }\n"
            "};\n"
        )

    def class_types(self) -> str:
        virtual = self.random.choice(["", "virtual "])
        with self.scope():
            self.add_variable("x", INT)
            self.add_variable("seed", UNSIGNED)
            base, derived = self.pure(), self.pure()
        return (
            "struct Base {\nunsigned seed;\nBOTH Base(unsigned seed) : seed(seed) {}\n"
            f"{virtual}BOTH unsigned apply(int x) {{ return {base}; }}\n}};\n"
            "struct Derived : Base {\nshort extra = -5;\nBOTH Derived(int x) : Base(x ^ 9) {}\n"
            f"BOTH unsigned apply(int x) {{ return Base::apply(extra) + unsigned({derived}); }}\n}};\n"
        )

    def pure_function(self) -> str:
        name, result, types = self.name("pure"), self.type(), [self.type(), self.type()]
        with self.scope():
            self.add_variable("x", types[0])
            self.add_variable("y", types[1])
            value = self.pure(3)
        self.pure_calls.append((name, result, self.random.randint(1, 2)))
        return (
            f"BOTH {result.name} {name}({types[0].name} x, {types[1].name} y = 77) "
            f"{{ return {value}; }}\n"
        )

    def procedure(self) -> str:
        name, type_ = self.name("procedure"), self.type()
        with self.scope():
            self.add_variable("x", type_)
            self.records.append("given")
            self.add_record("given.")
            self.jumps = [f"return {self.effectful(2)};"]
            body = self.statements(2) + f"return {self.effectful(2)};\n"
        self.procedures.append((name, type_))
        return f"BOTH {self.type().name} {name}(Trace &t, {type_.name} &x, Record given) {{\n{body}}}\n"

    def source(self) -> str:
        parts = [self.pure_function(), self.record_type(), self.class_types(), self.procedure()]
        self.add_variable("a", UNSIGNED)
        self.add_variable("b", ULONG)
        self.add_variable("in_shared", UNSIGNED)
        self.add_variable("in_global", ULONG)
        body = self.block(2) + "\n" + self.procedure_call(0)
        return (
            f"namespace program{self.seed} {{\n{''.join(parts)}"
            "BOTH unsigned long long run(unsigned input, unsigned long long &in_global, "
            "unsigned &in_shared) {\nTrace t;\nin_global = in_shared = input * 77777;\n"
            "unsigned a = input * input * 0x9e3779b9u;\n"
            f"unsigned long long b = ~0ULL / (input + 1) * {self.seed % 1000 + 1};\n"
            f"{body}\nreturn t.hash + t.count + a + b + in_global + in_shared;\n}}\n}}\n"
        )


def kernel(seeds: Sequence[int], whole_batch: Sequence[int]) -> str:
    calls = "".join(
        f"  own[{place} * Inputs] = "
        f"program{seed}::run(threadIdx.x, own[{place} * Inputs], slots[threadIdx.x]);\n"
        for place, seed in enumerate(seeds, whole_batch.index(seeds[0]))
    )
    return (
        f"__global__ void kernel{seeds[0]}(unsigned long long *out) {{\n"
        "  __shared__ unsigned slots[Inputs];\n"
        f"  unsigned long long *own = out + threadIdx.x;\n{calls}}}\n"
    )


def batch(seeds: Sequence[int]) -> str:
    groups = [seeds[i : i + PROGRAMS_PER_KERNEL] for i in range(0, len(seeds), PROGRAMS_PER_KERNEL)]
    return (
        PROLOGUE
        + "\n".join(Program(seed).source() for seed in seeds)
        + "".join(kernel(group, seeds) for group in groups)
        + MAIN.format(
            count=len(seeds),
            seeds=", ".join(map(str, seeds)),
            launches="".join(f"  kernel{group[0]}<<<1, Inputs>>>(device);\n" for group in groups),
            runs=", ".join(f"program{seed}::run" for seed in seeds),
        )
    )
