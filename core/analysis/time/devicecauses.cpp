#include "core/analysis/time/devicecauses.h"

#include "core/analysis/time/cycles.h"
#include "core/base/statistics.h"

#include <deque>

namespace oplens {
namespace {

class DeviceCauses {
public:
    DeviceCauses(const Context& context, const TimeAccount& account, SliceCauses& meanings, const HostActivity& host)
        : m_trace(context.trace())
        , m_launches(m_trace.derived<Launches>())
        , m_account(account)
        , m_meanings(meanings)
        , m_host(host)
        , m_longGap(context.settings.integer("advice.long_gap_us") * 1000)
    {
    }

    CauseMap find();

private:
    /// How far ahead of the device the host would be, if it had not waited in that call.
    struct Lead {
        Stretch wait;
        Nanos left = 0;
    };

    void claimDeviceWork();
    void explain(const DeviceGap& gap);
    void explainHostDelay(Interval time, Cause cause);

    const Trace& m_trace;
    const Launches& m_launches;
    const TimeAccount& m_account;
    SliceCauses& m_meanings;
    const HostActivity& m_host;
    Nanos m_longGap;
    std::optional<Nanos> m_usualStep;
    bool m_hasLaunches = false;
    CauseMap m_device;
    std::vector<Stretch> m_idle;
    std::size_t m_nextWait = 0;
    Nanos m_waitedUntil = std::numeric_limits<Nanos>::min();
    std::deque<Lead> m_leads;
};

CauseMap DeviceCauses::find()
{
    std::vector<Nanos> periods;
    std::vector<Stretch> waiting;
    for (const PacedStep& step : m_account.steps()) {
        periods.push_back(step.period().length());
        if (!step.isGapCounted)
            waiting.push_back({{step.begin - step.gap, step.begin}, noSlice, Cause::Waiting});
    }
    m_usualStep = median(std::move(periods));
    claimDeviceWork();
    for (const Interval& cycle : m_trace.derived<Cycles>().all()) {
        m_leads.clear();
        for (DeviceGap gap : m_account.anyDevice().gapsWithin(cycle)) {
            gap.after = gap.time.end == cycle.end ? noSlice : gap.after;
            explain(gap);
        }
    }
    const auto unrecorded = m_account.unrecorded().all();
    m_device.claim({unrecorded.begin(), unrecorded.end()});
    m_device.claim(std::move(waiting));
    m_device.claim(std::move(m_idle));
    return std::move(m_device);
}

/// The order is that of DeviceLoad, so that both tell the same of each moment.
void DeviceCauses::claimDeviceWork()
{
    std::array<std::vector<Stretch>, causeCount> claims;
    const auto claimsOf = [&claims](Cause cause) -> auto& { return claims[static_cast<std::size_t>(cause)]; };
    for (const Launches::Work& work : m_launches.work()) {
        const Cause cause = m_meanings.ofWork(work);
        claimsOf(cause).push_back({m_trace.interval(work.slice), work.slice, cause});
        m_hasLaunches |= work.launch != noSlice;
    }
    for (const PacedStep& step : m_account.steps()) {
        for (std::size_t index = 0; step.record && step.hasDetail && index < step.record->collectives.size(); ++index)
            claimsOf(Cause::Communication)
                .push_back({step.record->collectives[index].time, noSlice, Cause::Communication});
    }
    using enum Cause;
    for (const Cause cause : {Work, Conversion, Fallback, Communication, DeviceCopy, PageableCopy, Copy})
        m_device.claim(std::move(claimsOf(cause)));
}

void DeviceCauses::explain(const DeviceGap& gap)
{
    constexpr Nanos longestLatency = 50'000; // From a launch to its start on an idle device.
    const SliceId launch = gap.after == noSlice ? noSlice : m_launches.of(gap.after).launch;
    Interval late = gap.time; // While the next work had not been launched.
    Interval launching;
    if (launch != noSlice) {
        const Nanos launched = m_trace.end(launch);
        if (launched <= gap.time.begin || gap.time.end - launched > longestLatency)
            late.end = std::max(launched, gap.time.begin);
        launching = {std::max(m_trace.start(launch), late.begin), std::min(launched, late.end)};
    }
    const Nanos inLaunch = std::max<Nanos>(0, launching.length());
    const auto isExplained = [](const Stretch& part) {
        return part.cause != Cause::Other && part.cause != Cause::Work;
    };
    Nanos unexplained = 0;
    m_host.causes().divide(late,
                           [&](const Stretch& part) { unexplained += isExplained(part) ? 0 : part.time.length(); });

    const Cause lateness = unexplained - inLaunch > m_longGap ? Cause::Host : Cause::Launch;
    const auto explainLateness = [&](Interval time) {
        if (inLaunch <= m_longGap)
            return explainHostDelay(time, lateness);
        // One call that stalls, as on a kernel's first use, is no sign of too many launches.
        const Interval stall{std::clamp(launching.begin, time.begin, time.end),
                             std::clamp(launching.end, time.begin, time.end)};
        explainHostDelay({time.begin, stall.begin}, lateness);
        m_idle.push_back({stall, launch, Cause::SlowLaunch});
        explainHostDelay({stall.end, time.end}, lateness);
    };
    const bool isHostLate = launch != noSlice || (gap.after == noSlice && m_hasLaunches);
    m_host.causes().divide(late, [&](const Stretch& part) {
        if (isExplained(part))
            m_idle.push_back(part);
        else if (isHostLate)
            explainLateness(part.time);
    });
    if (late.end < gap.time.end)
        m_idle.push_back({{late.end, gap.time.end}, gap.after, Cause::Queued});
}

/// A wait that the device's work hides is not free: without it, the host would be that far ahead, and in time with its
/// next launches.
void DeviceCauses::explainHostDelay(Interval time, Cause cause)
{
    const auto& waits = m_host.waits();
    for (; m_nextWait < waits.size() && waits[m_nextWait].time.begin <= time.begin; ++m_nextWait) {
        const Stretch& wait = waits[m_nextWait];
        Nanos lead = 0;
        m_device.divide({std::max(wait.time.begin, m_waitedUntil), wait.time.end}, [&lead](const Stretch& part) {
            const bool isCopyOrIdle =
                part.cause == Cause::Other || part.cause == Cause::Copy || part.cause == Cause::PageableCopy;
            lead += isCopyOrIdle ? 0 : part.time.length();
        });
        m_waitedUntil = std::max(m_waitedUntil, wait.time.end);
        if (lead > 0)
            m_leads.push_back({wait, lead});
    }
    // The latest wait is the one to blame. One from a step ago is forgotten, or a slow start would explain a whole run.
    while (!m_leads.empty() && m_usualStep && time.begin - m_leads.front().wait.time.end > *m_usualStep)
        m_leads.pop_front();
    while (!m_leads.empty() && time.length() > 0) {
        Lead& lead = m_leads.back();
        const Nanos taken = std::min(lead.left, time.length());
        m_idle.push_back({{time.begin, time.begin + taken}, lead.wait.slice, lead.wait.cause});
        time.begin += taken;
        lead.left -= taken;
        if (lead.left == 0)
            m_leads.pop_back();
    }
    if (time.length() <= 0)
        return;
    if (!m_idle.empty() && m_idle.back().cause == cause && m_idle.back().time.end == time.begin)
        m_idle.back().time.end = time.end;
    else
        m_idle.push_back({time, noSlice, cause});
}

} // namespace

CauseMap explainDeviceTime(const Context& context, const TimeAccount& account, SliceCauses& meanings,
                           const HostActivity& host)
{
    return DeviceCauses(context, account, meanings, host).find();
}

} // namespace oplens
