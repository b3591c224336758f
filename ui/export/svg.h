#pragma once

#include "ui/kit/charts/drawing.h"

namespace oplens {

/// Text as the content of an element or a quoted attribute, in HTML or XML.
QString markupText(const QString& text);

/// An `svg` element with real text. Ids start with `idPrefix`, so that several can share a page. Qt's own generator
/// ignores clipping, and takes ten times the bytes for a timeline.
QString svgOf(const Drawing& drawing, const QString& title, const QString& idPrefix = "clip");

} // namespace oplens
