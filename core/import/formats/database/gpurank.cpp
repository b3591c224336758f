#include "core/import/formats/database/gpurank.h"

#include "core/base/escaping.h"
#include "core/base/text.h"
#include "core/import/dialects/collectivenames.h"
#include "core/import/dialects/dialects.h"
#include "core/import/dialects/rangenames.h"
#include "core/import/formats/limits.h"

#include <QRegularExpression>

#include <set>

namespace oplens::database {
namespace {

/// PyTorch writes "aten::mm, seq = 7, op_id = 9, sizes = [[2, 3], [3, 4]], input_op_ids = [...]". Any part may be
/// absent.
struct RangeText {
    explicit RangeText(std::string_view text)
    {
        constexpr std::string_view sizesKey = ", sizes = ";
        constexpr std::string_view inputsKey = ", input_op_ids = ";
        std::size_t end = text.find(" = ") == std::string_view::npos ? text.size() : text.find(inputsKey);
        if (const std::size_t at = end == text.size() ? std::string_view::npos : text.find(sizesKey); at < end) {
            sizes = text.substr(0, end).substr(at + sizesKey.size());
            end = at;
        }
        name =
            end == text.size() ? text : text.substr(0, std::min({end, text.find(", seq = "), text.find(", op_id = ")}));
        hadParts = name.size() < text.size();
    }

