#include "core/analysis/cluster/jobrecords.h"

#include "core/analysis/tables/cluster.h"
#include "core/analysis/tables/steps.h"
#include "core/analysis/time/steptable.h"

namespace oplens::cluster {
namespace {

struct ReducedRank {
    RankCalls calls; ///< With places in `groups`.
    std::vector<JobRecords::Group> groups;
    std::vector<JobRecords::StepTime> steps;
    std::int64_t worldSize = 0;
    std::optional<Error> withoutCollectives;
    Warnings warnings;
};

void takeCalls(const Table& table, ReducedRank& reduced)
{
    const auto& of = tables::collectives;
    std::vector<std::optional<CollectiveKind>> kinds(table.textCount());
    std::vector<std::optional<std::uint32_t>> groups(table.textCount());
    reduced.calls.reserve(table.rowCount());
    for (const TableRow& row : table.rows()) {
        const auto idOf = [&](const Field& text) {
            return table.textId(row.index(), table.find(text).value_or(0)).value_or(0);
        };
        const auto kindIn = [&](const Field& text) {
            auto& kind = kinds[idOf(text)];
            return kind ? *kind : kind.emplace(collectiveKindOf(row.text(text)));
        };
        auto& place = groups[idOf(of.group)];
        if (!place) {
            place = reduced.groups.size();
            reduced.groups.push_back({std::string(row[of.group].text()), row[of.groupSize].integer()});
        }
        const Nanos begin = row.integer(of.start);
        const std::string& groupName = reduced.groups[*place].name;
        const std::string_view own = row[of.identity].text();
        reduced.calls.push_back({.time = {begin, begin + row.integer(of.duration)},
                                 .step = row[of.step].integer().value_or(noStep),
                                 .bytes = row[of.bytes].integer().value_or(-1),
                                 .identity = own.empty() ? 0 : std::hash<std::string_view>()(own) | 1,
                                 .group = *place,
                                 .slice = static_cast<SliceId>(row[of.slice].integer().value_or(noSlice)),
                                 .kind = kindIn(of.name),
                                 .recordedKind = kindIn(of.recordedName),
                                 .isGroupRecorded = !groupName.empty() && groupName != CollectiveRecord::hostGroup});
    }
    if (const auto startOf = [](const CollectiveCall& call) { return call.time.begin; };
        !std::ranges::is_sorted(reduced.calls, {}, startOf))
        std::ranges::stable_sort(reduced.calls, {}, startOf);
}

Result<ReducedRank> reduceRank(const JobContext& job, const Rank& rank)
{
    ReducedRank reduced;
    reduced.warnings = rank.warnings;
    reduced.worldSize = rank.worldSize;
    if (const auto calls = job.table(tables::collectives, {{rank.id()}}))
        takeCalls(**calls, reduced);
    else if (calls.error().code == ErrorCode::MissingData)
        reduced.withoutCollectives = calls.error();
    else
        return fail(calls.error());

    const auto steps = job.table(tables::stepTrace, {{rank.id()}}).map(steptable::withDetail);
    if (!steps && steps.error().code != ErrorCode::MissingData)
        return fail(steps.error());
    for (std::size_t row = 0; steps && row < (*steps)->rowCount(); ++row) {
        const auto& of = tables::stepTrace;
        const TableRow step(**steps, row);
        const Nanos start = step.integer(of.start);
        reduced.steps.push_back({step.integer(of.step),
                                 {start, start + step.integer(of.duration)},
                                 step.integer(of.pace),
                                 step.integer(of.period)});
    }
    return reduced;
}

/// Empty for a rank that cannot be read.
Result<std::vector<std::optional<ReducedRank>>> reduceAllRanks(const JobContext& job)
{
    const std::vector<int>& ids = job.profile.rankIds();
    std::vector<std::optional<ReducedRank>> reduced(ids.size());
    const auto reduceInto = [&](std::size_t place, const RankPtr& rank) -> Status {
        OPLENS_LET(records, reduceRank(job, *rank));
        reduced[place] = std::move(records);
        return {};
    };
    const auto isOfOneFile = [](const Error& error) {
        return error.code == ErrorCode::BadInput || error.code == ErrorCode::MissingData;
    };
    const Status all = job.profile.forEachRank(ids, job.task, reduceInto);
    if (!all && !isOfOneFile(all.error()))
        return fail(all.error());
    // That names only the first failure, so the others are tried again for their own.
    for (std::size_t place = 0; place < ids.size(); ++place) {
        const Status one =
            reduced[place] ? Status() : job.profile.rank(ids[place], job.task).and_then([&](const RankPtr& rank) {
                return reduceInto(place, rank);
            });
        if (!one && !isOfOneFile(one.error()))
            return fail(one.error());
        if (!one)
            job.warnings.add(WarningKind::UnreadableFile, one.error().message);
    }
    if (std::ranges::none_of(reduced, &std::optional<ReducedRank>::has_value))
        return fail(all.error());
    return reduced;
}

} // namespace

Result<JobRecords> JobRecords::gather(const JobContext& job)
{
    OPLENS_LET(reduced, reduceAllRanks(job));
    JobRecords records;
    std::map<std::string, std::uint32_t> groupPlaces;
    bool hasCollectives = false;
    for (std::size_t place = 0; place < reduced.size(); ++place) {
        if (!reduced[place])
            continue;
        ReducedRank& rank = *reduced[place];
        std::vector<std::uint32_t> groups;
        for (const Group& group : rank.groups) {
            const auto [known, isNew] = groupPlaces.try_emplace(group.name, records.groups.size());
            if (isNew)
                records.groups.push_back(group);
            groups.push_back(known->second);
        }
        for (CollectiveCall& call : rank.calls)
            call.group = groups[call.group];
        records.ids.push_back(job.profile.rankIds()[place]);
        records.calls.push_back(std::move(rank.calls));
        records.steps.push_back(std::move(rank.steps));
        records.worldSize = std::max({records.worldSize, rank.worldSize, std::ssize(reduced)});
        hasCollectives |= !rank.withoutCollectives;
        records.withoutCollectives = hasCollectives ? std::nullopt : rank.withoutCollectives;
        job.warnings.add(rank.warnings);
    }
    return records;
}

} // namespace oplens::cluster
