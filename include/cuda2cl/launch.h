/* What launches, kernel stubs and the registration at the end of a translated file call. */
#ifndef CUDA2CL_LAUNCH_H
#define CUDA2CL_LAUNCH_H

#include "module.h"
#include "runtime.h"

#ifdef __cplusplus
extern "C" {
#define C2CL_ZERO_BY_DEFAULT = 0
#else
#define C2CL_ZERO_BY_DEFAULT
#endif

/* `k<<<grid, block>>>(a)` is `(c2clPushLaunch(grid, block), k(a))`. Each thread has a stack of
   configurations, because an argument may launch a kernel too. */
void c2clPushLaunch(dim3 grid, dim3 block, size_t shared C2CL_ZERO_BY_DEFAULT,
                    c2clStream_t stream C2CL_ZERO_BY_DEFAULT);
void c2clPushLaunchIn(const C2clFile *file, dim3 grid, dim3 block, size_t shared,
                      c2clStream_t stream);
#ifdef C2CL_NAMES_CALLER
static inline void c2clPushLaunchHere(dim3 grid, dim3 block, size_t shared C2CL_ZERO_BY_DEFAULT,
                                      c2clStream_t stream C2CL_ZERO_BY_DEFAULT) {
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
    stream = stream ? stream : c2clStreamPerThread;
#endif
    c2clPushLaunchIn(&c2cl_this_file, grid, block, shared, stream);
}
#define c2clPushLaunch c2clPushLaunchHere
#endif
/* Pops a configuration and launches the kernel that was registered for `stub`. */
void c2clLaunchStub(const void *stub, void **arguments);
/* Moves a registered variable to managed memory, once, and returns its address there. */
void *c2clManagedVariable(const void *host_copy);

/* All attributes but the cooperative one only permit something to be faster. */
typedef enum c2clLaunchAttributeID {
    c2clLaunchAttributeIgnore = 0,
    c2clLaunchAttributeAccessPolicyWindow = 1,
    c2clLaunchAttributeCooperative = 2,
    c2clLaunchAttributeProgrammaticStreamSerialization = 6,
    c2clLaunchAttributePriority = 8,
    c2clLaunchAttributePreferredSharedMemoryCarveout = 14
} c2clLaunchAttributeID;

typedef union c2clLaunchAttributeValue {
    char pad[64];
    c2clAccessPolicyWindow accessPolicyWindow;
    int cooperative, programmaticStreamSerializationAllowed, priority;
    unsigned sharedMemCarveout;
} c2clLaunchAttributeValue;

typedef struct c2clLaunchAttribute {
    c2clLaunchAttributeID id;
    c2clLaunchAttributeValue val;
} c2clLaunchAttribute;

typedef struct c2clLaunchConfig_t {
    dim3 gridDim, blockDim;
    size_t dynamicSmemBytes;
    c2clStream_t stream;
    c2clLaunchAttribute *attrs;
    unsigned numAttrs;
} c2clLaunchConfig_t;

static inline c2clError_t c2clLaunchKernelExC(const c2clLaunchConfig_t *configuration,
                                              const void *kernel, void **arguments) {
    int is_cooperative = 0;
    unsigned i;
    for (i = 0; i < configuration->numAttrs; i++) {
        switch (configuration->attrs[i].id) {
        case c2clLaunchAttributeCooperative:
            is_cooperative = configuration->attrs[i].val.cooperative;
            break;
        case c2clLaunchAttributeIgnore:
        case c2clLaunchAttributeAccessPolicyWindow:
        case c2clLaunchAttributeProgrammaticStreamSerialization:
        case c2clLaunchAttributePriority:
        case c2clLaunchAttributePreferredSharedMemoryCarveout:
            break;
        default: /* It came by its number, and may change what the launch means. */
            return c2clErrorNotSupported;
        }
    }
    if (is_cooperative)
        return c2clLaunchCooperativeKernel(kernel, configuration->gridDim, configuration->blockDim,
                                           arguments, configuration->dynamicSmemBytes,
                                           configuration->stream);
    return c2clLaunchKernel(kernel, configuration->gridDim, configuration->blockDim, arguments,
                            configuration->dynamicSmemBytes, configuration->stream);
}

#undef C2CL_ZERO_BY_DEFAULT

#ifdef __cplusplus
}

#include <stdio.h>
#include <stdlib.h>
#include <type_traits>
#include <utility>

