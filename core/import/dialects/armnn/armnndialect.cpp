#include "core/import/dialects/dialects.h"

namespace oplens::traceevent {
namespace {

/// Arm NN's layers and backends. Its own formats say what kind each slice is.
class ArmNnDialect final : public Dialect {
public:
    void addTerms(Vocabulary& words) const override
    {
        words.add(Term::ConversionType, Vocabulary::Whole, {"Permute", "ConvertFp16ToFp32", "ConvertFp32ToFp16"});
        words.add(Term::ReferenceProvider, Vocabulary::Whole, {"CpuRef"});
        words.add(Term::CpuProvider, Vocabulary::Whole, {"CpuAcc"});
    }
};

} // namespace

std::unique_ptr<Dialect> makeArmNnDialect()
{
    return std::make_unique<ArmNnDialect>();
}

} // namespace oplens::traceevent
