#include "core/analysis/advice/phrases.h"

#include "core/analysis/analysers/operators/origins.h"
#include "core/analysis/analysers/sidework/contents.h"
#include "core/analysis/tables/events.h"

#include <cmath>
#include <set>

namespace oplens::advice {

Phrase amountOf(const Loss& loss)
{
    if (loss.isPerStep && !loss.isOfTypicalStep)
        return (loss.isOfProfiledStep ? Tr::tr("%1 a step (%2 of a profiled step, %3)")
                                      : Tr::tr("%1 a step (%2 of the mean step, %3)"))
            .arg(formatDuration(loss.time), formatPercent(loss.percent()), formatDuration(loss.whole));
    return (loss.isPerStep ? Tr::tr("%1 a step (%2)") : Tr::tr("%1 in all (%2)"))
        .arg(formatDuration(loss.time), formatPercent(loss.percent()));
}

Phrase exampleOf(const Loss& loss)
{
    const auto& [step, name, time, slice, stretches] = loss.example;
    if (!time)
        return name.isEmpty() ? Phrase() : Tr::tr("According to the profile's totals, most of it is %1.").arg(name);
    const QString length = formatDuration(time->length());
    const Phrase stretch = name.isEmpty() ? Phrase(length) : Tr::tr("%1, in %2").arg(length, name);
    return step ? Tr::tr("In step %1, the longest such stretch is %2.").arg(QString::number(*step), stretch)
                : Tr::tr("The longest such stretch is %1.").arg(stretch);
}

Phrase codeOf(const Inquiry& inquiry, const Loss& loss)
{
    const Trace& trace = inquiry.trace();
    SliceId slice = inquiry.traits().isDigest ? noSlice : loss.example.slice;
    if (slice != noSlice && isDeviceWork(trace.label(slice).kind))
        slice = trace.derived<Launches>().of(slice).site;
    if (slice == noSlice)
        return {};
    Phrase caller;
    if (inquiry.traits().hasStacks) {
        const auto& origins = trace.derived<Origins>();
        caller = calledBy(plainName(origins.sources.name(origins.of(slice).source)));
    }
    if (trace.label(slice).role != SliceRole::Input)
        return caller;
    const Contents contents(trace, trace.track(slice), trace.interval(slice));
    return sentencesOf({mostlyIn(contents.functionChain()), costliestAre(contents.operatorList())});
}

Phrase calledBy(const QString& function)
{
    return function.isEmpty() ? Phrase() : Tr::tr("%1 calls it.").arg(function);
}

Phrase mostlyIn(const QString& functions)
{
    return functions.isEmpty() ? Phrase() : Tr::tr("Most of its time is in %1.").arg(functions);
}

Phrase costliestAre(const QString& operators)
{
    return operators.isEmpty() ? Phrase() : Tr::tr("Costliest operators: %1.").arg(operators);
}

Phrase overheadNote(const Inquiry& inquiry)
{
    return inquiry.traits().hasStacks
             ? Tr::tr("Much of this may be the profiler's own overhead, since it recorded Python stacks.")
             : Tr::tr("Some of this may be the profiler's own overhead on each call.");
}

bool buildsGraph(const Inquiry& inquiry, TrackId track, Interval time)
{
    constexpr std::size_t enough = 200;
    if (inquiry.traits().isDigest)
        return false;
    const Trace& trace = inquiry.trace();
    const auto calls = startingWithin(trace, track, Layer::Host, time);
    std::set<QString> numbers;
    for (const auto& arguments : trace.arguments(calls.first(std::min(calls.size(), enough)), inquiry.task())
                                     .value_or(std::vector<std::vector<Argument>>())) {
        for (const auto& [name, value] : arguments) {
            if (trace.vocabulary().is(Term::GraphSequence, name.toStdString()))
                numbers.insert(value);
        }
    }
    return numbers.size() > 2;
}

Phrase normalShare(double limit)
{
    return Tr::tr("Up to %1 % is normal.").arg(limit);
}

Destination placeOf(const Loss& loss)
{
    if (const auto time = loss.example.time)
        return {.view = "timeline", .time = time};
    return {.view = loss.example.name.isEmpty() ? "steps" : "operators", .search = loss.example.name};
}

QJsonObject figuresOf(const Loss& loss, double limit)
{
    QJsonObject figures{{"time_ns", qint64(loss.time)}, {"percent", loss.percent()}, {"threshold", limit}};
    if (loss.example.step)
        figures["step"] = qint64(*loss.example.step);
    if (!loss.example.name.isEmpty())
        figures["name"] = loss.example.name;
    return figures;
}

Gain gainOf(const Loss& loss, Claim claim, const Phrase& method, Fix fix)
{
    return {loss.time, claim, method, loss.isPerStep, loss.whole, std::move(fix)};
}

Gain gainOfPart(const Loss& loss, Fix fix)
{
    constexpr double leastPercent = 5;
    const double left = fix.front().factor;
    return {std::llround(static_cast<double>(loss.time) * (1 - left)),
            Claim::OwnPart,
            left == 0 ? Tr::tr("The estimate assumes that all of this work goes away.")
                      : Tr::tr("The estimate assumes that this work then takes %1 of its present time.")
                            .arg(formatPercent(100 * left)),
            loss.isPerStep,
            loss.whole,
            std::move(fix),
            leastPercent};
}

Fix removalOf(Causes causes)
{
    Fix fix;
    for (const Cause cause : causes)
        fix.push_back({.target = replay::Target{replay::Target::Cause, toQString(causeName(cause))}});
    return fix;
}

Phrase differenceBetween(Inquiry& inquiry, const StepBook::Step& slow, const StepBook::Step& usual)
{
    std::map<QString, Nanos> excess;
    for (const auto& [step, sign] : {std::pair(&slow, 1), std::pair(&usual, -1)}) {
        for (const TableRow& row : inquiry.rowsDuring(step->time, tables::sliceTotals)) {
            const QString name = row.text(tables::sliceTotals.name);
            const bool isMark = inquiry.rank()->trace->vocabulary().is(Term::StepMark, name.toStdString());
            excess[isMark ? QString() : name] += sign * row.integer(tables::sliceTotals.self);
        }
    }
    const auto largest = std::ranges::max_element(excess, {}, &decltype(excess)::value_type::second);
    if (largest == excess.end() || largest->second * 3 < slow.period - usual.period)
        return {};
    const QString first = QString::number(slow.number);
    const QString second = QString::number(usual.number);
    const QString time = formatDuration(largest->second);
    return largest->first.isEmpty()
             ? Tr::tr("Step %1 spends %3 more than step %2 outside any operator.").arg(first, second, time)
             : Tr::tr("Step %1 spends %3 more than step %2 in %4.")
                   .arg(first, second, time, plainName(largest->first.toStdString()));
}

} // namespace oplens::advice
