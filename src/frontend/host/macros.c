// Most edits within a macro suit all of its uses, and are made in its definition. Others do not:
// a lambda's captures, or the stub of a kernel whose parameters are an argument of the macro. Then
// the outermost use is written out, and each copy of the edited code in it gets its own edit.
#include "frontend/host/expansion.h"

#include <string.h>

typedef struct {
    Place place;
    Span span;
    const char *text;
    size_t occurrence, occurrences; // among the copies of place.token that the use expands to
    bool is_in_kept_body;           // made in place, it would reach a host function too
} UseEdit;

struct MacroUse {
    Place name;
    LIST(UseEdit *) edits;
    unsigned readings; // more than one in a file that is included repeatedly
    bool is_written_out;
    bool quotes_late; // see Expander
};

typedef LIST(CXSourceLocation) LocationList;

// Where uses are

bool has_parameters(const Token *name) {
    return token_is(name + 1, "(") && name[1].offset == name->end;
}

const Token *macro_use_last(const HostEditor *editor, Place place) {
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getExpansionLocation(place.location, &file, NULL, NULL, &offset);
    CXCursor use =
        clang_getCursor(editor->tree, clang_getLocationForOffset(editor->tree, file, offset));
    if (!place.token || use.kind != CXCursor_MacroExpansion)
        return NULL;
    const Token *name =
        spelled_at(editor, clang_getCursorLocation(clang_getCursorReferenced(use))).token;
    return name && has_parameters(name) ? token_partner(token_next(place.token)) : place.token;
}

static const char *copies_key(const HostEditor *editor, CXSourceLocation location) {
    const Token *token = spelled_at(editor, location).token;
    const Token *use = expanded_at(editor, location).token;
    return token && use && token != use
               ? arena_printf(editor->arena, "%p %p %p", (void *)editor->tree, (const void *)token,
                              (const void *)use)
               : NULL;
}

// Each edit for one use hangs on the first token of a block, a lambda or a declaration.
static enum CXChildVisitResult note_copy(CXCursor cursor, CXCursor parent, CXClientData data) {
    HostEditor *editor = data;
    if (parent.kind == CXCursor_TranslationUnit &&
        !expanded_at(editor, clang_getCursorLocation(cursor)).token)
        return CXChildVisit_Continue;
    if (cursor.kind != CXCursor_CompoundStmt && cursor.kind != CXCursor_LambdaExpr &&
        !clang_isDeclaration(cursor.kind))
        return CXChildVisit_Recurse;
    CXSourceLocation start = cursor_start(cursor);
    const char *key = copies_key(editor, start);
    if (!key)
        return CXChildVisit_Recurse;
    LocationList *copies = map_get(&editor->copies, key);
    if (!copies)
        map_put(editor->arena, &editor->copies, key, copies = NEW(editor->arena, LocationList));
    for (size_t i = 0; i < copies->count; i++)
        if (clang_equalLocations(copies->items[i], start))
            return CXChildVisit_Recurse;
    PUSH(editor->arena, *copies, start);
    return CXChildVisit_Recurse;
}

static LocationList copies_of(HostEditor *editor, Place place) {
    const char *key = copies_key(editor, place.location);
    if (key && !map_get_address(&editor->copies_known, editor->tree)) {
        map_put_address(editor->arena, &editor->copies_known, editor->tree, editor);
        clang_visitChildren(clang_getTranslationUnitCursor(editor->tree), note_copy, editor);
    }
    const LocationList *copies = key ? map_get(&editor->copies, key) : NULL;
    return copies ? *copies : (LocationList){0};
}

size_t occurrence_in_use(HostEditor *editor, Place place) {
    LocationList copies = copies_of(editor, place);
    for (size_t i = 0; i < copies.count; i++)
        if (clang_equalLocations(copies.items[i], place.location))
            return i;
    return 0;
}

static MacroUse *use_at(HostEditor *editor, Place name) {
    MacroUse *use = map_get_address(&editor->use_by_name, name.token);
    if (!use) {
        use = NEW(editor->arena, MacroUse);
        use->name = name;
        map_put_address(editor->arena, &editor->use_by_name, name.token, use);
        PUSH(editor->arena, editor->uses, use);
    }
    return use;
}

void replace_for_use(HostEditor *editor, Place place, Span span, const char *text) {
    Place name = expanded_at(editor, place.location);
    if (!name.token || name.token == place.token) {
        replace_span(editor, place.source, span, text);
        return;
    }
    bool changes_inside = span.start == place.token->end;
    UseEdit *edit = NEW(editor->arena, UseEdit);
    *edit = (UseEdit){place,
                      span,
                      text,
                      occurrence_in_use(editor, place),
                      copies_of(editor, place).count,
                      changes_inside && map_get_address(&editor->kept_bodies, place.token)};
    MacroUse *use = use_at(editor, name);
    PUSH(editor->arena, use->edits, edit);
}

