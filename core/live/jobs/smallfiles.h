#pragma once

#include <QFile>

namespace oplens::live {

/// Empty if it cannot be read.
inline QByteArray contentOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

inline QByteArray procFile(qint64 pid, const char* name)
{
    return contentOf(QString("/proc/%1/%2").arg(pid).arg(name));
}

} // namespace oplens::live
