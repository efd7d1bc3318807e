// Stands between a program and OpenCL, and runs the program once for each call, with that call
// failing. With FAULTS=sites only the first call from each place in the runtime fails.
// Link it with -Wl,--wrap=NAME for each function below.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <mutex>
#include <set>
#include <sys/mman.h>
#include <sys/wait.h>
#include <tuple>
#include <unistd.h>

struct Trial {
  long countdown;
  bool hasFailed;
};

static Trial *trial;
static bool bySite;

static bool fails(const char *name, void *site) {
  static std::mutex lock;
  static std::set<void *> &sites = *new std::set<void *>;
  std::lock_guard<std::mutex> guard(lock);
  if ((bySite && !sites.insert(site).second) || trial->countdown-- != 0)
    return false;
  printf("%s fails: ", name);
  fflush(stdout);
  return trial->hasFailed = true;
}

// What each kind of function gives back when it fails.
template <class... A> static cl_int call(A...) { return CL_OUT_OF_RESOURCES; }
template <class... A> static std::nullptr_t allocate(A...) { return nullptr; }
template <class... A> static std::nullptr_t create(A... arguments) {
  if (cl_int *status = std::get<sizeof...(A) - 1>(std::make_tuple(arguments...)))
    *status = CL_OUT_OF_RESOURCES;
  return nullptr;
}

// The parameters of function F, from a template, so that no prototype has to be spelled again.
template <class F, int I> struct Parameter;
template <class R, class... A, int I> struct Parameter<R(A...), I> {
  typedef typename std::tuple_element<I, std::tuple<A...>>::type Type;
};
#define P(name, i) Parameter<decltype(name), i>::Type a##i
#define PARAMETERS_1(name) P(name, 0)
#define PARAMETERS_2(name) PARAMETERS_1(name), P(name, 1)
#define PARAMETERS_3(name) PARAMETERS_2(name), P(name, 2)
#define PARAMETERS_4(name) PARAMETERS_3(name), P(name, 3)
#define PARAMETERS_5(name) PARAMETERS_4(name), P(name, 4)
#define PARAMETERS_6(name) PARAMETERS_5(name), P(name, 5)
#define PARAMETERS_7(name) PARAMETERS_6(name), P(name, 6)
#define PARAMETERS_8(name) PARAMETERS_7(name), P(name, 7)
#define PARAMETERS_9(name) PARAMETERS_8(name), P(name, 8)
#define PARAMETERS_10(name) PARAMETERS_9(name), P(name, 9)
#define PARAMETERS_11(name) PARAMETERS_10(name), P(name, 10)
#define PARAMETERS_12(name) PARAMETERS_11(name), P(name, 11)
#define PARAMETERS_13(name) PARAMETERS_12(name), P(name, 12)
#define PARAMETERS_14(name) PARAMETERS_13(name), P(name, 13)
#define ARGUMENTS_1 a0
#define ARGUMENTS_2 ARGUMENTS_1, a1
#define ARGUMENTS_3 ARGUMENTS_2, a2
#define ARGUMENTS_4 ARGUMENTS_3, a3
#define ARGUMENTS_5 ARGUMENTS_4, a4
#define ARGUMENTS_6 ARGUMENTS_5, a5
#define ARGUMENTS_7 ARGUMENTS_6, a6
#define ARGUMENTS_8 ARGUMENTS_7, a7
#define ARGUMENTS_9 ARGUMENTS_8, a8
#define ARGUMENTS_10 ARGUMENTS_9, a9
#define ARGUMENTS_11 ARGUMENTS_10, a10
#define ARGUMENTS_12 ARGUMENTS_11, a11
#define ARGUMENTS_13 ARGUMENTS_12, a12
#define ARGUMENTS_14 ARGUMENTS_13, a13