// Writing a use out

// An edit within an argument can stay there if every copy of the argument needs the same.
static bool fits_in_place(const MacroUse *use) {
    FOR_EACH (const UseEdit, edit, use->edits) {
        if (edit->place.token->directive || edit->is_in_kept_body)
            return false;
        FOR_EACH (const UseEdit, rival, use->edits)
            if (rival->place.token == edit->place.token && rival->span.start == edit->span.start &&
                rival->span.end == edit->span.end && !equals(rival->text, edit->text))
                return false;
    }
    return use->edits.count > 0;
}

static bool find_anchor(PieceList pieces, const UseEdit *edit, size_t *anchor) {
    size_t count = 0;
    for (size_t i = 0; i < pieces.count; i++)
        if (pieces.items[i].origin == edit->place.token && count++ == edit->occurrence)
            *anchor = i;
    return count && count == edit->occurrences;
}

// Where `token` is in the copy that the anchor starts. Other copies may be nested in that one.
static bool find_in_copy(PieceList pieces, size_t anchor, const Token *token, size_t *index) {
    int depth = 0;
    for (*index = anchor; *index < pieces.count; ++*index) {
        const Token *origin = pieces.items[*index].origin;
        depth += *index > anchor && origin == pieces.items[anchor].origin;
        if (origin == token && depth-- == 0)
            return true;
    }
    return false;
}

// The index of the piece before which an offset of the anchor's file falls.
static bool find_boundary(PieceList pieces, size_t anchor, const Source *source, size_t offset,
                          size_t *index) {
    const Token *after = token_at(source->tokens, offset);
    if (after > pieces.items[anchor].origin && after[-1].end == offset &&
        find_in_copy(pieces, anchor, after - 1, index)) {
        ++*index;
        return true;
    }
    return after->offset == offset && find_in_copy(pieces, anchor, after, index);
}

// The pieces are numbered as if each were a character, so that edits can be ordered as usual.
static bool apply_edits(Arena *arena, const MacroUse *use, PieceList pieces, PieceList *result) {
    EditList edits = {0}, ordered = {0};
    FOR_EACH (const UseEdit, edit, use->edits) {
        size_t anchor = 0, start = 0, end = 0;
        if (!find_anchor(pieces, edit, &anchor) ||
            !find_boundary(pieces, anchor, edit->place.source, edit->span.start, &start) ||
            !find_boundary(pieces, anchor, edit->place.source, edit->span.end, &end) || end < start)
            return false;
        PUSH(arena, edits, ((Edit){start, end - start, edit->text}));
    }
    size_t done = 0;
    if (!edits_in_order(arena, edits, &ordered, &done))
        return false;
    for (size_t i = 0; i <= ordered.count; i++) {
        for (; done < (i < ordered.count ? ordered.items[i].offset : pieces.count); done++)
            PUSH(arena, *result, pieces.items[done]);
        if (i == ordered.count)
            break;
        PieceList added = text_pieces(arena, ordered.items[i].text);
        for (size_t j = 0; j < added.count; j++)
            PUSH(arena, *result, added.items[j]);
        done += ordered.items[i].length;
    }
    return true;
}

// Parentheses that follow may be the arguments of a macro whose name the expansion ends in.
static const Token *last_of_use(const MacroUse *use, const Token *end) {
    const Token *first = use->name.token, *last = end - 1;
    const Token *more = token_is(last + 1, "(") ? token_partner(last + 1) : NULL;
    if (more && !crosses_directive(first, more))
        return more;
    return last >= first && !crosses_directive(first, last) ? last : NULL;
}

// The host compiler must not get a definition that it might not have chosen itself. A port can be
// built with other flags, and only a CUDA file is read with that compiler's macros.
static bool may_write_out_quote(const HostEditor *editor, const MacroUse *use) {
    const ParseRequest *request = &editor->unit->request;
    return !map_get(&editor->rival_quoting, use->name.token->text) ||
           (request->keeps_api_names && request->language == LANGUAGE_CUDA &&
            (!editor->sides_differ || editor->tree != editor->unit->device));
}

