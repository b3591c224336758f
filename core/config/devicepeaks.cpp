#include "core/config/devicepeaks.h"

#include "core/base/tr.h"

#include <QRegularExpression>

#include <cmath>

namespace oplens {
namespace {

std::vector<DevicePeaks> builtInPeaks()
{
    const QString book = "Stas Bekman, Machine Learning Engineering (github.com/stas00/ml-engineering), Accelerators";
    const QString specs = "github.com/gmasse/gpu-specs";
    const QString rocm = "AMD ROCm documentation, MI250 microarchitecture; one of the two dies";
    const QString huawei = "Huawei, MindStudio Modeling (msmodeling), tensor_cast/device.py: Atlas 800 A2 ";
    const QString dynamo = book + "; github.com/ai-dynamo/aiconfigurator, systems";
    const QString titan = "github.com/pytorch/torchtitan, get_peak_flops; secondary tables";
    const QString secondary = "Secondary tables, not the vendor's sheet";
    const QString measured = "Measured, in github.com/zzc0721/torch-performance-test-data; fp32 and int8 are inferred";
    const QString geForce = "; with sums in fp32";
    const QString a100 = "fp64=19.5; fp32=19.5; tf32=156; fp16=312; bf16=312; int8=624; ";
    const QString a800 = "fp32=19.5; tf32=156; fp16=312; bf16=312; int8=624; ";
    const QString hopper = "fp32=67; tf32=494.5; fp16=989; bf16=989; fp8=1979; int8=1979; ";
    const QString hopperNvl = "fp32=60; tf32=417.5; fp16=835; bf16=835; fp8=1670; int8=1670; ";
    const QString hopperPcie = "fp32=51; tf32=378; fp16=756; bf16=756; fp8=1513; int8=1513; bandwidth=2000";
    const QString h20 = "fp32=44; tf32=74; fp16=148; bf16=148; fp8=296; int8=296; ";
    const QString blackwell = "fp32=75; tf32=1125; fp16=2250; bf16=2250; fp8=4500; bandwidth=8000; ";
    const QString graceBlackwell = "fp32=80; tf32=1250; fp16=2500; bf16=2500; fp8=5000; bandwidth=8000; ";
    // The first that matches wins.
    const std::vector<std::array<QString, 3>> rows{
        {"GB300", graceBlackwell + "int8=165; fp4=15000", dynamo},
        {"B300", blackwell + "int8=153.5; fp4=14000", dynamo},
        {"GB200", graceBlackwell + "int8=5000; fp4=10000", dynamo},
        {"B200", blackwell + "int8=4500; fp4=9000", dynamo},
        {"GH200 HBM3e", hopper + "bandwidth=4900; match=\\bGH200\\b.*\\b(144G|HBM3e)", book},
        {"GH200", hopper + "bandwidth=4000", book},
        {"H200 NVL", hopperNvl + "bandwidth=4800", specs},
        {"H200", hopper + "bandwidth=4800", book},
        {"H100 NVL", hopperNvl + "bandwidth=3900", titan},
        {"H100 PCIe", hopperPcie, book},
        {"H100 SXM", hopper + "bandwidth=3350; match=\\bH100\\b", book},
        {"H800 PCIe", hopperPcie, secondary},
        {"H800", hopper + "bandwidth=3350; match=\\bH800\\b(?!.*NVL)", secondary},
        {"H20-3e", h20 + "bandwidth=4800", titan},
        {"H20", h20 + "bandwidth=4000", titan},
        {"A100 80GB PCIe", a100 + "bandwidth=1935", specs},
        {"A100 80GB SXM", a100 + "bandwidth=2039; match=\\bA100\\b.*\\b(80GB|7\\d\\.\\d GiB)", specs},
        {"A100 40GB", a100 + "bandwidth=1555; match=\\bA100\\b", specs},
        {"A800 80GB PCIe", a800 + "bandwidth=1935", secondary},
        {"A800 80GB SXM", a800 + "bandwidth=2039; match=\\bA800\\b.*\\b80GB", secondary},
        {"L40S", "fp32=91.6; tf32=183; fp16=362; bf16=362; fp8=733; int8=733; bandwidth=864", specs},
        {"L4", "fp32=30.3; tf32=60; fp16=121; bf16=121; fp8=242; int8=242; bandwidth=300", specs},
        {"A10G", "fp32=35; tf32=35; fp16=70; bf16=70; int8=140; bandwidth=600", measured},
        {"A10", "fp32=31.2; tf32=62.5; fp16=125; bf16=125; int8=250; bandwidth=600", specs},
        {"T4", "fp32=8.1; fp16=65; int8=130; bandwidth=300", specs},
        {"V100S", "fp64=8.2; fp32=16.4; fp16=130; bandwidth=1134", specs},
        {"V100 SXM2", "fp64=7.8; fp32=15.7; fp16=125; bandwidth=900; match=\\bV100.SXM2", specs},
        {"V100 PCIe", "fp64=7.1; fp32=14.1; fp16=112; bandwidth=900; match=\\bV100.PCIe", specs},
        {"RTX 5090",
         "fp32=104.8; tf32=104.8; fp16=209.5; bf16=209.5; fp8=419; int8=838; fp4=1676; bandwidth=1792; "
         "match=\\bRTX 5090\\b(?! (D\\b|Laptop))",
         secondary + geForce},
        {"RTX 4090",
         "fp32=82.6; tf32=82.6; fp16=165.2; bf16=165.2; fp8=330.3; int8=660.6; bandwidth=1008; "
         "match=\\bRTX 4090\\b(?! (D\\b|Laptop))",
         specs + geForce},
        {"MI355X", "fp32=157.3; fp16=2500; bf16=2500; fp8=5000; int8=5000; fp4=10100; bandwidth=8000", book},
        {"MI325X", "fp32=163.4; tf32=653.7; fp16=1300; bf16=1300; fp8=2610; int8=2600; bandwidth=6000", book},
        {"MI300X", "fp32=163.4; tf32=653.7; fp16=1300; bf16=1300; fp8=2600; int8=2600; bandwidth=5300", book},
        // ROCm may call either card "MI250X/MI250". The faster one's roof holds for both.
        {"MI250X", "fp32=47.9; fp16=191.5; bf16=191.5; int8=191.5; bandwidth=1638", book + "; one of the two dies"},
        {"MI250", "fp64=45.25; fp32=45.25; fp16=181; bf16=181; int8=181; bandwidth=1600", rocm},
        {"TPU v4", "bf16=275; int8=275; bandwidth=1200", book},
        {"Ascend 910B2", "fp32=99.5; fp16=376; bf16=353.9; int8=752; bandwidth=1600", huawei + "376T 64G"},
        {"Ascend 910B3", "fp32=83; fp16=313; bf16=294.9; int8=626; bandwidth=1600", huawei + "313T 64G"},
        {"Ascend 910B4 64GB", "fp32=75; fp16=280; bf16=245.8; int8=560; bandwidth=1600", huawei + "280T 64G"},
        {"Ascend 910B4 32GB", "fp32=75; fp16=280; bf16=245.8; int8=560; bandwidth=800", huawei + "280T 32G"},
    };
    std::vector<DevicePeaks> all;
    for (const auto& [name, figures, source] : rows)
        all.emplace_back(DevicePeaks::parse(name, figures).value()).source = source;
    return all;
}

QRegularExpression expressionOf(const DevicePeaks& peaks)
{
    return QRegularExpression(peaks.pattern.isEmpty() ? "\\b" + QRegularExpression::escape(peaks.name) + "\\b"
                                                      : peaks.pattern,
                              QRegularExpression::CaseInsensitiveOption);
}

} // namespace

Result<DevicePeaks> DevicePeaks::parse(const QString& name, const QString& text)
{
    const auto refuse = [](const QString& cause) { return fail(ErrorCode::WrongCall, cause); };
    DevicePeaks peaks{name};
    for (qsizetype part = 0; part <= text.count(';') && peaks.source.isEmpty(); ++part) {
        const QString entry = text.section(';', part, part).trimmed();
        const QString key = entry.section('=', 0, 0).trimmed().toLower();
        const QString value = entry.section('=', 1).trimmed();
        if (key == "source") { // It comes last, and may hold semicolons.
            peaks.source = text.section(';', part).section('=', 1).trimmed();
        } else if (key == "match") {
            peaks.pattern = value;
        } else if (key == "bandwidth" || precisions.contains(key)) {
            const double number = value.toDouble();
            if (std::isnan(number) || number <= 0 || number >= 1e9)
                return refuse(Tr::tr("%1 takes a number above 0, such as 19.5, and not \"%2\"").arg(key, value));
            (key == "bandwidth" ? peaks.gigabytesPerSecond : peaks.teraflops[key]) = number;
        } else if (!entry.isEmpty()) {
            return refuse(Tr::tr("\"%1\" is none of %2, bandwidth, match and source").arg(key, precisions.join(", ")));
        }
    }
    if (const QRegularExpression expression = expressionOf(peaks); !expression.isValid())
        return refuse(Tr::tr("match is not a valid regular expression: %1").arg(expression.errorString()));
    if (peaks.teraflops.isEmpty() || peaks.gigabytesPerSecond == 0)
        return refuse(
            Tr::tr("it needs TFLOP/s for a precision and a bandwidth in GB/s, as in fp32=19.5; bandwidth=1555"));
    return peaks;
}

QString DevicePeaks::toText() const
{
    QStringList parts;
    for (const QString& precision : precisions) {
        if (teraflops.contains(precision))
            parts << precision + '=' + QString::number(teraflops[precision]);
    }
    parts << "bandwidth=" + QString::number(gigabytesPerSecond);
    if (!pattern.isEmpty())
        parts << "match=" + pattern;
    if (!source.isEmpty())
        parts << "source=" + source;
    return parts.join("; ");
}

bool DevicePeaks::doublesWithHalfSums() const
{
    static const QRegularExpression geForce(R"(\bRTX [2-5]0[5-9]0\b)");
    return name.contains(geForce);
}

std::vector<DevicePeaks> DevicePeaks::all(const Settings& settings)
{
    static const std::vector<DevicePeaks> builtIn = builtInPeaks();
    std::vector<DevicePeaks> models;
    for (const auto& [key, value] : settings.chosen().asKeyValueRange()) {
        if (key.startsWith(family))
            models.push_back(parse(key.mid(family.size()), value).value());
    }
    std::ranges::copy_if(builtIn, std::back_inserter(models), [&settings](const DevicePeaks& model) {
        return !settings.chosen().contains(family + model.name);
    });
    return models;
}

std::optional<DevicePeaks> DevicePeaks::find(const Settings& settings, const QString& recordedName,
                                             std::optional<DevicePeaks> recordedPeaks)
{
    const QString chosen = settings.text("device_model").trimmed();
    // A partition has only a part of its device, and a mixed machine has no one roof.
    if (chosen.isEmpty() && (recordedName.contains("MIG") || recordedName.contains(';')))
        return std::nullopt;
    for (const DevicePeaks& model : all(settings)) {
        if (chosen.isEmpty() && recordedPeaks && !settings.chosen().contains(family + model.name))
            return recordedPeaks;
        if (chosen.isEmpty() ? recordedName.contains(expressionOf(model))
                             : model.name.compare(chosen, Qt::CaseInsensitive) == 0)
            return model;
    }
    return std::nullopt;
}

} // namespace oplens
