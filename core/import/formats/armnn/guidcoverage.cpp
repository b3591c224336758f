#include "core/import/formats/armnn/guidcoverage.h"

#include "core/base/sort.h"

namespace oplens::armnn {
namespace {

constexpr std::size_t mostRuns = 8192;

} // namespace

void GuidCoverage::addRun(const Run& run)
{
    m_runs.push_back(run);
    if (m_runs.size() < mostRuns)
        return;
    merge();
    // No thread is so far behind that it could still fill these.
    if (const std::size_t old = m_runs.size() - std::min(m_runs.size(), mostRuns / 2); old > 0) {
        m_forgotten = {m_forgotten.count + static_cast<std::int64_t>(old),
                       m_forgotten.count > 0 ? m_forgotten.firstOffset : m_runs[1].offset};
        m_runs[old].first = m_runs.front().first;
        m_runs.erase(m_runs.begin(), m_runs.begin() + static_cast<std::ptrdiff_t>(old));
    }
}

void GuidCoverage::merge()
{
    sortNearlySorted(m_runs, [](const Run& a, const Run& b) { return a.first < b.first; });
    std::size_t kept = 0;
    for (const Run& run : m_runs) {
        if (kept > 0 && run.first <= m_runs[kept - 1].last + 1)
            m_runs[kept - 1].last = std::max(m_runs[kept - 1].last, run.last);
        else
            m_runs[kept++] = run;
    }
    m_runs.resize(kept);
}

GuidCoverage::Gaps GuidCoverage::gapsBefore(Guid bound)
{
    merge();
    Gaps gaps = m_forgotten;
    for (std::size_t run = 1; run < m_runs.size() && m_runs[run].first <= bound; ++run) {
        if (gaps.count++ == 0)
            gaps.firstOffset = m_runs[run].offset;
    }
    return gaps;
}

} // namespace oplens::armnn
