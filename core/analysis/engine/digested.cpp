#include "core/analysis/engine/digested.h"

#include "core/analysis/engine/slicescope.h"
#include "core/analysis/tables/operators.h"
#include "core/model/digest.h"

namespace oplens {
namespace {

Table rowsWhere(const Table& table, const std::function<bool(const TableRow&)>& isKept)
{
    Table kept(table.columns());
    kept.setNote(table.note());
    for (const TableRow& row : table.rows()) {
        if (isKept(row))
            kept.addRow(row);
    }
    return kept;
}

class Digested final : public Analyser {
public:
    Digested(QString type, Narrowing* narrowing)
        : m_type(std::move(type))
        , m_narrowing(narrowing)
    {
    }

    Status check(const Rank& rank, const Settings& settings) const override
    {
        for (const QString key : Steps::settingKeys) {
            if (const QString value = rank.digest->setting(key); value != settings.text(key))
                return fail(ErrorCode::WrongCall,
                            Tr::tr("The steps of a digest are fixed, and this one was made with %1 \"%2\". Digest the "
                                   "trace again with the new setting.")
                                .arg(key, value));
        }
        return rank.digest->check(m_type);
    }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        if (context.scope.time)
            return needsTrace(Tr::tr("to a range of time"));
        OPLENS_LET(stored, context.rank.digest->table(m_type, query.groupBy, query.table));
        context.warnings.add(context.rank.digest->warningsOf(m_type));
        // The stored steps are those of the pattern already.
        const Settings plain;
        const Context ofSteps{context.rank, context.scope, plain, context.parsers, context.task, context.warnings};
        OPLENS_TRY(SliceScope::of(ofSteps, query));
        return m_narrowing(context, query, std::move(stored));
    }

private:
    QString m_type;
    Narrowing* m_narrowing;
};

} // namespace

Result<Table> rowsInScope(const Context& context, const Query& query, Table stored)
{
    if (const auto& steps = context.scope.steps) {
        const auto hasStep = [](const TableRow& row) { return row.has(columns::step); };
        if (stored.rowCount() > 0 && std::ranges::none_of(stored.rows(), hasStep))
            return needsTrace(Tr::tr("to steps in this table"));
        stored = rowsWhere(
            stored, [&](const TableRow& row) { return hasStep(row) && steps->contains(row.integer(columns::step)); });
    }
    return rowsOfNames(context, query, std::move(stored));
}

Result<Table> rowsOfNames(const Context& context, const Query& query, Table stored)
{
    const bool listsCalls = stored.find(columns::name) && stored.find(columns::count);
    if (!listsCalls || (context.scope.search.text.isEmpty() && query.within.empty()))
        return stored;
    const auto isKnown = [&](const Filter& filter) {
        return filter.column == "name" || filter.column == "type" || filter.column == query.groupBy;
    };
    if (!QStringList{"", "name", "kernel", "shape"}.contains(query.groupBy)
        || !std::ranges::all_of(query.within, isKnown))
        return needsTrace(Tr::tr("to single calls"));
    const Scope ofNames{.search = context.scope.search};
    const Context ofAllSteps{context.rank, ofNames, context.settings, context.parsers, context.task, context.warnings};
    OPLENS_LET(scope, SliceScope::of(ofAllSteps, query));
    const auto& of = tables::operators;
    return rowsWhere(stored, [&](const TableRow& row) {
        return scope.holdsName(row[row.has(of.operatorName) ? of.operatorName : of.name].text())
            && (!stored.find(of.type) || query.isWithin(u"type", row[of.type].text()))
            && query.isWithin(u"shape", row[of.shape].text());
    });
}

tl::unexpected<Error> needsTrace(const Phrase& what)
{
    return missingData(
        Tr::tr("This is a digest, which cannot be narrowed %1. Open the trace that it was made from.").arg(what));
}

std::unique_ptr<Analyser> forDigests(const QString& type, Narrowing* narrowing)
{
    return std::make_unique<Digested>(type, narrowing);
}

} // namespace oplens
