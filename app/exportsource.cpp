#include "app/exportsource.h"

#include "core/base/decimal.h"
#include "core/base/platform.h"
#include "core/export/replaceable.h"
#include "ui/views/compare/compareview.h"
#include "ui/views/query/queryview.h"

#include <QFileInfo>

#include <csignal>
#include <future>

namespace oplens {
namespace {

/// "12.5ms-48ms", from the start of the run.
Result<std::optional<Interval>> timeRangeOf(const QString& text)
{
    if (text.isEmpty())
        return std::nullopt;
    static const QMap<QString, int> exponents{{"ns", 0}, {"us", 3}, {"µs", 3}, {"ms", 6}, {"s", 9}};
    const QString time = R"(\s*(\d+(?:\.\d+)?)\s*(ns|us|µs|ms|s))";
    const auto match = QRegularExpression('^' + time + R"(?\s*-)" + time + R"(\s*$)").match(text.toLower());
    const auto nanosOf = [&match](int group) {
        const QString unit = match.captured(match.capturedLength(group + 1) > 0 ? group + 1 : 4);
        return parseScaled(match.captured(group).toStdString(), exponents.value(unit));
    };
    constexpr Nanos longest = Nanos(1) << 61; // The start of the run is still to be added.
    const auto begin = nanosOf(1);
    const auto end = nanosOf(3);
    if (!begin || !end || *begin >= *end || *end > longest)
        return fail(ErrorCode::WrongCall,
                    Tr::tr("\"%1\" is not a range of time. Write its start and end, as in 12.5ms-2s.").arg(text));
    return Interval{*begin, *end};
}

volatile std::sig_atomic_t interruptingSignal = 0;

} // namespace

QString formatNameOf(const TableOptions& options)
{
    return options.format.isEmpty() ? QFileInfo(options.output).suffix().toLower() : options.format;
}

tl::unexpected<Error> unknownFormat(const TableOptions& options, const QString& known)
{
    return fail(
        ErrorCode::WrongCall,
        Tr::tr(
            "%1: the format \"%2\" is not available here. End the name with one of these, or pass it to --format: %3.")
            .arg(options.output.isEmpty() ? "-" : options.output, formatNameOf(options), known));
}

Result<ExportSource> ExportSource::open(Services& services, const QString& path, const ExportCall& call,
                                        const TableOptions& options)
{
    OPLENS_LET(steps, options.stepRange());
    OPLENS_LET(time, timeRangeOf(call.time));
    Task task;
    OPLENS_LET(profile, openProfile(services, path, task));
    OPLENS_TRY(checkReplaceable(options.output, profile->run()));
    OPLENS_LET(ranks, options.ranksOf(*profile));
    Excerpt excerpt{profile, {ranks, steps, {}, {call.search}}, services.settingsOf(profile->run())};
    OPLENS_LET(facts, RankFacts::gather(services, *profile, excerpt.ranks().front(), task));
    if (time)
        excerpt.scope.time = Interval{facts.origin + time->begin, facts.origin + time->end};
    QJsonObject states;
    if (!call.base.isEmpty()) {
        if (Opener::isRemote(call.base))
            return fail(ErrorCode::WrongCall, Tr::tr("--base takes a profile on this machine, such as a digest."));
        OPLENS_LET(base, services.opener.findOne(call.base, services.config.effective(), task));
        OPLENS_TRY(checkReplaceable(options.output, base));
        states["compare"] = CompareView::stateWith(base.location);
    }
    if (!call.sql.isEmpty())
        states["query"] = QueryView::stateWith(call.sql);
    return ExportSource{path, options.output, excerpt, facts, states};
}

Result<std::unique_ptr<Stage>> ExportSource::stage(Services& services) const
{
    if (excerpt.ranks().size() > 1)
        return fail(ErrorCode::WrongCall, Tr::tr("A picture or a report shows one rank. Name it with --rank N."));
    Scope scope = excerpt.scope;
    scope.ranks = excerpt.ranks();
    Task task;
    if (scope.steps) // A view would only show that there are no such steps.
        OPLENS_TRY(services.analysers.run(*excerpt.profile, {"summary", {}, scope, excerpt.settings}, task));
    return std::make_unique<Stage>(services, excerpt.profile, facts, scope, states);
}

Status ExportSource::write(const FileWriter& writer) const
{
    using namespace std::chrono_literals;
    if (output.isEmpty())
        return writeToStandardOutput([&writer](QIODevice& device) {
            Task task;
            return writer(device, task);
        });
    for (const int number : {SIGINT, SIGTERM})
        std::signal(number, [](int received) { interruptingSignal = received; });
    Task task;
    auto outcome =
        std::async(std::launch::async, [&] { return writeExport(output, excerpt.profile->run(), writer, task); });
    bool showsProgress = false;
    for (int ticks = 1; outcome.wait_for(100ms) != std::future_status::ready; ++ticks) {
        if (interruptingSignal != 0)
            task.cancel();
        showsProgress = ticks >= 10 && platform::errorsGoToTerminal();
        if (const auto share = task.progress(); share && showsProgress)
            std::fprintf(stderr, "\r%s", qUtf8Printable(Tr::tr("Exporting: %1 %").arg(qRound(*share * 100), 3)));
    }
    if (showsProgress)
        std::fputs("\r\033[K", stderr);
    for (const int number : {SIGINT, SIGTERM})
        std::signal(number, SIG_DFL);
    if (interruptingSignal != 0)
        std::raise(interruptingSignal);
    return outcome.get();
}

Status ExportSource::named(const Status& status) const
{
    if (status || status.error().code != ErrorCode::MissingData)
        return status;
    return fail(ErrorCode::MissingData, QString("%1: %2").arg(path, status.error().message));
}

} // namespace oplens
