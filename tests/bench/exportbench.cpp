// Exports every slice of a trace as CSV. Usage: oplens_export_bench TRACE OUTPUT. Prints JSON.

#include "core/export/tablewriter.h"
#include "core/services/services.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QFile>
#include <QJsonDocument>
#include <QJsonObject>

#include <malloc.h>

namespace oplens {
namespace {

qint64 peakResidentBytes()
{
    QFile status("/proc/self/status");
    if (!status.open(QIODevice::ReadOnly))
        qFatal("Cannot read %s", qPrintable(status.fileName()));
    return QRegularExpression(R"(VmHWM:\s*(\d+))").match(status.readAll()).captured(1).toLongLong() * 1024;
}

/// Otherwise the export could hide below the load's peak, or in memory that the load has freed.
bool forgetPeak()
{
    malloc_trim(0);
    QFile control("/proc/self/clear_refs");
    return control.open(QIODevice::WriteOnly | QIODevice::Unbuffered) && control.write("5") == 1;
}

Result<QJsonObject> measureExport(const QString& trace, const QString& output)
{
    Services services;
    Task task;
    const Settings settings = services.config.effective();
    OPLENS_LET(run, services.opener.findOne(trace, settings, task));
    OPLENS_LET(profile, Opener::open(run, settings, task));
    OPLENS_LET(answer, services.analysers.run(*profile, {"slices", {}, {}, settings}, task));

    if (!forgetPeak())
        return fail(ErrorCode::CannotWrite, "This system cannot reset a process's peak memory.");
    const qint64 before = peakResidentBytes();
    QElapsedTimer timer;
    timer.start();
    const auto write = [&](QIODevice& device, Task& writing) {
        return writeTable(device, TableFormat::Csv, "slices", answer, writing);
    };
    OPLENS_TRY(writeExport(output, run, write, task));
    return QJsonObject{{"seconds", static_cast<double>(timer.nsecsElapsed()) / 1e9},
                       {"extra_bytes", peakResidentBytes() - before},
                       {"rows", static_cast<qint64>(answer.selection.rows.size())}};
}

} // namespace
} // namespace oplens

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    if (argc != 3)
        return 2;
    const auto figures = oplens::measureExport(argv[1], argv[2]);
    std::fputs(figures ? QJsonDocument(*figures).toJson().constData() : qUtf8Printable(figures.error().message),
               figures ? stdout : stderr);
    return figures ? 0 : 1;
}
