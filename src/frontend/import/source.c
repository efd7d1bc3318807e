// Reads the source text for how it looks, never for what it means: comments, blank lines and the
// spelling of literals.
#include "frontend/import/source.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const char *file, *at; // both "" where there is no file
} Position;

typedef void Decompose(CXSourceLocation, CXFile *, unsigned *, unsigned *, unsigned *);

static Position position(const Importer *im, CXSourceLocation location, Decompose *decompose) {
    CXFile file = NULL;
    unsigned offset = 0;
    decompose(location, &file, NULL, NULL, &offset);
    size_t size = 0;
    const char *text = file ? file_contents(unit_of(im, im->now.at)->device, file, &size) : NULL;
    return text && offset <= size ? (Position){text, text + offset} : (Position){"", ""};
}

static const char *text_spelled_at(const Importer *im, CXSourceLocation location) {
    return position(im, location, clang_getSpellingLocation).at;
}

const char *spelled_start(const Importer *im, CXCursor cursor) {
    return text_spelled_at(im, clang_getRangeStart(clang_getCursorExtent(cursor)));
}

bool is_from_macro(const Importer *im, CXCursor cursor) {
    CXSourceLocation start = clang_getRangeStart(clang_getCursorExtent(cursor));
    return text_spelled_at(im, start) != position(im, start, clang_getFileLocation).at;
}

// Returns `text` where no comment starts.
static const char *skip_comment(const char *text) {
    if (starts_with(text, "/*")) {
        const char *end = strstr(text + 2, "*/");
        return end ? end + 2 : text + strlen(text);
    }
    return starts_with(text, "//") ? text + strcspn(text, "\r\n") : text;
}

static const char *skip_blanks(const char *text) {
    for (;;) {
        text += strspn(text, " \t\r\n\\");
        if (skip_comment(text) == text)
            return text;
        text = skip_comment(text);
    }
}

// Appends a comment, with plain line ends and without the indentation of its first line.
static const char *add_comment(Importer *im, const char *earlier, Position start, const char *end) {
    Text text = {.arena = im->arena};
    if (earlier)
        text_printf(&text, "%s\n", earlier);
    size_t column = 0;
    while (start.at - column > start.file && strchr(" \t", *(start.at - column - 1)))
        column++;
    for (const char *c = start.at; c < end; c++) {
        if (*c != '\r')
            text_add_bytes(&text, c, 1);
        if (*c == '\n')
            for (size_t i = 0; i < column && (c[1] == ' ' || c[1] == '\t'); i++)
                c++;
    }
    return text_string(&text);
}

// Scans text that holds no code of the tree. Directives and the code that they switch off are
// dropped with their comments.
static void scan_gap(Importer *im, Position from, const char *to, const char **after,
                     IrComments *next, int *newlines) {
    bool is_first_line = true, is_line_empty = false, is_dropping_line = false;
    for (const char *c = from.at; c < to;) {
        const char *end = skip_comment(c);
        if (end > to)
            return;
        if (end != c) {
            Position start = {from.file, c};
            if (is_first_line && after && !*after && !memchr(c, '\n', (size_t)(end - c)))
                *after = add_comment(im, NULL, start, end);
            else if (!is_dropping_line)
                next->before = add_comment(im, next->before, start, end);
            is_line_empty = false;
            c = end;
            continue;
        }
        if (*c == '\n') {
            next->blank_line_before |= is_line_empty;
            is_first_line = is_dropping_line = false;
            is_line_empty = true;
            ++*newlines;
        } else if (!is_dropping_line && starts_with(c, "else")) {
            c += strlen("else") - 1;
            is_first_line = is_line_empty = false;
            *newlines = 0;
        } else if (!isspace((unsigned char)*c)) {
            is_line_empty = false;
            if (!is_first_line && !is_dropping_line && !strchr("#;{}", *c))
                next->before = NULL;
            is_dropping_line = !is_first_line;
        }
        c++;
    }
}

void import_gap(Importer *im, CXSourceLocation from, CXSourceLocation to, const char **after,
                IrStmt *next) {
    Position start = position(im, from, clang_getExpansionLocation),
             end = position(im, to, clang_getExpansionLocation);
    if (start.file != end.file || start.at > end.at || clang_Location_isInSystemHeader(from))
        return;
    int newlines = 0;
    scan_gap(im, start, end.at, after, &next->comments, &newlines);
    next->shares_line = newlines == 0 && start.at < end.at;
}

