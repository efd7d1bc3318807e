// __device__, __constant__ and __managed__ variables. The modules of one library name them by key,
// and the host by the address of its own copy. Each device gets its copy at first use.
#include "runtime/compile/cache.h"
#include "runtime/modules/modules.h"
#include "runtime/trace/trace_writer.h"

#include <cuda2cl/launch.h>
#include <stdlib.h>
#include <string.h>

enum { KEY_BUCKETS = 251 };

typedef struct Variable {
    struct Variable *next, *next_by_key; // in its library, and in its bucket
    Library *library;
    const C2clVariable *about;
    uint64_t serial;
    const void *host_copy;
    void *_Atomic managed;
    C2clPlace *places; // by device; the buffer is NULL until first use
} Variable;

typedef struct {
    pthread_mutex_t placing; // guards `places`, and is taken before the registry's lock
    uint64_t count;          // this and the rest are under the registry's lock
    Variable *by_key[KEY_BUCKETS];
} Variables;
C2CL_PROCESS_WIDE(Variables, variables)

static Variable **key_bucket(const char *key) {
    return &variables()->by_key[c2cl_hash(key, strlen(key)) % KEY_BUCKETS];
}

static Variable *variable_of_key(const Library *library, const char *key) {
    Variable *variable = *key_bucket(key);
    while (variable && (variable->library != library || strcmp(variable->about->key, key) != 0))
        variable = variable->next_by_key;
    return variable;
}

// A module that only declares a variable `extern` may know neither its size nor its first value.
static bool says_more(const C2clVariable *a, const C2clVariable *b) {
    return a->size > b->size || (a->first_value && !b->first_value) ||
           a->relocation_count > b->relocation_count;
}

static bool add_variable(Library *library, const C2clVariable *about) {
    Variable *variable = variable_of_key(library, about->key);
    if (variable) {
        if (says_more(about, variable->about))
            variable->about = about;
        return true;
    }
    if (!(variable = malloc(sizeof *variable)))
        return false;
    *variable = (Variable){library->variables, *key_bucket(about->key), library, about,
                           .serial = ++variables()->count};
    library->variables = *key_bucket(about->key) = variable;
    return c2cl_add_name(variable, NAME_OF_VARIABLE, variable, NULL, library);
}

bool c2cl_add_variables(Module *module) {
    for (int i = 0; i < module->about.variable_count; i++)
        if (!add_variable(module->library, &module->about.variables[i]))
            return false;
    return true;
}

void c2cl_unlist_variables(Library *library) {
    for (const Variable *variable = library->variables; variable; variable = variable->next) {
        Variable **link = key_bucket(variable->about->key);
        while (*link != variable)
            link = &(*link)->next_by_key;
        *link = variable->next_by_key;
    }
}

void c2clRegisterVariableIn(const C2clFile *file, const C2clModule *module, const char *key,
                            const void *host_copy) {
    c2cl_lock_registry();
    const Module *accepted = c2cl_accept_module(file, module);
    Variable *variable = accepted ? variable_of_key(accepted->library, key) : NULL;
    if (variable && c2cl_add_name(host_copy, NAME_OF_VARIABLE, variable, file, accepted->library))
        variable->host_copy = host_copy;
    else if (accepted)
        c2cl_warn("could not register the device variable %s", key);
    c2cl_unlock_registry();
}

uint64_t c2cl_identify_symbol(const void *symbol, void *to, size_t size) {
    c2cl_lock_registry();
    const Variable *variable = c2cl_look_up(symbol, NAME_OF_VARIABLE, NULL);
    uint64_t serial = variable ? variable->serial : 0;
    if (variable && to)
        memcpy(to, variable->host_copy, size);
    c2cl_unlock_registry();
    return serial;
}

// The bytes that a variable starts with. New memory has the zeros that follow them.
static const void *first_value(const Variable *variable, size_t *size) {
    const C2clVariable *about = variable->about;
    *size = about->first_value ? about->first_value_size : variable->host_copy ? about->size : 0;
    return about->first_value ? about->first_value : variable->host_copy;
}

static c2clError_t make_managed(Variable *variable) {
    void *memory = NULL;
    variable->library->is_on_device = true;
    C2CL_TRY(c2cl_allocate_managed_variable(variable->about->size, &memory));
    c2cl_lock_registry();
    bool is_named = c2cl_add_name(memory, NAME_OF_VARIABLE, variable, NULL, variable->library);
    c2cl_unlock_registry();
    if (!is_named)
        return c2clErrorMemoryAllocation;
    size_t size;
    const void *value = first_value(variable, &size);
    variable->managed = memcpy(memory, value, size);
    return c2clSuccess;
}

