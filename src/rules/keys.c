#include "rules/keys.h"

#include "support/text.h"

#define KIND(name) (1u << RULE_##name)
#define FIELD(name) offsetof(Rule, name)

enum {
    ANY_KIND = (1u << RULE_KIND_COUNT) - 1,
    DEVICE_CODE = KIND(VARIABLE) | KIND(DEVICE) | KIND(PTX)
};

const char *const rule_kind_names[] = {"qualifier", "variable",   "device", "function",
                                       "type",      "constant",   "header", "syntax",
                                       "ptx",       "diagnostic", NULL};
const char *const need_names[] = {
    "nvidia",       "fp64", "int64_atomics", "int64_extended_atomics", "sub_groups",
    "tensor_cores", NULL};

// Each list is in the order of its enum.
static const char *const effects[] = {"read",    "write", "atomic",   "fence",
                                      "barrier", "warp",  "volatile", NULL};
static const char *const uniformities[] = {"block", "warp", "no", NULL};
static const char *const states[] = {"log", "heap", "grid", "launches", "error", NULL};
static const char *const spaces[] = {"global", "local", "private", "constant", NULL};
static const char *const severities[] = {"note", "warning", "error", NULL};
#define PTX_TYPE_WORDS                                                                             \
    "pred", "s8", "u8", "b8", "s16", "u16", "b16", "s32", "u32", "b32", "s64", "u64", "b64",       \
        "f32", "f64"
const char *const ptx_type_names[] = {PTX_TYPE_WORDS, NULL};
static const char *const ptx_sources[] = {PTX_TYPE_WORDS, "T", "wide", NULL};
static const char *const ptx_results[] = {PTX_TYPE_WORDS, "T", "wide", "none", NULL};

