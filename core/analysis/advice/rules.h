#pragma once

#include "core/analysis/advice/inquiry.h"

namespace oplens::advice {

/// Reads tables, and reports what it finds. They are in `rules/`.
using Rule = void(Inquiry& inquiry);

Rule outOfMemory;
Rule inputBound;
Rule recompilation;
Rule eagerDecode;
Rule schedulerIdle;
Rule prefillStalls;
Rule graphPadding;
Rule measureExperts;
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
Rule denseEmbedding;
Rule growingOperator;
Rule growingPasses;
Rule unusedGradients;
Rule pythonLoop;
Rule repeatedPasses;
Rule exchangeInAccumulation;
Rule slowOptimizer;
Rule slowArithmetic;
Rule unfusedAttention;
Rule outsizedOperator;
Rule graphInInference;
Rule slowProducts;
Rule smallKernels;
Rule smallGrids;
Rule slowCollectives;
Rule stepSpikes;
Rule stepDrift;
Rule memoryGrowth;
Rule stepInterval;
Rule inputQueues;
Rule inputCpuUse;
Rule inputBottleneck;
Rule msAdvisor;
/// Each runs once for every rank. Findings with equal gains keep this order. The general rules, which are those for an
/// outsized operator, spikes and drift, leave out the time that the rules before them have named.
inline const std::vector<Rule*> rulesForEachRank{
    outOfMemory,   inputBound,       recompilation,    eagerDecode,      schedulerIdle,
    prefillStalls, graphPadding,     measureExperts,   sideWork,         measureCommunication,
    launchBound,   hostSync,         hostBound,        slowCopies,       conversions,
    cpuFallback,   anomalyDetection, doublePrecision,  denseEmbedding,   growingOperator,
    growingPasses, unusedGradients,  pythonLoop,       repeatedPasses,   exchangeInAccumulation,
    slowOptimizer, slowArithmetic,   unfusedAttention, outsizedOperator, graphInInference,
    slowProducts,  smallKernels,     smallGrids,       slowCollectives,  stepSpikes,
    stepDrift,     memoryGrowth,     stepInterval,     inputQueues,      inputBottleneck,
    inputCpuUse,   msAdvisor};

Rule straggler;
Rule unevenExperts;
Rule lateRank;
Rule slowRank;
Rule slowLink;
Rule communicationShare;
Rule pipelineStages;
/// Each runs once, provided that there are several ranks.
inline const std::vector<Rule*> rulesAcrossRanks{straggler, unevenExperts,      lateRank,      slowRank,
                                                 slowLink,  communicationShare, pipelineStages};

Rule exposedCommunication;
Rule caughtSteps;
Rule hang;
/// Each runs once and last, for any number of ranks.
inline const std::vector<Rule*> rulesForJob{exposedCommunication, caughtSteps, hang};

/// Their remedies are about the parts of a training loop.
inline const std::vector<Rule*> rulesNotForServers{
    inputBound, sideWork,       anomalyDetection,       denseEmbedding, growingPasses,     unusedGradients,
    pythonLoop, repeatedPasses, exchangeInAccumulation, slowOptimizer,  communicationShare};

} // namespace oplens::advice
