#include "core/import/formats/mindspore/ascend/iterations.h"

#include "core/import/formats/mindspore/rows.h"
#include "core/import/formats/mindspore/steptable.h"
#include "core/import/formats/timecolumn.h"
#include "core/import/formats/traceevent/fileslices.h"

namespace oplens::mindspore {
namespace {

struct Iteration {
    std::int64_t number = 0;
    Interval time;
    std::optional<Interval> forwardAndBackward;
    std::map<int, Interval> reductions;
};

Result<StepRecords> asSteps(std::vector<Iteration> iterations)
{
    std::erase_if(iterations, [](const Iteration& iteration) { return iteration.time.length() <= 0; });
    if (iterations.empty())
        return fail(ErrorCode::MissingData, {});
    std::ranges::stable_sort(iterations, {}, [](const Iteration& iteration) { return iteration.time.begin; });
    // Each model counts its own iterations.
    const bool keepsNumbers =
        iterations[0].number > 0
        && std::ranges::adjacent_find(iterations, std::greater_equal(), &Iteration::number) == iterations.end();

    StepRecords records;
    records.isTraining = std::ranges::any_of(iterations, [](const Iteration& i) { return !!i.forwardAndBackward; });
    std::map<int, std::size_t> columns;
    for (const Iteration& iteration : iterations) {
        StepRecord step{keepsNumbers ? iteration.number : std::ssize(records.steps) + 1, iteration.time, 0, 0, 0, {}};
        // An export may leave iterations out, and their time is no wait.
        if (!records.steps.empty() && records.steps.back().number + 1 == step.number)
            step.time.begin = std::min(step.time.begin, records.steps.back().time.end);
        const Interval compute = iteration.forwardAndBackward.value_or(iteration.time);
        step.interval = compute.begin - step.time.begin;
        step.compute = compute.length();
        step.tail = step.time.end - compute.end;
        for (const auto& [index, time] : iteration.reductions) {
            if (columns.try_emplace(index, columns.size()).second)
                records.collectives.push_back({"reduce", QString("Reduce_%1").arg(index)});
            step.collectives.push_back({columns[index], time});
        }
        records.steps.push_back(std::move(step));
    }
    records.average = meanOf(records.steps);
    return records;
}

} // namespace

Result<StepRecords> stepsOfIterations(TraceBuilder& builder)
{
    static const QRegularExpression modelThread(R"(Model ID:\s*(\d+))");
    static const QRegularExpression part(R"(^(?|(Iteration|FP_BP Time) (\d+)|(Reduce)_(\d+)_(\d+))$)");
    const Catalogue& catalogue = builder.catalogue();
    QStringList models;
    for (const Track& track : catalogue.tracks)
        models << modelThread.match(track.name).captured(1);

    std::map<std::pair<QString, std::int64_t>, Iteration> byModel; // Several files may list the same one.
    traceevent::FileSlices(builder, traceevent::FileSlices::AllFiles).forEach([&](traceevent::HeldSlice slice) {
        const QString& model = models.at(slice.track());
        if (model.isEmpty())
            return;
        const auto match = part.match(toQString(catalogue.strings[catalogue.labels[slice.label()].name]));
        if (!match.hasMatch())
            return;
        const std::int64_t number = match.captured(2).toLongLong();
        const Interval time = slice.time();
        Iteration& iteration = byModel[{model, number}];
        iteration.number = number;
        if (match.captured(1) == "Iteration")
            iteration.time = time;
        else if (match.captured(1) == "Reduce")
            iteration.reductions[match.captured(3).toInt()] = time;
        else
            iteration.forwardAndBackward = time;
    });
    std::vector<Iteration> iterations;
    iterations.reserve(byModel.size());
    for (auto& [key, iteration] : byModel)
        iterations.push_back(std::move(iteration));
    return asSteps(std::move(iterations));
}

Result<StepRecords> readIterations(const QString& path, Nanos origin, Warnings& warnings, Task& task)
{
    const QStringList needed{"iteration_id", "iteration_end", "iteration_time"};
    CsvReader csv(path, needed, task);
    const auto number = csv.find(needed[0]);
    const TimeColumn end(csv, needed[1], fromMicroseconds);
    const TimeColumn duration(csv, needed[2], fromMicroseconds);
    const TimeColumn forwardStart(csv, "fp_start", fromMicroseconds);
    const TimeColumn backwardEnd(csv, "bp_end", fromMicroseconds);
    std::vector<Iteration> iterations;
    OPLENS_TRY(readRows(csv, &warnings, [&] {
        const Nanos last = end.neededTimestamp() + origin;
        Iteration iteration{csv.integer(number).value_or(0), {last - toNanos(duration.needed()), last}, {}, {}};
        if (const auto from = forwardStart.timestamp(), to = backwardEnd.timestamp(); from && to)
            iteration.forwardAndBackward = {*from + origin, *to + origin};
        if (csv.status())
            iterations.push_back(iteration);
    }));
    return asSteps(std::move(iterations));
}

} // namespace oplens::mindspore
