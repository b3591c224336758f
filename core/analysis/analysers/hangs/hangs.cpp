#include "core/analysis/tables/hangs.h"

#include "core/analysis/analysers/builtin.h"
#include "core/analysis/analysers/hangs/callcells.h"
#include "core/analysis/analysers/hangs/grid.h"
#include "core/analysis/analysers/hangs/wording.h"
#include "core/analysis/time/remembered.h"
#include "core/base/sentences.h"

#include <numeric>

namespace oplens {
namespace hangs {
namespace {

std::string jsonOf(const RankList& ranks)
{
    std::string json = "[";
    for (const int rank : ranks)
        json += (json.size() > 1 ? "," : "") + std::to_string(rank);
    return json + ']';
}

/// The tables of one job. The verdict always rests on all ranks, and `ranks` only chooses rows.
struct Tables {
    const Inquest& inquest;
    RankList ranks;
    const RecordedJob& job = inquest.job;
    const Diagnosis& diagnosis = inquest.diagnosis;

    bool lists(const Standing& standing) const
    {
        return std::ranges::any_of(standing.ranks,
                                   [this](int rank) { return std::ranges::binary_search(ranks, rank); });
    }

    Table ofRanks() const
    {
        RankList ordered = ranks;
        std::ranges::stable_partition(ordered, [this](int rank) { return diagnosis.isCulprit(rank); });
        std::map<const Wait*, std::string> awaited{{nullptr, "[]"}};
        for (const Wait& wait : diagnosis.waits())
            awaited[&wait] = jsonOf(wait.awaited);
        Table table(tables::hangRanks);
        for (const int rank : ordered) {
            const FlightRecord* record = job.recordOf(rank);
            const CallRef last = job.last(rank);
            addRowWith(table,
                       {rank, nameOf(diagnosis.verdict()), diagnosis.isCulprit(rank),
                        textOrNull(nameOf(diagnosis.reasonOf(rank)))},
                       job, diagnosis.callOf(rank),
                       {record ? awaited[diagnosis.waitOf(rank)] : Value(), last ? last.operation().name : Value(),
                        last ? textOrNull(last.stack().site) : Value(), record ? record->calls.size() : Value(),
                        record ? job.openCount(rank) : Value(), inquest.standingOf(rank)});
        }
        const Account account = accountOf(inquest);
        table.setNote(sentencesOf({account.message, account.evidence, account.remedy, lacksOf(inquest)}));
        return table;
    }

    Table summary() const
    {
        RankList missing;
        std::string_view version;
        for (int rank = 0; rank < job.worldSize(); ++rank) {
            if (!job.recordOf(rank))
                missing.push_back(rank);
            else if (version.empty())
                version = job.recordOf(rank)->version;
        }
        Table table(tables::hangSummary);
        const auto worded = [&table](const Phrase& phrase) {
            return phrase.isEmpty() ? Value() : table.worded(phrase);
        };
        const Account account = accountOf(inquest);
        table.addRow({nameOf(diagnosis.verdict()), jsonOf(diagnosis.culprits()), worded(account.message),
                      worded(account.evidence), worded(account.remedy), worded(lacksOf(inquest)), textOrNull(version),
                      job.worldSize(), jsonOf(missing)});
        return table;
    }

    Table standings() const
    {
        Table table(tables::hangStandings);
        for (std::size_t index = 0; index < inquest.standings().size(); ++index) {
            const Standing& standing = inquest.standings()[index];
            if (!lists(standing))
                continue;
            addRowWith(table,
                       {rangesOf(standing.ranks).toStdString(), standing.ranks.size(),
                        diagnosis.isCulprit(standing.ranks[0]), table.worded(stateOf(inquest, standing))},
                       job, standing.call,
                       {standing.call ? standing.call->isOpen() : Value(), index, standing.distance,
                        inquest.counterpartOf(index)});
            if (const tables::FlightCall& of = tables::hangStandings.call; !standing.isOneCall) {
                for (const Field& field : {of.group, of.purpose, of.sequence, of.sizes, of.types})
                    table.set(table.rowCount() - 1, field, {});
            }
        }
        return table;
    }

    Table chain() const
    {
        Table table(tables::hangChain);
        for (std::size_t index = 0; index < inquest.standings().size(); ++index) {
            const Standing& standing = inquest.standings()[index];
            if (!lists(standing))
                continue;
            const std::string waiting = rangesOf(standing.ranks).toStdString();
            for (const auto& [other, awaited] : standing.awaited)
                addRowWith(table, {waiting, rangesOf(awaited).toStdString()}, job, job.head(standing.ranks[0]),
                           {index, other});
        }
        return table;
    }

    Table stacks() const
    {
        Table table(tables::hangStacks);
        for (std::size_t index = 0; index < inquest.standings().size(); ++index) {
            const Standing& standing = inquest.standings()[index];
            if (!standing.call || !lists(standing))
                continue;
            const std::string label = rangesOf(standing.ranks).toStdString();
            const FlightRecord::Stack& stack = standing.call.stack();
            for (std::size_t depth = 0; depth < stack.frames.size(); ++depth) {
                const FlightRecord::Frame& frame = standing.call.record->frames[stack.frames[depth]];
                table.addRow({label, frame.function, std::string(frame.file) + ':' + std::to_string(frame.line), depth,
                              depth == stack.siteDepth, index});
            }
        }
        return table;
    }

    Table groups() const
    {
        std::vector<std::size_t> order(job.groups().size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [this](std::size_t index) { return job.groups()[index].name; });
        Table table(tables::hangGroups);
        for (const std::size_t index : order) {
            const JobGroup& group = job.groups()[index];
            table.addRow({group.name, textOrNull(group.purpose), jsonOf(group.members), table.worded(titleOf(group)),
                          group.calls, group.open, group.listed != nullptr, index});
        }
        return table;
    }

