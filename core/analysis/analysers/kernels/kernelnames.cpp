#include "core/analysis/analysers/kernels/kernelnames.h"

#include "core/base/text.h"
#include "core/base/tr.h"

#include <QRegularExpression>

#include <QStringList>
#include <cxxabi.h>
#include <memory>
#include <unordered_map>

namespace oplens {
namespace {

std::string demangled(std::string_view name)
{
    std::string text(name.ends_with(".kd") ? name.substr(0, name.size() - 3) : name); // AMD's kernel descriptors.
    if (!text.starts_with("_Z"))
        return text;
    const std::unique_ptr<char, decltype(&std::free)> plain(
        abi::__cxa_demangle(text.c_str(), nullptr, nullptr, nullptr), &std::free);
    return plain ? plain.get() : text;
}

/// The system's demangler gives up on very long names, and on types that it does not know yet. The names in such a one
/// are each written after their length. One that is followed at once by another is a namespace.
void readMangled(std::string_view name, KernelName& parts)
{
    static const QRegularExpression token(R"(L[a-z]n?\d+E|[ST][0-9A-Z]*_|DF\d+[b_]|(\d+))");
    static const QRegularExpression nextName(R"(^L?\d)");
    const QString text = toQString(name);
    QStringList path;
    QStringList arguments;
    bool hasOwn = false;
    for (auto match = token.match(text); match.hasMatch();) {
        const qsizetype start = match.capturedEnd();
        const qsizetype end = start + std::min<qsizetype>(match.captured(1).toInt(), text.size() - start);
        const bool isNamespace = text.mid(end, 2).contains(nextName);
        if (end > start && (!hasOwn || !isNamespace))
            (hasOwn ? arguments : path) << text.mid(start, end - start);
        hasOwn |= end > start && !isNamespace;
        match = token.match(text, end);
    }
    parts.own = (path.isEmpty() ? text : path.last()).toStdString();
    parts.path = path.join("::").toStdString();
    parts.arguments = arguments.join(' ').toStdString();
}

void readPlain(const std::string& function, KernelName& parts)
{
    // After a space, a bracket starts a remark. A name that was cut short may still have some parameters.
    static const QRegularExpression headEnd(R"(<|(?<! )\()");
    const QString text = toQString(function).remove("(anonymous namespace)::");
    const qsizetype begin = text.contains(headEnd) ? text.indexOf(headEnd) : text.size();
    qsizetype end = begin;
    for (int depth = 0; end < text.size() && (depth > 0 || text[end] == '<'); ++end)
        depth += text[end] == '<' ? 1 : text[end] == '>' ? -1 : 0;
    parts.path = text.first(begin).toStdString();
    const std::size_t scope = parts.path.rfind("::");
    parts.own = scope == std::string::npos ? std::string(afterLast(parts.path, '/')) : parts.path.substr(scope + 2);
    parts.arguments = text.mid(begin, end - begin).toStdString();
}

QString describingArgument(const QString& arguments)
{
    // An identifier that is no namespace and holds one of these words.
    static const QRegularExpression describing(
        R"(\b(?=[A-Za-z_])(?=\w*?(?i:functor|kernel|_cuda\b|\blaunch_|ops\b|cutlass_|gemm|conv|norm|fwd|bwd|splitk)"
        R"(|backward|\bcopy_))\w++(?!::[A-Za-z_(]))");
    static const QRegularExpression wrapper(
        "^gpu_kernel|^[AB]?(Unary|Binary)Functor$|_traits$|^enable_|^Tensor(List|Info)|(_t|Params)$");
    for (const auto& match : describing.globalMatch(arguments)) {
        if (QString word = match.captured(); !word.contains(wrapper))
            return word;
    }
    return {};
}

/// Adds to each short name of some kernels that share one the first words in which their full names differ.
class Distinction {
public:
    Distinction(std::span<const std::string_view> names, const std::vector<std::size_t>& places)
    {
        m_kernels.reserve(places.size());
        for (const std::size_t place : places)
            m_kernels.push_back({place, demangled(names[place])});
        part(m_kernels);
    }

    void addTo(std::vector<std::string>& shortNames)
    {
        for (Kernel& kernel : m_kernels) {
            kernel.marks.removeAll(toQString(shortNames[kernel.place])); // Where another has a namespace.
            if (!kernel.marks.isEmpty())
                shortNames[kernel.place] += " [" + kernel.marks.join(", ").toStdString() + ']';
        }
    }

private:
    struct Kernel {
        std::size_t place = 0;
        std::string name = {};
        std::size_t begin = 0; ///< Of the word that is being compared.
        std::size_t end = 0;
        QStringList marks = {};

