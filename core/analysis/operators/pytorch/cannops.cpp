#include "core/analysis/operators/pytorch/pytorchops.h"
#include "core/base/text.h"

#include <QRegularExpression>

namespace oplens {
namespace {

/// torch_npu launches through a call named after CANN's operator, such as `Conv2D`, or after its library's function,
/// such as `aclnnInplaceRelu`. These get a class but no figures, since the ATen operator around them has those.
class CannCallParser final : public OpParser {
public:
    CannCallParser(const OpParserFactory* pyTorch, const OpParserFactory* cann)
        : m_pyTorch(pyTorch)
        , m_cann(cann)
    {
    }

    void parse(const Operands& /*operands*/, OpFacts& facts) const override
    {
        static const QRegularExpression function("^(?:aclnn(?:Inplace)?|npu::_?npu_)(.+)");
        static const QRegularExpression autogradNode(R"(Backward\d+$)");
        const QString name = toQString(facts.type);
        if (name.startsWith("Hccl"))
            facts.opClass = OpClass::Collective;
        else if (const auto match = function.match(name); match.hasMatch())
            facts.opClass = classOfFunction(match.captured(1));
        else if (!name.contains(autogradNode))
            facts.opClass = m_cann->describeAs(facts.type, {}).opClass;
    }

private:
    /// A function's name is an operator's, with more words for its variant: `EqTensor`, `LogSoftmaxBackward`, `Divs`.
    OpClass classOfFunction(const QString& name) const
    {
        static const QRegularExpression betweenWords("_|(?<=[a-z0-9])(?=[A-Z])");
        for (QStringList words = name.split(betweenWords, Qt::SkipEmptyParts); !words.isEmpty(); words.removeLast()) {
            const std::string aten = "aten::" + words.join('_').toLower().toStdString();
            for (const OpClass found :
                 {m_cann->describeAs(words.join(QString()).toStdString(), {}).opClass, classInAten(aten),
                  classInAten(aten.ends_with('s') ? aten.substr(0, aten.size() - 1) : aten + 's')}) {
                if (found != OpClass::Other)
                    return found;
            }
        }
        return name.contains("cast", Qt::CaseInsensitive) ? OpClass::Copy : OpClass::Other;
    }

    OpClass classInAten(const std::string& type) const { return m_pyTorch->describeAs(type, {}).opClass; }

    const OpParserFactory* m_pyTorch;
    const OpParserFactory* m_cann;
};

} // namespace

void registerCannCalls(OpParserFactory& pyTorch, const OpParserFactory& mindSpore)
{
    pyTorch.fallbackRegistrar().add<CannCallParser>({DeviceType::Ascend}, &pyTorch, &mindSpore);
}

} // namespace oplens
