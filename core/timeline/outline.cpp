#include "core/timeline/outline.h"

#include <QHash>

namespace oplens {
namespace {

using IndexBand = TimelineIndex::Band;

class Outliner {
public:
    Outliner(const Rank& rank, std::span<const DeviceTracks> devices, Outline& outline)
        : m_rank(rank)
        , m_catalogue(rank.trace->catalogue())
        , m_devices(devices)
        , m_items(outline.items)
        , m_groups(outline.groups)
        , m_mainThread(outline.mainThread)
    {
    }

    void run()
    {
        addBands();
        findMainThread();
        moveFramesToHost();
        for (std::size_t item = 0; item < m_items.size(); ++item) {
            m_items[item].explainsGaps = item == m_mainThread || runsBackward(m_items[item]);
            m_items[item].title = titleOf(*m_items[item].band, titleOfTrack(item));
        }
        preferFrames();
        hideBookkeeping();
        for (const DeviceTracks& device : m_devices)
            addDevice(device);
        std::ranges::stable_sort(m_groups, {}, [](const Outline::Group& group) { return !group.hasWork; });
        for (std::size_t group = 0; group < m_groups.size(); ++group) {
            std::ranges::stable_sort(m_groups[group].items, {}, [this](std::size_t item) { return orderOf(item); });
            for (const std::size_t place : m_groups[group].items) {
                Outline::Item& item = m_items[place];
                item.group = group;
                // Whatever else a device has, such as modules or waits, must not push its streams out of sight.
                item.startsFolded |=
                    m_groups[group].hasWork && !item.isStream() && place != m_mainThread && item.lanes.size() > 2;
            }
        }
    }

private:
    QString unique(const QString& key) { return ++m_uses[key] == 1 ? key : key + ' ' + QString::number(m_uses[key]); }

    /// The number in a name that a reader made up, such as "Thread 7".
    static QString numberIn(const QString& name)
    {
        static const QRegularExpression numbered(R"(^(?:Process|Thread|[Ss]tream) (\d+)\s*$)");
        return numbered.match(name).captured(1);
    }

    QString recordedName(const IndexBand& band) const
    {
        return m_catalogue.worded(band.series ? m_catalogue.counters[band.source].name
                                              : m_catalogue.tracks[band.source].name);
    }

    static QString titleOf(const IndexBand& band, const QString& track)
    {
        return band.kind == IndexBand::Frames   ? Tr::tr("Python · %1").arg(track)
             : band.kind == IndexBand::Instants ? Tr::tr("Instants · %1").arg(track)
             : band.kind == IndexBand::Ranges   ? Tr::tr("Ranges · %1").arg(track)
                                                : Phrase(track);
    }

    const DeviceTracks* deviceOf(const IndexBand& band) const
    {
        const auto device =
            std::ranges::find_if(m_devices, [&](const DeviceTracks& own) { return own.streams.contains(band.source); });
        return band.series || device == m_devices.end() ? nullptr : &*device;
    }

    void addBands()
    {
        for (const IndexBand& band : m_rank.trace->derived<TimelineIndex>().bands()) {
            if (m_items.empty() || m_items.back().band->process != band.process) {
                const QString name = m_catalogue.worded(m_catalogue.processes[band.process].name);
                m_groups.push_back({unique(QString(name).remove('\n')), name});
            }
            const DeviceTracks* device = deviceOf(band);
            m_groups.back().items.push_back(m_items.size());
            m_groups.back().hasWork |= device != nullptr;
            m_items.push_back({.key = unique(m_groups.back().key + '\n' + titleOf(band, recordedName(band))),
                               .title = {},
                               .lanes = band.lanes,
                               .band = &band,
                               .series = band.series ? &*band.series : nullptr,
                               .device = band.kind == IndexBand::Slices ? device : nullptr,
                               .startsFolded = band.kind == IndexBand::Frames,
                               .startsHidden = band.kind == IndexBand::Ranges && device && device->queue});
        }
    }

    /// Whether one of the first outermost slices passes.
    template <typename Test>
    bool beginsWith(const Outline::Item& item, Test test) const
    {
        constexpr std::size_t enough = 100;
        if (!item.is(IndexBand::Slices))
            return false;
        const auto bars = item.lanes[0].bars();
        return std::ranges::any_of(bars.first(std::min(bars.size(), enough)),
                                   [&](const Bar& bar) { return test(m_catalogue.labels[bar.label]); });
    }

    bool marksSteps(const Outline::Item& item) const
    {
        return !item.device && beginsWith(item, [](const Label& label) {
            return label.kind == SliceKind::Step || label.kind == SliceKind::ServingStep;
        });
    }

    bool runsBackward(const Outline::Item& item) const
    {
        return !item.device && beginsWith(item, [](const Label& label) { return label.role == SliceRole::Backward; });
    }

    void findMainThread()
    {
        std::pair<bool, std::size_t> best;
        for (std::size_t item = 0; item < m_items.size(); ++item) {
            if (!beginsWith(m_items[item], [](const Label& label) { return layerOf(label.kind) == Layer::Host; }))
                continue;
            std::pair<bool, std::size_t> own{marksSteps(m_items[item]), 0};
            for (const Lane& lane : m_items[item].lanes)
                own.second += lane.bars().size();
            if (own > std::exchange(best, std::max(best, own)))
                m_mainThread = item;
        }
    }

