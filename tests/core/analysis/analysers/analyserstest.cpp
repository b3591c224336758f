#include "tests/support/testing.h"

namespace oplens::test {

class AnalysersTest : public QObject {
    Q_OBJECT

    QString write(const QByteArrayList& events)
    {
        return m_sandbox.write(QTest::currentTestFunction(), traceOf(events));
    }

    /// Back-to-back steps of these lengths, each with a few operators.
    QString writeSteps(const QList<int>& lengths)
    {
        QByteArrayList events;
        int start = 1;
        for (const int length : lengths) {
            events << slice("user_annotation", "ProfilerStep#" + QByteArray::number(start), start, length);
            for (int op = 0; op < std::min(length / 10, 4); ++op)
                events << slice("cpu_op", "op", start + op, 1);
            start += length;
        }
        return write(events);
    }

    static Filter filter(const QString& expression) { return Filter::parse(expression).value(); }

    Sandbox m_sandbox;
    QString m_three = m_sandbox.write("three.json", threeSteps());

private slots:
    void operatorsHaveTheirFigures()
    {
        QCOMPARE(m_sandbox.rows(m_three, "operators",
                                "name,count,total_ns,self_ns,device_ns,mean_ns,min_ns,p50_ns,p99_ns,max_ns,flops",
                                {.limit = 1}),
                 "aten::mm 3 600000 450000 360000 200000 100000 200000 300000 300000 192");
        QCOMPARE(m_sandbox.rows(m_three, "operators", "name,count,flops",
                                {.groupBy = "shape", .within = {filter("name=aten::mm")}}),
                 "aten::mm [[2, 3], [3, 8]] 1 96 | aten::mm [[2, 3], [3, 4]] 2 96");
        QCOMPARE(m_sandbox.rows(m_three, "operators", "name,flops", {.groupBy = "type"}),
                 "aten::mm 192 | autograd::engine::evaluate_function - | aten::relu -");
        QCOMPARE(m_sandbox.rows(m_three, "calls", "step,duration_ns,device_ns", {.within = {filter("shape~4]")}}),
                 "1 100000 60000 | 2 200000 120000");
    }

    void theScopeNarrowsByStepTimeAndName()
    {
        QCOMPARE(m_sandbox.rows(m_three, "operators", "name,count,device_ns", {.limit = 1}, ofSteps(2, 3)),
                 "aten::mm 2 300000");
        QCOMPARE(m_sandbox.rows(m_three, "slices", "name", {}, {{}, {}, Interval{2'150'000, 2'600'000}, {}}),
                 "gemm | aten::relu");
        QCOMPARE(m_sandbox.rows(m_three, "slice_totals", "name", {}, {{}, {}, {}, {"RELU"}}), "aten::relu");
        QCOMPARE(m_sandbox.rows(m_three, "slice_totals", "name", {}, {{}, {}, {}, {"^g.mm$", true}}), "gemm");
        VERIFY_CONTAINS(m_sandbox.rows(m_three, "kernels", "name", {}, ofSteps(8, 9)), "The recorded steps are 1 to 3");
    }

    void operatorsFollowKeyAverages()
    {
        const QString path =
            write({slice("cpu_op", "sum", 10, 50), slice("cpu_op", "sum", 20, 30), slice("cpu_op", "fill", 25, 5),
                   slice("cpu_op", "rec", 100, 50), slice("cpu_op", "rec", 105, 10), slice("cpu_op", "rec", 120, 10),
                   slice("cpu_op", "open", 200, 900, R"("finished": false)"),
                   slice("Trace", "PyTorch Profiler", 1, 299, {}, 9, 9), slice("python_function", "frame", 5, 20)});
        QCOMPARE(m_sandbox.rows(path, "operators", "name,count,total_ns,self_ns"),
                 "rec 3 70000 50000 | sum 1 50000 45000 | fill 1 5000 5000 | open 1 100000 0");
        QCOMPARE(m_sandbox.rows(path, "slice_totals", "count,total_ns", {.filters = {filter("name=sum,open")}}),
                 "1 900000 | 2 80000");
    }

