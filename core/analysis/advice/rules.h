#pragma once

#include "core/analysis/advice/inquiry.h"

namespace oplens::advice {

/// Reads tables, and reports what it finds. Each has a file in `rules/`.
using Rule = void(Inquiry& inquiry);

Rule outOfMemory;
Rule inputBound;
Rule recompilation;
Rule measureCommunication;
Rule launchBound;
Rule hostSync;
Rule sideWork;
Rule hostBound;
Rule slowCopies;
Rule conversions;
Rule cpuFallback;
Rule anomalyDetection;
Rule doublePrecision;
Rule slowOptimizer;
Rule outsizedOperator;
Rule growingOperator;
Rule unfusedAttention;
Rule slowProducts;
Rule smallKernels;
Rule stepSpikes;
Rule stepDrift;
Rule memoryGrowth;
Rule stepInterval;
Rule inputQueues;
Rule inputCpuUse;
Rule inputBottleneck;
Rule msAdvisor;
/// Each runs once for every rank. Findings with equal gains keep this order. Spikes and drift leave out the time that
/// the rules before them have claimed.
inline const std::vector<Rule*> rulesForEachRank{
    outOfMemory,     inputBound,    recompilation,    measureCommunication, sideWork,         launchBound,
    hostSync,        hostBound,     slowCopies,       conversions,          cpuFallback,      anomalyDetection,
    doublePrecision, slowOptimizer, outsizedOperator, growingOperator,      unfusedAttention, slowProducts,
    smallKernels,    stepSpikes,    stepDrift,        memoryGrowth,         stepInterval,     inputQueues,
    inputBottleneck, inputCpuUse,   msAdvisor};

Rule straggler;

Rule lateRank;
Rule slowRank;
Rule slowLink;
Rule communicationShare;
Rule pipelineStages;
/// Each runs once, provided that there are several ranks.
inline const std::vector<Rule*> rulesAcrossRanks{straggler, lateRank,           slowRank,
                                                 slowLink,  communicationShare, pipelineStages};

/// Runs last, for any number of ranks.
Rule exposedCommunication;

} // namespace oplens::advice
