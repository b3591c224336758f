#include "ui/views/memory/momentpanel.h"

#include "core/analysis/tables/memory.h"
#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"
#include "ui/views/memory/memoryflame.h"
#include "ui/views/memory/segmentmap.h"

namespace oplens {
namespace {

/// A section that is a table.
struct MemoryListing {
    TableName declared;
    TableView::Layout layout;
    QString title = {}; ///< Without one, it is of the moment.
    QString sentence = {};

    static MemoryListing of(const QString& section)
    {
        if (const auto& of = tables::memoryLeaks; section == of.table)
            return {
                of,
                {"memory_leaks", {of.name, of.bytesPerStep, of.growthBytes, of.bytes, of.steps}},
                MomentPanel::tr("Leaks"),
                MomentPanel::tr(
                    "These source lines hold more memory at the end of every step than at the end of the one before.")};
        if (const auto& of = tables::failedAllocations; section == of.table)
            return {of,
                    {"memory_failures",
                     {of.name, of.requestedBytes, of.verdict, of.freeBytes, of.largestFreeBytes, of.deviceFreeBytes},
                     {of.privateFreeBytes, of.activeBytes, of.reservedBytes, of.time, of.entry, of.step}},
                    MomentPanel::tr("Failed requests")};
        if (const auto& of = tables::memorySteps; section == of.table)
            return {
                of,
                {"memory_steps", {of.step, of.startBytes, of.peakBytes, of.endBytes, of.growthBytes}, {}, {}, of.step},
                MomentPanel::tr("Memory by step")};
        if (const auto& of = tables::memoryAnnotations; section == of.table)
            return {
                of,
                {"memory_annotations", {of.name, of.start, of.duration, of.peakBytes, of.growthBytes}, {}, of.analyser},
                MomentPanel::tr("Annotations")};
        const auto& of = tables::memoryBlocks;
        if (section == "block")
            return {of,
                    {"memory_allocations",
                     {of.name, of.bytes, of.category, of.operatorName, of.allocatedAt},
                     {of.freedAt, of.step}}};
        if (section == "category")
            return {of, {"memory_categories", {of.name, of.bytes, of.percent, of.count}}};
        return {of,
                {"memory_sources", {of.name, of.bytes, of.percent, of.count, of.category}, {of.operatorName, of.step}}};
    }
};

QString gapsInWords(const TableRow& state)
{
    const auto& of = tables::allocatorState;
    return sentencesOf(
        {MomentPanel::tr("Of %1 in %n segment(s), %2 is unused, and the largest gap is %3.", nullptr,
                         static_cast<int>(state.integer(of.segments)))
             .arg(state.shown(of.reservedBytes), state.shown(of.freeBytes), state.shown(of.largestFreeBytes)),
         MomentPanel::tr("That is %1 fragmentation, and empty_cache() would give back %2.")
             .arg(state.shown(of.fragmentation), state.shown(of.releasableBytes)),
         state.integer(of.privateBytes) > 0 ? MomentPanel::tr("Private pools hold %1, of which %2 is unused.")
                                                  .arg(state.shown(of.privateBytes), state.shown(of.privateFreeBytes))
                                            : QString()});
}

} // namespace

struct MomentPanel::Content {
    QString section;
    TablePtr state = {};
    TablePtr rows = {};
    TablePtr segments = {};
    std::optional<MemoryFlame::Data> flame = {};
    std::optional<snapshot::Layout> layout = {};

