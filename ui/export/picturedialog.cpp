#include "ui/export/picturedialog.h"

#include "ui/kit/widgets/controls.h"
#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QSpinBox>

namespace oplens {
namespace {

constexpr QSize previewSize(560, 380);

QSpinBox* makeSideBox(const QString& name, int value)
{
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(PictureOptions::leastSide, PictureOptions::mostSide);
    box->setSingleStep(50);
    box->setKeyboardTracking(false);
    box->setValue(value);
    return box;
}

} // namespace

PictureDialog::PictureDialog(Maker make, const PictureOptions& options, const QString& suffix, QWidget* parent)
    : QDialog(parent)
    , m_make(std::move(make))
    , m_format(new Segments({{"png", "PNG"}, {"svg", "SVG"}, {"pdf", "PDF"}}))
    , m_width(makeSideBox("width", options.width))
    , m_height(makeSideBox("height", options.height.value_or(0)))
    , m_fitsContent(new QCheckBox(tr("As the &content needs")))
    , m_scale(new QComboBox)
    , m_dark(new QCheckBox(tr("&Dark colours")))
    , m_preview(new QLabel)
    , m_summary(makeParagraph({}, TextStyle::Muted))
{
    setWindowTitle(tr("Export a picture"));
    m_format->setCurrent(suffix);
    m_fitsContent->setObjectName("fitsContent");
    m_fitsContent->setChecked(!options.height);
    m_scale->setObjectName("scale");
    m_scale->addItems({"1×", "2×", "3×", "4×"});
    m_scale->setCurrentIndex(qRound(options.scale) - 1);
    m_dark->setChecked(options.isDark);
    m_preview->setAccessibleName(tr("Preview"));
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setFixedSize(previewSize);

    auto* form = new QFormLayout;
    form->addRow(tr("Format"), m_format);
    form->addRow(tr("&Width"), m_width);
    form->addRow(tr("&Height"), m_height);
    form->addRow(QString(), m_fitsContent);
    form->addRow(tr("Sca&le"), m_scale);
    form->addRow(QString(), m_dark);
    form->addRow(m_summary);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* save = buttons->addButton(tr("&Save…"), QDialogButtonBox::AcceptRole);
    save->setObjectName("savePicture");
    save->setProperty("role", "primary");
    save->setDefault(true);
    QPushButton* copy = buttons->addButton(tr("Co&py"), QDialogButtonBox::ActionRole);
    copy->setObjectName("copyPicture");
    setLayout(makeColumn({makeRow({m_preview, form}, 2 * gutter), buttons}, gutter));
    layout()->setContentsMargins(gutter, gutter, gutter, gutter);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(copy, &QPushButton::clicked, this, [this] {
        emit copyRequested();
        reject();
    });
    connect(m_format, &Segments::chosen, this, &PictureDialog::showPreview);
    connect(m_scale, &QComboBox::currentIndexChanged, this, &PictureDialog::showPreview);
    for (QSpinBox* side : {m_width, m_height})
        connect(side, &QSpinBox::valueChanged, this, &PictureDialog::showPreview);
    for (QCheckBox* box : {m_fitsContent, m_dark})
        connect(box, &QCheckBox::toggled, this, &PictureDialog::showPreview);
    showPreview();
}

PictureOptions PictureDialog::options() const
{
    return {m_width->value(), m_fitsContent->isChecked() ? std::nullopt : std::optional(m_height->value()),
            m_scale->currentIndex() + 1.0, m_dark->isChecked()};
}

QString PictureDialog::suffix() const
{
    return m_format->current();
}

void PictureDialog::showPreview()
{
    m_height->setEnabled(!m_fitsContent->isChecked());
    m_scale->setEnabled(suffix() == "png");
    auto poster = m_make(options());
    if (!poster)
        return m_summary->setText(poster.error().message);
    const QSize size = poster->drawing.size;
    const QSize pixels = size * poster->scale;
    m_summary->setText(suffix() == "png" ? tr("%1 × %2 pixels").arg(pixels.width()).arg(pixels.height())
                                         : tr("Vectors with real text, sharp at any size"));
    const QSignalBlocker blocker(m_height);
    m_height->setValue(size.height());

    // Drawn larger and then reduced, since thin bars would otherwise vanish.
    const QSize shown = size.scaled(previewSize, Qt::KeepAspectRatio) * devicePixelRatioF();
    poster->scale = 2.0 * shown.width() / size.width();
    QImage image = poster->image().value_or(QImage()).scaled(shown, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    image.setDevicePixelRatio(devicePixelRatioF());
    m_preview->setPixmap(QPixmap::fromImage(image));
}

} // namespace oplens
