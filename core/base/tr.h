#pragma once

#include "core/base/phrase.h"

#include <QCoreApplication>

#include <string_view>

namespace oplens {

/// The translation context of code outside a QObject.
struct Tr {
    static Phrase tr(const char* source, const char* disambiguation = nullptr, int count = -1);
    /// Marks a constant for tr() to translate later.
    static constexpr const char* noop(const char* source) { return source; }
};

inline QString toQString(std::string_view utf8)
{
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

} // namespace oplens
