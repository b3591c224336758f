#include "ui/kit/widgets/exportable.h"

#include "ui/kit/theme/theme.h"

#include <QMenu>
#include <QPainter>

namespace oplens {

void Canvas::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme().surface);
    if (pictureHeight(width()) > 0)
        paintPicture(painter, size());
}

void addExportActions(QMenu& menu, QWidget& source)
{
    if (auto* host = source.window()->findChild<ExportHost*>({}, Qt::FindDirectChildrenOnly))
        host->addActionsFor(source, menu);
}

} // namespace oplens
