#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/analysers/sidework/contents.h"
#include "core/analysis/tables/steps.h"
#include "core/analysis/time/hostactivity.h"

namespace oplens::advice {
namespace {

constexpr const auto& side = tables::sideWork;

struct Verdict {
    std::string_view kind;
    const char* title;
    const char* remedy;
};

constexpr auto verdictsByKind = std::to_array<Verdict>({
    {"checkpoint", Tr::noop("Checkpoints stall the loop"),
     Tr::noop("Save or load less often, leave out what does not change, or write in the background.")},
    {"garbage_collection", Tr::noop("Garbage collection by gc.collect() in the loop"),
     Tr::noop("Drop the call, or collect only every few hundred steps.")},
    {"cache_release", Tr::noop("The allocator's cache is emptied in the loop"),
     Tr::noop("Drop the call. The next step has to allocate all of that memory again.")},
    {"worker_start", Tr::noop("Worker processes restart in the loop"),
     Tr::noop("Give the DataLoader persistent_workers=True, and make it and its iterator once.")},
    {"deep_copy", Tr::noop("Deep copies in the loop"),
     Tr::noop("Make the copy once, and then update its tensors in place, or only when it is needed.")},
    {"logging", Tr::noop("Logging slows the loop"),
     Tr::noop("Log every N steps, and log single numbers instead of whole tensors.")},
    {"sleep", Tr::noop("The loop sleeps"), Tr::noop("Drop the wait, or let another thread do the waiting.")},
    {"evaluation", Tr::noop("An extra forward pass, as for evaluation"),
     Tr::noop("Evaluate less often or on less data, or reuse the outputs of the training pass.")},
    {"scalar_reads", Tr::noop("A Python loop reads values one by one"),
     Tr::noop("Compute on whole tensors, and read one result instead of calling item() for each element.")},
    {"profiler", Tr::noop("The profiler's own work"),
     Tr::noop("The profiler causes this overhead. The job does not have it when it is not being profiled.")},
});

/// The stretches with one name, over the steady steps.
struct SideTask {
    void add(const TableRow& row)
    {
        costs[rows.emplace_back(row).integer(side.step)] += row.integer(side.cost);
        cost += row.integer(side.cost);
        host += row.integer(side.duration);
        calls += row.integer(side.calls);
    }
    const TableRow& worst() const
    {
        return *std::ranges::max_element(rows, {}, [](const TableRow& row) { return row.integer(side.cost); });
    }
    bool isUntraced() const { return rows[0][side.name].text() == untracedName; }
    bool hasSmallCalls() const { return calls >= 40 * std::ssize(costs) && host < calls * 60'000; }

    bool grows() const
    {
        std::size_t rises = 0;
        for (Nanos before = costs.begin()->second; const auto& [step, time] : costs)
            rises += time > std::exchange(before, time) ? 1 : 0;
        return costs.size() >= 4 && 5 * rises >= 4 * (costs.size() - 1)
            && 2 * costs.rbegin()->second > 3 * costs.begin()->second;
    }

    Rows rows;
    std::map<std::int64_t, Nanos> costs; ///< By step.
    Nanos cost = 0;
    Nanos host = 0;
    std::int64_t calls = 0;
};

Interval timeOfStretch(const TableRow& row)
{
    return {row.integer(side.start), row.integer(side.start) + row.integer(side.duration)};
}

Phrase placeInWords(const QString& place)
{
    return place == "before_forward"  ? Tr::tr("It runs before the forward pass.")
         : place == "in_forward"      ? Tr::tr("It runs between the layers of the forward pass, as a hook does.")
         : place == "before_backward" ? Tr::tr("It runs between the forward and the backward pass.")
                                      : Tr::tr("It runs once the model's passes are done.");
}

Verdict verdictOn(const SideTask& task, bool isRare, bool hasStacks)
{
    const TableRow& worst = task.worst();
    if (const auto* known = std::ranges::find(verdictsByKind, worst[side.kind].text(), &Verdict::kind);
        known != verdictsByKind.end())
        return *known;
    if (task.hasSmallCalls())
        return {{},
                Tr::noop("A Python loop of many small operators"),
                Tr::noop("Process the tensors together instead of one by one, as the foreach functions do, or do this "
                         "only every N steps.")};
    if (task.isUntraced() && !hasStacks)
        return {{},
                Tr::noop("Python code outside the model"),
                Tr::noop("No operator runs in that time. Record with stacks to see which function it is.")};
    if (isRare)
        return {{}, Tr::noop("Work outside the model"), Tr::noop("Do it less often, or in another thread or process.")};
    if (worst.text(side.place) == "before_forward")
        return {{},
                Tr::noop("Each step prepares its input in the loop"),
                Tr::noop("Prepare it once beforehand, or in the workers of a data loader.")};
    if (worst.text(side.place) == "in_forward")
        return {{},
                Tr::noop("Work without gradients in the forward pass"),
                Tr::noop("Compute what does not change once, and keep it as a buffer. Run hooks only every N steps.")};
    return {{},
            Tr::noop("Work outside the model"),
            Tr::noop("Do it only every N steps, on less data, or in another thread or process.")};
}

/// Other load on the machine stalls a step now and then too, in whatever happens to run.
bool mayBeChance(const Inquiry& inquiry, const SideTask& task, const StepBook::Step& step)
{
    const TableRow& worst = task.worst();
    const double spike = 1000 * inquiry.threshold("spike_us");
    if (worst.has(side.kind) || worst.integer(side.calls) >= 10)
        return false;
    if (worst.has(side.functions) || worst.has(side.operators) || worst.has(side.caller))
        return worst.real(side.cost) < spike;
    return worst.real(side.cost) < 3 * spike || step.isLast || 3 * worst.integer(side.cost) < 2 * step.period;
}

Phrase evidenceOf(const Inquiry& inquiry, const SideTask& task, std::size_t steps)
{
    const TableRow& worst = task.worst();
    const bool keepsGraph =
        worst.text(side.kind) == "evaluation"
        && buildsGraph(inquiry, static_cast<TrackId>(worst.integer(side.thread)), timeOfStretch(worst));
    return sentencesOf(
        {placeInWords(worst.text(side.place)), calledBy(plainName(worst[side.caller].text())),
         mostlyIn(worst.text(side.functions)), costliestAre(worst.text(side.operators)),
         keepsGraph
             ? Tr::tr("It lacks no_grad(), so it builds a graph, which holds memory for as long as its result is kept.")
             : Phrase(),
         Tr::tr("It appears in %1 of %2 steps.").arg(task.costs.size()).arg(steps),
         task.grows()
             ? Tr::tr("It grows from step to step, from %1 to %2.")
                   .arg(formatDuration(task.costs.begin()->second), formatDuration(task.costs.rbegin()->second))
             : Phrase(),
         task.hasSmallCalls()
             ? sentencesOf({Tr::tr("It makes %1 short calls, which suggests a loop over parameters or samples.")
                                .arg(formatCount(task.calls / std::ssize(task.costs))),
                            overheadNote(inquiry)})
             : Phrase()});
}

/// Returns whether it is a finding.
bool judgeTask(Inquiry& inquiry, const SideTask& task, const std::map<std::int64_t, const StepBook::Step*>& steady,
               double limit, bool isMixed = false)
{
    constexpr Nanos least = 500'000; // Marking a step can take a good part of this.
    const TableRow& worst = task.worst();
    const QString name = plainName(worst[side.name].text());
    Loss loss = inquiry.steps().noLoss();
    loss.time = task.cost / std::ssize(steady);
    loss.example = {worst.integer(side.step), name, timeOfStretch(worst)};
    // Where one step has most of it, it is judged as rare.
    const bool isRare =
        2 * task.costs.size() <= steady.size() || (steady.size() > 2 && 3 * worst.integer(side.cost) > 2 * task.cost);
    if (loss.percent() <= limit || loss.time < least
        || (isRare && mayBeChance(inquiry, task, *steady.at(worst.integer(side.step)))))
        return false;
    Fix fix(1);
    for (const TableRow& row : task.rows) {
        inquiry.steps().explain(row.integer(side.step), row.integer(side.cost));
        inquiry.sideWork.push_back(timeOfStretch(row));
        fix[0].times[static_cast<TrackId>(row.integer(side.thread))].push_back(timeOfStretch(row));
    }
    const Verdict verdict = verdictOn(task, isRare, inquiry.traits().hasStacks);
    const bool isProfiler = verdict.kind == "profiler";
    const bool isOperator = worst[side.operators].text().starts_with(worst[side.name].text());
    const Phrase message =
        isMixed || isOperator ? Tr::tr("%1 and the code next to it take %2.").arg(name, amountOf(loss))
        : task.isUntraced()   ? Tr::tr("Code outside any operator takes %1.").arg(amountOf(loss))
                              : Tr::tr("%1 takes %2 outside the model's own work.").arg(name, amountOf(loss));
    inquiry.report({.rule = "side_work",
                    .title = Tr::tr(verdict.title),
                    .message = message,
                    .evidence = evidenceOf(inquiry, task, steady.size()),
                    .remedy = Tr::tr(verdict.remedy),
                    .destination = placeOf(loss),
                    .values = figuresOf(loss, limit),
                    .gain = isProfiler ? std::nullopt
                                       : std::optional(gainOf(
                                           loss, Claim::HostWork,
                                           Tr::tr("The estimate assumes that all of this work goes away."), fix)),
                    .isProblem = !isProfiler,
                    .subject = name + worst.text(side.place)});
    inquiry.steps().explainsDrift |= task.grows();
    return true;
}

} // namespace

void sideWork(Inquiry& inquiry)
{
    const auto& steady = inquiry.steps().byNumber();
    if (steady.size() < 2) // A single pass may hold the program's start.
        return;
    std::map<std::pair<std::string_view, std::string_view>, SideTask> tasks;
    for (const TableRow& row : inquiry.rows(side)) {
        // Without a function or a range, the costliest operator varies, and the place is what stays.
        const bool isNameless = !inquiry.traits().hasStacks && !row.has(side.caller)
                             && row[side.operators].text().starts_with(row[side.name].text());
        if (steady.contains(row.integer(side.step)))
            tasks[{isNameless ? std::string_view() : row[side.name].text(), row[side.place].text()}].add(row);
    }
    const double limit = inquiry.threshold("side_work_percent");
    // Functions at one place in the loop may be too much only together.
    std::map<std::string_view, SideTask> rests;
    for (const auto& [key, task] : tasks) {
        for (const TableRow& row : judgeTask(inquiry, task, steady, limit) ? Rows() : task.rows)
            rests[key.second].add(row);
    }
    for (const auto& [place, task] : rests)
        judgeTask(inquiry, task, steady, 1.25 * limit, /*isMixed*/ true);
}

} // namespace oplens::advice
