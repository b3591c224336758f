#pragma once

#include "core/import/formats/format.h"
#include "core/live/connections/connectionfactory.h"

namespace oplens::live {

/// Recordings of live jobs, and Arm NN's own capture files, opened like any other profile.
class RecordingFormat final : public Format {
public:
    explicit RecordingFormat(const ProfilingConnectionFactory& connections)
        : m_connections(connections)
    {
    }

    QString description() const override;
    Result<Run> findInFile(const QString& path) const override;
    Result<Found> findInFolder(const QString& folder, const QStringList& files, Task& task) const override;

private:
    const ProfilingConnectionFactory& m_connections;
};

} // namespace oplens::live
