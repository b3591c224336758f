#include "core/import/formats/snapshot/stacks.h"

#include "core/import/formats/snapshot/keys.h"
#include "core/import/pickle/reader.h"
#include "core/model/callsite.h"

namespace oplens::snapshot {
namespace {

constexpr std::array phasesByPriority{Category::OptimizerState, Category::Gradients, Category::Parameters,
                                      Category::Activations, Category::Other};

Frame::Origin originOf(std::string_view file)
{
    return isUsersPythonFile(file) ? Frame::User : isPythonFile(file) ? Frame::Library : Frame::Native;
}

Category phaseOf(std::string_view file, std::string_view name, bool isPython)
{
    if (isPython && mentionsAny(file, {"/torch/optim/"}) && name != "zero_grad")
        return Category::OptimizerState;
    if (name.starts_with("torch::autograd::Engine::")
        || (isPython && (name == "backward" || name == "_engine_run_backward")))
        return Category::Gradients;
    if ((name == "_apply" && file.ends_with("/torch/nn/modules/module.py"))
        || (name == "__init__" && mentionsAny(file, {"/torch/nn/"})))
        return Category::Parameters;
    return isPython && name == "forward" ? Category::Activations : Category::Other;
}

/// The one identifier between `prefix` and `suffix`, with which `name` starts.
std::string_view identifierIn(std::string_view name, std::string_view prefix, std::string_view suffix)
{
    if (!name.starts_with(prefix))
        return {};
    name.remove_prefix(prefix.size());
    const std::string_view identifier = beforeFirst(name, ':');
    return name.substr(identifier.size()).starts_with(suffix) ? identifier : std::string_view();
}

/// The dispatcher's `add_Tensor` is an overload of `aten::add`.
std::string dispatchedOperator(std::string_view name)
{
    const std::string_view overload = identifierIn(name, "at::_ops::", "::call");
    const auto suffix =
        std::ranges::adjacent_find(overload, [](char a, char b) { return a == '_' && b >= 'A' && b <= 'Z'; });
    return overload.empty() ? std::string() : "aten::" + std::string(overload.begin(), suffix);
}

} // namespace

StackId StackReader::read(pickle::Value frames, const pickle::Document& document)
{
    m_known.resize(document.containerCount(), unread);
    Stack stack;
    int phase = phasesByPriority.size() - 1;
    bool isInBackwardNode = false;
    for (const pickle::Value dict : document.items(frames)) {
        if (!dict.is(pickle::Kind::Dict))
            continue;
        const std::uint32_t id = stack.frames.emplace_back(frameOf(dict, document));
        const Clue& clue = m_clues[id];
        phase = std::min(phase, clue.phase);
        if (const Frame& frame = m_snapshot.frames[id]; stack.site == 0 && frame.origin == Frame::User) {
            stack.site = frame.label;
            stack.function = clue.function;
        }
        // The innermost operator is mostly the allocator's own.
        if (clue.operatorName != 0 && !isInBackwardNode) {
            stack.operatorName = clue.operatorName;
            isInBackwardNode = clue.isBackwardNode;
        }
    }
    if (stack.frames.empty())
        return m_known[frames.id()] = 0;
    stack.phase = phasesByPriority[phase];
    m_framesInStacks += static_cast<std::int64_t>(stack.frames.capacity());
    m_snapshot.stacks.push_back(std::move(stack));
    return m_known[frames.id()] = static_cast<StackId>(m_snapshot.stacks.size() - 1);
}

std::uint32_t StackReader::frameOf(pickle::Value dict, const pickle::Document& document)
{
    if (m_known[dict.id()] != unread)
        return m_known[dict.id()];
    // Many frames may share one text, and each gets a label of its own.
    constexpr std::size_t longestText = 2048;
    const pickle::Fields fields(document.members(dict));
    const std::string_view path = document.text(fields[key::Filename]);
    const std::string file = withForwardSlashes(path.substr(path.size() - std::min(path.size(), longestText)));
    const std::string_view name = document.text(fields[key::Name]).substr(0, longestText);
    const std::int64_t line = document.integer(fields[key::Line]).value_or(0);

    StringPool& strings = m_snapshot.strings;
    Frame frame{strings.intern(file), strings.intern(name), 0,
                static_cast<std::int32_t>(std::clamp<std::int64_t>(line, -1, std::numeric_limits<std::int32_t>::max())),
                originOf(file)};
    const Category phase = phaseOf(file, name, frame.origin != Frame::Native);
    Clue clue{static_cast<int>(std::ranges::find(phasesByPriority, phase) - phasesByPriority.begin())};
    if (frame.origin == Frame::Native) {
        const std::string_view node = identifierIn(name, "torch::autograd::generated::", "::apply");
        clue.isBackwardNode = !node.empty();
        clue.operatorName = strings.intern(clue.isBackwardNode ? std::string(node) : dispatchedOperator(name));
        frame.origin = clue.operatorName != 0 ? Frame::Operator : Frame::Native;
        frame.label = clue.operatorName != 0 ? clue.operatorName : frame.function;
    } else {
        frame.label = strings.intern(siteName(file, frame.line, name));
        clue.function = strings.intern(std::string(afterLast(file, '/')) + ':' + std::string(name));
    }
    m_hasSeenNpu = m_hasSeenNpu || mentionsAny(file, {"/torch_npu/"}) || name.starts_with("c10_npu::");
    m_snapshot.frames.push_back(frame);
    m_clues.push_back(clue);
    return m_known[dict.id()] = static_cast<std::uint32_t>(m_clues.size() - 1);
}

std::int64_t StackReader::memoryBytes() const
{
    return static_cast<std::int64_t>(m_snapshot.strings.memoryBytes() + m_snapshot.stacks.size() * sizeof(Stack)
                                     + m_clues.size() * (sizeof(Frame) + sizeof(Clue)))
         + m_framesInStacks * static_cast<std::int64_t>(sizeof(std::uint32_t));
}

} // namespace oplens::snapshot
