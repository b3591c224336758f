#include "ui/shell/scopebar.h"

#include "core/base/units.h"
#include "ui/kit/theme/theme.h"
#include "ui/kit/widgets/controls.h"
#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"

#include <QAction>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QShortcut>
#include <QSpinBox>
#include <QToolTip>

namespace oplens {

ScopeBar::ScopeBar(Session& session)
    : m_session(session)
    , m_back(new QAction(icon("back"), tr("Back"), this))
    , m_forward(new QAction(icon("forward"), tr("Forward"), this))
    , m_rank(new QComboBox)
    , m_allSteps(makeToolButton(tr("All steps") + " ▾", ""))
    , m_chips(makeRow({}, 6))
    , m_search(new QLineEdit)
    , m_pattern(makeToolButton(".*", ""))
{
    m_back->setObjectName("scopeBack");
    connect(m_back, &QAction::triggered, &session, &Session::goBack);
    connect(m_forward, &QAction::triggered, &session, &Session::goForward);
    const auto offerHistory = [this] {
        m_back->setEnabled(m_session.canGoBack());
        m_forward->setEnabled(m_session.canGoForward());
    };
    connect(&session, &Session::movedInHistory, this, offerHistory);
    offerHistory();
    m_rank->setObjectName("rank");
    m_rank->setAccessibleName(tr("Rank"));
    m_rank->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(m_rank, &QComboBox::activated, this, [this] { m_session.setRank(m_rank->currentData().toInt()); });
    m_allSteps->setAccessibleName(tr("Choose steps"));
    connect(m_allSteps, &QToolButton::clicked, this, &ScopeBar::editSteps);
    buildSearch();

    setLayout(makeRow({makeRow({makeToolButton(m_back), makeToolButton(m_forward)}, 0),
                       m_rank,
                       m_allSteps,
                       m_chips,
                       {},
                       makeRow({m_search, m_pattern}, 2)}));
    connect(&session, &Session::changed, this, &ScopeBar::showScope);
    showScope();
}

void ScopeBar::buildSearch()
{
    m_search->setObjectName("search");
    m_search->setAccessibleName(tr("Search names"));
    m_search->setPlaceholderText(tr("Search names"));
    QAction* clear = m_search->addAction(icon("close"), QLineEdit::TrailingPosition);
    clear->setText(tr("Clear the search"));
    clear->setVisible(false);
    connect(m_search, &QLineEdit::textChanged, clear,
            [clear](const QString& text) { clear->setVisible(!text.isEmpty()); });
    connect(clear, &QAction::triggered, this, [this] {
        m_search->clear();
        applySearch();
    });
    m_search->setFixedWidth(250);
    m_search->addAction(icon("search"), QLineEdit::LeadingPosition);
    m_pattern->setObjectName("searchIsPattern");
    m_pattern->setCheckable(true);
    m_pattern->setToolTip(tr("Search with a regular expression"));
    m_pattern->setAccessibleName(m_pattern->toolTip());
    m_typing.setSingleShot(true);
    m_typing.setInterval(150);
    connect(m_search, &QLineEdit::textEdited, &m_typing, qOverload<>(&QTimer::start));
    connect(&m_typing, &QTimer::timeout, this, &ScopeBar::applySearch);
    connect(m_pattern, &QToolButton::clicked, this, &ScopeBar::applySearch);

    const auto onKeys = [this](const QList<QKeySequence>& keys, auto action) {
        auto* shortcut = new QShortcut(QKeySequence(), m_search, this, action, Qt::WidgetShortcut);
        shortcut->setKeys(keys);
    };
    const auto step = [this](int direction) {
        applySearch();
        emit matchRequested(direction);
    };
    onKeys({Qt::Key_Return, Qt::Key_Enter}, [step] { step(1); });
    onKeys({Qt::SHIFT | Qt::Key_Return, Qt::SHIFT | Qt::Key_Enter}, [step] { step(-1); });
    onKeys({Qt::Key_Escape}, [this] {
        m_search->clear();
        applySearch();
        focusNextChild();
    });
}

void ScopeBar::focusSearch()
{
    m_search->setFocus();
    m_search->selectAll();
}

void ScopeBar::applySearch()
{
    m_typing.stop();
    const Search search{m_search->text(), m_pattern->isChecked()};
    const QRegularExpression expression = search.expression();
    const QString problem =
        expression.isValid() ? QString() : tr("Not a regular expression: %1").arg(expression.errorString());
    QToolTip::showText(m_search->mapToGlobal(m_search->rect().bottomLeft()), problem, m_search);
    if (expression.isValid())
        m_session.setSearch(m_shownSearch = search);
}

void ScopeBar::showScope()
{
    const Scope& scope = m_session.scope();
    if (const auto& ranks = m_session.profile()->rankIds(); std::exchange(m_shownRanks, ranks) != ranks) {
        m_rank->clear();
        for (const int rank : ranks)
            m_rank->addItem(tr("Rank %1").arg(rank), rank);
        m_rank->setVisible(ranks.size() > 1);
    }
    m_rank->setCurrentIndex(m_rank->findData(m_session.rank()));
    m_allSteps->setVisible(m_session.facts().steps && scope.isWholeRun());
    if (std::exchange(m_shownSearch, scope.search) != scope.search) { // Leaves alone what is being typed.
        m_search->setText(scope.search.text);
        m_pattern->setChecked(scope.search.isPattern);
    }

    // A chip that has the focus must outlast the updates of a live profile.
    if (const std::tuple chips(scope.steps, scope.time, scope.time ? m_session.facts().origin : 0);
        std::exchange(m_shownChips, chips) == chips)
        return;
    clearLayout(m_chips);
    if (const auto& steps = scope.steps) {
        addChip("stepsChip",
                steps->first == steps->last ? tr("Step %1").arg(steps->first)
                                            : tr("Steps %1–%2").arg(steps->first).arg(steps->last),
                [this] { m_session.setSteps({}); });
    }
    if (const auto& time = scope.time) {
        const auto shown = [&](Nanos at) { return formatTime(at - m_session.facts().origin, time->length() / 20); };
        addChip("timeChip", QString("%1 – %2").arg(shown(time->begin), shown(time->end)),
                [this] { m_session.setTime({}); });
    }
}

void ScopeBar::addChip(const QString& objectName, const QString& text, const std::function<void()>& remove)
{
    QToolButton* chip = makeToolButton(text + "  ✕", "chip");
    chip->setObjectName(objectName);
    chip->setToolTip(tr("Every view is narrowed to this. Click to see the whole run again."));
    chip->setAccessibleName(tr("Remove %1 from the scope").arg(text));
    connect(chip, &QToolButton::clicked, this, remove);
    m_chips->addWidget(chip);
}

void ScopeBar::editSteps()
{
    const StepRange recorded = *m_session.facts().steps;
    const auto asInt = [](std::int64_t step) {
        return static_cast<int>(std::clamp<std::int64_t>(step, 0, std::numeric_limits<int>::max()));
    };
    auto* popup = new QDialog(this, Qt::Popup);
    popup->setAttribute(Qt::WA_DeleteOnClose);
    const auto box = [&](const QString& name, std::int64_t value) {
        auto* number = new QSpinBox;
        number->setAccessibleName(name);
        number->setRange(asInt(recorded.first), asInt(recorded.last));
        number->setValue(asInt(value));
        return number;
    };
    QSpinBox* first = box(tr("First step"), recorded.first);
    QSpinBox* last = box(tr("Last step"), recorded.last);
    auto* apply = new QPushButton(tr("Apply"));
    apply->setProperty("role", "primary");
    popup->setLayout(
        makeRow({makeCard(makeRow({makeLabel(tr("Steps")), first, makeLabel(tr("to")), last, apply}), 8)}));
    connect(apply, &QPushButton::clicked, this, [this, popup, first, last] {
        m_session.setSteps(StepRange{std::min(first->value(), last->value()), std::max(first->value(), last->value())});
        popup->close();
    });
    popup->move(m_allSteps->mapToGlobal(m_allSteps->rect().bottomLeft()));
    popup->show();
    first->setFocus();
}

} // namespace oplens
