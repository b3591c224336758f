#include "core/import/formats/snapshot/snapshotfile.h"

#include "core/base/arithmetic.h"
#include "core/import/formats/limits.h"
#include "core/import/formats/snapshot/entries.h"
#include "core/import/formats/snapshot/keys.h"
#include "core/model/tracebuilder.h"

namespace oplens::snapshot {
namespace {

using pickle::Fields;
using pickle::Kind;

/// Pairs the starts and ends of one device's named ranges.
class AnnotationPairs {
public:
    void add(StringId name, bool isStart, Nanos time, Device& device)
    {
        std::vector<std::size_t>& open = m_open[name];
        if (isStart) {
            open.push_back(device.annotations.size());
            device.annotations.push_back({name, {time, std::max(time, device.entries.back().time)}});
        } else if (open.empty()) { // It began before the recording.
            device.annotations.push_back({name, {std::min(time, device.entries.front().time), time}});
        } else {
            Interval& range = device.annotations[open.back()].time;
            range.end = std::max(range.begin, time);
            open.pop_back();
        }
    }

    static void nest(Device& device)
    {
        std::erase_if(device.annotations,
                      [&device](const Annotation& one) { return one.time.end < device.entries.front().time; });
        std::ranges::stable_sort(device.annotations, {},
                                 [](const Annotation& one) { return std::pair(one.time.begin, -one.time.end); });
        std::vector<Nanos> ends;
        for (Annotation& annotation : device.annotations) {
            while (!ends.empty() && ends.back() <= annotation.time.begin)
                ends.pop_back();
            annotation.depth = static_cast<int>(ends.size());
            ends.push_back(annotation.time.end);
        }
    }

private:
    std::map<StringId, std::vector<std::size_t>> m_open;
};

class FileReader {
public:
    FileReader(const QString& path, const LoadOptions& options)
        : m_file(path)
        , m_options(options)
        , m_stacks(*m_snapshot)
        , m_entries(*m_snapshot, m_stacks, std::min(m_file.size(), options.memoryBudget) / smallEntryBytes)
    {
    }

    Result<Rank> read(Task& task)
    {
        const pickle::Options options{
            .keys = keyNames,
            .record = [this](const Fields& fields,
                             const pickle::Document& document) { return m_entries.take(fields, document); },
            .memoryBudget = m_options.memoryBudget,
            .recordBytes = [this] { return m_entries.memoryBytes() + m_stacks.memoryBytes(); },
            .acceptsCut = true};
        OPLENS_LET(document, pickle::read(m_file, options, task));
        m_document = &document;
        const pickle::Value segments = document.root.is(Kind::List) ? document.root : member("segments");
        if (document.cut && (!segments.is(Kind::List) || isCutIn(segments)))
            return fail(*document.cut);
        if (!segments.is(Kind::List))
            return refusal(Tr::tr("this pickle is not a memory snapshot, since it has no list \"segments\"."));
        OPLENS_TRY(checkSize(segments));
        for (std::size_t place = 0; place < document.items(segments).size(); ++place)
            OPLENS_TRY(addSegment(document.items(segments)[place], place));
        OPLENS_TRY(addHistories());
        addAnnotations();
        return finish();
    }

private:
    static constexpr std::int64_t smallEntryBytes = 64;
    /// With the indexes that every analysis needs.
    static constexpr std::int64_t bytesOfEntry = sizeof(Entry) + 24;
    static constexpr std::int64_t bytesOfBlock = sizeof(Block) + 40;

    pickle::Value member(std::string_view name) const { return m_document->find(m_document->root, name); }

    bool isCutIn(pickle::Value part) const
    {
        const auto members = m_document->members(m_document->root);
        return m_document->cut && (members.empty() || members.back() == part);
    }

    tl::unexpected<Error> refusal(const Phrase& cause) const
    {
        return fail(ErrorCode::BadInput, Tr::tr("%1: %2").arg(m_file.name(), cause));
    }

    /// References let a small file list the same blocks or entries again and again.
    Status checkSize(pickle::Value segments)
    {
        constexpr std::int64_t mostEntries = 2'000'000'000;
        std::int64_t entries = 0;
        for (const pickle::Value history : m_document->items(member("device_traces")))
            entries += std::ssize(m_document->items(history));
        std::int64_t blocks = 0;
        for (const pickle::Value segment : m_document->items(segments))
            blocks += 1 + std::ssize(m_document->items(m_document->find(segment, "blocks")));
        if (entries + blocks > mostEntries)
            return tooMany(m_file.name(), mostEntries, Tr::tr("entries and blocks"));
        m_rank.memoryBytes = entries * bytesOfEntry + blocks * bytesOfBlock;
        return checkMemory(m_file.name(), m_rank.memoryBytes, 1, m_options.memoryBudget);
    }

