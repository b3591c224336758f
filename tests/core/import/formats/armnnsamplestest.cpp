#include "core/import/formats/armnn/messages.h"
#include "core/live/recordings/recording.h"
#include "tests/support/samples.h"

#include <QJsonObject>

namespace oplens::test {

/// Compares each capture among the samples with its expected file.
class ArmNnSamplesTest : public QObject {
    Q_OBJECT

    struct Counts {
        QJsonObject packets;
        QJsonObject messages;
        armnn::Metadata metadata;
        armnn::TimelineLayout layout;
        std::optional<Interval> time;

        static void count(QJsonObject& counts, const char* name) { counts[name] = counts[name].toInt() + 1; }
        void operator()(const armnn::LabelMessage&) { count(messages, "label"); }
        void operator()(const armnn::EntityMessage&) { count(messages, "entity"); }
        void operator()(const armnn::EventClassMessage&) { count(messages, "event_class"); }
        void operator()(const armnn::LinkMessage&) { count(messages, "relationship"); }
        void operator()(const armnn::EventMessage& event)
        {
            count(messages, "event");
            extend(time, {static_cast<Nanos>(event.time), static_cast<Nanos>(event.time)});
        }

        Status add(const Packet& packet)
        {
            static const std::map<std::uint32_t, const char*> names{{0, "stream_metadata"},
                                                                    {0x00020000, "counter_directory"},
                                                                    {0x00040000, "counter_selection"},
                                                                    {0x04000000, "timeline_directory"},
                                                                    {0x04010000, "timeline_messages"},
                                                                    {0x0C000000, "counter_capture"}};
            count(packets, names.at(packet.header));
            if (packet.header == armnn::StreamMetadata)
                metadata = armnn::Metadata::parse(packet.body).value();
            if (packet.header == armnn::TimelineDirectory)
                layout = armnn::TimelineLayout::parse(packet.body).value();
            if (packet.header == armnn::TimelineMessages)
                armnn::forEachMessage(packet.body, layout, std::ref(*this));
            return {};
        }
    };

    static void addCaptures()
    {
        QTest::addColumn<QJsonObject>("expected");
        QTest::addColumn<QString>("path");
        for (const QString name : {"socket_two_networks", "socket_late_activate", "socket_toggle", "file_only_conv",
                                   "socket_conv", "socket_stalled"}) {
            const QString capture = "armnn/" + name + ".bin";
            QTest::newRow(qPrintable(capture))
                << readJson(sample("armnn/expected/" + name + ".json")) << sample(capture);
        }
    }

    static QString figure(const QJsonValue& value) { return value.isNull() ? "-" : value.toVariant().toString(); }

    /// What the expected file says of each layer, by GUID.
    static QMap<QString, QString> expectedLayers(const QJsonObject& expected)
    {
        QMap<QString, QString> layers;
        for (int number = 0; const QJsonValue network : expected["networks"].toArray()) {
            QMap<int, QString> names;
            QMap<int, QStringList> inputs;
            for (const QJsonValue layer : network[u"layers"].toArray())
                names[layer[u"guid"].toInt()] = layer[u"name"].toString();
            for (const QJsonValue connection : network[u"connections"].toArray())
                inputs[connection[1].toInt()] << names[connection[0].toInt()];
            ++number;
            for (const QJsonValue layer : network[u"layers"].toArray()) {
                layers[figure(layer[u"guid"])] =
                    QStringList{layer[u"name"].toString(),        QString::number(number),
                                layer[u"backends"][0].toString(), inputs[layer[u"guid"].toInt()].join(", "),
                                figure(layer[u"executions"]),     figure(layer[u"total_ns"]),
                                figure(layer[u"min_ns"]),         figure(layer[u"max_ns"])}
                        .join('|');
            }
        }
        return layers;
    }

    Sandbox m_sandbox;

private slots:
    void init() { NEED_SAMPLE(QTest::currentDataTag()); }

