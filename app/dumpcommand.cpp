#include "app/dumpcommand.h"

#include "core/analysis/tables/hangs.h"
#include "core/base/escaping.h"
#include "core/live/jobs/dumps.h"

namespace oplens {

Status runDump(Services& services, const RecordCall& call)
{
    if (call.output.isEmpty() || call.output == "-")
        return fail(ErrorCode::WrongCall, Tr::tr("Dumps go to a folder, not to standard output."));
    Task task;
    OPLENS_LET(job, live::awaitAgentJob(call.host, call.pid.value_or(0), task, /*awaitsRanks*/ false));
    const auto kind = call.capture.memory ? live::DumpKind::MemorySnapshot : live::DumpKind::FlightRecord;
    OPLENS_LET(remarks, live::takeDumps(job, kind, call.output, task));
    for (const QString& remark : remarks)
        report(Tr::tr("warning: %1").arg(remark));
    report(Tr::tr("written; open it with: oplens %1").arg(call.output));
    if (kind == live::DumpKind::MemorySnapshot)
        return {};

    const auto& of = tables::hangSummary;
    const auto answer = openProfile(services, call.output, task).and_then([&](const ProfilePtr& profile) {
        return services.analysers.run(*profile, Request::of(of, {}, {}, services.settingsOf(profile->run())), task);
    });
    OPLENS_TRY(answer);
    QString text;
    for (const TableRow summary(*answer->table, 0); const Field& field : {of.message, of.evidence, of.remedy}) {
        if (summary.has(field))
            text += printable(summary.shown(field)) + '\n';
    }
    return writeToStandardOutput(text.toUtf8());
}

} // namespace oplens
