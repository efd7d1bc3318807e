// Answers that hold for one run of the program, and that its forked workers share. An answer may be
// forgotten, so the caller must be able to work it out again.
#ifndef CUDA2CL_SUPPORT_MEMO_H
#define CUDA2CL_SUPPORT_MEMO_H

void memo_start(void);                 // before the first fork; until then nothing is kept
const char *memo_get(const char *key); // or NULL
void memo_put(const char *key, const char *answer);

#endif
