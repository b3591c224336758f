#include "ui/views/memory/memoryrankspage.h"

#include "core/analysis/tables/memory.h"
#include "core/base/sentences.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"
#include "ui/views/memory/snapshotfigures.h"

namespace oplens {
namespace {

Fields fieldsOfRankMemory()
{
    Fields fields{columns::rank, columns::deviceName, tables::memoryPeaks.peakBytes,
                  tables::memoryPeaks.peakReservedBytes, tables::failedAllocations.verdict};
    std::ranges::copy(columns::categoryBytes, std::back_inserter(fields));
    return fields;
}

struct MemoryOfRanks {
    std::shared_ptr<Table> table;

    /// One rank after the other, so that they need not fit in memory together, and some may lack a snapshot.
    static Result<MemoryOfRanks> of(const Asker& asker, Task& task)
    {
        const Fields fields = fieldsOfRankMemory();
        MemoryOfRanks all{std::make_shared<Table>(Table::ofFields({fields.begin(), fields.end()}))};
        for (const int rank : asker.scope().ranks) {
            const Status added = all.add(asker.in({{rank}, asker.scope().steps}), task);
            if (!added && added.error().code != ErrorCode::MissingData)
                return fail(added.error());
        }
        if (all.table->rowCount() == 0)
            return missingData(Tr::tr("Nothing was allocated or released in this scope."));
        return all;
    }

    Status add(const Asker& asker, Task& task)
    {
        OPLENS_TRY(asker.table(tables::memoryStack, task)); // Only a snapshot has categories.
        OPLENS_LET(peaks, asker.table(tables::memoryPeaks, task));
        OPLENS_LET(categories, asker.table(tables::memoryBlocks, task, {.groupBy = "category"}));
        OPLENS_LET(failed, asker.table(tables::failedAllocations, task));
        for (const TableRow& peak : peaks->rows()) {
            const std::size_t row = table->rowCount();
            const auto isOfDevice = [&peak](const TableRow& other) {
                return other[columns::deviceName].text() == peak[columns::deviceName].text();
            };
            table->addRow(peak);
            table->set(row, columns::rank, asker.scope().ranks.front());
            for (const TableRow& part : categories->rows()) {
                if (const auto category = snapshot::categoryNamed(part[columns::name].text());
                    category && isOfDevice(part))
                    table->set(row, columns::categoryBytes[static_cast<std::size_t>(*category)],
                               part[tables::memoryBlocks.bytes]);
            }
            for (const TableRow& failure : failed->rows()) {
                if (isOfDevice(failure))
                    table->set(row, tables::failedAllocations.verdict, failure[tables::failedAllocations.verdict]);
            }
        }
        return {};
    }
};

QString placeOfPeak(const TableRow& row)
{
    return Tr::tr("%1 of rank %2").arg(row.text(columns::deviceName), row.shown(columns::rank));
}

QString peaksInWords(const Table& table)
{
    constexpr qsizetype mostNamed = 4;
    const Field& peak = tables::memoryPeaks.peakBytes;
    const auto [lowest, highest] =
        std::ranges::minmax(table.rows(), {}, [&](const TableRow& row) { return row.integer(peak); });
    QStringList failed;
    for (const TableRow& row : table.rows()) {
        if (row.has(tables::failedAllocations.verdict))
            failed << placeOfPeak(row);
    }
    return sentencesOf(
        {failed.isEmpty() ? Phrase()
         : failed.size() <= mostNamed
             ? Tr::tr("Memory ran out on %1.").arg(failed.join(", "))
             : Tr::tr("Memory ran out on %1 of %2 devices.").arg(failed.size()).arg(table.rowCount()),
         lowest.integer(peak) == highest.integer(peak)
             ? Tr::tr("The peak is %1 on each device.").arg(highest.shown(peak))
             : Tr::tr("The highest peak is %1, on %2. The lowest is %3, on %4.")
                   .arg(highest.shown(peak), placeOfPeak(highest), lowest.shown(peak), placeOfPeak(lowest))});
}

ChartData chartOfPeaks(const Table& table)
{
    ChartData chart;
    chart.quantity = Quantity::Bytes;
    const std::vector<TableRow> rows = table.rows();
    const bool hasOneDeviceEach =
        std::ranges::adjacent_find(rows, {}, [](const TableRow& row) { return row.integer(columns::rank); })
        == rows.end();
    for (const TableRow& row : rows)
        chart.bars.push_back(
            {hasOneDeviceEach ? row.shown(columns::rank) : placeOfPeak(row), {}, linesOf(row, fieldsOfRankMemory())});
    for (std::size_t place = 0; place < columns::categoryBytes.size(); ++place) {
        if (hasFigures(table, columns::categoryBytes[place]))
            addSeries(chart, table, columns::categoryBytes[place],
                      hueOfCategory(static_cast<snapshot::Category>(place)));
    }
    return chart;
}

} // namespace

MemoryRanksPage::MemoryRanksPage(Session& session)
    : View(session)
    , m_sentence(makeSentence("rankMemorySentence"))
    , m_chart(new ChartWidget(tr("Peak by rank and device")))
    , m_table(named("rankMemoryTable", new SortedTable(session.services().config, tr("Peaks"))))
    , m_place(new Placeholder(inSplitter(Qt::Vertical, {{chartCard(m_sentence, m_chart), 1}, {tableCard(m_table), 1}})))
{
    declare({m_place});
    setFocusProxy(m_table);
    connect(m_chart, &ChartWidget::chosen, this, [this](int bar) { m_table->selectRow(bar); });
    connect(m_chart, &ChartWidget::activated, this, &MemoryRanksPage::open);
    connect(m_table, &TableView::rowActivated, this, &MemoryRanksPage::open);
}

void MemoryRanksPage::refresh()
{
    m_job.start([asker = Asker(session()).allRanks()](Task& task) { return MemoryOfRanks::of(asker, task); },
                [this](const Result<MemoryOfRanks>& ranks) {
                    if (!ranks)
                        return m_place->showError(tr("No allocations"), ranks.error());
                    const Table& table = *ranks->table;
                    m_place->showContent();
                    m_sentence->setText(peaksInWords(table), tr("Double-click one to see its history."));
                    m_chart->setData(chartOfPeaks(table));
                    m_table->setRows({ranks->table, allRowsOf(table)},
                                     withoutBlankColumns(
                                         {"memory_ranks", fieldsOfRankMemory(), {}, {}, columns::deviceName}, table));
                });
}

void MemoryRanksPage::open(std::uint32_t row)
{
    const TableRow peak(*m_table->content().table, row);
    Scope scope = session().scope();
    scope.ranks = {static_cast<int>(peak.integer(columns::rank))};
    session().jump({.view = "memory", .analyser = "snapshot", .name = peak.text(columns::deviceName)}, scope);
}

} // namespace oplens
