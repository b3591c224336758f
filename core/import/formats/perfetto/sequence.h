#pragma once

#include "core/import/formats/perfetto/clocks.h"
#include "core/import/formats/perfetto/interneddata.h"

namespace oplens::perfetto {

/// What the packets of one writer leave for its later ones.
struct Sequence {
    /// The tracks of counter values that ride on an event.
    struct RidingTracks {
        std::vector<std::uint64_t> ofIntegers;
        std::vector<std::uint64_t> ofReals;

        /// Ignores any other field.
        void read(const ProtoField& field)
        {
            if (field.number != EventField::IntegerTracks && field.number != EventField::RealTracks)
                return;
            auto& tracks = field.number == EventField::IntegerTracks ? ofIntegers : ofReals;
            forEachInteger(field, [&tracks](std::uint64_t uuid) { tracks.push_back(uuid); });
        }
    };
    struct Defaults {
        std::uint32_t clock = 0;
        std::uint64_t track = 0;
        RidingTracks ridingTracks = {};
    };

    SequenceId id;
    SequenceClocks clocks{id};
    bool isValid = false; ///< It was cleared, and has lost no packet since.
    InternedData::Generation generation = 0;
    Defaults defaults = {};
    std::map<std::uint64_t, double> sums = {}; ///< Of incremental counters, by track.
};

} // namespace oplens::perfetto
