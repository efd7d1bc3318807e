// Finds a unit's kernels and device variables, and imports what they reach.
#include "frontend/import/importer.h"

enum { MAX_DEPTH = 2000 };

noreturn void refuse(Importer *im, DiagnosticId id, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(im->arena, format, arguments);
    va_end(arguments);
    if (im->current && is_library_code(im->at))
        message = arena_printf(im->arena, "%s (in '%s')", message, im->current->ir->source_name);
    // After clang's own errors the tree has holes, which are nothing new.
    diagnose_error(im->unit->has_errors ? &im->unit->holes : im->unit->diagnostics, id,
                   locate(im, im->at), "%s", message);
    longjmp(*im->recovery, 1);
}

void attempt(Importer *im, void (*step)(Importer *, void *), void *context) {
    jmp_buf recovery, *outer = im->recovery;
    Function *current = im->current;
    CXCursor at = im->at;
    IrExpr *initialised = im->initialised;
    int depth = im->depth;
    bool is_in_macro = im->is_in_macro;
    im->recovery = &recovery;
    if (!setjmp(recovery))
        step(im, context);
    im->recovery = outer;
    im->current = current;
    im->at = at;
    im->initialised = initialised;
    im->depth = depth;
    im->is_in_macro = is_in_macro;
}

void descend(Importer *im, CXCursor cursor) {
    if (!clang_Range_isNull(clang_getCursorExtent(cursor)))
        im->at = cursor;
    if (++im->depth > MAX_DEPTH)
        refuse(im, DIAG_TOO_DEEP, "code is nested more than %d levels deep", MAX_DEPTH);
}

// libclang's own comparison also depends on the way by which a cursor was reached.
const void *identity(CXCursor cursor) {
    return clang_isDeclaration(cursor.kind) ? clang_getCanonicalCursor(cursor).data[0]
                                            : cursor.data[1];
}

const char *entity_key(Importer *im, CXCursor declaration) {
    if (im->others.count && clang_getCursorLinkage(declaration) == CXLinkage_External)
        return take_string(im->arena, clang_getCursorUSR(declaration));
    return arena_printf(im->arena, "%p", identity(declaration));
}

bool is_library_code(CXCursor cursor) {
    return clang_Location_isInSystemHeader(clang_getCursorLocation(cursor));
}

Location locate(Importer *im, CXCursor cursor) {
    CXFile file = NULL;
    Location location = {0};
    clang_getFileLocation(clang_getCursorLocation(cursor), &file, &location.line, &location.column,
                          NULL);
    if (im->current && (!file || is_library_code(cursor)))
        return im->current->used_at;
    location.file = map_get_address(&im->file_names, file);
    if (file && !location.file) {
        location.file = take_string(im->arena, clang_getFileName(file));
        map_put_address(im->arena, &im->file_names, file, location.file);
    }
    return location;
}

const Unit *unit_of(const Importer *im, CXCursor cursor) {
    FOR_EACH (Unit, other, im->others)
        if (other->device == clang_Cursor_getTranslationUnit(cursor))
            return other;
    return im->unit;
}

static CursorList listed(const Map *map, const char *name) {
    const CursorList *list = map_get(map, name);
    return list ? *list : (CursorList){0};
}

CursorList definitions_named(Importer *im, const char *name) {
    return listed(&im->definitions, name);
}

CXCursor find_definition(Importer *im, CXCursor declaration) {
    CXCursor definition = clang_getCursorDefinition(declaration);
    if (!clang_Cursor_isNull(definition) || !im->others.count)
        return definition;
    const char *key = entity_key(im, declaration);
    CursorList candidates = definitions_named(im, cursor_name(im->arena, declaration));
    for (size_t i = 0; i < candidates.count; i++)
        if (equals(entity_key(im, candidates.items[i]), key))
            return candidates.items[i];
    return definition;
}

void report_undefined(Importer *im, CXCursor declaration) {
    if (!im->may_defer || is_library_code(declaration))
        refuse(im, DIAG_UNDEFINED_DEVICE_CODE, "'%s' has no definition for the device",
               qualified_name(im, declaration));
    im->module->has_unresolved = true;
}

typedef struct {
    Importer *im;
    CursorList roots; // kernels and device variables
    Map seen;
} Survey;

static void list_under_name(Importer *im, Map *map, CXCursor cursor) {
    const char *name = cursor_name(im->arena, cursor);
    CursorList *list = map_get(map, name);
    if (!list) {
        list = NEW(im->arena, CursorList);
        map_put(im->arena, map, name, list);
    }
    PUSH(im->arena, *list, cursor);
}

