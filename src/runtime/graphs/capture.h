// Stream capture: work that is submitted to a capturing stream becomes a node of a graph.
#ifndef CUDA2CL_RUNTIME_CAPTURE_H
#define CUDA2CL_RUNTIME_CAPTURE_H

#include "runtime/graphs/graph.h"

c2clError_t c2cl_capture(C2clStream *stream, C2clWork work);
// Spoils the stream's capture because of `error`, and returns that.
c2clError_t c2cl_invalidate_capture(C2clStream *stream, c2clError_t error);

// What an event stands for when it is recorded in a capturing stream.
typedef struct C2clCapturePoint C2clCapturePoint;
c2clError_t c2cl_get_capture_point(C2clStream *stream, C2clCapturePoint **point);
void c2cl_free_capture_point(C2clCapturePoint *point);
// Makes the stream's next node wait for the point. The stream joins the capture if it is in none.
c2clError_t c2cl_join_capture(C2clStream *stream, const C2clCapturePoint *point);

#endif
