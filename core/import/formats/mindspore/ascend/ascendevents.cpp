#include "core/import/formats/mindspore/ascend/ascendevents.h"

#include "core/import/dialects/ascend/ascenddialect.h"
#include "core/import/formats/mindspore/ascend/database/databaseevents.h"
#include "core/import/formats/mindspore/ascend/iterations.h"
#include "core/import/formats/mindspore/ascend/kerneltable.h"
#include "core/import/formats/mindspore/rows.h"
#include "core/import/formats/mindspore/sizecolumn.h"
#include "core/import/formats/timecolumn.h"
#include "core/import/formats/traceevent/fileslices.h"
#include "core/import/formats/traceevent/tracefile.h"
#include "core/model/reports.h"

namespace oplens::mindspore {
namespace {

class AscendEvents {
public:
    AscendEvents(const RankFiles& files, Nanos origin, TraceBuilder& builder, Rank& rank, const LoadOptions& options,
                 Task& task)
        : m_files(files)
        , m_origin(origin)
        , m_builder(builder)
        , m_catalogue(builder.catalogue())
        , m_rank(rank)
        , m_options(options)
        , m_task(task)
    {
    }

    Status read()
    {
        OPLENS_TRY(readTimelines());
        m_builder.beginFile(nullptr);
        Warnings& warnings = m_rank.warnings;
        OPLENS_LET(table, readKernelTable(m_files.paths("kernel_details.csv"), warnings, m_options, m_task));
        if (table.launches.empty())
            addToTable(workInTrace(), table);
        else
            mergeKernels(table);
        if (!table.launches.empty())
            m_rank.attachments[reports::kernelSums] = std::make_shared<const Aggregates>(table.sums());

        const auto statistics = m_files.path("op_statistic.csv");
        if (statistics && table.launches.empty() && !m_rank.aggregates.listsOperators())
            OPLENS_TRY(tolerate(readTypeStatistics(*statistics, m_rank.aggregates, warnings, m_task)));
        if (const auto path = m_files.path("operator_details.csv"); path && !has(SliceKind::Operator))
            OPLENS_TRY(tolerate(readHostOperatorDetails(*path, m_rank.aggregates, warnings, m_task)));
        if (const auto path = m_files.path("memory_record.csv"))
            OPLENS_TRY(tolerate(readMemoryRecords(*path)));
        return has(SliceKind::Step) ? Status() : findSteps(table);
    }

private:
    using Work = traceevent::HeldSlice;

    /// A file that cannot be read costs only its own data.
    template <typename Content>
    Status tolerate(const Result<Content>& result)
    {
        if (result || result.error().code == ErrorCode::MissingData)
            return {};
        if (result.error().code != ErrorCode::BadInput)
            return fail(result.error());
        m_rank.warnings.add(WarningKind::UnreadableFile, result.error().message);
        return {};
    }

    bool has(SliceKind kind) const
    {
        return std::ranges::find(m_catalogue.labels, kind, &Label::kind) != m_catalogue.labels.end();
    }

    Status readTimelines()
    {
        const Framework framework = m_rank.framework;
        for (const char* kind : {"trace_view.json", "msprof.json", "msprof_steps.json"}) {
            for (const QString& path : m_files.paths(kind)) { // Flows run from one slice of a file into the next.
                auto read =
                    traceevent::readTraceFile(StoredBytes(path), 0, m_origin, m_builder, m_rank, m_options, m_task);
                if (!read && read.error().code == ErrorCode::MissingData)
                    read.error().code = ErrorCode::BadInput;
                OPLENS_TRY(tolerate(read));
            }
        }
        m_rank.framework = framework;
        traceevent::applyAscendDialect(m_builder, m_rank);
        return {};
    }

    /// By start.
    std::vector<Work> workInTrace()
    {
        std::vector<Work> work;
        m_slices.forEach([&](Work slice) {
            if (isDeviceWork(m_slices.kindOf(slice)))
                work.push_back(slice);
        });
        std::ranges::stable_sort(work, {}, &Work::start);
        return work;
    }

    void addToTable(const std::vector<Work>& traced, KernelTable& table) const
    {
        for (const Work& work : traced) {
            const StringId taskType = m_catalogue.signatures[work.signature()].values;
            table.add(work.time(), m_slices.nameOf(work), {},
                      m_slices.kindOf(work) == SliceKind::Collective ? "HCCL" : m_catalogue.strings[taskType]);
        }
    }

