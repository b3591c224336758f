#pragma once

#include <QColor>
#include <QIcon>

namespace oplens {

struct ThemeColors {
    QColor window, surface, hover, selection, border, text, muted, faint, accent, onAccent, problem;
};

/// The colours of the theme in use. Widgets that paint themselves read them when they paint.
const ThemeColors& theme();

const ThemeColors& themeColors(bool dark);

/// While it exists, theme() has other colours, and widgets do not notice. For painting an export on the GUI thread.
class TemporaryTheme {
public:
    explicit TemporaryTheme(bool dark);
    ~TemporaryTheme();
    Q_DISABLE_COPY_MOVE(TemporaryTheme)

private:
    const ThemeColors* m_outer;
};

/// Styles the whole application. Widgets then get a palette change event.
void applyTheme(bool dark);

/// What a data colour stands for. Each has one colour everywhere, from Okabe and Ito's colour-blind-safe set.
enum class Hue {
    Input,
    Forward,
    Backward,
    Optimizer,
    Other,
    Idle,
    Compute,
    Communication,
    Memory,
    Host,
    Slower,
    Faster,
    Attention,
    Convolution,
    Elementwise,
    Reduction,
    Lookup
};
QColor colorOf(Hue hue);
/// For a class of kernels or of operators. There are more classes than colours that everyone can tell apart, so related
/// ones share a hue.
Hue hueOfClass(std::string_view name);

/// A light tint for a bar that carries dark text. The same name always gets the same tint.
QColor tintOf(std::string_view name);
QColor tintOf(Hue hue, std::string_view name);
inline const QColor textOnTint(0x14, 0x1a, 0x22);

/// `share` of `front` over `back`.
QColor blend(const QColor& front, const QColor& back, double share);

/// A line icon from the resources, in the theme's colour.
QIcon icon(const QString& name);
QIcon applicationIcon();

} // namespace oplens
