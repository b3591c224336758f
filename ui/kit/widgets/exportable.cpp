#include "ui/kit/widgets/exportable.h"

#include "core/base/sentences.h"
#include "ui/kit/theme/theme.h"

#include <QMenu>
#include <QPainter>

namespace oplens {
namespace {

constexpr QChar hintSeparator(0x2063); // INVISIBLE SEPARATOR

} // namespace

void Canvas::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme().surface);
    if (pictureHeight(width()) > 0)
        paintPicture(painter, size());
}

void markAsAside(QWidget* widget)
{
    widget->setProperty("aside", true);
}

bool isAside(const QWidget& widget)
{
    return widget.property("aside").toBool();
}

QString withHint(const QString& sentence, const QString& hint)
{
    return sentencesOf({sentence, hintSeparator + hint});
}

QString withoutHint(const QString& text)
{
    return text.left(text.lastIndexOf(hintSeparator)).trimmed();
}

void addExportActions(QMenu& menu, QWidget& source)
{
    if (auto* host = source.window()->findChild<ExportHost*>({}, Qt::FindDirectChildrenOnly))
        host->addActionsFor(source, menu);
}

} // namespace oplens
