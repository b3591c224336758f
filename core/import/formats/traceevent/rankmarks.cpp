#include "core/import/formats/traceevent/rankmarks.h"

#include <QRegularExpression>

#include <numeric>
#include <set>

namespace oplens::traceevent {
namespace {

using RanksOfProcesses = std::map<std::uint32_t, int>;

std::set<int> distinctRanks(const RanksOfProcesses& ranks)
{
    std::set<int> distinct;
    for (const auto& [process, rank] : ranks)
        distinct.insert(rank);
    return distinct;
}

/// The numbers of a label, with the one that changes slowest among a job's ranks first.
std::array<int, 4> positionInJob(const QString& label)
{
    static const QRegularExpression number(R"((DP|PP|EP)?(\d+))");
    static const QStringList order{"DP", "PP", "", "EP"};
    std::array<int, 4> position{};
    for (const auto& match : number.globalMatch(label))
        position.at(order.indexOf(match.captured(1))) = match.captured(2).toInt();
    return position;
}

class MergedFile {
public:
    MergedFile(const FileSlices& slices, const std::vector<Kinds>& kinds)
        : m_slices(slices)
        , m_kinds(kinds)
    {
        const bool hasHostRanges = std::ranges::any_of(kinds, [](Kinds held) { return (held & hostKinds) != 0; });
        for (std::uint32_t process = 0; process < kinds.size(); ++process) {
            const bool onlyCalls =
                (kinds[process] & (workKinds | kindsOf(SliceKind::ApiCall))) == kindsOf(SliceKind::ApiCall);
            if (hasHostRanges ? (kinds[process] & hostKinds) != 0 : onlyCalls)
                m_hosts.insert(process);
        }
    }

    /// Returns whether there are several.
    bool markRanks()
    {
        for (const auto evidence : {&MergedFile::byNames, &MergedFile::byArguments, &MergedFile::byRepeatedIds}) {
            m_ranks = (this->*evidence)();
            if (const std::set<int> ranks = distinctRanks(m_ranks); ranks.size() > 1) {
                if (!placeByRecordedOrder(ranks.size()))
                    placeByCorrelations(ranks);
                std::vector<Process>& processes = m_slices.catalogue().processes;
                for (std::uint32_t process = 0; process < processes.size(); ++process)
                    processes[process].rank = m_ranks.emplace(process, *ranks.begin()).first->second;
                keepIdsApart();
                return true;
            }
        }
        return false;
    }

private:
    RanksOfProcesses byNames() const
    {
        std::map<std::uint32_t, std::array<int, 4>> positions;
        std::set<std::array<int, 4>> distinct;
        std::set<int> ownNumbers;
        for (std::uint32_t process = 0; process < m_kinds.size(); ++process) {
            if (const QString label = rankLabelIn(m_slices.catalogue().processes[process].name); !label.isEmpty())
                positions[process] = positionInJob(label);
        }
        for (const auto& [process, position] : positions) {
            if (m_kinds[process] != 0 && distinct.insert(position).second)
                ownNumbers.insert(position[2]);
        }
        // Where the tensor-parallel number repeats, ranks are counted through.
        RanksOfProcesses ranks;
        for (const auto& [process, position] : positions) {
            if (const auto found = distinct.find(position); found != distinct.end())
                ranks[process] = ownNumbers.size() == distinct.size()
                                   ? position[2]
                                   : static_cast<int>(std::distance(distinct.begin(), found));
        }
        return ranks;
    }

    RanksOfProcesses byArguments() const
    {
        if (m_hosts.size() < 2)
            return {};
        RanksOfProcesses ranks;
        std::vector<bool> isRead(m_kinds.size());
        m_slices.forEach([&](HeldSlice slice) {
            const std::uint32_t process = m_slices.processOf(slice);
            if (isRead[process] || (m_kinds[process] & (hostKinds | workKinds)) == 0)
                return;
            isRead[process] = true;
            bool isNumber = false;
            if (const int rank = slice.argument(u"rank").toInt(&isNumber); isNumber && rank >= 0)
                ranks[process] = rank;
        });
        const bool coversHosts = std::ranges::all_of(m_hosts, [&](std::uint32_t host) { return ranks.contains(host); });
        return coversHosts ? ranks : RanksOfProcesses();
    }

    /// One profiler never gives two processes the same step or correlation.
    RanksOfProcesses byRepeatedIds() const
    {
        if (m_hosts.size() < 2)
            return {};
        bool repeats = false;
        std::array<std::unordered_map<std::uint64_t, std::uint32_t>, 2> holders;
        const auto hold = [&](auto& ofIds, std::uint64_t id, HeldSlice slice) {
            if (const std::uint32_t process = m_slices.processOf(slice); !repeats && m_hosts.contains(process))
                repeats = ofIds.emplace(id, process).first->second != process;
        };
        RanksOfProcesses ranks;
        m_slices.forEach([&](HeldSlice slice) {
            if (m_slices.kindOf(slice) == SliceKind::Step)
                hold(holders[0], m_slices.labelOf(slice).name, slice);
        });
        m_slices.forEachCorrelated([&](HeldSlice slice, std::uint64_t value) {
            if (m_slices.kindOf(slice) == SliceKind::ApiCall)
                hold(holders[1], value, slice);
        });
        for (const std::uint32_t host : repeats ? m_hosts : std::set<std::uint32_t>())
            ranks.emplace(host, static_cast<int>(ranks.size()));
        return ranks;
    }

