#include "ui/shell/live/stacksdialog.h"

#include "core/live/jobs/stacks.h"
#include "ui/kit/widgets/controls.h"
#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"

#include <QDialogButtonBox>
#include <QFontDatabase>
#include <QPlainTextEdit>
#include <QPushButton>

namespace oplens {

StacksDialog::StacksDialog(live::AgentJob job, QWidget* parent)
    : QDialog(parent)
    , m_job(std::move(job))
    , m_text(named("stacksText", new QPlainTextEdit))
{
    setWindowTitle(tr("Stacks"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_text->setAccessibleName(windowTitle());
    m_text->setReadOnly(true);
    m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_text->setPlaceholderText(tr("Asking the job…"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* again = named("askAgain", buttons->addButton(tr("&Ask Again"), QDialogButtonBox::ActionRole));
    connect(again, &QPushButton::clicked, this, &StacksDialog::ask);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    setLayout(makeColumn({makeParagraph(tr("Where each thread is now, with the innermost call first. A rank that "
                                           "differs from the others comes first."),
                                        TextStyle::Muted),
                          {m_text, 1},
                          buttons}));
    layout()->setContentsMargins(gutter, gutter, gutter, gutter);
    resize(860, 560);
    ask();
}

void StacksDialog::ask()
{
    m_asking.start(
        [job = m_job](Task& task) { return live::stacksOf(job, task); },
        [this](const Result<QString>& text) { m_text->setPlainText(text ? *text : QString(text.error().message)); });
}

} // namespace oplens
