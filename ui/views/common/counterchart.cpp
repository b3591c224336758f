#include "ui/views/common/counterchart.h"

#include "core/analysis/tables/events.h"

namespace oplens {
namespace {

/// Single increases are mostly 0 or 1, and show nothing. Sums over stretches of samples do.
std::vector<CurveData::Point> ratesOf(const std::vector<CurveData::Point>& increases)
{
    constexpr std::size_t mostStretches = 80;
    const std::size_t stride =
        std::max<std::size_t>(increases.size() / mostStretches, std::min<std::size_t>(increases.size() / 8 + 1, 10));
    std::vector<CurveData::Point> rates;
    for (std::size_t first = 0; first + stride < increases.size();
         first += stride) { // The very first covers an unknown time.
        double sum = 0;
        for (const CurveData::Point& sample : std::span(increases).subspan(first + 1, stride))
            sum += sample.y;
        if (const Nanos time = increases[first + stride].x - increases[first].x; time > 0)
            rates.push_back({increases[first].x, sum * 1e9 / static_cast<double>(time)});
    }
    if (!rates.empty())
        rates.push_back({increases.back().x, rates.back().y});
    return rates;
}

} // namespace

CounterChart::CounterChart(Session& session)
    : CurveWidget(tr("Counter over time"))
    , m_session(session)
{
    connect(this, &CurveWidget::activated, this, [this](qint64 time) {
        const auto& points = data().series.front().points;
        const Nanos margin = (points.back().x - points.front().x) / 100 + 1;
        m_session.jump({.view = "timeline", .time = Interval{time - margin, time + margin}});
    });
}

void CounterChart::showCounter(const TableRow& counter, const Scope& scope)
{
    const auto& of = tables::counters;
    const bool isIncrease = counter.has(of.total);
    CurveData empty{.origin = m_session.facts().origin,
                    .yQuantity = counter.text(of.unit) == "bytes" ? Quantity::Bytes : Quantity::Real,
                    .unit = {},
                    .series = {{counter.text(of.name), Hue::Host, {}}},
                    .marks = {}};
    empty.unit = isIncrease                         ? tr("%1 a second").arg(counter.text(of.unit)).trimmed()
               : empty.yQuantity == Quantity::Bytes ? QString()
                                                    : counter.text(of.unit);

    Request request =
        m_session.request(tables::counterSamples, {.within = {{of.name, Filter::In, {counter.text(of.name)}}},
                                                   .filters = {{of.process, Filter::In, {counter.text(of.process)}}}});
    request.scope = scope;
    m_session.ask(
        m_job, request,
        [empty, isIncrease](const Answer& answer) {
            CurveData curve = empty;
            auto& points = curve.series.front().points;
            for (const std::uint32_t row : answer.selection.rows) {
                const TableRow sample(*answer.table, row);
                points.push_back(
                    {sample.integer(tables::counterSamples.time), sample.real(tables::counterSamples.value)});
            }
            if (isIncrease)
                points = ratesOf(points);
            return curve;
        },
        [this](Result<CurveData> curve) { setData(curve ? std::move(*curve) : CurveData()); });
}

std::size_t CounterChart::liveliestRow(const Table& counters)
{
    const auto& of = tables::counters;
    const auto change = [&](std::size_t row) {
        return std::max(counters[row].real(of.total), counters[row].real(of.max) - counters[row].real(of.min));
    };
    std::size_t liveliest = 0;
    for (std::size_t row = 1; row < counters.rowCount(); ++row)
        liveliest = change(row) > change(liveliest) ? row : liveliest;
    return liveliest;
}

} // namespace oplens
