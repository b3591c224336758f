#include "tests/fuzz/targets.h"

#include "core/analysis/digest/digestformat.h"
#include "core/analysis/operators/custom/customparsers.h"
#include "core/export/tablewriter.h"
#include "core/export/tracewriter.h"
#include "core/import/formats/armnn/report/reportformat.h"
#include "core/import/formats/flightrecorder/dumpformat.h"
#include "core/import/formats/mindspore/ascend/ascendformat.h"
#include "core/import/formats/mindspore/flatformat.h"
#include "core/import/formats/nsight/nsightformat.h"
#include "core/import/formats/perfetto/perfettoformat.h"
#include "core/import/formats/rocpd/rocpdformat.h"
#include "core/import/formats/rpd/rpdformat.h"
#include "core/import/formats/snapshot/snapshotformat.h"
#include "core/import/formats/traceevent/traceformat.h"
#include "core/import/formats/xla/xplaneformat.h"
#include "core/import/pickle/reader.h"
#include "core/import/sources/archive.h"
#include "core/live/recordings/recordingformat.h"
#include "core/timeline/timelineindex.h"

#include <QBuffer>

namespace oplens::fuzz {
namespace {

void writeFile(const QString& path, const QByteArray& content)
{
    QFileInfo(path).dir().mkpath(".");
    if (QFile file(path); file.open(QIODevice::WriteOnly))
        file.write(content);
}

} // namespace

Targets::Targets(Depth depth)
    : m_depth(depth)
    , m_services(m_folder.filePath("config"))
    , m_settings(m_services.config.effective())
{
    qputenv("XDG_CACHE_HOME", m_folder.filePath("cache").toUtf8());

    m_targets["trace"] = targetOf(std::make_unique<traceevent::TraceFormat>());
    m_targets["snapshot"] = targetOf(snapshot::makeFormat(std::make_unique<traceevent::TraceFormat>()));
    m_targets["mindspore"] = targetOf(std::make_unique<mindspore::FlatFormat>());
    m_targets["ascend"] = targetOf(std::make_unique<mindspore::AscendFormat>());
    m_targets["nsight"] = targetOf(nsight::makeFormat());
    m_targets["rocpd"] = targetOf(rocpd::makeFormat());
    m_targets["rpd"] = targetOf(rpd::makeFormat());
    m_targets["perfetto"] = targetOf(perfetto::makeFormat());
    m_targets["xplane"] = targetOf(std::make_unique<xla::XPlaneFormat>());
    m_targets["flight-recorder"] = targetOf(flightrecorder::makeFormat());
    m_targets["armnn-report"] = targetOf(std::make_unique<armnn::ReportFormat>());
    m_targets["armnn-stream"] = targetOf(std::make_unique<live::RecordingFormat>(m_services.connections));
    m_targets["agent-stream"] = targetOf(std::make_unique<live::RecordingFormat>(m_services.connections));

    m_targets["packed"] = [this](const QByteArray& input) {
        Task task;
        const QString path = store(input);
        const RunFinder& finder = m_services.opener.finder();
        return open(isArchive(path) ? findInArchive(path, finder, 1 << 20, task) : finder.find(path, task), input);
    };
    m_targets["pickle"] = [](const QByteArray& input) {
        Task task;
        return pickle::read(StoredBytes("input", input), {.acceptsCut = true}, task).has_value();
    };
    m_targets["digest"] = [feedFile = targetOf(std::make_unique<digest::DigestFormat>())](const QByteArray& input) {
        return feedDigestPart(input) || feedFile(input);
    };
    m_targets["operator"] = [parsers = std::make_shared<OpParserFactories>()](const QByteArray& input) {
        return feedOperator(*parsers, input);
    };
    m_targets["typed"] = [this](const QByteArray& input) {
        if (!input.contains('\n'))
            return feedOption(input);
        CustomParserAdapterRegistry adapters;
        registerCustomParserAdapters(adapters);
        const auto parsers = adapters.parsersWithRules(store(input));
        return parsers && feedOperator(*parsers, "mylib::fused_mlp\n[[8, 4], [4, 2], []]\n[\"float\", \"float\"]");
    };
}

Targets::Target Targets::targetOf(std::unique_ptr<Format> format) const
{
    const auto finder = std::make_shared<RunFinder>();
    finder->add(std::move(format));
    return [this, finder](const QByteArray& input) {
        Task task;
        return open(finder->find(store(input), task), input);
    };
}

QString Targets::store(const QByteArray& input) const
{
    // No part of a name begins with a dot, so that no file lies outside the folder.
    static const QRegularExpression heading(R"(\n?==> (\w[\w.-]*(?:/\w[\w.-]*){0,5}) <==\n)");
    QString folder = m_folder.filePath("input");
    QDir(folder).removeRecursively();
    if (!input.startsWith("==> ")) {
        writeFile(folder + "/file", input);
        return folder + "/file";
    }
    for (auto headings = heading.globalMatch(QString::fromLatin1(input)); headings.hasNext();) {
        const QRegularExpressionMatch file = headings.next();
        const qsizetype end = headings.hasNext() ? headings.peekNext().capturedStart() : input.size();
        writeFile(folder + '/' + file.captured(1), input.first(end).sliced(file.capturedEnd()));
    }
    return folder;
}

bool Targets::open(const Result<std::vector<Run>>& runs, const QByteArray& input) const
{
    if (!runs)
        return false;
    // The input chooses where chunks end, so that a fault can be repeated.
    const std::size_t choice = qHash(input, 0);
    const LoadOptions options{.threads = 1, .memoryBudget = 1 << 30, .chunkBytes = std::size_t(64) << choice % 13};
    Task task;
    const auto profile = Profile::open(runs->front(), options, task);
    if (!profile || !(*profile)->rank((*profile)->rankIds().front(), task))
        return false;
    if (m_depth == AnalyseAll || choice % 32 == 0)
        analyse(*profile);
    return true;
}

void Targets::analyse(const ProfilePtr& profile) const
{
    Task task;
    QBuffer output;
    output.open(QIODevice::WriteOnly);
    const auto ask = [&](const QString& type, const Query& query) {
        if (const auto answer = m_services.analysers.run(*profile, {type, query, {}, m_settings}, task))
            std::ignore = writeTable(output, TableFormat::Aligned, type, *answer, task);
    };
    for (const QString& name : m_services.analysers.available(*profile, m_settings, task).value_or(QStringList())) {
        const AnalyserType type = *m_services.analysers.type(name);
        ask(name, {});
        for (const QString& grouping : type.groupings.mid(1))
            ask(name, {.groupBy = grouping});
        for (const QString& table : type.tables.mid(1))
            ask(name, {.table = table});
    }
    (*profile->rank(profile->rankIds().front(), task))->trace->derived<TimelineIndex>();
    std::ignore = writeTrace(output, {profile, {}, m_settings}, Packing::None, task);
}

} // namespace oplens::fuzz
