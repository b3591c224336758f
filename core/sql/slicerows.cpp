#include "core/sql/slicerows.h"

#include "core/analysis/time/remembered.h"
#include "core/export/databasewriter.h"
#include "core/model/hierarchy.h"
#include "core/sql/sliceindex.h"
#include "core/sql/tables.h"

namespace oplens::sql {
namespace {

/// In the order of `declared::slices`.
enum class SliceField : std::uint8_t {
    Rank,
    Name,
    Category,
    Track,
    Start,
    Duration,
    Self,
    Step,
    Slice,
    Kind,
    End,
    TrackId,
    Parent,
    Launch,
    Owner,
    Shape
};
static_assert(sizeof(declared::slices) == sizeof(TableName) + (std::size_t(SliceField::Shape) + 1) * sizeof(Field));

Value sliceOrNull(SliceId slice)
{
    return slice == noSlice ? Value() : Value(slice);
}

class SliceRows final : public Rows {
public:
    explicit SliceRows(OpenRankPtr rank)
        : m_rank(std::move(rank))
        , m_trace(m_rank->trace())
        , m_isWhole(m_rank->context().scope.isWholeRun() && m_rank->context().scope.search.text.isEmpty())
    {
    }

    void seek(const Lookup& lookup) override
    {
        const auto field = static_cast<SliceField>(lookup.column.value_or(std::size_t(SliceField::Start)));
        if (field == SliceField::Slice && !lookup.value.isNull()) {
            m_wanted = static_cast<SliceId>(*lookup.value.integer());
            m_left = {&m_wanted, m_trace.contains(m_wanted) ? 1U : 0U};
            return;
        }
        m_left = indexOn(field);
        if (!lookup.value.isNull())
            m_left = std::ranges::equal_range(m_left, lookup.value, comesBefore,
                                              [&](SliceId slice) { return valueOf(slice, field); });
        else if (field != SliceField::Start)
            return;
        const auto startOf = [this](SliceId slice) { return m_trace.start(slice); };
        m_left = {std::ranges::lower_bound(m_left, lookup.earliest, {}, startOf), m_left.end()};
        m_left = {m_left.begin(), std::ranges::upper_bound(m_left, lookup.latest, {}, startOf)};
    }

    bool next() override
    {
        while (!m_left.empty()) {
            m_slice = m_left.front();
            m_left = m_left.subspan(1);
            fetchAhead();
            if (m_isWhole || m_rank->excerpt().holds(m_slice))
                return true;
        }
        return false;
    }

    Value at(std::size_t column) const override { return valueOf(m_slice, static_cast<SliceField>(column)); }
    std::int64_t id() const override { return m_slice; }

private:
    /// The slices of one name lie far apart, so each would otherwise wait for memory.
    void fetchAhead() const
    {
        constexpr std::size_t ahead = 4;
        if (m_left.size() <= ahead)
            return;
        const Segment& segment = *m_trace.segments()[segmentOf(m_left[ahead])];
        __builtin_prefetch(&segment.label[rowOf(m_left[ahead])]);
        __builtin_prefetch(&segment.duration[rowOf(m_left[ahead])]);
    }

    template <typename Index>
    const Index& derived(const Index*& known) const
    {
        return known ? *known : *(known = &m_trace.derived<Index>());
    }

    Launches::Work workOf(SliceId slice) const
    {
        return isDeviceWork(m_trace.label(slice).kind) ? derived(m_launches).of(slice) : Launches::Work();
    }

    Value valueOf(const Label& label, SliceField field) const
    {
        return field == SliceField::Name     ? m_trace.text(label.name)
             : field == SliceField::Category ? textOrNull(m_trace.text(label.category))
                                             : kindInDatabases(label.kind);
    }

    Value valueOf(SliceId slice, SliceField field) const
    {
        switch (field) {
        case SliceField::Name:
        case SliceField::Category:
        case SliceField::Kind:
            return valueOf(m_trace.label(slice), field);
        case SliceField::Track:
            return m_rank->trackPaths()[m_trace.track(slice)];
        case SliceField::Start:
            return m_trace.start(slice);
        case SliceField::Duration:
            return m_trace.duration(slice);
        case SliceField::Self:
            return derived(m_hierarchy).self(slice);
        case SliceField::Step:
            return m_rank->excerpt().scope().stepOf(slice);
        case SliceField::Slice:
            return slice;
        case SliceField::End:
            return m_trace.end(slice);
        case SliceField::TrackId:
            return m_trace.track(slice);
        case SliceField::Parent:
            return sliceOrNull(derived(m_hierarchy).parent(slice));
        case SliceField::Launch:
            return sliceOrNull(workOf(slice).launch);
        case SliceField::Owner:
            return m_trace.isReplayed(workOf(slice).owner) ? Value() : sliceOrNull(workOf(slice).owner);
        case SliceField::Shape:
            return textOrNull(m_trace.text(m_trace.catalogue().signatures[m_trace.signature(slice)].shapes));
        case SliceField::Rank:
            break;
        }
        return m_rank->context().rank.id();
    }

