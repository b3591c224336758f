#pragma once

#include <QCoreApplication>
#include <QString>

#include <string_view>

namespace oplens {

/// The translation context of code outside a QObject.
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(oplens::Tr)
};

inline QString toQString(std::string_view utf8)
{
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

} // namespace oplens