namespace c2cl {

template <class T> using Type = T;

// Gives what is assigned to it. That puts other code before an argument without a bracket after it.
struct Through {
    template <class T> T &&operator=(T &&argument) const { return static_cast<T &&>(argument); }
};

// With -Wcast-qual, g++ fails on any direct cast from the address of a `restrict` pointer.
template <class T> void *address_of(T &object) {
    const volatile void *address = __builtin_addressof(object);
    return const_cast<void *>(address);
}

template <class T> struct Argument {
    void *address;
    void *slot() { return address; }
};
template <class T> struct Argument<T &> {
    void *address;
    void *slot() { return &address; }
};

// g++ would keep a parameter's `restrict` in the type of the stub.
template <class T> struct Plain { typedef T type; };
template <class T> struct Plain<T *__restrict__> : Plain<T *> {};
template <class T> struct Plain<T *const __restrict__> : Plain<T *> {};
template <class T> struct Plain<T *volatile __restrict__> : Plain<T *> {};

template <class... Parameters> struct Kernel {
    typedef void (*Stub)(typename Plain<Parameters>::type...);

    static void launch(Stub stub, Parameters &...arguments) {
        launch_with(stub, Argument<Parameters>{address_of(arguments)}...);
    }
    static void launch_with(Stub stub, Argument<Parameters>... arguments) {
        void *slots[] = {arguments.slot()..., nullptr};
        c2clLaunchStub(reinterpret_cast<const void *>(stub), slots);
    }
    static c2clError_t launch_as(decltype(c2clLaunchKernelExC) *run,
                                 const c2clLaunchConfig_t *configuration, Stub stub,
                                 typename std::remove_reference<Parameters>::type... arguments) {
        static_assert(std::is_same<Kernel, Kernel<decltype(arguments)...>>::value,
                      "a kernel with a reference parameter needs <<<...>>>");
        void *slots[] = {address_of(arguments)..., nullptr};
        return run(configuration, reinterpret_cast<const void *>(stub), slots);
    }
};

// The body of a stub. The types of its parameters pick it from its overloads.
template <class... Parameters>
void launch(typename Kernel<Parameters...>::Stub stub, Parameters &...arguments) {
    Kernel<Parameters...>::launch(stub, arguments...);
}

template <class... Parameters>
static void register_kernel(const C2clModule &module, int index,
                            typename Kernel<Parameters...>::Stub stub) {
    c2clRegisterKernelIn(&c2cl_this_file, &module, index, reinterpret_cast<const void *>(stub));
}

template <class T>
static void register_variable(const C2clModule &module, const char *key, T &copy) {
    c2clRegisterVariableIn(&c2cl_this_file, &module, key, address_of(copy));
}

template <class T> static T &managed(T &copy) {
    return *static_cast<T *>(c2clManagedVariable(C2CL_HERE(address_of(copy))));
}

// The body of a function that exists on the device alone.
template <class Result = void> [[noreturn]] Result device_only() {
    fputs("cuda2cl: host code called a __device__ function\n", stderr);
    abort();
}

#if __cplusplus >= 201402L
// Lambdas and local classes have no name at the end of the file, where kernels are registered.
// Instantiating Naming defines a friend of the Site, whose result then gives the type away.
template <unsigned Id, class... Context> struct Site {
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wnon-template-friend"
#endif
    friend auto type_at(Site);
#pragma GCC diagnostic pop
};
template <class Where, class T> struct Naming {
    typedef T type;
    friend auto type_at(Where) { return Naming(); }
};
template <class Where, class T> T named(T closure) {
    static_assert(sizeof(Naming<Where, T>) > 0, "");
    return closure;
}
template <class Where> struct Namer {
    template <class T> T operator->*(T closure) const { return c2cl::named<Where>(closure); }
};
struct Unmet {};
template <class Where, int Now> auto naming_at(int) -> decltype(type_at(Where()));
template <class Where, int Now> std::remove_cv<Unmet> naming_at(...);
template <class Where, size_t Size, int Now> struct Named {
    typedef typename decltype(naming_at<Where, Now>(0))::type type;
    static_assert(sizeof(type) == Size || std::is_same<type, Unmet>::value,
                  "this type is laid out differently in the kernel");
};
#if __cplusplus >= 201703L
template <class... T> constexpr bool are_met = (!std::is_same<T, Unmet>::value && ...);
#define C2CL_IF_MET(...) if constexpr (c2cl::are_met<__VA_ARGS__>)
#else
#define C2CL_IF_MET(...)
#endif

// These put a template's other kinds of argument into a Site.
template <long long> struct Value;
template <template <class...> class> struct Template;

// Compilers instantiate functions at the end of the file, a level of calls at a time. This waits
// in that queue until the user's templates have passed their Sites.
template <class Registration, int Levels = 100> struct Later {
    static void c2cl_run() { Later<Registration, Levels - 1>::c2cl_run(); }
};
template <class Registration> struct Later<Registration, 0> {
    static void c2cl_run() { Registration::template c2cl_run<0>(); }
};
#endif

} // namespace c2cl

template <class... Parameters, class... Arguments>
static c2clError_t c2clLaunchKernelEx(const c2clLaunchConfig_t *configuration,
                                      void (*kernel)(Parameters...), Arguments &&...arguments) {
    return c2cl::Kernel<Parameters...>::launch_as(c2clLaunchKernelExC, configuration, kernel,
                                                  std::forward<Arguments>(arguments)...);
}
#endif

#endif
