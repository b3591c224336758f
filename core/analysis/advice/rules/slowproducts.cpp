#include "core/analysis/advice/kernelbook.h"
#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/analysers/kernels/kerneltraits.h"
#include "core/analysis/tables/operators.h"

namespace oplens::advice {
namespace {

/// A way in which a library's product or convolution falls short of its device.
struct Shortfall {
    const char* rule;
    bool (*applies)(const KernelTraits& kernel, const QString& device);
    double gain; ///< The part of their time that a fix usually saves.
    const char* title;
    const char* message;
    const char* remedy;
};

bool hasTf32(const QString& device)
{
    static const QRegularExpression sinceAmpere(R"(\b([ABHL]\d{1,4}[A-Z]?|G[BH]\d00|RTX (A|[3-6]0|PRO).*)\b)");
    return device.contains(sinceAmpere);
}

bool hasWarpGroups(const QString& device)
{
    static const QRegularExpression sinceHopper(R"(\bG?[BH]\d{2,3}\b)");
    return device.contains(sinceHopper);
}

constexpr auto shortfalls = std::to_array<Shortfall>({
    {"no_tensor_cores",
     [](const KernelTraits& kernel, const QString& device) {
         return kernel.precision == "fp32" && kernel.usesTensorCores == false && hasTf32(device);
     },
     0.6, Tr::noop("Matrix multiplications run without tensor cores"),
     Tr::noop("Matrix multiplications and convolutions in plain float32 take %1."),
     Tr::noop("Allow TF32, as torch.set_float32_matmul_precision(\"high\") does, or use bfloat16 under autocast.")},
    {"misaligned_products",
     [](const KernelTraits& kernel, const QString& /*device*/) { return kernel.alignmentBytes.value_or(16) < 16; }, 0.5,
     Tr::noop("Matrix multiplications have misaligned sizes"),
     Tr::noop("Kernels on matrices whose rows are not a multiple of 16 bytes take %1."),
     Tr::noop("Pad sizes such as the vocabulary or the hidden width to a multiple of 8, or better still of 64.")},
    {"old_kernels",
     [](const KernelTraits& kernel, const QString& device) {
         const bool isOld =
             kernel.generation == "Ampere" || kernel.generation == "Turing" || kernel.generation == "Volta";
         return isOld && kernel.usesTensorCores == true && kernel.alignmentBytes.value_or(16) == 16
             && hasWarpGroups(device);
     },
     0.3, Tr::noop("Kernels for an older GPU"),
     Tr::noop("Kernels that cannot use this device's faster instructions take %1."),
     Tr::noop("Use a build of the framework and of its kernel libraries that was made for this device.")},
});

} // namespace

void slowProducts(Inquiry& inquiry)
{
    const double limit = inquiry.threshold("kernel_percent");
    for (const Shortfall& shortfall : shortfalls) {
        const KernelChoice kernels(inquiry, [&](const TableRow& row) {
            return row.real(tables::kernels.percent) >= 0.1
                && shortfall.applies(KernelTraits(row[columns::name].text()), inquiry.rank()->hardware);
        });
        if (kernels.loss.percent() <= limit)
            continue;
        inquiry.report({.rule = shortfall.rule,
                        .title = Tr::tr(shortfall.title),
                        .message = Tr::tr(shortfall.message).arg(amountOf(kernels.loss)),
                        .evidence = Tr::tr("The costliest is %1.").arg(kernels.shortName()),
                        .remedy = Tr::tr(shortfall.remedy),
                        .destination = {.view = "kernels", .search = kernels.loss.example.name},
                        .values = figuresOf(kernels.loss, limit),
                        .gain = kernels.gain(inquiry, 1 - shortfall.gain)});
    }
}

} // namespace oplens::advice
