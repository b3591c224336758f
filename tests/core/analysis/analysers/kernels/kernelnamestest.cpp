#include "core/analysis/analysers/kernels/kernelnames.h"
#include "core/analysis/analysers/kernels/kernelclasses.h"
#include "core/analysis/analysers/kernels/kerneltraits.h"
#include "core/analysis/operators/collectivekinds.h"
#include "tests/support/samples.h"
#include "tests/support/simulatedgpu.h"

#include <QFileInfo>

#include <rapidcheck.h>

namespace oplens::test {

/// What a kernel's name says: its short form, class, arithmetic and collective.
class KernelNamesTest : public QObject {
    Q_OBJECT

    static QString shortNamesOf(const std::vector<std::string_view>& names)
    {
        QStringList texts;
        for (const std::string& name : distinctShortNames(names))
            texts << toQString(name);
        return texts.join(" | ");
    }

    /// Precision, tensor cores, generation and alignment.
    static QString traitsOf(const char* name)
    {
        const KernelTraits traits(name);
        const auto text = [](std::string_view part) { return part.empty() ? "-" : toQString(part); };
        const QString cores = !traits.usesTensorCores ? "-" : *traits.usesTensorCores ? "yes" : "no";
        return QStringList{text(traits.precision), cores, text(traits.generation),
                           traits.alignmentBytes ? QString::number(*traits.alignmentBytes) : "-"}
            .join(' ');
    }

private slots:
    void namesAreShortenedAndClassified_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("shortName");
        QTest::addColumn<QString>("kernelClass");
        const auto add = [](const char* name, const char* shortName, const char* kernelClass) {
            QTest::newRow(shortName) << name << shortName << kernelClass;
        };
        const auto plain = [&add](const char* name, const char* kernelClass) { add(name, name, kernelClass); };
        add("Cijk_Alik_Bljk_BBS_BH_Bias_HA_S_SAV_UserArgs_MT32x32x256_MI16x16x1_SN_LDSB1",
            "Cijk_Alik_Bljk_BBS_MT32x32x256", "gemm");
        add("void at::native::vectorized_elementwise_kernel<4, at::native::CUDAFunctor_add<float>, "
            "at::detail::Array<char*, 3> >(int, at::native::CUDAFunctor_add<float>)",
            "vectorized_elementwise_kernel<CUDAFunctor_add>", "elementwise");
        add("void at::native::vectorized_elementwise_kernel<4, at::native::FillFunctor<float> >(int)",
            "vectorized_elementwise_kernel<FillFunctor>", "copy");
        add("void at::native::(anonymous namespace)::vectorized_layer_norm_kernel<float, float>(int, float)",
            "vectorized_layer_norm_kernel", "normalisation");
        add("void at::native::reduce_kernel<128, 4, at::native::ReduceOp<float, at::native::NormTwoOps<float> > >(int)",
            "reduce_kernel<NormTwoOps>", "reduction");
        add("_ZN7ck_tile6kentryI?", "kentry", "other");
        add("_ZN7ck_tile6kentryILi1ENS_12Rmsnorm2dFwdINS_8sequenceIJLi1ELi3072?", "Rmsnorm2dFwd", "normalisation");
        add("_ZN7cutlass6KernelINS_4conv6kernel23ImplicitGemmConvolutionINS1_6layout9NoPermuteE?",
            "ImplicitGemmConvolution", "convolution");
        add("std::enable_if<!(false), void>::type internal::gemvx::kernel<int, float>(Params<float>)", "kernel",
            "gemm");
        add("void flashinfer::norm::RMSNormKernel<8u, half>(half*)", "RMSNormKernel", "normalisation");
        add("void flashinfer::BatchQKApplyRotaryKernel<false>(half*)", "BatchQKApplyRotaryKernel", "elementwise");
        add("void dpsk::grouped_gemm::utils::transpose<512>(char*)", "transpose", "layout");
        add("void marlin_moe_wna16::Marlin<128>(int4*)", "Marlin", "moe");
        add("vllm::reshape_and_cache_flash_kernel(at::Tensor, c10::Hal", "reshape_and_cache_flash_kernel", "copy");
        add("flash::flash_fwd_kernel(Params)", "flash_fwd_kernel", "attention");
        add("Default/BiasAddGrad-op3", "BiasAddGrad-op3", "other");
        add("Default/attention-Block/MatMul-op12", "MatMul-op12", "gemm");
        add("Default/AllReduce-op4", "AllReduce-op4", "communication");
        add("input_transpose_fusion_1.kd", "input_transpose_fusion_1", "layout");
        plain("sm80_xmma_fprop_implicit_gemm_tf32", "convolution");
        plain("igemm_fwd_gtcx3_nhwc_bf16_bx0", "convolution");
        plain("dwc_native_fp_nhwc", "convolution");
        plain("aclnnForeachAddList_ForeachAddList", "elementwise");
        plain("fused_moe_kernel", "moe");
        plain("convert_index", "other");
        plain("kernel_cutlass_kernel_flashinfernormkernelsRMSNormKernel_object", "normalisation");
        plain("triton_poi_fused_addmm_all_reduce_native_layer_norm_0", "elementwise");
        plain("triton_red_fused_convolution_native_layer_norm_4", "normalisation");
        plain("triton_per_fused_addmm_linalg_vector_norm_1", "reduction");
        plain("triton_tem_fused_addmm_relu_2", "gemm");
        plain("Memcpy HtoD (Pageable -> Device)", "copy");
    }

