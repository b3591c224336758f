#include "core/analysis/compare/codecomparison.h"

#include "core/analysis/compare/changes.h"
#include "core/analysis/tables/changes.h"
#include "core/base/sentences.h"

#include <cmath>

namespace oplens::compare {
namespace {

/// A function is named as in "train.py(12): step". An edit above it moves that line.
std::string withoutLine(const std::string& name)
{
    static const QRegularExpression line(R"(\(\d+\)(?=: ))");
    return toQString(name).remove(line).toStdString();
}

/// Gives the base's functions the lines that they have in the new run.
void followMoves(RunCosts& base, const RunCosts& changed)
{
    std::multimap<std::string, std::string> moved;
    for (const auto& [name, costs] : changed.byName) {
        if (!base.byName.contains(name))
            moved.emplace(withoutLine(name), name);
    }
    std::map<std::string, Costs> renamed;
    for (const auto& [name, costs] : base.byName) {
        const std::string key = withoutLine(name);
        renamed[!changed.byName.contains(name) && moved.count(key) == 1 ? moved.find(key)->second : name].add(costs);
    }
    base.byName = std::move(renamed);
}

} // namespace

Result<CodeComparison> CodeComparison::of(const MeasuredSide& base, const MeasuredSide& changed,
                                          std::optional<double> thresholdPercent, Task& task)
{
    OPLENS_LET(before, base.costsOfCode(task));
    OPLENS_LET(after, changed.costsOfCode(task));
    if (before.weights.empty() || after.weights.empty() || (before.byName.empty() && after.byName.empty()))
        return CodeComparison();
    // Where only one run recorded stacks, its functions are not new.
    const auto isFunction = [](const auto& entry) { return withoutLine(entry.first) != entry.first; };
    if (std::ranges::none_of(before.byName, isFunction) || std::ranges::none_of(after.byName, isFunction)) {
        std::erase_if(before.byName, isFunction);
        std::erase_if(after.byName, isFunction);
    }
    followMoves(before, after);
    return CodeComparison{std::make_shared<const Table>(changeTable(before, after, Measure::Self, thresholdPercent))};
}

QString CodeComparison::growthIn(const StepComparison& steps) const
{
    constexpr std::size_t mostNamed = 2;
    const auto& of = tables::changes;
    const StepChange& step = steps.typical();
    if (!table || steps.verdict() != Verdict::Slower)
        return {};
    const Nanos growth = std::max(step.changed.mean.value_or(0) - step.base.mean.value_or(0), step.delta().value_or(0));
    std::vector<TableRow> grown;
    for (const TableRow& row : table->rows()) {
        const bool isReal =
            row[of.verdict].text() == nameOf(Verdict::Slower) || row[of.verdict].text() == nameOf(Verdict::New);
        if (isReal && 3 * row.integer(of.delta) > growth)
            grown.push_back(row);
    }
    // Its callers have grown by as much, but by a smaller part of their time.
    std::ranges::stable_sort(grown, std::greater(), [&](const TableRow& row) {
        return std::lround(5 * row.real(of.delta) / std::max(row.real(of.changed), 1.0));
    });
    QStringList sentences;
    for (const TableRow& row : std::span(grown).first(std::min(grown.size(), mostNamed))) {
        const QString name = row.text(of.name).left(120);
        sentences
            << (row.integer(of.base) == 0
                    ? Tr::tr("%1 is new, and takes %2 a step.").arg(name, row.shown(of.changed))
                    : Tr::tr("%1 grew from %2 to %3 a step.").arg(name, row.shown(of.base), row.shown(of.changed)));
    }
    return sentencesOf(sentences);
}

} // namespace oplens::compare
