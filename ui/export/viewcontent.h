#pragma once

#include "ui/export/drawing.h"
#include "ui/kit/widgets/exportable.h"
#include "ui/kit/widgets/factlist.h"
#include "ui/kit/widgets/tile.h"
#include "ui/session/view.h"

namespace oplens {

/// One thing that a view shows, with the heading and sentences above it.
struct Part {
    using Figures = QList<Tile::Figure>;

    QString title;
    QStringList sentences;
    /// A Picture is the widget itself, and must be recorded as a Drawing before the event loop goes on.
    std::variant<std::monostate, Figures, FactList::Facts, const Picture*, Drawing, ShownTable> content = {};
    QWidget* widget = nullptr; ///< Of a chart or table, and valid for as long as a Picture is.
    bool isAside = false;
    bool isBesideLast = false; ///< On screen, this chart stands next to the one before.

    bool isVerdict = false; ///< Its words are the view's answer, such as that nothing is wrong.

    template <typename Content>
    const Content* as() const
    {
        return std::get_if<Content>(&content);
    }
    bool isOnlyText() const { return content.index() == 0; }
    /// At most it says why there is nothing to show.
    bool isBlank() const { return isOnlyText() && !isVerdict; }
};

/// What a view shows now, in the order of its layouts. Controls are left out.
std::vector<Part> partsOf(QWidget& view);
/// The same without the asides.
std::vector<Part> mainPartsOf(QWidget& view);
/// What the parts say, on one line. Where a view has no content, that is the reason.
QString textOf(const std::vector<Part>& parts);

/// A segment or a tab that a view offers now.
struct Choice {
    QString id;
    QString title;
    const QWidget* control = nullptr;
    bool isCurrent = false;
    bool isSection = false;
    std::function<void()> choose;
};

std::vector<Choice> choicesOf(QWidget& view);
QStringList currentIds(const std::vector<Choice>& choices);

/// The table that a view stands for: its first analyser that the rank supports. Each of `choices` that names another
/// of its analysers, a grouping or a table is followed.
Request requestOf(const ViewType& type, const Session& session, const QStringList& choices);

/// "Rank 0 (8 in all) · Steps 3–9".
QString scopeOf(const Session& session);

} // namespace oplens
