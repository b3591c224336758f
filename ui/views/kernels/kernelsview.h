#pragma once

#include "ui/session/view.h"

class QComboBox;

namespace oplens {

class ChartWidget;
class Placeholder;
class SortedTable;
struct KernelFigures;

/// Answers "what does the device run, and how is it launched?", by class and by name.
class KernelsView : public View {
    Q_OBJECT

public:
    explicit KernelsView(Session& session);

    void reveal(const Destination& destination) override;
    QJsonObject state() const override;
    void restore(const QJsonObject& state) override;

protected:
    void refresh() override;

private:
    void showFigures(const KernelFigures& figures);
    void chooseClass(const QString& name);
    void openSlowestRun(std::uint32_t row);
    void editClasses();

    Sentence* m_classSentence;
    ChartWidget* m_classChart;
    QComboBox* m_classes;
    Sentence* m_kernelSentence;
    ChartWidget* m_kernelChart;
    SortedTable* m_table;
    Placeholder* m_place = nullptr;

    QString m_class; ///< Empty for all.
    QString m_wantedName;
    Job m_job;
};

} // namespace oplens
