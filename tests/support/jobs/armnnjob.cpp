// A small Arm NN application. Usage: oplens_armnn_job STOP_FILE [--dump FILE] [--networks N] [--no-timeline]
//
// It prints "ready" after its first inference. Once STOP_FILE exists, it prints "finished" and how many it ran.

#include <armnn/ArmNN.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <filesystem>
#include <iostream>
#include <thread>
#include <utility>

namespace {

using namespace std::chrono_literals;

const armnn::TensorInfo tensor({1, 256}, armnn::DataType::Float32);

armnn::NetworkId loadNetwork(armnn::IRuntime& runtime)
{
    const auto network = armnn::INetwork::Create();
    armnn::IConnectableLayer* last = network->AddInputLayer(0, "in");
    const auto append = [&last](armnn::IConnectableLayer* next) {
        last->GetOutputSlot(0).SetTensorInfo(tensor);
        std::exchange(last, next)->GetOutputSlot(0).Connect(next->GetInputSlot(0));
    };
    append(network->AddActivationLayer({armnn::ActivationFunction::ReLu}, "relu"));
    append(network->AddSoftmaxLayer({}, "softmax"));
    append(network->AddOutputLayer(0, "out"));
    armnn::NetworkId id = 0;
    runtime.LoadNetwork(id, armnn::Optimize(*network, {armnn::Compute::CpuRef}, runtime.GetDeviceSpec()));
    return id;
}

/// Returns how many inferences it ran.
int inferUntil(const std::filesystem::path& stopFile, armnn::IRuntime& runtime, armnn::NetworkId network,
               bool saysReady)
{
    std::array<float, 256> input{};
    std::array<float, 256> output{};
    int count = 0;
    for (const auto limit = std::chrono::steady_clock::now() + 120s;
         count == 0 || (!exists(stopFile) && std::chrono::steady_clock::now() < limit);
         std::this_thread::sleep_for(10ms)) {
        try {
            runtime.EnqueueWorkload(network, {{0, armnn::ConstTensor(tensor, input.data())}},
                                    {{0, armnn::Tensor(tensor, output.data())}});
        } catch (const armnn::Exception&) { // Its own sender fell behind, whatever the server does.
            continue;
        }
        if (++count == 1 && saysReady)
            std::cout << "ready" << std::endl;
    }
    return count;
}

} // namespace

int main(int argc, char** argv) // NOLINT(bugprone-exception-escape): an abort is what the tests look for
{
    const std::vector<std::string> words(argv, argv + argc);
    const auto option = [&words](const char* name) { return std::find(words.begin(), words.end(), name); };
    armnn::IRuntime::CreationOptions options;
    options.m_ProfilingOptions.m_EnableProfiling = true;
    options.m_ProfilingOptions.m_TimelineEnabled = option("--no-timeline") == words.end();
    if (option("--dump") != words.end())
        options.m_ProfilingOptions.m_OutgoingCaptureFile = option("--dump")[1];

    std::atomic<int> count = 0;
    {
        const auto runtime = armnn::IRuntime::Create(options);
        std::vector<armnn::NetworkId> networks(
            option("--networks") == words.end() ? 1 : std::stoul(option("--networks")[1]));
        std::generate(networks.begin(), networks.end(), [&] { return loadNetwork(*runtime); });
        std::vector<std::jthread> threads;
        threads.reserve(networks.size());
        for (const armnn::NetworkId network : networks)
            threads.emplace_back(
                [&, network] { count += inferUntil(words.at(1), *runtime, network, network == networks[0]); });
    }
    std::cout << "finished " << count << std::endl;
}
