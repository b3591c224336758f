#include "core/analysis/analysers/kernels/kerneltraits.h"

#include "core/analysis/analysers/kernels/kernelnames.h"
#include "core/base/tr.h"

#include <QRegularExpression>

namespace oplens {
namespace {

template <typename Answer>
using NameRules = std::vector<std::pair<QRegularExpression, Answer>>;

template <typename Answer>
NameRules<Answer> nameRules(std::initializer_list<std::pair<const char*, Answer>> rows)
{
    NameRules<Answer> rules;
    for (const auto& [pattern, answer] : rows)
        rules.emplace_back(QRegularExpression(pattern), answer);
    return rules;
}

template <typename Answer>
std::optional<Answer> firstAnswer(const NameRules<Answer>& rules, const QString& text)
{
    const auto rule = std::ranges::find_if(rules, [&text](const auto& row) { return text.contains(row.first); });
    return rule == rules.end() ? std::nullopt : std::optional(rule->second);
}

/// The widest of the types that `words` spell out.
std::string_view widestTypeIn(const QString& words)
{
    static const auto types = nameRules<std::string_view>({{"f64", "fp64"},
                                                           {"(?<!t)f32|Fp32", "fp32"},
                                                           {"bf16|Bfloat16", "bf16"},
                                                           {"fp?16|Fp16", "fp16"},
                                                           {"(?<![uU])[eE](4m3|5m2)|fp?8", "fp8"},
                                                           {"[isu]8|int8", "int8"},
                                                           {"[eE]2m1|fp?4", "fp4"}});
    return firstAnswer(types, words).value_or("");
}

/// cuBLAS, cuDNN and CUTLASS name an instruction after its sums: `s1688` adds in float32, and `h884` in float16. The
/// inputs' type follows it, unless they are TF32.
std::string_view typeOfInstruction(const QString& name)
{
    static const QRegularExpression typed(
        R"([\d_](?:gemm|fprop|[dw]grad)_(?:block_scaled_|optimized_|analytic_|grouped_|relu_)*)"
        R"(((?:(?:ue\dm\dx)?(?:bf16|fp?\d+|e\dm\d|[su]8)_){1,2}))");
    static const auto untyped =
        nameRules<std::string_view>({{"_bf16_s\\d", "bf16"},
                                     {"_fp?16_s\\d|(^|_)h(884|1688|16816|161616|gemm|cudnn)", "fp16"},
                                     {"_s1688bf16", "bf16"},
                                     {"_s1688f16|_s884", "fp16"},
                                     {"_s1688[a-z]", "tf32"},
                                     {"_i(8816|16832|16864|gemm_int8|cudnn)", "int8"},
                                     {"(^|_)(d884|dgemm)", "fp64"},
                                     {"(^|_)s(gemm|cudnn|fprop|[dw]grad)", "fp32"}});
    QString inputs = typed.match(name).captured(1);
    if (!name.startsWith("cutlass3x")) // Only there does the second type belong to an input.
        inputs = inputs.section('_', 0, 0);
    const std::string_view type = widestTypeIn(inputs);
    if (type == "fp32" && name.contains("tensorop"))
        return "tf32";
    return type.empty() ? firstAnswer(untyped, name).value_or("") : type;
}

std::string_view inputTypeOf(const QString& name)
{
    static const auto byFamily = nameRules<std::string_view>({
        {"tf32", "tf32"},
        {"_sdpa_", ""}, // cuDNN writes f16 for bfloat16 too.
        {R"(^nvjet_(sm\d+_)?t)", "bf16"},
        {R"(^nvjet_(sm\d+_)?h)", "fp16"},
        {R"(^nvjet_(sm\d+_)?(qq|qo|oq))", "fp8"},
        {R"(^nvjet_(sm\d+_)?oo)", "fp4"},
        {R"(^nvjet_(sm\d+_)?s[a-z]{2}_)", "fp32"},
        {R"(Cijk_[^_]+_[^_]+_(F8|B8))", "fp8"},
        {R"(Cijk_[^_]+_[^_]+_B)", "bf16"},
        {R"(Cijk_[^_]+_[^_]+_H)", "fp16"},
        {R"(Cijk_[^_]+_[^_]+_S)", "fp32"},
        {R"(Cijk_[^_]+_[^_]+_D)", "fp64"},
        {R"(Cijk_[^_]+_[^_]+_I8)", "int8"},
    });
    static const QRegularExpression spelledOut(
        R"((?|xmma_.*?_((?:bf16|[fisu]\d+|e\dm\d){2})_|^bmm_[^_]+_([^_]+)_|^fmhaSm\w+?Kernel_(Q[^_]+?)O[A-Z])"
        R"(|^igemm_\w+?_n[chw]+_([^_]+)_))");
    static const QRegularExpression firstOfPair(R"(^(bf16|f16)f32$)"); // The second is then the result's.
    if (const auto type = firstAnswer(byFamily, name))
        return *type;
    if (QString words = spelledOut.match(name).captured(1); !words.isEmpty())
        return widestTypeIn(words.replace(firstOfPair, "\\1").replace("fp32", "f32"));
    return typeOfInstruction(name);
}

std::optional<int> alignmentOf(const QString& name, std::string_view precision)
{
    static const QRegularExpression alignment(R"(_align(a?)(\d{1,3})(_|$))");
    static const std::map<std::string_view, int> bits{{"fp64", 64}, {"fp32", 32}, {"tf32", 32}, {"bf16", 16},
                                                      {"fp16", 16}, {"fp8", 8},   {"int8", 8},  {"fp4", 4}};
    const auto match = alignment.match(name);
    const bool countsBytes = match.capturedLength(1) > 0; // As xmma does. CUTLASS counts elements.
    if (!match.hasMatch() || (!countsBytes && !bits.contains(precision)))
        return std::nullopt;
    return match.captured(2).toInt() * (countsBytes ? 8 : bits.at(precision)) / 8;
}

} // namespace

KernelTraits::KernelTraits(std::string_view name)
    : KernelTraits(ofTellingPart(tellingPart(name, shortKernelName(name))))
{
}

std::string_view KernelTraits::tellingPart(std::string_view name, std::string_view shortName)
{
    if (shortName.starts_with("triton_"))
        return {};
    // Tensile's short name leaves out the options that tell all this.
    return mayBeTensile(name) ? name : shortName;
}

KernelTraits KernelTraits::ofTellingPart(std::string_view part)
{
    static const QRegularExpression family(
        R"(xmma|cutlass|nvjet|Cijk_|^igemm_|^bmm_[A-Z]|^fmha|_sdpa_|(^|_)(maxwell|volta|turing|ampere|sm\d+)_)"
        R"(|(^|_)[sdh](gemm|cudnn))");
    static const auto tensorCores =
        nameRules<bool>({{"ffma|_simt_", false},
                         {R"(tensor\d+x|warpgroupsize|tensorop|wg?mma|[shid](884|1688|16816|8816|16832))", true},
                         {R"(^nvjet_|_MI\d+x|^bmm_[A-Z]|^fmhaSm)", true},
                         {"(^|_)[sdh](gemm|cudnn)|Cijk_.*_MT\\d", false}});
    static const auto generations = nameRules<std::string_view>({{"(?i)sm1[0-2]\\d", "Blackwell"},
                                                                 {"(?i)sm90|cutlass_90", "Hopper"},
                                                                 {"(?i)sm89|cutlass_89", "Ada"},
                                                                 {"(?i)ampere|sm8[067]|cutlass_8[06]", "Ampere"},
                                                                 {"(?i)turing|sm75|cutlass_75", "Turing"},
                                                                 {"(?i)volta|sm7[02]|cutlass_70", "Volta"},
                                                                 {"maxwell|sm5[02]", "Maxwell"},
                                                                 {"ISA90a|ISA9010|gtcx2", "MI200"},
                                                                 {"ISA950|gtcx35", "MI350"},
                                                                 {"ISA94[0-2]|gtcx3", "MI300"}});
    static const QRegularExpression halfSums(
        R"((^|_)h(884|1688|16816|161616)|^nvjet_(sm\d+_)?hh|xmma_.*_f16f16_f16f16_f16_)");

    const QString text = toQString(part);
    KernelTraits traits;
    if (!text.contains(family))
        return traits;
    traits.precision = inputTypeOf(text);
    traits.usesTensorCores = firstAnswer(tensorCores, text);
    traits.addsInHalf = traits.precision == "fp16" && text.contains(halfSums);
    traits.generation = firstAnswer(generations, text).value_or("");
    traits.alignmentBytes = alignmentOf(text, traits.precision);
    return traits;
}

} // namespace oplens
