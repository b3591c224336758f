#include "core/model/profile.h"

#include "core/model/mergedranks.h"
#include "core/model/tracebuilder.h"

#include <QElapsedTimer>

namespace oplens {
namespace {

tl::unexpected<Error> outOfMemory(const RankSource& source)
{
    return fail(ErrorCode::TooLarge,
                Tr::tr("%1: the system ran out of memory. Record fewer steps, or use a machine with more memory.")
                    .arg(source.files.value(0)));
}

/// The run of a merged file, once its ranks are apart. What was wrong with the file is of no one rank.
Run asJob(Run run, const Warnings& ofFile)
{
    run.warnings.add(ofFile);
    run.warnings.removeIf([](const Warning& warning) {
        return warning.kind == WarningKind::MergedRanks || warning.kind == WarningKind::MissingRanks;
    });
    run.recordedSettings["parallel_strategy"] = "distribution";
    run.mayBeMerged = false;
    return run;
}

Result<RankPtr> loadRank(const RankSource& source, const LoadOptions& options, Task& task)
{
    QElapsedTimer timer;
    timer.start();
    try {
        OPLENS_LET(rank, source.load(source.files, options, task));
        if (source.id)
            rank.recordedId = source.id;
        qInfo("Loaded %s: %lld slices in %lld ms", qUtf8Printable(source.files.value(0)),
              static_cast<long long>(rank.trace->sliceCount()), timer.elapsed());
        return std::make_shared<const Rank>(std::move(rank));
    } catch (const std::bad_alloc&) {
        return outOfMemory(source);
    }
}

} // namespace

Profile::Profile(Run run, LoadOptions options)
    : m_run(std::move(run))
    , m_options(std::move(options))
    , m_slots(m_run.ranks.size())
{
    for (const RankSource& source : m_run.ranks)
        m_ids.push_back(source.id.value_or(0));
}

Result<ProfilePtr> Profile::open(Run run, const LoadOptions& options, Task& task)
{
    const std::shared_ptr<Profile> profile(new Profile(std::move(run), options));
    if (profile->m_run.ranks.front().id && !profile->m_run.mayBeMerged)
        return profile;
    OPLENS_LET(only, profile->rank(profile->m_ids.front(), task));
    profile->m_ids.front() = only->id();
    if (!profile->m_run.mayBeMerged)
        return profile;
    try {
        std::vector<RankPtr> ranks = ranksMergedIn(*only);
        return ranks.empty() ? profile : of(asJob(profile->m_run, only->warnings), std::move(ranks));
    } catch (const std::bad_alloc&) {
        return outOfMemory(profile->m_run.ranks.front());
    }
}

ProfilePtr Profile::of(Run run, std::vector<RankPtr> ranks)
{
    if (ranks.empty()) {
        Rank empty;
        empty.trace = TraceBuilder().finish();
        ranks.push_back(std::make_shared<const Rank>(std::move(empty)));
    }
    run.ranks.resize(ranks.size()); // Their files stay listed, so that no export replaces them.
    for (std::size_t index = 0; index < ranks.size(); ++index)
        run.ranks[index].id = ranks[index]->id();
    const std::shared_ptr<Profile> profile(new Profile(std::move(run), {}));
    for (std::size_t index = 0; index < ranks.size(); ++index)
        profile->m_slots[index].rank = std::move(ranks[index]);
    return profile;
}

Result<std::size_t> Profile::slotOf(int id) const
{
    if (const auto found = std::ranges::lower_bound(m_ids, id); found != m_ids.end() && *found == id)
        return static_cast<std::size_t>(found - m_ids.begin());
    QStringList known;
    for (const int other : m_ids)
        known << QString::number(other);
    if (known.size() > 16)
        known = known.first(8) << "…" << known.last();
    return fail(ErrorCode::WrongCall,
                Tr::tr("%1 has no rank %2. It has: %3.").arg(m_run.location, QString::number(id), known.join(", ")));
}

Result<RankPtr> Profile::rank(int id, Task& task) const
{
    OPLENS_LET(slot, slotOf(id));
    return acquire(slot, m_options.threads, 1, task);
}

Status Profile::forEachRank(const std::vector<int>& ids, Task& task,
                            const std::function<Status(std::size_t, const RankPtr&)>& visit) const
{
    std::vector<std::size_t> places;
    for (const int id : ids) {
        OPLENS_LET(place, slotOf(id));
        places.push_back(place);
    }
    const auto visitOne = [&](std::size_t index, int sharers) -> Status {
        OPLENS_LET(rank, acquire(places[index], std::max(1, m_options.threads / sharers), sharers, task));
        return visit(index, rank);
    };

    const int sharers = std::clamp(static_cast<int>(ids.size()), 1, m_options.threads);
    std::vector<Status> outcomes(ids.size());
    parallelFor(
        ids.size(), [&](std::size_t index) { outcomes[index] = visitOne(index, sharers); }, sharers);
    for (std::size_t index = 0; index < ids.size(); ++index) {
        // A rank that did not fit its share of the budget may fit the whole of it.
        const bool wasCrowded = sharers > 1 && !outcomes[index] && outcomes[index].error().code == ErrorCode::TooLarge;
        OPLENS_TRY(wasCrowded ? visitOne(index, 1) : outcomes[index]);
    }
    return {};
}

Result<RankPtr> Profile::acquire(std::size_t slot, int threads, int sharers, Task& task) const
{
    std::unique_lock lock(m_mutex);
    Slot& entry = m_slots[slot];
    const auto isLoading = [](const Slot& other) { return other.loadingBytes > 0; };
    const std::int64_t share = m_options.memoryBudget / sharers;
    LoadOptions options = m_options;
    options.threads = threads;
    for (;;) {
        OPLENS_TRY(task.check());
        entry.lastUse = ++m_uses;
        if (entry.rank)
            return entry.rank;
        if (!isLoading(entry)) {
            // A model is never near ten times its stored size, unless that is compressed very well.
            constexpr std::int64_t generousGrowth = 10;
            const std::int64_t wanted = std::min(share, m_run.ranks[slot].storedBytes * generousGrowth + 1);
            options.memoryBudget = std::min(share, makeRoom(wanted));
            if (options.memoryBudget >= wanted || std::ranges::none_of(m_slots, isLoading))
                break;
        }
        m_loaded.wait_for(lock, std::chrono::milliseconds(50));
    }

    entry.loadingBytes = std::max<std::int64_t>(options.memoryBudget, 1);
    m_usedBytes += entry.loadingBytes;
    lock.unlock();
    task.expect(m_run.ranks[slot].storedBytes);
    auto rank = loadRank(m_run.ranks[slot], options, task);
    lock.lock();
    m_usedBytes += (rank ? (*rank)->memoryBytes : 0) - std::exchange(entry.loadingBytes, 0);
    entry.rank = rank.value_or(nullptr);
    m_loaded.notify_all();
    return rank;
}

/// Drops ranks that nobody else holds until `wanted` bytes are free, if it can, and returns the free bytes.
std::int64_t Profile::makeRoom(std::int64_t wanted) const
{
    const auto free = [this] { return std::max<std::int64_t>(m_options.memoryBudget - m_usedBytes, 0); };
    if (free() >= wanted)
        return free();
    std::vector<Slot*> idle;
    for (Slot& slot : m_slots) {
        if (slot.rank.use_count() == 1)
            idle.push_back(&slot);
    }
    std::ranges::sort(idle, {}, &Slot::lastUse);
    for (auto slot = idle.begin(); slot != idle.end() && free() < wanted; ++slot)
        m_usedBytes -= std::exchange((*slot)->rank, nullptr)->memoryBytes;
    return free();
}

} // namespace oplens
