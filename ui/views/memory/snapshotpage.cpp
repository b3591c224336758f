#include "ui/views/memory/snapshotpage.h"

#include "core/analysis/analysers/memory/answers.h"
#include "core/analysis/tables/memory.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/views/common/cards.h"
#include "ui/views/memory/historychart.h"
#include "ui/views/memory/momentpanel.h"
#include "ui/views/memory/stackpanel.h"

#include <QComboBox>

namespace oplens {

SnapshotPage::SnapshotPage(Session& session)
    : View(session)
    , m_answer(named("memoryAnswer", makeParagraph({}, TextStyle::Heading)))
    , m_evidence(makeSentence("memoryEvidence"))
    , m_remedy(named("memoryRemedy", makeParagraph({})))
    , m_others(named("otherRanks", makeParagraph({}, TextStyle::Problem)))
    , m_toOther(named("toFailedRank", makeToolButton({}, "link")))
    , m_devices(makeChoiceBox("snapshotDevice", tr("Device")))
    , m_toPeak(named("toSnapshotPeak", makeToolButton(tr("Peak"), "link")))
    , m_toFailure(named("toFailure", makeToolButton(tr("Failure"), "link")))
    , m_toEnd(named("toSnapshotEnd", makeToolButton(tr("End"), "link")))
    , m_axis(named("historyAxis", new Segments({{"time", tr("By time")}, {"entries", tr("By entry")}})))
    , m_chart(new HistoryChart)
    , m_stack(new StackPanel(session))
    , m_details(new MomentPanel(session, m_stack))
{
    auto* hint = new ElidedLabel(TextStyle::Muted, tr("Click to select, drag to zoom, and press Escape to see all."));
    m_chartCard = inCard(inColumn({inRow({{hint, 1}, m_toPeak, m_toFailure, m_toEnd, m_axis}), {m_chart, 1}}, 2), 8);
    const Block answer = Block::showing(
        inColumn({inRow({{m_answer, 1}, m_devices}), m_evidence, m_remedy, inRow({{m_others, 1}, m_toOther})}, 2),
        [this] {
            Part part{{},
                      {m_answer->statement(), m_evidence->statement(), m_remedy->statement(), m_others->statement()}};
            part.sentences.removeAll(QString());
            part.isVerdict = true;
            return ViewContent{{part}};
        });
    m_place = new Placeholder(inColumn({answer, {inSplitter(Qt::Vertical, {{m_chartCard, 1}, {m_details, 1}}), 1}}));
    declare({m_place});
    m_others->hide();
    m_toOther->hide();
    setFocusProxy(m_chart);
    connectParts();
}

void SnapshotPage::connectParts()
{
    connect(m_devices, &QComboBox::activated, this, [this] {
        m_device = m_devices->currentData().toString();
        m_moment.reset();
        invalidate();
    });
    connect(m_toOther, &QToolButton::clicked, this, [this] {
        session().jump({.view = "memory", .analyser = "snapshot"}, Scope{{m_otherRank}, {}, {}, {}});
    });
    connect(m_toPeak, &QToolButton::clicked, this, [this] { choose(m_figures.data.peak); });
    connect(m_toFailure, &QToolButton::clicked, this, [this] { choose(m_figures.answer.entry); });
    connect(m_toEnd, &QToolButton::clicked, this, [this] { choose(m_figures.data.history->end()); });
    connect(m_axis, &Segments::chosen, this, [this] { m_chart->setPrefersTime(m_axis->current() == "time"); });
    connect(m_chart, &HistoryChart::chosen, this, [this](qint32 moment, qint64 allocation) {
        choose(moment, allocation < 0 ? std::nullopt : std::optional<snapshot::AllocationId>(allocation));
    });
    connect(m_details, &MomentPanel::momentChosen, this, [this](qint32 moment) {
        m_moment = moment;
        m_chart->setMoment(moment);
        m_details->setMoment(moment);
        select(std::nullopt);
    });
    connect(m_details, &MomentPanel::entriesChosen, this, [this](qint32 first, qint32 last) {
        m_chart->showEntries(snapshot::IndexRange{first, last});
    });
    connect(m_details, &MomentPanel::allocationChosen, this, [this](quint32 allocation, bool isActivated) {
        select(allocation);
        if (isActivated)
            m_chart->zoomToSelected();
    });
}

void SnapshotPage::reveal(const Destination& destination)
{
    m_device = destination.name;
    m_moment.reset();
    m_isRevealing = true;
    invalidate();
}

QJsonObject SnapshotPage::state() const
{
    return {{"device", m_device},
            {"entry", m_moment ? QJsonValue(*m_moment) : QJsonValue()},
            {"axis", m_axis->current()},
            {"section", m_details->sections().current()}};
}

void SnapshotPage::restore(const QJsonObject& state)
{
    m_device = state["device"].toString();
    m_moment = state["entry"].isDouble() ? std::optional(state["entry"].toInt()) : std::nullopt;
    m_axis->setCurrent(state["axis"].toString());
    m_details->sections().setCurrent(state["section"].toString());
    invalidate();
}

void SnapshotPage::refresh()
{
    m_job.start([asker = Asker(session()), profile = session().profile(),
                 device = m_device](Task& task) { return SnapshotFigures::of(asker, *profile, device, task); },
                [this](Result<SnapshotFigures> figures) {
                    if (figures)
                        showFigures(std::move(*figures));
                    else
                        m_place->showError(tr("No allocations"), figures.error());
                });
    askForOtherRanks();
}

void SnapshotPage::askForOtherRanks()
{
    m_othersJob.start([&analysers = session().services().analysers, profile = session().profile(),
                       rank = session().rank(), settings = session().settings()](
                          Task& task) { return OtherSnapshots::of(analysers, *profile, rank, settings, task); },
                      [this](const Result<OtherSnapshots>& found) {
                          const OtherSnapshots others = found.value_or(OtherSnapshots());
                          m_others->setText(others.inWords());
                          m_others->setVisible(!m_others->statement().isEmpty());
                          m_otherRank = others.failed.empty() ? 0 : others.failed.front();
                          m_toOther->setText(tr("Show rank %1").arg(m_otherRank));
                          m_toOther->setVisible(!others.failed.empty());
                      });
}

void SnapshotPage::showFigures(SnapshotFigures figures)
{
    m_figures = std::move(figures);
    const snapshot::History& history = *m_figures.data.history;
    const MemoryAnswer& answer = m_figures.answer;
    m_place->showContent();
    m_answer->setText(answer.message);
    m_evidence->setText(answer.evidence);
    m_remedy->setText(answer.remedy);
    m_remedy->setVisible(!answer.remedy.isEmpty());
    QList<std::pair<QString, QVariant>> devices;
    for (const QString& name : std::as_const(m_figures.devices))
        devices.emplace_back(name, name);
    offerChoices(*m_devices, devices);
    m_devices->setCurrentIndex(m_devices->findData(answer.device));

    Scope scope = session().scope();
    const QString search = std::exchange(scope.search, {}).text;
    const bool hasMoved = m_shownScope && m_shownScope != scope;
    m_shownScope = scope;
    if (hasMoved || (m_moment && !history.whole().contains(*m_moment)))
        m_moment.reset();
    if (std::exchange(m_isRevealing, false) && m_figures.leaks.contains(search))
        m_details->sections().setCurrent(tables::memoryLeaks.table);

    m_chartCard->setVisible(history.hasChanges());
    m_toFailure->setVisible(answer.isFailure && answer.entry);
    m_axis->setVisible(history.device().hasTimes);
    m_chart->setData(history.hasChanges() ? m_figures.data : HistoryData());
    m_chart->setPrefersTime(m_axis->current() == "time");
    if (hasMoved || m_figures.scope)
        m_chart->showEntries(m_figures.scope);
    choose(m_moment);
}

snapshot::Index SnapshotPage::moment() const
{
    return m_moment.value_or(m_figures.answer.entry.value_or(m_figures.data.peak));
}

void SnapshotPage::choose(std::optional<snapshot::Index> moment, std::optional<snapshot::AllocationId> allocation)
{
    m_moment = moment;
    m_chart->setMoment(this->moment());
    m_details->showMoment(m_figures, this->moment());
    select(allocation);
}

void SnapshotPage::select(std::optional<snapshot::AllocationId> allocation)
{
    m_chart->setSelected(allocation);
    m_details->setSelected(allocation);
    m_stack->showStack(m_figures, moment(), allocation);
}

} // namespace oplens
