// printf and assert. A call appends a record to the runtime's log buffer, and the host formats it:
// see src/runtime/log_format.c. The buffer opens with four counts: the words in use, the words
// that fit, the records that did not, and 1 after a failed assertion or 2 after a trap.

//@ c2cl_log_text
// Appends at most `limit` characters and a terminator at out[size], if `out` is not null.
static uint c2cl_log_text(global uchar *out, uint size, ulong text, uint limit) {
    for (uint i = 0; text && i < limit; i++, size++) {
        uchar c = c2cl_load_byte(text + i);
        if (!c)
            break;
        if (out)
            out[size] = c;
    }
    if (out)
        out[size] = 0;
    return size + 1;
}

//@ c2cl_log_is_modifier
static bool c2cl_log_is_modifier(uchar c) {
    return (c >= '0' && c <= '9') || c == '-' || c == '+' || c == ' ' || c == '#' || c == '.' ||
           c == '*' || c == 'h' || c == 'l' || c == 'L' || c == 'j' || c == 'z' || c == 't';
}

//@ c2cl_log_strings
// Copies the format and the text of each %s, if `out` is not null. Returns their size.
static __attribute__((__noinline__)) uint c2cl_log_strings(global uchar *out, ulong format, int count,
                                                       const ulong *arguments) {
    uint size = c2cl_log_text(out, 0, format, UINT_MAX);
    uint precision = UINT_MAX;
    bool in_conversion = false;
    for (int next = 0; next < count; format++) {
        uchar c = c2cl_load_byte(format);
        if (!c)
            break;
        if (!in_conversion) {
            in_conversion = c == '%';
            precision = UINT_MAX;
        } else if (c == '.') {
            precision = 0;
        } else if (c == '*') {
            precision = precision == 0 ? (uint)arguments[next] : precision;
            next++;
        } else if (c >= '0' && c <= '9' && precision != UINT_MAX) {
            precision = precision * 10 + (c - '0');
        } else if (!c2cl_log_is_modifier(c)) {
            if (c == 's')
                size = c2cl_log_text(out, size, arguments[next], precision);
            next += c != '%';
            in_conversion = false;
        }
    }
    return size;
}

//@ c2cl_log_record
// Reserves a record and fills in its arguments. Returns where its strings go, or null if it is full.
static __attribute__((__noinline__)) global uchar *c2cl_log_record(global uint *buffer, uint kind,
                                                               int count, const ulong *arguments,
                                                               uint text_size) {
    uint length = 3 + 2 * count + (text_size + 3) / 4;
    uint capacity = buffer[1];
    uint start = atomic_or(buffer, 0);
    if (start < capacity) // so that the count cannot wrap
        start = atomic_add(buffer, length);
    if (start >= capacity || length > capacity - start) {
        if (start < capacity)
            buffer[4 + start] = 0; // ends the list
        atomic_inc(buffer + 2);
        return 0;
    }
    global uint *record = buffer + 4 + start;
    record[0] = length;
    record[1] = kind;
    record[2] = count;
    for (int i = 0; i < count; i++) {
        record[3 + 2 * i] = (uint)arguments[i];
        record[4 + 2 * i] = (uint)(arguments[i] >> 32);
    }
    return (global uchar *)(record + 3 + 2 * count);
}

//@ c2cl_float_bits
// The bits of (double)x, made without fp64.
static ulong c2cl_float_bits(float x) {
    ulong sign = (ulong)(as_uint(x) >> 31) << 63, magnitude = as_uint(x) & INT_MAX;
    if (!magnitude)
        return sign;
    if (!isfinite(x))
        return sign | 0x7FFUL << 52 | magnitude << 29;
    uint shift = max(clz((uint)magnitude), 8u) - 8; // not 0 for subnormal numbers
    return sign | ((magnitude << (29 + shift)) + ((ulong)(1023 - 127 - shift) << 52));
}

//@ c2cl_printf
// As in CUDA, the result is the number of arguments.
static int c2cl_printf(ulong format, int count, const ulong *arguments, global uint *buffer) {
    if (!format)
        return -1;
    uint size = c2cl_log_strings(0, format, count, arguments);
    global uchar *out = c2cl_log_record(buffer, 0, count, arguments, size);
    if (out)
        c2cl_log_strings(out, format, count, arguments);
    return count;
}

//@ c2cl_assert_fail
// OpenCL C cannot end a work-item from within a function, so on most devices the caller returns.
#define c2cl_assert_fail(condition, file, line, function, buffer)                                \
    c2cl_report_failure(condition, file, line, function, buffer,                                 \
                        (uint4)(get_local_id(0), get_local_id(1), get_local_id(2), 0))
static void c2cl_report_failure(ulong condition, ulong file, uint line, ulong function,
                                global uint *buffer, uint4 thread) {
    const ulong place[] = {line,     get_group_id(0), get_group_id(1), get_group_id(2),
                           thread.x, thread.y,        thread.z};
    const ulong texts[] = {file, function, condition};
    buffer[3] = 1;
    uint size = 0;
    for (int i = 0; i < 3; i++)
        size = c2cl_log_text(0, size, texts[i], UINT_MAX);
    global uchar *out = c2cl_log_record(buffer, 1, 7, place, size);
    size = 0;
    for (int i = 0; out && i < 3; i++)
        size = c2cl_log_text(out, size, texts[i], UINT_MAX);
#ifdef C2CL_NVIDIA
    __asm__ volatile("exit;" ::: "memory");
#endif
}

//@ c2cl_trap
static void c2cl_trap(global uint *buffer) {
    atomic_cmpxchg(buffer + 3, 0, 2);
#ifdef C2CL_NVIDIA
    __asm__ volatile("exit;" ::: "memory");
#endif
}

//@ c2cl_report
// A trap with a message, which only the first thread to fail leaves.
static __attribute__((__noinline__)) void c2cl_report(uint kind, constant char *place,
                                                      global uint *buffer) {
    if (atomic_cmpxchg(buffer + 3, 0, 2))
        return;
    uint size = 1;
    while (place[size - 1])
        size++;
    global uchar *out = c2cl_log_record(buffer, kind, 0, 0, size);
    for (uint i = 0; out && i < size; i++)
        out[i] = place[i];
}

//@ c2cl_report_latecomer
#define c2cl_report_latecomer(place, buffer) c2cl_report(2, place, buffer)

//@ c2cl_overflow
static void c2cl_overflow(constant char *place, global uint *buffer) {
    c2cl_report(3, place, buffer);
    c2cl_trap(buffer);
}
