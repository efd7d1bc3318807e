// The name and the message of each error code.
#include <cuda2cl/runtime/errors.h>

typedef struct {
    c2clError_t code;
    const char *name, *message;
} ErrorText;

static const ErrorText texts[] = {
#define C2CL_ERROR_TEXT(name, message) {c2cl##name, "cuda" #name, message},
#include <cuda2cl/runtime/error_texts.h>
};

static const ErrorText *find_text(c2clError_t error) {
    static const ErrorText unknown = {c2clErrorUnknown, "unrecognized error code",
                                      "unrecognized error code"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        if (texts[i].code == error)
            return &texts[i];
    return &unknown;
}

const char *c2clGetErrorName(c2clError_t error) { return find_text(error)->name; }

const char *c2clGetErrorString(c2clError_t error) { return find_text(error)->message; }
