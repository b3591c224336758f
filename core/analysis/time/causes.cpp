#include "core/analysis/time/causes.h"

#include "core/base/sort.h"
#include "core/base/tr.h"

namespace oplens {

std::string_view causeName(Cause cause)
{
    constexpr std::array<std::string_view, causeCount> names{
        "work", "input",       "compilation", "first_compilation", "communication", "pageable_copy",
        "copy", "device_copy", "conversion",  "fallback",          "sync",          "launch",
        "host", "slow_launch", "queued",      "unrecorded",        "waiting",       "other_device",
        "other"};
    return names[static_cast<std::size_t>(cause)];
}

Phrase causeTitle(Cause cause)
{
    const std::array<Phrase, causeCount> titles{Tr::tr("Work"),
                                                Tr::tr("Waiting for input"),
                                                Tr::tr("Compiling"),
                                                Tr::tr("First compilation"),
                                                Tr::tr("Communication"),
                                                Tr::tr("Pageable copy"),
                                                Tr::tr("Copy"),
                                                Tr::tr("Copy on the device"),
                                                Tr::tr("Cast or layout change"),
                                                Tr::tr("Operator on the CPU"),
                                                Tr::tr("After a synchronisation"),
                                                Tr::tr("Between launches"),
                                                Tr::tr("Other host work"),
                                                Tr::tr("Stalled launch call"),
                                                Tr::tr("Launched but not started"),
                                                Tr::tr("Missing from the capture"),
                                                Tr::tr("Waiting for a request"),
                                                Tr::tr("Another device works"),
                                                Tr::tr("Unexplained")};
    return titles[static_cast<std::size_t>(cause)];
}

void CauseMap::claim(std::vector<Stretch> claims)
{
    if (claims.empty())
        return;
    sortNearlySorted(claims, [](const Stretch& a, const Stretch& b) { return a.time.begin < b.time.begin; });
    std::vector<Stretch> all;
    all.reserve(m_stretches.size() + claims.size());
    auto held = m_stretches.begin();
    for (const Stretch& claim : claims) {
        while (true) {
            const Nanos from = all.empty() ? claim.time.begin : std::max(claim.time.begin, all.back().time.end);
            const bool meetsHeld = held != m_stretches.end() && held->time.begin < claim.time.end;
            if (const Nanos until = meetsHeld ? held->time.begin : claim.time.end; from < until)
                all.push_back({{from, until}, claim.slice, claim.cause});
            if (!meetsHeld)
                break;
            all.push_back(*held++);
        }
    }
    all.insert(all.end(), held, m_stretches.end());
    m_stretches = std::move(all);
}

std::span<const Stretch> CauseMap::touching(Interval window) const
{
    if (window.length() <= 0)
        return {};
    const auto first = std::ranges::upper_bound(m_stretches, window.begin, {},
                                                [](const Stretch& stretch) { return stretch.time.end; });
    return {first, std::find_if(first, m_stretches.end(),
                                [window](const Stretch& stretch) { return stretch.time.begin >= window.end; })};
}

} // namespace oplens
