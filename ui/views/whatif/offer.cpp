#include "ui/views/whatif/offer.h"

#include "core/analysis/replay/target.h"
#include "core/analysis/tables/operators.h"
#include "core/analysis/tables/replay.h"
#include "ui/kit/theme/theme.h"

#include <QMenu>

namespace oplens {
namespace {

/// Empty if the row names nothing.
QString targetOfRow(const TableRow& row)
{
    if (row.table().find(tables::typicalPath.change))
        return row.text(tables::typicalPath.change);
    for (const Field& field : {tables::modules.path, tables::stepCosts.cause, columns::name}) {
        if (const QString name = row.text(field); !name.isEmpty() && !name.startsWith('('))
            return replay::Target{replay::Target::Named, name}.text();
    }
    return {};
}

} // namespace

void offerWhatIf(QMenu& menu, const Tabular& table, Session& session)
{
    constexpr qsizetype most = 8;
    const TablePtr rows = table.shownTable().table;
    if (!rows || std::ranges::count(rows->columns(), Quantity::Duration, &Column::quantity) == 0)
        return;
    QStringList changes;
    for (const std::uint32_t row : table.selectedRows()) {
        if (const QString target = targetOfRow((*rows)[row]); !target.isEmpty() && changes.size() < most)
            changes << target + "=0.5";
    }
    if (changes.isEmpty())
        return;
    menu.addAction(icon("what_if"), Tr::tr("What If This Were &Faster?"), &session,
                   [&session, changes] { session.jump({.view = "what_if", .name = changes.join('\n')}); })
        ->setObjectName("whatIf");
    menu.addSeparator();
}

} // namespace oplens