    bool liesApart(const KernelTable& table)
    {
        constexpr Nanos longestPause = 60'000'000'000;
        std::optional<Interval> traced;
        m_slices.forEach([&](Work slice) { extend(traced, slice.time()); });
        const auto isNear = [&](const KernelTable::Launch& launch) {
            const Nanos start = launch.time.begin;
            return start > traced->begin - longestPause && start < traced->end + longestPause;
        };
        return traced && std::ranges::none_of(table.launches, isNear);
    }

    void mergeKernels(KernelTable& table)
    {
        for (KernelTable::Launch& launch : table.launches)
            launch.time = {launch.time.begin + m_origin, launch.time.end + m_origin};
        const bool isApart = liesApart(table);
        const std::vector<Work> traced = workInTrace();
        std::vector<char> isListed(traced.size());
        std::vector<Interval> added;
        for (const KernelTable::Launch& launch : table.launches) {
            const std::string_view name = table.strings[launch.name];
            if (m_rank.framework == Framework::Unknown && traceevent::hasMindSporeScope(name))
                m_rank.framework = Framework::MindSpore;
            const Work* match = matchOf(name, launch.time.begin, traced, isListed);
            if (match)
                isListed[static_cast<std::size_t>(match - traced.data())] = 1;
            else
                added.push_back(launch.time);
            store(table, launch, match);
        }

        const std::size_t matched = table.launches.size() - added.size();
        const bool doFilesAgree = 2 * matched >= std::min(table.launches.size(), traced.size());
        if (isApart || (!doFilesAgree && traced.size() - matched > added.size()))
            m_rank.warnings.add(WarningKind::MismatchedFiles, m_files.paths("kernel_details.csv").value(0));
        std::vector<Work> unlisted;
        const IntervalUnion onlyInTable(std::move(added));
        for (std::size_t index = 0; index < traced.size(); ++index) {
            if (isListed[index] != 0)
                continue;
            // A row that matched nothing may be this very work under another name.
            const Work& work = traced[index];
            if (doFilesAgree && 2 * onlyInTable.lengthWithin(work.time()) <= work.time().length())
                unlisted.push_back(work);
            else
                m_slices.setMeaning(work, {SliceKind::DeviceRange});
        }
        addToTable(unlisted, table);
    }

    const Work* matchOf(std::string_view name, Nanos start, const std::vector<Work>& traced,
                        const std::vector<char>& isListed) const
    {
        // The two files round times differently, and a spreadsheet keeps only 15 digits.
        constexpr Nanos tolerance = 10'000;
        const auto distance = [start](const Work* work) { return std::abs(work->start() - start); };
        const Work* match = nullptr;
        for (auto work = std::ranges::lower_bound(traced, start - tolerance, {}, &Work::start);
             work != traced.end() && distance(&*work) <= tolerance; ++work) {
            // MindSpore puts the scope before the name in the table only.
            if (isListed[static_cast<std::size_t>(work - traced.begin())] == 0 && name.ends_with(m_slices.nameOf(*work))
                && (!match || distance(&*work) < distance(match)))
                match = &*work;
        }
        return match;
    }

    void store(const KernelTable& table, const KernelTable::Launch& launch, const Work* match)
    {
        const bool isCollective = launch.unit == KernelTable::Unit::Communication;
        const LabelId label =
            m_builder.label(table.strings[launch.name], {},
                            {isCollective ? SliceKind::Collective : traceevent::ascendKernelKind(m_rank.framework)});
        const SignatureId signature = table.signatureOf(launch, m_builder);
        if (match) {
            match->label() = label;
            match->signature() = signature;
            match->segment->duration[match->row] = launch.time.length();
            return;
        }
        const auto [track, isNew] = m_tracks.try_emplace({launch.unit, launch.stream});
        if (isNew) {
            const std::array units{Tr::tr("AI Core"), Tr::tr("AI CPU"), Tr::tr("Communication")};
            track->second =
                addTrack(units[static_cast<int>(launch.unit)],
                         launch.stream == 0 ? Tr::tr("Kernels")
                                            : Tr::tr("Stream %1").arg(toQString(table.strings[launch.stream])));
        }
        m_builder.addSlice({launch.time.begin, launch.time.length(), label, track->second, signature});
    }

    TrackId addTrack(const Phrase& process, const Phrase& name)
    {
        return m_builder.track(m_builder.process(process.toStdString(), process), name.toStdString(), name);
    }

