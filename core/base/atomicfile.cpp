#include "core/base/atomicfile.h"

#include "core/base/platform.h"

#include <QFileInfo>
#include <QSaveFile>

#include <cerrno>

namespace oplens {
namespace {

/// Qt takes a write that was cut short for a success. This fails it and keeps the cause, so that a writer which ignores
/// the result cannot leave a part of a file behind as if it were whole.
template <typename File>
class StrictFile final : public File {
public:
    using File::File;

    Status fill(const std::function<Status(QIODevice&)>& produce)
    {
        if (!File::open(QIODevice::WriteOnly))
            return cannotWrite(File::fileName(), File::errorString());
        const Status status = produce(*this);
        if (status && !File::flush())
            noteFailure();
        return m_cause.isEmpty() ? status : cannotWrite(File::fileName(), m_cause);
    }

protected:
    qint64 writeData(const char* data, qint64 count) override
    {
        if (m_cause.isEmpty() && File::writeData(data, count) == count)
            return count;
        noteFailure();
        return -1;
    }

private:
    void noteFailure()
    {
        if (m_cause.isEmpty())
            m_cause = qt_error_string(errno != 0 ? errno : EIO);
    }

    QString m_cause;
};

} // namespace

tl::unexpected<Error> cannotWrite(const QString& path, const QString& cause)
{
    return fail(ErrorCode::CannotWrite, Tr::tr("%1: cannot write the file: %2").arg(path, cause));
}

Status writeAtomically(const QString& path, const std::function<Status(QIODevice&)>& write)
{
    // QSaveFile would put a plain file in the place of a pipe or a device.
    if (const QFileInfo target(path); target.exists() && !target.isFile() && !target.isDir())
        return StrictFile<QFile>(path).fill(write);
    StrictFile<QSaveFile> file(path);
    OPLENS_TRY(file.fill(write));
    platform::markAsOutput(file);
    // A network file system tells of a full disk only now, and commit() would not listen.
    if (!platform::syncToDisk(file))
        return cannotWrite(path, qt_error_string(errno));
    return file.commit() ? Status() : cannotWrite(path, file.errorString());
}

Status writeAtomically(const QString& path, const QByteArray& content)
{
    return writeAtomically(path, [&content](QIODevice& file) {
        file.write(content);
        return Status();
    });
}

bool isMarkedAsOutput(const QString& path)
{
    return platform::hasOutputMark(path);
}

} // namespace oplens
