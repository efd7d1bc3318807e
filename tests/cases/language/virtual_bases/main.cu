// Virtual and repeated bases, and a class's own operator new.
#include "../agree.cuh"
#include <new>

struct Log {
  long digits = 0;
  BOTH void add(int digit) { digits = (digits * 10 + digit) % 1000000000000000L; }
};

struct Root {
  Log &log;
  int value;
  BOTH Root(Log &log, int value) : log(log), value(value) { log.add(1); }
  BOTH virtual ~Root() { log.add(who()); }
  BOTH virtual int who() const { return 1; }
  BOTH virtual Root *self() { return this; }
};
struct Left : virtual Root {
  char left = 2;
  BOTH Left(Log &log) : Root(log, 10) { log.add(who() + value); }
  BOTH ~Left() { log.add(who() + value); }
  BOTH int who() const override { return left; }
};
struct Right : virtual Root {
  long right = 3;
  BOTH Right(Log &log) : Root(log, 20) { log.add(who() + value); }
  BOTH ~Right() { log.add(who()); }
  BOTH Right *self() override { return this; }
};
struct Diamond : Left, Right {
  int own = 4;
  BOTH Diamond(Log &log, int n) : Root(log, n), Left(log), Right(log) { log.add(who()); }
};

CHECK(diamond_is_built_once) {
  Log log;
  { Diamond diamond(log, n); }
  { Left alone(log); }
  return log.digits;
}

BOTH int value_of(const Right *right) {
  const Root *root = right;
  return root ? root->value * 10 + root->who() : -1;
}

CHECK(offset_depends_on_the_object) {
  Log log;
  Diamond diamond(log, n);
  Right alone(log);
  Root &root = diamond;
  return value_of(&diamond) * 10000L + value_of(&alone) * 10 + value_of(nullptr) +
         (root.self() == &root) * 1000000L + sizeof(Diamond) * 10000000L;
}

CHECK(deleted_through_any_base) {
  Log log;
  Right *right = new Diamond(log, n);
  log.digits = 0;
  delete right;
  return log.digits;
}

struct Plain { int count = 1; char tag = 2; };
struct First : virtual Plain { char mine = 3; };
struct Second : virtual Plain { BOTH void grow(int by) { count += by; } };
struct Joined : First, Second {};

CHECK(copied_without_virtual_methods) {
  Joined a;
  a.grow(n);
  Joined b = a, c;
  b.grow(1);
  c = b;
  First first = c;
  return a.count * 1000 + b.count * 100 + c.count * 10 + first.count + first.tag * first.mine;
}

struct Counter { int count; };
struct Up : Counter {};
struct Down : Counter {};
struct Twice : Up, Down {};

CHECK(base_that_occurs_twice) {
  Twice twice;
  twice.Up::count = n;
  twice.Down::count = 7;
  Counter &second = static_cast<Down &>(twice);
  return twice.Up::count * 10 + static_cast<Twice &>(static_cast<Down &>(second)).Down::count;
}

struct Pool { alignas(16) char bytes[128]; size_t used = 0; };
struct Pooled {
  int value = 5;
  BOTH ~Pooled() { value = 0; }
  BOTH static void *operator new(size_t size, Pool &pool) { return pool.bytes + (pool.used += size) - size; }
  BOTH static void *operator new[](size_t size, Pool &pool) { return operator new(size, pool); }
};
struct Sized {
  long *freed, filler[2];
  BOTH static void *operator new(size_t size) { return malloc(size); }
  BOTH static void operator delete(void *block, size_t size) {
    *static_cast<long *>(block) = size;
    free(block);
  }
};

CHECK(own_operators) {
  Pool pool;
  Pooled *one = new (pool) Pooled, *two = new (pool) Pooled{n};
  Pooled *many = new (pool) Pooled[n];
  delete new Sized;
  return one->value * 10 + two->value + many[n - 1].value * 100 + pool.used * 1000;
}

struct alignas(64) Line { int first = 6; };

CHECK(over_aligned_new) {
  Line *line = new Line, *lines = new Line[n];
  long result = (size_t)line % 64 + (size_t)lines % 64 + lines[n - 1].first;
  delete line;
  delete[] lines;
  return result;
}

RUN_CHECKS
