// What the compiler works out: constant evaluation, alignments and arguments of templates.
#include "../agree.cuh"
#include <source_location>
#include <type_traits>

BOTH constexpr int when(int base) { return base + (std::is_constant_evaluated() ? 1 : 2); }
consteval int cubed(int x) { return when(x * x * x); }
struct Moment { int first = when(0), second; };

CHECK(constant_evaluation) {
  constexpr int required = when(0);
  const int tried = when(0), failed = when(n);
  int plain = when(0);
  constexpr Moment moment{.second = when(4)};
  static constexpr int table[] = {when(0), when(6)};
  return ((((((required * 10 + tried) * 10 + failed) * 10 + plain) * 10 + moment.first) * 10 + moment.second) * 10 +
          table[n - 2]) * 100 + cubed(2);
}

CHECK(alignment_of_an_expression) {
  alignas(2 * 128) char first[3] = {1, 2, 3};
  alignas(sizeof(long) * 64) alignas(16) char second[3] = {4, 5, 6};
  return (size_t)first % 256 + (size_t)second % 512 + first[n - 1] + second[n - 1];
}

struct Shape { int rows, columns; float scale[2]; };
template <Shape S> BOTH int cells(int i) { return S.rows * S.columns * S.scale[i]; }

CHECK(class_as_template_argument) { return cells<Shape{2, 3, {1, 4}}>(n - 2) * 100 + cells<Shape{5, 1, {}}>(0); }

struct Voice { BOTH constexpr virtual int pitch() const { return 1; } };
struct High : Voice { int by = 8; BOTH constexpr int pitch() const override { return by; } };
struct Entry { const char *name; const int *value; };

CHECK(constants_with_addresses) {
  static constexpr int numbers[] = {10, 20, 30};
  static constexpr Entry entries[] = {{"one", numbers + 1}, {"other" + 2, &numbers[2]}};
  static constexpr High high;
  const Voice &voice = high;
  return entries[n - 2].name[0] * 10000 + *entries[n - 2].value * 100 + *entries[0].value + voice.pitch();
}

BOTH int line_of(std::source_location place = std::source_location::current()) {
  return place.line() * 10 + (place.file_name()[0] != 0);
}
struct Marked { int line = __builtin_LINE(); };
BOTH int nested_line(int line = __builtin_LINE() + 1) { return line; }

CHECK(places_in_the_source) { return line_of() * 10000L + nested_line() * 100 + Marked{}.line + n; }

RUN_CHECKS
