#include "core/analysis/compare/serials.h"

#include <QRegularExpression>

namespace oplens::compare {

QString withoutSerials(const QString& name)
{
    static const QRegularExpression serial(
        R"((?<=-op)\d+)" // MindSpore's nodes.
        R"(|(?<=Region: )\d+/\d+(?:_\d+)?)" // torch.compile's frame and compilation.
        R"(|(?<=0x)[0-9a-f]{6,})" // Addresses.
        R"(|(?<![A-Za-z0-9])(?:(?=[a-z]*\d)[a-z0-9]{32,}|(?=[a-f]*\d)[0-9a-f]{12,})(?![A-Za-z0-9]))" // Hashes.
        R"(|(?<=[._#-])\d+(?:[._]\d+)*(?=(?:_kernel_time|_nchwc|_grad)?$))"); // Counters at the end.
    QString plain = QString(name).replace(serial, "*");
    // XLA and ONNX leave the first of a kind without a number.
    for (const char* ending : {".*", "_*"}) {
        if (plain.endsWith(ending))
            plain.chop(2);
    }
    return plain;
}

} // namespace oplens::compare