        /// Empty after the last.
        std::string_view word() const { return std::string_view(name).substr(begin, end - begin); }

        void nextWord()
        {
            const auto isInWord = [](char c) {
                return isDigit(c) || c == '_' || ((c | ' ') >= 'a' && (c | ' ') <= 'z');
            };
            do { // A lambda's number changes with the data type, which comes later and says more.
                begin = std::find_if(name.begin() + std::ptrdiff_t(end), name.end(), isInWord) - name.begin();
                end = std::find_if_not(name.begin() + std::ptrdiff_t(begin), name.end(), isInWord) - name.begin();
            } while (begin > 0 && begin < end && name[begin - 1] == '#');
        }
    };

    static void part(std::span<Kernel> alike, int depth = 0)
    {
        constexpr int mostMarks = 4;
        constexpr std::size_t longestMark = 40;
        const auto differs = [&](const Kernel& kernel) { return kernel.word() != alike.front().word(); };
        if (alike.size() < 2 || depth == mostMarks)
            return;
        do
            std::ranges::for_each(alike, &Kernel::nextWord);
        while (!alike.front().word().empty() && std::ranges::none_of(alike, differs));
        if (std::ranges::none_of(alike, differs))
            return;
        std::ranges::stable_sort(alike, {}, &Kernel::word);
        while (!alike.empty()) {
            const std::span same(alike.begin(), std::ranges::find_if(alike, differs));
            for (Kernel& kernel : same) {
                if (!kernel.word().empty() && kernel.word().size() <= longestMark)
                    kernel.marks << toQString(kernel.word());
            }
            part(same, depth + 1);
            alike = alike.subspan(same.size());
        }
    }

    std::vector<Kernel> m_kernels;
};

} // namespace

KernelName::KernelName(std::string_view name)
{
    const std::string function = kernelFunction(name);
    if (function.starts_with("_Z"))
        readMangled(function, *this);
    else
        readPlain(function, *this);
    describing = describingArgument(toQString(arguments)).toStdString();
    if (own.empty())
        own = function;
}

std::string kernelFunction(std::string_view name)
{
    std::string text = demangled(name);
    if (text.starts_with("void "))
        text.erase(0, 5);
    constexpr std::string_view typeEnd = ">::type ";
    if (const std::size_t end = text.find(typeEnd); text.starts_with("std::enable_if<") && end != std::string::npos)
        text.erase(0, end + typeEnd.size());
    int depth = 0;
    for (std::size_t at = text.size(); text.ends_with(')') && at-- > 1;) {
        depth += text[at] == ')' ? 1 : text[at] == '(' ? -1 : 0;
        if (depth == 0) // After a space it is a remark, as in "Memcpy HtoD (Pageable -> Device)".
            return text[at - 1] == ' ' ? text : text.substr(0, at);
    }
    return text;
}

std::string shortKernelName(std::string_view name)
{
    // Tensile spells out a hundred options. Its layouts, its types and its tile tell most.
    static const QRegularExpression tensile(R"(^((?:Custom_)?Cijk_\w{4}_\w{4}_[^_]+)_.*?(MT\d+x\d+x\d+))");
    if (name.find("Cijk_") != std::string_view::npos) {
        if (const auto match = tensile.match(toQString(name)); match.hasMatch())
            return (match.captured(1) + '_' + match.captured(2)).toStdString();
    }
    const KernelName parts(name);
    const std::string& own = parts.own;
    if (parts.describing.empty())
        return own;
    // CUTLASS and Composable Kernel run all of theirs through a few functions.
    const bool isEntry = own == "Kernel" || own == "Kernel2" || own == "device_kernel" || own == "kentry";
    return isEntry ? parts.describing : own + '<' + parts.describing + '>';
}

std::vector<std::string> distinctShortNames(std::span<const std::string_view> names)
{
    std::vector<std::string> shortNames;
    std::unordered_map<std::string, std::vector<std::size_t>> places;
    for (std::size_t place = 0; place < names.size(); ++place)
        places[shortNames.emplace_back(shortKernelName(names[place]))].push_back(place);
    for (const auto& [name, alike] : places) {
        if (alike.size() > 1)
            Distinction(names, alike).addTo(shortNames);
    }

    std::unordered_map<std::string, int> uses;
    for (std::string& name : shortNames) {
        for (int count = ++uses[name]; count > 1; count = ++uses[name])
            name += " #" + std::to_string(count);
    }
    return shortNames;
}

} // namespace oplens
