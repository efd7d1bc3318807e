// The C library's string functions, for device code. The translator takes a function from here
// where code calls one of that name, or its __builtin_ twin, that the program does not define
// itself.
#ifndef CUDA2CL_DEVICE_LIBC_H
#define CUDA2CL_DEVICE_LIBC_H

#include "qualifiers.h"

#include <stddef.h>

extern "C" {
__device__ void *memmove(void *, const void *, size_t);
__device__ int memcmp(const void *, const void *, size_t);
__device__ size_t strlen(const char *);
__device__ size_t strnlen(const char *, size_t);
__device__ int strcmp(const char *, const char *);
__device__ int strncmp(const char *, const char *, size_t);
__device__ char *strcpy(char *, const char *);
__device__ char *strncpy(char *, const char *, size_t);
__device__ char *strcat(char *, const char *);
__device__ char *strncat(char *, const char *, size_t);
__device__ size_t strspn(const char *, const char *);
__device__ size_t strcspn(const char *, const char *);
}
__device__ void *memchr(const void *, int, size_t);
__device__ char *strchr(const char *, int);
__device__ char *strrchr(const char *, int);
__device__ char *strstr(const char *, const char *);
__device__ char *strpbrk(const char *, const char *);

namespace c2cl_libc {

__device__ inline void *memmove(void *to, const void *from, size_t size) {
    unsigned char *target = static_cast<unsigned char *>(to);
    const unsigned char *source = static_cast<const unsigned char *>(from);
    if (reinterpret_cast<size_t>(to) - reinterpret_cast<size_t>(from) >= size)
        for (size_t i = 0; i < size; i++)
            target[i] = source[i];
    else
        for (size_t i = size; i > 0; i--)
            target[i - 1] = source[i - 1];
    return to;
}

__device__ inline int memcmp(const void *a, const void *b, size_t size) {
    const unsigned char *left = static_cast<const unsigned char *>(a);
    const unsigned char *right = static_cast<const unsigned char *>(b);
    for (size_t i = 0; i < size; i++)
        if (left[i] != right[i])
            return left[i] - right[i];
    return 0;
}

__device__ inline const char *char_memchr(const char *bytes, int wanted, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (bytes[i] == static_cast<char>(wanted))
            return bytes + i;
    return 0;
}

__device__ inline const void *memchr(const void *bytes, int wanted, size_t size) {
    return char_memchr(static_cast<const char *>(bytes), wanted, size);
}

__device__ inline size_t strnlen(const char *text, size_t limit) {
    size_t length = 0;
    while (length < limit && text[length])
        length++;
    return length;
}

__device__ inline size_t strlen(const char *text) { return strnlen(text, ~size_t(0)); }

__device__ inline int strncmp(const char *a, const char *b, size_t limit) {
    for (size_t i = 0; i < limit; i++)
        if (a[i] != b[i] || !a[i])
            return static_cast<unsigned char>(a[i]) - static_cast<unsigned char>(b[i]);
    return 0;
}

__device__ inline int strcmp(const char *a, const char *b) { return strncmp(a, b, ~size_t(0)); }

__device__ inline char *strncpy(char *to, const char *from, size_t size) {
    size_t length = strnlen(from, size);
    for (size_t i = 0; i < size; i++)
        to[i] = i < length ? from[i] : '\0';
    return to;
}

__device__ inline char *strcpy(char *to, const char *from) {
    return strncpy(to, from, strlen(from) + 1);
}

__device__ inline char *strncat(char *to, const char *from, size_t limit) {
    char *end = to + strlen(to);
    size_t length = strnlen(from, limit);
    strncpy(end, from, length)[length] = '\0';
    return to;
}

__device__ inline char *strcat(char *to, const char *from) { return strncat(to, from, ~size_t(0)); }

__device__ inline const char *strchr(const char *text, int wanted) {
    return char_memchr(text, wanted, strlen(text) + 1);
}

__device__ inline const char *strrchr(const char *text, int wanted) {
    for (size_t i = strlen(text) + 1; i > 0; i--)
        if (text[i - 1] == static_cast<char>(wanted))
            return text + i - 1;
    return 0;
}

__device__ inline const char *strstr(const char *text, const char *part) {
    for (size_t length = strlen(part); strncmp(text, part, length) != 0; text++)
        if (!*text)
            return 0;
    return text;
}

__device__ inline size_t strspn(const char *text, const char *accepted) {
    size_t length = 0;
    while (text[length] && strchr(accepted, text[length]))
        length++;
    return length;
}

__device__ inline size_t strcspn(const char *text, const char *rejected) {
    size_t length = 0;
    while (!strchr(rejected, text[length]))
        length++;
    return length;
}

__device__ inline const char *strpbrk(const char *text, const char *wanted) {
    text += strcspn(text, wanted);
    return *text ? text : 0;
}

} // namespace c2cl_libc

#endif
