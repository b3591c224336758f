#include "core/import/formats/wholefile.h"

#include "core/base/bytesource.h"
#include "core/import/formats/limits.h"

namespace oplens {

Result<std::string> readWholeFile(const QString& path, const LoadOptions& options, Warnings& warnings, Task& task)
{
    constexpr std::int64_t stepBytes = 1 << 20;
    const StoredBytes file(path);
    OPLENS_TRY(checkMemory(path, file.size(), 1, options.memoryBudget));
    OPLENS_LET(source, file.open());
    std::string content;
    content.reserve(static_cast<std::size_t>(file.size() + stepBytes));
    for (bool hasMore = true; hasMore;) {
        OPLENS_TRY(task.check());
        OPLENS_TRY(checkMemory(path, std::ssize(content), 1, options.memoryBudget));
        const auto appended = source->appendTo(content, stepBytes);
        if (!appended && (content.empty() || appended.error().code == ErrorCode::TooLarge))
            return fail(appended.error());
        if (!appended)
            warnings.add(WarningKind::DamagedCompression, appended.error().message);
        hasMore = appended.value_or(false);
    }
    return content;
}

} // namespace oplens
