#include "core/config/jsonstore.h"

#include "core/base/atomicfile.h"

#include <QDir>
#include <QJsonDocument>
#include <QLockFile>

namespace oplens {

JsonStore::JsonStore(QString path)
    : m_path(std::move(path))
{
    reload();
}

QJsonObject JsonStore::content() const
{
    const std::scoped_lock lock(m_mutex);
    return m_content;
}

void JsonStore::reload()
{
    const std::scoped_lock lock(m_mutex);
    // Writers replace the file in one step, so only setting it aside needs the lock.
    Status status = read(Corrupt::Report);
    if (!status && status.error().code == ErrorCode::BadInput)
        status = withFileLock([this] { return read(Corrupt::SetAside); });
    if (!status)
        m_notices << status.error().message;
}

Status JsonStore::update(const std::function<void(QJsonObject&)>& change)
{
    const std::scoped_lock lock(m_mutex);
    return withFileLock([&]() -> Status {
        OPLENS_TRY(read(Corrupt::SetAside));
        if (m_content["schema_version"].toInt() > schemaVersion)
            return fail(ErrorCode::CannotWrite,
                        Tr::tr("%1 is from a later version of Oplens, so this one leaves it unchanged.").arg(m_path));
        QJsonObject changed = m_content;
        change(changed);
        changed["schema_version"] = schemaVersion;
        OPLENS_TRY(writeAtomically(m_path, QJsonDocument(changed).toJson()));
        m_content = changed;
        return {};
    });
}

QStringList JsonStore::takeNotices()
{
    const std::scoped_lock lock(m_mutex);
    return std::exchange(m_notices, {});
}

Status JsonStore::read(Corrupt action)
{
    m_content = {};
    QFile file(m_path);
    if (!file.exists())
        return {};
    if (!file.open(QIODevice::ReadOnly))
        return fail(ErrorCode::CannotWrite, Tr::tr("%1: cannot read the file: %2").arg(m_path, file.errorString()));

    QJsonParseError error{};
    const QJsonObject content = QJsonDocument::fromJson(QTextStream(&file).readAll().toUtf8(), &error).object();
    if (content["schema_version"].toInt() >= 1) {
        m_content = content;
        return {};
    }
    const QString cause = error.error == QJsonParseError::NoError
                            ? Tr::tr("it has no schema_version")
                            : Tr::tr("%1 at byte %2").arg(error.errorString()).arg(error.offset);
    return action == Corrupt::SetAside ? setAside(cause) : fail(ErrorCode::BadInput, cause);
}

Status JsonStore::setAside(const QString& cause)
{
    QString aside = m_path + ".corrupt";
    for (int number = 2; QFile::exists(aside); ++number)
        aside = m_path + ".corrupt-" + QString::number(number);
    if (!QFile::rename(m_path, aside))
        return fail(ErrorCode::CannotWrite, Tr::tr("%1 is corrupt (%2), and cannot be renamed.").arg(m_path, cause));
    m_notices << Tr::tr("%1 is corrupt (%2). It was renamed to %3, and the defaults apply.").arg(m_path, cause, aside);
    return {};
}

Status JsonStore::withFileLock(const std::function<Status()>& work) const
{
    constexpr int patienceMs = 20'000;
    QFileInfo(m_path).dir().mkpath(".");
    QLockFile fileLock(m_path + ".lock");
    if (fileLock.tryLock(patienceMs))
        return work();
    const QString cause = fileLock.error() == QLockFile::LockFailedError ? Tr::tr("another program has locked it")
                                                                         : Tr::tr("its folder cannot be written");
    return cannotWrite(m_path, cause);
}

} // namespace oplens