void *c2clManagedVariable(const void *host_copy) {
    Variable *variable = c2cl_look_up(host_copy, NAME_OF_VARIABLE, NULL);
    if (!variable) {
        c2cl_record(c2clErrorInvalidSymbol);
        return (void *)host_copy;
    }
    if (variable->managed)
        return variable->managed;
    pthread_mutex_lock(&variables()->placing);
    // After a failure launches fail too, since no device can reach the host's copy.
    if (!variable->managed && c2cl_record(make_managed(variable)))
        variable->managed = (void *)variable->host_copy;
    pthread_mutex_unlock(&variables()->placing);
    return variable->managed;
}

static c2clError_t place_variable(C2clDevice *device, Variable *variable, C2clPlace *place);

static c2clError_t place_by_key(C2clDevice *device, const Library *library, const char *key,
                                C2clPlace *place) {
    c2cl_lock_registry();
    Variable *variable = variable_of_key(library, key);
    c2cl_unlock_registry();
    return place_variable(device, variable, place);
}

static c2clError_t fill_variable(C2clDevice *device, const Variable *variable,
                                 const C2clPlace *place) {
    const C2clVariable *about = variable->about;
    size_t size;
    const void *value = first_value(variable, &size);
    if (size)
        C2CL_TRY(c2cl_write_place(place, 0, value, size));
    for (int i = 0; i < about->relocation_count; i++) {
        const C2clRelocation *relocation = &about->relocations[i];
        C2clPlace target;
        C2CL_TRY(place_by_key(device, variable->library, relocation->target, &target));
        uint64_t address = target.address + target.offset + (uint64_t)relocation->addend;
        C2CL_TRY(c2cl_write_place(place, relocation->offset, &address, sizeof address));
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
    variable->library->is_on_device = true;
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

c2clError_t c2cl_find_variable(C2clDevice *device, const Library *library, const char *key,
                               C2clPlace *place) {
    pthread_mutex_lock(&variables()->placing);
    c2clError_t error = place_by_key(device, library, key, place);
    pthread_mutex_unlock(&variables()->placing);
    if (error == c2clErrorInvalidSymbol)
        c2cl_warn("no file of the program defines the device variable %s", key);
    return error;
}

c2clError_t c2cl_find_symbol(C2clDevice *device, const void *symbol, void **pointer, size_t *size) {
    C2clPlace place;
    Variable *variable = c2cl_look_up(symbol, NAME_OF_VARIABLE, NULL);
    pthread_mutex_lock(&variables()->placing);
    c2clError_t error = place_variable(device, variable, &place);
    if (!error) {
        *pointer = variable->managed ? variable->managed : (void *)(place.address + place.offset);
        *size = variable->about->size;
    }
    pthread_mutex_unlock(&variables()->placing);
    return error;
}

// Returns the allocation that the variable had there, or NULL.
static C2clAllocation *forget_place(const Variable *variable, int ordinal) {
    C2clPlace *place = variable->places ? &variable->places[ordinal] : NULL;
    if (!place || !place->buffer)
        return NULL;
    c2cl_trace_freed(place->address + place->offset);
    place->buffer = NULL;
    return place->allocation;
}

void c2cl_reset_variables(C2clDevice *device) {
    pthread_mutex_lock(&variables()->placing);
    c2cl_lock_registry();
    for (const Library *library = c2cl_first_library(); library; library = library->next)
        for (const Variable *variable = library->variables; variable; variable = variable->next)
            forget_place(variable, device->ordinal);
    c2cl_unlock_registry();
    pthread_mutex_unlock(&variables()->placing);
}

void c2cl_free_variables(Library *library) {
    for (Variable *variable = library->variables, *next; variable; variable = next) {
        next = variable->next;
        size_t offset;
        C2clAllocation *allocation = variable->managed && variable->managed != variable->host_copy
                                         ? c2cl_find_allocation(variable->managed, &offset)
                                         : NULL;
        if (allocation)
            c2cl_free_allocation(allocation, NULL, NULL);
        for (int i = 0; i < C2CL_MAX_DEVICES; i++)
            if ((allocation = forget_place(variable, i)))
                c2cl_free_allocation(allocation, NULL, NULL);
        free(variable->places);
        free(variable);
    }
}
