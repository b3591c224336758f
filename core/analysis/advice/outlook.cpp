#include "core/analysis/advice/outlook.h"

#include "core/analysis/advice/phrases.h"
#include "core/analysis/analysers/kernels/kernelnames.h"
#include "core/analysis/analysers/sidework/contents.h"
#include "core/analysis/tables/operators.h"

namespace oplens::advice {
namespace {

using replay::PartKind;
using replay::Target;

enum class Resource : std::uint8_t { Kernels, Operators, Host, Input, Copies, Communication, Unknown };

Resource resourceOf(PartKind kind, bool hasDevice)
{
    switch (kind) {
    case PartKind::Kernel:
    case PartKind::Queued:
        return Resource::Kernels;
    case PartKind::Operator:
        return hasDevice ? Resource::Host : Resource::Operators;
    case PartKind::Input:
        return Resource::Input;
    case PartKind::Copy:
        return Resource::Copies;
    case PartKind::Communication:
    case PartKind::Bubble:
        return Resource::Communication;
    case PartKind::Unrecorded:
        return Resource::Unknown;
    default:
        return Resource::Host;
    }
}

/// The resource with most of a critical path.
struct Bottleneck {
    Bottleneck(const std::vector<replay::Limit>& limits, bool hasDevice)
    {
        std::map<Resource, Nanos> times;
        Nanos all = 0;
        for (const replay::Limit& limit : limits) {
            times[resourceOf(limit.item->kind, hasDevice)] += limit.critical + limit.inGaps;
            all += limit.critical + limit.inGaps;
        }
        if (all <= 0)
            return;
        resource = std::ranges::max_element(times, {}, [](const auto& entry) { return entry.second; })->first;
        percent = *percentOf(times[resource], all);
        const auto largest = std::ranges::find_if(limits, [&](const replay::Limit& limit) {
            return resourceOf(limit.item->kind, hasDevice) == resource && !limit.item->name.empty()
                && limit.item->name[0] != '(';
        });
        if (largest != limits.end()) {
            name = resource == Resource::Kernels || (resource == Resource::Communication && hasDevice)
                     ? shortKernelName(largest->item->name)
                     : largest->item->name;
            namePercent = *percentOf(largest->critical + largest->inGaps, all);
        }
    }

    Phrase inWords() const
    {
        constexpr std::array sentences{
            Tr::noop("The device's kernels limit the step, with %1 of the critical path."),
            Tr::noop("The operators' own work limits the step, with %1 of the critical path."),
            Tr::noop("The host's code limits the step, with %1 of the critical path."),
            Tr::noop("Waiting for input limits the step, with %1 of the critical path."),
            Tr::noop("Copies limit the step, with %1 of the critical path."),
            Tr::noop("Communication limits the step, with %1 of the critical path."),
            Tr::noop("Something that was not recorded limits the step, with %1 of the critical path.")};
        const bool standsOut = 8 * namePercent > percent && resource != Resource::Input;
        return sentencesOf(
            {Tr::tr(sentences.at(static_cast<std::size_t>(resource))).arg(formatPercent(percent)),
             standsOut ? Tr::tr("The largest part is %1, with %2.").arg(plainName(name), formatPercent(namePercent))
                       : Phrase()});
    }

