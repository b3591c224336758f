#pragma once

#include "ui/session/view.h"

namespace oplens {

/// A view of several pages, each of which is a View. It offers those that suit the profile, and a report holds them
/// all. A destination leads to the first page that has its analyser, or its id.
class PagedView : public View {
    Q_OBJECT

public:
    PagedView(Session& session, const ViewRegistry& pages);

    void reveal(const Destination& destination) override;
    void stepThroughMatches(int direction) override;
    QJsonObject state() const override;
    void restore(const QJsonObject& state) override;

protected:
    void refresh() override;

private:
    /// Builds it on first use, since building all pages at once holds up the window.
    View* currentPage();
    void showCurrentPage();

    std::vector<ViewType> m_types;
    Segments* m_choice;
    QMap<QString, View*> m_pages;
    QJsonObject m_restored; ///< For the pages that are not built yet.
};

} // namespace oplens
