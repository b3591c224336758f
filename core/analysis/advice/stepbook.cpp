#include "core/analysis/advice/stepbook.h"

#include "core/analysis/advice/inquiry.h"
#include "core/analysis/tables/steps.h"
#include "core/analysis/time/steptable.h"
#include "core/base/statistics.h"

#include <numeric>

namespace oplens::advice {
namespace {

std::size_t placeOf(Cause cause)
{
    return static_cast<std::size_t>(cause);
}

std::size_t placeOfCauseNamed(std::string_view name)
{
    std::size_t place = 0;
    while (place + 1 < causeCount && causeName(static_cast<Cause>(place)) != name)
        ++place;
    return place;
}

std::vector<StepBook::Kind> steadyKindsOf(const Rows& all)
{
    static constexpr const auto& of = tables::stepTrace;
    const auto isSteady = [](const TableRow& row) { return !row.flag(of.warmUp) && !row.flag(of.partial); };
    const bool hasSteady = std::ranges::any_of(all, isSteady);
    // Accumulating gradients, or evaluating now and then, makes steps of several kinds too.
    std::map<std::tuple<std::string_view, std::string_view, bool, bool>, std::vector<StepBook::Step>> byKind;
    for (const TableRow& row : all) {
        if (hasSteady && !isSteady(row))
            continue;
        const Nanos start = row.integer(of.start);
        byKind[{row[of.kind].text(), row[of.network].text(), row.integer(of.backward) > 0,
                row.integer(of.optimizer) > 0}]
            .push_back({row.integer(of.step),
                        {std::min<Nanos>(start, row.integer(of.begin) + row.integer(of.pace) - row.integer(of.period)),
                         start + row.integer(of.duration)},
                        row.integer(of.period),
                        row.integer(of.iterationInterval),
                        &row == &all.back()});
    }
    std::vector<StepBook::Kind> kinds;
    kinds.reserve(byKind.size());
    for (auto& [key, steps] : byKind)
        kinds.push_back({steptable::kindNamed(std::get<0>(key)), std::move(steps)});
    return kinds;
}

std::int64_t stepCountOf(const std::vector<StepBook::Kind>& kinds)
{
    std::int64_t count = 0;
    for (const StepBook::Kind& kind : kinds)
        count += std::ssize(kind.steps);
    return count;
}

Nanos meanPeriodOf(const std::vector<StepBook::Kind>& kinds)
{
    double sum = 0;
    for (const StepBook::Kind& kind : kinds) {
        for (const StepBook::Step& step : kind.steps)
            sum += static_cast<double>(step.period);
    }
    return std::llround(sum / static_cast<double>(stepCountOf(kinds)));
}

} // namespace

Nanos StepBook::Step::costOf(Causes causes) const
{
    Nanos sum = 0;
    for (const Cause cause : causes)
        sum += costs[placeOf(cause)];
    return sum;
}

StepBook::StepBook(Inquiry& inquiry)
{
    Rows detailed;
    Rows unslowed;
    if (const TablePtr table = inquiry.table(tables::stepTrace)) {
        std::vector<std::size_t> all;
        for (const TableRow& row : table->rows()) {
            all.push_back(row.index());
            // Samples are aimed at stalls, so those would weigh far too much among the profiled steps.
            const bool isWatched = steptable::isOnlyTimed(row) || row.flag(tables::stepTrace.profiled);
            (isWatched && !steptable::isSlowedByProfiling(row) ? unslowed : detailed).push_back(row);
        }
        std::erase_if(detailed, steptable::isOnlyTimed);
        m_typicalPeriod = steptable::typicalPeriod(*table);
        m_scaleOfDetail = steptable::scaleOfDetail(*table, all);
    }
    m_hasSteps = !detailed.empty();
    m_kinds = m_hasSteps ? steadyKindsOf(detailed) : std::vector<Kind>{{{}, {Step()}}};
    m_unslowed = steadyKindsOf(unslowed);
    readCosts(inquiry);
    measureWholes();
}

void StepBook::readCosts(Inquiry& inquiry)
{
    m_costs = inquiry.table(tables::stepCosts);
    if (!m_costs)
        return;
    std::unordered_map<std::int64_t, Step*> byNumber;
    for (Kind& kind : m_kinds) {
        for (Step& step : kind.steps)
            byNumber.emplace(step.number, &step);
    }
    std::map<const char*, std::size_t> causeOfText; // A table holds each text once.
    for (std::uint32_t row = 0; row < m_costs->rowCount(); ++row) {
        const auto number = m_costs->at(row, tables::stepCosts.step).integer();
        const auto found = byNumber.find(number.value_or(0));
        if (found == byNumber.end() || number.has_value() != m_hasSteps)
            continue;
        const std::string_view name = m_costs->at(row, tables::stepCosts.cause).text();
        const auto [known, isNew] = causeOfText.try_emplace(name.data());
        const std::size_t cause = isNew ? known->second = placeOfCauseNamed(name) : known->second;
        m_occurring.set(cause);
        // Where step numbers repeat, as when two captures were joined, the first step speaks for all.
        if (Step& step = *found->second; step.costs[cause] == 0) {
            const TableRow cost(*m_costs, row);
            step.divided += step.costs[cause] =
                cost.integer(tables::stepCosts.time) + cost.integer(tables::stepCosts.gap);
            step.rows[cause] = row;
            m_isTraced |= cost.has(tables::stepCosts.start);
        }
    }
}

void StepBook::measureWholes()
{
    for (const Kind& kind : m_kinds) {
        std::vector<Nanos> wholes;
        for (const Step& step : kind.steps) {
            if (step.divided != 0)
                m_dividedSum += wholes.emplace_back(step.divided);
        }
        m_dividedCount += std::ssize(wholes);
        m_typicalWhole += median(wholes).value_or(0) * std::ssize(wholes);
    }
    m_typicalWhole /= std::max<std::int64_t>(m_dividedCount, 1);
}

bool StepBook::occurs(Causes causes) const
{
    return std::ranges::any_of(causes, [this](Cause cause) { return m_occurring[placeOf(cause)]; });
}

std::int64_t StepBook::stepCount() const
{
    return stepCountOf(m_kinds);
}

std::int64_t StepBook::unslowedCount() const
{
    return stepCountOf(unslowedKinds());
}

std::optional<Nanos> StepBook::meanPeriod() const
{
    return m_hasSteps ? std::optional(meanPeriodOf(m_kinds)) : std::nullopt;
}

std::optional<Nanos> StepBook::meanUnslowedPeriod() const
{
    return m_unslowed.empty() ? meanPeriod() : meanPeriodOf(m_unslowed);
}

const std::map<std::int64_t, const StepBook::Step*>& StepBook::byNumber() const
{
    for (const Kind& kind : m_hasSteps&& m_byNumber.empty() ? std::span(m_kinds) : std::span<const Kind>()) {
        for (const Step& step : kind.steps)
            m_byNumber.insert_or_assign(m_byNumber.end(), step.number, &step);
    }
    return m_byNumber;
}

Loss StepBook::typical(Causes causes) const
{
    Loss loss{.whole = m_typicalWhole,
              .isPerStep = m_hasSteps,
              .isOfTypicalStep = m_typicalWhole == m_typicalPeriod,
              .isOfProfiledStep = m_scaleOfDetail != 1};
    if (!occurs(causes))
        return loss;
    Nanos largest = 0;
    for (const Kind& kind : m_kinds) {
        std::vector<std::pair<Nanos, const Step*>> steps;
        std::vector<Nanos> costs;
        for (const Step& step : kind.steps) {
            if (step.divided != 0)
                steps.emplace_back(costs.emplace_back(step.costOf(causes)), &step);
        }
        const Nanos time = median(std::move(costs)).value_or(0) * std::ssize(steps);
        loss.time += time;
        if (time <= largest)
            continue;
        largest = time;
        const auto middle = steps.begin() + std::ssize(steps) / 2;
        std::ranges::nth_element(steps, middle);
        loss.example = exampleIn(*middle->second, causes);
    }
    loss.time /= std::max<std::int64_t>(m_dividedCount, 1);
    return loss;
}

Loss StepBook::mean(Causes causes) const
{
    const std::int64_t count = std::max<std::int64_t>(m_dividedCount, 1);
    Loss loss{.whole = m_dividedSum / count,
              .isPerStep = m_hasSteps,
              .isOfTypicalStep = m_dividedSum / count == m_typicalPeriod,
              .isOfProfiledStep = m_scaleOfDetail != 1};
    if (!occurs(causes))
        return loss;
    std::pair<Nanos, const Step*> worst;
    for (const Kind& kind : m_kinds) {
        for (const Step& step : kind.steps) {
            const Nanos cost = step.costOf(causes);
            loss.time += cost;
            if (cost > worst.first)
                worst = {cost, &step};
        }
    }
    loss.time /= count;
    if (worst.second)
        loss.example = exampleIn(*worst.second, causes);
    return loss;
}

std::int64_t StepBook::stepsLosing(Causes causes, double percent) const
{
    std::int64_t count = 0;
    for (const Kind& kind : m_kinds)
        count += std::ranges::count_if(
            kind.steps, [&](const Step& step) { return percentOf(step.costOf(causes), step.divided) > percent; });
    return count;
}

void StepBook::claim(Causes causes)
{
    for (const Cause cause : causes)
        m_claimed.set(placeOf(cause));
}

Nanos StepBook::claimed(Causes causes) const
{
    Nanos sum = 0;
    for (const Cause cause : causes)
        sum += m_claimed[placeOf(cause)] ? mean({cause}).time : 0;
    return sum;
}

void StepBook::explain(std::int64_t number, Nanos time)
{
    for (Kind& kind : m_kinds) {
        const auto step = std::ranges::lower_bound(kind.steps, number, {}, &Step::number);
        if (step != kind.steps.end() && step->number == number)
            step->explained += time;
    }
}

Nanos StepBook::explained() const
{
    Nanos sum = 0;
    for (const auto& [number, step] : byNumber())
        sum += step->explained;
    return sum / stepCount();
}

Nanos StepBook::claimedIn(const Step& step, Causes causes) const
{
    Nanos sum = step.explained + (m_claimed[placeOf(Cause::Input)] ? step.interval : 0);
    for (std::size_t cause = 0; cause < causeCount; ++cause) {
        if (m_claimed[cause] && (causes.size() == 0 || std::ranges::count(causes, static_cast<Cause>(cause)) > 0))
            sum += step.costs[cause];
    }
    return sum;
}

Loss::Example StepBook::exampleIn(const Step& step, Causes causes) const
{
    const Cause largest = std::ranges::max(causes, {}, [&step](Cause cause) { return step.costOf({cause}); });
    const TableRow row(*m_costs, step.rows[placeOf(largest)]);
    Loss::Example example{.name = row.text(tables::stepCosts.name),
                          .stretches = row.integer(tables::stepCosts.stretches)};
    if (m_hasSteps)
        example.step = step.number;
    if (row.has(tables::stepCosts.start))
        example.time = {row.integer(tables::stepCosts.start),
                        row.integer(tables::stepCosts.start) + row.integer(tables::stepCosts.duration)};
    if (row.has(tables::stepCosts.slice))
        example.slice = static_cast<SliceId>(row.integer(tables::stepCosts.slice));
    return example;
}

} // namespace oplens::advice
