#include "core/analysis/operators/pytorch/pytorchops.h"
#include "core/analysis/operators/pytorch/pytorchcosts.h"

namespace oplens {
namespace {

/// Inductor names a kernel `triton_<kind>_fused_<operators>_<number>`, with `_` between and within the operators.
class TritonParser final : public OpParser {
public:
    explicit TritonParser(const OpParserFactory* factory)
        : m_factory(factory)
    {
    }

    void parse(const Operands& operands, OpFacts& facts) const override
    {
        constexpr std::string_view mark = "_fused_";
        const std::size_t list = facts.type.find(mark);
        std::string_view rest =
            list == std::string::npos ? "" : std::string_view(facts.type).substr(list + mark.size());
        bool normalises = false;
        while (!rest.empty()) {
            const std::string_view member = firstOperator(rest);
            facts.members.push_back(std::string("aten::").append(member));
            normalises |= m_factory->describeAs(facts.members.back(), {}).opClass == OpClass::Normalisation;
            rest.remove_prefix(std::min(rest.size(), member.size() + 1));
        }

        // The kind decides: a point-wise kernel that lists a convolution only adds its bias.
        const auto isKind = [&](std::string_view kind) { return facts.type.starts_with(kind); };
        if (isKind("triton_poi") || isKind("triton_for"))
            facts.opClass = OpClass::ElementWise;
        else if (isKind("triton_red") || isKind("triton_per") || isKind("triton_spl"))
            facts.opClass = normalises ? OpClass::Normalisation : OpClass::Reduction;
        else if (isKind("triton_tem"))
            facts.opClass = facts.type.find("attention") != std::string::npos   ? OpClass::Attention
                          : facts.type.find("convolution") != std::string::npos ? OpClass::Convolution
                                                                                : OpClass::MatMul;
        setCost(facts, {{}, operands.inputBytes()}); // Outputs are arguments too.
    }

private:
    /// The longest known operator that `names` starts with, or else its first word.
    std::string_view firstOperator(std::string_view names) const
    {
        constexpr std::size_t longestName = 64;
        const std::string_view word = names.substr(0, names.find('_', 1));
        for (std::size_t end = std::min(names.size(), longestName); end > word.size(); --end) {
            const std::string_view name = names.substr(0, end);
            if ((end == names.size() || names[end] == '_')
                && m_factory->isRegistered(std::string("aten::").append(name)))
                return name;
        }
        return word;
    }