static void write_out(Expander *expander, MacroUse *use) {
    HostEditor *editor = expander->editor;
    Arena *arena = editor->arena;
    Source *source = use->name.source;
    const Token *first = use->name.token, *last = last_of_use(use, expander->outer_end.token);
    if (!last || first->directive)
        return;
    expander->use = use->name;
    expander->wanted = use->edits.count ? NULL : &editor->on_way_to_quote;
    expander->anchors.count = 0;
    FOR_EACH (const UseEdit, edit, use->edits)
        PUSH(arena, expander->anchors, edit->place.token);
    for (Eagerness level = LAZY; level <= EAGER_FOR_ALL && !use->is_written_out; level++) {
        PieceList pieces = {0}, edited = {0};
        expander->eagerness = level;
        bool is_sure = expand_use(expander, edited_pieces(arena, source, first, last), &pieces);
        use->quotes_late = expander->quotes_late;
        if (!use->edits.count && !(use->quotes_late && may_write_out_quote(editor, use)))
            return;
        if (!is_sure || !apply_edits(arena, use, pieces, &edited))
            continue;
        Span span = {first->offset, last->end};
        replace_span(editor, source, span,
                     arena_printf(arena, "%s%s", renamed_text(editor, pieces_text(arena, edited)),
                                  line_ends(arena, source, span, false)));
        use->is_written_out = true;
    }
}

static MacroUse *use_of(const HostEditor *editor, CXCursor cursor) {
    if (cursor.kind != CXCursor_MacroExpansion)
        return NULL;
    const Token *name = spelled_at(editor, clang_getCursorLocation(cursor)).token;
    return name ? map_get_address(&editor->use_by_name, name) : NULL;
}

static enum CXChildVisitResult count_reading(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    MacroUse *use = use_of(data, cursor);
    if (use)
        use->readings++;
    return CXChildVisit_Continue;
}

static bool is_outermost(Expander *expander, CXCursor cursor) {
    if (cursor.kind != CXCursor_MacroExpansion)
        return false;
    Place start = spelled_at(expander->editor, cursor_start(cursor));
    if (!start.token ||
        (start.source == expander->outer_end.source && start.token > expander->outer_start &&
         start.token < expander->outer_end.token))
        return false;
    expander->outer_start = start.token;
    expander->outer_end =
        spelled_at(expander->editor, clang_getRangeEnd(clang_getCursorExtent(cursor)));
    return true;
}

// libclang gives definitions and uses in the order in which the preprocessor met them.
static enum CXChildVisitResult follow_macros(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Expander *expander = data;
    Arena *arena = expander->editor->arena;
    if (cursor.kind == CXCursor_MacroDefinition)
        map_put(arena, &expander->definitions, cursor_name(arena, cursor),
                arena_copy(arena, &cursor, sizeof cursor));
    MacroUse *use = is_outermost(expander, cursor) ? use_of(expander->editor, cursor) : NULL;
    if (use && use->readings == 1 && !use->is_written_out && !fits_in_place(use))
        write_out(expander, use);
    return CXChildVisit_Continue;
}

void plan_write_out(HostEditor *editor, Source *source, const Token *name) {
    use_at(editor, (Place){.source = source, .token = name});
}

void write_out_uses(HostEditor *editor) {
    if (!editor->uses.count)
        return;
    CXCursor root = clang_getTranslationUnitCursor(editor->tree);
    Expander expander = {.editor = editor};
    FOR_EACH (MacroUse, use, editor->uses)
        use->readings = 0;
    clang_visitChildren(root, count_reading, editor);
    clang_visitChildren(root, follow_macros, &expander);
}

static void warn_of_quote(HostEditor *editor, Place name) {
    if (map_get(&editor->warned_quotes, name.token->text))
        return;
    map_put(editor->arena, &editor->warned_quotes, name.token->text, name.token);
    diagnose_warning(editor->unit->diagnostics, DIAG_RENAMED_QUOTE,
                     offset_location(name.source, name.token->offset),
                     "the text that '%s' quotes will show the port's names, not CUDA's",
                     name.token->text);
}

// Where another use needs a different edit in the same place, that is reported as a conflict.
void edit_remaining_uses(HostEditor *editor) {
    FOR_EACH (const MacroUse, use, editor->uses)
        if (use->quotes_late && !use->is_written_out)
            warn_of_quote(editor, use->name);
    FOR_EACH (const MacroUse, use, editor->uses)
        for (size_t i = 0; !use->is_written_out && i < use->edits.count; i++) {
            const UseEdit *edit = use->edits.items[i];
            if (!edit->is_in_kept_body)
                replace_span(editor, edit->place.source, edit->span, edit->text);
            else if (map_get_address(&editor->kernel_bodies, edit->place.token))
                cannot_edit(editor, offset_location(use->name.source, use->name.token->offset),
                            "this use of a macro, whose code other uses give to the host,");
        }
}
