#include "core/analysis/analysers/kernels/kernelnames.h"

#include "core/base/stringpool.h"
#include "core/base/text.h"
#include "core/base/tr.h"

#include <QRegularExpression>

#include <QStringList>
#include <cxxabi.h>
#include <deque>
#include <map>
#include <memory>

namespace oplens {
namespace {

/// Whether demangling leaves it as it is.
bool isUnmangled(std::string_view name)
{
    return !name.starts_with("_Z") && !name.ends_with(".kd");
}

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

void readPlain(std::string_view text, KernelName& parts)
{
    constexpr std::string_view anonymous = "(anonymous namespace)::";
    std::string shortened;
    for (std::size_t at = text.find(anonymous); at != std::string_view::npos; at = text.find(anonymous)) {
        shortened += text.substr(0, at);
        text.remove_prefix(at + anonymous.size());
    }
    if (!shortened.empty())
        text = shortened += text;
    // After a space, a bracket starts a remark. A name that was cut short may still have some parameters.
    std::size_t begin = 0;
    while (begin < text.size() && text[begin] != '<' && (text[begin] != '(' || (begin > 0 && text[begin - 1] == ' ')))
        ++begin;
    std::size_t end = begin;
    for (int depth = 0; end < text.size() && (depth > 0 || text[end] == '<'); ++end)
        depth += static_cast<int>(text[end] == '<') - static_cast<int>(text[end] == '>');
    parts.path = text.substr(0, begin);
    const std::size_t scope = parts.path.rfind("::");
    parts.own = scope == std::string::npos ? std::string(afterLast(parts.path, '/')) : parts.path.substr(scope + 2);
    parts.arguments = text.substr(begin, end - begin);
}

/// The place of the bracket that the last character of `text` closes, if it closes one.
std::optional<std::size_t> lastOpeningBracket(std::string_view text)
{
    std::vector<std::size_t> open;
    std::size_t opening = text.find('(');
    for (std::size_t closing = text.find(')'); closing != std::string_view::npos;
         closing = text.find(')', closing + 1)) {
        for (; opening < closing; opening = text.find('(', opening + 1))
            open.push_back(opening);
        if (open.empty())
            continue;
        if (closing + 1 == text.size())
            return open.back();
        open.pop_back();
    }
    return std::nullopt;
}

QString describingArgument(const QString& arguments)
{
    // An identifier that is no namespace and holds one of these words.
    static const QRegularExpression describing(
        R"(\b(?=[A-Za-z_])(?=\w*?(?i:functor|kernel|_cuda\b|\blaunch_|ops\b|cutlass_|gemm|conv|norm|fwd|bwd|splitk)"
        R"(|backward|\bcopy_))\w++(?!::[A-Za-z_(]))");
    static const QRegularExpression wrapper(
        "^gpu_kernel|^[AB]?(Unary|Binary)Functor$|_traits$|^enable_|^Tensor(List|Info)|(_t|Params)$");
    // Not globalMatch(), which would search the long rest of the name for a further one.
    for (auto match = describing.match(arguments); match.hasMatch();
         match = describing.match(arguments, match.capturedEnd())) {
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
            m_kernels.push_back(
                {place, isUnmangled(names[place]) ? names[place] : m_demangled.emplace_back(demangled(names[place]))});
        part(m_kernels);
    }

    void addTo(std::vector<std::string>& shortNames)
    {
        for (Kernel& kernel : m_kernels) {
            std::string marks;
            for (const std::string_view mark : kernel.marks) {
                if (mark != shortNames[kernel.place]) // As it is where another has a namespace.
                    (marks += marks.empty() ? " [" : ", ") += mark;
            }
            if (!marks.empty())
                shortNames[kernel.place] += marks + ']';
        }
    }

private:
    struct Kernel {
        std::size_t place = 0;
        std::string_view name = {};
        std::size_t begin = 0; ///< Of the word that is being compared.
        std::size_t end = 0;
        std::vector<std::string_view> marks = {};

        /// Empty after the last.
        std::string_view word() const { return name.substr(begin, end - begin); }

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

    /// It stops at a space, so as to cut no word.
    static void skipCommonText(std::span<Kernel> alike)
    {
        std::string_view common = alike.front().name.substr(alike.front().end);
        for (const Kernel& kernel : alike) {
            if (const std::string_view rest = kernel.name.substr(kernel.end); !rest.starts_with(common))
                common = {common.begin(), std::ranges::mismatch(common, rest).in1};
        }
        if (const std::size_t space = common.rfind(' '); space != std::string_view::npos) {
            for (Kernel& kernel : alike)
                kernel.end += space;
        }
    }

    static void part(std::span<Kernel> alike, int depth = 0)
    {
        constexpr int mostMarks = 4;
        constexpr std::size_t longestMark = 40;
        const auto differs = [&](const Kernel& kernel) { return kernel.word() != alike.front().word(); };
        if (alike.size() < 2 || depth == mostMarks)
            return;
        skipCommonText(alike);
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
                    kernel.marks.push_back(kernel.word());
            }
            part(same, depth + 1);
            alike = alike.subspan(same.size());
        }
    }

    std::deque<std::string> m_demangled;
    std::vector<Kernel> m_kernels;
};

} // namespace

KernelName::KernelName(std::string_view name)
    : function(kernelFunction(name))
{
    if (function.starts_with("_Z"))
        readMangled(function, *this);
    else
        readPlain(function, *this);
    if (!arguments.empty())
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
    const std::size_t end = text.starts_with("std::enable_if<") ? text.find(typeEnd) : std::string::npos;
    if (end != std::string::npos)
        text.erase(0, end + typeEnd.size());
    // After a space it is a remark, as in "Memcpy HtoD (Pageable -> Device)".
    if (const auto at = lastOpeningBracket(text); at > 0 && text[*at - 1] != ' ')
        text.resize(*at);
    return text;
}

std::string shortKernelName(std::string_view name)
{
    // Tensile spells out a hundred options. Its layouts, its types and its tile tell most.
    static const QRegularExpression tensile(R"(^((?:Custom_)?Cijk_\w{4}_\w{4}_[^_]+)_.*?(MT\d+x\d+x\d+))");
    if (mayBeTensile(name)) {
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
    std::vector<std::string> shortNames(names.size());
    std::ranges::transform(names, shortNames.begin(), shortKernelName);
    tellApart(names, shortNames);
    return shortNames;
}

void tellApart(std::span<const std::string_view> names, std::vector<std::string>& shortNames)
{
    StringPool known;
    std::vector<StringId> ids(names.size());
    std::ranges::transform(shortNames, ids.begin(), [&known](const std::string& name) { return known.intern(name); });
    std::vector<int> uses(known.size());
    for (const StringId id : ids)
        ++uses[id];
    std::map<StringId, std::vector<std::size_t>> places;
    for (std::size_t place = 0; place < names.size(); ++place) {
        if (uses[ids[place]] > 1)
            places[ids[place]].push_back(place);
    }
    if (places.empty())
        return;
    for (const auto& [id, alike] : places)
        Distinction(names, alike).addTo(shortNames);

    uses.clear();
    const auto use = [&](const std::string& name) {
        const StringId id = known.intern(name);
        uses.resize(known.size());
        return ++uses[id];
    };
    for (std::string& name : shortNames) {
        for (int count = use(name); count > 1; count = use(name))
            name += " #" + std::to_string(count);
    }
}

} // namespace oplens
