#include "ui/kit/widgets/factlist.h"

#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"

namespace oplens {

FactList::FactList(int columns)
    : m_columns(columns)
    , m_grid(new QGridLayout(this))
{
    m_grid->setContentsMargins({});
    m_grid->setHorizontalSpacing(gutter);
    m_grid->setVerticalSpacing(4);
    for (int column = 0; column < columns; ++column)
        m_grid->setColumnStretch(2 * column + 1, 1);
}

void FactList::setFacts(const Facts& facts)
{
    constexpr int widestTitle = 150;
    constexpr int longestValue = 2000;
    if (std::exchange(m_facts, facts) == facts) // As with most updates of a live job.
        return;
    clearLayout(m_grid);
    const int rows = (static_cast<int>(facts.size()) + m_columns - 1) / m_columns;
    for (int index = 0; index < facts.size(); ++index) {
        const auto& [title, value] = facts[index];
        m_grid->addWidget(makeLabel(fontMetrics().elidedText(title, Qt::ElideRight, widestTitle), TextStyle::Muted),
                          index % rows, index / rows * 2, Qt::AlignTop);
        m_grid->addWidget(makeParagraph(value.left(longestValue)), index % rows, index / rows * 2 + 1);
    }
}

} // namespace oplens
