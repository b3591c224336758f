#include "core/base/atomicfile.h"

#include <QSaveFile>

namespace oplens {

Status writeAtomically(const QString& path, const std::function<Status(QIODevice&)>& write)
{
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly)) {
        OPLENS_TRY(write(file));
        // Qt 6.4's commit() does not notice when its own last flush fails.
        if (file.flush() && file.commit())
            return {};
    }
    return fail(ErrorCode::CannotWrite, Tr::tr("%1: cannot write the file: %2").arg(path, file.errorString()));
}

Status writeAtomically(const QString& path, const QByteArray& content)
{
    return writeAtomically(path, [&content](QIODevice& file) {
        file.write(content);
        return Status();
    });
}

} // namespace oplens