    Result<Table> calls(const Task& task) const
    {
        constexpr std::array<std::string_view, 4> states{"ended", "scheduled", "started", "timed_out"};
        std::size_t count = 0;
        for (const int rank : ranks)
            count += job.recordOf(rank) ? job.recordOf(rank)->calls.size() : 0;
        Table table(tables::hangCalls);
        OPLENS_TRY(table.reserve(count));
        for (const int rank : ranks) {
            OPLENS_TRY(task.check());
            if (!job.recordOf(rank))
                continue;
            for (const FlightRecord::Call& own : job.recordOf(rank)->calls) {
                const CallRef call = job.refer(rank, own);
                const FlightRecord::Operation& operation = call.operation();
                const bool isPaired = job.collective(rank, call.group, own.sequence).call == &own;
                addRowWith(table, {rank, own.number}, job, call,
                           {operation.kind, states[static_cast<std::size_t>(own.state)], own.created,
                            isPaired ? own.created - job.groups()[call.group].collectives[own.sequence].first : Value(),
                            own.duration >= 0 ? own.duration : Value(), textOrNull(operation.outputSizes),
                            textOrNull(operation.outputTypes)});
            }
        }
        return table;
    }

    Table progress() const
    {
        std::map<std::pair<std::size_t, int>, std::int64_t> lastCounts;
        for (std::size_t group = 0; group < job.groups().size(); ++group) {
            for (const Collective& collective : job.groups()[group].collectives)
                lastCounts[{group, collective.lastRank}] += collective.last > collective.first ? 1 : 0;
        }
        Table table(tables::hangProgress);
        for (const int rank : ranks) {
            for (std::size_t index = 0; index < job.groupsOf(rank).size(); ++index) {
                const FlightRecord::Group& own = job.recordOf(rank)->groups[index];
                table.addRow({rank, own.name, textOrNull(own.purpose), own.enqueued, own.started, own.completed,
                              lastCounts[{job.groupsOf(rank)[index], rank}]});
            }
        }
        return table;
    }
};

struct Loaded {
    std::unique_ptr<const Inquest> inquest;
    Warnings warnings;
};

class Hangs final : public JobAnalyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        if (rank.attachments[flightRecord])
            return {};
        return missingData(
            Tr::tr("This profile is not a flight record. PyTorch writes one for each rank when NCCL times out with "
                   "TORCH_NCCL_DUMP_ON_TIMEOUT=1, and oplens dump takes one from a running job."));
    }

    Result<Table> run(const JobContext& context, const Query& query) const override
    {
        Status status;
        const auto loaded = context.profile.derived<Remembered<bool, Loaded>>().get(true, [&] {
            auto made = load(context);
            status = made.map([](const auto& /*loaded*/) {});
            return made.value_or(nullptr);
        });
        OPLENS_TRY(status);
        context.warnings.add(loaded->warnings);

        const Inquest& inquest = *loaded->inquest;
        Tables of{inquest, context.scope.ranks};
        if (of.ranks == context.profile.rankIds()) { // Then also those without a dump.
            of.ranks.resize(static_cast<std::size_t>(inquest.job.worldSize()));
            std::iota(of.ranks.begin(), of.ranks.end(), 0);
        }
        std::ranges::sort(of.ranks);
        if (!query.within.empty() && !query.asks(tables::hangGrid))
            return fail(ErrorCode::WrongCall, Tr::tr("%1 does not apply to %2.").arg("--within", query.table));
        if (query.asks(tables::hangGrid))
            return gridOf(inquest, query);
        if (query.asks(tables::hangCalls))
            return of.calls(context.task);
        return query.asks(tables::hangSummary)   ? of.summary()
             : query.asks(tables::hangStandings) ? of.standings()
             : query.asks(tables::hangChain)     ? of.chain()
             : query.asks(tables::hangStacks)    ? of.stacks()
             : query.asks(tables::hangGroups)    ? of.groups()
             : query.asks(tables::hangProgress)  ? of.progress()
                                                 : of.ofRanks();
    }

private:
    Result<std::shared_ptr<const Loaded>> load(const JobContext& context) const
    {
        using Record = std::shared_ptr<const FlightRecord>;
        const Profile& profile = context.profile;
        // Traces must not all be loaded only to be refused.
        OPLENS_LET(lowest, profile.rank(profile.rankIds().front(), context.task));
        OPLENS_TRY(check(*lowest, context.settings));

        auto loaded = std::make_shared<Loaded>();
        const Scope all{profile.rankIds()};
        const JobContext whole{context.analysers, profile, all, context.settings, context.task, loaded->warnings};
        OPLENS_LET(records, whole.collect<Record>([&](const Rank& rank) {
            return check(rank, context.settings).map([&rank] { return rank.attachments[flightRecord]; });
        }));
        if (std::ranges::all_of(records, [](const auto& record) { return record.second->damage.has_value(); }))
            return fail(*records.begin()->second->damage);
        loaded->inquest = std::make_unique<const Inquest>(records);
        return loaded;
    }
};

} // namespace
} // namespace hangs

void addHangs(AnalyserFactory& factory)
{
    using namespace tables;
    factory.add({.declared = {hangRanks, hangSummary, hangStandings, hangChain, hangStacks, hangGrid, hangGroups,
                              hangCalls, hangProgress},
                 .description = Tr::tr("Which rank holds up a job, in which collective and at which line"),
                 .callProperties = {hangGroups.group, hangGroups.id},
                 .onDigests = nullptr},
                std::make_unique<hangs::Hangs>());
}

} // namespace oplens
