#include "ui/views/strategy/nodedetails.h"

#include "core/analysis/tables/mindinsight/cluster.h"
#include "ui/kit/widgets/controls.h"
#include "ui/kit/widgets/factlist.h"
#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace oplens {

NodeDetails::NodeDetails()
    : m_name(makeHeading())
    , m_facts(new FactList)
    , m_inputs(makeColumn({}, 0))
    , m_users(makeColumn({}, 0))
    , m_attributes(new FactList)
{
    setObjectName("nodeDetails");
    m_name->setObjectName("nodeName");
    m_place = new Placeholder(makeScrollArea(makeColumn({m_name,
                                                         m_facts,
                                                         makeSection(tr("Inputs"), m_inputs),
                                                         makeSection(tr("Used by"), m_users),
                                                         makeSection(tr("Attributes"), makeColumn({m_attributes})),
                                                         {}},
                                                        gutter)));
    setLayout(makeColumn({makeCard(makeColumn({m_place}))}));
    clear();
}

void NodeDetails::clear()
{
    m_place->showMessage(tr("No operator selected"), tr("Select one to see its inputs and attributes."));
}

void NodeDetails::showNode(const StageGraphs& graphs, std::uint32_t row)
{
    const auto& of = tables::strategyNodes;
    const TableRow node(*graphs.table, row);
    m_name->setText(node.text(of.name).section('/', -1));
    FactList::Facts facts;
    for (const Field& field :
         {of.type, of.scope, of.purpose, of.sharding, of.shape, of.outputDataType, of.parallelGroupRank}) {
        if (node.has(field))
            facts.emplace_back(Column(field).title, node.shown(field));
    }
    if (const QJsonArray groups = QJsonDocument::fromJson(node.text(of.parallelGroup).toUtf8()).array();
        !groups.isEmpty())
        facts.emplace_back(tr("Groups"), QVariant(groups.toVariantList()).toStringList().join(", "));
    m_facts->setFacts(facts);

    listLinks(*m_inputs, graphs, graphs.links[row].inputs, "input");
    listLinks(*m_users, graphs, graphs.links[row].users, "user");

    FactList::Facts attributes;
    const QJsonObject all = QJsonDocument::fromJson(node.text(of.attr).toUtf8()).object();
    for (auto attribute = all.begin(); attribute != all.end(); ++attribute)
        attributes.emplace_back(attribute.key(), attribute->toString());
    m_attributes->setFacts(attributes);
    m_attributes->parentWidget()->setVisible(!attributes.isEmpty());
    m_place->showContent();
}

void NodeDetails::listLinks(QBoxLayout& list, const StageGraphs& graphs, const std::vector<std::uint32_t>& rows,
                            const QString& name)
{
    const auto& of = tables::strategyNodes;
    constexpr std::size_t mostLinks = 40;
    clearLayout(&list);
    list.parentWidget()->setVisible(!rows.empty());
    for (std::size_t place = 0; place < std::min(rows.size(), mostLinks); ++place) {
        const TableRow other(*graphs.table, rows[place]);
        QPushButton* link = makeLink(elidedName(fontMetrics(), other.text(of.name).section('/', -1), 150),
                                     name + QString::number(place));
        link->setToolTip(plainToolTip(linesOf(other, {of.name, of.purpose, of.sharding, of.shape})));
        connect(link, &QPushButton::clicked, this, [this, row = rows[place]] { emit nodeRequested(row); });
        const QString note = other.has(of.purpose) ? other.shown(of.purpose) : other.text(of.sharding);
        list.addLayout(makeRow({link, {new ElidedLabel(TextStyle::Muted, note), 1}}));
    }
    if (rows.size() > mostLinks)
        list.addWidget(
            makeLabel(Tr::tr("and %n more", nullptr, static_cast<int>(rows.size() - mostLinks)), TextStyle::Muted));
}

} // namespace oplens
