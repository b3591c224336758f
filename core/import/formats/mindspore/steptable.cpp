#include "core/import/formats/mindspore/steptable.h"

#include "core/base/csvreader.h"
#include "core/import/formats/mindspore/rows.h"
#include "core/model/tracebuilder.h"

#include <QRegularExpression>

namespace oplens::mindspore {
namespace {

struct CollectiveFields {
    CsvReader::Field start;
    CsvReader::Field end;
    CsvReader::Field duration;
};

Nanos ticksIn(CsvReader& csv, CsvReader::Field field)
{
    const std::int64_t ticks = csv.integer(field).value_or(0);
    if (ticks <= TraceBuilder::latestTime / nanosPerTick && ticks >= -TraceBuilder::longestDuration)
        return ticks * nanosPerTick;
    csv.reject(field, Tr::tr("which is not a possible time."));
    return 0;
}

std::vector<CollectiveFields> findCollectives(const CsvReader& csv, StepRecords& records)
{
    static const QRegularExpression startHeader("^(stream_([^_]+)_.*)_start_point$",
                                                QRegularExpression::CaseInsensitiveOption);
    QHash<QString, std::size_t> columns;
    for (const QString& header : csv.headers())
        columns.insert(header.toLower(), static_cast<std::size_t>(&header - csv.headers().data()));

    std::vector<CollectiveFields> fields;
    for (const QString& header : csv.headers()) {
        const auto match = startHeader.match(header);
        const QString name = match.captured(1).toLower();
        if (match.hasMatch() && columns.contains(name) && columns.contains(name + "_end_point")) {
            records.collectives.push_back({match.captured(2), match.captured(1)});
            fields.push_back({columns[header.toLower()], columns[name + "_end_point"], columns[name]});
        }
    }
    return fields;
}

/// The average is the last row. It is labelled "-" or 0, or else gives itself away by starting before the row above.
void separateAverage(StepRecords& records)
{
    auto& steps = records.steps;
    auto average = std::ranges::find(steps, 0, &StepRecord::number);
    if (average == steps.end() && steps.size() > 1 && steps.back().number > steps.end()[-2].number
        && steps.back().time.begin <= steps.end()[-2].time.begin)
        average = steps.end() - 1;
    if (average != steps.end()) {
        records.average = *average;
        records.average.number = 0;
        steps.erase(average);
    }
    std::ranges::stable_sort(steps, {}, &StepRecord::number);
    if (records.average.time.length() == 0 && !steps.empty())
        records.average = meanOf(steps);
}

} // namespace

StepRecord meanOf(const std::vector<StepRecord>& steps)
{
    const auto mean = [&](auto part) {
        Nanos sum = 0;
        for (const StepRecord& step : steps)
            sum += std::invoke(part, step);
        return divideRounded(sum, std::ssize(steps));
    };
    const Nanos total = mean([](const StepRecord& step) { return step.time.length(); });
    return {0, {0, total}, mean(&StepRecord::interval), mean(&StepRecord::compute), mean(&StepRecord::tail), {}};
}

Result<StepRecords> readStepTable(const QString& path, Warnings& warnings, Task& task)
{
    const QStringList needed{"step_num", "start_point", "total", "iteration_interval", "fp_and_bp|fp"};
    CsvReader csv(path, needed, task);
    const auto number = csv.find(needed[0]);
    const auto start = csv.find(needed[1]);
    const auto total = csv.find(needed[2]);
    const auto interval = csv.find(needed[3]);
    const auto compute = csv.find(needed[4]);
    const auto end = csv.find("end_point");
    const auto tail = csv.find("tail");

    StepRecords records;
    records.isTraining = csv.find("fp_and_bp").has_value();
    if (records.isTraining && !tail)
        csv.reject(Tr::tr("the header has no column \"%1\".").arg("tail"));
    OPLENS_TRY(csv.status());
    const std::vector<CollectiveFields> collectives = findCollectives(csv, records);

    OPLENS_TRY(readRows(csv, &warnings, [&] {
        StepRecord& step = records.steps.emplace_back();
        step.number = csv.isNull(number) ? 0 : csv.integer(number).value_or(0);
        step.time.begin = ticksIn(csv, start);
        step.time.end = step.time.begin + ticksIn(csv, total);
        step.interval = ticksIn(csv, interval);
        step.compute = ticksIn(csv, compute);
        step.tail = ticksIn(csv, tail);
        if (step.time.length() < 0 || step.time.length() > TraceBuilder::longestDuration)
            csv.reject(total, Tr::tr("which is not a possible duration."));
        // MindSpore's GPU times pass through doubles, which round an epoch time to 32 ticks.
        if (end && step.number != 0 && std::abs(ticksIn(csv, end) - step.time.end) > 64 * nanosPerTick && csv.status())
            warnings.add(WarningKind::InconsistentStep, Tr::tr("%1, step %2").arg(path, QString::number(step.number)));

        for (std::size_t column = 0; column < collectives.size(); ++column) {
            const auto& [first, last, duration] = collectives[column];
            if (csv.isNull(first) || csv.isNull(last) || csv.isNull(duration))
                continue;
            const Nanos begin = ticksIn(csv, first);
            if (const Nanos length = ticksIn(csv, duration); begin != 0 && length > 0 && ticksIn(csv, last) != 0)
                step.collectives.push_back({column, {begin, begin + length}});
        }
        if (!csv.status())
            records.steps.pop_back();
    }));
    separateAverage(records);
    if (records.steps.empty())
        return fail(ErrorCode::MissingData, {});
    return records;
}

} // namespace oplens::mindspore
