#pragma once

#include "core/base/result.h"
#include "core/model/warnings.h"

namespace oplens::mindspore {

/// Calls `read()` at each row of a CsvReader, or `read(line)` for a LineReader. It must keep nothing of a row once the
/// reader's status is bad. Such a row costs only itself and a warning, unless most rows are bad or there is nowhere to
/// warn: then the first fault is the file's.
template <typename Reader, typename Read>
Status readRows(Reader& reader, Warnings* warnings, Read read)
{
    std::optional<Error> firstFault;
    std::int64_t good = 0;
    std::int64_t bad = 0;
    while (true) {
        const auto row = reader.next();
        if constexpr (std::is_invocable_v<Read>) {
            if (row)
                read();
        } else if (row) {
            read(*row);
        }
        if (row && reader.status()) {
            ++good;
            continue;
        }
        const auto fault = warnings ? reader.takeRejection() : std::nullopt;
        if (!fault)
            break;
        if (bad++ == 0)
            firstFault = fault;
    }
    OPLENS_TRY(reader.status());
    if (bad > good)
        return fail(*firstFault);
    if (bad > 0)
        warnings->add(WarningKind::SkippedRow, firstFault->message, bad);
    return {};
}

} // namespace oplens::mindspore
