#include "ui/kit/widgets/blocks.h"

#include <QSplitter>

namespace oplens {
namespace {

ViewContent contentOfLeaf(QWidget* leaf)
{
    const auto part = [leaf](auto content, bool exists) {
        if (!exists)
            return ViewContent();
        return ViewContent{{{leaf->accessibleName(), {}, std::move(content), leaf}}};
    };
    if (const auto* panel = dynamic_cast<Panel*>(leaf))
        return panel->content();
    if (const auto* segments = dynamic_cast<Segments*>(leaf))
        return {{}, segments->choices()};
    if (const auto* tile = dynamic_cast<Tile*>(leaf))
        return part(Part::Figures{tile->figure()}, true);
    if (const auto* list = dynamic_cast<FactList*>(leaf))
        return part(list->facts(), !list->facts().isEmpty());
    if (const auto* picture = dynamic_cast<const Picture*>(leaf))
        return part(picture, picture->pictureHeight(leaf->width()) > 0);
    const auto* tabular = dynamic_cast<Tabular*>(leaf);
    const ShownTable shown = tabular ? tabular->shownTable() : ShownTable();
    return part(shown, shown.table != nullptr);
}

Block arranged(LayoutItem place, Qt::Orientation orientation, const Blocks& blocks)
{
    return Block::showing(place, [=] {
        ViewContent all;
        for (const Block& block : blocks) {
            ViewContent next = block.content();
            if (orientation == Qt::Horizontal && !all.parts.empty() && !next.parts.empty())
                next.parts[0].isBesideLast =
                    all.parts.back().as<const Picture*>() && next.parts[0].as<const Picture*>();
            all.append(std::move(next));
        }
        return all;
    });
}

Block inBox(QBoxLayout* box, Qt::Orientation orientation, const Blocks& blocks)
{
    for (const Block& block : blocks)
        block.addTo(*box);
    return arranged(box, orientation, blocks);
}

} // namespace

Block::Block(QWidget* leaf, int share)
    : LayoutItem(leaf, share)
    , m_source([leaf] { return contentOfLeaf(leaf); })
{
}

Block::Block(Block other, int share)
    : Block(std::move(other))
{
    stretch = share;
}

Block Block::showing(LayoutItem place, Source source)
{
    Block block;
    static_cast<LayoutItem&>(block) = place;
    block.m_source = std::move(source);
    return block;
}

Block Block::holding(LayoutItem place, const Blocks& blocks)
{
    return arranged(place, Qt::Vertical, blocks);
}

ViewContent Block::content() const
{
    return m_source && (!widget || widget->isVisible()) ? m_source() : ViewContent();
}

Block Block::amended(const std::function<void(std::vector<Part>&)>& amend) const
{
    return showing(*this, [inner = *this, amend] {
        ViewContent content = inner.content();
        amend(content.parts);
        return content;
    });
}

Block Block::titledBy(const QLabel* heading) const
{
    return amended([heading](std::vector<Part>& parts) {
        if (parts.empty() || heading->text().isEmpty())
            return;
        if (parts[0].isOnlyText() && !parts[0].title.isEmpty()) // That of a message stays, under the heading.
            parts[0].sentences.prepend(parts[0].title);
        parts[0].title = heading->text();
    });
}

Block Block::introducedBy(const Sentence* sentence) const
{
    return amended([sentence](std::vector<Part>& parts) {
        if (!sentence->isVisible() || sentence->statement().isEmpty())
            return;
        if (parts.empty() || (parts[0].isOnlyText() && !parts[0].title.isEmpty()))
            parts.emplace(parts.begin());
        parts[0].sentences.prepend(sentence->statement());
    });
}

Block Block::aside() const
{
    return amended([](std::vector<Part>& parts) {
        for (Part& part : parts)
            part.isAside = true;
    });
}

Block Block::asWidget() const
{
    if (widget)
        return *this;
    auto* holder = new QWidget;
    holder->setLayout(layout);
    return holding({holder, stretch}, {*this});
}

Block inRow(const Blocks& blocks, int spacing)
{
    return inBox(makeRow({}, spacing), Qt::Horizontal, blocks);
}

Block inColumn(const Blocks& blocks, int spacing)
{
    return inBox(makeColumn({}, spacing), Qt::Vertical, blocks);
}

Block inSplitter(Qt::Orientation orientation, const Blocks& blocks)
{
    auto* splitter = new QSplitter(orientation);
    splitter->setHandleWidth(gutter);
    splitter->setChildrenCollapsible(false);
    QList<int> sizes;
    for (const Block& block : blocks) {
        splitter->addWidget(block.widget);
        sizes << block.stretch * 1000; // Only their ratio counts.
    }
    splitter->setSizes(sizes);
    return arranged(splitter, orientation, blocks);
}

Block inCard(const Block& box, int padding)
{
    return Block::holding(makeCard(box.layout, padding), {box});
}

Block inScrollArea(const Block& box)
{
    return Block::holding(makeScrollArea(box.layout), {box});
}

void Panel::declare(const Blocks& blocks, int spacing)
{
    if (!layout())
        setLayout(makeColumn({}, spacing));
    for (const Block& block : blocks)
        m_blocks.emplace_back(block).addTo(*static_cast<QBoxLayout*>(layout()));
}

} // namespace oplens
