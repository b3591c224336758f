#include "ui/views/common/ranking.h"

#include "core/analysis/analysers/derived/derived.h"
#include "core/analysis/analysers/kernels/kernelnames.h"
#include "core/analysis/tables/operators.h"
#include "core/base/arithmetic.h"
#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/views/common/cells.h"

namespace oplens {
namespace {

Field defaultMeasure(const Table& table)
{
    return hasFigures(table, columns::device) ? columns::device
         : table.find(columns::self)          ? columns::self
                                              : columns::total;
}

} // namespace

ChartData rankingChart(const Table& table, std::span<const std::uint32_t> rows, const Field& measure, std::size_t most)
{
    ChartData chart;
    chart.orientation = Qt::Horizontal;
    chart.quantity = measure.quantity;
    const bool hasClasses = table.find(tables::kernels.kernelClass).has_value();
    if (hasClasses)
        chart.series = {{Tr::tr("Compute"), Hue::Compute},
                        {Tr::tr("Communication"), Hue::Communication},
                        {Tr::tr("Memory"), Hue::Memory},
                        {Tr::tr("Mixed"), Hue::Other}};
    else
        chart.series = {{titleOf(table, measure), measure == columns::device ? Hue::Compute : Hue::Host}};

    const std::size_t all = rows.size();
    rows = rows.first(std::min(most, rows.size()));
    std::vector<std::string_view> names(rows.size());
    std::ranges::transform(rows, names.begin(), [&](std::uint32_t row) { return table.at(row, columns::name).text(); });
    const std::vector<std::string> shortNames = distinctShortNames(names);
    for (std::size_t place = 0; place < rows.size() && table[rows[place]].integer(measure) > 0; ++place) {
        const TableRow row = table[rows[place]];
        const std::string_view recorded = names[place];
        const bool isSignature = recorded.starts_with("_Z") || recorded.starts_with("Cijk_")
                              || recorded.starts_with("void ")
                              || (hasClasses && recorded.find("::") != std::string_view::npos);
        ChartData::Bar& bar = chart.bars.emplace_back();
        bar.name = toQString(recorded);
        bar.label = isSignature                    ? toQString(shortNames[place])
                  : row.has(columns::familiarName) ? row.text(columns::familiarName)
                                                   : bar.name;
        const Hue hue = hueNamed(row[tables::kernels.activity].text());
        for (const ChartData::Series& series : chart.series)
            bar.values.push_back(!hasClasses || series.hue == hue ? row.integer(measure) : 0);
        bar.toolTip = (isSignature ? toQString(kernelFunction(recorded)) : bar.name) + '\n'
                    + linesOf(row, measure == columns::count ? Fields{measure} : Fields{measure, columns::count});
    }
    chart.leftOut = all - chart.bars.size();
    return chart;
}

Ranking::Ranking(TablePtr source, const std::optional<Field>& wanted)
    : table(std::move(source))
    , measure(wanted && table->find(*wanted) ? *wanted : defaultMeasure(*table))
    , measureTitle(titleOf(*table, measure))
    , rows(selectRows(*table, {.sort = Sort{measure}})->rows)
    , sentence(table->note())
{
    constexpr std::size_t mostBars = 16;
    constexpr double mostPercent = 80;
    chart = rankingChart(*table, rows, measure, mostBars);

    const std::int64_t all = derived::sumOf(*table, measure);
    if (all <= 0 || (measure != defaultMeasure(*table) && measure != columns::self)) // The others do not add up.
        return;
    topPercent = percentOf((*table)[rows[0]].integer(measure), all);
    for (std::int64_t sum = 0; leadingPercent < mostPercent; leadingPercent = *percentOf(sum, all))
        sum = saturatingSum(sum, (*table)[rows[leadingCount++]].integer(measure));
    for (const TableRow& row : table->rows()) {
        if (measure == columns::device && row[columns::name].text() == unattributedName)
            unattributedPercent = row.real(tables::operators.devicePercent);
    }

    const QString total = Tr::tr("%1 of %2").arg(formatDuration(all), inSentence(measureTitle));
    const QString share = formatPercent(leadingPercent);
    const QString count = formatCount(std::ssize(rows));
    sentence = sentencesOf({rows.size() == 1 ? Tr::tr("One row with %1.").arg(total)
                            : leadingCount == 1
                                ? Tr::tr("The largest of %1 rows accounts for %2 of the %3.").arg(count, share, total)
                                : Tr::tr("The top %1 of %2 rows account for %3 of the %4.")
                                      .arg(formatCount(leadingCount), count, share, total),
                            sentence});
}

} // namespace oplens
