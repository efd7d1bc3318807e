// Transforms of many shapes and layouts, against the definition. The arguments `long PART PARTS`
// try one part of a broad sweep of lengths.
#include "../../../common/tests/testing.h"

#include <cufftXt.h>

struct Case {
    std::vector<int> n;
    int batch;
    cufftType type;
    bool is_in_place = false;
    int stride = 0, margin = 0; // with a stride, the layouts are given, and have this margin
};

// It splits the length by its least factor.
static std::vector<Exact> transformed(const std::vector<Exact> &x, int sign) {
    size_t n = x.size(), factor = 2;
    while (factor < n && n % factor)
        factor++;
    std::vector<Exact> y(n), roots(n), part(n / factor);
    for (size_t k = 0; k < n; k++)
        roots[k] = std::polar(1.0, sign * 2 * M_PI * k / n);
    for (size_t r = 0; r < factor && n > 1; r++) {
        for (size_t i = 0; i < part.size(); i++)
            part[i] = x[i * factor + r];
        std::vector<Exact> spectrum = part.size() > 1 ? transformed(part, sign) : part;
        for (size_t k = 0; k < n; k++)
            y[k] += roots[k * r % n] * spectrum[k % part.size()];
    }
    return n > 1 ? y : x;
}

static void transform_all(std::vector<Exact> &x, const std::vector<int> &n, int sign) {
    size_t step = 1;
    for (int axis = n.size(); axis-- > 0; step *= n[axis]) {
        std::vector<Exact> line(n[axis]);
        for (size_t first = 0; first < x.size(); first++) {
            if (first / step % n[axis])
                continue;
            for (int i = 0; i < n[axis]; i++)
                line[i] = x[first + i * step];
            line = transformed(line, sign);
            for (int i = 0; i < n[axis]; i++)
                x[first + i * step] = line[i];
        }
    }
}

struct Side {
    std::vector<int> n, embedding;
    int parts, stride, distance, row; // parts of a number; stored elements of a row

    Side(const Case &c, bool is_real, bool is_half) : n(c.n), embedding(c.n), parts(is_real ? 1 : 2), stride(std::max(c.stride, 1)) {
        int half = n.back() / 2 + 1;
        row = is_half ? half : n.back();
        embedding.back() = is_real && c.is_in_place ? 2 * half : row;
        distance = stride;
        for (int &size : embedding)
            distance *= size += c.margin;
    }
    // In real numbers, or -1 for an element that is not stored.
    long place(size_t i) const {
        long at = 0, step = stride;
        if (int(i % n.back()) >= row)
            return -1;
        for (int axis = n.size(); axis-- > 0; step *= embedding[axis], i /= n[axis])
            at += i % n[axis] * step;
        return (at + i * distance) * parts;
    }
};

