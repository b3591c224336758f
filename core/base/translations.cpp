#include "core/base/translations.h"

#include "core/base/tr.h"

#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

namespace oplens {
namespace {

/// After some declarations, lupdate 6.4 files a string under its class without the namespace.
class Translator : public QTranslator {
public:
    using QTranslator::QTranslator;

    QString translate(const char* context, const char* source, const char* disambiguation, int count) const override
    {
        constexpr std::string_view prefix = "oplens::";
        QString text = QTranslator::translate(context, source, disambiguation, count);
        if (text.isNull() && context && std::string_view(context).starts_with(prefix))
            return QTranslator::translate(context + prefix.size(), source, disambiguation, count);
        return text;
    }
};

constexpr const char* englishPlurals = ":/translations/oplens_en";

} // namespace

Phrase Tr::tr(const char* source, const char* disambiguation, int count)
{
    constexpr const char* context = "oplens::Tr";
    QString english = source;
    if (Translator plurals; count >= 0 && plurals.load(englishPlurals))
        english = plurals.translate(context, source, disambiguation, count).replace("%n", QString::number(count));
    return {QCoreApplication::translate(context, source, disambiguation, count), english};
}

void installTranslations(const QString& language)
{
    const QLocale wanted(language == "system" ? QLocale::system().uiLanguages().value(0) : language);
    const bool isChinese = wanted.language() == QLocale::Chinese && wanted.script() == QLocale::SimplifiedHanScript;
    QStringList files{englishPlurals};
    if (isChinese) // Qt's own has the buttons of dialogs.
        files << ":/translations/oplens_zh_CN" << QLibraryInfo::path(QLibraryInfo::TranslationsPath) + "/qtbase_zh_CN";
    for (const QString& file : files) {
        auto* translator = new Translator(QCoreApplication::instance());
        if (translator->load(file))
            QCoreApplication::installTranslator(translator);
    }
}

} // namespace oplens
