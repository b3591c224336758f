#pragma once

#include <QString>

// Small databases of Ascend's profilers, as SQL for writeDatabase(). Times are nanoseconds.
namespace oplens::test {

/// msprof's tables. Two kernels, a collective of 400 bytes with one part, a copy, and a task that repeats a kernel.
/// All are launched on thread 12, a queue's.
inline QString msprofTables(int rank = 0)
{
    return QString("CREATE TABLE STRING_IDS(id INTEGER, value TEXT);"
                   "INSERT INTO STRING_IDS VALUES "
                   "(0,'N/A'),(1,'aclnnMm_MatMulCommon_MatMulV2'),(2,'MatMulV2'),(3,'AI_CORE'),"
                   "(4,'aclnnIndex_IndexAiCpu_Index'),(5,'AI_CPU'),(6,'KERNEL_AICORE'),(7,'MEMCPY_ASYNC'),(8,'launch'),"
                   "(9,'hcom_allReduce__576_0_1'),(10,'group'),(11,'Memcpy'),(12,'\"8,4;4,2\"'),(13,'FLOAT;FLOAT'),"
                   "(14,'aic_mac_ratio'),(15,'aclrtMemcpyAsync'),(16,'read'),(17,'aic_total_cycles');"
                   "CREATE TABLE META_DATA(name TEXT, value TEXT);"
                   "CREATE TABLE NPU_INFO(id, name); INSERT INTO NPU_INFO VALUES (0,'Ascend910B');"
                   "CREATE TABLE RANK_DEVICE_MAP(rankId, deviceId); INSERT INTO RANK_DEVICE_MAP VALUES (%1,0);"
                   "CREATE TABLE CANN_API(startNs, endNs, globalTid, connectionId, name);"
                   "INSERT INTO CANN_API VALUES "
                   "(1300,1310,12,1,8),(1400,1410,12,2,8),(1500,1510,12,3,8),(1050,1060,12,4,15);"
                   "CREATE TABLE TASK(startNs, endNs, deviceId, connectionId, globalTaskId, taskType, streamId);"
                   "INSERT INTO TASK VALUES (1420,1450,0,2,2,6,2),(1320,1420,0,1,1,6,2),(1320,1420,0,1,3,3,2),"
                   "(1100,1140,0,4,4,7,2),(1530,1560,0,3,5,7,4);"
                   "CREATE TABLE COMPUTE_TASK_INFO(name, globalTaskId, blockDim, taskType, opType, inputShapes, "
                   "inputDataTypes);"
                   "INSERT INTO COMPUTE_TASK_INFO VALUES (1,1,24,3,2,12,13),(4,2,0,5,0,0,0);"
                   "CREATE TABLE TASK_PMU_INFO(globalTaskId, name, value);"
                   "INSERT INTO TASK_PMU_INFO VALUES (1,14,0.75),(2,14,0.5),(1,17,13532911);"
                   "CREATE TABLE COMMUNICATION_OP(opName, startNs, endNs, connectionId, groupName, dataType, count);"
                   "INSERT INTO COMMUNICATION_OP VALUES (9,1520,1720,3,10,4,100);"
                   "CREATE TABLE COMMUNICATION_TASK_INFO(name, globalTaskId, taskType, planeId);"
                   "INSERT INTO COMMUNICATION_TASK_INFO VALUES (9,5,11,0);"
                   "CREATE TABLE ENUM_HCCL_DATA_TYPE(id, name); INSERT INTO ENUM_HCCL_DATA_TYPE VALUES (4,'FP32');"
                   "CREATE TABLE AICORE_FREQ(deviceId, timestampNs, freq);"
                   "INSERT INTO AICORE_FREQ VALUES (0,1600,800),(0,1000,1800);"
                   "CREATE TABLE HBM(deviceId, timestampNs, bandwidth, hbmId, type); INSERT INTO HBM VALUES "
                   "(0,1000,5000,1,16);"
                   "CREATE TABLE STEP_TIME(id, startNs, endNs); INSERT INTO STEP_TIME VALUES (7,1000,2000);")
        .arg(rank);
}

/// The same with PyTorch's, on thread 11. aten::mm owns both kernels, although it has ended before they are launched.
inline QString torchNpuTables(int rank = 0)
{
    return msprofTables(rank)
         + "INSERT INTO STRING_IDS VALUES (20,'ProfilerStep#7'),(21,'aten::mm'),(22,'HcclAllreduce'),(23,'Enqueue'),"
           "(24,'Dequeue@aclnnMm'),(25,'nn.Module: Linear_0'),(26,'8,4;\r\n4,2'),(27,'float;\r\nfloat'),(28,'PTA'),"
           "(29,'Optimizer.step#SGD.step'),(30,'train.py(3): main'),(31,'MmBackward0');"
           "CREATE TABLE PYTORCH_API(startNs TEXT, endNs TEXT, globalTid, connectionId, name, inputShapes, inputDtypes,"
           " callchainId, type);"
           "INSERT INTO PYTORCH_API VALUES "
           "(1000,2000,11,NULL,20,NULL,NULL,NULL,50001),(1100,1200,11,0,21,26,27,0,50001),"
           "(1210,1250,11,1,22,NULL,NULL,NULL,50001),(1150,1160,11,2,23,NULL,NULL,NULL,50002),"
           "(1290,1420,12,3,24,NULL,NULL,NULL,50002),(1090,1205,11,NULL,25,NULL,NULL,NULL,50003),"
           "(1800,1900,11,NULL,29,NULL,NULL,NULL,50001),(1260,1280,13,4,31,NULL,NULL,NULL,50001);"
           "CREATE TABLE CONNECTION_IDS(id, connectionId);"
           "INSERT INTO CONNECTION_IDS VALUES (0,1),(0,2),(1,3),(2,90),(3,90),(4,91),(0,91);"
           "CREATE TABLE PYTORCH_CALLCHAINS(id, stack, stackDepth); INSERT INTO PYTORCH_CALLCHAINS VALUES (0,30,0);"
           "CREATE TABLE MEMORY_RECORD(component, timestamp, totalAllocated, totalReserved, deviceId);"
           "INSERT INTO MEMORY_RECORD VALUES (28,1110,3072,8192,0),(28,1900,2048,8192,0);"
           "CREATE TABLE OP_MEMORY(name, size, allocationTime, releaseTime, allocationTotalAllocated);"
           "INSERT INTO OP_MEMORY VALUES (21,1024,1110,1900,3072);";
}

/// `analysis.db`, in its own units.
inline QString analysisTables()
{
    return "CREATE TABLE StepTraceTime(step TEXT, computing, communication_not_overlapped, overlapped, free, bubble);"
           "INSERT INTO StepTraceTime VALUES ('7',3000.5,2000,0,500,0);"
           "CREATE TABLE CommAnalyzerTime(hccl_op_name, group_name, elapse_time, transit_time, wait_time, step);"
           "INSERT INTO CommAnalyzerTime VALUES ('hcom_allReduce__576_0_1','9',2,1.5,0.25,'step7'),"
           "('Total Op Info','',2,1.5,0.25,'step7');"
           "CREATE TABLE CommAnalyzerBandwidth(hccl_op_name, group_name, transport_type, transit_size, package_size, "
           "step);"
           "INSERT INTO CommAnalyzerBandwidth VALUES ('hcom_allReduce__576_0_1','9','HCCS',3,1,'step7'),"
           "('hcom_allReduce__576_0_1','9','HCCS',3,2,'step7'),('hcom_allReduce__576_0_1','9','SDMA',3,0,'step7');"
           "CREATE TABLE CommAnalyzerMatrix(hccl_op_name, src_rank, dst_rank, transport_type, transit_size, "
           "transit_time,"
           " step);"
           "INSERT INTO CommAnalyzerMatrix VALUES ('allreduce-top1','0','1','HCCS',3,1.5,'step7'),"
           "('allreduce-total','0','1','HCCS',3,1.5,'step7');";
}

} // namespace oplens::test
