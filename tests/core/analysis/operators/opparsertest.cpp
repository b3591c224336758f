#include "core/analysis/operators/opparser.h"
#include "core/model/hierarchy.h"
#include "tests/support/ranks.h"

#include <rapidcheck.h>

namespace oplens::test {

class OpParserTest : public QObject {
    Q_OBJECT

    OpFacts facts(Framework framework, const OpCall& call) const
    {
        return m_parsers.of(framework).describe(call, DeviceType::Unknown);
    }

    /// The texts may have ' for ".
    QString figures(Framework framework, const char* name, QByteArray shapes = {}, QByteArray types = {},
                    QByteArray values = {}, const char* type = "") const
    {
        return figuresOf(facts(framework, {name, shapes.replace('\'', '"').data(), types.replace('\'', '"').data(),
                                           values.replace('\'', '"').data(), type}));
    }

    /// Each tensor is "layout:sizes", in float16.
    QString ascend(const char* name, const QByteArrayList& inputs, const QByteArray& output) const
    {
        const auto entry = [](const QByteArray& key, const QByteArray& tensor) -> QByteArray {
            const QByteArrayList parts = tensor.split(':');
            return "'" + key + "': {'data_type': 'FLOAT16', 'format': '" + parts[0] + "', 'shape': '" + parts[1] + "'}";
        };
        QByteArrayList entries{entry("output_0", output)};
        for (int position = 0; position < inputs.size(); ++position)
            entries << entry("input_" + QByteArray::number(position), inputs[position]);
        return figures(Framework::MindSpore, name, '{' + entries.join(',') + '}');
    }

    QString place(Framework framework, const OpCall& call) const
    {
        const OpFacts found = facts(framework, call);
        const QStringList phases{"", "forward", "backward", "optimizer"};
        return toQString(found.module) + ' ' + phases[static_cast<int>(found.phase)];
    }

    OpParserFactories m_parsers;

private slots:
    void everyLevelOfACallHasPyTorchsOwnFlops()
    {
        const auto rank = loadRank(fixture("pytorch/flops.json"));
        QVERIFY(rank);
        const Trace& trace = *rank->trace;
        const auto flopsOf = [&](SliceId s) { return facts(Framework::PyTorch, OpCall::of(trace, s)).flops; };
        const auto& hierarchy = trace.derived<Hierarchy>();
        std::map<SliceId, std::int64_t> sums;
        int nested = 0;
        trace.forEachSlice([&](SliceId slice) {
            const auto flops = flopsOf(slice);
            SliceId outer = hierarchy.parent(slice);
            if (!flops || outer == noSlice)
                return;
            while (!flopsOf(outer) && hierarchy.parent(outer) != noSlice)
                outer = hierarchy.parent(outer);
            if (flopsOf(outer)) {
                QVERIFY2(flops == flopsOf(outer), std::string(trace.name(slice)).c_str());
                ++nested;
            } else {
                sums[outer] += *flops;
            }
        });
        QCOMPARE(sums.size(), 8U);
        QVERIFY(nested > 10);
        for (const auto& [range, sum] : sums)
            QCOMPARE(toQString(trace.name(range)),
                     toQString(trace.name(range)).section('=', 0, 0) + '=' + QString::number(sum));
    }

