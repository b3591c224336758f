#include "ui/views/findings/topfindings.h"

#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/views/common/cards.h"

namespace oplens {
namespace {

QString gainInWords(const Findings& findings, const Findings::Item& item)
{
    if (!item.gain)
        return {};
    if (item.gainPercent && *item.gainPercent < 0.5)
        return TopFindings::tr("Gains little alone");
    // Of several ranks, the gain is that of the slowest, whose step may not be the one on screen.
    return findings.step > item.gain && !findings.hasManyRanks
             ? formatDuration(*findings.step) + " → " + formatDuration(*findings.step - *item.gain)
             : TopFindings::tr("Saves %1 a step").arg(formatDuration(*item.gain));
}

/// Findings are of the whole job, so those of other ranks stand under the one on screen.
QString messageWithRanks(const Findings::Item& item)
{
    const bool namesThem = (item.title + item.message).contains(item.ranks, Qt::CaseInsensitive);
    return namesThem ? item.message : QString(Tr::tr("%1: %2").arg(item.ranks, item.message));
}

} // namespace

QString headingOf(const Findings& findings, std::size_t place)
{
    const Findings::Item& item = findings.problems[place];
    const QString gain = gainInWords(findings, item);
    return QString("%1. ").arg(place + 1)
         + (gain.isEmpty() ? item.title : QString(Tr::tr("%1: %2").arg(item.title, gain)));
}

QString sentenceOfHealth(const Findings& findings)
{
    return sentencesOf({findings.sentence, findings.limit, findings.next});
}

TopFindings::TopFindings(Session& session, std::size_t most)
    : ViewWithoutSearch(session)
    , m_most(most)
    , m_all(named("allFindings", makeToolButton(tr("Show details"), "link")))
    , m_list(makeColumn({}, 6))
{
    setObjectName("topFindings");
    declare({Block::showing(makeCard(makeColumn({makeRow({{makeHeading(tr("Findings")), 1}, m_all}), m_list}, 4)),
                            [this] { return m_content; })});
    connect(m_all, &QToolButton::clicked, this, [&session] { session.jump({"findings"}); });
}

void TopFindings::refresh()
{
    if (const std::size_t ranks = session().profile()->rankIds().size(); m_list->isEmpty() || !session().live())
        showSentence(ranks > 1 ? tr("Checking all %1 ranks…").arg(ranks) : tr("Checking…"));
    Findings::ask(Asker(session()).bySteps().allRanks(), m_job, [this](const Result<Findings>& findings) {
        const std::size_t count = findings ? findings->problems.size() + findings->remarks.size() : 0;
        m_all->setText(count > m_most ? tr("Show all %1").arg(count) : tr("Show details"));
        if (findings && !findings->problems.empty())
            list(*findings);
        else
            showSentence(findings ? sentenceOfHealth(*findings) : QString(findings.error().message));
    });
}

void TopFindings::showSentence(const QString& sentence)
{
    clearLayout(m_list);
    m_list->addWidget(makeParagraph(sentence, TextStyle::Muted));
    m_content = {{{tr("Findings"), {sentence}}}};
}

void TopFindings::list(const Findings& findings)
{
    clearLayout(m_list);
    m_content = {};
    for (std::size_t place = 0; place < std::min(m_most, findings.problems.size()); ++place) {
        const Findings::Item& item = findings.problems[place];
        QPushButton* title =
            makeLink(elidedName(fontMetrics(), item.title, 360), QString("topFinding%1").arg(place + 1));
        title->setToolTip(plainToolTip(tr("Show the evidence")));
        connect(title, &QPushButton::clicked, this, [this, item] { item.open(session()); });
        QLabel* gain = makeLabel(gainInWords(findings, item), TextStyle::Heading);
        gain->setToolTip(plainToolTip(item.method));
        QBoxLayout* heading =
            makeRow({makeLabel(QString::number(place + 1), TextStyle::Heading), title, {}, gain}, gutter);
        if (!item.changes.isEmpty()) {
            QPushButton* whatIf = makeLink(tr("What if…"), QString("topWhatIf%1").arg(place + 1));
            connect(whatIf, &QPushButton::clicked, this,
                    [this, item] { session().jump({.view = "what_if", .name = item.changes.join('\n')}); });
            heading->addWidget(whatIf);
        }
        m_list->addLayout(makeColumn(
            {heading, makeParagraph(sentencesOf({messageWithRanks(item), item.remedy}), TextStyle::Muted)}, 0));
        m_content.parts.push_back(
            {headingOf(findings, place), {sentencesOf({messageWithRanks(item), item.evidence}), item.remedy}});
        m_content.parts.back().isVerdict = true;
    }
}

} // namespace oplens
