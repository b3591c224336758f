#include "ui/export/sectionsdialog.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QJsonArray>

namespace oplens {

SectionsDialog::SectionsDialog(const ViewRegistry& views, const Session& session, QWidget* parent)
    : QDialog(parent)
{
    static constexpr auto key = "sections_left_out";
    ConfigManager& config = session.services().config;
    const QStringList leftOut = config.remembered(key).toVariant().toStringList();
    auto* grid = new QGridLayout;
    QMap<QString, QCheckBox*> boxes;
    for (const ViewType& type : views.types()) {
        if (!type.hasDataIn(session))
            continue;
        auto* box = new QCheckBox(withoutMnemonics(type.title));
        box->setObjectName("section_" + type.id);
        box->setChecked(!leftOut.contains(type.id));
        grid->addWidget(box, static_cast<int>(boxes.size() / 2), static_cast<int>(boxes.size() % 2));
        boxes[type.id] = box;
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setObjectName("acceptSections");
    buttons->button(QDialogButtonBox::Ok)->setProperty("role", "primary");
    QPushButton* none = named("onlySummary", buttons->addButton(tr("Only the summary"), QDialogButtonBox::ResetRole));
    setWindowTitle(tr("Sections of the report"));
    setAttribute(Qt::WA_DeleteOnClose);
    setLayout(makeColumn(
        {makeParagraph(tr(
             "A report starts with the step time, the findings and your marks. The views that you tick here follow.")),
         grid, buttons},
        gutter));
    layout()->setContentsMargins(gutter, gutter, gutter, gutter);

    connect(none, &QPushButton::clicked, this, [boxes] {
        for (QCheckBox* box : boxes)
            box->setChecked(false);
    });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this, boxes, leftOut, &config] {
        QStringList ids;
        QStringList others = leftOut;
        for (const auto& [id, box] : boxes.asKeyValueRange()) {
            others.removeAll(id);
            (box->isChecked() ? ids : others) << id;
        }
        config.remember(key, QJsonArray::fromStringList(others));
        accept();
        emit chosen(ids);
    });
}

} // namespace oplens
