#include "core/import/dialects/collectivenames.h"
#include "core/import/dialects/rangenames.h"
#include "tests/support/samples.h"

namespace oplens::test {

/// What the names of kernels and host ranges mean.
class TraceNamesTest : public QObject {
    Q_OBJECT

    static SliceMeaning meaningOf(const char* name) { return traceevent::rangeMeaning(name, SliceKind::Annotation); }

private slots:
    void collectivesOfAnyLibrary()
    {
        for (const char* name :
             {"ncclDevKernel_AllGather_RING_LL(ncclDevKernelArgsStorage<4096ul>)", "mscclKernel_Sum_half_LL",
              "void (anonymous namespace)::one_shot_all_reduce_kernel<float, 16, 4>(float**)",
              "void tensorrt_llm::kernels::moeA2ADispatchKernel<ThreadPolicy, 8>(int const*)",
              "void moeAllToAllKernel<4>()", "std::enable_if<true, void>::type ops::reduceScatter<2>(int)",
              "void deep_ep::internode_ll::dispatch<true, 7168>(void*)", "void dpsk::ep::intranode::barrier<8>(int**)",
              "kuserbuffers_pushrecv", "_ZN11quickreduce27allreduce_prototype_twoshotIfEEvPT_.kd"})
            QVERIFY2(traceevent::isCollectiveKernel(name), name);
    }

    void namesThatOnlyMentionOne()
    {
        for (const char* name :
             {"triton_red_fused_all_gather_into_tensor_mean_2", "void at::native::scatter_reduce_kernel<float>()",
              "small_reduce_kernel", "void dpsk::grouped_gemm::combine<8>()", "deepep_permute_triton_kernel",
              "void deep_ep::layout::get_dispatch_layout<256>()", "void flash::FlashAttnFwdCombine<8>()",
              "void norm<AllReduceParams>(AllReduceParams)", "void trtllm_allreduce::rms_norm_kernel<half>()",
              "fused_all_gather_matmul", "kernel_3fa2ab", "_Z4normI9AllReduceEvv", "_Z9999x", ""})
            QVERIFY2(!traceevent::isCollectiveKernel(name), name);
    }

    void servingRanges()
    {
        using enum SliceRole;
        for (const auto& [name, role] :
             {std::pair("[Executor] _forward_step 65: 1 ctx reqs, 512 ctx tokens, 30 gen reqs", Mixed),
              {"[Executor] _forward_step 10: 0 ctx reqs, 30 gen reqs", Decode},
              {"[Executor] _forward_step: 20 ctx reqs, 0 gen reqs", Prefill},
              {"[Executor] _forward_step 7: 0 ctx reqs, 0 ctx tokens, 0 gen reqs", None},
              {"prefill[bs=2 tok=512 ctx=[256, 256]]", Prefill},
              {"decode[bs=117/128 tok=117 d=117]", Decode}}) {
            QCOMPARE(meaningOf(name).kind, SliceKind::ServingStep);
            QCOMPARE(meaningOf(name).role, role);
        }
        QCOMPARE(meaningOf("decode").kind, SliceKind::Annotation);
    }

    void partsOfAStep()
    {
        for (const char* name : {"[pl][profile][_TrainingEpochLoop].train_dataloader_next", "get_train_batch",
                                 "[pl][profile][_EvaluationLoop].val_next", "enumerate(DataPipe)#MapperIterDataPipe"})
            QVERIFY2(meaningOf(name).role == SliceRole::Input, name);
        for (const char* name : {"[pl][profile][LightningModule]Net.optimizer_step", "optimizer_step_with_closure_0",
                                 "DeepSpeedZeroOptimizer_Stage3.step", "BF16_Optimizer.step"})
            QVERIFY2(meaningOf(name).role == SliceRole::Optimizer, name);
        for (const char* name : {"[pl][profile][Callback]Summary.on_before_optimizer_step", "lr_scheduler.step",
                                 "[pl][profile][LightningModule]Net.configure_optimizers"})
            QVERIFY2(meaningOf(name).role == SliceRole::None, name);
    }

    void theLabelledSampleOfKernelNames()
    {
        NEED_SAMPLE("kernels/names.tsv");
        for (const QByteArray& line : readFile(sample("kernels/names.tsv")).split('\n'))
            QVERIFY2(traceevent::isCollectiveKernel(line.mid(line.indexOf('\t') + 1).toStdString())
                         == line.startsWith("communication\t"),
                     line);
    }
};

static const Suite<TraceNamesTest> traceNamesSuite;

} // namespace oplens::test

#include "tracenamestest.moc"
