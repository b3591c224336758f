#include "core/analysis/mindinsight/cpuusers.h"

#include "core/analysis/tables/mindinsight/input.h"

namespace oplens {

Phrase inputOperatorName(std::string_view type, std::int64_t id)
{
    return Phrase("%1_%2").arg(type.empty() ? Tr::tr("Operator") : Phrase(toQString(type)), QString::number(id));
}

Result<Table> cpuUsersOf(const Context& context)
{
    const auto& from = tables::cpuUse;
    const auto& of = tables::cpuUsers;
    OPLENS_LET(summary, cpuUseOf(context, {.table = from.table}));
    const QStringList sources{"device", "process", "operator"};
    std::map<std::pair<qsizetype, std::int64_t>, std::vector<TableRow>> seriesByUser;
    for (const TableRow& series : summary.rows()) {
        if (const qsizetype source = sources.indexOf(series.text(from.source));
            source >= 0 && series.has(from.avgValue))
            seriesByUser[{source, series.integer(from.opId)}].push_back(series);
    }

    Table table(of);
    for (const auto& [key, series] : seriesByUser) {
        std::map<std::string_view, Value> means;
        for (const TableRow& metric : series)
            means[metric[from.metric].text()] = metric[from.avgValue];
        const TableRow& user = series.front();
        const auto idle = means["idle_utilization"].real();
        const double busy = means[of.user.name].real().value_or(0) + means[of.system.name].real().value_or(0);
        const double workers = user.real(from.numWorkers);
        const std::array names{Tr::tr("Whole machine"), Tr::tr("This job"),
                               inputOperatorName(user[from.opType].text(), key.second)};
        table.addRow({table.worded(names[key.first]), user[from.source], user[from.opId],
                      idle          ? 100 - *idle
                      : workers > 0 ? busy / workers
                                    : Value(),
                      user[from.numWorkers], means[of.user.name], means[of.system.name], means[of.io.name],
                      means[of.runnable.name], means[of.switches.name]});
    }
    return table;
}

std::map<std::int64_t, Value> workerLoadsOf(const Context& context)
{
    std::map<std::int64_t, Value> loads;
    const Table users = cpuUsersOf(context).value_or(Table(tables::cpuUsers));
    for (const TableRow& user : users.rows()) {
        if (user.has(tables::cpuUsers.opId))
            loads[user.integer(tables::cpuUsers.opId)] = user[tables::cpuUsers.load];
    }
    return loads;
}

} // namespace oplens
