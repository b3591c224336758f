#include "core/analysis/digest/share.h"

#include <QCoreApplication>

namespace oplens::digest {
namespace {

/// Slurm also calls these task 0, though they run alone however many tasks were ordered: a batch script, the shell of
/// salloc, and what is typed into that of "srun --pty".
bool runsAloneUnderSlurm(const QProcessEnvironment& environment)
{
    constexpr qlonglong firstSpecialStep = 0xfffffff0;
    const QString step = environment.value("SLURM_STEP_ID", environment.value("SLURM_STEPID"));
    const bool isScript = step.isEmpty() || step.toLongLong() < 0 || step.toLongLong() >= firstSpecialStep;
    // An srun inside that shell inherits the port, but its tasks are processes that Slurm itself has started.
    const bool isTyped = environment.contains("SLURM_PTY_PORT")
                      && environment.value("SLURM_TASK_PID").toLongLong() != QCoreApplication::applicationPid();
    return environment.contains("SLURM_JOB_ID") && environment.value("SLURM_PROCID") == "0" && (isScript || isTyped);
}

} // namespace

Result<Share> Share::parse(const QString& text)
{
    bool hasIndex = false;
    const Share share{text.section('/', 0, 0).toInt(&hasIndex), text.section('/', 1).toInt()};
    if (!hasIndex || share.index < 0 || share.index >= share.count)
        return fail(ErrorCode::WrongCall, Tr::tr("\"%1\" is not a valid share. Write the task's number, counting from "
                                                 "0, and the number of tasks, as in 2/8.")
                                              .arg(text));
    return share;
}

Result<Share> Share::of(const QProcessEnvironment& environment)
{
    // mpirun comes first, since inside a Slurm job it leaves Slurm's variables as those of its own daemons.
    for (const auto& [index, count] :
         std::initializer_list<std::pair<QString, QString>>{{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
                                                            {"PMI_RANK", "PMI_SIZE"},
                                                            {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
                                                            {"SLURM_PROCID", "SLURM_NTASKS"}}) {
        if (!environment.contains(index) || !environment.contains(count)
            || (index == "SLURM_PROCID" && runsAloneUnderSlurm(environment)))
            continue;
        auto share = parse(environment.value(index) + '/' + environment.value(count));
        if (!share)
            share.error().message.prepend(QString("%1/%2: ").arg(index, count));
        return share;
    }
    return Share();
}

} // namespace oplens::digest
