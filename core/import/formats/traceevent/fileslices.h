#pragma once

#include "core/model/tracebuilder.h"

namespace oplens::traceevent {

/// A slice that a builder holds, and that can still be changed.
struct HeldSlice {
    Segment* segment = nullptr;
    SegmentRow row = 0;

    Nanos start() const { return segment->start[row]; }
    Nanos duration() const { return segment->duration[row]; }
    Nanos end() const { return start() + duration(); }
    Interval time() const { return {start(), end()}; }
    LabelId& label() const { return segment->label[row]; }
    SignatureId& signature() const { return segment->signature[row]; }
    TrackId track() const { return segment->track[row]; }
    std::int64_t offset() const { return segment->firstOffset + segment->offset[row]; }

    /// The argument of this name, in any letter case, or else an empty text. It reads the file again.
    QString argument(QStringView name) const;
};

/// A set of SliceKinds.
using Kinds = unsigned;

template <typename... Kind>
constexpr Kinds kindsOf(Kind... kinds)
{
    return ((1U << static_cast<unsigned>(kinds)) | ...);
}

constexpr Kinds workKinds =
    kindsOf(SliceKind::DeviceOperator, SliceKind::Kernel, SliceKind::Copy, SliceKind::Collective);
/// These are never on a device. Some producers do put a runtime's calls there.
constexpr Kinds hostKinds =
    kindsOf(SliceKind::Operator, SliceKind::Annotation, SliceKind::Step, SliceKind::ServingStep, SliceKind::Frame);

/// The slices that a builder holds, for what can be told only once all of them are read.
class FileSlices {
public:
    enum Extent : std::uint8_t { CurrentFile, AllFiles };

    explicit FileSlices(TraceBuilder& builder, Extent extent = CurrentFile)
        : m_builder(builder)
        , m_catalogue(builder.catalogue())
        , m_extent(extent)
    {
    }

    TraceBuilder& builder() const { return m_builder; }
    Catalogue& catalogue() const { return m_catalogue; }
    std::span<const std::shared_ptr<Segment>> segments() const
    {
        return m_extent == AllFiles ? m_builder.segments() : m_builder.segmentsOfFile();
    }

    /// In recorded order.
    template <typename Visitor>
    void forEach(Visitor visit) const
    {
        for (const auto& segment : segments()) {
            for (SegmentRow row = 0; row < segment->size(); ++row)
                visit(HeldSlice{segment.get(), row});
        }
    }

    /// Calls `visit(slice, correlation)` for those that have one.
    template <typename Visitor>
    void forEachCorrelated(Visitor visit) const
    {
        for (const auto& segment : segments()) {
            for (const auto& [value, row] : segment->correlations)
                visit(HeldSlice{segment.get(), row}, value);
        }
    }

    const Label& labelOf(HeldSlice slice) const { return m_catalogue.labels[slice.label()]; }
    SliceKind kindOf(HeldSlice slice) const { return labelOf(slice).kind; }
    std::string_view nameOf(HeldSlice slice) const { return m_catalogue.strings[labelOf(slice).name]; }
    std::uint32_t processOf(HeldSlice slice) const { return m_catalogue.tracks[slice.track()].process; }

    std::vector<Kinds> kindsByTrack() const;
    std::vector<Kinds> kindsByProcess(const std::vector<Kinds>& byTrack) const;

    /// For each process, the first group that `pattern` captures in its name. Null where it does not match.
    QStringList capturedInProcessNames(const QRegularExpression& pattern) const;

    void setMeaning(HeldSlice slice, SliceMeaning meaning) const;
    /// To the track of this name in another process.
    void move(HeldSlice slice, std::uint32_t process, const QString& track) const;

    struct Launch {
        HeldSlice call;
        HeldSlice work;
    };
    /// For producers that record no correlations. `idBase` is the one of the file's EventSink.
    void link(const std::vector<Launch>& launches, std::uint64_t idBase) const;
    /// The host calls and device work at the ends of flows. A flow's times may have been cut by up to `rounding`.
    std::vector<Launch> launchesOfFlows(Nanos rounding) const;

private:
    TraceBuilder& m_builder;
    Catalogue& m_catalogue;
    Extent m_extent;
};

} // namespace oplens::traceevent
