#pragma once

#include "core/model/warnings.h"

#include <QJsonObject>
#include <QMap>
#include <QStringList>

#include <optional>

namespace oplens::mindspore {

// The kinds of Ascend's two databases, whatever their names.
constexpr auto eventsDatabase = "ascend_events.db";
constexpr auto summariesDatabase = "ascend_summaries.db";

/// The files of one rank. Each is known by its kind: its name without the rank or time, such as
/// `aicore_intermediate_type.csv` for `aicore_intermediate_3_type.csv`.
class RankFiles {
public:
    /// Sorts the paths in a flat folder by rank, and leaves out those that MindSpore did not write.
    static QMap<int, RankFiles> byRank(const QStringList& paths);

    /// A kind has several files where the producer cut it into slices.
    void add(const QString& kind, const QStringList& paths);
    void add(const RankFiles& others) { m_paths.insert(others.m_paths); }
    void remove(const QStringList& kinds);

    /// A text file has no header whose absence would tell that it was lost. So each blank one gets a warning here, and
    /// then counts as missing, which lets another file stand in for it.
    void dropBlankTexts(Warnings& warnings);
    bool wasBlank(const QString& kind) const { return m_blankKinds.contains(kind); }

    std::optional<QString> path(const QString& kind) const;
    QStringList paths(const QString& kind) const { return m_paths.value(kind); }
    /// The device's `*timeline_<part>` file.
    std::optional<QString> timelinePath(const QString& part) const;
    bool hasAny(const QStringList& kindPrefixes) const;
    /// Whether there is more than the info file, which every layout has.
    bool hasData() const { return m_paths.size() > (m_paths.contains("profiler_info.json") ? 1 : 0); }

    QStringList paths() const;
    /// The same kinds in other places, which are in the order of paths().
    RankFiles movedTo(QStringList paths) const;

private:
    QMap<QString, QStringList> m_paths;
    QStringList m_blankKinds;
};

/// A small JSON file's object, or the first of its objects. Empty if there is no such file.
QJsonObject readInfo(const std::optional<QString>& path, Warnings& warnings);

} // namespace oplens::mindspore
