// Recursion of every kind. Each function runs on both sides, and the results must agree.
#include <cstdio>
#define BOTH __host__ __device__

BOTH int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
BOTH int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }
BOTH long count_down(long n, long sum) { return n == 0 ? sum : count_down(n - 1, sum + n); }
BOTH int ackermann(int m, int n) {
    if (m == 0)
        return n + 1;
    return n == 0 ? ackermann(m - 1, 1) : ackermann(m - 1, ackermann(m, n - 1));
}

BOTH bool is_odd(unsigned n);
BOTH bool is_even(unsigned n) { return n == 0 || is_odd(n - 1); }
BOTH bool is_odd(unsigned n) { return n != 0 && is_even(n - 1); }

// A callee reaches the variables of several of its callers.
struct Link {
    const Link *up;
    int value;
};
BOTH int chain(const Link *up, int depth) {
    const Link here = {up, depth * depth};
    int digits[3] = {depth, depth + 1};
    if (depth < 6)
        return chain(&here, depth + 1) * 2 + digits[depth % 3];
    int sum = 0;
    for (const Link *link = &here; link; link = link->up)
        sum += link->value;
    return sum;
}

BOTH void queens(int row, int (&columns)[6], int &count) {
    if (row == 6) {
        count++;
        return;
    }
    for (int column = 0; column < 6; column++) {
        int other = 0;
        while (other < row && columns[other] != column &&
               abs(columns[other] - column) != row - other)
            other++;
        if (other < row)
            continue;
        columns[row] = column;
        queens(row + 1, columns, count);
    }
}

BOTH void sort(int *first, int *last) {
    if (last - first < 2)
        return;
    int *low = first;
    for (int *i = first + 1; i < last; i++)
        if (*i < *first) {
            int moved = *i;
            *i = *++low;
            *low = moved;
        }
    int pivot = *first;
    *first = *low;
    *low = pivot;
    sort(first, low);
    sort(low + 1, last);
}

struct Counted {
    unsigned *events;
    int mark;
    BOTH Counted(unsigned *events, int mark) : events(events), mark(mark) { *events = *events * 5 + mark; }
    BOTH Counted(const Counted &other) : Counted(other.events, other.mark + 1) {}
    BOTH ~Counted() { *events = *events * 7 + mark; }
};
BOTH int nest(Counted outer, int depth) {
    Counted inner(outer.events, depth);
    return depth ? nest(inner, depth - 1) + outer.mark : 0;
}

// Three functions with different results, entered through two of them.
struct Parser {
    const char *at;
    BOTH float sum() {
        float value = product();
        while (*at == '+' || *at == '-')
            value += *at++ == '+' ? product() : -product();
        return value;
    }
    BOTH int product() {
        int value = (int)atom().x;
    again:
        if (*at == '*') {
            at++;
            value *= (int)atom().x;
            goto again;
        }
        return value;
    }
    BOTH float2 atom() {
        switch (*at++) {
        case '(': {
            float inner = sum();
            at++;
            return make_float2(inner, 0);
        }
        default:
            return make_float2(at[-1] - '0', 0);
        }
    }
};

struct Shape {
    BOTH virtual int area(int &visits) const = 0;
};
struct Square : Shape {
    int side;
    BOTH Square(int side) : side(side) {}
    BOTH int area(int &visits) const override { return visits++, side * side; }
};
struct Group : Shape {
    const Shape *parts[2];
    BOTH Group(const Shape *a, const Shape *b) : parts{a, b} {}
    BOTH int area(int &visits) const override {
        int total = 0, own = 1;
        for (const Shape *part : parts)
            total += part->area(own);
        visits += own;
        return total;
    }
};

constexpr int COUNT = 12, THREADS = 5;

BOTH void compute(int seed, int *numbers, long *out) {
    *out++ = fibonacci(10 + seed);
    *out++ = gcd(1071 * (seed + 1), 462);
    *out++ = count_down(20000 + seed, 0);
    *out++ = ackermann(2, seed);
    *out++ = is_even(40 + seed) * 2 + is_odd(seed);
    *out++ = chain(nullptr, seed);
    int columns[6] = {seed}, count = 0;
    queens(1, columns, count);
    *out++ = count;
    for (int i = 0; i < 20; i++)
        numbers[i] = (i * 37 + seed * 11) % 23;
    sort(numbers, numbers + 20);
    *out++ = numbers[3] * 10000 + numbers[11] * 100 + numbers[19];
    unsigned events = 0;
    int marks = nest(Counted(&events, 1), seed);
    *out++ = marks + 100L * events;
    *out++ = (long)Parser{"2*(3+4*(5-1))-6"}.sum() + 100 * Parser{"3*(1+1)*2"}.product();
    Square small(seed), large(7);
    Group inner(&small, &large), outer(&inner, &inner);
    int visits = 0;
    *out++ = static_cast<const Shape &>(outer).area(visits);
    *out++ = visits;
}

__global__ void all(int *numbers, long *out) {
    compute(threadIdx.x, numbers + threadIdx.x * 20, out + threadIdx.x * COUNT);
}

__device__ int fold(int *shared, int count) {
    if (count == 1)
        return shared[0];
    if (threadIdx.x < count / 2)
        shared[threadIdx.x] += shared[threadIdx.x + count / 2];
    __syncthreads();
    return fold(shared, count / 2) + 1;
}

__global__ void with_barriers(long *out) {
    __shared__ int shared[64];
    shared[threadIdx.x] = threadIdx.x;
    __syncthreads();
    int total = fold(shared, 64);
    if (threadIdx.x == 63)
        *out = total;
}

__device__ long walk(volatile long *trail, int depth) {
    volatile long here[4] = {depth};
    return depth ? walk(here, depth - 1) + here[0] : *trail;
}

__global__ void deep(long *out, int depth) { *out = walk(out, depth); }

int main() {
    int *numbers, own_numbers[20];
    long *out, got[THREADS][COUNT], wanted[COUNT];
    cudaMalloc(&numbers, THREADS * sizeof own_numbers);
    cudaMalloc(&out, sizeof got);
    all<<<1, THREADS>>>(numbers, out);
    cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
    int right = 0;
    for (int seed = 0; seed < THREADS; seed++) {
        compute(seed, own_numbers, wanted);
        for (int i = 0; i < COUNT; i++)
            if (got[seed][i] == wanted[i])
                right++;
            else
                printf("seed %d, result %d: %ld, not %ld\n", seed, i, got[seed][i], wanted[i]);
    }
    printf("%d right\n", right);

    with_barriers<<<1, 64>>>(out);
    cudaMemcpy(wanted, out, sizeof(long), cudaMemcpyDeviceToHost);
    printf("%ld\n", wanted[0]);

    cudaDeviceSetLimit(cudaLimitStackSize, 32 << 10);
    deep<<<1, 1>>>(out, 400);
    cudaMemcpy(wanted, out, sizeof(long), cudaMemcpyDeviceToHost);
    printf("%ld\n", wanted[0]);
    deep<<<1, 1>>>(out, 100000);
    printf("overflow fails: %d\n", cudaDeviceSynchronize() != cudaSuccess);
}
