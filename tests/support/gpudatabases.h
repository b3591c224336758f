#pragma once

#include <QString>

/// Small databases of GPU profilers as SQL, written from the formats' descriptions. Each has "sk-secret" in its
/// environment, if it has one.
namespace oplens::test {

/// Processes 1 and 2 have the same correlation ids, and are ranks 1 and 0. Process 1 has two steps.
inline QString nsightExport()
{
    return R"(
CREATE TABLE StringIds(id INTEGER PRIMARY KEY, value);
INSERT INTO StringIds VALUES (1, 'cudaLaunchKernel_v7000'), (2, 'gemm'), (3, 'ncclDevKernel_AllReduce_Sum_f32'), (4, 'other'),
    (5, 'API_KEY=sk-secret'), (6, CAST(x'6dff' AS TEXT));
CREATE TABLE META_DATA_CAPTURE(name, value);
INSERT INTO META_DATA_CAPTURE VALUES ('PROCESS_0:ENVIRONMENT_VARIABLE', 'API_KEY=sk-secret'), ('PROCESS_0:ENVIRONMENT_VARIABLE', 'RANK=7');
CREATE TABLE PROCESSES(globalPid, name);
INSERT INTO PROCESSES VALUES (1 << 24, '/bin/python3 --key sk-secret');
CREATE TABLE ThreadNames(nameId, globalTid);
INSERT INTO ThreadNames VALUES (6, (1 << 24) + 9);
CREATE TABLE TARGET_INFO_SESSION_START_TIME(utcEpochNs);
INSERT INTO TARGET_INFO_SESSION_START_TIME VALUES (1000000);
CREATE TABLE MPI_RANKS(globalTid, rank);
INSERT INTO MPI_RANKS VALUES ((1 << 24) + 9, 1), ((2 << 24) + 9, 0);
CREATE TABLE TARGET_INFO_GPU(id, name, smCount, cuDevice);
INSERT INTO TARGET_INFO_GPU VALUES (2, 'GPU two', 10, 2), (3, 'GPU three', 10, 3);
CREATE TABLE TARGET_INFO_CUDA_DEVICE(gpuId, cudaId, pid);
INSERT INTO TARGET_INFO_CUDA_DEVICE VALUES (3, 0, 1), (2, 0, 2);
CREATE TABLE NVTX_EVENTS(start, end, eventType, text, globalTid, binaryData);
INSERT INTO NVTX_EVENTS VALUES (0, 1000, 59, 'step 4', (1 << 24) + 9, NULL), (1000, 2000, 59, 'step 5', (1 << 24) + 9, NULL),
    (10, 90, 59, 'aten::mm, seq = 1, op_id = 2, sizes = [[2, 3], [3, 4]], input_op_ids = [(0,-1)]', (1 << 24) + 9, NULL),
    (1010, 1090, 59, 'aten::mm, op_id = 3', (1 << 24) + 9, NULL),
    (500, 600, 59, 'ncclAllReduce', (1 << 24) + 9, x'01000000000000000700000000000000080000000000000020000000000000000010000000000000'),
    (5, 1500, 60, 'prefetch', (1 << 24) + 9, NULL), (700, NULL, 34, 'loss', (1 << 24) + 9, NULL);
CREATE TABLE NVTX_PAYLOAD_SCHEMA_ENTRIES(domainId, schemaId, name, offset, type);
INSERT INTO NVTX_PAYLOAD_SCHEMA_ENTRIES VALUES (1, 7, 'Message size [bytes]', NULL, 22);
CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME(start, end, eventClass, globalTid, correlationId, nameId);
INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (20, 30, 0, (1 << 24) + 9, 1, 1), (20, 30, 67, (1 << 24) + 9, 1, 1),
    (1020, 1030, 0, (1 << 24) + 9, 2, 1), (510, 520, 0, (1 << 24) + 9, 3, 1), (1200, 1210, 0, (1 << 24) + 9, 4, 1),
    (20, 30, 0, (2 << 24) + 9, 1, 1);
CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL(start, end, deviceId, streamId, correlationId, globalPid, demangledName,
    gridX, gridY, gridZ, blockX, blockY, blockZ);
INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (100, 300, 0, 7, 1, 1 << 24, 2, 20, 1, 1, 64, 1, 1),
    (1100, 1200, 0, 7, 2, 1 << 24, 2, 20, 1, 1, 64, 1, 1), (600, 900, 0, 8, 3, 1 << 24, 3, 1, 1, 1, 64, 1, 1),
    (100, 150, 0, 7, 1, 2 << 24, 4, 1, 1, 1, 1, 1, 1);
CREATE TABLE CUPTI_ACTIVITY_KIND_MEMCPY(start, end, deviceId, streamId, correlationId, globalPid, bytes, copyKind, srcKind, dstKind);
INSERT INTO CUPTI_ACTIVITY_KIND_MEMCPY VALUES (50, 60, 0, 7, NULL, 1 << 24, 4096, 1, 0, 2);
CREATE TABLE CUPTI_ACTIVITY_KIND_GRAPH_TRACE(start, end, deviceId, streamId, correlationId, globalPid, graphId);
INSERT INTO CUPTI_ACTIVITY_KIND_GRAPH_TRACE VALUES (1300, 1340, 0, 7, 4, 1 << 24, 1);
CREATE TABLE TARGET_INFO_GPU_METRICS(typeId, metricId, metricName);
INSERT INTO TARGET_INFO_GPU_METRICS VALUES (258, 0, 'SMs Active'), (259, 0, 'SMs Active');
CREATE TABLE GPU_METRICS(timestamp, typeId, metricId, value);
INSERT INTO GPU_METRICS VALUES (150, 259, 0, 40), (250, 259, 0, 60), (400, 259, 0, 5), (150, 258, 0, 99);
)";
}

