// __device__, __constant__ and __managed__ variables. Modules name them by key, and the host by the
// address of its own copy. Each device gets its copy at first use.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/modules/symbols.h"

#include "runtime/compile/cache.h"
#include "runtime/trace/trace_writer.h"

#include <cuda2cl/launch.h>
#include <stdlib.h>
#include <string.h>

enum { BUCKET_COUNT = 251 };

typedef struct Variable {
    const C2clVariable *about;
    const void *host_copy;
    void *managed;
    C2clPlace *places; // by device; the buffer is NULL until first use
    struct Variable *next_by_key;
} Variable;

// One address under which the host knows a variable.
typedef struct Symbol {
    const void *address;
    Variable *variable;
    struct Symbol *next;
} Symbol;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Variable *by_key[BUCKET_COUNT];
static Symbol *by_address[BUCKET_COUNT];

static Variable **key_bucket(const char *key) {
    return &by_key[c2cl_hash(key, strlen(key)) % BUCKET_COUNT];
}

static Variable *variable_of_key(const char *key) {
    Variable *variable = *key_bucket(key);
    while (variable && strcmp(variable->about->key, key) != 0)
        variable = variable->next_by_key;
    return variable;
}

static Variable *variable_at(const void *address) {
    const Symbol *symbol = by_address[(uintptr_t)address % BUCKET_COUNT];
    while (symbol && symbol->address != address)
        symbol = symbol->next;
    return symbol ? symbol->variable : NULL;
}

static bool add_symbol(Variable *variable, const void *address) {
    Symbol *symbol = malloc(sizeof *symbol),
           **bucket = &by_address[(uintptr_t)address % BUCKET_COUNT];
    if (!symbol)
        return false;
    *symbol = (Symbol){address, variable, *bucket};
    *bucket = symbol;
    return true;
}

// A module that only declares a variable `extern` may know neither its size nor its first value.
static bool says_more(const C2clVariable *a, const C2clVariable *b) {
    return a->size > b->size || (a->first_value && !b->first_value) ||
           a->relocation_count > b->relocation_count;
}

static void add_variable(const C2clVariable *about) {
    Variable *variable = variable_of_key(about->key);
    if (variable) {
        if (!variable->places && says_more(about, variable->about))
            variable->about = about;
    } else if ((variable = malloc(sizeof *variable))) {
        *variable = (Variable){.about = about, .next_by_key = *key_bucket(about->key)};
        *key_bucket(about->key) = variable;
    }
}

bool c2cl_accept_module(const C2clModule *module) {
    static const C2clModule *latest;
    if (module->version != C2CL_MODULE_VERSION) {
        c2cl_warn("a file was translated for version %d of the runtime, and this is version %d; "
                  "translate it again",
                  module->version, C2CL_MODULE_VERSION);
        return false;
    }
    pthread_mutex_lock(&lock);
    for (int i = 0; module != latest && i < module->variable_count; i++)
        add_variable(&module->variables[i]);
    latest = module;
    pthread_mutex_unlock(&lock);
    return true;
}

void c2clRegisterVariable(const C2clModule *module, const char *key, const void *host_copy) {
    if (!c2cl_accept_module(module))
        return;
    pthread_mutex_lock(&lock);
    Variable *variable = variable_of_key(key);
    if (variable && add_symbol(variable, host_copy))
        variable->host_copy = host_copy;
    else
        c2cl_warn("could not register the device variable %s", key);
    pthread_mutex_unlock(&lock);
}

static const void *first_value(const Variable *variable) {
    return variable->about->first_value ? variable->about->first_value : variable->host_copy;
}

static c2clError_t make_managed(Variable *variable) {
    void *memory = NULL;
    C2CL_TRY(c2cl_allocate_managed_variable(variable->about->size, &memory));
    if (!add_symbol(variable, memory))
        return c2clErrorMemoryAllocation;
    variable->managed = memcpy(memory, first_value(variable), variable->about->size);
    return c2clSuccess;
}