    QString titleOfTrack(std::size_t place) const
    {
        const Outline::Item& item = m_items[place];
        QString name = recordedName(*item.band);
        if (const DeviceTracks* device = deviceOf(*item.band)) {
            const QString number = numberIn(m_catalogue.tracks[item.band->source].name);
            if (number.isEmpty() || m_rank.device == DeviceType::Cpu)
                return name;
            const std::array holds{Tr::tr("Stream %1 · compute"), Tr::tr("Stream %1 · collectives"),
                                   Tr::tr("Stream %1 · copies")};
            return (item.device ? holds[static_cast<std::size_t>(device->streams.at(item.band->source))]
                                : Tr::tr("Stream %1"))
                .arg(number);
        }
        if (place == m_mainThread)
            return marksSteps(item) ? QString(Tr::tr("Main · %1").arg(name)) : name;
        return item.explainsGaps ? QString(Tr::tr("Backward · %1").arg(name)) : name;
    }

    /// A thread's Python frames hold its operators, and also what it does between them.
    void preferFrames()
    {
        std::map<TrackId, Outline::Item*> threads;
        for (Outline::Item& item : m_items) {
            if (item.explainsGaps)
                threads[item.band->source] = &item;
            else if (item.is(IndexBand::Frames) && threads.contains(item.band->source))
                std::swap(item.explainsGaps, threads[item.band->source]->explainsGaps);
        }
    }

    /// A Python thread whose process the profiler does not know lands in process 0, which is the first device.
    void moveFramesToHost()
    {
        const auto host = std::ranges::find_if(m_groups, [this](const Outline::Group& group) {
            return std::ranges::count(group.items, m_mainThread) > 0;
        });
        for (auto group = m_groups.begin(); host != m_groups.end() && group != m_groups.end(); ++group) {
            if (group == host
                || std::ranges::none_of(group->items, [this](std::size_t item) { return m_items[item].isStream(); }))
                continue;
            const auto frames = std::ranges::stable_partition(
                group->items, [this](std::size_t item) { return !m_items[item].is(IndexBand::Frames); });
            host->items.insert(host->items.end(), frames.begin(), frames.end());
            group->items.erase(frames.begin(), frames.end());
        }
    }

    /// A profiler keeps its own span and marks in processes that hold nothing else.
    void hideBookkeeping()
    {
        const auto isOwnSpan = [this](std::size_t item) {
            return m_items[item].lanes.size() == 1
                && beginsWith(m_items[item], [](const Label& label) { return label.kind == SliceKind::ProfilerSpan; });
        };
        const auto isBookkeeping = [&](const Outline::Group& group) {
            return std::ranges::all_of(group.items, [&](std::size_t item) {
                return m_items[item].is(IndexBand::Instants) || isOwnSpan(item);
            });
        };
        if (!m_rank.trace->has(SliceKind::ProfilerSpan) || std::ranges::all_of(m_groups, isBookkeeping))
            return;
        for (const Outline::Group& group : m_groups) {
            for (const std::size_t item : isBookkeeping(group) ? group.items : std::vector<std::size_t>())
                m_items[item].startsHidden = true;
        }
    }

    void addDevice(const DeviceTracks& device)
    {
        constexpr double leastCoverage = 0.005;
        const auto hasStream = [&](const Outline::Group& group) {
            return std::ranges::any_of(group.items, [&](std::size_t item) { return m_items[item].device == &device; });
        };
        auto group = std::ranges::find_if(m_groups, hasStream);
        if (std::ranges::count_if(m_groups, hasStream) != 1) // It is spread over several processes.
            group = m_groups.insert(group, {unique(device.device->name), device.device->name, nullptr, true});
        group->device = &device;
        if (const QString number = numberIn(device.device->name); !number.isEmpty())
            group->title = deviceName(m_rank.device).toUpper() + ' ' + number;

        const auto add = [&](const char* key, Outline::Item item) {
            item.key = unique(group->key + '\n' + key);
            item.device = &device;
            group->items.push_back(m_items.size());
            m_items.push_back(std::move(item));
        };
        if (device.queue)
            add("(queue)", {.key = {}, .title = Tr::tr("Queue depth"), .series = &*device.queue});
        for (const Projection& projection : device.projections) {
            const std::array titles{Tr::tr("Phases"), Tr::tr("Annotations"), Tr::tr("Modules")};
            add(std::array{"(phases)", "(annotations)", "(modules)"}[projection.aspect],
                {.key = {},
                 .title = titles[projection.aspect],
                 .lanes = projection.lanes,
                 .projection = &projection,

                 .startsHidden = projection.coverage < leastCoverage});
        }
    }

    /// Within its group. The rest is the producer's order.
    int orderOf(std::size_t place) const
    {
        const Outline::Item& item = m_items[place];
        if (!item.band || place == m_mainThread)
            return 0;
        if (item.device)
            return 1 + static_cast<int>(item.device->streams.at(item.band->source));
        return item.is(IndexBand::Slices) ? 4 : item.hasSlices() ? 5 : 6;
    }

    const Rank& m_rank;
    const Catalogue& m_catalogue;
    std::span<const DeviceTracks> m_devices;
    std::vector<Outline::Item>& m_items;
    std::vector<Outline::Group>& m_groups;
    std::optional<std::size_t>& m_mainThread;
    QHash<QString, int> m_uses;
};

} // namespace

Outline::Outline(const Rank& rank, std::span<const DeviceTracks> devices)
{
    Outliner(rank, devices, *this).run();
}

} // namespace oplens