/// One process, whose tables end in `suffix`.
inline QString rocpdProcess(const QString& suffix, int rank)
{
    return QString(R"(
CREATE TABLE rocpd_info_node%1(id);
CREATE TABLE rocpd_metadata%1(tag, value);
INSERT INTO rocpd_metadata%1 VALUES ('schema_version', '3');
CREATE TABLE rocpd_info_process%1(pid, command, environment);
INSERT INTO rocpd_info_process%1 VALUES (7, 'python sk-secret', '{"API_KEY": "sk-secret", "RANK": "%2", "SLURM_PROCID": "0"}');
CREATE TABLE rocpd_string%1(id, string);
INSERT INTO rocpd_string%1 VALUES (1, 'MARKER_CORE_RANGE_API'), (2, 'roctxThreadRangeA'), (3, 'HIP_RUNTIME_API'),
    (4, 'hipLaunchKernel'), (5, 'MEMORY_COPY_DEVICE_TO_HOST');
CREATE TABLE rocpd_info_agent%1(id, type, type_index, product_name);
INSERT INTO rocpd_info_agent%1 VALUES (0, 'CPU', 0, 'CPU'), (1, 'GPU', 5, 'Radeon');
CREATE TABLE rocpd_event%1(id, category_id, stack_id, extdata);
INSERT INTO rocpd_event%1 VALUES (1, 1, 1, '{"message": "aten::mm, op_id = 1"}'), (2, 3, 2, '{}'), (3, 0, 2, '{}'), (4, 0, 9, '{}');
CREATE TABLE rocpd_region%1(tid, start, end, name_id, event_id);
INSERT INTO rocpd_region%1 VALUES (7, 10, 90, 2, 1), (7, 20, 30, 4, 2);
CREATE TABLE rocpd_info_kernel_symbol%1(id, display_name);
INSERT INTO rocpd_info_kernel_symbol%1 VALUES (1, 'gemm');
CREATE TABLE rocpd_kernel_dispatch%1(agent_id, kernel_id, stream_id, start, end, event_id, workgroup_size_x, grid_size_x);
INSERT INTO rocpd_kernel_dispatch%1 VALUES (1, 1, 0, 100, 200 + %2, 3, 64, 640);
CREATE TABLE rocpd_memory_copy%1(start, end, name_id, dst_agent_id, src_agent_id, size, stream_id, event_id);
INSERT INTO rocpd_memory_copy%1 VALUES (300, 310, 5, 0, 1, 64, 0, 4);
CREATE TABLE rocpd_info_pmc%1(id, name);
INSERT INTO rocpd_info_pmc%1 VALUES (1, 'SQ_WAVES');
CREATE TABLE rocpd_pmc_event%1(event_id, pmc_id, value);
INSERT INTO rocpd_pmc_event%1 VALUES (3, 1, 10), (3, 1, 32);
)")
        .arg(suffix)
        .arg(rank);
}

/// Process 20 works on GPU 2, and process 10 on GPU 3.
inline QString rpdDatabase()
{
    return R"(
CREATE TABLE rocpd_string(id, string);
INSERT INTO rocpd_string VALUES (1, 'UserMarker'), (2, 'my_op'), (3, 'hipLaunchKernel'), (4, 'Task'), (5, 'gemm'),
    (6, 'CopyHostToDevice'), (7, 'rpdflush');
CREATE TABLE rocpd_api(id INTEGER PRIMARY KEY, pid, tid, start, end, apiName_id, args_id);
INSERT INTO rocpd_api VALUES (1, 20, 20, 10, 90, 1, 2), (2, 20, 20, 20, 30, 3, 0), (3, 10, 10, 20, 30, 3, 0), (4, 20, 20, 0, 5, 7, 0);
CREATE TABLE ext_autogradapi(api_ptr_id, sizes);
INSERT INTO ext_autogradapi VALUES (1, '[[2]]');
CREATE TABLE rocpd_op(id INTEGER PRIMARY KEY, gpuId, queueId, start, end, opType_id, description_id);
INSERT INTO rocpd_op VALUES (1, 2, 0, 100, 200, 4, 5), (2, 3, 0, 100, 130, 4, 5), (3, 3, 0, 140, 150, 6, 0);
CREATE TABLE rocpd_api_ops(api_id, op_id);
INSERT INTO rocpd_api_ops VALUES (2, 1), (3, 2);
)";
}

} // namespace oplens::test
