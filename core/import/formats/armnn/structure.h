#pragma once

#include "core/import/formats/armnn/messages.h"
#include "core/model/segment.h"

#include <map>
#include <set>
#include <unordered_map>

namespace oplens::armnn {

/// A job's networks, their layers, and the workloads that run those.
class Structure {
public:
    struct Layer {
        QString name;
        std::optional<Guid> network;
        std::set<Guid> inputs;
        std::vector<Guid> workloads;
    };
    struct Workload {
        std::optional<Guid> layer;
        std::string_view backend;
    };
    /// What was wrong with a replayed structure, at worst.
    enum class Replay { Sound, Repaired, Guessed };

    /// `link` is the GUID of the message that says so. Workloads that are older than it are replayed.
    void describeNetwork(Guid network, Guid link);
    void sawLoadOf(Guid network) { m_networks[network].wasLoadSeen = true; }
    void addLayer(Guid network, Guid layer);
    /// Returns whether the workload is one for a single inference, as those of inputs and outputs are.
    bool addWorkload(Guid layer, Guid workload);

    bool isNetwork(Guid guid) const { return m_networks.contains(guid); }
    bool isLayer(Guid guid) const { return m_layers.contains(guid); }
    Layer& layer(Guid guid) { return m_layers[guid]; }
    Workload& workload(Guid guid) { return m_workloads[guid]; }
    /// Counts from 1, in order of arrival.
    int numberOf(Guid network);

    /// A workload with the layer that it really belongs to.
    Workload resolved(Guid workload);
    std::vector<Argument> argumentsOf(Guid layer, std::string_view backend);

    Replay replay();
    std::size_t networkCount() const { return m_networks.size(); }
    std::size_t layerCount() const { return m_layers.size(); }

private:
    struct Network {
        int number = 0;
        Guid describedAt = 0;
        bool wasLoadSeen = false;
        // A replay links each of these layers to all of these workloads.
        std::vector<Guid> replayedLayers;
        std::set<Guid> replayedWorkloads;
        bool hasSharedWorkloads = false;
    };

    void forgetOldWorkloads(Layer& layer);
    void pairReplayedLinks();

    std::map<Guid, Network> m_networks;
    std::unordered_map<Guid, Layer> m_layers;
    std::unordered_map<Guid, Workload> m_workloads;
    int m_numbersGiven = 0;
    bool m_needsPairing = false;
    Replay m_replay = Replay::Sound;
};

} // namespace oplens::armnn