static enum CXChildVisitResult survey_declaration(CXCursor cursor, CXCursor parent,
                                                  CXClientData data) {
    (void)parent;
    Survey *survey = data;
    Importer *im = survey->im;
    switch (cursor.kind) {
    case CXCursor_Namespace:
    case CXCursor_LinkageSpec:
    case CXCursor_StructDecl:
    case CXCursor_ClassDecl:
    case CXCursor_FriendDecl:
        return CXChildVisit_Recurse;
    case CXCursor_MacroDefinition:
        list_under_name(im, &im->macros, cursor);
        return CXChildVisit_Continue;
    case CXCursor_FunctionDecl:
    case CXCursor_CXXMethod:
    case CXCursor_Constructor:
    case CXCursor_Destructor:
    case CXCursor_ConversionFunction:
    case CXCursor_VarDecl:
        if (!clang_isCursorDefinition(cursor) || map_get_address(&survey->seen, identity(cursor)))
            return CXChildVisit_Continue;
        map_put_address(im->arena, &survey->seen, identity(cursor), survey);
        list_under_name(im, &im->definitions, cursor);
        if (cursor.kind == CXCursor_VarDecl
                ? !is_library_code(cursor) && is_device_variable(im, cursor)
                : has_attribute(cursor, CXCursor_CUDAGlobalAttr))
            PUSH(im->arena, survey->roots, cursor);
        return CXChildVisit_Continue;
    default:
        return CXChildVisit_Continue;
    }
}

static CursorList survey_unit(Importer *im, const Unit *unit) {
    Survey survey = {.im = im};
    clang_visitChildren(clang_getTranslationUnitCursor(unit->device), survey_declaration, &survey);
    return survey.roots;
}

static void import_root(Importer *im, void *context) {
    CXCursor cursor = *(CXCursor *)context;
    im->at = cursor;
    if (cursor.kind == CXCursor_VarDecl) {
        import_device_variable(im, cursor);
        return;
    }
    Function *kernel = import_function(im, cursor);
    if (unit_of(im, cursor) == im->unit)
        PUSH(im->arena, im->module->kernels, kernel->ir);
    build_reachable(im, kernel->ir);
}

static void import_roots(Importer *im, CursorList roots) {
    for (size_t i = 0; i < roots.count; i++)
        attempt(im, import_root, &roots.items[i]);
}

// Instances come last in clang's tree; a reader expects them where their template stands.
static void sort_kernels(IrFunctionList kernels) {
    for (size_t i = 1; i < kernels.count; i++) {
        IrFunction *kernel = kernels.items[i];
        size_t place = i;
        for (size_t j = i; j-- > 0;) {
            Location other = kernels.items[j]->location;
            if (other.file == kernel->location.file && other.line > kernel->location.line)
                place = j;
        }
        for (size_t j = i; j > place; j--)
            kernels.items[j] = kernels.items[j - 1];
        kernels.items[place] = kernel;
    }
}

IrModule *frontend_import(Unit *unit, UnitList others, bool may_defer) {
    Arena *arena = unit->arena;
    Importer *im = NEW(arena, Importer);
    *im = (Importer){
        .arena = arena, .unit = unit, .may_defer = may_defer, .module = NEW(arena, IrModule)};
    im->module->arena = arena;
    im->module->source_path = unit->request.path;
    if (unit->request.language != LANGUAGE_CUDA)
        return im->module;
    im->module->header_comment = header_comment(im);
    FOR_EACH (Unit, other, others)
        if (other != unit && other->request.language == LANGUAGE_CUDA)
            PUSH(arena, im->others, other);

    CursorList roots = survey_unit(im, unit), foreign_roots = {0};
    FOR_EACH (Unit, other, im->others) {
        CursorList more = survey_unit(im, other);
        for (size_t i = 0; i < more.count; i++)
            PUSH(arena, foreign_roots, more.items[i]);
    }
    import_roots(im, roots);
    rebuild_dispatchers(im);
    if (im->dispatchers.count) {
        // Another unit's kernel may have built the object, or taken the address, that is called
        // here.
        im->module->has_unresolved |= may_defer && unit->request.is_relocatable;
        import_roots(im, foreign_roots);
        rebuild_dispatchers(im);
    }
    sort_kernels(im->module->kernels);
    return im->module;
}
