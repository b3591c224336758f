#pragma once

#include <QWidget>

class QLabel;

namespace oplens {

/// One headline figure on a card.
class Tile : public QWidget {
public:
    struct Figure {
        QString title;
        QString value;
        QString detail;

        bool operator==(const Figure&) const = default;
    };

    /// `name` is the object name of the figure. `extra` goes beside the title.
    explicit Tile(const QString& name, QWidget* extra = nullptr);

    void showFigure(const QString& title, const QString& figure, const QString& detail);
    Figure figure() const;

private:
    QLabel* m_title;
    QLabel* m_figure;
    QLabel* m_detail;
};

} // namespace oplens
