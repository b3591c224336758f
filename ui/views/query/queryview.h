#pragma once

#include "ui/session/view.h"

class QCheckBox;
class QMenu;

namespace oplens {

class Placeholder;
class ResultPanel;
class SchemaList;
class SqlEditor;

/// Answers the user's own question, in SQL.
class QueryView : public View {
    Q_OBJECT

public:
    explicit QueryView(Session& session);

    /// Holds the last query that the user ran with success, so that opening a profile never starts a runaway one.
    QJsonObject state() const override { return m_state; }
    void restore(const QJsonObject& state) override;
    static QJsonObject stateWith(const QString& text, bool readsAllRanks = false);

protected:
    void refresh() override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QWidget* makeEditorCard();
    QToolButton* makeMenuButton(const char* name, const QString& title, void (QueryView::*fill)(QMenu&));
    void listExamples(QMenu& menu);
    void listHistory(QMenu& menu);
    void recall(int direction);
    void updateTables();
    void runText(const QString& text);
    void submit();
    void ask();
    void showOutcome(const Result<Answer>& answer, std::optional<int> rank);
    void stop();

    SqlEditor* m_editor;
    SchemaList* m_schema;
    QCheckBox* m_allRanks;
    QLabel* m_status;
    QPushButton* m_run;
    QPushButton* m_stop;
    ResultPanel* m_result;
    Placeholder* m_place;
    QStringList m_available; ///< The analysers whose tables are listed.
    QJsonObject m_state;
    std::optional<QString> m_asked; ///< What follows the scope. Nothing does after the user has stopped it.
    Scope m_askedScope;
    QString m_answered;
    QString m_draft; ///< What the editor held before the user went back in the history.
    qsizetype m_placeInHistory = -1;
    bool m_isSubmitted = false; ///< The user has just run it, and it is not merely being refreshed.
    bool m_isBehind = false; ///< A live job has moved on while the query ran.
    Job m_job;
};

} // namespace oplens
