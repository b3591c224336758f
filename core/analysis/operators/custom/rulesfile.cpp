#include "core/analysis/operators/custom/rulesfile.h"

#include "core/base/linereader.h"
#include "core/base/names.h"

#include <QRegularExpression>

namespace oplens {
namespace {

constexpr int rulesVersion = 1;

using RuleFault = std::optional<Formula::Fault>;

/// "Element-wise", "element wise" and "elementwise" are one word.
QString bareWord(const QString& text)
{
    static const QRegularExpression punctuation(R"([\s_-])");
    return text.toLower().remove(punctuation);
}

template <typename Value>
RuleFault lookUp(const QMap<QString, Value>& known, const QMap<QString, QString>& synonyms, const QString& text,
                 const QString& complaint, std::optional<Value>& value)
{
    const QString word = synonyms.value(bareWord(text), bareWord(text));
    if (!known.contains(word))
        return Formula::Fault{0, unknownName(complaint.arg(text), word, known.keys()).value().message};
    value = known[word];
    return {};
}

RuleFault readRuleClass(const QString& text, OperatorRule& rule)
{
    QMap<QString, OpClass> classes;
    for (int index = 0; index <= static_cast<int>(OpClass::Other); ++index)
        classes[toQString(className(static_cast<OpClass>(index)))] = static_cast<OpClass>(index);
    return lookUp(classes,
                  {{"gemm", "matmul"},
                   {"conv", "convolution"},
                   {"norm", "normalisation"},
                   {"normalization", "normalisation"},
                   {"optimiser", "optimizer"},
                   {"pointwise", "elementwise"},
                   {"activation", "elementwise"},
                   {"communication", "collective"}},
                  text, Tr::tr("there is no class \"%1\"."), rule.opClass);
}

RuleFault readRuleFramework(const FrameworkNames& names, const QString& text, OperatorRule& rule)
{
    FrameworkNames usual;
    for (const QString& name : names)
        usual[name] = name;
    return lookUp(usual, names, text, Tr::tr("there is no framework \"%1\"."), rule.framework);
}

template <std::optional<Formula> OperatorRule::*figure>
RuleFault readRuleFormula(const QString& text, OperatorRule& rule)
{
    auto formula = Formula::parse(text);
    if (!formula)
        return formula.error();
    rule.*figure = std::move(*formula);
    return {};
}

RuleFault readRuleType(const QString& text, OperatorRule& rule)
{
    rule.type = text.toStdString();
    return {};
}

RuleFault readRuleMembers(const QString& text, OperatorRule& rule)
{
    static const QRegularExpression separator(R"([\s,;"'\[\]]+)");
    for (const QString& member : text.split(separator, Qt::SkipEmptyParts))
        rule.members.push_back(member.toStdString());
    return {};
}

class RulesReader {
public:
    explicit RulesReader(const FrameworkNames& frameworks)
        : m_frameworks(frameworks)
    {
    }

    /// A fault's position counts from the start of the line.
    RuleFault readLine(QString line)
    {
        static const QRegularExpression comment(R"((^\s*(;|//|#)|\s#(\s|$)).*)");
        static const QRegularExpression heading(R"(^\s*\[\s*(["']?)(.*?)\1\s*\]\s*$)");
        static const QRegularExpression setting(R"(^\s*(["']?)([\w -]*\w)\1\s*[=:]\s*(["']?)(.*?)\3\s*[,;]?\s*$)");
        // Each replacement is one character, so that columns stay right.
        line.replace(u'\u00a0', ' ').replace(u'“', '"').replace(u'”', '"').replace(u'‘', '\'').replace(u'’', '\'');
        if (const auto match = heading.match(line); !match.hasMatch())
            line.remove(comment);
        const qsizetype indent = line.indexOf(line.trimmed());
        if (line.trimmed().isEmpty())
            return {};

        if (const auto match = heading.match(line); match.hasMatch()) {
            if (match.captured(2).isEmpty())
                return Formula::Fault{indent, Tr::tr("the name pattern between the brackets is empty.")};
            m_rules.push_back({match.captured(2).toStdString()});
            m_keys.clear();
            return {};
        }
        const auto match = setting.match(line);
        if (!match.hasMatch())
            return Formula::Fault{indent,
                                  line[indent] == '['
                                      ? Tr::tr("the name pattern must end the line with \"]\".")
                                      : Tr::tr("expected [a name pattern] or key = value. A comment starts with #.")};
        return readSetting(match.captured(2), indent, match.captured(4), match.capturedStart(4));
    }

    std::vector<OperatorRule>& rules() { return m_rules; }

private:
    RuleFault readSetting(const QString& key, qsizetype keyAt, const QString& value, qsizetype valueAt)
    {
        using Read = std::function<RuleFault(const QString&, OperatorRule&)>;
        const QMap<QString, Read> readers{
            {"framework", std::bind_front(readRuleFramework, m_frameworks)},
            {"type", readRuleType},
            {"class", readRuleClass},
            {"flops", readRuleFormula<&OperatorRule::flops>},
            {"bytes", readRuleFormula<&OperatorRule::bytes>},
            {"members", readRuleMembers},
        };
        if (bareWord(key) == "version") {
            if (value.toDouble() == rulesVersion)
                return {};
            return Formula::Fault{
                valueAt, Tr::tr("this Oplens reads rules of version %1, not \"%2\".").arg(rulesVersion).arg(value)};
        }
        std::optional<Read> read;
        if (const RuleFault fault = lookUp(readers, {}, key, Tr::tr("there is no key \"%1\"."), read))
            return Formula::Fault{keyAt, fault->cause};
        if (m_rules.empty())
            return Formula::Fault{keyAt, Tr::tr("a rule starts with a name pattern in brackets, such as [mylib::*].")};
        if (m_keys.contains(bareWord(key)))
            return Formula::Fault{keyAt, Tr::tr("this rule already has a value for \"%1\".").arg(key)};
        if (value.isEmpty())
            return Formula::Fault{valueAt, Tr::tr("the value of \"%1\" is missing.").arg(key)};
        m_keys << bareWord(key);
        RuleFault fault = read ? (*read)(value, m_rules.back()) : std::nullopt;
        if (fault)
            fault->position += valueAt;
        return fault;
    }

    const FrameworkNames& m_frameworks;
    std::vector<OperatorRule> m_rules;
    QStringList m_keys; ///< Of the last rule.
};

} // namespace

Result<std::vector<OperatorRule>> readOperatorRules(const QString& path, const FrameworkNames& frameworks)
{
    constexpr std::size_t longestLine = 4000;
    Task task;
    LineReader lines(path, task);
    RulesReader reader(frameworks);
    while (const auto line = lines.next()) {
        const RuleFault fault = line->size() > longestLine
                                  ? Formula::Fault{0, Tr::tr("this line is too long for a rule.")}
                                  : reader.readLine(toQString(*line));
        if (fault) {
            return fail(ErrorCode::BadInput, Tr::tr("%1, line %2, column %3: %4")
                                                 .arg(path, QString::number(lines.lineNumber()),
                                                      QString::number(fault->position + 1), fault->cause));
        }
    }
    OPLENS_TRY(lines.status());
    return std::move(reader.rules());
}

} // namespace oplens
