#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/steps.h"
#include "core/analysis/time/hostactivity.h"
#include "core/base/statistics.h"

namespace oplens::advice {
namespace {

constexpr const auto& side = tables::sideWork;

/// A task that its functions give away.
struct KnownTask {
    Term term;
    const char* title;
    const char* remedy;
};

constexpr auto knownTasks = std::to_array<KnownTask>({
    {Term::SavingCode, Tr::noop("Saving a checkpoint stalls the loop"),
     Tr::noop("Save less often, leave out what does not change, or write in the background.")},
    {Term::CollectingCode, Tr::noop("Garbage collection in the loop"),
     Tr::noop("Drop the call, or collect only every few hundred steps.")},
    {Term::ReleasingCode, Tr::noop("The allocator's cache is emptied in the loop"),
     Tr::noop("Drop the call. The next step has to allocate all of that memory again.")},
    {Term::CopyingCode, Tr::noop("Deep copies in the loop"),
     Tr::noop("Make the copy once, and then update its tensors in place, or only when it is needed.")},
    {Term::LoggingCode, Tr::noop("Logging slows the loop"),
     Tr::noop("Log every so many steps, and log single numbers in place of whole tensors.")},
    {Term::ProfilingCode, Tr::noop("The profiler's own work"),
     Tr::noop("This is overhead of the recording, which the job does not have without it.")},
});

Phrase placeInWords(const QString& place)
{
    return place == "before_forward"  ? Tr::tr("It runs before the forward pass.")
         : place == "in_forward"      ? Tr::tr("It runs in the middle of the forward pass.")
         : place == "before_backward" ? Tr::tr("It runs between the forward and the backward pass.")
                                      : Tr::tr("It runs once the model's passes are done.");
}

/// The title and the remedy.
std::pair<Phrase, Phrase> verdictOn(const TableRow& worst, const KnownTask* known, bool isRare)
{
    constexpr Nanos smallCall = 60'000;
    const qint64 calls = worst.integer(side.calls);
    if (known)
        return {Tr::tr(known->title), Tr::tr(known->remedy)};
    if (calls >= 40 && worst.integer(side.host) < calls * smallCall)
        return {Tr::tr("Many small operators outside the model"),
                Tr::tr("Handle the tensors together in place of one by one, as the foreach functions do, or do this "
                       "only every so many steps.")};
    if (worst[side.name].text() == untracedName)
        return {Tr::tr("Python code outside the model"),
                Tr::tr("No operator runs in that time. Record with stacks to see which function it is.")};
    if (!isRare && worst.text(side.place) == "before_forward")
        return {Tr::tr("Each batch is prepared in the loop"),
                Tr::tr("Prepare the data once beforehand, or in the workers of a data loader.")};
    return {Tr::tr("Work outside the model"),
            isRare ? Tr::tr("Do it less often, or in another thread or process.")
                   : Tr::tr("Do it only every so many steps, on less data, or in another thread or process.")};
}

void judgeTask(Inquiry& inquiry, const Rows& task, const std::map<std::int64_t, const StepBook::Step*>& steady)
{
    const TableRow& worst =
        *std::ranges::max_element(task, {}, [](const TableRow& row) { return row.integer(side.cost); });
    const QString name = worst.text(side.name);
    const bool isRare = 2 * task.size() <= steady.size();
    // A short or nameless stall may be other load on the machine.
    if (isRare && (name == toQString(untracedName) || worst.real(side.cost) < 1000 * inquiry.threshold("spike_us")))
        return;
    std::vector<Nanos> costs;
    for (const TableRow& row : task)
        costs.push_back(row.integer(side.cost));
    const Interval longest{worst.integer(side.start), worst.integer(side.start) + worst.integer(side.duration)};
    const Loss loss{.time = *median(costs) * std::ssize(task) / std::ssize(steady),
                    .whole = inquiry.steps().meanPeriod().value_or(0),
                    .example = {worst.integer(side.step), name, longest}};
    const double limit = inquiry.threshold("side_work_percent");
    if (loss.percent() <= limit)
        return;
    for (const TableRow& row : task)
        inquiry.steps().explain(row.integer(side.step), row.integer(side.cost));

    const auto* known = std::ranges::find_if(knownTasks, [&](const KnownTask& candidate) {
        return inquiry.means(candidate.term, worst[side.name]) || inquiry.means(candidate.term, worst[side.mostlyIn]);
    });
    const auto [title, remedy] = verdictOn(worst, known == knownTasks.end() ? nullptr : known, isRare);
    const bool isProfiler = known != knownTasks.end() && known->term == Term::ProfilingCode;
    const auto sentence = [&worst](const Phrase& text, const Field& field) {
        return worst.has(field) ? text.arg(plainName(worst.text(field))) : Phrase();
    };
    inquiry.report(
        {.rule = "side_work",
         .title = title,
         .message = name == toQString(untracedName)
                      ? Tr::tr("Code outside any operator takes %1.").arg(amountOf(loss))
                      : Tr::tr("%1 is no part of the model, and takes %2.").arg(plainName(name), amountOf(loss)),
         .evidence = sentencesOf({placeInWords(worst.text(side.place)), sentence(Tr::tr("%1 calls it."), side.caller),
                                  sentence(Tr::tr("Most of its time is in %1."), side.mostlyIn),
                                  Tr::tr("It shows in %1 of %2 steps, for up to %3.")
                                      .arg(task.size())
                                      .arg(steady.size())
                                      .arg(worst.shown(side.cost)),
                                  worst.integer(side.calls) > 9
                                      ? Tr::tr("It calls %1 operators there.").arg(worst.shown(side.calls))
                                      : Phrase()}),
         .remedy = remedy,
         .destination = placeOf(loss),
         .values = figuresOf(loss, limit),
         .gain = isProfiler ? std::nullopt
                            : std::optional(gainOf(loss, Claim::OwnPart,
                                                   Tr::tr("Its usual time, spread over all steps. With a device, only "
                                                          "what leaves that idle or runs on it."))),
         .isProblem = !isProfiler,
         .subject = name});
}

} // namespace

void sideWork(Inquiry& inquiry)
{
    const auto steady = inquiry.steps().byNumber();
    if (steady.size() < 2) // A single pass may hold the program's start.
        return;
    std::map<std::tuple<QString, QString, QString>, Rows> tasks;
    for (const TableRow& row : inquiry.rows(side)) {
        if (steady.contains(row.integer(side.step)))
            tasks[{row.text(side.name), row.text(side.place), row.text(side.caller)}].push_back(row);
    }
    for (const auto& [key, task] : tasks)
        judgeTask(inquiry, task, steady);
}

} // namespace oplens::advice