void import_parameter_comments(Importer *im, const Function *function, CXCursor body) {
    CXSourceLocation from = clang_getCursorLocation(function->cursor);
    CursorList written = function->facts->parameters;
    const IrVarList *parameters = &function->ir->parameters;
    size_t first = parameters->count - written.count - function->facts->is_variadic;
    const char **after = NULL;
    for (size_t i = 0; i < written.count; i++) {
        CXSourceRange extent = clang_getCursorExtent(written.items[i]);
        IrComments *comments = &parameters->items[first + i]->comments;
        IrStmt gap = {0};
        // In `a, /* out */ b` the comment is about `b`.
        import_gap(im, from, clang_getRangeStart(extent), NULL, &gap);
        if (!gap.shares_line || *text_spelled_at(im, from) != ',') {
            gap = (IrStmt){0};
            import_gap(im, from, clang_getRangeStart(extent), after, &gap);
        }
        comments->before = gap.comments.before;
        after = &comments->after;
        from = clang_getRangeEnd(extent);
    }
    import_gap(im, from, clang_getRangeStart(clang_getCursorExtent(body)), after, &(IrStmt){0});
}

static const char *line_start(Position position) {
    while (position.at > position.file && position.at[-1] != '\n')
        position.at--;
    return position.at;
}

static const char *first_text(const char *file) {
    return file + (starts_with(file, "\xEF\xBB\xBF") ? 3 : 0);
}

// Where the comment lines that end just above `line` start.
static const char *comments_above(const char *file, const char *line) {
    while (line > file) {
        const char *above = line_start((Position){file, line - 1}), *end = line;
        while (end > above && isspace((unsigned char)end[-1]))
            end--;
        const char *text = above + strspn(above, " \t");
        if (!starts_with(text, "//") && end - above >= 2 && starts_with(end - 2, "*/")) {
            for (text = end - 2; text > file && !starts_with(text, "/*");)
                text--;
            above = line_start((Position){file, text});
            text = above + strspn(above, " \t");
        }
        if (skip_comment(text) == text || skip_blanks(text) < line)
            break;
        line = above;
    }
    return line;
}

IrComments declaration_comments(Importer *im, CXCursor cursor) {
    IrComments comments = {0}, ignored = {0};
    if (is_library_code(cursor) || unit_of(im, cursor) != unit_of(im, im->now.at))
        return comments;
    CXCursor pattern = clang_getSpecializedCursorTemplate(cursor);
    bool is_instance =
        !clang_Cursor_isNull(pattern) &&
        clang_equalLocations(clang_getCursorLocation(pattern), clang_getCursorLocation(cursor));
    CXSourceRange extent = clang_getCursorExtent(is_instance ? pattern : cursor);
    Position start = position(im, clang_getRangeStart(extent), clang_getExpansionLocation);
    Position end = position(im, clang_getRangeEnd(extent), clang_getExpansionLocation);
    const char *line = line_start(start), *above = comments_above(start.file, line);
    int newlines = 0;
    // The comment that opens the file is the module's.
    bool is_macro = cursor.kind == CXCursor_MacroDefinition;
    if ((is_macro || skip_blanks(line) >= start.at) && above > start.file)
        scan_gap(im, (Position){start.file, above}, line, NULL, &comments, &newlines);
    const char *rest = end.at + strspn(end.at, ",; \t");
    const char *next = skip_comment(rest) + strspn(skip_comment(rest), " \t\r");
    bool ends_line = !*next || *next == '\n';
    if (ends_line && (cursor.kind == CXCursor_FieldDecl || cursor.kind == CXCursor_VarDecl ||
                      cursor.kind == CXCursor_EnumConstantDecl || is_macro))
        scan_gap(im, (Position){end.file, rest}, skip_comment(rest), &comments.after, &ignored,
                 &newlines);
    comments.blank_line_before = false;
    return comments;
}

const char *header_comment(Importer *im) {
    CXTranslationUnit tree = im->unit->device;
    CXFile file =
        clang_getFile(tree, take_string(im->arena, clang_getTranslationUnitSpelling(tree)));
    const char *text = file ? file_contents(tree, file, NULL) : NULL, *comment = NULL;
    for (const char *c = text ? first_text(text) : ""; skip_comment(c) != c;) {
        comment = add_comment(im, comment, (Position){text, c}, skip_comment(c));
        c = skip_comment(c);
        c += *c == '\r';
        c += *c == '\n';
    }
    return comment;
}
