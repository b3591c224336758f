#include "core/import/dialects/xla/hlotext.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace oplens::xla {
namespace {

QJsonArray tensorsIn(const QString& text)
{
    static const QRegularExpression tensor(R"(\b([a-z][a-z0-9]*+)\[([^\]\[]*+)\])");
    QJsonArray tensors;
    for (const auto& match : tensor.globalMatch(text)) {
        QJsonArray sizes;
        for (const QString& size : match.captured(2).split(',', Qt::SkipEmptyParts)) {
            bool isFixed = false; // A dynamic one is written "<=8".
            const qint64 length = size.toLongLong(&isFixed);
            sizes << (isFixed ? length : -1);
        }
        tensors << QJsonObject{{match.captured(1), sizes}};
    }
    return tensors;
}

} // namespace

QJsonObject describeInstruction(QString text)
{
    static const QRegularExpression layouts(R"((?<=\])\{[^{}]*+\})");
    static const QRegularExpression head(R"(^\S++ = (.*?[\])]) ([a-z][a-z0-9-]*+)\()");
    static const QRegularExpression target(R"re(custom_call_target="([^"]*+)")re");
    const auto match = head.match(text.remove(layouts));
    if (!match.hasMatch())
        return {};
    qsizetype end = match.capturedEnd();
    for (int depth = 1; depth > 0 && end < text.size(); ++end)
        depth += text[end] == '(' ? 1 : text[end] == ')' ? -1 : 0;
    const QString library = target.match(text, end).captured(1);
    return {{"opcode", match.captured(2)},
            {"type", library.isEmpty() ? match.captured(2) : library},
            {"inputs", tensorsIn(text.mid(match.capturedEnd(), end - match.capturedEnd()))},
            {"outputs", tensorsIn(match.captured(1))}};
}

} // namespace oplens::xla
