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
                          unit.handle(sources.getExpansionRange(place).getEnd())};
        for (; place.isMacroID(); place = sources.getImmediateExpansionRange(place).getBegin())
            unit.push(use.names, unit.handle(place));
        unit.push(use.names, unit.handle(place));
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

FileStarts query_file_starts(Arena *arena, CXTranslationUnit tree) {
    Tree unit(arena, clang_getTranslationUnitCursor(tree));
    const SourceManager &sources = unit.context().getSourceManager();
    FileStarts starts = {};
    for (unsigned i = 1; i < sources.local_sloc_entry_size(); i++) {
        const SrcMgr::SLocEntry &entry = sources.getLocalSLocEntry(i);
        if (entry.isFile())
            unit.push(starts, unit.handle(SourceLocation::getFromRawEncoding(entry.getOffset())));
    }
    return starts;
}

const char *query_file_text(CXSourceLocation start, size_t *size) {
    const SourceManager *sources = manager_of(start);
    auto text =
        sources ? sources->getBufferDataOrNone(sources->getFileID(place_of(start))) : std::nullopt;
    *size = text ? text->size() : 0;
    return text ? text->data() : nullptr;
}
