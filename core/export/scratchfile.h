#pragma once

#include "core/base/task.h"

#include <QTemporaryFile>

namespace oplens {

/// For libraries that write only to paths. The file loses its name as early as it can, so that nothing stays behind
/// even if the process is killed.
class ScratchFile {
public:
    /// Lets `write` fill a scratch file beside the device's own file, and then copies that to the device.
    static Status writeTo(QIODevice& device, Task& task, const std::function<Status(ScratchFile&)>& write);

    const QString& folder() const { return m_folder; }
    /// A path that opens the file, though it is in no folder.
    QString path();
    /// For a library that follows links by itself, and so needs a real name. That lasts only while `open` runs.
    Status openByName(const std::function<Status(const QString& path)>& open);

private:
    explicit ScratchFile(QString folder);
    void dropName();

    QString m_folder;
    QTemporaryFile m_file;
};

} // namespace oplens
