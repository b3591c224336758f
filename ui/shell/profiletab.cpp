#include "ui/shell/profiletab.h"

#include "core/base/units.h"
#include "core/import/sources/nsysexport.h"
#include "ui/kit/theme/theme.h"
#include "ui/kit/widgets/controls.h"
#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/session/recentprofiles.h"

#include <QFileInfo>
#include <QListWidget>
#include <QProgressBar>

namespace oplens {
namespace {

QWidget* centred(QLayout* content, int width)
{
    QWidget* card = makeCard(content, 20);
    card->setFixedWidth(width);
    auto* page = new QWidget;
    page->setLayout(makeColumn({{}, makeRow({{}, card, {}}), {}}));
    return page;
}

QPushButton* primaryButton(const QString& text)
{
    auto* button = new QPushButton(text);
    button->setObjectName("proceed");
    button->setProperty("role", "primary");
    return button;
}

QListWidget* choiceList(const QString& accessibleName)
{
    auto* list = new QListWidget;
    list->setObjectName("choices");
    list->setAccessibleName(accessibleName);
    list->setMinimumHeight(340);
    list->setTextElideMode(Qt::ElideMiddle);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return list;
}

std::int64_t storedBytesOf(const Run& run)
{
    std::int64_t bytes = 0;
    for (const RankSource& rank : run.ranks)
        bytes += rank.storedBytes;
    return bytes;
}

} // namespace

struct ProfileTab::Found {
    std::vector<Run> runs;
    std::optional<SavedView> view;

    static Result<Found> at(const Services& services, const QString& place, Task& task)
    {
        const Settings settings = services.config.effective();
        if (!SavedView::isSavedView(place))
            return services.opener.find(place, settings, task).map([](std::vector<Run> runs) {
                return Found{std::move(runs), {}};
            });
        OPLENS_LET(view, SavedView::read(place));
        // A file from someone else must not make us log in anywhere.
        auto run = Opener::isRemote(view.profile)
                     ? fail(ErrorCode::BadInput, ProfileTab::tr("It is on another machine: %1.").arg(view.profile))
                     : services.opener.findOne(view.profile, settings, task);
        if (!run)
            return fail(run.error().code, ProfileTab::tr("%1 is a view of a profile that cannot be opened. %2 Open the "
                                                         "profile first, and then use File > Apply Saved View.")
                                              .arg(place, run.error().message));
        return Found{{std::move(*run)}, view};
    }
};

struct ProfileTab::Opened {
    ProfilePtr profile;
    RankFacts facts;
    SavedView lastView;

