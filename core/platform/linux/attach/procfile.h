#pragma once

#include "core/live/jobs/smallfiles.h"

namespace oplens::live {

inline QByteArray procFile(qint64 pid, const char* name)
{
    return contentOf(QString("/proc/%1/%2").arg(pid).arg(name));
}

} // namespace oplens::live