    void aChildMayEndLateOnlyInWholeMicroseconds()
    {
        QCOMPARE(m_sandbox.rows(write({slice("cpu_op", "outer", 1000, 10), slice("cpu_op", "inner", 1002, 9)}),
                                "slices", "self_ns"),
                 "2000 | 9000");
        QCOMPARE(m_sandbox.rows(write({slice("cpu_op", "outer", 1000, 10), slice("cpu_op", "inner", "1002", "8.5")}),
                                "slices", "self_ns"),
                 "10000 | 8500");
    }

    void deviceTimeAddsUpToKernels()
    {
        const QString path =
            write({slice("cpu_op", "graph", 10, 20), slice("cuda_runtime", "launch", 12, 2, R"("correlation": 1)"),
                   slice("cuda_runtime", "launch", 40, 2, R"("correlation": 2)"),
                   slice("kernel", "a", 20, 5, R"("correlation": 1)", 0, 7),
                   slice("kernel", "ncclAllReduce", 30, 7, R"("correlation": 1)", 0, 7),
                   slice("gpu_memcpy", "copy", 50, 3, R"("correlation": 2)", 0, 7),
                   slice("kernel", "a", 1, 1, R"("correlation": 9)", 0, 7),
                   slice("cuda_sync", "wait", 60, 9, R"("correlation": 2)", 0, 7),
                   slice("gpu_user_annotation", "range", 1, 99, {}, 0, 7)});
        QCOMPARE(m_sandbox.rows(path, "operators", "name,device_ns"), "graph 12000 | (unattributed) 4000");
        QCOMPARE(m_sandbox.rows(path, "kernels", "name,class,total_ns"),
                 "ncclAllReduce communication 7000 | a compute 6000 | copy memory 3000");
    }

    void phasesAddUpWithPrecedence()
    {
        const QString path =
            write({slice("user_annotation", "ProfilerStep#4", 100, 100),
                   slice("user_annotation", "enumerate(DataLoader)#next", 90, 30), slice("cpu_op", "collate", 110, 20),
                   slice("cpu_op", "autograd::engine::evaluate_function: X", 150, 30, {}, 1, 2),
                   slice("user_annotation", "Optimizer.step#SGD", 170, 15)});
        QCOMPARE(m_sandbox.rows(path, "step_trace",
                                "step,input_ns,forward_ns,backward_ns,optimizer_ns,other_ns,device_span_ns"),
                 "4 20000 10000 20000 15000 35000 -");
    }

    void theDeviceSetsThePaceWhereTheHostRunsAhead()
    {
        QByteArrayList events;
        for (int step = 0; step < 3; ++step) {
            const QByteArray link = R"("correlation": )" + QByteArray::number(step);
            events << slice("user_annotation", "ProfilerStep#" + QByteArray::number(step), 10 + step * 20, 20)
                   << slice("cuda_runtime", "launch", 12 + step * 20, 2, link)
                   << slice("kernel", "k", 15 + step * 100, 40, link, 0, 7)
                   << slice("kernel", "k", 65 + step * 100, 45, link, 0, 7);
        }
        QCOMPARE(m_sandbox.rows(write(events), "step_trace",
                                "duration_ns,device_span_ns,device_busy_ns,host_ahead,pace_ns", {}, ofSteps(2, 2)),
                 "20000 95000 85000 true 100000");
        QCOMPARE(m_sandbox.rows(m_three, "step_trace", "host_ahead,pace_ns,device_forward_ns", {.limit = 1}),
                 "false 1000000 60000");
    }

