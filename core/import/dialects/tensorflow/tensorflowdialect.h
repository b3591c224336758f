#pragma once

#include "core/import/formats/traceevent/fileslices.h"
#include "core/model/rank.h"

namespace oplens::traceevent {

/// What TensorFlow 1's `timeline` means by the events of one file.
class TensorFlowDialect {
public:
    static constexpr std::string_view category = "Op";

    explicit TensorFlowDialect(TraceBuilder& builder)
        : m_slices(builder)
    {
    }

    /// The signature of an event of that category, from its arguments `name` and `op`.
    SignatureId signatureOf(std::string_view node, std::string_view type);

    /// Once all of the file's slices are in the builder. Any other producer's are left as they are.
    void finish(std::uint64_t idBase, Rank& rank);

private:
    /// Where an event of a GPU is listed. Most are in two of these, and count in the first.
    enum class Listing : std::uint8_t { Stream, Copies, AllStreams };
    struct OnDevice {
        HeldSlice slice;
        Listing listing;
        QString device;
        QString stream;
    };

    std::vector<HeldSlice> classifyDeviceEvents(std::vector<OnDevice> events) const;
    void linkToOperators(std::vector<HeldSlice> operators, const std::vector<HeldSlice>& work,
                         std::uint64_t idBase) const;

    FileSlices m_slices;
    bool m_isRecognised = false;
};

} // namespace oplens::traceevent
