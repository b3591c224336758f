// A kernel that runs once in each layer is an anchor: its runs cut the sequence into blocks. Anchors are tried by how
// often they run, and the finest cut wins whose blocks look like whole layers.

#include "core/analysis/layers/repetition.h"

#include "core/base/statistics.h"

#include <map>
#include <unordered_map>

namespace oplens::layers {
namespace {

using Anchors = std::vector<std::size_t>;

bool hasRole(Tokens tokens, auto isWanted)
{
    return std::ranges::any_of(tokens, isWanted, &Token::role);
}

std::vector<LabelId> sortedLabels(Tokens tokens)
{
    std::vector<LabelId> labels(tokens.size());
    std::ranges::transform(tokens, labels.begin(), &Token::label);
    std::ranges::sort(labels);
    return labels;
}

/// The kernels that both have, of those that either has.
std::int64_t percentAlike(const std::vector<LabelId>& a, const std::vector<LabelId>& b)
{
    std::vector<LabelId> common;
    std::ranges::set_intersection(a, b, std::back_inserter(common));
    return 100 * std::ssize(common) / std::max<std::int64_t>(std::ssize(a) + std::ssize(b) - std::ssize(common), 1);
}

Tokens blockOf(Tokens tokens, const Pass& pass, std::size_t block)
{
    return tokens.subspan(pass.bounds[block], pass.bounds[block + 1] - pass.bounds[block]);
}

/// The longest stretch without a break, such as lies between two micro-batches.
Anchors longestRun(const Anchors& all)
{
    constexpr std::int64_t longestGap = 3; // Times the usual one.
    std::vector<std::int64_t> gaps;
    gaps.reserve(all.size());
    for (std::size_t index = 1; index < all.size(); ++index)
        gaps.push_back(static_cast<std::int64_t>(all[index] - all[index - 1]));
    const std::int64_t limit = longestGap * median(gaps).value_or(0);
    std::span<const std::size_t> longest;
    for (std::size_t first = 0, end = 1; first < all.size(); ++end) {
        if (end < all.size() && gaps[end - 1] <= limit)
            continue;
        if (end - first > longest.size())
            longest = std::span(all).subspan(first, end - first);
        first = end;
    }
    return {longest.begin(), longest.end()};
}

/// Moves the cuts from the anchors to where layers begin. That is as far before them as the first block, which follows
/// other work, agrees with the second.
class Cutter {
public:
    Cutter(Tokens tokens, const Anchors& anchors)
        : m_tokens(tokens)
        , m_anchors(anchors)
    {
    }

    Pass cut() const
    {
        Pass pass{firstTwoBounds()};
        const Tokens head = m_tokens.subspan(pass.bounds[1], m_anchors[1] - pass.bounds[1]);
        for (std::size_t block = 2; block < m_anchors.size(); ++block) {
            const std::size_t room = m_anchors[block] - m_anchors[block - 1] - 1;
            pass.bounds.push_back(
                m_anchors[block]
                - lengthLike(head.rbegin(), head.rend(), m_tokens.first(m_anchors[block]).rbegin(), room));
        }
        // Where two kinds alternate, the last block is like the one before the one before.
        const std::size_t like = m_anchors.size() - std::min<std::size_t>(m_anchors.size(), 3);
        const Tokens tail = m_tokens.subspan(m_anchors[like], pass.bounds[like + 1] - m_anchors[like]);
        const Tokens rest = m_tokens.subspan(m_anchors.back());
        pass.bounds.push_back(m_anchors.back() + lengthLike(tail.begin(), tail.end(), rest.begin(), rest.size()));
        return pass;
    }

private:
    /// The first layer's norm often has a kernel of its own, since there is nothing to add before it.
    static bool agree(const Token& a, const Token& b)
    {
        return a.label == b.label || (a.role == Role::Norm && b.role == Role::Norm);
    }

