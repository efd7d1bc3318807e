// A use of a macro, expanded as far as its edits need. expansion.c explains how.
#ifndef CUDA2CL_FRONTEND_HOST_EXPANSION_H
#define CUDA2CL_FRONTEND_HOST_EXPANSION_H

#include "frontend/host/editor.h"

// A token of the expansion.
typedef struct {
    const char *text;
    const Token *origin; // NULL if an edit, a paste or a quote made it
    unsigned copy;       // tokens that came from one body or one argument in one step share this
    const struct Painting *painted; // the macros that it came from, and so cannot invoke
    // How many parameters it came through. The preprocessor would have expanded it at each.
    int passes;
    bool is_word, has_space;

    bool is_unsure; // the host compiler might get another token here
} Piece;
typedef LIST(Piece) PieceList;

// Pasted names and libraries of macros hide the way to a token, so that laziness misses it.
typedef enum { LAZY, EAGER_FOR_USERS, EAGER_FOR_ALL } Eagerness;

typedef struct {
    HostEditor *editor;
    Map definitions; // from a name to the CXCursor of its latest #define
    Place use;
    const Token *outer_start; // of the latest use that is not in an argument of another
    Place outer_end;
    // A macro is expanded if it leads to one of these tokens, or is one of those that `wanted`
    // names.
    LIST(const Token *) anchors;
    const Map *wanted;
    Eagerness eagerness;
    unsigned copies, steps;
    Map reaching;
    bool quotes_late; // one of CUDA's names was quoted after it came through a parameter
} Expander;

// The tokens from `first` to `last` after the edits that suit every use.
PieceList edited_pieces(Arena *arena, const Source *source, const Token *first, const Token *last);
PieceList text_pieces(Arena *arena, const char *text);
// False where the result could mean something else than the use does.
bool expand_use(Expander *expander, PieceList use, PieceList *result);
const char *pieces_text(Arena *arena, PieceList pieces);

#endif