    void pyTorchFigures()
    {
        const auto torch = [this](auto... texts) { return figures(Framework::PyTorch, texts...); };
        QCOMPARE(torch("aten::mm", "[[2,3],[3,4]]", "['c10::Half','c10::Half']"), "matmul 48 52");
        QCOMPARE(torch("aten::mm", "[[2,3],[5,4]]", "['float','float']"), "matmul - -");
        QCOMPARE(torch("aten::mm"), "matmul - -");
        QCOMPARE(torch("aten::cudnn_convolution", "[[1,4,8,8],[6,2,3,3],[],[],[],[]]", "['float','float']",
                       "['','','[1, 1]','[2, 2]','[1, 1]','2']"),
                 "convolution 3456 1840");
        QCOMPARE(torch("aten::_flash_attention_forward", "[[1,5,2,4],[1,7,2,4],[1,7,2,4]]"), "attention 1120 -");
        QCOMPARE(torch("aten::_flash_attention_forward", "[[5,2,4],[7,2,4],[7,2,4],[3]]"), "attention - -");
        QCOMPARE(torch("aten::sub_", "[[4,1],[3],[]]", "['float','float','Scalar']"), "elementwise 12 76");
        QCOMPARE(torch("aten::layer_norm", "[[2,8],[],[8],[8]]", "['float','ScalarList','float','float']"),
                 "normalisation 80 192");
        QCOMPARE(
            torch("aten::max_pool2d", "[[1,2,4,4],[],[],[],[]]", "['float']", "['','[2, 2]','[]','[0, 0]','[1, 1]']"),
            "pooling 32 160");
        QCOMPARE(torch("aten::sum", "[[6,5],[]]", "['float']", "['','[-1]']"), "reduction 30 144");
        QCOMPARE(torch("aten::embedding", "[[1000,8],[3]]", "['float','long int']"), "embedding - 216");
        QCOMPARE(torch("aten::copy_", "[[10],[10]]", "['float','c10::BFloat16']"), "copy - 60");
        QCOMPARE(torch("aten::_foreach_add_", "[[[2,2],[3]],[[2,2],[3]]]", "['TensorList','TensorList']"),
                 "elementwise 7 -");
        QCOMPARE(torch("_c10d_functional::all_reduce", "[[10]]", "['float']"), "collective - 40");
        QCOMPARE(torch("mylib::thing", "[[10]]", "['float']"), "other - -");
        QCOMPARE(torch("aten::relu", "[[4000000000,4000000000]]", "['float']"), "elementwise - -");

        const OpFacts add =
            facts(Framework::PyTorch, {"aten::add_", "[[2],[2],[]]", "[\"c10::BFloat16\",\"float\",\"Scalar\"]"});
        QCOMPARE(toQString(add.type + ' ' + add.shapes + ' ' + add.dataTypes), "aten::add [[2], [2]] BFloat16, float");
        QCOMPARE(toQString(add.precision), "bfloat16");
    }

    void tritonKernelsListTheirOperators()
    {
        QCOMPARE(figures(Framework::PyTorch, "triton_red_fused__to_copy_add_native_layer_norm_backward_zap_12",
                         "[[8],[8]]", "['float','float']"),
                 "normalisation - 64 aten::_to_copy+aten::add+aten::native_layer_norm_backward+aten::zap");
        QCOMPARE(figures(Framework::PyTorch, "triton_poi_fused_convolution_relu_0"),
                 "elementwise - - aten::convolution+aten::relu");
        QCOMPARE(figures(Framework::PyTorch, "triton_tem_fused_mm_1", "", "", "kernel_flop=640"),
                 "matmul 640 - aten::mm");
    }

    void ascendKernelsInTheirLayouts()
    {
        QCOMPARE(ascend("MatMul-op1", {"ND:3,2", "ND:3,4"}, "ND:2,4"), "matmul 48 52");
        QCOMPARE(
            ascend("BatchMatMulV2", {"FRACTAL_NZ:2,3,1,16,16", "FRACTAL_NZ:2,2,3,16,16"}, "FRACTAL_NZ:2,2,1,16,16"),
            "matmul 98304 11264"); // Twice 16x48 by 48x32.
        QCOMPARE(ascend("Conv2D", {"NCHW:1,16,6,6", "NCHW:16,16,3,3"}, "NCHW:1,16,4,4"), "convolution 73728 6272");
        const QByteArray input = "NC1HWC0:1,1,6,6,16";
        const QByteArray filter = "FRAC_Z:9,1,16,16";
        const QByteArray result = "NC1HWC0:1,1,4,4,16";
        QCOMPARE(ascend("Conv2D", {input, filter}, result), "convolution 73728 6272");
        QCOMPARE(ascend("Conv2DBackpropInputD", {result, filter}, input), "convolution 73728 6272");
        QCOMPARE(ascend("Conv2DBackpropFilter", {input, "ND:4", result}, filter), "convolution 73728 6280");
        QCOMPARE(ascend("FlashAttentionScore", {"ND:64,2,32", "ND:64,2,32", "ND:64,2,32"}, "ND:4096"),
                 "attention 1048576 32768");
        QCOMPARE(ascend("Default/FusionOp_MatMul_ReluV2_Cast-op5", {"ND:2,3", "ND:3,4"}, "ND:2,4"),
                 "matmul 56 52 MatMul+ReluV2+Cast");
        QCOMPARE(ascend("FusionOp_Mystery_Relu", {"ND:2"}, "ND:2"), "elementwise - 8 Mystery+Relu");
        QCOMPARE(ascend("FusedMulApplyMomentum", {"ND:2"}, "ND:2"), "optimizer - 8");
        QCOMPARE(figures(Framework::MindSpore, "hcom_allReduce__586_0_1"), "collective - -");
    }