void *c2clManagedVariable(const void *host_copy) {
    pthread_mutex_lock(&lock);
    Variable *variable = variable_at(host_copy);
    c2clError_t error = !variable           ? c2clErrorInvalidSymbol
                        : variable->managed ? c2clSuccess
                                            : make_managed(variable);
    void *memory = error ? (void *)host_copy : variable->managed;
    if (variable && error) // launches then fail, since no device can reach it
        variable->managed = memory;
    pthread_mutex_unlock(&lock);
    c2cl_record(error);
    return memory;
}

c2clError_t c2cl_write_place(C2clDevice *device, const C2clPlace *place, size_t offset,
                             const void *data, size_t size) {
    return C2CL_CALL(clEnqueueWriteBuffer, device->service_queue, place->buffer, CL_TRUE,
                     place->offset + offset, size, data, 0, NULL, NULL);
}

static c2clError_t place_variable(C2clDevice *device, Variable *variable, C2clPlace *place);

static c2clError_t fill_variable(C2clDevice *device, const Variable *variable,
                                 const C2clPlace *place) {
    const C2clVariable *about = variable->about;
    if (first_value(variable))
        C2CL_TRY(c2cl_write_place(device, place, 0, first_value(variable), about->size));
    for (int i = 0; i < about->relocation_count; i++) {
        const C2clRelocation *relocation = &about->relocations[i];
        C2clPlace target;
        C2CL_TRY(place_variable(device, variable_of_key(relocation->target), &target));
        uint64_t address = target.address + target.offset + (uint64_t)relocation->addend;
        C2CL_TRY(c2cl_write_place(device, place, relocation->offset, &address, sizeof address));
    }
    return c2clSuccess;
}

static c2clError_t place_variable(C2clDevice *device, Variable *variable, C2clPlace *place) {
    if (!variable || variable->about->size == 0)
        return c2clErrorInvalidSymbol;
    if (variable->managed) {
        C2CL_TRY(c2cl_find_place(device, variable->managed, place));
        return place->allocation ? c2clSuccess : c2clErrorMemoryAllocation;
    }
    if (!variable->places && !(variable->places = calloc(C2CL_MAX_DEVICES, sizeof *place)))
        return c2clErrorMemoryAllocation;
    C2clPlace *known = &variable->places[device->ordinal];
    if (known->buffer) {
        *place = *known;
        return c2clSuccess;
    }
    C2CL_TRY(c2cl_allocate_internal(device, variable->about->size, place));
    *known = *place; // before it is filled, since first values can point at each other
    c2clError_t error = fill_variable(device, variable, place);
    if (error) {
        known->buffer = NULL;
        return error;
    }
    c2cl_trace_allocated(place->address + place->offset, variable->about->size);
    c2cl_trace_unpaired(place->address + place->offset);
    return c2clSuccess;
}

c2clError_t c2cl_find_variable(C2clDevice *device, const char *key, C2clPlace *place) {
    pthread_mutex_lock(&lock);
    c2clError_t error = place_variable(device, variable_of_key(key), place);
    pthread_mutex_unlock(&lock);
    if (error == c2clErrorInvalidSymbol)
        c2cl_warn("no file of the program defines the device variable %s", key);
    return error;
}

c2clError_t c2cl_find_symbol(C2clDevice *device, const void *symbol, void **pointer, size_t *size) {
    C2clPlace place;
    pthread_mutex_lock(&lock);
    Variable *variable = variable_at(symbol);
    c2clError_t error = place_variable(device, variable, &place);
    if (!error) {
        *pointer = variable->managed ? variable->managed : (void *)(place.address + place.offset);
        *size = variable->about->size;
    }
    pthread_mutex_unlock(&lock);
    return error;
}

void c2cl_reset_kernels(C2clDevice *device) {
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < BUCKET_COUNT; i++) {
        for (Variable *variable = by_key[i]; variable; variable = variable->next_by_key) {
            C2clPlace *place = variable->places ? &variable->places[device->ordinal] : NULL;
            if (place && place->buffer) {
                c2cl_trace_freed(place->address + place->offset);
                place->buffer = NULL;
            }
        }
    }
    pthread_mutex_unlock(&lock);
    c2cl_forget_heap(device);
    c2cl_forget_log(device);
}
