#include "ui/views/steps/steppicker.h"

#include "core/analysis/tables/events.h"
#include "core/analysis/tables/steps.h"
#include "core/base/sentences.h"
#include "ui/kit/tables/sortedtable.h"

#include <QComboBox>

namespace oplens {

StepPicker::StepPicker(Session& session)
    : m_session(session)
    , m_reason(makeParagraph({}, TextStyle::Muted))
    , m_candidates(named("stepCandidates", new QComboBox))
    , m_inference(new QWidget)
    , m_table(named("rangeTable", new SortedTable(session.services().config, tr("Ranges that could be steps"))))
    , m_use(named("useAsSteps", new QPushButton(tr("Use as steps"))))
    , m_reset(new QPushButton(tr("Use the recorded steps")))
    , m_cancel(new QPushButton(tr("Cancel")))
{
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_candidates->setAccessibleName(tr("Infer the steps from"));
    m_inference->setLayout(makeRow({makeLabel(m_candidates->accessibleName()), {m_candidates, 1}}));
    m_inference->hide();
    m_use->setProperty("role", "primary");
    declare({inCard(inColumn({makeLabel(tr("Choose what marks a step"), TextStyle::Title),
                              m_inference,
                              m_reason,
                              {m_table, 1},
                              inRow({m_reset, {}, m_cancel, m_use})}))
                 .aside()});

    connect(m_table, &TableView::rowActivated, this, &StepPicker::use);
    connect(m_table, &TableView::picked, this, [this] { m_use->setEnabled(m_table->currentRow().has_value()); });
    connect(m_use, &QPushButton::clicked, this, [this] {
        if (const auto row = m_table->currentRow())
            use(*row);
    });
    connect(m_reset, &QPushButton::clicked, this, [this] { choose("step_pattern", {}); });
    connect(m_candidates, &QComboBox::activated, this, [this] {
        choose("step_pattern", {});
        choose("step_source", m_candidates->currentData().toString());
        emit finished();
    });
    connect(m_cancel, &QPushButton::clicked, this, &StepPicker::finished);
}

void StepPicker::offer(const QString& reason)
{
    m_reason->setText(sentencesOf(
        {reason, tr("Each occurrence of the range becomes one step. A good choice runs once in each pass of "
                    "your loop, and covers most of it.")}));
    m_cancel->setVisible(reason.isEmpty());
    m_reset->setVisible(!m_session.settings().text("step_pattern").isEmpty());
    listRanges();
    listCandidates();
}

void StepPicker::listCandidates()
{
    Request request = m_session.request(tables::stepCandidates);
    request.scope.steps.reset();
    request.settings = Settings(); // They are there also if the chosen source or pattern gives no steps.
    m_session.ask(m_candidatesJob, request, [this](const Result<Answer>& answer) {
        m_inference->setVisible(answer.has_value());
        m_candidates->clear();
        for (std::size_t row = 0; answer && row < answer->table->rowCount(); ++row) {
            const TableRow candidate(*answer->table, row);
            m_candidates->addItem(
                tr("%1: %n step(s)", nullptr, static_cast<int>(candidate.integer(tables::stepCandidates.steps)))
                    .arg(candidate.shown(tables::stepCandidates.description)),
                candidate.text(tables::stepCandidates.stepSource));
        }
        const Settings settings = m_session.settings();
        const QString source = settings.text("step_source");
        m_candidates->setCurrentIndex(!settings.text("step_pattern").isEmpty() ? -1
                                      : source == "auto"                       ? 0
                                                                               : m_candidates->findData(source));
    });
}

void StepPicker::listRanges()
{
    const Sort sort{columns::total};
    Request request = m_session.request(tables::sliceTotals, {.sort = sort});
    request.scope.steps.reset();
    m_session.ask(m_job, request, [this, sort](Result<Answer> answer) {
        m_table->setVisible(answer.has_value());
        m_use->setEnabled(false);
        if (const auto& of = tables::sliceTotals; answer)
            m_table->setRows({answer->table, std::move(answer->selection.rows), sort},
                             {"ranges", {of.name, of.count, of.mean, of.total}, {}, of.analyser});
    });
}

void StepPicker::use(std::uint32_t row)
{
    // A serial number at the end, as in train#7, differs from step to step.
    static const QRegularExpression serial(R"((?<=[#_ ])\d+$)");
    const TableRow range(*m_table->content().table, row);
    const QString name = range.text(columns::name);
    const bool isNumbered = name.contains(serial) && range.integer(columns::count) <= 2;
    choose("step_pattern", '^' + QRegularExpression::escape(isNumbered ? QString(name).remove(serial) : name)
                               + (isNumbered ? R"(\d+$)" : "$"));
}

void StepPicker::choose(const QString& key, const QString& value)
{
    ConfigManager& config = m_session.services().config;
    const QString& location = m_session.profile()->run().location;
    if (const Status status = value.isEmpty() ? config.reset(key, location) : config.set(key, value, location); !status)
        m_reason->setText(status.error().message);
}

} // namespace oplens