    const OpParserFactory* m_factory;
};

void addTorchProducts(OpParserFactory& factory)
{
    using enum OpClass;
    using namespace torchcost;
    addRows(
        factory,
        {
            {MatMul, withOut<2, matMul<0, 2>>, "mm bmm matmul mv dot vdot"},
            {MatMul, withOut<2, integerMatMul>, "_int_mm"},
            {MatMul, withOut<7, matMul<0, 6>>, "_scaled_mm"},
            {MatMul, withOut<9, matMul<0, 9>>, "_scaled_mm_v2"},
            {MatMul, withOut<3, matMul<1>>, "addmm baddbmm addbmm addmv _addmm_activation"},
            {MatMul, groupedMatMul<2, 4>, "_grouped_mm"},
            {MatMul, groupedMatMul<4, 7>, "_scaled_grouped_mm"},
            {MatMul, groupedMatMul<8, 10>, "_scaled_grouped_mm_v2"},
            {MatMul, withOut<3, linear>, "linear mkldnn_linear"},
            {MatMul, cost::unknown,
             "einsum tensordot bilinear _weight_int4pack_mm "
             "_weight_int8pack_mm lstm gru _cudnn_rnn _cudnn_rnn_backward mkldnn_rnn_layer"},
            {Convolution, convolution<3, 4, 5>, "conv1d conv2d conv3d cudnn_convolution_relu"},
            {Convolution, withOut<3, convolution<3, 4, 5, 6, 7, 8>>,
             "convolution _convolution convolution_overrideable"},
            {Convolution, withOut<2, convolution<3, 2, 4>>, "cudnn_convolution"},
            {Convolution, convolution<4, 3, 5>, "mkldnn_convolution miopen_convolution miopen_depthwise_convolution"},
            {Convolution, convolution<4, 5, 6>,
             "_conv_depthwise2d conv_depthwise3d slow_conv_dilated2d slow_conv_dilated3d"},
            {Convolution, convolution<4, 5, -1>, "thnn_conv2d _slow_conv2d_forward slow_conv3d slow_conv3d_forward"},
            {Convolution, convolution<3, 4, 7, -1, 5, 6>, "conv_transpose1d conv_transpose2d conv_transpose3d"},
            {Convolution, convolution<4, 2, 5, -1, 3, 6>, "cudnn_convolution_transpose"},
            {Convolution, convolution<5, 3, 6, -1, 4, 7>, "miopen_convolution_transpose"},
            {Convolution, convolutionBackward, "convolution_backward"},
            {Convolution, cost::unknown,
             "_convolution_mode _nnpack_spatial_convolution slow_conv_transpose2d "
             "_slow_conv2d_backward convolution_backward_overrideable cudnn_convolution_backward "
             "cudnn_convolution_backward_input cudnn_convolution_backward_weight"},
            {Attention, attention<0, -2>,
             "scaled_dot_product_attention _scaled_dot_product_attention_math _scaled_dot_product_flash_attention "
             "_scaled_dot_product_flash_attention_for_cpu _scaled_dot_product_efficient_attention "
             "_scaled_dot_product_cudnn_attention _scaled_dot_product_fused_attention_overrideable"},
            {Attention, attention<1, -2>,
             "_scaled_dot_product_flash_attention_backward _scaled_dot_product_flash_attention_for_cpu_backward "
             "_scaled_dot_product_efficient_attention_backward _scaled_dot_product_cudnn_attention_backward "
             "_scaled_dot_product_fused_attention_overrideable_backward"},
            {Attention, attention<0, -3>, "_flash_attention_forward _efficient_attention_forward"},
            {Attention, attention<1, -3>, "_flash_attention_backward _efficient_attention_backward"},
            {Attention, cost::unknown,
             "_native_multi_head_attention _cudnn_attention_forward _cudnn_attention_backward"},
        },
        "aten::");
}

void addTorchArithmetic(OpParserFactory& factory)
{
    using enum OpClass;
    using namespace torchcost;
    addRows(
        factory,
        {
            {Normalisation, cost::normalisation,
             "batch_norm _batch_norm_impl_index native_batch_norm cudnn_batch_norm miopen_batch_norm "
             "_native_batch_norm_legit "
             "_native_batch_norm_legit_functional _native_batch_norm_legit_no_training _batch_norm_with_update "
             "layer_norm "
             "native_layer_norm group_norm native_group_norm instance_norm rms_norm _fused_rms_norm"},
            {Normalisation, withOut<1, cost::normalisation>, "softmax _softmax _safe_softmax log_softmax _log_softmax"},
            {Normalisation, cost::normalisationBackward,
             "native_batch_norm_backward cudnn_batch_norm_backward miopen_batch_norm_backward batch_norm_backward "
             "native_layer_norm_backward native_group_norm_backward _fused_rms_norm_backward"},
            {Normalisation, withOut<2, cost::normalisationBackward>,
             "_softmax_backward_data _log_softmax_backward_data"},
            {Pooling, pooling<1, true>, "max_pool1d max_pool1d_with_indices"},
            {Pooling, pooling<2, true>, "max_pool2d max_pool2d_with_indices"},
            {Pooling, pooling<3, true>, "max_pool3d max_pool3d_with_indices"},
            {Pooling, pooling<1, false>, "avg_pool1d"},
            {Pooling, pooling<2, false>, "avg_pool2d"},
            {Pooling, pooling<3, false>, "avg_pool3d"},
            {Pooling, adaptivePooling,
             "adaptive_avg_pool1d adaptive_avg_pool2d adaptive_avg_pool3d _adaptive_avg_pool2d "
             "_adaptive_avg_pool3d adaptive_max_pool1d adaptive_max_pool2d adaptive_max_pool3d"},
            {Pooling, poolingBackward,
             "max_pool2d_with_indices_backward max_pool3d_with_indices_backward avg_pool2d_backward "
             "avg_pool3d_backward "
             "_adaptive_avg_pool2d_backward _adaptive_avg_pool3d_backward adaptive_max_pool2d_backward"},
            {Reduction, withOut<2, reduction<1>>, "max min"},
            {Reduction, withOut<1, reduction<1>>,
             "sum nansum mean prod amax amin argmax argmin all any var std var_mean "
             "std_mean logsumexp count_nonzero"},
            {Reduction, withOut<1, reduction<2>>, "norm linalg_norm linalg_vector_norm"},
            {Reduction, withOut<1, cost::elementWise>, "cumsum cumprod _foreach_norm"},
            {Reduction, cost::unknown, "topk sort argsort median unique _unique2 nonzero multinomial"},
            {ElementWise, withOut<2, firstInputWise>, "add mul"},
            {ElementWise, withOut<1, cost::elementWise>,
             "neg abs sign square sqrt rsqrt reciprocal exp exp2 expm1 log log2 log10 log1p logit sin cos tan erf "
             "floor ceil round trunc nan_to_num isnan isinf logical_not bitwise_not relu relu6 leaky_relu elu selu "
             "gelu silu mish sigmoid tanh hardtanh hardswish hardsigmoid softplus threshold native_dropout"},
            {ElementWise, withOut<2, cost::elementWise>,
             "sub rsub div true_divide floor_divide remainder fmod pow clamp_min clamp_max maximum minimum eq ne lt le "
             "gt ge logical_and logical_or bitwise_and bitwise_or bitwise_xor prelu threshold_backward gelu_backward "
             "silu_backward mish_backward sigmoid_backward tanh_backward leaky_relu_backward "
             "hardtanh_backward hardswish_backward hardsigmoid_backward softplus_backward logit_backward "
             "native_dropout_backward"},
            {ElementWise, withOut<3, cost::elementWise>, "addcmul addcdiv lerp clamp where masked_fill"},
            {ElementWise, cost::elementWise, "elu_backward _foreach_*"},
            {ElementWise, cost::unknown,
             "dropout glu bernoulli uniform normal random rand randn randint arange tril triu "
             "upsample_*"},
            {Loss, cost::unknown,
             "cross_entropy_loss nll_loss nll_loss_nd nll_loss_forward nll_loss_backward nll_loss2d_forward "
             "nll_loss2d_backward mse_loss mse_loss_backward l1_loss smooth_l1_loss smooth_l1_loss_backward huber_loss "
             "kl_div "
             "binary_cross_entropy binary_cross_entropy_backward binary_cross_entropy_with_logits ctc_loss _ctc_loss"},
            {Optimizer, cost::unknown,
             "_fused_adam _fused_adamw _fused_sgd _fused_adagrad _amp_update_scale "
             "_amp_foreach_non_finite_check_and_unscale"},
        },
        "aten::");
}

/// An operator that copies only sometimes, such as `reshape` or `to`, has no figures: the `copy_` inside it has them.
void addTorchMemory(OpParserFactory& factory)
{
    using enum OpClass;
    using namespace torchcost;
    addRows(
        factory,
        {
            {Embedding, embedding, "embedding"},
            {Embedding, embeddingBackward, "embedding_dense_backward"},
            {Embedding, cost::unknown, "embedding_backward embedding_sparse_backward embedding_bag _embedding_bag*"},
            {Copy, copy, "copy"},
            {Copy, clone, "clone flip roll"},
            {Copy, fill, "fill zero zeros_like ones_like full_like"},
            {Copy, indexSelect, "index_select"},
            {Copy, gather, "gather"},
            {Copy, cost::unknown,
             "to _to_copy type_as contiguous cat concat stack repeat repeat_interleave pad constant_pad_nd index "
             "index_put "
             "_index_put_impl index_add index_copy scatter scatter_add masked_select slice_backward select_backward "
             "slice_scatter select_scatter zeros ones full new_zeros new_ones new_full scalar_tensor one_hot "
             "pin_memory "
             "_pin_memory item _local_scalar_dense _foreach_copy _foreach_zero"},
            {View, cost::unknown,
             "view view_as _unsafe_view reshape reshape_as _reshape_alias flatten unflatten t transpose permute "
             "movedim "
             "squeeze unsqueeze expand expand_as broadcast_to broadcast_tensors slice select narrow split "
             "split_with_sizes "
             "chunk unbind unfold as_strided alias detach lift_fresh resolve_conj resolve_neg view_as_real "
             "view_as_complex "
             "empty empty_like empty_strided new_empty new_empty_strided resize set result_type record_stream"},
        },
        "aten::");
}

} // namespace

void registerPyTorchParsers(OpParserFactory& factory)
{
    using enum OpClass;
    addTorchProducts(factory);
    addTorchArithmetic(factory);
    addTorchMemory(factory);
    addRows(
        factory,
        {
            {MatMul, torchcost::linear, "vllm::rocm_unquantized_gemm mkl::_mkl_linear mkldnn::_linear_pointwise"},
            {Attention, torchcost::attention<0, -3>, "flash_attn::_flash_attn_forward"},
            {Attention, torchcost::attention<1, -3>, "flash_attn::_flash_attn_backward"},
            {Attention, cost::unknown,
             "flash_attn::* vllm::unified_attention* vllm::unified_mla_attention* _C::paged_attention* "
             "_vllm_fa2_C::* _vllm_fa3_C::* aiter::mha_* aiter::fmha_* aiter::paged_attention* "
             "npu::npu_fusion_attention*"},
            {MatMul, cost::unknown,
             "vllm::moe_forward* vllm::inplace_fused_experts vllm::outplace_fused_experts _C::cutlass_scaled_* "
             "aiter::gemm_* aiter::fused_moe*"},
            {Normalisation, cost::normalisation, "fb::rms_norm _C::rms_norm _C::fused_add_rms_norm npu::npu_rms_norm"},
            {Normalisation, cost::unknown,
             "aiter::rmsnorm* aiter::add_rmsnorm* sgl_kernel::rmsnorm sgl_kernel::fused_add_rmsnorm"},
            {ElementWise, cost::unknown,
             "_C::rotary_embedding _C::silu_and_mul _C::gelu_and_mul _C::gelu_tanh_and_mul "
             "sgl_kernel::rotary_embedding sgl_kernel::silu_and_mul sgl_kernel::gelu_and_mul aiter::silu_and_mul"},
            {Embedding, cost::unknown,
             "fbgemm::split_embedding* fbgemm::dense_embedding* fbgemm::int_nbit_split_embedding*"},
            {Copy, cost::unknown,
             "_C_cache_ops::* _C::static_scaled_* _C::dynamic_scaled_* _C::dynamic_per_token_scaled_* "
             "sglang::store_cache"},
            {Collective, torchcost::fill, "_c10d_functional::* vllm::all_reduce vllm::all_gather vllm::reduce_scatter"},
            {Collective, cost::unknown,
             "c10d::* record_param_comms nccl:* gloo:* symm_mem::multimem_* symm_mem::one_shot_* symm_mem::two_shot_* "
             "symm_mem::all_to_all* symm_mem::reduce_scatter* _C_custom_ar::all_reduce sgl_kernel::all_reduce*"},
            {Control, cost::unknown,
             "_c10d_functional::wait_tensor autograd::engine::evaluate_function torch::autograd::* TorchDynamo* "
             "AOTDispatcher* Pregraph* ##*"},
            {Compiled, cost::unknown, "CompiledFunction* CompiledFxGraph Torch-Compiled*"},
        });
    factory.registrar("triton_*", true).add<TritonParser>(anyDevice, &factory);
}

} // namespace oplens
