#include "tests/support/simulatedgpu.h"
#include "tests/support/simulatedjob.h"

namespace oplens::test {

/// PyTorch's habits and slow kernels.
class HabitsTest : public QObject {
    Q_OBJECT

    /// Writes steps of operators on a CPU. Times are microseconds.
    struct CpuRun {
        CpuRun(int steps, const std::function<void(CpuRun& run, int step)>& program)
        {
            for (int step = 1; step <= steps; ++step)
                around(
                    "ProfilerStep#" + QByteArray::number(step), [&] { program(*this, step); }, "user_annotation");
        }

        void around(const QByteArray& name, const std::function<void()>& inside, const char* category = "cpu_op",
                    const QByteArray& arguments = {})
        {
            const int start = now++;
            inside();
            events << slice(category, name, start, ++now - start, arguments);
        }
        void call(const QByteArray& name, int time, const QByteArray& shapes = "[[64, 64], [64, 64]]",
                  const QByteArray& type = "float")
        {
            around(
                name, [&] { now += time - 2; }, "cpu_op",
                QString(R"("Input Dims": %1, "Input type": ["%2", "%2"], "Sequence number": %3)")
                    .arg(shapes, type)
                    .arg(keepsGraph ? now : 0)
                    .toUtf8());
        }
        void backward(const std::function<void()>& inside)
        {
            around("autograd::engine::evaluate_function: MmBackward0", inside);
        }
        /// Of 3 ms.
        void train()
        {
            call("aten::mm", 1000);
            backward([&] { call("aten::mm", 2000); });
        }
        void repeat(int times, const std::function<void()>& turn)
        {
            for (int index = 0; index < times; ++index)
                turn();
        }

        QByteArrayList events;
        int now = 1000;
        bool keepsGraph = false;
    };

    Sandbox m_sandbox;
    int m_files = 0;

    QString findingsOf(const QByteArray& trace, const QString& columns = "rule")
    {
        return m_sandbox.rows(m_sandbox.write(QString("%1.json").arg(++m_files), trace), "advice", columns);
    }
    QString onCpu(const std::function<void(CpuRun& run, int step)>& program, const QString& columns = "rule")
    {
        return findingsOf(traceOf(CpuRun(4, program).events), columns);
    }
    static QByteArray onGpu(const QByteArray& device, const std::function<void(SimulatedGpu&)>& program)
    {
        return SimulatedGpu(4, [&](SimulatedGpu& gpu, int) { program(gpu); })
            .trace(R"("distributedInfo": {"rank": 0, "world_size": 4}, "deviceProperties": [{"name": ")" + device
                   + R"("}])");
    }

