#include "core/export/tracedialect.h"

#include "core/base/escaping.h"
#include "core/import/dialects/exported/exporteddialect.h"
#include "core/model/launches.h"

#include <QJsonObject>

namespace oplens {
namespace {

using traceevent::ExportedDialect;

// Viewers give 0 a meaning of its own.
constexpr std::int64_t stepsId = 1;
constexpr std::int64_t firstOwnId = 2;
const std::string noPlace = R"("pid":0)";

std::string timeMembersOf(Interval time)
{
    return R"("start_ns":)" + std::to_string(time.begin) + R"(,"duration_ns":)" + std::to_string(time.length());
}

} // namespace

TraceDialect::TraceDialect(const Rank& rank, std::string& events)
    : m_rank(rank)
    , m_catalogue(rank.trace->catalogue())
    , m_events(events)
    , m_places(m_catalogue.tracks.size())
    , m_launches(*rank.trace, noSlice)
{
    for (const Label& label : m_catalogue.labels)
        m_identities.push_back(R"("cat":)" + jsonString(rank.trace->text(label.category)) + R"(,"name":)"
                               + jsonString(rank.trace->text(label.name)));
    for (const Launches::Work& work : rank.trace->derived<Launches>().work()) {
        if (work.launch != noSlice)
            m_launches[work.slice] = m_launches[work.launch] = work.launch;
    }
}

std::string TraceDialect::headOf(const Rank& rank, std::int64_t stepsBefore, std::optional<Nanos> earlierWorkEnd)
{
    QJsonObject head{{"version", ExportedDialect::version},
                     {"framework", frameworkName(rank.framework)},
                     {"device", deviceName(rank.device)},
                     {"steps_before", qint64(stepsBefore)}};
    if (earlierWorkEnd)
        head["earlier_work_end_ns"] = qint64(*earlierWorkEnd);
    if (rank.peaks) {
        head["peak_teraflops"] = rank.peaks->teraflops;
        head["peak_gigabytes_per_second"] = rank.peaks->gigabytesPerSecond;
    }
    return jsonText(head);
}

void TraceDialect::addMetadata(std::string_view subject, const std::string& place, const std::string& members)
{
    m_events += ",\n{\"ph\":\"M\",\"name\":" + jsonString(subject) + ',' + place + R"(,"args":{)" + members + "}}";
}

std::string TraceDialect::meaningOf(SliceKind kind, SliceRole role, SignatureId signature)
{
    const auto [entry, isNew] = m_meanings.try_emplace({kind, role, signature}, m_meanings.size());
    const std::string id = std::to_string(entry->second);
    if (isNew) {
        const Signature& call = m_catalogue.signatures[signature];
        std::string members = R"("id":)" + id;
        for (const auto& [key, text] : {std::pair("kind", ExportedDialect::kinds[static_cast<std::size_t>(kind)]),
                                        {"role", ExportedDialect::roles[static_cast<std::size_t>(role)]},
                                        {"shapes", m_catalogue.strings[call.shapes]},
                                        {"data_types", m_catalogue.strings[call.dataTypes]},
                                        {"values", m_catalogue.strings[call.values]},
                                        {"type", m_catalogue.strings[call.type]}}) {
            if (!text.empty())
                members += ',' + jsonString(key) + ':' + jsonString(text);
        }
        addMetadata("oplens_meaning", noPlace, members);
    }
    return R"("oplens":)" + id;
}

std::string TraceDialect::meaningOf(SliceId slice)
{
    const Label& label = m_rank.trace->label(slice);
    std::string members = meaningOf(label.kind, label.role, m_rank.trace->signature(slice));
    if (m_launches[slice] != noSlice)
        members += R"(,"oplens_launch":)" + std::to_string(m_launches[slice]);
    return members;
}

std::string TraceDialect::namedProcess(std::int64_t id, const Process& process)
{
    std::string member = R"("pid":)" + std::to_string(id);
    if (m_namedProcesses.insert(id).second) {
        addMetadata("process_name", member, R"("name":)" + jsonText(process.name));
        if (process.sortIndex)
            addMetadata("process_sort_index", member, R"("sort_index":)" + std::to_string(*process.sortIndex));
    }
    return member;
}

std::string TraceDialect::processOf(std::uint32_t process)
{
    return namedProcess(firstOwnId + process, m_catalogue.processes[process]);
}

const std::string& TraceDialect::placeOf(TrackId track)
{
    std::string& place = m_places[track];
    if (!place.empty())
        return place;
    const Track& thread = m_catalogue.tracks[track];
    place = processOf(thread.process) + R"(,"tid":)" + std::to_string(firstOwnId + track);
    addMetadata("thread_name", place, R"("name":)" + jsonText(thread.name));
    if (thread.sortIndex)
        addMetadata("thread_sort_index", place, R"("sort_index":)" + std::to_string(*thread.sortIndex));
    return place;
}

std::string TraceDialect::markOfStep(std::int64_t number)
{
    const bool isFirst = !m_namedProcesses.contains(stepsId);
    const std::string place = namedProcess(stepsId, {"Steps", -1}) + R"(,"tid":)" + std::to_string(stepsId);
    if (isFirst)
        addMetadata("thread_name", place, R"("name":"Steps")");
    return R"("cat":"step","name":"Step#)" + std::to_string(number) + "\"," + place + ','
         + meaningOf(SliceKind::Step, SliceRole::None, 0);
}

void TraceDialect::addRecord(const StepRecord& step)
{
    const StepRecords& table = *m_rank.aggregates.steps;
    const std::string subject = &step == &table.average ? R"("of":"average",)" : "";
    addMetadata("oplens_step", noPlace,
                subject + timeMembersOf(step.time) + R"(,"number":)" + std::to_string(step.number)
                    + R"(,"interval_ns":)" + std::to_string(step.interval) + R"(,"compute_ns":)"
                    + std::to_string(step.compute) + R"(,"tail_ns":)" + std::to_string(step.tail) + R"(,"training":)"
                    + (table.isTraining ? "true" : "false"));
    for (const auto& [column, time] : step.collectives) {
        const std::size_t number = m_columns.try_emplace(column, m_columns.size()).first->second;
        addMetadata("oplens_step_collective", noPlace,
                    subject + timeMembersOf(time) + R"(,"column":)" + std::to_string(number) + R"(,"stream":)"
                        + jsonText(table.collectives[column].stream) + R"(,"name":)"
                        + jsonText(table.collectives[column].name));
    }
}

} // namespace oplens
