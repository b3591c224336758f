#include "ui/views/common/ranking.h"

#include "core/analysis/analysers/kernels/kernelnames.h"
#include "core/base/sentences.h"
#include "core/base/units.h"

namespace oplens {
namespace {

std::int64_t sumOf(const Table& table, const QString& name)
{
    const auto column = table.find(name);
    std::int64_t sum = 0;
    for (std::size_t row = 0; column && row < table.rowCount(); ++row)
        sum += table.at(row, *column).integer().value_or(0);
    return sum;
}

QString defaultMeasure(const Table& table)
{
    return sumOf(table, "device_ns") > 0 ? "device_ns" : table.find(u"self_ns") ? "self_ns" : "total_ns";
}

} // namespace

ChartData rankingChart(const Table& table, std::span<const std::uint32_t> rows, const QString& measure,
                       std::size_t most)
{
    const std::size_t column = table.find(measure).value();
    const auto valueOf = [&](std::uint32_t row) { return table.at(row, column).integer().value_or(0); };
    ChartData chart;
    chart.orientation = Qt::Horizontal;
    chart.quantity = table.columns()[column].quantity;
    const bool hasClasses = table.find(u"kernel_class").has_value();
    if (hasClasses)
        chart.series = {{Tr::tr("Compute"), Hue::Compute},
                        {Tr::tr("Communication"), Hue::Communication},
                        {Tr::tr("Memory"), Hue::Memory},
                        {Tr::tr("Mixed"), Hue::Other}};
    else
        chart.series = {{table.columns()[column].title, measure == "device_ns" ? Hue::Compute : Hue::Host}};

    QStringList described{measure, "count"};
    described.removeDuplicates();
    rows = rows.first(std::min(most, rows.size()));
    std::vector<std::string_view> names(rows.size());
    std::ranges::transform(rows, names.begin(), [&table](std::uint32_t row) { return table.at(row, u"name").text(); });
    const std::vector<std::string> shortNames = distinctShortNames(names);
    for (const std::uint32_t row : rows) {
        if (valueOf(row) <= 0)
            break;
        ChartData::Bar& bar = chart.bars.emplace_back();
        const std::string_view recorded = table.at(row, u"name").text();
        bar.name = toQString(recorded);
        const bool isSignature = recorded.starts_with("_Z") || recorded.starts_with("Cijk_")
                              || recorded.starts_with("void ")
                              || (hasClasses && recorded.find("::") != std::string_view::npos);
        const std::string_view familiar = table.at(row, u"familiar_name").text();
        bar.label = toQString(isSignature        ? std::string_view(shortNames[chart.bars.size() - 1])
                              : familiar.empty() ? recorded
                                                 : familiar);
        for (const ChartData::Series& series : chart.series)
            bar.values.push_back(
                !hasClasses || series.hue == hueNamed(toQString(table.at(row, u"class").text())) ? valueOf(row) : 0);
        bar.toolTip = isSignature ? toQString(kernelFunction(recorded)) : bar.name;
        for (const QString& name : described) {
            if (const auto shown = table.find(name))
                bar.toolTip += QString("\n%1: %2")
                                   .arg(table.columns()[*shown].title,
                                        displayText(table.at(row, *shown), table.columns()[*shown].quantity));
        }
    }
    return chart;
}

Ranking::Ranking(TablePtr source, const QString& wanted)
    : table(std::move(source))
    , measure(table->find(wanted) ? wanted : defaultMeasure(*table))
{
    constexpr std::size_t mostBars = 16;
    constexpr double mostPercent = 80;
    rows = selectRows(*table, {.sort = Sort{measure}})->rows;
    chart = rankingChart(*table, rows, measure, mostBars);

    const std::int64_t all = sumOf(*table, measure);
    const bool addsUp = measure == defaultMeasure(*table) || measure == "self_ns";
    if (all <= 0 || !addsUp) {
        sentence = table->note();
        return;
    }
    const std::size_t column = *table->find(measure);
    topPercent = percentOf(table->at(rows[0], column).integer(), all);
    int needed = 0;
    std::int64_t theirSum = 0;
    while (percentOf(theirSum, all) < mostPercent)
        theirSum += table->at(rows[needed++], column).integer().value_or(0);
    for (std::size_t row = 0; measure == "device_ns" && row < table->rowCount(); ++row) {
        if (table->at(row, 0).text() == unattributedName)
            unattributedPercent = *percentOf(table->at(row, column).integer(), all);
    }

    const QString total = Tr::tr("%1 of %2").arg(formatDuration(all), inSentence(measureTitle()));
    const QString share = formatPercent(*percentOf(theirSum, all));
    const QString count = formatCount(std::ssize(rows));
    sentence =
        rows.size() == 1 ? Tr::tr("One row with %1.").arg(total)
        : needed == 1
            ? Tr::tr("The largest of %1 rows accounts for %2 of the %3.").arg(count, share, total)
            : Tr::tr("The top %1 of %2 rows account for %3 of the %4.").arg(formatCount(needed), count, share, total);

    sentence = sentencesOf({sentence, table->note()});
}

} // namespace oplens