private slots:
    void aRecordedHabitComesFirst_data()
    {
        QTest::addColumn<QString>("rule");
        QTest::addColumn<QString>("named");
        for (const auto& [name, rule, named] : std::to_array<std::array<const char*, 3>>({
                 {"activation_hooks_stacks", "side_work", "): log_activations"},
                 {"table_in_forward", "side_work", "aten::cumsum, aten::sin"},
                 {"validate_with_graph", "side_work", "lacks no_grad()"},
                 {"read_shard_stacks", "side_work", "The loop sleeps"},
                 {"dense_embedding_stacks", "dense_embedding", "100,000 rows"},
                 {"gradient_hooks", "outsized_operator", "aten::median"},
                 {"recomputing", "recomputation", "aten::linear"},
                 {"two_backwards", "repeated_backward", "retain_graph"},
                 {"undetached_state", "growing_operator", "detach()"},
                 {"slow_samples_stacks", "input_bound", "): __getitem__"},
                 {"healthy_cnn", "", ""},
                 {"healthy_inference", "", ""},
                 {"healthy_mlp", "", ""},
             }))
            QTest::newRow(name) << rule << named;
    }
    void aRecordedHabitComesFirst()
    {
        QFETCH(const QString, rule);
        QFETCH(const QString, named);
        const QString path = fixture(QString("faults/habits/%1.json.gz").arg(QTest::currentDataTag()));
        QCOMPARE(m_sandbox.rows(path, "advice", "rule"), rule);
        VERIFY_CONTAINS(m_sandbox.rows(path, "advice", "title,message,evidence"), named);
        const double cost = readJson(fixture("faults/habits/costs.json"))[QTest::currentDataTag()].toDouble();
        QVERIFY(std::abs(m_sandbox.rows(path, "advice", "gain_ns").toDouble() - cost) <= cost / 4);
    }

    void doublePrecisionGainsHalf()
    {
        const auto inType = [](const QByteArray& type) {
            return [type](CpuRun& run, int) { run.call("aten::mm", 4000, "[[64, 64], [64, 64]]", type); };
        };
        QCOMPARE(onCpu(inType("double"), "rule,gain_ns"), "double_precision 2000000");
        QCOMPARE(onCpu(inType("float")), "");
    }

    void aLoopOverSamplesIsNoStackOfLayers()
    {
        const auto program = [](bool takesRows) {
            return [takesRows](CpuRun& run, int) {
                run.repeat(32, [&] {
                    run.call(takesRows ? "aten::select" : "aten::t", 5, "[[32, 64]]");
                    run.call("aten::mm", 30);
                });
            };
        };
        QCOMPARE(onCpu(program(true)), "python_loop");
        QCOMPARE(onCpu(program(false)), "");
    }

    void anOperatorThatGrowsIsToldByItsInputs()
    {
        const auto withRows = [](const std::vector<int>& rows) {
            return [rows](CpuRun& run, int step) {
                run.call("aten::mm", 2000, QString("[[%1, 64], [64, 64]]").arg(rows[step - 1]).toUtf8());
            };
        };
        QCOMPARE(onCpu(withRows({100, 101, 102, 103})), "growing_operator");
        QCOMPARE(onCpu(withRows({100, 101, 130, 133})), "");
    }

    void anInputThatGrowsWithinAStep()
    {
        const auto looping = [](const QByteArray& name, const QString& shapes, int rise) {
            return [=](CpuRun& run, int) {
                run.call("aten::mm", 100);
                for (int turn = 0; turn < 10; ++turn)
                    run.call(name, 300, shapes.arg(10 + rise * turn).toUtf8());
                run.call("aten::mm", 100);
            };
        };
        // The last call has 19 of all 145 rows.
        QCOMPARE(onCpu(looping("aten::mm", "[[%1, 64], [64, 64]]", 1), "rule,gain_ns").left(19), "growing_passes 2606");
        VERIFY_CONTAINS(onCpu(looping("aten::cat", "[[[%1, 64], [1, 64]], []]", 1), "remedy"), "join them once");
        QCOMPARE(onCpu(looping("aten::mm", "[[%1, 64], [64, 64]]", 0)), "");
        QCOMPARE(onCpu(looping("aten::mm", "[[64, %1], [%1, 64]]", 1)), ""); // As in a DenseNet.
    }

    void gradientsThatNoOptimizerUses()
    {
        const auto updating = [](const QByteArrayList& weights) {
            return [=](CpuRun& run, int) {
                run.call("aten::mm", 2000);
                for (const auto& [weight, time] : {std::pair("[[10, 64]]", 200), {"[[64, 64]]", 2000}}) {
                    run.backward([&, time = time] { run.call("aten::mm", time); });
                    run.backward([&, weight = weight] { run.call("torch::autograd::AccumulateGrad", 10, weight); });
                }
                run.around(
                    "Optimizer.step#SGD.step",
                    [&] {
                        for (const QByteArray& weight : weights)
                            run.call("aten::add_", 50, weight);
                    },
                    "user_annotation");
            };
        };
        QCOMPARE(onCpu(updating({"[[10, 64]]"}), "rule,gain_ns").left(20), "unused_gradients 201");
        QCOMPARE(onCpu(updating({"[[10, 64]]", "[[64, 64]]"})), "");
        QCOMPARE(onCpu(updating({"[[4736]]"})), ""); // The weights are flattened.
    }

    void anomalyDetectionChecksEveryNode()
    {
        const auto checking = [](int nodes) {
            return [nodes](CpuRun& run, int) {
                run.call("aten::mm", 1000);
                for (int node = 0; node < 10; ++node)
                    run.backward([&] {
                        run.call("aten::mm", 200, "[[64, 64], [64, 8]]");
                        run.repeat(node < nodes ? 1 : 0, [&] { run.call("aten::isnan", 50); });
                    });
            };
        };
        QCOMPARE(onCpu(checking(10), "rule,gain_ns"), "anomaly_detection 500000");
        QCOMPARE(onCpu(checking(4)), "");
    }

    void anOptimizerIsSlowUnlessItIsFused()
    {
        const auto updating = [](const QByteArray& name) {
            return [name](CpuRun& run, int) {
                run.train();
                run.around(
                    "Optimizer.step#Adam.step", [&] { run.repeat(50, [&] { run.call(name, 80); }); },
                    "user_annotation");
            };
        };
        QCOMPARE(onCpu(updating("aten::addcdiv_"), "rule,gain_ns"), "slow_optimizer 2800000");
        QCOMPARE(onCpu(updating("aten::_fused_adam_")), "");
    }

    void gradientsNeedOneExchangeForEachUpdate()
    {
        const auto exchanging = [](int first) {
            return [first](CpuRun& run, int) {
                for (int batch = 0; batch < 3; ++batch) {
                    run.train();
                    run.repeat(batch >= first ? 1 : 0, [&] {
                        run.backward([&] {
                            run.call("c10d::allreduce_", 900);
                            run.call("torch.distributed.ddp.reducer::copy_bucket_to_grad", 100);
                        });
                    });
                }
                run.around(
                    "Optimizer.step#SGD.step", [&] { run.call("aten::add_", 100); }, "user_annotation");
            };
        };
        VERIFY_CONTAINS(onCpu(exchanging(0), "rule,gain_ns"), "exchange_in_accumulation 2000000");
        QVERIFY(!onCpu(exchanging(2)).contains("exchange_in_accumulation"));
    }

    void aProductIsSlowByItsRate()
    {
        const auto taking = [](int time) { // For 33.6 MFLOP.
            return [time](CpuRun& run, int) { run.call("aten::mm", time, "[[256, 256], [256, 256]]"); };
        };
        VERIFY_CONTAINS(onCpu(taking(33'554), "rule,message"), "slow_arithmetic aten::mm reaches only 1.00 GFLOP/s");
        QCOMPARE(onCpu(taking(1000)), "");
    }

    void inferenceNeedsNoGraph()
    {
        const auto program = [](bool keepsGraph) {
            return [keepsGraph](CpuRun& run, int) {
                run.keepsGraph = keepsGraph;
                run.repeat(4, [&] { run.call("aten::mm", 500); });
            };
        };
        QCOMPARE(onCpu(program(true), "rule,gain_ns"), "graph_in_inference -");
        QCOMPARE(onCpu(program(false)), "");
    }

    void anEvaluationStepIsAKindOfItsOwn()
    {
        const CpuRun run(12,
                         [](CpuRun& cpu, int step) { step % 5 == 0 ? cpu.call("aten::mm", 200'000) : cpu.train(); });
        QCOMPARE(findingsOf(traceOf(run.events)), "");
    }

    void aProductFallsShortOfItsDevice_data()
    {
        QTest::addColumn<QByteArray>("device");
        QTest::addColumn<QString>("found");
        const auto add = [](const char* kernel, const QByteArray& device, const QString& found) {
            QTest::newRow(kernel) << device << found;
        };
        add("ampere_sgemm_128x64_tn", "NVIDIA A100-SXM4-80GB", "no_tensor_cores 6000000");
        add("volta_sgemm_128x64_tn", "Tesla V100-SXM2-16GB", "");
        add("cutlass_80_tensorop_bf16_s16816gemm_bf16_128x128_32x3_tn_align1", "NVIDIA A100",
            "misaligned_products 5000000");
        add("cutlass_80_tensorop_bf16_s16816gemm_bf16_128x128_32x3_tn_align8", "NVIDIA H100", "old_kernels 3000000");
        add("cutlass_80_tensorop_bf16_s16816gemm_bf16_128x128_32x3_nn_align8", "NVIDIA A100", "");
    }
    void aProductFallsShortOfItsDevice()
    {
        QFETCH(const QByteArray, device);
        QFETCH(const QString, found);
        QCOMPARE(findingsOf(onGpu(device, [](SimulatedGpu& gpu) { gpu.kernels(10, 1000, QTest::currentDataTag()); }),
                            "rule,gain_ns"),
                 found);
    }

    void fusingGainsOnlyWhereTheDeviceIsTheLimit()
    {
        const auto withPauses = [](int pause) {
            return onGpu("NVIDIA A100", [pause](SimulatedGpu& gpu) {
                for (int kernel = 0; kernel < 100; ++kernel) {
                    gpu.idle(pause);
                    gpu.kernels(1, 100, "void at::native::vectorized_elementwise_kernel<4>()", "aten::add");
                }
                gpu.kernels(1, 100);
            });
        };
        VERIFY_CONTAINS(findingsOf(withPauses(0), "rule,gain_ns"), "unfused_elementwise 5000000");
        QVERIFY(!findingsOf(withPauses(85)).contains("unfused_elementwise"));
    }

    void attentionAsSeparateKernels()
    {
        const QByteArray trace = onGpu("NVIDIA A100", [](SimulatedGpu& gpu) {
            gpu.kernels(5, 1000);
            gpu.kernels(2, 1500, "gemm", "aten::bmm");
            gpu.kernels(1, 2000, "softmax_warp_forward", "aten::_softmax");
        });
        QCOMPARE(findingsOf(trace, "rule,gain_ns"), "unfused_attention 2800000");
    }

    void aGridMustFillTheDevice()
    {
        const auto withBlocks = [](const QByteArray& blocks) {
            return onGpu("NVIDIA A100", [&](SimulatedGpu& gpu) {
                gpu.kernels(10, 1000, "gemm", "aten::mm", "\"blocks per SM\": " + blocks);
            });
        };
        QCOMPARE(findingsOf(withBlocks("0.1"), "rule,gain_ns"), "small_grids 5000000");
        QCOMPARE(findingsOf(withBlocks("2.5")), "");
    }

    void aCollectiveIsJudgedByItsLikelyLink()
    {
        // Each link carries 1.5 times 100 MB in 10 ms.
        const auto on = [](const QByteArray& device) {
            return onGpu(device, [](SimulatedGpu& gpu) {
                gpu.kernels(10, 1000);
                gpu.kernels(
                    1, 10'000, "ncclDevKernel_AllReduce_Sum_f32", "c10d::allreduce_",
                    R"("Collective name": "allreduce", "In msg nelems": 25000000, "dtype": "Float", "Group size": 4)");
            });
        };
        VERIFY_CONTAINS(findingsOf(on("NVIDIA A100-SXM4-80GB"), "message"), "bus bandwidth of 15.0 GB/s");
        QCOMPARE(findingsOf(on("NVIDIA A100-PCIE-40GB")), "exposed_communication");
        QVERIFY(m_sandbox.services().config.set("advice.link_gb_per_s", "100"));
        VERIFY_CONTAINS(findingsOf(on("NVIDIA A100-PCIE-40GB")), "slow_collectives");
        QVERIFY(m_sandbox.services().config.reset("advice.link_gb_per_s"));
    }
};

static const Suite<HabitsTest> habitsSuite;

} // namespace oplens::test

#include "habitstest.moc"