    void namesAreShortenedAndClassified()
    {
        QFETCH(QString, name);
        QTEST(QString::fromStdString(shortKernelName(name.toStdString())), "shortName");
        KernelClassifier classifier{Settings()};
        QTEST(toQString(classifier.classify(name.toStdString(), SliceKind::Kernel).name), "kernelClass");
    }

    void theLabelledNamesGetTheirClass()
    {
        NEED_SAMPLE("kernels/names.tsv");
        QByteArrayList events;
        QHash<QString, QString> labels;
        for (const QByteArray& line : readFile(sample("kernels/names.tsv")).trimmed().split('\n').sliced(1)) {
            const QByteArrayList cells = line.split('\t');
            labels[cells[1]] = cells[0];
            events << slice("kernel", cells[1], static_cast<int>(events.size()) + 1, 1);
        }
        Sandbox sandbox;
        const TablePtr table = sandbox.ask(sandbox.write("t.json", traceOf(events)), "kernels")->table;
        qsizetype right = 0;
        for (std::size_t row = 0; row < table->rowCount(); ++row)
            right += labels[toQString(cellOf(*table, row, u"name").text())]
                  == toQString(cellOf(*table, row, u"kernel_class").text());
        QVERIFY2(right * 100 >= labels.size() * 95, qPrintable(QString::number(right)));
    }

    void whereANameSaysNothingItsOperatorDecides()
    {
        const SimulatedGpu gpu(1, [](SimulatedGpu& program, int) {
            program.kernels(1, 90, "k_product", "aten::addmm");
            program.kernels(1, 50, "k_shared", "aten::_softmax");
            program.kernels(3, 10, "k_shared", "aten::add");
            program.call("vllm::moe_forward", [&] { program.kernels(1, 70, "k_nested", "my::step"); });
            program.kernels(1, 60, "k_packing", "c10d::allreduce_");
            program.kernels(1, 50, "ampere_sgemm_32x32_nn", "aten::cudnn_convolution");
            program.kernels(1, 40, "k_unknown", "my::step");
        });
        Sandbox sandbox;
        const QString trace = sandbox.write("t.json", gpu.trace());
        QCOMPARE(sandbox.rows(trace, "kernels", "name,kernel_class"),
                 "k_product gemm | k_shared normalisation | k_nested moe | k_packing other | "
                 "ampere_sgemm_32x32_nn gemm | k_unknown other");
        QCOMPARE(sandbox.rows(trace, "kernels", "total_ns", {.groupBy = "class", .limit = 1}), "140000");
    }

