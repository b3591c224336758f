#include "ui/shell/live/attachdialog.h"

#include "core/export/replaceable.h"
#include "core/live/connections/dumptofile.h"
#include "ui/kit/widgets/controls.h"
#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"
#include "ui/shell/live/attachpages.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QStackedWidget>

namespace oplens {

AttachDialog::AttachDialog(Services& services, QWidget* parent)
    : QDialog(parent)
    , m_services(services)
    , m_pages(new QStackedWidget)
    , m_recording(new QLineEdit)
    , m_recordingRow(new QWidget)
    , m_proceed(new QPushButton)
{
    setWindowTitle(tr("Attach to a running job"));
    auto* kinds = new Segments({{"0", tr("PyTorch")}, {"1", tr("Arm NN")}, {"2", tr("Follow files")}});
    kinds->setObjectName("attachKinds");
    for (AttachPage* page : std::initializer_list<AttachPage*>{new AgentPage(services), new ArmNnPage(services),
                                                               new FollowPage(services)}) {
        m_pages->addWidget(page);
        connect(page, &AttachPage::changed, this, &AttachDialog::updateState);
        connect(page, &AttachPage::confirmed, m_proceed, &QPushButton::click);
    }

    m_recording->setObjectName("recordTo");
    m_recording->setPlaceholderText(tr("Optional. The recording keeps everything, and opens like any profile."));
    auto* browse = new QPushButton(tr("Choose…"));
    browse->setAutoDefault(false);
    m_recordingRow->setLayout(makeRow({labelFor(tr("&Record to"), m_recording), {m_recording, 1}, browse}));
    auto* cancel = new QPushButton(tr("Cancel"));
    m_proceed->setObjectName("proceed");
    m_proceed->setProperty("role", "primary");
    m_proceed->setDefault(true);
    QLabel* problem = makeParagraph({}, TextStyle::Problem);
    problem->setObjectName("attachProblem");
    setLayout(makeColumn(
        {makeRow({kinds, {}}), {m_pages, 1}, m_recordingRow, problem, makeRow({{}, cancel, m_proceed})}, gutter));
    layout()->setContentsMargins(16, 16, 16, 16);
    problem->hide();
    resize(720, 500);

    connect(kinds, &Segments::chosen, this, [this, kinds] {
        m_pages->setCurrentIndex(kinds->current().toInt());
        updateState();
    });
    connect(browse, &QPushButton::clicked, this, [this] {
        if (const QString path = QFileDialog::getSaveFileName(this, tr("Record to"), defaultRecordingPath(), {},
                                                              nullptr, QFileDialog::DontConfirmOverwrite);
            !path.isEmpty())
            m_recording->setText(path);
    });
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_proceed, &QPushButton::clicked, this, [this, problem] {
        const auto open = [this] { return live::CaptureFile::open(recordingPath()); };
        if (const auto file = recordingPath().isEmpty() ? nullptr : checkReplaceable(recordingPath()).and_then(open);
            !file) {
            problem->setText(file.error().message);
            return problem->show();
        }
        QMessageBox question(QMessageBox::Question, windowTitle(), tr("%1 exists. Replace it?").arg(recordingPath()),
                             QMessageBox::Yes | QMessageBox::No, this);
        question.setTextFormat(Qt::PlainText);
        if (!QFileInfo(recordingPath()).isFile() || question.exec() == QMessageBox::Yes)
            accept();
    });
    updateState();
}

const AttachPage& AttachDialog::page() const
{
    return *static_cast<const AttachPage*>(m_pages->currentWidget());
}

QString AttachDialog::recordingPath() const
{
    return page().canRecord() ? typedPath(m_recording->text()) : QString();
}

void AttachDialog::updateState()
{
    m_recordingRow->setVisible(page().canRecord());
    m_proceed->setText(page().verb());
    m_proceed->setEnabled(page().isComplete());
}

LiveRequest AttachDialog::request() const
{
    return page().request({m_services.config.effective().integer("live.history_events"), recordingPath()});
}

} // namespace oplens
