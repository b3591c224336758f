#include "core/import/dialects/collectivenames.h"
#include "core/import/dialects/dialects.h"
#include "core/import/dialects/rangenames.h"

namespace oplens::traceevent {
namespace {

/// What AMD's rocprofv3 writes as a Perfetto trace.
class RocprofV3Dialect final : public Dialect {
public:
    void addRules(ParseRules& rules) const override
    {
        rules.add(ParseRules::Correlation, {"corr_id"});
        rules.add(ParseRules::KeepAll, {"agent", "dst_agent"});
    }

    std::optional<SliceMeaning> meaningOf(const NewLabel& label, Rank& rank) override
    {
        const std::string_view category = label.category;
        if (category == "marker_api")
            return rangeMeaning(label.name, SliceKind::Annotation);
        SliceKind kind = SliceKind::ApiCall;
        if (category == "kernel_dispatch")
            kind = kernelKind(label.name);
        else if (category == "memory_copy" && !label.name.ends_with("HOST_TO_HOST"))
            kind = SliceKind::Copy;
        else if (category != "hip_api" && category != "hsa_api" && category != "rccl_api")
            return {};
        assumeGpu(rank);
        return SliceMeaning{kind};
    }

    /// A stream does not name its device, so the work on it has to.
    bool readSlice(ArguedEvent& event, FileState& file) override
    {
        const bool isCopy = event.category == "memory_copy";
        const Catalogue& catalogue = file.slices.catalogue();
        if ((!isCopy && event.category != "kernel_dispatch") || !isDeviceWork(catalogue.labels[event.slice.label].kind))
            return false;
        const bool leavesDevice = event.name.ends_with("TO_HOST");
        std::string_view agent = event.arguments.text(!isCopy ? "agent" : leavesDevice ? "src_agent" : "dst_agent");
        agent.remove_prefix(std::min(agent.find_first_of("0123456789"), agent.size()));
        if (agent.empty())
            return true;
        const auto [known, isNew] = m_tracks.try_emplace({event.slice.track, std::string(agent)});
        if (isNew) {
            TraceBuilder& builder = file.slices.builder();
            const Track stream = catalogue.tracks[event.slice.track];
            const std::uint32_t device =
                builder.process("\xfe agent " + std::string(agent), Tr::tr("GPU agent %1").arg(toQString(agent)));
            known->second = builder.track(device, std::to_string(event.slice.track), stream.name);
        }
        event.slice.track = known->second;
        return true;
    }

    void addTerms(Vocabulary& words) const override
    {
        words.add(Term::CopyToHost, Vocabulary::End, {"DEVICE_TO_HOST"});
        words.add(Term::CopyToDevice, Vocabulary::End, {"HOST_TO_DEVICE"});
    }

    std::optional<LaunchFacts> launchOf(const RecordedEvent& event) const override
    {
        if (event.text("corr_id").isEmpty())
            return {};
        LaunchFacts facts{.copiedBytes = event.integer("copy_bytes"), .stream = event.text("stream_ID")};
        const auto threads = event.integer("grid_size");
        if (const auto block = event.integer("workgroup_size"); block > 0 && threads > 0) {
            facts.grid = std::to_string((*threads - 1) / *block + 1);
            facts.block = std::to_string(*block);
        }
        return facts;
    }

private:
    std::map<std::pair<TrackId, std::string>, TrackId> m_tracks; ///< By recorded track and agent.
};

} // namespace

std::unique_ptr<Dialect> makeRocprofV3Dialect()
{
    return std::make_unique<RocprofV3Dialect>();
}

} // namespace oplens::traceevent
