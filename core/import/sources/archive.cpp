#include "core/import/sources/archive.h"

#include "core/base/bytesource.h"
#include "core/base/decompress.h"
#include "core/base/units.h"
#include "core/import/sources/mirror.h"

#include <QFileInfo>
#include <QStorageInfo>

#include <archive.h>
#include <archive_entry.h>

namespace oplens {
namespace {

class Unpacker {
public:
    Unpacker(const QString& path, const Mirror& mirror, std::int64_t mostBytes, Task& task)
        : m_path(path)
        , m_mirror(mirror)
        , m_mostBytes(mostBytes)
        , m_freeBytes(QStorageInfo(mirror.root()).bytesAvailable() / 10 * 9)
        , m_task(task)
    {
        archive_read_support_filter_gzip(m_archive.get());
        archive_read_support_filter_zstd(m_archive.get());
        archive_read_support_format_tar(m_archive.get());
        archive_read_support_format_zip(m_archive.get());
    }

    Status run()
    {
        constexpr int mostEntries = 100'000;
        m_task.expect(m_storedBytes);
        if (archive_read_open_filename(m_archive.get(), QFile::encodeName(m_path).constData(), m_buffer.size())
            != ARCHIVE_OK)
            return damaged();
        for (int entries = 0; entries < mostEntries; ++entries) {
            archive_entry* entry = nullptr;
            const int status = archive_read_next_header(m_archive.get(), &entry);
            if (status == ARCHIVE_EOF)
                return {};
            if (status < ARCHIVE_WARN)
                return damaged();
            const char* utf8Name = archive_entry_pathname_utf8(entry);
            const QString name = utf8Name ? utf8Name : archive_entry_pathname(entry);
            if (archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry) && !name.isEmpty())
                OPLENS_TRY(unpackFile(name));
        }
        return fail(ErrorCode::TooLarge,
                    Tr::tr("%1 has more than %2 entries. Unpack it, and open the profile's folder.")
                        .arg(m_path, formatCount(mostEntries)));
    }

private:
    /// Counts the bytes as they come, because the sizes that an archive states may be false.
    Status unpackFile(const QString& name)
    {
        OPLENS_LET(target, m_mirror.placeFor(name));
        QFile file(target);
        bool isWritten = file.open(QIODevice::WriteOnly | QIODevice::Unbuffered);
        while (isWritten) {
            OPLENS_TRY(m_task.check());
            const la_ssize_t count = archive_read_data(m_archive.get(), m_buffer.data(), m_buffer.size());
            if (count <= 0)
                return count == 0 ? Status() : damaged();
            m_unpackedBytes += count;
            if (m_unpackedBytes > m_mostBytes)
                return fail(
                    ErrorCode::TooLarge,
                    Tr::tr("%1 unpacks to more than %2. Unpack it yourself, or raise the setting archive.unpacked_mib.")
                        .arg(m_path, formatBytes(m_mostBytes)));
            if (m_unpackedBytes > m_freeBytes)
                return fail(
                    ErrorCode::TooLarge,
                    Tr::tr(
                        "%1 unpacks to more than the disk of %2 has room for. Free some space, or set XDG_CACHE_HOME.")
                        .arg(m_path, cacheFolder()));
            isWritten = file.write(m_buffer.data(), count) == count;
            const std::int64_t position = archive_filter_bytes(m_archive.get(), -1);
            m_task.advance(position - std::exchange(m_position, position));
            OPLENS_TRY(checkGrowth(m_path, m_storedBytes, m_unpackedBytes));
        }
        return fail(
            ErrorCode::BadInput,
            Tr::tr("%1: cannot unpack \"%2\" into %3: %4").arg(m_path, name, cacheFolder(), qt_error_string(errno)));
    }

    Status damaged() const
    {
        return fail(ErrorCode::BadInput,
                    Tr::tr("%1, stored byte %2: %3")
                        .arg(m_path, QString::number(archive_filter_bytes(m_archive.get(), -1)),
                             Tr::tr("the archive cannot be read: %1").arg(archive_error_string(m_archive.get()))));
    }

    const QString& m_path;
    const Mirror& m_mirror;
    std::int64_t m_mostBytes;
    std::int64_t m_freeBytes;
    Task& m_task;
    std::unique_ptr<archive, decltype(&archive_read_free)> m_archive{archive_read_new(), archive_read_free};
    std::vector<char> m_buffer = std::vector<char>(256 << 10);
    std::int64_t m_storedBytes = QFileInfo(m_path).size();
    std::int64_t m_unpackedBytes = 0;
    std::int64_t m_position = 0;
};

} // namespace

bool isArchive(const QString& path)
{
    constexpr std::size_t tarMagicAt = 257;
    const std::string head = QFileInfo(path).isFile() ? readHead(path, tarMagicAt + 5).value_or("") : "";
    return head.starts_with("PK\x03\x04") || (head.size() > tarMagicAt && head.substr(tarMagicAt) == "ustar");
}

Result<std::vector<Run>> findInArchive(const QString& path, const RunFinder& finder, std::int64_t mostBytes, Task& task)
{
    const QString origin = QFileInfo(path).canonicalFilePath();
    OPLENS_LET(mirror, Mirror::create(origin));
    OPLENS_TRY(Unpacker(origin, *mirror, mostBytes, task).run());
    OPLENS_LET(runs, mirror->find(finder, task));
    for (Run& run : runs) {
        for (RankSource& rank : run.ranks) {
            // Holding the mirror here keeps the files for as long as the run can be read.
            rank.load = [load = rank.load, mirror, origin](const QStringList& files, const LoadOptions& options,
                                                           Task& loading) {
                return withPathsShownAs(load(files, options, loading), mirror->root(), origin);
            };
        }
    }
    return std::move(runs);
}

} // namespace oplens