    std::vector<std::size_t> firstTwoBounds() const
    {
        constexpr std::size_t mostSkipped = 2;
        std::size_t first = m_anchors[0];
        std::size_t second = m_anchors[1];
        for (std::size_t skipped = 0; first > 0 && skipped <= mostSkipped && second - skipped > m_anchors[0] + 1;) {
            const Token& token = m_tokens[second - skipped - 1];
            if (agree(m_tokens[first - 1], token)) {
                --first;
                second -= std::exchange(skipped, 0) + 1;
            } else {
                skipped = token.role == Role::Other ? skipped + 1 : mostSkipped + 1;
            }
        }
        return {first, second};
    }

    /// How many tokens from `text` on reach as far as the pattern does: up to its last kernel, if that comes in time.
    static std::size_t lengthLike(auto pattern, auto patternEnd, auto text, std::size_t room)
    {
        const auto length = static_cast<std::size_t>(patternEnd - pattern);
        if (length == 0)
            return 0;
        const auto isLast = [&](const Token& token) { return token.label == patternEnd[-1].label; };
        auto left = std::count_if(pattern, patternEnd, isLast);
        for (std::size_t taken = 1; taken <= std::min(room, length + length / 2 + 2); ++taken, ++text) {
            if (isLast(*text) && --left == 0)
                return taken;
        }
        return std::min(length, room);
    }

    Tokens m_tokens;
    const Anchors& m_anchors;
};

struct Candidate {
    Pass pass;
    std::size_t votes = 0; ///< The kernels that run just as often as its anchor.
    std::size_t passes = 1; ///< As many as its anchor's runs would fill.
    bool hasAttention = false; ///< In each block.

    std::size_t length() const { return pass.bounds.back() - pass.bounds.front(); }
    std::size_t coverage() const { return passes * length(); }
};

class BlockFinder {
public:
    explicit BlockFinder(Tokens tokens)
        : m_tokens(tokens)
        , m_attention(attentionRoleIn(tokens))
        , m_hasProducts(std::ranges::count_if(tokens, isProduct, &Token::role) > fewKernels)
        , m_hasNorms(std::ranges::count(tokens, Role::Norm, &Token::role) > fewKernels)
    {
    }

    /// Of any number of blocks, unless that is given.
    std::optional<Pass> find(std::optional<std::size_t> size) const
    {
        std::vector<Candidate> candidates = candidatesOf(size);
        const bool anyHasAttention = std::ranges::any_of(candidates, &Candidate::hasAttention);
        std::size_t longest = 0;
        for (const Candidate& candidate : candidates)
            longest = std::max(longest, candidate.hasAttention == anyHasAttention ? candidate.coverage() : 0);
        // A short loop, as over experts or parameters, is not the model.
        std::erase_if(candidates,
                      [longest](const Candidate& of) { return !of.hasAttention && 10 * of.coverage() < 7 * longest; });
        if (candidates.empty() || (!size && 100 * longest < leastPercent * m_tokens.size()))
            return std::nullopt;
        // A kernel that also runs once before or after the layers has fewer votes than one that does not.
        const std::size_t most =
            std::ranges::max(candidates, {}, [](const auto& of) { return of.pass.size(); }).pass.size();
        const std::size_t slack = most > 6 ? 2 : most > 2 ? 1 : 0;
        return std::ranges::max(candidates, {},
                                [&](const Candidate& of) {
                                    return std::tuple(of.pass.size() + slack >= most, of.votes, of.pass.size());
                                })
            .pass;
    }

private:
    static constexpr std::size_t leastPercent = 15;
    static constexpr std::ptrdiff_t fewKernels = 3; ///< So many may be known in a model whose layers' kernels are not.

