#pragma once

#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"
#include "ui/kit/widgets/viewcontent.h"

namespace oplens {

/// A piece of a view, and the content that it stands for. A view is put together from blocks, so one declaration gives
/// both its layout and what exports get. A block that is hidden has no content.
class Block : public LayoutItem {
public:
    using Source = std::function<ViewContent()>;

    /// A stretch.
    Block() = default;
    /// A Picture, Tabular, Tile, FactList, Segments or Panel is content. Any other widget is only placed.
    Block(QWidget* leaf, int share = 0);
    Block(Block other, int share);
    /// Whatever lies in `place`, its content is what `source` gives.
    static Block showing(LayoutItem place, Source source);
    /// The same with the content of `blocks`.
    static Block holding(LayoutItem place, const std::vector<Block>& blocks);

    /// These give its first part the words of a label that is placed elsewhere. The default title is its accessible
    /// name.
    Block titledBy(const QLabel* heading) const;
    Block introducedBy(const Sentence* sentence) const;
    /// Keeps it, such as a panel about the selection, out of reports and the picture of its view. A chart or table in
    /// it can still be exported on its own.
    Block aside() const;
    /// With a widget around it if it is only a layout.
    Block asWidget() const;

    ViewContent content() const;
    QWidget* operator->() const { return widget; }

private:
    Block amended(const std::function<void(std::vector<Part>&)>& amend) const;

    Source m_source;
};

using Blocks = std::vector<Block>;

Block inRow(const Blocks& blocks, int spacing = 8);
Block inColumn(const Blocks& blocks, int spacing = 8);
/// The blocks share the space by their stretch.
Block inSplitter(Qt::Orientation orientation, const Blocks& blocks);
/// These two take a row or a column.
Block inCard(const Block& box, int padding = gutter);
Block inScrollArea(const Block& box);

/// A widget that is a column of blocks.
class Panel : public QWidget {
public:
    ViewContent content() const { return Block::holding({}, m_blocks).content(); }
    /// Adds them below those declared before, whose spacing stays.
    void declare(const Blocks& blocks, int spacing = 8);

private:
    Blocks m_blocks;
};

} // namespace oplens
