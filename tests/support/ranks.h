#pragma once

#include "core/analysis/operators/opparser.h"
#include "core/import/formats/runfinder.h"
#include "tests/support/testing.h"

namespace oplens::test {

/// The first rank of the first run at `path`.
inline Result<Rank> loadRank(const QString& path)
{
    RunFinder finder;
    registerFormats(finder);
    Task task;
    OPLENS_LET(runs, finder.find(path, task));
    return runs[0].ranks[0].load(runs[0].ranks[0].files, {}, task);
}

/// The class, FLOPs, bytes and any members: "matmul 48 - dot+add".
inline QString figuresOf(const OpFacts& facts)
{
    const auto text = [](std::optional<std::int64_t> figure) { return figure ? QString::number(*figure) : "-"; };
    QStringList members;
    for (const std::string& member : facts.members)
        members << toQString(member);
    return QStringList{toQString(className(facts.opClass)), text(facts.flops), text(facts.bytes), members.join('+')}
        .join(' ')
        .trimmed();
}

/// Calls `visit(SliceId, const OpFacts&)` for each operator, in recorded order.
template <typename Visitor>
void forEachOperator(const Rank& rank, Visitor visit)
{
    static const OpParserFactories parsers;
    rank.trace->forEachSlice([&](SliceId slice) {
        if (isOperator(rank.trace->label(slice).kind))
            visit(slice, parsers.of(rank.framework).describe(OpCall::of(*rank.trace, slice), rank.device));
    });
}

/// Each as its name, type and figures.
inline QString operatorsOf(const Rank& rank)
{
    QStringList rows;
    forEachOperator(rank, [&](SliceId, const OpFacts& facts) {
        rows << toQString(facts.name + ' ' + facts.type + ' ') + figuresOf(facts);
    });
    return rows.join(" | ");
}

inline QString detailOf(const Rank& rank, const QString& title)
{
    const auto detail = std::ranges::find(rank.details, title, &RunDetail::title);
    return detail == rank.details.end() ? Phrase() : detail->value;
}

} // namespace oplens::test
