#include "core/export/scratchfile.h"

#include "core/base/platform.h"
#include "core/export/output.h"

#include <QDir>

namespace oplens {

ScratchFile::ScratchFile(QString folder)
    : m_folder(std::move(folder))
    , m_file(m_folder + "/.oplens-XXXXXX")
{
}

Status ScratchFile::writeTo(QIODevice& device, Task& task, const std::function<Status(ScratchFile&)>& write)
{
    // The system's temporary folder may be far smaller than the disk that the user chose.
    const auto* target = device.isSequential() ? nullptr : qobject_cast<const QFileDevice*>(&device);
    const bool isNamed = target && !target->fileName().isEmpty();
    ScratchFile scratch(isNamed ? QFileInfo(target->fileName()).absolutePath() : QDir::tempPath());
    QTemporaryFile& file = scratch.m_file;
    if (!file.open())
        return cannotWrite(device, file.errorString());
    OPLENS_TRY(write(scratch));
    for (QByteArray block; !(block = file.read(1 << 20)).isEmpty();) {
        OPLENS_TRY(task.check());
        OPLENS_TRY(writeAll(device, block));
    }
    return file.error() == QFile::NoError ? Status() : cannotWrite(device, file.errorString());
}

QString ScratchFile::path()
{
    QString lasting = platform::lastingPathOf(m_file);
    if (lasting.isEmpty())
        return m_file.fileName();
    dropName();
    return lasting;
}

Status ScratchFile::openByName(const std::function<Status(const QString&)>& open)
{
    Status status = open(m_file.fileName());
    dropName();
    return status;
}

void ScratchFile::dropName()
{
    if (m_file.autoRemove() && QFile::remove(m_file.fileName()))
        m_file.setAutoRemove(false);
}

} // namespace oplens
