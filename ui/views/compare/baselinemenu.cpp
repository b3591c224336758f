#include "ui/views/compare/baselinemenu.h"

#include "ui/kit/theme/theme.h"
#include "ui/kit/widgets/controls.h"
#include "ui/session/recentprofiles.h"

#include <QFileDialog>

namespace oplens {

QStringList baselinesFor(const Session& session)
{
    QStringList places = QStringList(session.baseline()) + recentProfiles(session.services().config);
    places.removeAll(QString());
    places.removeAll(session.profile()->run().location);
    places.removeDuplicates();
    return places;
}

BaselineMenu::BaselineMenu(std::function<QStringList()> candidates, QWidget* parent)
    : QMenu(parent)
    , m_candidates(std::move(candidates))
{
    connect(this, &QMenu::aboutToShow, this, &BaselineMenu::fill);
}

void BaselineMenu::fill()
{
    constexpr int widest = 520;
    clear();
    addAction(oplens::icon("open"), tr("With a &File…"), this, [this] { browse(false); });
    addAction(oplens::icon("folder"), tr("With a F&older…"), this, [this] { browse(true); });
    addSeparator();
    for (const QString& place : m_candidates())
        addAction(withoutMnemonics(fontMetrics().elidedText(place, Qt::ElideLeft, widest)), this,
                  [this, place] { emit chosen(place); });
}

void BaselineMenu::browse(bool forFolder)
{
    const QString start = QFileInfo(m_candidates().value(0)).path();
    const QString place =
        forFolder ? QFileDialog::getExistingDirectory(parentWidget(), tr("Choose the baseline's folder"), start)
                  : QFileDialog::getOpenFileName(parentWidget(), tr("Choose the baseline"), start);
    if (!place.isEmpty())
        emit chosen(place);
}

} // namespace oplens
