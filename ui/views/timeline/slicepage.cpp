#include "ui/views/timeline/slicepage.h"

#include "ui/views/timeline/slicewords.h"

namespace oplens {
namespace {

Facts factsOfArguments(const Result<std::vector<Argument>>& arguments)
{
    constexpr std::size_t mostArguments = 100;
    if (!arguments)
        return {{SlicePage::tr("Arguments"), arguments.error().message}};
    Facts facts;
    for (const auto& [name, value] : std::span(*arguments).first(std::min(arguments->size(), mostArguments)))
        facts.push_back({name, value});
    return facts;
}

} // namespace

SlicePage::SlicePage(const Scene& scene, QLayout* buttons)
    : m_scene(scene)
    , m_title(named("sliceName", new ElidedLabel(TextStyle::Heading)))
    , m_sections(new Segments({{"summary", tr("Summary")}, {"stack", tr("Stack")}, {"arguments", tr("Arguments")}}))
    , m_columns{new FactColumn, new FactColumn, new FactColumn}
{
    setObjectName("slicePage");
    m_sections->setAccessibleName(tr("About the selection"));
    QWidget* body = makeScrollArea(makeRow({{m_columns[0], 1}, {m_columns[1], 1}, {m_columns[2], 1}}, 2 * gutter));
    setLayout(makeColumn({makeRow({{m_title, 1}, m_sections, buttons}), {body, 1}}, 2));
    connect(m_sections, &Segments::chosen, this, &SlicePage::refresh);
    for (const FactColumn* column : m_columns)
        connect(column, &FactColumn::followed, this, &SlicePage::followed);
}

void SlicePage::setPick(const std::optional<Pick>& pick)
{
    m_job.cancel();
    m_pick = pick;
    m_facts.reset();
    m_figures.reset();
    m_arguments.reset();
    if (!pick)
        return;
    refresh();
    gather();
}

void SlicePage::gather()
{
    using Gathered = std::shared_ptr<const SliceFacts>;
    const RankScenePtr content = m_scene.ranks.at(m_pick->rank).content;
    if (m_pick->isInstant) {
        return m_job.start(
            [content, item = m_pick->item](Task&) {
                const auto [instant, segment] = content->index->instant(item);
                return segment->source->argumentsAt(instant->offset);
            },
            [this](Result<std::vector<Argument>> arguments) {
                m_arguments = std::move(arguments);
                refresh();
            });
    }
    const auto showFigures = [this](const Result<SliceFigures>& figures) {
        m_figures = figures ? std::optional(*figures) : std::nullopt;
        refresh();
    };
    m_job.start([content, slice = m_pick->item](
                    Task& task) { return Result<Gathered>(std::make_shared<const SliceFacts>(*content, slice, task)); },
                [this, content, showFigures](const Result<Gathered>& facts) {
                    if (!facts)
                        return;
                    m_facts = *facts;
                    m_arguments = m_facts->arguments;
                    refresh();
                    emit factsGathered();
                    m_job.start([content, known = m_facts](
                                    Task& task) { return Result<SliceFigures>(SliceFigures(*content, *known, task)); },
                                showFigures);
                });
}

void SlicePage::refresh()
{
    if (!m_pick)
        return;
    const RankScene& content = m_scene.contentOf(m_pick->rank);
    const LabelId label =
        m_pick->isInstant ? content.index->instant(m_pick->item).instant->label : content.trace().labelId(m_pick->item);
    m_title->setText(toQString(content.nameOf(label)));

    const SliceWords words(m_scene, *m_pick, m_facts.get(), m_figures ? &*m_figures : nullptr);
    std::array<Facts, 3> facts;
    if (m_sections->current() == "summary") {
        facts = {words.run(), words.origin(), words.speed()};
    } else if (m_sections->current() == "stack") {
        facts[0] = words.stack();
    } else if (m_arguments) {
        facts[0] = factsOfArguments(*m_arguments);
        const QString recorded = toQString(content.trace().text(content.trace().catalogue().labels[label].name));
        if (recorded != m_title->text())
            facts[0].insert(facts[0].begin(), {tr("Recorded as"), recorded});
    }
    if (facts[0].empty() && m_arguments)
        facts[0] = {{{}, tr("Nothing was recorded.")}};
    for (std::size_t column = 0; column < facts.size(); ++column)
        m_columns[column]->setFacts(std::move(facts[column]));
}

QString SlicePage::asText() const
{
    QString text = m_title->text() + '\n';
    for (const FactColumn* column : m_columns)
        text += column->asText();
    return text;
}

} // namespace oplens
