#include "core/analysis/operators/collectivekinds.h"

#include <QRegularExpression>

#include <array>

namespace oplens {
namespace {

/// In the order of the kinds, in which a name comes before those that are part of it.
constexpr std::array<std::string_view, 13> collectiveKindNames{
    "",          "reduce_scatter", "all_reduce", "all_gather", "all_to_all", "barrier", "send_recv",
    "broadcast", "reduce",         "gather",     "scatter",    "send",       "recv"};

/// Lower case and without separators, with each library's own word for a kind replaced by the usual one.
QString inUsualWords(const QString& name)
{
    static const std::vector<std::pair<QRegularExpression, QString>> words{
        {QRegularExpression(R"(userbuffers\w*_rs(_|$).*)"), "reducescatter"},
        {QRegularExpression(R"(userbuffers\w*_ag(_|$).*)"), "allgather"},
        {QRegularExpression(R"(userbuffers\w*_sum_.*|cross_device_reduce)"), "allreduce"},
        {QRegularExpression(R"((?<![0-9])a2a|all_?2_?all|(deep_?ep|dpsk|mori|pplx).*(dispatch|combine|notify).*)"),
         "alltoall"},
        {QRegularExpression("collective-permute"), "sendrecv"},
        {QRegularExpression("receive"), "recv"},
        {QRegularExpression("[_-]"), ""},
    };
    QString text = name.toLower();
    for (const auto& [own, usual] : words)
        text.replace(own, usual);
    return text;
}

CollectiveKind firstKindIn(const QString& name)
{
    const QString letters = inUsualWords(name);
    for (std::size_t kind = 1; kind < collectiveKindNames.size(); ++kind) {
        if (letters.contains(QString::fromLatin1(collectiveKindNames.at(kind)).remove('_')))
            return static_cast<CollectiveKind>(kind);
    }
    return CollectiveKind::Unknown;
}

} // namespace

CollectiveKind collectiveKindOf(const QString& name)
{
    // A kernel's parameters and an operator's scope may hold any word. So may a namespace or a template argument, which
    // therefore count only where the function's own name says nothing.
    const QString function = QString(name).remove("(anonymous namespace)::").section('(', 0, 0).section('/', -1);
    const CollectiveKind own = firstKindIn(function.section('<', 0, 0).section("::", -1));
    return own == CollectiveKind::Unknown ? firstKindIn(function) : own;
}

CollectiveKind collectiveKindOf(const Trace& trace, const Label& label)
{
    const CollectiveKind ofCategory = collectiveKindOf(toQString(trace.text(label.category)));
    return ofCategory == CollectiveKind::Unknown ? collectiveKindOf(toQString(trace.text(label.name))) : ofCategory;
}

std::string_view nameOf(CollectiveKind kind)
{
    return collectiveKindNames.at(static_cast<std::size_t>(kind));
}

} // namespace oplens
