#include "core/base/csvreader.h"
#include "core/base/escaping.h"
#include "core/base/text.h"
#include "core/import/formats/mindspore/reports/reports.h"
#include "core/import/json/jsonreader.h"

namespace oplens::mindspore {
namespace {

constexpr double kilobytesPerMegabyte = 1000;
constexpr std::string_view sumOfOperators = "Total Op Info";

/// `{"src-dst": {type: [ms, KB, KB/s]}}`. The stored bandwidth is a sum of bandwidths, and so of no use.
std::vector<Communication::Link> linksIn(const Json& value)
{
    std::vector<Communication::Link> links;
    for (const auto& [ends, types] : value.members()) {
        for (const auto& [type, figures] : types.members())
            links.push_back({std::string(ends), std::string(type), figures.at(0).real(), figures.at(1).real()});
    }
    return links;
}

double sizeOf(const std::vector<Communication::Link>& links)
{
    double size = 0;
    for (const Communication::Link& link : links)
        size += link.size;
    return size;
}

Result<Communication> readHcclTable(const QString& path, Task& task)
{
    const QStringList needed{"step_num", "communication_cost", "wait_cost", "link_info"};
    CsvReader csv(path, needed, task, needed + QStringList("communication_operator_cost"));
    const auto links = csv.find(needed[3]);
    const auto operators = csv.find("communication_operator_cost");
    Communication all;
    while (csv.next()) {
        Communication::Step step;
        if (!csv.isNull(links)) {
            JsonReader json(csv.placeOf(links), csv.text(links));
            step.links = linksIn(json.root());
            OPLENS_TRY(json.status());
        }
        if (!csv.isNull(operators)) {
            JsonReader json(csv.placeOf(operators), csv.text(operators));
            for (const auto& [name, cost] : json.root().members())
                step.collectives.push_back(
                    {std::string(name), cost.at(1).real(), cost.at(2).real(), sizeOf(linksIn(cost.at(3)))});
            OPLENS_TRY(json.status());
        }
        step.total = {{},
                      csv.real(csv.find(needed[1])).value_or(0),
                      csv.real(csv.find(needed[2])).value_or(0),
                      sizeOf(step.links)};
        const auto number = csv.optionalInteger(csv.find(needed[0]));
        step.number = number.value_or(0);
        if (number)
            all.steps.push_back(std::move(step));
        else
            all.average = std::move(step);
    }
    OPLENS_TRY(csv.status());
    return all;
}

using StepsByNumber = std::map<std::int64_t, Communication::Step>;

/// For `step<n>`. A run without steps has one "step".
Communication::Step& stepNamed(std::string_view key, StepsByNumber& steps)
{
    const std::int64_t number = parseInteger(key.starts_with("step") ? key.substr(4) : key).value_or(1);
    steps[number].number = number;
    return steps[number];
}

Communication inOrder(StepsByNumber&& steps)
{
    Communication all;
    for (auto& [number, step] : steps)
        all.steps.push_back(std::move(step));
    return all;
}

/// `sent(transport)` gives megabytes. SDMA is the sum of the transports within a machine.
template <typename Sent>
double kilobytesSent(Sent sent)
{
    const auto by = [&sent](const char* transport) { return sent(transport) * kilobytesPerMegabyte; };
    return by("RDMA") + std::max(by("SDMA"), by("HCCS") + by("PCIE") + by("SIO"));
}

void addCost(Communication::Step& step, const Communication::Cost& cost)
{
    step.collectives.push_back(cost);
    step.total.transfer += cost.transfer;
    step.total.wait += cost.wait;
    step.total.size += cost.size;
    step.total.elapsed = step.total.elapsed.value_or(0) + cost.elapsed.value_or(0);
}

void addLink(Communication::Step& step, const Communication::Link& link)
{
    const auto known = std::ranges::find_if(
        step.links, [&link](const auto& other) { return other.ends == link.ends && other.type == link.type; });
    if (known == step.links.end())
        return step.links.push_back(link);
    known->time += link.time;
    known->size += link.size;
}

/// Later versions give a total for each kind of collective, beside samples of it. Those of 2023 list each collective.
bool isTotalOfKind(std::string_view name)
{
    return beforeFirst(name, '@').ends_with("-total");
}

/// Calls `visit(step, entries)` for the groups `p2p` and `collective` of each `step<n>`.
template <typename Visitor>
Status forEachEntry(const QString& path, StepsByNumber& steps, Task& task, Visitor visit)
{
    JsonReader json(path, task);
    for (const auto& [key, groups] : json.root().needed().members()) {
        if (!key.starts_with("step"))
            continue;
        Communication::Step& step = stepNamed(key, steps);
        for (const auto& [kind, group] : groups.members()) {
            auto entries = group.members();
            std::erase_if(entries, [](const auto& entry) { return entry.first == sumOfOperators; });
            visit(step, entries);
        }
    }
    return json.status();
}

using Entries = std::vector<std::pair<std::string_view, Json>>;

void addCollectiveCosts(Communication::Step& step, const Entries& entries)
{
    for (const auto& [name, entry] : entries) {
        const Json times = entry["Communication Time Info"].needed();
        const Json transports = entry["Communication Bandwidth Info"];
        const double size = kilobytesSent([&transports](const char* transport) {
            return transports[transport]["Transit Size(MB)"].optionalReal().value_or(0);
        });
        addCost(step, {std::string(name), times["Transit Time(ms)"].real(), times["Wait Time(ms)"].real(), size,
                       times["Elapse Time(ms)"].optionalReal()});
    }
}

void addMatrixLinks(Communication::Step& step, const Entries& entries)
{
    const auto isTotal = [](const auto& entry) { return isTotalOfKind(entry.first); };
    const bool hasTotals = std::ranges::any_of(entries, isTotal);
    for (const auto& entry : entries) {
        for (const auto& [ends, figures] : hasTotals && !isTotal(entry) ? Entries() : entry.second.members())
            addLink(step, {std::string(ends), figures["Transport Type"].text(), figures["Transit Time(ms)"].real(),
                           figures["Transit Size(MB)"].real() * kilobytesPerMegabyte});
    }
}

Result<Communication> readCommunicationFiles(const std::optional<QString>& matrix, const QString& path, Task& task)
{
    StepsByNumber steps;
    OPLENS_TRY(forEachEntry(path, steps, task, addCollectiveCosts));
    if (matrix)
        OPLENS_TRY(forEachEntry(*matrix, steps, task, addMatrixLinks));
    return inOrder(std::move(steps));
}

/// The columns with which each of the three tables is read. A collective is known by the first three.
enum StoredColumn : std::uint8_t { StoredStep, StoredName, StoredGroup, FirstOwnColumn };

Status scanCollectives(const database::Database& file, std::string_view table, database::Database::Columns columns,
                       Task& task, const database::Database::Visitor& visit)
{
    columns.insert(columns.begin(), {"step", "hccl_op_name", "group_name"});
    return file.scan(table, columns, task, [&visit](const database::Row& row) {
        if (row.text(StoredName) != sumOfOperators)
            visit(row);
    });
}

Status addStoredCosts(const database::Database& file, StepsByNumber& steps, Task& task)
{
    const auto nameOf = [](const database::Row& row) {
        return validUtf8(row.text(StoredName)) + '@' + validUtf8(row.text(StoredGroup));
    };
    std::map<std::array<std::string, 3>, double> sizes; // A size is repeated for each size of packet.
    OPLENS_TRY(scanCollectives(
        file, "CommAnalyzerBandwidth", {"transport_type", "transit_size"}, task, [&](const database::Row& row) {
            sizes[{std::string(row.text(StoredStep)), nameOf(row), std::string(row.text(FirstOwnColumn))}] =
                row.real(FirstOwnColumn + 1);
        }));
    const auto add = [&](const database::Row& row) {
        const std::string name = nameOf(row);
        const double size = kilobytesSent([&](const char* transport) {
            const auto sent = sizes.find({std::string(row.text(StoredStep)), name, transport});
            return sent == sizes.end() ? 0 : sent->second;
        });
        addCost(stepNamed(row.text(StoredStep), steps),
                {name, row.real(FirstOwnColumn), row.real(FirstOwnColumn + 1), size, row.real(FirstOwnColumn + 2)});
    };
    return scanCollectives(file, "CommAnalyzerTime", {"transit_time", "wait_time", "elapse_time"}, task, add);
}

Status addStoredLinks(const database::Database& file, StepsByNumber& steps, Task& task)
{
    enum Column : std::uint8_t { Source = FirstOwnColumn, Target, Transport, Time, Size };
    const auto scan = [&](const database::Database::Visitor& visit) {
        return scanCollectives(file, "CommAnalyzerMatrix",
                               {"src_rank", "dst_rank", "transport_type", "transit_time", "transit_size"}, task, visit);
    };
    bool hasTotals = false;
    OPLENS_TRY(scan([&](const database::Row& row) { hasTotals |= isTotalOfKind(row.text(StoredName)); }));
    return scan([&](const database::Row& row) {
        const auto text = [&row](int column) { return validUtf8(row.text(column)); };
        if (!hasTotals || isTotalOfKind(row.text(StoredName)))
            addLink(stepNamed(row.text(StoredStep), steps), {text(Source) + '-' + text(Target), text(Transport),
                                                             row.real(Time), row.real(Size) * kilobytesPerMegabyte});
    });
}

Result<Communication> readStoredCommunication(const database::Database& file, Task& task)
{
    StepsByNumber steps;
    OPLENS_TRY(addStoredCosts(file, steps, task));
    OPLENS_TRY(addStoredLinks(file, steps, task));
    return inOrder(std::move(steps));
}

} // namespace

void findStoredCommunication(const database::DatabasePtr& file, Attachments& attachments)
{
    defer(attachments[reports::communication], file, "CommAnalyzerTime", readStoredCommunication);
}

void findCommunication(const RankFiles& files, Attachments& attachments)
{
    defer(attachments[reports::communication], files.path("hccl_raw.csv"), readHcclTable);
    defer(attachments[reports::communication], files.path("communication.json"),
          std::bind_front(readCommunicationFiles, files.path("communication_matrix.json")));
}

} // namespace oplens::mindspore
