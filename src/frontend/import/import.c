// Finds a unit's kernels and device variables, and imports what they reach.
#include "frontend/import/cxx/dispatch.h"
#include "frontend/import/names.h"
#include "frontend/import/source.h"
#include "frontend/import/variables.h"

#include <cuda2cl/runtime/images.h>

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

static void note_name_expression(Importer *im, CXCursor pointer) {
    const Evaluated *value = query_first_value(im->arena, pointer);
    if (value && value->kind == VALUE_ADDRESS && clang_isDeclaration(value->target.kind))
        PUSH(im->arena, im->module->lowered_names, query_link_name(im->arena, value->target));
    else
        diagnose_error(im->unit->diagnostics, DIAG_UNSUPPORTED_CONSTRUCT, locate(im, pointer),
                       "a name expression must be the address of a kernel or a device variable");
}

static void note_export(Importer *im, CXCursor definition) {
    bool is_kernel = has_attribute(definition, CXCursor_CUDAGlobalAttr);
    if (is_library_code(definition) ||
        !(is_kernel || has_attribute(definition, CXCursor_CUDADeviceAttr) ||
          (!is_function(definition) && is_device_variable(im, definition))))
        return;
    bool is_visible = query_is_visible_outside(definition);
    if (is_visible ? is_unique(im, definition) : is_kernel)
        PUSH(im->arena, im->module->exported_names,
             arena_printf(im->arena, "%s%s", is_visible ? "" : C2CL_PRIVATE_NAME,
                          query_link_name(im->arena, definition)));
}

static void survey_definition(Survey *survey, CXCursor cursor) {
    Importer *im = survey->im;
    if (!clang_isCursorDefinition(cursor) || map_get_address(&survey->seen, identity(cursor)))
        return;
    map_put_address(im->arena, &survey->seen, identity(cursor), survey);
    if (cursor.kind == CXCursor_VarDecl && find_annotation(im->arena, cursor, C2CL_NAME_ANNOTATION))
        note_name_expression(im, cursor);
    if (im->others.count)
        list_under_name(im, &im->definitions, cursor);
    if (im->unit->request.is_relocatable && unit_of(im, cursor) == im->unit)
        note_export(im, cursor);
    if (is_function(cursor) ? has_attribute(cursor, CXCursor_CUDAGlobalAttr)
                            : !is_library_code(cursor) && is_device_variable(im, cursor))
        PUSH(im->arena, survey->roots, cursor);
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
        break;
    case CXCursor_TypedefDecl:
    case CXCursor_TypeAliasDecl:
        note_typedef(im, cursor);
        break;
    case CXCursor_FunctionDecl:
    case CXCursor_CXXMethod:
    case CXCursor_Constructor:
    case CXCursor_Destructor:
    case CXCursor_ConversionFunction:
    case CXCursor_VarDecl:
        survey_definition(survey, cursor);
        break;
    case CXCursor_UnexposedDecl: {
        CursorList instances = query_variable_instances(im->arena, cursor);
        for (size_t i = 0; i < instances.count; i++)
            survey_definition(survey, instances.items[i]);
        break;
    }
    default:
        break;
    }
    return CXChildVisit_Continue;
}

static CursorList survey_unit(Importer *im, const Unit *unit) {
    Survey survey = {.im = im};
    clang_visitChildren(clang_getTranslationUnitCursor(unit->device), survey_declaration, &survey);
    return survey.roots;
}

static void import_root(Importer *im, void *context) {
    CXCursor cursor = *(CXCursor *)context;
    im->now.at = cursor;
    if (!is_function(cursor)) {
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
    *im = (Importer){.arena = arena,
                     .node_arena = arena,
                     .unit = unit,
                     .may_defer = may_defer,
                     .module = NEW(arena, IrModule)};
    im->module->arena = arena;
    im->module->architecture = unit->request.architecture;
    im->module->source_path = unit->request.path;
    if (unit->request.language != LANGUAGE_CUDA)
        return im->module;
    im->dispatch = new_dispatch(im);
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
    if (rebuild_dispatchers(im)) {
        // Another unit's kernel may have built the object, or taken the address, that is used here.
        im->module->has_unresolved |= may_defer && unit->request.is_relocatable;
        import_roots(im, foreign_roots);
        rebuild_dispatchers(im);
    }
    sort_kernels(im->module->kernels);
    return im->module;
}
