#pragma once

#include "ui/session/viewwithoutsearch.h"

namespace oplens {

class ChangeList;
class ChartWidget;
class Placeholder;
class PresetList;
class SortedTable;
class TargetChooser;

/// What the step would take after some changes, and what would limit it then.
class WhatIfView : public ViewWithoutSearch {
    Q_OBJECT

public:
    explicit WhatIfView(Session& session);

    /// The destination's name holds changes as `--change` takes them, one on each line. They replace those here.
    void reveal(const Destination& destination) override;
    QJsonObject state() const override;
    void restore(const QJsonObject& state) override;

protected:
    void refresh() override;

private:
    struct Outcome {
        TablePtr summary;
        TablePtr recordedKinds;
        TablePtr kinds;
        TablePtr path;
    };

    Block buildChangesCard();
    void setChanges(const QStringList& words);
    void halve(const QString& target);
    void predict();
    void showAnswer(const Outcome& outcome, bool isChanged);
    void showPath(const TablePtr& path);
    ViewContent describeChanges() const;

    Sentence* m_answer;
    Sentence* m_limit;
    Sentence* m_assumptions;
    ChartWidget* m_chart;
    ChangeList* m_changes;
    PresetList* m_presets;
    TargetChooser* m_chooser;
    Sentence* m_pathSentence;
    SortedTable* m_table;
    Placeholder* m_place = nullptr;
    bool m_areChangesNewer = false; ///< Than those of the prediction that is running.
    Job m_job;
};

} // namespace oplens
