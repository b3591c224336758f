#include "core/analysis/analysers/kernels/kernelnames.h"
#include "core/analysis/analysers/kernels/kerneltraits.h"
#include "core/analysis/digest/digestheader.h"
#include "core/analysis/digest/share.h"
#include "core/analysis/digest/tablecodec.h"
#include "core/analysis/operators/opparser.h"
#include "core/base/decimal.h"
#include "core/config/devicepeaks.h"
#include "core/import/dialects/xla/hlotext.h"
#include "core/import/sources/remote.h"
#include "tests/fuzz/targets.h"

#include <QJsonDocument>

namespace oplens::fuzz {

bool feedOperator(const OpParserFactories& parsers, const QByteArray& input)
{
    QByteArrayList lines = input.split('\n');
    lines.resize(5);
    const auto line = [&](int index) { return std::string_view(lines[index].constData(), lines[index].size()); };
    const OpCall call{line(0), line(1), line(2), line(3), line(4)};
    bool isKnown = distinctShortNames(std::array{line(0), line(1), line(2)})[0] != call.name;
    isKnown |= !KernelTraits(call.name).precision.empty();
    isKnown |= !xla::describeInstruction(toQString(call.name)).isEmpty();
    for (const Framework framework :
         {Framework::PyTorch, Framework::MindSpore, Framework::ArmNn, Framework::OnnxRuntime, Framework::Xla})
        isKnown |= parsers.of(framework).describe(call, DeviceType::Gpu).opClass != OpClass::Other;
    return isKnown;
}

bool feedOption(const QByteArray& input)
{
    const QString text = QString::fromUtf8(input);
    const std::string bytes = input.toStdString();
    const std::array accepted{Filter::parse(text).has_value(),        Sort::parse(text).has_value(),
                              digest::Share::parse(text).has_value(), DevicePeaks::parse("a", text).has_value(),
                              RemotePlace::parse(text).has_value(),   parseScaled(bytes, 3).has_value(),
                              parseInteger(bytes).has_value(),        parseReal(bytes).has_value()};
    return std::ranges::count(accepted, true) > 0;
}

bool feedDigestPart(const QByteArray& input)
{
    if (const QJsonObject header = QJsonDocument::fromJson(input).object(); !header.isEmpty()) {
        digest::rankInHeader(header);
        digest::runSettingsInHeader(header);
        digest::spanInHeader(header);
        return true;
    }
    const std::string bytes = input.toStdString();
    auto table = digest::unpackTable(bytes, [&bytes] { return std::string_view(bytes).substr(bytes.size() / 2); });
    if (!table)
        table = digest::unpackEarlierTable(bytes);
    if (!table)
        return false;
    const auto packed = [](const Table& content) {
        digest::PackedBytes cells;
        StringPool texts;
        digest::PackedTable(content).appendTo(cells, texts);
        return std::pair(cells.bytes, digest::packTexts(texts).bytes);
    };
    const auto first = packed(*table);
    if (const auto again = digest::unpackTable(first.first, [&first] { return std::string_view(first.second); });
        again && packed(*again) != first)
        qFatal("A table changed when it was packed and unpacked.");
    return true;
}

} // namespace oplens::fuzz
