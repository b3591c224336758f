#include "ui/views/compare/changefigures.h"

#include "core/analysis/tables/changes.h"
#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/views/common/cells.h"

namespace oplens {
namespace {

bool hasVerdict(const TableRow& change, compare::Verdict verdict)
{
    return change[tables::changes.verdict].text() == compare::nameOf(verdict);
}

QString describeChange(const TableRow& change)
{
    constexpr qsizetype widest = 80;
    const auto& of = tables::changes;
    const QString full = change.text(of.name);
    const QString name = full.size() > widest ? full.left(widest) + "…" : full;
    if (hasVerdict(change, compare::Verdict::New))
        return Tr::tr("%1 is new, and takes %2.").arg(name, change.shown(of.changed));
    if (hasVerdict(change, compare::Verdict::Gone))
        return Tr::tr("%1 is gone. It took %2.").arg(name, change.shown(of.base));
    const QString times = Tr::tr("%1 went from %2 to %3").arg(name, change.shown(of.base), change.shown(of.changed));
    if (change.text(of.cause) == "calls")
        return Tr::tr("%1, mostly because its calls went from %2 to %3.")
            .arg(times, change.shown(of.baseCount), change.shown(of.newCount));
    if (change.text(of.cause) == "speed")
        return (change.integer(of.delta) > 0 ? Tr::tr("%1, mostly because each call is slower.")
                                             : Tr::tr("%1, mostly because each call is faster."))
            .arg(times);
    return Tr::tr("%1.").arg(times);
}

} // namespace

ChartData chartOfChanges(const Table& changes, const std::vector<std::uint32_t>& rows, bool isJudged)
{
    constexpr std::size_t mostBars = 6;
    const auto& of = tables::changes;
    ChartData chart;
    chart.orientation = Qt::Horizontal;
    chart.series = {{Tr::tr("Slower or new"), Hue::Slower},
                    {Tr::tr("Faster or gone"), Hue::Faster},
                    {Tr::tr("Within the noise"), Hue::Other}};
    if (!isJudged)
        chart.series = {{Tr::tr("Difference"), Hue::Other}};
    for (const std::uint32_t row : rows) {
        const TableRow change(changes, row);
        const Nanos delta = change.integer(of.delta);
        if (delta == 0)
            break;
        if (chart.bars.size() == mostBars) {
            ++chart.leftOut;
            continue;
        }
        ChartData::Bar bar{change.text(of.name), std::vector<std::int64_t>(chart.series.size())};
        bar.values[!isJudged ? 0 : hasVerdict(change, compare::Verdict::Noise) ? 2 : delta > 0 ? 0 : 1] = delta;
        bar.toolTip = bar.label + '\n' + linesOf(change, {of.base, of.changed, of.delta, of.verdict, of.cause});
        chart.bars.push_back(std::move(bar));
    }
    return chart;
}

QString describeChanges(const Table& changes, const std::vector<std::uint32_t>& rows)
{
    const auto isReal = [&changes](std::uint32_t row) { return !hasVerdict({changes, row}, compare::Verdict::Noise); };
    const auto largest = std::ranges::find_if(rows, isReal);
    if (largest == rows.end())
        return rows.empty() ? Tr::tr("No name matches.") : Tr::tr("Nothing changed by more than the noise.");
    const auto others = std::ranges::count_if(rows, isReal) - 1;
    return sentencesOf({describeChange({changes, *largest}),
                        others > 0 ? Tr::tr("Further changes beyond the noise: %1.").arg(others) : QString()});
}

QString signedDuration(Nanos change)
{
    return (change > 0 ? "+" : change < 0 ? "−" : "") + formatDuration(std::abs(change));
}

} // namespace oplens
