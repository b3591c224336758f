#include "core/analysis/operators/custom/formula.h"

#include "core/base/names.h"

#include <QRegularExpression>

#include <cmath>
#include <limits>

namespace oplens {

/// Recursive descent. It keeps the first fault, and then finds nothing more to take.
class Formula::Parser {
public:
    explicit Parser(QString text)
        : m_text(std::move(text))
    {
        // As word processors and papers write them.
        for (const auto& [typed, meant] : {std::pair(u'×', u'*'), std::pair(u'·', u'*'), std::pair(u'÷', u'/'),
                                           std::pair(u'−', u'-'), std::pair(u'–', u'-')})
            m_text.replace(QChar(typed), QChar(meant));
    }

    tl::expected<Formula, Fault> run()
    {
        sum();
        if (skipSpaces(); m_at < m_text.size())
            reject(
                Tr::tr("expected +, -, *, / or the end of the formula, but found \"%1\".").arg(m_text.mid(m_at, 12)));
        if (m_fault)
            return tl::unexpected(*m_fault);
        return std::move(m_formula);
    }

private:
    using Binary = Number (*)(Number, Number);

    void sum()
    {
        for (product();;) {
            if (take(u"+"))
                apply(&Parser::product, [](Number a, Number b) { return a + b; });
            else if (take(u"-"))
                apply(&Parser::product, [](Number a, Number b) { return a - b; });
            else
                return;
        }
    }

    void product()
    {
        for (power();;) {
            if (take(u"*"))
                apply(&Parser::power, [](Number a, Number b) { return a * b; });
            else if (take(u"//"))
                apply(&Parser::power, [](Number a, Number b) { return std::floor(a / b); });
            else if (take(u"/"))
                apply(&Parser::power, [](Number a, Number b) { return a / b; });
            else
                return;
        }
    }

    void power()
    {
        constexpr int deepest = 64;
        if (++m_depth > deepest)
            return reject(Tr::tr("the formula is nested too deeply."));
        primary();
        if (take(u"**") || take(u"^"))
            apply(&Parser::power, [](Number a, Number b) { return std::pow(a, b); });
        --m_depth;
    }

    void primary()
    {
        static const QRegularExpression number(R"(\G(\d[\d_]*\.?\d*|\.\d+)([eE][-+]?\d+)?)");
        static const QRegularExpression word(R"(\G[A-Za-z_]\w*)");
        if (take(u"(")) {
            sum();
            expect(u")");
        } else if (const auto digits = take(number); digits.hasMatch()) {
            bool isInRange = false;
            m_formula.m_terms.push_back({.constant = digits.captured().remove('_').toDouble(&isInRange)});
            if (!isInRange)
                reject(Tr::tr("this number is out of range."), digits.capturedStart());
        } else if (const auto tensor = takeOperand()) {
            measure(
                *tensor, [](const Operand& o, int axis) { return o.size(axis); }, true);
        } else if (const auto name = take(word); name.hasMatch()) {
            call(name.captured().toLower(), name.capturedStart());
        } else {
            reject(Tr::tr("expected a number, a size such as in0[1], a function or \"(\"."));
        }
    }

    void call(const QString& name, qsizetype start)
    {
        static const QMap<QString, Term> functions{
            {"size", {.measure = [](const Operand& o, int) { return o.elements(); }}},
            {"numel", {.measure = [](const Operand& o, int) { return o.elements(); }}},
            {"bytes", {.measure = [](const Operand& o, int) { return o.bytes(); }}},
            {"rank", {.measure = [](const Operand& o, int) { return o.isPresent ? Amount(o.rank()) : Amount(); }}},
            {"value", {.measure = [](const Operand& o, int) { return o.value(); }}},
            {"min", {.binary = [](Number a, Number b) { return std::min(a, b); }}},
            {"max", {.binary = [](Number a, Number b) { return std::max(a, b); }}},
            {"ceil", {.unary = [](Number a) { return std::ceil(a); }}},
            {"floor", {.unary = [](Number a) { return std::floor(a); }}},
            {"log2", {.unary = [](Number a) { return std::log2(a); }}},
        };
        if (!functions.contains(name)) {
            const QStringList known = functions.keys() << "in0"
                                                       << "out0";
            return reject(
                unknownName(Tr::tr("\"%1\" means nothing in a formula.").arg(name), name, known).value().message,
                start);
        }
        const Term function = functions[name];
        expect(u"(");
        if (function.measure) {
            if (const auto tensor = takeOperand())
                measure(*tensor, function.measure, false);
            else
                reject(Tr::tr("%1() takes an input or an output, such as in0 or out0.").arg(name));
        } else {
            sum();
            if (function.binary) {
                expect(u",");
                sum();
            }
            m_formula.m_terms.push_back(function);
        }
        expect(u")");
    }