    static Result<Opened> from(Services& services, const Run& run, Task& task)
    {
        OPLENS_LET(profile, Opener::open(run, services.config.effective(run.location), task));
        OPLENS_LET(facts, RankFacts::gather(services, *profile, profile->rankIds().front(), task));
        if (!run.location.startsWith(':'))
            addRecentProfile(services.config, run.location);
        return Opened{profile, std::move(facts), SavedView::lastOf(run.location, services.config)};
    }
};

ProfileTab::ProfileTab(Services& services, const ViewRegistry& registry, QString place)
    : m_services(services)
    , m_registry(registry)
    , m_place(std::move(place))
{
    setLayout(makeColumn({}));
    setWindowTitle(QFileInfo(QString(m_place).remove(QRegularExpression("/+$"))).fileName());
    connect(&services.config, &ConfigManager::changed, this, [this] {
        if (workspace() && m_graphCapture != graphCapture())
            reload();
    });
    reload();
}

ProfileTab::ProfileTab(Services& services, const ViewRegistry& registry, LiveRequest request)
    : m_services(services)
    , m_registry(registry)
    , m_place(request.title)
    , m_live(std::move(request))
{
    setLayout(makeColumn({}));
    setWindowTitle(tr("Live"));
    watch();
}

void ProfileTab::watch()
{
    struct Started {
        std::shared_ptr<live::Source> source;
        ProfilePtr profile;
        RankFacts facts;
    };
    showLoading();
    m_job.start(
        [&services = m_services, open = m_live->open](Task& task) -> Result<Started> {
            OPLENS_LET(source, open(task));
            OPLENS_LET(profile, source->snapshot(task));
            OPLENS_LET(facts, RankFacts::gather(services, *profile, profile->rankIds().front(), task));
            return Started{source, profile, std::move(facts)};
        },
        [this](Result<Started> started) {
            if (!started)
                return showError(started.error());
            setWindowTitle(started->profile->run().name);
            auto* page =
                new Workspace(m_services, m_registry, started->profile, std::move(started->facts), 0, started->source);
            showPage(page);
            page->focusView("live");
        });
}

void ProfileTab::reload()
{
    if (m_live)
        return workspace() ? void() : watch();
    const bool isReopening = workspace() != nullptr;
    if (isReopening)
        m_wantedView = workspace()->savedView();
    if (!m_mayRunNsys && needsNsysExport(m_place))
        return offerNsysExport();
    showLoading();
    m_job.start([&services = m_services, place = m_place](Task& task) { return Found::at(services, place, task); },
                [this, isReopening](const Result<Found>& found) {
                    if (!found)
                        return showError(found.error());
                    m_wantedView = found->view ? found->view : m_wantedView;
                    const auto same = std::ranges::find(found->runs, m_place, &Run::location);
                    if (isReopening && same != found->runs.end())
                        chooseRanks(*same);
                    else
                        chooseRun(found->runs);
                });
}

void ProfileTab::offerNsysExport()
{
    QPushButton* proceed = named("exportWithNsys", primaryButton(tr("Export and open")));
    connect(proceed, &QPushButton::clicked, this, [this] {
        m_mayRunNsys = true;
        reload();
    });
    showPage(
        centred(makeColumn({makeLabel(tr("Only Nsight Systems can read this report"), TextStyle::Title),
                            makeParagraph(tr("Oplens can run your nsys to export it into the cache, and then open the "
                                             "export. A large report takes a few minutes, the first time only."),
                                          TextStyle::Muted),
                            makeRow({{}, proceed})}),
                640));
    proceed->setFocus();
}

void ProfileTab::chooseRun(const std::vector<Run>& runs)
{
    if (runs.size() == 1)
        return chooseRanks(runs[0]);
    QListWidget* list = choiceList(tr("Runs"));
    const QString folder = QFileInfo(m_place).canonicalFilePath() + '/';
    for (const Run& run : runs) {
        const QString facts = tr("%1 · %n rank(s) · %2", nullptr, static_cast<int>(run.ranks.size()))
                                  .arg(run.description, formatBytes(storedBytesOf(run)));
        const QString name = run.location.startsWith(folder) ? run.location.mid(folder.size()) : run.name;
        auto* item = new QListWidgetItem(
            icon(run.ranks[0].files.size() > 1 || run.ranks.size() > 1 ? "folder" : "open"), name + '\n' + facts, list);
        item->setSizeHint({0, 2 * fontMetrics().lineSpacing() + 20}); // The style sheet measures one line.
    }
    list->setCurrentRow(0);
    QPushButton* open = primaryButton(tr("Open"));
    const auto proceed = [this, runs, list] { chooseRanks(runs[list->currentRow()]); };
    connect(open, &QPushButton::clicked, this, proceed);
    connect(list, &QListWidget::itemActivated, this, proceed);
    showPage(
        centred(makeColumn({makeLabel(tr("%n run(s) found", nullptr, static_cast<int>(runs.size())), TextStyle::Title),
                            new ElidedLabel(TextStyle::Muted, m_place), list, makeRow({{}, open})}),
                640));
    list->setFocus();
}

void ProfileTab::chooseRanks(const Run& run)
{
    if (!Opener::isRemote(run.location) || run.ranks.size() == 1)
        return load(run);
    QListWidget* list = choiceList(tr("Ranks"));
    list->setSelectionMode(QAbstractItemView::MultiSelection);
    for (const RankSource& rank : run.ranks)
        new QListWidgetItem(icon("open"),
                            tr("Rank %1 · %2").arg(rank.id.value_or(0)).arg(formatBytes(rank.storedBytes)), list);
    list->setCurrentRow(0);
    QPushButton* open = primaryButton(tr("Copy and open"));
    auto* all = new QPushButton(tr("Select all"));
    connect(all, &QPushButton::clicked, list, &QListWidget::selectAll);
    connect(list, &QListWidget::itemSelectionChanged, open,
            [open, list] { open->setEnabled(!list->selectedItems().isEmpty()); });
    connect(open, &QPushButton::clicked, this, [this, run, list] {
        Run chosen = run;
        chosen.ranks.clear();
        for (int row = 0; row < list->count(); ++row) {
            if (list->item(row)->isSelected())
                chosen.ranks.push_back(run.ranks[row]);
        }
        load(chosen);
    });
    showPage(centred(
        makeColumn({makeLabel(tr("Choose the ranks to open"), TextStyle::Title),
                    new ElidedLabel(TextStyle::Muted, run.location),
                    makeParagraph(tr("Each is copied to this machine when you first look at it."), TextStyle::Muted),
                    list, makeRow({all, {}, open})}),
        640));
    list->setFocus();
}

void ProfileTab::load(const Run& run)
{
    m_place = run.location;
    m_graphCapture = graphCapture();
    setWindowTitle(run.name);
    if (!m_page->findChild<QProgressBar*>())
        showLoading();
    m_job.start([&services = m_services, run](Task& task) { return Opened::from(services, run, task); },
                [this](Result<Opened> opened) {
                    if (!opened)
                        return showError(opened.error());
                    auto* page = new Workspace(m_services, m_registry, opened->profile, std::move(opened->facts),
                                               m_loadTimer.nsecsElapsed());
                    page->setParent(this); // Before it has views, since a new parent restyles every descendant.
                    page->resume(opened->lastView);
                    if (const auto wanted = std::exchange(m_wantedView, std::nullopt))
                        page->restore(*wanted);
                    showPage(page);
                });
}

QString ProfileTab::graphCapture() const
{
    return m_services.config.effective(m_place).text("graph_capture");
}

void ProfileTab::showPage(QWidget* page)
{
    if (QWidget* old = std::exchange(m_page, page)) { // Its own button may have led here.
        old->hide();
        old->deleteLater();
    }
    layout()->addWidget(page);
    page->show();
    emit pageChanged();
}

void ProfileTab::showLoading()
{
    m_loadTimer.start();
    auto* bar = new QProgressBar;
    bar->setTextVisible(false);
    bar->setAccessibleName(tr("Progress"));
    auto* cancel = new QPushButton(tr("Cancel"));
    cancel->setObjectName("cancelLoading");
    connect(cancel, &QPushButton::clicked, this, &ProfileTab::closeRequested);
    auto* ticker = new QTimer(bar);
    connect(ticker, &QTimer::timeout, bar, [this, bar] { showProgressOf(m_job.progress(), *bar); });
    ticker->start(50);
    showPage(centred(makeColumn({makeLabel(m_live ? tr("Connecting") : tr("Opening the profile"), TextStyle::Title),
                                 new ElidedLabel(TextStyle::Muted, m_place), bar, makeRow({{}, cancel})},
                                gutter),
                     480));
}

void ProfileTab::showError(const Error& error)
{
    qWarning("%s", qUtf8Printable(error.message));
    auto* page = new Placeholder(new QWidget);
    page->showMessage(m_live ? tr("This cannot be watched") : tr("This profile cannot be opened"), error.message,
                      "warning");
    QPushButton* retry = primaryButton(tr("Try again"));
    auto* close = new QPushButton(tr("Close tab"));
    connect(retry, &QPushButton::clicked, this, &ProfileTab::reload);
    connect(close, &QPushButton::clicked, this, &ProfileTab::closeRequested);
    page->actions()->addWidget(close);
    page->actions()->addWidget(retry);
    showPage(page);
}

} // namespace oplens
