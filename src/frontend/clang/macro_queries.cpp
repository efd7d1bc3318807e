#include "frontend/clang/handles.hpp"

#include <clang/Basic/CharInfo.h>
#include <clang/Basic/SourceManager.h>

extern "C" {
#include "frontend/clang/macro_queries.h"
}

using namespace cuda2cl;

namespace {

const SourceManager *manager_of(CXSourceLocation location) {
    return static_cast<const SourceManager *>(location.ptr_data[0]);
}

SourceLocation place_of(CXSourceLocation location) {
    return SourceLocation::getFromRawEncoding(location.int_data);
}

CXSourceLocation handle(const ASTContext &context, SourceLocation place) {
    return {{&context.getSourceManager(), &context.getLangOpts()}, place.getRawEncoding()};
}

bool is_spelled(const SourceManager &sources, SourceLocation place, StringRef name) {
    const char *text = sources.getCharacterData(place);
    return strncmp(text, name.data(), name.size()) == 0 &&
           !isAsciiIdentifierContinue(text[name.size()]);
}

} // namespace

BuiltinUses query_builtin_uses(Arena *arena, CXTranslationUnit tree, const char *name) {
    Tree unit(arena, clang_getTranslationUnitCursor(tree));
    const ASTContext &context = unit.context();
    const SourceManager &sources = context.getSourceManager();
    LIST(BuiltinUse) uses = {};
    for (unsigned i = 1; i < sources.local_sloc_entry_size(); i++) {
        const SrcMgr::SLocEntry &entry = sources.getLocalSLocEntry(i);
        if (!entry.isExpansion())
            continue;
        const SrcMgr::ExpansionInfo &expansion = entry.getExpansion();
        SourceLocation place = expansion.getExpansionLocStart();
        if (!expansion.isMacroBodyExpansion() || place != expansion.getExpansionLocEnd() ||
            !is_spelled(sources, place, name))
            continue;
        BuiltinUse use = {expansion.getSpellingLoc().getRawEncoding(),
                          {},
                          handle(context, sources.getExpansionRange(place).getEnd())};
        for (; place.isMacroID(); place = sources.getImmediateExpansionRange(place).getBegin())
            unit.push(use.names, handle(context, place));
        unit.push(use.names, handle(context, place));
        unit.push(uses, use);
    }
    return {uses.items, uses.count};
}

unsigned query_spelling_id(CXSourceLocation location) {
    const SourceManager *sources = manager_of(location);
    return sources ? sources->getSpellingLoc(place_of(location)).getRawEncoding() : 0;
}

unsigned query_original_line(CXSourceLocation location) {
    const SourceManager *sources = manager_of(location);
    if (!sources || place_of(location).isInvalid())
        return 0;
    SourceLocation place = sources->getFileLoc(place_of(location));
    const FileEntry *file = sources->getFileEntryForID(sources->getFileID(place));
    return sources->getPresumedLoc(place, file && sources->isFileOverridden(file)).getLine();
}
