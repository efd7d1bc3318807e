// Slots in shared memory are taken in turn and written once. A slot counts only when it is whole,
// so no worker waits for another, and one that is killed does no harm.
#include "support/memo.h"

#include "support/text.h"

#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>

enum { SLOT_COUNT = 128, SLOT_SIZE = 256 * 1024 }; // pages that are not written cost nothing

static struct {
    atomic_size_t taken;
    atomic_bool is_whole[SLOT_COUNT];
    char slots[SLOT_COUNT][SLOT_SIZE]; // the key and the answer, each with its NUL
} * table;

void memo_start(void) {
    if (table)
        return;
    void *memory = mmap(NULL, sizeof *table, PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    table = memory == MAP_FAILED ? NULL : memory;
}

const char *memo_get(const char *key) {
    for (size_t i = 0; table && i < SLOT_COUNT; i++)
        if (table->is_whole[i] && equals(table->slots[i], key))
            return table->slots[i] + strlen(key) + 1;
    return NULL;
}

void memo_put(const char *key, const char *answer) {
    size_t key_size = strlen(key) + 1, answer_size = strlen(answer) + 1;
    size_t slot = table && key_size + answer_size <= SLOT_SIZE ? table->taken++ : SLOT_COUNT;
    if (slot >= SLOT_COUNT)
        return;
    memcpy(mempcpy(table->slots[slot], key, key_size), answer, answer_size);
    table->is_whole[slot] = true;
}
