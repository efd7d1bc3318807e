// The runtime's disk cache under damage, concurrent writers and a folder that it cannot use.
#include "runtime/compile/cache.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WRITERS = 4, ENTRY_SIZE = 100000 };

static int use_scratch_folder(void **state) {
    (void)state;
    return setenv("CUDA2CL_CACHE_DIR", "a cache/nested", 1);
}

static const char *path_of(const char *key, char path[64]) {
    snprintf(path, 64, "a cache/nested/kernels/%016llx",
             (unsigned long long)c2cl_hash(key, strlen(key)));
    return path;
}

static void assert_missing(const char *key) {
    size_t size = 0;
    assert_null(c2cl_cache_load(key, &size));
}

static void assert_stored(const char *key) {
    size_t size = 0;
    char *value = c2cl_cache_load(key, &size);
    assert_int_equal(size, 6);
    assert_string_equal(value, "value");
    free(value);
}

static void damage_anywhere_is_a_miss(void **state) {
    (void)state;
    char path[64];
    struct stat status;
    c2cl_cache_store("key", "value", 6);
    assert_int_equal(stat(path_of("key", path), &status), 0);
    for (long offset = 0; offset < status.st_size; offset++) {
        FILE *file = fopen(path, "r+b");
        fseek(file, offset, SEEK_SET);
        int byte = fgetc(file);
        fseek(file, offset, SEEK_SET);
        fputc(byte ^ 0x80, file);
        fclose(file);
        assert_missing("key");
        c2cl_cache_store("key", "value", 6);
        assert_int_equal(truncate(path, offset), 0);
        assert_missing("key");
        c2cl_cache_store("key", "value", 6);
    }
    assert_stored("key");
}

static void a_collision_is_a_miss(void **state) {
    (void)state;
    char first[64], second[64];
    c2cl_cache_store("one", "value", 6);
    assert_int_equal(rename(path_of("one", first), path_of("two", second)), 0);
    assert_missing("two");
}

// Returns NULL if every entry that it read was whole.
static void *write_and_read(void *letter) {
    char data[ENTRY_SIZE];
    memset(data, *(char *)letter, sizeof data);
    for (int i = 0; i < 20; i++) {
        size_t size = 0;
        c2cl_cache_store("shared", data, sizeof data);
        char *read = c2cl_cache_load("shared", &size);
        int is_whole = read && size == sizeof data && memcmp(read, read + 1, size - 1) == 0;
        free(read);
        if (!is_whole)
            return letter;
    }
    return NULL;
}

static void concurrent_writers_leave_whole_entries(void **state) {
    (void)state;
    pthread_t threads[WRITERS];
    static char letters[] = "abcd";
    for (int i = 0; i < WRITERS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, write_and_read, &letters[i]), 0);
    for (int i = 0; i < WRITERS; i++) {
        void *result = NULL;
        pthread_join(threads[i], &result);
        assert_null(result);
    }
}

static void what_is_in_the_way_is_replaced(void **state) {
    (void)state;
    char path[64];
    assert_int_equal(mkdir(path_of("blocked", path), 0755), 0);
    c2cl_cache_store("blocked", "value", 6);
    assert_stored("blocked");
    assert_int_equal(rename("a cache/nested/kernels", "a cache/nested/former"), 0);
    fclose(fopen("a cache/nested/kernels", "w"));
    c2cl_cache_store("blocked", "value", 6);
    assert_stored("blocked");
}

// The disk is full for as long as this file exists.
static const char *filler;

int rename(const char *old, const char *new) {
    if (!filler || access(filler, F_OK) != 0)
        return renameat(AT_FDCWD, old, AT_FDCWD, new);
    errno = ENOSPC;
    return -1;
}

static void a_full_disk_loses_the_oldest_entries(void **state) {
    (void)state;
    static char path[64];
    const char *foreign = "a cache/nested/kernels/notes.txt";
    const struct timespec long_ago[2] = {{.tv_sec = 1000}, {.tv_sec = 1000}};
    c2cl_cache_store("old", "value", 6);
    c2cl_cache_store("recent", "value", 6);
    fclose(fopen(foreign, "w"));
    assert_int_equal(utimensat(AT_FDCWD, path_of("old", path), long_ago, 0), 0);
    assert_int_equal(utimensat(AT_FDCWD, foreign, long_ago, 0), 0);
    filler = path;
    c2cl_cache_store("new", "value", 6);
    assert_missing("old");
    assert_stored("recent");
    assert_stored("new");
    filler = foreign;
    c2cl_cache_store("never", "value", 6);
    assert_missing("never");
    assert_int_equal(access(foreign, F_OK), 0);
    filler = NULL;
}

static void an_unusable_folder_stores_nothing(void **state) {
    (void)state;
    setenv("CUDA2CL_CACHE_DIR", "/dev/null/cache", 1);
    c2cl_cache_store("lost", "value", 6);
    assert_missing("lost");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damage_anywhere_is_a_miss),
        cmocka_unit_test(a_collision_is_a_miss),
        cmocka_unit_test(concurrent_writers_leave_whole_entries),
        cmocka_unit_test(what_is_in_the_way_is_replaced),
        cmocka_unit_test(a_full_disk_loses_the_oldest_entries),
        cmocka_unit_test(an_unusable_folder_stores_nothing),
    };
    return cmocka_run_group_tests(tests, use_scratch_folder, NULL);
}
