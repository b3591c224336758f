#include "ui/views/memory/snapshotfigures.h"

#include "core/analysis/analysers/memory/answers.h"
#include "core/analysis/tables/memory.h"

namespace oplens {
namespace {

std::vector<HistoryData::Range> laneOfSteps(const snapshot::History& history, const Table& steps)
{
    std::vector<HistoryData::Range> lane;
    for (const auto& of = tables::memorySteps; const TableRow& step : steps.rows()) {
        const snapshot::IndexRange entries{static_cast<snapshot::Index>(step.integer(of.firstEntry)),
                                           static_cast<snapshot::Index>(step.integer(of.lastEntry))};
        const Interval time{lane.empty() ? *history.timeOf(0) : lane.back().time.end,
                            history.device().stepEnds[step.index()]};
        lane.push_back({time, entries, {}, step.integer(of.step)});
    }
    return lane;
}

void addLanesOfAnnotations(HistoryData& data)
{
    constexpr int deepest = 1;
    const snapshot::History& history = *data.history;
    const std::size_t first = data.lanes.size();
    for (const auto& [name, time, depth] : history.device().annotations) {
        if (depth > deepest || name == 0)
            continue;
        data.lanes.resize(std::max(data.lanes.size(), first + depth + 1));
        data.lanes[first + depth].push_back(
            {time, {history.indexAt(time.begin - 1) + 1, history.indexAt(time.end)}, history.text(name)});
    }
}

std::vector<bool> stacksMatching(const snapshot::Snapshot& snapshot, const Search& search)
{
    std::vector<bool> matches;
    if (const QRegularExpression pattern = search.expression(); !search.text.isEmpty())
        std::ranges::transform(snapshot.stacks, std::back_inserter(matches),
                               [&](const snapshot::Stack& stack) { return isNamedBy(snapshot, stack, pattern); });
    return matches;
}

} // namespace

Result<std::optional<MemoryAnswer>> MemoryAnswer::of(const Asker& asker, Task& task, const std::vector<Filter>& within)
{
    const auto& of = tables::memoryAnswers;
    OPLENS_LET(answers, asker.table(of, task, {.within = within}));
    if (answers->rowCount() == 0)
        return std::nullopt;
    const TableRow row(*answers, 0);
    const auto words = [&row](const Field& field) { return row.has(field) ? row.shown(field) : QString(); };
    return MemoryAnswer{asker.scope().ranks.front(), row.text(of.device),    words(of.message),
                        words(of.evidence),          words(of.remedy),       row.text(of.verdict) != "peak",
                        row.integer(of.bytes),       row[of.entry].integer()};
}

Result<SnapshotFigures> SnapshotFigures::of(const Asker& asker, const Profile& profile, const QString& wanted,
                                            Task& task)
{
    SnapshotFigures figures;
    OPLENS_LET(peaks, asker.table(tables::memoryPeaks, task));
    for (const TableRow& row : peaks->rows())
        figures.devices << row.text(columns::deviceName);
    const QStringList allowed = figures.devices.contains(wanted) ? QStringList(wanted) : figures.devices;
    OPLENS_LET(answer, MemoryAnswer::of(asker, task, {{columns::deviceName, Filter::In, allowed}}));
    OPLENS_LET(rank, profile.rank(asker.scope().ranks.front(), task));
    const auto& recorded = rank->attachments[snapshot::recorded];
    if (!answer || !recorded)
        return missingData(Tr::tr("Nothing was allocated or released in this scope."));
    figures.answer = *answer;

    const auto& histories = recorded->derived<snapshot::Histories>().devices;
    const snapshot::History& history = *std::ranges::find(
        histories, figures.answer.device, [](const snapshot::History& one) { return one.device().name; });
    const Value peak = peaks->at(figures.devices.indexOf(figures.answer.device), tables::memoryPeaks.peakEntry);
    figures.data = {.history = {recorded, &history},
                    .origin =
                        (overlapsTrace(*recorded, *rank) ? rank->span() : recorded->span).value_or(Interval()).begin,
                    .peak = static_cast<snapshot::Index>(peak.integer().value_or(history.end())),
                    .matches = stacksMatching(*recorded, asker.scope().search)};

    const Query ofDevice{.within = figures.ofDevice()};
    if (const auto steps = asker.wholeRun().table(tables::memorySteps, task, ofDevice)) {
        figures.hasSteps = true;
        figures.data.lanes.push_back(laneOfSteps(history, **steps));
        for (const HistoryData::Range& step : figures.data.lanes[0]) {
            if (asker.scope().steps && asker.scope().steps->contains(step.step))
                figures.scope = {figures.scope ? figures.scope->first : step.entries.first, step.entries.last};
        }
    }
    if (const auto& time = asker.scope().time; time && history.device().hasTimes)
        figures.scope = {history.indexAt(time->begin - 1), history.indexAt(time->end - 1)};
    addLanesOfAnnotations(figures.data);
    OPLENS_LET(leaks, asker.table(tables::memoryLeaks, task, ofDevice));
    for (const TableRow& leak : leaks->rows())
        figures.leaks << leak.text(tables::memoryLeaks.name);
    return figures;
}

TablePtr withReadableNames(const Table& table, bool namesCategories)
{
    auto copy = std::make_shared<Table>(table.columns());
    copy->setNote(table.note());
    for (const TableRow& row : table.rows()) {
        copy->addRow(row);
        if (namesCategories || !row.has(columns::name))
            copy->set(row.index(), columns::name,
                      copy->worded(namesCategories ? titleOfCategory(row[columns::name].text())
                                                   : Tr::tr("(no source line)")));
        if (row.has(columns::memoryCategory))
            copy->set(row.index(), columns::memoryCategory,
                      copy->worded(titleOfCategory(row[columns::memoryCategory].text())));
    }
    return copy;
}

} // namespace oplens
