#include "core/analysis/engine/digested.h"

#include "core/analysis/engine/jobanalyser.h"
#include "core/analysis/engine/slicescope.h"
#include "core/analysis/time/steptable.h"
#include "core/model/digest.h"

namespace oplens {
namespace {

/// A stored table that is being changed. Its text lies in that table.
class EditedRows {
public:
    using Row = std::vector<Value>;

    explicit EditedRows(const Table& table)
        : rows(table.rowCount())
        , m_table(table)
    {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            for (std::size_t column = 0; column < table.columns().size(); ++column)
                rows[row].push_back(table.at(row, column));
        }
    }

    Value get(const Row& row, QStringView name) const
    {
        const auto column = m_table.find(name);
        return column ? row[*column] : Value();
    }

    void set(Row& row, QStringView name, const Value& value) const
    {
        if (const auto column = m_table.find(name))
            row[*column] = value;
    }

    /// With shares that are those of the rows that are left.
    Table finish(const QString& note)
    {
        for (const auto& [share, time] :
             {std::pair(u"self_percent", u"self_ns"), std::pair(u"device_percent", u"device_ns"),
              std::pair(u"percent", u"total_ns")}) {
            if (!m_table.find(share) || !m_table.find(time))
                continue;
            Nanos all = 0;
            for (const Row& row : rows)
                all += get(row, time).integer().value_or(0);
            for (Row& row : rows)
                set(row, share, percentOf(get(row, time).integer(), all));
        }
        Table table(m_table.columns());
        for (const Row& row : rows)
            table.addRow(row);
        table.setNote(note);
        return table;
    }

    std::vector<Row> rows;

private:
    const Table& m_table;
};

tl::unexpected<Error> needsTrace(const QString& what)
{
    return missingData(
        Tr::tr("This is a digest, which cannot be narrowed %1. Open the trace that it was made from.").arg(what));
}

/// The figures of one name, over the steps of a scope.
struct SumsInSteps {
    std::map<QString, std::int64_t> added;
    std::optional<Nanos> shortest;
    std::optional<Nanos> longest;
    bool hasFlops = false;
    bool lacksFlops = false;
};

std::map<std::string_view, SumsInSteps> sumsInSteps(const Table& byStep, StepRange steps, QStringView labelColumn)
{
    std::map<std::string_view, SumsInSteps> byName;
    for (std::size_t row = 0; row < byStep.rowCount(); ++row) {
        const auto number = [&](QStringView column) { return byStep.at(row, column).integer(); };
        if (!number(u"step") || !steps.contains(*number(u"step")))
            continue;
        const Value label = byStep.at(row, labelColumn);
        SumsInSteps& sums = byName[(label.isNull() ? byStep.at(row, u"name") : label).text()];
        for (const QString column : {"count", "total_ns", "self_ns", "device_ns", "flops"})
            sums.added[column] += number(column).value_or(0);
        if (const auto shortest = number(u"min_ns"))
            sums.shortest = std::min(sums.shortest.value_or(*shortest), *shortest);
        sums.longest = std::max(sums.longest, number(u"max_ns"));
        sums.hasFlops |= number(u"flops").has_value();
        sums.lacksFlops |= !number(u"flops") && number(u"count") > 0;
    }
    return byName;
}

/// Turns the whole run's `operators` or `kernels` into those of some steps.
Status narrowSumsToSteps(const Digest& digest, bool isOfKernels, const QString& grouping, StepRange steps,
                         const Table& whole, EditedRows& edited)
{
    const auto byStep = digest.table("step_sums", isOfKernels ? "kernel" : grouping == "type" ? "name" : grouping, {});
    if (!byStep)
        return byStep.error().code == ErrorCode::BadInput
                 ? fail(byStep.error())
                 : needsTrace(Tr::tr("to steps when it is grouped by %1").arg(grouping));
    const QString labelColumn = grouping == "type"                 ? "type"
                              : isOfKernels && grouping == "class" ? "kernel_class"
                                                                   : "name";
    const auto byName = sumsInSteps(*byStep, steps, labelColumn);
    std::erase_if(edited.rows, [&](const auto& row) { return !byName.contains(edited.get(row, u"name").text()); });
    for (EditedRows::Row& row : edited.rows) {
        const SumsInSteps& sums = byName.at(edited.get(row, u"name").text());
        const std::int64_t count = sums.added.at("count");
        const bool hasCalls = !edited.get(row, u"total_ns").isNull();
        for (std::size_t column = 0; column < row.size(); ++column) {
            const auto sum = sums.added.find(whole.columns()[column].name);
            if (!isText(whole.columns()[column].quantity))
                row[column] = sum == sums.added.end() || row[column].isNull() ? Value() : sum->second;
        }
        // A mixture of operators has the sum of those that are known.
        const bool isOfOneKind = grouping == "name" || grouping == "type";
        edited.set(row, u"flops",
                   sums.hasFlops && !(isOfOneKind && sums.lacksFlops) ? sums.added.at("flops") : Value());
        edited.set(row, u"mean_ns", hasCalls && count > 0 ? divideRounded(sums.added.at("total_ns"), count) : Value());
        edited.set(row, u"min_ns", sums.shortest);
        edited.set(row, u"max_ns", sums.longest);
    }
    std::ranges::stable_sort(edited.rows, std::greater(), [&](const auto& row) {
        return std::pair(edited.get(row, isOfKernels ? u"total_ns" : u"device_ns").integer(),
                         edited.get(row, u"self_ns").integer());
    });
    return {};
}

/// These follow from run settings, which can change after the digest was made.
void applyRunSettings(const Context& context, EditedRows& edited)
{
    for (EditedRows::Row& row : edited.rows) {
        const auto [iterations, iteration, samplesPerSecond] = steptable::throughputOf(
            edited.get(row, u"period_ns").integer().value_or(0), context.settings, context.rank.device);
        edited.set(row, u"iterations", iterations);
        edited.set(row, u"iteration_ns", iteration);
        edited.set(row, u"samples_per_s", samplesPerSecond);
    }
}

class Digested final : public Analyser {
public:
    explicit Digested(QString type)
        : m_type(std::move(type))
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
        const bool isNarrowed = context.scope.steps || !context.scope.search.text.isEmpty() || !query.within.empty();
        const bool hasRunSettings = stored.find(u"iteration_ns").has_value();
        if (!isNarrowed && !hasRunSettings)
            return std::move(stored);

