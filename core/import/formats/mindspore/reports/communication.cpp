#include "core/base/csvreader.h"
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

/// Calls `visit(step, entries)` for the groups `p2p` and `collective` of each `step<n>`.
template <typename Visitor>
Status forEachEntry(const QString& path, std::map<std::int64_t, Communication::Step>& steps, Task& task, Visitor visit)
{
    JsonReader json(path, task);
    for (const auto& [key, groups] : json.root().needed().members()) {
        if (!key.starts_with("step"))
            continue;
        const std::int64_t number = parseInteger(key.substr(4)).value_or(1); // A run without steps has one "step".
        steps[number].number = number;
        for (const auto& [kind, group] : groups.members()) {
            auto entries = group.members();
            std::erase_if(entries, [](const auto& entry) { return entry.first == sumOfOperators; });
            visit(steps[number], entries);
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
        const auto sent = [&transports](const char* transport) {
            return transports[transport]["Transit Size(MB)"].optionalReal().value_or(0) * kilobytesPerMegabyte;
        };
        // SDMA is the sum of the transports within a machine.
        const double size = sent("RDMA") + std::max(sent("SDMA"), sent("HCCS") + sent("PCIE") + sent("SIO"));
        const Communication::Cost& cost = step.collectives.emplace_back(
            Communication::Cost{std::string(name), times["Transit Time(ms)"].real(), times["Wait Time(ms)"].real(),
                                size, times["Elapse Time(ms)"].optionalReal()});
        step.total.transfer += cost.transfer;
        step.total.wait += cost.wait;
        step.total.size += cost.size;
        step.total.elapsed = step.total.elapsed.value_or(0) + cost.elapsed.value_or(0);
    }
}

/// Later versions give a total for each kind of collective, beside samples of it. Those of 2023 list each collective.
void addMatrixLinks(Communication::Step& step, const Entries& entries)
{
    const auto isTotal = [](const auto& entry) { return beforeFirst(entry.first, '@').ends_with("-total"); };
    const bool hasTotals = std::ranges::any_of(entries, isTotal);
    for (const auto& entry : entries) {
        for (const auto& [ends, figures] : hasTotals && !isTotal(entry) ? Entries() : entry.second.members()) {
            const Communication::Link fresh{std::string(ends), figures["Transport Type"].text()};
            auto known = std::ranges::find_if(
                step.links, [&fresh](const auto& link) { return link.ends == fresh.ends && link.type == fresh.type; });
            Communication::Link& link = known == step.links.end() ? step.links.emplace_back(fresh) : *known;
            link.time += figures["Transit Time(ms)"].real();
            link.size += figures["Transit Size(MB)"].real() * kilobytesPerMegabyte;
        }
    }
}

Result<Communication> readCommunicationFiles(const std::optional<QString>& matrix, const QString& path, Task& task)
{
    std::map<std::int64_t, Communication::Step> steps;
    OPLENS_TRY(forEachEntry(path, steps, task, addCollectiveCosts));
    if (matrix)
        OPLENS_TRY(forEachEntry(*matrix, steps, task, addMatrixLinks));
    Communication all;
    for (auto& [number, step] : steps)
        all.steps.push_back(std::move(step));
    return all;
}

} // namespace

void findCommunication(const RankFiles& files, Attachments& attachments)
{
    defer(attachments[reports::communication], files.path("hccl_raw.csv"), readHcclTable);
    defer(attachments[reports::communication], files.path("communication.json"),
          std::bind_front(readCommunicationFiles, files.path("communication_matrix.json")));
}

} // namespace oplens::mindspore