    std::vector<SliceId> orderedByStep() const
    {
        std::vector<std::int64_t> numbers;
        for (const Step& step : m_rank->excerpt().scope().steps().all())
            numbers.push_back(step.number);
        std::ranges::sort(numbers);
        return orderedBy(m_trace, [&](SliceId slice) {
            const auto step = valueOf(slice, SliceField::Step).integer();
            return step ? std::ranges::upper_bound(numbers, *step) - numbers.begin() : 0;
        });
    }

    std::vector<SliceId> buildIndex(SliceField field) const
    {
        if (field == SliceField::Step)
            return orderedByStep();
        if (field == SliceField::Track) {
            const auto ordinals = ordinalsOf({m_rank->trackPaths().begin(), m_rank->trackPaths().end()});
            return orderedBy(m_trace, [&](SliceId slice) { return ordinals[m_trace.track(slice)]; });
        }
        if (field == SliceField::Name || field == SliceField::Category || field == SliceField::Kind) {
            std::vector<Value> texts;
            for (const Label& label : m_trace.catalogue().labels)
                texts.push_back(valueOf(label, field));
            const auto ordinals = ordinalsOf(texts);
            return orderedBy(m_trace, [&](SliceId slice) { return ordinals[m_trace.labelId(slice)]; });
        }
        return orderedBy(m_trace, [&](SliceId slice) { return valueOf(slice, field).integer().value_or(-1) + 1; });
    }

    std::span<const SliceId> indexOn(SliceField field)
    {
        if (field == SliceField::Start)
            return m_trace.derived<TimeOrder>().slices;
        if (std::exchange(m_indexed, field) != field) {
            const QStringList definition =
                field == SliceField::Step ? Steps::definition(m_rank->context().settings) : QStringList();
            m_index = m_trace.derived<Indexes>().byField.at(std::size_t(field)).get(definition, [&] {
                return std::make_shared<const std::vector<SliceId>>(buildIndex(field));
            });
        }
        return *m_index;
    }

    struct Indexes {
        struct Index : Remembered<QStringList, std::vector<SliceId>> {
            Index()
                : Remembered(0)
            {
            }
        };
        explicit Indexes(const Trace& /*trace*/) { }
        std::array<Index, std::size_t(SliceField::Shape)> byField;
    };

    OpenRankPtr m_rank;
    const Trace& m_trace;
    bool m_isWhole;
    mutable const Hierarchy* m_hierarchy = nullptr;
    mutable const Launches* m_launches = nullptr;
    SliceField m_indexed = SliceField::Start;
    std::shared_ptr<const std::vector<SliceId>> m_index;
    std::span<const SliceId> m_left;
    SliceId m_wanted = noSlice;
    SliceId m_slice = noSlice;
};

} // namespace

std::unique_ptr<Rows> sliceRows(OpenRankPtr rank)
{
    return std::make_unique<SliceRows>(std::move(rank));
}

void describeSliceIndexes(Source& source)
{
    using enum SliceField;
    // Guesses for a million slices. Counting would load every rank before the query is even planned.
    source.rowCount = 1e6;
    for (const auto& [field, rows] : std::initializer_list<std::pair<SliceField, double>>{{Slice, 1},
                                                                                          {Launch, 2},
                                                                                          {Owner, 3},
                                                                                          {Parent, 4},
                                                                                          {Name, 5e3},
                                                                                          {Step, 2e4},
                                                                                          {Track, 1e5},
                                                                                          {TrackId, 1e5},
                                                                                          {Kind, 2e5},
                                                                                          {Category, 2e5}})
        source.indexed[static_cast<std::size_t>(field)] = rows;
    source.timeColumn = static_cast<std::size_t>(Start);
}

} // namespace oplens::sql
