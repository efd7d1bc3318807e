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
                                 false, true, 0);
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
                      true, false, 0);
    assert_non_null(strstr(edited, ".target sm_90a, texmode_independent\n\tdiv.rn.f32 a;\n"));
    assert_non_null(strstr(edited, " wgmma; "));
    assert_null(strchr(edited, '*'));
    free(edited);
}

static void limits_registers_beside_a_fixed_size(void **state) {
    (void)state;
    char *edited = c2cl_edit_ptx(")\n.reqntid 32, 4, 1\n{\n", false, false, 40);
    assert_string_equal(edited, ")\n.maxnreg 40\n.reqntid 32, 4, 1\n{\n");
    free(edited);
}

static const char unpacked[] =
    ".entry k(\n"
    "\t.param .u8 k_param_0,\n"
    "\t.param .u64 .ptr .global .align 16 k_param_1,\n"
    "\t.param .u64 .ptr .shared .align 16 k_param_2,\n"
    "\t.param .align 4 .b8 k_param_3[12],\n"
    "\t.param .f32 k_param_4,\n"
    "\t.param .u16 k_param_5,\n"
    "\t.param .align 16 .b8 k_param_6[32]\n"
    ")\n.reqntid 64\n{\n"
    "\tld [k_param_0]; ld [k_param_1]; ld [k_param_2]; ld [k_param_3+8];\n"
    "\tld [k_param_4]; ld [k_param_5]; mov %rd1, k_param_6;\n"
    "\tld [peek_param_1]; ld [k_param_0_param_1]; mov %rd2, k_param_;\n}\n";

static void packs_all_but_shared_memory(void **state) {
    (void)state;
    char *edited = c2cl_pack_parameters(unpacked, "k");
    assert_string_equal(
        edited, ".entry k(\n"
                "\t.param .align 16 .b8 c2cl_pack[80],\n"
                "\t.param .u64 .ptr .shared .align 16 k_param_2\n"
                ")\n.reqntid 64\n{\n"
                "\tld [c2cl_pack+0]; ld [c2cl_pack+8]; ld [k_param_2]; ld [c2cl_pack+16+8];\n"
                "\tld [c2cl_pack+28]; ld [c2cl_pack+32]; mov %rd1, c2cl_pack+48;\n"
                "\tld [peek_param_1]; ld [k_param_0_param_1]; mov %rd2, k_param_;\n}\n");
    free(edited);
}

static void packs_only_what_it_can_read(void **state) {
    (void)state;
    assert_null(c2cl_pack_parameters(unpacked, "other"));
    assert_null(c2cl_pack_parameters(
        ".entry k(\n\t.param .u64 .ptr .const .align 4 k_param_0\n)\n{}", "k"));
    assert_null(c2cl_pack_parameters(".entry k(\n\t.param .texref k_param_0\n)\n{}", "k"));
    assert_null(c2cl_pack_parameters(".entry k(\n\t.param .u32 k_param_1\n)\n{}", "k"));
    assert_null(c2cl_pack_parameters(".entry k(\n\t.param .u32 k_param_0", "k"));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(flushes_only_the_compilers_floats),
                                       cmocka_unit_test(reveals_under_the_exact_target),
                                       cmocka_unit_test(limits_registers_beside_a_fixed_size),
                                       cmocka_unit_test(packs_all_but_shared_memory),
                                       cmocka_unit_test(packs_only_what_it_can_read)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