    std::optional<std::int64_t> sizeIn(pickle::Value value) const
    {
        const auto size = m_document->integer(value);
        return size >= 0 && size <= largestSize ? size : std::nullopt;
    }

    Status addSegment(pickle::Value dict, std::size_t place)
    {
        const auto damaged = [&](const char* name) {
            return fail(ErrorCode::BadInput, Tr::tr("%1, segment %2: \"%3\" is missing or out of range.")
                                                 .arg(m_file.name(), QString::number(place), name));
        };
        const Fields fields(m_document->members(dict));
        const auto size = sizeIn(fields[key::TotalSize]);
        const auto address = m_document->integer(fields[key::Address]);
        const auto number = fields.has(key::Device) ? sizeIn(fields[key::Device]) : 0;
        if (!size || !number || !fields[key::Blocks].is(Kind::List))
            return damaged(!size ? "total_size" : !number ? "device" : "blocks");
        if (!address || static_cast<std::uint64_t>(*address) > ~static_cast<std::uint64_t>(*size))
            return damaged("address");
        Segment segment{static_cast<std::uint64_t>(*address), *size,
                        m_entries.streamOf(fields[key::Stream], *m_document),
                        isPrivatePool(fields[key::SegmentPoolId], *m_document), fields[key::IsExpandable].isTrue()};
        std::int64_t offset = 0;
        for (const pickle::Value one : m_document->items(fields[key::Blocks])) {
            const auto block = blockIn(Fields(m_document->members(one)), segment.address + offset);
            if (!block || block->size > segment.size - offset)
                return damaged("blocks");
            offset += segment.blocks.emplace_back(*block).size;
        }
        m_devices[*number].segments.push_back(std::move(segment));
        return {};
    }

    /// Files of 2023 give a block no address, and keep its stack and requested size in a `history`.
    std::optional<Block> blockIn(const Fields& fields, std::uint64_t next)
    {
        const auto size = sizeIn(fields[key::Size]);
        const std::string_view state = m_document->text(fields[key::State]);
        if (!size || (state != "inactive" && !state.starts_with("active_")))
            return std::nullopt;
        const auto address = m_document->integer(fields[key::Address]);
        Block block{address ? static_cast<std::uint64_t>(*address) : next, *size};
        if (state == "inactive")
            return block;
        const auto history = m_document->items(fields[key::History]);
        const Fields first(m_document->members(history.empty() ? pickle::Value() : history[0]));
        block.requested =
            std::min(*size, sizeIn(fields[key::RequestedSize]).value_or(sizeIn(first[key::RealSize]).value_or(*size)));
        block.stack = m_stacks.stackOf((fields.has(key::Frames) ? fields : first)[key::Frames], *m_document);
        block.state = state == "active_allocated" ? Block::Allocated : Block::Pending;
        return block;
    }

    Status addHistories()
    {
        const pickle::Value all = member("device_traces");
        if (all.exists() && !all.is(Kind::List))
            return refusal(Tr::tr("\"device_traces\" is not a list."));
        auto histories = m_document->items(all);
        if (m_document->cut) {
            // The history is undone from the end state, so one without its last entries would give wrong figures.
            const bool isLost = !all.exists() || isCutIn(all);
            histories = histories.first(histories.size() - (isLost && !histories.empty() ? 1 : 0));
            m_rank.warnings.add(
                WarningKind::TruncatedFile,
                !isLost ? m_document->cut->message
                        : Tr::tr("%1 A history cannot be replayed without its end, so only the final state is known.")
                              .arg(m_document->cut->message));
        }
        while (!histories.empty() && m_document->items(histories.back()).empty())
            histories = histories.first(histories.size() - 1);
        for (std::size_t number = 0; number < histories.size(); ++number) {
            if (const auto records = m_document->items(histories[number]); !records.empty())
                m_entries.deal(records, number + 1 == histories.size(), m_devices[static_cast<std::int64_t>(number)],
                               Tr::tr("%1, device %2").arg(m_file.name(), QString::number(number)), m_rank.warnings);
        }
        return {};
    }

