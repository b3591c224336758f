#pragma once

#include "core/base/result.h"

#include <QJsonObject>
#include <QStringList>

#include <functional>
#include <mutex>

namespace oplens {

/// A versioned JSON file that several running copies share. Each change reads the file again under a lock, so no
/// copy undoes another's. A corrupt file is renamed, and one from a later version is left alone.
class JsonStore {
public:
    static constexpr int schemaVersion = 1;

    explicit JsonStore(QString path);

    QJsonObject content() const;
    Status update(const std::function<void(QJsonObject&)>& change);
    void reload();

    /// What the user should hear about, such as a file that was set aside. Each is given once.
    QStringList takeNotices();

private:
    enum class Corrupt { Report, SetAside };
    Status read(Corrupt action);
    Status setAside(const QString& cause);
    Status withFileLock(const std::function<Status()>& work) const;

    QString m_path;
    mutable std::mutex m_mutex;
    QJsonObject m_content;
    QStringList m_notices;
};

} // namespace oplens
