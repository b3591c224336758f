#pragma once

#include "core/import/formats/armnn/guidcoverage.h"
#include "core/import/formats/armnn/structure.h"
#include "core/import/formats/stream/history.h"
#include "core/import/formats/stream/streamdecoder.h"
#include "core/model/rank.h"

#include <tsl/robin_map.h>

namespace oplens::armnn {

class LayerArguments;

/// Follows the graph that timeline messages build, and adds each inference and each run of a layer as it ends.
class Timeline {
public:
    Timeline(QString origin, TraceBuilder& builder, std::uint32_t process);

    /// A directory begins the timeline, and begins it anew after a pause.
    void restart(TimelineLayout layout, std::int64_t offset);
    Result<PacketRole> add(const Packet& packet);

    std::int64_t sliceCount() const { return m_sliceCount; }
    std::int64_t inferenceCount() const { return m_inferenceCount; }
    bool isBetweenInferences() const { return m_spans.empty(); }

    /// Adds the details and warnings so far.
    void describe(Rank& rank, bool hasEnded);

private:
    /// The well-known labels. Their GUIDs differ between jobs, so they are recognised by their text.
    enum class Word {
        None,
        Type,
        Name,
        Backend,
        Process,
        Child,
        Connection,
        ExecutionOf,
        Start,
        End,
        Network,
        Layer,
        Inference,
        Execution
    };
    struct Text {
        Word word = Word::None;
        std::string_view text;
    };
    /// An inference, or one execution of a workload.
    struct Span {
        Word type = Word::None;
        std::optional<Guid> of; ///< Its network or workload.
        std::optional<EventMessage> start;
    };
    struct Thread {
        TrackId track = 0;
        Guid lastGuid = 0;
        Nanos lastTime = 0;
    };
    struct Style {
        LabelId label = 0;
        std::int64_t arguments = 0;
    };

    void take(const LabelMessage& label);
    void take(const EntityMessage& entity) { cover(entity.guid); }
    void take(const EventClassMessage& eventClass);
    void take(const EventMessage& event);
    void take(const LinkMessage& link);
    void takeType(const LinkMessage& link);
    void takeChild(const LinkMessage& link);
    void takeEventOf(Guid entity, Guid event, bool isStart);

    Span& spanOf(Guid guid);
    void addSlice(const Span& span, const EventMessage& end);
    Style styleOfInference(std::optional<Guid> network);
    Style styleOfExecution(std::optional<Guid> workload);
    Thread& threadOf(std::uint64_t id);
    Text textOf(Guid label) const;
    void cover(Guid guid);
    Guid settledGuids(bool hasEnded) const;
    void warn(WarningKind kind, std::int64_t count = 1) { m_warnings.add(kind, m_origin, m_offset, count); }

    QString m_origin;
    TraceBuilder& m_builder;
    std::uint32_t m_process;
    std::shared_ptr<LayerArguments> m_arguments;
    TimelineLayout m_layout;
    Structure m_structure;

    StringPool m_strings;
    tsl::robin_map<Guid, Text> m_labels; ///< Event classes too.
    tsl::robin_map<Guid, Span> m_spans; ///< Those that have not ended.
    tsl::robin_map<Guid, EventMessage> m_events; ///< Those that no link has claimed.
    std::map<std::uint64_t, Thread> m_threads;
    std::map<std::pair<Guid, std::string_view>, Style> m_styles; ///< By layer and backend, or by network.

    GuidCoverage m_coverage;
    std::optional<Guid> m_pausedAt = 0; ///< Until the next inference, no gap from here on is a loss.

    // Of the packet that is being read.
    std::int64_t m_offset = 0;
    bool m_describesJob = false;
    std::optional<Interval> m_time;

    std::int64_t m_sliceCount = 0;
    std::int64_t m_inferenceCount = 0;
    std::int64_t m_restartedAt = 0;
    Warnings m_warnings;
};

} // namespace oplens::armnn