    /// Calls `visit(slice, rank)` for the slices of processes without a rank, with that of the last one that has one.
    /// Returns how often that rank changes.
    template <typename Visitor>
    std::size_t forEachUnplaced(Visitor visit) const
    {
        std::optional<int> latest;
        std::size_t changes = 0;
        const int lowest = *distinctRanks(m_ranks).begin();
        m_slices.forEach([&](HeldSlice slice) {
            const auto known = m_ranks.find(m_slices.processOf(slice));
            if (known == m_ranks.end())
                return visit(slice, latest.value_or(lowest));
            changes += latest && latest != known->second ? 1 : 0;
            latest = known->second;
        });
        return changes;
    }

    /// Most scripts write one rank after the other. Every rank may then have a "GPU 0", which is several processes.
    bool placeByRecordedOrder(std::size_t rankCount)
    {
        std::map<std::uint32_t, std::map<int, std::int64_t>> counts;
        std::set<int> withWork;
        const std::size_t changes = forEachUnplaced([&](HeldSlice slice, int rank) {
            ++counts[m_slices.processOf(slice)][rank];
            if (isDeviceWork(m_slices.kindOf(slice)))
                withWork.insert(rank);
        });
        if (changes >= rankCount || withWork.size() == 1)
            return false;

        RanksOfProcesses placed;
        for (const auto& [process, byRank] : counts) {
            // A rank's first kernels can precede its first call.
            const auto most = std::ranges::max_element(byRank, {}, [](const auto& entry) { return entry.second; });
            const auto all = std::accumulate(byRank.begin(), byRank.end(), std::int64_t(0),
                                             [](std::int64_t sum, const auto& entry) { return sum + entry.second; });
            if (10 * most->second >= 9 * all)
                placed[process] = most->first;
        }
        forEachUnplaced([&](HeldSlice slice, int rank) {
            const std::uint32_t shared = m_slices.processOf(slice);
            if (placed.contains(shared))
                return;
            const Catalogue& catalogue = m_slices.catalogue();
            const std::uint32_t own = m_slices.builder().process(
                "\xfe" + std::to_string(shared) + ' ' + std::to_string(rank), catalogue.processes[shared].name);
            m_slices.move(slice, own, QString(catalogue.tracks[slice.track()].name));
            placed[own] = rank;
        });
        m_ranks.merge(placed);
        return true;
    }

    /// A device belongs to the rank whose calls explain most of its work. Among equals, devices are dealt in turn.
    void placeByCorrelations(const std::set<int>& ranks)
    {
        std::unordered_multimap<std::uint64_t, std::pair<int, Nanos>> calls;
        m_slices.forEachCorrelated([&](HeldSlice slice, std::uint64_t value) {
            const auto known = m_ranks.find(m_slices.processOf(slice));
            if (known != m_ranks.end() && m_slices.kindOf(slice) == SliceKind::ApiCall)
                calls.emplace(value, std::pair(known->second, slice.start()));
        });
        std::map<std::pair<std::uint32_t, int>, std::int64_t> explained;
        m_slices.forEachCorrelated([&](HeldSlice slice, std::uint64_t value) {
            if (!isDeviceWork(m_slices.kindOf(slice)))
                return;
            for (auto [call, end] = calls.equal_range(value); call != end; ++call)
                explained[{m_slices.processOf(slice), call->second.first}] += call->second.second <= slice.start();
        });
        std::map<int, int> devices;
        for (std::uint32_t process = 0; process < m_kinds.size(); ++process) {
            if (m_ranks.contains(process) || (m_kinds[process] & workKinds) == 0)
                continue;
            const int rank = std::ranges::max(ranks, {}, [&](int candidate) {
                const auto count = explained.find({process, candidate});
                return std::pair(count == explained.end() ? 0 : count->second, -devices[candidate]);
            });
            m_ranks[process] = rank;
            ++devices[rank];
        }
    }

    void keepIdsApart() const
    {
        const Catalogue& catalogue = m_slices.catalogue();
        const auto salt = [&](TrackId track) {
            constexpr std::uint64_t mixer = 0x9e3779b9'00000000;
            return mixer * static_cast<std::uint64_t>(*catalogue.processes[catalogue.tracks[track].process].rank);
        };
        for (const auto& segment : m_slices.segments()) {
            for (Correlation& link : segment->correlations)
                link.value ^= salt(segment->track[link.row]);
            for (FlowPoint& point : segment->flowPoints)
                point.id ^= salt(point.track);
        }
    }

    const FileSlices& m_slices;
    const std::vector<Kinds>& m_kinds;
    std::set<std::uint32_t> m_hosts;
    RanksOfProcesses m_ranks;
};

} // namespace

QString rankLabelIn(const QString& text)
{
    static const QRegularExpression label(
        R"(\[(?:[TDPE]P\d{1,6}-?)+\]|(?<![A-Za-z])(?<!(?i:local)[_ ])(?i:rank)[-_. :=#]{0,2}\d{1,6}(?!\d))");
    return label.match(text).captured();
}

std::optional<int> rankNamedIn(const QString& text)
{
    static const QRegularExpression number(R"(\d+)");
    const QString digits = number.match(rankLabelIn(text)).captured();
    return digits.isEmpty() ? std::nullopt : std::optional(digits.toInt());
}

void markMergedRanks(const FileSlices& slices, const std::vector<Kinds>& kinds, const QString& path, Warnings& warnings)
{
    if (MergedFile(slices, kinds).markRanks())
        warnings.add(WarningKind::MergedRanks, path);
}

} // namespace oplens::traceevent
