// Lines of output: indentation, wrapping and comments.
#include "emit/opencl.h"

#include <string.h>

enum { MAX_NESTING = 64, MAX_ALIGNED_COLUMN = 56, MIN_FILL = 24, RANKS_PER_LEVEL = 16 };

static void add_spaces(Text *out, size_t count) { text_printf(out, "%*s", (int)count, ""); }

void add_indent(Text *out, int depth) { add_spaces(out, (size_t)depth * INDENT_WIDTH); }

void add_blank_line(Text *out) {
    const char *end = text_string(out) + (out->length > 2 ? out->length - 2 : 0);
    if (out->length && !equals(end, "\n\n") && !equals(end, "{\n"))
        text_add(out, "\n");
}

static size_t current_column(const Text *out) {
    size_t start = out->length;
    while (start && out->bytes[start - 1] != '\n')
        start--;
    return out->length - start;
}

// How reluctantly a line is broken at `space`; 0 where it never is.
static int break_rank(const char *start, const char *space) {
    static const char *const operators[] = {" ; ",
                                            " , ",
                                            " ? : ",
                                            " || ",
                                            " && ",
                                            " | ^ & ",
                                            " == != < > <= >= ",
                                            " << >> ",
                                            " + - ",
                                            " * / % ",
                                            " = += -= *= /= |= &= ^= "};
    const char *word = space;
    while (word > start && word[-1] != ' ')
        word--;
    if (space > start && (space[-1] == ',' || space[-1] == ';'))
        word = space - 1;
    size_t length = (size_t)(space - word);
    if (!length || length > 2)
        return 0;
    char padded[5] = "    ";
    memcpy(padded + 1, word, length);
    padded[length + 2] = '\0';
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (strstr(operators[i], padded))
            return (int)i + 1;
    return 0;
}

// A position in the code that is being wrapped.
typedef struct {
    const char *at;
    size_t column, nesting;
    size_t margins[MAX_NESTING]; // where a line that continues each open bracket starts
} Cursor;

static size_t margin(const Cursor *cursor) {
    return cursor->margins[cursor->nesting < MAX_NESTING ? cursor->nesting : MAX_NESTING - 1];
}

static void advance(Cursor *cursor) {
    const char *start = cursor->at;
    char c = *cursor->at++;
    if (c == '"' || c == '\'') {
        while (*cursor->at && *cursor->at != c)
            cursor->at += cursor->at[0] == '\\' && cursor->at[1] ? 2 : 1;
        cursor->at += *cursor->at == c;
    }
    cursor->column += (size_t)(cursor->at - start);
    if (strchr("([{", c)) {
        size_t outer = margin(cursor);
        if (++cursor->nesting < MAX_NESTING)
            cursor->margins[cursor->nesting] =
                cursor->column <= MAX_ALIGNED_COLUMN ? cursor->column : outer;
    } else if (strchr(")]}", c) && cursor->nesting) {
        cursor->nesting--;
    }
}

// The loosest break that keeps the line short, or the end of the code if that fits.
static const char *next_break(const char *code, Cursor cursor) {
    const char *best = NULL;
    size_t best_rank = SIZE_MAX, first_column = cursor.column;
    for (; *cursor.at; advance(&cursor)) {
        if (cursor.column >= LINE_WIDTH && best)
            return best;
        size_t rank = *cursor.at == ' ' ? (size_t)break_rank(code, cursor.at) : 0;
        if (!rank || cursor.column < first_column + MIN_FILL)
            continue;
        rank += cursor.nesting * RANKS_PER_LEVEL;
        if (rank <= best_rank) {
            best = cursor.at;
            best_rank = rank;
        }
    }
    return cursor.at;
}

void add_wrapped(Text *out, int depth, const char *code) {
    Cursor cursor = {code, current_column(out), 0, {(size_t)(depth + 1) * INDENT_WIDTH}};
    for (;;) {
        const char *start = cursor.at, *end = next_break(code, cursor);
        text_add_bytes(out, start, (size_t)(end - start));
        if (!*end)
            return;
        while (cursor.at <= end)
            advance(&cursor);
        cursor.column = margin(&cursor);
        text_add(out, "\n");
        add_spaces(out, cursor.column);
    }
}

// The length of the UTF-8 character at `text`, or 0 if there is none.
static size_t character_length(const unsigned char *text) {
    if (*text < 0x80)
        return 1;
    size_t length = *text >= 0xF0 ? 4 : *text >= 0xE0 ? 3 : 2;
    for (size_t i = 1; i < length; i++)
        if ((text[i] & 0xC0) != 0x80)
            return 0;
    return *text >= 0xC2 && *text <= 0xF4 ? length : 0;
}

// Bytes that are not UTF-8 are taken for Latin-1.
static void add_as_utf8(Text *out, const char *line, size_t length) {
    const unsigned char *bytes = (const unsigned char *)line;
    for (size_t i = 0; i < length;) {
        size_t size = character_length(bytes + i);
        if (size)
            text_add_bytes(out, line + i, size);
        else
            text_printf(out, "%c%c", 0xC0 | bytes[i] >> 6, 0x80 | (bytes[i] & 0x3F));
        i += size ? size : 1;
    }
}

// Leaves out a last backslash, or its trigraph, which would turn the next line into comment.
static size_t safe_length(const char *line, size_t length) {
    for (;;) {
        if (length && strchr(" \t\r\\", line[length - 1]))
            length--;
        else if (length >= 3 && starts_with(line + length - 3, "?\?/"))
            length -= 3;
        else
            return length;
    }
}

static bool ends_inside_block(const char *line, size_t length, bool inside) {
    for (size_t i = 0; i + 1 < length; i++) {
        if (!inside && starts_with(line + i, "//"))
            break;
        if (starts_with(line + i, inside ? "*/" : "/*")) {
            inside = !inside;
            i++;
        }
    }
    return inside;
}

static void add_comment(Text *out, size_t column, const char *comment) {
    bool inside = false;
    for (const char *line = comment, *end; *line; line = end + (*end == '\n')) {
        end = line + strcspn(line, "\n");
        size_t length = safe_length(line, (size_t)(end - line));
        const char *first = line + strspn(line, " \t");
        if (length && (line != comment || !current_column(out)))
            add_spaces(out, column + (inside && *line == '*'));
        if (length && !inside && !starts_with(first, "//") && !starts_with(first, "/*"))
            text_add(out, "// "); // the source continued a comment with a backslash
        else
            inside = ends_inside_block(line, length, inside);
        add_as_utf8(out, line, length);
        text_add(out, "\n");
    }
}

void add_comment_lines(Text *out, int depth, const char *comment) {
    if (comment)
        add_comment(out, (size_t)depth * INDENT_WIDTH, comment);
}

void end_line(Text *out, const char *comment) {
    if (comment && *comment) {
        text_add(out, "  ");
        add_comment(out, current_column(out), comment);
    } else {
        text_add(out, "\n");
    }
}
