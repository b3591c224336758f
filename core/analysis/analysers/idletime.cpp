#include "core/analysis/analysers/builtin.h"
#include "core/analysis/analysers/kernels/kernelnames.h"
#include "core/analysis/engine/slicescope.h"
#include "core/analysis/operators/familiarnames.h"
#include "core/analysis/tables/steps.h"
#include "core/analysis/time/gapcauses.h"
#include "core/base/units.h"

namespace oplens {
namespace {

constexpr std::size_t mostGaps = 1000;

/// The tables of a rank's device gaps.
class IdleTables {
    struct Gap : DeviceGap {
        const TimeAccount::Device* device;
    };

public:
    IdleTables(const Context& context, const SliceScope& scope, const TimeAccount& account)
        : m_trace(context.trace())
        , m_scope(scope)
        , m_account(account)
        , m_causes(account.causes(context))
    {
        for (const TimeAccount::Device& device : account.devices()) {
            for (const Interval& window : account.windowsOf(device.load, context.scope)) {
                for (const DeviceGap& gap : device.load.gapsWithin(window))
                    m_gaps.push_back({gap, &device});
            }
        }
    }

    Table gaps()
    {
        const std::size_t count = std::min(m_gaps.size(), mostGaps);
        std::ranges::partial_sort(m_gaps, m_gaps.begin() + static_cast<std::ptrdiff_t>(count), {},
                                  [](const DeviceGap& gap) { return std::pair(-gap.time.length(), gap.time.begin); });
        Table table(tables::idleGaps);
        for (const Gap& gap : std::span(m_gaps).first(count))
            addGap(table, gap);
        if (count < m_gaps.size())
            table.setNote(Tr::tr("These are the longest %1 of %2 gaps.")
                              .arg(formatCount(mostGaps), formatCount(std::ssize(m_gaps))));
        return table;
    }

    Table causes() const
    {
        struct Sum {
            Cause cause = Cause::Other;
            Nanos time = 0;
            std::int64_t gaps = 0;
        };
        std::array<Sum, causeCount> sums;
        Nanos all = 0;
        for (const DeviceGap& gap : m_gaps) {
            const GapCauses times(m_account, m_causes, gap.time);
            for (std::size_t cause = 0; cause < causeCount; ++cause)
                sums[cause] = {static_cast<Cause>(cause), sums[cause].time + times[cause],
                               sums[cause].gaps + (times[cause] > 0 ? 1 : 0)};
            all += gap.time.length();
        }
        std::ranges::stable_sort(sums, std::greater(), &Sum::time);
        Table table(tables::idleCauses);
        for (const auto& [cause, time, gaps] : sums) {
            if (time > 0)
                table.addRow({causeName(cause), table.worded(causeTitle(cause)), time, percentOf(time, all), gaps});
        }
        return table;
    }

private:
    void addGap(Table& table, const Gap& gap) const
    {
        const HostActivity& host = m_causes.host;
        const HostActivity::Occupation around = host.during(gap.time);
        const std::string_view doing = host.nameOf(around, gap.time);
        if (!m_scope.holdsName(doing))
            return;
        const Cause cause = GapCauses(m_account, m_causes, gap.time).main();
        const auto parts = m_causes.map().touching(gap.time);
        const auto wait = std::ranges::find_if(parts, [&](const Stretch& part) {
            const bool isOver =
                part.slice != noSlice && m_trace.end(part.slice) <= part.time.begin && part.cause != Cause::Unrecorded;
            return (part.cause == Cause::Sync || isOver) && 10 * part.time.length() >= gap.time.length();
        });
        const auto nameOf = [this](SliceId slice) { return slice == noSlice ? Value() : familiarName(m_trace, slice); };
        const auto workName = [this](SliceId slice) {
            return slice == noSlice ? std::string() : shortWorkName(m_trace.name(slice), m_trace.label(slice).kind);
        };
        const PacedStep* step = m_account.stepAt(gap.time.begin + gap.time.length() / 2);
        table.addRow({causeName(cause), table.worded(causeTitle(cause)), gap.time.begin, gap.time.length(),
                      step ? step->number : Value(), doing, nameOf(around.innerCall), nameOf(around.range),
                      nameOf(around.frame), nameOf(wait == parts.end() ? noSlice : host.operatorAround(wait->slice)),
                      textOrNull(workName(gap.before)), textOrNull(workName(gap.after)),
                      gap.device->name.toStdString()});
    }

    const Trace& m_trace;
    const SliceScope& m_scope;
    const TimeAccount& m_account;
    const TimeAccount::Causes& m_causes;
    std::vector<Gap> m_gaps;
};

class IdleTime final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override { return checkHasDeviceRuns(rank); }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_LET(scope, SliceScope::of(context, query));
        const auto account = TimeAccount::of(context);
        IdleTables tables(context, scope, *account);
        OPLENS_TRY(context.task.check());
        return query.asks(tables::idleCauses) ? tables.causes() : tables.gaps();
    }
};

} // namespace

void addIdleTime(AnalyserFactory& factory)
{
    factory
        .add({{tables::idleGaps, tables::idleCauses},
              Tr::tr("The longest gaps in a device's work, each with what the host was doing")})
        .add<IdleTime>();
}

} // namespace oplens
