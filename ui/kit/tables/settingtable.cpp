#include "ui/kit/tables/settingtable.h"

#include "ui/kit/widgets/controls.h"
#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"

#include <QDialogButtonBox>
#include <QHeaderView>
#include <QTableWidget>

namespace oplens {

SettingTable::SettingTable(ConfigManager& config, Form form, QWidget* parent)
    : QDialog(parent)
    , m_config(config)
    , m_form(std::move(form))
    , m_table(new QTableWidget(0, static_cast<int>(m_form.columns.size())))
    , m_problem(makeParagraph({}, TextStyle::Problem))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(m_form.title);
    m_table->setAccessibleName(m_form.title);
    m_table->setHorizontalHeaderLabels(m_form.columns);
    m_table->horizontalHeader()->setStretchLastSection(true);
    m_table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    m_table->verticalHeader()->hide();
    m_table->setTabKeyNavigation(false);
    m_table->setWordWrap(false);
    m_problem->setObjectName("problem");
    m_problem->hide();

    auto* buttons =
        new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel | QDialogButtonBox::RestoreDefaults);
    QPushButton* add = buttons->addButton(tr("&Add a row"), QDialogButtonBox::ResetRole);
    QPushButton* remove = buttons->addButton(tr("&Remove the row"), QDialogButtonBox::ResetRole);
    add->setObjectName("addRow");
    remove->setObjectName("removeRow");
    setLayout(makeColumn({makeParagraph(m_form.help, TextStyle::Muted), {m_table, 1}, m_problem, buttons}));
    layout()->setContentsMargins(gutter, gutter, gutter, gutter);
    resize(1000, 560);
    showRows(m_form.rowsOf(config.effective()));

    connect(buttons, &QDialogButtonBox::accepted, this, &SettingTable::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &SettingTable::reject);
    connect(buttons->button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, this,
            [this] { showRows(m_form.rowsOf({})); });
    connect(remove, &QPushButton::clicked, this, [this] { m_table->removeRow(m_table->currentRow()); });
    connect(add, &QPushButton::clicked, this, [this] {
        m_table->insertRow(0);
        m_table->setFocus();
        m_table->setCurrentCell(0, 0);
        m_table->edit(m_table->currentIndex());
    });
}

void SettingTable::showRows(const QList<QStringList>& rows)
{
    m_table->setRowCount(static_cast<int>(rows.size()));
    for (int row = 0; row < rows.size(); ++row) {
        for (int column = 0; column < m_table->columnCount(); ++column)
            m_table->setItem(row, column, new QTableWidgetItem(rows[row].value(column)));
    }
    m_table->resizeColumnsToContents();
}

QList<QStringList> SettingTable::shownRows() const
{
    QList<QStringList> rows(m_table->rowCount());
    for (int row = 0; row < rows.size(); ++row) {
        for (int column = 0; column < m_table->columnCount(); ++column)
            rows[row] << m_table->model()->index(row, column).data().toString().trimmed();
    }
    rows.removeIf([](const QStringList& row) { return row.join(QString()).isEmpty(); });
    return rows;
}

Status SettingTable::store()
{
    const QList<QStringList> builtIn = m_form.rowsOf({});
    QStringList names;
    QMap<QString, QString> changed;
    for (const QStringList& row : shownRows()) {
        if (row[0].isEmpty() || names.contains(row[0]))
            return fail(ErrorCode::WrongCall, tr("Each row needs a name of its own in the first column."));
        names << row[0];
        if (builtIn.contains(row))
            continue;
        const QString key = m_form.family + row[0];
        OPLENS_LET(setting, Setting::find(key));
        OPLENS_LET(value, setting->validated(m_form.valueOf(row)).map_error([&](Error error) {
            error.message = row[0] + ": " + error.message;
            return error;
        }));
        changed[key] = value;
    }
    for (const QString& key : m_config.stored({}).keys()) {
        if (key.startsWith(m_form.family) && !changed.contains(key))
            OPLENS_TRY(m_config.reset(key));
    }
    for (const auto& [key, value] : changed.asKeyValueRange())
        OPLENS_TRY(m_config.set(key, value));
    return {};
}

void SettingTable::accept()
{
    const Status status = store();
    if (status)
        return QDialog::accept();
    m_problem->setText(status.error().message);
    m_problem->show();
}

} // namespace oplens
