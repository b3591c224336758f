#include "core/export/tracewriter.h"

#include "core/analysis/time/account.h"
#include "core/base/escaping.h"
#include "core/base/sort.h"
#include "core/export/tracedialect.h"

#include <QJsonObject>

#include <charconv>
#include <set>

namespace oplens {
namespace {

/// The whole second before the first event. Viewers read times as doubles, which an epoch time would overtax.
Nanos baseTimeOf(const RankExcerpt& excerpt)
{
    constexpr Nanos second = 1'000'000'000;
    Nanos first = excerpt.rank().span().value_or(Interval{std::numeric_limits<Nanos>::max(), 0}).begin;
    for (const auto& segment : excerpt.trace().segments()) {
        for (const Nanos start : segment->start)
            first = std::min(first, start);
        for (const Instant& instant : segment->instants)
            first = std::min(first, instant.time);
        for (const CounterSample& sample : segment->counterSamples)
            first = std::min(first, sample.time);
    }
    return first == std::numeric_limits<Nanos>::max() ? 0 : std::max<Nanos>(first, 0) / second * second;
}

/// A time in microseconds, or a whole number, as text that needs no memory of its own.
class Digits {
public:
    explicit Digits(std::int64_t number)
    {
        m_size = std::to_chars(m_text.begin(), m_text.end(), number).ptr - m_text.begin();
    }

    static Digits ofTime(Nanos time)
    {
        Digits digits(time / 1000);
        if (time < 0 && time > -1000)
            digits.m_size = std::string_view("-0").copy(digits.m_text.data(), 2);
        char* point = &digits.m_text[digits.m_size];
        digits.m_size =
            std::to_chars(point, digits.m_text.end(), 1000 + std::abs(time % 1000)).ptr - digits.m_text.begin();
        *point = '.';
        return digits;
    }

    operator std::string_view() const { return {m_text.data(), m_size}; }

private:
    std::array<char, 24> m_text{};
    std::size_t m_size = 0;
};

class TraceWriter {
public:
    TraceWriter(TextSink& sink, const RankExcerpt& excerpt, Nanos baseTime)
        : m_sink(sink)
        , m_excerpt(excerpt)
        , m_trace(excerpt.trace())
        , m_dialect(excerpt.rank(), sink.text())
        , m_baseTime(baseTime)
    {
    }

    Status write()
    {
        OPLENS_TRY(m_excerpt.forEachEvent(std::bind_front(&TraceWriter::addSlice, this),
                                          std::bind_front(&TraceWriter::addInstant, this)));
        OPLENS_TRY(addRecordedSteps());
        OPLENS_TRY(addFlows());
        std::set<std::uint32_t> memoryCounters;
        for (const auto& segment : m_trace.segments()) {
            for (const MemoryEvent& event : segment->memoryEvents)
                memoryCounters.insert({event.counter, event.counter + 1});
        }
        for (const auto& segment : m_trace.segments()) {
            std::vector<CounterSample> totals;
            for (const CounterSample& sample : segment->counterSamples) {
                if (memoryCounters.contains(sample.counter))
                    totals.push_back(sample);
                else if (m_excerpt.holdsSample(sample.counter, sample.time))
                    OPLENS_TRY(addSample(sample));
            }
            OPLENS_TRY(addMemoryEvents(segment->memoryEvents, totals));
        }
        return {};
    }

private:
    /// The pieces of `members` are joined as they are. Making them may add metadata, which so comes first.
    Status add(char phase, Nanos time, std::initializer_list<std::string_view> members, std::string_view arguments = {})
    {
        std::string& text = m_sink.text();
        ((text += ",\n{\"ph\":\"") += phase) += "\",\"ts\":";
        (text += Digits::ofTime(time - m_baseTime)) += ',';
        for (const std::string_view piece : members)
            text += piece;
        if (!arguments.empty())
            ((text += R"(,"args":{)") += arguments) += '}';
        text += '}';
        return m_sink.flushIfFull();
    }

    Status addSlice(SliceId slice, std::string_view arguments)
    {
        const std::string_view identity = m_dialect.identityOf(m_trace.labelId(slice));
        const std::string_view place = m_dialect.placeOf(m_trace.track(slice));
        if (m_trace.label(slice).kind == SliceKind::Async) {
            const Digits id(slice);
            OPLENS_TRY(add('b', m_trace.start(slice), {identity, ",", place, R"(,"id":)", id}, arguments));
            return add('e', m_trace.end(slice), {identity, ",", place, R"(,"id":)", id});
        }
        return add('X', m_trace.start(slice),
                   {identity, ",", place, R"(,"dur":)", Digits::ofTime(m_trace.duration(slice)), ",",
                    m_dialect.meaningOf(slice)},
                   arguments);
    }

    Status addInstant(const Instant& instant, std::string_view arguments)
    {
        return add('i', instant.time,
                   {m_dialect.identityOf(instant.label), ",", m_dialect.placeOf(instant.track), R"(,"s":"t")"},
                   arguments);
    }

