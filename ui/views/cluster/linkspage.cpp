#include "ui/views/cluster/linkspage.h"

#include "core/base/sentences.h"
#include "ui/kit/charts/heatmap.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/session/asker.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"
#include "ui/views/common/scoping.h"

#include <QComboBox>

namespace oplens {

LinksPage::LinksPage(Session& session)
    : View(session)
    , m_type(makeChoiceBox("linkType", tr("Type of link")))
    , m_sentence(makeSentence("linkSentence"))
    , m_map(new HeatMap(tr("Bandwidth of each link")))
    , m_table(new SortedTable(session.services().config, tr("Links")))
{
    m_table->setObjectName("linkTable");
    m_place = new Placeholder(
        inSplitter(Qt::Vertical, {{chartCard(m_sentence, m_map, {m_type}), 5}, {tableCard(m_table), 3}}));
    declare({m_place});
    setFocusProxy(m_map);

    connect(m_type, &QComboBox::activated, this, &LinksPage::invalidate);
    connect(m_map, &HeatMap::chosen, this, [this](int row, int column) {
        m_table->selectRow(m_links->rowAt({row, column}));
    });
    connect(m_table, &TableView::picked, this, [this] {
        const auto row = m_table->currentRow();
        m_map->setChosen(row ? m_links->cells[*row] : std::nullopt);
    });
    connect(m_map, &HeatMap::activated, this, [this](int row, int column) { openRank(m_links->rowAt({row, column})); });
    connect(m_table, &TableView::rowActivated, this, &LinksPage::openRank);
}

void LinksPage::reveal(const Destination& destination)
{
    m_wantedRank = destination.name;
    m_type->setCurrentIndex(0);
    invalidate();
}

void LinksPage::refresh()
{
    m_job.start(
        [asker = Asker(session()).bySteps().allRanks(), type = m_type->currentData().toString()](Task& task) {
            return asker.table("cluster_hccl", task, {.table = "links"}).map([&](const TablePtr& links) {
                return LinkMap(links, type, asker.settings().number("advice.imbalance_percent"));
            });
        },
        [this](Result<LinkMap> links) {
            if (!links || links->rows.empty())
                return links ? m_place->showMessage(tr("No links"), links->sentence)
                             : m_place->showError(tr("No links"), links.error());
            m_links = std::move(*links);
            showLinks();
        });
}

void LinksPage::showLinks()
{
    QList<std::pair<QString, QVariant>> types{{tr("All types"), {}}};
    for (const QString& type : m_links->types.size() > 1 ? m_links->types : QStringList())
        types.emplace_back(type, type);
    offerChoices(*m_type, types);
    m_place->showContent();
    m_sentence->setText(
        sentencesOf({m_links->sentence, session().scope().time ? wholeRunNote(session().scope()) : QString()}));
    const std::vector<HeatCell> marked = m_links->map.marked;
    m_map->setData(std::move(m_links->map));
    m_table->setRows({m_links->links, m_links->rows},
                     {"cluster_links",
                      {"rank_id", "src_dst", "link_type", "band_width", "communication_size", "communication_cost"},
                      {},
                      "cluster_hccl"});

    std::vector<std::uint32_t> wanted;
    std::ranges::copy_if(m_links->rows, std::back_inserter(wanted), [this](std::uint32_t row) {
        return !m_wantedRank.isEmpty() && Cells(*m_links->links, row).shown(u"rank_id") == m_wantedRank;
    });
    std::ranges::stable_partition(
        wanted, [&](std::uint32_t row) { return std::count(marked.begin(), marked.end(), m_links->cells[row]) > 0; });
    if (!wanted.empty()) {
        m_table->selectRow(wanted.front());
        m_map->setChosen(m_links->cells[wanted.front()]);
    }
}

void LinksPage::openRank(std::optional<std::uint32_t> row)
{
    if (row)
        emit session().navigationRequested(
            {.view = "cluster", .analyser = "cluster_hccl", .name = Cells(*m_links->links, *row).shown(u"rank_id")});
}

} // namespace oplens
