#include "core/import/dialects/pytorch/kinetorun.h"

#include "core/base/units.h"

#include <QJsonArray>
#include <QJsonObject>

namespace oplens::traceevent {
namespace {

/// ROCm can leave the name empty. Only two models have the architecture gfx942 with 304 compute units.
QString modelOf(const QJsonObject& properties)
{
    QString name = properties["name"].toString().trimmed();
    const qint64 gibibytes = (properties["totalGlobalMem"].toInteger() + (1 << 29)) >> 30;
    if (!name.isEmpty() || properties["computeMajor"] != 9 || properties["computeMinor"] != 4
        || properties["numSms"] != 304)
        return name;
    return gibibytes == 192 ? "AMD Instinct MI300X" : gibibytes == 256 ? "AMD Instinct MI325X" : "";
}

QString deviceModels(const Envelope& envelope)
{
    QStringList models; // The list has every device of the machine, used or not.
    for (const auto& device : envelope.value("deviceProperties").toArray()) {
        const QJsonObject properties = device.toObject();
        const qint64 memory = properties["totalGlobalMem"].toInteger();
        QStringList parts{modelOf(properties), memory > 0 ? formatBytes(memory) : QString()};
        parts.removeAll(QString());
        if (!parts.isEmpty())
            models << parts.join(", ");
    }
    models.removeDuplicates();
    return models.join("; ");
}

Phrase recordingOptions(const Envelope& envelope)
{
    Phrase options;
    for (const auto& [key, title] :
         {std::pair("record_shapes", Tr::tr("shapes")), std::pair("with_stack", Tr::tr("stacks")),
          std::pair("profile_memory", Tr::tr("memory"))}) {
        if (envelope.value(key).toVariant().toBool())
            options += options.isEmpty() ? title : Phrase(", %1").arg(title);
    }
    return options;
}

std::vector<HostGroup> glooGroupsOf(const QJsonValue& job)
{
    std::vector<HostGroup> groups;
    for (const auto& group : job[u"pg_config"].toArray()) {
        if (group[u"backend_config"].toString().contains("gloo"))
            groups.push_back({group[u"pg_name"].toString().toStdString(), group[u"pg_size"].toInt()});
    }
    return groups.size() > 1 ? groups : std::vector<HostGroup>();
}

} // namespace

void describeKinetoRun(Rank& rank, const Envelope& envelope)
{
    const QJsonValue job = envelope.value("distributedInfo");
    rank.recordedId = envelope.rank();
    rank.hardware = deviceModels(envelope);
    rank.worldSize = job[u"world_size"].toVariant().toInt();
    QStringList groupSizes;
    for (const auto& [name, size] : rank.attachments[hostGroups] = glooGroupsOf(job))
        groupSizes << toQString(name) + ": " + QString::number(size);

    // They replace those of an earlier file, and those that the events gave are kept.
    std::vector<RunDetail> details{
        {QT_TRANSLATE_NOOP("Tr", "Hardware"), rank.hardware},
        {QT_TRANSLATE_NOOP("Tr", "Host"), envelope.value("host_name").toString()},
        {QT_TRANSLATE_NOOP("Tr", "World size"), job[u"world_size"].toVariant().toString()},
        {QT_TRANSLATE_NOOP("Tr", "Backend"), job[u"backend"].toString()},
        {QT_TRANSLATE_NOOP("Tr", "Gloo group sizes"), groupSizes.join(", ")},
        {QT_TRANSLATE_NOOP("Tr", "Recorded with"), recordingOptions(envelope)},
    };
    for (const RunDetail& known : rank.details) {
        if (std::ranges::find(details, known.title, &RunDetail::title) == details.end())
            details.push_back(known);
    }
    std::erase_if(details, [](const RunDetail& detail) { return detail.value.isEmpty(); });
    rank.details = std::move(details);
}

} // namespace oplens::traceevent
