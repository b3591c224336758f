#include "core/import/formats/armnn/structure.h"

#include <QStringList>

namespace oplens::armnn {

void Structure::describeNetwork(Guid network, Guid link)
{
    m_networks[network].describedAt = link;
    numberOf(network);
}

int Structure::numberOf(Guid network)
{
    int& number = m_networks[network].number;
    return number = number == 0 ? ++m_numbersGiven : number;
}

void Structure::addLayer(Guid network, Guid layer)
{
    m_layers[layer].network = network;
    numberOf(network);
}

bool Structure::addWorkload(Guid layer, Guid workload)
{
    Layer& parent = m_layers[layer];
    std::optional<Guid>& owner = m_workloads[workload].layer;
    const bool isShared = owner && owner != layer;
    if (Network* network = parent.network ? &m_networks[*parent.network] : nullptr;
        network && (isShared || workload < network->describedAt)) {
        if (std::ranges::count(network->replayedLayers, layer) == 0)
            network->replayedLayers.push_back(layer);
        network->replayedWorkloads.insert(workload);
        network->hasSharedWorkloads |= isShared;
        m_needsPairing = true;
        owner = owner.value_or(layer);
        return false;
    }
    if (owner)
        return false;
    owner = layer;
    const bool isRenewed = !parent.workloads.empty();
    forgetOldWorkloads(parent);
    parent.workloads.push_back(workload);
    return isRenewed;
}

void Structure::forgetOldWorkloads(Layer& layer)
{
    constexpr std::size_t mostKept = 1024; // Half of it is still more than there could be inferences at once.
    if (layer.workloads.size() < mostKept)
        return;
    const auto older = layer.workloads.begin() + mostKept / 2;
    for (auto workload = layer.workloads.begin(); workload != older; ++workload)
        m_workloads.erase(*workload);
    layer.workloads.erase(layer.workloads.begin(), older);
}

void Structure::pairReplayedLinks()
{
    if (!std::exchange(m_needsPairing, false))
        return;
    m_replay = Replay::Sound;
    for (const auto& [guid, network] : m_networks) {
        const std::size_t layers = network.replayedLayers.size();
        if (!network.hasSharedWorkloads && network.replayedWorkloads.size() <= layers)
            continue;
        const bool pairsUp = network.wasLoadSeen || network.replayedWorkloads.size() == layers;
        m_replay = std::max(m_replay, pairsUp ? Replay::Repaired : Replay::Guessed);
        if (network.wasLoadSeen)
            continue;
        // Workloads are made in the order of their layers.
        for (std::size_t place = 0; const Guid workload : network.replayedWorkloads)
            m_workloads[workload].layer =
                place < layers ? std::optional(network.replayedLayers[place++]) : std::nullopt;
    }
}

Structure::Workload Structure::resolved(Guid workload)
{
    pairReplayedLinks();
    const auto known = m_workloads.find(workload);
    return known == m_workloads.end() ? Workload() : known->second;
}

Structure::Replay Structure::replay()
{
    pairReplayedLinks();
    return m_replay;
}

std::vector<Argument> Structure::argumentsOf(Guid layer, std::string_view backend)
{
    const Layer& own = m_layers[layer];
    QStringList inputs;
    for (const Guid input : own.inputs)
        inputs << m_layers[input].name;
    return {{"network", own.network ? QString::number(numberOf(*own.network)) : QString()},
            {"guid", QString::number(layer)},
            {"backendId", toQString(backend)},
            {"inputs", inputs.join(", ")}};
}

} // namespace oplens::armnn
