#pragma once

#include "core/sql/schema.h"

#include <QPlainTextEdit>

class QCompleter;
class QStringListModel;
class QSyntaxHighlighter;

namespace oplens {

/// A few lines of SQL, with colours and completion.
class SqlEditor : public QPlainTextEdit {
    Q_OBJECT

public:
    SqlEditor();

    void setTables(std::vector<sql::TableInfo> tables) { m_tables = std::move(tables); }
    /// So that Undo brings back what was there.
    void replaceText(const QString& text);
    /// At the cursor, and apart from the word before it.
    void insertName(const QString& name);

    QSize minimumSizeHint() const override { return {200, 3 * fontMetrics().lineSpacing()}; }

signals:
    void submitted();
    /// 1 is towards older queries.
    void historyRequested(int direction);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    bool focusNextPrevChild(bool isNext) override;
    void changeEvent(QEvent* event) override;

private:
    QString textBeforeCursor() const;
    QStringList candidatesAfter(const QString& text) const;
    void offerCompletions(bool isAskedFor);
    void complete(const QString& word);

    std::vector<sql::TableInfo> m_tables;
    QSyntaxHighlighter* m_highlighter;
    QStringListModel* m_candidates;
    QCompleter* m_completer;
};

} // namespace oplens
