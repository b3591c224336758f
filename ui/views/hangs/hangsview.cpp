#include "ui/views/hangs/hangsview.h"

#include "core/base/sentences.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/session/asker.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"
#include "ui/views/hangs/callgrid.h"
#include "ui/views/hangs/waitchain.h"

#include <QComboBox>
#include <QHeaderView>

namespace oplens {
namespace {

constexpr const auto& ofStanding = tables::hangStandings;

/// The view scrolls as a whole, so each table takes only the room of its rows.
void fitToRows(TableView& table, std::size_t rows)
{
    constexpr std::size_t mostRows = 10;
    table.setFixedHeight(table.horizontalHeader()->sizeHint().height() + 2 * table.frameWidth() + 16
                         + static_cast<int>(std::min(rows, mostRows)) * table.verticalHeader()->defaultSectionSize());
}

} // namespace

struct HangsView::Findings {
    TablePtr summary, ranks, standings, chain, stacks, groups;

    static Result<Findings> ask(const Asker& asker, Task& task)
    {
        Findings all;
        for (const auto& [table, declared] :
             std::initializer_list<std::pair<TablePtr*, TableName>>{{&all.summary, tables::hangSummary},
                                                                    {&all.ranks, tables::hangRanks},
                                                                    {&all.standings, ofStanding},
                                                                    {&all.chain, tables::hangChain},
                                                                    {&all.stacks, tables::hangStacks},
                                                                    {&all.groups, tables::hangGroups}}) {
            OPLENS_LET(answer, asker.table(declared, task));
            *table = answer;
        }
        return all;
    }
};

HangsView::HangsView(Session& session)
    : View(session)
    , m_message(named("hangVerdict", makeParagraph({}, TextStyle::Title)))
    , m_evidence(named("hangEvidence", makeParagraph({})))
    , m_remedy(named("hangRemedy", makeParagraph({})))
    , m_lacking(makeSentence("hangLacking"))
    , m_chain(new WaitChain)
    , m_chainCard(chartCard(nullptr, m_chain))
    , m_standingsSentence(makeSentence("standingsSentence"))
    , m_standings(named("standings", new SortedTable(session.services().config, tr("Where the ranks stand"))))
    , m_ownStack(buildStackPane("ownStack"))
    , m_otherStack(buildStackPane("otherStack"))
    , m_group(makeChoiceBox("hangGroup", tr("Group")))
    , m_gridSentence(makeSentence("gridSentence"))
    , m_grid(new CallGrid)
    , m_gridCard(chartCard(m_gridSentence, m_grid, {m_group}))
    , m_shownRank(session.rank())
{
    const Block stacks = inRow({{m_ownStack.card, 1}, {m_otherStack.card, 1}}, gutter);
    m_place = new Placeholder(inScrollArea(inColumn(
        {buildVerdict(), m_chainCard, chartCard(m_standingsSentence, m_standings), stacks, m_gridCard, {}}, gutter)));
    declare({m_place});
    m_place->showMessage({}, tr("Comparing the dumps of all ranks…"));
    setFocusProxy(m_standings);

    connect(m_chain, &StandingCanvas::chosen, this, &HangsView::choose);
    connect(m_grid, &StandingCanvas::chosen, this, &HangsView::choose);
    connect(m_standings, &TableView::picked, this, [this] {
        if (const auto row = m_standings->currentRow())
            choose(*row);
    });
    connect(m_group, &QComboBox::activated, this, [this] {
        askForGrid({.within = {{tables::hangGroups.id, Filter::In, {m_group->currentData().toString()}}}});
    });
}

Block HangsView::buildVerdict()
{
    for (Sentence* sentence : {m_message, m_evidence, m_remedy, m_lacking})
        selectable(sentence);
    return Block::showing(makeCard(makeColumn({m_message, m_evidence, m_remedy, m_lacking}, 6)), [this] {
        QStringList sentences{m_evidence->statement(), m_remedy->statement(), m_lacking->statement()};
        sentences.removeAll(QString());
        return ViewContent{
            {{.title = {}, .sentences = QStringList(m_message->statement()) + sentences, .isVerdict = true}}};
    });
}

HangsView::StackPane HangsView::buildStackPane(const char* name)
{
    QLabel* title = makeHeading();
    SortedTable* frames = named(name, new SortedTable(session().services().config, tr("Stack")));
    return {title, frames, titledCard(title, nullptr, frames)};
}

QString HangsView::conclusion() const
{
    return sentencesOf({m_message->statement(), m_evidence->statement(), m_remedy->statement()});
}

void HangsView::refresh()
{
    if (m_shownProfile == session().profile()) {
        if (std::exchange(m_shownRank, session().rank()) != session().rank())
            chooseRank(m_shownRank);
        return;
    }
    m_job.start([asker = Asker(session()).allRanks()](Task& task) { return Findings::ask(asker, task); },
                [this, profile = session().profile()](const Result<Findings>& findings) {
                    if (!findings)
                        return m_place->showError(tr("No flight record"), findings.error());
                    m_shownProfile = profile;
                    showFindings(*findings);
                });
}

void HangsView::showFindings(const Findings& findings)
{
    const auto& of = tables::hangSummary;
    const TableRow summary(*findings.summary, 0);
    for (const auto& [label, field] : {std::pair(m_message, of.message), std::pair(m_evidence, of.evidence),
                                       std::pair(m_remedy, of.remedy), std::pair(m_lacking, of.lacking)}) {
        label->setText(summary.has(field) ? summary.shown(field) : QString());
        label->setVisible(summary.has(field));
    }
    m_ranks = findings.ranks;
    m_stacks = findings.stacks;
    m_chain->setChain(findings.standings, *findings.chain);
    m_chainCard->setVisible(findings.chain->rowCount() > 0);

    const Table& standings = *findings.standings;
    const tables::FlightCall& call = ofStanding.call;
    const bool hasEnded = std::ranges::any_of(
        standings.rows(), [](const TableRow& row) { return row[ofStanding.isOpen].integer() == 0; });
    m_standingsSentence->setText(hasEnded ? tr("A rank that is not in a call is listed with its last call.")
                                          : QString());
    m_standingsSentence->setVisible(hasEnded);
    m_standings->setRows(
        {findings.standings, allRowsOf(standings)},
        withoutBlankColumns(
            {.id = "standings",
             .shown = {ofStanding.ranks, ofStanding.culprit, ofStanding.state, call.collective, call.sequence,
                       call.purpose, call.sizes, call.site},
             .optional = {ofStanding.count, call.group, call.types, ofStanding.isOpen, ofStanding.distance},
             .wide = hasFigures(standings, call.site) ? call.site : call.purpose},
            standings));
    fitToRows(*m_standings, standings.rowCount());

    QList<std::pair<QString, QVariant>> groups;
    for (const TableRow& group : findings.groups->rows())
        groups.emplace_back(group.shown(tables::hangGroups.title), group.integer(tables::hangGroups.id));
    offerChoices(*m_group, groups);
    m_place->showContent();
    choose(0);
    askForGrid({});
}

void HangsView::chooseRank(int rank)
{
    for (const TableRow& row : m_ranks->rows()) {
        if (row.integer(tables::hangRanks.rank) == rank)
            choose(row.integer(tables::hangRanks.standing));
    }
}

void HangsView::choose(qint64 standing)
{
    const auto row = static_cast<std::uint32_t>(standing);
    if (m_standings->currentRow() != row)
        m_standings->selectRow(row);
    m_chain->setChosen(standing);
    m_grid->setChosen(standing);
    showStack(m_ownStack, standing);
    showStack(m_otherStack, m_standings->content().table->at(row, ofStanding.counterpart).integer());
    const std::size_t frames =
        std::max(m_ownStack.frames->content().rows.size(), m_otherStack.frames->content().rows.size());
    fitToRows(*m_ownStack.frames, frames);
    fitToRows(*m_otherStack.frames, frames);
}

void HangsView::showStack(const StackPane& pane, std::optional<qint64> standing)
{
    const auto& of = tables::hangStacks;
    std::vector<std::uint32_t> rows = allRowsOf(*m_stacks);
    std::erase_if(rows, [&](std::uint32_t row) { return m_stacks->at(row, of.standing).integer() != standing; });
    pane.card->setVisible(!rows.empty());
    pane.frames->setRows(
        {m_stacks, rows},
        {.id = "hang_stack", .shown = {of.function, of.place}, .optional = {of.depth, of.isSite}, .wide = of.place});
    if (rows.empty())
        return;
    pane.frames->selectWhere([&](std::uint32_t row) { return (*m_stacks)[row].flag(of.isSite); });
    const TableRow row(*m_standings->content().table, static_cast<std::size_t>(*standing));
    pane.title->setText((row.flag(ofStanding.isOpen) ? tr("%1, open call: %2") : tr("%1, last call: %2"))
                            .arg(ranksTitleOf(row.text(ofStanding.ranks).left(60)), briefCallOf(row, ofStanding.call)));
}

void HangsView::askForGrid(const Query& query)
{
    Asker(session()).allRanks().ask(
        m_gridJob, tables::hangGrid,
        [this](const Result<TablePtr>& cells) {
            m_gridCard->setVisible(cells && (*cells)->rowCount() > 0);
            if (m_gridCard->isHidden())
                return;
            const TableRow first(**cells, 0);
            m_group->setCurrentIndex(m_group->findData(first.integer(tables::hangGrid.groupId)));
            m_gridSentence->setText(
                (first.flag(tables::hangGrid.isPointToPoint)
                     ? tr("The sends and receives of %1. Position 0 is each rank's oldest unfinished call.")
                     : tr("The collectives of %1, by their number."))
                    .arg(m_group->currentText()));
            m_grid->setGrid(*cells);
        },
        query);
}

} // namespace oplens
