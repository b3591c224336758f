#include "core/config/kernelpatterns.h"

namespace oplens {

std::vector<KernelPattern> KernelPattern::all(const Settings& settings)
{
    // The special comes before the general: a convolution's name often says gemm, and an all-reduce's says reduce.
    static const std::vector<KernelPattern> builtIn{
        // The readers of traces know many more collectives. This row is for the names in tables and graphs.
        {"communication", "[nrh]ccl|^hcom_|^(all_?reduce|all_?gather|reduce_?scatter|all_?to_?all)v?(_?kernel)?$"},
        {"moe", "moe|expert|routing|router(?!_gemm)|matmul_ogs|finalize_?matmul|topk_?(gating|softmax|sigmoid)|"
                "(grouped|deepseek_v\\d)_?topk|topk_with_k2|group_idx_and_topk|noaux_?tc|(pre|post)_reorder|"
                "_ep_(scatter|gather)|src2dst|seg_indptr|masked_m_|gateup_input|sort_chunks|row_id_map|^_(un)?permute_|"
                "expand_?input_?rows|do_?(gated_?)?activation|computestridestma|dispatch_layout|^_topk_(for|back)ward|"
                "bitmatrix|_writeback_indx|(count|permute|gather|scatter)_tokens|compute_problem_sizes"},
        {"attention",
         "^(?!append|concat|set_|.*(and_?cache|_cache_kernel|(?<!p)rope|rotary|attn_?norm)).*(attention|attn|"
         "flash(?!infer)|fmha|sdpa|(^|_)m[hlq]a(_|$)|(?-i:MLA|Mla)|with_?(paged|ragged)?_?kv_?cache|merge_?states?|"
         "^_?(fwd|bwd)_((grouped_)?kernel|preprocess)|sage_?fwd|(^|_)pa_(fwd|decode|bf16|fp16|a\\d)|xqa|"
         "varlen_num_blocks|kv_indices|reduce_segments|dot_do_o|convert_d[qkv]|delta_rule)"},
        {"layout",
         "nc[dhw]+_?to_?n[dhw]+c|n[dhw]+c_?to_?nc[dhw]+|nhwc_?add_?padding|tensor_?transform|convert_?tensor|"
         "(?<!conv|conv_|\\dd|\\dd_|cast_|quantize_|quant_|no|no_)transpose(?![a-z]*conv)|"
         "(?<!no)permute(?!_(pooled|[12]d_|indices))|trans_?data|swap_?dimension|swizzle_|block_?scale_?interleave"},
        {"convolution",
         "conv(?!ert|ers)|(?-i:(?<![a-z])[dw]grad|[DW]grad)|fprop|winograd|[shi]cudnn|(im(2d|3d)?|vol)2col|"
         "col2(im|vol)|fft[123]d|(regular|vector)_fft|(^|_)dwc_|depthwise|^igemm_(fwd|bwd|wrw)|implicit_?gemm|"
         "xdlops_bwd_|mult_and_sum_complex|flip_filter|^compute(b|gemm)?(offsets|pointers)|scalepackedtensor|"
         "^miopensp3"},
        {"gemm",
         "(?<!fb)gemm(?!a\\d*(_|rms|fused))|gemv|mat_?mul|cijk_|nvjet|splitk_?reduce|reducesplitk|cublaslt::|"
         "(^|_)(add|badd|scaled_)?b?mm(_|$)|marlin|machete|wvsplitk|llmm|^dot_kernel|^cutlass(3x)?_.*(tensorop|simt)"},
        {"loss", "nllcriterion|cross_?entropy|(^|_)(mse|bce|xent|kl_div|huber|smooth_l1)(_|$)|(?<!g)loss"},
        {"normalisation",
         "^(?!lpnorm|l2norm_(cl|ke)|multi_tensor|norm(two|one|zero)?ops|top_?[kp]).*(norm(?!al_|al\\b|al4)|"
         "(^|_)(bn|ln|rms)_|bntraining|soft_?max|rowwisemoments|gammabeta|computegradinput|"
         "compute(internalgradients|(backward)?fusedparams|gradoutputcoeff))"},
        {"embedding",
         "(?<!rotary_|rotary|timestep_|position_|pos_)embedding|index_?(select|func|elementwise)|gpu_index_kernel|"
         "gather(?!_?(topk|kth|median))|scatter|compute_grad_weight|compute_num_of_partial|krn_partial|"
         "bounds_check_indices|linearize_\\w*ind(ex|ices)|indexing_backward|pooled_emb|permute_([12]d_|indices)"},
        {"pooling", "pool|adaptive_?(average|max)"},
        {"optimizer", "multi_tensor_apply|optimizer|adam|adagrad|sgd|momentum|lamb(?!da)|ftrl|rmsprop"},
        {"copy",
         "^(?!masked_fill|.*((?<!p)rope|rotary|_and_mul|silu|gelu|swiglu)).*(copy(?!sign)|memcpy|memset|concat|"
         "(^|_)cat(_|array)|fill_?(functor|buffer)|(^|_)(down|up)?cast|quant|qparam|(^|_)cvt_|to_fp[48]|rowwise_to_|"
         "and_?cache|(store|set|write|append|save)_?\\w{0,8}(kv|cache)|tensormove|(zeros|ones)like|subtensorop|"
         "^roll_|_pad[123]d_|"
         "(^|_)(fill|zero|tile|split|slice|stridedslice(grad)?|assign|onehot|broadcastto)(v\\d)?(d|_kernel)?$)"},
        {"reduction",
         "reduc(e|tion)|^triton_(red|per|spl)$|sort|scan|cumsum|prefix_?sum|top_?[kp]|arg_?m(in|ax)|(lp|l2)norm|"
         "histogram|radix|sampling|kth_?(value|count)|digit_?counts|device_?(select|compact|unique|partition)|"
         "(^|_)a(bs)?max|reverse_indices"},
        {"elementwise",
         "elementwise|pointwise|(^|_)foreach|^triton_(poi|for)$|^loop_\\w*fusion|elu|silu|swish|[ie]glu|sigmoid|tanh|"
         "dropout|rotary|(?<!p)rope|^kn_entry_\\dc_|act(ivation)?_?(and_mul|kernel)|^op(\\dd|_generic_)?tensor|"
         "scale_shift|upsample|tri[ul]_|(^|_)((bias|tensor|assign)?add|mul|sub|(real)?div|square|sqrt|equal)(_|n?$)"},
    };
    std::vector<KernelPattern> patterns;
    for (const auto& [key, value] : settings.chosen().asKeyValueRange()) {
        if (key.startsWith(family))
            patterns.push_back({key.mid(family.size()), value, true});
    }
    std::ranges::copy_if(builtIn, std::back_inserter(patterns), [&settings](const KernelPattern& row) {
        return !settings.chosen().contains(family + row.name);
    });
    return patterns;
}

} // namespace oplens