    /// The steps of a producer's table. Other viewers see them only as slices.
    Status addRecordedSteps()
    {
        bool hasAny = false;
        for (const Step& step : m_excerpt.scope().steps().all()) {
            if (!step.record || !m_excerpt.scope().holds(step))
                continue;
            hasAny = true;
            m_dialect.addRecord(*step.record);
            OPLENS_TRY(m_trace.has(SliceKind::Step) ? m_sink.flushIfFull()
                                                    : add('X', step.time.begin,
                                                          {m_dialect.markOfStep(step.number), R"(,"dur":)",
                                                           Digits::ofTime(step.time.length())}));
        }
        if (hasAny)
            m_dialect.addRecord(m_excerpt.rank().aggregates.steps->average);
        return {};
    }

    /// Those that lie on an exported slice. Where the producer recorded none, each launch gives a pair.
    std::vector<FlowPoint> flowPoints() const
    {
        std::vector<std::vector<Interval>> slices(m_trace.catalogue().tracks.size());
        m_trace.forEachSlice([&](SliceId slice) {
            auto& ofTrack = slices[m_trace.track(slice)];
            const Interval time{m_trace.start(slice), m_trace.end(slice) + 1};
            const bool isCovered =
                !ofTrack.empty() && ofTrack.back().begin <= time.begin && time.end <= ofTrack.back().end;
            if (!isCovered && m_excerpt.holds(slice))
                ofTrack.push_back(time);
        });
        std::vector<IntervalUnion> exported;
        exported.reserve(slices.size());
        for (auto& ofTrack : slices)
            exported.emplace_back(std::move(ofTrack));

        std::vector<FlowPoint> points;
        for (const auto& segment : m_trace.segments()) {
            std::ranges::copy_if(segment->flowPoints, std::back_inserter(points), [&](const FlowPoint& point) {
                return point.part == FlowPoint::EndInNext || exported[point.track].contains(point.time);
            });
        }
        if (!points.empty())
            return points;
        for (const Launches::Work& work : m_trace.derived<Launches>().work()) {
            if (m_excerpt.holds(work.launch) && m_excerpt.holds(work.slice))
                points.insert(points.end(), {{work.issued, work.slice, m_trace.track(work.launch), 0, FlowPoint::Start},
                                             {m_trace.start(work.slice), work.slice, m_trace.track(work.slice), 0,
                                              FlowPoint::EndInEnclosing}});
        }
        return points;
    }

    Status addFlows()
    {
        const auto flowOf = [](const FlowPoint& point) { return std::pair(point.id, +point.category); };
        std::vector<FlowPoint> points = flowPoints();
        sortNearlySorted(points, [&](const FlowPoint& a, const FlowPoint& b) {
            return std::tuple(flowOf(a), a.time, +a.part) < std::tuple(flowOf(b), b.time, +b.part);
        });
        std::int64_t number = 0; // A recorded id may be a hash, and too long for a viewer.
        for (auto first = points.begin(); first != points.end();) {
            const std::span flow(first, std::find_if(first, points.end(), [&](const FlowPoint& point) {
                                     return flowOf(point) != flowOf(*first);
                                 }));
            first += std::ssize(flow);
            if (flow.size() < 2)
                continue; // Its other end lies outside the scope.
            const std::string name = jsonString(flow[0].category == 0 ? "flow" : m_trace.text(flow[0].category));
            const Digits id(++number);
            for (const FlowPoint& point : flow)
                OPLENS_TRY(
                    add("stff"[point.part], point.time,
                        {R"("cat":)", name, R"(,"name":)", name, R"(,"id":)", id, ",", m_dialect.placeOf(point.track),
                         point.part == FlowPoint::EndInEnclosing ? R"(,"bp":"e")" : ""}));
        }
        return {};
    }

    Status addSample(const CounterSample& sample)
    {
        // A series' name is appended to the counter's, so it has none.
        const Counter& counter = m_trace.catalogue().counters[sample.counter];
        return add('C', sample.time,
                   {R"("name":)", jsonString(counter.name.toStdString()), ",", m_dialect.processOf(counter.process)},
                   R"("":)" + exactText(sample.value, Quantity::Real));
    }

    /// As PyTorch writes them. `totals` are the samples that were read from these events, in their order.
    Status addMemoryEvents(const std::vector<MemoryEvent>& events, std::span<const CounterSample> totals)
    {
        for (const MemoryEvent& event : events) {
            std::string members = deviceOf(event.counter) + R"(,"Bytes":)" + std::to_string(event.bytes) + R"(,"Addr":)"
                                + std::to_string(static_cast<std::int64_t>(event.address));
            for (std::uint32_t counter = event.counter; const char* key : {"Total Allocated", "Total Reserved"}) {
                if (!totals.empty() && totals[0].counter == counter && totals[0].time == event.time) {
                    members += ',' + jsonString(key) + ':' + exactText(totals[0].value, Quantity::Real);
                    totals = totals.subspan(1);
                }
                ++counter;
            }
            if (m_excerpt.holdsSample(event.counter, event.time))
                OPLENS_TRY(
                    add('i', event.time,
                        {R"("cat":"cpu_instant_event","name":"[memory]","s":"t",)", m_dialect.placeOf(event.track)},
                        members));
        }
        return {};
    }