    std::vector<Candidate> candidatesOf(std::optional<std::size_t> size) const
    {
        constexpr std::size_t mostTries = 4;
        std::unordered_map<LabelId, std::size_t> places;
        std::vector<Anchors> byLabel; // In the order of their first run.
        Anchors attention;
        bool isInAttention = false;
        for (std::size_t place = 0; place < m_tokens.size(); ++place) {
            const auto [known, isNew] = places.try_emplace(m_tokens[place].label, byLabel.size());
            (isNew ? byLabel.emplace_back() : byLabel[known->second]).push_back(place);
            // Its kernels may differ from layer to layer, but a product always follows them.
            if (m_tokens[place].role == m_attention && !std::exchange(isInAttention, true))
                attention.push_back(place);
            isInAttention &= !isProduct(m_tokens[place].role);
        }
        byLabel.push_back(std::move(attention));
        std::map<std::size_t, std::vector<const Anchors*>> byCount;
        for (const Anchors& anchors : byLabel)
            byCount[anchors.size()].push_back(&anchors);

        std::vector<Candidate> candidates;
        for (auto group = byCount.lower_bound(2); group != byCount.end(); ++group) {
            const auto& alike = group->second;
            for (const Anchors* all : std::span(alike).first(std::min(alike.size(), mostTries))) {
                const Anchors anchors = longestRun(*all);
                if (anchors.size() < 2 || anchors.size() >= noLayer || anchors.size() != size.value_or(anchors.size()))
                    continue;
                if (Candidate candidate{Cutter(m_tokens, anchors).cut(), alike.size(), all->size() / anchors.size()};
                    judge(candidate)) {
                    candidates.push_back(std::move(candidate));
                    break;
                }
            }
        }
        return candidates;
    }

    /// Returns whether its blocks look like layers.
    bool judge(Candidate& candidate) const
    {
        const Pass& pass = candidate.pass;
        const std::size_t size = pass.size();
        const auto percentWith = [&](auto isWanted) {
            std::size_t count = 0;
            for (std::size_t block = 0; block < size; ++block)
                count += hasRole(blockOf(m_tokens, pass, block), isWanted) ? 1 : 0;
            return 100 * count / size;
        };
        const std::size_t withAttention = percentWith([this](Role role) { return role == m_attention; });
        candidate.hasAttention = withAttention >= 90;
        const bool areHalves = withAttention > 35 && withAttention < 70;
        if (candidate.length() < 2 * size || areHalves || (m_hasProducts && percentWith(isProduct) < 90)
            || (m_hasNorms && !candidate.hasAttention
                && percentWith([](Role role) { return role == Role::Norm; }) < 90))
            return false;

        std::vector<std::vector<LabelId>> labels(size);
        for (std::size_t block = 0; block < size; ++block)
            labels[block] = sortedLabels(blockOf(m_tokens, pass, block));
        const auto alikeAt = [&](std::size_t distance) {
            std::vector<std::int64_t> percents;
            percents.reserve(size);
            for (std::size_t block = distance; block < size; ++block)
                percents.push_back(percentAlike(labels[block - distance], labels[block]));
            return percentile(percents, 50).value_or(0);
        };
        // Dense layers and those with experts share little but attention. A forward and a backward pass share less.
        return alikeAt(1) >= (candidate.hasAttention ? 25 : 70)
            && (size < 4 || std::max(alikeAt(size / 2), alikeAt(size / 2 + 1)) >= 50);
    }

    Tokens m_tokens;
    Role m_attention;
    bool m_hasProducts;
    bool m_hasNorms;
};

} // namespace

std::vector<Pass> findPasses(Tokens tokens)
{
    constexpr std::size_t mostPasses = 256; // Each costs a search of the rest.
    std::vector<Pass> passes;
    std::vector<std::pair<std::size_t, std::size_t>> rests{{0, tokens.size()}};
    while (!rests.empty() && passes.size() < mostPasses) {
        const auto [begin, end] = rests.back();
        rests.pop_back();
        auto pass = BlockFinder(tokens.subspan(begin, end - begin))
                        .find(passes.empty() ? std::nullopt : std::optional(passes.front().size()));
        if (!pass)
            continue;
        for (std::size_t& bound : pass->bounds)
            bound += begin;
        rests.insert(rests.end(), {{pass->bounds.back(), end}, {begin, pass->bounds.front()}});
        passes.push_back(std::move(*pass));
    }
    std::ranges::sort(passes, {}, &Pass::bounds);
    const auto labelsOf = [tokens](const Pass& pass) {
        return sortedLabels(tokens.subspan(pass.bounds.front(), pass.bounds.back() - pass.bounds.front()));
    };
    for (Pass& pass : passes)
        pass.isLikeFirst = percentAlike(labelsOf(pass), labelsOf(passes.front())) >= 60;
    return passes;
}

} // namespace oplens::layers