    Resource resource = Resource::Unknown;
    double percent = 0;
    std::string name;
    double namePercent = 0;
};

/// Something to halve, and how that is done.
struct Lever {
    Target target;
    Phrase subject;
    Phrase means;
};

std::optional<Lever> leverOfKernels(const JobContext& job, int rank)
{
    const auto classes = job.table(tables::kernels, {{rank}, job.scope.steps, {}, {}}, {.groupBy = "class"});
    for (const TableRow& row : classes ? (*classes)->rows() : Rows()) {
        const QString name = row.text(columns::name);
        if (row[tables::kernels.activity].text() != "compute")
            continue;
        const bool multiplies = QStringList{"gemm", "convolution", "attention", "moe"}.contains(name);
        return Lever{{Target::Class, name},
                     Tr::tr("the time of the %1 kernels").arg(name),
                     multiplies ? Tr::tr("To get there, use lower precision, a smaller model or a faster device.")
                                : Tr::tr("To get there, fuse kernels, or move fewer bytes.")};
    }
    return std::nullopt;
}

std::optional<Lever> leverOf(const JobContext& job, int rank, const Bottleneck& bottleneck)
{
    switch (bottleneck.resource) {
    case Resource::Kernels:
        return leverOfKernels(job, rank);
    case Resource::Operators:
        return Lever{{Target::Operator, toQString(bottleneck.name)},
                     Tr::tr("the time of %1").arg(plainName(bottleneck.name)),
                     Tr::tr("To get there, use more cores, lower precision or an accelerator.")};
    case Resource::Host:
        return Lever{
            {Target::Host},
            Tr::tr("the host's time"),
            Tr::tr("To get there, make fewer, larger calls, by compiling the model or raising the batch size.")};
    case Resource::Input:
        return Lever{{Target::Cause, "input"},
                     Tr::tr("the wait for input"),
                     Tr::tr("To get there, use more workers, or prepare the data beforehand.")};
    case Resource::Copies:
        return Lever{{Target::Class, "copy"},
                     Tr::tr("the time of the copies"),
                     Tr::tr("To get there, send fewer bytes, or use a faster link.")};
    case Resource::Communication:
        return Lever{{Target::Class, "communication"},
                     Tr::tr("the time of the transfers"),
                     Tr::tr("To get there, send fewer bytes, or use a faster link.")};
    default:
        return std::nullopt;
    }
}

} // namespace

Result<Outlook> Outlook::ofReplay(const JobContext& job, Forecast& forecast, int rank, const Forecast::Changes& fixes,
                                  const replay::Prediction& fixed)
{
    OPLENS_LET(loaded, job.profile.rank(rank, job.task));
    const bool hasDevice = loaded->trace->hasDeviceWork();
    std::array<std::vector<replay::Limit>, 2> limits; // After the fixes, and before them.
    parallelFor(fixes.empty() ? 1 : 2, [&](std::size_t turn) {
        limits[turn] = turn == 0 ? forecast.limits(rank, fixed) : forecast.limits(rank, forecast.predict({}));
    });
    const Bottleneck now(limits[fixes.empty() ? 0 : 1], hasDevice);
    Outlook outlook{now.percent > 0 ? now.inWords() : Phrase()};
    const auto lever = leverOf(job, rank, Bottleneck(limits[0], hasDevice));
    const Fix fix{{0.5, lever ? std::optional(lever->target) : std::nullopt}};
    auto changes = lever ? forecast.changesOf(fix) : Forecast::Changes();
    OPLENS_TRY(job.task.check());
    if (!changes || changes->empty())
        return outlook;
    changes->insert(changes->end(), fixes.begin(), fixes.end());
    const Nanos gain = forecast.typicalStep(rank, fixed) - forecast.typicalStep(rank, forecast.predict(*changes));
    if (gain <= 0)
        return outlook;
    const Phrase sentence = fixes.empty() ? Tr::tr("Halving %1 would save %2 a step.")
                                          : Tr::tr("After these fixes, halving %1 would save another %2 a step.");
    return Outlook{outlook.limit, sentencesOf({sentence.arg(lever->subject, formatDuration(gain)), lever->means}), gain,
                   fix};
}

Outlook Outlook::ofTotals(Inquiry& inquiry)
{
    Loss largest;
    Cause cause = Cause::Work;
    for (std::size_t place = 0; place < causeCount; ++place) {
        if (const Loss loss = inquiry.steps().mean({static_cast<Cause>(place)}); loss.time > largest.time) {
            largest = loss;
            cause = static_cast<Cause>(place);
        }
    }
    if (largest.time == 0)
        return {};
    Outlook outlook{Tr::tr("The largest part of the time is \"%1\", with %2.")
                        .arg(causeTitle(cause), formatPercent(largest.percent()))};
    if (largest.isPerStep) {
        outlook.nextGain = largest.time / 2;
        outlook.next = Tr::tr("Halving that part would save at most %1 a step.").arg(formatDuration(*outlook.nextGain));
    }
    return outlook;
}

} // namespace oplens::advice
