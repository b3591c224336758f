#pragma once

#include "tests/support/testing.h"

#include <sqlite3.h>

namespace oplens::test {

/// Runs the statements into a new file, and returns its path.
inline QString writeDatabase(const Sandbox& sandbox, const QString& name, const QString& sql)
{
    QString path = sandbox.write(name, {});
    sqlite3* connection = nullptr;
    sqlite3_open(path.toUtf8(), &connection);
    if (sqlite3_exec(connection, ("PRAGMA synchronous = OFF;" + sql).toUtf8(), nullptr, nullptr, nullptr) != SQLITE_OK)
        qFatal("%s", sqlite3_errmsg(connection));
    sqlite3_close(connection);
    return path;
}

} // namespace oplens::test
