#include "ui/views/timeline/areapage.h"

#include "core/analysis/tables/steps.h"
#include "core/analysis/tables/timeline.h"
#include "core/base/units.h"
#include "ui/kit/tables/sortedtable.h"

#include <QHeaderView>
#include <QMenu>

namespace oplens {

AreaPage::AreaPage(ConfigManager& config, const Scene& scene, QLayout* buttons)
    : m_scene(scene)
    , m_title(named("areaTitle", new ElidedLabel(TextStyle::Heading)))
    , m_grouping(new Segments({{"name", tr("Name")}, {"class", tr("Class")}, {"module", tr("Module")}}))
    , m_facts(new FactColumn)
    , m_table(named("areaTable", new SortedTable(config, tr("Selected area"))))
{
    setObjectName("areaPage");
    m_table->verticalHeader()->setMinimumSectionSize(0);
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
    m_grouping->setAccessibleName(tr("Total the area by"));
    QToolButton* exporter = named("exportArea", makeToolButton(tr("Export") + " ▾", ""));
    auto* menu = new QMenu(exporter);
    exporter->setMenu(menu);
    exporter->setPopupMode(QToolButton::InstantPopup);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        addExportActions(*menu, *m_table);
    });
    declare({Block::holding(makeRow({{m_title, 1}, m_grouping, exporter, buttons}), {}),
             {inRow({{makeScrollArea(makeColumn({m_facts})), 1}, {m_table, 2}}, gutter), 1}},
            2);
    connect(m_grouping, &Segments::chosen, this, &AreaPage::total);
    connect(m_facts, &FactColumn::followed, this, &AreaPage::followed);
    connect(m_table, &TableView::rowActivated, this, &AreaPage::openRow);
}

void AreaPage::setArea(const std::optional<Area>& area)
{
    m_job.cancel();
    m_area = area;
    m_parts = area ? m_scene.partsOf(*area) : std::vector<AreaPart>();
    if (!area)
        return;
    int tracks = 0;
    for (const AreaPart& part : m_parts)
        tracks += static_cast<int>(part.items.size());
    m_title->setText(
        tr("%1 on %n track(s), from %2", nullptr, tracks)
            .arg(formatDuration(area->time.length()),
                 formatTime(area->time.begin - m_scene.origin(), std::max<Nanos>(area->time.length() / 100, 1))));
    total();
}

void AreaPage::total()
{
    m_partsOfRows.clear();
    m_table->setEnabled(false); // Its rows are of the area before.
    m_job.start(std::bind_front(AreaFacts::of, m_parts, m_grouping->current()), [this](const Result<AreaFacts>& facts) {
        if (!facts)
            return m_facts->setFacts({{{}, facts.error().message}});
        constexpr auto& of = tables::area;
        const bool isByName = m_grouping->current() == "name";
        const bool isNested = isByName && std::ranges::any_of(facts->totals->rows(), [&](const TableRow& row) {
                                  return row.integer(of.total) != row.integer(of.self);
                              });
        Fields shown{of.name, AreaFacts::part, of.count, of.total, of.self, of.percent};
        if (!isNested) // Then the two are the same.
            shown.removeOne(isByName ? of.self : of.total);
        m_partsOfRows = facts->partsOfRows;
        m_table->setEnabled(true);
        m_table->setRows(
            {facts->totals, facts->rows, Sort{shown.contains(of.self) ? of.self : of.total}, 0, of.shortName},
            {"area", shown, {of.longest}, of.analyser});
        m_facts->setFacts(factsOfDevices(*facts));
    });
}

Facts AreaPage::factsOfDevices(const AreaFacts& facts) const
{
    const auto share = [](const AreaFacts::Device& device, Nanos time) {
        return formatDuration(time) + " · " + formatPercent(device.percent(time));
    };
    Facts all;
    if (facts.devices.size() != 1) {
        for (const AreaFacts::Device& device : facts.devices)
            all.push_back(
                {device.title,
                 tr("busy %1, idle %2").arg(share(device, device.busy()), formatDuration(device.times.idle))});
        if (all.empty())
            all = {{tr("Start"), formatTime(m_area->time.begin - m_scene.origin())},
                   {tr("End"), formatTime(m_area->time.end - m_scene.origin())},
                   {tr("Duration"), formatTime(m_area->time.length())}};
        return all;
    }
    const AreaFacts::Device& device = facts.devices.front();
    all.push_back({tr("Device busy"), share(device, device.busy())});
    if (device.times.communication > 0)
        all.push_back({tr("Only communicating"), share(device, device.times.communication)});
    all.push_back({tr("Device idle"), share(device, device.times.idle)});
    if (device.percent(device.times.idle) >= 1)
        std::ranges::move(factsOfIdling(facts, rankOf(m_parts.front())), std::back_inserter(all));
    return all;
}

Facts AreaPage::factsOfIdling(const AreaFacts& facts, int rank) const
{
    if (!facts.idleCauses || !facts.idleGaps || facts.idleCauses->rowCount() == 0 || facts.idleGaps->rowCount() == 0
        || !m_scene.isLoaded(rank))
        return {};
    constexpr auto& of = tables::idleGaps;
    const TableRow cause = (*facts.idleCauses)[0];
    const TableRow gap = (*facts.idleGaps)[0];
    const Interval time =
        m_scene.onAxis(rank, {gap.integer(of.start), gap.integer(of.start) + gap.integer(of.duration)});
    Facts all{
        {tr("Main cause"), cause.shown(tables::idleCauses.reason) + " · " + cause.shown(tables::idleCauses.percent)}};
    if (time != m_area->time)
        all.push_back({tr("Longest gap"), gap.shown(of.duration), Area{time, m_area->rows}});
    for (const Field& field : {of.name, of.waitedIn, of.frame}) {
        if (field == of.name || gap.text(field) != gap.text(of.name))
            all.push_back({Column(field).title, gap.text(field)});
    }
    return all;
}

int AreaPage::rankOf(const AreaPart& part) const
{
    return part.content == (m_scene.isLoaded(Scene::baseline) ? m_scene.ranks.at(Scene::baseline).content : nullptr)
             ? Scene::baseline
             : part.content->id;
}

void AreaPage::openRow(std::uint32_t row)
{
    if (row >= m_partsOfRows.size())
        return;
    const AreaPart& part = m_parts[m_partsOfRows[row]];
    const int rank = rankOf(part);
    const auto longest = static_cast<SliceId>((*m_table->content().table)[row].integer(tables::area.slice));
    // A live rank has gone on since.
    if (const auto slice = m_scene.isLoaded(rank)
                             ? m_scene.contentOf(rank).trace().sameSlice(part.content->trace(), longest)
                             : std::nullopt)
        emit followed(Pick{rank, *slice});
}

QString AreaPage::asText() const
{
    constexpr int mostRows = 10;
    QString text = m_title->text() + '\n' + m_facts->asText();
    const QAbstractItemModel& model = *m_table->model();
    for (int row = -1; row < std::min(model.rowCount(), mostRows); ++row) {
        QStringList cells;
        for (int column = 0; column < model.columnCount(); ++column)
            cells << (row < 0 ? model.headerData(column, Qt::Horizontal) : model.index(row, column).data()).toString();
        text += cells.join('\t') + '\n';
    }
    return text;
}

} // namespace oplens
