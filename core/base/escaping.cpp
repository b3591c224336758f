#include "core/base/escaping.h"

#include "core/base/text.h"
#include "core/base/tr.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace oplens {
namespace {

template <typename IsSeparator>
std::string spreadsheetCell(std::string_view text, IsSeparator isSeparator)
{
    const bool looksLikeFormula = text.substr(skipSpace(text, 0), 1).find_first_of("=+-@") == 0;
    std::string cell = looksLikeFormula ? '\'' + validUtf8(text) : validUtf8(text);
    if (std::ranges::none_of(text, [&](char c) { return c == '"' || c == '\r' || c == '\n' || isSeparator(c); }))
        return cell;
    return '"' + QByteArray::fromStdString(cell).replace('"', "\"\"").toStdString() + '"';
}

} // namespace

std::string validUtf8(std::string_view text)
{
    return QByteArrayView(text).isValidUtf8() ? std::string(text) : toQString(text).toStdString();
}

std::string jsonText(const QJsonValue& value)
{
    const QByteArray list = QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact);
    return {list.begin() + 1, list.end() - 1};
}

std::string jsonString(std::string_view text)
{
    const bool isPlain = std::ranges::none_of(text, [](unsigned char c) { return c < ' ' || c == '"' || c == '\\'; });
    return isPlain ? '"' + validUtf8(text) + '"' : jsonText(toQString(text));
}

std::string csvText(std::string_view text)
{
    return spreadsheetCell(text, [](char c) { return c == ',' || c == ';' || c == '\t'; });
}

std::string tabSeparatedText(std::string_view text)
{
    QStringList lines = toQString(text).split('\n');
    std::ranges::transform(lines, lines.begin(), printable); // It may be pasted into a terminal.
    return spreadsheetCell(lines.join('\n').toStdString(), [](char /*c*/) { return false; });
}

QString titleWithUnit(const QString& title, const QString& unit)
{
    return unit.isEmpty() ? title : QString("%1 (%2)").arg(title, unit);
}

std::string markdownText(std::string_view text)
{
    std::string escaped;
    const char* lineBreak = "";
    for (const std::string_view line : split(text, '\n')) {
        escaped += std::exchange(lineBreak, "&#10;");
        for (const char c : printable(toQString(line)).toStdString()) {
            if (std::string_view("\\`*_[]<>|&~$").find(c) != std::string_view::npos)
                escaped += '\\';
            escaped += c;
        }
    }
    return escaped;
}

QString printable(const QString& text)
{
    QString line = text;
    std::ranges::replace_if(
        line, [](QChar c) { return c.category() == QChar::Other_Control; }, QChar(' '));
    return line;
}

} // namespace oplens