    Status findSteps(const KernelTable& table)
    {
        auto& steps = m_rank.aggregates.steps;
        if (steps.isAbsent())
            steps = stepsOfIterations(m_builder);
        if (const auto path = m_files.path("msprof_steps.csv"); path && steps.isAbsent()) {
            steps = readIterations(*path, m_origin, m_rank.warnings, m_task);
            OPLENS_TRY(tolerate(steps));
        }
        return steps ? Status() : markStepsOfKernels(table);
    }

    /// Without a trace, a step runs from the time of its preparation to the end of its last kernel.
    Status markStepsOfKernels(const KernelTable& table)
    {
        std::map<std::int64_t, std::optional<Interval>> spans;
        for (const KernelTable::Launch& launch : table.launches) {
            if (launch.step)
                extend(spans[*launch.step], launch.time);
        }
        const auto splits = m_rank.attachments[reports::stepSplits].get(m_task);
        OPLENS_TRY(tolerate(splits));
        std::map<std::int64_t, Nanos> preparing;
        for (const auto& split : splits&&* splits ? (*splits)->steps : std::vector<StepSplits::Split>())
            preparing[split.step] = split.preparing.value_or(0);

        Nanos lastEnd = 0;
        for (const auto& [number, span] : spans) {
            const Nanos start = std::min(span->begin, std::max(lastEnd, span->begin - preparing[number]));
            const LabelId label = m_builder.label("ProfilerStep#" + std::to_string(number), {}, {SliceKind::Step});
            m_builder.addSlice({start, span->end - start, label, addTrack(Tr::tr("Steps"), Tr::tr("Steps"))});
            lastEnd = span->end;
        }
        return {};
    }

    /// Components overlap, so each has counters of its own.
    Status readMemoryRecords(const QString& path)
    {
        const QStringList needed{"component", "timestamp"};
        CsvReader csv(path, needed, m_task);
        const auto component = csv.find(needed[0]);
        const TimeColumn time(csv, needed[1], fromMicroseconds);
        const std::array fields{csv.find("total_allocated"), csv.find("total_reserved"), csv.find("total_active")};
        const std::array titles{Tr::tr("%1 memory allocated"), Tr::tr("%1 memory reserved"),
                                Tr::tr("%1 memory active")};
        std::array<double, 3> units{};
        std::ranges::transform(fields, units.begin(),
                               [&](auto field) { return sizeUnitOf(csv, field, bytesInMebibyte); });
        std::map<QString, std::vector<CounterSample>> counters;
        OPLENS_TRY(readRows(csv, &m_rank.warnings, [&] {
            const Nanos at = time.neededTimestamp() + m_origin;
            const std::array sizes{csv.optionalReal(fields[0]), csv.optionalReal(fields[1]),
                                   csv.optionalReal(fields[2])};
            for (std::size_t index = 0; index < sizes.size() && csv.status(); ++index) {
                if (sizes[index])
                    counters[m_builder.englishOf(titles[index].arg(toQString(csv.text(component))))].push_back(
                        {at, std::round(*sizes[index] * units[index])});
            }
        }));
        for (const auto& [name, samples] : counters) {
            const auto counter =
                m_builder.counter(m_builder.process("memory", Tr::tr("Memory")), name.toStdString(), true);
            for (const CounterSample& sample : samples)
                m_builder.openEnd().counterSamples.push_back({sample.time, sample.value, counter});
        }
        return {};
    }

    const RankFiles& m_files;
    Nanos m_origin;
    TraceBuilder& m_builder;
    traceevent::FileSlices m_slices{m_builder, traceevent::FileSlices::AllFiles};
    Catalogue& m_catalogue;
    Rank& m_rank;
    const LoadOptions& m_options;
    Task& m_task;
    std::map<std::pair<KernelTable::Unit, StringId>, TrackId> m_tracks;
};

} // namespace

bool hasAscendEvents(const RankFiles& files)
{
    return files.hasAny({"trace_view", "msprof", "kernel_details", "op_statistic", "step_trace_time", "operator_",
                         "memory_record", "communication", eventsDatabase, summariesDatabase});
}

Status readAscendEvents(const RankFiles& files, Nanos origin, TraceBuilder& builder, Rank& rank,
                        const LoadOptions& options, Task& task)
{
    if (const auto path = files.path(eventsDatabase))
        return readDatabaseEvents(*path, origin, builder, rank, options, task);
    return AscendEvents(files, origin, builder, rank, options, task).read();
}

} // namespace oplens::mindspore
