// Runs a port on Oclgrind, a simulator that checks each access to memory.
#ifndef CUDA2CL_VERIFY_SANITIZE_H
#define CUDA2CL_VERIFY_SANITIZE_H

#include "verify/compare/comparison.h"
#include "verify/session/session.h"

// Adds a finding for each kind of fault at each line. False if Oclgrind could not be run.
bool sanitize_port(Session *session, Comparison *comparison);

#endif
