#include "ui/views/overview/verdict.h"

#include "core/analysis/tables/derived.h"
#include "core/base/sentences.h"
#include "ui/views/common/devicetime.h"
#include "ui/views/common/stepfigures.h"

namespace oplens {
namespace {

constexpr const auto& ofPart = tables::typicalStep;

/// What the step loses says more than what it works, unless it loses little.
TableRow leadingPartOf(const Table& parts)
{
    constexpr double notablePercent = 15;
    return std::ranges::max(parts.rows(), {}, [](const TableRow& part) {
        const QString name = part.text(ofPart.part);
        const bool isModel = name == "work" || name == "forward" || name == "backward";
        return std::pair(!isModel && part.real(ofPart.percent) >= notablePercent, part.integer(ofPart.time));
    });
}

QString sentenceOnStep(const TableRow& part)
{
    const QMap<QString, QString> sentences{
        {"work", Tr::tr("A step takes %1, and the device computes in %2 of it.")},
        {"communication", Tr::tr("A step takes %1, and the device waits for communication in %2 of it.")},
        {"copies", Tr::tr("A step takes %1, and the device only copies in %2 of it.")},
        {"input", Tr::tr("A step takes %1, and it waits for input in %2 of it.")},
        {"compiling", Tr::tr("A step takes %1, and it compiles in %2 of it.")},
        {"sync", Tr::tr("A step takes %1, and the device idles after a synchronisation in %2 of it.")},
        {"host", Tr::tr("A step takes %1, and the device waits for the host in %2 of it.")},
        {"unrecorded", Tr::tr("A step takes %1, and %2 of it is device work that was not recorded.")},
        {"idle", Tr::tr("A step takes %1, and the device idles in %2 of it.")},
        {"forward", Tr::tr("A step takes %1, and the forward pass is %2 of it.")},
        {"backward", Tr::tr("A step takes %1, and the backward pass is %2 of it.")},
        {"other", Tr::tr("A step takes %1, and %2 of it lies outside the model's phases.")}};
    if (const auto known = sentences.find(part.text(ofPart.part)); known != sentences.end())
        return known->arg(part.shown(ofPart.period), part.shown(ofPart.percent));
    return Tr::tr("A step takes %1, and %2 of it is \"%3\".")
        .arg(part.shown(ofPart.period), part.shown(ofPart.percent), part.shown(ofPart.title));
}

} // namespace

Result<Verdict> Verdict::ask(const Asker& asker, Task& task)
{
    constexpr double leastPercent = 0.05;
    Verdict verdict;
    if (const auto parts = asker.table(ofPart, task); parts && (*parts)->rowCount() > 0) {
        const TableRow leading = leadingPartOf(**parts);
        // One part alone, such as a step in which nothing was recorded, tells nothing.
        verdict.sentence = (*parts)->rowCount() > 1
                             ? sentenceOnStep(leading)
                             : QString(Tr::tr("A step takes %1.").arg(leading.shown(ofPart.period)));
        for (const TableRow& part : (*parts)->rows()) {
            if (part.real(ofPart.percent) >= leastPercent)
                verdict.pieces.push_back({part.shown(ofPart.title) + ' ' + part.shown(ofPart.time),
                                          hueOfStepPart(part[ofPart.part].text()), part.real(ofPart.time)});
        }
    } else if (const auto total = asker.table(tables::deviceTotal, task); total && (*total)->rowCount() > 0) {
        verdict = {Tr::tr("The device is busy for %1 of %2.")
                       .arg((**total)[0].shown(tables::deviceTotal.busyPercent),
                            (**total)[0].shown(tables::deviceTotal.meanSpan)),
                   deviceTimePieces(**total)};
    }
    return verdict;
}

} // namespace oplens