template <class R> void run(const Case &c, int sign) {
    int kind = c.type & 7, rank = c.n.size(), lead = 4; // the data starts within its allocation
    bool from_real = kind == 2, to_real = kind == 4;
    describe("type %x, %d x %d x %d, batch %d, in place %d, stride %d, sign %d", c.type, c.n[0], rank > 1 ? c.n[1] : 0, rank > 2 ? c.n[2] : 0, c.batch, c.is_in_place, c.stride, sign);
    Side in(c, from_real, to_real), out(c, to_real, from_real);
    size_t each = 1;
    for (int size : c.n)
        each *= size;
    std::vector<Exact> x(each * c.batch), y;
    for (Exact &value : x)
        value = from_real || to_real ? draw<float>() : draw<cuComplex>();
    transform_all(y = x, c.n, to_real ? -1 : sign);
    if (to_real) {
        x.swap(y);
        for (Exact &value : y)
            value *= each;
    }
    size_t size = 2 * lead + size_t(c.batch) * std::max(in.distance * in.parts, out.distance * out.parts);
    std::vector<R> input(size, 77), expected(size, 77);
    for (size_t i = 0; i < x.size(); i++)
        for (int part = 0; part < in.parts && in.place(i) >= 0; part++)
            input[lead + in.place(i) + part] = part ? x[i].imag() : x[i].real();
    Device<R> from(input), other(expected);
    Device<R> &to = c.is_in_place ? from : other;

    cufftHandle plan;
    cudaStream_t stream;
    OK(cudaStreamCreate(&stream));
    OK(cufftPlanMany(&plan, rank, in.n.data(), c.stride ? in.embedding.data() : nullptr, in.stride, in.distance, c.stride ? out.embedding.data() : nullptr, out.stride, out.distance, c.type, c.batch));
    OK(cufftSetStream(plan, stream));
    auto execute = [&] { OK(cufftXtExec(plan, from + lead, to + lead, sign)); };
    c.batch == 3 ? run_captured(stream, execute) : execute();
    std::vector<R> got = to.get();
    double errors = 0, squares = 0;
    for (size_t i = 0; i < y.size(); i++) {
        for (int part = 0; part < out.parts && out.place(i) >= 0; part++) {
            R &value = got[lead + out.place(i) + part];
            errors += std::norm(value - (part ? y[i].imag() : y[i].real()));
            squares += std::norm(y[i]) / out.parts;
            value = 77;
        }
    }
    EXPECT(sqrt(errors) <= (sizeof(R) == 4 ? 3e-6 : 1e-13) * sqrt(squares));
    EXPECT(c.is_in_place ? got[lead - 1] == 77 && got[size - lead] == 77 : got == expected);
    EXPECT(c.is_in_place || to_real || from.get() == input);
    OK(cufftDestroy(plan));
    OK(cudaStreamDestroy(stream));
}

static void run(const Case &c) {
    for (int sign : {-1, 1})
        if ((c.type & 7) == 1 || (sign == 1) == ((c.type & 7) == 4))
            c.type >= CUFFT_Z2Z ? run<double>(c, sign) : run<float>(c, sign);
}

static void sweep(int part, int parts) {
    std::vector<std::vector<int>> shapes = {{64, 48}, {17, 32}, {30, 19}, {2, 2}, {5, 4096}, {2048, 6}, {3, 20000}, {8, 6, 10}, {7, 17, 9}, {64, 1, 32}, {12, 1}, {1031, 4}, {32, 32, 32}};
    for (int n : {2, 3, 4, 6, 11, 13, 14, 17, 26, 34, 97, 100, 127, 143, 256, 1000, 1009, 2048, 2187, 3000, 4096, 4099, 6144, 8192, 10007, 12000, 16384, 16807, 30030, 65536, 100000, 514 * 257, 1 << 20})
        shapes.push_back({n});
    int number = 0;
    for (const auto &n : shapes)
        for (cufftType type : {CUFFT_C2C, CUFFT_R2C, CUFFT_C2R, CUFFT_Z2Z, CUFFT_D2Z, CUFFT_Z2D})
            for (bool is_in_place : {false, true})
                if (number++ / 2 % parts == part)
                    run({n, n[0] > 10000 ? 1 + is_in_place : 2 + is_in_place * 3, type, is_in_place});
}

int main(int argc, char **argv) {
    start(argc, argv);
    if (is_long && argc == 4) {
        sweep(atoi(argv[2]), atoi(argv[3]));
        return report();
    }
    const Case cases[] = {{{60}, 3, CUFFT_C2C}, {{60}, 3, CUFFT_C2C, true}, {{60}, 3, CUFFT_C2C, false, 2, 1},
                          {{1}, 2, CUFFT_C2C}, {{16}, 2, CUFFT_R2C}, {{16}, 2, CUFFT_C2R, true},
                          {{3, 5}, 2, CUFFT_D2Z, true}, {{3, 5}, 2, CUFFT_Z2D, false, 3, 2},
                          {{3, 1, 5}, 2, CUFFT_Z2Z}, {{17}, 1, CUFFT_C2C}};
    for (const Case &c : cases)
        run(c);
    context = "bad arguments";
    cufftHandle plan;
    EXPECT(cufftPlan1d(&plan, 0, CUFFT_C2C, 1) == CUFFT_INVALID_SIZE);
    EXPECT(cufftDestroy(12345) == CUFFT_INVALID_PLAN);
    return report();
}
