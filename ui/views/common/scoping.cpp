#include "ui/views/common/scoping.h"

namespace oplens {

QString wholeRunNote(const Scope& scope)
{
    return scope.isWholeRun() ? QString() : Tr::tr("This covers the whole run, whichever part of it is selected.");
}

} // namespace oplens
