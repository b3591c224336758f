#include "core/model/launchgeometry.h"

#include "core/base/arithmetic.h"
#include "core/base/decimal.h"

#include <QRegularExpression>

namespace oplens {

LaunchGeometry::LaunchGeometry(const std::vector<Argument>& arguments)
{
    QMap<QString, QString> values;
    for (const auto& [name, value] : arguments) {
        values[name] = value;
        if (name == "kernel_details") { // XLA packs them into one text: "regs:16 grid:1,1,1 block:32,1,1 occ_pct:50".
            for (const QString& part : value.simplified().split(' '))
                values[part.section(':', 0, 0)] = part.section(':', 1);
        }
    }
    const auto anyOf = [&values](std::initializer_list<const char*> names) {
        const auto* found = std::ranges::find_if(names, [&](const char* name) { return values.contains(name); });
        return found == names.end() ? QString() : values[*found];
    };
    const auto sizesOf = [](const QString& list) {
        static const QRegularExpression separators("\\D+");
        return list.split(separators, Qt::SkipEmptyParts).join(" × ").toStdString();
    };
    const auto axes = [&values](const QString& prefix) { // As ONNX Runtime writes them.
        return values.value(prefix + "_x") + ',' + values.value(prefix + "_y") + ',' + values.value(prefix + "_z");
    };
    grid = sizesOf(values.value("grid", axes("grid")));
    block = sizesOf(values.value("block", axes("block")));
    registers = parseInteger(anyOf({"registers per thread", "regs"}).toStdString());
    sharedBytes = parseInteger(anyOf({"shared memory", "static_shared", "group_mem"}).toStdString());
    if (const auto dynamic = parseInteger(values.value("dynamic_shared").toStdString()))
        sharedBytes = saturatingSum(sharedBytes.value_or(0), *dynamic);
    occupancy = parseReal(anyOf({"est. achieved occupancy %", "occ_pct"}).toStdString());
    // No kernel runs with none of these. Profilers write 0 where they have no figure.
    if (occupancy <= 0)
        occupancy.reset();
    if (registers <= 0)
        registers.reset();
}

} // namespace oplens
