// Clocks and sleeping.

//@ c2cl_clock64
#if !defined(C2CL_NVIDIA) && !defined(__x86_64__) && !defined(__AMDGCN__)
// Never defined, so that a kernel that waits on the clock fails to build instead of hanging.
long c2cl_this_device_has_no_cycle_counter(void);
#endif
static inline long c2cl_clock64(void) {
#ifdef C2CL_NVIDIA
    long cycles;
    __asm__ volatile("mov.u64 %0, %%clock64;" : "=l"(cycles)::"memory");
    return cycles;
#elif defined(__x86_64__) || defined(__AMDGCN__)
    return __builtin_readcyclecounter();
#else
    return c2cl_this_device_has_no_cycle_counter();
#endif
}

//@ c2cl_nanosleep
// CUDA sleeps for anything from no time to twice the request.
static inline void c2cl_nanosleep(uint nanoseconds) {
#if C2CL_NVIDIA >= 70
    __asm__ volatile("nanosleep.u32 %0;" ::"r"(nanoseconds));
#endif
}