    void packetsAndMessages_data() { addCaptures(); }
    void packetsAndMessages()
    {
        QFETCH(QJsonObject, expected);
        QFETCH(QString, path);
        Counts counts;
        Task task;
        const auto visit = [&counts](const Packet& packet, const PacketRole&) { return counts.add(packet); };
        QVERIFY(live::RecordingReader::open(m_sandbox.services().connections, {path}, visit).value()->readToEnd(task));
        QCOMPARE(counts.packets, expected["packets"].toObject());
        QCOMPARE(counts.messages, expected["timeline_messages"].toObject());
        QCOMPARE(counts.time, Interval(expected["first_event_ns"].toInteger(), expected["last_event_ns"].toInteger()));
        const QJsonValue metadata = expected["metadata"];
        QCOMPARE(counts.metadata.pid, metadata[u"pid"].toInteger());
        QCOMPARE(counts.metadata.process, metadata[u"process_name"].toString());
        QCOMPARE(counts.metadata.software, metadata[u"software_version"].toString());
        QCOMPARE(counts.layout.threadBytes, expected.value("timeline_header")[u"thread_id_bytes"].toInt());

        const bool lostPackets = path.contains("stalled");
        QCOMPARE(m_sandbox.warnings(path), lostPackets                               ? "lost_packets×1"
                                           : expected["structure_replayed"].toBool() ? "replayed_structure×1"
                                                                                     : "");
    }

    void counters_data() { addCaptures(); }
    void counters()
    {
        QFETCH(QJsonObject, expected);
        QFETCH(QString, path);
        QStringList rows;
        for (const QJsonValue counter : expected["counters"].toArray()) {
            QStringList cells;
            for (const char* key : {"name", "description", "units", "samples", "last_value", "sum"})
                cells << figure(counter[QLatin1String(key)]);
            if (counter[u"samples"] == 0) // Nothing was sampled, so the total is unknown and not 0.
                cells.last() = "-";
            rows << cells.join(' ');
        }
        QCOMPARE(m_sandbox.rows(path, "counters", "name,description,unit,samples,last,total"), rows.join(" | "));
    }

    void inferences_data() { addCaptures(); }
    void inferences()
    {
        QFETCH(QJsonObject, expected);
        QFETCH(QString, path);
        for (int number = 0; const QJsonValue network : expected["networks"].toArray()) {
            QStringList rows;
            for (const QJsonValue inference : network[u"inferences"].toArray()) {
                const qint64 start = inference[u"start_ns"].toInteger();
                rows << QString("%1 %2 mock / Thread %3")
                            .arg(start)
                            .arg(inference[u"end_ns"].toInteger() - start)
                            .arg(inference[u"thread_id"].toInteger());
            }
            const Query ofNetwork{.filters = {*Filter::parse(QString("name=Network %1").arg(++number))}};
            QCOMPARE(m_sandbox.rows(path, "slices", "start_ns,duration_ns,track", ofNetwork)
                         .replace(QRegularExpression(R"(\S+ \(\d+\))"), "mock"),
                     rows.join(" | "));
        }
        QCOMPARE(m_sandbox.rows(path, "summary", "steps"), figure(expected["inference_count"]));
    }

    void layers_data() { addCaptures(); }
    void layers()
    {
        QFETCH(QJsonObject, expected);
        QFETCH(QString, path);
        Task task;
        const auto trace = m_sandbox.open(path).value()->rank(0, task).value()->trace;
        QMap<QString, std::pair<QString, std::vector<Nanos>>> found;
        trace->forEachSlice([&](SliceId slice) {
            if (const auto arguments = trace->arguments(slice).value(); !arguments.empty()) {
                auto& [description, durations] = found[arguments[1].value];
                description = QStringList{toQString(trace->name(slice)), arguments[0].value, arguments[2].value,
                                          arguments[3].value}
                                  .join('|');
                durations.push_back(trace->duration(slice));
            }
        });
        QMap<QString, QString> layers;
        for (const auto& [guid, layer] : found.asKeyValueRange()) {
            const auto& durations = layer.second;
            layers[guid] = layer.first
                         + QString("|%1|%2|%3|%4")
                               .arg(durations.size())
                               .arg(std::reduce(durations.begin(), durations.end()))
                               .arg(std::ranges::min(durations))
                               .arg(std::ranges::max(durations));
        }
        QCOMPARE(layers.values(), expectedLayers(expected).values());
        QCOMPARE(layers.keys(), expectedLayers(expected).keys());
    }
};

static const Suite<ArmNnSamplesTest> armNnSamplesSuite;

} // namespace oplens::test

#include "armnnsamplestest.moc"
