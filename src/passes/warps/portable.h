// What the steps of add_portable_forms share. docs/warps.md explains the model.
//
// A *collective* is a barrier, a warp operation, or a call of a function that has one. OpenCL needs
// every work-item of a group at the same barrier, so a statement without collectives may keep its
// control flow, and one with collectives may not.
#ifndef CUDA2CL_PASSES_WARPS_PORTABLE_H
#define CUDA2CL_PASSES_WARPS_PORTABLE_H

#include "passes/analysis/escapes.h"
#include "passes/analysis/harmless.h"
#include "passes/lower/lower.h"
#include "passes/warps/warps.h"

// One function of the module.
typedef struct {
    IrFunction *original;
    IrFunction *prepared; // a copy for the steps to edit; its calls still name originals
    bool differs;         // `prepared` must stand in for `original`, whatever the control flow
    bool is_as_written;   // `prepared` only has its collectives taken out of expressions
    bool has_one_body;    // `original` runs on other devices too
    // These also hold if they hold for a callee:
    bool is_collective, has_barrier, has_fence, stores;
    bool needs_twin;      // it differs in more than its barriers and warp operations
    bool polls;           // it reads memory atomically or as `volatile`
    bool polls_in_place;  // and not only with atomics that count
    bool retries;         // it has a compare-and-swap whose expected value varies
    bool may_wait;        // for something outside its block
    const char *obstacle; // why only NVIDIA can run it, or NULL
    Map instances;        // by which arguments vary
    Map finished;         // the finished functions, by shape
} Routine;

typedef struct {
    Pass *pass;
    Arena *arena;
    LIST(Routine *) routines; // callees first
    Map by_original;
    Escapes escapes;
    bool ignores_failures;  // the analysis takes it that no thread fails an assertion
    Map ptx_outcomes;       // by original
    Map operations;         // the functions of one_body.c, by rule
    IrVar *scratch, *tally; // local memory for the offers of warps, and for the block's votes
} Portability;

// portable_queries.c

Routine *routine_of(const Portability *portability, const IrFunction *original);
// A built-in's row. Any other expression has a row without keys.
const Rule *rule_of(const IrExpr *expr);
bool is_collective(const IrExpr *expr, void *portability);
bool has_collective(Portability *portability, const IrStmt *stmt);
// Equal for trees of the same form over variables of the same names.
const char *shape_of_expr(Arena *arena, const IrExpr *expr);
const char *shape_of_stmt(Arena *arena, const IrStmt *stmt);

// A call of a helper; `$active`, `$scratch` and `$tally` in `text` become further operands.
IrExpr *new_group_call(Portability *portability, const char *text, const IrType *type,
                       IrExprList operands, IrExpr *active);
// What a collective computes on other devices, with `offer` in the place of `$offer`.
const char *portable_text(Arena *arena, const IrExpr *builtin, const char *offer);
// A position from a row, or SIZE_MAX if the built-in has no such operand.
size_t operand_at(const IrExpr *builtin, int position);
// A value as the unsigned integer that has its bits.
IrExpr *bits_of(Arena *arena, IrExpr *value);

// lockstep.c: spells out the steps that warp-synchronous code takes for granted.
void mark_lockstep(Portability *portability);

// spin_loops.c: makes loops that wait for another thread yield to it.
void mark_spin_loops(Portability *portability, Routine *routine);

// uniformity.c

enum { ESCAPES_BY_BREAK = 1, ESCAPES_BY_CONTINUE = 2, ESCAPES_BY_RETURN = 4 };

typedef struct {
    bool is_masked;    // perhaps only some of the block's threads reach it
    bool is_divergent; // a branch or loop that they may leave in different ways or at other times
    unsigned escapes;  // the masked jumps that leave it
} Facts;

typedef struct Watch Watch;

// A routine as it is called with certain arguments uniform.
typedef struct {
    Routine *routine;
    bool is_masked, result_varies;
    bool meets_unevenly; // it or a callee has a collective that only some threads may reach
    bool fails_unevenly; // some threads may fail an assertion while others go on
    Map varying;         // variables
    Map facts;           // by statement
    Map callees;         // instances, by call
    IrFunction *converged;
    const Watch *watch; // that `converged` keeps
} Instance;

Instance *analyse_kernel(Portability *portability, Routine *kernel);
const Facts *facts_of(const Instance *instance, const IrStmt *stmt);
// Whether the step of a `for` only counts variables of the loop, so that all may run it.
bool only_counts(const IrStmt *loop);
bool declares(const IrStmt *loop, const IrVar *var);

// partners.c

// A collective, with the divergent conditions that lead to it.
typedef struct {
    const char *kind, *path;
} Wait;

typedef LIST(Wait) Waits;

void add_wait(Arena *arena, Waits *waits, Wait wait); // unless it is there
bool has_partners_in_other_branches(Portability *portability, const Instance *kernel);
// Threads can meet at collectives of the same kind. NULL for one that waits for no certain threads.
const char *wait_kind(const IrExpr *expr);

// rendezvous.c: whether threads must meet in ways that `active` flags cannot express.
bool needs_scheduler(Portability *portability, const Instance *kernel);

// latecomers.c

// What a kernel with flags needs to notice lanes that arrive after others went on without them.
struct Watch {
    IrVarList records; // of such lanes: one for each kind of operation that may have any
    Map by_kind;
    IrVar *log;
    const char *kernel_name;
    bool has_bare_wait; // one of those kinds gives no value, as __syncwarp
};

// NULL if no lane can be late.
const Watch *watch_for_latecomers(Portability *portability, const Instance *kernel);
// NULL for a collective that is not watched.
IrVar *record_for(const Watch *watch, const IrExpr *collective);
// Calls a helper for each record, which is `$0` in `text`.
void append_for_records(Portability *portability, const Watch *watch, IrStmt *out, const char *text,
                        const IrExpr *active);
// The text that offers `value` to a watched operation. It adds to the `operands` of that.
const char *watched_offer(Arena *arena, const Watch *watch, const IrExpr *builtin,
                          const char *value, IrExprList *operands);

// convergence.c: returns the original where nothing has to change. `watch` may be NULL.
IrFunction *converge(Portability *portability, Instance *instance, const Watch *watch);

// What a built-in collective becomes on other devices. It may change `operands`.
IrExpr *portable_operation(Portability *portability, const Watch *watch, const IrExpr *builtin,
                           IrExprList operands, IrExpr *active);

// ladders.c: makes one operation of a warp's reduction, in `original` and in `prepared`. Forms that
// schedule or watch their shuffles need each step, so they must be finished by then.
void shorten_ladders(Portability *portability);

// one_body.c
bool has_two_ways(const IrExpr *expr); // it is a collective with another text on other devices
void keep_one_body(Portability *portability);

// departures.c
void delay_departures(Arena *arena, IrFunction *function, IrExprTest *is_barrier, void *context);

// scheduler.c
IrFunction *schedule(Portability *portability, Routine *kernel);

// portable.c: the finished function for `draft`, which may share nodes with `prepared`.
IrFunction *finish_portable(Portability *portability, Routine *routine, const IrFunction *draft);

#endif
