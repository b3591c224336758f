#include "ui/shell/statusarea.h"

#include "core/base/units.h"
#include "ui/kit/theme/theme.h"
#include "ui/kit/widgets/controls.h"
#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"

#include <QAbstractEventDispatcher>
#include <QProgressBar>

namespace oplens {

StatusArea::StatusArea(Session& session, Nanos loadTime)
    : m_session(session)
    , m_loadTime(loadTime)
    , m_text(new ElidedLabel(TextStyle::Muted))
    , m_progress(new QProgressBar)
    , m_warningsButton(makeToolButton({}, "problem"))
    , m_warnings(makeColumn({}, 2))
    , m_panel(makeCard(makeColumn({makeScrollArea(makeColumn({m_warnings, {}}))})))
{
    m_panel->setObjectName("warningsPanel");
    m_panel->setFixedHeight(150);
    m_progress->setObjectName("working");
    m_progress->setAccessibleName(tr("Progress"));
    m_progress->setFixedWidth(140);
    m_progress->setTextVisible(false);
    m_warningsButton->setObjectName("warnings");
    m_warningsButton->setCheckable(true);
    m_warningsButton->setIcon(icon("warning"));
    m_warningsButton->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setLayout(makeColumn({m_panel, makeRow({{m_text, 1}, m_progress, m_warningsButton})}, 4));
    m_panel->hide();

    connect(m_warningsButton, &QToolButton::toggled, m_panel, &QWidget::setVisible);
    connect(&session, &Session::changed, this, &StatusArea::showFacts);
    connect(&m_ticker, &QTimer::timeout, this, &StatusArea::showProgress);
    connect(QAbstractEventDispatcher::instance(), &QAbstractEventDispatcher::aboutToBlock, this,
            [this] { watchForWork(); });
    m_ticker.setInterval(250); // A quicker answer needs no sign.
    m_progress->hide();
    showFacts();
}

void StatusArea::showFacts()
{
    if (m_session.loading().isRunning())
        return;
    const RankFacts& facts = m_session.facts();
    const QString& location = m_session.profile()->run().location;
    QStringList parts;
    if (!m_session.live())
        parts << tr("opened in %1").arg(formatDuration(m_loadTime));
    if (facts.slices > 0)
        parts.prepend(tr("%1 timed events").arg(formatCount(facts.slices)));
    if (!location.startsWith(':'))
        parts.prepend(location);
    m_text->setText(parts.join("  ·  "));

    const auto& warnings = facts.warnings.all();
    m_warningsButton->setText(tr("%n import warning(s)", nullptr, static_cast<int>(warnings.size())));
    m_warningsButton->setVisible(!warnings.empty());
    if (warnings.empty())
        m_warningsButton->setChecked(false);
    clearLayout(m_warnings);
    for (const Warning& warning : warnings) {
        m_warnings->addWidget(makeLabel(
            warning.count > 1 ? tr("%1 (%2)").arg(warning.title(), formatCount(warning.count)) : warning.title(),
            TextStyle::Heading));
        m_warnings->addWidget(makeParagraph(warning.explanation()));
        m_warnings->addWidget(selectable(
            makeParagraph(warning.count > 1 ? tr("First at %1").arg(warning.firstPlace) : QString(warning.firstPlace),
                          TextStyle::Muted)));
        m_warnings->addSpacing(8);
    }
}

/// Jobs start in many places, so this looks at their number between events.
void StatusArea::watchForWork()
{
    // The views of a live job are always at work.
    const bool isWorking = m_session.loading().isRunning() || (m_session.jobs()->isBusy() && !m_session.live());
    if (isWorking == m_ticker.isActive())
        return;
    isWorking ? m_ticker.start() : m_ticker.stop();
    m_progress->hide();
}

void StatusArea::showProgress()
{
    m_progress->show();
    if (m_session.loading().isRunning())
        m_text->setText(tr("Loading rank %1…").arg(m_session.rank()));
    showProgressOf(m_session.loading().progress(), *m_progress);
}

} // namespace oplens
