// Formats the records of a log buffer. A record is its length in words, a kind, the number of
// arguments, two words for each of them, and strings, such as the format and the text of each %s.
// A stray write of a kernel can damage it, so nothing in it is trusted.
#include "runtime/launch/log_format.h"

#include <stdlib.h>
#include <string.h>

enum { RECORD_HEADER = 3, MAX_FLAGS = 8, MAX_WIDTH = 1 << 20 };
enum { RECORD_PRINTF, RECORD_ASSERTION, RECORD_LATECOMER, RECORD_OVERFLOW };

typedef struct {
    const uint32_t *arguments;
    size_t argument_count;
    const char *strings, *end;
} Record;

typedef struct {
    char flags[MAX_FLAGS + 1];
    int width, precision, bits;
    char letter;
} Conversion;

static uint64_t next_argument(Record *record) {
    if (record->argument_count == 0)
        return 0;
    uint64_t value = record->arguments[0] | (uint64_t)record->arguments[1] << 32;
    record->arguments += 2;
    record->argument_count--;
    return value;
}

static const char *next_string(Record *record) {
    const char *text = record->strings;
    const char *end = memchr(text, '\0', (size_t)(record->end - text));
    if (!end)
        return "";
    record->strings = end + 1;
    return text;
}

static int read_number(const char **p, Record *record) {
    long number = 0;
    if (**p == '*') {
        number = (int32_t)next_argument(record);
        ++*p;
    }
    for (; **p >= '0' && **p <= '9'; ++*p)
        number = labs(number) < MAX_WIDTH ? number * 10 + (**p - '0') : number;
    return (int)(labs(number) < MAX_WIDTH ? number : MAX_WIDTH);
}

// Reads what follows a `%`, up to its letter.
static const char *read_conversion(const char *p, Record *record, Conversion *conversion) {
    *conversion = (Conversion){.precision = -1, .bits = 32};
    size_t flag_count = strspn(p, "-+ #0");
    memcpy(conversion->flags, p, flag_count < MAX_FLAGS ? flag_count : MAX_FLAGS);
    p += flag_count;
    conversion->width = read_number(&p, record);
    if (*p == '.') {
        p++;
        conversion->precision = read_number(&p, record);
    }
    for (; *p && strchr("hlLjzt", *p); p++)
        conversion->bits = *p == 'h' && conversion->bits > 8 ? conversion->bits / 2 : 64;
    conversion->letter = *p;
    return p;
}

static void print_conversion(FILE *out, const Conversion *conversion, Record *record) {
    uint64_t value = next_argument(record);
    char letter = conversion->letter, format[MAX_FLAGS + 8];
    int width = conversion->width, precision = conversion->precision;
    int signed_width = strchr(conversion->flags, '-') ? -abs(width) : width;
    snprintf(format, sizeof format, "%%%s*.*%s%c", conversion->flags,
             strchr("diouxX", letter) ? "ll" : "", letter);
    uint64_t sign = (uint64_t)1 << (conversion->bits - 1), low = value & (2 * sign - 1);
    if (strchr("di", letter)) {
        fprintf(out, format, width, precision, (long long)((low ^ sign) - sign));
    } else if (strchr("ouxX", letter)) {
        fprintf(out, format, width, precision, (unsigned long long)low);
    } else if (letter == 's') {
        const char *text = next_string(record);
        fprintf(out, format, width, precision, value ? text : "(null)");
    } else if (letter == 'c') {
        fprintf(out, "%*c", signed_width, (char)value);
    } else if (letter == 'p') {
        char text[24] = "(nil)";
        if (value)
            snprintf(text, sizeof text, "%#llx", (unsigned long long)value);
        fprintf(out, "%*s", signed_width, text);
    } else {
        double real = 0;
        memcpy(&real, &value, sizeof real);
        fprintf(out, format, width, precision, real);
    }
}

static void print_record(FILE *out, Record *record) {
    const char *p = next_string(record);
    while (*p) {
        size_t length = strcspn(p, "%");
        fwrite(p, 1, length, out);
        const char *percent = p + length;
        if (!*percent)
            return;
        Conversion conversion;
        p = read_conversion(percent + 1, record, &conversion);
        p += *p != '\0';
        if (conversion.letter == '%')
            fputc('%', out);
        else if (conversion.letter && strchr("diouxXcspeEfFgGaA", conversion.letter))
            print_conversion(out, &conversion, record);
        else
            fwrite(percent, 1, (size_t)(p - percent), out);
    }
}

static void print_assertion(FILE *out, Record *record) {
    unsigned place[7];
    for (size_t i = 0; i < sizeof place / sizeof *place; i++)
        place[i] = (unsigned)next_argument(record);
    const char *file = next_string(record);
    const char *function = next_string(record);
    fprintf(out, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n", file,
            place[0], function, place[1], place[2], place[3], place[4], place[5], place[6],
            next_string(record));
}

static void print_latecomer(FILE *out, Record *record) {
    fprintf(out,
            "cuda2cl: %s: lanes reached this warp operation after others of its mask had gone on "
            "without them, so the results are not CUDA's. If the mask names lanes that take no "
            "part, correct it. If lanes are meant to meet from different rounds or statements, "
            "call __cuda2cl_schedule() in the kernel, under #ifdef __CUDA2CL__.\n",
            next_string(record));
}

void c2cl_print_records(const uint32_t *words, size_t count, FILE *out, FILE *errors) {
    while (count >= RECORD_HEADER) {
        size_t length = words[0], argument_count = words[2];
        if (length > count || length < RECORD_HEADER + 2 * argument_count)
            return;
        Record record = {.arguments = words + RECORD_HEADER, .argument_count = argument_count};
        record.strings = (const char *)(record.arguments + 2 * argument_count);
        record.end = (const char *)(words + length);
        if (words[1] == RECORD_LATECOMER)
            print_latecomer(errors, &record);
        else if (words[1] == RECORD_OVERFLOW)
            fprintf(errors,
                    "cuda2cl: %s recursed too deeply for the stack; raise cudaLimitStackSize with "
                    "cudaDeviceSetLimit\n",
                    next_string(&record));
        else if (words[1] != RECORD_PRINTF)
            print_assertion(errors, &record);
        else
            print_record(out, &record);
        words += length;
        count -= length;
    }
}