#define WRAP(kind, name, count)                                                                    \
  extern "C" decltype(name) __real_##name;                                                         \
  extern "C" auto __wrap_##name(PARAMETERS_##count(name))->decltype(name(ARGUMENTS_##count)) {     \
    if (fails(#name, __builtin_return_address(0)))                                                 \
      return kind(ARGUMENTS_##count);                                                              \
    return __real_##name(ARGUMENTS_##count);                                                       \
  }

WRAP(call, clBuildProgram, 6)
WRAP(create, clCreateBuffer, 5)
WRAP(create, clCreateBufferWithProperties, 6)
WRAP(create, clCreateCommandQueue, 4)
WRAP(create, clCreateContext, 6)
WRAP(create, clCreateImage, 6)
WRAP(create, clCreateKernel, 3)
WRAP(call, clCreateKernelsInProgram, 4)
WRAP(create, clCreateProgramWithBinary, 7)
WRAP(create, clCreateProgramWithSource, 5)
WRAP(create, clCreateSampler, 5)
WRAP(create, clCreateUserEvent, 2)
WRAP(call, clEnqueueBarrierWithWaitList, 4)
WRAP(call, clEnqueueCopyBuffer, 9)
WRAP(call, clEnqueueCopyBufferRect, 13)
WRAP(call, clEnqueueCopyBufferToImage, 9)
WRAP(call, clEnqueueFillBuffer, 9)
WRAP(create, clEnqueueMapBuffer, 10)
WRAP(call, clEnqueueMarkerWithWaitList, 4)
WRAP(call, clEnqueueNDRangeKernel, 9)
WRAP(call, clEnqueueReadBuffer, 9)
WRAP(call, clEnqueueReadBufferRect, 14)
WRAP(call, clEnqueueUnmapMemObject, 6)
WRAP(call, clEnqueueWriteBuffer, 9)
WRAP(call, clEnqueueWriteBufferRect, 14)
WRAP(call, clFinish, 1)
WRAP(call, clFlush, 1)
WRAP(call, clGetDeviceIDs, 5)
WRAP(call, clGetDeviceInfo, 5)
WRAP(call, clGetEventInfo, 5)
WRAP(call, clGetEventProfilingInfo, 5)
WRAP(call, clGetKernelInfo, 5)
WRAP(call, clGetKernelWorkGroupInfo, 6)
WRAP(call, clGetMemObjectInfo, 5)
WRAP(call, clGetPlatformIDs, 3)
WRAP(call, clGetPlatformInfo, 5)
WRAP(call, clGetProgramBuildInfo, 6)
WRAP(call, clGetProgramInfo, 5)
WRAP(call, clReleaseCommandQueue, 1)
WRAP(call, clReleaseEvent, 1)
WRAP(call, clReleaseKernel, 1)
WRAP(call, clReleaseMemObject, 1)
WRAP(call, clReleaseProgram, 1)
WRAP(call, clRetainEvent, 1)
WRAP(call, clRetainProgram, 1)
WRAP(allocate, clSVMAlloc, 4)
WRAP(call, clSetKernelArg, 4)
WRAP(call, clSetKernelExecInfo, 4)
WRAP(call, clSetUserEventStatus, 2)
WRAP(call, clWaitForEvents, 2)

// Children return from here into the program. The last is the first in which nothing failed.
__attribute__((constructor(101))) static void runTrials() {
  const char *mode = getenv("FAULTS");
  bySite = mode && !strcmp(mode, "sites");
  trial = (Trial *)mmap(nullptr, sizeof *trial, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  trial->countdown = -1;
  if (!mode)
    return;
  dlopen("libpocl.so.2", RTLD_NOW); // only saves each child the time
  for (long n = 0; n == 0 || trial->hasFailed; n++) {
    *trial = {n, false};
    int status = 0;
    if (fork() == 0) {
      alarm(120);
      return;
    }
    wait(&status);
    if (status != 0) {
      fprintf(stderr, "trial %ld ended with wait status %#x\n", n, status);
      _exit(1);
    }
  }
  _exit(0);
}
