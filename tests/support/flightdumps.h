#pragma once

#include "tests/support/testing.h"

#include <QJsonDocument>

namespace oplens::test {

/// The dumps of an invented NCCL job, as JSON. Group "0" is the world.
class FlightDumps {
public:
    explicit FlightDumps(int ranks)
        : m_entries(ranks)
        , m_groups(ranks)
    {
        QList<int> all(ranks);
        std::iota(all.begin(), all.end(), 0);
        addGroup("0", all);
    }

    void addGroup(const QString& name, const QList<int>& members)
    {
        QStringList numbers;
        for (const int rank : members)
            numbers << QString::number(rank);
        for (const int rank : members)
            m_groups[rank][name] =
                QJsonObject{{"name", name}, {"desc", purposeOf(name)}, {"ranks", '[' + numbers.join(", ") + ']'}};
    }

    /// `changes` replace keys of the entry.
    void call(int rank, const QString& group, int sequence, const QString& operation, bool isOpen,
              const QJsonObject& changes = {})
    {
        const bool isTransfer = operation.contains(' ');
        QJsonObject entry{{"record_id", m_entries[rank].size()},
                          {"process_group", QJsonArray{group, purposeOf(group)}},
                          {"collective_seq_id", isTransfer ? 0 : sequence},
                          {"p2p_seq_id", isTransfer ? sequence : 0},
                          {"is_p2p", isTransfer},
                          {"profiling_name", "nccl:" + operation},
                          {"time_created_ns", ++m_time},
                          {"input_sizes", QJsonArray{{QJsonValue(QJsonArray{8})}}},
                          {"input_dtypes", QJsonArray{"Float"}},
                          {"state", isOpen ? "scheduled" : "completed"},
                          {"retired", !isOpen}};
        for (const QString& key : changes.keys())
            entry[key] = changes[key];
        m_entries[rank].append(entry);
    }

    /// As a ring does.
    void keepNewest(int rank, int count)
    {
        while (m_entries[rank].size() > count)
            m_entries[rank].removeFirst();
    }

    QByteArray of(int rank) const
    {
        return QJsonDocument({{"version", "2.10"}, {"pg_config", m_groups[rank]}, {"entries", m_entries[rank]}})
            .toJson();
    }

    /// Returns the folder.
    QString write(const Sandbox& sandbox, const QString& folder = "dumps") const
    {
        for (int rank = 0; rank < m_entries.size(); ++rank)
            sandbox.write(QString("%1/trace_%2").arg(folder).arg(rank), of(rank));
        return sandbox.path(folder);
    }

private:
    static QString purposeOf(const QString& group) { return group == "0" ? "default_pg" : "part"; }

    QList<QJsonArray> m_entries;
    QList<QJsonObject> m_groups;
    qint64 m_time = 1000;
};

} // namespace oplens::test
