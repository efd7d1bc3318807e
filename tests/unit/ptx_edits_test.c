// The edits of NVIDIA's PTX, which no other driver's builds go through.
#include "runtime/compile/ptx_edits.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <cuda2cl/module.h>
#include <stdlib.h>
#include <string.h>

static void flushes_only_the_compilers_floats(void **state) {
    (void)state;
    char *edited = c2cl_edit_ptx(".target sm_90\n\tdiv.rn.f32 a;\n\tdiv.rn.f64 b;\n"
                                 "\t// begin inline asm\n\tfma.rn.f32 c;\n\t// end inline asm\n"
                                 "\tfma.rn.ftz.f32 d;\n\tsqrt.approx.f32 e;",
                                 false, true);
    assert_string_equal(edited, ".target sm_90\n\tdiv.rn.ftz.f32 a;\n\tdiv.rn.f64 b;\n"
                                "\t// begin inline asm\n\tfma.rn.f32 c;\n\t// end inline asm\n"
                                "\tfma.rn.ftz.f32 d;\n\tsqrt.approx.ftz.f32 e;");
    free(edited);
}

static void reveals_under_the_exact_target(void **state) {
    (void)state;
    char *edited =
        c2cl_edit_ptx(".target sm_90, texmode_independent\n\tdiv.rn.f32 a;\n" C2CL_HIDDEN_PTX
                      "wgmma;" C2CL_HIDDEN_PTX_END "\n",
                      true, false);
    assert_non_null(strstr(edited, ".target sm_90a, texmode_independent\n\tdiv.rn.f32 a;\n"));
    assert_non_null(strstr(edited, " wgmma; "));
    assert_null(strchr(edited, '*'));
    free(edited);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(flushes_only_the_compilers_floats),
                                       cmocka_unit_test(reveals_under_the_exact_target)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
