#pragma once

#include "ui/shell/live/liverequest.h"
#include "ui/shell/workspace.h"

namespace oplens {

/// One tab. It goes from a place, through loading and perhaps a choice among runs or ranks, to a Workspace or an error.
class ProfileTab : public QWidget {
    Q_OBJECT

public:
    /// `place` is anything that the Opener takes, or a saved view's file.
    ProfileTab(Services& services, const ViewRegistry& registry, QString place);
    ProfileTab(Services& services, const ViewRegistry& registry, LiveRequest request);

    bool isLive() const { return m_live.has_value(); }
    /// The run's location once that is known.
    const QString& place() const { return m_place; }
    /// Null until the profile is open.
    Workspace* workspace() const { return qobject_cast<Workspace*>(m_page); }

    /// Reads the profile again, and keeps the view. A live source is opened again only if it has failed to.
    void reload();

signals:
    void closeRequested();
    void pageChanged();

private:
    struct Found;
    struct Opened;

    void offerNsysExport();
    void chooseRun(const std::vector<Run>& runs);
    void chooseRanks(const Run& run);
    void load(const Run& run);
    QString graphCapture() const;
    void watch();
    void showPage(QWidget* page);
    void showLoading();
    void showError(const Error& error);

    Services& m_services;
    const ViewRegistry& m_registry;
    QString m_place;
    QString m_graphCapture; ///< The setting that the profile was read with.
    bool m_mayRunNsys = false;
    std::optional<LiveRequest> m_live;
    std::optional<SavedView> m_wantedView;
    QWidget* m_page = nullptr;
    QElapsedTimer m_loadTimer;
    Job m_job;
};

} // namespace oplens