    void namesImplyModuleAndPhase()
    {
        const auto mindSpore = [this](const char* name) { return place(Framework::MindSpore, {name}); };
        QCOMPARE(mindSpore("Default/net-Net/fc3-Dense/MatMul-op9"), "net-Net/fc3-Dense forward");
        QCOMPARE(mindSpore("Gradients/Default/net-Net/conv-Conv2d/gradConv2D-expand/Cast-op2"),
                 "net-Net/conv-Conv2d backward");
        QCOMPARE(mindSpore("Gradients/Default/gradReLU/ReluGrad-op2"), " backward");
        QCOMPARE(mindSpore("Default/net-Wrap/optimizer_d-Adam/Adam-op1"), "net-Wrap/optimizer_d-Adam optimizer");
        QCOMPARE(mindSpore("Default/TransData-op114"), " ");
        QCOMPARE(place(Framework::OnnxRuntime, {"/encoder/layer.0/MatMul_kernel_time"}), "encoder/layer.0 forward");
        QCOMPARE(place(Framework::OnnxRuntime, {"fused fc1/matmul/MatMulAddFusion_kernel_time"}), "fc1 forward");
        const auto xla = [this](const std::string& scope) {
            return place(Framework::Xla, {"dot.1", {}, {}, "{\"scope\": \"" + scope + "\"}"});
        };
        QCOMPARE(xla("jit(step)/jit(main)/transpose(jvp(Net))/while/body/Dense_0/dot_general"), "Net/Dense_0 backward");
        QCOMPARE(xla("jit(step)/jvp(layer0)/jit(relu)/max"), "layer0 forward");
        QCOMPARE(xla("jit(step)/sub"), " ");
        QCOMPARE(xla("gradient_tape/model/dense/MatMul"), "model/dense backward");
        QCOMPARE(xla("Adam/update/mul"), "Adam/update optimizer");
    }

    void onnxNodes()
    {
        const auto onnx = [this](const char* type, const char* inputs, const QByteArray& outputs,
                                 const char* name = "n") {
            return figures(Framework::OnnxRuntime, name, inputs, {}, "CPU " + outputs, type);
        };
        // A packed weight is not listed, but is read all the same.
        QCOMPARE(onnx("MatMul", "[{'float':[2,3]},{'float':[3,4]}]", "[{'float':[2,4]}]"), "matmul 48 104");
        QCOMPARE(onnx("MatMul", "[{'float':[2,3]}]", "[{'float':[2,4]}]"), "matmul 48 104");
        QCOMPARE(onnx("Gemm", "[{'float':[3,2]},{'float':[3,4]}]", "[{'float':[2,4]}]"), "matmul 48 104");
        QCOMPARE(onnx("FusedGemm", "[{'float':[2,3]},{'float':[4]}]", "[{'float':[2,4]}]", "fused a/MatMulAddFusion"),
                 "matmul 48 120 MatMul+Add+Activation");
        QCOMPARE(onnx("FusedConv", "[{'float':[1,2,4,4]},{'float':[3,2,3,3]}]", "[{'float':[1,3,2,2]}]"),
                 "convolution 432 392 Conv+Activation");
        QCOMPARE(onnx("MultiHeadAttention", "[{'float16':[1,5,8]},{'float16':[1,7,8]},{'float16':[1,7,8]}]",
                      "[{'float16':[1,5,8]}]"),
                 "attention 1120 384");
        QCOMPARE(onnx("Gather", "[{'float':[1000,8]},{'int64':[3]}]", "[{'float':[3,8]}]"), "embedding - 192");
        QCOMPARE(onnx("BiasGelu", "[{'float':[2,3]},{'float':[3]}]", "[{'float':[2,3]}]"),
                 "elementwise 12 60 Add+Gelu");
    }

    void xlaFusionsAddUpTheirMembers()
    {
        QCOMPARE(figures(Framework::Xla, "f", "[{'f32':[100,2,3]},{'f32':[3,4]}]", {},
                         "{'outputs':[{'f32':[2,4]}],'members':["
                         "{'type':'dynamic-slice','inputs':[{'f32':[100,2,3]}],'outputs':[{'f32':[1,2,3]}]},"
                         "{'type':'dot','outputs':[{'f32':[2,4]}],'attributes':{'contracted':3}},"
                         "{'type':'tanh','outputs':[{'f32':[2,4]}]}]}",
                         "fusion"),
                 "matmul 56 104 dynamic-slice+dot+tanh");
        QCOMPARE(figures(Framework::Xla, "loop_add_tanh_fusion.3"), "elementwise - - add+tanh");
        QCOMPARE(figures(Framework::Xla, "all-reduce-start.2"), "collective - -");
    }

