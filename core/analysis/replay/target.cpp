#include "core/analysis/replay/target.h"

#include "core/analysis/replay/portion.h"
#include "core/base/decimal.h"

namespace oplens::replay {
namespace {

const QStringList& targetKindNames()
{
    static const QStringList names{"class", "kernel", "operator", "module", "cause", "host"};
    return names;
}

} // namespace

QString Target::text() const
{
    return kind == Host ? targetKindNames()[kind] : targetKindNames()[kind] + ':' + name;
}

Result<NamedChange> NamedChange::parse(const QString& text)
{
    const qsizetype equals = text.lastIndexOf('=');
    const QString what = equals < 0 ? text : text.first(equals);
    const qsizetype kind = targetKindNames().indexOf(what.section(':', 0, 0));
    const QString name = what.section(':', 1);
    if (kind < 0 || (kind == Target::Host ? what.contains(':') : name.isEmpty()))
        return fail(ErrorCode::WrongCall,
                    Tr::tr("The change \"%1\" must begin with class:NAME, kernel:TEXT, operator:NAME, module:PATH, "
                           "cause:NAME or host.")
                        .arg(text));
    const auto factor = equals < 0 ? std::nullopt : parseReal(text.sliced(equals + 1).trimmed().toStdString());
    if (!factor || *factor < 0 || *factor > Change::largestFactor)
        return fail(ErrorCode::WrongCall,
                    Tr::tr("The change \"%1\" must end with = and a factor from 0 to a million, such as =0.5 for half "
                           "the time.")
                        .arg(text));
    return NamedChange{{static_cast<Target::Kind>(kind), name}, *factor};
}

} // namespace oplens::replay
