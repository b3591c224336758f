#pragma once

#include "core/import/sources/opener.h"
#include "core/live/source.h"

#include <QDateTime>
#include <QDeadlineTimer>

namespace oplens::live {

/// A folder or a trace that a job is writing. Each snapshot looks at the files, and reads again the ranks whose files
/// have changed. Looking works on network file systems too, where change notifications do not.
class Follower final : public Source {
public:
    Follower(const Opener& opener, Settings settings, const QString& path);

    Result<ProfilePtr> snapshot(Task& task) override;
    SourceStatus status() const override;
    void setHistory(std::int64_t events) override { m_historyEvents = events; }
    void detach() override { m_isDetached = true; }

private:
    /// The size and the time of change, by path.
    using Stamps = QMap<QString, std::pair<qint64, QDateTime>>;
    struct Followed {
        Stamps stamps;
        RankPtr rank;
        QStringList shown; ///< The files that `rank` was read from.
        QStringList outgrown; ///< Its oldest files, which the history has no room for.
        QString unfinished; ///< A file that is half written.
        std::optional<Error> problem;
    };

    Stamps look() const;
    Result<Run> newestRun(const Stamps& stamps, Task& task) const;
    void update(Followed& followed, const RankSource& source, const Stamps& stamps, Task& task) const;
    Result<Rank> readWholeFiles(const RankSource& source, QStringList& files, Followed& followed, Task& task) const;
    void publishStatus(const Stamps& stamps);

    const Opener& m_opener;
    Settings m_settings;
    QString m_path;
    std::atomic<std::int64_t> m_historyEvents;
    std::atomic<bool> m_isDetached = false;

    std::mutex m_readingMutex;
    QDeadlineTimer m_nextLook;
    std::optional<Stamps> m_lastLook;
    std::map<int, Followed> m_ranks;
    QString m_shownRun; ///< Its location.
    std::optional<std::vector<RankPtr>> m_shownRanks;

    mutable std::mutex m_statusMutex;
    SourceStatus m_status;
};

} // namespace oplens::live
