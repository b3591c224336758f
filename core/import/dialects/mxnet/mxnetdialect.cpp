#include "core/import/dialects/dialects.h"

#include <QRegularExpression>

namespace oplens::traceevent {
namespace {

/// While it profiles, MXNet waits for each operator on a GPU, so the operator's time is the device's.
SliceMeaning mxNetMeaning(std::string_view name, bool isOnGpu)
{
    if (isOnGpu && (name.starts_with("Copy") || name.starts_with("SyncCopy")))
        return {SliceKind::Copy};
    if (isOnGpu && (name == "DeleteVariable" || name == "DeleteOperator" || name == "WaitForVar"))
        return {SliceKind::DeviceRange};
    return {isOnGpu ? SliceKind::DeviceOperator : SliceKind::Operator,
            name.starts_with("_backward") ? SliceRole::Backward
            : name.ends_with("_update")   ? SliceRole::Optimizer
                                          : SliceRole::None};
}

/// MXNet puts each operator in a process that is named after its device: "cpu/0", "gpu/1".
class MxNetDialect final : public Dialect {
public:
    void finishFile(FileState& file) override
    {
        const FileSlices& slices = file.slices;
        Rank& rank = file.rank;
        static const QRegularExpression ofDevice(R"(^(cpu|gpu)(?: pinned| shared)?/\d*$)");
        const QStringList places = slices.capturedInProcessNames(ofDevice);
        if (rank.framework != Framework::Unknown || (!places.contains("cpu") && !places.contains("gpu")))
            return;
        slices.forEach([&](HeldSlice slice) {
            const QString& place = places[slices.processOf(slice)];
            const std::string_view category = slices.catalogue().strings[slices.labelOf(slice).category];
            // Before version 1.2, the category was the word "category".
            if (place.isEmpty() || slices.kindOf(slice) == SliceKind::Async
                || (category != "operator" && category != "category"))
                return;
            slices.setMeaning(slice, mxNetMeaning(slices.nameOf(slice), place == "gpu"));
            rank.framework = Framework::MxNet;
            rank.device = place == "gpu" || rank.device == DeviceType::Gpu ? DeviceType::Gpu : DeviceType::Cpu;
        });
    }
};

} // namespace

std::unique_ptr<Dialect> makeMxNetDialect()
{
    return std::make_unique<MxNetDialect>();
}

} // namespace oplens::traceevent
