#include "ui/views/query/sqleditor.h"

#include "ui/kit/theme/theme.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QFontDatabase>
#include <QScrollBar>
#include <QStringListModel>
#include <QSyntaxHighlighter>

namespace oplens {
namespace {

class SqlHighlighter final : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& line) override
    {
        static const QRegularExpression token(
            R"((?<comment>--.*)|(?<literal>'[^']*'?|\b\d[\w.]*)|\x22[^\x22]*\x22?|(?<word>\w+)(?<call>\()?)");
        for (const QRegularExpressionMatch& match : token.globalMatch(line)) {
            const auto paint = [&](const char* group, const QColor& color) {
                setFormat(static_cast<int>(match.capturedStart(group)), static_cast<int>(match.capturedLength(group)),
                          color);
            };
            const auto readable = [](Hue hue) { return blend(colorOf(hue), theme().text, 0.7); };
            if (match.hasCaptured("comment"))
                paint("comment", theme().muted);
            else if (match.hasCaptured("literal"))
                paint("literal", readable(Hue::Slower));
            else if (sql::isKeyword(match.captured("word")))
                paint("word", theme().accent);
            else if (match.hasCaptured("call"))
                paint("word", readable(Hue::Faster));
        }
    }
};

QString lastSqlWord(const QString& text)
{
    qsizetype begin = text.size();
    while (begin > 0 && (text[begin - 1].isLetterOrNumber() || text[begin - 1] == '_'))
        --begin;
    return text.sliced(begin);
}

} // namespace

SqlEditor::SqlEditor()
    : m_highlighter(new SqlHighlighter(document()))
    , m_candidates(new QStringListModel(this))
    , m_completer(new QCompleter(m_candidates, this))
{
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setPointSizeF(font().pointSizeF());
    setFont(fixed);
    setAccessibleName(tr("SQL query"));
    setPlaceholderText("SELECT name, duration_ns FROM slices LIMIT 100");
    setFrameShape(NoFrame);
    setTabChangesFocus(true);
    m_completer->setWidget(this);
    m_completer->setCaseSensitivity(Qt::CaseInsensitive);
    m_completer->popup()->setFont(fixed);
    m_completer->popup()->setAccessibleName(tr("Completions"));
    connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this, &SqlEditor::complete);
}

void SqlEditor::replaceText(const QString& text)
{
    selectAll();
    insertPlainText(text);
}

void SqlEditor::insertName(const QString& name)
{
    insertPlainText((lastSqlWord(textBeforeCursor()).isEmpty() ? "" : " ") + sql::spelled(name));
    setFocus();
}

QString SqlEditor::textBeforeCursor() const
{
    return toPlainText().left(textCursor().selectionStart());
}

/// Tables where one must follow, and elsewhere the columns of those that the query names.
QStringList SqlEditor::candidatesAfter(const QString& text) const
{
    const bool needsTable = QStringList{"FROM", "JOIN"}.contains(lastSqlWord(text.trimmed()), Qt::CaseInsensitive);
    const QStringList words = toPlainText().toLower().split(QRegularExpression(R"(\W+)"));
    const auto isNamed = [&words](const sql::TableInfo& table) { return words.contains(table.name); };
    const bool namesAny = std::ranges::any_of(m_tables, isNamed);
    QStringList names;
    for (const sql::TableInfo& table : m_tables) {
        if (needsTable) {
            names << table.name;
        } else if (namesAny ? isNamed(table) : &table == &m_tables.front()) {
            for (const Column& column : table.columns())
                names << sql::spelled(column.name);
        }
    }
    names.removeDuplicates();
    return needsTable || text.endsWith('.') ? names : names + sql::keywords();
}

void SqlEditor::offerCompletions(bool isAskedFor)
{
    const QString before = textBeforeCursor();
    const QString prefix = lastSqlWord(before);
    const QString earlier = before.chopped(prefix.size());
    const QStringList candidates = candidatesAfter(earlier);
    m_candidates->setStringList(candidates);
    m_completer->setCompletionPrefix(prefix);

    // After a whole word, Enter must start a new line.
    const bool isWhole = candidates.contains(prefix, Qt::CaseInsensitive) || sql::isKeyword(prefix);
    const bool isInText = before.count('\'') % 2 == 1 || before.section('\n', -1).contains("--");
    const bool isWelcome =
        (prefix.size() >= 2 || (earlier.endsWith('.') && !prefix.isEmpty())) && !isWhole && !isInText;
    QAbstractItemView* popup = m_completer->popup();
    if (m_completer->completionCount() == 0 || !(isAskedFor || isWelcome))
        return popup->hide();
    QRect place = cursorRect().translated(-fontMetrics().horizontalAdvance(prefix), 2);
    place.setWidth(popup->sizeHintForColumn(0) + popup->verticalScrollBar()->sizeHint().width() + 16);
    m_completer->complete(place);
    popup->setCurrentIndex(m_completer->completionModel()->index(0, 0));
}

void SqlEditor::complete(const QString& word)
{
    QTextCursor cursor = textCursor();
    cursor.movePosition(QTextCursor::Left, QTextCursor::KeepAnchor,
                        static_cast<int>(lastSqlWord(textBeforeCursor()).size()));
    cursor.insertText(word);
    setTextCursor(cursor);
}

void SqlEditor::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
    const bool hasControl = event->modifiers().testFlag(Qt::ControlModifier);
    if (hasControl && isEnter) {
        m_completer->popup()->hide();
        emit submitted();
    } else if (hasControl && (key == Qt::Key_Up || key == Qt::Key_Down)) {
        emit historyRequested(key == Qt::Key_Up ? 1 : -1);
    } else if (hasControl && key == Qt::Key_Space) {
        offerCompletions(true);
    } else if (m_completer->popup()->isVisible() && (isEnter || key == Qt::Key_Tab || key == Qt::Key_Escape)) {
        event->ignore(); // The completer then takes it.
    } else {
        const int revision = document()->revision();
        const int position = textCursor().position();
        QPlainTextEdit::keyPressEvent(event);
        if (document()->revision() != revision && !hasControl)
            offerCompletions(false);
        else if (textCursor().position() != position)
            m_completer->popup()->hide();
    }
}

/// Tab takes the completion while one is offered.
bool SqlEditor::focusNextPrevChild(bool isNext)
{
    return !(isNext && m_completer->popup()->isVisible()) && QPlainTextEdit::focusNextPrevChild(isNext);
}

void SqlEditor::changeEvent(QEvent* event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        m_highlighter->rehighlight();
}

} // namespace oplens
