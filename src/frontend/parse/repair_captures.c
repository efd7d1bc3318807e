// In `const int n = N ? N : given`, n is a constant in some instances of a template, whose lambdas
// then do not capture it. Host code has one list of captures for all instances, so Clang is made to
// capture it in each. Its uses stay constants.
#include "frontend/clang/host_queries.h"
#include "frontend/parse/repairs.h"

typedef struct {
    size_t instances;
    Map by_name; // to Captured
} Site;

typedef struct {
    const Site *site;
    CXSourceLocation use;
    size_t instances;
} Captured;

typedef LIST(Captured *) CapturedList;

static void count_captures(Arena *arena, Map *sites, CXCursor closure, CapturedList *all) {
    const char *key = arena_printf(arena, "%u", clang_getCursorLocation(closure).int_data);
    Site *site = map_get(sites, key);
    if (!site)
        map_put(arena, sites, key, site = NEW(arena, Site));
    site->instances++;
    const Captures *captures = query_captures(arena, closure);
    for (size_t i = 0; i < captures->list.count; i++) {
        Capture capture = captures->list.items[i];
        if (!capture.is_implicit || capture.variable.kind != CXCursor_VarDecl ||
            !clang_isConstQualifiedType(
                clang_getCanonicalType(clang_getCursorType(capture.variable))))
            continue;
        const char *name = cursor_name(arena, capture.variable);
        Captured *captured = map_get(&site->by_name, name);
        if (!captured) {
            captured = arena_copy(arena, &(Captured){site, capture.place, 0}, sizeof *captured);
            map_put(arena, &site->by_name, name, captured);
            PUSH(arena, *all, captured);
        }
        captured->instances++;
    }
}

UnevenCaptures find_uneven_captures(const Repairs *repairs) {
    Arena *arena = repairs->arena;
    Map sites = {0};
    CapturedList all = {0};
    for (size_t i = 0; i < repairs->functions.count; i++) {
        CursorList closures = query_device_closures(arena, repairs->functions.items[i]);
        for (size_t j = 0; j < closures.count; j++)
            count_captures(arena, &sites, closures.items[j], &all);
    }
    UnevenCaptures uneven = {0};
    FOR_EACH (const Captured, captured, all)
        if (captured->instances < captured->site->instances)
            PUSH(arena, uneven, captured->use);
    return uneven;
}

// Clang captures a constant only at the end of a statement, which would change the order.
void force_capture(Spot spot) {
    const Token *name = spot.token;
    if (!name || !name->is_word)
        return;
    insert_before(spot, name, arena_printf(spot.repairs->arena, "(({ (void)&%s; }), ", name->text));
    insert_after(spot, name, ")");
}
