#pragma once

#include "tests/support/window.h"
#include "ui/views/timeline/factcolumn.h"
#include "ui/views/timeline/timelinewidget.h"

#include <QToolTip>

namespace oplens::test {

/// A window on the timeline, with the gestures that its tests share.
class TimelineDriver {
protected:
    void open(const QString& place)
    {
        m_window.reset();
        m_window.emplace(*m_sandbox, place);
        m_window->goTo("timeline");
    }

    TimelineWidget& canvas() const { return m_window->get<TimelineWidget>(); }
    const Scene& scene() const { return canvas().scene(); }
    std::optional<SliceId> picked() const
    {
        return canvas().frame().pick ? std::optional(canvas().frame().pick->item) : std::nullopt;
    }
    QPoint centreOf(SliceId slice) const { return canvas().areas().barOf({0, slice})->center().toPoint(); }

    const Row& row(const QString& title) const
    {
        for (const auto* rows : {&scene().pinnedRows(), &scene().rows()}) {
            if (const auto found = std::ranges::find(*rows, title, &Row::title); found != rows->end())
                return *found;
        }
        qFatal("No row \"%s\" among %s", qPrintable(title), qPrintable(rowTitles()));
    }

    QString rowTitles() const
    {
        QStringList titles;
        for (const auto* rows : {&scene().pinnedRows(), &scene().rows()}) {
            for (const Row& one : *rows)
                titles << one.title;
        }
        return titles.join(" | ");
    }

    /// In the lane at this place of a row.
    QPoint at(const QString& title, Nanos time, std::size_t place = 0) const
    {
        const auto [top, height] = scene().extentOf(row(title), place);
        return {qRound(canvas().frame().viewport.xOf(time)),
                canvas().areas().rectOf(row(title)).top() + top + height / 2};
    }
    QPoint titleOf(const QString& title) const { return {60, at(title, 0).y()}; }
    QRgb colorAt(QPoint position) const { return canvas().viewport()->grab().toImage().pixel(position); }

    void clickAt(QPoint position) const
    {
        QTest::mouseClick(canvas().viewport(), Qt::LeftButton, {}, position);
        settle();
    }

    void moveTo(QPoint position, Qt::MouseButtons held = {}) const
    {
        QMouseEvent move(QEvent::MouseMove, position, position, Qt::NoButton, held, {});
        QCoreApplication::sendEvent(canvas().viewport(), &move);
    }

    void drag(QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton,
              Qt::KeyboardModifiers modifiers = {}) const
    {
        QTest::mousePress(canvas().viewport(), button, modifiers, from);
        moveTo(to, button);
        QTest::mouseRelease(canvas().viewport(), button, modifiers, to);
        settle();
    }

    QString toolTipAt(QPoint position) const
    {
        QHelpEvent help(QEvent::ToolTip, position, canvas().viewport()->mapToGlobal(position));
        QCoreApplication::sendEvent(canvas().viewport(), &help);
        return QToolTip::text();
    }

    /// Those that the panel shows, as "title: text" a line.
    QString facts() const
    {
        QString text;
        for (const FactColumn* column : m_window->main().findChildren<FactColumn*>())
            text += column->isVisible() ? column->asText() : QString();
        return text;
    }

    std::optional<Sandbox> m_sandbox;
    std::optional<Window> m_window;
};

} // namespace oplens::test
