#include "ui/shell/startpage.h"

#include "ui/kit/theme/theme.h"
#include "ui/kit/widgets/controls.h"
#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"
#include "ui/session/recentprofiles.h"

#include <QAction>
#include <QDir>
#include <QListWidget>

namespace oplens {

StartPage::StartPage(const ConfigManager& config, const QList<QAction*>& actions)
    : m_config(config)
    , m_recent(new QListWidget)
    , m_recentCard(makeCard(makeColumn({makeLabel(tr("Recent profiles"), TextStyle::Heading), m_recent})))
{
    auto* logo = new QLabel;
    logo->setPixmap(applicationIcon().pixmap(QSize(72, 72), devicePixelRatioF()));
    QBoxLayout* buttons = makeRow({});
    for (QAction* action : actions) {
        auto* button = new QPushButton(titleOfAction(*action));
        button->setObjectName(action->objectName());
        button->setMinimumHeight(36);
        button->setProperty("role", action == actions.first() ? "primary" : "");
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        buttons->addWidget(button);
    }
    m_recent->setObjectName("recent");
    m_recent->setAccessibleName(tr("Recent profiles"));
    m_recent->setTextElideMode(Qt::ElideLeft);
    m_recent->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    const auto open = [this](const QListWidgetItem* item) { emit openRequested(item->data(Qt::UserRole).toString()); };
    connect(m_recent, &QListWidget::itemClicked, this, open);
    connect(m_recent, &QListWidget::itemActivated, this, open);

    auto* column = new QWidget;
    column->setFixedWidth(560);
    column->setLayout(makeColumn(
        {makeRow({logo,
                  {makeColumn({{},
                               makeLabel(tr("Oplens"), TextStyle::Figure),
                               makeLabel(tr("See where each step of your training or inference spends its time."),
                                         TextStyle::Muted),
                               {}},
                              2),
                   1}},
                 16),
         buttons,
         makeParagraph(
             tr("Or drop a profile anywhere on this window: one of PyTorch, ONNX Runtime, JAX or Arm NN, a folder with "
                "a trace for each rank, a MindSpore or Ascend profiler folder, or an archive of any of these."),
             TextStyle::Muted),
         m_recentCard},
        20));
    setLayout(makeColumn({{}, makeRow({{}, column, {}}), {}}));
}

void StartPage::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    m_recent->clear();
    for (const QString& location : recentProfiles(m_config)) {
        const QString home = QDir::homePath() + '/';
        auto* item = new QListWidgetItem(
            icon("open"), location.startsWith(home) ? "~/" + location.mid(home.size()) : location, m_recent);
        item->setData(Qt::UserRole, location);
        item->setToolTip(plainToolTip(location));
    }
    m_recentCard->setVisible(m_recent->count() > 0);
    m_recent->setFixedHeight(std::min(m_recent->count(), 7) * std::max(m_recent->sizeHintForRow(0), 0) + 4);
}

} // namespace oplens