    std::string_view name;
    std::string_view sizes;
    bool hadParts = false;
};

SliceKind kindOfRange(std::string_view name, bool hadParts)
{
    return (hadParts || name.starts_with("aten::")) && !traceevent::isPyTorchsOwnRange(name) ? SliceKind::Operator
                                                                                             : SliceKind::Annotation;
}

/// Empty unless it is named like "Warm-up Step 3".
std::string numberOfStep(std::string_view name)
{
    static const QRegularExpression step(R"((?:^|[^a-z])(?:step|iter|iteration)[ _#:=-]*(\d{1,15})$)",
                                         QRegularExpression::CaseInsensitiveOption);
    return name.empty() || !isDigit(name.back()) ? std::string()
                                                 : step.match(toQString(name)).captured(1).toStdString();
}

} // namespace

GpuRank::GpuRank(DatabasePtr database, const QString& format, const Phrase& process, const LoadOptions& options,
                 Nanos baseTime)
    : m_database(std::move(database))
    , m_memoryBudget(options.memoryBudget)
    , m_baseTime(baseTime >= 0 && baseTime < TraceBuilder::latestTime ? baseTime : 0)
    , m_builder(traceevent::Dialects::known())
    , m_host(m_builder.process("host", process))
{
    m_rank.format = format;
    m_rank.device = DeviceType::Cpu;
    m_rank.warnings = m_database->warnings();
}

Status GpuRank::read(std::string_view table, const Database::Columns& columns,
                     std::shared_ptr<const ArgumentSource> arguments, Task& task, const Database::Visitor& visit)
{
    constexpr std::int64_t rowsPerCheck = 1 << 16;
    const auto checkLimits = [this] {
        return checkTrackCount(m_database->path(), m_builder.catalogue()).and_then([this] {
            return checkMemory(m_database->path(), m_builder.memoryBytes(), 1, m_memoryBudget);
        });
    };
    m_table = table;
    m_builder.beginFile(std::move(arguments));
    Task scanning;
    Status status;
    std::int64_t rows = 0;
    const Status scanned = m_database->scan(table, columns, scanning, [&](const Row& row) {
        visit(row);
        if (++rows % rowsPerCheck == 0)
            status = task.check().and_then(checkLimits);
        if (!status)
            scanning.cancel();
    });
    m_builder.endFile(m_baseTime);
    return status ? scanned.and_then(checkLimits) : status;
}

void GpuRank::nameThread(std::int64_t thread, std::string_view name)
{
    if (!name.empty())
        m_threadNames[thread] = toQString(name);
}

TrackId GpuRank::thread(std::int64_t id)
{
    const auto [known, isNew] = m_threads.try_emplace(id);
    return isNew
             ? known->second = m_builder.track(m_host, std::to_string(id), Tr::tr("Thread %1").arg(QString::number(id)))
             : known->second;
}

std::uint32_t GpuRank::deviceProcess(std::int64_t device)
{
    return m_builder.process("gpu " + std::to_string(device), QString("GPU %1").arg(device));
}

TrackId GpuRank::stream(std::int64_t device, std::int64_t id)
{
    const auto [known, isNew] = m_streams.try_emplace({device, id});
    if (isNew) {
        known->second = m_builder.track(deviceProcess(device), std::to_string(id), QString("stream %1").arg(id));
        m_builder.catalogue().tracks[known->second].sortIndex = id;
        m_rank.device = DeviceType::Gpu;
    }
    return known->second;
}

LabelId GpuRank::newLabel(SliceKind kind, std::string_view name)
{
    using enum SliceKind;
    if (kind == Kernel) // ROCm's runtime copies and fills with kernels of its own.
        kind = startsWithAny(name, {"__amd_rocclr_copy", "__amd_rocclr_fill"}) ? Copy : traceevent::kernelKind(name);
    if (kind == Kernel && traceevent::Dialects::known().is(Term::EagerKernel, name))
        m_rank.framework = Framework::PyTorch;
    return m_builder.label(name.empty() ? "(unnamed)" : name,
                           kind == Copy      ? "gpu_memcpy"
                           : kind == ApiCall ? "runtime"
                           : kind == Other   ? "os_call"
                                             : "kernel",
                           {kind});
}

bool GpuRank::isPossible(const Event& event)
{
    constexpr Nanos latest = TraceBuilder::latestTime;
    if (event.start > -latest && event.end < latest - m_baseTime && event.start <= event.end
        && event.end - event.start <= TraceBuilder::longestDuration)
        return true;
    m_rank.warnings.add(
        WarningKind::InvalidTime,
        Tr::tr("%1, table %2, row %3").arg(m_database->path(), toQString(m_table), QString::number(event.row)));
    return false;
}

SliceId GpuRank::add(LabelId label, const Event& event, SignatureId signature)
{
    if (!isPossible(event))
        return noSlice;
    const SliceId slice = m_builder.addSlice(
        {event.start, event.end - event.start, label, event.track, signature, std::max<std::int64_t>(event.row, 0)});
    if (event.correlation != 0)
        m_builder.openEnd().correlations.push_back({static_cast<std::uint64_t>(event.correlation), rowOf(slice)});
    return slice;
}

void GpuRank::addRange(std::string_view text, const Event& event, std::optional<std::string_view> sizes)
{
    const RangeText parts(text);
    const bool hadParts = parts.hadParts || sizes;
    auto& ranges = m_ranges[hadParts ? 1 : 0];
    auto known = ranges.find(parts.name);
    if (known == ranges.end()) {
        const std::string name = validUtf8(parts.name);
        SliceMeaning meaning = traceevent::rangeMeaning(name, kindOfRange(name, hadParts));
        const std::string number =
            meaning.kind == SliceKind::Annotation || meaning.kind == SliceKind::Step ? numberOfStep(name) : "";
        meaning = number.empty() ? meaning : SliceMeaning{SliceKind::Step};
        if (hadParts || name.starts_with("aten::"))
            m_rank.framework = Framework::PyTorch;
        const KnownRange range{
            m_builder.label(name.empty() ? "(unnamed)" : name,
                            meaning.kind == SliceKind::Operator ? "cpu_op" : "user_annotation", meaning),
            number.empty() ? 0 : m_builder.signature({.values = m_builder.catalogue().strings.intern(number)})};
        known = ranges.emplace(parts.name, range).first;
    }
    const std::string_view shapes = parts.sizes.empty() ? sizes.value_or("") : parts.sizes;
    add(known->second.label, event,
        known->second.step != 0 || shapes.empty()
            ? known->second.step
            : m_builder.signature({.shapes = m_builder.catalogue().strings.intern(validUtf8(shapes))}));
}

void GpuRank::addAsyncRange(std::string_view text, Event event)
{
    event.track = m_builder.track(m_host, "async", Tr::tr("Ranges across threads"));
    add(m_builder.label(validUtf8(text), "async_range", {SliceKind::Async}), event);
}

void GpuRank::addMark(std::string_view text, const Event& event)
{
    if (isPossible(event))
        m_builder.openEnd().instants.push_back(
            {event.start, event.row, m_builder.label(validUtf8(text), "mark", {}), event.track});
}

void GpuRank::addSample(std::int64_t device, std::string_view counter, Nanos time, double value)
{
    if (std::isfinite(value) && isPossible({time, time}))
        m_builder.openEnd().counterSamples.push_back(
            {time, value, m_builder.counter(deviceProcess(device), counter, false)});
}

/// As "Warm-up step 0" and "Step 0" do. Without their numbers, steps are counted.
void GpuRank::numberStepsAnewIfTheyRepeat()
{
    std::vector<SignatureId*> steps;
    std::set<SignatureId> numbers;
    for (const auto& segment : m_builder.segments()) {
        for (SegmentRow row = 0; row < segment->size(); ++row) {
            if (kindOf(segment->label[row]) == SliceKind::Step)
                numbers.insert(*steps.emplace_back(&segment->signature[row]));
        }
    }
    for (SignatureId* number : numbers.size() < steps.size() ? steps : std::vector<SignatureId*>())
        *number = 0;
}

Result<Rank> GpuRank::finish()
{
    for (const auto& [id, track] : m_threads) {
        if (const auto name = m_threadNames.find(id); name != m_threadNames.end())
            m_builder.catalogue().tracks[track].name = QString("%1 (%2)").arg(name->second, QString::number(id));
    }
    if (!m_rank.hardware.isEmpty())
        m_rank.details.insert(m_rank.details.begin(), {QT_TRANSLATE_NOOP("Tr", "Hardware"), m_rank.hardware});
    std::erase_if(m_rank.details, [](const RunDetail& detail) { return detail.value.isEmpty(); });
    numberStepsAnewIfTheyRepeat();
    m_rank.memoryBytes = m_builder.memoryBytes();
    m_rank.trace = m_builder.finish();
    return std::move(m_rank);
}

QString sizeList(std::int64_t x, std::int64_t y, std::int64_t z)
{
    return QString("[%1, %2, %3]").arg(x).arg(y).arg(z);
}

} // namespace oplens::database
