#include "core/base/names.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace oplens {
namespace {

qsizetype editDistance(const QString& from, const QString& to)
{
    QList<qsizetype> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const QChar letter : from) {
        qsizetype diagonal = row[0]++;
        for (qsizetype i = 1; i < row.size(); ++i) {
            const qsizetype replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

} // namespace

tl::unexpected<Error> unknownName(const QString& complaint, const QString& name, const QStringList& known)
{
    const QString typed = name.toLower();
    QStringList nearest = known;
    nearest.removeIf([&](const QString& candidate) {
        return !candidate.contains(typed) && editDistance(typed, candidate) > std::max<qsizetype>(2, typed.size() / 3);
    });
    std::ranges::stable_sort(nearest, {}, [&](const QString& candidate) { return editDistance(typed, candidate); });
    if (nearest.isEmpty())
        return fail(ErrorCode::WrongCall, Tr::tr("%1 Choose from: %2.").arg(complaint, known.join(", ")));
    return fail(ErrorCode::WrongCall, Tr::tr("%1 Did you mean: %2?").arg(complaint, nearest.mid(0, 3).join(", ")));
}

} // namespace oplens