    void addAnnotations()
    {
        std::map<std::int64_t, AnnotationPairs> pairs;
        for (const pickle::Value dict : m_document->items(member("external_annotations"))) {
            const Fields fields(m_document->members(dict));
            const auto time = timeIn(fields[key::TimeUs], *m_document);
            const auto found = m_devices.find(m_document->integer(fields[key::Device]).value_or(0));
            if (!time || found == m_devices.end() || !found->second.hasTimes)
                continue;
            constexpr std::size_t longestName = 2048;
            const std::string_view name = m_document->text(fields[key::Name]).substr(0, longestName);
            const bool isStart = m_document->text(fields[key::Stage]) == "START";
            auto& [number, device] = *found;
            pairs[number].add(m_snapshot->strings.intern(name), isStart, *time, device);
            if (!isStart && name.starts_with("Optimizer.step#") && *time >= device.entries.front().time)
                device.stepEnds.push_back(*time);
        }
        for (auto& [number, device] : m_devices) {
            AnnotationPairs::nest(device);
            std::ranges::sort(device.stepEnds);
        }
    }

    void describeSettings()
    {
        const pickle::Value settings = member("allocator_settings");
        const auto members = m_document->members(settings);
        m_snapshot->settingsVariable = m_stacks.hasSeenNpu() ? "PYTORCH_NPU_ALLOC_CONF" : "PYTORCH_CUDA_ALLOC_CONF";
        for (std::size_t place = 0; place + 1 < members.size(); place += 2) {
            const std::string_view name = m_document->text(members[place]);
            if (!name.starts_with("PYTORCH_") || !name.ends_with("ALLOC_CONF"))
                continue;
            const std::string_view value = m_document->text(members[place + 1]);
            m_snapshot->settingsVariable = toQString(name);
            m_rank.details.push_back({toQString(name), value.empty() ? Tr::tr("Not set") : Phrase(toQString(value))});
            break;
        }
        if (const pickle::Value expands = m_document->find(settings, "expandable_segments"); expands.exists())
            m_rank.details.push_back({"expandable_segments", expands.isTrue() ? "True" : "False"});
        if (const auto split = m_document->integer(m_document->find(settings, "max_split_size")))
            m_rank.details.push_back({"max_split_size", *split < 0 ? Tr::tr("No limit") : Phrase(formatBytes(*split))});
    }

    Status checkSums(const Device& device) const
    {
        std::int64_t sum = 0;
        for (const Segment& segment : device.segments)
            sum = saturatingSum(sum, segment.size);
        for (const Entry& entry : device.entries)
            sum = saturatingSum(sum, entry.action == Action::Fail ? 0 : entry.size);
        if (sum <= std::numeric_limits<std::int64_t>::max() / 8)
            return {};
        return refusal(Tr::tr("the sizes on %1 add up to more than any job allocates.").arg(device.name));
    }

    Result<Rank> finish()
    {
        constexpr std::int64_t mostDevices = 4096;
        if (std::ssize(m_devices) > mostDevices)
            OPLENS_TRY(tooMany(m_file.name(), mostDevices, Tr::tr("devices")));
        describeSettings();
        const bool isNpu = m_snapshot->settingsVariable.contains("_NPU_");
        for (auto& [number, device] : m_devices) {
            device.number = number;
            device.name = (isNpu ? "NPU " : "GPU ") + QString::number(number);
            OPLENS_TRY(checkSums(device));
            std::ranges::stable_sort(device.segments, {}, &Segment::address);
            if (device.hasTimes)
                extend(m_snapshot->span, {device.entries.front().time, device.entries.back().time});
            m_snapshot->devices.push_back(std::move(device));
        }
        m_rank.format = formatName;
        m_rank.framework = Framework::PyTorch;
        m_rank.device = isNpu ? DeviceType::Ascend : DeviceType::Gpu;
        m_rank.trace = TraceBuilder().finish();
        m_rank.memoryBytes += m_stacks.memoryBytes();
        m_rank.attachments[recorded] = m_snapshot;
        return std::move(m_rank);
    }

    StoredBytes m_file;
    const LoadOptions& m_options;
    std::shared_ptr<Snapshot> m_snapshot = std::make_shared<Snapshot>();
    StackReader m_stacks;
    EntryReader m_entries;
    const pickle::Document* m_document = nullptr;
    std::map<std::int64_t, Device> m_devices;
    Rank m_rank;
};

} // namespace

Result<Rank> loadSnapshotRank(const QStringList& files, const LoadOptions& options, Task& task)
{
    return FileReader(files[0], options).read(task);
}

} // namespace oplens::snapshot
