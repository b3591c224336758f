#include "core/analysis/replay/target.h"

#include "core/analysis/replay/portion.h"
#include "core/base/decimal.h"

namespace oplens::replay {
namespace {

const QStringList& targetKindNames()
{
    static const QStringList names{"class", "kernel", "operator",  "module",  "cause",    "name",
                                   "gpu",   "host",   "straggler", "overlap", "launches", "roof"};
    return names;
}

} // namespace

QString Target::text() const
{
    return hasName() ? targetKindNames()[kind] + ':' + name : targetKindNames()[kind];
}

QString NamedChange::text() const
{
    return target.isSaving() && factor == 0 ? target.text() : target.text() + '=' + QString::number(factor);
}

Result<NamedChange> NamedChange::parse(const QString& text)
{
    const qsizetype equals = text.lastIndexOf('=');
    const QString what = equals < 0 ? text : text.first(equals);
    const qsizetype kind = targetKindNames().indexOf(what.section(':', 0, 0));
    const Target target{static_cast<Target::Kind>(kind), what.section(':', 1)};
    if (kind < 0 || (target.hasName() ? target.name.isEmpty() : what.contains(':')))
        return fail(ErrorCode::WrongCall,
                    Tr::tr("The change \"%1\" must begin with one of: %2.").arg(text, Target::forms));
    if (equals < 0 && target.isSaving())
        return NamedChange{target, 0};
    const auto factor = equals < 0 ? std::nullopt : parseReal(text.sliced(equals + 1).trimmed().toStdString());
    if (!factor || *factor < 0 || *factor > Change::largestFactor)
        return fail(ErrorCode::WrongCall,
                    Tr::tr("The change \"%1\" must end with = and a factor from 0 to a million, such as =0.5 for half "
                           "the time.")
                        .arg(text));
    return NamedChange{target, *factor};
}

} // namespace oplens::replay