        // The stored steps are those of the pattern already.
        const Settings plain;
        const Context ofSteps{context.rank, context.scope, plain, context.parsers, context.task, context.warnings};
        OPLENS_LET(scope, SliceScope::of(ofSteps, query));
        EditedRows edited(stored);
        QString note = stored.note();
        if (hasRunSettings)
            applyRunSettings(context, edited);
        if (const auto& steps = context.scope.steps)
            OPLENS_TRY(narrowToSteps(*context.rank.digest, query, *steps, stored, edited, note));
        if (stored.find(u"name") && stored.find(u"count"))
            OPLENS_TRY(narrowToNames(context, scope, query, stored, edited));
        return edited.finish(note);
    }

private:
    Status narrowToSteps(const Digest& digest, const Query& query, StepRange steps, const Table& stored,
                         EditedRows& edited, QString& note) const
    {
        if (m_type == "operators" || m_type == "kernels") {
            if (m_type == "operators")
                note = Tr::tr("A digest has percentiles and some other figures for the whole run only.");
            return narrowSumsToSteps(digest, m_type == "kernels", query.groupBy, steps, stored, edited);
        }
        const auto stepOf = [&edited](const EditedRows::Row& row) { return edited.get(row, u"step").integer(); };
        if (!edited.rows.empty()
            && std::ranges::none_of(edited.rows, [&](const auto& row) { return stepOf(row).has_value(); }))
            return needsTrace(Tr::tr("to steps in %1").arg(m_type));
        std::erase_if(edited.rows, [&](const auto& row) { return !stepOf(row) || !steps.contains(*stepOf(row)); });
        return {};
    }

    static Status narrowToNames(const Context& context, const SliceScope& scope, const Query& query,
                                const Table& stored, EditedRows& edited)
    {
        if (context.scope.search.text.isEmpty() && query.within.empty())
            return {};
        const auto isKnown = [&](const Filter& filter) {
            return filter.column == "name" || filter.column == "type" || filter.column == query.groupBy;
        };
        const bool keepsNames =
            query.groupBy.isEmpty() || query.groupBy == "name" || query.groupBy == "kernel" || query.groupBy == "shape";
        if (!keepsNames || !std::ranges::all_of(query.within, isKnown))
            return needsTrace(Tr::tr("to single calls"));
        std::erase_if(edited.rows, [&](const auto& row) {
            const Value name = edited.get(row, u"operator");
            return !scope.holdsName((name.isNull() ? edited.get(row, u"name") : name).text())
                || (stored.find(u"type") && !query.isWithin(u"type", edited.get(row, u"type").text()))
                || !query.isWithin(u"shape", edited.get(row, u"shape").text());
        });
        return {};
    }

    QString m_type;
};

} // namespace

std::unique_ptr<Analyser> forDigests(const QString& type, std::unique_ptr<Analyser> analyser)
{
    if (type == "run_details" || dynamic_cast<const JobAnalyser*>(analyser.get()))
        return analyser;
    return std::make_unique<Digested>(type);
}

} // namespace oplens
