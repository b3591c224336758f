#include "ui/views/timeline/factcolumn.h"

#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"

#include <QAbstractButton>
#include <QKeyEvent>
#include <QPainter>

namespace oplens {
namespace {

/// One line that is shortened to fit.
class FactButton : public QAbstractButton {
public:
    explicit FactButton(const Fact& fact)
        : m_text(fact.text)
    {
        setObjectName(fact.title);
        setAccessibleName(fact.title + ": " + fact.text);
        setToolTip(plainToolTip(fact.text));
        setCursor(Qt::PointingHandCursor);
        setFocusPolicy(Qt::TabFocus);
        setAttribute(Qt::WA_Hover);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }
    QSize sizeHint() const override { return {20, fontMetrics().height()}; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        QFont own = font();
        own.setUnderline(underMouse() || hasFocus());
        painter.setFont(own);
        if (hasFocus())
            painter.fillRect(rect(), theme().selection);
        painter.setPen(theme().accent);
        painter.drawText(rect(), Qt::AlignVCenter | Qt::TextSingleLine, elidedName(fontMetrics(), m_text, width()));
    }

    void keyPressEvent(QKeyEvent* event) override
    {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            return click();
        QAbstractButton::keyPressEvent(event);
    }

private:
    QString m_text;
};

} // namespace

FactColumn::FactColumn()
    : m_grid(new QGridLayout(this))
{
    m_grid->setContentsMargins({});
    m_grid->setHorizontalSpacing(10);
    m_grid->setVerticalSpacing(2);
    m_grid->setColumnStretch(1, 1);
    m_grid->setAlignment(Qt::AlignTop);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

void FactColumn::setFacts(Facts facts)
{
    constexpr int widestTitle = 220;
    constexpr qsizetype longestText = 4000;
    m_facts = std::move(facts);
    std::erase_if(m_facts, [](const Fact& fact) { return fact.text.isEmpty(); });
    clearLayout(m_grid);
    for (int row = 0; Fact & fact : m_facts) {
        fact.text.truncate(longestText);
        m_grid->addWidget(
            makeLabel(fontMetrics().elidedText(fact.title, Qt::ElideRight, widestTitle), TextStyle::Muted), row, 0);
        if (std::holds_alternative<std::monostate>(fact.link)) {
            m_grid->addWidget(new ElidedLabel(TextStyle::Body, fact.text), row++, 1);
            continue;
        }
        auto* button = new FactButton(fact);
        // Queued, since following it replaces the button.
        connect(
            button, &QAbstractButton::clicked, this, [this, link = fact.link] { emit followed(link); },
            Qt::QueuedConnection);
        m_grid->addWidget(button, row++, 1);
    }
    setVisible(!m_facts.empty());
}

QString FactColumn::asText() const
{
    QString text;
    for (const Fact& fact : m_facts)
        text += fact.title + ": " + fact.text + '\n';
    return text;
}

} // namespace oplens