    void armNnWorkloads()
    {
        for (const char* name : {"RefConvolution2dWorkload_Execute", "ClConvolution2dFloatWorkload_Execute",
                                 "conv_1_NeonConvolution2dWorkload_Execute"})
            QCOMPARE(toQString(facts(Framework::ArmNn, {name}).type), "Convolution2d");
        QCOMPARE(toQString(facts(Framework::ArmNn, {"conv1"}).type), "conv1");
        QCOMPARE(figures(Framework::ArmNn, "CopyMemGeneric_Execute"), "copy - -");
        QCOMPARE(figures(Framework::ArmNn, "ClDepthwiseConvolutionWorkload_Execute",
                         "[{'QAsymmU8':[1,4,4,8]},{'QAsymmU8':[1,3,3,8]}]", {}, "[{'QAsymmU8':[1,2,2,8]}]"),
                 "convolution 576 232");
    }

    void plainAndFusionParsersAreApart()
    {
        using enum Framework;
        for (const auto& [framework, plain, fusion] :
             {std::tuple(PyTorch, "aten::mm", "triton_poi_fused_add"),
              std::tuple(MindSpore, "MatMulV2", "FusionOp_A_B"), std::tuple(OnnxRuntime, "Conv", "FusedConv"),
              std::tuple(Xla, "dot", "fusion"), std::tuple(ArmNn, "Softmax", "Fused")}) {
            const OpParserFactory& factory = m_parsers.of(framework);
            QVERIFY(factory.isRegistered(plain, false) && !factory.isRegistered(plain, true));
            QVERIFY(factory.isRegistered(fusion, true) && !factory.isRegistered(fusion, false));
            QVERIFY(!factory.create("Mystery", DeviceType::Gpu));
        }
    }

    void anyShapesGiveSaneFiguresOrNone()
    {
        const auto size =
            rc::gen::element<std::int64_t>(-1, 0, 1, 2, 3, 16, 1LL << 40, std::numeric_limits<std::int64_t>::max());
        const auto sizes = rc::gen::resize(6, rc::gen::container<std::vector<std::int64_t>>(size));
        QVERIFY(rc::check([&] {
            QByteArrayList plain, typed, named, values;
            for (int position = *rc::gen::inRange(0, 12); position-- > 0;) {
                QByteArrayList numbers;
                for (const std::int64_t number : *sizes)
                    numbers << QByteArray::number(qint64(number));
                const QByteArray list = '[' + numbers.join(',') + ']';
                plain << list;
                values << '"' + list + '"';
                typed << "{\"float\":" + list + '}';
                named << (position % 3 == 0 ? "\"output_" : "\"input_") + QByteArray::number(position)
                             + "\":{\"shape\":" + list + '}';
            }
            const auto listOf = [](const QByteArrayList& items) { return ('[' + items.join(',') + ']').toStdString(); };
            const auto check = [&](Framework framework, const char* types, const std::string& shapes,
                                   const std::string& more) {
                for (const QByteArray& type : QByteArray(types).split(' ')) {
                    const OpFacts found = facts(framework, {type.data(), shapes, {}, more});
                    RC_ASSERT(found.opClass != OpClass::Other && found.flops.value_or(0) >= 0
                              && found.bytes.value_or(0) >= 0);
                }
            };
            check(Framework::PyTorch,
                  "aten::matmul aten::linear aten::convolution aten::convolution_backward aten::max_pool2d aten::sum "
                  "aten::where aten::adaptive_avg_pool2d aten::index_select aten::scaled_dot_product_attention",
                  listOf(plain), listOf(values));
            check(Framework::MindSpore, "MatMul Conv2DBackpropInput FlashAttentionScore FusionOp_Conv2D_Relu",
                  ('{' + named.join(',') + '}').toStdString(), {});
            check(Framework::OnnxRuntime, "Gemm ConvTranspose Attention FusedConv", listOf(typed), " " + listOf(typed));
        }));
    }
};

static const Suite<OpParserTest> opParserSuite;

} // namespace oplens::test

#include "opparsertest.moc"
