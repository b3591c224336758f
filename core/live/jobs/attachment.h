#pragma once

#include "core/live/jobs/feed.h"

#include <deque>

namespace oplens::live {

/// What attaching takes, whatever the framework.
struct AttachOptions {
    std::int64_t historyEvents = StreamDecoder::shortHistory;
    QString recording = {}; ///< Gets the first job's stream. Those of further jobs go to NAME-2.EXT and so on.
    QString commandsFile = {}; ///< Gets what is sent to the job.
};

/// Running jobs as one profile.
class Attachment : public Source {
public:
    /// With `isOneJob`, ranks have their own numbers and share a clock. Otherwise each job is a rank.
    Attachment(const ProfilingConnectionFactory& connections, AttachOptions options, QString name, bool isOneJob);

    Status addJob(std::vector<PeerPtr> peers, const QString& origin, std::unique_ptr<Dialogue> dialogue);
    Result<ProfilePtr> snapshot(Task& task) override;
    SourceStatus status() const override;
    void setHistory(std::int64_t events) override;
    void detach() override;

    /// Records from now on. An empty path stops recording.
    Status record(const QString& path);
    /// Every file that has been recorded to, in order.
    QStringList recordedFiles() const;
    /// Whether there have been jobs, and all of them are gone.
    bool haveJobsEnded() const;

protected:
    void addProblem(const Error& error);
    void addRemark(const QString& remark);
    bool isDetached() const { return m_isDetached; }
    /// Whether more jobs may come.
    virtual bool isListening() const { return false; }

private:
    QString describe(const SourceStatus& status, int runningJobs) const;

    const ProfilingConnectionFactory& m_connections;
    QString m_name;
    bool m_isOneJob;
    std::atomic<bool> m_isDetached = false;

    mutable std::mutex m_mutex;
    AttachOptions m_options;
    std::deque<Feed> m_feeds;
    std::size_t m_recordedJobs = 0;
    QStringList m_recordedFiles;
    std::vector<Error> m_problems;
    QString m_remark;
    std::optional<std::vector<RankPtr>> m_shownRanks;
};

} // namespace oplens::live
