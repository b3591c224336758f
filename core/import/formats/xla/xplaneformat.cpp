#include "core/import/formats/xla/xplaneformat.h"

#include "core/base/bytesource.h"
#include "core/import/formats/xla/xspace.h"

#include <QCollator>
#include <QDir>
#include <QRegularExpression>

namespace oplens::xla {
namespace {

const QRegularExpression& xplaneSuffix()
{
    static const QRegularExpression pattern(R"(\.xplane\.pb(\.gz|\.zst)?$)", QRegularExpression::CaseInsensitiveOption);
    return pattern;
}

bool isXSpaceFile(const QString& path)
{
    constexpr std::size_t headBytes = 128;
    return looksLikeXSpace(readHead(path, headBytes).value_or(""));
}

Run captureOf(const QString& location, const QString& name, const QStringList& hosts)
{
    Run run{location, name, Tr::tr("JAX or TensorFlow profile"), {}, {}, {}};
    for (int host = 0; host < hosts.size(); ++host)
        run.ranks.push_back({hosts.size() > 1 ? std::optional(host) : std::nullopt, {hosts[host]}, loadXSpaceRank});
    if (hosts.size() > 1)
        run.recordedSettings["parallel_strategy"] = "distribution";
    return run;
}

} // namespace

QString XPlaneFormat::description() const
{
    return Tr::tr("JAX and TensorFlow .xplane.pb files");
}

Result<Run> XPlaneFormat::findInFile(const QString& path) const
{
    if (isXSpaceFile(path))
        return captureOf(path, QFileInfo(path).fileName().remove(xplaneSuffix()), {path});
    if (!path.contains(xplaneSuffix()))
        return fail(ErrorCode::MissingData, {});
    OPLENS_LET(head, readHead(path, 1));
    return fail(ErrorCode::BadInput,
                head.empty()
                    ? Tr::tr("%1: the file is empty.").arg(path)
                    : Tr::tr("%1, byte 0: this is not an XSpace protobuf, or its start is damaged.").arg(path));
}

Result<Format::Found> XPlaneFormat::findInFolder(const QString& folder, const QStringList& files, Task& task) const
{
    Found found;
    QStringList hosts;
    for (const QString& path : files) {
        OPLENS_TRY(task.check());
        const bool isNamedSo = path.contains(xplaneSuffix());
        const bool isPackedCopy = !path.endsWith(".pb") && files.contains(path.section('.', 0, -2));
        if ((!isNamedSo && !path.endsWith(".pb")) || isPackedCopy)
            continue;
        if (auto run = findInFile(path)) {
            hosts << path;
            found.runs.push_back(std::move(*run));
        } else if (isNamedSo) {
            found.unreadable.push_back(run.error());
        }
    }

    // Only the profiler's own folder shows that several files are the hosts of one job.
    static const QRegularExpression capture(R"(/(plugins/profile/[^/]+|\d{4}(_\d\d){5})$)");
    if (!hosts.isEmpty() && folder.contains(capture)) {
        QCollator order(QLocale::English);
        order.setNumericMode(true);
        std::ranges::sort(hosts, order);
        found.runs = {captureOf(folder, QFileInfo(folder).fileName(), hosts)};
        found.ownsFolder = true;
    }
    return found;
}

bool repeatsAnXPlane(const QString& path)
{
    static const QRegularExpression suffix(R"(\.trace\.json(\.gz)?$)");
    return path.contains(suffix) && isXSpaceFile(QString(path).replace(suffix, ".xplane.pb"));
}

} // namespace oplens::xla