    std::optional<Term> takeOperand()
    {
        static const QRegularExpression operand(R"(\G(in|out)(?:put)?_?(\d{1,4})\b)",
                                                QRegularExpression::CaseInsensitiveOption);
        const auto match = take(operand);
        if (!match.hasMatch())
            return std::nullopt;
        return Term{.isOutput = match.capturedLength(1) == 3, .position = match.captured(2).toInt()};
    }

    void measure(Term tensor, Amount (*function)(const Operand&, int), bool needsAxis)
    {
        static const QRegularExpression axis(R"(\G\[\s*(-?\d{1,4})\s*\])");
        tensor.measure = function;
        if (needsAxis) {
            const auto match = take(axis);
            if (!match.hasMatch())
                return reject(Tr::tr("expected an axis, as in in0[1] or in0[-1]. For all elements, write size(in0)."));
            tensor.axis = match.captured(1).toInt();
        }
        m_formula.m_terms.push_back(tensor);
    }

    void apply(void (Parser::*readRight)(), Binary function)
    {
        (this->*readRight)();
        m_formula.m_terms.push_back({.binary = function});
    }

    void skipSpaces()
    {
        while (m_at < m_text.size() && m_text[m_at].isSpace())
            ++m_at;
    }

    bool take(QStringView mark)
    {
        skipSpaces();
        const bool isThere = QStringView(m_text).mid(m_at).startsWith(mark);
        m_at += isThere ? mark.size() : 0;
        return isThere;
    }

    QRegularExpressionMatch take(const QRegularExpression& pattern)
    {
        skipSpaces();
        auto match = pattern.match(m_text, m_at);
        m_at += match.capturedLength();
        return match;
    }

    void expect(QStringView mark)
    {
        if (!take(mark))
            reject(Tr::tr("expected \"%1\".").arg(mark));
    }

    void reject(const QString& cause, std::optional<qsizetype> position = {})
    {
        if (!m_fault)
            m_fault = {position.value_or(m_at), cause};
        m_at = m_text.size();
    }

    QString m_text;
    qsizetype m_at = 0;
    int m_depth = 0;
    Formula m_formula;
    std::optional<Fault> m_fault;
};

tl::expected<Formula, Formula::Fault> Formula::parse(const QString& text)
{
    return Parser(text).run();
}

Amount Formula::evaluate(const Operands& operands) const
{
    std::vector<Number> stack;
    for (const Term& term : m_terms) {
        if (term.binary) {
            const Number right = stack.back();
            stack.pop_back();
            stack.back() = term.binary(stack.back(), right);
        } else if (term.unary) {
            stack.back() = term.unary(stack.back());
        } else if (term.measure) {
            const auto size =
                term.measure(term.isOutput ? operands.out(term.position) : operands.in(term.position), term.axis)
                    .value();
            stack.push_back(size ? static_cast<Number>(*size) : std::numeric_limits<Number>::quiet_NaN());
        } else {
            stack.push_back(term.constant);
        }
        if (!std::isfinite(stack.back()))
            return {};
    }
    const bool fits = !stack.empty() && stack.back() >= 0 && stack.back() < 9e18L;
    return fits ? Amount(std::llround(stack.back())) : Amount();
}

} // namespace oplens