    void oddStepsAreMarked()
    {
        QCOMPARE(
            m_sandbox
                .rows(writeSteps({900, 200, 100, 102, 300, 98, 101, 99, 5}), "step_trace", "warm_up,outlier,partial")
                .replace("false", "-")
                .remove(' '),
            "true--|true--|---|---|-true-|---|---|---|--true");
    }

    void servingRangesAreStepsOfAKind()
    {
        QByteArrayList events;
        for (const char* name :
             {"execute_context_2(512)_generation_0(0)", "execute_32_context_0(sq0sk0)_generation_32(sq32sk5)",
              "execute_context_1(9)_generation_3(3)", "execute_new_2_cached_30", "step[EXTEND bs=2 toks=512]",
              "step[DECODE bs=30]"})
            events << slice("user_annotation", name, static_cast<int>(events.size()) * 10 + 1, 5)
                   << slice("gpu_user_annotation", name, static_cast<int>(events.size()) * 10, 9, {}, 0, 7);
        QCOMPARE(m_sandbox.rows(write(events), "step_trace", "step,kind"),
                 "1 prefill | 2 decode | 3 mixed | 4 - | 5 prefill | 6 decode");
    }

    void runSettingsShapeTheSteps()
    {
        const QString path =
            write({slice("c", "infer", 10, 40), slice("c", "infer", 20, 5), slice("c", "infer", 60, 80)});
        VERIFY_CONTAINS(m_sandbox.rows(path, "step_trace", "step"), "marks no steps");
        ConfigManager& config = m_sandbox.services().config;
        QVERIFY(config.set("step_pattern", "^inf", path) && config.set("batch_size", "8", path)
                && config.set("dataset_mode", "sink", path) && config.set("iter_num", "4", path));
        QVERIFY(config.set("ge_options.level", "O2", path));
        QCOMPARE(m_sandbox.rows(path, "step_trace", "step,iteration_ns,samples_per_s"),
                 "1 10000 800000 | 2 22500 355555.55555555556");
        VERIFY_CONTAINS(m_sandbox.rows(path, "run_details", "name,value"), "ge_options.level O2");
    }

    void flameGraphsMergePathsBothWays()
    {
        const QString path = write({slice("cpu_op", "a", 10, 30), slice("cpu_op", "leaf", 15, 10),
                                    slice("cpu_op", "b", 50, 20), slice("cpu_op", "leaf", 55, 5),
                                    slice("cpu_op", "a", 80, 4), slice("python_function", "main", 1, 99)});
        QCOMPARE(m_sandbox.rows(path, "flame", "node,parent,name,total_ns"),
                 "1 - a 34000 | 2 1 leaf 10000 | 3 - b 20000 | 4 3 leaf 5000");
        QCOMPARE(m_sandbox.rows(path, "flame", "parent,name,total_ns", {.table = "bottom_up"}),
                 "- a 24000 | - leaf 15000 | 2 a 10000 | - b 15000 | 2 b 5000");
        QCOMPARE(m_sandbox.rows(path, "flame", "name,total_ns", {.groupBy = "frames"}), "main 99000");
        QCOMPARE(m_sandbox.rows(m_three, "flame", "name,total_ns", {.groupBy = "device"}, ofSteps(1, 2)),
                 "ProfilerStep 180000 | aten::mm 180000 | cudaLaunchKernel 180000 | gemm 180000");
    }

    void aHugeBottomUpTreeKeepsItsHeaviestPathsAndAllTime()
    {
        // One chain of 800 different calls has 320,400 paths upside down. The innermost call takes longest.
        constexpr int depth = 800;
        QByteArrayList events;
        for (int level = 0; level < depth; ++level)
            events << slice("cpu_op", "f" + QByteArray::number(level), 1 + level, 1000 + 2 * (depth - level));
        const Answer answer = m_sandbox.ask(write(events), "flame", {.table = "bottom_up"}).value();
        const Table& table = *answer.table;
        QVERIFY(table.rowCount() < 251'000);
        VERIFY_CONTAINS(table.note(), "Callers are not shown");
        std::int64_t roots = 0;
        std::int64_t self = 0;
        std::int64_t ofInnermost = 0;
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            roots += cellOf(table, row, u"parent").isNull() ? 1 : 0;
            self += *cellOf(table, row, u"self_ns").integer();
            ofInnermost += cellOf(table, row, u"total_ns").integer() == 1'002'000 ? 1 : 0;
        }
        QCOMPARE(roots, depth);
        QCOMPARE(ofInnermost, depth);
        QCOMPARE(self, 2'600'000);
    }