    static Result<Content> of(const Asker& asker, const QString& section, const snapshot::History& history,
                              snapshot::Index moment, Task& task)
    {
        Query query{.within = {{columns::deviceName, Filter::In, {history.device().name}},
                               {columns::entry, Filter::In, {QString::number(moment)}}}};
        OPLENS_LET(state, asker.wholeRun().table(tables::allocatorState, task, query));
        Content content{section, state};
        if (section == tables::allocatorSegments.table) {
            OPLENS_LET(segments, asker.wholeRun().table(tables::allocatorSegments, task, query));
            content.segments = segments;
            content.layout = snapshot::LayoutCursor(history).layoutAt(moment);
        } else if (section == tables::memoryFlame.table) {
            OPLENS_LET(nodes, asker.wholeRun().table(tables::memoryFlame, task, query));
            content.flame = MemoryFlame::Data::of(*nodes, asker.scope().search);
        } else {
            const MemoryListing listing = MemoryListing::of(section);
            query.groupBy = listing.title.isEmpty() ? section : QString();
            OPLENS_LET(rows, asker.table(listing.declared, task, query));
            content.rows = withReadableNames(*rows, section == "category");
        }
        return content;
    }
};

MomentPanel::MomentPanel(Session& session, QWidget* aside)
    : m_session(session)
    , m_sections(named("memorySections", new Segments({{"source", tr("Source lines")},
                                                       {"category", tr("Categories")},
                                                       {"block", tr("Blocks")},
                                                       {tables::memoryFlame.table, tr("Flame graph")},
                                                       {tables::allocatorSegments.table, tr("Segments")},
                                                       {tables::failedAllocations.table, tr("Failures")},
                                                       {tables::memoryLeaks.table, tr("Leaks")},
                                                       {tables::memorySteps.table, tr("Steps")},
                                                       {tables::memoryAnnotations.table, tr("Annotations")}})))
    , m_title(named("momentTitle", makeHeading()))
    , m_sentence(makeSentence("momentSentence"))
    , m_table(named("momentTable", new SortedTable(session.services().config, tr("Live blocks"))))
    , m_flame(new MemoryFlame)
    , m_map(new SegmentMap)
    , m_place(new Placeholder(inColumn({{m_table, 1}, {m_flame, 1}, mapWithItsTable()})))
{
    m_sections->markAsSections();
    declare({inRow({m_sections, {}}),
             {inSplitter(Qt::Horizontal, {{titledCard(m_title, m_sentence, m_place), 5}, {aside, 3}}), 1}});
    m_flame->hide();
    m_map->hide();
    connect(m_sections, &Segments::chosen, this, &MomentPanel::ask);
    connect(m_map, &SegmentMap::chosen, this, [this](quint32 allocation) { emit allocationChosen(allocation, false); });
    connect(m_table, &TableView::rowActivated, this, [this](std::uint32_t row) { followRow(row, true); });
    connect(m_table, &TableView::picked, this, [this] {
        if (const auto row = m_table->currentRow())
            followRow(*row, false);
    });
}

Block MomentPanel::mapWithItsTable()
{
    return Block::showing({m_map, 1}, [this] {
        const auto& of = tables::allocatorSegments;
        ViewContent content = Block(m_map).content();
        if (m_segments)
            content.parts.push_back(
                {tr("Segments"),
                 {},
                 ShownTable{m_segments,
                            allRowsOf(*m_segments),
                            {of.address, of.bytes, of.freeBytes, of.largestFreeBytes, of.blocks, of.isPrivate},
                            0,
                            of.analyser}});
        return content;
    });
}

void MomentPanel::showMoment(const SnapshotFigures& figures, snapshot::Index moment)
{
    m_history = figures.data.history;
    m_origin = figures.data.origin;
    m_peak = figures.data.peak;
    m_moment = moment;
    QStringList offered{"source", "category", "block", tables::memoryFlame.table, tables::allocatorSegments.table};
    for (const auto& [declared, exists] :
         {std::pair<TableName, bool>(tables::failedAllocations, !m_history->failures().empty()),
          {tables::memoryLeaks, !figures.leaks.isEmpty()},
          {tables::memorySteps, figures.hasSteps},
          {tables::memoryAnnotations, !m_history->device().annotations.empty()}}) {
        if (exists)
            offered << declared.table;
    }
    m_sections->offerOnly(offered);
    ask();
}

void MomentPanel::setSelected(std::optional<snapshot::AllocationId> allocation)
{
    m_map->setSelected(allocation);
}

void MomentPanel::ask()
{
    if (!m_history)
        return;
    m_job.start([asker = Asker(m_session), section = m_sections->current(), history = m_history,
                 moment = m_moment](Task& task) { return Content::of(asker, section, *history, moment, task); },
                [this](Result<Content> content) {
                    if (content)
                        present(std::move(*content));
                    else
                        m_place->showError(tr("No allocations"), content.error());
                });
}

void MomentPanel::present(Content content)
{
    const auto& of = tables::allocatorState;
    const TableRow state(*content.state, 0);
    const bool isFailure = std::ranges::binary_search(m_history->failures(), m_moment);
    const QString moment = m_moment == m_history->end() ? tr("At the end")
                         : m_moment == m_peak           ? tr("At the peak")
                         : isFailure                    ? tr("When the request failed")
                         : m_moment < 0                 ? tr("At the start")
                         : state.has(of.time) ? tr("At %1").arg(formatTime(state.integer(of.time) - m_origin, 1000))
                                              : tr("At entry %1").arg(m_moment);
    const MemoryListing listing = MemoryListing::of(content.section);
    m_title->setText(!listing.title.isEmpty()
                         ? listing.title
                         : tr("%1: %2 in %n allocation(s)", nullptr, static_cast<int>(state.integer(of.allocations)))
                               .arg(moment, state.shown(of.activeBytes)));
    m_sentence->setText(content.layout                  ? gapsInWords(state)
                        : content.section == "category" ? tr("Categories are guessed from the stacks.")
                                                        : listing.sentence);
    m_sentence->setVisible(!m_sentence->text().isEmpty());
    m_table->setVisible(content.rows != nullptr);
    m_flame->setVisible(content.flame.has_value());
    m_map->setVisible(content.layout.has_value());
    m_segments = content.segments;
    m_place->showContent();
    if (content.flame)
        return m_flame->setData(std::move(*content.flame));
    if (content.layout)
        return m_map->setSegments(m_history, std::move(*content.layout),
                                  isFailure ? m_history->device().entries[m_moment].size : 0);
    if (content.rows->rowCount() == 0 && !m_session.scope().search.text.isEmpty())
        return m_place->showNoMatch();
    m_table->setRows({content.rows, allRowsOf(*content.rows), {}, m_origin},
                     withoutBlankColumns(listing.layout, *content.rows));
}

void MomentPanel::followRow(std::uint32_t index, bool isActivated)
{
    const TableRow row(*m_table->content().table, index);
    const auto& ofRange = tables::memorySteps;
    if (const auto allocation = row[tables::memoryBlocks.allocation].integer())
        emit allocationChosen(static_cast<quint32>(*allocation), isActivated);
    else if (const auto entry = row[columns::entry].integer())
        emit momentChosen(static_cast<qint32>(*entry));
    else
        emit entriesChosen(static_cast<qint32>(row.integer(ofRange.firstEntry)),
                           static_cast<qint32>(row.integer(ofRange.lastEntry)));
}

} // namespace oplens
