// What a name must not be in OpenCL C. A reserved word is a keyword, a type or a macro, and no name
// at all may take it. A built-in function's name is closed only to things at file scope. The lists
// include what drivers define beyond the standard.
#include "passes/names/names_reserved.h"

#include "support/text.h"

#include <string.h>

// Each list is words between spaces.
static const char keywords[] =
    " asm auto break case complex const constant continue default defined do else enum extern false"
    " for generic global goto if imaginary inline kernel local pipe private read_only read_write"
    " register restrict return signed sizeof static struct switch true typedef typeof union"
    " unsigned vec_step void volatile while write_only"
    " clk_event_t clk_profiling_info dev_image_t dev_sampler_t event_t intptr_t "
    "kernel_enqueue_flags_t"
    " memory_order memory_scope ndrange_t ptrdiff_t queue_t reserve_id_t sampler_t size_t uintptr_t"
    " image1d_array_t image1d_buffer_t image1d_t image2d_array_depth_t image2d_array_msaa_depth_t"
    " image2d_array_msaa_t image2d_array_t image2d_depth_t image2d_msaa_depth_t image2d_msaa_t"
    " image2d_t image3d_t"
    " ATOMIC_FLAG_INIT ATOMIC_VAR_INIT CHAR_BIT CHAR_MAX CHAR_MIN FP_FAST_FMA FP_FAST_FMAF"
    " FP_FAST_FMA_HALF FP_ILOGB0 FP_ILOGBNAN HUGE_VAL HUGE_VALF IMG_RO_AQ IMG_RW_AQ IMG_WO_AQ"
    " INFINITY INTTYPE INT_MAX INT_MIN LONG_MAX LONG_MIN MAXFLOAT MAX_WORK_DIM NAN NULL SCHAR_MAX"
    " SCHAR_MIN SHRT_MAX SHRT_MIN UCHAR_MAX UINT_MAX ULONG_MAX USHRT_MAX kernel_exec linux unix"
    " get_global_id get_global_offset get_global_size get_group_id get_local_id get_local_size"
    " get_num_groups get_work_dim ";

static const char scalar_types[] =
    " bool char double float half int long quad short uchar uint ulong ushort ";
static const char vector_lengths[] = "  2 3 4 8 16 ";

static const char math_constants[] =
    " E LOG2E LOG10E LN2 LN10 PI PI_2 PI_4 1_PI 2_PI 2_SQRTPI SQRT2 SQRT1_2 ";
static const char real_limits[] =
    " DIG EPSILON MANT_DIG MAX MAX_10_EXP MAX_EXP MIN MIN_10_EXP MIN_EXP RADIX ";

static const char *const reserved_prefixes[] = {"c2cl_", "C2CL_",         "cl_",           "cles_",
                                                "CL_",   "CLK_",          "CLANG_",        "LLVM_",
                                                "POCL_", "memory_order_", "memory_scope_", "SPIR_"};

static const char functions[] =
    " abs abs_diff acos acosh acospi add_sat all any asin asinh asinpi async_work_group_copy"
    " async_work_group_strided_copy atan atan2 atan2pi atanh atanpi barrier bit_reverse bitselect"
    " bitfield_extract_signed bitfield_extract_unsigned bitfield_insert cbrt ceil clamp clz "
    "copysign"
    " cos cosh cospi cross ctz degrees distance dot dot_acc_sat enqueue_kernel enqueue_marker erf"
    " erfc exp exp10 exp2 expm1 fabs fast_distance fast_length fast_normalize fdim floor fma fmax"
    " fmin fmod fract frexp get_default_queue get_enqueued_local_size get_enqueued_num_sub_groups"
    " get_fence get_global_linear_id get_local_linear_id get_max_sub_group_size get_num_sub_groups"
    " hadd hypot ilogb isequal isfinite isgreater isgreaterequal isinf isless islessequal"
    " islessgreater isnan isnormal isnotequal isordered isunordered ldexp length lgamma lgamma_r "
    "log"
    " log10 log1p log2 logb mad mad24 mad_hi mad_sat main max maxmag mem_fence min minmag mix modf"
    " mul24 mul_hi nan nextafter normalize popcount pow pown powr prefetch printf radians"
    " read_mem_fence read_pipe remainder remquo rhadd rint rootn rotate round rsqrt select shuffle"
    " shuffle2 sign signbit sin sincos sinh sinpi smoothstep sqrt step sub_sat tan tanh tanpi "
    "tgamma"
    " to_global to_local to_private trunc upsample wait_group_events write_mem_fence write_pipe"
    // Compilers turn loops into calls of the first three, and drivers link with all of these.
    " memcpy memmove memset abort calloc exit free malloc memcmp putchar puts strlen vprintf"
    " aligned may_alias noinline packed unroll ";

static const char *const function_prefixes[] = {
    "amd_",       "arm_",       "atom_", "atomic_", "get_image_",  "get_sub_group_", "intel_",
    "read_image", "sub_group_", "vload", "vstore",  "work_group_", "write_image"};

static const char fast_functions[] =
    " cos divide exp exp10 exp2 log log10 log2 powr recip rsqrt sin sqrt tan ";

static bool is_listed_part(const char *list, const char *word, size_t length) {
    for (const char *at = list; at[1]; at = strchr(at + 1, ' '))
        if (strncmp(at + 1, word, length) == 0 && at[length + 1] == ' ')
            return true;
    return false;
}

static bool is_listed(const char *list, const char *word) {
    return is_listed_part(list, word, strlen(word));
}

static bool is_listed_after(const char *prefix, const char *list, const char *name) {
    return starts_with(name, prefix) && is_listed(list, name + strlen(prefix));
}

static bool has_prefix(const char *const *prefixes, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (starts_with(name, prefixes[i]))
            return true;
    return false;
}

// Whether the first `length` characters are a name such as `float` or `uchar16`.
static bool is_type(const char *name, size_t length) {
    size_t letters = strspn(name, "abcdefghijklmnopqrstuvwxyz");
    return letters <= length && is_listed_part(scalar_types, name, letters) &&
           is_listed_part(vector_lengths, name + letters, length - letters);
}

static bool is_conversion(const char *prefix, const char *name) {
    return starts_with(name, prefix) &&
           is_type(name + strlen(prefix), strcspn(name + strlen(prefix), "_"));
}

static bool is_math_constant(const char *name) {
    if (!starts_with(name, "M_"))
        return false;
    size_t length = strlen(name + 2);
    bool has_suffix = length > 2 && (ends_with(name, "_F") || ends_with(name, "_H"));
    return is_listed_part(math_constants, name + 2, has_suffix ? length - 2 : length);
}

bool is_reserved_word(const char *name) {
    return is_listed(keywords, name) || is_type(name, strlen(name)) || is_math_constant(name) ||
           is_listed_after("FLT_", real_limits, name) ||
           is_listed_after("DBL_", real_limits, name) ||
           is_listed_after("HALF_", real_limits, name) ||
           has_prefix(reserved_prefixes, COUNT_OF(reserved_prefixes), name);
}

bool is_builtin_function(const char *name) {
    return is_listed(functions, name) || is_conversion("as_", name) ||
           is_conversion("convert_", name) || is_listed_after("native_", fast_functions, name) ||
           is_listed_after("half_", fast_functions, name) ||
           has_prefix(function_prefixes, COUNT_OF(function_prefixes), name);
}