    void aTableIsKeptOnlyForTheSameQuestion()
    {
        const ProfilePtr profile = m_sandbox.open(m_three).value();
        const auto tableOf = [&](const Request& request) {
            Task task;
            return m_sandbox.services().analysers.run(*profile, request, task).value().table;
        };
        const TablePtr kernels = tableOf({"kernels"});
        QCOMPARE(tableOf({"kernels", {.limit = 1}}), kernels);
        QCOMPARE(cellOf(*kernels, 0, u"kernel_class").text(), "gemm");
        QCOMPARE(cellOf(*tableOf({"kernels", {}, ofSteps(1, 1)}), 0, u"count").integer(), 1);
        QCOMPARE(tableOf({"kernels", {}, {.search = {"none such"}}})->rowCount(), 0U);
        const Settings own(QMap<QString, QString>{{"kernel_classes.mine", "gemm"}});
        QCOMPARE(cellOf(*tableOf({"kernels", {}, {}, own}), 0, u"kernel_class").text(), "mine");
        QCOMPARE(cellOf(*tableOf({"kernels", {.groupBy = "class"}}), 0, u"name").text(), "gemm");
    }

    void aPageOfOperatorsIsThatOfTheWholeTable()
    {
        QByteArrayList events{slice("kernel", "stray", 1, 7, {}, 0, 7)};
        for (int call = 0; call < 700; ++call) { // Its kinds of calls fill more than a page of the VariantBook.
            const QByteArray link = "\"correlation\": " + QByteArray::number(call + 1);
            events << slice("cpu_op", "op" + QByteArray::number(call * call % 601), 100 * call, 10 + call % 7)
                   << slice("cuda_runtime", "cudaLaunchKernel", 100 * call + 1, 2, link)
                   << slice("kernel", "gemm", 100 * call + 20, 1 + call % 5, link, 0, 7);
        }
        const ProfilePtr profile = m_sandbox.open(write(events)).value();
        const QString columns = "name,count,total_ns,device_ns,p50_ns,self_percent,device_percent,type";
        Task task;
        const auto& analysers = m_sandbox.services().analysers;
        for (const QString order :
             {"", "count", "total_ns", "self_ns", "device_ns", "mean_ns", "mean_ns:asc", "name"}) {
            for (const std::size_t offset : {0, 150, 295}) {
                const Query query{.sort = order.isEmpty() ? std::nullopt : std::optional(Sort::parse(order).value()),
                                  .offset = offset,
                                  .limit = 9};
                const Answer page = analysers.run(*profile, {"operators", query}, task).value();
                Answer whole = analysers.run(*profile, {"operators"}, task).value();
                whole.selection = selectRows(*whole.table, query).value();
                QCOMPARE(rowsOf(page, columns), rowsOf(whole, columns));
                QCOMPARE(page.selection.matchCount, 302U);
            }
        }
        QCOMPARE(m_sandbox.rows(write(events), "operators", "count", {.filters = {filter("name=op0")}, .limit = 1}),
                 "2");
    }

