#include "core/analysis/advice/phrases.h"

#include "core/analysis/tables/events.h"

namespace oplens::advice {

Phrase amountOf(const Loss& loss)
{
    if (loss.isPerStep && !loss.isOfTypicalStep)
        return Tr::tr("%1 a step (%2 of the mean step, %3)")
            .arg(formatDuration(loss.time), formatPercent(loss.percent()), formatDuration(loss.whole));
    return (loss.isPerStep ? Tr::tr("%1 a step (%2)") : Tr::tr("%1 in all (%2)"))
        .arg(formatDuration(loss.time), formatPercent(loss.percent()));
}

Phrase exampleOf(const Loss& loss)
{
    const auto& [step, name, time, slice, stretches] = loss.example;
    if (!time)
        return name.isEmpty() ? Phrase() : Tr::tr("By the stored totals, most of it is %1.").arg(name);
    const QString length = formatDuration(time->length());
    const Phrase stretch = name.isEmpty() ? Phrase(length) : Tr::tr("%1, in %2").arg(length, name);
    return step ? Tr::tr("In step %1, the longest such stretch is %2.").arg(QString::number(*step), stretch)
                : Tr::tr("The longest such stretch is %1.").arg(stretch);
}

QString plainName(const QString& name)
{
    constexpr qsizetype longest = 120;
    static const QRegularExpression builtIn(R"(^<built-in \w+ (.*?)( object at 0x\w+)?>$)");
    return QString(name).replace(builtIn, R"(\1)").left(longest);
}

Phrase normalShare(double limit)
{
    return Tr::tr("Up to %1 % is normal.").arg(limit);
}

Destination placeOf(const Loss& loss)
{
    if (const auto time = loss.example.time)
        return {.view = "timeline", .time = Interval{time->begin - time->length() / 2, time->end + time->length() / 4}};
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

Gain gainOf(const Loss& loss, Claim claim, const Phrase& method)
{
    return {loss.time, claim, method, loss.isPerStep, loss.whole};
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
    constexpr qsizetype longestName = 80;
    const QString first = QString::number(slow.number);
    const QString second = QString::number(usual.number);
    const QString time = formatDuration(largest->second);
    return largest->first.isEmpty()
             ? Tr::tr("Step %1 spends %3 more than step %2 outside any operator.").arg(first, second, time)
             : Tr::tr("Step %1 spends %3 more than step %2 in %4.")
                   .arg(first, second, time, largest->first.left(longestName));
}

} // namespace oplens::advice
