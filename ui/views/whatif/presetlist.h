#pragma once

#include "ui/kit/widgets/factlist.h"
#include "ui/session/asker.h"

class QCheckBox;
class QComboBox;
class QLabel;

namespace oplens {

class ChangeList;

/// The usual questions, each with what it would gain alone. Ticking one adds its change to the list.
class PresetList : public QWidget {
    Q_OBJECT

public:
    explicit PresetList(ChangeList& changes);

    void ask(const Asker& asker);
    /// Those that gain anything, for exports.
    FactList::Facts gains() const;
    /// Empty for a change that is none of them.
    QString titleOf(const QString& word) const;

private:
    struct Preset {
        QString word;
        QCheckBox* box = nullptr;
        QLabel* gain = nullptr;
        bool gains = false;
    };

    void followChanges();
    void showGain(Preset& preset, const Result<TablePtr>& summary);

    ChangeList& m_changes;
    std::vector<Preset> m_presets;
    QComboBox* m_models;
    Job m_job;
};

} // namespace oplens
