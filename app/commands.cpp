#include "app/commands.h"

#include "core/base/atomicfile.h"
#include "core/export/replaceable.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace oplens {
namespace {

Result<std::vector<Filter>> parsedFilters(const QStringList& expressions)
{
    std::vector<Filter> filters;
    for (const QString& expression : expressions) {
        OPLENS_LET(filter, Filter::parse(expression));
        filters.push_back(filter);
    }
    return filters;
}

} // namespace

void report(const QString& message)
{
    qInfo("%s", qUtf8Printable(message));
    QStringList lines = message.split('\n');
    std::ranges::transform(lines, lines.begin(), printable);
    std::fprintf(stderr, "oplens: %s\n", qUtf8Printable(lines.join('\n')));
}

void reportWarnings(const Warnings& warnings)
{
    for (const Warning& warning : warnings.all())
        report(Tr::tr("warning: %1").arg(warning.message()));
}

Result<ProfilePtr> openProfile(Services& services, const QString& path, Task& task)
{
    OPLENS_LET(run, services.opener.findOne(path, services.config.effective(), task));
    const Settings settings = services.config.effective(run.location);
    return Opener::open(std::move(run), settings, task);
}

Result<Query> TableOptions::query() const
{
    OPLENS_LET(callFilters, parsedFilters(within));
    OPLENS_LET(rowFilters, parsedFilters(filters));
    Query query{groupBy, table, callFilters, rowFilters, {}, offset, limit, changes};
    if (!sort.isEmpty()) {
        OPLENS_LET(order, Sort::parse(sort));
        query.sort = order;
    }
    return query;
}

Result<std::optional<StepRange>> TableOptions::stepRange() const
{
    if (steps.isEmpty())
        return std::nullopt;
    const auto match = QRegularExpression(R"(^\s*(\d{1,18})(?:\s*-\s*(\d{1,18}))?\s*$)").match(steps);
    const StepRange range{match.captured(1).toLongLong(), match.captured(match.lastCapturedIndex()).toLongLong()};
    if (!match.hasMatch() || range.first > range.last)
        return fail(ErrorCode::WrongCall,
                    Tr::tr("\"%1\" is not a range of steps. Write the first and the last, as in 3-9.").arg(steps));
    return range;
}

Result<std::vector<int>> TableOptions::ranksOf(const Profile& profile) const
{
    if (rank.isEmpty() || rank == "all")
        return rank.isEmpty() ? std::vector<int>() : profile.rankIds();
    bool isNumber = false;
    const int id = rank.toInt(&isNumber);
    if (!isNumber)
        return fail(ErrorCode::WrongCall, Tr::tr("\"%1\" is not a rank. Write a number, or all.").arg(rank));
    return std::vector{id};
}

Status TableOptions::print(const QString& analyser, const Answer& answer, const Run* run) const
{
    const TableFormat chosen =
        tableFormatOf(format.isEmpty() ? QFileInfo(output).suffix().toLower() : format).value_or(TableFormat::Aligned);
    reportWarnings(answer.warnings);
    if (!answer.table->note().isEmpty() && chosen == TableFormat::Aligned)
        report(Tr::tr("note: %1").arg(answer.table->note()));

    Task task;
    const auto write = [&](QIODevice& device) { return writeTable(device, chosen, analyser, answer, task); };
    if (output.isEmpty())
        return writeToStandardOutput(write);
    OPLENS_TRY(run ? checkReplaceable(output, *run) : checkReplaceable(output));
    return writeAtomically(output, write);
}

Status TableOptions::print(const QString& name, Table content, const Run* run) const
{
    OPLENS_LET(wanted, query());
    OPLENS_LET(selection, selectRows(content, wanted));
    return print(name, Answer{std::make_shared<const Table>(std::move(content)), selection, {}}, run);
}

Status writeToStandardOutput(const std::function<Status(QIODevice&)>& write)
{
    QFile out;
    const bool isOpen = out.open(stdout, QIODevice::WriteOnly | QIODevice::Unbuffered);
    OPLENS_TRY(isOpen ? write(out) : Status());
    if (!isOpen || std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
        return fail(ErrorCode::CannotWrite, Tr::tr("Cannot write to standard output: %1").arg(qt_error_string(errno)));
    return {};
}

Status writeToStandardOutput(const QByteArray& bytes)
{
    return writeToStandardOutput([&bytes](QIODevice& out) {
        out.write(bytes);
        return Status();
    });
}

} // namespace oplens
