// Keeps a command from writing over what it reads.
#ifndef CUDA2CL_SUPPORT_OUTPUTS_H
#define CUDA2CL_SUPPORT_OUTPUTS_H

#include "support/arena.h"

// Whether two paths lead to one file, through links of either kind. The file need not exist.
bool is_same_file(const char *a, const char *b);

// Returns STATUS_OK, or STATUS_FAILURE after a message if `output` is one of the inputs. An output
// that is NULL or a stream always passes.
int protect_inputs(const char *output, StringList inputs);
// The same for each output, and no two of them may be one file.
int protect_files(StringList outputs, StringList inputs);

// Removes a file or a link that another program is about to write, which would otherwise reach
// whatever is linked with it. Streams stay.
void clear_output(const char *path);

#endif
