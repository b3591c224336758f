#include "ui/kit/widgets/tile.h"

#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"

namespace oplens {

Tile::Tile(const QString& name, QWidget* extra)
    : m_title(new ElidedLabel(TextStyle::Muted, " "))
    , m_figure(new ElidedLabel(TextStyle::Figure, "…"))
    , m_detail(new ElidedLabel(TextStyle::Muted, " "))
{
    m_figure->setObjectName(name);
    QBoxLayout* heading = makeRow({{m_title, 1}});
    if (extra)
        heading->addWidget(extra);
    m_title->setMinimumHeight(m_title->fontMetrics().height() + 8);
    setLayout(makeColumn({makeCard(makeColumn({heading, m_figure, m_detail}, 2))}));
}

void Tile::showFigure(const QString& title, const QString& figure, const QString& detail)
{
    m_title->setText(title);
    m_figure->setText(figure);
    m_figure->setAccessibleDescription(title);
    m_detail->setText(detail);
}

Tile::Figure Tile::figure() const
{
    return {m_title->text(), m_figure->text(), m_detail->text()};
}

} // namespace oplens
