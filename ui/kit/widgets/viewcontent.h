#pragma once

#include "ui/kit/charts/drawing.h"
#include "ui/kit/widgets/controls.h"
#include "ui/kit/widgets/exportable.h"
#include "ui/kit/widgets/factlist.h"
#include "ui/kit/widgets/tile.h"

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
    bool isBesideLast = false; ///< This chart stands next to the one before.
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

/// What a view, or a block of it, shows now. This is all that an export knows of it.
struct ViewContent {
    std::vector<Part> parts;
    std::vector<Segments::Choice> choices = {}; ///< A switch comes before those inside its sections.

    /// Figures that follow figures join their row.
    void append(ViewContent more);
    /// Without the asides.
    std::vector<Part> mainParts() const;
    QStringList currentIds() const;
};

/// What the parts say, on one line. Where a view has no content, that is the reason.
QString textOf(const std::vector<Part>& parts);

} // namespace oplens
