#include "core/import/formats/armnn/directories.h"

#include "core/base/text.h"
#include "core/import/formats/armnn/wire.h"

#include <cmath>

namespace oplens::armnn {
namespace {

tl::unexpected<Error> because(const QString& cause)
{
    return fail(ErrorCode::BadInput, cause);
}

/// Follows the offsets of a counter directory, each of which counts from the table or record that holds it.
class DirectoryReader {
public:
    explicit DirectoryReader(std::string_view body)
        : m_body(body)
    {
    }

    Result<std::vector<CounterInfo>> read()
    {
        constexpr std::size_t categoriesAt = 16; // After the devices and the counter sets.
        Fields head(m_body, categoriesAt);
        const std::size_t count = head.take<std::uint32_t>() >> 16;
        for (const std::size_t record : recordsOfTable(head.take<std::uint32_t>(), count))
            readCategory(record);
        if (m_isDamaged || head.hasOverrun())
            return because(Tr::tr("the counter directory is malformed: an offset or a count leads out of its packet"));
        return std::move(m_counters);
    }

private:
    std::vector<std::size_t> recordsOfTable(std::size_t table, std::size_t count)
    {
        std::vector<std::size_t> records;
        for (Fields offsets(m_body, table); records.size() < count && !m_isDamaged; m_isDamaged |= offsets.hasOverrun())
            records.push_back(table + offsets.take<std::uint32_t>());
        return records;
    }

    QString textAt(std::size_t position)
    {
        Fields fields(m_body, position);
        QString text = toQString(fields.takeText());
        m_isDamaged |= fields.hasOverrun();
        return text;
    }

    void readCategory(std::size_t record)
    {
        Fields fields(m_body, record);
        const std::size_t count = fields.take<std::uint32_t>() >> 16;
        const std::size_t table = record + fields.take<std::uint32_t>();
        const QString name = textAt(record + fields.take<std::uint32_t>());
        m_isDamaged |= fields.hasOverrun();
        for (const std::size_t counter : recordsOfTable(table, count))
            readCounter(counter, name);
    }

    void readCounter(std::size_t record, const QString& category)
    {
        constexpr std::size_t uidCount = 1 << 16;
        Fields fields(m_body, record);
        const int firstUid = fields.take<std::uint16_t>();
        const int lastUid = std::max<int>(fields.take<std::uint16_t>(), firstUid);
        fields.take<std::uint32_t>(); // Its counter set and device.
        CounterInfo counter{.category = category, .name = {}, .description = {}, .unit = {}};
        counter.isIncrease = fields.take<std::uint32_t>() >> 16 == 0;
        counter.multiplier = fields.take<double>();
        const QString name = textAt(record + fields.take<std::uint32_t>());
        counter.description = textAt(record + fields.take<std::uint32_t>());
        if (const std::size_t unit = fields.take<std::uint32_t>(); unit != 0)
            counter.unit = textAt(record + unit);
        m_isDamaged |= fields.hasOverrun() || !std::isfinite(counter.multiplier * 0x1p64);

        for (int uid = firstUid; uid <= lastUid && !m_isDamaged; ++uid) {
            counter.uid = static_cast<std::uint16_t>(uid);
            counter.name = firstUid == lastUid ? name : QString("%1 [%2]").arg(name, QString::number(uid - firstUid));
            m_counters.push_back(counter);
            m_isDamaged = m_counters.size() > uidCount;
        }
    }

    std::string_view m_body;
    std::vector<CounterInfo> m_counters;
    bool m_isDamaged = false;
};

} // namespace

Result<Metadata> Metadata::parse(std::string_view body)
{
    constexpr std::size_t pidAt = 12;
    if (body.starts_with(std::string(streamMagic.rbegin(), streamMagic.rend())))
        return because(Tr::tr("the stream is big-endian, which is not supported"));
    if (!body.starts_with(streamMagic))
        return because(Tr::tr("the stream metadata is malformed: it lacks Arm NN's magic number"));

    Fields fields(body, pidAt);
    bool isInside = true;
    const auto takeText = [&] {
        const std::size_t offset = fields.take<std::uint32_t>();
        isInside &= offset <= body.size();
        return isInside && offset != 0 ? toQString(beforeFirst(body.substr(offset), '\0')) : QString();
    };
    Metadata metadata;
    metadata.pid = fields.take<std::uint32_t>();
    takeText(); // Always "ArmNN".
    metadata.hardware = takeText();
    metadata.software = takeText();
    metadata.process = takeText();
    if (!isInside || fields.hasOverrun())
        return because(Tr::tr("the stream metadata is malformed: an offset leads out of its packet"));
    return metadata;
}

Result<std::vector<CounterInfo>> parseCounterDirectory(std::string_view body)
{
    return DirectoryReader(body).read();
}

Result<TimelineLayout> TimelineLayout::parse(std::string_view body)
{
    constexpr std::array<std::string_view, 5> knownTypes{"ps", "p", "pp", "Ipppp", "@tp"};
    Fields fields(body, 1); // After the version.
    const TimelineLayout layout{fields.take<std::uint8_t>(), fields.take<std::uint8_t>()};
    if ((layout.guidBytes != 4 && layout.guidBytes != 8) || (layout.threadBytes != 4 && layout.threadBytes != 8))
        return because(Tr::tr("the timeline directory is malformed: it gives fields of %1 and %2 bytes, not of 4 or 8")
                           .arg(layout.guidBytes)
                           .arg(layout.threadBytes));

    for (auto left = fields.take<std::uint32_t>(); left > 0; --left) {
        const auto id = fields.take<std::uint32_t>();
        const std::string_view name = fields.takeText();
        fields.takeText(); // Its display name.
        const std::string_view types = fields.takeText();
        if (fields.hasOverrun())
            return because(Tr::tr("the timeline directory is malformed: it ends within a declaration"));
        if (id < knownTypes.size() && types != knownTypes[id])
            return because(Tr::tr("the timeline message %1 has the field types \"%2\", not \"%3\": this release of Arm "
                                  "NN is not supported")
                               .arg(toQString(name), toQString(types), toQString(knownTypes[id])));
        fields.takeText(); // The names of its fields. Arm NN cuts the very last one short.
    }
    return layout;
}

} // namespace oplens::armnn
