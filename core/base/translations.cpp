#include "core/base/translations.h"

#include <QCoreApplication>
#include <QTranslator>

namespace oplens {

void installTranslations()
{
    auto* translator = new QTranslator(QCoreApplication::instance());
    if (translator->load(":/translations/oplens_en.qm"))
        QCoreApplication::installTranslator(translator);
}

} // namespace oplens
