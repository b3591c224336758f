#pragma once

#include "core/config/configmanager.h"

#include <QJsonArray>

namespace oplens {

/// Queries that gave a result, on any profile, the latest first.
inline QStringList queryHistory(const ConfigManager& config)
{
    return config.remembered("queries").toVariant().toStringList();
}

inline void addToQueryHistory(ConfigManager& config, const QString& text)
{
    constexpr qsizetype most = 25;
    config.remember("queries", [&text](const QJsonValue& stored) {
        QStringList texts = QStringList(text) + stored.toVariant().toStringList();
        texts.removeDuplicates();
        return QJsonArray::fromStringList(texts.mid(0, most));
    });
}

inline void clearQueryHistory(ConfigManager& config)
{
    config.remember("queries", QJsonArray());
}

} // namespace oplens
