#include "ui/views/overview/memorycard.h"

#include "core/analysis/tables/memory.h"
#include "core/base/sentences.h"
#include "ui/views/common/cards.h"
#include "ui/views/memory/historychart.h"
#include "ui/views/memory/memorychanges.h"
#include "ui/views/memory/snapshotfigures.h"

namespace oplens {
namespace {

/// Of the rank that ran out, or else of the fullest. Without a history if there is nothing to tell.
Result<SnapshotFigures> worstMemoryOf(const Asker& asker, const Profile& profile, bool hasSnapshot, Task& task)
{
    if (!hasSnapshot) { // Most traces have no failure, and that is quick to tell.
        OPLENS_LET(failures, asker.table(tables::failedAllocations, task));
        if (failures->rowCount() == 0)
            return missingData({});
    }
    std::optional<MemoryAnswer> worst;
    for (const int rank : hasSnapshot ? profile.rankIds() : asker.scope().ranks) {
        const auto answer = MemoryAnswer::of(asker.in({{rank}}), task).value_or(std::nullopt);
        if (answer
            && (!worst || std::pair(answer->isFailure, answer->bytes) > std::pair(worst->isFailure, worst->bytes)))
            worst = answer;
    }
    if (!worst)
        return missingData({});
    SnapshotFigures figures;
    if (hasSnapshot)
        figures = SnapshotFigures::of(asker.in({{worst->rank}}), profile, worst->device, task).value_or(figures);
    figures.answer = *worst;
    return figures;
}

} // namespace

MemoryCard::MemoryCard(Session& session)
    : View(session)
    , m_answer(named("overviewMemoryAnswer", makeParagraph({}, TextStyle::Title)))
    , m_evidence(makeSentence("overviewMemoryEvidence"))
    , m_chart(new HistoryChart)
{
    QToolButton* open = named("openMemory", makeToolButton(tr("Show memory"), "link"));
    const Block words = Block::showing(inColumn({inRow({{m_answer, 1}, open}), m_evidence}, 4), [this] {
        return ViewContent{
            {{.title = {}, .sentences = {m_answer->statement(), m_evidence->statement()}, .isVerdict = true}}};
    });
    m_card = inCard(inColumn({words, m_chart}));
    m_chart->setMinimumHeight(15 * fontMetrics().height());
    declare({m_card});
    m_card->hide();
    const auto showMemory = [this] {
        Scope scope = this->session().scope();
        scope.ranks = {m_rank};
        this->session().jump({.view = "memory", .name = m_device}, scope);
    };
    connect(open, &QToolButton::clicked, this, showMemory);
    connect(m_chart, &HistoryChart::chosen, this, showMemory);
    connect(&session, &Session::changed, this, [this] {
        if (this->session().rank() != m_askedRank) // A hidden view does not refresh.
            show();
    });
}

bool MemoryCard::standsAlone(const Session& session)
{
    return MemoryChanges::suits(session);
}

void MemoryCard::refresh()
{
    m_askedRank = session().rank();
    if (!session().offers(tables::memoryPeaks))
        return hide();
    m_job.start([asker = Asker(session()).wholeRun(), profile = session().profile(),
                 hasSnapshot = session().offers(tables::allocatorState)](
                    Task& task) { return worstMemoryOf(asker, *profile, hasSnapshot, task); },
                [this](const Result<SnapshotFigures>& figures) {
                    m_card->setVisible(figures.has_value());
                    setVisible(figures.has_value());
                    if (!figures)
                        return;
                    const MemoryAnswer& answer = figures->answer;
                    const bool isAlone = standsAlone(session());
                    m_rank = answer.rank;
                    m_device = answer.device;
                    m_answer->setText(session().profile()->rankIds().size() > 1
                                          ? tr("Rank %1: %2").arg(QString::number(m_rank), answer.message)
                                          : answer.message);
                    // A failure's finding stands below. It leads a snapshot's findings, with its remedy.
                    m_evidence->setText(!answer.isFailure ? sentencesOf({answer.evidence, answer.remedy})
                                                          : Phrase(isAlone ? answer.evidence : answer.remedy));
                    const bool hasChart = isAlone && figures->data.history && figures->data.history->hasChanges();
                    m_chart->setData(hasChart ? figures->data : HistoryData());
                    m_chart->setVisible(hasChart);
                    if (session().profile()->rankIds().size() > 1) // The scope may name another rank.
                        m_chart->setAccessibleName(tr("Memory over time on rank %1").arg(m_rank));
                });
}

} // namespace oplens
