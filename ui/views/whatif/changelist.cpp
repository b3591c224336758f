#include "ui/views/whatif/changelist.h"

#include "core/analysis/analysers/kernels/kernelnames.h"
#include "core/analysis/time/causes.h"
#include "core/base/units.h"
#include "ui/kit/theme/theme.h"
#include "ui/kit/widgets/blocks.h"

#include <QSlider>

namespace oplens {

using replay::NamedChange;
using replay::Target;

ChangeList::ChangeList()
    : m_rows(makeColumn({}, 4))
{
    setLayout(m_rows);
}

QStringList ChangeList::words() const
{
    QStringList words;
    for (const NamedChange& change : m_changes)
        words << change.text();
    return words;
}

void ChangeList::add(const NamedChange& change)
{
    const auto same = std::ranges::find_if(m_changes, [&change](const NamedChange& other) {
        return other.target == change.target || (other.target.kind == Target::Gpu && change.target.kind == Target::Gpu);
    });
    (same == m_changes.end() ? m_changes.emplace_back() : *same) = change;
    rebuildRows();
}

void ChangeList::remove(const Target& target)
{
    std::erase_if(m_changes, [&target](const NamedChange& change) { return change.target == target; });
    rebuildRows();
}

void ChangeList::clear()
{
    m_changes.clear();
    rebuildRows();
}

void ChangeList::focusOn(const Target& target)
{
    if (auto* slider = findChild<QSlider*>(target.text()))
        slider->setFocus();
}

QString ChangeList::titleOf(const Target& target)
{
    switch (target.kind) {
    case Target::Host:
        return tr("The host's own time");
    case Target::Class:
        return tr("Kernels of the class %1").arg(target.name);
    case Target::Cause:
        for (std::size_t cause = 0; cause < causeCount; ++cause) {
            if (toQString(causeName(static_cast<Cause>(cause))) == target.name)
                return causeTitle(static_cast<Cause>(cause));
        }
        return target.name;
    default:
        const bool isKernel =
            target.kind == Target::Kernel || target.name.startsWith("void ") || target.name.startsWith("_Z");
        return isKernel ? toQString(shortKernelName(target.name.toStdString())) : target.name;
    }
}

QString ChangeList::titleOf(double factor)
{
    return factor == 0 ? tr("Removed") : tr("%1 % of its time").arg(qRound(100 * factor));
}

void ChangeList::rebuildRows()
{
    for (QWidget* row : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        row->setParent(nullptr); // Its own button may be what removes it.
        row->deleteLater();
    }
    for (std::size_t place = 0; place < m_changes.size(); ++place) {
        if (!m_changes[place].target.isSaving())
            m_rows->addWidget(makeSliderRow(place));
    }
    emit changed();
}

QWidget* ChangeList::makeSliderRow(std::size_t place)
{
    const auto [target, factor] = m_changes[place];
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName(target.text());
    slider->setAccessibleName(titleOf(target));
    slider->setRange(0, std::max(200, qRound(100 * factor)));
    slider->setSingleStep(5);
    slider->setPageStep(25);
    slider->setTickInterval(100);
    slider->setTickPosition(QSlider::TicksBelow);
    slider->setValue(qRound(100 * factor));
    Sentence* value = makeLabel(titleOf(factor), TextStyle::Muted);
    connect(slider, &QSlider::valueChanged, this, [this, place, value](int percent) {
        m_changes[place].factor = percent / 100.0;
        value->setText(titleOf(m_changes[place].factor));
        emit changed();
    });

    QToolButton* removal = named("removeChange", makeToolButton({}, "link"));
    removal->setIcon(icon("close"));
    removal->setAccessibleName(tr("Remove the change of %1").arg(titleOf(target)));
    connect(removal, &QToolButton::clicked, this, [this, place] { remove(Target(m_changes[place].target)); });

    auto* row = new QWidget;
    row->setLayout(
        makeColumn({makeRow({{new ElidedLabel(TextStyle::Body, titleOf(target)), 1}, value, removal}), slider}, 0));
    return row;
}

} // namespace oplens
