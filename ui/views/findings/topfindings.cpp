#include "ui/views/findings/topfindings.h"

#include "core/base/units.h"
#include "ui/views/common/cards.h"
#include "ui/views/findings/findings.h"

namespace oplens {
namespace {

bool isQuickToLoadWhole(const Run& run)
{
    constexpr std::int64_t mostBytes = 128 << 20;
    std::int64_t bytes = 0;
    for (const RankSource& rank : run.ranks)
        bytes += rank.storedBytes;
    return bytes <= mostBytes;
}

} // namespace

TopFindings::TopFindings(Session& session, std::size_t most)
    : View(session)
    , m_most(most)
    , m_title(makeHeading(tr("Findings")))
    , m_all(named("allFindings", makeToolButton(tr("Show all"), "link")))
    , m_list(makeColumn({}, 6))
{
    setObjectName("topFindings");
    declare({Block::showing(makeCard(makeColumn({makeRow({{m_title, 1}, m_all}), m_list, {}}, 4)), [this] {
        return ViewContent{{{m_title->text(), m_sentences}}};
    })});
    connect(m_all, &QToolButton::clicked, this, [&session] { session.jump({"findings"}); });
}

void TopFindings::refresh()
{
    // Opening a large job must not load every rank. The Findings view does that.
    const Asker asker = Asker(session()).bySteps();
    const Run& run = session().profile()->run();
    const bool coversAll = run.ranks.size() < 2 || (isQuickToLoadWhole(run) && !Opener::isRemote(run.location));
    m_title->setText(coversAll ? tr("Findings") : tr("Findings of rank %1").arg(session().rank()));
    Findings::ask(coversAll ? asker.allRanks() : asker, m_job, [this, coversAll](const Result<Findings>& findings) {
        clearLayout(m_list);
        m_sentences.clear();
        const std::size_t count = findings ? findings->problems.size() + findings->remarks.size() : 0;
        m_all->setVisible(count > 0 || !coversAll);
        m_all->setText(!coversAll       ? tr("Check all ranks")
                       : count > m_most ? tr("Show all %1").arg(count)
                                        : tr("Show details"));
        if (!findings || findings->problems.empty())
            m_list->addWidget(makeParagraph(
                m_sentences.emplace_back(findings ? findings->sentence : findings.error().message), TextStyle::Muted));
        else
            list(*findings);
    });
}

void TopFindings::list(const Findings& findings)
{
    for (std::size_t place = 0; place < std::min(m_most, findings.problems.size()); ++place) {
        const Findings::Item& item = findings.problems[place];
        QPushButton* title =
            makeLink(elidedName(fontMetrics(), item.title, 280), QString("topFinding%1").arg(place + 1));
        title->setToolTip(plainToolTip(item.remedy));
        connect(title, &QPushButton::clicked, this, [this, item] { item.open(session()); });
        QLabel* gain = makeLabel(item.gain ? tr("%1 a step").arg(formatDuration(*item.gain)) : QString());
        gain->setToolTip(plainToolTip(item.method));
        m_sentences << item.message;
        m_list->addLayout(makeColumn({makeRow({title, {}, gain}), new ElidedLabel(TextStyle::Muted, item.message)}, 0));
    }
}

} // namespace oplens
