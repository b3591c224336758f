#pragma once

#include <QMap>
#include <QStringList>

#include <optional>

namespace oplens::mindspore {

/// The files of one rank in a flat MindSpore folder. Each is known by its name without the rank, such as
/// `aicore_intermediate_type.csv` for `aicore_intermediate_3_type.csv`.
class RankFiles {
public:
    /// Sorts the paths in a folder by rank, and leaves out those that MindSpore did not write.
    static QMap<int, RankFiles> byRank(const QStringList& paths);

    std::optional<QString> path(const QString& kind) const;
    bool hasAny(const QStringList& kindPrefixes) const;
    QStringList paths() const { return m_paths.values(); }

private:
    QMap<QString, QString> m_paths;
};

} // namespace oplens::mindspore