const RuleKey rule_keys[] = {
    {"refuse", ANY_KIND, VALUE_ID, FIELD(refusal), NULL,
     "The construct is an error with this ID. A refused host name or header matches only where "
     "your code does not define it."},
    {"warn", KIND(FUNCTION), VALUE_ID, FIELD(warning), NULL,
     "Each use of the name, in host or device code, gets a warning with this ID and the `note`."},
    {"advice", ANY_KIND, VALUE_TEXT, FIELD(advice), NULL,
     "It is shown with the error. Without it, the advice of the ID's own row is shown."},
    {"shown", ANY_KIND, VALUE_TEXT, FIELD(shown), NULL,
     "The error gives this name, where the row is for a primitive behind what the user wrote."},
    {"opencl", ANY_KIND, VALUE_TEXT, FIELD(opencl), NULL,
     "`explain` and the support page name this OpenCL call."},
    {"note", ANY_KIND, VALUE_TEXT, FIELD(note), NULL,
     "`explain` and the support page show this remark."},
    {"title", KIND(DIAGNOSTIC), VALUE_TEXT, FIELD(title), NULL, "It says what the finding is."},
    {"severity", KIND(DIAGNOSTIC), VALUE_CHOICE, FIELD(severity), severities,
     "It says how grave the finding is."},
    {"transfer", KIND(FUNCTION), VALUE_TEXT, FIELD(transfer), NULL,
     "`check` lists the function under this feature."},
    {"links", KIND(FUNCTION), VALUE_NONE, FIELD(links), NULL,
     "`-lcudart` also gives the function under CUDA's name, for C files that call it undeclared."},

    {"effect", DEVICE_CODE, VALUE_CHOICE, FIELD(effect), effects,
     "Without it the function is pure. `read` and `write` go through its pointers, `barrier` is "
     "block-wide, `warp` is an exchange within a warp, and `volatile` is for a value that changes "
     "by itself, such as a clock."},
    {"spaces", DEVICE_CODE, VALUE_SET, FIELD(spaces), spaces,
     "Its pointers may have these address spaces. The default is all of them, but `constant` only "
     "for `const` pointers."},
    {"tagged", DEVICE_CODE, VALUE_NONE, FIELD(is_tagged), NULL,
     "Its pointers are passed as `ulong`, with the address space in the top bits."},
    {"state", DEVICE_CODE, VALUE_CHOICE, FIELD(state), states,
     "One more operand points to the runtime's buffer for `printf`, for `malloc`, for the grid's "
     "barrier or for launches from the kernel, or to the thread's last error."},
    {"stops", DEVICE_CODE, VALUE_NONE, FIELD(stops_thread), NULL,
     "The calling thread runs no further statement."},
    {"waits", DEVICE_CODE, VALUE_NONE, FIELD(waits_for_blocks), NULL,
     "The replacement may wait for other blocks."},
    {"requires", DEVICE_CODE, VALUE_SET, FIELD(needs), need_names,
     "The replacement needs this of the device, and a launch fails where no "
     "[form](warps.md#forms) of the kernel can run. `nvidia` stands for inline PTX, and does not "
     "hold for the text of `portable=`."},
    {"fast", DEVICE_CODE, VALUE_TEXT, FIELD(fast), NULL,
     "This is the replacement under `--use_fast_math`."},
    {"portable", DEVICE_CODE, VALUE_TEXT, FIELD(portable), NULL,
     "This is the replacement in a kernel's [portable form](warps.md#forms). In a barrier or warp "
     "operation, `$offer` stands for the values that the threads offer."},
    {"offers", DEVICE_CODE, VALUE_OPERAND, FIELD(offered), NULL,
     "Each thread offers this operand to the others."},
    {"mask", DEVICE_CODE, VALUE_OPERAND, FIELD(mask), NULL,
     "This operand names the lanes that take part."},
    {"masked", DEVICE_CODE, VALUE_FIRST, FIELD(mask), NULL, "It is short for `mask=0`."},
    {"moves_bits", DEVICE_CODE, VALUE_NONE, FIELD(moves_bits), NULL,
     "Lanes meet in this warp operation even if they call overloads for different types of one "
     "size."},
    {"shuffles", DEVICE_CODE, VALUE_NONE, FIELD(shuffles), NULL,
     "This warp operation reads only one lane's offer, and not which lanes take part."},
    {"yields", DEVICE_CODE, VALUE_NONE, FIELD(yields), NULL,
     "This warp operation waits for nobody, and only lets other threads run."},
    {"uniform", DEVICE_CODE, VALUE_CHOICE, FIELD(uniformity), uniformities,
     "These threads get the same value."},
    {"positive", DEVICE_CODE, VALUE_NONE, FIELD(is_positive), NULL,
     "The value is above zero, so that any thread may divide by it."},
    {"block_index", DEVICE_CODE, VALUE_NONE, FIELD(reads_block_index), NULL,
     "The replacement may call `get_group_id`. That is assumed of every row in your own files."},
    {"counts", DEVICE_CODE, VALUE_NONE, FIELD(counts), NULL,
     "This atomic moves its target on with each call, unless its last operand is zero."},
    {"sums", DEVICE_CODE, VALUE_NONE, FIELD(sums), NULL,
     "This atomic adds a real number. Where nothing reads the total, others may be merged with "
     "it."},
    {"samples", DEVICE_CODE, VALUE_NONE, FIELD(samples), NULL,
     "The replacement samples a texture, and can use NVIDIA's texture units."},
    {"with_host", DEVICE_CODE, VALUE_NONE, FIELD(is_atomic_with_host), NULL,
     "This atomic must also be atomic for the host."},
    {"extern_c", KIND(DEVICE), VALUE_NONE, FIELD(is_extern_c), NULL,
     "The function is declared `extern \"C\"`."},
    {"builtin", KIND(DEVICE), VALUE_NONE, FIELD(is_builtin), NULL,
     "Clang or the program declares the function, so the row does not."},

    {"types", KIND(PTX), VALUE_SET, FIELD(ptx.types), ptx_type_names,
     "The row holds only where the opcode's last type is one of these."},
    {"operands", KIND(PTX), VALUE_PTX_OPERANDS, FIELD(ptx.sources), ptx_sources,
     "These are the types of the source operands. `T` is the opcode's last type and `wide` is "
     "twice as wide. A number or special register is what the operand must be."},
    {"result", KIND(PTX), VALUE_CHOICE, FIELD(ptx.result), ptx_results,
     "The result has this type, and not the opcode's first one."},
    {"predicate", KIND(PTX), VALUE_TEXT, FIELD(ptx.predicate), NULL,
     "This expression gives the second destination of `d|p`."},
    {"device", KIND(PTX), VALUE_TEXT, FIELD(ptx.device), NULL,
     "The `device` row of this name does the work."},
    {"register", KIND(PTX), VALUE_CHOICE, FIELD(ptx.register_type), ptx_type_names,
     "The row is for a special register of this type."},
    {"load", KIND(PTX), VALUE_NONE, FIELD(ptx.is_load), NULL, "The instruction is a plain load."},
    {"store", KIND(PTX), VALUE_NONE, FIELD(ptx.is_store), NULL,
     "The instruction is a plain store."},
    {0}};

const RuleKey *rule_key_named(const char *name) {
    for (const RuleKey *key = rule_keys; key->name; key++)
        if (equals(key->name, name))
            return key;
    return NULL;
}
