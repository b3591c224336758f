#include "ui/views/whatif/targetchooser.h"

#include "core/analysis/tables/operators.h"
#include "core/analysis/tables/steps.h"
#include "ui/views/common/cards.h"
#include "ui/views/whatif/changelist.h"

#include <QComboBox>

namespace oplens {

using replay::Target;

namespace {

struct TargetSource {
    Target::Kind kind;
    const char* title;
    TableName table;
    Field name;
    const char* grouping = "";
};

const std::array targetSources{TargetSource{Target::Kernel, QT_TRANSLATE_NOOP("oplens::TargetChooser", "Kernel"),
                                            tables::kernels, tables::kernels.name},
                               TargetSource{Target::Class, QT_TRANSLATE_NOOP("oplens::TargetChooser", "Class"),
                                            tables::kernels, tables::kernels.kernelClass},
                               TargetSource{Target::Operator, QT_TRANSLATE_NOOP("oplens::TargetChooser", "Operator"),
                                            tables::operators, tables::operators.name},
                               TargetSource{Target::Module, QT_TRANSLATE_NOOP("oplens::TargetChooser", "Module"),
                                            tables::modules, tables::modules.path, "module"},
                               TargetSource{Target::Cause, QT_TRANSLATE_NOOP("oplens::TargetChooser", "Cause"),
                                            tables::stepCosts, tables::stepCosts.cause}};

QStringList firstNamesIn(const Answer& answer, const Field& column)
{
    constexpr qsizetype most = 300;
    QStringList names;
    for (auto row = answer.selection.rows.begin(); row != answer.selection.rows.end() && names.size() < most; ++row) {
        if (const QString name = (*answer.table)[*row].text(column);
            !name.isEmpty() && name[0] != '(' && !names.contains(name))
            names << name;
    }
    return names;
}

} // namespace

TargetChooser::TargetChooser(const Session& session)
    : m_session(session)
    , m_kinds(makeChoiceBox("targetKind", tr("What to change")))
    , m_names(named("targetName", new QComboBox))
{
    m_names->setAccessibleName(tr("Which one"));
    m_names->setPlaceholderText(tr("Add a slider for…"));
    m_names->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    setLayout(makeRow({m_kinds, {m_names, 1}}));
    connect(m_kinds, &QComboBox::activated, this, &TargetChooser::refresh);
    connect(m_names, &QComboBox::activated, this, [this] {
        const Target target{kind(), m_names->currentData().toString()};
        m_names->setCurrentIndex(-1);
        emit chosen(target);
    });
}

Target::Kind TargetChooser::kind() const
{
    return static_cast<Target::Kind>(m_kinds->currentData().toInt());
}

void TargetChooser::refresh()
{
    QList<std::pair<QString, QVariant>> kinds;
    for (const TargetSource& source : targetSources) {
        if (m_session.offers(source.table))
            kinds.emplace_back(tr(source.title), static_cast<int>(source.kind));
    }
    offerChoices(*m_kinds, kinds << std::pair(tr("Host"), QVariant(static_cast<int>(Target::Host))));

    const auto offer = [this](const Result<QStringList>& names) {
        m_names->clear();
        for (const QString& name : names.value_or(QStringList()))
            m_names->addItem(
                kind() == Target::Class || kind() == Target::Cause ? name : ChangeList::titleOf({kind(), name}), name);
        m_names->setCurrentIndex(-1);
    };
    const auto* source = std::ranges::find(targetSources, kind(), &TargetSource::kind);
    m_job.cancel();
    if (source == targetSources.end())
        return offer(QStringList{QString()});
    m_session.ask(
        m_job,
        Request::of(source->table, {.groupBy = source->grouping}, {m_session.scope().ranks}, m_session.settings()),
        [source](const Answer& answer) { return firstNamesIn(answer, source->name); }, offer);
}

} // namespace oplens
