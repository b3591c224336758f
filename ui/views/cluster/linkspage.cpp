#include "ui/views/cluster/linkspage.h"

#include "core/analysis/tables/mindinsight/cluster.h"
#include "core/base/sentences.h"
#include "ui/kit/charts/heatmap.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/session/asker.h"
#include "ui/views/cluster/moments.h"
#include "ui/views/common/cards.h"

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
            return asker.table(tables::hcclLinks, task).map([&](const TablePtr& links) {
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
    m_sentence->setText(sentencesOf({m_links->sentence, timeRangeNote(session().scope())}));
    const auto& of = tables::hcclLinks;
    m_map->setData(std::move(m_links->map));
    m_table->setRows({m_links->links, m_links->rows},
                     {"cluster_links",
                      {of.rankId, of.srcDst, of.linkType, of.bandWidth, of.communicationSize, of.communicationCost},
                      {},
                      of.analyser});

    std::optional<std::uint32_t> wanted;
    for (const std::uint32_t row : m_links->rows) {
        const TableRow link(*m_links->links, row);
        if (link.shown(of.rankId) == m_wantedRank && (!wanted || link.flag(of.isSlow)))
            wanted = row;
    }
    if (wanted) {
        m_table->selectRow(wanted);
        m_map->setChosen(m_links->cells[*wanted]);
    }
}

void LinksPage::openRank(std::optional<std::uint32_t> row)
{
    if (row)
        session().jump({.view = "cluster",
                        .analyser = tables::hcclRanks.analyser,
                        .name = TableRow(*m_links->links, *row).shown(columns::rankId)});
}

} // namespace oplens
