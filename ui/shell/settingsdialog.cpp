#include "ui/shell/settingsdialog.h"

#include "ui/kit/widgets/controls.h"
#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTabWidget>

namespace oplens {
namespace {

using KeyValues = QMap<QString, QString>;

QWidget* editorFor(const Setting& setting)
{
    if (setting.isFamily()) {
        auto* lines = new QPlainTextEdit;
        lines->setPlaceholderText(SettingsDialog::tr("name=value, one on each line"));
        lines->setTabChangesFocus(true);
        lines->setFixedHeight(56);
        return lines;
    }
    if (setting.type != Setting::Choice)
        return new QLineEdit;
    const KeyValues titles{{"system", SettingsDialog::tr("Follow the system")},
                           {"light", SettingsDialog::tr("Light")},
                           {"dark", SettingsDialog::tr("Dark")},
                           {"en", "English"}, // Each language is named in itself.
                           {"zh_cn", "简体中文"},
                           {"one_device", SettingsDialog::tr("Independent runs")},
                           {"distribution", SettingsDialog::tr("One job")},
                           {"normal", SettingsDialog::tr("Normal")},
                           {"sink", SettingsDialog::tr("Sink")},
                           {"auto", SettingsDialog::tr("Automatic")},
                           {"optimizer", SettingsDialog::tr("Optimizer steps")},
                           {"loader", SettingsDialog::tr("Batches of the data loader")},
                           {"ranges", SettingsDialog::tr("Repeated ranges")},
                           {"module", SettingsDialog::tr("Calls of the top module")},
                           {"graphs", SettingsDialog::tr("Graph launches")},
                           {"operators", SettingsDialog::tr("Repeated operators")},
                           {"whole", SettingsDialog::tr("The whole recording as one step")},
                           {"none", SettingsDialog::tr("No steps")},
                           {"count", SettingsDialog::tr("Count it")},
                           {"ignore", SettingsDialog::tr("Ignore it")}};
    auto* choices = new QComboBox;
    for (const QString& choice : setting.choices)
        choices->addItem(titles.value(choice, choice), choice);
    return choices;
}

void showValue(const Setting& setting, QWidget* editor, const KeyValues& values)
{
    const QString value = values.value(setting.key, setting.defaultValue);
    if (auto* choices = qobject_cast<QComboBox*>(editor)) {
        choices->setCurrentIndex(choices->findData(value));
    } else if (auto* line = qobject_cast<QLineEdit*>(editor)) {
        line->setText(value);
    } else {
        QStringList lines;
        for (const auto& [key, member] : values.asKeyValueRange()) {
            if (key.startsWith(setting.key))
                lines << key.mid(setting.key.size()) + '=' + member;
        }
        static_cast<QPlainTextEdit*>(editor)->setPlainText(lines.join('\n'));
    }
}

KeyValues enteredValues(const Setting& setting, QWidget* editor)
{
    if (auto* choices = qobject_cast<QComboBox*>(editor))
        return {{setting.key, choices->currentData().toString()}};
    if (auto* line = qobject_cast<QLineEdit*>(editor))
        return {{setting.key, line->text()}};
    KeyValues values;
    for (const QString& line : static_cast<QPlainTextEdit*>(editor)->toPlainText().split('\n', Qt::SkipEmptyParts))
        values[setting.key + line.section('=', 0, 0).trimmed()] = line.section('=', 1).trimmed();
    return values;
}

/// A setting belongs to the first group that has the start of its key.
QList<std::pair<QString, QStringList>> settingGroups()
{
    return {{SettingsDialog::tr("Appearance"), {"theme", "language"}},
            {SettingsDialog::tr("The job"), {"batch_size", "device_model", "parallel_strategy"}},
            {SettingsDialog::tr("Steps"), {"step"}},
            {SettingsDialog::tr("Operators, kernels and devices"), {"operators.", "kernel_classes.", "device_peaks."}},
            {SettingsDialog::tr("Comparing"), {"compare."}},
            {SettingsDialog::tr("Opening profiles"), {"load.", "archive.", "remote."}},
            {SettingsDialog::tr("Live jobs"), {"live."}},
            {SettingsDialog::tr("When to report a finding"), {"advice."}},
            {SettingsDialog::tr("Other"), {""}}};
}

} // namespace

SettingsDialog::SettingsDialog(ConfigManager& config, const Run* run, QWidget* parent)
    : QDialog(parent)
    , m_config(config)
    , m_location(run ? run->location : QString())
    , m_recorded(run ? run->recordedSettings : Values())
    , m_pages(new QTabWidget)
    , m_noMatch(named("noSetting", makeLabel(tr("No setting matches."), TextStyle::Muted)))
    , m_problem(makeParagraph({}, TextStyle::Problem))
{
    setWindowTitle(tr("Settings"));
    m_problem->setObjectName("problem");
    m_pages->addTab(buildPage(Setting::Application), tr("Application"));
    if (run)
        m_pages->addTab(buildPage(Setting::Run),
                        tr("Run: %1").arg(withoutMnemonics(elidedName(fontMetrics(), run->name, 260))));

    auto* buttons =
        new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel | QDialogButtonBox::RestoreDefaults);
    buttons->button(QDialogButtonBox::Save)->setProperty("role", "primary");
    connect(buttons, &QDialogButtonBox::accepted, this, &SettingsDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &SettingsDialog::reject);
    connect(buttons->button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, this,
            &SettingsDialog::restoreDefaults);
    auto* search = named("searchSettings", new QLineEdit);
    search->setPlaceholderText(tr("Search settings"));
    search->setAccessibleName(search->placeholderText());
    search->setClearButtonEnabled(true);
    connect(search, &QLineEdit::textChanged, this, &SettingsDialog::showMatches);
    setLayout(makeColumn({search, {m_pages, 1}, m_noMatch, m_problem, buttons}));
    search->setFocus();
    m_noMatch->hide();
    layout()->setContentsMargins(gutter, gutter, gutter, gutter);
    m_problem->hide();
    resize(640, 560);
}

