#include "core/model/run.h"

#include <QFileInfo>

namespace oplens {

Status Run::checkNotReplacedBy(const QString& output) const
{
    const QFileInfo target(output);
    const auto isTarget = [&target](const QString& file) { return QFileInfo(file) == target; };
    const auto holdsTarget = [&](const RankSource& rank) { return std::ranges::any_of(rank.files, isTarget); };
    if (target.exists() && (isTarget(location.section('#', 0, 0)) || std::ranges::any_of(ranks, holdsTarget)))
        return fail(ErrorCode::CannotWrite,
                    Tr::tr("%1 is part of the profile, and Oplens never overwrites a profile.").arg(output));
    return {};
}

} // namespace oplens