    void namesTellTheArithmetic()
    {
        QCOMPARE(traitsOf("sm90_xmma_gemm_bf16bf16_bf16f32_f32_tn_n_tilesize128x128x64_warpgroupsize1x1x1"),
                 "bf16 yes Hopper -");
        QCOMPARE(traitsOf("sm90_xmma_gemm_bf16f32_bf16f32_f32_tn_n_warpgroupsize2x1x1"), "bf16 yes Hopper -");
        QCOMPARE(traitsOf("sm80_xmma_gemm_f32f32_f32f32_f32_tn_n_ffma_aligna4_alignc4"), "fp32 no Ampere 4");
        QCOMPARE(traitsOf("sm80_xmma_fprop_implicit_gemm_f32f32_tf32f32_f32_tensor16x8x8"), "tf32 yes Ampere -");
        QCOMPARE(traitsOf("sm89_xmma_gemm_e4m3e4m3_e4m3f32_f32_tn_n_tensor16x8x32"), "fp8 yes Ada -");
        QCOMPARE(traitsOf("void cutlass::Kernel2<cutlass_75_tensorop_bf16_s1688gemm_bf16_256x128_tn_align1>(P)"),
                 "bf16 yes Turing 2");
        QCOMPARE(traitsOf("cutlass_80_tensorop_s16816gemm_relu_f16_64x64_tn_align8"), "fp16 yes Ampere 16");
        QCOMPARE(traitsOf("cutlass_80_tensorop_s1688gemm_256x128_32x3_nn_align4"), "tf32 yes Ampere 16");
        QCOMPARE(traitsOf("cutlass_80_simt_sgemm_64x64_8x5_tn_align1"), "fp32 no Ampere 4");
        QCOMPARE(traitsOf("cutlass3x_sm100_bstensorop_s256x256x64gemm_block_scaled_ue4m3xf4_ue4m3xf4_f32_bf16_align32"),
                 "fp4 yes Blackwell 16");
        QCOMPARE(traitsOf("ampere_bf16_s16816gemm_bf16_128x128_ldg8_f2f_tn"), "bf16 yes Ampere -");
        QCOMPARE(traitsOf("volta_h884gemm_64x64_ldg8_nn"), "fp16 yes Volta -");
        QCOMPARE(traitsOf("volta_scudnn_128x64_relu_small_nn_v1"), "fp32 no Volta -");
        QCOMPARE(traitsOf("nvjet_tst_256x128_64x4_1x2_h_bz_coopA_TNT"), "bf16 yes - -");
        QCOMPARE(traitsOf("nvjet_hsh_256x128_64x4"), "fp16 yes - -");
        QCOMPARE(traitsOf("nvjet_sm103_qqtst_128x256"), "fp8 yes Blackwell -");
        QCOMPARE(traitsOf("nvjet_sm100_ootst_128x256"), "fp4 yes Blackwell -");
        QCOMPARE(traitsOf("Cijk_Alik_Bljk_BBS_BH_MT256x192x64_MI16x16x1_ISA942"), "bf16 yes MI300 -");
        QCOMPARE(traitsOf("Cijk_Alik_Bljk_SB_MT64x16x32_MI16x16x1_ISA90a"), "fp32 yes MI200 -");
        QCOMPARE(traitsOf("Cijk_Alik_Bljk_F8BS_BH_MT64x16x32_MI16x16x1_ISA950"), "fp8 yes MI350 -");
        QCOMPARE(traitsOf("bmm_Bfloat16_E2m1E2m1_Fp32_t128x16x256_sm100f"), "fp4 yes Blackwell -");
        QCOMPARE(traitsOf("bmm_Bfloat16_MxE2m1MxE4m3_Fp32_t128x16x256_sm100f"), "fp8 yes Blackwell -");
        QCOMPARE(traitsOf("fmhaSm100fKernel_QkvE4m3OBfloat16H64PagedKv"), "fp8 yes Blackwell -");
        QCOMPARE(traitsOf("cudnn_generated_fort_native_sdpa_sm90_flash_fprop_wgmma_f16_knob_7"), "- yes Hopper -");
        QCOMPARE(traitsOf("triton_poi_fused_sgemm_tf32_0"), "- - - -");
    }

    void namesTellTheCollective()
    {
        QStringList kinds;
        for (const char* name :
             {"void (anonymous namespace)::multimem_all_reduce_kernel<c10::BFloat16, 16>(int)",
              "void flashinfer::trtllm_allreduce::allgather_kernel<half>()", "void deep_ep::intranode::combine<8>()",
              "moeA2ADispatchKernel", "userbuffers_fp16_sum_inplace_gpu_mc_rs_oop", "kuserbuffers_pushsend",
              "all-reduce-scatter fusion", "all-gather-start.1", "collective-permute-done"})
            kinds << toQString(nameOf(collectiveKindOf(name)));
        QCOMPARE(kinds.join(' '),
                 "all_reduce all_gather all_to_all all_to_all reduce_scatter send reduce_scatter all_gather send_recv");
    }

    void shortNamesOfOneTableDiffer()
    {
        QCOMPARE(shortNamesOf({"void a::fill<4, float>(int)", "void a::fill<4, long>(int)",
                               "void a::fill<8, long>(int)", "void a::norm<float>(int)"}),
                 "fill [4, float] | fill [4, long] | fill [8] | norm");
        QCOMPARE(shortNamesOf({"void f<int*>(int)", "void f<int&>(int)"}), "f | f #2");

        QVERIFY(rc::check([] {
            const auto piece = rc::gen::element<std::string>("f", "::", "<", ">", "(", ")", " #2", " [", "_ZN1", "4");
            std::set<std::string> names;
            for (const auto& pieces : *rc::gen::container<std::vector<std::vector<std::string>>>(
                     rc::gen::resize(6, rc::gen::container<std::vector<std::string>>(piece))))
                names.insert(std::accumulate(pieces.begin(), pieces.end(), std::string()));
            const auto shortNames = distinctShortNames(std::vector<std::string_view>(names.begin(), names.end()));
            RC_ASSERT(std::set(shortNames.begin(), shortNames.end()).size() == names.size());
        }));
    }
};

static const Suite<KernelNamesTest> kernelNamesSuite;

} // namespace oplens::test

#include "kernelnamestest.moc"
