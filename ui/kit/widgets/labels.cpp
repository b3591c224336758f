#include "ui/kit/widgets/labels.h"

#include "core/base/sentences.h"
#include "ui/kit/theme/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QRegularExpression>
#include <QToolTip>

namespace oplens {
namespace {

Sentence* styled(Sentence* label, const QString& text, TextStyle style)
{
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    if (style == TextStyle::Muted || style == TextStyle::Problem) {
        label->setProperty("role", style == TextStyle::Muted ? "muted" : "problem");
    } else if (style != TextStyle::Body) {
        QFont font = label->font();
        font.setBold(true); // Qt emboldens a font that has no bold, as Chinese ones do not, only from this weight.
        font.setPointSizeF(font.pointSizeF()
                           * (style == TextStyle::Figure  ? 1.8
                              : style == TextStyle::Title ? 1.3
                                                          : 1.0));
        label->setFont(font);
        label->setProperty("role", style == TextStyle::Figure ? "figure" : "heading");
    }
    return label;
}

/// Measuring a name of a megabyte takes seconds. Whichever end is kept, no more letters fit than there are pixels.
QString measurablePart(const QString& name, int width)
{
    const qsizetype letters = std::max(width, 100);
    return name.size() > 2 * letters ? name.left(letters) + "…" + name.right(letters) : name;
}

} // namespace

void Sentence::setText(const QString& statement, const QString& hint)
{
    m_statement = statement;
    QLabel::setText(sentencesOf({statement, hint}));
}

Sentence* makeLabel(const QString& text, TextStyle style)
{
    return styled(new Sentence, text, style);
}

Sentence* makeParagraph(const QString& text, TextStyle style)
{
    Sentence* label = makeLabel(text, style);
    label->setWordWrap(true);
    label->setMinimumWidth(1); // A long path must not widen the window.
    return label;
}

QLabel* labelFor(const QString& text, QWidget* field)
{
    QLabel* label = makeLabel(text);
    label->setBuddy(field);
    return label;
}

QLabel* selectable(QLabel* label)
{
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

QString plainToolTip(const QString& text)
{
    constexpr qsizetype longest = 1500;
    const QString shown = text.size() > longest ? text.left(longest) + "…" : text;
    const QString wrapping =
        std::ranges::any_of(shown.split('\n'), [](const QString& line) { return line.size() > 70; }) ? "pre-wrap"
                                                                                                     : "pre";
    return text.isEmpty() ? text : QString("<p style='white-space:%1'>%2</p>").arg(wrapping, shown.toHtmlEscaped());
}

void showToolTipAt(const QHelpEvent& event, const QString& text, QWidget* widget)
{
    QToolTip::showText(event.globalPos(), plainToolTip(text), widget, QRect(event.pos(), QSize(1, 1)));
}

QString elidedName(const QFontMetrics& metrics, const QString& name, int width)
{
    static const QRegularExpression commonPrefix(
        R"(^(void |aten::|autograd::engine::evaluate_function: |at::native::|\(anonymous namespace\)::|<built-in \w+ )+)");
    // The kernels of one family differ at their end.
    static const QRegularExpression shortKernel(R"(^(\w+_[\w<>]+$(?<!.{100})|[\w<>]+( \[[^\[\]]*\]| #\d+)+$))");
    if (metrics.horizontalAdvance(measurablePart(name, width)) <= width)
        return measurablePart(name, width);
    const auto side = name.contains('/')         ? Qt::ElideLeft
                    : name.contains(shortKernel) ? Qt::ElideMiddle
                                                 : Qt::ElideRight;
    const QString shortened =
        metrics.elidedText(measurablePart(QString(name).remove(commonPrefix), width), side, width);
    return shortened == "…" ? QString() : shortened;
}

ElidedLabel::ElidedLabel(TextStyle style, const QString& text)
{
    styled(this, text, style);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter(this).drawText(rect(), static_cast<int>(alignment()) | Qt::TextSingleLine,
                            elidedName(fontMetrics(), text(), width()));
}

bool ElidedLabel::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip)
        setToolTip(sizeHint().width() > width() ? plainToolTip(text()) : QString());
    return QLabel::event(event);
}

} // namespace oplens
