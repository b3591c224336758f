#include "core/import/formats/xla/planenames.h"

#include "core/base/units.h"
#include "core/import/formats/xla/protofields.h"

#include <QLocale>

#include <bit>

namespace oplens::xla {

PlaneNames::Stat PlaneNames::statOf(std::string_view message) const
{
    const auto nameOf = [this](std::uint64_t id) {
        const auto found = stats.find(id);
        return found == stats.end() ? '#' + std::to_string(id) : found->second;
    };
    std::uint64_t id = 0;
    std::string value;
    forEachField(message, [&](const ProtoField& field) {
        if (field.number == 1)
            id = field.integer;
        else if (field.number == 2)
            value = QString::number(std::bit_cast<double>(field.integer), 'g', QLocale::FloatingPointShortest)
                        .toStdString();
        else if (field.number == 3)
            value = std::to_string(field.integer);
        else if (field.number == 4)
            value = std::to_string(field.signedInteger());
        else if (field.number == 5)
            value = field.bytes;
        else if (field.number == 7)
            value = nameOf(field.integer);
        else
            value = '(' + formatBytes(std::ssize(field.bytes)).toStdString() + ')';
    });
    return {nameOf(id), std::move(value)};
}

Result<std::vector<Argument>> XSpaceArguments::argumentsAt(std::int64_t offset) const
{
    if (m_file.hasChanged())
        return fail(
            ErrorCode::BadInput,
            Tr::tr("%1 was changed or removed after it was opened. Reload it to see arguments.").arg(m_file.name()));
    std::vector<Argument> arguments;
    const auto after = m_planes.upper_bound(offset);
    if (after == m_planes.begin())
        return arguments;
    const PlaneNames& names = std::prev(after)->second;

    constexpr std::size_t longestEvent = 256 << 10;
    OPLENS_LET(source, m_file.open());
    OPLENS_TRY(source->skip(offset));
    std::string bytes(1, 4 << 3 | 2); // The tag of a line's events.
    if (const auto appended = source->appendTo(bytes, longestEvent); !appended && bytes.size() == 1)
        return fail(appended.error());
    std::optional<std::string_view> event;
    forEachField(bytes, [&](const ProtoField& field) { event = event.value_or(field.bytes); });

    const auto add = [&](const PlaneNames::Stat& stat) {
        arguments.push_back({toQString(stat.name), toQString(stat.value)});
    };
    forEachField(event.value_or(""), [&](const ProtoField& field) {
        if (field.number == 4)
            add(names.statOf(field.bytes));
    });
    if (const auto type = names.events.find(fieldOf(event.value_or(""), 1).integer); type != names.events.end())
        std::ranges::for_each(type->second.stats, add);
    return arguments;
}

} // namespace oplens::xla
