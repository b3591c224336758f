#pragma once

#include "core/import/formats/traceevent/envelope.h"
#include "core/import/formats/traceevent/eventparser.h"
#include "core/import/formats/traceevent/fileslices.h"
#include "core/import/formats/traceevent/memorysink.h"
#include "core/model/rank.h"

#include <set>

namespace oplens::traceevent {

/// A file of Trace Event JSON, as far as it has been read.
struct FileState {
    FileSlices slices;
    Rank& rank;
    QString path;
    std::uint64_t idBase = 0; ///< It keeps the ids of several files of one rank apart.
    MemorySink memory{slices.builder()};
    std::int64_t eventCount = 0;
    std::set<std::string_view> marks = {}; ///< The subjects of the ParseRules::Mark arguments that it has.
    std::map<TrackId, std::pair<std::string, std::string>> trackKeys = {}; ///< The recorded process and thread.
    std::map<std::uint32_t, std::pair<QString, QString>> namesAndLabels = {}; ///< By process.

    void warn(WarningKind kind, std::int64_t offset) const { rank.warnings.add(kind, path, offset, 1); }
};

/// The first event with some name and category.
struct NewLabel {
    std::string_view name;
    std::string_view category;
    bool isShortened = false; ///< By a ParseRules::Shortener.
    bool isCorrelated = false;
};

/// An event whose arguments were kept.
struct ArguedEvent {
    std::string_view name;
    std::string_view category;
    EventArguments arguments;
    TraceBuilder::Slice& slice;
    std::optional<std::uint64_t> correlation = {};
};

/// One producer's names and arguments, which it turns into the model's neutral kinds, roles and facts. Every dialect is
/// asked about every trace, in the order of makeDialects(), and leaves alone what is not its own.
///
/// Each file gets new dialects, so the functions that are not const may keep what they learn about it.
class Dialect {
public:
    virtual ~Dialect() = default;

    // While a file of Trace Event JSON is read.
    virtual void addRules(ParseRules& /*rules*/) const { }
    /// The first answer counts.
    virtual std::optional<SliceMeaning> meaningOf(const NewLabel& /*label*/, Rank& /*rank*/) { return {}; }
    /// Recorded threads with the same answer are one track.
    virtual std::string_view threadOf(std::string_view id) const { return id; }
    /// After the format has read it.
    virtual void readMetadata(std::string_view /*subject*/, EventArguments /*arguments*/, Track& /*track*/) { }
    /// For an event of any phase that is no slice, as an allocation is. Returns whether nothing more is to be done.
    virtual bool takeEvent(const ArguedEvent& /*event*/, FileState& /*file*/) { return false; }
    /// It may change the slice and the correlation. Returns whether the event was its own.
    virtual bool readSlice(ArguedEvent& /*event*/, FileState& /*file*/) { return false; }
    /// All of the file's slices are in the builder, and its processes are named.
    virtual void finishFile(FileState& /*file*/) { }

    // Afterwards.
    /// Takes what a file says about its run.
    virtual void describe(Rank& /*rank*/, const Envelope& /*envelope*/) const { }
    /// Whether it gives every track of this rank's devices a meaning, so that no work is looked for under unknown
    /// names.
    virtual bool explainsDevices(const Rank& /*rank*/, const Catalogue& /*catalogue*/) const { return false; }
    /// The file has been checked, and any ranks that were merged in it are told apart.
    virtual void mendFile(const FileSlices& /*slices*/, const Rank& /*rank*/) const { }
    virtual void finishRank(TraceBuilder& /*builder*/, Rank& /*rank*/) const { }

    // When an analyser asks, about a trace of any format.
    virtual void addTerms(Vocabulary& /*vocabulary*/) const { }
    /// The first answer counts.
    virtual std::optional<LaunchFacts> launchOf(const RecordedEvent& /*event*/) const { return {}; }
    /// Adds to what earlier dialects have found.
    virtual void readCollective(const RecordedEvent& /*event*/, CollectiveRecord& /*record*/) const { }
};

/// For device work that does not say what it ran on.
inline void assumeGpu(Rank& rank)
{
    if (rank.device == DeviceType::Unknown || rank.device == DeviceType::Cpu)
        rank.device = DeviceType::Gpu;
}

/// `[141, 1, 1]` gives "141 × 1 × 1".
std::string launchSizes(const QString& list);

/// Empty if the number or the data type is unknown. The type is one that dataTypeOf() reads, perhaps in a namespace.
std::optional<std::int64_t> bytesOfElements(std::optional<std::int64_t> elements, const QString& dataType);

} // namespace oplens::traceevent
