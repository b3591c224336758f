#include "core/export/output.h"

#include "core/base/atomicfile.h"
#include "core/export/replaceable.h"

#include <QFileDevice>

namespace oplens {
namespace {

QString pathOf(const QIODevice& device)
{
    const auto* file = qobject_cast<const QFileDevice*>(&device);
    return file ? file->fileName() : QString();
}

} // namespace

Status writeAll(QIODevice& device, QByteArrayView bytes)
{
    if (device.write(bytes.data(), bytes.size()) == bytes.size())
        return {};
    return cannotWrite(device, qt_error_string(errno)); // Qt calls a write that was cut short an unknown error.
}

Status writeExport(const QString& path, const Run& run, const FileWriter& write, Task& task)
{
    OPLENS_TRY(checkReplaceable(path, run));
    return writeAtomically(path, [&](QIODevice& file) -> Status {
        OPLENS_TRY(write(file, task));
        return task.check();
    });
}

tl::unexpected<Error> cannotWrite(const QIODevice& device, const QString& cause)
{
    const QString path = pathOf(device);
    return path.isEmpty() ? fail(ErrorCode::CannotWrite, Tr::tr("Cannot write to standard output: %1").arg(cause))
                          : cannotWrite(path, cause);
}

} // namespace oplens
