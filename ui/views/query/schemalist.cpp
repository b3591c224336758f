#include "ui/views/query/schemalist.h"

#include "core/base/escaping.h"
#include "ui/kit/widgets/controls.h"
#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"

#include <QLineEdit>
#include <QTreeWidget>

namespace oplens {

SchemaList::SchemaList()
    : m_filter(named("schemaFilter", new QLineEdit))
    , m_tree(named("schema", new QTreeWidget))
{
    m_filter->setPlaceholderText(tr("Find a table or column"));
    m_filter->setAccessibleName(m_filter->placeholderText());
    m_filter->setClearButtonEnabled(true);
    m_tree->setAccessibleName(tr("Tables and columns"));
    m_tree->setHeaderHidden(true);
    m_tree->setIndentation(14);
    m_tree->setUniformRowHeights(true);
    m_tree->setExpandsOnDoubleClick(false);
    m_tree->setStyleSheet("QTreeWidget::item { padding: 2px 0; }");
    setLayout(makeColumn({m_filter, {m_tree, 1}}));
    connect(m_filter, &QLineEdit::textChanged, this, &SchemaList::applyFilter);
    connect(m_tree, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
        emit(item->parent() ? columnChosen(item->text(0)) : tableChosen(item->text(0)));
    });
}

void SchemaList::setTables(const std::vector<sql::TableInfo>& tables)
{
    m_tree->clear();
    for (const sql::TableInfo& table : tables) {
        if (table.isVariant || table.origin == sql::TableInfo::Schema)
            continue;
        QStringList groupings;
        for (const sql::TableInfo& other : tables) {
            if (other.isVariant && other.name.startsWith(table.name + "_by_"))
                groupings << other.name;
        }
        QStringList lines{table.description, tr("Double-click to see its rows.")};
        if (groupings.size() > 1)
            lines.insert(1, tr("Grouped otherwise: %1").arg(groupings.mid(1).join(", ")));
        auto* item = new QTreeWidgetItem(m_tree, {table.name});
        item->setToolTip(0, plainToolTip(lines.join('\n')));
        QFont strong = m_tree->font();
        strong.setWeight(table.origin == sql::TableInfo::Events ? QFont::DemiBold : QFont::Normal);
        item->setFont(0, strong);
        for (const Column& column : table.columns())
            (new QTreeWidgetItem(item, {column.name}))
                ->setToolTip(0,
                             plainToolTip((titleWithUnit(column.title, column.unit()) + '\n' + column.help).trimmed()));
    }
    applyFilter();
}

void SchemaList::applyFilter()
{
    const QString wanted = m_filter->text().trimmed();
    const auto matches = [&wanted](const QTreeWidgetItem* item) {
        return item->text(0).contains(wanted, Qt::CaseInsensitive);
    };
    for (int place = 0; place < m_tree->topLevelItemCount(); ++place) {
        QTreeWidgetItem* table = m_tree->topLevelItem(place);
        bool hasMatch = false;
        for (int column = 0; column < table->childCount(); ++column) {
            hasMatch |= matches(table->child(column));
            table->child(column)->setHidden(!matches(table) && !matches(table->child(column)));
        }
        table->setHidden(!matches(table) && !hasMatch);
        table->setExpanded(wanted.isEmpty() ? place == 0 : !matches(table));
    }
}

} // namespace oplens
