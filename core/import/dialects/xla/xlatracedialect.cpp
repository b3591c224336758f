#include "core/base/arithmetic.h"
#include "core/import/dialects/dialects.h"
#include "core/import/dialects/xla/xladialect.h"

namespace oplens::traceevent {
namespace {

/// The JSON that is made from an XSpace, and the names and arguments that both have.
class XlaTraceDialect final : public Dialect {
public:
    void addRules(ParseRules& rules) const override
    {
        rules.add(ParseRules::KeepAll, {"hlo_op", "hlo_category", "step_num", "step_name", "correlation_id",
                                        "long_name", "group_id", "kernel_details", "memcpy_details"});
    }

    std::optional<SliceMeaning> meaningOf(const NewLabel& label, Rank& /*rank*/) override
    {
        return label.category.empty() && label.name.starts_with('$') ? std::optional(SliceMeaning{SliceKind::Frame})
                                                                     : std::nullopt;
    }

    bool readSlice(ArguedEvent& event, FileState& file) override
    {
        const Track& track = file.slices.catalogue().tracks[event.slice.track];
        const auto plane = event.category.empty() ? file.namesAndLabels.find(track.process) : file.namesAndLabels.end();
        const auto line = plane == file.namesAndLabels.end() ? xla::LineKind::Foreign
                                                             : xla::lineKind(plane->second.first, track.name);
        if (line == xla::LineKind::Foreign)
            return false;
        xla::EventStats stats;
        for (const auto& [key, value] : event.arguments)
            stats.set(key, value);
        if (!m_planes)
            m_planes.emplace(file.slices.builder());
        const auto meaning = m_planes->meaningOf(event.name, line, stats, event.slice.duration);
        event.slice.label = meaning.label;
        event.slice.signature = meaning.signature;
        event.correlation = meaning.correlation;
        return true;
    }

    void finishFile(FileState& file) override
    {
        if (!m_planes)
            return;
        m_planes->finish({}, file.rank);
        if (file.eventCount == 1'000'000 || file.eventCount == 5'000'000)
            file.rank.warnings.add(
                WarningKind::EventCap,
                Tr::tr("the end of %1: this JSON holds no more events. Open its .xplane.pb.").arg(file.path));
    }

    bool explainsDevices(const Rank& rank, const Catalogue& /*catalogue*/) const override
    {
        return rank.framework == Framework::Xla;
    }

    void addTerms(Vocabulary& words) const override
    {
        words.add(Term::Compilation, Vocabulary::Part,
                  {"backend_compile", "PJRT_Client_Compile", "Client::Compile", "lower_sharding_computation",
                   "trace_to_jaxpr", "XlaCompile"});
        words.add(Term::BlockingCall, Vocabulary::Part, {"BlockHostUntil", "block_until_ready"});
        words.add(Term::ConversionKernel, Vocabulary::Whole, {"wrapped_convert", "wrapped_transpose"});
        words.add(Term::ConversionType, Vocabulary::Whole, {"convert", "transpose", "copy"});
    }

    /// They are packed into one text: "regs:16 grid:1,1,1 block:32,1,1 occ_pct:50".
    std::optional<LaunchFacts> launchOf(const RecordedEvent& event) const override
    {
        std::vector<Argument> parts;
        for (const QString& part : event.text("kernel_details").simplified().split(' ', Qt::SkipEmptyParts))
            parts.push_back({part.section(':', 0, 0), part.section(':', 1)});
        if (parts.empty())
            return {};
        const RecordedEvent details{.arguments = parts};
        LaunchFacts facts{launchSizes(details.text("grid")), launchSizes(details.text("block")),
                          details.integer("regs"),
                          details.integer(details.text("static_shared").isEmpty() ? "group_mem" : "static_shared"),
                          parseReal(details.text("occ_pct").toStdString())};
        if (const auto dynamic = details.integer("dynamic_shared"))
            facts.sharedBytes = saturatingSum(facts.sharedBytes.value_or(0), *dynamic);
        return facts;
    }

private:
    std::optional<xla::XlaDialect> m_planes;
};

} // namespace

std::unique_ptr<Dialect> makeXlaDialect()
{
    return std::make_unique<XlaTraceDialect>();
}

} // namespace oplens::traceevent
