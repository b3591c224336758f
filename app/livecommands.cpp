#include "app/livecommands.h"

#include "core/base/atomicfile.h"
#include "core/base/platform.h"
#include "core/base/units.h"
#include "core/export/replaceable.h"
#include "core/live/jobs/stacks.h"

#include <QDeadlineTimer>
#include <QFileInfo>
#include <QLoggingCategory>

#include <cmath>
#include <csignal>
#include <thread>

namespace oplens {
namespace {

Task& interruption()
{
    static Task task; // Signal handlers have no other way in.
    return task;
}

void stopOnInterruption()
{
    interruption();
    for (const int signal : platform::stopSignals())
        std::signal(signal, [](int) { interruption().cancel(); });
}

Result<std::shared_ptr<live::Attachment>> attachAsCalled(Services& services, const RecordCall& call)
{
    const live::AttachOptions options{.recording = call.output, .commandsFile = call.commandsFile};
    if (!call.pid) {
        live::ArmNnOptions armNn = call.armNn;
        armNn.servesAnyUser = services.config.effective().text("live.armnn_users") == "any";
        OPLENS_LET(server, live::listenForArmNn(services.connections, options, armNn));
        report(Tr::tr("listening for Arm NN jobs; start yours now"));
        return server;
    }
    live::CaptureOptions capture = call.capture;
    if (capture.mode == live::CaptureOptions::Watch)
        capture.seconds = 0; // They are those of the whole watch.
    OPLENS_LET(job, live::awaitAgentJob(call.host, *call.pid, interruption()));
    OPLENS_LET(attachment, live::attachToAgents(services.connections, options, job, capture, interruption()));
    report(Tr::tr("attached to %n process(es): %1", nullptr, static_cast<int>(job.workers().size()))
               .arg(job.workers()[0].command));
    return attachment;
}

/// One timed capture needs a while to begin and to be exported. The agent of a stopped job would never end it.
std::optional<double> longestWait(const RecordCall& call)
{
    const double forCapture =
        call.capture.mode == live::CaptureOptions::Watch ? call.capture.seconds : 1.5 * call.capture.seconds + 10;
    return call.capture.seconds > 0 ? std::min(call.seconds.value_or(forCapture), forCapture) : call.seconds;
}

/// Tells what happens until the jobs are gone. Returns the first problem that cost data.
Status watchUntilEnd(live::Attachment& attachment, std::optional<double> seconds)
{
    const QDeadlineTimer deadline(seconds ? std::llround(*seconds * 1000) : -1);
    QStringList told;
    Status outcome;
    for (bool hasEnded = false; !hasEnded; std::this_thread::sleep_for(std::chrono::milliseconds(hasEnded ? 0 : 10))) {
        const live::SourceStatus status = attachment.status();
        hasEnded = status.phase == live::SourceStatus::Ended;
        for (const Error& problem : status.problems)
            outcome = outcome ? fail(problem) : outcome;
        for (const QString& remark : status.remarks) {
            if (!told.contains(remark) && outcome)
                report(told.emplace_back(remark));
        }
        const bool cannotWrite = !outcome && outcome.error().code == ErrorCode::CannotWrite;
        if (cannotWrite || attachment.haveJobsEnded() || deadline.hasExpired() || interruption().isCancelled())
            attachment.detach();
    }
    return outcome;
}

} // namespace

Status runRecord(Services& services, const RecordCall& call)
{
    if (std::isnan(call.capture.seconds) || std::isnan(call.seconds.value_or(0)))
        return fail(ErrorCode::WrongCall, Tr::tr("--seconds and --duration take a number."));
    if (call.output == "-" || call.commandsFile == "-")
        return fail(ErrorCode::WrongCall, Tr::tr("A recording goes to a file, not to standard output. For a file "
                                                 "that is named \"-\", write ./-."));
    if (call.output == call.commandsFile) // An Arm NN job would find it out only once it has connected.
        return fail(ErrorCode::WrongCall, Tr::tr("-o and --commands need a file each."));
    for (const QString& file : {call.output, call.commandsFile})
        OPLENS_TRY(checkReplaceable(file));
    stopOnInterruption();
    OPLENS_LET(attachment, attachAsCalled(services, call));
    Status outcome = watchUntilEnd(*attachment, longestWait(call));

    Task task;
    OPLENS_LET(profile, attachment->snapshot(task));
    std::optional<double> overhead;
    for (const int id : profile->rankIds()) {
        OPLENS_LET(rank, profile->rank(id, task));
        overhead = std::max(overhead, rank->attachments[profilingOverhead]);
        for (const Warning& warning : rank->warnings.all()) {
            if (warning.kind != WarningKind::DamagedPacket) // That one is the outcome.
                report(Tr::tr("warning: %1").arg(warning.message()));
        }
    }
    if (overhead && call.capture.mode != live::CaptureOptions::Single)
        report(Tr::tr("profiling slowed the job by %1").arg(formatPercent(*overhead)));
    const bool hasData = attachment->status().hasData;
    for (const QString& file : attachment->recordedFiles()) {
        if (const qint64 size = QFileInfo(file).size(); size > 0 && hasData)
            report(Tr::tr("recorded %1 to %2").arg(formatBytes(size), file));
    }
    if (!hasData && outcome)
        return fail(ErrorCode::MissingData, Tr::tr("No job sent anything, so nothing was written."));
    return outcome;
}

Status runJob(const std::vector<std::string>& command)
{
    QLoggingCategory::setFilterRules(
        "*.info=false"); // There is no log yet, so it would repeat an error on the terminal.
    return live::becomeJob(command);
}

Status runJobs(const QString& host, const TableOptions& options)
{
    Task task;
    OPLENS_LET(jobs, live::findAgentJobs(host, task));
    return options.print("jobs", live::tableOfJobs(jobs));
}

Status runStacks(const QString& host, qint64 pid)
{
    Task task;
    OPLENS_LET(job, live::awaitAgentJob(host, pid, task, /*awaitsRanks*/ false));
    OPLENS_LET(text, live::stacksOf(job, task));
    return writeToStandardOutput(text.toUtf8());
}

Status runAgent(const QString& output)
{
    OPLENS_TRY(checkReplaceable(output));
    if (!output.isEmpty())
        return writeAtomically(output, live::agentSource());
    return writeToStandardOutput(live::agentSource());
}

} // namespace oplens
