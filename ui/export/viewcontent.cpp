#include "ui/export/viewcontent.h"

#include "core/base/sentences.h"
#include "core/export/excerpt.h"
#include "ui/kit/widgets/controls.h"
#include "ui/kit/widgets/labels.h"

#include <QScrollArea>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

namespace oplens {
namespace {

class PartFinder {
public:
    explicit PartFinder(QWidget& view)
        : m_view(view)
    {
        visitChildren(view);
        endText();
    }

    std::vector<Part> parts;

private:
    void visit(QWidget* widget)
    {
        if (!widget || widget->isHidden() || widget->isWindow())
            return;
        const bool opensAside = !m_asideTitle && isAside(*widget);
        const bool standsAlone = opensAside || widget->property("role") == "card";
        if (opensAside || qobject_cast<QTabWidget*>(widget)) // What came before is not about one tab.
            endText();
        if (opensAside)
            m_asideTitle = QString();
        if (!takeContent(*widget))
            visitChildren(*widget);
        if (standsAlone)
            endText();
        if (opensAside)
            m_asideTitle.reset();
    }

    void visitChildren(QWidget& widget)
    {
        if (const auto* area = qobject_cast<QScrollArea*>(&widget)) {
            visit(area->widget());
        } else if (const auto* splitter = qobject_cast<QSplitter*>(&widget)) {
            for (int index = 0; index < splitter->count(); ++index)
                visit(splitter->widget(index));
        } else if (widget.layout()) {
            visitLayout(*widget.layout());
        } else {
            for (QWidget* child : widget.findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
                visit(child);
        }
    }

    void visitLayout(const QLayout& layout)
    {
        for (int index = 0; index < layout.count(); ++index) {
            QLayoutItem* item = layout.itemAt(index);
            if (item->layout())
                visitLayout(*item->layout());
            else if (!isCaption(item->widget(), layout))
                visit(item->widget());
        }
    }

    /// A few words in a row, such as "Group by", belong to the controls beside them.
    static bool isCaption(QWidget* widget, const QLayout& layout)
    {
        const auto* label = qobject_cast<QLabel*>(widget);
        const bool isShort = label && !label->wordWrap() && !dynamic_cast<ElidedLabel*>(widget) && !isHeading(*label);
        return label && (label->buddy() || (isShort && qobject_cast<const QHBoxLayout*>(&layout)));
    }

    bool takeContent(QWidget& widget)
    {
        if (const auto* label = qobject_cast<QLabel*>(&widget))
            addText(*label);
        else if (const auto* tile = dynamic_cast<Tile*>(&widget))
            addFigure(tile->figure());
        else if (const auto* list = dynamic_cast<FactList*>(&widget))
            add(list->facts(), widget, !list->facts().isEmpty());
        else if (const auto* picture = dynamic_cast<Picture*>(&widget))
            addChart(*picture, widget);
        else if (const auto* tabular = dynamic_cast<Tabular*>(&widget))
            addTable(tabular->shownTable(), widget);
        else
            return false;
        return true;
    }

    void addText(const QLabel& label)
    {
        const QString text = withoutHint(label.text());
        if (text.isEmpty())
            return;
        m_next.isVerdict = m_next.isVerdict || label.property("isVerdict").toBool();
        // The title of a message stands under the heading of its card.
        if (isHeading(label) && !m_next.sentences.isEmpty())
            endText();
        if (isHeading(label) && m_next.title.isEmpty())
            m_next.title = text;
        else
            m_next.sentences << text;
    }

    void addFigure(const Tile::Figure& figure)
    {
        auto* row = parts.empty() ? nullptr : std::get_if<Part::Figures>(&parts.back().content);
        if (row && !hasText() && parts.back().isAside == m_asideTitle.has_value()) {
            row->append(figure);
        } else {
            m_next.content = Part::Figures{figure};
            endPart();
        }
    }

    void addChart(const Picture& picture, QWidget& widget)
    {
        const QRect place(widget.mapTo(&m_view, QPoint()), widget.size());
        const QRect last = std::exchange(m_lastChart, place);
        m_next.isBesideLast = last.isValid() && place.left() > last.right() && place.top() < last.bottom();
        add(&picture, widget, picture.pictureHeight(widget.width()) > 0);
    }

    void addTable(ShownTable table, QWidget& widget)
    {
        const bool exists = table.table != nullptr;
        add(std::move(table), widget, exists);
    }

    template <typename Content>
    void add(Content content, QWidget& widget, bool exists)
    {
        if (!exists)
            return;
        if (m_next.title.isEmpty())
            m_next.title = widget.accessibleName();
        m_next.content = std::move(content);
        m_next.widget = &widget;
        endPart();
    }

    bool hasText() const { return !m_next.title.isEmpty() || !m_next.sentences.isEmpty(); }

    /// A heading with nothing under it is dropped.
    void endText()
    {
        if (!m_next.sentences.isEmpty())
            endPart();
        m_next = {};
    }

    void endPart()
    {
        m_next.isAside = m_asideTitle.has_value();
        if (m_asideTitle && m_asideTitle->isEmpty())
            m_asideTitle = m_next.title;
        else if (m_asideTitle)
            m_next.title = Tr::tr("%1: %2").arg(m_next.title, *m_asideTitle);
        parts.push_back(std::exchange(m_next, {}));
    }

    QWidget& m_view;
    Part m_next;
    QRect m_lastChart;
    std::optional<QString> m_asideTitle; ///< Inside an aside: its first heading, which says what it is about.
};

void addTabs(QTabBar& bar, std::vector<Choice>& choices)
{
    const auto* pages = qobject_cast<QTabWidget*>(bar.parent());
    for (int index = 0; index < bar.count(); ++index) {
        const QString title = bar.tabText(index).remove(QRegularExpression("&(?!&)"));
        const QString name = pages ? pages->widget(index)->objectName() : QString();
        if (bar.isTabVisible(index) && bar.isTabEnabled(index))
            choices.push_back({name.isEmpty() ? QString::number(index + 1) : name, title, &bar,
                               index == bar.currentIndex(), true, [&bar, index] { bar.setCurrentIndex(index); }});
    }
}

void addSegments(const Segments& segments, std::vector<Choice>& choices)
{
    for (QToolButton* button : segments.findChildren<QToolButton*>()) {
        if (!button->isHidden() && button->isEnabled())
            choices.push_back({button->objectName(), button->text().replace("&&", "&"), &segments, button->isChecked(),
                               segments.areSections(), [button] { button->click(); }});
    }
}

} // namespace

std::vector<Part> partsOf(QWidget& view)
{
    return PartFinder(view).parts;
}

std::vector<Part> mainPartsOf(QWidget& view)
{
    std::vector<Part> parts = partsOf(view);
    std::erase_if(parts, std::mem_fn(&Part::isAside));
    return parts;
}

QString textOf(const std::vector<Part>& parts)
{
    QStringList texts;
    for (const Part& part : parts) {
        const QString text = sentencesOf(part.sentences);
        texts << (part.title.isEmpty() ? text : Tr::tr("%1: %2").arg(part.title, text));
    }
    return sentencesOf(texts);
}

std::vector<Choice> choicesOf(QWidget& view)
{
    std::vector<Choice> choices;
    for (QWidget* widget : view.findChildren<QWidget*>()) {
        if (!widget->isVisibleTo(&view) || widget->window() != view.window())
            continue;
        if (auto* bar = qobject_cast<QTabBar*>(widget))
            addTabs(*bar, choices);
        else if (const auto* segments = qobject_cast<Segments*>(widget))
            addSegments(*segments, choices);
    }
    // From the top, so that a control comes before those inside its sections.
    std::ranges::stable_sort(choices, {},
                             [&view](const Choice& choice) { return choice.control->mapTo(&view, QPoint()).y(); });
    return choices;
}

QStringList currentIds(const std::vector<Choice>& choices)
{
    QStringList ids;
    for (const Choice& choice : choices) {
        if (choice.isCurrent)
            ids << choice.id;
    }
    return ids;
}

Request requestOf(const ViewType& type, const Session& session, const QStringList& choices)
{
    const auto firstAmong = [](const QStringList& names, const QStringList& allowed, const QString& otherwise = {}) {
        const auto found = std::ranges::find_first_of(names, allowed);
        return found == names.end() ? otherwise : *found;
    };
    const QString supported = firstAmong(type.analysers, session.facts().available, type.analysers.value(0, "summary"));
    const QString name = firstAmong(choices, type.analysers, supported);
    const auto analyser = session.services().analysers.type(name).value_or(AnalyserType());
    const QString grouping = firstAmong(choices, analyser.groupings);
    const QStringList tables = grouping.isEmpty() ? choices : choices + QStringList(type.groupedTable);
    return session.request(name, {.groupBy = grouping, .table = firstAmong(tables, analyser.tables)});
}

QString scopeOf(const Session& session)
{
    return Excerpt{session.profile(), session.scope(), {}}.describeScope(session.facts().origin);
}

} // namespace oplens
