#include "core/import/dialects/collectivenames.h"

#include "core/base/text.h"
#include "core/base/tr.h"

#include <QRegularExpression>

namespace oplens::traceevent {
namespace {

/// `_ZN5aiter9allreduceI…` gives `aiter::allreduce`.
QString pathOfMangled(const QString& name)
{
    static const QRegularExpression length(R"(\G(?:_ZN?)?L?(\d{1,4}))");
    QStringList parts;
    for (auto match = length.match(name); match.hasMatch();) {
        parts << name.mid(match.capturedEnd(), match.captured(1).toInt());
        match = length.match(name, match.capturedEnd() + parts.last().size());
    }
    return parts.join("::");
}

/// The function with its namespaces, but without the return type, template arguments and parameters.
QString functionPath(QString name)
{
    static const QRegularExpression preamble(R"(^std::enable_if<.*?>::type |^void |\(anonymous namespace\)::)");
    static const QRegularExpression end("[<(]");
    if (name.startsWith("_Z"))
        return pathOfMangled(name);
    name.remove(preamble);
    return name.left(name.indexOf(end));
}

/// `oneShotAllReduceKernel` gives `one_shot_all_reduce_kernel`.
QString inSnakeCase(QString function)
{
    static const QRegularExpression wordStart("(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])");
    return function.replace(wordStart, "_").toLower();
}

/// Looks for the libraries' names by their rarest letters, as the name of a template can take kilobytes.
bool mayNameLibrary(std::string_view name)
{
    for (const char rare : {'l', 'L', 'h', 'H'}) {
        for (std::size_t at = name.find(rare); at != std::string_view::npos; at = name.find(rare, at + 1)) {
            const auto letterAt = [&](std::size_t place) { return place < name.size() ? name[place] | ' ' : ' '; };
            const int first = letterAt(at - 2);
            if (letterAt(at) == 'l' ? letterAt(at - 1) == 'c' && (first == 'c' || first == 'n' || first == 'k')
                                    : letterAt(at + 1) == 'm' && letterAt(at + 2) == 'e')
                return true;
        }
    }
    return false;
}

/// Rules out nearly all names, at a fraction of what the patterns cost.
bool mayBeCollective(std::string_view name)
{
    const std::size_t end = std::min(name.find('<'), name.find('('));
    const bool hasPreamble =
        end != std::string_view::npos && (name.starts_with("std::") || name.substr(end).starts_with("(anon"));
    std::string lower(name.substr(0, hasPreamble ? std::string_view::npos : end));
    for (char& letter : lower)
        letter = static_cast<char>(letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter);
    return mayNameLibrary(name)
        || mentionsAny(lower, {"all", "scatter", "cross", "multimem", "userbuffers", "a2a", "dispatch", "combine",
                               "notify", "barrier", "clean"});
}

} // namespace

bool isCollectiveKernel(std::string_view name)
{
    if (!mayBeCollective(name))
        return false;
    constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;
    // Its name lists the graph nodes that it came from, even a collective that runs in another kernel.
    static const QRegularExpression generated("^triton_[a-z]{3}_");
    static const QRegularExpression library("[nrhmx]ccl|msccl|oneccl|cncl|bkcl|(nv|roc)shmem", anyCase);
    static const QRegularExpression expertLibrary("(^|::)(deep_?ep|dpsk::ep|mori|pplx)::");
    static const QRegularExpression expertExchange("dispatch|combine|notify|barrier|clean_low_latency");
    static const QRegularExpression collective(
        "(?<![a-z])(all_?(reduce|gather|to_?all|2_?all)|reduce_?scatter|cross_device_reduce|multimem_|k?userbuffers_"
        "|ep_(dispatch|combine)_(intra|inter))|(^|_)a2a(_|$)");
    static const QRegularExpression local("gemm|matmul|layout|(warp|block)_all_?reduce|copy_(in|out)");

    const QString text = toQString(name);
    if (text.contains(generated))
        return false;
    if (text.contains(library))
        return true;
    const QString path = functionPath(text);
    const QString function = inSnakeCase(path.section("::", -1));
    return (function.contains(collective) || (path.contains(expertLibrary) && function.contains(expertExchange)))
        && !function.contains(local);
}

} // namespace oplens::traceevent
