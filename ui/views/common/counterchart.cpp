#include "ui/views/common/counterchart.h"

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
        emit m_session.navigationRequested({.view = "timeline", .time = Interval{time - margin, time + margin}});
    });
}

void CounterChart::showCounter(const Table& counters, std::size_t row, const Scope& scope)
{
    const auto textOf = [&](QStringView column) { return toQString(counters.at(row, column).text()); };
    const bool isIncrease = !counters.at(row, u"total").isNull();
    CurveData empty{.origin = m_session.facts().origin,
                    .isBytes = textOf(u"unit") == "bytes",
                    .unit = {},
                    .series = {{textOf(u"name"), Hue::Host, {}}},
                    .marks = {}};
    empty.unit = isIncrease    ? tr("%1 a second").arg(textOf(u"unit")).trimmed()
               : empty.isBytes ? QString()
                               : textOf(u"unit");

    Request request = m_session.request("counters", {.table = "samples",
                                                     .within = {{"name", Filter::In, {textOf(u"name")}}},
                                                     .filters = {{"process", Filter::In, {textOf(u"process")}}}});
    request.scope = scope;
    m_session.ask(
        m_job, request,
        [empty, isIncrease](const Answer& answer) {
            CurveData curve = empty;
            auto& points = curve.series.front().points;
            const std::size_t time = *answer.table->find(u"time_ns");
            const std::size_t value = *answer.table->find(u"value");
            for (const std::uint32_t sample : answer.selection.rows)
                points.push_back({*answer.table->at(sample, time).integer(), *answer.table->at(sample, value).real()});
            if (isIncrease)
                points = ratesOf(points);
            return curve;
        },
        [this](Result<CurveData> curve) { setData(curve ? std::move(*curve) : CurveData()); });
}

std::size_t CounterChart::liveliestRow(const Table& counters)
{
    const auto change = [&counters](std::size_t row) {
        const auto figure = [&](QStringView column) { return counters.at(row, column).real().value_or(0); };
        return std::max(figure(u"total"), figure(u"max") - figure(u"min"));
    };
    std::size_t liveliest = 0;
    for (std::size_t row = 1; row < counters.rowCount(); ++row)
        liveliest = change(row) > change(liveliest) ? row : liveliest;
    return liveliest;
}

} // namespace oplens
