#include "core/analysis/analysers/builtin.h"
#include "core/analysis/mindinsight/clustersteps.h"
#include "core/analysis/mindinsight/slowlinks.h"
#include "core/analysis/mindinsight/tables.h"
#include "core/analysis/tables/mindinsight/cluster.h"
#include "core/base/text.h"

namespace oplens {
namespace {

void addCost(Communication::Cost& sum, const Communication::Cost& cost, double weight)
{
    sum.transfer += cost.transfer * weight;
    sum.wait += cost.wait * weight;
    sum.size += cost.size * weight;
    if (cost.elapsed)
        sum.elapsed = sum.elapsed.value_or(0) + *cost.elapsed * weight;
}

Communication::Step meanCommunication(const std::vector<Communication::Step>& steps)
{
    const double weight = 1 / static_cast<double>(steps.size());
    Communication::Step mean;
    std::map<std::string_view, std::size_t> collectives;
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> links;
    for (const Communication::Step& step : steps) {
        addCost(mean.total, step.total, weight);
        for (const Communication::Cost& cost : step.collectives) {
            const auto [place, isNew] = collectives.try_emplace(cost.name, collectives.size());
            addCost(isNew ? mean.collectives.emplace_back(Communication::Cost{cost.name})
                          : mean.collectives[place->second],
                    cost, weight);
        }
        for (const Communication::Link& link : step.links) {
            const auto [place, isNew] = links.try_emplace({link.ends, link.type}, links.size());
            Communication::Link& sum =
                isNew ? mean.links.emplace_back(Communication::Link{link.ends, link.type}) : mean.links[place->second];
            sum.time += link.time * weight;
            sum.size += link.size * weight;
        }
    }
    return mean;
}

/// Each step of the scope, or else one entry for their mean.
struct RankCommunication {
    std::vector<Communication::Step> entries;
    std::size_t stepCount = 0;
};

Result<RankCommunication> communicationOf(const Rank& rank, const JobContext& job, bool isByStep)
{
    OPLENS_LET(all, rank.attachments[reports::communication].get(job.task));
    RankCommunication wanted;
    std::ranges::copy_if(all->steps, std::back_inserter(wanted.entries),
                         [&job](const auto& step) { return holdsStepNumber(job.scope, step.number); });
    wanted.stepCount = wanted.entries.size();
    if (!isByStep && all->average && job.scope.isWholeRun())
        wanted.entries = {*all->average};
    else if (!isByStep && wanted.stepCount > 1)
        wanted.entries = {meanCommunication(wanted.entries)};
    return wanted;
}

Value bandwidthOf(double kilobytes, double milliseconds)
{
    return milliseconds > 0 ? kilobytes / milliseconds * 1000 : Value();
}

class ClusterHccl final : public StepMeansAnalyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        if (rank.attachments[reports::communication].exists())
            return {};
        return missingData(Tr::tr("This profile has neither hccl_raw_%1.csv nor communication.json. MindSpore writes "
                                  "them on Ascend with Profiler(profile_communication=True), and later profilers with "
                                  "profiler_level=Level1.")
                               .arg(rank.id()));
    }

private:
    Result<Table> tableOf(const JobContext& job, const Query& query) const override
    {
        OPLENS_TRY(checkNoTimeRange(job.scope));
        const bool isByStep = query.groupBy == "step";
        OPLENS_LET(ranks, job.collect<RankCommunication>([&](const Rank& rank) {
            return check(rank, job.settings).and_then([&] { return communicationOf(rank, job, isByStep); });
        }));
        const auto [fewest, most] =
            std::ranges::minmax_element(ranks, {}, [](const auto& rank) { return rank.second.stepCount; });
        if (job.scope.steps && most->second.stepCount == 0)
            return noSuchSteps(job.scope);

        Table table = query.asks(tables::hcclRanks) ? Table(tables::hcclRanks)
                    : query.asks(tables::hcclLinks) ? Table(tables::hcclLinks)
                                                    : Table(tables::hcclOperators);
        for (const auto& [rank, communication] : ranks) {
            for (const Communication::Step& entry : communication.entries) {
                const Value step = isByStep ? entry.number : Value();
                const Communication::Cost& total = entry.total;
                if (query.asks(tables::hcclRanks))
                    table.addRow({rank, total.transfer, total.wait, entry.collectives.size(), total.size, total.elapsed,
                                  fewest->second.stepCount, step});
                else if (query.asks(tables::hcclLinks))
                    addLinks(table, rank, entry, step);
                else
                    addCollectives(table, rank, entry, step);
            }
        }
        if (query.asks(tables::hcclLinks))
            judgeLinks(table, job.settings);
        table.setNote(job.coverageNote(ranks.size()));
        return table;
    }

    static void addLinks(Table& table, int rank, const Communication::Step& entry, const Value& step)
    {
        for (const auto& [ends, type, time, size] : entry.links)
            table.addRow({ends, type, time, size, bandwidthOf(size, time), parseInteger(beforeFirst(ends, '-')),
                          parseInteger(afterLast(ends, '-')), rank, step, Value(), Value(), Value()});
    }

    static void addCollectives(Table& table, int rank, const Communication::Step& entry, const Value& step)
    {
        for (const auto& [name, transfer, wait, size, elapsed] : entry.collectives)
            table.addRow({rank, name, transfer, wait, size, bandwidthOf(size, transfer), elapsed, step});
    }
};

} // namespace

void addClusterHccl(AnalyserFactory& factory)
{
    factory.add({{tables::hcclRanks, tables::hcclLinks, tables::hcclOperators},
                 Tr::tr("Ascend: transfer and wait by rank, link and collective"),
                 StepMeansAnalyser::groupings},
                std::make_unique<ClusterHccl>());
}

} // namespace oplens
