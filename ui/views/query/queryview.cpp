#include "ui/views/query/queryview.h"

#include "core/base/units.h"
#include "core/sql/examples.h"
#include "core/sql/sql.h"
#include "ui/kit/theme/theme.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/views/query/queryhistory.h"
#include "ui/views/query/resultpanel.h"
#include "ui/views/query/schemalist.h"
#include "ui/views/query/sqleditor.h"

#include <QCheckBox>
#include <QKeyEvent>
#include <QMenu>

namespace oplens {

QueryView::QueryView(Session& session)
    : View(session)
    , m_editor(named("sqlEditor", new SqlEditor))
    , m_schema(new SchemaList)
    , m_allRanks(named("allRanks", new QCheckBox(tr("All ranks"))))
    , m_status(named("queryStatus", new ElidedLabel(TextStyle::Muted)))
    , m_run(named("runQuery", new QPushButton(tr("Run"))))
    , m_stop(named("stopQuery", new QPushButton(tr("Stop"))))
    , m_result(new ResultPanel(session))
    , m_place(new Placeholder(m_result))
{
    const Block editor = Block::showing(makeEditorCard(), [this] {
        return ViewContent{{{.title = "SQL", .sentences = m_asked.value_or(QString()).split('\n')}}};
    });
    const Block work = inSplitter(Qt::Vertical, {{editor, 3}, {m_place, 7}});
    declare({{inSplitter(Qt::Horizontal, {{work, 9}, {makeCard(makeColumn({m_schema}), 8), 2}}), 1}});
    setFocusProxy(m_editor);
    restore({});

    connect(m_editor, &SqlEditor::submitted, this, &QueryView::submit);
    connect(m_editor, &SqlEditor::historyRequested, this, &QueryView::recall);
    connect(m_run, &QPushButton::clicked, this, &QueryView::submit);
    connect(m_stop, &QPushButton::clicked, this, &QueryView::stop);
    connect(m_allRanks, &QCheckBox::clicked, this, &QueryView::submit);
    connect(m_schema, &SchemaList::columnChosen, m_editor, &SqlEditor::insertName);
    connect(m_schema, &SchemaList::tableChosen, this,
            [this](const QString& name) { runText("SELECT * FROM " + sql::spelled(name) + " LIMIT 1000"); });
}

QWidget* QueryView::makeEditorCard()
{
    m_run->setProperty("role", "primary");
    m_run->setToolTip(QKeySequence(Qt::CTRL | Qt::Key_Return).toString(QKeySequence::NativeText));
    m_stop->setToolTip(QKeySequence(Qt::Key_Escape).toString(QKeySequence::NativeText));
    m_stop->setEnabled(false);
    QBoxLayout* controls = makeRow({m_run,
                                    m_stop,
                                    makeMenuButton("queryExamples", tr("Examples"), &QueryView::listExamples),
                                    makeMenuButton("queryHistory", tr("History"), &QueryView::listHistory),
                                    m_allRanks,
                                    {m_status, 1}});
    m_status->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    return makeCard(makeColumn({{m_editor, 1}, controls}, 4), 8);
}

QToolButton* QueryView::makeMenuButton(const char* name, const QString& title, void (QueryView::*fill)(QMenu&))
{
    QToolButton* button = named(name, makeToolButton(title, ""));
    auto* menu = new QMenu(title, button);
    menu->setToolTipsVisible(true);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setIcon(icon("dropdown"));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(menu, &QMenu::aboutToShow, this, [this, menu, fill] {
        menu->clear();
        (this->*fill)(*menu);
    });
    return button;
}

void QueryView::listExamples(QMenu& menu)
{
    for (const sql::Example& example : sql::examplesFor(session().facts().available))
        menu.addAction(example.title, this, [this, text = example.text] { runText(text); });
}

void QueryView::listHistory(QMenu& menu)
{
    constexpr int widest = 560;
    for (const QString& text : queryHistory(session().services().config)) {
        const QString title = menu.fontMetrics().elidedText(text.simplified(), Qt::ElideRight, widest);
        menu.addAction(withoutMnemonics(title), this, [this, text] { runText(text); })->setToolTip(plainToolTip(text));
    }
    if (menu.isEmpty()) {
        menu.addAction(tr("No queries yet"))->setEnabled(false);
        return;
    }
    menu.addSeparator();
    menu.addAction(tr("Clear History"), this, [this] { clearQueryHistory(session().services().config); });
}

void QueryView::recall(int direction)
{
    if (m_placeInHistory < 0)
        m_draft = m_editor->toPlainText();
    QStringList history = queryHistory(session().services().config);
    history.removeAll(m_draft.trimmed());
    const qsizetype place = std::clamp<qsizetype>(m_placeInHistory + direction, -1, history.size() - 1);
    if (std::exchange(m_placeInHistory, place) != place)
        m_editor->replaceText(history.value(place, m_draft));
}

QJsonObject QueryView::stateWith(const QString& text, bool readsAllRanks)
{
    return {{"text", text}, {"all_ranks", readsAllRanks}};
}

void QueryView::restore(const QJsonObject& state)
{
    m_state = state;
    m_asked = state["text"].toString(sql::examplesFor(session().facts().available).front().text);
    m_editor->setPlainText(*m_asked);
    m_allRanks->setChecked(state["all_ranks"].toBool());
    invalidate();
}

void QueryView::updateTables()
{
    m_allRanks->setVisible(session().profile()->rankIds().size() > 1);
    if (m_available == session().facts().available)
        return;
    m_available = session().facts().available;
    const std::vector<sql::TableInfo> tables = sql::tablesOf(session().services().analysers, m_available);
    m_schema->setTables(tables);
    m_editor->setTables(tables);
}

void QueryView::refresh()
{
    updateTables();
    // Starting again at each update of a live job, a slow query would never end.
    m_isBehind = m_job.isRunning() && session().live() && m_askedScope == session().scope();
    if (m_asked && !m_isBehind)
        ask();
}

void QueryView::runText(const QString& text)
{
    m_editor->replaceText(text);
    submit();
}

void QueryView::submit()
{
    m_asked = m_editor->toPlainText().trimmed();
    m_placeInHistory = -1;
    m_isSubmitted = true;
    ask();
}

void QueryView::ask()
{
    m_askedScope = session().scope();
    sql::Call call{.text = *m_asked,
                   .scope = m_askedScope,
                   .settings = session().settings(),
                   .mainRank = session().rank(),
                   .mostRows = 1'000'000};
    const std::vector<int>& ranks = session().profile()->rankIds();
    call.namesRanks = m_allRanks->isChecked() && ranks.size() > 1;
    call.scope.ranks = call.namesRanks ? ranks : std::vector<int>();
    m_stop->setEnabled(true);
    if (m_isSubmitted || !session().live())
        m_status->setText(tr("Running…"));
    QElapsedTimer timer;
    timer.start();
    m_job.start(
        [&analysers = session().services().analysers, profile = session().profile(), call](Task& task) {
            return sql::run(analysers, *profile, call, task);
        },
        [this, timer, rank = call.namesRanks ? std::nullopt : call.mainRank](const Result<Answer>& answer) {
            m_status->setText(
                answer ? tr("Took %1 · Ctrl+Enter runs, Ctrl+Space completes").arg(formatDuration(timer.nsecsElapsed()))
                       : QString());
            showOutcome(answer, rank);
        });
}

void QueryView::showOutcome(const Result<Answer>& answer, std::optional<int> rank)
{
    if (m_stop->hasFocus())
        m_editor->setFocus();
    m_stop->setEnabled(false);
    const bool isSubmitted = std::exchange(m_isSubmitted, false);
    if (std::exchange(m_isBehind, false))
        invalidate();
    if (!answer)
        return m_place->showMessage(tr("No result"), answer.error().message, "warning");
    if (isSubmitted) {
        addToQueryHistory(session().services().config, *m_asked);
        m_state = stateWith(*m_asked, m_allRanks->isChecked());
    }
    m_place->showContent();
    m_result->showAnswer(*answer, rank, std::exchange(m_answered, *m_asked) == *m_asked && !isSubmitted);
}

void QueryView::stop()
{
    m_job.cancel();
    m_asked.reset();
    m_isSubmitted = false;
    m_editor->setFocus();
    m_stop->setEnabled(false);
    m_status->clear();
    m_place->showMessage(tr("Stopped"), tr("Narrow the query with WHERE or LIMIT, and run it again."), "stop");
}

void QueryView::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape && m_job.isRunning())
        stop();
    else
        View::keyPressEvent(event);
}

} // namespace oplens
