<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en">
<context>
    <name>oplens::AreaPage</name>
    <message numerus="yes">
        <source>%1 on %n track(s), from %2</source>
        <translation>
            <numerusform>%1 on %n track, from %2</numerusform>
            <numerusform>%1 on %n tracks, from %2</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>oplens::CompareView</name>
    <message numerus="yes">
        <source>median of %n step(s)</source>
        <translation>
            <numerusform>median of %n step</numerusform>
            <numerusform>median of %n steps</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>oplens::KernelsView</name>
    <message numerus="yes">
        <source>%1 of %n kernel(s) take %2 of this time.</source>
        <translation>
            <numerusform>%1 of %n kernel takes %2 of this time.</numerusform>
            <numerusform>%1 of %n kernels take %2 of this time.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>oplens::LiveView</name>
    <message numerus="yes">
        <source>The newest %n step(s)</source>
        <translation>
            <numerusform>The newest step</numerusform>
            <numerusform>The newest %n steps</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>oplens::MomentPanel</name>
    <message numerus="yes">
        <source>Of %1 in %n segment(s), %2 is unused, and the largest gap is %3.</source>
        <translation>
            <numerusform>Of %1 in %n segment, %2 is unused, and the largest gap is %3.</numerusform>
            <numerusform>Of %1 in %n segments, %2 is unused, and the largest gap is %3.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1: %2 in %n allocation(s)</source>
        <translation>
            <numerusform>%1: %2 in %n allocation</numerusform>
            <numerusform>%1: %2 in %n allocations</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>oplens::OverviewView</name>
    <message numerus="yes">
        <source>Median of %n step(s)</source>
        <translation>
            <numerusform>Median of %n step</numerusform>
            <numerusform>Median of %n steps</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1: median of %n step(s)</source>
        <translation>
            <numerusform>%1: median of %n step</numerusform>
            <numerusform>%1: median of %n steps</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Median of %n inferred step(s)</source>
        <translation>
            <numerusform>One inferred step</numerusform>
            <numerusform>Median of %n inferred steps</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>oplens::ProfileTab</name>
    <message numerus="yes">
        <source>%1 · %n rank(s) · %2</source>
        <translation>
            <numerusform>%1 · %n rank · %2</numerusform>
            <numerusform>%1 · %n ranks · %2</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n run(s) found</source>
        <translation>
            <numerusform>%n run found</numerusform>
            <numerusform>%n runs found</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>oplens::StatusArea</name>
    <message numerus="yes">
        <source>%n import warning(s)</source>
        <translation>
            <numerusform>%n import warning</numerusform>
            <numerusform>%n import warnings</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>oplens::StepPicker</name>
    <message numerus="yes">
        <source>%1: %n step(s)</source>
        <translation>
            <numerusform>%1: %n step</numerusform>
            <numerusform>%1: %n steps</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>oplens::Tr</name>
    <message numerus="yes">
        <source>the row has %n cell(s), but the header has %1.</source>
        <translation>
            <numerusform>the row has %n cell, but the header has %1.</numerusform>
            <numerusform>the row has %n cells, but the header has %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 holds %n runs. Name one of them:</source>
        <translation>
            <numerusform>%1 holds %n run. Name one of them:</numerusform>
            <numerusform>%1 holds %n runs. Name one of them:</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 to %2: %n call(s)</source>
        <translation>
            <numerusform>%1 to %2: %n call</numerusform>
            <numerusform>%1 to %2: %n calls</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>and %n more</source>
        <translation>
            <numerusform>and %n more</numerusform>
            <numerusform>and %n more</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 %2 (%n step(s))</source>
        <translation>
            <numerusform>%1 %2 (%n step)</numerusform>
            <numerusform>%1 %2 (%n steps)</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n step(s) stand out as slow.</source>
        <translation>
            <numerusform>%n step stands out as slow.</numerusform>
            <numerusform>%n steps stand out as slow.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Attached to %n job(s).</source>
        <translation>
            <numerusform>Attached to %n job.</numerusform>
            <numerusform>Attached to %n jobs.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n call(s) in order of time.</source>
        <translation>
            <numerusform>%n call in order of time.</numerusform>
            <numerusform>%n calls in order of time.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>attached to %n process(es): %1</source>
        <translation>
            <numerusform>attached to %n process: %1</numerusform>
            <numerusform>attached to %n processes: %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Of %1, on %n device(s)</source>
        <translation>
            <numerusform>Of %1, on %n device</numerusform>
            <numerusform>Of %1, on %n devices</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n step(s).</source>
        <translation>
            <numerusform>%n step.</numerusform>
            <numerusform>%n steps.</numerusform>
        </translation>
    </message>
</context>
</TS>