QWidget* SettingsDialog::buildPage(Setting::Owner owner)
{
    QBoxLayout* page = makeColumn({}, 10);
    page->setContentsMargins(4, 4, gutter, 0);
    const Values values = m_config.effective(m_location, m_recorded).chosen();
    for (const auto& [group, starts] : settingGroups()) {
        QLabel* heading = nullptr;
        for (const Setting& setting : Setting::all()) {
            if (setting.owner != owner || std::ranges::count(m_fields, &setting, &Field::setting) > 0
                || std::ranges::none_of(starts, [&](const QString& start) { return setting.key.startsWith(start); }))
                continue;
            if (!heading) {
                heading = makeLabel(group, TextStyle::Heading);
                heading->setContentsMargins(0, 8, 0, 0);
                page->addWidget(heading);
            }
            QWidget* editor = editorFor(setting);
            editor->setObjectName(setting.key);
            editor->setAccessibleName(setting.title);
            showValue(setting, editor, values);
            QLabel* title = makeParagraph(setting.title);
            title->setAlignment(Qt::AlignTop);
            title->setContentsMargins(0, 6, 0, 0);
            auto* row = new QWidget;
            row->setLayout(
                makeRow({{title, 1}, {makeColumn({editor, makeParagraph(setting.help, TextStyle::Muted)}, 2), 2}}));
            page->addWidget(row);
            m_fields.push_back({&setting, editor, enteredValues(setting, editor), row, heading});
        }
    }
    page->addStretch();
    return makeScrollArea(page);
}

void SettingsDialog::showMatches(const QString& words)
{
    std::array<bool, 2> hasMatches{}; // By page.
    for (const Field& field : m_fields)
        field.heading->hide();
    for (const Field& field : m_fields) {
        const Setting& setting = *field.setting;
        const QString text = QStringList{setting.key, setting.title, setting.help, field.heading->text()}.join(' ');
        const bool matches = std::ranges::all_of(
            words.split(' '), [&text](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
        field.row->setVisible(matches);
        if (matches)
            field.heading->show();
        hasMatches[setting.owner] |= matches;
    }
    if (const int other = 1 - m_pages->currentIndex(); !hasMatches[1 - other] && hasMatches[other])
        m_pages->setCurrentIndex(other);
    m_noMatch->setVisible(!hasMatches[0] && !hasMatches[1]);
}

void SettingsDialog::showRunSettings()
{
    m_pages->setCurrentIndex(m_pages->count() - 1);
    if (auto* batchSize = findChild<QLineEdit*>("batch_size")) {
        batchSize->setFocus();
        batchSize->selectAll();
    }
}

void SettingsDialog::restoreDefaults()
{
    const auto owner = m_pages->currentIndex() == 0 ? Setting::Application : Setting::Run;
    m_resets << owner;
    for (Field& field : m_fields) {
        if (field.setting->owner == owner) {
            showValue(*field.setting, field.editor, m_recorded);
            field.initial = enteredValues(*field.setting, field.editor);
        }
    }
}

/// Checks every field before it stores any, and stores only what the user changed.
Status SettingsDialog::store()
{
    for (const Field& field : m_fields) {
        const Values entered = enteredValues(*field.setting, field.editor);
        for (const auto& [key, value] : entered.asKeyValueRange()) {
            const auto valid = Setting::find(key).and_then(
                [&text = value](const Setting* setting) { return setting->validated(text); });
            if (!valid) {
                findChild<QLineEdit*>("searchSettings")->clear();
                m_pages->setCurrentIndex(field.setting->owner == Setting::Run ? 1 : 0);
                field.editor->setFocus();
                return fail(valid.error());
            }
        }
    }
    for (const Setting::Owner owner : std::exchange(m_resets, {}))
        OPLENS_TRY(m_config.reset({}, owner == Setting::Run ? m_location : QString()));
    for (const auto& [setting, editor, initial, row, heading] : m_fields) {
        const Values entered = enteredValues(*setting, editor);
        for (const QString& key : entered.keys() + initial.keys()) {
            if (!entered.contains(key))
                OPLENS_TRY(m_config.reset(key, locationOf(*setting)));
            else if (!initial.contains(key) || entered[key] != initial[key])
                OPLENS_TRY(m_config.set(key, entered[key], locationOf(*setting)));
        }
    }
    return {};
}

void SettingsDialog::accept()
{
    const Status status = store();
    if (status)
        return QDialog::accept();
    m_problem->setText(status.error().message);
    m_problem->show();
}

} // namespace oplens
