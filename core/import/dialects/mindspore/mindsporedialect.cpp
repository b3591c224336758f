#include "core/import/dialects/dialects.h"

namespace oplens::traceevent {
namespace {

SliceMeaning mindSporeMeaning(std::string_view process, std::string_view thread, bool isGpu)
{
    constexpr std::string_view steps = "100000";
    constexpr std::string_view scopes = "100001";
    constexpr std::string_view gpuOperators = "100002";
    constexpr std::string_view communication = "10000";
    constexpr std::string_view host = "11000";
    constexpr std::string_view overlap = "12000";

    if (thread == steps)
        return {SliceKind::Step};
    if (thread == scopes || process == overlap)
        return {SliceKind::DeviceRange};
    if (process == communication)
        return {SliceKind::Collective};
    if (process == host || thread == gpuOperators)
        return {SliceKind::Operator};
    return {isGpu ? SliceKind::Kernel : SliceKind::DeviceOperator};
}

/// MindSpore's timeline files have no categories, so the ids of processes and threads tell what a track holds.
class MindSporeDialect final : public Dialect {
public:
    void addRules(ParseRules& rules) const override { rules.add(ParseRules::Mark, {"fullname"}, mark); }

    void readMetadata(std::string_view subject, EventArguments arguments, Track& /*track*/) override
    {
        const std::string_view labels = subject == "process_labels" ? trimmed(arguments.text("labels")) : "";
        m_isRecognised |= labels == "AICPU OP";
        m_isGpu |= labels == "GPU Op";
    }

    void finishFile(FileState& file) override
    {
        if ((!m_isRecognised && !file.marks.contains(mark)) || file.rank.framework == Framework::PyTorch)
            return;
        file.rank.framework = Framework::MindSpore;
        file.rank.device = m_isGpu ? DeviceType::Gpu : DeviceType::Ascend;
        file.slices.forEach([&](HeldSlice slice) {
            const auto& [process, thread] = file.trackKeys[slice.track()];
            file.slices.setMeaning(slice, mindSporeMeaning(process, thread, m_isGpu));
        });
    }

    bool explainsDevices(const Rank& rank, const Catalogue& /*catalogue*/) const override
    {
        return rank.framework == Framework::MindSpore;
    }

    void addTerms(Vocabulary& words) const override
    {
        words.add(Term::Compilation, Vocabulary::Part, {"CompileGraph"});
        words.add(Term::FeedType, Vocabulary::Part, {"GetNext", "InitData", "DropoutGenMask", "DropOutGenMask"});
    }

private:
    static constexpr std::string_view mark = "MindSpore";

    bool m_isRecognised = false;
    bool m_isGpu = false;
};

} // namespace

std::unique_ptr<Dialect> makeMindSporeDialect()
{
    return std::make_unique<MindSporeDialect>();
}

} // namespace oplens::traceevent
