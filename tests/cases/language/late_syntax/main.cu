// Forms that only Clang's own tree shows whole: init statements, macros, defaults and captures.
#include "../agree.cuh"
#include <cstdarg>
#include <initializer_list>

struct Guard {
  long &log;
  int digit;
  BOTH Guard(long &log, int digit) : log(log), digit(digit) { log = log * 10 + 1; }
  BOTH Guard(Guard &&other) : log(other.log), digit(other.digit + 1) {}
  BOTH ~Guard() { log = log * 10 + digit; }
  BOTH explicit operator bool() const { return digit < 5; }
};

CHECK(init_statements) {
  long log = 0;
  switch (Guard guard(log, 7); n) {
  case 3: log = log * 10 + 2;
  }
  for (int values[] = {4, n}; int value : values) log = log * 10 + value;
  return log;
}

CHECK(condition_variable_in_the_step) {
  long log = 0;
  for (int left = n; int digit = left; left = digit - 1) {
    if (digit == 2) continue;
    log = log * 10 + digit;
  }
  return log;
}

#define FROM_ONE i = 1;
#define ROW int[40]
#define RELEASE delete
#define LENGTH(n) [n]

CHECK(syntax_in_macros) {
  int i, *row = new ROW, *other = new int LENGTH(n){8};
  for (FROM_ONE i < 4;) { row[36 + i] = i; i++; }
  long result = row[39] + other[0] * 10 + other[n - 1];
  RELEASE[] row;
  RELEASE[] other;
  return result;
}

struct Flags { int low : 4 = 5, high : 4 = -2; };

CHECK(bit_fields_as_results) {
  Flags flags, other;
  (n ? flags.low : flags.high) = 1;
  (n > 5 ? other.low : other.high) += 3;
  ++(flags.high = n);
  return flags.low * 1000 + flags.high * 100 + other.low * 10 + other.high;
}

template <class... T> BOTH int doubled(T... values) {
  return [...twice = 2 * values] { return (0 + ... + twice); }();
}

CHECK(captured_pack) { return doubled(n, 20, 100L); }

struct Guarded { const Guard &guard; };

CHECK(temporary_that_a_condition_chooses) {
  long log = 0;
  {
    const Guard &kept = n ? static_cast<const Guard &>(Guard(log, 2)) : static_cast<const Guard &>(Guard(log, 3));
    Guard first(log, 4), moved[] = {static_cast<Guard &&>(first)};
    log = log * 10 + kept.digit + 7;
  }
  return log;
}

struct Range { int first, last; };
struct Nested { Range range; int count; };

CHECK(lists_that_read_themselves) {
  Range range{n, range.first + 1};
  Nested nested{.range = {.last = n}, .count = nested.range.last * 2};
  return range.last * 100 + nested.count * 10 + nested.range.first;
}

CHECK(wide_strings) {
  const char16_t *text = u"aé中";
  wchar_t copy[6] = L"xyz";
  return text[n - 1] + copy[n - 1] * 100000L + copy[5] + U"ab"[n - 2];
}

struct Base {
  int sum;
  BOTH Base(int a, int b = 40) : sum(a + b) {}
};
struct Heir : Base {
  using Base::Base;
  int own = sum + 1;
};

CHECK(inherited_defaults) { return Heir(n).own * 100 + Heir(n, 1).own; }

BOTH double total(int count, ...) {
  va_list arguments;
  va_start(arguments, count);
  double sum = 0;
  for (int i = 0; i < count; i++) {
    int factor = va_arg(arguments, int);
    sum += factor * va_arg(arguments, double);
  }
  sum += *va_arg(arguments, const long *);
  va_end(arguments);
  return sum;
}

CHECK(variable_arguments) {
  long last = 1000;
  return (long)total(2, -n, 2.0f, 'a', 1.0, &last);
}

CHECK(statement_expression_with_an_object) {
  long log = 0;
  int value = ({ Guard guard(log, 6); guard.digit + n; });
  return log * 100 + value;
}

RUN_CHECKS