    void aSearchPicksFromAllKernelsAndEachHasItsGrid()
    {
        QByteArrayList events;
        for (int kernel = 0; kernel < 2100; ++kernel)
            events << slice("kernel", "void fill<" + QByteArray::number(kernel) + ">(int)", 5000 * kernel,
                            4000 - kernel, "\"grid\": [" + QByteArray::number(kernel) + ", 1, 1]", 0, 7);
        const QString path = write(events);
        const Answer all = m_sandbox.ask(path, "kernels", {.table = "launches", .offset = 1999, .limit = 2}).value();
        QCOMPARE(rowsOf(all, "short_name,grid"), "fill [1999] 1999 × 1 × 1 | fill [2000] 2000 × 1 × 1");
        const Answer found = m_sandbox.ask(path, "kernels", {.table = "launches"}, {.search = {"FILL<2000>"}}).value();
        QCOMPARE(rowsOf(found, "short_name,grid,percent"), "fill [2000] 2000 × 1 × 1 100");
        QVERIFY(found.table->note().isEmpty());
    }

    void rowsAreFilteredCountedSortedAndPaged()
    {
        Table table({{"name", Quantity::Text, {}}, {"n", Quantity::Count, {}}});
        for (const auto& [name, number] :
             std::vector<std::pair<std::string, Value>>{{"f<a, b>", 2}, {"B", {}}, {"c", 9007199254740993}, {"d", 2}})
            table.addRow({name, number});
        const auto shared = std::make_shared<const Table>(std::move(table));
        const auto names = [&](const Query& query) {
            const auto selection = selectRows(*shared, query);
            return selection ? rowsOf({shared, *selection, {}}, "name") + QString(" of %1").arg(selection->matchCount)
                             : QString(selection.error().message);
        };
        QCOMPARE(names({.sort = Sort{"n"}}), "c | f<a, b> | d | B of 4");
        QCOMPARE(names({.sort = Sort{"n", true}, .offset = 1, .limit = 2}), "f<a, b> | d of 4");
        QCOMPARE(names({.filters = {filter("n>9007199254740992")}}), "c of 1");
        QCOMPARE(names({.filters = {filter("name~b"), filter("n!=2")}}), "B of 1");
        QCOMPARE(names({.filters = {filter("name=d,f<a, b>")}}), "f<a, b> | d of 2");
        QCOMPARE(names({.filters = {filter("n<3")}, .offset = 9}), " of 2");
        VERIFY_CONTAINS(names({.sort = Sort{"nam"}}), "Did you mean: name");
        VERIFY_CONTAINS(names({.filters = {filter("n>many")}}), "not a number");
    }

    void aLongSortIsInOrderOrCancelled()
    {
        constexpr std::uint32_t count = 140'000;
        Table table({{"value", Quantity::Count, "Value"}});
        for (std::uint32_t row = 0; row < count; ++row)
            table.addRow({row % 2});
        Task task;
        const auto rows = selectRows(table, {.sort = Sort{"value"}}, task)->rows;
        QCOMPARE((std::array{rows[0], rows[count / 2 - 1], rows[count / 2], rows.back()}),
                 (std::array{1U, count - 1, 0U, count - 2}));
        task.cancel();
        QCOMPARE(selectRows(table, {.sort = Sort{"value"}}, task).error().code, ErrorCode::Cancelled);
    }

    void theFactoryKnowsWhatAProfileSupports()
    {
        Task task;
        const AnalyserFactory& factory = m_sandbox.services().analysers;
        const ProfilePtr profile = *m_sandbox.open(write({slice("c", "a", 1, 1)}));
        QCOMPARE(factory.available(*profile, {}, task)->join(' '),
                 "summary run_details step_costs slices slice_totals area flame step_activity advice");
        VERIFY_CONTAINS(factory.create("kernels", *profile, 0, {}, task).error().message, "ProfilerActivity.CUDA");
        VERIFY_CONTAINS(factory.create("operater", *profile, 0, {}, task).error().message, "Did you mean: operators?");
        QVERIFY(OpParserFactories().of(Framework::PyTorch).isRegistered("aten::mm"));
    }
};

static const Suite<AnalysersTest> analysersSuite;

} // namespace oplens::test

#include "analyserstest.moc"
