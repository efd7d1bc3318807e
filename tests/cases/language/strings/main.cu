// The parts of the standard library that rest on the C library, tables of functions or recursion.
#include "../agree.cuh"
#include <algorithm>
#include <cstring>
#include <functional>
#include <string_view>
#include <variant>

BOTH int sign(int x) { return (x > 0) - (x < 0); }

CHECK(c_strings) {
  char text[24];
  strcat(strcpy(text, "port"), "able");
  strncat(text, " code", n);
  memmove(text + 1, text, n);
  memmove(text + 4, text + 5, n);
  return std::strlen(text) + (strchr(text, 'e') - text) * 100 + (strrchr(text, 'o') - text) * 1000 +
         (strstr(text, " c") - text) * 100000 + sign(strcmp(text, "ppos")) * 1000000 +
         sign(memcmp(text, "ppo\xff", n + 1)) * 10000000L + strspn(text, "op") * 100000000L +
         !memchr(text, 'z', 9) * 1000000000L + !strncmp(text, "ppx", n - 1) * 10000000000L;
}

CHECK(views) {
  std::string_view text = n ? "key=some value" : "";
  size_t at = text.find('=');
  return at + text.substr(at + 1).size() * 10 + (text.substr(0, at) == "key") * 1000 +
         text.ends_with("value") * 10000 + text.rfind("e") * 100000;
}

struct Item { int key, order; };

CHECK(sorting) {
  Item items[60];
  int numbers[40];
  for (int i = 0; i < 60; i++) items[i] = {i * i * n % 17, i};
  for (int i = 0; i < 40; i++) numbers[i] = i * 7919 * n % 101;
  std::sort(items, items + 60, [](const Item &a, const Item &b) { return a.key > b.key; });
  std::sort(numbers, numbers + 40);
  std::rotate(numbers, numbers + 1, numbers + 40);
  unsigned long hash = 0;
  for (int i = 0; i < 60; i++) hash = hash * 31 + items[i].order + numbers[i % 40] * 64;
  return hash;
}

struct Weigh {
  BOTH long operator()(int x) const { return x; }
  BOTH long operator()(float x) const { return (long)(x * 100); }
  BOTH long operator()(const Item &item) const { return item.key * 10000L; }
};

CHECK(visiting) {
  std::variant<int, float, Item> values[] = {n, 0.5f, Item{n, 0}};
  long sum = 0;
  for (const auto &value : values) sum += std::visit(Weigh(), value);
  values[0] = Item{1, 1};
  return sum + std::visit([](auto a, auto b) { return Weigh()(a) * Weigh()(b); }, values[n - 3], values[n - 2]);
}

struct Account {
  int balance;
  BOTH int with(int more) const { return balance + more; }
};

CHECK(invoking) {
  Account account{n};
  return std::invoke(&Account::with, account, 4) * 1000 + std::invoke(&Account::balance, &account) * 100 +
         std::invoke(sign, -n) + std::invoke(Weigh(), 20);
}

RUN_CHECKS