    /// The model keeps the device only in the name of its counter.
    const std::string& deviceOf(std::uint32_t counter)
    {
        std::string& members = m_devices[counter];
        if (members.empty()) {
            const QString& name = m_trace.catalogue().counters[counter].name;
            const QString id = QRegularExpression(R"(-?\d+)").match(name).captured();
            members = QString(R"("Device Type":%1,"Device Id":%2)")
                          .arg(name.contains("CPU")   ? 0
                               : name.contains("GPU") ? 1
                                                      : 2)
                          .arg(id.isEmpty() ? "-1" : id)
                          .toStdString();
        }
        return members;
    }

    TextSink& m_sink;
    const RankExcerpt& m_excerpt;
    const Trace& m_trace;
    TraceDialect m_dialect;
    Nanos m_baseTime;
    std::map<std::uint32_t, std::string> m_devices;
};

/// For producers that do not number their steps, so that a cut goes on counting where it starts.
std::int64_t stepsBefore(const SliceScope& scope)
{
    const std::vector<Step>& steps = scope.steps().all();
    const auto first = std::ranges::find_if(steps, [&](const Step& step) { return scope.holds(step); });
    return first == steps.end() ? 0 : std::max<std::int64_t>(first->number - 1, 0);
}

/// A cut of some steps lacks the work that its first one waits for.
std::optional<Nanos> earlierWorkEnd(const Excerpt& excerpt, const Rank& rank)
{
    if (excerpt.scope.steps) {
        for (const auto account = TimeAccount::of(rank, excerpt.settings); const PacedStep& step : account->steps()) {
            if (holds(excerpt.scope, step))
                return step.begin > step.time.begin ? std::optional(step.begin) : std::nullopt;
        }
    }
    return rank.earlierWorkEnd;
}

std::string headOf(const Excerpt& excerpt, const RankExcerpt& events, Nanos baseTime)
{
    const Rank& rank = events.rank();
    QJsonObject about{{"Profile", excerpt.profile->run().name},
                      {"Scope", excerpt.describeScope(rank.span().value_or(Interval()).begin)}};
    for (const auto& [title, value] : rank.details)
        about[title] = value.english();
    if (const Phrase lost = leftOutOfTrace(rank); !lost.isEmpty())
        about["Left out"] = lost.english();
    std::string head = R"({"baseTimeNanoseconds":)" + std::to_string(baseTime) + R"(,"oplens":)"
                     + TraceDialect::headOf(rank, stepsBefore(events.scope()), earlierWorkEnd(excerpt, rank));
    if (!rank.hardware.isEmpty())
        head += R"(,"deviceProperties":[)" + jsonText(QJsonObject{{"name", rank.hardware}}) + ']';
    if (rank.recordedId)
        head += R"(,"distributedInfo":)" + jsonText(QJsonObject{{"rank", *rank.recordedId}});
    // Every further event follows a comma.
    return head + R"(,"otherData":)" + jsonText(about) + ",\"traceEvents\":[\n"
         + R"({"ph":"M","name":"exported_by","pid":0,"args":{"name":"Oplens"}})";
}

} // namespace

Phrase leftOutOfTrace(const Rank& rank)
{
    if (!rank.attachments[stepLog].steps.empty())
        return Tr::tr("A trace holds only the profiled steps of a watched job. A recording or a database keeps the "
                      "times of all.");
    if (!rank.aggregates.listsOperators() && rank.aggregates.flops.empty())
        return {};
    return Tr::tr("A trace holds only events, so it lacks this profile's stored totals, FLOPs and reports. Export a "
                  "database to keep the totals.");
}

Status writeTrace(QIODevice& device, const Excerpt& excerpt, Packing packing, Task& task)
{
    if (excerpt.ranks().size() > 1)
        return fail(ErrorCode::WrongCall, Tr::tr("A trace file holds one rank. Export the ranks one by one."));
    return excerpt.forEachRank(task, [&](const RankExcerpt& events) -> Status {
        const Rank& rank = events.rank();
        if (rank.digest)
            return fail(ErrorCode::MissingData,
                        Tr::tr("A digest holds no individual events. Export the profile that it was made from."));
        if (!rank.span() && rank.trace->catalogue().counters.empty())
            return checkHasSlices(rank);
        const Nanos baseTime = baseTimeOf(events);
        TextSink sink(device, task, packing);
        sink.text() = headOf(excerpt, events, baseTime);
        OPLENS_TRY(TraceWriter(sink, events, baseTime).write());
        sink.text() += "\n]}\n";
        return sink.finish();
    });
}

} // namespace oplens
