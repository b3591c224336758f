#include "ui/kit/widgets/parts.h"

#include "core/base/tr.h"
#include "ui/kit/theme/theme.h"

#include <QAction>
#include <QButtonGroup>
#include <QHelpEvent>
#include <QPainter>
#include <QProgressBar>
#include <QRegularExpression>
#include <QScrollArea>
#include <QSplitter>
#include <QToolTip>

namespace oplens {
namespace {

QLabel* styled(QLabel* label, const QString& text, TextStyle style)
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

QBoxLayout* filled(QBoxLayout* box, std::initializer_list<LayoutItem> items, int spacing)
{
    box->setContentsMargins({});
    box->setSpacing(spacing);
    for (const LayoutItem& item : items) {
        if (item.widget)
            box->addWidget(item.widget, item.stretch);
        else if (item.layout)
            box->addLayout(item.layout, item.stretch);
        else
            box->addStretch(item.stretch);
    }
    return box;
}

} // namespace

QLabel* makeLabel(const QString& text, TextStyle style)
{
    return styled(new QLabel, text, style);
}

QLabel* makeParagraph(const QString& text, TextStyle style)
{
    QLabel* label = makeLabel(text, style);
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

bool isHeading(const QLabel& label)
{
    return label.property("role") == "heading";
}

QLabel* selectable(QLabel* label)
{
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

QToolButton* makeToolButton(const QString& text, const char* role)
{
    auto* button = new QToolButton;
    button->setText(withoutMnemonics(text));
    button->setProperty("role", role);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QToolButton* makeToolButton(QAction* action)
{
    QToolButton* button = makeToolButton({}, "");
    button->setDefaultAction(action);
    const auto relabel = [button, action] {
        button->setText(withoutMnemonics(titleOfAction(*action)));
        button->setAccessibleName(titleOfAction(*action));
    };
    QObject::connect(action, &QAction::changed, button, relabel);
    relabel();
    return button;
}

QString titleOfAction(const QAction& action)
{
    static const QRegularExpression mnemonic(R"(\([A-Z]\))"); // Chinese puts the letter in brackets.
    return action.iconText().remove(mnemonic);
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

QString withoutMnemonics(const QString& text)
{
    return QString(text).replace('&', "&&");
}

QBoxLayout* makeRow(std::initializer_list<LayoutItem> items, int spacing)
{
    return filled(new QHBoxLayout, items, spacing);
}

QBoxLayout* makeColumn(std::initializer_list<LayoutItem> items, int spacing)
{
    return filled(new QVBoxLayout, items, spacing);
}

void clearLayout(QLayout* layout)
{
    while (const std::unique_ptr<QLayoutItem> item{layout->takeAt(0)}) {
        if (QWidget* widget = item->widget()) { // Later, since its own click may have led here.
            widget->hide();
            widget->deleteLater();
        } else if (item->layout()) {
            clearLayout(item->layout());
        }
    }
}

QFrame* makeCard(QLayout* content, int padding)
{
    auto* card = new QFrame;
    card->setProperty("role", "card");
    card->setLayout(content);
    content->setContentsMargins(padding, padding, padding, padding);
    return card;
}

QWidget* makeSection(const QString& title, QLayout* content)
{
    auto* section = new QWidget;
    section->setLayout(makeColumn({makeLabel(title, TextStyle::Heading), content}, 6));
    return section;
}

QWidget* makeScrollArea(QLayout* content)
{
    auto* page = new QWidget;
    page->setLayout(content);
    auto* area = new QScrollArea;
    area->setAccessibleName(Tr::tr("Details"));
    area->setWidget(page);
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    page->setAutoFillBackground(false);
    return area;
}

QWidget* makeSplitter(Qt::Orientation orientation, std::initializer_list<LayoutItem> items)
{
    auto* splitter = new QSplitter(orientation);
    splitter->setHandleWidth(gutter);
    splitter->setChildrenCollapsible(false);
    QList<int> sizes;
    for (const LayoutItem& item : items) {
        splitter->addWidget(item.widget);
        sizes << item.stretch * 1000; // Only their ratio counts.
    }
    splitter->setSizes(sizes);
    return splitter;
}

void showProgressOf(std::optional<double> share, QProgressBar& bar)
{
    bar.setMaximum(share ? 1000 : 0);
    bar.setValue(qRound(share.value_or(0) * 1000));
}

QString elidedName(const QFontMetrics& metrics, const QString& name, int width)
{
    static const QRegularExpression commonPrefix(
        R"(^(void |aten::|autograd::engine::evaluate_function: |at::native::|\(anonymous namespace\)::|<built-in \w+ )+)");
    // The kernels of one family differ at their end.
    static const QRegularExpression shortKernel(R"(^(\w+_[\w<>]+$(?<!.{100})|[\w<>]+( \[[^\[\]]*\]| #\d+)+$))");
    if (metrics.horizontalAdvance(name) <= width)
        return name;
    const auto side = name.contains('/')         ? Qt::ElideLeft
                    : name.contains(shortKernel) ? Qt::ElideMiddle
                                                 : Qt::ElideRight;
    const QString shortened = metrics.elidedText(QString(name).remove(commonPrefix), side, width);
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

Segments::Segments(const QList<std::pair<QString, QString>>& idsAndTitles)
    : m_buttons(new QButtonGroup(this))
{
    setLayout(makeRow({}, 2));
    for (const auto& [id, title] : idsAndTitles) {
        QToolButton* button = makeToolButton(title, "segment");
        button->setObjectName(id);
        button->setCheckable(true);
        button->setChecked(m_buttons->buttons().isEmpty());
        m_buttons->addButton(button);
        layout()->addWidget(button);
    }
    connect(m_buttons, &QButtonGroup::buttonClicked, this, &Segments::chosen);
}

QString Segments::current() const
{
    return m_buttons->checkedButton()->objectName();
}

void Segments::setCurrent(const QString& id)
{
    if (auto* button = findChild<QToolButton*>(id); button && !id.isEmpty())
        button->setChecked(true);
}

void Segments::offerOnly(const QStringList& ids)
{
    for (QAbstractButton* button : m_buttons->buttons())
        button->setVisible(ids.contains(button->objectName()));
    if (!ids.contains(current()))
        setCurrent(ids.value(0));
}

Placeholder::Placeholder(QWidget* content)
    : m_content(content)
    , m_message(new QWidget)
    , m_icon(makeToolButton({}, ""))
    , m_title(makeLabel({}, TextStyle::Heading))
    , m_text(makeParagraph({}, TextStyle::Muted))
    , m_actions(makeRow({}))
{
    m_icon->setIconSize({32, 32});
    m_icon->setFocusPolicy(Qt::NoFocus);
    m_icon->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_title->setAlignment(Qt::AlignCenter);
    m_text->setAlignment(Qt::AlignCenter);
    m_text->setObjectName("message");
    m_message->setLayout(makeColumn(
        {{}, makeRow({{}, m_icon, {}}), m_title, makeRow({{}, {m_text, 5}, {}}), makeRow({{}, m_actions, {}}), {}}));
    setLayout(makeColumn({m_content, m_message}, 0));
    showContent();
}

void Placeholder::showContent()
{
    m_message->hide();
    m_content->show();
}

void Placeholder::showMessage(const QString& title, const QString& text, const QString& iconName)
{
    m_icon->setIcon(icon(iconName));
    m_title->setText(title);
    selectable(m_text)->setText(text);
    for (QLabel* label : {m_title, m_text})
        label->setProperty("isVerdict", iconName == "healthy");
    m_content->hide();
    m_message->show();
}

void Placeholder::showError(const QString& title, const Error& error)
{
    showMessage(error.code == ErrorCode::MissingData ? title : Tr::tr("Not available"), error.message);
}

void Placeholder::showNoMatch()
{
    showMessage(Tr::tr("Nothing matches"), Tr::tr("Clear the search, or widen the scope."), "search");
}

} // namespace oplens
