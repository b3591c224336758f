#include "core/model/datatypes.h"

#include "core/base/text.h"

#include <string>
#include <unordered_map>

namespace oplens {

DataType dataTypeOf(std::string_view name)
{
    static const auto bySpelling = [] {
        const std::vector<std::pair<DataType, std::string_view>> rows{
            {{"float64", 64}, "double,f64,fp64"},
            {{"float32", 32}, "float,f32,fp32"},
            {{"float16", 16}, "half,f16,fp16,mlfloat16"},
            {{"bfloat16", 16}, "bf16,bfp16"},
            {{"float8", 8}, "hifloat8"},
            {{"float4", 4}, "f4e2m1fn,float4_e2m1,float4_e1m2,float4_e2m1fn"},
            {{"int64", 64}, "long,long int,long long,s64,signed64,uint64,u64,long unsigned int,unsigned long"},
            {{"int32", 32}, "int,s32,signed32,uint32,u32,unsigned int,qint32"},
            {{"int16", 16}, "short,short int,s16,uint16,u16,short unsigned int,unsigned short,qsymm16,qsymms16"},
            {{"int8", 8}, "byte,char,signed char,unsigned char,s8,uint8,u8,qint8,quint8,qasymmu8,qasymms8,qsymms8"},
            {{"int4", 4}, "s4,u4,uint4,int4x2,uint4x2"},
            {{"bool", 8}, "pred,boolean"},
            {{"complex64", 64}, "c64,complex<float>"},
            {{"complex128", 128}, "c128,complex<double>"},
        };
        std::unordered_map<std::string_view, DataType> types;
        for (const auto& [type, spellings] : rows) {
            types[type.name] = type;
            for (const std::string_view spelling : split(spellings, ','))
                types[spelling] = type;
        }
        types["float4_e2m1fn_x2"] = {"float4", 8, 2};
        return types;
    }();

    std::string lowered(name);
    for (char& letter : lowered)
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    std::string_view spelling = lowered;
    if (spelling.starts_with("dt_"))
        spelling.remove_prefix(3);
    if (spelling.starts_with("float8") || spelling.starts_with("f8e"))
        spelling = "float8";
    const auto type = bySpelling.find(spelling.ends_with("_t") ? spelling.substr(0, spelling.size() - 2) : spelling);
    return type == bySpelling.end() ? DataType() : type->second;
}

} // namespace oplens
