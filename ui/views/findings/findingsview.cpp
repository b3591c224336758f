#include "ui/views/findings/findingsview.h"

#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/kit/widgets/tile.h"
#include "ui/views/common/cards.h"

#include <QScrollArea>

namespace oplens {
namespace {

constexpr std::size_t mostFindingCards = 60;
constexpr int findingMarginWidth = 150;

QWidget* gainFigureOf(const Findings::Item& item, std::initializer_list<QWidget*> links)
{
    QBoxLayout* column = makeColumn({}, 0);
    const auto add = [column](QWidget* widget) { column->addWidget(widget, 0, Qt::AlignRight); };
    if (item.gain) {
        add(makeLabel(formatDuration(*item.gain), TextStyle::Figure));
        add(makeLabel(item.gainPercent ? FindingsView::tr("a step · %1").arg(formatPercent(*item.gainPercent))
                                       : FindingsView::tr("a step"),
                      TextStyle::Muted));
    }
    column->addStretch();
    for (QWidget* link : links) {
        if (link)
            add(link);
    }
    auto* margin = new QWidget;
    margin->setLayout(column);
    margin->setMinimumWidth(findingMarginWidth);
    return margin;
}

} // namespace

FindingsView::FindingsView(Session& session)
    : ViewWithoutSearch(session)
    , m_count(new Tile("problemCount"))
    , m_gain(new Tile("totalGain"))
    , m_tiles(makeRow({{m_count, 1}, {m_gain, 1}}, gutter))
    , m_title(makeHeading(tr("What to fix first")))
    , m_sentence(makeSentence("findingsSentence"))
    , m_chart(named("gainChart", new ChartWidget(tr("Estimated gain in each step"))))
    , m_cards(makeColumn({}, 8))
{
    const Block gains =
        inCard(inColumn({m_title, m_sentence, {m_chart, 100}, {}}, 4)).introducedBy(m_sentence).titledBy(m_title);
    m_top = makeRow({{m_tiles, 1}, {gains.widget, 3}}, gutter);
    m_scroll = static_cast<QScrollArea*>(makeScrollArea(makeColumn({m_top, m_cards, {}}, gutter)));
    m_scroll->setObjectName("findingCards");
    m_scroll->setAccessibleName(tr("Findings"));
    m_place = new Placeholder(Block::holding(
        m_scroll, {m_count, m_gain, gains, Block::showing({}, [this] { return ViewContent{m_texts}; })}));
    declare({m_place});
    setFocusProxy(m_scroll);
    m_chart->hide();

    connect(m_chart, &ChartWidget::clicked, this,
            [this](int bar) { m_scroll->ensureWidgetVisible(m_problemCards[bar]); });
    connect(m_chart, &ChartWidget::activated, this,
            [this](int bar) { m_findings.problems[bar].open(this->session()); });
}

void FindingsView::refresh()
{
    Findings::ask(Asker(session()).bySteps().allRanks(), m_job, [this](const Result<Findings>& findings) {
        if (!findings)
            return m_place->showError(tr("No findings"), findings.error());
        m_findings = *findings;
        if (m_findings.problems.empty() && m_findings.remarks.empty() && m_findings.limit.isEmpty())
            return m_place->showMessage(tr("Nothing to fix was found"), m_findings.sentence, "healthy");
        showFindings();
        m_place->showContent();
    });
}

void FindingsView::showFindings()
{
    const std::size_t remarkCount = m_findings.remarks.size();
    m_count->showFigure(tr("Problems"),
                        m_findings.problems.empty() ? tr("None") : QString::number(m_findings.problems.size()),
                        remarkCount > 0 ? tr("Remarks: %1").arg(remarkCount) : QString());
    if (m_findings.gain > 0)
        m_gain->showFigure(tr("With all fixes"), formatDuration(*m_findings.predicted),
                           tr("A step takes %1 now: %2 less")
                               .arg(formatDuration(*m_findings.step), formatPercent(m_findings.gainPercent)));
    m_gain->setVisible(m_findings.gain > 0);
    m_title->setText(m_findings.problems.empty() ? tr("Nothing to fix was found") : tr("What to fix first"));
    m_sentence->setText(m_findings.sentence);
    clearLayout(m_cards);
    m_problemCards.clear();
    m_texts.clear();
    const auto firstOf = [](const std::vector<Findings::Item>& items) {
        return std::span(items).first(std::min(items.size(), mostFindingCards));
    };
    for (const Findings::Item& item : firstOf(m_findings.problems))
        m_cards->addWidget(m_problemCards.emplace_back(cardOf(item, m_problemCards.size() + 1)));
    if (!m_findings.limit.isEmpty())
        m_cards->addWidget(outlookCard());
    if (!m_findings.remarks.empty()) {
        QBoxLayout* remarks = makeColumn({startText(tr("Also worth knowing"))}, 4);
        for (const Findings::Item& item : firstOf(m_findings.remarks))
            remarks->addWidget(remarkOf(item));
        m_cards->addWidget(makeCard(remarks));
    }
    if (std::max(m_findings.problems.size(), m_findings.remarks.size()) > mostFindingCards) {
        m_texts.emplace_back();
        m_cards->addWidget(
            addText(tr("There are more findings. Export this view's table to see them all."), TextStyle::Muted));
    }
    showGains();
}

void FindingsView::showGains()
{
    constexpr std::size_t mostBars = 6;
    ChartData chart;
    chart.orientation = Qt::Horizontal;
    chart.series = {{tr("Estimated gain in each step"), Hue::Compute}};
    for (const Findings::Item& item : m_findings.problems) {
        if (item.gain <= 0 || chart.bars.size() == mostBars)
            break;
        chart.bars.push_back({item.title, {*item.gain}, item.message});
    }
    m_chart->setVisible(chart.bars.size() > 1);
    m_tiles->setDirection(chart.bars.size() > 1 ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    m_top->setStretch(0, chart.bars.size() > 1 || m_findings.gain == 0 ? 1 : 3);
    m_chart->setData(std::move(chart));
}

QLabel* FindingsView::startText(const QString& title)
{
    m_texts.push_back({title, {}});
    return makeHeading(title);
}

QLabel* FindingsView::addText(const QString& text, TextStyle style)
{
    m_texts.back().sentences << text;
    return makeParagraph(text, style);
}

QWidget* FindingsView::cardOf(const Findings::Item& item, std::size_t number)
{
    const QString title = tr("%1. %2").arg(number).arg(item.title);
    QBoxLayout* text = makeColumn({startText(title.contains(item.ranks) ? title : title + " · " + item.ranks),
                                   selectable(addText(sentencesOf({item.message, item.evidence})))},
                                  5);
    if (!item.remedy.isEmpty()) {
        QLabel* remedy = selectable(addText(tr("What to change: %1").arg(item.remedy)));
        remedy->setProperty("role", "note");
        text->addWidget(remedy);
    }
    const QString method =
        item.gain ? tr("Gain of %1 a step: %2").arg(formatDuration(*item.gain), item.method) : item.method;
    if (!method.isEmpty())
        text->addWidget(addText(method, TextStyle::Muted));
    QWidget* card = makeCard(makeRow({{text, 1},
                                      gainFigureOf(item, {linkTo(item, QString("evidence%1").arg(number)),
                                                          whatIfLink(item.changes, QString("whatIf%1").arg(number))})},
                                     2 * gutter));
    card->setObjectName(QString("finding%1").arg(number));
    return card;
}

QWidget* FindingsView::outlookCard()
{
    QBoxLayout* text = makeColumn({startText(tr("What limits the step")), selectable(addText(m_findings.limit))}, 5);
    if (!m_findings.next.isEmpty())
        text->addWidget(selectable(addText(m_findings.next)));
    return named("outlook",
                 makeCard(makeRow({{text, 1}, gainFigureOf({}, {whatIfLink(m_findings.nextChanges, "whatIfNext")})},
                                  2 * gutter)));
}

QWidget* FindingsView::whatIfLink(const QStringList& changes, const QString& name)
{
    if (changes.isEmpty())
        return nullptr;
    QPushButton* link = makeLink(tr("What if…"), name);
    connect(link, &QPushButton::clicked, this,
            [this, changes] { session().jump({.view = "what_if", .name = changes.join('\n')}); });
    return link;
}

QWidget* FindingsView::remarkOf(const Findings::Item& item)
{
    auto* remark = new QWidget;
    QLabel* text = addText(item.ranks.isEmpty() ? item.message : tr("%1: %2").arg(item.ranks, item.message));
    text->setToolTip(plainToolTip(item.title + '\n' + item.evidence));
    remark->setLayout(makeRow({{text, 1}, linkTo(item, "remarkEvidence")}, gutter));
    return remark;
}

QWidget* FindingsView::linkTo(const Findings::Item& item, const QString& name)
{
    QPushButton* link = makeLink(tr("Show the evidence"), name);
    link->setAccessibleName(tr("Show the evidence for: %1").arg(item.title));
    link->setEnabled(!item.destination.view.isEmpty());
    connect(link, &QPushButton::clicked, this, [this, item] { item.open(session()); });
    return link;
}

} // namespace oplens
