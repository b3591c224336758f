<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>FindingsView</name>
    <message>
        <source>a step · %1</source>
        <translation>每步 · %1</translation>
    </message>
    <message>
        <source>a step</source>
        <translation>每步</translation>
    </message>
</context>
<context>
    <name>LayerFigures</name>
    <message>
        <source>%1 layers take %2 of device time in a step, and all other work %3.</source>
        <translation>%1 个层在一步中占用 %2 设备时间，其余工作占用 %3。</translation>
    </message>
    <message>
        <source>The layers are of %1 different kinds.</source>
        <translation>这些层分为 %1 类。</translation>
    </message>
    <message>
        <source>Layer %1 stands out: it takes %2.</source>
        <translation>第 %1 层与其他层不同，耗时 %2。</translation>
    </message>
    <message>
        <source>These stand out: %1.</source>
        <translation>以下层与众不同：%1。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Kind %1: layers %2</source>
        <translation>%1 类：第 %2 层</translation>
    </message>
    <message>
        <source>It takes %1, including idle gaps. The largest part is &quot;%2&quot;, at %3.</source>
        <translation>含空闲间隙共耗时 %1。最大的部分是“%2”，占 %3。</translation>
    </message>
</context>
<context>
    <name>Tr</name>
    <message>
        <source>%1, stored byte %2: %3</source>
        <translation>%1，压缩数据的字节 %2：%3</translation>
    </message>
    <message>
        <source>the gzip checksum is wrong, so the content may be altered</source>
        <translation>gzip 校验和错误，内容可能已被改动</translation>
    </message>
    <message>
        <source>the gzip data is damaged</source>
        <translation>gzip 数据已损坏</translation>
    </message>
    <message>
        <source>the zstd data cannot be unpacked: %1</source>
        <translation>无法解压 zstd 数据：%1</translation>
    </message>
    <message>
        <source>List the analysers, or those that a profile supports</source>
        <translation>列出所有分析器，或某份性能数据支持的分析器</translation>
    </message>
    <message>
        <source>A profile</source>
        <translation>性能数据</translation>
    </message>
    <message>
        <source>Run one analyser and print its table</source>
        <translation>运行一个分析器并输出其表格</translation>
    </message>
    <message>
        <source>Examples:
  oplens query trace.json.gz operators --sort self_ns --limit 10
  oplens query trace.json.gz operators --group-by shape --within name=aten::mm --steps 3-9
  oplens query traces/ step_trace --rank all --set batch_size=64 -o steps.csv
  oplens query run/profiler aicore_detail --filter &apos;kernel_type~conv&apos; --format json</source>
        <translation>示例：
  oplens query trace.json.gz operators --sort self_ns --limit 10
  oplens query trace.json.gz operators --group-by shape --within name=aten::mm --steps 3-9
  oplens query traces/ step_trace --rank all --set batch_size=64 -o steps.csv
  oplens query run/profiler aicore_detail --filter &apos;kernel_type~conv&apos; --format json</translation>
    </message>
    <message>
        <source>A trace file or a profile&apos;s folder</source>
        <translation>Trace 文件或性能数据文件夹</translation>
    </message>
    <message>
        <source>An analyser from &quot;oplens list&quot;</source>
        <translation>“oplens list”列出的分析器之一</translation>
    </message>
    <message>
        <source>Write a view as a picture or a table, or the events as a trace or a database</source>
        <translation>将视图导出为图片或表格，或将事件导出为 Trace 或数据库</translation>
    </message>
    <message>
        <source>Formats:
  A view&apos;s picture  .png .svg .pdf
  A view&apos;s table    .csv .json .md .xlsx
  trace             .json .json.gz
  database          .sqlite .db

Examples:
  oplens export trace.json.gz overview -o slide.png --size 1280x720 --scale 2
  oplens export trace.json.gz operators -o kernels.xlsx --section kernels
  oplens export trace.json.gz trace --steps 4-5 -o cut.json.gz
  oplens export traces/ database --rank all -o job.sqlite</source>
        <translation>格式：
  视图的图片        .png .svg .pdf
  视图的表格        .csv .json .md .xlsx
  trace             .json .json.gz
  database          .sqlite .db

示例：
  oplens export trace.json.gz overview -o slide.png --size 1280x720 --scale 2
  oplens export trace.json.gz operators -o kernels.xlsx --section kernels
  oplens export trace.json.gz trace --steps 4-5 -o cut.json.gz
  oplens export traces/ database --rank all -o job.sqlite</translation>
    </message>
    <message>
        <source>A view, such as overview, operators, steps, timeline or flame; or trace, or database</source>
        <translation>视图，如 overview、operators、steps、timeline 或 flame；也可以是 trace 或 database</translation>
    </message>
    <message>
        <source>One of the view&apos;s switches, such as kernels or device</source>
        <translation>视图的切换项之一，如 kernels 或 device</translation>
    </message>
    <message>
        <source>Multiplies the pixels of a PNG. Default: 1</source>
        <translation>PNG 像素的放大倍数。默认：1</translation>
    </message>
    <message>
        <source>Only the view&apos;s Nth chart</source>
        <translation>仅导出视图的第 N 个图表</translation>
    </message>
    <message>
        <source>A picture in dark colours</source>
        <translation>图片使用深色配色</translation>
    </message>
    <message>
        <source>Examples:
  oplens report trace.json.gz -o report.html
  oplens report traces/ --rank 3 --steps 3-9 --limit 50 -o report.pdf</source>
        <translation>示例：
  oplens report trace.json.gz -o report.html
  oplens report traces/ --rank 3 --steps 3-9 --limit 50 -o report.pdf</translation>
    </message>
    <message>
        <source>Compare two runs, step for step</source>
        <translation>按迭代步对比两次运行</translation>
    </message>
    <message>
        <source>Examples:
  oplens diff before.json.gz after.json.gz --limit 10
  oplens diff before/ after/ --group-by kernel --filter verdict!=noise
  oplens diff main.json.gz branch.json.gz --fail-above 3 -o comment.md</source>
        <translation>示例：
  oplens diff before.json.gz after.json.gz --limit 10
  oplens diff before/ after/ --group-by kernel --filter verdict!=noise
  oplens diff main.json.gz branch.json.gz --fail-above 3 -o comment.md</translation>
    </message>
    <message>
        <source>Reduce each rank to a small file that opens in place of it</source>
        <translation>将每个 Rank 精简为可代替原数据打开的小文件</translation>
    </message>
    <message>
        <source>Examples:
  oplens digest rank3.json.gz -o rank3.oplens-digest
  srun -n 64 oplens digest traces/ -o digests/</source>
        <translation>示例：
  oplens digest rank3.json.gz -o rank3.oplens-digest
  srun -n 64 oplens digest traces/ -o digests/</translation>
    </message>
    <message>
        <source>A file for one rank, or a folder</source>
        <translation>文件（单个 Rank）或文件夹</translation>
    </message>
    <message>
        <source>Show or change settings</source>
        <translation>查看或修改设置</translation>
    </message>
    <message>
        <source>Examples:
  oplens config list
  oplens config set theme dark
  oplens config set batch_size 64 --profile trace.json.gz
  oplens config reset --profile trace.json.gz</source>
        <translation>示例：
  oplens config list
  oplens config set theme dark
  oplens config set batch_size 64 --profile trace.json.gz
  oplens config reset --profile trace.json.gz</translation>
    </message>
    <message>
        <source>Use this profile&apos;s run settings</source>
        <translation>使用此性能数据的运行设置</translation>
    </message>
    <message>
        <source>Every setting with its value</source>
        <translation>列出所有设置及其值</translation>
    </message>
    <message>
        <source>Print one bare value</source>
        <translation>仅输出一个值</translation>
    </message>
    <message>
        <source>A setting</source>
        <translation>设置项</translation>
    </message>
    <message>
        <source>Store a value</source>
        <translation>保存一个值</translation>
    </message>
    <message>
        <source>Its new value</source>
        <translation>新值</translation>
    </message>
    <message>
        <source>Forget one stored value, or all</source>
        <translation>清除一个或全部已保存的值</translation>
    </message>
    <message>
        <source>Record a running job, until it ends or Ctrl+C is pressed</source>
        <translation>录制运行中的作业，直到作业结束或按下 Ctrl+C</translation>
    </message>
    <message>
        <source>Examples:
  oplens record --armnn -o job.bin
  oplens record --pid 4242 --duration 30 -o job.oplens
  oplens record --host gpu7 --pid 4242 --steps 10 --shapes -o job.oplens</source>
        <translation>示例：
  oplens record --armnn -o job.bin
  oplens record --pid 4242 --duration 30 -o job.oplens
  oplens record --host gpu7 --pid 4242 --steps 10 --shapes -o job.oplens</translation>
    </message>
    <message>
        <source>The recording, which opens like any profile</source>
        <translation>录制文件，可像其他性能数据一样打开</translation>
    </message>
    <message>
        <source>Detach after this time</source>
        <translation>经过此时长后分离</translation>
    </message>
    <message>
        <source>Also write what is sent to the job</source>
        <translation>同时写出发送给作业的内容</translation>
    </message>
    <message>
        <source>A process from &quot;oplens jobs&quot;. All ranks of its job attach</source>
        <translation>“oplens jobs”列出的进程。将附加到其作业的所有 Rank</translation>
    </message>
    <message>
        <source>Start a Python job that can be attached to: oplens run -- COMMAND...</source>
        <translation>启动可供附加的 Python 作业：oplens run -- COMMAND...</translation>
    </message>
    <message>
        <source>Examples:
  oplens run -- python train.py --epochs 3
  oplens run -- torchrun --nproc-per-node 8 train.py</source>
        <translation>示例：
  oplens run -- python train.py --epochs 3
  oplens run -- torchrun --nproc-per-node 8 train.py</translation>
    </message>
    <message>
        <source>List the PyTorch jobs that can be attached to</source>
        <translation>列出可附加的 PyTorch 作业</translation>
    </message>
    <message>
        <source>Print the Python agent, for a machine without Oplens</source>
        <translation>输出 Python 代理，供未安装 Oplens 的机器使用</translation>
    </message>
    <message>
        <source>Example:
  oplens agent -o oplens_agent.py</source>
        <translation>示例：
  oplens agent -o oplens_agent.py</translation>
    </message>
    <message>
        <source>Write to this file</source>
        <translation>写入此文件</translation>
    </message>
    <message>
        <source>These means include warm-up, which ends with step %1.</source>
        <translation>这些平均值包含预热，预热到第 %1 个迭代步结束。</translation>
    </message>
    <message>
        <source>Warm-up, which ends with step %1, is left out.</source>
        <translation>已排除预热，预热到第 %1 个迭代步结束。</translation>
    </message>
    <message>
        <source>The steps are the ranges that match &quot;%1&quot;.</source>
        <translation>各步为与“%1”匹配的区间。</translation>
    </message>
    <message>
        <source>No slice&apos;s name matches the step_pattern &quot;%1&quot;.</source>
        <translation>没有片段的名称与 step_pattern“%1”匹配。</translation>
    </message>
    <message>
        <source>The run setting step_source is &quot;%1&quot;, which finds no steps in this trace.</source>
        <translation>运行设置 step_source 为“%1”，按此在该 Trace 中找不到迭代步。</translation>
    </message>
    <message>
        <source>Providers</source>
        <translation>执行后端</translation>
    </message>
    <message>
        <source>Model loading</source>
        <translation>模型加载</translation>
    </message>
    <message>
        <source>Session start</source>
        <translation>会话启动</translation>
    </message>
    <message>
        <source>First run</source>
        <translation>首次运行</translation>
    </message>
    <message>
        <source>Later runs</source>
        <translation>后续运行</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Process</source>
        <translation>进程</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Hardware</source>
        <translation>硬件</translation>
    </message>
    <message>
        <source>Counters sampled every</source>
        <translation>计数器采样间隔</translation>
    </message>
    <message>
        <source>Starts</source>
        <translation>开始时间</translation>
    </message>
    <message>
        <source>Backends</source>
        <translation>后端</translation>
    </message>
    <message>
        <source>Networks</source>
        <translation>网络</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>层</translation>
    </message>
    <message>
        <source>Mode</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>Parallel mode</source>
        <translation>并行模式</translation>
    </message>
    <message>
        <source>Pipeline stages</source>
        <translation>流水线 Stage 数</translation>
    </message>
    <message>
        <source>Profiler level</source>
        <translation>Profiler 级别</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>开始于</translation>
    </message>
    <message>
        <source>Forward starts at</source>
        <translation>前向起点</translation>
    </message>
    <message>
        <source>Backward ends at</source>
        <translation>反向终点</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Backend</source>
        <translation>后端</translation>
    </message>
    <message>
        <source>Recorded with</source>
        <translation>记录选项</translation>
    </message>
    <message>
        <source>Profiler&apos;s messages</source>
        <translation>Profiler 的消息</translation>
    </message>
    <message>
        <source>JAX version</source>
        <translation>JAX 版本</translation>
    </message>
    <message>
        <source>World size</source>
        <translation>Rank 总数</translation>
    </message>
    <message>
        <source>Gloo group sizes</source>
        <translation>Gloo 通信组大小</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 s</translation>
    </message>
    <message>
        <source>%1 ms</source>
        <translation>%1 ms</translation>
    </message>
    <message>
        <source>%1 µs</source>
        <translation>%1 µs</translation>
    </message>
    <message>
        <source>%1 ns</source>
        <translation>%1 ns</translation>
    </message>
    <message>
        <source>Examples:
  oplens list
  oplens list run/profiler --format json
  oplens list --columns --filter type=kernels</source>
        <translation>示例：
  oplens list
  oplens list run/profiler --format json
  oplens list --columns --filter type=kernels</translation>
    </message>
    <message>
        <source>Every column of their tables, with its meaning</source>
        <translation>它们各表的每一列及其含义</translation>
    </message>
    <message>
        <source>noise</source>
        <translation>正常波动</translation>
    </message>
    <message>
        <source>slower</source>
        <translation>变慢</translation>
    </message>
    <message>
        <source>faster</source>
        <translation>变快</translation>
    </message>
    <message>
        <source>new</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>gone</source>
        <translation>消失</translation>
    </message>
    <message>
        <source>The change &quot;%1&quot; must end with = and a factor from 0 to a million, such as =0.5 for half the time.</source>
        <translation>改动“%1”必须以 = 和 0 到一百万之间的系数结尾，例如 =0.5 表示时间减半。</translation>
    </message>
    <message>
        <source>The change &quot;%1&quot; must begin with one of: %2.</source>
        <translation>改动“%1”必须以下列之一开头：%2。</translation>
    </message>
    <message>
        <source>Write a summary and all views as one .html, .pdf, .md or .xlsx file</source>
        <translation>把摘要和所有视图写成一个 .html、.pdf、.md 或 .xlsx 文件</translation>
    </message>
    <message>
        <source>Rows of each table. Default: 25, but 10 in Markdown and 100000 in a workbook</source>
        <translation>每张表的行数。默认 25，Markdown 中为 10，工作簿中为 100000</translation>
    </message>
    <message>
        <source>The views that follow the summary, such as findings,steps; or summary for none. Default: all</source>
        <translation>摘要之后的视图，如 findings,steps；写 summary 则不含视图。默认：全部</translation>
    </message>
    <message>
        <source>Print where each thread of each rank is, also in a stuck job</source>
        <translation>打印每个 Rank 的每个线程所在的位置，卡住的作业也可以</translation>
    </message>
    <message>
        <source>Example:
  oplens stacks --pid 4242</source>
        <translation>示例：
  oplens stacks --pid 4242</translation>
    </message>
    <message>
        <source>The steps of this job were timed, but none has been profiled.</source>
        <translation>此作业的迭代步已计时，但没有一个经过剖析。</translation>
    </message>
    <message>
        <source>Profiling overhead</source>
        <translation>剖析开销</translation>
    </message>
    <message>
        <source>Profiler</source>
        <translation>Profiler</translation>
    </message>
    <message>
        <source>Kernels by total time</source>
        <translation>按总时间排列的核函数</translation>
    </message>
    <message>
        <source>Names by self time</source>
        <translation>按自身耗时排列的名称</translation>
    </message>
    <message>
        <source>The slowest single calls</source>
        <translation>最慢的单次调用</translation>
    </message>
    <message>
        <source>The kernels of each operator</source>
        <translation>每个算子的核函数</translation>
    </message>
    <message>
        <source>Kernels that waited longest after their launch</source>
        <translation>下发后等待最久的核函数</translation>
    </message>
    <message>
        <source>The longest gaps on a stream</source>
        <translation>流上最长的间隙</translation>
    </message>
    <message>
        <source>Operators by class</source>
        <translation>按类别汇总的算子</translation>
    </message>
    <message>
        <source>The time of each step</source>
        <translation>每一步的时间</translation>
    </message>
    <message>
        <source>What was recorded</source>
        <translation>记录了什么</translation>
    </message>
    <message>
        <source>Run one read-only SQLite query over the events and the analysers&apos; tables</source>
        <translation>对事件和各分析器的表运行一条只读的 SQLite 查询</translation>
    </message>
    <message>
        <source>Examples:
  oplens sql trace.json.gz &apos;SELECT * FROM tables&apos;
  oplens sql trace.json.gz &apos;SELECT name, sum(self_ns) FROM slices GROUP BY 1 ORDER BY 2 DESC LIMIT 10&apos;
  oplens sql traces/ &apos;SELECT rank, max(pace_ns) FROM step_trace GROUP BY rank&apos; --rank all</source>
        <translation>示例：
  oplens sql trace.json.gz &apos;SELECT * FROM tables&apos;
  oplens sql trace.json.gz &apos;SELECT name, sum(self_ns) FROM slices GROUP BY 1 ORDER BY 2 DESC LIMIT 10&apos;
  oplens sql traces/ &apos;SELECT rank, max(pace_ns) FROM step_trace GROUP BY rank&apos; --rank all</translation>
    </message>
    <message>
        <source>A SELECT statement</source>
        <translation>一条 SELECT 语句</translation>
    </message>
    <message>
        <source>ranks %1 (%2 in all)</source>
        <translation>Rank %1（共 %2 个）</translation>
    </message>
    <message>
        <source>rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>ranks %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>Without a stack</source>
        <translation>无调用栈</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Optimizer state</source>
        <translation>优化器状态</translation>
    </message>
    <message>
        <source>Gradients</source>
        <translation>梯度</translation>
    </message>
    <message>
        <source>Other tensors</source>
        <translation>其他张量</translation>
    </message>
    <message>
        <source>Activations</source>
        <translation>激活值</translation>
    </message>
    <message>
        <source>Temporaries</source>
        <translation>临时张量</translation>
    </message>
    <message>
        <source>Take the flight record or memory snapshot of each rank, also of a stuck job</source>
        <translation>获取每个 Rank 的通信记录或内存快照，作业卡住时也可以</translation>
    </message>
    <message>
        <source>Examples:
  oplens dump --pid 4242 -o hang
  oplens dump --pid 4242 --memory -o memory</source>
        <translation>示例：
  oplens dump --pid 4242 -o hang
  oplens dump --pid 4242 --memory -o memory</translation>
    </message>
    <message>
        <source>A folder, for a file of each rank</source>
        <translation>一个文件夹，每个 Rank 一个文件</translation>
    </message>
    <message>
        <source>Take memory snapshots instead</source>
        <translation>改为获取内存快照</translation>
    </message>
    <message>
        <source>What --group-by takes for each analyser</source>
        <translation>各分析器的 --group-by 可取的值</translation>
    </message>
    <message>
        <source>Every setting, with its default and its choices</source>
        <translation>所有设置及其默认值和可选值</translation>
    </message>
    <message>
        <source>Every warning about a profile, with its meaning</source>
        <translation>关于性能数据的所有警告及其含义</translation>
    </message>
    <message>
        <source>The rank to look at. Default: the lowest</source>
        <translation>要查看的 Rank。默认：编号最小的 Rank</translation>
    </message>
    <message>
        <source>What the Query view asks. Default: its first example</source>
        <translation>查询视图要执行的查询。默认：其第一个示例</translation>
    </message>
    <message>
        <source>The size of a picture. Default: 1200 wide, and as high as it needs</source>
        <translation>图片的尺寸。默认：宽 1200，高度按需</translation>
    </message>
    <message>
        <source>The old run, as a profile or a digest</source>
        <translation>旧的运行，可为性能数据或摘要文件</translation>
    </message>
    <message>
        <source>The new run</source>
        <translation>新的运行</translation>
    </message>
    <message>
        <source>Exit with 1 if the steps got slower by more than this, and with 3 if they cannot be compared</source>
        <translation>若迭代步变慢超过此值则以 1 退出；若无法对比则以 3 退出</translation>
    </message>
    <message>
        <source>The rank to compare, or all for their mean. Default: the lowest</source>
        <translation>要对比的 Rank，all 表示取平均。默认：编号最小的 Rank</translation>
    </message>
    <message>
        <source>Only these steps. Default: all but warm-up</source>
        <translation>仅限这些迭代步。默认：预热之外的全部</translation>
    </message>
    <message>
        <source>Compare by one of: %1</source>
        <translation>按以下之一对比：%1</translation>
    </message>
    <message>
        <source>Give one of these tables: %1</source>
        <translation>输出以下表之一：%1</translation>
    </message>
    <message>
        <source>Only this kind of step or network, as in kind=prefill or network=NAME</source>
        <translation>仅限此类迭代步或此网络，例如 kind=prefill 或 network=NAME</translation>
    </message>
    <message>
        <source>Only this rank. Default: all</source>
        <translation>仅限此 Rank。默认：全部</translation>
    </message>
    <message>
        <source>Digest every Nth rank, from the Ith on. I counts from 0. Default: as srun or mpirun says</source>
        <translation>从第 I 个起，每 N 个 Rank 生成一个摘要文件。I 从 0 计。默认：由 srun 或 mpirun 决定</translation>
    </message>
    <message>
        <source>List the jobs of another machine, through ssh</source>
        <translation>通过 ssh 列出另一台机器上的作业</translation>
    </message>
</context>
<context>
    <name>oplens::AgentPage</name>
    <message>
        <source>rank %1: pid %2</source>
        <translation>Rank %1：pid %2</translation>
    </message>
    <message>
        <source>pid %1</source>
        <translation>pid %1</translation>
    </message>
    <message>
        <source>another viewer is capturing it</source>
        <translation>另一个查看器正在采集</translation>
    </message>
    <message>
        <source>at step %1</source>
        <translation>位于第 %1 步</translation>
    </message>
    <message>
        <source>no steps so far</source>
        <translation>尚无迭代步</translation>
    </message>
    <message>
        <source>S&amp;hapes</source>
        <translation>形状(&amp;H)</translation>
    </message>
    <message>
        <source>M&amp;emory</source>
        <translation>内存(&amp;E)</translation>
    </message>
    <message>
        <source>Python &amp;stacks</source>
        <translation>Python 调用栈(&amp;S)</translation>
    </message>
    <message>
        <source>This one, or a name that ssh knows</source>
        <translation>本机，或 ssh 可识别的名称</translation>
    </message>
    <message>
        <source>&amp;List jobs</source>
        <translation>列出作业(&amp;L)</translation>
    </message>
    <message>
        <source>Running jobs</source>
        <translation>运行中的作业</translation>
    </message>
    <message>
        <source>Continuous windows of</source>
        <translation>连续采集，每个窗口</translation>
    </message>
    <message>
        <source>One capture of</source>
        <translation>单次采集，长度</translation>
    </message>
    <message>
        <source>Length of a window</source>
        <translation>窗口长度</translation>
    </message>
    <message>
        <source>Unit of the length</source>
        <translation>长度单位</translation>
    </message>
    <message>
        <source>steps</source>
        <translation>步</translation>
    </message>
    <message>
        <source>seconds</source>
        <translation>秒</translation>
    </message>
    <message>
        <source>&amp;Machine</source>
        <translation>机器(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Capture</source>
        <translation>采集(&amp;C)</translation>
    </message>
    <message>
        <source>Looking for jobs…</source>
        <translation>正在查找作业…</translation>
    </message>
    <message>
        <source>No PyTorch job was found. A job appears here once it has imported torch.</source>
        <translation>未找到 PyTorch 作业。作业导入 torch 后会显示在这里。</translation>
    </message>
    <message>
        <source>Attach</source>
        <translation>附加</translation>
    </message>
    <message>
        <source>started without Oplens</source>
        <translation>未通过 Oplens 启动</translation>
    </message>
    <message>
        <source>Watch, with samples of</source>
        <translation>监视，每次采样</translation>
    </message>
    <message>
        <source>Start a job with &quot;oplens run -- python train.py&quot;. Attaching then shows the times of its last million steps. With Python 3.14 or later, you can attach to any job of yours on this machine. Watching slows it by less than 2 %.</source>
        <translation>用“oplens run -- python train.py”启动作业，附加后即可看到最近一百万步的耗时。Python 3.14 及以上版本可附加到你在本机上的任何作业。监视使作业变慢不到 2 %。</translation>
    </message>
</context>
<context>
    <name>oplens::AllocationsPage</name>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Go to the peak</source>
        <translation>转到峰值</translation>
    </message>
    <message>
        <source>Memory over time</source>
        <translation>内存随时间的变化</translation>
    </message>
    <message>
        <source>Memory by step</source>
        <translation>各迭代步的内存</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Modules</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>块</translation>
    </message>
    <message>
        <source>Live blocks</source>
        <translation>存活的内存块</translation>
    </message>
    <message>
        <source>No allocations</source>
        <translation>没有内存分配</translation>
    </message>
    <message>
        <source>The peak on %1 is %2.</source>
        <translation>%1 上的峰值为 %2。</translation>
    </message>
    <message>
        <source>The allocator held up to %1.</source>
        <translation>分配器最多持有 %1。</translation>
    </message>
    <message>
        <source>Live at %1</source>
        <translation>%1 时存活</translation>
    </message>
    <message>
        <source>Live at the peak</source>
        <translation>峰值时存活</translation>
    </message>
    <message>
        <source>Click the curve to see what is live there. Drag to zoom, and press Escape to see all.</source>
        <translation>点击曲线查看该时刻存活的内容。拖动可缩放，按 Esc 查看全部。</translation>
    </message>
    <message>
        <source>The allocation that reached the peak came from %1.</source>
        <translation>达到峰值的那次分配来自 %1。</translation>
    </message>
</context>
<context>
    <name>oplens::AreaPage</name>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Selected area</source>
        <translation>所选区域</translation>
    </message>
    <message>
        <source>Total the area by</source>
        <translation>区域汇总方式</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message numerus="yes">
        <source>%1 on %n track(s), from %2</source>
        <translation>
            <numerusform>%n 条轨道上的 %1，起于 %2</numerusform>
        </translation>
    </message>
    <message>
        <source>busy %1, idle %2</source>
        <translation>忙碌 %1，空闲 %2</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>End</source>
        <translation>结束</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>Device busy</source>
        <translation>设备忙碌</translation>
    </message>
    <message>
        <source>Only communicating</source>
        <translation>仅在通信</translation>
    </message>
    <message>
        <source>Device idle</source>
        <translation>设备空闲</translation>
    </message>
    <message>
        <source>Main cause</source>
        <translation>主要原因</translation>
    </message>
    <message>
        <source>Longest gap</source>
        <translation>最长空隙</translation>
    </message>
</context>
<context>
    <name>oplens::ArmNnPage</name>
    <message>
        <source> ms</source>
        <translation> ms</translation>
    </message>
    <message>
        <source>Never</source>
        <translation>从不</translation>
    </message>
    <message>
        <source>All, or parts of their names separated by commas</source>
        <translation>全部，或以逗号分隔的名称片段</translation>
    </message>
    <message>
        <source>As the job has set it</source>
        <translation>沿用作业的设置</translation>
    </message>
    <message>
        <source>Turn it on</source>
        <translation>开启</translation>
    </message>
    <message>
        <source>Turn it off</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>&amp;Sample counters every</source>
        <translation>计数器采样间隔(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Counters</source>
        <translation>计数器(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Timeline</source>
        <translation>时间线(&amp;T)</translation>
    </message>
    <message>
        <source>Listen first, and then start the job: Arm NN connects only once, as its runtime is created. The job needs m_EnableProfiling in its profiling options, and m_TimelineEnabled for inferences and layers. It goes on running when you detach or quit.</source>
        <translation>请先监听，再启动作业：Arm NN 只在创建运行时的时候连接一次。作业的性能分析选项中需要设置 m_EnableProfiling；要查看推理和层，还需设置 m_TimelineEnabled。分离或退出后，作业会继续运行。</translation>
    </message>
    <message>
        <source>Arm NN</source>
        <translation>Arm NN</translation>
    </message>
    <message>
        <source>Listen</source>
        <translation>监听</translation>
    </message>
</context>
<context>
    <name>oplens::AttachDialog</name>
    <message>
        <source>Attach to a running job</source>
        <translation>附加到运行中的作业</translation>
    </message>
    <message>
        <source>PyTorch</source>
        <translation>PyTorch</translation>
    </message>
    <message>
        <source>Arm NN</source>
        <translation>Arm NN</translation>
    </message>
    <message>
        <source>Follow files</source>
        <translation>监视文件</translation>
    </message>
    <message>
        <source>Optional. The recording keeps everything, and opens like any profile.</source>
        <translation>可选。录制文件会保留全部内容，可像其他性能数据一样打开。</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>&amp;Record to</source>
        <translation>录制到(&amp;R)</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Record to</source>
        <translation>录制到</translation>
    </message>
    <message>
        <source>%1 exists. Replace it?</source>
        <translation>%1 已存在。是否替换？</translation>
    </message>
</context>
<context>
    <name>oplens::BaselineMenu</name>
    <message>
        <source>With a &amp;File…</source>
        <translation>与文件对比(&amp;F)…</translation>
    </message>
    <message>
        <source>With a F&amp;older…</source>
        <translation>与文件夹对比(&amp;O)…</translation>
    </message>
    <message>
        <source>Choose the baseline&apos;s folder</source>
        <translation>选择基线文件夹</translation>
    </message>
    <message>
        <source>Choose the baseline</source>
        <translation>选择基线</translation>
    </message>
</context>
<context>
    <name>oplens::CallGrid</name>
    <message>
        <source>Ended</source>
        <translation>已结束</translation>
    </message>
    <message>
        <source>Unfinished</source>
        <translation>未完成</translation>
    </message>
    <message>
        <source>Differs</source>
        <translation>不一致</translation>
    </message>
    <message>
        <source>Not called</source>
        <translation>未调用</translation>
    </message>
    <message>
        <source>No dump</source>
        <translation>无转储</translation>
    </message>
    <message>
        <source>Calls by rank</source>
        <translation>各 Rank 的调用</translation>
    </message>
    <message>
        <source>%1 more lines are left out.</source>
        <translation>另有 %1 行未显示。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
</context>
<context>
    <name>oplens::ChangeList</name>
    <message>
        <source>The host&apos;s own time</source>
        <translation>主机自身的时间</translation>
    </message>
    <message>
        <source>Kernels of the class %1</source>
        <translation>类别为 %1 的核函数</translation>
    </message>
    <message>
        <source>%1 % of its time</source>
        <translation>原时间的 %1 %</translation>
    </message>
    <message>
        <source>Remove the change of %1</source>
        <translation>移除对 %1 的改动</translation>
    </message>
    <message>
        <source>Removed</source>
        <translation>已去除</translation>
    </message>
</context>
<context>
    <name>oplens::ChartWidget</name>
    <message>
        <source>Pale bars are not selected.</source>
        <translation>浅色条形表示未选中。</translation>
    </message>
    <message>
        <source>Warm-up</source>
        <translation>预热</translation>
    </message>
    <message>
        <source>Outlier</source>
        <translation>异常值</translation>
    </message>
    <message>
        <source>Partial</source>
        <translation>不完整</translation>
    </message>
    <message>
        <source>The largest of %1 to %2</source>
        <translation>%1 至 %2 中的最大值</translation>
    </message>
    <message>
        <source>The first %1 of %2</source>
        <translation>共 %2 项，显示前 %1 项</translation>
    </message>
    <message>
        <source>Profiled</source>
        <translation>已剖析</translation>
    </message>
</context>
<context>
    <name>oplens::ClusterView</name>
    <message>
        <source>Step by rank</source>
        <translation>各 Rank 的迭代步</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>Links</source>
        <translation>链路</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>FLOPs</source>
        <translation>FLOPs</translation>
    </message>
    <message>
        <source>Stragglers</source>
        <translation>慢节点</translation>
    </message>
    <message>
        <source>Ranks by steps</source>
        <translation>Rank × 迭代步</translation>
    </message>
    <message>
        <source>Collectives</source>
        <translation>集合通信</translation>
    </message>
</context>
<context>
    <name>oplens::CollectivesPage</name>
    <message>
        <source>Transfer</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>Wait</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Added up, these calls take %1.</source>
        <translation>这些调用累计耗时 %1。</translation>
    </message>
    <message>
        <source>Added up, these calls spend %1 transferring and %2 waiting. Calls that overlap each count in full.</source>
        <translation>这些调用累计传输 %1，等待 %2（重叠部分也分别计入）。</translation>
    </message>
    <message>
        <source>The largest call, of %1, reaches a bandwidth of %2.</source>
        <translation>数据量最大的为 %1，带宽达到 %2。</translation>
    </message>
    <message>
        <source>Collectives by kind and size</source>
        <translation>按种类和数据量统计的集合通信</translation>
    </message>
    <message>
        <source>Sizes and bandwidths</source>
        <translation>数据量与带宽</translation>
    </message>
    <message>
        <source>Single collectives</source>
        <translation>单次集合通信</translation>
    </message>
    <message>
        <source>No collectives</source>
        <translation>没有集合通信</translation>
    </message>
    <message>
        <source>These steps have no collectives, or only sends and receives.</source>
        <translation>这些迭代步中没有集合通信，或只有发送和接收。</translation>
    </message>
    <message>
        <source>All calls, longest wait first</source>
        <translation>所有调用，按等待时间降序</translation>
    </message>
    <message>
        <source>Calls of %1</source>
        <translation>%1 的调用</translation>
    </message>
</context>
<context>
    <name>oplens::CommandPalette</name>
    <message>
        <source>No command matches.</source>
        <translation>没有匹配的命令。</translation>
    </message>
    <message>
        <source>Type a command or a view</source>
        <translation>输入命令或视图名称</translation>
    </message>
    <message>
        <source>Commands</source>
        <translation>命令</translation>
    </message>
</context>
<context>
    <name>oplens::CompareView</name>
    <message numerus="yes">
        <source>median of %n step(s)</source>
        <translation>
            <numerusform>%n 步的中位数</numerusform>
        </translation>
    </message>
    <message>
        <source>the whole recording</source>
        <translation>整个记录</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>核函数</translation>
    </message>
    <message>
        <source>Kernel class</source>
        <translation>核函数类别</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Annotation</source>
        <translation>标注</translation>
    </message>
    <message>
        <source>Phase</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Host time</source>
        <translation>主机耗时</translation>
    </message>
    <message>
        <source>Device time</source>
        <translation>设备耗时</translation>
    </message>
    <message>
        <source>Largest changes</source>
        <translation>最大的变化</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Settings that differ</source>
        <translation>不同的设置</translation>
    </message>
    <message>
        <source>Choose the baseline</source>
        <translation>选择基线</translation>
    </message>
    <message>
        <source>No baseline</source>
        <translation>没有基线</translation>
    </message>
    <message>
        <source>No other run was chosen to compare with.</source>
        <translation>尚未选择用于对比的另一次运行。</translation>
    </message>
    <message>
        <source>Choose the one from before your change: a trace, a folder or a digest, of any framework.</source>
        <translation>请选择修改之前的那次运行：任意框架的 Trace、文件夹或摘要文件均可。</translation>
    </message>
    <message>
        <source>Opening the baseline</source>
        <translation>正在打开基线</translation>
    </message>
    <message>
        <source>The baseline cannot be opened</source>
        <translation>无法打开基线</translation>
    </message>
    <message>
        <source>These runs cannot be compared</source>
        <translation>无法对比这两次运行</translation>
    </message>
    <message>
        <source>Nothing to compare</source>
        <translation>没有可对比的内容</translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>This run</source>
        <translation>本次运行</translation>
    </message>
    <message>
        <source>no change</source>
        <translation>无变化</translation>
    </message>
    <message>
        <source>slower</source>
        <translation>变慢</translation>
    </message>
    <message>
        <source>faster</source>
        <translation>变快</translation>
    </message>
    <message>
        <source>within the noise</source>
        <translation>在正常波动内</translation>
    </message>
    <message>
        <source>Warning: %1.</source>
        <translation>警告：%1。</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>更换</translation>
    </message>
    <message>
        <source>needs a step time in both runs</source>
        <translation>两次运行都需要有单步耗时</translation>
    </message>
    <message>
        <source>cannot be compared</source>
        <translation>无法对比</translation>
    </message>
    <message>
        <source>but other steps are slower</source>
        <translation>但其他迭代步更慢</translation>
    </message>
    <message>
        <source>but other steps are faster</source>
        <translation>但其他迭代步更快</translation>
    </message>
    <message>
        <source>These are plain differences. They are not judged as slower or faster.</source>
        <translation>这些只是差值，未判定为变慢或变快。</translation>
    </message>
    <message>
        <source>Compared with %1. %2</source>
        <translation>与 %1 对比。%2</translation>
    </message>
    <message>
        <source>The largest change is bigger than the change in step time. That can happen where streams overlap, or where a collective waits for other ranks.</source>
        <translation>最大的变化超过了单步耗时的变化。多个流重叠，或集合通信在等待其他 Rank 时，会出现这种情况。</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>层</translation>
    </message>
    <message>
        <source>Layer part</source>
        <translation>层的部分</translation>
    </message>
</context>
<context>
    <name>oplens::ConfigManager</name>
    <message>
        <source>%1 is a run setting. Name its profile with --profile PATH.</source>
        <translation>%1 是运行设置。请用 --profile PATH 指定其性能数据。</translation>
    </message>
    <message>
        <source>%1 is an application setting. Leave out --profile.</source>
        <translation>%1 是应用程序设置。请去掉 --profile。</translation>
    </message>
    <message>
        <source>%1/settings.json: %2 It is ignored.</source>
        <translation>%1/settings.json：%2 已将其忽略。</translation>
    </message>
</context>
<context>
    <name>oplens::CounterChart</name>
    <message>
        <source>Counter over time</source>
        <translation>计数器随时间的变化</translation>
    </message>
    <message>
        <source>%1 a second</source>
        <translation>%1 每秒</translation>
    </message>
</context>
<context>
    <name>oplens::CountersView</name>
    <message>
        <source>Counters</source>
        <translation>计数器</translation>
    </message>
    <message>
        <source>No counters</source>
        <translation>没有计数器</translation>
    </message>
    <message>
        <source>Nothing matches</source>
        <translation>没有匹配项</translation>
    </message>
    <message>
        <source>Clear the search.</source>
        <translation>请清除搜索。</translation>
    </message>
    <message>
        <source>This counter has no sample in this scope.</source>
        <translation>此计数器在此范围内没有采样。</translation>
    </message>
    <message>
        <source>Double-click the curve to see that moment on the timeline.</source>
        <translation>双击曲线可在时间线上查看该时刻。</translation>
    </message>
</context>
<context>
    <name>oplens::CpuUsePage</name>
    <message>
        <source>No sample of CPU use was taken in these steps.</source>
        <translation>这些迭代步中没有 CPU 利用率的采样。</translation>
    </message>
    <message>
        <source>User</source>
        <translation>用户态</translation>
    </message>
    <message>
        <source>System</source>
        <translation>内核态</translation>
    </message>
    <message>
        <source>I/O wait</source>
        <translation>I/O 等待</translation>
    </message>
    <message>
        <source>The machine&apos;s %1 cores are %2 busy.</source>
        <translation>整机 %1 个核心的利用率为 %2。</translation>
    </message>
    <message>
        <source>The machine is %2 busy.</source>
        <translation>整机利用率为 %2。</translation>
    </message>
    <message>
        <source>%1 uses the most CPU.</source>
        <translation>%1 占用 CPU 最多。</translation>
    </message>
    <message>
        <source>%1 uses the most CPU, and its workers are %2 busy.</source>
        <translation>%1 占用 CPU 最多，其 Worker 的利用率为 %2。</translation>
    </message>
    <message>
        <source>100 % is one core. If an operator&apos;s workers are busy and cores are free, give it more workers.</source>
        <translation>100 % 表示一个核心。算子的 Worker 繁忙且仍有空闲核心时，增加 Worker 会有帮助。</translation>
    </message>
    <message>
        <source>CPU use by operator</source>
        <translation>各算子的 CPU 利用率</translation>
    </message>
    <message>
        <source>CPU use over time</source>
        <translation>CPU 利用率随时间的变化</translation>
    </message>
    <message>
        <source>CPU use</source>
        <translation>CPU 利用率</translation>
    </message>
    <message>
        <source>No CPU use</source>
        <translation>没有 CPU 利用率数据</translation>
    </message>
    <message>
        <source>%1 over time</source>
        <translation>%1 随时间的变化</translation>
    </message>
</context>
<context>
    <name>oplens::CurveWidget</name>
    <message>
        <source>Zoomed in</source>
        <translation>已放大</translation>
    </message>
</context>
<context>
    <name>oplens::ExportMenu</name>
    <message>
        <source>&amp;Export</source>
        <translation>导出(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;View as Picture…</source>
        <translation>视图导出为图片(&amp;V)…</translation>
    </message>
    <message>
        <source>&amp;Copy View as Picture</source>
        <translation>将视图复制为图片(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;One Chart</source>
        <translation>单个图表(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Table…</source>
        <translation>表格(&amp;T)…</translation>
    </message>
    <message>
        <source>&amp;Selected Rows…</source>
        <translation>所选行(&amp;S)…</translation>
    </message>
    <message>
        <source>Scope as Trace &amp;File…</source>
        <translation>范围导出为 Trace 文件(&amp;F)…</translation>
    </message>
    <message>
        <source>Scope as SQLite &amp;Database…</source>
        <translation>范围导出为 SQLite 数据库(&amp;D)…</translation>
    </message>
    <message>
        <source>Copy as &amp;Picture</source>
        <translation>复制为图片(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Export Picture…</source>
        <translation>导出图片(&amp;E)…</translation>
    </message>
    <message>
        <source>Export &amp;Table…</source>
        <translation>导出表格(&amp;T)…</translation>
    </message>
    <message>
        <source>Export Selected Ro&amp;ws…</source>
        <translation>导出所选行(&amp;W)…</translation>
    </message>
    <message>
        <source>The view was closed.</source>
        <translation>视图已关闭。</translation>
    </message>
    <message>
        <source>PNG picture</source>
        <translation>PNG 图片</translation>
    </message>
    <message>
        <source>SVG drawing</source>
        <translation>SVG 矢量图</translation>
    </message>
    <message>
        <source>PDF document</source>
        <translation>PDF 文档</translation>
    </message>
    <message>
        <source>Export the picture</source>
        <translation>导出图片</translation>
    </message>
    <message>
        <source>Export the selected rows</source>
        <translation>导出所选行</translation>
    </message>
    <message>
        <source>Export the table</source>
        <translation>导出表格</translation>
    </message>
    <message>
        <source>Comma-separated values</source>
        <translation>逗号分隔值</translation>
    </message>
    <message>
        <source>Excel workbook</source>
        <translation>Excel 工作簿</translation>
    </message>
    <message>
        <source>report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>Web page</source>
        <translation>网页</translation>
    </message>
    <message>
        <source>Export the scope as a trace</source>
        <translation>将范围导出为 Trace</translation>
    </message>
    <message>
        <source>excerpt</source>
        <translation>节选</translation>
    </message>
    <message>
        <source>Trace Event JSON</source>
        <translation>Trace Event JSON</translation>
    </message>
    <message>
        <source>Compressed Trace Event JSON</source>
        <translation>压缩的 Trace Event JSON</translation>
    </message>
    <message>
        <source>Export the scope as a database</source>
        <translation>将范围导出为数据库</translation>
    </message>
    <message>
        <source>SQLite database</source>
        <translation>SQLite 数据库</translation>
    </message>
    <message>
        <source>Copy Su&amp;mmary</source>
        <translation>复制摘要(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Report…</source>
        <translation>报告(&amp;R)…</translation>
    </message>
    <message>
        <source>Copy as &amp;Markdown</source>
        <translation>复制为 Markdown(&amp;M)</translation>
    </message>
    <message>
        <source>Export a report</source>
        <translation>导出报告</translation>
    </message>
    <message>
        <source>Markdown</source>
        <translation>Markdown</translation>
    </message>
</context>
<context>
    <name>oplens::ExportRow</name>
    <message>
        <source>Exporting %1…</source>
        <translation>正在导出 %1…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Progress of the export</source>
        <translation>导出进度</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Show folder</source>
        <translation>显示文件夹</translation>
    </message>
    <message>
        <source>Exported %1</source>
        <translation>已导出 %1</translation>
    </message>
    <message>
        <source>Nothing was exported. %1</source>
        <translation>未导出任何内容。%1</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>oplens::FindingsView</name>
    <message>
        <source>Estimated gain in each step</source>
        <translation>每步的预估收益</translation>
    </message>
    <message>
        <source>What to fix first</source>
        <translation>优先优化项</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>诊断结果</translation>
    </message>
    <message>
        <source>No findings</source>
        <translation>没有诊断结果</translation>
    </message>
    <message>
        <source>Nothing to fix was found</source>
        <translation>未发现需要优化之处</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Remarks: %1</source>
        <translation>提示：%1</translation>
    </message>
    <message>
        <source>Also worth knowing</source>
        <translation>其他值得注意之处</translation>
    </message>
    <message>
        <source>There are more findings. Export this view&apos;s table to see them all.</source>
        <translation>还有更多结果。导出此视图的表格可查看全部。</translation>
    </message>
    <message>
        <source>%1. %2</source>
        <translation>%1. %2</translation>
    </message>
    <message>
        <source>What to change: %1</source>
        <translation>优化建议：%1</translation>
    </message>
    <message>
        <source>Gain of %1 a step: %2</source>
        <translation>每步收益 %1：%2</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Show the evidence</source>
        <translation>查看依据</translation>
    </message>
    <message>
        <source>Show the evidence for: %1</source>
        <translation>查看依据：%1</translation>
    </message>
    <message>
        <source>With all fixes</source>
        <translation>全部修复后</translation>
    </message>
    <message>
        <source>A step takes %1 now: %2 less</source>
        <translation>现在单步耗时 %1：减少 %2</translation>
    </message>
    <message>
        <source>What limits the step</source>
        <translation>单步的瓶颈</translation>
    </message>
    <message>
        <source>What if…</source>
        <translation>假设分析…</translation>
    </message>
</context>
<context>
    <name>oplens::FlameView</name>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Python frames</source>
        <translation>Python 栈帧</translation>
    </message>
    <message>
        <source>Device time</source>
        <translation>设备耗时</translation>
    </message>
    <message>
        <source>Top-down</source>
        <translation>自顶向下</translation>
    </message>
    <message>
        <source>Bottom-up</source>
        <translation>自底向上</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>No calls to show</source>
        <translation>没有可显示的调用</translation>
    </message>
    <message>
        <source>None was recorded in the current scope.</source>
        <translation>当前范围内未记录到调用。</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>The matches take %1.</source>
        <translation>匹配项耗时 %1。</translation>
    </message>
    <message>
        <source>Enter zooms to the next.</source>
        <translation>按 Enter 缩放到下一项。</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%2 耗时 %1</translation>
    </message>
    <message>
        <source>Width is time, summed over all threads. Under each call is what it called.</source>
        <translation>宽度表示所有线程的耗时之和。每个调用的下方是它所调用的内容。</translation>
    </message>
    <message>
        <source>Width is self time. Under each name are the callers that led to it.</source>
        <translation>宽度表示自身耗时。每个名称的下方是它的各级调用方。</translation>
    </message>
    <message>
        <source>Click to zoom in.</source>
        <translation>单击可放大。</translation>
    </message>
</context>
<context>
    <name>oplens::FlameWidget</name>
    <message>
        <source>Flame graph</source>
        <translation>火焰图</translation>
    </message>
    <message>
        <source>Only %1 of %2 levels fit.</source>
        <translation>共 %2 层，只能显示 %1 层。</translation>
    </message>
    <message>
        <source>Matches the search</source>
        <translation>与搜索匹配</translation>
    </message>
    <message>
        <source>Colour only tells names apart.</source>
        <translation>颜色仅用于区分名称。</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>%1, %2 of all</source>
        <translation>%1，占总量的 %2</translation>
    </message>
    <message>
        <source>Calls: %1</source>
        <translation>调用次数：%1</translation>
    </message>
</context>
<context>
    <name>oplens::FlopsPage</name>
    <message>
        <source>Cube %1 · vector %2</source>
        <translation>Cube %1 · Vector %2</translation>
    </message>
    <message>
        <source>FLOPs</source>
        <translation>FLOPs</translation>
    </message>
    <message>
        <source>Floating-point operations</source>
        <translation>浮点运算次数</translation>
    </message>
    <message>
        <source>FLOPs a second</source>
        <translation>每秒 FLOPs</translation>
    </message>
    <message>
        <source>While the AI Cores work</source>
        <translation>AI Core 工作期间</translation>
    </message>
    <message>
        <source>Utilisation</source>
        <translation>利用率</translation>
    </message>
    <message>
        <source>Of the device&apos;s peak rate</source>
        <translation>占设备峰值算力的比例</translation>
    </message>
</context>
<context>
    <name>oplens::FollowPage</name>
    <message>
        <source>A folder or a trace. It need not exist yet.</source>
        <translation>文件夹或 Trace，可以尚不存在。</translation>
    </message>
    <message>
        <source>Folder…</source>
        <translation>文件夹…</translation>
    </message>
    <message>
        <source>File…</source>
        <translation>文件…</translation>
    </message>
    <message>
        <source>This works for any framework, and is the way to watch MindSpore. New steps and ranks appear as the job writes them. In a folder, a file is read once it is complete.</source>
        <translation>适用于任何框架，也是实时查看 MindSpore 的方式。新的迭代步和 Rank 会随作业写入而出现；文件夹中尚未写完的文件会等写完后再读取。</translation>
    </message>
    <message>
        <source>&amp;Path</source>
        <translation>路径(&amp;P)</translation>
    </message>
    <message>
        <source>Follow a folder</source>
        <translation>监视文件夹</translation>
    </message>
    <message>
        <source>Follow a trace</source>
        <translation>监视 Trace</translation>
    </message>
    <message>
        <source>Follow</source>
        <translation>监视</translation>
    </message>
</context>
<context>
    <name>oplens::GraphMemoryPage</name>
    <message>
        <source>Graph</source>
        <translation>计算图</translation>
    </message>
    <message>
        <source>Go to the peak</source>
        <translation>转到峰值</translation>
    </message>
    <message>
        <source>Memory in order of execution</source>
        <translation>按执行顺序的内存</translation>
    </message>
    <message>
        <source>Show the operator</source>
        <translation>显示算子</translation>
    </message>
    <message>
        <source>Live tensors</source>
        <translation>存活的张量</translation>
    </message>
    <message>
        <source>No memory use</source>
        <translation>没有内存使用数据</translation>
    </message>
    <message>
        <source>No curve</source>
        <translation>没有曲线</translation>
    </message>
    <message>
        <source>Click the curve to see what is live there.</source>
        <translation>单击曲线可查看该时刻存活的内存。</translation>
    </message>
    <message>
        <source>Peak</source>
        <translation>峰值</translation>
    </message>
    <message>
        <source>%1 of the device</source>
        <translation>占设备的 %1</translation>
    </message>
    <message>
        <source>The most in use at once</source>
        <translation>同时使用的最大量</translation>
    </message>
    <message>
        <source>Free at the peak</source>
        <translation>峰值时剩余</translation>
    </message>
    <message>
        <source>Of %1</source>
        <translation>共 %1</translation>
    </message>
    <message>
        <source>Static</source>
        <translation>静态</translation>
    </message>
    <message>
        <source>%1 of the peak</source>
        <translation>占峰值的 %1</translation>
    </message>
    <message>
        <source>Allocations</source>
        <translation>分配次数</translation>
    </message>
    <message>
        <source>Releases: %1</source>
        <translation>释放次数：%1</translation>
    </message>
    <message>
        <source>Live at node %1: %2</source>
        <translation>节点 %1 处存活：%2</translation>
    </message>
    <message>
        <source>%1 is in use.</source>
        <translation>已使用 %1。</translation>
    </message>
    <message>
        <source>The rest is static, or was allocated before the recording began.</source>
        <translation>其余为静态内存，或在记录开始前已分配。</translation>
    </message>
</context>
<context>
    <name>oplens::HangsView</name>
    <message>
        <source>Where the ranks stand</source>
        <translation>各 Rank 所处的位置</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>通信组</translation>
    </message>
    <message>
        <source>Comparing the dumps of all ranks…</source>
        <translation>正在对比所有 Rank 的转储…</translation>
    </message>
    <message>
        <source>Stack</source>
        <translation>调用栈</translation>
    </message>
    <message>
        <source>No flight record</source>
        <translation>没有通信记录</translation>
    </message>
    <message>
        <source>A rank that is not in a call is listed with its last call.</source>
        <translation>不在任何调用中的 Rank 列出的是其最后一次调用。</translation>
    </message>
    <message>
        <source>%1, open call: %2</source>
        <translation>%1，未完成的调用：%2</translation>
    </message>
    <message>
        <source>%1, last call: %2</source>
        <translation>%1，最后一次调用：%2</translation>
    </message>
    <message>
        <source>The sends and receives of %1. Position 0 is each rank&apos;s oldest unfinished call.</source>
        <translation>%1 的发送与接收。每个 Rank 最早未完成的一次位于 0。</translation>
    </message>
    <message>
        <source>The collectives of %1, by their number.</source>
        <translation>%1 的集合通信，按序号排列。</translation>
    </message>
</context>
<context>
    <name>oplens::HeatMap</name>
    <message>
        <source>The worst cell: %1</source>
        <translation>最差的单元格：%1</translation>
    </message>
    <message>
        <source>Each dot shows the lowest of its cells.</source>
        <translation>每个点显示其所含单元格的最小值。</translation>
    </message>
    <message>
        <source>Each dot shows the highest of its cells.</source>
        <translation>每个点显示其所含单元格的最大值。</translation>
    </message>
    <message>
        <source>The worst of %1 cells</source>
        <translation>%1 个单元格中最差的</translation>
    </message>
</context>
<context>
    <name>oplens::HistoryChart</name>
    <message>
        <source>Memory over time</source>
        <translation>内存随时间的变化</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Entry %1</source>
        <translation>条目 %1</translation>
    </message>
    <message>
        <source>Reserved</source>
        <translation>已预留</translation>
    </message>
    <message>
        <source>Active</source>
        <translation>活跃</translation>
    </message>
    <message>
        <source>Allocated</source>
        <translation>已分配</translation>
    </message>
</context>
<context>
    <name>oplens::IdleView</name>
    <message>
        <source>The host was waiting for the data loader.</source>
        <translation>主机在等待数据加载器。</translation>
    </message>
    <message>
        <source>The host was compiling.</source>
        <translation>主机在编译。</translation>
    </message>
    <message>
        <source>The host was waiting for a collective that runs on the CPU.</source>
        <translation>主机在等待一次在 CPU 上执行的集合通信。</translation>
    </message>
    <message>
        <source>The host was preparing a copy from pageable (not pinned) memory.</source>
        <translation>主机在准备一次来自可分页（非锁页）内存的拷贝。</translation>
    </message>
    <message>
        <source>The host was running an operator on the CPU.</source>
        <translation>主机在 CPU 上运行算子。</translation>
    </message>
    <message>
        <source>The host had waited for the device, so nothing was queued.</source>
        <translation>主机此前等待过设备，因此队列中没有任务。</translation>
    </message>
    <message>
        <source>The device finished each kernel before the host had launched the next.</source>
        <translation>设备每执行完一个核函数时，主机都还未下发下一个。</translation>
    </message>
    <message>
        <source>The host launched nothing for a long time.</source>
        <translation>主机长时间没有下发任务。</translation>
    </message>
    <message>
        <source>The next work was launched, and waited for its turn or for another stream.</source>
        <translation>下一个任务已下发，正在排队或等待另一个流。</translation>
    </message>
    <message>
        <source>The launch of the next work was not recorded.</source>
        <translation>未记录下一个任务的下发。</translation>
    </message>
    <message>
        <source>Idle time by cause</source>
        <translation>各原因的空闲时间</translation>
    </message>
    <message>
        <source>Longest gaps</source>
        <translation>最长的间隙</translation>
    </message>
    <message>
        <source>Why the device idles</source>
        <translation>设备空闲的原因</translation>
    </message>
    <message>
        <source>No idle time</source>
        <translation>没有空闲时间</translation>
    </message>
    <message>
        <source>The device never idles</source>
        <translation>设备从未空闲</translation>
    </message>
    <message>
        <source>Its work has no gap in this scope.</source>
        <translation>此范围内设备的任务之间没有间隙。</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>The search matches nothing that the host did in these gaps.</source>
        <translation>这些间隙中，主机的工作均与搜索不匹配。</translation>
    </message>
    <message>
        <source>Double-click one to see it on the timeline.</source>
        <translation>双击一项可在时间线上查看。</translation>
    </message>
    <message>
        <source>One launch call stalled, as the first launch of a kernel does.</source>
        <translation>一次下发调用停顿了，核函数首次下发时常会如此。</translation>
    </message>
    <message>
        <source>The host waited for the device, so the device was running work that was not recorded.</source>
        <translation>主机在等待设备，说明设备在运行未被记录的任务。</translation>
    </message>
    <message>
        <source>There was no request between two steps.</source>
        <translation>两步之间没有请求。</translation>
    </message>
    <message>
        <source>Another device of this rank was working.</source>
        <translation>此 Rank 的另一个设备正在工作。</translation>
    </message>
    <message>
        <source>The devices together idle for %1, or %2 of their time.</source>
        <translation>各设备合计空闲 %1，占其时间的 %2。</translation>
    </message>
    <message>
        <source>The device idles for %1, or %2 of the time.</source>
        <translation>设备空闲 %1，占时间的 %2。</translation>
    </message>
    <message>
        <source>The largest cause accounts for %1 of that.</source>
        <translation>最大的原因占其中的 %1。</translation>
    </message>
    <message>
        <source>The device idles for %1 here.</source>
        <translation>设备在此空闲 %1。</translation>
    </message>
</context>
<context>
    <name>oplens::InputView</name>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Queues by step</source>
        <translation>各迭代步的队列</translation>
    </message>
    <message>
        <source>CPU use</source>
        <translation>CPU 利用率</translation>
    </message>
</context>
<context>
    <name>oplens::KernelsView</name>
    <message numerus="yes">
        <source>%1 of %n kernel(s) take %2 of this time.</source>
        <translation>
            <numerusform>%n 个核函数中的 %1 个占这部分耗时的 %2。</numerusform>
        </translation>
    </message>
    <message>
        <source>Device time by class</source>
        <translation>各类别的设备耗时</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Top kernels</source>
        <translation>耗时最多的核函数</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>核函数</translation>
    </message>
    <message>
        <source>Edit classes…</source>
        <translation>编辑类别…</translation>
    </message>
    <message>
        <source>No kernels</source>
        <translation>没有核函数</translation>
    </message>
    <message>
        <source>All classes</source>
        <translation>所有类别</translation>
    </message>
    <message>
        <source>The class %1 takes %2.</source>
        <translation>类别 %1 占 %2。</translation>
    </message>
    <message>
        <source>Click a class for its kernels.</source>
        <translation>单击类别可查看其核函数。</translation>
    </message>
    <message>
        <source>Double-click one for its slowest run.</source>
        <translation>双击一项可查看其最慢的一次执行。</translation>
    </message>
    <message>
        <source>Kernel classes</source>
        <translation>核函数类别</translation>
    </message>
    <message>
        <source>Expression</source>
        <translation>表达式</translation>
    </message>
    <message>
        <source>A kernel gets the first class whose regular expression matches its function name, or else its template or namespace. Case is ignored. Rows that you add or change come first, and are matched against the whole name. Kernels of the class communication also count as communication in the device&apos;s time. To turn a built-in class off, clear its expression.</source>
        <translation>核函数归入第一个正则表达式能在其函数名中（否则在其模板或命名空间中）找到的类别，不区分大小写。你添加或修改的行优先，并匹配完整名称。communication 类别在设备时间中也计为通信。要关闭内置类别，请清空其表达式。</translation>
    </message>
</context>
<context>
    <name>oplens::LaneChart</name>
    <message>
        <source>Phases and collectives of one step</source>
        <translation>单个迭代步的阶段与集合通信</translation>
    </message>
    <message>
        <source>Whole step</source>
        <translation>整个迭代步</translation>
    </message>
    <message>
        <source>Collectives</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>迭代步</translation>
    </message>
    <message>
        <source>Phases</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Stream %1</source>
        <translation>流 %1</translation>
    </message>
    <message>
        <source>%1
Starts %2 into the step</source>
        <translation>%1
在该步开始后 %2 开始</translation>
    </message>
</context>
<context>
    <name>oplens::LayersView</name>
    <message>
        <source>Each layer</source>
        <translation>各层</translation>
    </message>
    <message>
        <source>Kind of layer</source>
        <translation>层的类别</translation>
    </message>
    <message>
        <source>A typical layer</source>
        <translation>典型的一层</translation>
    </message>
    <message>
        <source>All layers</source>
        <translation>所有层</translation>
    </message>
    <message>
        <source>No layers</source>
        <translation>没有层</translation>
    </message>
    <message>
        <source>Double-click one to see it on the timeline.</source>
        <translation>双击一项可在时间线上查看。</translation>
    </message>
    <message>
        <source>Kernel by kernel</source>
        <translation>逐个核函数</translation>
    </message>
</context>
<context>
    <name>oplens::LinksPage</name>
    <message>
        <source>Type of link</source>
        <translation>链路类型</translation>
    </message>
    <message>
        <source>Bandwidth of each link</source>
        <translation>各链路的带宽</translation>
    </message>
    <message>
        <source>Links</source>
        <translation>链路</translation>
    </message>
    <message>
        <source>No links</source>
        <translation>没有链路</translation>
    </message>
    <message>
        <source>All types</source>
        <translation>所有类型</translation>
    </message>
</context>
<context>
    <name>oplens::LiveBar</name>
    <message>
        <source>&amp;Detach</source>
        <translation>分离(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Stop Following</source>
        <translation>停止监视(&amp;S)</translation>
    </message>
    <message>
        <source>Position</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>速度</translation>
    </message>
    <message>
        <source>Record from now on</source>
        <translation>从现在开始录制</translation>
    </message>
    <message>
        <source>Replay</source>
        <translation>回放</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>Ended</source>
        <translation>已结束</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Live</source>
        <translation>实时</translation>
    </message>
    <message>
        <source>&amp;Pause</source>
        <translation>暂停(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Play</source>
        <translation>播放(&amp;P)</translation>
    </message>
    <message>
        <source>Resu&amp;me</source>
        <translation>继续(&amp;M)</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>Recording to %1.</source>
        <translation>正在录制到 %1。</translation>
    </message>
    <message>
        <source>Re&amp;cord…</source>
        <translation>录制(&amp;C)…</translation>
    </message>
    <message>
        <source>Stop Re&amp;cording</source>
        <translation>停止录制(&amp;C)</translation>
    </message>
    <message>
        <source>Stac&amp;ks</source>
        <translation>调用栈(&amp;K)</translation>
    </message>
    <message>
        <source>Profile &amp;Now</source>
        <translation>立即剖析(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Flight Record</source>
        <translation>通信记录(&amp;F)</translation>
    </message>
    <message>
        <source>Memory &amp;Snapshot</source>
        <translation>内存快照(&amp;S)</translation>
    </message>
    <message>
        <source>Asking each rank for its dump…</source>
        <translation>正在向每个 Rank 请求转储…</translation>
    </message>
</context>
<context>
    <name>oplens::LiveMenu</name>
    <message>
        <source>&amp;Live</source>
        <translation>实时(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Attach…</source>
        <translation>附加(&amp;A)…</translation>
    </message>
    <message>
        <source>&amp;Replay a Recording…</source>
        <translation>回放录制文件(&amp;R)…</translation>
    </message>
    <message>
        <source>Replay a recording</source>
        <translation>回放录制文件</translation>
    </message>
    <message>
        <source>D&amp;emo</source>
        <translation>演示(&amp;E)</translation>
    </message>
    <message>
        <source>Sa&amp;ve the Scope as a Recording…</source>
        <translation>将范围保存为录制文件(&amp;V)…</translation>
    </message>
    <message>
        <source>Save the scope as a recording</source>
        <translation>将范围保存为录制文件</translation>
    </message>
</context>
<context>
    <name>oplens::LiveView</name>
    <message>
        <source>Newest steps</source>
        <translation>最新的迭代步</translation>
    </message>
    <message>
        <source>Top operators</source>
        <translation>耗时最多的算子</translation>
    </message>
    <message>
        <source>Counter</source>
        <translation>计数器</translation>
    </message>
    <message>
        <source>Counters</source>
        <translation>计数器</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>更改</translation>
    </message>
    <message>
        <source>%1 events</source>
        <translation>%1 个事件</translation>
    </message>
    <message>
        <source>How many of each rank&apos;s newest events the window keeps. A recording keeps all.</source>
        <translation>窗口为每个 Rank 保留的最新事件数。录制文件会保留全部事件。</translation>
    </message>
    <message>
        <source>Top operators by %1</source>
        <translation>%1最多的算子</translation>
    </message>
    <message>
        <source>Step time</source>
        <translation>单步耗时</translation>
    </message>
    <message>
        <source>No steps yet</source>
        <translation>尚无迭代步</translation>
    </message>
    <message>
        <source>No steps</source>
        <translation>没有迭代步</translation>
    </message>
    <message>
        <source>Median; the last took %1</source>
        <translation>中位数；最近一步耗时 %1</translation>
    </message>
    <message numerus="yes">
        <source>The newest %n step(s)</source>
        <translation>
            <numerusform>最新的 %n 步</numerusform>
        </translation>
    </message>
    <message>
        <source>Data rate</source>
        <translation>数据速率</translation>
    </message>
    <message>
        <source>%1/s</source>
        <translation>%1/s</translation>
    </message>
    <message>
        <source>%1 in all</source>
        <translation>共 %1</translation>
    </message>
    <message>
        <source>Nothing was dropped</source>
        <translation>没有丢弃任何数据</translation>
    </message>
    <message>
        <source>See the warnings</source>
        <translation>请查看警告</translation>
    </message>
    <message>
        <source>Events kept</source>
        <translation>保留的事件</translation>
    </message>
    <message>
        <source>The newest, up to %1</source>
        <translation>最新的事件，最多 %1 个</translation>
    </message>
    <message>
        <source>No steps or operators so far</source>
        <translation>尚无迭代步或算子</translation>
    </message>
    <message>
        <source>Nothing arrived</source>
        <translation>未收到任何数据</translation>
    </message>
    <message>
        <source>Waiting for data</source>
        <translation>正在等待数据</translation>
    </message>
    <message>
        <source>Dropped data</source>
        <translation>丢失的数据</translation>
    </message>
    <message>
        <source>Overhead</source>
        <translation>开销</translation>
    </message>
    <message>
        <source>Of profiling, since attaching</source>
        <translation>附加以来的剖析开销</translation>
    </message>
</context>
<context>
    <name>oplens::MainWindow</name>
    <message>
        <source>Open profiles</source>
        <translation>已打开的性能数据</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Open File…</source>
        <translation>打开文件(&amp;O)…</translation>
    </message>
    <message>
        <source>Open a trace, an archive or a saved view</source>
        <translation>打开 Trace、压缩包或已保存的视图</translation>
    </message>
    <message>
        <source>Open &amp;Folder…</source>
        <translation>打开文件夹(&amp;F)…</translation>
    </message>
    <message>
        <source>Open a profile&apos;s folder</source>
        <translation>打开性能数据文件夹</translation>
    </message>
    <message>
        <source>Open Re&amp;mote…</source>
        <translation>打开远程数据(&amp;M)…</translation>
    </message>
    <message>
        <source>Open over ssh</source>
        <translation>通过 ssh 打开</translation>
    </message>
    <message>
        <source>A folder or file on another machine, as host:path</source>
        <translation>另一台机器上的文件夹或文件，格式为 host:path</translation>
    </message>
    <message>
        <source>Open &amp;Recent</source>
        <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
        <source>Open the &amp;Demo</source>
        <translation>打开演示(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Save View…</source>
        <translation>保存视图(&amp;S)…</translation>
    </message>
    <message>
        <source>&amp;Apply Saved View…</source>
        <translation>应用已保存的视图(&amp;A)…</translation>
    </message>
    <message>
        <source>Re&amp;load</source>
        <translation>重新加载(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Close Tab</source>
        <translation>关闭标签页(&amp;C)</translation>
    </message>
    <message>
        <source>Se&amp;ttings…</source>
        <translation>设置(&amp;T)…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>Com&amp;pare</source>
        <translation>对比(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Command Palette…</source>
        <translation>命令面板(&amp;C)…</translation>
    </message>
    <message>
        <source>&amp;Whole Run</source>
        <translation>整个运行(&amp;W)</translation>
    </message>
    <message>
        <source>&amp;Search</source>
        <translation>搜索(&amp;S)</translation>
    </message>
    <message>
        <source>View A&amp;bove</source>
        <translation>上一个视图(&amp;B)</translation>
    </message>
    <message>
        <source>View Be&amp;low</source>
        <translation>下一个视图(&amp;L)</translation>
    </message>
    <message>
        <source>Previous Tab</source>
        <translation>上一个标签页</translation>
    </message>
    <message>
        <source>Next Tab</source>
        <translation>下一个标签页</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>主题(&amp;T)</translation>
    </message>
    <message>
        <source>Follow the &amp;System</source>
        <translation>跟随系统(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Light</source>
        <translation>浅色(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Dark</source>
        <translation>深色(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>Show the &amp;Log</source>
        <translation>显示日志(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;About Oplens</source>
        <translation>关于 Oplens(&amp;A)</translation>
    </message>
    <message>
        <source>About Oplens</source>
        <translation>关于 Oplens</translation>
    </message>
    <message>
        <source>Oplens %1
A profile viewer for machine-learning jobs.

Built with Qt %2 and Qt Charts, which is under the GNU GPL version 3.</source>
        <translation>Oplens %1
机器学习作业的性能数据查看器。

基于 Qt %2 和 Qt Charts 构建，后者采用 GNU GPL 第 3 版许可。</translation>
    </message>
    <message>
        <source>Close tab</source>
        <translation>关闭标签页</translation>
    </message>
    <message>
        <source>Save the view</source>
        <translation>保存视图</translation>
    </message>
    <message>
        <source>Saved views (*%1)</source>
        <translation>已保存的视图 (*%1)</translation>
    </message>
    <message>
        <source>Apply a saved view to this profile</source>
        <translation>将已保存的视图应用于此性能数据</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>An export is still running. Cancel it and quit?</source>
        <translation>导出仍在进行。是否取消导出并退出？</translation>
    </message>
    <message>
        <source>Bac&amp;k</source>
        <translation>后退(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;Forward</source>
        <translation>前进(&amp;F)</translation>
    </message>
    <message>
        <source>Ot&amp;her Demos</source>
        <translation>其他演示(&amp;H)</translation>
    </message>
    <message>
        <source>The Simulated GPU Job, &amp;Fixed and Compared</source>
        <translation>模拟的 GPU 作业：修复后对比(&amp;F)</translation>
    </message>
    <message>
        <source>A &amp;Recording on a CPU</source>
        <translation>CPU 上的真实记录(&amp;R)</translation>
    </message>
</context>
<context>
    <name>oplens::MemoryCard</name>
    <message>
        <source>Show memory</source>
        <translation>显示内存</translation>
    </message>
    <message>
        <source>Rank %1: %2</source>
        <translation>Rank %1：%2</translation>
    </message>
    <message>
        <source>Memory over time on rank %1</source>
        <translation>Rank %1 的内存随时间变化</translation>
    </message>
</context>
<context>
    <name>oplens::MemoryChanges</name>
    <message>
        <source>Source lines</source>
        <translation>源代码行</translation>
    </message>
    <message>
        <source>Functions</source>
        <translation>函数</translation>
    </message>
    <message>
        <source>Categories</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Largest changes at the peak</source>
        <translation>峰值处的最大变化</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>This run</source>
        <translation>本次运行</translation>
    </message>
    <message>
        <source>These runs cannot be compared</source>
        <translation>无法对比这两次运行</translation>
    </message>
</context>
<context>
    <name>oplens::MemoryFlame</name>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Blocks: %1</source>
        <translation>块数：%1</translation>
    </message>
</context>
<context>
    <name>oplens::MemoryRanksPage</name>
    <message>
        <source>Peak by rank and device</source>
        <translation>各 Rank 和设备的峰值</translation>
    </message>
    <message>
        <source>Peaks</source>
        <translation>峰值</translation>
    </message>
    <message>
        <source>No allocations</source>
        <translation>没有内存分配</translation>
    </message>
    <message>
        <source>Double-click one to see its history.</source>
        <translation>双击可查看其历史。</translation>
    </message>
</context>
<context>
    <name>oplens::MemoryView</name>
    <message>
        <source>In order of execution</source>
        <translation>按执行顺序</translation>
    </message>
    <message>
        <source>Over time</source>
        <translation>按时间</translation>
    </message>
    <message>
        <source>Snapshot</source>
        <translation>快照</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rank</translation>
    </message>
</context>
<context>
    <name>oplens::ModulesView</name>
    <message>
        <source>Forward</source>
        <translation>前向</translation>
    </message>
    <message>
        <source>Backward</source>
        <translation>反向</translation>
    </message>
    <message>
        <source>Other phases</source>
        <translation>其他阶段</translation>
    </message>
    <message>
        <source>Modules</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Annotations</source>
        <translation>标注</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>The costliest parts</source>
        <translation>耗时最多的部分</translation>
    </message>
    <message>
        <source>Operators of the selection</source>
        <translation>所选部分的算子</translation>
    </message>
    <message>
        <source>Not recorded</source>
        <translation>未记录</translation>
    </message>
    <message>
        <source>%1 by part</source>
        <translation>各部分的%1</translation>
    </message>
    <message>
        <source>%1 inside %2</source>
        <translation>%2 内的%1</translation>
    </message>
    <message>
        <source>%1 takes %2 of the whole.</source>
        <translation>%1 占整体的 %2。</translation>
    </message>
    <message>
        <source>Click a bar to look inside.</source>
        <translation>单击条形可查看其内部。</translation>
    </message>
    <message>
        <source>All operators</source>
        <translation>所有算子</translation>
    </message>
    <message>
        <source>Operators in %1</source>
        <translation>%1 中的算子</translation>
    </message>
    <message>
        <source>Most of the time is in operators that %1 calls itself.</source>
        <translation>大部分时间在 %1 直接调用的算子中。</translation>
    </message>
</context>
<context>
    <name>oplens::MomentPanel</name>
    <message>
        <source>Leaks</source>
        <translation>泄漏</translation>
    </message>
    <message>
        <source>These source lines hold more memory at the end of every step than at the end of the one before.</source>
        <translation>这些代码行占用的内存在每一步结束时都比上一步多。</translation>
    </message>
    <message>
        <source>Failed requests</source>
        <translation>失败的请求</translation>
    </message>
    <message>
        <source>Memory by step</source>
        <translation>各迭代步的内存</translation>
    </message>
    <message>
        <source>Annotations</source>
        <translation>标注</translation>
    </message>
    <message numerus="yes">
        <source>Of %1 in %n segment(s), %2 is unused, and the largest gap is %3.</source>
        <translation>
            <numerusform>%n 个段共 %1，其中 %2 未使用，最大空隙为 %3。</numerusform>
        </translation>
    </message>
    <message>
        <source>That is %1 fragmentation, and empty_cache() would give back %2.</source>
        <translation>碎片率为 %1，empty_cache() 可归还 %2。</translation>
    </message>
    <message>
        <source>Private pools hold %1, of which %2 is unused.</source>
        <translation>私有内存池占用 %1，其中 %2 未使用。</translation>
    </message>
    <message>
        <source>Source lines</source>
        <translation>源代码行</translation>
    </message>
    <message>
        <source>Categories</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>块</translation>
    </message>
    <message>
        <source>Flame graph</source>
        <translation>火焰图</translation>
    </message>
    <message>
        <source>Segments</source>
        <translation>内存段</translation>
    </message>
    <message>
        <source>Failures</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>迭代步</translation>
    </message>
    <message>
        <source>Live blocks</source>
        <translation>存活的内存块</translation>
    </message>
    <message>
        <source>No allocations</source>
        <translation>没有内存分配</translation>
    </message>
    <message>
        <source>At the end</source>
        <translation>结束时</translation>
    </message>
    <message>
        <source>At the peak</source>
        <translation>峰值时</translation>
    </message>
    <message>
        <source>When the request failed</source>
        <translation>请求失败时</translation>
    </message>
    <message>
        <source>At the start</source>
        <translation>开始时</translation>
    </message>
    <message>
        <source>At %1</source>
        <translation>位于 %1</translation>
    </message>
    <message>
        <source>At entry %1</source>
        <translation>条目 %1 处</translation>
    </message>
    <message numerus="yes">
        <source>%1: %2 in %n allocation(s)</source>
        <translation>
            <numerusform>%1：%n 次分配共 %2</numerusform>
        </translation>
    </message>
    <message>
        <source>Categories are guessed from the stacks.</source>
        <translation>类别是根据调用栈推测的。</translation>
    </message>
</context>
<context>
    <name>oplens::NodeDetails</name>
    <message>
        <source>Inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Used by</source>
        <translation>使用方</translation>
    </message>
    <message>
        <source>Attributes</source>
        <translation>属性</translation>
    </message>
    <message>
        <source>No operator selected</source>
        <translation>未选择算子</translation>
    </message>
    <message>
        <source>Select one to see its inputs and attributes.</source>
        <translation>选择一个算子可查看其输入和属性。</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>通信组</translation>
    </message>
</context>
<context>
    <name>oplens::OperatorDetails</name>
    <message>
        <source>Durations of the calls</source>
        <translation>各次调用的时长</translation>
    </message>
    <message>
        <source>Slowest call</source>
        <translation>最慢的调用</translation>
    </message>
    <message>
        <source>Next call</source>
        <translation>下一次调用</translation>
    </message>
    <message>
        <source>Show the slowest call on the timeline</source>
        <translation>在时间线上显示最慢的调用</translation>
    </message>
    <message>
        <source>Show the calls on the timeline, one after another</source>
        <translation>在时间线上逐个显示调用</translation>
    </message>
    <message>
        <source>Fused from</source>
        <translation>融合自</translation>
    </message>
    <message>
        <source>No row selected</source>
        <translation>未选择行</translation>
    </message>
    <message>
        <source>Select a row to see its calls and shapes.</source>
        <translation>选择一行可查看其调用和形状。</translation>
    </message>
    <message>
        <source>Device time of the calls</source>
        <translation>各次调用的设备耗时</translation>
    </message>
    <message>
        <source>Show on the timeline</source>
        <translation>在时间线上显示</translation>
    </message>
    <message>
        <source>Input shapes</source>
        <translation>输入形状</translation>
    </message>
    <message>
        <source>Costliest operators</source>
        <translation>耗时最多的算子</translation>
    </message>
</context>
<context>
    <name>oplens::OperatorsView</name>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Input shape</source>
        <translation>输入形状</translation>
    </message>
    <message>
        <source>Side</source>
        <translation>执行侧</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Annotation</source>
        <translation>标注</translation>
    </message>
    <message>
        <source>Source line</source>
        <translation>源代码行</translation>
    </message>
    <message>
        <source>Phase</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Provider</source>
        <translation>执行后端</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>核函数</translation>
    </message>
    <message>
        <source>All slices</source>
        <translation>所有片段</translation>
    </message>
    <message>
        <source>Scopes</source>
        <translation>作用域</translation>
    </message>
    <message>
        <source>FLOPs</source>
        <translation>FLOPs</translation>
    </message>
    <message>
        <source>Dynamic shapes</source>
        <translation>动态形状</translation>
    </message>
    <message>
        <source>All sides</source>
        <translation>所有执行侧</translation>
    </message>
    <message>
        <source>AI Core</source>
        <translation>AI Core</translation>
    </message>
    <message>
        <source>AI CPU</source>
        <translation>AI CPU</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Classes and launches</source>
        <translation>类别与下发</translation>
    </message>
    <message>
        <source>The largest rows</source>
        <translation>数值最大的行</translation>
    </message>
    <message>
        <source>Group by</source>
        <translation>分组依据</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Not available</source>
        <translation>不可用</translation>
    </message>
    <message>
        <source>%1 of each call</source>
        <translation>每次调用的%1</translation>
    </message>
    <message>
        <source>Top kernels by %1</source>
        <translation>%1最多的核函数</translation>
    </message>
    <message>
        <source>Top slices by %1</source>
        <translation>%1最多的片段</translation>
    </message>
    <message>
        <source>Top operator types by %1</source>
        <translation>%1最多的算子类型</translation>
    </message>
    <message>
        <source>Top operators by %1</source>
        <translation>%1最多的算子</translation>
    </message>
    <message>
        <source>Top groups of operators by %1</source>
        <translation>%1最多的算子分组</translation>
    </message>
    <message>
        <source>%1 of the device time belongs to no operator, so look at the kernels instead. That happens when graphs are replayed, and with collectives that the runtime starts.</source>
        <translation>%1 的设备耗时没有对应的算子，因此查看核函数更有参考价值。图重放以及由运行时发起的集合通信会出现这种情况。</translation>
    </message>
    <message>
        <source>No time was recorded for %1 in this scope.</source>
        <translation>此范围内未记录 %1 的耗时。</translation>
    </message>
    <message>
        <source>Show on the timeline</source>
        <translation>在时间线上显示</translation>
    </message>
    <message>
        <source>Show the kernels</source>
        <translation>显示核函数</translation>
    </message>
    <message>
        <source>Show its operators</source>
        <translation>显示其算子</translation>
    </message>
    <message>
        <source>Show its calls</source>
        <translation>显示其调用</translation>
    </message>
</context>
<context>
    <name>oplens::OverviewView</name>
    <message>
        <source>Set batch size</source>
        <translation>设置批大小</translation>
    </message>
    <message>
        <source>This run</source>
        <translation>本次运行</translation>
    </message>
    <message>
        <source>Steps by phase</source>
        <translation>各迭代步的阶段耗时</translation>
    </message>
    <message>
        <source>All steps</source>
        <translation>所有迭代步</translation>
    </message>
    <message>
        <source>Choose a range as the step…</source>
        <translation>选择区间作为迭代步…</translation>
    </message>
    <message>
        <source>Top operators</source>
        <translation>耗时最多的算子</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>No steps</source>
        <translation>没有迭代步</translation>
    </message>
    <message>
        <source>Ranks found</source>
        <translation>找到的 Rank</translation>
    </message>
    <message>
        <source>No operators</source>
        <translation>没有算子</translation>
    </message>
    <message>
        <source>Nothing matches the current scope and search.</source>
        <translation>没有与当前范围和搜索匹配的内容。</translation>
    </message>
    <message>
        <source>Top operator</source>
        <translation>耗时最多的算子</translation>
    </message>
    <message>
        <source>None in this scope</source>
        <translation>此范围内没有</translation>
    </message>
    <message>
        <source>Top operators by %1</source>
        <translation>%1最多的算子</translation>
    </message>
    <message>
        <source>Top kernels by %1</source>
        <translation>%1最多的核函数</translation>
    </message>
    <message>
        <source>Top slices by %1</source>
        <translation>%1最多的片段</translation>
    </message>
    <message>
        <source>Top kernel</source>
        <translation>耗时最多的核函数</translation>
    </message>
    <message>
        <source>Top slice</source>
        <translation>耗时最多的片段</translation>
    </message>
    <message>
        <source>Step time</source>
        <translation>单步耗时</translation>
    </message>
    <message>
        <source>One step</source>
        <translation>仅一步</translation>
    </message>
    <message numerus="yes">
        <source>Median of %n step(s)</source>
        <translation>
            <numerusform>%n 步的中位数</numerusform>
        </translation>
    </message>
    <message>
        <source>Throughput</source>
        <translation>吞吐量</translation>
    </message>
    <message>
        <source>Samples a second, in batches of %1</source>
        <translation>每秒样本数，批大小为 %1</translation>
    </message>
    <message>
        <source>Iterations a second</source>
        <translation>每秒迭代次数</translation>
    </message>
    <message>
        <source>Steps a second</source>
        <translation>每秒步数</translation>
    </message>
    <message>
        <source>Recorded time</source>
        <translation>记录时长</translation>
    </message>
    <message>
        <source>Only totals were recorded</source>
        <translation>仅记录了汇总值</translation>
    </message>
    <message>
        <source>From the first to the last event</source>
        <translation>从第一个事件到最后一个事件</translation>
    </message>
    <message>
        <source>Needs steps</source>
        <translation>需要迭代步</translation>
    </message>
    <message>
        <source>Device busy</source>
        <translation>设备忙碌</translation>
    </message>
    <message>
        <source>Timed events</source>
        <translation>计时事件</translation>
    </message>
    <message>
        <source>None of them is device work</source>
        <translation>其中没有设备任务</translation>
    </message>
    <message>
        <source>Needs single calls</source>
        <translation>需要单次调用数据</translation>
    </message>
    <message>
        <source>No times were recorded</source>
        <translation>没有记录耗时</translation>
    </message>
    <message>
        <source>This profile has neither steps nor operators.</source>
        <translation>此性能数据既没有迭代步，也没有算子。</translation>
    </message>
    <message>
        <source>Its data is in these views: %1.</source>
        <translation>已记录的内容见：%1。</translation>
    </message>
    <message>
        <source>Most device work belongs to no operator, so look at the kernels instead.</source>
        <translation>大部分设备任务没有对应的算子，因此查看核函数更有用。</translation>
    </message>
    <message>
        <source>The whole recording</source>
        <translation>整个记录</translation>
    </message>
    <message numerus="yes">
        <source>%1: median of %n step(s)</source>
        <translation>
            <numerusform>%1：%n 步的中位数</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Median of %n inferred step(s)</source>
        <translation>
            <numerusform>%n 个推断出的迭代步的中位数</numerusform>
        </translation>
    </message>
    <message>
        <source>This total covers all streams, inside and outside the steps.</source>
        <translation>这是所有流的总和，包括各步之内和之外的工作。</translation>
    </message>
    <message>
        <source>%1. %2</source>
        <translation>%1。%2</translation>
    </message>
    <message>
        <source>Where the time goes</source>
        <translation>时间去向</translation>
    </message>
    <message>
        <source>Tokens a second, in %1 steps</source>
        <translation>每秒 token 数（%1 步）</translation>
    </message>
</context>
<context>
    <name>oplens::PictureDialog</name>
    <message>
        <source>As the &amp;content needs</source>
        <translation>随内容而定(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Dark colours</source>
        <translation>深色配色(&amp;D)</translation>
    </message>
    <message>
        <source>Export a picture</source>
        <translation>导出图片</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>&amp;Width</source>
        <translation>宽度(&amp;W)</translation>
    </message>
    <message>
        <source>&amp;Height</source>
        <translation>高度(&amp;H)</translation>
    </message>
    <message>
        <source>Sca&amp;le</source>
        <translation>缩放(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Save…</source>
        <translation>保存(&amp;S)…</translation>
    </message>
    <message>
        <source>Co&amp;py</source>
        <translation>复制(&amp;P)</translation>
    </message>
    <message>
        <source>%1 × %2 pixels</source>
        <translation>%1 × %2 像素</translation>
    </message>
    <message>
        <source>Vectors with real text, sharp at any size</source>
        <translation>含真实文本的矢量图，任意尺寸下都清晰</translation>
    </message>
</context>
<context>
    <name>oplens::PipelineChart</name>
    <message>
        <source>The flow of data</source>
        <translation>数据流向</translation>
    </message>
    <message>
        <source>Mean use of the queue that the operator fills</source>
        <translation>算子输出队列的平均使用率</translation>
    </message>
    <message>
        <source>Bottleneck</source>
        <translation>瓶颈</translation>
    </message>
    <message>
        <source>%1 workers</source>
        <translation>%1 个 Worker</translation>
    </message>
    <message>
        <source>One worker</source>
        <translation>1 个 Worker</translation>
    </message>
    <message>
        <source>Bottleneck · %1</source>
        <translation>瓶颈 · %1</translation>
    </message>
    <message>
        <source>No queue</source>
        <translation>没有队列</translation>
    </message>
    <message>
        <source>Queue %1 full</source>
        <translation>队列使用率 %1</translation>
    </message>
</context>
<context>
    <name>oplens::PipelinePage</name>
    <message>
        <source>In the queue</source>
        <translation>队列中</translation>
    </message>
    <message>
        <source>Capacity</source>
        <translation>容量</translation>
    </message>
    <message>
        <source>A slow operator empties the queues after it, and lets those before it fill up.</source>
        <translation>慢算子会使其后的队列变空，使其前的队列积满。</translation>
    </message>
    <message>
        <source>No operator holds the pipeline back.</source>
        <translation>没有算子拖慢流水线。</translation>
    </message>
    <message>
        <source>%1 holds the pipeline back: its queue is only %2 full.</source>
        <translation>%1 拖慢了流水线：其队列使用率仅为 %2。</translation>
    </message>
    <message>
        <source>Also slow: %1.</source>
        <translation>同样较慢：%1。</translation>
    </message>
    <message>
        <source>Operators of the input pipeline</source>
        <translation>数据流水线的算子</translation>
    </message>
    <message>
        <source>Queue over time</source>
        <translation>队列随时间的变化</translation>
    </message>
    <message>
        <source>No input pipeline</source>
        <translation>没有数据流水线</translation>
    </message>
    <message>
        <source>Its file lists no operators.</source>
        <translation>其文件中未列出任何算子。</translation>
    </message>
    <message>
        <source>Queue of %1 over time</source>
        <translation>%1 的队列随时间的变化</translation>
    </message>
    <message>
        <source>No queue</source>
        <translation>没有队列</translation>
    </message>
    <message>
        <source>No sizes were recorded for this operator.</source>
        <translation>未记录此算子的队列长度。</translation>
    </message>
</context>
<context>
    <name>oplens::PresetList</name>
    <message>
        <source>Another GPU</source>
        <translation>另一种 GPU</translation>
    </message>
    <message>
        <source>No wait for input</source>
        <translation>不等待输入</translation>
    </message>
    <message>
        <source>No synchronisation</source>
        <translation>没有同步</translation>
    </message>
    <message>
        <source>Graphs in place of launches</source>
        <translation>用图代替逐个下发</translation>
    </message>
    <message>
        <source>Communication hidden</source>
        <translation>通信被掩盖</translation>
    </message>
    <message>
        <source>Twice the bandwidth</source>
        <translation>带宽加倍</translation>
    </message>
    <message>
        <source>No straggler</source>
        <translation>没有慢节点</translation>
    </message>
    <message>
        <source>Each kernel at its roof</source>
        <translation>每个核函数达到性能上限</translation>
    </message>
    <message>
        <source>Another &amp;GPU</source>
        <translation>另一种 GPU(&amp;G)</translation>
    </message>
    <message>
        <source>As recorded</source>
        <translation>与记录相同</translation>
    </message>
    <message>
        <source>gains %1</source>
        <translation>收益 %1</translation>
    </message>
    <message>
        <source>no gain</source>
        <translation>无收益</translation>
    </message>
    <message>
        <source>not known</source>
        <translation>未知</translation>
    </message>
</context>
<context>
    <name>oplens::ProfileTab</name>
    <message>
        <source>It is on another machine: %1.</source>
        <translation>它位于另一台机器上：%1。</translation>
    </message>
    <message>
        <source>%1 is a view of a profile that cannot be opened. %2 Open the profile first, and then use File &gt; Apply Saved View.</source>
        <translation>%1 是某份性能数据的视图，但该性能数据无法打开。%2 请先打开性能数据，再使用“文件 &gt; 应用已保存的视图”。</translation>
    </message>
    <message>
        <source>Live</source>
        <translation>实时</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>运行</translation>
    </message>
    <message numerus="yes">
        <source>%1 · %n rank(s) · %2</source>
        <translation>
            <numerusform>%1 · %n 个 Rank · %2</numerusform>
        </translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message numerus="yes">
        <source>%n run(s) found</source>
        <translation>
            <numerusform>找到 %n 次运行</numerusform>
        </translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Rank %1 · %2</source>
        <translation>Rank %1 · %2</translation>
    </message>
    <message>
        <source>Copy and open</source>
        <translation>复制并打开</translation>
    </message>
    <message>
        <source>Select all</source>
        <translation>全选</translation>
    </message>
    <message>
        <source>Choose the ranks to open</source>
        <translation>选择要打开的 Rank</translation>
    </message>
    <message>
        <source>Each is copied to this machine when you first look at it.</source>
        <translation>每个 Rank 会在首次查看时复制到本机。</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Connecting</source>
        <translation>正在连接</translation>
    </message>
    <message>
        <source>Opening the profile</source>
        <translation>正在打开性能数据</translation>
    </message>
    <message>
        <source>This cannot be watched</source>
        <translation>无法实时查看</translation>
    </message>
    <message>
        <source>This profile cannot be opened</source>
        <translation>无法打开此性能数据</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Close tab</source>
        <translation>关闭标签页</translation>
    </message>
    <message>
        <source>Export and open</source>
        <translation>导出并打开</translation>
    </message>
    <message>
        <source>Only Nsight Systems can read this report</source>
        <translation>只有 Nsight Systems 能读取此报告</translation>
    </message>
    <message>
        <source>Oplens can run your nsys to export it into the cache, and then open the export. A large report takes a few minutes, the first time only.</source>
        <translation>Oplens 可以让你的 nsys 把它导出到缓存，再打开导出结果。大的报告需要几分钟，只需一次。</translation>
    </message>
</context>
<context>
    <name>oplens::QueryView</name>
    <message>
        <source>All ranks</source>
        <translation>所有 Rank</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>No queries yet</source>
        <translation>还没有查询</translation>
    </message>
    <message>
        <source>Clear History</source>
        <translation>清除历史</translation>
    </message>
    <message>
        <source>Running…</source>
        <translation>正在运行…</translation>
    </message>
    <message>
        <source>Took %1 · Ctrl+Enter runs, Ctrl+Space completes</source>
        <translation>耗时 %1 · Ctrl+Enter 运行，Ctrl+Space 补全</translation>
    </message>
    <message>
        <source>No result</source>
        <translation>没有结果</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>Narrow the query with WHERE or LIMIT, and run it again.</source>
        <translation>用 WHERE 或 LIMIT 缩小查询范围，然后重新运行。</translation>
    </message>
</context>
<context>
    <name>oplens::QueuesPage</name>
    <message>
        <source>On the host</source>
        <translation>主机侧</translation>
    </message>
    <message>
        <source>On the device</source>
        <translation>设备侧</translation>
    </message>
    <message>
        <source>Get from the pipeline</source>
        <translation>从流水线取数据</translation>
    </message>
    <message>
        <source>Push to the device</source>
        <translation>推送到设备</translation>
    </message>
    <message>
        <source>Device wait</source>
        <translation>设备等待</translation>
    </message>
    <message>
        <source>The host&apos;s queue is often empty, so the input pipeline is too slow.</source>
        <translation>主机队列经常为空，说明流水线太慢。</translation>
    </message>
    <message>
        <source>The device&apos;s queue runs empty, but there is no sign that the pipeline is slow.</source>
        <translation>设备队列会变空，但没有迹象表明流水线慢。</translation>
    </message>
    <message>
        <source>The input keeps up with the device.</source>
        <translation>数据供给跟得上设备。</translation>
    </message>
    <message>
        <source>Batches ready at each step</source>
        <translation>每步就绪的批次</translation>
    </message>
    <message>
        <source>Time to feed each step</source>
        <translation>每步供给数据的耗时</translation>
    </message>
    <message>
        <source>Batches</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>No batches</source>
        <translation>没有批次</translation>
    </message>
    <message>
        <source>At 0, the next step has to wait.</source>
        <translation>为 0 时，下一步必须等待。</translation>
    </message>
    <message>
        <source>If getting a batch takes long, the pipeline is slow. If pushing it takes long, the transfer is slow or the device&apos;s queue is full.</source>
        <translation>取数据耗时长说明流水线慢。推送耗时长说明传输慢，或设备队列已满。</translation>
    </message>
    <message>
        <source>How long the device took to get each batch.</source>
        <translation>设备获取每个批次的耗时。</translation>
    </message>
    <message>
        <source>Device&apos;s queue empty</source>
        <translation>设备队列为空</translation>
    </message>
    <message>
        <source>Host&apos;s queue empty</source>
        <translation>主机队列为空</translation>
    </message>
    <message>
        <source>%1 of %2 batches</source>
        <translation>%2 个批次中的 %1 个</translation>
    </message>
    <message>
        <source>Get and push</source>
        <translation>取数据与推送</translation>
    </message>
    <message>
        <source>Mean of a batch</source>
        <translation>每批次均值</translation>
    </message>
    <message>
        <source>Get %1 · push %2</source>
        <translation>取数据 %1 · 推送 %2</translation>
    </message>
    <message>
        <source>The profile has this batch, but not the times of step %1.</source>
        <translation>性能数据中有此批次，但没有第 %1 步的时间。</translation>
    </message>
    <message>
        <source>The device&apos;s queue runs empty. The host&apos;s queue was not recorded, so the cause is unknown.</source>
        <translation>设备队列会变空。主机队列未被记录，因此原因不明。</translation>
    </message>
</context>
<context>
    <name>oplens::RankComparison</name>
    <message>
        <source>Stage</source>
        <translation>Stage</translation>
    </message>
    <message>
        <source>Ranks side by side</source>
        <translation>各 Rank 对比</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>No ranks to compare</source>
        <translation>没有可对比的 Rank</translation>
    </message>
    <message>
        <source>All stages</source>
        <translation>所有 Stage</translation>
    </message>
    <message>
        <source>Stage %1</source>
        <translation>Stage %1</translation>
    </message>
    <message>
        <source>Every figure of this section is zero or unknown.</source>
        <translation>此部分的所有数值均为零或未知。</translation>
    </message>
    <message>
        <source>%1, by rank of stage %2</source>
        <translation>%1（Stage %2 的各 Rank）</translation>
    </message>
    <message>
        <source>%1, by rank</source>
        <translation>%1（各 Rank）</translation>
    </message>
</context>
<context>
    <name>oplens::RankTransfersPage</name>
    <message>
        <source>Collectives</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>Collectives of rank %1</source>
        <translation>Rank %1 的集合通信</translation>
    </message>
    <message>
        <source>No collectives</source>
        <translation>没有集合通信</translation>
    </message>
    <message>
        <source>No single collective calls were recorded.</source>
        <translation>未记录单次集合通信。</translation>
    </message>
</context>
<context>
    <name>oplens::ResultPanel</name>
    <message>
        <source>Show on the timeline</source>
        <translation>在时间线上显示</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Column to chart</source>
        <translation>要绘制的列</translation>
    </message>
    <message>
        <source>Chart of the result</source>
        <translation>结果图表</translation>
    </message>
    <message>
        <source>1 row.</source>
        <translation>1 行。</translation>
    </message>
    <message>
        <source>%1 rows.</source>
        <translation>%1 行。</translation>
    </message>
    <message>
        <source>%1 of the first %2 rows</source>
        <translation>前 %2 行的 %1</translation>
    </message>
    <message>
        <source>%1 of each row</source>
        <translation>每一行的 %1</translation>
    </message>
    <message>
        <source>Select a row that has a slice, start_ns, step or name.</source>
        <translation>请选择含有 slice、start_ns、step 或 name 的行。</translation>
    </message>
    <message>
        <source>Select a row that has a rank, and a slice, start_ns, step or name.</source>
        <translation>请选择含有 rank，以及 slice、start_ns、step 或 name 的行。</translation>
    </message>
</context>
<context>
    <name>oplens::RooflineChart</name>
    <message>
        <source>FLOP/s</source>
        <translation>FLOP/s</translation>
    </message>
    <message>
        <source>FLOPs for each byte moved</source>
        <translation>每字节访存的 FLOPs</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>Attention</source>
        <translation>注意力</translation>
    </message>
    <message>
        <source>Convolution</source>
        <translation>卷积</translation>
    </message>
    <message>
        <source>Matrix product</source>
        <translation>矩阵乘</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>Roofline</translation>
    </message>
    <message>
        <source>Memory  %1</source>
        <translation>内存  %1</translation>
    </message>
    <message>
        <source>The %1 that take longest</source>
        <translation>耗时最长的 %1 个</translation>
    </message>
</context>
<context>
    <name>oplens::RooflineView</name>
    <message>
        <source>The median step reaches %1.</source>
        <translation>中位迭代步达到 %1。</translation>
    </message>
    <message>
        <source>The median step reaches %1, which is %2 of the peak.</source>
        <translation>中位迭代步达到 %1，为峰值的 %2。</translation>
    </message>
    <message>
        <source>%1 could save the most time: %2. It runs at %3 of its roof, the best rate that the device allows.</source>
        <translation>%1 可节省的时间最多：%2。它目前只达到设备性能上限的 %3。</translation>
    </message>
    <message>
        <source>The roofs are the peak rates of the %1, whose memory bandwidth is %2.</source>
        <translation>性能上限取自 %1 的峰值，其内存带宽为 %2。</translation>
    </message>
    <message>
        <source>Device model</source>
        <translation>设备型号</translation>
    </message>
    <message>
        <source>Operators against the roof</source>
        <translation>算子与性能上限</translation>
    </message>
    <message>
        <source>Edit peaks…</source>
        <translation>编辑峰值…</translation>
    </message>
    <message>
        <source>No roofline</source>
        <translation>没有 Roofline</translation>
    </message>
    <message>
        <source>A larger dot took more time.</source>
        <translation>点越大，耗时越多。</translation>
    </message>
    <message>
        <source>The recorded device</source>
        <translation>记录的设备</translation>
    </message>
    <message>
        <source>Device peaks</source>
        <translation>设备峰值</translation>
    </message>
    <message>
        <source>Peaks are in TFLOP/s, without sparsity. A row applies if the recorded device name contains the model&apos;s name, or else matches its regular expression. Rows that you add or change come first.</source>
        <translation>峰值单位为 TFLOP/s，不含稀疏加速。记录的设备名称中含有某型号的名称，或与其正则表达式匹配时，即采用该型号。添加或修改过的行优先。</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>型号</translation>
    </message>
    <message>
        <source>GB/s</source>
        <translation>GB/s</translation>
    </message>
    <message>
        <source>Expression</source>
        <translation>表达式</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>来源</translation>
    </message>
</context>
<context>
    <name>oplens::SchemaList</name>
    <message>
        <source>Find a table or column</source>
        <translation>查找表或列</translation>
    </message>
    <message>
        <source>Tables and columns</source>
        <translation>表和列</translation>
    </message>
    <message>
        <source>Double-click to see its rows.</source>
        <translation>双击查看其中的行。</translation>
    </message>
    <message>
        <source>Grouped otherwise: %1</source>
        <translation>其他分组方式：%1</translation>
    </message>
</context>
<context>
    <name>oplens::ScopeBar</name>
    <message>
        <source>All steps</source>
        <translation>所有迭代步</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Choose steps</source>
        <translation>选择迭代步</translation>
    </message>
    <message>
        <source>Search names</source>
        <translation>搜索名称</translation>
    </message>
    <message>
        <source>Clear the search</source>
        <translation>清除搜索</translation>
    </message>
    <message>
        <source>Search with a regular expression</source>
        <translation>使用正则表达式搜索</translation>
    </message>
    <message>
        <source>Not a regular expression: %1</source>
        <translation>不是有效的正则表达式：%1</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>第 %1 步</translation>
    </message>
    <message>
        <source>Steps %1–%2</source>
        <translation>第 %1–%2 步</translation>
    </message>
    <message>
        <source>Every view is narrowed to this. Click to see the whole run again.</source>
        <translation>所有视图均已限定于此。单击可恢复查看整个运行。</translation>
    </message>
    <message>
        <source>Remove %1 from the scope</source>
        <translation>从范围中移除 %1</translation>
    </message>
    <message>
        <source>First step</source>
        <translation>起始步</translation>
    </message>
    <message>
        <source>Last step</source>
        <translation>结束步</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>迭代步</translation>
    </message>
    <message>
        <source>to</source>
        <translation>至</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>后退</translation>
    </message>
    <message>
        <source>Forward</source>
        <translation>前进</translation>
    </message>
</context>
<context>
    <name>oplens::ScopeBrowser</name>
    <message>
        <source>The largest parts of the scope</source>
        <translation>作用域中最大的部分</translation>
    </message>
    <message>
        <source>Scopes</source>
        <translation>作用域</translation>
    </message>
    <message>
        <source>Expand all</source>
        <translation>全部展开</translation>
    </message>
    <message>
        <source>Collapse all</source>
        <translation>全部折叠</translation>
    </message>
    <message>
        <source>Not available</source>
        <translation>不可用</translation>
    </message>
    <message>
        <source>%1 by scope</source>
        <translation>%1（按作用域）</translation>
    </message>
    <message>
        <source>%1 inside %2</source>
        <translation>%2 内的%1</translation>
    </message>
    <message>
        <source>This scope accounts for %1, or %2 of the total.</source>
        <translation>此作用域共 %1，占总量的 %2。</translation>
    </message>
    <message>
        <source>The largest of its %1 parts is %2, with %3 of the total.</source>
        <translation>%1 个部分中最大的是 %2，占总量的 %3。</translation>
    </message>
</context>
<context>
    <name>oplens::SectionsDialog</name>
    <message>
        <source>Only the summary</source>
        <translation>仅摘要</translation>
    </message>
    <message>
        <source>Sections of the report</source>
        <translation>报告的章节</translation>
    </message>
    <message>
        <source>A report starts with the step time, the findings and your marks. The views that you tick here follow.</source>
        <translation>报告以单步耗时、诊断结果和你的标记开头，随后是在此勾选的视图。</translation>
    </message>
</context>
<context>
    <name>oplens::SegmentMap</name>
    <message>
        <source>Segments and blocks</source>
        <translation>内存段与块</translation>
    </message>
    <message>
        <source>Unused</source>
        <translation>未使用</translation>
    </message>
    <message>
        <source>Unused in private pools</source>
        <translation>私有内存池中未使用</translation>
    </message>
    <message>
        <source>The request: %1</source>
        <translation>请求：%1</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>In a segment of %1 at 0x%2, with %3 unused</source>
        <translation>位于 0x%2 处大小为 %1 的段中，该段有 %3 未使用</translation>
    </message>
    <message>
        <source>Stream</source>
        <translation>流</translation>
    </message>
    <message>
        <source>Private pool</source>
        <translation>私有内存池</translation>
    </message>
</context>
<context>
    <name>oplens::ServingView</name>
    <message>
        <source>Step time by batch size</source>
        <translation>单步耗时与批大小</translation>
    </message>
    <message>
        <source>Step time by context</source>
        <translation>单步耗时与上下文长度</translation>
    </message>
    <message>
        <source>Time between tokens</source>
        <translation>token 间隔</translation>
    </message>
    <message>
        <source>Kinds of step</source>
        <translation>迭代步的类别</translation>
    </message>
    <message>
        <source>No serving steps</source>
        <translation>没有推理服务的迭代步</translation>
    </message>
    <message>
        <source>The server has no request in this scope.</source>
        <translation>服务器在此范围内没有请求。</translation>
    </message>
    <message>
        <source>A %1 step takes %2.</source>
        <translation>一个 %1 步耗时 %2。</translation>
    </message>
    <message>
        <source>It has %1 requests and %2 tokens.</source>
        <translation>它有 %1 个请求和 %2 个 token。</translation>
    </message>
    <message>
        <source>Steps of this kind take %1 of the time.</source>
        <translation>这类迭代步占总时间的 %1。</translation>
    </message>
    <message>
        <source>%1 at %2 tokens in a step</source>
        <translation>每步 %2 个 token 时为 %1</translation>
    </message>
    <message>
        <source>%1 at %2 tokens for each request</source>
        <translation>每个请求 %2 个 token 时为 %1</translation>
    </message>
    <message>
        <source>A token costs</source>
        <translation>每个 token 的开销</translation>
    </message>
    <message>
        <source>%1 tokens a second</source>
        <translation>每秒 %1 个 token</translation>
    </message>
    <message>
        <source>The engine did not record token counts</source>
        <translation>引擎未记录 token 数</translation>
    </message>
    <message>
        <source>Sampling and scheduling</source>
        <translation>采样与调度</translation>
    </message>
    <message>
        <source>The device idles for %1 of it</source>
        <translation>其中设备空闲 %1</translation>
    </message>
    <message>
        <source>On the host</source>
        <translation>主机侧</translation>
    </message>
    <message>
        <source>Needs two steps in a row</source>
        <translation>需要连续两步</translation>
    </message>
    <message>
        <source>Padding</source>
        <translation>填充</translation>
    </message>
    <message>
        <source>No step runs in a graph</source>
        <translation>没有迭代步在图中运行</translation>
    </message>
    <message>
        <source>%1 of the steps run in graphs</source>
        <translation>%1 的步在图中运行</translation>
    </message>
    <message>
        <source>Needs the capture of the graphs</source>
        <translation>需要图的捕获记录</translation>
    </message>
    <message>
        <source>Bandwidth: %1 of the peak</source>
        <translation>带宽：峰值的 %1</translation>
    </message>
    <message>
        <source>Bandwidth</source>
        <translation>带宽</translation>
    </message>
    <message>
        <source>Known for %1 of the device time</source>
        <translation>仅涵盖 %1 的设备时间</translation>
    </message>
    <message>
        <source>Needs operators with shapes</source>
        <translation>需要带形状的算子</translation>
    </message>
    <message>
        <source>The device&apos;s peak is %1.</source>
        <translation>设备的峰值为 %1。</translation>
    </message>
    <message>
        <source>The device is unknown. Name it in the run settings to compare with its peak.</source>
        <translation>设备未知。在运行设置中指定设备，即可与其峰值对比。</translation>
    </message>
    <message>
        <source>Step time</source>
        <translation>单步耗时</translation>
    </message>
    <message>
        <source>These steps do not record this figure.</source>
        <translation>这些迭代步未记录此数值。</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1。</translation>
    </message>
    <message>
        <source>%1, and %2 at %3.</source>
        <translation>%1，%3 个时为 %2。</translation>
    </message>
    <message>
        <source>max</source>
        <translation>最大</translation>
    </message>
    <message>
        <source>p%1</source>
        <translation>p%1</translation>
    </message>
    <message>
        <source>Half of all tokens come within %1, and 99 % within %2.</source>
        <translation>一半的 token 在 %1 内到达，99 % 在 %2 内到达。</translation>
    </message>
</context>
<context>
    <name>oplens::SettingTable</name>
    <message>
        <source>&amp;Add a row</source>
        <translation>添加行(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Remove the row</source>
        <translation>删除行(&amp;R)</translation>
    </message>
    <message>
        <source>Each row needs a name of its own in the first column.</source>
        <translation>每行的第一列都需要一个不重复的名称。</translation>
    </message>
</context>
<context>
    <name>oplens::SettingsDialog</name>
    <message>
        <source>name=value, one on each line</source>
        <translation>name=value，每行一个</translation>
    </message>
    <message>
        <source>Follow the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Independent runs</source>
        <translation>相互独立的运行</translation>
    </message>
    <message>
        <source>One job</source>
        <translation>同一个作业</translation>
    </message>
    <message>
        <source>Normal</source>
        <translation>普通</translation>
    </message>
    <message>
        <source>Sink</source>
        <translation>下沉</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Application</source>
        <translation>应用程序</translation>
    </message>
    <message>
        <source>Run: %1</source>
        <translation>运行：%1</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Optimizer steps</source>
        <translation>优化器步</translation>
    </message>
    <message>
        <source>Batches of the data loader</source>
        <translation>数据加载器的批次</translation>
    </message>
    <message>
        <source>Repeated ranges</source>
        <translation>重复的区间</translation>
    </message>
    <message>
        <source>Calls of the top module</source>
        <translation>顶层模块的调用</translation>
    </message>
    <message>
        <source>Graph launches</source>
        <translation>图下发</translation>
    </message>
    <message>
        <source>Repeated operators</source>
        <translation>重复的算子</translation>
    </message>
    <message>
        <source>The whole recording as one step</source>
        <translation>整段记录作为一步</translation>
    </message>
    <message>
        <source>No steps</source>
        <translation>没有迭代步</translation>
    </message>
    <message>
        <source>Count it</source>
        <translation>计入</translation>
    </message>
    <message>
        <source>Ignore it</source>
        <translation>忽略</translation>
    </message>
    <message>
        <source>Appearance</source>
        <translation>外观</translation>
    </message>
    <message>
        <source>The job</source>
        <translation>作业</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>迭代步</translation>
    </message>
    <message>
        <source>Operators, kernels and devices</source>
        <translation>算子、核函数和设备</translation>
    </message>
    <message>
        <source>Comparing</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Opening profiles</source>
        <translation>打开性能数据</translation>
    </message>
    <message>
        <source>Live jobs</source>
        <translation>实时作业</translation>
    </message>
    <message>
        <source>When to report a finding</source>
        <translation>何时列入诊断结果</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>No setting matches.</source>
        <translation>没有匹配的设置。</translation>
    </message>
    <message>
        <source>Search settings</source>
        <translation>搜索设置</translation>
    </message>
</context>
<context>
    <name>oplens::ShapesPage</name>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Kernels by grid</source>
        <translation>按网格统计的核函数</translation>
    </message>
    <message>
        <source>Time against shape</source>
        <translation>耗时与形状</translation>
    </message>
    <message>
        <source>Time by step</source>
        <translation>各迭代步的耗时</translation>
    </message>
    <message>
        <source>Calls by shape</source>
        <translation>各形状的调用</translation>
    </message>
    <message>
        <source>No dynamic shapes</source>
        <translation>没有动态形状</translation>
    </message>
    <message>
        <source>Time against shape: %1</source>
        <translation>耗时与形状：%1</translation>
    </message>
    <message>
        <source>Mean time by step: %1</source>
        <translation>各迭代步的平均耗时：%1</translation>
    </message>
    <message>
        <source>Times are in the unit that MindSpore stored.</source>
        <translation>时间采用 MindSpore 保存时的单位。</translation>
    </message>
    <message>
        <source>%1
Mean: %2
Calls: %3</source>
        <translation>%1
均值：%2
调用次数：%3</translation>
    </message>
    <message>
        <source>Step %1
Mean: %2
Calls: %3</source>
        <translation>第 %1 步
均值：%2
调用次数：%3</translation>
    </message>
</context>
<context>
    <name>oplens::SlicePage</name>
    <message>
        <source>Arguments</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>Stack</source>
        <translation>调用栈</translation>
    </message>
    <message>
        <source>About the selection</source>
        <translation>关于所选内容</translation>
    </message>
    <message>
        <source>Recorded as</source>
        <translation>记录名称</translation>
    </message>
    <message>
        <source>Nothing was recorded.</source>
        <translation>没有任何记录。</translation>
    </message>
</context>
<context>
    <name>oplens::SnapshotPage</name>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Peak</source>
        <translation>峰值</translation>
    </message>
    <message>
        <source>Failure</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>End</source>
        <translation>结束</translation>
    </message>
    <message>
        <source>By time</source>
        <translation>按时间</translation>
    </message>
    <message>
        <source>By entry</source>
        <translation>按条目</translation>
    </message>
    <message>
        <source>Click to select, drag to zoom, and press Escape to see all.</source>
        <translation>单击选择，拖动缩放，按 Escape 查看全部。</translation>
    </message>
    <message>
        <source>No allocations</source>
        <translation>没有内存分配</translation>
    </message>
    <message>
        <source>Show rank %1</source>
        <translation>显示 Rank %1</translation>
    </message>
</context>
<context>
    <name>oplens::SqlEditor</name>
    <message>
        <source>SQL query</source>
        <translation>SQL 查询</translation>
    </message>
    <message>
        <source>Completions</source>
        <translation>补全</translation>
    </message>
</context>
<context>
    <name>oplens::StackPanel</name>
    <message>
        <source>entry %1</source>
        <translation>条目 %1</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1。</translation>
    </message>
    <message>
        <source>It was allocated before the recorded history begins.</source>
        <translation>它在历史记录开始之前就已分配。</translation>
    </message>
    <message>
        <source>It was allocated at %1.</source>
        <translation>分配于 %1。</translation>
    </message>
    <message>
        <source>It is never freed.</source>
        <translation>它从未被释放。</translation>
    </message>
    <message>
        <source>It was freed at %1.</source>
        <translation>释放于 %1。</translation>
    </message>
    <message>
        <source>Stack</source>
        <translation>调用栈</translation>
    </message>
    <message>
        <source>The failed request for %1</source>
        <translation>失败的 %1 请求</translation>
    </message>
    <message>
        <source>An allocation of %1</source>
        <translation>一次 %1 的分配</translation>
    </message>
    <message>
        <source>The release of %1</source>
        <translation>释放 %1</translation>
    </message>
    <message>
        <source>%1 taken from the driver</source>
        <translation>向驱动申请了 %1</translation>
    </message>
    <message>
        <source>%1 given back to the driver</source>
        <translation>向驱动归还了 %1</translation>
    </message>
    <message>
        <source>C++</source>
        <translation>C++</translation>
    </message>
    <message>
        <source>Show C++ frames</source>
        <translation>显示 C++ 栈帧</translation>
    </message>
    <message>
        <source>No stack</source>
        <translation>没有调用栈</translation>
    </message>
    <message>
        <source>None was recorded for it.</source>
        <translation>没有为它记录调用栈。</translation>
    </message>
    <message>
        <source>Select an allocation to see its stack.</source>
        <translation>选择一次分配以查看其调用栈。</translation>
    </message>
</context>
<context>
    <name>oplens::StacksDialog</name>
    <message>
        <source>Stacks</source>
        <translation>调用栈</translation>
    </message>
    <message>
        <source>Asking the job…</source>
        <translation>正在询问作业…</translation>
    </message>
    <message>
        <source>&amp;Ask Again</source>
        <translation>再次询问(&amp;A)</translation>
    </message>
    <message>
        <source>Where each thread is now, with the innermost call first. A rank that differs from the others comes first.</source>
        <translation>每个线程当前所在的位置，最内层的调用在前。与其他 Rank 不同的 Rank 排在最前。</translation>
    </message>
</context>
<context>
    <name>oplens::StandingCanvas</name>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>Ranks %1</source>
        <translation>Rank %1</translation>
    </message>
</context>
<context>
    <name>oplens::StartPage</name>
    <message>
        <source>Recent profiles</source>
        <translation>最近的性能数据</translation>
    </message>
    <message>
        <source>Oplens</source>
        <translation>Oplens</translation>
    </message>
    <message>
        <source>See where each step of your training or inference spends its time.</source>
        <translation>查看训练或推理的每一步把时间花在了哪里。</translation>
    </message>
    <message>
        <source>Or drop a profile anywhere on this window: one of PyTorch, ONNX Runtime, JAX or Arm NN, a folder with a trace for each rank, a MindSpore or Ascend profiler folder, or an archive of any of these.</source>
        <translation>也可以把性能数据拖放到此窗口的任意位置：PyTorch、ONNX Runtime、JAX 或 Arm NN 的性能数据，每个 Rank 各有一份 Trace 的文件夹，MindSpore 或昇腾的 Profiler 文件夹，或它们的压缩包。</translation>
    </message>
</context>
<context>
    <name>oplens::StatusArea</name>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>opened in %1</source>
        <translation>打开用时 %1</translation>
    </message>
    <message>
        <source>%1 timed events</source>
        <translation>%1 个计时事件</translation>
    </message>
    <message numerus="yes">
        <source>%n import warning(s)</source>
        <translation>
            <numerusform>%n 条导入警告</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>First at %1</source>
        <translation>首次出现于 %1</translation>
    </message>
    <message>
        <source>Loading rank %1…</source>
        <translation>正在加载 Rank %1…</translation>
    </message>
</context>
<context>
    <name>oplens::StepMapPage</name>
    <message>
        <source>Caused wait</source>
        <translation>造成的等待</translation>
    </message>
    <message>
        <source>Waited</source>
        <translation>自身等待</translation>
    </message>
    <message>
        <source>Transfer</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>Ranks by steps</source>
        <translation>Rank × 迭代步</translation>
    </message>
    <message>
        <source>Each step of each rank</source>
        <translation>各 Rank 的各迭代步</translation>
    </message>
    <message>
        <source>No steps to compare</source>
        <translation>没有可对比的迭代步</translation>
    </message>
    <message>
        <source>Click a cell to open that rank at that moment.</source>
        <translation>单击单元格可打开该 Rank 的对应时刻。</translation>
    </message>
    <message>
        <source>Pace</source>
        <translation>节拍</translation>
    </message>
</context>
<context>
    <name>oplens::StepPicker</name>
    <message>
        <source>Ranges that could be steps</source>
        <translation>可作为迭代步的区间</translation>
    </message>
    <message>
        <source>Use as steps</source>
        <translation>用作迭代步</translation>
    </message>
    <message>
        <source>Use the recorded steps</source>
        <translation>使用记录的迭代步</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Each occurrence of the range becomes one step. A good choice runs once in each pass of your loop, and covers most of it.</source>
        <translation>该区间每出现一次即为一步。合适的区间应在每轮循环中运行一次，并覆盖循环的大部分时间。</translation>
    </message>
    <message>
        <source>Infer the steps from</source>
        <translation>推断迭代步的依据</translation>
    </message>
    <message>
        <source>Choose what marks a step</source>
        <translation>选择步的标记</translation>
    </message>
    <message numerus="yes">
        <source>%1: %n step(s)</source>
        <translation>
            <numerusform>%1：%n 步</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>oplens::StepsView</name>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Device time</source>
        <translation>设备耗时</translation>
    </message>
    <message>
        <source>Define steps…</source>
        <translation>定义迭代步…</translation>
    </message>
    <message>
        <source>Steps by phase</source>
        <translation>各迭代步的阶段耗时</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>迭代步</translation>
    </message>
    <message>
        <source>What the device does during each step</source>
        <translation>设备在各迭代步中的活动</translation>
    </message>
    <message>
        <source>Inside step %1</source>
        <translation>第 %1 步内部</translation>
    </message>
    <message>
        <source>Inside the average step of the run</source>
        <translation>本次运行的平均迭代步内部</translation>
    </message>
    <message>
        <source>Causes</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Choose another way to find the steps, such as a repeated range</source>
        <translation>选择其他确定迭代步的方式，例如某个重复出现的区间</translation>
    </message>
    <message>
        <source>Launched work by phase</source>
        <translation>按阶段划分的已下发工作</translation>
    </message>
    <message>
        <source>The device work that each step launched, whenever it ran. These are not step times.</source>
        <translation>每一步下发的设备任务，不论其何时运行。这些不是单步耗时。</translation>
    </message>
    <message>
        <source>The host&apos;s marks by phase</source>
        <translation>按阶段划分的主机标记</translation>
    </message>
    <message>
        <source>What the host did in each step. The device may finish a step later, so these are not always the step times.</source>
        <translation>主机在每一步中做了什么。设备可能更晚才完成该步，因此这些不一定是单步耗时。</translation>
    </message>
</context>
<context>
    <name>oplens::StragglersPage</name>
    <message>
        <source>No rank waits for another.</source>
        <translation>没有 Rank 等待其他 Rank。</translation>
    </message>
    <message>
        <source>Rank %1 caused %2 of all waiting, and came last in %3 of its %4 collectives.</source>
        <translation>Rank %1 造成了全部等待的 %2，在其 %4 次集合通信中有 %3 次最后到达。</translation>
    </message>
    <message>
        <source>Transfer</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>Waiting for others</source>
        <translation>等待其他 Rank</translation>
    </message>
    <message>
        <source>Waiting in collectives, by rank</source>
        <translation>各 Rank 在集合通信中的等待</translation>
    </message>
    <message>
        <source>Ranks, worst first</source>
        <translation>Rank，最差的在前</translation>
    </message>
    <message>
        <source>What the rank did meanwhile</source>
        <translation>该 Rank 在此期间的活动</translation>
    </message>
    <message>
        <source>No stragglers to show</source>
        <translation>没有可显示的慢节点</translation>
    </message>
    <message>
        <source>Where rank %1 took longer than its peers</source>
        <translation>Rank %1 比其他 Rank 耗时更长之处</translation>
    </message>
    <message>
        <source>Comparing it with its peers…</source>
        <translation>正在与其他 Rank 对比…</translation>
    </message>
    <message>
        <source>Nothing to show</source>
        <translation>没有可显示的内容</translation>
    </message>
    <message>
        <source>This rank kept no other waiting, or has no events that show why.</source>
        <translation>它没有让任何 Rank 等待，或没有可说明原因的事件。</translation>
    </message>
    <message>
        <source>In a median step, it joins collectives %1 late in total.</source>
        <translation>在中位数迭代步中，它加入集合通信共晚了 %1。</translation>
    </message>
    <message>
        <source>Over all steps, it spends %1 more than its peers in code that was not traced.</source>
        <translation>在所有迭代步中，它在未被记录的代码上比其他 Rank 多花 %1。</translation>
    </message>
    <message>
        <source>Over all steps, it spends %1 more than its peers in %2.</source>
        <translation>在所有迭代步中，它在 %2 上比其他 Rank 多花 %1。</translation>
    </message>
    <message>
        <source>Coming late</source>
        <translation>迟到</translation>
    </message>
</context>
<context>
    <name>oplens::StrategyView</name>
    <message>
        <source>All operators</source>
        <translation>所有算子</translation>
    </message>
    <message>
        <source>Sharded</source>
        <translation>已切分</translation>
    </message>
    <message>
        <source>Inserted</source>
        <translation>已插入</translation>
    </message>
    <message>
        <source>Parameters and constants</source>
        <translation>参数与常量</translation>
    </message>
    <message>
        <source>Stage</source>
        <translation>Stage</translation>
    </message>
    <message>
        <source>Operators by type</source>
        <translation>各类型的算子</translation>
    </message>
    <message>
        <source>Operators of the stage</source>
        <translation>该 Stage 的算子</translation>
    </message>
    <message>
        <source>Show all types again</source>
        <translation>恢复显示所有类型</translation>
    </message>
    <message>
        <source>No parallel strategy</source>
        <translation>没有并行策略</translation>
    </message>
    <message>
        <source>Stage %1</source>
        <translation>Stage %1</translation>
    </message>
    <message>
        <source>Operators of stage %1 by type</source>
        <translation>Stage %1 中各类型的算子</translation>
    </message>
    <message>
        <source>Nothing matches</source>
        <translation>没有匹配项</translation>
    </message>
    <message>
        <source>Clear the search, or choose all operators.</source>
        <translation>请清除搜索，或选择所有算子。</translation>
    </message>
</context>
<context>
    <name>oplens::TableModel</name>
    <message>
        <source>Not recorded</source>
        <translation>未记录</translation>
    </message>
    <message>
        <source>%1 ns</source>
        <translation>%1 ns</translation>
    </message>
</context>
<context>
    <name>oplens::TableView</name>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Sort by</source>
        <translation>排序依据(&amp;S)</translation>
    </message>
    <message>
        <source>C&amp;olumns</source>
        <translation>列(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Reset columns</source>
        <translation>重置列(&amp;R)</translation>
    </message>
</context>
<context>
    <name>oplens::TargetChooser</name>
    <message>
        <source>Kernel</source>
        <translation>核函数</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Cause</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>What to change</source>
        <translation>改动对象</translation>
    </message>
    <message>
        <source>Which one</source>
        <translation>选择哪一个</translation>
    </message>
    <message>
        <source>Add a slider for…</source>
        <translation>添加滑块…</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
</context>
<context>
    <name>oplens::TimelineActions</name>
    <message>
        <source>Keys</source>
        <translation>快捷键</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Pan left</source>
        <translation>向左平移</translation>
    </message>
    <message>
        <source>Pan right</source>
        <translation>向右平移</translation>
    </message>
    <message>
        <source>Whole run</source>
        <translation>整个运行</translation>
    </message>
    <message>
        <source>Undo the zoom</source>
        <translation>撤销缩放</translation>
    </message>
    <message>
        <source>Centre, then fit the selection</source>
        <translation>居中所选内容，再按则缩放至适合</translation>
    </message>
    <message>
        <source>Find a track</source>
        <translation>查找轨道</translation>
    </message>
    <message>
        <source>Show hidden tracks</source>
        <translation>显示隐藏的轨道</translation>
    </message>
    <message>
        <source>Previous slice</source>
        <translation>上一个片段</translation>
    </message>
    <message>
        <source>Next slice</source>
        <translation>下一个片段</translation>
    </message>
    <message>
        <source>Previous call</source>
        <translation>上一次调用</translation>
    </message>
    <message>
        <source>Next call</source>
        <translation>下一次调用</translation>
    </message>
    <message>
        <source>Select the parent</source>
        <translation>选择父级</translation>
    </message>
    <message>
        <source>Follow a flow back</source>
        <translation>沿连线回溯</translation>
    </message>
    <message>
        <source>Follow a flow on</source>
        <translation>沿连线前进</translation>
    </message>
    <message>
        <source>Next match</source>
        <translation>下一个匹配项</translation>
    </message>
    <message>
        <source>Previous match</source>
        <translation>上一个匹配项</translation>
    </message>
    <message>
        <source>Show in Operators</source>
        <translation>在“算子”中显示</translation>
    </message>
    <message>
        <source>Narrow every view to this</source>
        <translation>将所有视图限定于此</translation>
    </message>
    <message>
        <source>Select nothing</source>
        <translation>取消选择</translation>
    </message>
    <message>
        <source>Mark</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>Mark with a note</source>
        <translation>添加带备注的标记</translation>
    </message>
    <message>
        <source>Go to the next mark</source>
        <translation>转到下一个标记</translation>
    </message>
    <message>
        <source>Remove the selected mark</source>
        <translation>删除所选标记</translation>
    </message>
    <message>
        <source>Edit the note…</source>
        <translation>编辑备注…</translation>
    </message>
    <message>
        <source>Remove the mark</source>
        <translation>删除标记</translation>
    </message>
    <message>
        <source>Unpin this track</source>
        <translation>取消置顶此轨道</translation>
    </message>
    <message>
        <source>Pin this track</source>
        <translation>置顶此轨道</translation>
    </message>
    <message>
        <source>Hide this track</source>
        <translation>隐藏此轨道</translation>
    </message>
    <message>
        <source>Mark %1</source>
        <translation>标记 %1</translation>
    </message>
    <message>
        <source>Zoom and pan</source>
        <translation>缩放与平移</translation>
    </message>
    <message>
        <source>Typical step</source>
        <translation>典型迭代步</translation>
    </message>
    <message>
        <source>Previous step</source>
        <translation>上一步</translation>
    </message>
    <message>
        <source>Next step</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>Tracks</source>
        <translation>轨道</translation>
    </message>
    <message>
        <source>Track above</source>
        <translation>上一条轨道</translation>
    </message>
    <message>
        <source>Track below</source>
        <translation>下一条轨道</translation>
    </message>
    <message>
        <source>Fold or unfold the track</source>
        <translation>折叠或展开轨道</translation>
    </message>
    <message>
        <source>Pin the track</source>
        <translation>固定轨道</translation>
    </message>
    <message>
        <source>Hide the track</source>
        <translation>隐藏轨道</translation>
    </message>
    <message>
        <source>Select</source>
        <translation>选择</translation>
    </message>
    <message>
        <source>Select the first child</source>
        <translation>选择第一个子调用</translation>
    </message>
    <message>
        <source>Longest idle gap in view</source>
        <translation>视野内最长的空闲</translation>
    </message>
    <message>
        <source>The area in view</source>
        <translation>视野内的区域</translation>
    </message>
    <message>
        <source>Widen the area upwards</source>
        <translation>向上扩大区域</translation>
    </message>
    <message>
        <source>Widen the area downwards</source>
        <translation>向下扩大区域</translation>
    </message>
    <message>
        <source>With the selection</source>
        <translation>对所选内容</translation>
    </message>
    <message>
        <source>Use as scope</source>
        <translation>用作范围</translation>
    </message>
    <message>
        <source>Copy the selection&apos;s facts</source>
        <translation>复制所选内容的信息</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Critical path</source>
        <translation>关键路径</translation>
    </message>
    <message>
        <source>Align the baseline at this step</source>
        <translation>在这一步对齐基线</translation>
    </message>
    <message>
        <source>Remove the baseline</source>
        <translation>移除基线</translation>
    </message>
    <message>
        <source>Marks</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>Note…</source>
        <translation>备注…</translation>
    </message>
    <message>
        <source>Narrow every view to this rank</source>
        <translation>将所有视图限定到此 Rank</translation>
    </message>
    <message>
        <source>What if this were faster?</source>
        <translation>如果它更快会怎样？</translation>
    </message>
    <message>
        <source>What if</source>
        <translation>假设分析</translation>
    </message>
</context>
<context>
    <name>oplens::TimelineLayers</name>
    <message>
        <source>There is no critical path. %1</source>
        <translation>没有关键路径。%1</translation>
    </message>
    <message>
        <source>The baseline cannot be opened. %1</source>
        <translation>无法打开基线。%1</translation>
    </message>
    <message>
        <source>Opening the baseline…</source>
        <translation>正在打开基线…</translation>
    </message>
    <message>
        <source>Finding the critical path…</source>
        <translation>正在计算关键路径…</translation>
    </message>
    <message>
        <source>Step %1 of the baseline %2 lies under step %3.</source>
        <translation>基线 %2 的第 %1 步与第 %3 步对齐。</translation>
    </message>
    <message>
        <source>The baseline %1 begins with this run.</source>
        <translation>基线 %1 与本次运行的起点对齐。</translation>
    </message>
    <message>
        <source>Each rank begins at zero.</source>
        <translation>每个 Rank 都从零开始。</translation>
    </message>
    <message>
        <source>The ranks are aligned by their collectives.</source>
        <translation>各 Rank 按集合通信对齐。</translation>
    </message>
    <message>
        <source>The ranks are aligned by their clocks.</source>
        <translation>各 Rank 按各自的时钟对齐。</translation>
    </message>
</context>
<context>
    <name>oplens::TimelineView</name>
    <message>
        <source>All actions</source>
        <translation>所有操作</translation>
    </message>
    <message>
        <source>Preparing the timeline…</source>
        <translation>正在准备时间线…</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>正在搜索…</translation>
    </message>
    <message>
        <source>Match %1 of %2</source>
        <translation>第 %1 个匹配项，共 %2 个</translation>
    </message>
    <message>
        <source>No slice matches the search.</source>
        <translation>没有与搜索匹配的片段。</translation>
    </message>
    <message>
        <source>Matching slices: %1.</source>
        <translation>匹配的片段：%1。</translation>
    </message>
    <message>
        <source>Enter goes to the next, and Shift+Enter back.</source>
        <translation>按 Enter 转到下一个，按 Shift+Enter 返回上一个。</translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>Click a slice to see where it came from, or drag over tracks to sum them up.</source>
        <translation>单击片段可查看来源，在轨道上拖动可汇总。</translation>
    </message>
</context>
<context>
    <name>oplens::TimelineWidget</name>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Double-click to edit the note</source>
        <translation>双击可编辑备注</translation>
    </message>
</context>
<context>
    <name>oplens::TopFindings</name>
    <message>
        <source>Findings</source>
        <translation>诊断结果</translation>
    </message>
    <message>
        <source>Show all %1</source>
        <translation>显示全部 %1 项</translation>
    </message>
    <message>
        <source>Show details</source>
        <translation>显示详情</translation>
    </message>
    <message>
        <source>Checking all %1 ranks…</source>
        <translation>正在检查全部 %1 个 Rank…</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
    <message>
        <source>Show the evidence</source>
        <translation>查看依据</translation>
    </message>
    <message>
        <source>What if…</source>
        <translation>假设分析…</translation>
    </message>
    <message>
        <source>Gains little alone</source>
        <translation>单独修复收益很小</translation>
    </message>
    <message>
        <source>Saves %1 a step</source>
        <translation>每步节省 %1</translation>
    </message>
</context>
<context>
    <name>oplens::Tr</name>
    <message>
        <source>Rule</source>
        <translation>规则</translation>
    </message>
    <message>
        <source>Finding</source>
        <translation>诊断结果</translation>
    </message>
    <message>
        <source>Gain</source>
        <translation>收益</translation>
    </message>
    <message>
        <source>The estimated saving in each step.</source>
        <translation>预估每步可节省的时间。</translation>
    </message>
    <message>
        <source>Of the step</source>
        <translation>占单步比例</translation>
    </message>
    <message>
        <source>Severity</source>
        <translation>严重程度</translation>
    </message>
    <message>
        <source>Whether this is a problem, or only a remark.</source>
        <translation>是问题，还是仅为提示。</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>依据</translation>
    </message>
    <message>
        <source>What to change</source>
        <translation>优化建议</translation>
    </message>
    <message>
        <source>How the gain was estimated</source>
        <translation>收益的估算方法</translation>
    </message>
    <message>
        <source>View</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Where the evidence opens.</source>
        <translation>依据在哪个视图中打开。</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>From step</source>
        <translation>起始步</translation>
    </message>
    <message>
        <source>To step</source>
        <translation>结束步</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>End</source>
        <translation>结束</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Every rank with this finding.</source>
        <translation>有此诊断结果的所有 Rank。</translation>
    </message>
    <message>
        <source>Figures</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>This profile lacks the data that the diagnoses need.</source>
        <translation>此性能数据缺少诊断所需的数据。</translation>
    </message>
    <message>
        <source>No rule found a problem.</source>
        <translation>各规则均未发现问题。</translation>
    </message>
    <message>
        <source>No rule found a problem, but some checks need steps. Define the steps with the run setting step_pattern.</source>
        <translation>各规则均未发现问题，但部分规则需要迭代步。可用运行设置 step_pattern 标记迭代步。</translation>
    </message>
    <message>
        <source>What to fix first, with the evidence and the likely gain</source>
        <translation>应优先优化的问题，及其依据和预期收益</translation>
    </message>
    <message>
        <source>%1 a step (%2)</source>
        <translation>每步 %1（%2）</translation>
    </message>
    <message>
        <source>%1 in all (%2)</source>
        <translation>总计 %1（%2）</translation>
    </message>
    <message>
        <source>According to the profile&apos;s totals, most of it is %1.</source>
        <translation>根据已保存的汇总值，其中大部分是 %1。</translation>
    </message>
    <message>
        <source>%1, in %2</source>
        <translation>%1，位于 %2</translation>
    </message>
    <message>
        <source>In step %1, the longest such stretch is %2.</source>
        <translation>第 %1 步中，最长的一段为 %2。</translation>
    </message>
    <message>
        <source>The longest such stretch is %1.</source>
        <translation>最长的一段为 %1。</translation>
    </message>
    <message>
        <source>Up to %1 % is normal.</source>
        <translation>不超过 %1 % 属于正常。</translation>
    </message>
    <message>
        <source>Step %1 spends %3 more than step %2 outside any operator.</source>
        <translation>第 %1 步在算子之外比第 %2 步多花 %3。</translation>
    </message>
    <message>
        <source>Step %1 spends %3 more than step %2 in %4.</source>
        <translation>第 %1 步在 %4 中比第 %2 步多花 %3。</translation>
    </message>
    <message>
        <source>This profile has no steps, so the gain per step is unknown.</source>
        <translation>此性能数据没有迭代步，因此每步收益未知。</translation>
    </message>
    <message>
        <source>Communication is not hidden</source>
        <translation>通信未被掩盖</translation>
    </message>
    <message>
        <source>Devices spend %1 of their busy time only communicating.</source>
        <translation>设备有 %1 的忙碌时间仅在通信。</translation>
    </message>
    <message>
        <source>Shard neighbouring operators in the same way, so that fewer tensors are redistributed, and keep model parallelism within one machine.</source>
        <translation>对相邻算子采用相同的切分方式以减少张量重排布，并将模型并行限制在单机之内。</translation>
    </message>
    <message>
        <source>Keep tensors in one data type and one layout from the input to the output.</source>
        <translation>从输入到输出，让张量保持同一种数据类型和布局。</translation>
    </message>
    <message>
        <source>Convert weights and inputs once, outside the loop. Put convolutions in torch.channels_last, drop contiguous() calls, or let torch.compile fuse the casts.</source>
        <translation>在循环之外一次性转换权重和输入。卷积使用 torch.channels_last，去掉 contiguous() 调用，或让 torch.compile 融合类型转换。</translation>
    </message>
    <message>
        <source>Use one precision for neighbouring operators, with amp_level O2 or to_float(), and avoid reshapes and transposes between those that use the device&apos;s own layout.</source>
        <translation>通过 amp_level O2 或 to_float() 让相邻算子使用相同精度，并避免在使用设备私有格式的算子之间做变形和转置。</translation>
    </message>
    <message>
        <source>Keep arrays in one dtype, and use the channels-last layout for convolutions.</source>
        <translation>让数组保持同一种 dtype，并让卷积的通道维放在最后。</translation>
    </message>
    <message>
        <source>Export the model in one precision and in the provider&apos;s layout, and use the graph optimisation level ORT_ENABLE_ALL.</source>
        <translation>以单一精度和执行后端所用的布局导出模型，并使用图优化级别 ORT_ENABLE_ALL。</translation>
    </message>
    <message>
        <source>Convert the model to NHWC and to one data type, so that no Permute or Convert layers remain.</source>
        <translation>将模型转换为 NHWC 和单一数据类型，使其不再含有 Permute 或 Convert 层。</translation>
    </message>
    <message>
        <source>Costly casts and layout changes</source>
        <translation>类型和布局转换开销大</translation>
    </message>
    <message>
        <source>Changing the data type or layout of tensors takes %1.</source>
        <translation>转换张量的数据类型或布局，耗时为%1。</translation>
    </message>
    <message>
        <source>Replace these operators with ones that the device supports.</source>
        <translation>将这些算子替换为设备支持的算子。</translation>
    </message>
    <message>
        <source>Create their tensors on the device, and drop cpu() before them. Replace an operator that has no kernel for this device or data type.</source>
        <translation>在设备上创建它们的张量，并去掉它们之前的 cpu()。若某算子没有适用于此设备或数据类型的核函数，请将其替换。</translation>
    </message>
    <message>
        <source>Cast their int64 and float64 inputs to int32 and float32, which the device&apos;s cores support, or replace the operators, and drop set_device(&quot;CPU&quot;).</source>
        <translation>将它们的 int64 和 float64 输入转换为设备核心支持的 int32 和 float32，或替换这些算子，并去掉 set_device(&quot;CPU&quot;)。</translation>
    </message>
    <message>
        <source>Find them with tf.debugging.set_log_device_placement(True), and replace them or their data type.</source>
        <translation>用 tf.debugging.set_log_device_placement(True) 找出这些算子，然后替换它们或其数据类型。</translation>
    </message>
    <message>
        <source>Set log_severity_level=0 to see why the provider refused these nodes. Export with an opset and data types that it supports.</source>
        <translation>设置 log_severity_level=0 可查看执行后端拒绝这些节点的原因。请使用它支持的 opset 和数据类型导出。</translation>
    </message>
    <message>
        <source>The warnings of Optimize() say why the backend refused these layers. Change their data type or parameters, and list CpuAcc before CpuRef.</source>
        <translation>Optimize() 的警告会说明后端拒绝这些层的原因。请更改其数据类型或参数，并将 CpuAcc 列在 CpuRef 之前。</translation>
    </message>
    <message>
        <source>Operators fall back to the CPU</source>
        <translation>算子回退到 CPU</translation>
    </message>
    <message>
        <source>Operators that run on a CPU, while the faster hardware waits, take %1.</source>
        <translation>算子在 CPU 上运行而更快的硬件在等待，耗时为%1。</translation>
    </message>
    <message>
        <source>Start each collective early enough to overlap with computation, send less data, or raise the batch size.</source>
        <translation>尽早启动每次集合通信，使其与计算并行，或减少发送量，或增大批大小。</translation>
    </message>
    <message>
        <source>Start the gradient exchange during the backward pass with all_reduce_fusion_config, shard neighbouring operators alike, or raise the batch size.</source>
        <translation>用 all_reduce_fusion_config 在反向传播期间就开始交换梯度，对相邻算子采用相同的切分方式，或增大批大小。</translation>
    </message>
    <message>
        <source>Set --xla_gpu_enable_latency_hiding_scheduler=true in XLA_FLAGS, and shard so that fewer arrays are gathered.</source>
        <translation>在 XLA_FLAGS 中设置 --xla_gpu_enable_latency_hiding_scheduler=true，并调整切分方式以减少需要聚合的数组。</translation>
    </message>
    <message>
        <source>Exposed communication</source>
        <translation>未掩盖的通信</translation>
    </message>
    <message>
        <source>Communication that does not overlap with computation takes %1.</source>
        <translation>未与计算重叠的通信，耗时为%1。</translation>
    </message>
    <message>
        <source>This figure is from rank %1, which has the least exposed communication.</source>
        <translation>这是 Rank %1 的数值，它在各 Rank 中最少。</translation>
    </message>
    <message>
        <source>Some of it may be waiting for a slower rank. Open all ranks together to find out.</source>
        <translation>其中一部分可能是在等待较慢的 Rank，需同时打开各 Rank 才能看出。</translation>
    </message>
    <message>
        <source>Move that work to another thread or process, or do it only every N steps.</source>
        <translation>将这部分工作移到其他线程或进程，或每隔若干步才执行一次。</translation>
    </message>
    <message>
        <source>Host work leaves the device idle</source>
        <translation>主机工作导致设备空闲</translation>
    </message>
    <message>
        <source>The device idles for %1 in long gaps, while the host is busy with other work.</source>
        <translation>主机忙于其他工作时，设备出现长间隙，空闲时间为%1。</translation>
    </message>
    <message>
        <source>Keep results on the device, and read them only every N steps.</source>
        <translation>将结果留在设备上，每隔若干步才读取一次。</translation>
    </message>
    <message>
        <source>Keep asnumpy() and print() of tensors out of the step, and read the loss only every N steps.</source>
        <translation>不要在迭代步中对张量调用 asnumpy() 和 print()，每隔若干步才读取一次损失值。</translation>
    </message>
    <message>
        <source>Keep block_until_ready(), float() and print() of arrays out of the loop, or apply them to the result of the step before.</source>
        <translation>不要在循环中对数组调用 block_until_ready()、float() 和 print()，或改为对上一步的结果调用。</translation>
    </message>
    <message>
        <source>Use I/O binding, so that inputs and outputs stay on the device.</source>
        <translation>使用 I/O 绑定，让输入和输出留在设备上。</translation>
    </message>
    <message>
        <source>Synchronisation drains the device</source>
        <translation>同步使设备队列排空</translation>
    </message>
    <message>
        <source>The host waits for the device in %1, and the device then idles for %2.</source>
        <translation>主机在 %1 中等待设备，设备随后空闲，时间为%2。</translation>
    </message>
    <message>
        <source>After such a wait, the device has no work queued. The longest gap that follows is %1.</source>
        <translation>这样等待之后，队列中没有任务。随后最长的间隙为 %1。</translation>
    </message>
    <message>
        <source>The output queue of %1 is %2 full.</source>
        <translation>%1 的队列使用率为 %2。</translation>
    </message>
    <message>
        <source>The input pipeline is held back by %1.</source>
        <translation>数据流水线被 %1 拖慢。</translation>
    </message>
    <message>
        <source>%1 produces batches too slowly.</source>
        <translation>%1 输出批次太慢。</translation>
    </message>
    <message>
        <source>An operator counts as slow if its output queue is emptier than its input queue, or if it reads the dataset and its queue is mostly empty.</source>
        <translation>如果算子的输出队列比其输入队列更空，或者它负责读取数据而其队列大多为空，则该算子较慢。</translation>
    </message>
    <message>
        <source>Bottleneck in the input pipeline</source>
        <translation>数据流水线存在瓶颈</translation>
    </message>
    <message>
        <source>Raise num_parallel_workers of these operators, the one nearest to the data first.</source>
        <translation>增大这些算子的 num_parallel_workers，从最靠近数据源的算子开始。</translation>
    </message>
    <message>
        <source>Slow reading of the data</source>
        <translation>数据读取慢</translation>
    </message>
    <message>
        <source>Give the dataset more num_parallel_workers, keep its files on a local disk, or convert many small files to MindRecord.</source>
        <translation>增大数据集的 num_parallel_workers，将其文件放在本地磁盘上，或将大量小文件转换为 MindRecord。</translation>
    </message>
    <message>
        <source>Slow map operator</source>
        <translation>map 算子慢</translation>
    </message>
    <message>
        <source>Give map() more num_parallel_workers. Prefer built-in transforms to Python functions, or else set python_multiprocessing=True, and join consecutive maps.</source>
        <translation>增大 map() 的 num_parallel_workers。优先使用内置变换而非 Python 函数，否则请设置 python_multiprocessing=True，并合并连续的 map。</translation>
    </message>
    <message>
        <source>Slow batch operator</source>
        <translation>batch 算子慢</translation>
    </message>
    <message>
        <source>Give batch() more num_parallel_workers, simplify its per_batch_map, or raise mindspore.dataset.config.set_prefetch_size().</source>
        <translation>增大 batch() 的 num_parallel_workers，简化其 per_batch_map，或调大 mindspore.dataset.config.set_prefetch_size()。</translation>
    </message>
    <message>
        <source>Slow Python generator</source>
        <translation>Python 生成器慢</translation>
    </message>
    <message>
        <source>Give GeneratorDataset a source with __getitem__ and more num_parallel_workers, and move its processing into map().</source>
        <translation>为 GeneratorDataset 提供带 __getitem__ 的数据源并增大 num_parallel_workers，同时将其处理逻辑移到 map() 中。</translation>
    </message>
    <message>
        <source>Prepare the next batches in parallel, while the current one is computed.</source>
        <translation>在计算当前批次的同时，并行准备后续批次。</translation>
    </message>
    <message>
        <source>Train with dataset_sink_mode=True, and raise num_parallel_workers of the dataset and of its map().</source>
        <translation>使用 dataset_sink_mode=True 训练，并增大数据集及其 map() 的 num_parallel_workers。</translation>
    </message>
    <message>
        <source>End the tf.data pipeline with prefetch(tf.data.AUTOTUNE), and give map() num_parallel_calls=tf.data.AUTOTUNE.</source>
        <translation>在 tf.data 流水线末尾加上 prefetch(tf.data.AUTOTUNE)，并为 map() 设置 num_parallel_calls=tf.data.AUTOTUNE。</translation>
    </message>
    <message>
        <source>That is the gap before the forward pass.</source>
        <translation>这是前向计算之前的间隙。</translation>
    </message>
    <message>
        <source>%1 of %2 steps wait.</source>
        <translation>%2 步中有 %1 步在等待。</translation>
    </message>
    <message>
        <source>Waiting for input</source>
        <translation>等待输入</translation>
    </message>
    <message>
        <source>Waiting for data takes %1.</source>
        <translation>等待数据的耗时为%1。</translation>
    </message>
    <message>
        <source>Host CPUs are saturated</source>
        <translation>主机 CPU 已饱和</translation>
    </message>
    <message>
        <source>The host&apos;s CPUs are %1 % busy, so more input workers will not help.</source>
        <translation>主机 CPU 利用率为 %1 %，增加数据加载 Worker 不会有帮助。</translation>
    </message>
    <message>
        <source>The machine was idle %1 % of the time while batches were loaded. Up to %2 % busy is normal.</source>
        <translation>加载批次期间，机器有 %1 % 的时间空闲。利用率不超过 %2 % 属于正常。</translation>
    </message>
    <message>
        <source>Preprocess the data once and store it as MindRecord, move transforms to the device with map(..., offload=True), or stop other work on this machine.</source>
        <translation>一次性预处理数据并保存为 MindRecord，用 map(..., offload=True) 将变换移到设备上，或停止这台机器上的其他工作。</translation>
    </message>
    <message>
        <source>Queue on the device</source>
        <translation>设备侧队列</translation>
    </message>
    <message>
        <source>Queue on the host</source>
        <translation>主机侧队列</translation>
    </message>
    <message>
        <source>The device&apos;s queue was empty for %1 of %2 batches.</source>
        <translation>%2 个批次中，设备队列有 %1 次为空。</translation>
    </message>
    <message>
        <source>The host&apos;s queue was empty for %1 of %2 batches, and full for %3.</source>
        <translation>%2 个批次中，主机队列有 %1 次为空，%3 次已满。</translation>
    </message>
    <message>
        <source>The queue&apos;s size is recorded each time that a batch is taken from it.</source>
        <translation>每次从队列中取出批次时都会记录队列长度。</translation>
    </message>
    <message>
        <source>The gain is the device&apos;s mean wait for a batch, but no more than the gap between steps.</source>
        <translation>收益为设备等待一个批次的平均时间，以迭代间隙为上限。</translation>
    </message>
    <message>
        <source>Input pipeline too slow</source>
        <translation>数据流水线太慢</translation>
    </message>
    <message>
        <source>Batches reach the device late</source>
        <translation>批次到达设备太晚</translation>
    </message>
    <message>
        <source>The input pipeline had no batch ready %1 % of the time.</source>
        <translation>数据流水线有 %1 % 的时间没有就绪的批次。</translation>
    </message>
    <message>
        <source>The device had no batch ready %1 % of the time.</source>
        <translation>设备有 %1 % 的时间没有就绪的批次。</translation>
    </message>
    <message>
        <source>The host&apos;s queue was empty for %1 of %2 batches. Up to %3 % is normal.</source>
        <translation>%2 个批次中，主机队列有 %1 次为空。不超过 %3 % 属于正常。</translation>
    </message>
    <message>
        <source>The device&apos;s queue was empty for %1 of %2 batches, but there is no sign that the pipeline itself is slow.</source>
        <translation>%2 个批次中，设备队列有 %1 次为空，且没有迹象表明流水线本身慢。</translation>
    </message>
    <message>
        <source>Raise num_parallel_workers of the pipeline&apos;s slowest operator, cache decoded data, or let mindspore.dataset.config.set_enable_autotune(True) tune it.</source>
        <translation>增大流水线中最慢算子的 num_parallel_workers，缓存解码后的数据，或用 mindspore.dataset.config.set_enable_autotune(True) 自动调优。</translation>
    </message>
    <message>
        <source>Send less to the device: keep images as uint8 and convert them in the network, and drop unused columns with project().</source>
        <translation>减少发往设备的数据：图像保持为 uint8 并在网络中转换，用 project() 去掉未使用的列。</translation>
    </message>
    <message>
        <source>One rank starts its steps late</source>
        <translation>某个 Rank 的迭代步开始得晚</translation>
    </message>
    <message>
        <source>Rank %1 waits %2 longer between steps than the average rank.</source>
        <translation>Rank %1 在迭代步之间的等待比各 Rank 的均值长 %2。</translation>
    </message>
    <message>
        <source>Its gap between steps is %1, and the mean of all ranks is %2.</source>
        <translation>它的迭代间隙为 %1，所有 Rank 的均值为 %2。</translation>
    </message>
    <message>
        <source>Look at this rank&apos;s input pipeline, its share of the data and the load on its host.</source>
        <translation>请检查此 Rank 的数据流水线、分到的数据量及其主机的负载。</translation>
    </message>
    <message>
        <source>The gain is this rank&apos;s gap minus the mean gap, since the others wait for it.</source>
        <translation>收益为此 Rank 的间隙减去平均间隙，因为其他 Rank 都在等它。</translation>
    </message>
    <message>
        <source>Launch fewer, larger kernels: fuse operators, replay a captured graph, or raise the batch size.</source>
        <translation>下发更少、更大的核函数：融合算子、重放已捕获的图，或增大批大小。</translation>
    </message>
    <message>
        <source>Launch fewer kernels: torch.compile(mode=&quot;reduce-overhead&quot;) or a captured graph, an optimizer with fused=True, or a larger batch.</source>
        <translation>减少下发的核函数：使用 torch.compile(mode=&quot;reduce-overhead&quot;) 或图捕获、使用 fused=True 的优化器，或增大批大小。</translation>
    </message>
    <message>
        <source>Run in graph mode, or put @jit on the step&apos;s function, or raise the batch size.</source>
        <translation>以图模式运行，或为单步函数加上 @jit，或增大批大小。</translation>
    </message>
    <message>
        <source>Put the whole step under one jit() or tf.function(jit_compile=True), or raise the batch size.</source>
        <translation>将整个迭代步放入一个 jit() 或 tf.function(jit_compile=True)，或增大批大小。</translation>
    </message>
    <message>
        <source>Set the provider&apos;s option enable_cuda_graph and use I/O binding, or raise the batch size.</source>
        <translation>设置执行后端的选项 enable_cuda_graph 并使用 I/O 绑定，或增大批大小。</translation>
    </message>
    <message>
        <source>The host launches too slowly</source>
        <translation>主机下发太慢</translation>
    </message>
    <message>
        <source>The device idles between launches for %1.</source>
        <translation>设备在两次下发之间空闲，时间为%1。</translation>
    </message>
    <message>
        <source>The device runs out of work %1 times, because the next launch comes too late.</source>
        <translation>设备有 %1 次因下一次下发太晚而无任务可运行。</translation>
    </message>
    <message>
        <source>Find the list or cache that keeps each step&apos;s tensors.</source>
        <translation>找出保留了每步张量的列表或缓存。</translation>
    </message>
    <message>
        <source>Find the list or cache that keeps each step&apos;s tensors. A kept loss or output holds its whole graph, so store loss.item() or detach() instead.</source>
        <translation>找出保留了每步张量的列表或缓存。保留损失值或输出会连带保留其整个计算图，请改为保存 loss.item() 或 detach() 的结果。</translation>
    </message>
    <message>
        <source>Find the list or cache that keeps each step&apos;s tensors, and store asnumpy() of them instead.</source>
        <translation>找出保留了每步张量的列表或缓存，改为保存其 asnumpy() 的结果。</translation>
    </message>
    <message>
        <source>Memory grows with each step</source>
        <translation>内存逐步增长</translation>
    </message>
    <message>
        <source>Allocated memory on %1 grows by %2 a step.</source>
        <translation>%1 上已分配的内存每步增长 %2。</translation>
    </message>
    <message>
        <source>It grows in %1 of %2 steps, by %3 in all.</source>
        <translation>%2 步中有 %1 步在增长，共增长 %3。</translation>
    </message>
    <message>
        <source>Most of what is kept was allocated by %1.</source>
        <translation>未释放的内存大部分由 %1 分配。</translation>
    </message>
    <message>
        <source>A fix saves no time in a step, but keeps the job from running out of memory.</source>
        <translation>修复此问题不会缩短单步耗时，但可避免作业耗尽内存。</translation>
    </message>
    <message>
        <source>msadvisor: %1</source>
        <translation>msadvisor：%1</translation>
    </message>
    <message>
        <source>Ascend&apos;s msadvisor wrote this. Oplens has not checked it.</source>
        <translation>此内容由 Ascend 的 msadvisor 生成，未经 Oplens 核实。</translation>
    </message>
    <message>
        <source>Stages wait for each other</source>
        <translation>各 Stage 相互等待</translation>
    </message>
    <message>
        <source>Devices spend %1 of their busy time waiting for another stage.</source>
        <translation>设备有 %1 的忙碌时间在等待其他 Stage。</translation>
    </message>
    <message>
        <source>Use more micro-batches, or interleave the stages, and give each stage the same work.</source>
        <translation>使用更多微批次，或交错调度各 Stage，并让每个 Stage 的工作量相同。</translation>
    </message>
    <message>
        <source>Much communication within a stage</source>
        <translation>Stage 内通信过多</translation>
    </message>
    <message>
        <source>Stage %1 spends %2 of its busy time only on collectives.</source>
        <translation>Stage %1 有 %2 的忙碌时间仅在进行集合通信。</translation>
    </message>
    <message>
        <source>Shard this stage&apos;s neighbouring operators in the same way, so that fewer tensors are redistributed, or cut them into fewer parts.</source>
        <translation>对此 Stage 的相邻算子采用相同的切分方式以减少张量重排布，或减少切分份数。</translation>
    </message>
    <message>
        <source>Stages are unbalanced</source>
        <translation>各 Stage 负载不均衡</translation>
    </message>
    <message>
        <source>Stage %1 has %2 more work than the average stage.</source>
        <translation>Stage %1 的工作量比各 Stage 的均值多 %2。</translation>
    </message>
    <message>
        <source>Its ranks do %1FLOPs in a step, and those of the average stage do %2FLOPs.</source>
        <translation>其 Rank 每步执行 %1FLOPs，而各 Stage 的均值为 %2FLOPs。</translation>
    </message>
    <message>
        <source>Move layers from this stage to a lighter one, through their pipeline_stage.</source>
        <translation>通过层的 pipeline_stage，将一些层从此 Stage 移到负载较轻的 Stage。</translation>
    </message>
    <message>
        <source>The gain is the stage&apos;s compute time minus what an average stage&apos;s work would take.</source>
        <translation>收益为该 Stage 的计算耗时减去平均工作量所需的耗时。</translation>
    </message>
    <message>
        <source>Pad the inputs to a few fixed shapes, and compile those before the run.</source>
        <translation>将输入填充为少数几种固定形状，并在运行前编译好。</translation>
    </message>
    <message>
        <source>Run with TORCH_LOGS=recompiles to see which guard fails. Then pad the inputs to a few shapes, use torch._dynamo.mark_dynamic(), or pass changing numbers as tensors.</source>
        <translation>以 TORCH_LOGS=recompiles 运行，查看哪个 guard 失败。然后将输入填充为少数几种形状，使用 torch._dynamo.mark_dynamic()，或以张量形式传入会变化的数值。</translation>
    </message>
    <message>
        <source>Declare the changing axes with set_inputs(), or pad the inputs to a few shapes.</source>
        <translation>用 set_inputs() 声明会变化的轴，或将输入填充为少数几种形状。</translation>
    </message>
    <message>
        <source>In JAX, set jax_explain_cache_misses to see why. Pad the inputs to a few shapes, keep changing values out of static_argnums, and call jit() outside the loop.</source>
        <translation>在 JAX 中设置 jax_explain_cache_misses 可查看原因。将输入填充为少数几种形状，不要把会变化的值放入 static_argnums，并在循环之外调用 jit()。</translation>
    </message>
    <message>
        <source>Recompilation</source>
        <translation>重新编译</translation>
    </message>
    <message>
        <source>Compiling again after the start takes %1.</source>
        <translation>启动后再次编译的耗时为%1。</translation>
    </message>
    <message>
        <source>It holds up %1 of %2 steps.</source>
        <translation>它拖慢了 %2 步中的 %1 步。</translation>
    </message>
    <message>
        <source>That copy moves %1 at %2B/s.</source>
        <translation>该次拷贝以 %2B/s 的速度传输了 %1。</translation>
    </message>
    <message>
        <source>Copy less, use pinned memory, and copy on a separate stream while the device computes.</source>
        <translation>减少拷贝，使用锁页内存，并在设备计算的同时用单独的流拷贝。</translation>
    </message>
    <message>
        <source>Give the DataLoader pin_memory=True, and copy with to(device, non_blocking=True). Send images as uint8, and convert them on the device.</source>
        <translation>为 DataLoader 设置 pin_memory=True，并用 to(device, non_blocking=True) 拷贝。以 uint8 发送图像，在设备上再转换。</translation>
    </message>
    <message>
        <source>Copy the next batch on a stream of its own, with non_blocking=True, while this one is computed. Send images as uint8, and keep constants on the device.</source>
        <translation>在计算当前批次的同时，用单独的流以 non_blocking=True 拷贝下一个批次。以 uint8 发送图像，并将常量留在设备上。</translation>
    </message>
    <message>
        <source>Train with dataset_sink_mode=True, so that batches are sent ahead, and send images as uint8.</source>
        <translation>使用 dataset_sink_mode=True 训练以提前发送批次，并以 uint8 发送图像。</translation>
    </message>
    <message>
        <source>Send the next batch ahead, with jax.device_put() or tf.data&apos;s prefetch_to_device().</source>
        <translation>用 jax.device_put() 或 tf.data 的 prefetch_to_device() 提前发送下一个批次。</translation>
    </message>
    <message>
        <source>Use I/O binding, so that inputs and outputs stay on the device. Memcpy nodes surround nodes that fell back to the CPU; replace those.</source>
        <translation>使用 I/O 绑定，让输入和输出留在设备上。Memcpy 节点出现在回退到 CPU 的节点前后，请替换这些回退的节点。</translation>
    </message>
    <message>
        <source>Copies from pageable memory</source>
        <translation>从可分页内存拷贝</translation>
    </message>
    <message>
        <source>Copies are not hidden</source>
        <translation>拷贝未被掩盖</translation>
    </message>
    <message>
        <source>Copies between host and device that do not overlap with computation take %1.</source>
        <translation>主机与设备之间未与计算重叠的拷贝，耗时为%1。</translation>
    </message>
    <message>
        <source>A copy from pageable (not pinned) memory goes through a staging buffer, and blocks the host.</source>
        <translation>来自可分页（非锁页）内存的拷贝要经过中转缓冲区，并会阻塞主机。</translation>
    </message>
    <message>
        <source>Slow %1 link</source>
        <translation>%1 链路慢</translation>
    </message>
    <message>
        <source>Link %1 of rank %2 is %3 slower than the mean %4 link.</source>
        <translation>Rank %2 的链路 %1 比 %4 链路的均值慢 %3。</translation>
    </message>
    <message>
        <source>It carries %1B/s, and the mean is %2B/s.</source>
        <translation>其带宽为 %1B/s，均值为 %2B/s。</translation>
    </message>
    <message>
        <source>If it carries small messages, fuse them with comm_fusion. Otherwise test the link with hccl_test, and check its port and cable.</source>
        <translation>如果它传输的是小消息，请用 comm_fusion 融合。否则请用 hccl_test 测试该链路，并检查其端口和线缆。</translation>
    </message>
    <message>
        <source>The gain is the link&apos;s transfer time minus what it would be at the mean bandwidth.</source>
        <translation>收益为该链路的传输耗时减去它在平均带宽下的耗时。</translation>
    </message>
    <message>
        <source>One rank computes slowly</source>
        <translation>某个 Rank 计算慢</translation>
    </message>
    <message>
        <source>Rank %1 computes %2 more slowly than the average rank.</source>
        <translation>Rank %1 的计算比各 Rank 的均值慢 %2。</translation>
    </message>
    <message>
        <source>It reaches %1FLOP/s, and the mean of all ranks is %2FLOP/s.</source>
        <translation>它达到 %1FLOP/s，所有 Rank 的均值为 %2FLOP/s。</translation>
    </message>
    <message>
        <source>Compare this rank&apos;s operators with those of another. If they are the same, check the device&apos;s temperature and clock with npu-smi info.</source>
        <translation>将此 Rank 的算子与其他 Rank 对比。如果相同，请用 npu-smi info 检查设备的温度和频率。</translation>
    </message>
    <message>
        <source>The gain is the rank&apos;s compute time minus what it would be at the mean rate.</source>
        <translation>收益为该 Rank 的计算耗时减去它在平均速率下的耗时。</translation>
    </message>
    <message>
        <source>Look for work that grows with each step, such as a list that is scanned again. If the same operators get slower, check the temperature and clock of the hardware.</source>
        <translation>查找随迭代步增长的工作，例如被反复扫描的列表。如果是相同的算子在变慢，请检查硬件的温度和频率。</translation>
    </message>
    <message>
        <source>Look for something that grows with each step: a state that is not detached, a tensor that is extended with cat(), or hooks that are added again. If the same operators get slower, check the temperature and clock of the hardware.</source>
        <translation>查找随迭代步增长的内容：未 detach 的状态、用 cat() 不断扩展的张量，或重复添加的钩子。如果是相同的算子在变慢，请检查硬件的温度和频率。</translation>
    </message>
    <message>
        <source>Steps get slower</source>
        <translation>迭代步越来越慢</translation>
    </message>
    <message>
        <source>The step time rises from %1 to %2 within %3 steps.</source>
        <translation>单步耗时在 %3 步内从 %1 升至 %2。</translation>
    </message>
    <message>
        <source>The last third of the steps is over %1 % slower than the first third, which is more than normal variation.</source>
        <translation>最后三分之一的迭代步比最初三分之一慢 %1 % 以上，超出了正常波动。</translation>
    </message>
    <message>
        <source>The time that grows belongs to another finding, so the gain is counted there.</source>
        <translation>增长的那部分时间属于另一条诊断结果，因此收益计在那里。</translation>
    </message>
    <message>
        <source>The gain is the mean step time minus that of the first steps. It grows as the job goes on.</source>
        <translation>收益为平均单步耗时减去最初几步的耗时，会随作业的进行而增长。</translation>
    </message>
    <message>
        <source>Long gap between steps</source>
        <translation>迭代间隙过长</translation>
    </message>
    <message>
        <source>The device waits %1 between steps, most likely for data.</source>
        <translation>设备在迭代步之间等待 %1，很可能是在等数据。</translation>
    </message>
    <message>
        <source>The gap from the end of one step to the next forward pass is %1 on average. Up to %2 is normal.</source>
        <translation>从一步结束到下一次前向计算平均耗时 %1。不超过 %2 属于正常。</translation>
    </message>
    <message>
        <source>Train with dataset_sink_mode=True, speed up the input pipeline, and keep slow callbacks such as checkpoints and logging out of most steps.</source>
        <translation>使用 dataset_sink_mode=True 训练，加快数据流水线，并避免在大多数迭代步中执行保存检查点、写日志等耗时的回调。</translation>
    </message>
    <message>
        <source>The gain is the mean gap minus a normal gap.</source>
        <translation>收益为平均间隙减去正常间隙。</translation>
    </message>
    <message>
        <source>If the slow steps do extra work, move it to the background or do it less often. If they do the same work, look for other load on the machine, and pin the job to its own cores.</source>
        <translation>如果慢的迭代步做了额外工作，请将其移到后台或降低频率。如果工作相同，请检查机器上的其他负载，并将作业绑定到专用核心。</translation>
    </message>
    <message>
        <source>Move checkpoints and logging to the background, such as with torch.distributed.checkpoint.async_save(). For pauses outside any operator, call gc.freeze() after the start, and look for other load on the machine.</source>
        <translation>将保存检查点和写日志移到后台，例如使用 torch.distributed.checkpoint.async_save()。对于算子之外的停顿，请在启动后调用 gc.freeze()，并检查机器上的其他负载。</translation>
    </message>
    <message>
        <source>Use CheckpointConfig(async_save=True), and run summaries and other callbacks less often.</source>
        <translation>使用 CheckpointConfig(async_save=True)，并降低 Summary 及其他回调的执行频率。</translation>
    </message>
    <message>
        <source>Some steps are much slower</source>
        <translation>部分迭代步明显偏慢</translation>
    </message>
    <message>
        <source>Spikes in %1 of %2 steps cost %3.</source>
        <translation>%2 步中有 %1 步出现耗时尖峰，损失为%3。</translation>
    </message>
    <message>
        <source>Step %1 takes %2, and those around it take %3.</source>
        <translation>第 %1 步耗时 %2，而其前后各步耗时 %3。</translation>
    </message>
    <message>
        <source>The gain is the extra time of the slow steps, compared with their neighbours, averaged over all steps.</source>
        <translation>收益为慢迭代步比相邻步多出的耗时，平均到所有迭代步。</translation>
    </message>
    <message>
        <source>Its extra time is outside any recorded operator.</source>
        <translation>它多出的耗时不在任何已记录的算子内。</translation>
    </message>
    <message>
        <source>Most of its extra time is in %1.</source>
        <translation>它多出的耗时主要在 %1 中。</translation>
    </message>
    <message>
        <source>Give this rank the same work as the others, and check its machine for other load and for a throttled device.</source>
        <translation>让此 Rank 的工作量与其他 Rank 相同，并检查其机器上是否有其他负载、设备是否降频。</translation>
    </message>
    <message>
        <source>Move what only this rank does, such as logging or checkpoints, to a thread, and balance the batches&apos; sizes in the sampler. If its work is the same, check its machine for other load and for a throttled device.</source>
        <translation>将仅由此 Rank 执行的工作（如写日志或保存检查点）移到单独的线程，并在采样器中均衡各批次的大小。如果工作相同，请检查其机器上是否有其他负载、设备是否降频。</translation>
    </message>
    <message>
        <source>Rank %1 is a straggler</source>
        <translation>Rank %1 是慢节点</translation>
    </message>
    <message>
        <source>It is the last to join %1 of its %2 collectives.</source>
        <translation>在其 %2 次集合通信中，它有 %1 次最后加入。</translation>
    </message>
    <message>
        <source>This profile has only totals, and no individual calls. MindSpore records the calls with Profiler(op_time=True), in output_timeline_data_&lt;rank&gt;.txt or the *_execute_timestamp_&lt;rank&gt;.txt files.</source>
        <translation>此性能数据只有汇总值，没有单次调用。MindSpore 在使用 Profiler(op_time=True) 时将单次调用记录在 output_timeline_data_&lt;rank&gt;.txt 或 *_execute_timestamp_&lt;rank&gt;.txt 文件中。</translation>
    </message>
    <message>
        <source>This Arm NN job sent no inferences. It sends them with m_TimelineEnabled = true in its profiling options.</source>
        <translation>此 Arm NN 作业未发送推理数据。在其性能分析选项中设置 m_TimelineEnabled = true 后才会发送。</translation>
    </message>
    <message>
        <source>This profile has no operators. MindSpore records them with Profiler(op_time=True).</source>
        <translation>此性能数据没有算子。MindSpore 在使用 Profiler(op_time=True) 时记录算子。</translation>
    </message>
    <message>
        <source>This profile has no device work. MindSpore records it on Ascend and GPU with Profiler(op_time=True).</source>
        <translation>此性能数据没有设备任务。MindSpore 在 Ascend 和 GPU 上使用 Profiler(op_time=True) 时记录设备任务。</translation>
    </message>
    <message>
        <source>This profile has no device work.</source>
        <translation>此性能数据没有设备任务。</translation>
    </message>
    <message>
        <source>This trace has no events with a duration.</source>
        <translation>此 Trace 没有带时长的事件。</translation>
    </message>
    <message>
        <source>%1 cannot be grouped by &quot;%2&quot;.</source>
        <translation>%1 不能按“%2”分组。</translation>
    </message>
    <message>
        <source>%1 has no table &quot;%2&quot;.</source>
        <translation>%1 没有表格“%2”。</translation>
    </message>
    <message>
        <source>The calls of %1 cannot be filtered by &quot;%2&quot;.</source>
        <translation>%1 不能按“%2”筛选调用。</translation>
    </message>
    <message>
        <source>Column &quot;%1&quot; holds text, so &lt; and &gt; do not apply.</source>
        <translation>列“%1”是文本，不能使用 &lt; 和 &gt;。</translation>
    </message>
    <message>
        <source>There is no analyser &quot;%1&quot;.</source>
        <translation>没有分析器“%1”。</translation>
    </message>
    <message>
        <source>The analyser %1 is %2.</source>
        <translation>分析器 %1 %2。</translation>
    </message>
    <message>
        <source>Rank %1: %2</source>
        <translation>Rank %1：%2</translation>
    </message>
    <message>
        <source>Every operator call, with its shapes and device time</source>
        <translation>每次算子调用及其形状和设备耗时</translation>
    </message>
    <message>
        <source>Unit</source>
        <translation>单位</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>采样</translation>
    </message>
    <message>
        <source>How many times the counter was read.</source>
        <translation>读取的次数。</translation>
    </message>
    <message>
        <source>Lowest</source>
        <translation>最小值</translation>
    </message>
    <message>
        <source>The lowest sample.</source>
        <translation>最小的采样值。</translation>
    </message>
    <message>
        <source>Highest</source>
        <translation>最大值</translation>
    </message>
    <message>
        <source>The highest sample.</source>
        <translation>最大的采样值。</translation>
    </message>
    <message>
        <source>Last</source>
        <translation>最新值</translation>
    </message>
    <message>
        <source>The latest sample.</source>
        <translation>最新的采样值。</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>总计</translation>
    </message>
    <message>
        <source>The sum, where each sample is the increase since the one before.</source>
        <translation>各采样值之和，适用于每个采样值都是自上次采样以来增量的情况。</translation>
    </message>
    <message>
        <source>Description</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>Process</source>
        <translation>进程</translation>
    </message>
    <message>
        <source>This Arm NN job sent no counter directory.</source>
        <translation>此 Arm NN 作业未发送计数器目录。</translation>
    </message>
    <message>
        <source>Arm NN samples its counters only for a server, and never in file-only mode.</source>
        <translation>Arm NN 只在连接服务器时对计数器采样，仅文件模式下不会采样。</translation>
    </message>
    <message>
        <source>Each counter&apos;s range, last value and total</source>
        <translation>各计数器的取值范围、最新值和总计</translation>
    </message>
    <message>
        <source>Span</source>
        <translation>跨度</translation>
    </message>
    <message>
        <source>Compute</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Time in which a compute kernel was running.</source>
        <translation>有计算核函数在运行的时间。</translation>
    </message>
    <message>
        <source>Time spent communicating while no compute kernel was running.</source>
        <translation>没有计算核函数运行时的通信时间。</translation>
    </message>
    <message>
        <source>Copies</source>
        <translation>拷贝</translation>
    </message>
    <message>
        <source>Time spent copying while nothing else was running.</source>
        <translation>没有其他任务运行时的拷贝时间。</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Time in which the device ran nothing.</source>
        <translation>设备没有运行任何任务的时间。</translation>
    </message>
    <message>
        <source>Hidden communication</source>
        <translation>已掩盖的通信</translation>
    </message>
    <message>
        <source>Time spent communicating while a compute kernel was also running.</source>
        <translation>与计算同时进行的通信时间。</translation>
    </message>
    <message>
        <source>Hidden share</source>
        <translation>掩盖比例</translation>
    </message>
    <message>
        <source>The share of all communication that overlaps with computation.</source>
        <translation>全部通信中与计算重叠的比例。</translation>
    </message>
    <message>
        <source>Busy</source>
        <translation>忙碌</translation>
    </message>
    <message>
        <source>The share of the span in which anything ran.</source>
        <translation>跨度内有任务运行的时间占比。</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>A device&apos;s time as compute, exposed communication, copies and idle</source>
        <translation>将设备时间分为计算、未掩盖的通信、拷贝和空闲</translation>
    </message>
    <message>
        <source>This is a digest, which cannot be narrowed %1. Open the trace that it was made from.</source>
        <translation>这是摘要文件，无法%1。请打开生成它的 Trace。</translation>
    </message>
    <message>
        <source>to steps when it is grouped by %1</source>
        <translation>在按 %1 分组时限定到迭代步</translation>
    </message>
    <message>
        <source>to a range of time</source>
        <translation>限定到时间区间</translation>
    </message>
    <message>
        <source>A digest has percentiles and some other figures for the whole run only.</source>
        <translation>摘要文件中的百分位数和其他一些数值仅针对整个运行。</translation>
    </message>
    <message>
        <source>to single calls</source>
        <translation>限定到单次调用</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Parent</source>
        <translation>父级</translation>
    </message>
    <message>
        <source>This profile has only totals of device work, and no individual kernel runs.</source>
        <translation>此性能数据只有设备任务的汇总值，没有单次执行记录。</translation>
    </message>
    <message>
        <source>Time by call path, over operators, Python frames or device work</source>
        <translation>按调用路径统计算子、Python 栈帧或设备任务的耗时</translation>
    </message>
    <message>
        <source>How long the device ran nothing.</source>
        <translation>设备没有运行任务的时长。</translation>
    </message>
    <message>
        <source>The host was in</source>
        <translation>主机所在位置</translation>
    </message>
    <message>
        <source>The operator, Python frame or range that the host was in for at least half of the gap.</source>
        <translation>该间隙至少一半的时间里，主机所在的算子、Python 栈帧或区间。</translation>
    </message>
    <message>
        <source>Innermost call</source>
        <translation>最内层调用</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>区间</translation>
    </message>
    <message>
        <source>The innermost annotation.</source>
        <translation>最内层的标注。</translation>
    </message>
    <message>
        <source>Python frame</source>
        <translation>Python 栈帧</translation>
    </message>
    <message>
        <source>Had waited in</source>
        <translation>此前等待于</translation>
    </message>
    <message>
        <source>The synchronisation or other wait that kept the host from running ahead.</source>
        <translation>使主机无法领先运行的同步或其他等待。</translation>
    </message>
    <message>
        <source>Work before</source>
        <translation>前一个任务</translation>
    </message>
    <message>
        <source>Work after</source>
        <translation>后一个任务</translation>
    </message>
    <message>
        <source>These are the longest %1 of %2 gaps.</source>
        <translation>这是 %2 个间隙中最长的 %1 个。</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>The share of all idle time.</source>
        <translation>占全部空闲时间的比例。</translation>
    </message>
    <message>
        <source>Gaps</source>
        <translation>间隙数</translation>
    </message>
    <message>
        <source>The longest gaps in a device&apos;s work, each with what the host was doing</source>
        <translation>设备任务之间最长的间隙，以及主机当时的活动</translation>
    </message>
    <message>
        <source>Only %1 of the %2 ranks recorded this.</source>
        <translation>%2 个 Rank 中只有 %1 个记录了此数据。</translation>
    </message>
    <message>
        <source>This analyser works on a whole job, and not on one rank.</source>
        <translation>此分析器针对整个作业，而非单个 Rank。</translation>
    </message>
    <message>
        <source>Activity</source>
        <translation>活动</translation>
    </message>
    <message>
        <source>Whether it is compute, communication or a memory operation.</source>
        <translation>属于计算、通信还是内存操作。</translation>
    </message>
    <message>
        <source>Device time</source>
        <translation>设备耗时</translation>
    </message>
    <message>
        <source>The time of all its runs.</source>
        <translation>其所有执行的总耗时。</translation>
    </message>
    <message>
        <source>The share of all device time in this table.</source>
        <translation>占此表中设备耗时的比例。</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>核函数</translation>
    </message>
    <message>
        <source>Demangled, without namespaces and parameters.</source>
        <translation>已还原的符号名，不含命名空间和参数。</translation>
    </message>
    <message>
        <source>Launch delay</source>
        <translation>下发延迟</translation>
    </message>
    <message>
        <source>The mean time from the end of the launch to the start of the run. Near 0, the device waits for the host.</source>
        <translation>从下发结束到开始执行的平均时间。接近 0 表示设备在等待主机。</translation>
    </message>
    <message>
        <source>Queue depth</source>
        <translation>队列深度</translation>
    </message>
    <message>
        <source>The mean number of runs that were waiting on its stream at its launch.</source>
        <translation>下发时其所在流上等待执行的平均任务数。</translation>
    </message>
    <message>
        <source>Slice</source>
        <translation>片段</translation>
    </message>
    <message>
        <source>The id of the slowest run, within its rank.</source>
        <translation>最慢的一次执行在其 Rank 内的标识。</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>网格</translation>
    </message>
    <message>
        <source>The number of thread blocks in the slowest run.</source>
        <translation>最慢的一次执行中的线程块数。</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>线程块</translation>
    </message>
    <message>
        <source>Threads in a block, in the slowest run.</source>
        <translation>最慢的一次执行中每个线程块的线程数。</translation>
    </message>
    <message>
        <source>Registers</source>
        <translation>寄存器</translation>
    </message>
    <message>
        <source>Registers per thread, in the slowest run.</source>
        <translation>最慢的一次执行中每个线程的用量。</translation>
    </message>
    <message>
        <source>Shared memory</source>
        <translation>共享内存</translation>
    </message>
    <message>
        <source>Shared memory per thread block, in the slowest run.</source>
        <translation>最慢的一次执行中每个线程块的用量。</translation>
    </message>
    <message>
        <source>Occupancy</source>
        <translation>占用率</translation>
    </message>
    <message>
        <source>The profiler&apos;s estimate, for the slowest run.</source>
        <translation>Profiler 对最慢的一次执行的估计值。</translation>
    </message>
    <message>
        <source>Device work by name or class: kernels, copies and collectives</source>
        <translation>按名称或类别统计设备任务：核函数、拷贝和集合通信</translation>
    </message>
    <message>
        <source>Peak</source>
        <translation>峰值</translation>
    </message>
    <message>
        <source>The most memory that was allocated at one time.</source>
        <translation>同时分配的最大量。</translation>
    </message>
    <message>
        <source>Reached at</source>
        <translation>达到时刻</translation>
    </message>
    <message>
        <source>When the peak was first reached.</source>
        <translation>首次达到峰值的时刻。</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>The operator whose allocation reached the peak.</source>
        <translation>其分配使内存达到峰值的算子。</translation>
    </message>
    <message>
        <source>Peak reserved</source>
        <translation>预留峰值</translation>
    </message>
    <message>
        <source>The most memory that the allocator had reserved, whether used or not.</source>
        <translation>分配器持有的最大量，无论是否使用。</translation>
    </message>
    <message>
        <source>Events</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>The number of allocations and releases.</source>
        <translation>分配和释放的次数。</translation>
    </message>
    <message>
        <source>Allocated</source>
        <translation>已分配</translation>
    </message>
    <message>
        <source>Reserved</source>
        <translation>已预留</translation>
    </message>
    <message>
        <source>At the start</source>
        <translation>开始时</translation>
    </message>
    <message>
        <source>At the end</source>
        <translation>结束时</translation>
    </message>
    <message>
        <source>Growth</source>
        <translation>增长</translation>
    </message>
    <message>
        <source>What the step allocated and did not release. Steady growth is a leak.</source>
        <translation>该步分配而未释放的内存。持续增长即为泄漏。</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>The share of all memory that was allocated at that moment.</source>
        <translation>占该时刻全部已分配内存的比例。</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>块</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Allocated at</source>
        <translation>分配时刻</translation>
    </message>
    <message>
        <source>Freed at</source>
        <translation>释放时刻</translation>
    </message>
    <message>
        <source>time_ns takes a single time in whole nanoseconds, such as the value of peak_at_ns.</source>
        <translation>time_ns 需要一个以整数纳秒表示的时刻，如 peak_at_ns 中的值。</translation>
    </message>
    <message>
        <source>This profile&apos;s memory data has no timestamps. See the analyser memory_usage instead.</source>
        <translation>此性能数据的内存记录没有时间。详情请用分析器 memory_usage 查看。</translation>
    </message>
    <message>
        <source>Each device&apos;s peak of allocated memory, and what was live at any moment</source>
        <translation>各设备已分配内存的峰值，以及任一时刻存活的内存</translation>
    </message>
    <message>
        <source>Step interval</source>
        <translation>迭代间隙</translation>
    </message>
    <message>
        <source>Before the forward pass: mostly waiting for data.</source>
        <translation>前向计算之前：主要是等待数据。</translation>
    </message>
    <message>
        <source>Forward and backward</source>
        <translation>前向与反向</translation>
    </message>
    <message>
        <source>From the first forward to the last backward operator.</source>
        <translation>从第一个前向算子到最后一个反向算子。</translation>
    </message>
    <message>
        <source>Step tail</source>
        <translation>迭代拖尾</translation>
    </message>
    <message>
        <source>After the backward pass: gradient exchange and the update.</source>
        <translation>反向计算之后：梯度交换和参数更新。</translation>
    </message>
    <message>
        <source>Step time</source>
        <translation>单步耗时</translation>
    </message>
    <message>
        <source>The whole step.</source>
        <translation>整个迭代步。</translation>
    </message>
    <message>
        <source>Computation</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Time in which the device computes.</source>
        <translation>设备进行计算的时间。</translation>
    </message>
    <message>
        <source>Communication alone</source>
        <translation>纯通信</translation>
    </message>
    <message>
        <source>Communication that computing does not hide.</source>
        <translation>未被计算掩盖的通信。</translation>
    </message>
    <message>
        <source>Stage time</source>
        <translation>Stage 耗时</translation>
    </message>
    <message>
        <source>The step time minus the time spent receiving from other stages.</source>
        <translation>单步耗时减去从其他 Stage 接收数据的时间。</translation>
    </message>
    <message>
        <source>Receiving alone</source>
        <translation>纯接收</translation>
    </message>
    <message>
        <source>Time spent only waiting for another stage of the pipeline.</source>
        <translation>仅在等待流水线其他 Stage 的时间。</translation>
    </message>
    <message>
        <source>Collectives alone</source>
        <translation>纯集合通信</translation>
    </message>
    <message>
        <source>Time in which only collectives are running.</source>
        <translation>仅有集合通信在运行的时间。</translation>
    </message>
    <message>
        <source>Overlapped</source>
        <translation>已重叠</translation>
    </message>
    <message>
        <source>Communication that computing hides.</source>
        <translation>被计算掩盖的通信。</translation>
    </message>
    <message>
        <source>Time in which the device neither computes nor communicates.</source>
        <translation>设备既不计算也不通信的时间。</translation>
    </message>
    <message>
        <source>Preparing</source>
        <translation>准备</translation>
    </message>
    <message>
        <source>From the step&apos;s start to its first kernel.</source>
        <translation>从迭代步开始到其第一个核函数。</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>迭代步</translation>
    </message>
    <message>
        <source>Parallel mode</source>
        <translation>并行模式</translation>
    </message>
    <message>
        <source>Stages</source>
        <translation>Stage 数</translation>
    </message>
    <message>
        <source>Communication rate</source>
        <translation>通信占比</translation>
    </message>
    <message>
        <source>Communication alone, divided by the sum of computation and communication alone.</source>
        <translation>纯通信除以纯通信与计算之和。</translation>
    </message>
    <message>
        <source>Between stages</source>
        <translation>Stage 之间</translation>
    </message>
    <message>
        <source>Receiving alone, divided by the sum of computation and communication alone.</source>
        <translation>纯接收除以计算与纯通信之和。</translation>
    </message>
    <message>
        <source>Within the stage</source>
        <translation>Stage 之内</translation>
    </message>
    <message>
        <source>Collectives alone, divided by the sum of computation and communication alone.</source>
        <translation>纯集合通信除以计算与纯通信之和。</translation>
    </message>
    <message>
        <source>Capacity</source>
        <translation>容量</translation>
    </message>
    <message>
        <source>Of the largest</source>
        <translation>相对于最大值</translation>
    </message>
    <message>
        <source>Ascend and MindSpore: the parts of each rank&apos;s step</source>
        <translation>Ascend 和 MindSpore：各 Rank 迭代步的组成</translation>
    </message>
    <message>
        <source>Ascend: each rank&apos;s peak memory</source>
        <translation>Ascend：各 Rank 的峰值内存</translation>
    </message>
    <message>
        <source>MindSpore: each rank&apos;s FLOPs</source>
        <translation>MindSpore：各 Rank 的 FLOPs</translation>
    </message>
    <message>
        <source>Ascend and MindSpore: the share of communication, in all and by stage</source>
        <translation>Ascend 和 MindSpore：总体及各 Stage 的通信占比</translation>
    </message>
    <message>
        <source>Transfer</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>Wait</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Time spent waiting for other ranks.</source>
        <translation>等待其他 Rank 的时间。</translation>
    </message>
    <message>
        <source>Elapsed</source>
        <translation>总时长</translation>
    </message>
    <message>
        <source>Transfer, wait and idle time.</source>
        <translation>传输、等待和空闲时间。</translation>
    </message>
    <message>
        <source>Bandwidth</source>
        <translation>带宽</translation>
    </message>
    <message>
        <source>The size divided by the transfer time.</source>
        <translation>数据量除以传输耗时。</translation>
    </message>
    <message>
        <source>The rank&apos;s number as the file gives it, which may be its number within the collective&apos;s group.</source>
        <translation>采用该 Rank 文件中的编号，可能是通信组内的编号。</translation>
    </message>
    <message>
        <source>Link</source>
        <translation>链路</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>From</source>
        <translation>源</translation>
    </message>
    <message>
        <source>To</source>
        <translation>目的</translation>
    </message>
    <message>
        <source>Collectives</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>The smallest number of steps that any rank recorded.</source>
        <translation>各 Rank 记录的步数中的最小值。</translation>
    </message>
    <message>
        <source>This profile has neither hccl_raw_%1.csv nor communication.json. MindSpore writes them on Ascend with Profiler(profile_communication=True), and later profilers with profiler_level=Level1.</source>
        <translation>此性能数据既没有 hccl_raw_%1.csv，也没有 communication.json。MindSpore 在 Ascend 上使用 Profiler(profile_communication=True) 时写出这些文件，较新的 Profiler 则需设置 profiler_level=Level1。</translation>
    </message>
    <message>
        <source>Ascend: transfer and wait by rank, link and collective</source>
        <translation>Ascend：按 Rank、链路和集合通信统计传输与等待</translation>
    </message>
    <message>
        <source>This profile has neither step_trace_raw_%1_detail_time.csv nor step_trace_time.csv. MindSpore writes them in graph mode with Profiler(op_time=True), and torch_npu with activities=[ProfilerActivity.NPU].</source>
        <translation>此性能数据既没有 step_trace_raw_%1_detail_time.csv，也没有 step_trace_time.csv。MindSpore 在图模式下使用 Profiler(op_time=True) 时写出这些文件，torch_npu 则需设置 activities=[ProfilerActivity.NPU]。</translation>
    </message>
    <message>
        <source>Stage</source>
        <translation>Stage</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Recorded shapes</source>
        <translation>记录的形状</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>Input elements</source>
        <translation>输入元素数</translation>
    </message>
    <message>
        <source>The number of elements in all inputs together.</source>
        <translation>所有输入的元素总数。</translation>
    </message>
    <message>
        <source>Side</source>
        <translation>执行侧</translation>
    </message>
    <message>
        <source>In the unit that MindSpore stored.</source>
        <translation>采用 MindSpore 保存时的单位。</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>均值</translation>
    </message>
    <message>
        <source>These shapes are from another device. Use dynamic_shape for Ascend, and gpu_op_type_info or gpu_cuda_type_info for a GPU.</source>
        <translation>这些形状来自另一种设备。Ascend 请使用 dynamic_shape，GPU 请使用 gpu_op_type_info 或 gpu_cuda_type_info。</translation>
    </message>
    <message>
        <source>dynamic_shape_info_%1.json is missing. MindSpore writes it with Profiler(op_time=True), for a network whose inputs have dynamic shapes.</source>
        <translation>缺少 dynamic_shape_info_%1.json。对于输入为动态形状的网络，MindSpore 在使用 Profiler(op_time=True) 时写出此文件。</translation>
    </message>
    <message>
        <source>MindSpore: Ascend operators&apos; time and shapes in each step</source>
        <translation>MindSpore：Ascend 算子在各迭代步的耗时和形状</translation>
    </message>
    <message>
        <source>MindSpore: GPU operators&apos; time and shapes in each step</source>
        <translation>MindSpore：GPU 算子在各迭代步的耗时和形状</translation>
    </message>
    <message>
        <source>MindSpore: CUDA kernels in each step, with dynamic shapes</source>
        <translation>MindSpore：动态形状下各迭代步的 CUDA 核函数</translation>
    </message>
    <message>
        <source>Scope</source>
        <translation>作用域</translation>
    </message>
    <message>
        <source>Inner scope</source>
        <translation>内层作用域</translation>
    </message>
    <message>
        <source>MFLOPs</source>
        <translation>MFLOPs</translation>
    </message>
    <message>
        <source>Millions of operations in the inner scope.</source>
        <translation>内层作用域中的运算次数，以百万计。</translation>
    </message>
    <message>
        <source>Scope depth</source>
        <translation>作用域深度</translation>
    </message>
    <message>
        <source>Millions of floating-point operations in a step.</source>
        <translation>单步的浮点运算次数，以百万计。</translation>
    </message>
    <message>
        <source>GFLOP/s</source>
        <translation>GFLOP/s</translation>
    </message>
    <message>
        <source>Billions of floating-point operations a second.</source>
        <translation>每秒浮点运算次数，以十亿计。</translation>
    </message>
    <message>
        <source>Utilisation</source>
        <translation>利用率</translation>
    </message>
    <message>
        <source>The share of the device&apos;s peak rate.</source>
        <translation>占设备峰值算力的比例。</translation>
    </message>
    <message>
        <source>Cube MFLOPs</source>
        <translation>Cube MFLOPs</translation>
    </message>
    <message>
        <source>Cube GFLOP/s</source>
        <translation>Cube GFLOP/s</translation>
    </message>
    <message>
        <source>Vector MFLOPs</source>
        <translation>Vector MFLOPs</translation>
    </message>
    <message>
        <source>Vector GFLOP/s</source>
        <translation>Vector GFLOP/s</translation>
    </message>
    <message>
        <source>MindSpore: FLOPs of a step, in all and by scope</source>
        <translation>MindSpore：单步的 FLOPs 总量及各作用域的 FLOPs</translation>
    </message>
    <message>
        <source>A percentage for a utilisation, and otherwise a plain number.</source>
        <translation>利用率为百分比，其他为数值。</translation>
    </message>
    <message>
        <source>Workers</source>
        <translation>Worker 数</translation>
    </message>
    <message>
        <source>Cores</source>
        <translation>核心数</translation>
    </message>
    <message>
        <source>Sampled every</source>
        <translation>采样间隔</translation>
    </message>
    <message>
        <source>Sample</source>
        <translation>采样点</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>device is the whole machine, and process is the job.</source>
        <translation>device 指整机，process 指作业。</translation>
    </message>
    <message>
        <source>Number</source>
        <translation>编号</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>MindSpore: CPU use of the machine, the job and each input operator</source>
        <translation>MindSpore：整机、作业及各数据处理算子的 CPU 利用率</translation>
    </message>
    <message>
        <source>The time since the first sample.</source>
        <translation>从第一个采样点算起。</translation>
    </message>
    <message>
        <source>Queue size</source>
        <translation>队列长度</translation>
    </message>
    <message>
        <source>Queue sizes</source>
        <translation>各次队列长度</translation>
    </message>
    <message>
        <source>Mean queue size</source>
        <translation>平均队列长度</translation>
    </message>
    <message>
        <source>Queue use</source>
        <translation>队列使用率</translation>
    </message>
    <message>
        <source>The mean size of its output queue, divided by that queue&apos;s capacity.</source>
        <translation>其输出队列的平均长度与该队列容量之比。</translation>
    </message>
    <message>
        <source>Feeds</source>
        <translation>输出到</translation>
    </message>
    <message>
        <source>Reads from</source>
        <translation>读取自</translation>
    </message>
    <message>
        <source>Bottleneck</source>
        <translation>瓶颈</translation>
    </message>
    <message>
        <source>Whether it produces data more slowly than it receives it, or than it is needed.</source>
        <translation>它产出数据的速度低于获取数据的速度，或低于所需的速度。</translation>
    </message>
    <message>
        <source>MindSpore: the input pipeline&apos;s operators, their queues and the bottleneck</source>
        <translation>MindSpore：数据流水线的算子、其队列及瓶颈</translation>
    </message>
    <message>
        <source>Get</source>
        <translation>取数据</translation>
    </message>
    <message>
        <source>How long the host waits for the pipeline&apos;s next batch.</source>
        <translation>主机等待流水线下一个批次的时间。</translation>
    </message>
    <message>
        <source>Push</source>
        <translation>推送</translation>
    </message>
    <message>
        <source>How long the host takes to send the batch to the device.</source>
        <translation>主机将批次发送到设备的耗时。</translation>
    </message>
    <message>
        <source>Device queue</source>
        <translation>设备队列</translation>
    </message>
    <message>
        <source>Batches ready on the device.</source>
        <translation>设备上已就绪的批次。</translation>
    </message>
    <message>
        <source>Device wait</source>
        <translation>设备等待</translation>
    </message>
    <message>
        <source>How long the device took to get its batch.</source>
        <translation>设备获取批次的耗时。</translation>
    </message>
    <message>
        <source>Host queue</source>
        <translation>主机队列</translation>
    </message>
    <message>
        <source>Batches ready to be sent.</source>
        <translation>已就绪待发送的批次。</translation>
    </message>
    <message>
        <source>Host queue&apos;s capacity</source>
        <translation>主机队列容量</translation>
    </message>
    <message>
        <source>Get and push</source>
        <translation>取数据与推送</translation>
    </message>
    <message>
        <source>Queue</source>
        <translation>队列</translation>
    </message>
    <message>
        <source>get_next is on the device, and device_queue feeds it from the host.</source>
        <translation>get_next 位于设备侧，device_queue 从主机侧向其供给数据。</translation>
    </message>
    <message>
        <source>Batches</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>Empty</source>
        <translation>为空</translation>
    </message>
    <message>
        <source>How many batches found the queue empty.</source>
        <translation>遇到队列为空的批次数。</translation>
    </message>
    <message>
        <source>Full</source>
        <translation>已满</translation>
    </message>
    <message>
        <source>How many batches found the queue full.</source>
        <translation>遇到队列已满的批次数。</translation>
    </message>
    <message>
        <source>Mean time</source>
        <translation>平均耗时</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>No batch of the input pipeline was recorded in these steps.</source>
        <translation>这些迭代步中未记录数据流水线的批次。</translation>
    </message>
    <message>
        <source>MindSpore: the queues that feed the device, by batch</source>
        <translation>MindSpore：按批次统计向设备供给数据的队列</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>计算图</translation>
    </message>
    <message>
        <source>Static</source>
        <translation>静态</translation>
    </message>
    <message>
        <source>Memory that is held for the whole run, such as weights.</source>
        <translation>在整个运行期间持有，如权重。</translation>
    </message>
    <message>
        <source>Pool</source>
        <translation>内存池</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>节点数</translation>
    </message>
    <message>
        <source>Peak at</source>
        <translation>峰值位置</translation>
    </message>
    <message>
        <source>Operator at the peak</source>
        <translation>峰值处的算子</translation>
    </message>
    <message>
        <source>Forward starts at</source>
        <translation>前向起点</translation>
    </message>
    <message>
        <source>Backward ends at</source>
        <translation>反向终点</translation>
    </message>
    <message>
        <source>Its place in the order of execution.</source>
        <translation>它在执行顺序中的位置。</translation>
    </message>
    <message>
        <source>Allocations</source>
        <translation>分配次数</translation>
    </message>
    <message>
        <source>What the node allocates.</source>
        <translation>该节点分配的内存。</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>The change since the previous node.</source>
        <translation>相对于前一个节点的变化。</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>Memory in use at this node, including static memory.</source>
        <translation>此节点处使用中的内存，含静态内存。</translation>
    </message>
    <message>
        <source>Tensor</source>
        <translation>张量</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>Data type</source>
        <translation>数据类型</translation>
    </message>
    <message>
        <source>Lifetime</source>
        <translation>生命周期</translation>
    </message>
    <message>
        <source>Life starts</source>
        <translation>生命周期起点</translation>
    </message>
    <message>
        <source>Life ends</source>
        <translation>生命周期终点</translation>
    </message>
    <message>
        <source>Live from</source>
        <translation>存活起点</translation>
    </message>
    <message>
        <source>The first node at which it is live.</source>
        <translation>它存活的第一个节点。</translation>
    </message>
    <message>
        <source>Live until</source>
        <translation>存活终点</translation>
    </message>
    <message>
        <source>The last node at which it is live.</source>
        <translation>它存活的最后一个节点。</translation>
    </message>
    <message>
        <source>Releases</source>
        <translation>释放次数</translation>
    </message>
    <message>
        <source>This profile has neither memory_usage_summary_%1.json nor operator_memory.csv. MindSpore and torch_npu write them on Ascend with profile_memory=True.</source>
        <translation>此性能数据既没有 memory_usage_summary_%1.json，也没有 operator_memory.csv。MindSpore 和 torch_npu 在 Ascend 上设置 profile_memory=True 时写出这些文件。</translation>
    </message>
    <message>
        <source>Ascend: device memory in order of execution, and the live tensors</source>
        <translation>Ascend：按执行顺序的设备内存及存活的张量</translation>
    </message>
    <message>
        <source>msadvisor/device_%1/recommendation holds no JSON file. MindSpore writes one on Ascend where CANN&apos;s msadvisor is installed.</source>
        <translation>msadvisor/device_%1/recommendation 中没有 JSON 文件。在装有 CANN msadvisor 的 Ascend 环境中，MindSpore 会写出该文件。</translation>
    </message>
    <message>
        <source>Subject</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>Recommendation</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>MindSpore: what Ascend&apos;s msadvisor recommends</source>
        <translation>MindSpore：Ascend msadvisor 的建议</translation>
    </message>
    <message>
        <source>Total time</source>
        <translation>总耗时</translation>
    </message>
    <message>
        <source>Tensors</source>
        <translation>张量</translation>
    </message>
    <message>
        <source>Mean dispatch</source>
        <translation>平均派发耗时</translation>
    </message>
    <message>
        <source>Subgraph</source>
        <translation>子图</translation>
    </message>
    <message>
        <source>%1 is missing. MindSpore writes it on Ascend in PYNATIVE_MODE, with Profiler(op_time=True).</source>
        <translation>缺少 %1。MindSpore 在 Ascend 上以 PYNATIVE_MODE 运行并使用 Profiler(op_time=True) 时写出此文件。</translation>
    </message>
    <message>
        <source>Calls in a step</source>
        <translation>每步调用次数</translation>
    </message>
    <message>
        <source>CUDA time</source>
        <translation>CUDA 耗时</translation>
    </message>
    <message>
        <source>Stream</source>
        <translation>流</translation>
    </message>
    <message>
        <source>Slowest</source>
        <translation>最慢</translation>
    </message>
    <message>
        <source>Fastest</source>
        <translation>最快</translation>
    </message>
    <message>
        <source>%1 is missing, or has no rows. MindSpore writes it with Profiler(op_time=True).</source>
        <translation>缺少 %1，或其中没有数据行。MindSpore 在使用 Profiler(op_time=True) 时写出此文件。</translation>
    </message>
    <message>
        <source>Later profilers list such kernels in kernel_details.csv, with profiler_level=Level1.</source>
        <translation>较新的 Profiler 在设置 profiler_level=Level1 时将此类核函数列在 kernel_details.csv 中。</translation>
    </message>
    <message>
        <source>This table sums the whole run. Use the analyser operators for a part of it.</source>
        <translation>此表是整个运行的汇总。要查看其中一部分，请使用分析器 operators。</translation>
    </message>
    <message>
        <source>MindSpore: AI Core time by operator type</source>
        <translation>MindSpore：各算子类型的 AI Core 耗时</translation>
    </message>
    <message>
        <source>MindSpore: each AI Core operator, with FLOPs and tensors</source>
        <translation>MindSpore：各 AI Core 算子及其 FLOPs 和张量</translation>
    </message>
    <message>
        <source>MindSpore: AI CPU time by operator type</source>
        <translation>MindSpore：各算子类型的 AI CPU 耗时</translation>
    </message>
    <message>
        <source>MindSpore: each AI CPU operator</source>
        <translation>MindSpore：各 AI CPU 算子</translation>
    </message>
    <message>
        <source>MindSpore: time by operator type in PyNative mode</source>
        <translation>MindSpore：PyNative 模式下各算子类型的耗时</translation>
    </message>
    <message>
        <source>MindSpore: each operator in PyNative mode</source>
        <translation>MindSpore：PyNative 模式下的各算子</translation>
    </message>
    <message>
        <source>MindSpore: GPU time by operator type</source>
        <translation>MindSpore：各算子类型的 GPU 耗时</translation>
    </message>
    <message>
        <source>MindSpore: each GPU operator</source>
        <translation>MindSpore：各 GPU 算子</translation>
    </message>
    <message>
        <source>MindSpore: CUDA kernels and copies</source>
        <translation>MindSpore：CUDA 核函数和拷贝</translation>
    </message>
    <message>
        <source>MindSpore: host time by operator type</source>
        <translation>MindSpore：各算子类型的主机耗时</translation>
    </message>
    <message>
        <source>MindSpore: each host operator</source>
        <translation>MindSpore：各主机算子</translation>
    </message>
    <message>
        <source>An operator&apos;s number, or a constant&apos;s name.</source>
        <translation>算子的编号，或常量的名称。</translation>
    </message>
    <message>
        <source>Inserted for</source>
        <translation>插入原因</translation>
    </message>
    <message>
        <source>Why automatic parallelisation added this operator.</source>
        <translation>自动并行添加此算子的原因。</translation>
    </message>
    <message>
        <source>Sharding</source>
        <translation>切分策略</translation>
    </message>
    <message>
        <source>For each input, into how many parts each dimension is cut.</source>
        <translation>每个输入的各个维度被切成多少份。</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>通信组</translation>
    </message>
    <message>
        <source>Ranks of the group</source>
        <translation>通信组的 Rank</translation>
    </message>
    <message>
        <source>Input nodes</source>
        <translation>输入节点</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Inserted before it</source>
        <translation>在其前插入</translation>
    </message>
    <message>
        <source>The types of the added operators that feed it.</source>
        <translation>为它提供输入的新增算子的类型。</translation>
    </message>
    <message>
        <source>Output shape</source>
        <translation>输出形状</translation>
    </message>
    <message>
        <source>Output type</source>
        <translation>输出类型</translation>
    </message>
    <message>
        <source>Attributes</source>
        <translation>属性</translation>
    </message>
    <message>
        <source>Recorded ranks</source>
        <translation>记录的 Rank</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Inserted operators</source>
        <translation>插入的算子</translation>
    </message>
    <message>
        <source>MindSpore: each stage&apos;s operators, their sharding and the inserted communication</source>
        <translation>MindSpore：各 Stage 的算子、其切分策略及插入的通信</translation>
    </message>
    <message>
        <source>%1 is missing. MindSpore writes it with Profiler(%2).</source>
        <translation>缺少 %1。MindSpore 在使用 Profiler(%2) 时写出此文件。</translation>
    </message>
    <message>
        <source>This table covers the whole run, so it cannot be narrowed to a part of it.</source>
        <translation>此表涵盖整个运行，无法限定到其中一部分。</translation>
    </message>
    <message>
        <source>This table can be narrowed to steps, but not to a range of time.</source>
        <translation>此表可以限定到迭代步，但不能限定到时间区间。</translation>
    </message>
    <message>
        <source>There is no step from %1 to %2.</source>
        <translation>%1 至 %2 之间没有迭代步。</translation>
    </message>
    <message>
        <source>Thread</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>As stored: microseconds or milliseconds, by version and device.</source>
        <translation>保持原始单位：微秒或毫秒，取决于版本和设备。</translation>
    </message>
    <message>
        <source>Streams</source>
        <translation>流数</translation>
    </message>
    <message>
        <source>The summary file is missing, so these are counted from the events, in microseconds.</source>
        <translation>缺少汇总文件，因此这些数值由事件统计得出，单位为微秒。</translation>
    </message>
    <message>
        <source>A scope&apos;s nesting depth, from 1. Other events have 0.</source>
        <translation>作用域的嵌套深度，从 1 起；其他事件为 0。</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>This profile has neither msprof_*.json nor trace_view.json. MindSpore writes them on Ascend with Profiler(op_time=True), and msprof with --export=on.</source>
        <translation>此性能数据既没有 msprof_*.json，也没有 trace_view.json。MindSpore 在 Ascend 上使用 Profiler(op_time=True) 时写出这些文件，msprof 则需指定 --export=on。</translation>
    </message>
    <message>
        <source>MindSpore: its timeline file&apos;s summary and events</source>
        <translation>MindSpore：其时间线文件的汇总和事件</translation>
    </message>
    <message>
        <source>Ascend: the events of msprof&apos;s timeline</source>
        <translation>Ascend：msprof 时间线的事件</translation>
    </message>
    <message>
        <source>Path</source>
        <translation>路径</translation>
    </message>
    <message>
        <source>Its full path, from the top of the tree.</source>
        <translation>从树顶开始的完整路径。</translation>
    </message>
    <message>
        <source>The path of its parent row.</source>
        <translation>上一级行的路径。</translation>
    </message>
    <message>
        <source>How often it was entered, where that was recorded.</source>
        <translation>进入的次数（如有记录）。</translation>
    </message>
    <message>
        <source>Operator time</source>
        <translation>算子耗时</translation>
    </message>
    <message>
        <source>The self time of the operators in it and below it, in all phases.</source>
        <translation>其中及其下级算子在所有阶段的自身耗时。</translation>
    </message>
    <message>
        <source>Forward</source>
        <translation>前向</translation>
    </message>
    <message>
        <source>The part of the operator time in the forward pass.</source>
        <translation>算子耗时中属于前向计算的部分。</translation>
    </message>
    <message>
        <source>Backward</source>
        <translation>反向</translation>
    </message>
    <message>
        <source>The operator time spent on the gradients of its forward operators.</source>
        <translation>为其前向算子计算梯度的算子耗时。</translation>
    </message>
    <message>
        <source>The device time of the work that it and its children launched.</source>
        <translation>它及其下级下发的任务的设备耗时。</translation>
    </message>
    <message>
        <source>Device forward</source>
        <translation>设备前向</translation>
    </message>
    <message>
        <source>The part of the device time in the forward pass.</source>
        <translation>设备耗时中属于前向计算的部分。</translation>
    </message>
    <message>
        <source>Device backward</source>
        <translation>设备反向</translation>
    </message>
    <message>
        <source>The device time spent on the gradients of its forward operators.</source>
        <translation>为其前向算子计算梯度的设备耗时。</translation>
    </message>
    <message>
        <source>FLOPs</source>
        <translation>FLOPs</translation>
    </message>
    <message>
        <source>Counts only the operators whose FLOPs are known.</source>
        <translation>仅计入 FLOPs 已知的算子。</translation>
    </message>
    <message>
        <source>The share of all device time, or of all operator time if there is no device.</source>
        <translation>占全部设备耗时的比例；没有设备耗时则为占全部算子耗时的比例。</translation>
    </message>
    <message>
        <source>The model as a tree, with forward, backward and device time</source>
        <translation>以树形展示模型及其前向、反向和设备耗时</translation>
    </message>
    <message>
        <source>Only ONNX Runtime and Arm NN record which provider ran an operator.</source>
        <translation>只有 ONNX Runtime 和 Arm NN 会记录算子由哪个执行后端运行。</translation>
    </message>
    <message>
        <source>No shapes were recorded. They are in framework_raw_&lt;rank&gt;.csv, which MindSpore writes on Ascend.</source>
        <translation>未记录形状。形状位于 framework_raw_&lt;rank&gt;.csv 中，MindSpore 在 Ascend 上会写出该文件。</translation>
    </message>
    <message>
        <source>Framework operators with their host and device time</source>
        <translation>框架算子及其主机耗时和设备耗时</translation>
    </message>
    <message>
        <source>Achieved</source>
        <translation>实际算力</translation>
    </message>
    <message>
        <source>The FLOPs divided by the time.</source>
        <translation>FLOPs 除以耗时。</translation>
    </message>
    <message>
        <source>Precision</source>
        <translation>精度</translation>
    </message>
    <message>
        <source>The precision of the arithmetic, which decides the peak rate that applies.</source>
        <translation>运算所用的精度，它决定采用哪个峰值。</translation>
    </message>
    <message>
        <source>The time of the device work that the calls launched. Without a device, the time of the calls themselves.</source>
        <translation>这些调用下发的设备任务的耗时；没有设备时为调用本身的耗时。</translation>
    </message>
    <message>
        <source>The total of all calls.</source>
        <translation>所有调用的合计。</translation>
    </message>
    <message>
        <source>FLOPs a byte</source>
        <translation>每字节 FLOPs</translation>
    </message>
    <message>
        <source>The arithmetic intensity: FLOPs per byte moved.</source>
        <translation>算术强度：每字节访存的 FLOPs。</translation>
    </message>
    <message>
        <source>Roof</source>
        <translation>上限</translation>
    </message>
    <message>
        <source>The best rate that the device&apos;s compute and memory bandwidth allow at this intensity.</source>
        <translation>在此强度下，设备的算力和内存带宽所允许的最大值。</translation>
    </message>
    <message>
        <source>Of the roof</source>
        <translation>占上限比例</translation>
    </message>
    <message>
        <source>The achieved rate as a share of the roof. Above 100 %, the data came from a cache, or the algorithm saves operations.</source>
        <translation>实际算力占性能上限的比例。超过 100 % 表示数据来自缓存，或算法节省了运算。</translation>
    </message>
    <message>
        <source>Bound by</source>
        <translation>受限于</translation>
    </message>
    <message>
        <source>Whether compute or memory bandwidth limits it.</source>
        <translation>它受限于算力还是内存带宽。</translation>
    </message>
    <message>
        <source>Headroom</source>
        <translation>优化空间</translation>
    </message>
    <message>
        <source>The time that reaching the roof would save.</source>
        <translation>达到上限可节省的时间。</translation>
    </message>
    <message>
        <source>The id of the slowest call, within its rank.</source>
        <translation>最慢的调用在其 Rank 内的标识。</translation>
    </message>
    <message>
        <source>Of the peak</source>
        <translation>占峰值比例</translation>
    </message>
    <message>
        <source>How much of the device&apos;s peak the step uses: the time that its FLOPs would take at peak rate, divided by the step time.</source>
        <translation>该步用到了设备峰值的多少：其 FLOPs 以峰值算力执行所需的时间，除以单步耗时。</translation>
    </message>
    <message>
        <source>Memory bandwidth</source>
        <translation>内存带宽</translation>
    </message>
    <message>
        <source>The table of device peaks has no model &quot;%1&quot;.</source>
        <translation>设备峰值表中没有型号“%1”。</translation>
    </message>
    <message>
        <source>The device&apos;s peaks are not known, so there is no roof. Choose a device model, or add one to the table of peaks.</source>
        <translation>设备的峰值未知，因此没有上限。请选择设备型号，或在峰值表中添加一个。</translation>
    </message>
    <message>
        <source>Achieved FLOP/s against arithmetic intensity and the device&apos;s peaks</source>
        <translation>实际 FLOP/s 与算术强度及设备峰值的对照</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Framework</source>
        <translation>框架</translation>
    </message>
    <message>
        <source>Not recorded</source>
        <translation>未记录</translation>
    </message>
    <message>
        <source>What the profile and its run settings say about the job</source>
        <translation>性能数据及其运行设置中有关作业的信息</translation>
    </message>
    <message>
        <source>Depth</source>
        <translation>深度</translation>
    </message>
    <message>
        <source>The total of all operators in the scope.</source>
        <translation>作用域内所有算子的合计。</translation>
    </message>
    <message>
        <source>The share of the time of all operators.</source>
        <translation>占所有算子耗时的比例。</translation>
    </message>
    <message>
        <source>Only MindSpore puts scopes in its operators&apos; names.</source>
        <translation>只有 MindSpore 会在算子名称中包含作用域。</translation>
    </message>
    <message>
        <source>MindSpore: the tree of scopes, with the time and FLOPs in each</source>
        <translation>MindSpore：作用域树及各作用域的耗时和 FLOPs</translation>
    </message>
    <message>
        <source>Category</source>
        <translation>分类</translation>
    </message>
    <message>
        <source>The category that the profiler recorded.</source>
        <translation>Profiler 记录的分类。</translation>
    </message>
    <message>
        <source>Every timed event, in order of time</source>
        <translation>所有计时事件，按时间排序</translation>
    </message>
    <message>
        <source>Count, total and self time for each name, of every kind of slice</source>
        <translation>各类片段按名称统计的次数、总耗时和自身耗时</translation>
    </message>
    <message>
        <source>Cause</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Stretches</source>
        <translation>段数</translation>
    </message>
    <message>
        <source>What ran in the longest stretch, or led to it.</source>
        <translation>最长一段中运行的内容，或导致它的原因。</translation>
    </message>
    <message>
        <source>When the longest stretch began.</source>
        <translation>最长一段的开始时刻。</translation>
    </message>
    <message>
        <source>Longest stretch</source>
        <translation>最长的一段</translation>
    </message>
    <message>
        <source>These times are estimated from totals, because individual calls were not recorded.</source>
        <translation>由于没有单次调用，这些时间根据已保存的汇总值估算。</translation>
    </message>
    <message>
        <source>Each step&apos;s time by cause: work, input, communication, launches and others</source>
        <translation>按原因划分各迭代步的耗时：有效工作、输入、通信、下发及其他</translation>
    </message>
    <message>
        <source>Host time</source>
        <translation>主机耗时</translation>
    </message>
    <message>
        <source>From the step&apos;s start to its end, on the host.</source>
        <translation>主机侧从迭代步开始到结束的时间。</translation>
    </message>
    <message>
        <source>Warm-up</source>
        <translation>预热</translation>
    </message>
    <message>
        <source>Whether it is a slow step at the start of the recording.</source>
        <translation>是否为记录开始时较慢的迭代步。</translation>
    </message>
    <message>
        <source>Partial</source>
        <translation>不完整</translation>
    </message>
    <message>
        <source>Whether the recording stopped during this step.</source>
        <translation>记录是否在此迭代步中途停止。</translation>
    </message>
    <message>
        <source>Iteration</source>
        <translation>单次迭代</translation>
    </message>
    <message>
        <source>Samples/s</source>
        <translation>样本/s</translation>
    </message>
    <message>
        <source>The batch size divided by the iteration&apos;s time.</source>
        <translation>批大小除以单次迭代的耗时。</translation>
    </message>
    <message>
        <source>Device span</source>
        <translation>设备跨度</translation>
    </message>
    <message>
        <source>Device busy</source>
        <translation>设备忙碌</translation>
    </message>
    <message>
        <source>How long the device spent on the work that the step launched.</source>
        <translation>设备运行该步所下发任务的时长。</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>种类</translation>
    </message>
    <message>
        <source>Iterations</source>
        <translation>迭代次数</translation>
    </message>
    <message>
        <source>The number of iterations in one step, from the run settings.</source>
        <translation>每步的次数，取自运行设置。</translation>
    </message>
    <message>
        <source>Outlier</source>
        <translation>异常值</translation>
    </message>
    <message>
        <source>Whether it is much slower than other steps of its kind.</source>
        <translation>是否明显慢于同种类的其他迭代步。</translation>
    </message>
    <message>
        <source>Host ahead</source>
        <translation>主机领先</translation>
    </message>
    <message>
        <source>Network</source>
        <translation>网络</translation>
    </message>
    <message>
        <source>The network that an inference ran.</source>
        <translation>该次推理运行的网络。</translation>
    </message>
    <message>
        <source>From the end of the last step to the forward pass: mostly waiting for data.</source>
        <translation>从上一步结束到前向计算：主要是等待数据。</translation>
    </message>
    <message>
        <source>The forward pass.</source>
        <translation>前向计算。</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Time spent waiting for the data loader.</source>
        <translation>等待数据加载器的时间。</translation>
    </message>
    <message>
        <source>Operators outside the other phases.</source>
        <translation>其他阶段之外的算子。</translation>
    </message>
    <message>
        <source>Optimizer</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>The optimizer&apos;s update, and zeroing gradients.</source>
        <translation>优化器更新及梯度清零。</translation>
    </message>
    <message>
        <source>Device work that was launched in this phase.</source>
        <translation>在此阶段下发的设备任务。</translation>
    </message>
    <message>
        <source>Lanes need the steps of MindSpore&apos;s step table, and these steps come from elsewhere.</source>
        <translation>泳道来自 MindSpore 的迭代步表，而这些迭代步并非来自该表。</translation>
    </message>
    <message>
        <source>Lane</source>
        <translation>泳道</translation>
    </message>
    <message>
        <source>The time since the start of the step.</source>
        <translation>从迭代步开始算起。</translation>
    </message>
    <message>
        <source>The share of the step.</source>
        <translation>占单步的比例。</translation>
    </message>
    <message>
        <source>Part</source>
        <translation>部分</translation>
    </message>
    <message>
        <source>Session start, first run, warm-up or steady state.</source>
        <translation>会话启动、首次运行、预热或稳态。</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>90th percentile</source>
        <translation>第 90 百分位数</translation>
    </message>
    <message>
        <source>99th percentile</source>
        <translation>第 99 百分位数</translation>
    </message>
    <message>
        <source>Each step&apos;s time, its phases and the device work that it launched</source>
        <translation>各迭代步的耗时、阶段及其下发的设备任务</translation>
    </message>
    <message>
        <source>Slices</source>
        <translation>片段数</translation>
    </message>
    <message>
        <source>Recorded time</source>
        <translation>记录时长</translation>
    </message>
    <message>
        <source>Each rank&apos;s format, device, slices, steps and span</source>
        <translation>各 Rank 的格式、设备、片段、迭代步和跨度</translation>
    </message>
    <message>
        <source>Work</source>
        <translation>有效工作</translation>
    </message>
    <message>
        <source>Compiling</source>
        <translation>编译</translation>
    </message>
    <message>
        <source>First compilation</source>
        <translation>首次编译</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>Pageable copy</source>
        <translation>可分页内存拷贝</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>拷贝</translation>
    </message>
    <message>
        <source>Cast or layout change</source>
        <translation>类型或布局转换</translation>
    </message>
    <message>
        <source>Operator on the CPU</source>
        <translation>CPU 上的算子</translation>
    </message>
    <message>
        <source>After a synchronisation</source>
        <translation>同步之后</translation>
    </message>
    <message>
        <source>Between launches</source>
        <translation>两次下发之间</translation>
    </message>
    <message>
        <source>Other host work</source>
        <translation>其他主机工作</translation>
    </message>
    <message>
        <source>Launched but not started</source>
        <translation>已下发但未开始</translation>
    </message>
    <message>
        <source>How many times it ran.</source>
        <translation>运行的次数。</translation>
    </message>
    <message>
        <source>The time of all calls, including everything that they called.</source>
        <translation>所有调用的耗时，含它们调用的全部内容。</translation>
    </message>
    <message>
        <source>Self time</source>
        <translation>自身耗时</translation>
    </message>
    <message>
        <source>Its own time, without the calls that it made.</source>
        <translation>自身的耗时，不含它调用的内容。</translation>
    </message>
    <message>
        <source>The time of the kernels and copies that it launched directly.</source>
        <translation>它直接下发的核函数和拷贝的耗时。</translation>
    </message>
    <message>
        <source>The mean time of one call.</source>
        <translation>单次调用的平均耗时。</translation>
    </message>
    <message>
        <source>The time of the fastest call.</source>
        <translation>最快一次调用的耗时。</translation>
    </message>
    <message>
        <source>The time of the slowest call.</source>
        <translation>最慢一次调用的耗时。</translation>
    </message>
    <message>
        <source>When it began, from the start of the recording.</source>
        <translation>开始的时刻，从记录开始算起。</translation>
    </message>
    <message>
        <source>From its start to its end.</source>
        <translation>从开始到结束的时间。</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>迭代步</translation>
    </message>
    <message>
        <source>The profiler&apos;s own step number, or else a count from 1.</source>
        <translation>Profiler 自身的迭代步编号；没有则从 1 开始计数。</translation>
    </message>
    <message>
        <source>Track</source>
        <translation>轨道</translation>
    </message>
    <message>
        <source>The process, and the thread or stream.</source>
        <translation>进程，以及线程或流。</translation>
    </message>
    <message>
        <source>The kind of operator.</source>
        <translation>算子的种类。</translation>
    </message>
    <message>
        <source>Input shapes</source>
        <translation>输入形状</translation>
    </message>
    <message>
        <source>The sizes of each input.</source>
        <translation>各输入的尺寸。</translation>
    </message>
    <message>
        <source>The kind of work, whatever the framework.</source>
        <translation>工作的种类，与框架无关。</translation>
    </message>
    <message>
        <source>Bytes moved</source>
        <translation>访存字节数</translation>
    </message>
    <message>
        <source>The least that all calls together must read and write.</source>
        <translation>所有调用至少需要读写的数据量。</translation>
    </message>
    <message>
        <source>The slice&apos;s id, within its rank.</source>
        <translation>片段在其 Rank 内的标识。</translation>
    </message>
    <message>
        <source>Half of the calls took this long or less.</source>
        <translation>一半的调用耗时不超过此值。</translation>
    </message>
    <message>
        <source>99th pct.</source>
        <translation>P99</translation>
    </message>
    <message>
        <source>99 % of the calls took this long or less.</source>
        <translation>99 % 的调用耗时不超过此值。</translation>
    </message>
    <message>
        <source>The floating-point operations of all calls and of what they called, where known.</source>
        <translation>所有调用（含它们调用的内容）中已知的浮点运算次数。</translation>
    </message>
    <message>
        <source>Self share</source>
        <translation>自身占比</translation>
    </message>
    <message>
        <source>The share of all self time in this table.</source>
        <translation>占此表中自身耗时的比例。</translation>
    </message>
    <message>
        <source>Device share</source>
        <translation>设备占比</translation>
    </message>
    <message>
        <source>The operator&apos;s name, if the row has only one.</source>
        <translation>算子的名称（该行只有一个算子时）。</translation>
    </message>
    <message>
        <source>Data types</source>
        <translation>数据类型</translation>
    </message>
    <message>
        <source>The data types of the inputs, if they are the same in all calls.</source>
        <translation>输入的数据类型（所有调用均相同时）。</translation>
    </message>
    <message>
        <source>Fused from</source>
        <translation>融合自</translation>
    </message>
    <message>
        <source>The operators that a fusion is made of.</source>
        <translation>组成融合算子的各个算子。</translation>
    </message>
    <message>
        <source>Provider</source>
        <translation>执行后端</translation>
    </message>
    <message>
        <source>The execution provider or backend that ran it.</source>
        <translation>运行它的执行提供程序（Execution Provider）或后端。</translation>
    </message>
    <message>
        <source>This profile does not say how often each operator ran, so the totals count one average call of each.</source>
        <translation>此性能数据未记录各算子的运行次数，因此汇总值按每个算子一次平均调用计算。</translation>
    </message>
    <message>
        <source>There is no step from %1 to %2. The recorded steps are %3 to %4.</source>
        <translation>%1 至 %2 之间没有迭代步。记录的是第 %3 至 %4 步。</translation>
    </message>
    <message>
        <source>Individual calls were not recorded in this part of the run. They end in step %1.</source>
        <translation>运行的这一部分没有记录单次调用。单次调用的记录止于第 %1 步。</translation>
    </message>
    <message>
        <source>This profile has totals for the whole run only, so they cannot be narrowed to a part of it.</source>
        <translation>此性能数据只有整个运行的汇总值，无法限定到其中一部分。</translation>
    </message>
    <message>
        <source>Individual calls were recorded in only %1 of these %2 steps.</source>
        <translation>这 %2 步中只有 %1 步记录了单次调用。</translation>
    </message>
    <message>
        <source>MindSpore writes them to step_trace_raw_&lt;rank&gt;_detail_time.csv in graph mode, with Profiler(op_time=True).</source>
        <translation>MindSpore 在图模式下使用 Profiler(op_time=True) 时将迭代步写入 step_trace_raw_&lt;rank&gt;_detail_time.csv。</translation>
    </message>
    <message>
        <source>A loop without an optimizer marks them by calling oplens_agent.step().</source>
        <translation>没有优化器的循环可调用 oplens_agent.step() 来标记迭代步。</translation>
    </message>
    <message>
        <source>PyTorch records them when the profiler has a schedule and the loop calls profiler.step().</source>
        <translation>当 Profiler 设有 schedule 且循环调用 profiler.step() 时，PyTorch 会记录迭代步。</translation>
    </message>
    <message>
        <source>%1: cannot write the file: %2</source>
        <translation>%1：无法写入文件：%2</translation>
    </message>
    <message>
        <source>%1: cannot read the file: %2</source>
        <translation>%1：无法读取文件：%2</translation>
    </message>
    <message>
        <source>%1: not a regular file. Save the profile to a file first.</source>
        <translation>%1：不是常规文件。请先将性能数据保存为文件。</translation>
    </message>
    <message>
        <source>&quot; or &quot;</source>
        <translation>”或“</translation>
    </message>
    <message>
        <source>the file is empty.</source>
        <translation>文件为空。</translation>
    </message>
    <message>
        <source>the header has no column &quot;%1&quot;.</source>
        <translation>表头中没有列“%1”。</translation>
    </message>
    <message>
        <source>a quote opens here and is never closed.</source>
        <translation>此处的引号没有闭合。</translation>
    </message>
    <message numerus="yes">
        <source>the row has %n cell(s), but the header has %1.</source>
        <translation>
            <numerusform>该行有 %n 个单元格，但表头有 %1 个。</numerusform>
        </translation>
    </message>
    <message>
        <source>%1, line %2: %3</source>
        <translation>%1，第 %2 行：%3</translation>
    </message>
    <message>
        <source>%1, line %2, column &quot;%3&quot;</source>
        <translation>%1，第 %2 行，列“%3”</translation>
    </message>
    <message>
        <source>which has lost digits in a spreadsheet. Use the original file.</source>
        <translation>该值已在电子表格中丢失位数。请使用原始文件。</translation>
    </message>
    <message>
        <source>column &quot;%1&quot; holds &quot;%2&quot;, %3</source>
        <translation>列“%1”的值为“%2”，%3</translation>
    </message>
    <message>
        <source>where &quot;%1&quot; could mark decimals or thousands. Save the file with decimal points and without digit grouping.</source>
        <translation>其中的“%1”既可能是小数点，也可能是千位分隔符。请用小数点保存文件，且不要使用数位分组。</translation>
    </message>
    <message>
        <source>which is not a whole number in plain digits.</source>
        <translation>它不是纯数字形式的整数。</translation>
    </message>
    <message>
        <source>which is not a number.</source>
        <translation>它不是数字。</translation>
    </message>
    <message>
        <source>which is not a number, or is too large.</source>
        <translation>它不是数字，或数值过大。</translation>
    </message>
    <message>
        <source>the compressed data ends early</source>
        <translation>压缩数据提前结束</translation>
    </message>
    <message>
        <source>%1 unpacks to more than %2, and to more than %3 times its size, which exceeds Oplens&apos;s limit. If it is a profile, unpack it yourself.</source>
        <translation>%1 解压后超过 %2 且超过自身大小的 %3 倍，超出了 Oplens 的限制。如果它是性能数据，请自行解压。</translation>
    </message>
    <message>
        <source>not supported on device %1</source>
        <translation>不支持设备 %1</translation>
    </message>
    <message>
        <source>the line is longer than %1.</source>
        <translation>该行长度超过 %1。</translation>
    </message>
    <message>
        <source>%1 Choose from: %2.</source>
        <translation>%1可选值：%2。</translation>
    </message>
    <message>
        <source>%1 Did you mean: %2?</source>
        <translation>%1是否想输入：%2？</translation>
    </message>
    <message>
        <source>%1 needs about %2 of memory, but only %3 is free. %4</source>
        <translation>%1 约需 %2 内存，但只有 %3 可用。%4</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>已取消。</translation>
    </message>
    <message>
        <source>&lt; 0.1 %</source>
        <translation>&lt; 0.1 %</translation>
    </message>
    <message>
        <source>%1 %</source>
        <translation>%1 %</translation>
    </message>
    <message>
        <source>The size of this rank&apos;s input.</source>
        <translation>此 Rank 输入的大小。</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>通信组</translation>
    </message>
    <message>
        <source>The process group, with its ranks where they are known.</source>
        <translation>进程组，以及其中的 Rank（如已知）。</translation>
    </message>
    <message>
        <source>Group size</source>
        <translation>通信组大小</translation>
    </message>
    <message>
        <source>Identity</source>
        <translation>标识</translation>
    </message>
    <message>
        <source>The profiler&apos;s name for this collective, which is the same on all ranks.</source>
        <translation>Profiler 给此集合通信的名称，在所有 Rank 上相同。</translation>
    </message>
    <message>
        <source>Recorded as</source>
        <translation>记录名称</translation>
    </message>
    <message>
        <source>This profile has no collectives. MindSpore records those of a distributed job with Profiler(profile_communication=True).</source>
        <translation>此性能数据没有集合通信。MindSpore 在使用 Profiler(profile_communication=True) 时记录分布式作业的集合通信。</translation>
    </message>
    <message>
        <source>Each collective of one rank, with its group and size</source>
        <translation>单个 Rank 的各次集合通信及其通信组和数据量</translation>
    </message>
    <message>
        <source>Device, host, input, annotation, python or untraced.</source>
        <translation>设备、主机、输入、标注、Python 或未跟踪。</translation>
    </message>
    <message>
        <source>When its longest stretch began.</source>
        <translation>其最长一段的开始时刻。</translation>
    </message>
    <message>
        <source>What takes most of each step&apos;s time, apart from communicating</source>
        <translation>除通信外，各迭代步中耗时最多的活动</translation>
    </message>
    <message>
        <source>The run setting parallel_strategy is one_device, so these ranks are independent runs, and none waits for another.</source>
        <translation>运行设置 parallel_strategy 为 one_device，因此这些 Rank 是相互独立的运行，不会相互等待。</translation>
    </message>
    <message>
        <source>No rank has steps. To use any repeated range as the step, set the run setting step_pattern.</source>
        <translation>没有 Rank 标记了迭代步。也可通过运行设置 step_pattern，用任何重复出现的区间代替。</translation>
    </message>
    <message>
        <source>Finding stragglers needs the collectives of two or more ranks. Open the folder that holds all ranks.</source>
        <translation>查找慢节点需要至少两个 Rank 的集合通信数据。请打开含有所有 Rank 的文件夹。</translation>
    </message>
    <message>
        <source>Only %1 of the job&apos;s %2 ranks are here. Time spent waiting for a missing rank counts as transfer.</source>
        <translation>这里只有作业 %2 个 Rank 中的 %1 个。等待其余 Rank 的时间计为传输。</translation>
    </message>
    <message>
        <source>Calls left out because they are sends or receives, or have no match on another rank: %1.</source>
        <translation>因属于点对点消息或缺少配对而未计入的调用：%1。</translation>
    </message>
    <message>
        <source>The ranks that keep others waiting in collectives, and what they do meanwhile</source>
        <translation>在集合通信中让其他 Rank 等待的 Rank，及其在此期间的活动</translation>
    </message>
    <message>
        <source>Caused wait</source>
        <translation>造成的等待</translation>
    </message>
    <message>
        <source>The total time that all other ranks spent waiting for this one.</source>
        <translation>其他所有 Rank 等待它的总时长。</translation>
    </message>
    <message>
        <source>Waited</source>
        <translation>自身等待</translation>
    </message>
    <message>
        <source>Time spent in collectives waiting for the last rank to join.</source>
        <translation>在集合通信中等待最后一个 Rank 加入的时间。</translation>
    </message>
    <message>
        <source>Time spent in collectives after all ranks had joined.</source>
        <translation>在集合通信中，所有 Rank 加入之后的时间。</translation>
    </message>
    <message>
        <source>Came last</source>
        <translation>最后到达</translation>
    </message>
    <message>
        <source>How many collectives this rank joined last.</source>
        <translation>它最后加入的集合通信次数。</translation>
    </message>
    <message>
        <source>How many of its collectives were matched with those of other ranks.</source>
        <translation>已与其他 Rank 配对的集合通信次数。</translation>
    </message>
    <message>
        <source>Delay</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>Where it came last, how much later than the median of the others.</source>
        <translation>它最后到达时，比其他 Rank 的中位数晚多少。</translation>
    </message>
    <message>
        <source>Moment</source>
        <translation>时刻</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>How long the stretch that begins at that moment lasts.</source>
        <translation>从该时刻开始的那一段持续的时间。</translation>
    </message>
    <message>
        <source>Delay a step</source>
        <translation>每步延迟</translation>
    </message>
    <message>
        <source>Its delay in a median step.</source>
        <translation>它在中位数迭代步中的延迟。</translation>
    </message>
    <message>
        <source>Meanwhile</source>
        <translation>期间活动</translation>
    </message>
    <message>
        <source>The activity in which it spent the most extra time, compared with the other ranks.</source>
        <translation>比其他 Rank 多耗时最多的活动。</translation>
    </message>
    <message>
        <source>Extra time</source>
        <translation>多出的耗时</translation>
    </message>
    <message>
        <source>How much longer it spent in that activity than the other ranks did.</source>
        <translation>它在该活动上比其他 Rank 多花的时间。</translation>
    </message>
    <message>
        <source>Clock offset</source>
        <translation>时钟偏移</translation>
    </message>
    <message>
        <source>How far its clock is ahead of the first rank&apos;s.</source>
        <translation>其时钟比第一个 Rank 快多少。</translation>
    </message>
    <message>
        <source>When its longest delay happened, by its own clock.</source>
        <translation>其最长延迟发生的时刻，按其自身时钟计。</translation>
    </message>
    <message>
        <source>How much longer it spent here than the other ranks did.</source>
        <translation>它在此处比其他 Rank 多花的时间。</translation>
    </message>
    <message>
        <source>When the longest stretch began, by the rank&apos;s own clock.</source>
        <translation>最长一段的开始时刻，按该 Rank 自身的时钟计。</translation>
    </message>
    <message>
        <source>When its longest delay or wait began, or else the step, by the rank&apos;s own clock.</source>
        <translation>其最长的延迟或等待（没有则为该迭代步）的开始时刻，按该 Rank 自身的时钟计。</translation>
    </message>
    <message>
        <source>Last rank</source>
        <translation>最后的 Rank</translation>
    </message>
    <message>
        <source>The rank that the others waited for.</source>
        <translation>其他 Rank 所等待的 Rank。</translation>
    </message>
    <message>
        <source>When the last rank joined, by that rank&apos;s clock.</source>
        <translation>最后一个 Rank 加入的时刻，按该 Rank 的时钟计。</translation>
    </message>
    <message>
        <source>The ranks whose calls were matched.</source>
        <translation>调用已配对的 Rank。</translation>
    </message>
    <message>
        <source>The size of the last rank&apos;s input to one call.</source>
        <translation>最后到达的 Rank 单次调用的输入大小。</translation>
    </message>
    <message>
        <source>How long the first rank waited for the last.</source>
        <translation>最先到达的 Rank 等待最后一个的时长。</translation>
    </message>
    <message>
        <source>The time once all ranks had joined.</source>
        <translation>所有 Rank 加入之后的时间。</translation>
    </message>
    <message>
        <source>The data size divided by the transfer time.</source>
        <translation>数据量除以传输耗时。</translation>
    </message>
    <message>
        <source>Bus bandwidth</source>
        <translation>总线带宽</translation>
    </message>
    <message>
        <source>What each link carried. Compare this with the hardware&apos;s limit.</source>
        <translation>每条链路实际承载的带宽，可与硬件上限对比。</translation>
    </message>
    <message>
        <source>Base</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>New</source>
        <translation>本次</translation>
    </message>
    <message>
        <source>The new time minus the baseline&apos;s.</source>
        <translation>本次耗时减去基线耗时。</translation>
    </message>
    <message>
        <source>Base calls</source>
        <translation>基线调用次数</translation>
    </message>
    <message>
        <source>The number in an average step.</source>
        <translation>平均每步的数值。</translation>
    </message>
    <message>
        <source>New calls</source>
        <translation>本次调用次数</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Slower, faster, new or gone; or noise, if the steps vary by that much anyway.</source>
        <translation>变慢、变快、新增、消失；若各步本身的波动同样大，则为正常波动。</translation>
    </message>
    <message>
        <source>Change (%)</source>
        <translation>变化（%）</translation>
    </message>
    <message>
        <source>The change as a share of the baseline.</source>
        <translation>变化占基线的比例。</translation>
    </message>
    <message>
        <source>Which explains more of the change: the number of calls, or their speed.</source>
        <translation>变化的主要原因：调用次数还是调用速度。</translation>
    </message>
    <message>
        <source>From calls</source>
        <translation>源于次数</translation>
    </message>
    <message>
        <source>The part of the change that more or fewer calls explain.</source>
        <translation>变化中由调用次数增减造成的部分。</translation>
    </message>
    <message>
        <source>From speed</source>
        <translation>源于速度</translation>
    </message>
    <message>
        <source>The part that slower or faster calls explain.</source>
        <translation>由调用变慢或变快造成的部分。</translation>
    </message>
    <message>
        <source>%1 is **new**, with %2</source>
        <translation>%1 为**新增**，耗时 %2</translation>
    </message>
    <message>
        <source>%1 is **gone**, with %2</source>
        <translation>%1 已**消失**，原耗时 %2</translation>
    </message>
    <message>
        <source>%1 is **%2 slower**: %3 → %4</source>
        <translation>%1 **变慢 %2**：%3 → %4</translation>
    </message>
    <message>
        <source>%1 is **%2 faster**: %3 → %4</source>
        <translation>%1 **变快 %2**：%3 → %4</translation>
    </message>
    <message>
        <source>, with %1 → %2 calls</source>
        <translation>，调用次数 %1 → %2</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 项</translation>
    </message>
    <message>
        <source>From %1 to %2.</source>
        <translation>从 %1 到 %2。</translation>
    </message>
    <message>
        <source>Steps compared: %1 and %2. Times are for one step.</source>
        <translation>参与对比的步数：%1 和 %2。时间均为单步数值。</translation>
    </message>
    <message>
        <source>Largest changes:</source>
        <translation>最大的变化：</translation>
    </message>
    <message>
        <source>Largest changes in device time:</source>
        <translation>设备耗时的最大变化：</translation>
    </message>
    <message>
        <source>No part changed by more than the noise.</source>
        <translation>没有任何部分的变化超出正常波动。</translation>
    </message>
    <message>
        <source>The runs also differ in:</source>
        <translation>两次运行的其他差异：</translation>
    </message>
    <message>
        <source>Problems in the profiles:</source>
        <translation>性能数据中的问题：</translation>
    </message>
    <message>
        <source>Exact values: %1 of %2 rows</source>
        <translation>精确值：%2 行中的 %1 行</translation>
    </message>
    <message>
        <source>Only one of these runs, or neither, has steps of that kind.</source>
        <translation>至少有一次运行没有该种类的迭代步。</translation>
    </message>
    <message>
        <source>The median step time, or the whole recorded time if there are no steps.</source>
        <translation>单步耗时的中位数；没有迭代步时为记录时长。</translation>
    </message>
    <message>
        <source>Base steps</source>
        <translation>基线步数</translation>
    </message>
    <message>
        <source>New steps</source>
        <translation>本次步数</translation>
    </message>
    <message>
        <source>Neither run has a step time to compare.</source>
        <translation>两次运行都没有可对比的单步耗时。</translation>
    </message>
    <message>
        <source>Slower</source>
        <translation>变慢</translation>
    </message>
    <message>
        <source>Faster</source>
        <translation>变快</translation>
    </message>
    <message>
        <source>Within the noise</source>
        <translation>在正常波动内</translation>
    </message>
    <message>
        <source>A comparison cannot be grouped by &quot;%1&quot;.</source>
        <translation>对比结果不能按“%1”分组。</translation>
    </message>
    <message>
        <source>A comparison has no table &quot;%1&quot;.</source>
        <translation>对比结果没有表格“%1”。</translation>
    </message>
    <message>
        <source>The runs differ in framework or device, so operator classes are compared. Device time is used for a run that has it.</source>
        <translation>两次运行的框架或设备不同，因此按算子类别对比；有设备耗时的运行采用设备耗时。</translation>
    </message>
    <message>
        <source>Phases are compared in place of operators. %1</source>
        <translation>改为对比阶段，而非算子。%1</translation>
    </message>
    <message>
        <source>Each operator&apos;s or kernel&apos;s calls and time in each step</source>
        <translation>各算子或核函数在各迭代步的调用次数和耗时</translation>
    </message>
    <message>
        <source>%1 takes a number above 0, such as 19.5, and not &quot;%2&quot;</source>
        <translation>%1 需要大于 0 的数字（如 19.5），而不是“%2”</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is none of %2, bandwidth, match and source</source>
        <translation>“%1”不是 %2、bandwidth、match 或 source 之一</translation>
    </message>
    <message>
        <source>match is not a valid regular expression: %1</source>
        <translation>match 不是有效的正则表达式：%1</translation>
    </message>
    <message>
        <source>it needs TFLOP/s for a precision and a bandwidth in GB/s, as in fp32=19.5; bandwidth=1555</source>
        <translation>需要某一精度的 TFLOP/s 和以 GB/s 为单位的带宽，如 fp32=19.5; bandwidth=1555</translation>
    </message>
    <message>
        <source>%1 is from a later version of Oplens, so this one leaves it unchanged.</source>
        <translation>%1 来自更新版本的 Oplens，因此当前版本不会修改它。</translation>
    </message>
    <message>
        <source>it has no schema_version</source>
        <translation>缺少 schema_version</translation>
    </message>
    <message>
        <source>%1 at byte %2</source>
        <translation>%1，位于字节 %2</translation>
    </message>
    <message>
        <source>%1 is corrupt (%2), and cannot be renamed.</source>
        <translation>%1 已损坏（%2），且无法重命名。</translation>
    </message>
    <message>
        <source>%1 is corrupt (%2). It was renamed to %3, and the defaults apply.</source>
        <translation>%1 已损坏（%2）。已将其重命名为 %3，并改用默认值。</translation>
    </message>
    <message>
        <source>another program has locked it</source>
        <translation>它已被其他程序锁定</translation>
    </message>
    <message>
        <source>its folder cannot be written</source>
        <translation>其所在文件夹不可写</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>Light, dark, or as the system is set.</source>
        <translation>浅色、深色或跟随系统设置。</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>It applies from the next start. The Chinese was translated by a language model.</source>
        <translation>下次启动时生效。中文由语言模型翻译。</translation>
    </message>
    <message>
        <source>Outlier threshold (%)</source>
        <translation>异常值阈值（%）</translation>
    </message>
    <message>
        <source>A step counts as an outlier or as warm-up if it is this much slower than the median, and outside the usual spread.</source>
        <translation>比中位数慢这么多且超出通常波动范围的迭代步，视为异常值或预热。</translation>
    </message>
    <message>
        <source>Operator rules</source>
        <translation>算子规则</translation>
    </message>
    <message>
        <source>A file that gives your own operators a type, a class and FLOPs.</source>
        <translation>为自定义算子指定类型、类别和 FLOPs 的文件。</translation>
    </message>
    <message>
        <source>Kernel classes</source>
        <translation>核函数类别</translation>
    </message>
    <message>
        <source>A class, and a regular expression for the names of its kernels. The Kernels view edits the whole table.</source>
        <translation>类别，以及匹配其核函数名称的正则表达式。可在“核函数”视图中编辑整张表。</translation>
    </message>
    <message>
        <source>Device peaks</source>
        <translation>设备峰值</translation>
    </message>
    <message>
        <source>A model of device, and its peaks. The Roofline view edits the whole table.</source>
        <translation>设备型号及其峰值。可在“Roofline”视图中编辑整张表。</translation>
    </message>
    <message>
        <source>Comparison threshold (%)</source>
        <translation>对比阈值（%）</translation>
    </message>
    <message>
        <source>When two runs are compared, an operator&apos;s change below this counts as noise.</source>
        <translation>对比两次运行时，算子的变化小于此值则视为正常波动。</translation>
    </message>
    <message>
        <source>Loading threads</source>
        <translation>加载线程数</translation>
    </message>
    <message>
        <source>0 uses every core.</source>
        <translation>0 表示使用所有核心。</translation>
    </message>
    <message>
        <source>Memory for a profile (MiB)</source>
        <translation>单份性能数据的内存（MiB）</translation>
    </message>
    <message>
        <source>The most memory that one profile may take. 0 allows three quarters of the free memory.</source>
        <translation>单份性能数据最多可占用的内存。0 表示空闲内存的四分之三。</translation>
    </message>
    <message>
        <source>Largest archive (MiB)</source>
        <translation>压缩包上限（MiB）</translation>
    </message>
    <message>
        <source>An archive that unpacks to more is refused.</source>
        <translation>解压后超过此大小的压缩包将被拒绝。</translation>
    </message>
    <message>
        <source>Remote cache (MiB)</source>
        <translation>远程缓存（MiB）</translation>
    </message>
    <message>
        <source>Copies from other machines are kept up to this size; the oldest go first.</source>
        <translation>来自其他机器的副本最多保留到此大小；最旧的先删除。</translation>
    </message>
    <message>
        <source>Live history (events)</source>
        <translation>实时历史（事件数）</translation>
    </message>
    <message>
        <source>The window keeps about this many of each live rank&apos;s newest events. A recording keeps all.</source>
        <translation>窗口为每个实时 Rank 保留大约这么多最新事件。录制文件会保留全部事件。</translation>
    </message>
    <message>
        <source>Arm NN jobs of</source>
        <translation>Arm NN 作业所属用户</translation>
    </message>
    <message>
        <source>Any user&apos;s job can connect. With &quot;own&quot;, the data of other users&apos; jobs is discarded.</source>
        <translation>任何用户的作业都可以连接。设为“own”时，其他用户作业的数据会被读取后丢弃，不予显示。</translation>
    </message>
    <message>
        <source>Input wait (%)</source>
        <translation>输入等待（%）</translation>
    </message>
    <message>
        <source>Report a finding if more than this share of a step waits for data.</source>
        <translation>等待数据的时间占单步的比例超过此值时，列入诊断结果。</translation>
    </message>
    <message>
        <source>Straggler (%)</source>
        <translation>慢节点（%）</translation>
    </message>
    <message>
        <source>Report a finding if a rank delays the others by more than this share of a step.</source>
        <translation>某个 Rank 拖延其他 Rank 的时间占单步的比例超过此值时，列入诊断结果。</translation>
    </message>
    <message>
        <source>Launch gaps (%)</source>
        <translation>下发间隙（%）</translation>
    </message>
    <message>
        <source>Report a finding if the device idles between launches for more than this share of the time.</source>
        <translation>两次下发之间的设备短间隙占比超过此值时，列入诊断结果。</translation>
    </message>
    <message>
        <source>Synchronisation (%)</source>
        <translation>同步（%）</translation>
    </message>
    <message>
        <source>Report a finding if the device idles after synchronisations for more than this share of the time.</source>
        <translation>主机等待设备之后的空闲时间占比超过此值时，列入诊断结果。</translation>
    </message>
    <message>
        <source>Long gaps (%)</source>
        <translation>长间隙（%）</translation>
    </message>
    <message>
        <source>Report a finding if long idle gaps with no other cause take more than this share of the time.</source>
        <translation>没有其他原因的设备长间隙占比超过此值时，列入诊断结果。</translation>
    </message>
    <message>
        <source>Long gap (µs)</source>
        <translation>长间隙（µs）</translation>
    </message>
    <message>
        <source>An idle gap longer than this is put down to other host work, and not to launch overhead.</source>
        <translation>超过此长度的设备间隙算作其他主机工作，而非下发开销。</translation>
    </message>
    <message>
        <source>Copies (%)</source>
        <translation>拷贝（%）</translation>
    </message>
    <message>
        <source>Report a finding if copies that do not overlap with computation take more than this share of the time.</source>
        <translation>未被计算掩盖的拷贝占比超过此值时，列入诊断结果。</translation>
    </message>
    <message>
        <source>Casts and layouts (%)</source>
        <translation>类型和布局转换（%）</translation>
    </message>
    <message>
        <source>Report a finding if casts and layout changes take more than this share of the time.</source>
        <translation>类型和布局转换的占比超过此值时，列入诊断结果。</translation>
    </message>
    <message>
        <source>CPU fallback (%)</source>
        <translation>CPU 回退（%）</translation>
    </message>
    <message>
        <source>Report a finding if operators that fall back to the CPU take more than this share of the time.</source>
        <translation>在有更快硬件的运行中，CPU 上的算子占比超过此值时，列入诊断结果。</translation>
    </message>
    <message>
        <source>Recompilation (%)</source>
        <translation>重新编译（%）</translation>
    </message>
    <message>
        <source>Report a finding if compiling after the first steps takes more than this share of the time.</source>
        <translation>最初几步之后的编译占比超过此值时，列入诊断结果。</translation>
    </message>
    <message>
        <source>Memory growth (KiB)</source>
        <translation>内存增长（KiB）</translation>
    </message>
    <message>
        <source>Report a finding if allocated memory grows by more than this in most steps.</source>
        <translation>已分配内存在大多数迭代步中的增长超过此值时，列入诊断结果。</translation>
    </message>
    <message>
        <source>Spike (%)</source>
        <translation>尖峰（%）</translation>
    </message>
    <message>
        <source>A step counts as a spike if it is more than this much slower than the steps around it.</source>
        <translation>比前后各步慢超过此比例的迭代步即为尖峰。</translation>
    </message>
    <message>
        <source>Smallest spike (µs)</source>
        <translation>最小尖峰（µs）</translation>
    </message>
    <message>
        <source>A delay shorter than this counts as noise of the operating system. A single spike must be ten times as long.</source>
        <translation>更短的延迟视为由操作系统造成。孤立的尖峰需达到此值的十倍。</translation>
    </message>
    <message>
        <source>All spikes (%)</source>
        <translation>尖峰总量（%）</translation>
    </message>
    <message>
        <source>Report a finding if all spikes together take more than this share of the run.</source>
        <translation>所有尖峰合计占运行的比例超过此值时，列入诊断结果。</translation>
    </message>
    <message>
        <source>Drift (%)</source>
        <translation>漂移（%）</translation>
    </message>
    <message>
        <source>Report a finding if the step time rises by more than this from the first third of the steps to the last.</source>
        <translation>从最初三分之一的迭代步到最后三分之一，耗时增幅超过此值时，列入诊断结果。</translation>
    </message>
    <message>
        <source>Step interval (µs)</source>
        <translation>迭代间隙（µs）</translation>
    </message>
    <message>
        <source>Report a finding if the mean gap between steps is longer than this.</source>
        <translation>平均迭代间隙超过此值时，列入诊断结果。</translation>
    </message>
    <message>
        <source>Empty queue (%)</source>
        <translation>空队列（%）</translation>
    </message>
    <message>
        <source>Report the input pipeline as too slow if its last queue is empty for more than this share of the batches.</source>
        <translation>最后一个队列为空的批次占比超过此值时，视为数据流水线太慢。</translation>
    </message>
    <message>
        <source>Busy CPU (%)</source>
        <translation>CPU 繁忙（%）</translation>
    </message>
    <message>
        <source>Report a finding if the host&apos;s CPUs are busier than this on average.</source>
        <translation>主机 CPU 的平均利用率超过此值时，列入诊断结果。</translation>
    </message>
    <message>
        <source>Queue drop (%)</source>
        <translation>队列降幅（%）</translation>
    </message>
    <message>
        <source>An input operator counts as a bottleneck if its output queue is this much emptier than its input queue.</source>
        <translation>数据处理算子的队列使用率比其输入队列低超过此值时，视为瓶颈。</translation>
    </message>
    <message>
        <source>Source queue (%)</source>
        <translation>数据源队列（%）</translation>
    </message>
    <message>
        <source>An operator that reads the dataset counts as a bottleneck if its queue is less full than this.</source>
        <translation>读取数据的算子的队列使用率低于此值时，视为瓶颈。</translation>
    </message>
    <message>
        <source>Healthy queues (%)</source>
        <translation>健康队列（%）</translation>
    </message>
    <message>
        <source>A pipeline has no bottleneck if all of its queues are at least this full.</source>
        <translation>所有队列的使用率都达到此值时，视为流水线没有瓶颈。</translation>
    </message>
    <message>
        <source>Imbalance (%)</source>
        <translation>不均衡（%）</translation>
    </message>
    <message>
        <source>Report a finding if a rank, stage or link differs from the mean by more than this.</source>
        <translation>Rank、Stage 或链路偏离均值超过此值时，列入诊断结果。</translation>
    </message>
    <message>
        <source>Communication (%)</source>
        <translation>通信（%）</translation>
    </message>
    <message>
        <source>Report a finding if communication that does not overlap with computation takes more than this share of the time.</source>
        <translation>未被计算掩盖的通信占比超过此值时，列入诊断结果。</translation>
    </message>
    <message>
        <source>Ranks are</source>
        <translation>各 Rank 的关系</translation>
    </message>
    <message>
        <source>Whether several ranks are independent runs, or one job on a shared clock.</source>
        <translation>多个 Rank 是相互独立的运行，还是共用时钟的同一个作业。</translation>
    </message>
    <message>
        <source>Batch size</source>
        <translation>批大小</translation>
    </message>
    <message>
        <source>The number of samples in one iteration, used for the throughput. 0 means unknown.</source>
        <translation>单次迭代的样本数，用于计算吞吐量。0 表示未知。</translation>
    </message>
    <message>
        <source>Device model</source>
        <translation>设备型号</translation>
    </message>
    <message>
        <source>The device whose peak rates the roofline uses, by its name in the table of peaks. Default: the recorded device.</source>
        <translation>Roofline 采用哪种设备的峰值，填写峰值表中的名称。默认：记录的设备。</translation>
    </message>
    <message>
        <source>Step pattern</source>
        <translation>迭代步匹配模式</translation>
    </message>
    <message>
        <source>A regular expression. Slices with a matching name are the steps.</source>
        <translation>正则表达式。名称与之匹配的片段即为迭代步。</translation>
    </message>
    <message>
        <source>Dataset mode</source>
        <translation>数据集模式</translation>
    </message>
    <message>
        <source>In sink mode, one recorded step can hold several iterations.</source>
        <translation>下沉模式下，记录的一步可包含多次迭代。</translation>
    </message>
    <message>
        <source>Iterations in a step</source>
        <translation>每步迭代次数</translation>
    </message>
    <message>
        <source>How many iterations one step holds in sink mode. In normal mode it is always 1.</source>
        <translation>下沉模式下一步包含的迭代次数。普通模式下始终为 1。</translation>
    </message>
    <message>
        <source>GPU loop sink size</source>
        <translation>GPU 循环下沉大小</translation>
    </message>
    <message>
        <source>How many iterations one step holds, for a GPU job in sink mode that records no count.</source>
        <translation>下沉模式的 GPU 作业未给出其他次数时，每步的迭代次数。</translation>
    </message>
    <message>
        <source>Dataset phase</source>
        <translation>数据集阶段</translation>
    </message>
    <message>
        <source>A label for the run, such as train or eval.</source>
        <translation>用于标识运行，如 train 或 eval。</translation>
    </message>
    <message>
        <source>Dataset queue</source>
        <translation>数据集队列</translation>
    </message>
    <message>
        <source>The dataset queue whose number of iterations per step is used.</source>
        <translation>采用哪个队列的迭代次数。</translation>
    </message>
    <message>
        <source>Dataset size</source>
        <translation>数据集大小</translation>
    </message>
    <message>
        <source>Only shown with the run. 0 means unknown.</source>
        <translation>仅随运行一起显示。0 表示未知。</translation>
    </message>
    <message>
        <source>Dataset types</source>
        <translation>数据集类型</translation>
    </message>
    <message>
        <source>Only shown with the run.</source>
        <translation>仅随运行一起显示。</translation>
    </message>
    <message>
        <source>Dataset shapes</source>
        <translation>数据集形状</translation>
    </message>
    <message>
        <source>Dataset input indexes</source>
        <translation>数据集输入索引</translation>
    </message>
    <message>
        <source>Iterations by queue</source>
        <translation>各队列的迭代次数</translation>
    </message>
    <message>
        <source>Iterations in a step, for one dataset queue.</source>
        <translation>某个数据集队列的每步迭代次数。</translation>
    </message>
    <message>
        <source>Graph engine options</source>
        <translation>图引擎选项</translation>
    </message>
    <message>
        <source>Shown with the run.</source>
        <translation>随运行一起显示。</translation>
    </message>
    <message>
        <source>There is no setting &quot;%1&quot;.</source>
        <translation>没有设置项“%1”。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a value for %2: %3.</source>
        <translation>“%1”不是 %2 的有效值：%3。</translation>
    </message>
    <message>
        <source>it takes a whole number from %1 to %2</source>
        <translation>应为 %1 至 %2 的整数</translation>
    </message>
    <message>
        <source>it takes one of %1</source>
        <translation>应为 %1 之一</translation>
    </message>
    <message>
        <source>%1 at position %2</source>
        <translation>%1，位于位置 %2</translation>
    </message>
    <message>
        <source>%1 is a digest already.</source>
        <translation>%1 已经是摘要文件。</translation>
    </message>
    <message>
        <source>%1: the digest is damaged or cut off after byte %2. Make it again from the trace.</source>
        <translation>%1：摘要文件在字节 %2 之后损坏或被截断。请从 Trace 重新生成。</translation>
    </message>
    <message>
        <source>This is a digest, which holds totals but no individual events, so %1 is not available. Open the trace that it was made from.</source>
        <translation>这是摘要文件，只含汇总值而没有单个事件，没有可用于 %1 的数据。请打开生成它的 Trace。</translation>
    </message>
    <message>
        <source>%1: this digest has version %2, and this Oplens reads up to version %3. Use a later Oplens.</source>
        <translation>%1：此摘要文件的版本为 %2，而当前 Oplens 最高只能读取版本 %3。请使用更新的 Oplens。</translation>
    </message>
    <message>
        <source>%1 was changed or removed after it was opened. Reload it.</source>
        <translation>%1 在打开后被修改或删除。请重新加载。</translation>
    </message>
    <message>
        <source>Digest</source>
        <translation>摘要文件</translation>
    </message>
    <message>
        <source>its own digests</source>
        <translation>Oplens 摘要文件</translation>
    </message>
    <message>
        <source>%1: the file is empty, or is not a digest.</source>
        <translation>%1：文件为空，或不是摘要文件。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a valid share. Write the task&apos;s number, counting from 0, and the number of tasks, as in 2/8.</source>
        <translation>“%1”不是有效的任务分片。请写出任务编号（从 0 起）和任务总数，如 2/8。</translation>
    </message>
    <message>
        <source>Rank %1 (%2 in all)</source>
        <translation>Rank %1（共 %2 个）</translation>
    </message>
    <message>
        <source>%1 ranks</source>
        <translation>%1 个 Rank</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>第 %1 步</translation>
    </message>
    <message>
        <source>Steps %1–%2</source>
        <translation>第 %1–%2 步</translation>
    </message>
    <message>
        <source>Whole run</source>
        <translation>整个运行</translation>
    </message>
    <message>
        <source>Search “%1”</source>
        <translation>搜索“%1”</translation>
    </message>
    <message>
        <source>Cannot write to standard output: %1</source>
        <translation>无法写入标准输出：%1</translation>
    </message>
    <message>
        <source>the compression failed</source>
        <translation>压缩失败</translation>
    </message>
    <message>
        <source>A trace file holds one rank. Export the ranks one by one.</source>
        <translation>一个 Trace 文件只能包含一个 Rank。请逐个导出。</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>The file format &quot;%1&quot; is not supported. The only one is binary.</source>
        <translation>不支持文件格式“%1”。仅支持 binary。</translation>
    </message>
    <message>
        <source>A connection needs a socket, a capture file or a packet handler.</source>
        <translation>连接需要套接字、采集文件或数据包处理程序。</translation>
    </message>
    <message>
        <source>%1 cannot hold both the recording and the commands.</source>
        <translation>%1 不能同时保存录制内容和命令。</translation>
    </message>
    <message>
        <source>%1: the recording stopped at byte %2: %3. The job carries on.</source>
        <translation>%1：录制在字节 %2 处停止：%3。作业继续运行。</translation>
    </message>
    <message>
        <source>%1 is half written.</source>
        <translation>%1 尚未写完。</translation>
    </message>
    <message>
        <source>Waiting for the end of %1.</source>
        <translation>正在等待 %1 写完。</translation>
    </message>
    <message>
        <source>Waiting for a profile to appear at %1.</source>
        <translation>正在等待 %1 出现性能数据。</translation>
    </message>
    <message>
        <source>%1 is gone. Its data stays on screen until a new profile appears there.</source>
        <translation>%1 已不存在。在该位置出现新的性能数据之前，原有内容会保留。</translation>
    </message>
    <message>
        <source>Following %1.</source>
        <translation>正在监视 %1。</translation>
    </message>
    <message>
        <source>No longer following %1.</source>
        <translation>已停止监视 %1。</translation>
    </message>
    <message>
        <source>Process %1</source>
        <translation>进程 %1</translation>
    </message>
    <message>
        <source>%1 is being captured by another viewer.</source>
        <translation>另一个查看器正在采集 %1。</translation>
    </message>
    <message>
        <source>%1 could not be profiled: %2</source>
        <translation>无法采集 %1 的性能数据：%2</translation>
    </message>
    <message>
        <source>The job is running its own profiler. Oplens waits until that one has stopped.</source>
        <translation>作业正在运行自己的 Profiler。Oplens 会等它停止后再采集。</translation>
    </message>
    <message>
        <source>The capture is complete. The job carries on.</source>
        <translation>采集完成。作业继续运行。</translation>
    </message>
    <message>
        <source>No data has arrived for a while. The job may be stopped, or its steps may be long. If it works outside its main thread, call oplens_agent.step() in that thread.</source>
        <translation>已有一段时间未收到数据。作业可能已暂停，或其迭代步很长。如果它在主线程之外工作，请在该线程中调用 oplens_agent.step()。</translation>
    </message>
    <message>
        <source>PyTorch</source>
        <translation>PyTorch</translation>
    </message>
    <message>
        <source>Process %1 is being captured by another viewer.</source>
        <translation>另一个查看器正在采集进程 %1。</translation>
    </message>
    <message>
        <source>%1: cannot connect: %2</source>
        <translation>%1：无法连接：%2</translation>
    </message>
    <message>
        <source>%1 belongs to another user.</source>
        <translation>%1 属于其他用户。</translation>
    </message>
    <message>
        <source>Job</source>
        <translation>作业</translation>
    </message>
    <message>
        <source>The job&apos;s id, which all of its ranks share.</source>
        <translation>作业的标识，同一作业的所有 Rank 相同。</translation>
    </message>
    <message>
        <source>How many steps it has run so far.</source>
        <translation>目前已运行的步数。</translation>
    </message>
    <message>
        <source>Another viewer is capturing it.</source>
        <translation>另一个查看器正在采集。</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>There is no process %1 to attach to.</source>
        <translation>没有可附加的进程 %1。</translation>
    </message>
    <message>
        <source>The process %1 does not answer. It may be stopped.</source>
        <translation>进程 %1 没有响应，可能已暂停。</translation>
    </message>
    <message>
        <source>No counter of the job matches &quot;%1&quot;.</source>
        <translation>作业中没有与“%1”匹配的计数器。</translation>
    </message>
    <message>
        <source>The job sends only counters. For inferences and layers, set m_TimelineEnabled in its profiling options, or attach with the timeline on.</source>
        <translation>作业只发送计数器。要查看推理和层，请在其性能分析选项中设置 m_TimelineEnabled，或在附加时开启时间线。</translation>
    </message>
    <message>
        <source>%1 cannot be started: %2</source>
        <translation>无法启动 %1：%2</translation>
    </message>
    <message>
        <source>%1 does not answer.</source>
        <translation>%1 没有响应。</translation>
    </message>
    <message>
        <source>The address gatord_namespace is in use: another Oplens or gatord is already listening for Arm NN jobs.</source>
        <translation>地址 gatord_namespace 已被占用：另一个 Oplens 或 gatord 已在监听 Arm NN 作业。</translation>
    </message>
    <message>
        <source>Cannot listen for Arm NN jobs: %1</source>
        <translation>无法监听 Arm NN 作业：%1</translation>
    </message>
    <message>
        <source>Arm NN</source>
        <translation>Arm NN</translation>
    </message>
    <message>
        <source>Arm NN job %1</source>
        <translation>Arm NN 作业 %1</translation>
    </message>
    <message>
        <source>%1 belongs to another user, so its data is discarded. The setting live.armnn_users changes that.</source>
        <translation>%1 属于其他用户，因此其数据读取后即丢弃，不予显示。可通过设置项 live.armnn_users 更改。</translation>
    </message>
    <message>
        <source>Live job</source>
        <translation>实时作业</translation>
    </message>
    <message>
        <source>Detached. The job keeps running.</source>
        <translation>已分离。作业继续运行。</translation>
    </message>
    <message>
        <source>Detaching…</source>
        <translation>正在分离…</translation>
    </message>
    <message>
        <source>Attached to %1.</source>
        <translation>已附加到 %1。</translation>
    </message>
    <message numerus="yes">
        <source>Attached to %n job(s).</source>
        <translation>
            <numerusform>已附加到 %n 个作业。</numerusform>
        </translation>
    </message>
    <message>
        <source>Attached. Waiting for the first data.</source>
        <translation>已附加。正在等待首批数据。</translation>
    </message>
    <message>
        <source>Listening. Start the job now: Arm NN connects only once, as its runtime is created.</source>
        <translation>正在监听。请现在启动作业：Arm NN 只在创建运行时的时候连接一次。</translation>
    </message>
    <message>
        <source>The job has ended. Listening for the next.</source>
        <translation>作业已结束。正在监听下一个作业。</translation>
    </message>
    <message>
        <source>The job has ended.</source>
        <translation>作业已结束。</translation>
    </message>
    <message>
        <source>Oplens closed the connection. The job keeps running.</source>
        <translation>Oplens 已断开连接。作业继续运行。</translation>
    </message>
    <message>
        <source>The system ran out of memory. Lower the setting live.history_events.</source>
        <translation>系统内存不足。请调低设置项 live.history_events。</translation>
    </message>
    <message>
        <source>Arm NN capture</source>
        <translation>Arm NN 采集文件</translation>
    </message>
    <message>
        <source>PyTorch recording</source>
        <translation>PyTorch 录制文件</translation>
    </message>
    <message>
        <source>%1 is Arm NN&apos;s incoming capture file, which holds only the server&apos;s commands and no profile. Open the outgoing capture file.</source>
        <translation>%1 是 Arm NN 的传入（incoming）采集文件，只含服务器的命令，没有性能数据。请打开传出（outgoing）采集文件。</translation>
    </message>
    <message>
        <source>%1 is neither an Oplens recording nor an Arm NN capture file.</source>
        <translation>%1 既不是 Oplens 的录制文件，也不是 Arm NN 的采集文件。</translation>
    </message>
    <message>
        <source>the file ends within its first packet</source>
        <translation>文件在第一个数据包中途结束</translation>
    </message>
    <message>
        <source>%1 has no data for this part of the run.</source>
        <translation>%1 中没有运行这一部分的数据。</translation>
    </message>
    <message>
        <source>%1: the recording ends before its first capture window is complete.</source>
        <translation>%1：录制文件在第一个完整窗口之前就已结束。</translation>
    </message>
    <message>
        <source>its own recordings and Arm NN&apos;s capture files</source>
        <translation>Oplens 录制文件和 Arm NN 采集文件</translation>
    </message>
    <message>
        <source>%1 holds no event to replay.</source>
        <translation>%1 中没有可回放的事件。</translation>
    </message>
    <message>
        <source>Replay</source>
        <translation>回放</translation>
    </message>
    <message>
        <source>The recording has been played to its end.</source>
        <translation>录制文件已播放完毕。</translation>
    </message>
    <message>
        <source>Replaying a recording. No job is attached.</source>
        <translation>正在回放录制文件。未附加到任何作业。</translation>
    </message>
    <message>
        <source>%1: the system ran out of memory. Record fewer steps, or use a machine with more memory.</source>
        <translation>%1：系统内存不足。请减少记录的步数，或使用内存更大的机器。</translation>
    </message>
    <message>
        <source>%1 has no rank %2. It has: %3.</source>
        <translation>%1 没有 Rank %2。现有的 Rank：%3。</translation>
    </message>
    <message>
        <source>There is no column &quot;%1&quot;.</source>
        <translation>没有列“%1”。</translation>
    </message>
    <message>
        <source>Its unit is %1.</source>
        <translation>其单位为 %1。</translation>
    </message>
    <message>
        <source>Column &quot;%1&quot; cannot be compared with &quot;%2&quot;, which is not a number.</source>
        <translation>列“%1”无法与“%2”比较，后者不是数字。</translation>
    </message>
    <message>
        <source>Column &quot;%1&quot; does not hold text, so ~ does not apply.</source>
        <translation>列“%1”不是文本，不能使用 ~。</translation>
    </message>
    <message>
        <source>Column &quot;%1&quot; holds lists, which cannot be sorted or compared.</source>
        <translation>列“%1”是列表，无法排序或比较大小。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a filter. Write col=a,b, col!=a,b, col~text, col&gt;n or col&lt;n.</source>
        <translation>“%1”不是有效的筛选条件。请写成 col=a,b、col!=a,b、col~text、col&gt;n 或 col&lt;n。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a sort order. Write COL, COL:asc or COL:desc.</source>
        <translation>“%1”不是有效的排序方式。请写成 COL、COL:asc 或 COL:desc。</translation>
    </message>
    <message>
        <source>%1 is part of the profile, and Oplens never overwrites a profile.</source>
        <translation>%1 是性能数据的一部分，Oplens 不会修改性能数据。</translation>
    </message>
    <message>
        <source>A table of %1 rows</source>
        <translation>%1 行的表格</translation>
    </message>
    <message>
        <source>Narrow it to fewer steps or names.</source>
        <translation>请限定到更少的迭代步或名称。</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>no</source>
        <translation>否</translation>
    </message>
    <message>
        <source>%1B/s</source>
        <translation>%1B/s</translation>
    </message>
    <message>
        <source>%1. %2 At %3</source>
        <translation>%1。%2位置：%3</translation>
    </message>
    <message>
        <source>%1 (%2 times). %3 First at %4</source>
        <translation>%1（%2 次）。%3首次出现于 %4</translation>
    </message>
    <message>
        <source>%1, byte %2</source>
        <translation>%1，字节 %2</translation>
    </message>
    <message>
        <source>expected +, -, *, / or the end of the formula, but found &quot;%1&quot;.</source>
        <translation>应为 +、-、*、/ 或公式结尾，但遇到“%1”。</translation>
    </message>
    <message>
        <source>the formula is nested too deeply.</source>
        <translation>公式嵌套过深。</translation>
    </message>
    <message>
        <source>this number is out of range.</source>
        <translation>此数字超出范围。</translation>
    </message>
    <message>
        <source>expected a number, a size such as in0[1], a function or &quot;(&quot;.</source>
        <translation>应为数字、in0[1] 之类的尺寸、函数或“(”。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; means nothing in a formula.</source>
        <translation>“%1”在公式中没有意义。</translation>
    </message>
    <message>
        <source>%1() takes an input or an output, such as in0 or out0.</source>
        <translation>%1() 的参数应为输入或输出，如 in0 或 out0。</translation>
    </message>
    <message>
        <source>expected an axis, as in in0[1] or in0[-1]. For all elements, write size(in0).</source>
        <translation>应为轴，如 in0[1] 或 in0[-1]。要表示全部元素，请写 size(in0)。</translation>
    </message>
    <message>
        <source>expected &quot;%1&quot;.</source>
        <translation>应为“%1”。</translation>
    </message>
    <message>
        <source>there is no class &quot;%1&quot;.</source>
        <translation>没有类别“%1”。</translation>
    </message>
    <message>
        <source>there is no framework &quot;%1&quot;.</source>
        <translation>没有框架“%1”。</translation>
    </message>
    <message>
        <source>the name pattern between the brackets is empty.</source>
        <translation>方括号中的名称模式为空。</translation>
    </message>
    <message>
        <source>the name pattern must end the line with &quot;]&quot;.</source>
        <translation>名称模式所在的行必须以“]”结尾。</translation>
    </message>
    <message>
        <source>expected [a name pattern] or key = value. A comment starts with #.</source>
        <translation>应为 [名称模式] 或 key = value。注释以 # 开头。</translation>
    </message>
    <message>
        <source>this Oplens reads rules of version %1, not &quot;%2&quot;.</source>
        <translation>当前 Oplens 读取版本 %1 的规则，而不是“%2”。</translation>
    </message>
    <message>
        <source>there is no key &quot;%1&quot;.</source>
        <translation>没有键“%1”。</translation>
    </message>
    <message>
        <source>a rule starts with a name pattern in brackets, such as [mylib::*].</source>
        <translation>规则应以方括号中的名称模式开头，如 [mylib::*]。</translation>
    </message>
    <message>
        <source>this rule already has a value for &quot;%1&quot;.</source>
        <translation>此规则已为“%1”指定了值。</translation>
    </message>
    <message>
        <source>the value of &quot;%1&quot; is missing.</source>
        <translation>缺少“%1”的值。</translation>
    </message>
    <message>
        <source>this line is too long for a rule.</source>
        <translation>此行过长，不能作为规则。</translation>
    </message>
    <message>
        <source>%1, line %2, column %3: %4</source>
        <translation>%1，第 %2 行，第 %3 列：%4</translation>
    </message>
    <message>
        <source>the window is oversized: it exceeds 1 GiB</source>
        <translation>窗口过大：超过 1 GiB</translation>
    </message>
    <message>
        <source>%1, the window at byte %2</source>
        <translation>%1，字节 %2 处的窗口</translation>
    </message>
    <message>
        <source>Marked steps</source>
        <translation>标记的迭代步</translation>
    </message>
    <message>
        <source>the packet is malformed: it holds no JSON object</source>
        <translation>数据包格式错误：不含 JSON 对象</translation>
    </message>
    <message>
        <source>the stream is malformed: it lacks the agent&apos;s greeting</source>
        <translation>数据流格式错误：缺少代理的握手信息</translation>
    </message>
    <message>
        <source>the agent uses version %1 of its format, but this Oplens reads only version %2</source>
        <translation>代理使用版本 %1 的格式，而当前 Oplens 只支持版本 %2</translation>
    </message>
    <message>
        <source>the stream is malformed: it does not begin with Arm NN&apos;s metadata</source>
        <translation>数据流格式错误：未以 Arm NN 的元数据开头</translation>
    </message>
    <message>
        <source>the packet is malformed: it ends within a counter&apos;s sample</source>
        <translation>数据包格式错误：在计数器采样的中途结束</translation>
    </message>
    <message>
        <source>the counter directory is malformed: an offset or a count leads out of its packet</source>
        <translation>计数器目录格式错误：偏移量或计数超出了数据包</translation>
    </message>
    <message>
        <source>the stream is big-endian, which is not supported</source>
        <translation>数据流为大端序，不受支持</translation>
    </message>
    <message>
        <source>the stream metadata is malformed: it lacks Arm NN&apos;s magic number</source>
        <translation>数据流元数据格式错误：缺少 Arm NN 的魔数</translation>
    </message>
    <message>
        <source>the stream metadata is malformed: an offset leads out of its packet</source>
        <translation>数据流元数据格式错误：偏移量超出了数据包</translation>
    </message>
    <message>
        <source>the timeline directory is malformed: it gives fields of %1 and %2 bytes, not of 4 or 8</source>
        <translation>时间线目录格式错误：字段长度为 %1 和 %2 字节，而不是 4 或 8 字节</translation>
    </message>
    <message>
        <source>the timeline directory is malformed: it ends within a declaration</source>
        <translation>时间线目录格式错误：在声明的中途结束</translation>
    </message>
    <message>
        <source>the timeline message %1 has the field types &quot;%2&quot;, not &quot;%3&quot;: this release of Arm NN is not supported</source>
        <translation>时间线消息 %1 的字段类型为“%2”，而不是“%3”：不支持此版本的 Arm NN</translation>
    </message>
    <message>
        <source>Kernels (starts estimated)</source>
        <translation>核函数（开始时间为估算值）</translation>
    </message>
    <message>
        <source>Not recorded; events are laid end to end</source>
        <translation>未记录；事件按首尾相接排列</translation>
    </message>
    <message>
        <source>Inferences</source>
        <translation>推理</translation>
    </message>
    <message>
        <source>it is not valid JSON</source>
        <translation>不是有效的 JSON</translation>
    </message>
    <message>
        <source>&quot;%1&quot; has the unknown unit &quot;%2&quot;</source>
        <translation>“%1”的单位“%2”未知</translation>
    </message>
    <message>
        <source>&quot;%1&quot; has the impossible time &quot;%2&quot;</source>
        <translation>“%1”的时间“%2”不合理</translation>
    </message>
    <message>
        <source>&quot;%1&quot; has %2 starts but %3 durations</source>
        <translation>“%1”有 %2 个开始时间，却有 %3 个时长</translation>
    </message>
    <message>
        <source>%1: the report from byte %2 on cannot be read: %3.</source>
        <translation>%1：无法读取从字节 %2 开始的报告：%3。</translation>
    </message>
    <message>
        <source>%1: the report breaks off at byte %2.</source>
        <translation>%1：报告在字节 %2 处中断。</translation>
    </message>
    <message>
        <source>%1: the report&apos;s JSON is damaged at byte %2.</source>
        <translation>%1：报告的 JSON 在字节 %2 处损坏。</translation>
    </message>
    <message>
        <source>%1: this Arm NN report holds no inferences. %2</source>
        <translation>%1：此 Arm NN 报告不含推理。%2</translation>
    </message>
    <message>
        <source>Call EnableProfiling(true) before they run.</source>
        <translation>请在推理运行之前调用 EnableProfiling(true)。</translation>
    </message>
    <message>
        <source>Arm NN report</source>
        <translation>Arm NN 报告</translation>
    </message>
    <message>
        <source>Arm NN&apos;s profiler reports, also within a log</source>
        <translation>Arm NN 的 Profiler 报告（也可包含在日志中）</translation>
    </message>
    <message>
        <source>the packet is malformed: it ends within a timeline message</source>
        <translation>数据包格式错误：在时间线消息的中途结束</translation>
    </message>
    <message>
        <source>%1, byte %2: a timeline message of an unknown kind spoils the rest of its packet</source>
        <translation>%1，字节 %2：未知种类的时间线消息导致数据包的其余部分无法读取</translation>
    </message>
    <message>
        <source>Thread %1</source>
        <translation>线程 %1</translation>
    </message>
    <message>
        <source>Close other profiles or programs.</source>
        <translation>请关闭其他性能数据或程序。</translation>
    </message>
    <message>
        <source>%1: not valid JSON: %2</source>
        <translation>%1：不是有效的 JSON：%2</translation>
    </message>
    <message>
        <source>%1, byte %2: not valid JSON: %3.</source>
        <translation>%1，字节 %2：不是有效的 JSON：%3。</translation>
    </message>
    <message>
        <source>%1, at %2: %3</source>
        <translation>%1，位于 %2：%3</translation>
    </message>
    <message>
        <source>expected an object.</source>
        <translation>应为对象。</translation>
    </message>
    <message>
        <source>expected a list.</source>
        <translation>应为列表。</translation>
    </message>
    <message>
        <source>the value is missing.</source>
        <translation>缺少该值。</translation>
    </message>
    <message>
        <source>expected a number, but found %1.</source>
        <translation>应为数字，但遇到 %1。</translation>
    </message>
    <message>
        <source>expected a whole number, but found %1.</source>
        <translation>应为整数，但遇到 %1。</translation>
    </message>
    <message>
        <source>%1 has more than %2 %3, which is Oplens&apos;s limit.</source>
        <translation>%1 超过了 Oplens 的上限（%3：%2）。</translation>
    </message>
    <message>
        <source>threads, streams and counters</source>
        <translation>线程、流和计数器数</translation>
    </message>
    <message>
        <source>ranks</source>
        <translation>Rank 数</translation>
    </message>
    <message>
        <source>%1 needs about %2 of memory, but only %3 is available to it. Close other profiles or programs, record fewer steps or without stacks, or raise the setting load.memory_mib.</source>
        <translation>%1 约需 %2 内存，但只有 %3 可供使用。请关闭其他性能数据或程序，减少记录的步数或不记录调用栈，或调高设置项 load.memory_mib。</translation>
    </message>
    <message>
        <source>AI Core</source>
        <translation>AI Core</translation>
    </message>
    <message>
        <source>AI CPU</source>
        <translation>AI CPU</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>核函数</translation>
    </message>
    <message>
        <source>Stream %1</source>
        <translation>流 %1</translation>
    </message>
    <message>
        <source>%1 memory allocated</source>
        <translation>%1 已分配内存</translation>
    </message>
    <message>
        <source>%1 memory reserved</source>
        <translation>%1 已预留内存</translation>
    </message>
    <message>
        <source>%1 memory active</source>
        <translation>%1 活跃内存</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>%1 holds only raw data. Export it with msprof --export=on --output=DIR.</source>
        <translation>%1 只含原始数据。请用 msprof --export=on --output=DIR 导出。</translation>
    </message>
    <message>
        <source>%1 has not been analysed yet: %2 is missing or empty. Run torch_npu.profiler.profiler.analyse(DIR) or mindspore.profiler.profiler.analyse(DIR) on it.</source>
        <translation>%1 尚未解析：%2 缺失或为空。请对其运行 torch_npu.profiler.profiler.analyse(DIR) 或 mindspore.profiler.profiler.analyse(DIR)。</translation>
    </message>
    <message>
        <source>MindSpore profiler folders up to version 2.3</source>
        <translation>MindSpore 2.3 及更早版本的 Profiler 文件夹</translation>
    </message>
    <message>
        <source>which is not a possible count.</source>
        <translation>它不是合理的计数。</translation>
    </message>
    <message>
        <source>which makes the total time too large.</source>
        <translation>它使总耗时过大。</translation>
    </message>
    <message>
        <source>the total time grows too large.</source>
        <translation>总耗时过大。</translation>
    </message>
    <message>
        <source>%1, byte %2: %3</source>
        <translation>%1，字节 %2：%3</translation>
    </message>
    <message>
        <source>expected name;stream;start;duration.</source>
        <translation>应为 name;stream;start;duration。</translation>
    </message>
    <message>
        <source>the start or the duration is not a possible time.</source>
        <translation>开始时间或时长不合理。</translation>
    </message>
    <message>
        <source>expected name;kind;calls.</source>
        <translation>应为 name;kind;calls。</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>expected GetNext, a start, a later end and the queue&apos;s size.</source>
        <translation>应为 GetNext、开始时间、晚于它的结束时间和队列长度。</translation>
    </message>
    <message>
        <source>expected four numbers: the kind (0 or 1), its detail, the step and the value.</source>
        <translation>应为四个数字：种类（0 或 1）、其细项、迭代步和值。</translation>
    </message>
    <message>
        <source>expected a step&apos;s number as the key.</source>
        <translation>键应为迭代步编号。</translation>
    </message>
    <message>
        <source>the table has no rows.</source>
        <translation>表格没有数据行。</translation>
    </message>
    <message>
        <source>which is not a possible duration.</source>
        <translation>它不是合理的时长。</translation>
    </message>
    <message>
        <source>which is not a possible time.</source>
        <translation>它不是合理的时间。</translation>
    </message>
    <message>
        <source>%1, step %2</source>
        <translation>%1，第 %2 步</translation>
    </message>
    <message>
        <source>%1, without rank %2</source>
        <translation>%1，缺少 Rank %2</translation>
    </message>
    <message>
        <source>%1: there is no such file or folder.</source>
        <translation>%1：没有此文件或文件夹。</translation>
    </message>
    <message>
        <source>%1: no profile was found in this folder or below it. %2</source>
        <translation>%1：此文件夹及其子文件夹中未找到性能数据。%2</translation>
    </message>
    <message>
        <source>%1: the folder cannot be read: permission denied.</source>
        <translation>%1：无法读取文件夹：权限不足。</translation>
    </message>
    <message>
        <source>Oplens reads %1.</source>
        <translation>Oplens 可读取 %1。</translation>
    </message>
    <message>
        <source>, and </source>
        <translation>，以及 </translation>
    </message>
    <message>
        <source>%1, byte %2: %3.</source>
        <translation>%1，字节 %2：%3。</translation>
    </message>
    <message>
        <source>the packet is oversized: it claims %1 bytes, and the limit is %2</source>
        <translation>数据包过大：其声明的大小为 %1 字节，而上限为 %2</translation>
    </message>
    <message>
        <source>it is JSON, but holds no trace events</source>
        <translation>它是 JSON，但不含 Trace 事件</translation>
    </message>
    <message>
        <source>the file is empty</source>
        <translation>文件为空</translation>
    </message>
    <message>
        <source>Oplens does not know its format</source>
        <translation>其内容不是 Oplens 能识别的格式</translation>
    </message>
    <message>
        <source>the JSON is nested deeper than Oplens&apos;s limit of %1 levels</source>
        <translation>JSON 的嵌套深度超过了 Oplens 的上限（%1 层）</translation>
    </message>
    <message>
        <source>no trace event begins within its first %1, which is Oplens&apos;s limit</source>
        <translation>在其开头 %1（Oplens 的查找上限）内没有 Trace 事件</translation>
    </message>
    <message>
        <source>the JSON breaks off at byte %1, before any trace event</source>
        <translation>JSON 在字节 %1 处中断，此前没有任何 Trace 事件</translation>
    </message>
    <message>
        <source>the JSON is damaged at byte %1, before any trace event</source>
        <translation>JSON 在字节 %1 处损坏，此前没有任何 Trace 事件</translation>
    </message>
    <message>
        <source>%1: %2.</source>
        <translation>%1：%2。</translation>
    </message>
    <message>
        <source>the end of %1: this JSON holds no more events. Open its .xplane.pb.</source>
        <translation>%1 的末尾：此 JSON 容纳不下更多事件。请打开对应的 .xplane.pb。</translation>
    </message>
    <message>
        <source>Global</source>
        <translation>全局</translation>
    </message>
    <message>
        <source>Async %1</source>
        <translation>异步 %1</translation>
    </message>
    <message>
        <source>%1 was changed or removed after it was opened. Reload it to see arguments.</source>
        <translation>%1 在打开后被修改或删除。请重新加载以查看参数。</translation>
    </message>
    <message>
        <source>the end of %1: ONNX Runtime stops recording after 1,000,000 events. Profile fewer runs.</source>
        <translation>%1 的末尾：ONNX Runtime 在 1,000,000 个事件后停止记录。请减少采集的运行次数。</translation>
    </message>
    <message>
        <source>median %1, 90th percentile %2, 99th percentile %3</source>
        <translation>中位数 %1，第 90 百分位数 %2，第 99 百分位数 %3</translation>
    </message>
    <message>
        <source>%1: a rank can hold about 4 billion slices. Record fewer steps.</source>
        <translation>%1：一个 Rank 最多可容纳约 40 亿个片段。请减少记录的步数。</translation>
    </message>
    <message>
        <source>%1: the trace holds no timed events. %2</source>
        <translation>%1：Trace 不含计时事件。%2</translation>
    </message>
    <message>
        <source>The profiler may have stopped before its active steps.</source>
        <translation>Profiler 可能在进入 active 迭代步之前就已停止。</translation>
    </message>
    <message>
        <source>%1, key baseTimeNanoseconds</source>
        <translation>%1，键 baseTimeNanoseconds</translation>
    </message>
    <message>
        <source>Trace</source>
        <translation>Trace</translation>
    </message>
    <message>
        <source>Trace Event JSON, as PyTorch, ONNX Runtime and JAX write it (plain, gzip or zstd)</source>
        <translation>PyTorch、ONNX Runtime 和 JAX 写出的 Trace Event JSON（未压缩、gzip 或 zstd）</translation>
    </message>
    <message>
        <source>shapes</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>stacks</source>
        <translation>调用栈</translation>
    </message>
    <message>
        <source>memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>JAX or TensorFlow profile</source>
        <translation>JAX 或 TensorFlow 性能数据</translation>
    </message>
    <message>
        <source>JAX and TensorFlow .xplane.pb files</source>
        <translation>JAX 和 TensorFlow 的 .xplane.pb 文件</translation>
    </message>
    <message>
        <source>%1: the file is empty.</source>
        <translation>%1：文件为空。</translation>
    </message>
    <message>
        <source>%1, byte 0: this is not an XSpace protobuf, or its start is damaged.</source>
        <translation>%1，字节 0：这不是 XSpace protobuf，或其开头已损坏。</translation>
    </message>
    <message>
        <source>(event %1, whose name is lost)</source>
        <translation>（事件 %1，名称已丢失）</translation>
    </message>
    <message>
        <source>%1: the protobuf holds no complete event. %2: %3.</source>
        <translation>%1：protobuf 不含完整的事件。%2：%3。</translation>
    </message>
    <message>
        <source>%1: the profile holds no timed events. %2</source>
        <translation>%1：性能数据不含计时事件。%2</translation>
    </message>
    <message>
        <source>Nothing may have run while the profiler was on.</source>
        <translation>Profiler 开启期间可能没有运行任何内容。</translation>
    </message>
    <message>
        <source>%1 has more than %2 entries. Unpack it, and open the profile&apos;s folder.</source>
        <translation>%1 的条目超过 %2 个。请将其解压，再打开性能数据文件夹。</translation>
    </message>
    <message>
        <source>%1 unpacks to more than %2. Unpack it yourself, or raise the setting archive.unpacked_mib.</source>
        <translation>%1 解压后超过 %2。请自行解压，或调高设置项 archive.unpacked_mib。</translation>
    </message>
    <message>
        <source>%1 unpacks to more than the disk of %2 has room for. Free some space, or set XDG_CACHE_HOME.</source>
        <translation>%1 解压后的大小超过 %2 所在磁盘的可用空间。请释放一些空间，或设置 XDG_CACHE_HOME。</translation>
    </message>
    <message>
        <source>%1: cannot unpack &quot;%2&quot; into %3: %4</source>
        <translation>%1：无法将“%2”解压到 %3：%4</translation>
    </message>
    <message>
        <source>%1, stored byte %2: %3</source>
        <translation>%1，压缩数据的字节 %2：%3</translation>
    </message>
    <message>
        <source>the archive cannot be read: %1</source>
        <translation>无法读取压缩包：%1</translation>
    </message>
    <message>
        <source>%1: cannot make a working folder in %2: %3</source>
        <translation>%1：无法在 %2 中创建工作文件夹：%3</translation>
    </message>
    <message>
        <source>%1: the entry &quot;%2&quot; would lead outside its folder, so nothing was opened.</source>
        <translation>%1：条目“%2”指向其文件夹之外，因此未打开任何内容。</translation>
    </message>
    <message>
        <source>%1 has no run named &quot;%2&quot;.</source>
        <translation>%1 中没有名为“%2”的运行。</translation>
    </message>
    <message numerus="yes">
        <source>%1 holds %n runs. Name one of them:</source>
        <translation>
            <numerusform>%1 含有 %n 次运行。请指定其中之一：</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 holds more than %2 files. Name a folder nearer to the profile.</source>
        <translation>%1 含有超过 %2 个文件。请指定更接近性能数据的文件夹。</translation>
    </message>
    <message>
        <source>%1:%2 changed while it was being copied. Open it again.</source>
        <translation>%1:%2 在复制期间发生了变化。请重新打开。</translation>
    </message>
    <message>
        <source>%1:%2 takes %3, but the cache is limited to %4. Raise the setting remote.cache_mib.</source>
        <translation>%1:%2 需要 %3，但缓存上限为 %4。请调高设置项 remote.cache_mib。</translation>
    </message>
    <message>
        <source>%1: ssh failed: %2</source>
        <translation>%1：ssh 失败：%2</translation>
    </message>
    <message>
        <source>%1: the program ssh cannot be started: %2</source>
        <translation>%1：无法启动程序 ssh：%2</translation>
    </message>
    <message numerus="yes">
        <source>%1 to %2: %n call(s)</source>
        <translation>
            <numerusform>%1 至 %2：%n 次调用</numerusform>
        </translation>
    </message>
    <message>
        <source>not recorded</source>
        <translation>未记录</translation>
    </message>
    <message>
        <source>Left out</source>
        <translation>未包含的内容</translation>
    </message>
    <message>
        <source>en</source>
        <comment>The code of the language that this translation is in</comment>
        <translation>zh-CN</translation>
    </message>
    <message>
        <source>Import warnings</source>
        <translation>导入警告</translation>
    </message>
    <message>
        <source>%1, continued</source>
        <translation>%1（续）</translation>
    </message>
    <message>
        <source>Page %1</source>
        <translation>第 %1 页</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>目录</translation>
    </message>
    <message>
        <source>Page %1 of %2</source>
        <translation>第 %1 页，共 %2 页</translation>
    </message>
    <message>
        <source>%1 has nothing to show. %2</source>
        <translation>“%1”没有可显示的内容。%2</translation>
    </message>
    <message>
        <source>Choose a smaller size or scale, or SVG.</source>
        <translation>请选择更小的尺寸或缩放倍数，或改用 SVG。</translation>
    </message>
    <message>
        <source>A picture of %1 × %2 pixels</source>
        <translation>%1 × %2 像素的图片</translation>
    </message>
    <message>
        <source>%1 is too large. %2</source>
        <translation>%1过大。%2</translation>
    </message>
    <message>
        <source>Profile report: %1</source>
        <translation>性能报告：%1</translation>
    </message>
    <message>
        <source>%1 · Made on %2 with %3</source>
        <translation>%1 · 由 %3 生成于 %2</translation>
    </message>
    <message>
        <source>None: no data had to be repaired or skipped.</source>
        <translation>无：没有需要修复或跳过的数据。</translation>
    </message>
    <message>
        <source>Some data was repaired or skipped, which can affect the figures.</source>
        <translation>部分数据已修复或跳过，可能影响数值。</translation>
    </message>
    <message>
        <source>Every table holds all of its rows.</source>
        <translation>每个表格都包含其全部行。</translation>
    </message>
    <message>
        <source>Tables are limited to their first %1 rows, and each one that has more says so.</source>
        <translation>表格仅保留前 %1 行，超出的表格会另行注明。</translation>
    </message>
    <message>
        <source>The first %1 of %2 rows.</source>
        <translation>共 %2 行，仅列出前 %1 行。</translation>
    </message>
    <message>
        <source>It has no sheet: %1</source>
        <translation>它没有工作表：%1</translation>
    </message>
    <message>
        <source>Go to the table</source>
        <translation>转到表格</translation>
    </message>
    <message>
        <source>%1: this is not a saved view.</source>
        <translation>%1：这不是已保存的视图。</translation>
    </message>
    <message>
        <source>%1 was saved by a later version of Oplens. Update to open it.</source>
        <translation>%1 由更新版本的 Oplens 保存。请升级后再打开。</translation>
    </message>
    <message>
        <source>Table: %1</source>
        <translation>表格：%1</translation>
    </message>
    <message>
        <source>Unfold to load this rank</source>
        <translation>展开以加载此 Rank</translation>
    </message>
    <message>
        <source>Loading…</source>
        <translation>正在加载…</translation>
    </message>
    <message>
        <source>Step %1 · %2</source>
        <translation>第 %1 步 · %2</translation>
    </message>
    <message>
        <source>up to %1</source>
        <translation>最高 %1</translation>
    </message>
    <message>
        <source>Python · %1</source>
        <translation>Python · %1</translation>
    </message>
    <message>
        <source>Instants · %1</source>
        <translation>瞬时事件 · %1</translation>
    </message>
    <message>
        <source>This timeline</source>
        <translation>此时间线</translation>
    </message>
    <message>
        <source>Close other profiles, or record fewer steps.</source>
        <translation>请关闭其他性能数据，或减少记录的步数。</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>Part of a track&apos;s name</source>
        <translation>轨道名称的一部分</translation>
    </message>
    <message>
        <source>Tracks</source>
        <translation>轨道</translation>
    </message>
    <message>
        <source>Find a track</source>
        <translation>查找轨道</translation>
    </message>
    <message>
        <source>%1 (hidden)</source>
        <translation>%1（已隐藏）</translation>
    </message>
    <message>
        <source>Click</source>
        <translation>单击</translation>
    </message>
    <message>
        <source>Select, or fold a track</source>
        <translation>选择，或折叠轨道</translation>
    </message>
    <message>
        <source>Double-click</source>
        <translation>双击</translation>
    </message>
    <message>
        <source>Zoom to a slice</source>
        <translation>缩放到片段</translation>
    </message>
    <message>
        <source>Drag</source>
        <translation>拖动</translation>
    </message>
    <message>
        <source>Shift or right drag</source>
        <translation>Shift+拖动或右键拖动</translation>
    </message>
    <message>
        <source>Pan</source>
        <translation>平移</translation>
    </message>
    <message>
        <source>Middle drag</source>
        <translation>中键拖动</translation>
    </message>
    <message>
        <source>Zoom to a range</source>
        <translation>缩放到区间</translation>
    </message>
    <message>
        <source>Ctrl+wheel, pinch</source>
        <translation>Ctrl+滚轮、双指捏合</translation>
    </message>
    <message>
        <source>Zoom about the pointer</source>
        <translation>以指针为中心缩放</translation>
    </message>
    <message>
        <source>Shift+wheel, swipe</source>
        <translation>Shift+滚轮、横扫</translation>
    </message>
    <message>
        <source>Right-click</source>
        <translation>右键单击</translation>
    </message>
    <message>
        <source>Pin or hide a track</source>
        <translation>置顶或隐藏轨道</translation>
    </message>
    <message>
        <source>Timeline keys</source>
        <translation>时间线快捷键</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>快捷键</translation>
    </message>
    <message>
        <source>Mouse and touchpad</source>
        <translation>鼠标和触控板</translation>
    </message>
    <message>
        <source>Mark</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Whole run · %1</source>
        <translation>整个运行 · %1</translation>
    </message>
    <message>
        <source>Steps and ranges</source>
        <translation>迭代步和区间</translation>
    </message>
    <message>
        <source>Matches the search</source>
        <translation>与搜索匹配</translation>
    </message>
    <message>
        <source>Any other colour only tells names apart.</source>
        <translation>其他颜色仅用于区分名称。</translation>
    </message>
    <message>
        <source>Zoomed to %1 of %2.</source>
        <translation>已放大到 %2 中的 %1。</translation>
    </message>
    <message>
        <source>Ranks not shown: %1.</source>
        <translation>未显示的 Rank 数：%1。</translation>
    </message>
    <message>
        <source>Only the first %1 levels of each track fit.</source>
        <translation>每条轨道只能显示前 %1 层。</translation>
    </message>
    <message>
        <source>Further tracks do not fit.</source>
        <translation>其余轨道无法容纳。</translation>
    </message>
    <message>
        <source>No transfer between two devices was recorded.</source>
        <translation>未记录设备之间的传输。</translation>
    </message>
    <message>
        <source>These files number ranks within their group, so each row shows the rank that recorded the link.</source>
        <translation>这些文件按通信组内的序号标识链路两端，因此每行对应记录该链路的 Rank。</translation>
    </message>
    <message>
        <source>From rank</source>
        <translation>源 Rank</translation>
    </message>
    <message>
        <source>To rank</source>
        <translation>目的 Rank</translation>
    </message>
    <message>
        <source>Link %1 of rank %2 is marked: at %3 it is %4 slower than the mean %5 link.</source>
        <translation>已标出 Rank %2 的链路 %1：其带宽为 %3，比 %5 链路的均值慢 %4。</translation>
    </message>
    <message>
        <source>No link is more than %1 % slower than the mean of its type.</source>
        <translation>没有链路比同类型的均值慢 %1 % 以上。</translation>
    </message>
    <message>
        <source>All ranks are alike.</source>
        <translation>各 Rank 情况相近。</translation>
    </message>
    <message>
        <source>Ranks differ most in %1: rank %2 has %3, and rank %4 has %5.</source>
        <translation>各 Rank 差异最大的是%1：Rank %2 为 %3，Rank %4 为 %5。</translation>
    </message>
    <message>
        <source>All ranks have %1.</source>
        <translation>所有 Rank 均为 %1。</translation>
    </message>
    <message>
        <source>Rank %1 has the least, %2, which is %3 below the mean.</source>
        <translation>Rank %1 最低，为 %2，比均值低 %3。</translation>
    </message>
    <message>
        <source>Rank %1 has the most, %2, which is %3 above the mean.</source>
        <translation>Rank %1 最高，为 %2，比均值高 %3。</translation>
    </message>
    <message>
        <source>Mean %1</source>
        <translation>均值 %1</translation>
    </message>
    <message>
        <source>Devices spend %1 of their busy time on nothing but communication.</source>
        <translation>设备有 %1 的忙碌时间仅在通信。</translation>
    </message>
    <message>
        <source>In this pipeline of %1 stages, devices spend %2 of their busy time on nothing but communication, and %3 waiting for another stage.</source>
        <translation>在这条含 %1 个 Stage 的流水线中，设备有 %2 的忙碌时间仅在通信，%3 在等待其他 Stage。</translation>
    </message>
    <message>
        <source>Computing and communicating</source>
        <translation>计算与通信</translation>
    </message>
    <message>
        <source>The rank that communicates least is often the one that the others wait for.</source>
        <translation>通信最少的 Rank 往往就是其他 Rank 在等待的那个。</translation>
    </message>
    <message>
        <source>Phases of the step</source>
        <translation>迭代步的各阶段</translation>
    </message>
    <message>
        <source>A long interval means waiting for data. A long tail means waiting for other ranks.</source>
        <translation>迭代间隙长说明在等待数据，迭代拖尾长说明在等待其他 Rank。</translation>
    </message>
    <message>
        <source>Transfer and wait in a step</source>
        <translation>单步中的传输与等待</translation>
    </message>
    <message>
        <source>A long transfer points to a slow link. The rank that waits least is the one that comes last.</source>
        <translation>传输耗时长说明可能有慢链路。等待最少的 Rank 就是最后到达的那个。</translation>
    </message>
    <message>
        <source>Peak memory</source>
        <translation>峰值内存</translation>
    </message>
    <message>
        <source>The rank that uses the most memory limits the size of the batch and the model.</source>
        <translation>内存占用最高的 Rank 限制了批大小和模型规模。</translation>
    </message>
    <message>
        <source>Work in FLOPs</source>
        <translation>工作量（FLOPs）</translation>
    </message>
    <message>
        <source>Ranks with less work wait for those with more.</source>
        <translation>工作量少的 Rank 会等待工作量多的 Rank。</translation>
    </message>
    <message>
        <source>FLOPs a second</source>
        <translation>每秒 FLOPs</translation>
    </message>
    <message>
        <source>With the same work, a lower rate means a slower device.</source>
        <translation>工作量相同时，速率越低说明设备越慢。</translation>
    </message>
    <message>
        <source>A highlighted row is a rank that is always late. Scattered cells are brief stalls.</source>
        <translation>整行颜色明显表示该 Rank 总是晚到；零散的单元格表示短暂的停顿。</translation>
    </message>
    <message>
        <source>In each step, the rank that waits least is the one that the others wait for.</source>
        <translation>每一步中，等待最少的 Rank 就是其他 Rank 在等待的那个。</translation>
    </message>
    <message>
        <source>A highlighted row points to a slow link.</source>
        <translation>整行颜色明显说明可能有慢链路。</translation>
    </message>
    <message>
        <source>Ranks that wait for each other have similar step times, so a highlighted column is a step that was slow on all of them.</source>
        <translation>相互等待的 Rank 单步耗时相近，因此整列颜色明显表示所有 Rank 在该步都慢。</translation>
    </message>
    <message>
        <source>The highest value is %1, for rank %2 in step %3.</source>
        <translation>最大值为 %1，出现在 Rank %2 的第 %3 步。</translation>
    </message>
    <message>
        <source>%1 is new, and takes %2.</source>
        <translation>%1 为新增，耗时 %2。</translation>
    </message>
    <message>
        <source>%1 is gone. It took %2.</source>
        <translation>%1 已消失，原耗时 %2。</translation>
    </message>
    <message>
        <source>%1 went from %2 to %3</source>
        <translation>%1 从 %2 变为 %3</translation>
    </message>
    <message>
        <source>%1, mostly because its calls went from %2 to %3.</source>
        <translation>%1，主要因为调用次数从 %2 变为 %3。</translation>
    </message>
    <message>
        <source>%1, mostly because each call is slower.</source>
        <translation>%1，主要因为每次调用变慢。</translation>
    </message>
    <message>
        <source>%1, mostly because each call is faster.</source>
        <translation>%1，主要因为每次调用变快。</translation>
    </message>
    <message>
        <source>Slower or new</source>
        <translation>变慢或新增</translation>
    </message>
    <message>
        <source>Faster or gone</source>
        <translation>变快或消失</translation>
    </message>
    <message>
        <source>No name matches.</source>
        <translation>没有匹配的名称。</translation>
    </message>
    <message>
        <source>Nothing changed by more than the noise.</source>
        <translation>没有超出正常波动的变化。</translation>
    </message>
    <message>
        <source>Further changes beyond the noise: %1.</source>
        <translation>其他超出正常波动的变化：%1。</translation>
    </message>
    <message>
        <source>Both ranks</source>
        <translation>两个 Rank</translation>
    </message>
    <message>
        <source>All %1 ranks</source>
        <translation>全部 %1 个 Rank</translation>
    </message>
    <message>
        <source>Ranks %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>%1 of %2 ranks</source>
        <translation>%2 个 Rank 中的 %1 个</translation>
    </message>
    <message>
        <source>This profile has too little data to estimate what a fix would save.</source>
        <translation>此性能数据不足以估算优化可节省的时间。</translation>
    </message>
    <message>
        <source>Percent of all cores for the machine, and of one core for an operator.</source>
        <translation>整机为占所有核心的百分比，算子为占一个核心的百分比。</translation>
    </message>
    <message>
        <source>Load</source>
        <translation>负载</translation>
    </message>
    <message>
        <source>How busy the machine&apos;s cores are, or an operator&apos;s workers.</source>
        <translation>整机核心或算子 Worker 的繁忙程度。</translation>
    </message>
    <message>
        <source>User %</source>
        <translation>用户态 %</translation>
    </message>
    <message>
        <source>System %</source>
        <translation>内核态 %</translation>
    </message>
    <message>
        <source>I/O wait %</source>
        <translation>I/O 等待 %</translation>
    </message>
    <message>
        <source>Runnable</source>
        <translation>可运行进程</translation>
    </message>
    <message>
        <source>Processes that run or wait for a core.</source>
        <translation>正在运行或等待核心的进程。</translation>
    </message>
    <message>
        <source>Context switches</source>
        <translation>上下文切换</translation>
    </message>
    <message>
        <source>The number between one sample and the next.</source>
        <translation>相邻两次采样之间的次数。</translation>
    </message>
    <message>
        <source>Whole machine</source>
        <translation>整机</translation>
    </message>
    <message>
        <source>This job</source>
        <translation>此作业</translation>
    </message>
    <message>
        <source>Kept</source>
        <translation>持续占用</translation>
    </message>
    <message>
        <source>More at the peak</source>
        <translation>峰值时额外占用</translation>
    </message>
    <message>
        <source>Nothing was allocated or released in this scope.</source>
        <translation>此范围内没有内存分配或释放。</translation>
    </message>
    <message>
        <source>Forward starts</source>
        <translation>前向开始</translation>
    </message>
    <message>
        <source>Backward ends</source>
        <translation>反向结束</translation>
    </message>
    <message>
        <source>Peak %1</source>
        <translation>峰值 %1</translation>
    </message>
    <message>
        <source>No graph with nodes was recorded.</source>
        <translation>未记录含有节点的计算图。</translation>
    </message>
    <message>
        <source>Graph %1</source>
        <translation>计算图 %1</translation>
    </message>
    <message>
        <source>Pool &quot;%1&quot;</source>
        <translation>内存池“%1”</translation>
    </message>
    <message>
        <source>%1 peaks at %2 in %3, at node %4.</source>
        <translation>%1 在节点 %4 的 %3 中达到峰值 %2。</translation>
    </message>
    <message>
        <source>That is before the forward pass.</source>
        <translation>峰值在前向计算之前。</translation>
    </message>
    <message>
        <source>That is after the backward pass.</source>
        <translation>峰值在反向计算之后。</translation>
    </message>
    <message>
        <source>%1 of it is static memory, such as weights.</source>
        <translation>其中 %1 为静态内存，如权重。</translation>
    </message>
    <message>
        <source>The share of all tensors that are live here.</source>
        <translation>占此处所有存活张量的比例。</translation>
    </message>
    <message>
        <source>No tensor is recorded as live here.</source>
        <translation>此处没有存活张量的记录。</translation>
    </message>
    <message>
        <source>One tensor holds %1.</source>
        <translation>1 个张量占用 %1。</translation>
    </message>
    <message>
        <source>%1 tensors hold %2.</source>
        <translation>%1 个张量占用 %2。</translation>
    </message>
    <message>
        <source>%1 of them match the search.</source>
        <translation>其中 %1 个与搜索匹配。</translation>
    </message>
    <message>
        <source>%1 × %2</source>
        <translation>%1 × %2</translation>
    </message>
    <message>
        <source>%1 FLOPs</source>
        <translation>%1 FLOPs</translation>
    </message>
    <message numerus="yes">
        <source>and %n more</source>
        <translation>
            <numerusform>另有 %n 项</numerusform>
        </translation>
    </message>
    <message>
        <source>Host %1</source>
        <translation>主机%1</translation>
    </message>
    <message>
        <source>Device mean</source>
        <translation>设备均值</translation>
    </message>
    <message>
        <source>The rows with the highest values in the column %1.</source>
        <translation>“%1”列数值最高的行。</translation>
    </message>
    <message numerus="yes">
        <source>%n call(s) in order of time.</source>
        <translation>
            <numerusform>%n 次调用，按时间排序。</numerusform>
        </translation>
    </message>
    <message>
        <source>Double-click one to see it on the timeline.</source>
        <translation>双击一项可在时间线上查看。</translation>
    </message>
    <message>
        <source>Call %1: %2</source>
        <translation>第 %1 次调用：%2</translation>
    </message>
    <message>
        <source>No operator with FLOPs matches the search.</source>
        <translation>没有与搜索匹配且带 FLOPs 的算子。</translation>
    </message>
    <message>
        <source>The FLOPs of single operators and scopes are not known. MindSpore records them on Ascend with Profiler(aicore_metrics=0).</source>
        <translation>单个算子和作用域的 FLOPs 未知。MindSpore 在 Ascend 上使用 Profiler(aicore_metrics=0) 时记录这些数据。</translation>
    </message>
    <message>
        <source>Floating-point operations.</source>
        <translation>浮点运算次数。</translation>
    </message>
    <message>
        <source>The share of all FLOPs.</source>
        <translation>占全部 FLOPs 的比例。</translation>
    </message>
    <message>
        <source>FLOP/s</source>
        <translation>FLOP/s</translation>
    </message>
    <message>
        <source>Its FLOPs divided by the time of all of its operators.</source>
        <translation>其 FLOPs 除以其所有算子的耗时。</translation>
    </message>
    <message>
        <source>These are the FLOPs of all recorded calls.</source>
        <translation>这是所有已记录调用的 FLOPs。</translation>
    </message>
    <message>
        <source>These are the FLOPs of one step. MindSpore merges scopes of the same name.</source>
        <translation>这是单步的 FLOPs，其中 MindSpore 合并了同名的作用域。</translation>
    </message>
    <message>
        <source>Type, operator and shape</source>
        <translation>类型、算子和形状</translation>
    </message>
    <message>
        <source>The share of the time of all calls.</source>
        <translation>占所有调用耗时的比例。</translation>
    </message>
    <message>
        <source>The size of the launch grid.</source>
        <translation>下发网格的大小。</translation>
    </message>
    <message>
        <source>(no shape)</source>
        <translation>（无形状）</translation>
    </message>
    <message>
        <source>Mean time of a call</source>
        <translation>单次调用的平均耗时</translation>
    </message>
    <message>
        <source>No shape was recorded for these calls.</source>
        <translation>这些调用未记录形状。</translation>
    </message>
    <message>
        <source>Every call has the same shape.</source>
        <translation>所有调用的形状都相同。</translation>
    </message>
    <message>
        <source>The calls have %1 different shapes.</source>
        <translation>这些调用有 %1 种不同的形状。</translation>
    </message>
    <message>
        <source>From the smallest of %1 shapes to the largest, the input grows by a factor of %2, and the time by %3.</source>
        <translation>在 %1 种形状中，从最小到最大，输入增至 %2 倍，耗时增至 %3 倍。</translation>
    </message>
    <message>
        <source>This covers the whole run, whichever part of it is selected.</source>
        <translation>无论选择了哪一部分，此处均涵盖整个运行。</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%2共 %1</translation>
    </message>
    <message>
        <source>One row with %1.</source>
        <translation>仅一行，%1。</translation>
    </message>
    <message>
        <source>Step %1: %2 %3</source>
        <translation>第 %1 步：%2 %3</translation>
    </message>
    <message>
        <source>Median %1</source>
        <translation>中位数 %1</translation>
    </message>
    <message>
        <source>%1 of it lies outside any operator.</source>
        <translation>其中 %1 不在任何算子内。</translation>
    </message>
    <message>
        <source>The largest part is %1, with %2.</source>
        <translation>最大的部分是%1，为 %2。</translation>
    </message>
    <message>
        <source>prefill</source>
        <translation>预填充</translation>
    </message>
    <message>
        <source>decode</source>
        <translation>解码</translation>
    </message>
    <message>
        <source>mixed</source>
        <translation>混合</translation>
    </message>
    <message numerus="yes">
        <source>%1 %2 (%n step(s))</source>
        <translation>
            <numerusform>%1 %2（%n 步）</numerusform>
        </translation>
    </message>
    <message>
        <source>Median by kind: %1.</source>
        <translation>各种类的中位数：%1。</translation>
    </message>
    <message>
        <source>No step lies in the current scope.</source>
        <translation>当前范围内没有迭代步。</translation>
    </message>
    <message>
        <source>The host runs ahead of the device, so the device decides the step time.</source>
        <translation>主机领先于设备，因此单步耗时由设备决定。</translation>
    </message>
    <message>
        <source>Step %1 takes %2.</source>
        <translation>第 %1 步耗时 %2。</translation>
    </message>
    <message>
        <source>The median step takes %1, and steps range from %2 to %3.</source>
        <translation>单步耗时中位数为 %1，各步介于 %2 至 %3 之间。</translation>
    </message>
    <message>
        <source>The median step takes %1, and nine in ten take %2 to %3.</source>
        <translation>单步耗时中位数为 %1，九成迭代步介于 %2 至 %3 之间。</translation>
    </message>
    <message numerus="yes">
        <source>%n step(s) stand out as slow.</source>
        <translation>
            <numerusform>有 %n 步明显偏慢。</numerusform>
        </translation>
    </message>
    <message>
        <source>Gradient aggregation</source>
        <translation>梯度聚合</translation>
    </message>
    <message>
        <source>Redistribution</source>
        <translation>重排布</translation>
    </message>
    <message>
        <source>Data parallel</source>
        <translation>数据并行</translation>
    </message>
    <message>
        <source>Semi-automatic parallel</source>
        <translation>半自动并行</translation>
    </message>
    <message>
        <source>Automatic parallel</source>
        <translation>自动并行</translation>
    </message>
    <message>
        <source>%1, on one rank.</source>
        <translation>%1，共 1 个 Rank。</translation>
    </message>
    <message>
        <source>%1, on %2 ranks.</source>
        <translation>%1，共 %2 个 Rank。</translation>
    </message>
    <message>
        <source>Sharded operators: %1 of %2. Inserted to move tensors between ranks: %3.</source>
        <translation>已切分的算子：%2 个中的 %1 个。为在 Rank 之间搬运张量而插入的算子：%3 个。</translation>
    </message>
    <message>
        <source>A redistribution is needed wherever neighbours are sharded differently.</source>
        <translation>相邻算子的切分方式不同时，就需要重排布。</translation>
    </message>
    <message>
        <source>Sharded</source>
        <translation>已切分</translation>
    </message>
    <message>
        <source>Not sharded</source>
        <translation>未切分</translation>
    </message>
    <message>
        <source>Inserted</source>
        <translation>已插入</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>概览</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Flame graph</source>
        <translation>火焰图</translation>
    </message>
    <message>
        <source>Counters</source>
        <translation>计数器</translation>
    </message>
    <message>
        <source>Live</source>
        <translation>实时</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>诊断结果</translation>
    </message>
    <message>
        <source>Idle time</source>
        <translation>空闲时间</translation>
    </message>
    <message>
        <source>Modules</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>Roofline</translation>
    </message>
    <message>
        <source>Input pipeline</source>
        <translation>数据流水线</translation>
    </message>
    <message>
        <source>Cluster</source>
        <translation>集群</translation>
    </message>
    <message>
        <source>Parallel strategy</source>
        <translation>并行策略</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>The system ran out of memory. Select fewer steps, or close other profiles.</source>
        <translation>系统内存不足。请少选一些迭代步，或关闭其他性能数据。</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>it takes a whole number, 0 or more</source>
        <translation>应为不小于 0 的整数</translation>
    </message>
    <message>
        <source>Keep rows: col=a,b  col!=a,b  col~text  col&gt;n  col&lt;n. Repeatable</source>
        <translation>筛选行：col=a,b  col!=a,b  col~text  col&gt;n  col&lt;n。可重复指定</translation>
    </message>
    <message>
        <source>Sort by a column, descending unless :asc follows</source>
        <translation>按某列排序，默认降序，后接 :asc 则为升序</translation>
    </message>
    <message>
        <source>Print at most N rows</source>
        <translation>最多输出 N 行</translation>
    </message>
    <message>
        <source>Skip the first N rows</source>
        <translation>跳过前 N 行</translation>
    </message>
    <message>
        <source>Write to this file</source>
        <translation>写入此文件</translation>
    </message>
    <message>
        <source>A trace file or a profile&apos;s folder</source>
        <translation>Trace 文件或性能数据文件夹</translation>
    </message>
    <message>
        <source>Record input shapes</source>
        <translation>记录输入形状</translation>
    </message>
    <message>
        <source>Record allocations</source>
        <translation>记录内存分配</translation>
    </message>
    <message>
        <source>Record Python stacks</source>
        <translation>记录 Python 调用栈</translation>
    </message>
    <message>
        <source>Listen for Arm NN jobs; the default</source>
        <translation>监听 Arm NN 作业（默认）</translation>
    </message>
    <message>
        <source>Sample counters this often; 0 for never. Default: 10</source>
        <translation>计数器的采样间隔；0 表示不采样。默认：10</translation>
    </message>
    <message>
        <source>Only counters with this in their name. Repeatable</source>
        <translation>仅限名称中含有此文本的计数器。可重复指定</translation>
    </message>
    <message>
        <source>Oplens shows where a training or inference step spends its time.</source>
        <translation>Oplens 展示训练或推理的每一步把时间花在了哪里。</translation>
    </message>
    <message>
        <source>Examples:
  oplens trace.json.gz                    Open the window
  oplens list run/profiler                What can be asked of this profile
  oplens query trace.json.gz operators --limit 10
  oplens report trace.json.gz -o report.html
  oplens query --help

Exit status: 0 done, 1 diff found a regression, 2 wrong call,
3 the input cannot be read or lacks the data, 4 the output cannot be written.</source>
        <translation>示例：
  oplens trace.json.gz                    打开窗口
  oplens list run/profiler                列出此性能数据可查询的内容
  oplens query trace.json.gz operators --limit 10
  oplens report trace.json.gz -o report.html
  oplens query --help

退出状态：0 完成，1 diff 发现性能劣化，2 调用方式有误，
3 输入无法读取或缺少所需数据，4 输出无法写入。</translation>
    </message>
    <message>
        <source>Profiles to open in the window</source>
        <translation>要在窗口中打开的性能数据</translation>
    </message>
    <message>
        <source>Open the demo profile</source>
        <translation>打开演示性能数据</translation>
    </message>
    <message>
        <source>Copy the log to standard error</source>
        <translation>同时将日志输出到标准错误</translation>
    </message>
    <message>
        <source>Override a setting for this call, with any command. Repeatable</source>
        <translation>为本次调用覆盖某项设置，适用于任何命令。可重复指定</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a range of steps. Write the first and the last, as in 3-9.</source>
        <translation>“%1”不是有效的迭代步区间。请写出起始步和结束步，如 3-9。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a rank. Write a number, or all.</source>
        <translation>“%1”不是有效的 Rank。请写数字或 all。</translation>
    </message>
    <message>
        <source>warning: %1</source>
        <translation>警告：%1</translation>
    </message>
    <message>
        <source>note: %1</source>
        <translation>注意：%1</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>键</translation>
    </message>
    <message>
        <source>--fail-above takes a percentage of 0 or more, such as 2.5, not &quot;%1&quot;.</source>
        <translation>--fail-above 需要不小于 0 的百分数（如 2.5），而不是“%1”。</translation>
    </message>
    <message>
        <source>note: These are times on the host. --table device compares the work that they launch.</source>
        <translation>注意：这些是主机侧的耗时。--table device 可对比它们下发的任务。</translation>
    </message>
    <message>
        <source>note: The runs differ in: %1. See --table settings.</source>
        <translation>注意：两次运行在以下方面不同：%1。参见 --table settings。</translation>
    </message>
    <message>
        <source>That is above the limit of %1 %.</source>
        <translation>这超出了 %1 % 的限值。</translation>
    </message>
    <message>
        <source>That is within the limit of %1 %.</source>
        <translation>这在 %1 % 的限值之内。</translation>
    </message>
    <message>
        <source>%1 has no rank %2.</source>
        <translation>%1 没有 Rank %2。</translation>
    </message>
    <message>
        <source>%1 is a file, but %2 has several ranks. Name a folder, or one rank with --rank.</source>
        <translation>%1 是文件，但 %2 有多个 Rank。请指定文件夹，或用 --rank 指定一个 Rank。</translation>
    </message>
    <message>
        <source>%1: cannot make the folder: %2</source>
        <translation>%1：无法创建文件夹：%2</translation>
    </message>
    <message>
        <source>Task %1 of %2. </source>
        <translation>任务 %1，共 %2 个。 </translation>
    </message>
    <message>
        <source>Digests made: %1 (%2). Done before: %3.</source>
        <translation>已生成摘要文件：%1（%2）。此前已完成：%3。</translation>
    </message>
    <message>
        <source>Failed: %1.</source>
        <translation>失败：%1。</translation>
    </message>
    <message>
        <source>%1: the format &quot;%2&quot; is not available here. End the name with one of these, or pass it to --format: %3.</source>
        <translation>%1：此处不支持格式“%2”。请以下列之一作为文件名后缀，或将其传给 --format：%3。</translation>
    </message>
    <message>
        <source>%1 does not apply to %2.</source>
        <translation>%1 不适用于%2。</translation>
    </message>
    <message>
        <source>--scale takes a number from 0.25 to %1.</source>
        <translation>--scale 需要 0.25 至 %1 之间的数字。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a size. Write a width, or both sides as in 1600x900, each from %2 to %3.</source>
        <translation>“%1”不是有效的尺寸。请写宽度，或像 1600x900 这样写出宽和高，均须在 %2 至 %3 之间。</translation>
    </message>
    <message>
        <source>The view %1 offers no &quot;%2&quot; for this profile.</source>
        <translation>对于此性能数据，视图 %1 不提供“%2”。</translation>
    </message>
    <message>
        <source>The view has no chart %1.</source>
        <translation>该视图没有图表 %1。</translation>
    </message>
    <message>
        <source>Name the run to compare with, as in --base before.json.gz.</source>
        <translation>请指定要对比的运行，如 --base before.json.gz。</translation>
    </message>
    <message>
        <source>There is no view &quot;%1&quot;.</source>
        <translation>没有视图“%1”。</translation>
    </message>
    <message>
        <source>a picture</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>a table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>a table of changes</source>
        <translation>变化表</translation>
    </message>
    <message>
        <source>this section</source>
        <translation>此部分</translation>
    </message>
    <message>
        <source>The section %1 shows no table.</source>
        <translation>%1 部分没有表格。</translation>
    </message>
    <message>
        <source>a trace</source>
        <translation>Trace</translation>
    </message>
    <message>
        <source>a database</source>
        <translation>数据库</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a number of rows. Write 1 or more, or all.</source>
        <translation>“%1”不是有效的行数。请写不小于 1 的数字或 all。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a range of time. Write its start and end, as in 12.5ms-2s.</source>
        <translation>“%1”不是有效的时间区间。请写出起止时间，如 12.5ms-2s。</translation>
    </message>
    <message>
        <source>--base takes a profile on this machine, such as a digest.</source>
        <translation>--base 需要本机上的性能数据，例如摘要文件。</translation>
    </message>
    <message>
        <source>A picture or a report shows one rank. Name it with --rank N.</source>
        <translation>图片或报告只显示一个 Rank。请用 --rank N 指定。</translation>
    </message>
    <message>
        <source>Exporting: %1 %</source>
        <translation>正在导出：%1 %</translation>
    </message>
    <message>
        <source>listening for Arm NN jobs; start yours now</source>
        <translation>正在监听 Arm NN 作业；请现在启动作业</translation>
    </message>
    <message numerus="yes">
        <source>attached to %n process(es): %1</source>
        <translation>
            <numerusform>已附加到 %n 个进程：%1</numerusform>
        </translation>
    </message>
    <message>
        <source>--seconds and --duration take a number.</source>
        <translation>--seconds 和 --duration 需要数字。</translation>
    </message>
    <message>
        <source>A recording goes to a file, not to standard output. For a file that is named &quot;-&quot;, write ./-.</source>
        <translation>录制内容只能写入文件，不能写到标准输出。若文件名就是“-”，请写 ./-。</translation>
    </message>
    <message>
        <source>-o and --commands need a file each.</source>
        <translation>-o 和 --commands 需要各用一个文件。</translation>
    </message>
    <message>
        <source>recorded %1 to %2</source>
        <translation>已将 %1 录制到 %2</translation>
    </message>
    <message>
        <source>--set takes KEY=VALUE, not &quot;%1&quot;.</source>
        <translation>--set 需要 KEY=VALUE，而不是“%1”。</translation>
    </message>
    <message>
        <source>There is no command, file or folder &quot;%1&quot;.</source>
        <translation>没有名为“%1”的命令、文件或文件夹。</translation>
    </message>
    <message>
        <source>There is no display to open the window on. The commands work without one; see oplens --help.</source>
        <translation>没有可用于打开窗口的显示环境。各命令无需显示环境；参见 oplens --help。</translation>
    </message>
    <message>
        <source>The system ran out of memory. Narrow the query with --steps or --within.</source>
        <translation>系统内存不足。请用 --steps 或 --within 缩小查询。</translation>
    </message>
    <message>
        <source>This figure is from rank %1, the worst of %2.</source>
        <translation>这是 Rank %1 的数值，在 %2 个 Rank 中最差。</translation>
    </message>
    <message>
        <source>These figures are from rank %1.</source>
        <translation>这些数值来自 Rank %1。</translation>
    </message>
    <message>
        <source>Start the gradient exchange during the backward pass, or exchange less often with a larger batch.</source>
        <translation>使梯度交换在反向传播期间就开始；或增大批大小以减少交换次数。</translation>
    </message>
    <message>
        <source>Start the gradient exchange during the backward pass with a smaller bucket_cap_mb, or exchange less often with a larger batch.</source>
        <translation>减小 bucket_cap_mb，使梯度交换在反向传播期间就开始；或增大批大小以减少交换次数。</translation>
    </message>
    <message>
        <source>Start the gradient exchange during the backward pass with all_reduce_fusion_config, or exchange less often with a larger batch.</source>
        <translation>使用 all_reduce_fusion_config，使梯度交换在反向传播期间就开始；或增大批大小以减少交换次数。</translation>
    </message>
    <message>
        <source>In a steady step, the average rank communicates for %1 without computing. Up to %2 % of its busy time is normal.</source>
        <translation>在稳态迭代步中，各 Rank 平均有 %1 只通信而没有并行的计算。不超过繁忙时间的 %2 % 属于正常。</translation>
    </message>
    <message>
        <source>In a steady step, the average rank does nothing but receive for %1. Up to %2 % of its busy time is normal.</source>
        <translation>在稳态迭代步中，各 Rank 平均有 %1 只在接收数据。不超过繁忙时间的 %2 % 属于正常。</translation>
    </message>
    <message>
        <source>In a steady step, its average rank runs collectives for %1 without computing. Up to %2 % of its busy time is normal.</source>
        <translation>在稳态迭代步中，其各 Rank 平均有 %1 只执行集合通信而没有并行的计算。不超过繁忙时间的 %2 % 属于正常。</translation>
    </message>
    <message>
        <source>If it carries small messages, join them into larger ones. Otherwise test the link with hccl_test, and check its port and cable.</source>
        <translation>如果传输的是小消息，请合并成较大的消息。否则请用 hccl_test 测试该链路，并检查其端口和线缆。</translation>
    </message>
    <message>
        <source>Speed up the input pipeline, and keep checkpoints and logging out of most steps.</source>
        <translation>加快数据流水线，并避免在大多数迭代步中保存检查点和写日志。</translation>
    </message>
    <message>
        <source>This trace has no framework operators; slice_totals lists what it does have.</source>
        <translation>此 Trace 没有框架算子；slice_totals 可列出它包含的内容。</translation>
    </message>
    <message>
        <source>PyTorch records operators with activities=[ProfilerActivity.CPU].</source>
        <translation>PyTorch 使用 activities=[ProfilerActivity.CPU] 记录算子。</translation>
    </message>
    <message>
        <source>PyTorch records it with activities=[ProfilerActivity.%1].</source>
        <translation>PyTorch 在设置 activities=[ProfilerActivity.%1] 时记录设备任务。</translation>
    </message>
    <message>
        <source>This profile has no counters.</source>
        <translation>此性能数据没有计数器。</translation>
    </message>
    <message>
        <source>PyTorch records memory counters with profile_memory=True.</source>
        <translation>PyTorch 使用 profile_memory=True 记录内存计数器。</translation>
    </message>
    <message>
        <source>This profile has no Python frames.</source>
        <translation>此性能数据没有 Python 栈帧。</translation>
    </message>
    <message>
        <source>PyTorch records them with with_stack=True.</source>
        <translation>PyTorch 在设置 with_stack=True 时记录栈帧。</translation>
    </message>
    <message>
        <source>Given only if it is the same for all of the row&apos;s blocks.</source>
        <translation>仅当该行所有内存块都相同时给出。</translation>
    </message>
    <message>
        <source>Given only if the row is a single block.</source>
        <translation>仅当该行只有一个内存块时给出。</translation>
    </message>
    <message>
        <source>This profile has no allocations. MindSpore records them with Profiler(profile_memory=True).</source>
        <translation>此性能数据没有内存分配记录。MindSpore 在使用 Profiler(profile_memory=True) 时记录内存分配。</translation>
    </message>
    <message>
        <source>This profile has no allocations.</source>
        <translation>此性能数据没有内存分配记录。</translation>
    </message>
    <message>
        <source>PyTorch records them with profile_memory=True.</source>
        <translation>PyTorch 在设置 profile_memory=True 时记录内存分配。</translation>
    </message>
    <message>
        <source>All time inside it, including the time between its operators.</source>
        <translation>其内部的时间，包括其算子之间的时间。</translation>
    </message>
    <message>
        <source>No shapes were recorded.</source>
        <translation>未记录形状。</translation>
    </message>
    <message>
        <source>PyTorch records them with record_shapes=True.</source>
        <translation>PyTorch 在设置 record_shapes=True 时记录形状。</translation>
    </message>
    <message>
        <source>With known FLOPs</source>
        <translation>FLOPs 已知</translation>
    </message>
    <message>
        <source>The share of the step&apos;s computing that is in operators with known FLOPs.</source>
        <translation>该迭代步的计算中，位于已知 FLOPs 的算子内的比例。</translation>
    </message>
    <message>
        <source>FLOPs are known for %1 of the computing time, and the rest is left out.</source>
        <translation>已知 FLOPs 的部分占计算时间的 %1，其余未计入。</translation>
    </message>
    <message>
        <source>%1 of %2 operators have no arithmetic intensity, because their data type or sizes are unknown.</source>
        <translation>因缺少数据类型或大小而没有算术强度的算子：%1 个，共 %2 个。</translation>
    </message>
    <message>
        <source>%1 of %2 operators have no roof, because the device&apos;s peak for their data type is unknown.</source>
        <translation>因缺少其数据类型的峰值而没有上限的算子：%1 个，共 %2 个。</translation>
    </message>
    <message>
        <source>No operator has known FLOPs. They are worked out from the shapes of the inputs.</source>
        <translation>没有算子具有已知的 FLOPs。FLOPs 由其输入的形状推算。</translation>
    </message>
    <message>
        <source>Calls cut off</source>
        <translation>调用记录中断</translation>
    </message>
    <message>
        <source>Whether the recording of individual calls stopped in this step. The step itself was still timed.</source>
        <translation>单次调用的记录在此迭代步中停止，但迭代步本身仍有计时。</translation>
    </message>
    <message>
        <source>Computing the gradients.</source>
        <translation>计算梯度。</translation>
    </message>
    <message>
        <source>No operator lies in a named range.</source>
        <translation>没有算子位于命名区间内。</translation>
    </message>
    <message>
        <source>PyTorch records the ranges of torch.profiler.record_function.</source>
        <translation>PyTorch 会记录 torch.profiler.record_function 的区间。</translation>
    </message>
    <message>
        <source>This profile names no modules.</source>
        <translation>此性能数据未给出任何模块。</translation>
    </message>
    <message>
        <source>PyTorch records them with with_stack=True; without that, group by annotation.</source>
        <translation>PyTorch 在设置 with_stack=True 时记录模块；否则请按标注分组。</translation>
    </message>
    <message>
        <source>JAX marks them with jax.profiler.StepTraceAnnotation, and TensorFlow with tf.profiler.experimental.Trace and a step_num.</source>
        <translation>JAX 用 jax.profiler.StepTraceAnnotation 标记，TensorFlow 用带 step_num 的 tf.profiler.experimental.Trace 标记。</translation>
    </message>
    <message>
        <source>ONNX Runtime records one for each run of the session.</source>
        <translation>ONNX Runtime 把会话的每次运行记录为一个迭代步。</translation>
    </message>
    <message>
        <source>msprof exports them as step_trace, for a model that runs as a graph.</source>
        <translation>对于以图模式运行的模型，msprof 将其导出为 step_trace。</translation>
    </message>
    <message>
        <source>This profile has no collectives.</source>
        <translation>此性能数据没有集合通信。</translation>
    </message>
    <message>
        <source>PyTorch records HCCL&apos;s collectives with ProfilerActivity.NPU.</source>
        <translation>PyTorch 使用 ProfilerActivity.NPU 记录 HCCL 的集合通信。</translation>
    </message>
    <message>
        <source>PyTorch records gloo&apos;s collectives with ProfilerActivity.CPU, and NCCL&apos;s and RCCL&apos;s with ProfilerActivity.CUDA.</source>
        <translation>PyTorch 使用 ProfilerActivity.CPU 记录 gloo 的集合通信，使用 ProfilerActivity.CUDA 记录 NCCL 和 RCCL 的集合通信。</translation>
    </message>
    <message>
        <source>None of these ranks is a straggler: they take turns to come last, or are only slightly late.</source>
        <translation>这些 Rank 都不是慢节点：它们轮流最后到达，或只迟到很少。</translation>
    </message>
    <message>
        <source>Straggler</source>
        <translation>慢节点</translation>
    </message>
    <message>
        <source>Whether this rank is clearly late, while it seldom has to wait itself.</source>
        <translation>此 Rank 是否明显迟到，而自身很少等待。</translation>
    </message>
    <message>
        <source>The new run has no step time to compare.</source>
        <translation>新的运行没有可对比的迭代步耗时。</translation>
    </message>
    <message>
        <source>The base has no step time to compare.</source>
        <translation>基线没有可对比的迭代步耗时。</translation>
    </message>
    <message>
        <source>At least one run has no operators, so kernels are compared.</source>
        <translation>至少有一次运行没有算子，因此对比的是核函数。</translation>
    </message>
    <message>
        <source>Operators come from totals of the whole recording, which include any warm-up.</source>
        <translation>算子数据来自整个记录的总计，其中包含可能存在的预热。</translation>
    </message>
    <message>
        <source>At least one of these runs has no device work.</source>
        <translation>至少有一次运行没有设备任务。</translation>
    </message>
    <message>
        <source>A digest holds no individual events. Export the profile that it was made from.</source>
        <translation>摘要文件不含单个事件。请导出生成它的性能数据。</translation>
    </message>
    <message>
        <source>%1 was exported by a later release of Oplens.</source>
        <translation>%1 是由更新版本的 Oplens 导出的。</translation>
    </message>
    <message>
        <source>%1 of %2 rows, from the top levels of the tree.</source>
        <translation>共 %2 行，此处为树的上层 %1 行。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1。</translation>
    </message>
    <message>
        <source>The largest of %1 rows accounts for %2 of the %3.</source>
        <translation>%1 行中最大的一行占%3的 %2。</translation>
    </message>
    <message>
        <source>The top %1 of %2 rows account for %3 of the %4.</source>
        <translation>%2 行中的前 %1 行占%4的 %3。</translation>
    </message>
    <message>
        <source>Nothing matches</source>
        <translation>没有匹配项</translation>
    </message>
    <message>
        <source>Clear the search, or widen the scope.</source>
        <translation>请清除搜索或扩大范围。</translation>
    </message>
    <message>
        <source>Steps from</source>
        <translation>迭代步的来源</translation>
    </message>
    <message>
        <source>How to find the steps in a trace that has no step marks.</source>
        <translation>Trace 中没有迭代步标记时，如何确定迭代步。</translation>
    </message>
    <message>
        <source>Time between steps</source>
        <translation>迭代步之间的时间</translation>
    </message>
    <message>
        <source>Whether the time between steps counts as part of the step time.</source>
        <translation>迭代步之间的时间是否计入单步耗时。</translation>
    </message>
    <message>
        <source>it takes a number from %1 to %2, such as 2.5</source>
        <translation>应为 %1 到 %2 之间的数，例如 2.5</translation>
    </message>
    <message>
        <source>Import warning: %1</source>
        <translation>导入警告：%1</translation>
    </message>
    <message>
        <source>normal, or what is too slow: data_process, data_transmission or unknown.</source>
        <translation>normal，或过慢的环节：data_process、data_transmission 或 unknown。</translation>
    </message>
    <message>
        <source>%1 is part of a profile, and Oplens never overwrites a profile. Choose another name.</source>
        <translation>%1 是某份性能数据的一部分，Oplens 不会覆盖性能数据。请换一个名称。</translation>
    </message>
    <message>
        <source>Ascend Hardware, task type &quot;%1&quot;</source>
        <translation>Ascend Hardware，任务类型“%1”</translation>
    </message>
    <message>
        <source>%1:%2 cannot be copied to %3.</source>
        <translation>无法将 %1:%2 复制到 %3。</translation>
    </message>
    <message>
        <source>Use fewer different sizes, so that free blocks can be used again.</source>
        <translation>减少不同大小的种类，使空闲块可以被再次使用。</translation>
    </message>
    <message>
        <source>Use less memory: a smaller batch, activation checkpointing or lower precision. The Memory view shows what is live.</source>
        <translation>减少内存用量：使用更小的批次、激活重计算或更低精度的数据类型。内存视图会显示存活的内容。</translation>
    </message>
    <message>
        <source>Out of memory</source>
        <translation>内存不足</translation>
    </message>
    <message>
        <source>The request came from %1.</source>
        <translation>该请求来自 %1。</translation>
    </message>
    <message>
        <source>At that moment %1 was allocated, and the allocator held %2.</source>
        <translation>当时已分配 %1，分配器持有 %2。</translation>
    </message>
    <message>
        <source>Failed requests on this device: %1.</source>
        <translation>此设备上失败的请求数：%1。</translation>
    </message>
    <message>
        <source>Requested</source>
        <translation>请求</translation>
    </message>
    <message>
        <source>(none)</source>
        <translation>（无）</translation>
    </message>
    <message>
        <source>%1, category %2</source>
        <translation>%1，类别 %2</translation>
    </message>
    <message>
        <source>The kernel&apos;s class, from its name or else from the operator that launched it.</source>
        <translation>核函数的类别，根据其名称判断，否则根据下发它的算子判断。</translation>
    </message>
    <message>
        <source>The precision of its inputs, if its name shows it.</source>
        <translation>其输入的精度（若名称有所体现）。</translation>
    </message>
    <message>
        <source>Tensor cores</source>
        <translation>Tensor Core</translation>
    </message>
    <message>
        <source>Whether it uses tensor cores, if its name shows it.</source>
        <translation>是否使用 Tensor Core（若名称有所体现）。</translation>
    </message>
    <message>
        <source>Written for</source>
        <translation>目标架构</translation>
    </message>
    <message>
        <source>The GPU generation that the kernel was written for. An older one cannot use a newer device&apos;s faster instructions.</source>
        <translation>该核函数面向的 GPU 架构。面向旧架构的核函数无法使用新设备上更快的指令。</translation>
    </message>
    <message>
        <source>Alignment</source>
        <translation>对齐</translation>
    </message>
    <message>
        <source>The alignment of its data. 16 bytes is best; less suggests a size that is not a multiple of 8.</source>
        <translation>其数据的对齐。16 字节最佳；更小的值说明某个尺寸不是 8 的倍数。</translation>
    </message>
    <message>
        <source>Grids and occupancy are left out.</source>
        <translation>已略去网格和占用率。</translation>
    </message>
    <message>
        <source>Recorded in the profile</source>
        <translation>记录于性能数据中</translation>
    </message>
    <message>
        <source>Where it runs: ai_core, ai_cpu, gpu, tpu or host.</source>
        <translation>运行位置：ai_core、ai_cpu、gpu、tpu 或 host。</translation>
    </message>
    <message>
        <source>Known as</source>
        <translation>通称</translation>
    </message>
    <message>
        <source>The familiar name, where the recorded one is internal to the framework.</source>
        <translation>记录的名称只是框架内部名称时，用户熟悉的名称。</translation>
    </message>
    <message>
        <source>Mixed</source>
        <translation>混合</translation>
    </message>
    <message>
        <source>%1 a step (%2 of the mean step, %3)</source>
        <translation>每步 %1（占平均单步耗时 %3 的 %2）</translation>
    </message>
    <message>
        <source>This is all that was recorded of the step, so the gain cannot be estimated.</source>
        <translation>该步只记录了这部分内容，因此无法估算收益。</translation>
    </message>
    <message>
        <source>The device runs out of batches</source>
        <translation>设备没有可用的批次</translation>
    </message>
    <message>
        <source>The host&apos;s queue was not recorded, so the cause is unknown. Record again with Profiler(data_process=True).</source>
        <translation>主机队列未被记录，因此原因未知。请用 Profiler(data_process=True) 重新记录。</translation>
    </message>
    <message>
        <source>The time that the row covers: the steps and the gaps between them, or one step. Without steps, from the first to the last device work.</source>
        <translation>该行涵盖的时间：各迭代步及其间的间隔，或单个迭代步。没有迭代步时，为从第一项到最后一项设备任务。</translation>
    </message>
    <message>
        <source>These are means of %1 devices.</source>
        <translation>这些是 %1 个设备的平均值。</translation>
    </message>
    <message>
        <source>The steps of a digest are fixed, and this one was made with %1 &quot;%2&quot;. Digest the trace again with the new setting.</source>
        <translation>摘要文件中的迭代步是固定的，此摘要文件生成时 %1 为“%2”。请用新设置重新生成摘要文件。</translation>
    </message>
    <message>
        <source>How much of the step&apos;s time goes to this cause.</source>
        <translation>该步耗时中属于此原因的部分。</translation>
    </message>
    <message>
        <source>In the gap</source>
        <translation>间隔内</translation>
    </message>
    <message>
        <source>Its time in the gap before the step, if that gap counts towards the step time.</source>
        <translation>它在该步之前的间隔中所占的时间（当间隔计入单步耗时时）。</translation>
    </message>
    <message>
        <source>Between its work</source>
        <translation>工作之间</translation>
    </message>
    <message>
        <source>Idle time between the kernels that the step launched. Other steps&apos; work may fill it.</source>
        <translation>该步下发的各核函数之间的空闲时间，可能被其他迭代步的任务填补。</translation>
    </message>
    <message>
        <source>Inferences overlap. So the step time is the time that each one adds, and the duration is its latency.</source>
        <translation>各次推理相互重叠，因此单步耗时是每次推理新增的时间，时长才是它的延迟。</translation>
    </message>
    <message>
        <source>Steps are not inferred for this profile. To choose other steps, set the run setting step_pattern.</source>
        <translation>此性能数据不推断迭代步。可用运行设置 step_pattern 选择其他迭代步。</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>The value of the setting step_source that selects it.</source>
        <translation>选择它所用的 step_source 值。</translation>
    </message>
    <message>
        <source>Inferred from</source>
        <translation>推断依据</translation>
    </message>
    <message>
        <source>The median duration of these steps on the host.</source>
        <translation>这些迭代步在主机侧时长的中位数。</translation>
    </message>
    <message>
        <source>Pace</source>
        <translation>节拍</translation>
    </message>
    <message>
        <source>The time from the step&apos;s start until all of its work is done. Any overlap with the previous step is left out.</source>
        <translation>从该步开始到其全部任务完成的时间，不含与上一步重叠的部分。</translation>
    </message>
    <message>
        <source>The step&apos;s pace plus the gap before it, unless that gap is only waiting.</source>
        <translation>该步的节拍加上它之前的间隔（纯等待的间隔除外）。</translation>
    </message>
    <message>
        <source>%1 into the recording, for %2</source>
        <translation>记录开始后 %1，持续 %2</translation>
    </message>
    <message>
        <source>Stalled launch call</source>
        <translation>下发调用停顿</translation>
    </message>
    <message>
        <source>Missing from the capture</source>
        <translation>采集中缺失</translation>
    </message>
    <message>
        <source>Waiting for a request</source>
        <translation>等待请求</translation>
    </message>
    <message>
        <source>Another device works</source>
        <translation>其他设备在工作</translation>
    </message>
    <message>
        <source>Unexplained</source>
        <translation>原因不明</translation>
    </message>
    <message>
        <source>the optimizer&apos;s calls</source>
        <translation>优化器的调用</translation>
    </message>
    <message>
        <source>the data loader&apos;s fetches</source>
        <translation>数据加载器的取数</translation>
    </message>
    <message>
        <source>the range &quot;%1&quot;</source>
        <translation>区间“%1”</translation>
    </message>
    <message>
        <source>the calls of the module %1</source>
        <translation>模块 %1 的调用</translation>
    </message>
    <message>
        <source>the launches of captured graphs</source>
        <translation>已捕获图的下发</translation>
    </message>
    <message>
        <source>the repetition of the operators</source>
        <translation>算子的重复规律</translation>
    </message>
    <message>
        <source>the whole recording, as one pass</source>
        <translation>整个记录（视为一遍）</translation>
    </message>
    <message>
        <source>The step time divided by the iterations in a step.</source>
        <translation>单步耗时除以每步的迭代次数。</translation>
    </message>
    <message>
        <source>Gap</source>
        <translation>间隔</translation>
    </message>
    <message>
        <source>The time from the end of the previous step to the start of this one.</source>
        <translation>从上一步完成到本步开始。</translation>
    </message>
    <message>
        <source>Whether the step is marked, matches a pattern or is inferred.</source>
        <translation>该步是来自标记、匹配模式还是推断得出。</translation>
    </message>
    <message>
        <source>Launched span</source>
        <translation>已下发工作的跨度</translation>
    </message>
    <message>
        <source>From the first to the last device work that the step launched. Other steps&apos; work may lie between.</source>
        <translation>从该步下发的第一项到最后一项设备任务。其间可能有其他迭代步的工作。</translation>
    </message>
    <message>
        <source>Launched work</source>
        <translation>已下发的工作</translation>
    </message>
    <message>
        <source>Whether the host runs ahead, so that the device finishes each step well after the host does.</source>
        <translation>主机是否领先，即设备完成每一步的时刻远晚于主机。</translation>
    </message>
    <message>
        <source>Begin</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>When the step begins: once the host has started it and the previous step is done.</source>
        <translation>该步的开始时刻：主机已开始该步，且上一步已完成。</translation>
    </message>
    <message>
        <source>What defines the steps.</source>
        <translation>确定各步的依据。</translation>
    </message>
    <message>
        <source>This digest has the device&apos;s time only from its first to its last work.</source>
        <translation>此摘要文件只有设备从第一项到最后一项工作的时间。</translation>
    </message>
    <message>
        <source>Between steps</source>
        <translation>迭代步之间</translation>
    </message>
    <message>
        <source>Idle after a wait</source>
        <translation>等待后空闲</translation>
    </message>
    <message>
        <source>Idle for the host</source>
        <translation>因主机而空闲</translation>
    </message>
    <message>
        <source>Other idle</source>
        <translation>其他空闲</translation>
    </message>
    <message>
        <source>The largest part is &quot;%1&quot;.</source>
        <translation>最大的部分是“%1”。</translation>
    </message>
    <message>
        <source>Steps by cause</source>
        <translation>按原因划分的迭代步</translation>
    </message>
    <message>
        <source>Steps by phase</source>
        <translation>各迭代步的阶段耗时</translation>
    </message>
    <message>
        <source>A comparison can be narrowed only to a kind of step or a network, as in kind=prefill.</source>
        <translation>对比只能限定到某类迭代步或某个网络，例如 kind=prefill。</translation>
    </message>
    <message>
        <source>At least one run has no steps, so the figures are those of the whole recordings.</source>
        <translation>至少有一次运行没有迭代步，因此数字针对整段记录。</translation>
    </message>
    <message>
        <source>Operators are compared only in &quot;%1&quot; steps.</source>
        <translation>仅在“%1”类的迭代步中对比算子。</translation>
    </message>
    <message>
        <source>The base is cut short. Record or copy it again.</source>
        <translation>基线不完整。请重新记录或复制。</translation>
    </message>
    <message>
        <source>The new run is cut short. Record or copy it again.</source>
        <translation>新的运行不完整。请重新记录或复制。</translation>
    </message>
    <message>
        <source>The base lacks some device work, so its times are too low.</source>
        <translation>基线丢失了部分设备任务，因此其时间偏低。</translation>
    </message>
    <message>
        <source>The new run lacks some device work, so its times are too low.</source>
        <translation>新的运行丢失了部分设备任务，因此其时间偏低。</translation>
    </message>
    <message>
        <source>The base is a digest whose step times an earlier version got wrong. Make a new digest of its trace.</source>
        <translation>基线是一份摘要文件，早期版本算错了其中的单步耗时。请为其 Trace 重新生成摘要文件。</translation>
    </message>
    <message>
        <source>The new run is a digest whose step times an earlier version got wrong. Make a new digest of its trace.</source>
        <translation>新的运行是一份摘要文件，早期版本算错了其中的单步耗时。请为其 Trace 重新生成摘要文件。</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>The steps are defined differently in the base (%1) and in the new run (%2). Mark them in the same way, or give both one step_pattern.</source>
        <translation>基线（%1）与新的运行（%2）对迭代步的定义不同。请用同样的方式标记迭代步，或为两者设置同一个 step_pattern。</translation>
    </message>
    <message>
        <source>A step holds %1 iterations in the base, but %2 in the new run.</source>
        <translation>每步的迭代数在基线中为 %1，在新的运行中为 %2。</translation>
    </message>
    <message>
        <source>Only one run counts the time between its steps. Use the same step_gaps setting for both.</source>
        <translation>只有一次运行计入了步之间的时间。请为两者设置同一个 step_gaps。</translation>
    </message>
    <message>
        <source>The new run has fewer calls of everything that repeats, so it covers only part of the base&apos;s work. Mark steps in both runs.</source>
        <translation>新的运行中所有重复的调用都变少了，因此它只包含基线的一部分工作。请在两者中标记迭代步。</translation>
    </message>
    <message>
        <source>Only the base has steps of the kind: %1.</source>
        <translation>只有基线有这类迭代步：%1。</translation>
    </message>
    <message>
        <source>Only the new run has steps of the kind: %1.</source>
        <translation>只有新的运行有这类迭代步：%1。</translation>
    </message>
    <message>
        <source>To compare only the other steps, add --within kind=NAME or network=NAME.</source>
        <translation>用 --within kind=NAME 或 network=NAME 可只对比其余的迭代步。</translation>
    </message>
    <message>
        <source>unnamed</source>
        <translation>未命名</translation>
    </message>
    <message>
        <source>the recording</source>
        <translation>整段记录</translation>
    </message>
    <message>
        <source>the mean step</source>
        <translation>平均单步耗时</translation>
    </message>
    <message>
        <source>the median step</source>
        <translation>单步耗时中位数</translation>
    </message>
    <message>
        <source>the mean %1 step</source>
        <translation>%1 步的平均时间</translation>
    </message>
    <message>
        <source>the median %1 step</source>
        <translation>%1 步的时间中位数</translation>
    </message>
    <message>
        <source>%1 takes %2 in both runs</source>
        <translation>%1在两次运行中均为 %2</translation>
    </message>
    <message>
        <source>%1 went from %2 to %3 (%4)</source>
        <translation>%1从 %2 变为 %3（%4）</translation>
    </message>
    <message>
        <source>%1, with stalls in %2 of %3 steps against %4 of %5 before</source>
        <translation>%1，%3 步中有 %2 步停顿，此前为 %5 步中有 %4 步</translation>
    </message>
    <message>
        <source>These runs cannot be compared.</source>
        <translation>这两次运行无法对比。</translation>
    </message>
    <message>
        <source>No change</source>
        <translation>没有变化</translation>
    </message>
    <message>
        <source>Step %1 of the base is a single spike of %2, and is left out of the verdict.</source>
        <translation>基线的第 %1 步是一次孤立的尖峰，耗时 %2，不计入判定。</translation>
    </message>
    <message>
        <source>Step %1 of the new run is a single spike of %2, and is left out of the verdict.</source>
        <translation>新的运行的第 %1 步是一次孤立的尖峰，耗时 %2，不计入判定。</translation>
    </message>
    <message>
        <source>--table step has the rest.</source>
        <translation>其余见 --table step。</translation>
    </message>
    <message>
        <source>So the limit of %1 % cannot be checked.</source>
        <translation>因此无法检查 %1 % 的上限。</translation>
    </message>
    <message>
        <source>A median grew by more than the limit of %1 %, but the steps vary that much by chance. Record more steps to be sure.</source>
        <translation>某个中位数的增幅超过了 %1 % 的上限，但各步的随机波动也有这么大。请记录更多的迭代步以便确认。</translation>
    </message>
    <message>
        <source>The mean step time, leaving out a single spike.</source>
        <translation>平均单步耗时，不含孤立的尖峰。</translation>
    </message>
    <message>
        <source>Base mean</source>
        <translation>基线平均值</translation>
    </message>
    <message>
        <source>New mean</source>
        <translation>新的平均值</translation>
    </message>
    <message>
        <source>Change of the mean (%)</source>
        <translation>平均值的变化（%）</translation>
    </message>
    <message>
        <source>Base stalls</source>
        <translation>基线停顿数</translation>
    </message>
    <message>
        <source>New stalls</source>
        <translation>新的停顿数</translation>
    </message>
    <message>
        <source>Lone spike</source>
        <translation>孤立尖峰</translation>
    </message>
    <message>
        <source>The step of the new run in which the spike happened.</source>
        <translation>新的运行中出现尖峰的迭代步。</translation>
    </message>
    <message>
        <source>Spike time</source>
        <translation>尖峰时间</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差值</translation>
    </message>
    <message>
        <source>Regression.</source>
        <translation>性能劣化。</translation>
    </message>
    <message>
        <source>--fail-above cannot judge %1 against %2. %3</source>
        <translation>--fail-above 无法对照 %2 判定 %1。%3</translation>
    </message>
    <message>
        <source>Not available</source>
        <translation>不可用</translation>
    </message>
    <message>
        <source>Copy on the device</source>
        <translation>设备内拷贝</translation>
    </message>
    <message>
        <source>No steps are marked, so the whole recording is taken as one.</source>
        <translation>没有迭代步标记，因此整个记录被视为一步。</translation>
    </message>
    <message>
        <source>No steps are marked, so they are inferred from %1.</source>
        <translation>没有迭代步标记，因此根据%1推断各步。</translation>
    </message>
    <message>
        <source>%1 of the operators lie before or after them.</source>
        <translation>%1 的算子位于这些迭代步之前或之后。</translation>
    </message>
    <message>
        <source>warm-up</source>
        <translation>预热</translation>
    </message>
    <message>
        <source>waiting</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>to steps in this table</source>
        <translation>在此表中限定到迭代步</translation>
    </message>
    <message>
        <source>The self time in an average step, or the device time in a table of device work.</source>
        <translation>平均一步中的自身耗时；在设备任务表中则为设备时间。</translation>
    </message>
    <message>
        <source>The rest of the step: other code, and waiting outside any operator.</source>
        <translation>该步的其余部分：其他代码，以及算子之外的等待。</translation>
    </message>
    <message>
        <source>Cause code</source>
        <translation>原因代码</translation>
    </message>
    <message>
        <source>Why the device had nothing to run, for most of that time.</source>
        <translation>这段时间内设备无任务可运行的主要原因。</translation>
    </message>
    <message>
        <source>The file ends early</source>
        <translation>文件提前结束</translation>
    </message>
    <message>
        <source>The file could not be unpacked to its end</source>
        <translation>文件未能完整解压</translation>
    </message>
    <message>
        <source>Events before the fault were kept. Copy the file again if you can.</source>
        <translation>出错位置之前的事件已保留。如有可能，请重新复制该文件。</translation>
    </message>
    <message>
        <source>Events were repaired</source>
        <translation>部分事件已修复</translation>
    </message>
    <message>
        <source>They were not valid JSON, such as with an unescaped quote or backslash in a name. Their times are unchanged.</source>
        <translation>它们不是有效的 JSON，例如名称中有未转义的引号或反斜杠。其时间未改动。</translation>
    </message>
    <message>
        <source>Damaged events were skipped</source>
        <translation>已跳过损坏的事件</translation>
    </message>
    <message>
        <source>They could not be repaired, so totals do not include them.</source>
        <translation>它们无法修复，因此未计入汇总值。</translation>
    </message>
    <message>
        <source>Events of other kinds were skipped</source>
        <translation>已跳过其他种类的事件</translation>
    </message>
    <message>
        <source>Samples, object snapshots and memory dumps are not shown. No duration depends on them.</source>
        <translation>不显示采样、对象快照和内存转储。它们不影响任何时长。</translation>
    </message>
    <message>
        <source>Events without a usable time were skipped</source>
        <translation>已跳过没有有效时间的事件</translation>
    </message>
    <message>
        <source>Their start or duration is missing, negative or out of range, so totals do not include them.</source>
        <translation>其开始时间或时长缺失、为负或超出范围，因此未计入汇总值。</translation>
    </message>
    <message>
        <source>Events at time zero were skipped</source>
        <translation>已跳过时间为零的事件</translation>
    </message>
    <message>
        <source>The profiler lost their time: the other events lie days or years later.</source>
        <translation>Profiler 丢失了它们的时间：其他事件要晚几天甚至几年。</translation>
    </message>
    <message>
        <source>End events without a beginning were skipped</source>
        <translation>已跳过没有对应开始的结束事件</translation>
    </message>
    <message>
        <source>Their ranges probably began before the capture.</source>
        <translation>这些区间很可能在采集之前就已开始。</translation>
    </message>
    <message>
        <source>Some ranges never end</source>
        <translation>部分区间没有结束</translation>
    </message>
    <message>
        <source>They are counted up to the last recorded time.</source>
        <translation>它们按持续到最后记录的时刻计算。</translation>
    </message>
    <message>
        <source>Details of the run could not be read</source>
        <translation>无法读取运行的详细信息</translation>
    </message>
    <message>
        <source>A file could not be read</source>
        <translation>有文件无法读取</translation>
    </message>
    <message>
        <source>Whatever needs that file is not available. The rest of the profile is.</source>
        <translation>依赖该文件的内容不可用；性能数据的其余部分不受影响。</translation>
    </message>
    <message>
        <source>Packets were lost</source>
        <translation>部分数据包丢失</translation>
    </message>
    <message>
        <source>Their start or end was lost, or lies outside the recording.</source>
        <translation>其开始或结束已丢失，或在记录范围之外。</translation>
    </message>
    <message>
        <source>Some work belongs to no known layer</source>
        <translation>部分任务不属于任何已知的层</translation>
    </message>
    <message>
        <source>The description of its network was lost or never sent. It is listed as (unknown layer).</source>
        <translation>其网络的描述已丢失或从未发送。这些任务列为 (unknown layer)。</translation>
    </message>
    <message>
        <source>A faulty description of the network was repaired</source>
        <translation>已修复有误的网络描述</translation>
    </message>
    <message>
        <source>When its timeline is turned on after a network has loaded, Arm NN replays the structure with every layer linked to all workloads. The links from the load were kept where it was seen, and else layers and workloads were paired in order.</source>
        <translation>在网络加载之后才开启时间线时，Arm NN 重发的结构中每一层都会关联到所有工作负载。若已收到加载时的关联，则予以保留，否则按顺序将层与工作负载配对。</translation>
    </message>
    <message>
        <source>Layer names are a guess</source>
        <translation>层名称为推测所得</translation>
    </message>
    <message>
        <source>Arm NN&apos;s replay of the network&apos;s structure was cut short, so layers and workloads do not pair up. Turn the timeline on before the network loads.</source>
        <translation>Arm NN 重发的网络结构不完整，因此层与工作负载无法一一配对。请在网络加载之前开启时间线。</translation>
    </message>
    <message>
        <source>A damaged packet ended the decoding</source>
        <translation>解码因数据包损坏而终止</translation>
    </message>
    <message>
        <source>Everything before it was kept, and nothing after it.</source>
        <translation>它之前的内容均已保留，之后的内容均未保留。</translation>
    </message>
    <message>
        <source>The job dropped windows</source>
        <translation>作业丢弃了部分窗口</translation>
    </message>
    <message>
        <source>They could not be sent as fast as they were recorded, so their steps are missing.</source>
        <translation>这些窗口的发送速度跟不上记录速度，因此其中的迭代步缺失。</translation>
    </message>
    <message>
        <source>Step times disagree with each other</source>
        <translation>迭代步的时间相互矛盾</translation>
    </message>
    <message>
        <source>A step&apos;s total is not its end minus its start, which happens when a spreadsheet rounds the timestamps. Durations come from the total; positions in time may be off.</source>
        <translation>迭代步的总耗时不等于结束时间减去开始时间，例如时间戳被电子表格舍入过。时长取自总耗时；时间位置可能有偏差。</translation>
    </message>
    <message>
        <source>Events past a limit were skipped</source>
        <translation>已跳过超出限制的事件</translation>
    </message>
    <message>
        <source>They are larger than 64 MiB, or nested more than 1,000 levels deep.</source>
        <translation>它们大于 64 MiB，或嵌套超过 1,000 层。</translation>
    </message>
    <message>
        <source>The profiler stopped at its limit of events</source>
        <translation>Profiler 因达到事件数上限而停止</translation>
    </message>
    <message>
        <source>Later events are missing, so totals are too low.</source>
        <translation>之后的事件缺失，因此汇总值偏低。</translation>
    </message>
    <message>
        <source>Ranks of the job are missing</source>
        <translation>作业的部分 Rank 缺失</translation>
    </message>
    <message>
        <source>Comparisons cover only the ranks that are here, and the slowest may not be among them.</source>
        <translation>对比仅涵盖现有的 Rank，最慢的 Rank 可能不在其中。</translation>
    </message>
    <message>
        <source>Launches have no device work</source>
        <translation>部分下发没有对应的设备任务</translation>
    </message>
    <message>
        <source>The profiler&apos;s buffer was full, or it could not trace the device. Device times are too low, and idle times too high. Record fewer steps, and look for CUPTI errors in the job&apos;s log.</source>
        <translation>Profiler 的缓冲区已满，或无法跟踪设备。设备耗时偏低，空闲时间偏高。请减少记录的步数，并在作业日志中查找 CUPTI 错误。</translation>
    </message>
    <message>
        <source>Kernels with an impossible end were shortened</source>
        <translation>已截短结束时间不合理的核函数</translation>
    </message>
    <message>
        <source>They ran far past the next kernel on their stream, and now end where that one starts.</source>
        <translation>它们远远越过了同一流上的下一个核函数，现已改为在下一个核函数开始时结束。</translation>
    </message>
    <message>
        <source>The table of kernels and the timeline lie far apart in time</source>
        <translation>核函数表与时间线在时间上相距很远</translation>
    </message>
    <message>
        <source>They come from different runs, or use different clocks. Kernel totals are right, but the recorded time, and the step that each kernel belongs to, are not.</source>
        <translation>它们来自不同的运行，或使用不同的时钟。核函数的总计是正确的，但记录时长和核函数所属的迭代步不正确。</translation>
    </message>
    <message>
        <source>Rows of a table were skipped</source>
        <translation>已跳过表中的部分行</translation>
    </message>
    <message>
        <source>A cell in each could not be read. Totals lack those rows.</source>
        <translation>这些行各有一个单元格无法读取。总计不含这些行。</translation>
    </message>
    <message>
        <source>A device track has events of an unknown kind</source>
        <translation>设备轨道上有未知类型的事件</translation>
    </message>
    <message>
        <source>They are on the timeline, but do not count as work, so idle times may be too high.</source>
        <translation>它们显示在时间线上，但不计为设备任务，因此空闲时间可能偏高。</translation>
    </message>
    <message>
        <source>The capture lacks device work</source>
        <translation>采集缺少部分设备任务</translation>
    </message>
    <message>
        <source>The job waited for the device while no recorded work ran there. That time is listed under the cause &quot;unrecorded&quot;. It counts as idle, though the device was probably busy.</source>
        <translation>作业在等待设备，而设备上没有任何已记录的工作在运行。这段时间的原因为“unrecorded”。它计为空闲，但设备当时很可能正忙。</translation>
    </message>
    <message>
        <source>This digest has wrong step times</source>
        <translation>此摘要文件的单步耗时有误</translation>
    </message>
    <message>
        <source>An earlier version of Oplens made it, and measured the steps of this kind of job wrongly. Digest the trace again.</source>
        <translation>它由早期版本生成，该版本对此类作业的单步耗时测量有误。请重新为 Trace 生成摘要文件。</translation>
    </message>
    <message>
        <source>Several ranks are counted as one</source>
        <translation>多个 Rank 被计为一个</translation>
    </message>
    <message>
        <source>They were merged into one file, and totals cover them all. Open that file by itself to see each rank.</source>
        <translation>它们被合并到了一个文件中，总计包含所有这些 Rank。单独打开该文件即可查看各个 Rank。</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表</translation>
    </message>
    <message>
        <source>calls</source>
        <translation>调用次数</translation>
    </message>
    <message>
        <source>speed</source>
        <translation>速度</translation>
    </message>
    <message>
        <source>This profile marks no steps. %1 To use any repeated range as the step, set the run setting step_pattern.</source>
        <translation>此性能数据未标记迭代步。%1也可通过运行设置 step_pattern，用任何重复出现的区间代替。</translation>
    </message>
    <message>
        <source>No sizes were recorded.</source>
        <translation>未记录数据量。</translation>
    </message>
    <message>
        <source>No sizes were recorded; PyTorch records them with record_shapes=True.</source>
        <translation>未记录数据量；PyTorch 在设置 record_shapes=True 时记录。</translation>
    </message>
    <message>
        <source>Anomaly detection is on</source>
        <translation>异常检测已开启</translation>
    </message>
    <message>
        <source>Autograd checks every gradient for NaN, which takes about %1.</source>
        <translation>Autograd 检查每个梯度是否为 NaN，耗时约为%1。</translation>
    </message>
    <message>
        <source>Remove set_detect_anomaly(True) or detect_anomaly(), which are for debugging.</source>
        <translation>去掉仅用于调试的 set_detect_anomaly(True) 或 detect_anomaly()。</translation>
    </message>
    <message>
        <source>Convert the inputs and the model to float32, unless the result needs more digits.</source>
        <translation>除非结果需要更高精度，否则将输入和模型转为 float32。</translation>
    </message>
    <message>
        <source>Call float() on the inputs and on the model. Arrays from NumPy are float64 unless told otherwise.</source>
        <translation>对输入和模型调用 float()。NumPy 数组默认是 float64。</translation>
    </message>
    <message>
        <source>The model computes in float64</source>
        <translation>模型以 float64 计算</translation>
    </message>
    <message>
        <source>Operators on float64 tensors take %1.</source>
        <translation>float64 张量上的算子耗时为%1。</translation>
    </message>
    <message>
        <source>An operator grows with each step</source>
        <translation>某算子的耗时逐步增长</translation>
    </message>
    <message>
        <source>One simple operator dominates</source>
        <translation>一个简单算子占据主导</translation>
    </message>
    <message>
        <source>%1 takes %2.</source>
        <translation>%1 耗时为%2。</translation>
    </message>
    <message>
        <source>Drop the call, or collect only every few hundred steps.</source>
        <translation>去掉该调用，或每几百步才回收一次。</translation>
    </message>
    <message>
        <source>The allocator&apos;s cache is emptied in the loop</source>
        <translation>循环中清空了分配器缓存</translation>
    </message>
    <message>
        <source>Drop the call. The next step has to allocate all of that memory again.</source>
        <translation>去掉该调用。下一步必须重新分配这些内存。</translation>
    </message>
    <message>
        <source>Deep copies in the loop</source>
        <translation>循环中的深拷贝</translation>
    </message>
    <message>
        <source>Make the copy once, and then update its tensors in place, or only when it is needed.</source>
        <translation>只拷贝一次并原地更新其张量，或仅在需要时拷贝。</translation>
    </message>
    <message>
        <source>Logging slows the loop</source>
        <translation>日志记录拖慢了循环</translation>
    </message>
    <message>
        <source>Log every N steps, and log single numbers instead of whole tensors.</source>
        <translation>每隔若干步记录一次，并记录单个数值而非整个张量。</translation>
    </message>
    <message>
        <source>The profiler&apos;s own work</source>
        <translation>Profiler 自身的工作</translation>
    </message>
    <message>
        <source>The profiler causes this overhead. The job does not have it when it is not being profiled.</source>
        <translation>这是 Profiler 带来的开销，不采集时作业没有这部分耗时。</translation>
    </message>
    <message>
        <source>It runs before the forward pass.</source>
        <translation>它在前向传播之前运行。</translation>
    </message>
    <message>
        <source>It runs between the forward and the backward pass.</source>
        <translation>它在前向与反向传播之间运行。</translation>
    </message>
    <message>
        <source>It runs once the model&apos;s passes are done.</source>
        <translation>它在模型的前向和反向传播结束后运行。</translation>
    </message>
    <message>
        <source>Process the tensors together instead of one by one, as the foreach functions do, or do this only every N steps.</source>
        <translation>像 foreach 函数那样批量处理张量而非逐个处理，或每隔若干步才做一次。</translation>
    </message>
    <message>
        <source>Python code outside the model</source>
        <translation>模型之外的 Python 代码</translation>
    </message>
    <message>
        <source>No operator runs in that time. Record with stacks to see which function it is.</source>
        <translation>这段时间没有算子运行。记录调用栈即可看到是哪个函数。</translation>
    </message>
    <message>
        <source>Work outside the model</source>
        <translation>模型之外的工作</translation>
    </message>
    <message>
        <source>Do it less often, or in another thread or process.</source>
        <translation>降低频率，或放到另一线程或进程中。</translation>
    </message>
    <message>
        <source>Do it only every N steps, on less data, or in another thread or process.</source>
        <translation>每隔若干步才做、减少数据量，或放到另一线程或进程中。</translation>
    </message>
    <message>
        <source>Code outside any operator takes %1.</source>
        <translation>算子之外的代码耗时为%1。</translation>
    </message>
    <message>
        <source>%1 calls it.</source>
        <translation>它由 %1 调用。</translation>
    </message>
    <message>
        <source>Most of its time is in %1.</source>
        <translation>其大部分时间在 %1 中。</translation>
    </message>
    <message>
        <source>For comparison, the forward and backward passes together take %1.</source>
        <translation>作为对比，前向和反向传播合计耗时 %1。</translation>
    </message>
    <message>
        <source>Matrix multiplications run without tensor cores</source>
        <translation>矩阵乘未使用 Tensor Core</translation>
    </message>
    <message>
        <source>Matrix multiplications and convolutions in plain float32 take %1.</source>
        <translation>普通 float32 的矩阵乘和卷积耗时为%1。</translation>
    </message>
    <message>
        <source>Allow TF32, as torch.set_float32_matmul_precision(&quot;high&quot;) does, or use bfloat16 under autocast.</source>
        <translation>允许 TF32，例如 torch.set_float32_matmul_precision(&quot;high&quot;)，或在 autocast 下使用 bfloat16。</translation>
    </message>
    <message>
        <source>Matrix multiplications have misaligned sizes</source>
        <translation>矩阵乘的尺寸未对齐</translation>
    </message>
    <message>
        <source>Kernels on matrices whose rows are not a multiple of 16 bytes take %1.</source>
        <translation>处理非 16 字节整数倍行的核函数耗时为%1。</translation>
    </message>
    <message>
        <source>Pad sizes such as the vocabulary or the hidden width to a multiple of 8, or better still of 64.</source>
        <translation>将词表或隐藏宽度等尺寸填充到 8 的倍数，最好是 64 的倍数。</translation>
    </message>
    <message>
        <source>Kernels for an older GPU</source>
        <translation>面向旧 GPU 的核函数</translation>
    </message>
    <message>
        <source>Kernels that cannot use this device&apos;s faster instructions take %1.</source>
        <translation>无法使用本设备更快指令的核函数耗时为%1。</translation>
    </message>
    <message>
        <source>Use a build of the framework and of its kernel libraries that was made for this device.</source>
        <translation>使用为本设备构建的框架及核函数库。</translation>
    </message>
    <message>
        <source>The costliest is %1.</source>
        <translation>耗时最多的是 %1。</translation>
    </message>
    <message>
        <source>Element-wise kernels are not fused</source>
        <translation>逐元素核函数未融合</translation>
    </message>
    <message>
        <source>Separate element-wise kernels take %1.</source>
        <translation>独立的逐元素核函数耗时为%1。</translation>
    </message>
    <message>
        <source>A step runs about %1 of them, and each reads and writes whole tensors.</source>
        <translation>每步约运行 %1 个，每个都读写整个张量。</translation>
    </message>
    <message>
        <source>Compile the model, such as with torch.compile(), so that neighbouring operators are fused into one kernel.</source>
        <translation>用 torch.compile() 等编译模型，使相邻算子共用一个核函数。</translation>
    </message>
    <message>
        <source>Attention is not fused</source>
        <translation>注意力未融合</translation>
    </message>
    <message>
        <source>Attention that runs as separate matrix multiplications and a softmax takes %1.</source>
        <translation>以独立矩阵乘和 softmax 实现的注意力耗时为%1。</translation>
    </message>
    <message>
        <source>This profile does not show the loop that calls the model&apos;s operators.</source>
        <translation>此性能数据未显示调用模型算子的循环。</translation>
    </message>
    <message>
        <source>What each step does besides the model, by function, range or operator</source>
        <translation>每步在模型之外所做的工作，按函数、区间或算子列出</translation>
    </message>
    <message>
        <source>A digest has no individual events, which a prediction needs. Open the trace that it was made from.</source>
        <translation>摘要文件不含预测所需的单个事件。请打开生成它的 Trace。</translation>
    </message>
    <message>
        <source>Only one rank is open, so all of a collective&apos;s time counts as transfer, even where it waits for another rank.</source>
        <translation>只打开了一个 Rank，因此集合通信的全部时间都算作传输，包括等待其他 Rank 的时间。</translation>
    </message>
    <message>
        <source>A receive whose sending rank is not open counts as a pipeline bubble, which no change shortens.</source>
        <translation>发送方 Rank 未打开的接收计为流水线气泡，任何改动都不会缩短它。</translation>
    </message>
    <message>
        <source>Steps whose individual calls were not recorded get no prediction.</source>
        <translation>未记录单次调用的迭代步没有预测。</translation>
    </message>
    <message>
        <source>There is no %1 to change.</source>
        <translation>没有可改动的 %1。</translation>
    </message>
    <message>
        <source>Nothing in this profile matches %1.</source>
        <translation>此性能数据中没有与 %1 匹配的内容。</translation>
    </message>
    <message>
        <source>This profile spends no time on %1.</source>
        <translation>此性能数据在 %1 上没有耗时。</translation>
    </message>
    <message>
        <source>The chain of work that decides when each step is done</source>
        <translation>决定每步何时完成的工作链</translation>
    </message>
    <message>
        <source>What each step would take if some of its time were changed</source>
        <translation>改动部分时间后每步的耗时</translation>
    </message>
    <message>
        <source>Share of all waiting</source>
        <translation>占全部等待的比例</translation>
    </message>
    <message>
        <source>Typical</source>
        <translation>典型</translation>
    </message>
    <message>
        <source>Whether this is the most common kind of step, which gives the step time.</source>
        <translation>是否为最常见的迭代步种类，单步耗时由它得出。</translation>
    </message>
    <message>
        <source>The number of steps, leaving out warm-up and partial steps unless there are no others.</source>
        <translation>迭代步数。除非没有其他迭代步，否则不含预热和不完整的迭代步。</translation>
    </message>
    <message>
        <source>The median time of those steps.</source>
        <translation>这些迭代步的中位数。</translation>
    </message>
    <message>
        <source>5th percentile</source>
        <translation>第 5 百分位数</translation>
    </message>
    <message>
        <source>95th percentile</source>
        <translation>第 95 百分位数</translation>
    </message>
    <message>
        <source>Iterations/s</source>
        <translation>迭代/秒</translation>
    </message>
    <message>
        <source>Outliers</source>
        <translation>异常步数</translation>
    </message>
    <message>
        <source>The total time of all steps of this kind, including the gaps before them.</source>
        <translation>此种类所有迭代步的总时间，含其前的间隔。</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>The time between steps that counts towards no step&apos;s time.</source>
        <translation>不计入任何单步耗时的间隔。</translation>
    </message>
    <message>
        <source>Devices or steps</source>
        <translation>设备数或步数</translation>
    </message>
    <message>
        <source>Mean span</source>
        <translation>平均跨度</translation>
    </message>
    <message>
        <source>The value for an average call.</source>
        <translation>平均每次调用的数值。</translation>
    </message>
    <message>
        <source>Largest</source>
        <translation>最大</translation>
    </message>
    <message>
        <source>The node of this shape that takes most time.</source>
        <translation>此形状下耗时最多的节点。</translation>
    </message>
    <message>
        <source>The median growth in a steady step.</source>
        <translation>稳定迭代步中增长量的中位数。</translation>
    </message>
    <message>
        <source>Steady steps</source>
        <translation>稳定迭代步</translation>
    </message>
    <message>
        <source>Growing steps</source>
        <translation>增长的迭代步</translation>
    </message>
    <message>
        <source>Total growth</source>
        <translation>总增长</translation>
    </message>
    <message>
        <source>Leak</source>
        <translation>泄漏</translation>
    </message>
    <message>
        <source>Whether memory grows clearly in most steps, and is not released.</source>
        <translation>内存是否在多数迭代步中明显增长且未释放。</translation>
    </message>
    <message>
        <source>Live in all</source>
        <translation>存活总量</translation>
    </message>
    <message>
        <source>Share of the device</source>
        <translation>占设备的比例</translation>
    </message>
    <message>
        <source>Free at the peak</source>
        <translation>峰值时剩余</translation>
    </message>
    <message>
        <source>Static share of the peak</source>
        <translation>静态内存占峰值的比例</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>度量</translation>
    </message>
    <message>
        <source>One of split, phases, transfers, peak, work and rate.</source>
        <translation>split、phases、transfers、peak、work、rate 之一。</translation>
    </message>
    <message>
        <source>Empty for all ranks together.</source>
        <translation>为空表示所有 Rank 合计。</translation>
    </message>
    <message>
        <source>The mean over ranks, of the measure&apos;s parts added up, in their unit.</source>
        <translation>该度量各部分之和在各 Rank 间的均值，单位与各部分相同。</translation>
    </message>
    <message>
        <source>The column in which the ranks differ most.</source>
        <translation>各 rank 差异最大的列。</translation>
    </message>
    <message>
        <source>Rank with the least</source>
        <translation>最少的 Rank</translation>
    </message>
    <message>
        <source>Least</source>
        <translation>最少</translation>
    </message>
    <message>
        <source>Rank with the most</source>
        <translation>最多的 Rank</translation>
    </message>
    <message>
        <source>Most</source>
        <translation>最多</translation>
    </message>
    <message>
        <source>Imbalance</source>
        <translation>不均衡度</translation>
    </message>
    <message>
        <source>The highest value minus the lowest, as a share of the mean.</source>
        <translation>最多减最少，占平均值的比例。</translation>
    </message>
    <message>
        <source>Worst rank</source>
        <translation>最差的 Rank</translation>
    </message>
    <message>
        <source>How far the worst rank is from the mean, if the measure has only one part.</source>
        <translation>若度量只有一个部分，最差的 Rank 与均值的差距。</translation>
    </message>
    <message>
        <source>Mean bandwidth</source>
        <translation>平均带宽</translation>
    </message>
    <message>
        <source>The mean of all links of its type that connect two devices.</source>
        <translation>连接两个设备的同类链路的均值。</translation>
    </message>
    <message>
        <source>Slower by</source>
        <translation>慢于平均</translation>
    </message>
    <message>
        <source>How far it is below that mean.</source>
        <translation>它低于该平均值的程度。</translation>
    </message>
    <message>
        <source>Slow</source>
        <translation>慢</translation>
    </message>
    <message>
        <source>Whether it is the slowest link of its type, by a clear margin.</source>
        <translation>它是否为同类链路中最慢的，且差距明显。</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>One of sharded, whole, inserted and constant.</source>
        <translation>sharded、whole、inserted、constant 之一。</translation>
    </message>
    <message>
        <source>Operators of the model</source>
        <translation>模型的算子</translation>
    </message>
    <message>
        <source>Share empty</source>
        <translation>为空的比例</translation>
    </message>
    <message>
        <source>The operator&apos;s name. Each operator reads from those listed under it.</source>
        <translation>算子的名称。每个算子从列在其下方的算子读取数据。</translation>
    </message>
    <message>
        <source>Worker load</source>
        <translation>Worker 负载</translation>
    </message>
    <message>
        <source>Its CPU time, as a share of one core for each worker.</source>
        <translation>其 CPU 时间的占比，按每个 Worker 一个核心计。</translation>
    </message>
    <message>
        <source>Such as kernel, copy, communication, operator, call, input or host.</source>
        <translation>例如 kernel、copy、communication、operator、call、input 或 host。</translation>
    </message>
    <message>
        <source>For rank</source>
        <translation>所属 Rank</translation>
    </message>
    <message>
        <source>The rank whose steps this critical path belongs to.</source>
        <translation>此关键路径所属迭代步的 Rank。</translation>
    </message>
    <message>
        <source>On the path</source>
        <translation>在路径上</translation>
    </message>
    <message>
        <source>Its time on the critical path.</source>
        <translation>它在关键路径上的时间。</translation>
    </message>
    <message>
        <source>All of its self time on that rank, whether on the critical path or not.</source>
        <translation>它在该 Rank 上的全部自身耗时，无论是否在路径上。</translation>
    </message>
    <message>
        <source>The rank on which it has the most time on the critical path.</source>
        <translation>它在关键路径上耗时最多的 Rank。</translation>
    </message>
    <message>
        <source>The rank on which it ran.</source>
        <translation>它运行所在的 Rank。</translation>
    </message>
    <message>
        <source>Predicted pace</source>
        <translation>预测节拍</translation>
    </message>
    <message>
        <source>The pace after the changes.</source>
        <translation>改动后的节拍。</translation>
    </message>
    <message>
        <source>Predicted gap</source>
        <translation>预测间隔</translation>
    </message>
    <message>
        <source>The gap after the changes.</source>
        <translation>改动后的间隔。</translation>
    </message>
    <message>
        <source>Predicted step time</source>
        <translation>预测单步耗时</translation>
    </message>
    <message>
        <source>The step time after the changes.</source>
        <translation>改动后的单步耗时。</translation>
    </message>
    <message>
        <source>The function that does the work, or else its range or its costliest operator.</source>
        <translation>其函数，否则其区间，否则其耗时最多的算子。</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>代价</translation>
    </message>
    <message>
        <source>The time that it costs. With a device, that is the idle time that it causes plus the kernels that it launches.</source>
        <translation>它的耗时。有设备时，为它造成的设备空闲加上它下发的核函数。</translation>
    </message>
    <message>
        <source>Place</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>before_forward, in_forward, before_backward or after_model.</source>
        <translation>before_forward、in_forward、before_backward 或 after_model。</translation>
    </message>
    <message>
        <source>Called by</source>
        <translation>调用方</translation>
    </message>
    <message>
        <source>The function of your own code that calls it, or else the range around it.</source>
        <translation>包含它的用户函数，否则为区间。</translation>
    </message>
    <message>
        <source>Work outside the model (%)</source>
        <translation>模型之外的工作（%）</translation>
    </message>
    <message>
        <source>Report a finding if one function or place in the loop, outside the model, takes more than this share of a step.</source>
        <translation>循环中模型之外的某个函数或位置占单步的比例超过此值时，列入诊断结果。</translation>
    </message>
    <message>
        <source>Optimizer (%)</source>
        <translation>优化器（%）</translation>
    </message>
    <message>
        <source>Report a finding if the optimizer&apos;s update takes more than this share of a step.</source>
        <translation>优化器更新占单步的比例超过此值时，列入诊断结果。</translation>
    </message>
    <message>
        <source>One simple operator (%)</source>
        <translation>单个简单算子（%）</translation>
    </message>
    <message>
        <source>Report a finding if an operator with little arithmetic takes more than this share of a step.</source>
        <translation>计算量很小的算子占单步的比例超过此值时，列入诊断结果。</translation>
    </message>
    <message>
        <source>Float64 (%)</source>
        <translation>Float64（%）</translation>
    </message>
    <message>
        <source>Report a finding if operators in double precision take more than this share of a step.</source>
        <translation>双精度算子占单步的比例超过此值时，列入诊断结果。</translation>
    </message>
    <message>
        <source>Slow kernels (%)</source>
        <translation>慢核函数（%）</translation>
    </message>
    <message>
        <source>Report a finding if unfused attention or inefficient matrix multiplications take more than this share of a step.</source>
        <translation>未融合的注意力或低效的矩阵乘占单步的比例超过此值时，列入诊断结果。</translation>
    </message>
    <message>
        <source>Element-wise kernels (%)</source>
        <translation>逐元素核函数（%）</translation>
    </message>
    <message>
        <source>Report a finding if kernels that compiling would fuse take more than this share of a step.</source>
        <translation>可通过编译融合的核函数占单步的比例超过此值时，列入诊断结果。</translation>
    </message>
    <message>
        <source>Async</source>
        <translation>异步</translation>
    </message>
    <message>
        <source>Several steady steps are needed to tell whether memory grows.</source>
        <translation>需要若干稳定迭代步才能判断内存是否增长。</translation>
    </message>
    <message>
        <source>In the median steady step, memory does not grow.</source>
        <translation>在稳定迭代步中（取中位数），内存没有增长。</translation>
    </message>
    <message>
        <source>In the median steady step, memory grows by %1, which looks like a leak.</source>
        <translation>在稳定迭代步中（取中位数），内存增长 %1，疑似泄漏。</translation>
    </message>
    <message>
        <source>In the median steady step, memory grows by %1, but too little or too seldom for a leak.</source>
        <translation>在稳定迭代步中（取中位数），内存增长 %1，但幅度或频率不足以算作泄漏。</translation>
    </message>
    <message>
        <source>Operators on the host</source>
        <translation>主机上的算子</translation>
    </message>
    <message>
        <source>Runtime calls</source>
        <translation>运行时调用</translation>
    </message>
    <message>
        <source>Other host code</source>
        <translation>其他主机代码</translation>
    </message>
    <message>
        <source>Synchronisation</source>
        <translation>同步</translation>
    </message>
    <message>
        <source>Pipeline bubble</source>
        <translation>流水线气泡</translation>
    </message>
    <message>
        <source>Launch latency</source>
        <translation>下发延迟</translation>
    </message>
    <message>
        <source>Between kernels</source>
        <translation>核函数之间</translation>
    </message>
    <message>
        <source>Unrecorded work</source>
        <translation>未记录的工作</translation>
    </message>
    <message>
        <source>The peaks of this device are not known. Choose its model in the run setting device_model.</source>
        <translation>此设备的峰值未知。请在运行设置 device_model 中选择其型号。</translation>
    </message>
    <message>
        <source>This assumes that in each step, every rank is as fast as the median rank.</source>
        <translation>假定每一步中每个 Rank 都与中位 Rank 一样快。</translation>
    </message>
    <message>
        <source>This assumes that transfers overlap with whatever computation there is, without slowing it.</source>
        <translation>假定传输与现有的计算重叠，且不拖慢计算。</translation>
    </message>
    <message>
        <source>This assumes that each series of closely spaced launches is replaced by one graph.</source>
        <translation>假定每串紧邻的下发都由一个图代替。</translation>
    </message>
    <message>
        <source>This assumes that operators with known FLOPs reach the device&apos;s best rate, which real kernels seldom do.</source>
        <translation>假定 FLOPs 已知的算子都达到其性能上限，真实核函数很少能做到。</translation>
    </message>
    <message>
        <source>This assumes that each kernel reaches the same share of the peak FLOP/s or bandwidth as before. The host and the links stay the same.</source>
        <translation>假定每个核函数保持其占峰值 FLOP/s 或带宽的比例。主机和链路不变。</translation>
    </message>
    <message>
        <source>The kind in words.</source>
        <translation>类别的文字说明。</translation>
    </message>
    <message>
        <source>The name, without a kernel&apos;s namespaces and parameters.</source>
        <translation>名称；核函数不含命名空间和参数。</translation>
    </message>
    <message>
        <source>Its time on the critical path of a typical step.</source>
        <translation>它在典型迭代步的关键路径上的时间。</translation>
    </message>
    <message>
        <source>Share of the step</source>
        <translation>占单步的比例</translation>
    </message>
    <message>
        <source>Its self time in a typical step, whether on the critical path or not.</source>
        <translation>它在典型迭代步中的自身耗时，无论是否在关键路径上。</translation>
    </message>
    <message>
        <source>The value to pass to --change to make it faster or slower.</source>
        <translation>要使其变快或变慢时传给 --change 的值。</translation>
    </message>
    <message>
        <source>The recorded step time minus the predicted one.</source>
        <translation>单步耗时减去预测值。</translation>
    </message>
    <message>
        <source>Predicted iterations/s</source>
        <translation>预测迭代/秒</translation>
    </message>
    <message>
        <source>Predicted samples/s</source>
        <translation>预测样本/秒</translation>
    </message>
    <message>
        <source>What if</source>
        <translation>假设分析</translation>
    </message>
    <message>
        <source>What If This Were &amp;Faster?</source>
        <translation>如果它更快会怎样？(&amp;F)</translation>
    </message>
    <message>
        <source>What some tracks hold in a range of time, by default the device&apos;s</source>
        <translation>若干轨道在一段时间内的内容，默认为设备的轨道</translation>
    </message>
    <message>
        <source>When each rank joins each collective, and how long it waits there</source>
        <translation>每个 Rank 何时加入每次集合通信，以及等待多久</translation>
    </message>
    <message>
        <source>The number of calls that overlap the area.</source>
        <translation>与区域相交的调用次数。</translation>
    </message>
    <message>
        <source>Their time inside the area, including everything that they called. Given only when grouped by name.</source>
        <translation>区域内的时间，含其调用的全部内容。仅在按名称汇总时提供。</translation>
    </message>
    <message>
        <source>Their time inside the area, without the calls that they made.</source>
        <translation>区域内的时间，不含其调用的内容。</translation>
    </message>
    <message>
        <source>The share of all self time in the area.</source>
        <translation>占区域内自身耗时的比例。</translation>
    </message>
    <message>
        <source>Longest</source>
        <translation>最长</translation>
    </message>
    <message>
        <source>The longest time that one call spends inside the area.</source>
        <translation>单次调用在区域内的最长时间。</translation>
    </message>
    <message>
        <source>The id of that call, within its rank.</source>
        <translation>在所属 Rank 内标识该调用。</translation>
    </message>
    <message>
        <source>Collective</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>The collective&apos;s number, which is the same on all ranks that join it.</source>
        <translation>集合通信的编号，在所有参与的 Rank 上相同。</translation>
    </message>
    <message>
        <source>When the rank joined, by its own clock.</source>
        <translation>该 Rank 加入的时刻，按其自身时钟计。</translation>
    </message>
    <message>
        <source>How long it waited for the last rank to join.</source>
        <translation>等待最后一个 Rank 加入的时间。</translation>
    </message>
    <message>
        <source>Unnamed thread %1</source>
        <translation>未命名线程 %1</translation>
    </message>
    <message>
        <source>Profiler overhead</source>
        <translation>Profiler 开销</translation>
    </message>
    <message>
        <source>Rank or run</source>
        <translation>Rank 或运行</translation>
    </message>
    <message>
        <source>backward</source>
        <translation>反向</translation>
    </message>
    <message>
        <source>Ranges · %1</source>
        <translation>区间 · %1</translation>
    </message>
    <message>
        <source>Stream %1 · compute</source>
        <translation>流 %1 · 计算</translation>
    </message>
    <message>
        <source>Stream %1 · collectives</source>
        <translation>流 %1 · 集合通信</translation>
    </message>
    <message>
        <source>Stream %1 · copies</source>
        <translation>流 %1 · 拷贝</translation>
    </message>
    <message>
        <source>Main · %1</source>
        <translation>主线程 · %1</translation>
    </message>
    <message>
        <source>Backward · %1</source>
        <translation>反向 · %1</translation>
    </message>
    <message>
        <source>Phases</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Annotations</source>
        <translation>标注</translation>
    </message>
    <message>
        <source>Kernels:</source>
        <translation>核函数：</translation>
    </message>
    <message>
        <source>waiting for a rank</source>
        <translation>等待其他 Rank</translation>
    </message>
    <message>
        <source>critical path</source>
        <translation>关键路径</translation>
    </message>
    <message>
        <source>Legend</source>
        <translation>图例</translation>
    </message>
    <message>
        <source>came last</source>
        <translation>最后到达</translation>
    </message>
    <message>
        <source>busy</source>
        <translation>忙碌</translation>
    </message>
    <message>
        <source>Critical path</source>
        <translation>关键路径</translation>
    </message>
    <message>
        <source>All ranks</source>
        <translation>所有 Rank</translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>This run</source>
        <translation>本次运行</translation>
    </message>
    <message>
        <source>step %1</source>
        <translation>第 %1 步</translation>
    </message>
    <message>
        <source>%1 itself</source>
        <translation>自身 %1</translation>
    </message>
    <message>
        <source>%1, queued behind %2 on its stream</source>
        <translation>%1，流上前面还排着 %2 个</translation>
    </message>
    <message>
        <source>the median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>%1 above the median, %2</source>
        <translation>比中位数 %2 高 %1</translation>
    </message>
    <message>
        <source>%1 below the median, %2</source>
        <translation>比中位数 %2 低 %1</translation>
    </message>
    <message>
        <source>This run is</source>
        <translation>本次耗时</translation>
    </message>
    <message>
        <source>%1, of %2 with these shapes</source>
        <translation>%1，同形状共 %2 次</translation>
    </message>
    <message>
        <source>%1, of %2 with this name</source>
        <translation>%1，同名共 %2 次</translation>
    </message>
    <message>
        <source>Shapes</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Types</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Gradient of</source>
        <translation>对应的前向算子</translation>
    </message>
    <message>
        <source>Launched by</source>
        <translation>下发调用</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%2 耗时 %1</translation>
    </message>
    <message>
        <source>%1 of %2, bound by memory</source>
        <translation>%2 的 %1，受内存限制</translation>
    </message>
    <message>
        <source>%1 of %2, bound by compute</source>
        <translation>%2 的 %1，受算力限制</translation>
    </message>
    <message>
        <source>waited %1</source>
        <translation>等待了 %1</translation>
    </message>
    <message>
        <source>Forward · %1</source>
        <translation>前向 · %1</translation>
    </message>
    <message>
        <source>Select an area and total it</source>
        <translation>选择区域并汇总</translation>
    </message>
    <message>
        <source>Busy here: compute %1, communication %2, copies %3</source>
        <translation>此处的忙碌程度：计算 %1，通信 %2，拷贝 %3</translation>
    </message>
    <message>
        <source>Launched and not yet started: %1</source>
        <translation>已下发但尚未开始：%1</translation>
    </message>
    <message>
        <source>This rank came last.</source>
        <translation>此 Rank 最后到达。</translation>
    </message>
    <message>
        <source>It waited %1 for the last rank.</source>
        <translation>它等待最后一个 Rank 用了 %1。</translation>
    </message>
    <message>
        <source>Step %1 · %2
Click to narrow every view to it</source>
        <translation>第 %1 步 · %2
单击可将所有视图限定于此步</translation>
    </message>
    <message>
        <source>Idle for %1: %2</source>
        <translation>空闲 %1：%2</translation>
    </message>
    <message>
        <source>The host was in %1</source>
        <translation>主机当时在执行 %1</translation>
    </message>
    <message>
        <source>Its work spans %1 on the device</source>
        <translation>其任务在设备上跨越 %1</translation>
    </message>
    <message>
        <source>The longest of %1 here. Zoom in to see them.</source>
        <translation>此处 %1 个片段中最长的一个。放大可查看全部。</translation>
    </message>
    <message>
        <source>The gain varies from step to step, so this is the gain of the average step.</source>
        <translation>各步的收益不均，因此这里按平均步计算。</translation>
    </message>
    <message>
        <source>The gain is an upper bound, since the profile has only totals.</source>
        <translation>只有汇总数据可用，因此该收益是上限。</translation>
    </message>
    <message>
        <source>Estimated by replaying the recorded steps with all fixes together.</source>
        <translation>通过同时应用全部修复、重放已记录的迭代步估算。</translation>
    </message>
    <message>
        <source>Estimated by replaying the recorded steps with this fix alone.</source>
        <translation>通过仅应用此项修复、重放已记录的迭代步估算。</translation>
    </message>
    <message>
        <source>The fix saves less time than this problem takes, because something else then limits the step.</source>
        <translation>修复节省的时间少于此问题的耗时，因为届时会有别的因素限制单步。</translation>
    </message>
    <message>
        <source>No rule found a problem in %1 of the job&apos;s %2 ranks. The others were not checked.</source>
        <translation>在作业的 %2 个 Rank 中检查了 %1 个，没有规则发现问题。其余未检查。</translation>
    </message>
    <message>
        <source>The device&apos;s kernels limit the step, with %1 of the critical path.</source>
        <translation>设备的核函数限制了单步，占关键路径的 %1。</translation>
    </message>
    <message>
        <source>The operators&apos; own work limits the step, with %1 of the critical path.</source>
        <translation>算子自身的计算限制了单步，占关键路径的 %1。</translation>
    </message>
    <message>
        <source>The host&apos;s code limits the step, with %1 of the critical path.</source>
        <translation>主机代码限制了单步，占关键路径的 %1。</translation>
    </message>
    <message>
        <source>Waiting for input limits the step, with %1 of the critical path.</source>
        <translation>等待输入限制了单步，占关键路径的 %1。</translation>
    </message>
    <message>
        <source>Copies limit the step, with %1 of the critical path.</source>
        <translation>拷贝限制了单步，占关键路径的 %1。</translation>
    </message>
    <message>
        <source>Communication limits the step, with %1 of the critical path.</source>
        <translation>通信限制了单步，占关键路径的 %1。</translation>
    </message>
    <message>
        <source>Something that was not recorded limits the step, with %1 of the critical path.</source>
        <translation>未被记录的内容限制了单步，占关键路径的 %1。</translation>
    </message>
    <message>
        <source>the time of the %1 kernels</source>
        <translation> %1 核函数的耗时</translation>
    </message>
    <message>
        <source>To get there, use lower precision, a smaller model or a faster device.</source>
        <translation>为此可使用更低的精度、更小的模型或更快的设备。</translation>
    </message>
    <message>
        <source>To get there, fuse kernels, or move fewer bytes.</source>
        <translation>为此可融合核函数，或减少搬运的数据量。</translation>
    </message>
    <message>
        <source>the time of %1</source>
        <translation> %1 的耗时</translation>
    </message>
    <message>
        <source>To get there, use more cores, lower precision or an accelerator.</source>
        <translation>为此可使用更多核心、更低的精度或加速器。</translation>
    </message>
    <message>
        <source>the host&apos;s time</source>
        <translation>主机的耗时</translation>
    </message>
    <message>
        <source>To get there, make fewer, larger calls, by compiling the model or raising the batch size.</source>
        <translation>为此可通过编译模型或增大批大小，使调用更少、更大。</translation>
    </message>
    <message>
        <source>the wait for input</source>
        <translation>等待输入的时间</translation>
    </message>
    <message>
        <source>To get there, use more workers, or prepare the data beforehand.</source>
        <translation>为此可使用更多 Worker，或预先准备好数据。</translation>
    </message>
    <message>
        <source>the time of the copies</source>
        <translation>拷贝的耗时</translation>
    </message>
    <message>
        <source>To get there, send fewer bytes, or use a faster link.</source>
        <translation>为此可减少传输的数据量，或使用更快的链路。</translation>
    </message>
    <message>
        <source>the time of the transfers</source>
        <translation>传输的耗时</translation>
    </message>
    <message>
        <source>Halving %1 would save %2 a step.</source>
        <translation>将%1减半，每步可节省 %2。</translation>
    </message>
    <message>
        <source>After these fixes, halving %1 would save another %2 a step.</source>
        <translation>完成这些修复后，将%1减半，每步还可节省 %2。</translation>
    </message>
    <message>
        <source>The largest part of the time is &quot;%1&quot;, with %2.</source>
        <translation>耗时最大的部分是“%1”，占 %2。</translation>
    </message>
    <message>
        <source>Halving that part would save at most %1 a step.</source>
        <translation>将该部分减半，每步最多节省 %1。</translation>
    </message>
    <message>
        <source>Costliest operators: %1.</source>
        <translation>最耗时的算子：%1。</translation>
    </message>
    <message>
        <source>Much of this may be the profiler&apos;s own overhead, since it recorded Python stacks.</source>
        <translation>由于记录了 Python 调用栈，其中很大一部分可能是 Profiler 自身的开销。</translation>
    </message>
    <message>
        <source>Some of this may be the profiler&apos;s own overhead on each call.</source>
        <translation>其中一部分可能是 Profiler 在每次调用上的开销。</translation>
    </message>
    <message>
        <source>The estimate assumes that all of this work goes away.</source>
        <translation>假设这些工作全部消失。</translation>
    </message>
    <message>
        <source>The estimate assumes that this work then takes %1 of its present time.</source>
        <translation>假设这些工作届时只需原耗时的 %1。</translation>
    </message>
    <message>
        <source>The backward pass makes %2 calls such as %1 in a step, and each forward operator saves its Python stack.</source>
        <translation>反向传播每步进行 %2 次 %1 之类的调用，且每个前向算子都会保存其 Python 调用栈。</translation>
    </message>
    <message>
        <source>The estimate assumes that the checks and the saving of stacks go away.</source>
        <translation>假设这些检查和调用栈的保存都不再发生。</translation>
    </message>
    <message>
        <source>The estimate assumes that the transfers overlap with whatever computation there is.</source>
        <translation>假设传输与现有的计算重叠。</translation>
    </message>
    <message>
        <source>The estimate assumes that they take no time on the device.</source>
        <translation>假设它们不占用设备时间。</translation>
    </message>
    <message>
        <source>A step looks up only a few of the table&apos;s %1 rows, but the gradient and the optimizer&apos;s update cover all of them.</source>
        <translation>每步只查找其 %1 行中的少数几行，但梯度和优化器更新却覆盖全部。</translation>
    </message>
    <message>
        <source>An embedding has dense gradients, not sparse ones</source>
        <translation>嵌入层使用稠密梯度，而非稀疏梯度</translation>
    </message>
    <message>
        <source>%1 and other work on the whole table take %2.</source>
        <translation>%1 及其他针对整张表的工作耗时为%2。</translation>
    </message>
    <message>
        <source>Give the embedding sparse=True, and update it with SparseAdam, Adagrad or SGD.</source>
        <translation>为嵌入层设置 sparse=True，并用 SparseAdam、Adagrad 或 SGD 更新。</translation>
    </message>
    <message>
        <source>Double precision moves twice the bytes, at half the rate or less.</source>
        <translation>双精度搬运的字节数翻倍，而速率只有一半或更低。</translation>
    </message>
    <message>
        <source>The estimate assumes that gradients are exchanged once for each update.</source>
        <translation>假设每次更新只交换一次梯度。</translation>
    </message>
    <message>
        <source>Gradients are exchanged while they accumulate</source>
        <translation>梯度累积期间仍在交换梯度</translation>
    </message>
    <message>
        <source>%1 of %2 all_reduce calls belong to micro-batches that are not followed by an optimizer step.</source>
        <translation>%2 次 all_reduce 调用中有 %1 次属于之后没有更新的微批次。</translation>
    </message>
    <message>
        <source>DDP exchanges them after each backward pass that is not under no_sync().</source>
        <translation>DDP 会在每次不处于 no_sync() 下的反向传播后交换梯度。</translation>
    </message>
    <message>
        <source>Run all micro-batches but the last under model.no_sync().</source>
        <translation>除最后一个微批次外，其余都在 model.no_sync() 下运行。</translation>
    </message>
    <message>
        <source>Drop the barrier from the step. Collectives keep the ranks together anyway.</source>
        <translation>从单步中去掉 barrier。集合通信本身就会让各 Rank 保持同步。</translation>
    </message>
    <message>
        <source>Balance the tokens or rows among the ranks, send them in lower precision, or split the batch so that one part computes while the other is sent.</source>
        <translation>在各 Rank 间均衡 token 或行数，用更低精度的数据类型发送，或拆分批次，使一部分计算时另一部分发送。</translation>
    </message>
    <message>
        <source>Split the model over fewer devices, or use a collective that is fused with its neighbours.</source>
        <translation>把模型切分到更少的设备上，或使用与相邻算子融合的集合通信。</translation>
    </message>
    <message>
        <source>Broadcast only what has changed. DDP sends all buffers in each step unless broadcast_buffers=False.</source>
        <translation>只广播有变化的内容。除非设置 broadcast_buffers=False，DDP 每步都会发送全部缓冲区。</translation>
    </message>
    <message>
        <source>Gather less, or earlier. With FSDP, prefetch the next layer, or keep parameters between the passes with reshard_after_forward=False.</source>
        <translation>减少或提前 all-gather。使用 FSDP 时，预取下一层，或用 reshard_after_forward=False 在前向与反向之间保留参数。</translation>
    </message>
    <message>
        <source>Join the tensors into a few large calls, as DDP does with its buckets of bucket_cap_mb.</source>
        <translation>把张量合并为少数几次大调用，就像 DDP 按 bucket_cap_mb 分桶那样。</translation>
    </message>
    <message>
        <source>Tune DDP&apos;s bucket_cap_mb, register a bf16_compress_hook, or raise the batch size.</source>
        <translation>调整 DDP 的 bucket_cap_mb，注册 bf16_compress_hook，或增大批大小。</translation>
    </message>
    <message>
        <source>Start each collective with async_op=True as soon as its input is ready, and wait for it as late as possible.</source>
        <translation>输入一就绪就用 async_op=True 启动集合通信，并尽量晚地等待它。</translation>
    </message>
    <message>
        <source>Most of it is in %1: %2 calls in a step, of %3 on average.</source>
        <translation>大部分在 %1 中，平均每次调用 %3，每步 %2 次。</translation>
    </message>
    <message>
        <source>Most of it is in %1.</source>
        <translation>大部分在 %1 中。</translation>
    </message>
    <message>
        <source>With so many small calls, latency is the limit, and not bandwidth.</source>
        <translation>如此多的小调用受限于延迟，而不是带宽。</translation>
    </message>
    <message>
        <source>Inference runs without no_grad()</source>
        <translation>推理未使用 no_grad()</translation>
    </message>
    <message>
        <source>Autograd builds a graph in each step, though no backward pass follows.</source>
        <translation>虽然之后没有反向传播，autograd 每步仍在构建计算图。</translation>
    </message>
    <message>
        <source>%1 keeps its inputs in memory for gradients.</source>
        <translation>%1 为计算梯度而把输入保留在内存中。</translation>
    </message>
    <message>
        <source>Run the model under torch.inference_mode().</source>
        <translation>在 torch.inference_mode() 下运行模型。</translation>
    </message>
    <message>
        <source>A fix saves memory. It also saves some time in each call, which the trace cannot measure.</source>
        <translation>修复可节省内存，也能在每次调用中节省一些 Trace 无法体现的时间。</translation>
    </message>
    <message>
        <source>The backward graph grows with each step</source>
        <translation>反向计算图逐步增长</translation>
    </message>
    <message>
        <source>The work of %1 grows in every step, and already takes %2.</source>
        <translation>%1 的工作量每步都在增长，目前耗时为%2。</translation>
    </message>
    <message>
        <source>Its input sizes or its number of calls grow by %1 of their mean in each step.</source>
        <translation>其输入或调用次数每步增长均值的 %1。</translation>
    </message>
    <message>
        <source>This suggests that a state is carried over without detach(), and that retain_graph keeps its history.</source>
        <translation>可见某个状态未经 detach() 就被沿用，而 retain_graph 保留了它的历史。</translation>
    </message>
    <message>
        <source>Detach the state at the end of each step, and drop retain_graph=True.</source>
        <translation>在每步结束时对状态调用 detach，并去掉 retain_graph=True。</translation>
    </message>
    <message>
        <source>Allocate the history once and write into it, or keep only a running result. In generation, cache the keys and values.</source>
        <translation>一次性分配历史并写入其中，或只保留累计结果。生成时请缓存键和值。</translation>
    </message>
    <message>
        <source>That operator takes long on the host, which is typical when it handles many small tensors. Give it fewer tensors, or call it less often.</source>
        <translation>该算子在主机上耗时很长，处理大量小张量的算子常是如此。请减少传入的张量，或降低调用频率。</translation>
    </message>
    <message>
        <source>DDP flattens a model&apos;s buffers in each step unless broadcast_buffers=False.</source>
        <translation>除非设置 broadcast_buffers=False，DDP 每步都会展平模型的缓冲区。</translation>
    </message>
    <message>
        <source>To see which code it is, record with with_stack=True.</source>
        <translation>要查看是哪段代码，请用 with_stack=True 记录。</translation>
    </message>
    <message>
        <source>The allocator has to ask the driver for memory. Drop empty_cache(), keep shapes the same, or set expandable_segments:True.</source>
        <translation>分配器不得不向驱动申请内存。请去掉 empty_cache()，保持形状不变，或设置 expandable_segments:True。</translation>
    </message>
    <message>
        <source>The estimate assumes that the host never waits for the device.</source>
        <translation>假设主机从不等待设备。</translation>
    </message>
    <message>
        <source>Keep item(), cpu(), print() and tests of a tensor&apos;s value out of the step: sum metrics on the device, and read them every N steps.</source>
        <translation>不要在单步中使用 item()、cpu()、print() 或判断张量的值：在设备上累加指标，每隔若干步再读取。</translation>
    </message>
    <message>
        <source>The DataLoader has no workers. Give it num_workers, with persistent_workers=True, or cache the prepared samples.</source>
        <translation>DataLoader 没有 Worker 进程。请设置 num_workers 和 persistent_workers=True，或缓存处理好的样本。</translation>
    </message>
    <message>
        <source>Give the DataLoader more num_workers, with persistent_workers=True. If it is still slow, cache the prepared samples.</source>
        <translation>增大 DataLoader 的 num_workers，并设置 persistent_workers=True。若仍然很慢，请缓存处理好的样本。</translation>
    </message>
    <message>
        <source>The loader&apos;s workers start again during the recording.</source>
        <translation>加载器的 Worker 进程在记录期间重新启动。</translation>
    </message>
    <message>
        <source>The estimate assumes that each batch is ready in time.</source>
        <translation>假设每个批次都及时就绪。</translation>
    </message>
    <message>
        <source>Part of the step is a captured graph already. Capture the rest too, or raise the batch size.</source>
        <translation>单步的一部分已是捕获的图。请把其余部分也捕获，或增大批大小。</translation>
    </message>
    <message>
        <source>Launch fewer kernels: torch.compile(mode=&quot;reduce-overhead&quot;) or a captured graph, or a larger batch.</source>
        <translation>减少核函数的下发次数：使用 torch.compile(mode=&quot;reduce-overhead&quot;)、捕获的图或更大的批大小。</translation>
    </message>
    <message>
        <source>The estimate assumes that launching takes the host no time, as in a captured graph.</source>
        <translation>假设下发不占用主机时间，就像在捕获的图中那样。</translation>
    </message>
    <message>
        <source>Python code in a hook or a custom function</source>
        <translation>钩子或自定义函数中的 Python 代码</translation>
    </message>
    <message>
        <source>Write it with operators on whole tensors, or run the hook only every N steps.</source>
        <translation>改用作用于整个张量的算子，或每隔若干步才运行该钩子。</translation>
    </message>
    <message>
        <source>Give it smaller tensors, use a cheaper operator, or compute its result once instead of in each step.</source>
        <translation>传入更小的张量，改用开销更低的算子，或只计算一次结果而不是每步都算。</translation>
    </message>
    <message>
        <source>Simple operators take longer than the model&apos;s matrix multiplications</source>
        <translation>简单算子的耗时超过了模型的矩阵乘法</translation>
    </message>
    <message>
        <source>Avoid large intermediate tensors, as from broadcasting, use a built-in layer, or fuse them with torch.compile().</source>
        <translation>避免广播等产生的大型中间张量，使用内置层，或用 torch.compile() 融合它们。</translation>
    </message>
    <message>
        <source>It is part of %1.</source>
        <translation>它是 %1 的一部分。</translation>
    </message>
    <message>
        <source>%1 and its gradient take %2.</source>
        <translation>%1 及其梯度耗时 %2。</translation>
    </message>
    <message>
        <source>%1 and similar operators take %2.</source>
        <translation>%1 等耗时 %2。</translation>
    </message>
    <message>
        <source>The costliest call is %1, with the inputs %2.</source>
        <translation>最耗时的调用是 %1，输入为 %2。</translation>
    </message>
    <message>
        <source>The estimate assumes that no stage waits.</source>
        <translation>假设没有任何 Stage 在等待。</translation>
    </message>
    <message>
        <source>The model loops in Python, in place of one batched call</source>
        <translation>模型在 Python 中循环，而不是一次批量调用</translation>
    </message>
    <message>
        <source>A loop over each parameter, sample or class, one at a time, takes %1.</source>
        <translation>逐个遍历参数、样本或类别的循环耗时 %1。</translation>
    </message>
    <message>
        <source>A loop over each sample or position, one at a time, takes %1.</source>
        <translation>逐个遍历样本或位置的循环耗时 %1。</translation>
    </message>
    <message>
        <source>The loop runs about %1 times in a step, with %2 small operators in total.</source>
        <translation>每步循环约 %1 次，共有 %2 个小算子。</translation>
    </message>
    <message>
        <source>Process the tensors together, as the foreach functions do. For a penalty on weights, use the optimizer&apos;s weight_decay.</source>
        <translation>像 foreach 函数那样一并处理这些张量。权重惩罚请交给优化器的 weight_decay。</translation>
    </message>
    <message>
        <source>Pass the whole batch at once, or use torch.vmap(). For a recurrence, use a built-in layer such as nn.LSTM.</source>
        <translation>一次传入整个批次，或使用 torch.vmap()。对于循环结构，请使用 nn.LSTM 等内置层。</translation>
    </message>
    <message>
        <source>The estimate assumes that the job would go on compiling at this rate.</source>
        <translation>假设作业会继续以此频率编译。</translation>
    </message>
    <message>
        <source>Activation checkpointing recomputes the forward pass</source>
        <translation>激活重计算重复执行了前向传播</translation>
    </message>
    <message>
        <source>Forward operators that run again in the backward pass take %1.</source>
        <translation>在反向传播中再次运行的前向算子耗时为%1。</translation>
    </message>
    <message>
        <source>The backward pass calls %1. That trades time for memory.</source>
        <translation>反向传播调用了 %1。这是以时间换内存。</translation>
    </message>
    <message>
        <source>If memory allows, checkpoint fewer layers, or none.</source>
        <translation>如果内存允许，请减少重计算的层数，或不使用重计算。</translation>
    </message>
    <message>
        <source>The backward pass runs several times</source>
        <translation>反向传播运行了多次</translation>
    </message>
    <message>
        <source>Backward passes over the same graph, such as with retain_graph, take %1.</source>
        <translation>在同一计算图上的多次反向传播（如使用 retain_graph）耗时为%1。</translation>
    </message>
    <message>
        <source>Add the losses up, and call backward() once.</source>
        <translation>把各项损失相加，只调用一次 backward()。</translation>
    </message>
    <message>
        <source>Checkpoints stall the loop</source>
        <translation>保存检查点使循环停顿</translation>
    </message>
    <message>
        <source>Save or load less often, leave out what does not change, or write in the background.</source>
        <translation>降低保存或加载的频率，略去不变的内容，或在后台写入。</translation>
    </message>
    <message>
        <source>Garbage collection by gc.collect() in the loop</source>
        <translation>循环中由 gc.collect() 触发的垃圾回收</translation>
    </message>
    <message>
        <source>Worker processes restart in the loop</source>
        <translation>Worker 进程在循环中重启</translation>
    </message>
    <message>
        <source>Give the DataLoader persistent_workers=True, and make it and its iterator once.</source>
        <translation>为 DataLoader 设置 persistent_workers=True，并只创建一次它及其迭代器。</translation>
    </message>
    <message>
        <source>The loop sleeps</source>
        <translation>循环在休眠</translation>
    </message>
    <message>
        <source>Drop the wait, or let another thread do the waiting.</source>
        <translation>去掉这次等待，或让另一个线程去等。</translation>
    </message>
    <message>
        <source>An extra forward pass, as for evaluation</source>
        <translation>额外的前向传播，例如用于评估</translation>
    </message>
    <message>
        <source>Evaluate less often or on less data, or reuse the outputs of the training pass.</source>
        <translation>降低评估频率或减少评估数据，或复用训练时的输出。</translation>
    </message>
    <message>
        <source>A Python loop reads values one by one</source>
        <translation>Python 循环逐个读取数值</translation>
    </message>
    <message>
        <source>Compute on whole tensors, and read one result instead of calling item() for each element.</source>
        <translation>对整个张量计算并只读取一个结果，而不是对每个元素调用 item()。</translation>
    </message>
    <message>
        <source>It runs between the layers of the forward pass, as a hook does.</source>
        <translation>它像钩子一样在前向传播的各层之间运行。</translation>
    </message>
    <message>
        <source>A Python loop of many small operators</source>
        <translation>由大量小算子组成的 Python 循环</translation>
    </message>
    <message>
        <source>Each step prepares its input in the loop</source>
        <translation>每步都在循环中准备输入</translation>
    </message>
    <message>
        <source>Prepare it once beforehand, or in the workers of a data loader.</source>
        <translation>预先一次性准备好，或放到数据加载器的 Worker 进程中。</translation>
    </message>
    <message>
        <source>Work without gradients in the forward pass</source>
        <translation>前向传播中不带梯度的工作</translation>
    </message>
    <message>
        <source>Compute what does not change once, and keep it as a buffer. Run hooks only every N steps.</source>
        <translation>不变的内容只计算一次，并保存为缓冲区。钩子每隔若干步才运行。</translation>
    </message>
    <message>
        <source>It lacks no_grad(), so it builds a graph, which holds memory for as long as its result is kept.</source>
        <translation>它缺少 no_grad()，因此会构建计算图；只要结果被保留，计算图就一直占用内存。</translation>
    </message>
    <message>
        <source>It appears in %1 of %2 steps.</source>
        <translation>它出现在 %2 步中的 %1 步。</translation>
    </message>
    <message>
        <source>It grows from step to step, from %1 to %2.</source>
        <translation>它逐步增长，从 %1 增至 %2。</translation>
    </message>
    <message>
        <source>It makes %1 short calls, which suggests a loop over parameters or samples.</source>
        <translation>它进行了 %1 次短调用，像是在逐个遍历参数或样本。</translation>
    </message>
    <message>
        <source>%1 and the code next to it take %2.</source>
        <translation>%1 及其相邻的代码耗时为%2。</translation>
    </message>
    <message>
        <source>%1 takes %2 outside the model&apos;s own work.</source>
        <translation>%1 在模型自身的工作之外耗时为%2。</translation>
    </message>
    <message>
        <source>Matrix multiplications run far below the CPU&apos;s speed</source>
        <translation>矩阵乘法远低于 CPU 的速率</translation>
    </message>
    <message>
        <source>%1 reaches only %2FLOP/s, and such calls take %3.</source>
        <translation>%1 只达到 %2FLOP/s，此类调用耗时为%3。</translation>
    </message>
    <message>
        <source>Its inputs are %1, in %2.</source>
        <translation>其输入为 %1，类型为 %2。</translation>
    </message>
    <message>
        <source>The usual causes are denormal numbers, more threads than cores, or a fallback kernel.</source>
        <translation>常见原因是非规格化数、线程数多于核心数，或使用了回退核函数。</translation>
    </message>
    <message>
        <source>This CPU has no fast kernel for that data type.</source>
        <translation>此 CPU 没有适用于该数据类型的快速核函数。</translation>
    </message>
    <message>
        <source>Try torch.set_flush_denormal(True) and a lower torch.set_num_threads(), and leave oneDNN enabled.</source>
        <translation>试试 torch.set_flush_denormal(True) 和更小的 torch.set_num_threads()，并保持启用 oneDNN。</translation>
    </message>
    <message>
        <source>Compute in float32 on this CPU.</source>
        <translation>在此 CPU 上请用 float32 计算。</translation>
    </message>
    <message>
        <source>the link in the settings</source>
        <translation>设置中的链路</translation>
    </message>
    <message>
        <source>PCIe or a 100 Gb/s network</source>
        <translation>PCIe 或 100 Gb/s 网络</translation>
    </message>
    <message>
        <source>Collectives are far below their link&apos;s bandwidth</source>
        <translation>集合通信远低于其链路的带宽</translation>
    </message>
    <message>
        <source>The quickest large %1 reaches a bus bandwidth of %2B/s.</source>
        <translation>最快的大型 %1 达到的总线带宽为 %2B/s。</translation>
    </message>
    <message>
        <source>About %1B/s is usual for %2. The trace does not record the link; advice.link_gb_per_s sets it.</source>
        <translation>%2通常约为 %1B/s。Trace 不记录链路；可用 advice.link_gb_per_s 设置。</translation>
    </message>
    <message>
        <source>Run with NCCL_DEBUG=INFO to see whether it falls back to sockets or shared memory, and test the link with nccl-tests.</source>
        <translation>用 NCCL_DEBUG=INFO 运行，查看是否回退到套接字或共享内存，并用 nccl-tests 测试链路。</translation>
    </message>
    <message>
        <source>The estimate assumes that all of these copies overlap with computation.</source>
        <translation>假设计算掩盖了所有这些拷贝。</translation>
    </message>
    <message>
        <source>The optimizer is slow, and not fused</source>
        <translation>优化器耗时过多，且未融合</translation>
    </message>
    <message>
        <source>It makes %1 calls in a step, because it updates one parameter at a time instead of using foreach.</source>
        <translation>它每步进行 %1 次调用，逐个处理参数，而未使用 foreach。</translation>
    </message>
    <message>
        <source>Pass fused=True to the optimizer, freeze what need not be trained, or update less often with a larger batch.</source>
        <translation>向优化器传入 fused=True，冻结无需训练的部分，或增大批大小以降低更新频率。</translation>
    </message>
    <message>
        <source>Grids are too small for the device</source>
        <translation>网格对该设备而言太小</translation>
    </message>
    <message>
        <source>Kernels that leave most multiprocessors empty take %1.</source>
        <translation>使大多数 SM 闲置的核函数，耗时为%1。</translation>
    </message>
    <message>
        <source>The costliest is %1, whose blocks fill only %2 of the multiprocessors.</source>
        <translation>最耗时的是 %1，其线程块只够占用其中的 %2。</translation>
    </message>
    <message>
        <source>Give each call more parallel work, such as with a larger batch, or run such calls side by side on several streams.</source>
        <translation>让每次调用有更多并行工作，例如增大批大小，或在多个流上并行运行此类调用。</translation>
    </message>
    <message>
        <source>Rank %1 caused %2 of all waiting.</source>
        <translation>Rank %1 造成了全部等待的 %2。</translation>
    </message>
    <message>
        <source>The estimate assumes that this rank becomes as fast as the others.</source>
        <translation>假设此 Rank 与其他 Rank 一样快。</translation>
    </message>
    <message>
        <source>%1 write the whole matrix of attention scores to memory, and read it back.</source>
        <translation>%1 会把整个注意力分数矩阵写入内存再读回。</translation>
    </message>
    <message>
        <source>Call scaled_dot_product_attention(), with is_causal instead of a mask where that fits.</source>
        <translation>调用 scaled_dot_product_attention()，并在合适时用 is_causal 代替掩码。</translation>
    </message>
    <message>
        <source>This profile has neither Python stacks nor annotations.</source>
        <translation>此性能数据既没有 Python 调用栈，也没有标注。</translation>
    </message>
    <message>
        <source>Each step&apos;s time in the user&apos;s functions and annotations</source>
        <translation>每步在用户函数和标注中的耗时</translation>
    </message>
    <message>
        <source>What the typical step&apos;s time goes to</source>
        <translation>典型迭代步的时间去向</translation>
    </message>
    <message>
        <source>%1 is new, and takes %2 a step.</source>
        <translation>%1 是新增的，每步耗时 %2。</translation>
    </message>
    <message>
        <source>%1 grew from %2 to %3 a step.</source>
        <translation>%1 从每步 %2 增至 %3。</translation>
    </message>
    <message>
        <source>Both runs need steps, and Python stacks or annotations.</source>
        <translation>两次运行都需要有迭代步，以及 Python 调用栈或标注。</translation>
    </message>
    <message>
        <source>Its peers&apos; time</source>
        <translation>其他 Rank 的耗时</translation>
    </message>
    <message>
        <source>The median time of a few ranks that waited for it. Empty if they never do this.</source>
        <translation>等待它的几个 Rank 的中位数。若它们从不做此事则为空。</translation>
    </message>
    <message>
        <source>A group of causes if there is a device, and otherwise a phase.</source>
        <translation>有设备时为一组原因，否则为一个阶段。</translation>
    </message>
    <message>
        <source>Its median over the typical steps.</source>
        <translation>其在典型迭代步中的中位数。</translation>
    </message>
    <message>
        <source>As a change</source>
        <translation>对应的改动</translation>
    </message>
    <message>
        <source>The values of --change that simulate the fix.</source>
        <translation>用于模拟该修复的 --change 取值。</translation>
    </message>
    <message>
        <source>The time of the typical step, or of the mean step where the column method says so.</source>
        <translation>典型迭代步的耗时；若 method 列另有说明，则为平均单步耗时。</translation>
    </message>
    <message>
        <source>With all fixes</source>
        <translation>全部修复后</translation>
    </message>
    <message>
        <source>The gain of all fixes together, which is not the sum of their separate gains.</source>
        <translation>全部修复合在一起的收益，并非各项之和。</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>What limits the step</source>
        <translation>单步的瓶颈</translation>
    </message>
    <message>
        <source>The next gain</source>
        <translation>下一项收益</translation>
    </message>
    <message>
        <source>What would bring the next gain, once all fixes are made.</source>
        <translation>完成全部修复后，怎样取得下一项收益。</translation>
    </message>
    <message>
        <source>Next gain</source>
        <translation>下一项收益</translation>
    </message>
    <message>
        <source>The kind of work, such as checkpoint, evaluation or logging, if it can be told.</source>
        <translation>工作的种类（如能判断），如检查点、评估或日志。</translation>
    </message>
    <message>
        <source>Functions</source>
        <translation>函数</translation>
    </message>
    <message>
        <source>The functions inside it that take most of its time.</source>
        <translation>其中占用大部分时间的函数。</translation>
    </message>
    <message>
        <source>Costliest operators</source>
        <translation>耗时最多的算子</translation>
    </message>
    <message>
        <source>Link between ranks (GB/s)</source>
        <translation>Rank 间的链路（GB/s）</translation>
    </message>
    <message>
        <source>The bus bandwidth that large collectives should reach. With 0 it is guessed from the device.</source>
        <translation>大型集合通信应达到的总线带宽。为 0 时根据设备推测。</translation>
    </message>
    <message>
        <source>A trace holds only events, so it lacks this profile&apos;s stored totals, FLOPs and reports. Export a database to keep the totals.</source>
        <translation>Trace 只包含事件，因此不含此性能数据保存的汇总、FLOPs 和报告。要保留汇总，请导出数据库。</translation>
    </message>
    <message>
        <source>Marks and notes</source>
        <translation>标记与备注</translation>
    </message>
    <message>
        <source>At %1, for %2</source>
        <translation>位于 %1，持续 %2</translation>
    </message>
    <message>
        <source>At %1</source>
        <translation>位于 %1</translation>
    </message>
    <message>
        <source>Of %1, with %2</source>
        <translation>共 %1，含%2</translation>
    </message>
    <message>
        <source>Of %1 in all</source>
        <translation>共 %1</translation>
    </message>
    <message numerus="yes">
        <source>Of %1, on %n device(s)</source>
        <translation>
            <numerusform>共 %1，%n 个设备</numerusform>
        </translation>
    </message>
    <message>
        <source>The device computes for %1 of this time, and is idle for %2.</source>
        <translation>这段时间内，设备计算占 %1，空闲占 %2。</translation>
    </message>
    <message>
        <source>Compute hides %1 of the communication.</source>
        <translation>计算掩盖了 %1 的通信。</translation>
    </message>
    <message>
        <source>Each gain is for one fix alone, so the gains do not simply add up.</source>
        <translation>每项收益都只对应单独的一项修复，因此各项收益未必可以相加。</translation>
    </message>
    <message>
        <source>A step takes %1, and the device computes in %2 of it.</source>
        <translation>单步耗时 %1，其中 %2 的时间设备在计算。</translation>
    </message>
    <message>
        <source>A step takes %1, and the device waits for communication in %2 of it.</source>
        <translation>单步耗时 %1，其中 %2 的时间设备在等待通信。</translation>
    </message>
    <message>
        <source>A step takes %1, and the device only copies in %2 of it.</source>
        <translation>单步耗时 %1，其中 %2 的时间设备只在拷贝。</translation>
    </message>
    <message>
        <source>A step takes %1, and it waits for input in %2 of it.</source>
        <translation>单步耗时 %1，其中 %2 的时间在等待输入。</translation>
    </message>
    <message>
        <source>A step takes %1, and it compiles in %2 of it.</source>
        <translation>单步耗时 %1，其中 %2 的时间在编译。</translation>
    </message>
    <message>
        <source>A step takes %1, and the device idles after a synchronisation in %2 of it.</source>
        <translation>单步耗时 %1，其中 %2 的时间设备在同步后空闲。</translation>
    </message>
    <message>
        <source>A step takes %1, and the device waits for the host in %2 of it.</source>
        <translation>单步耗时 %1，其中 %2 的时间设备在等待主机。</translation>
    </message>
    <message>
        <source>A step takes %1, and %2 of it is device work that was not recorded.</source>
        <translation>单步耗时 %1，其中 %2 是未被记录的设备任务。</translation>
    </message>
    <message>
        <source>A step takes %1, and the device idles in %2 of it.</source>
        <translation>单步耗时 %1，其中 %2 的时间设备空闲。</translation>
    </message>
    <message>
        <source>A step takes %1, and the forward pass is %2 of it.</source>
        <translation>单步耗时 %1，其中前向传播占 %2。</translation>
    </message>
    <message>
        <source>A step takes %1, and the backward pass is %2 of it.</source>
        <translation>单步耗时 %1，其中反向传播占 %2。</translation>
    </message>
    <message>
        <source>A step takes %1, and %2 of it lies outside the model&apos;s phases.</source>
        <translation>单步耗时 %1，其中 %2 在模型的各阶段之外。</translation>
    </message>
    <message>
        <source>A step takes %1, and %2 of it is &quot;%3&quot;.</source>
        <translation>单步耗时 %1，其中“%3”占 %2。</translation>
    </message>
    <message>
        <source>A step takes %1.</source>
        <translation>单步耗时 %1。</translation>
    </message>
    <message>
        <source>The device is busy for %1 of %2.</source>
        <translation>在 %2 中，设备忙碌的时间占 %1。</translation>
    </message>
    <message>
        <source>There is no section &quot;%1&quot;.</source>
        <translation>没有“%1”这个章节。</translation>
    </message>
    <message>
        <source>The fix saves more than the time above, because the host then gets ahead of the device, which closes other gaps too.</source>
        <translation>修复节省的时间多于上述耗时，因为届时主机会领先于设备，其他间隙也随之消失。</translation>
    </message>
    <message>
        <source>Generation without a KV cache recomputes the whole sequence</source>
        <translation>生成时没有 KV 缓存，整个序列被反复计算</translation>
    </message>
    <message>
        <source>A growing result is copied again in each turn of a loop</source>
        <translation>循环的每一轮都重新拷贝不断增长的结果</translation>
    </message>
    <message>
        <source>Calls of %1 on ever longer inputs take %2.</source>
        <translation>对越来越长的输入调用 %1 耗时为%2。</translation>
    </message>
    <message>
        <source>Cache the keys and values, such as with use_cache=True, and pass only the new position.</source>
        <translation>缓存键和值（如使用 use_cache=True），并且只传入新的位置。</translation>
    </message>
    <message>
        <source>Collect the pieces in a list and join them once, or write them into a tensor of the final size.</source>
        <translation>把各部分收集到列表中一次性拼接，或写入最终大小的张量。</translation>
    </message>
    <message>
        <source>The device idles in long gaps for %1. In the longest, the host is in %2.</source>
        <translation>设备在长空隙中空闲，时间为%1。在最长的空隙中，主机处于 %2。</translation>
    </message>
    <message>
        <source>They do %1 times the arithmetic of the forward pass, so there are at least %2 backward passes.</source>
        <translation>它们的运算量是前向传播的 %1 倍，这至少需要 %2 次反向传播。</translation>
    </message>
    <message>
        <source>Layers that are not trained are not frozen</source>
        <translation>不参与训练的层未被冻结</translation>
    </message>
    <message>
        <source>The backward pass through layers that no optimizer updates takes %1.</source>
        <translation>对没有优化器更新的层做反向传播耗时为%1。</translation>
    </message>
    <message>
        <source>%1 weights get gradients that are never used, since they still have requires_grad.</source>
        <translation>有 %1 个权重因仍设有 requires_grad 而得到从未使用的梯度。</translation>
    </message>
    <message>
        <source>Freeze those layers with requires_grad_(False), or give them to the optimizer if they should learn.</source>
        <translation>用 requires_grad_(False) 冻结这些层；若它们应当学习，则交给优化器。</translation>
    </message>
    <message>
        <source>Within a step, the input&apos;s length grows %1 times, each time by %2.</source>
        <translation>在一步之内，输入的长度增长 %1 次，每次增加 %2。</translation>
    </message>
    <message>
        <source>That delays the other ranks by %1.</source>
        <translation>其他 Rank 因此被拖慢，时间为%1。</translation>
    </message>
    <message>
        <source>None, all came together</source>
        <translation>无，全部同时到达</translation>
    </message>
    <message>
        <source>NVIDIA&apos;s tracing stays attached until the job ends, since detaching it can crash a job. That is reported to slow some jobs by 10 to 20 %.</source>
        <translation>NVIDIA 的跟踪功能会一直保持到作业结束，因为中途分离可能使作业崩溃。据报告，这会使某些作业变慢 10 到 20 %。</translation>
    </message>
    <message>
        <source>%1 sent nothing. If the job is stuck, its stacks show where: oplens stacks --pid %2.</source>
        <translation>%1 没有发送任何内容。如果作业卡住了，调用栈会显示位置：oplens stacks --pid %2。</translation>
    </message>
    <message>
        <source>Processes %1</source>
        <translation>进程 %1</translation>
    </message>
    <message>
        <source>Job %1</source>
        <translation>作业 %1</translation>
    </message>
    <message>
        <source>The job did not send its stacks. It may have ended or be stopped, native code may hold Python&apos;s lock (the GIL), or it may use the agent of an earlier release.</source>
        <translation>作业没有给出调用栈。它已结束或被暂停、原生代码持有 Python 的锁，或者它是用旧版本的代理启动的。</translation>
    </message>
    <message>
        <source>%1: no answer. Such a process is on another machine, has ended or is stopped, or native code holds Python&apos;s lock.</source>
        <translation>%1：没有应答。这样的进程位于另一台机器上、已结束或被暂停，或者原生代码持有 Python 的锁。</translation>
    </message>
    <message>
        <source>Threads that did not fit: %1.</source>
        <translation>未能容纳的线程：%1。</translation>
    </message>
    <message>
        <source>No job sent anything, so nothing was written.</source>
        <translation>没有作业发送任何内容，因此没有写入文件。</translation>
    </message>
    <message>
        <source>It was measured in the profiled steps, and scaled to the steps that were only timed.</source>
        <translation>这是在已剖析的迭代步中测得的，并已按其他迭代步折算。</translation>
    </message>
    <message>
        <source>%1 a step (%2 of a profiled step, %3)</source>
        <translation>每步 %1（占已剖析迭代步 %3 的 %2）</translation>
    </message>
    <message>
        <source>Its innermost calls were %1.</source>
        <translation>最内层的调用是 %1。</translation>
    </message>
    <message>
        <source>If the job is stuck, the stacks of all its ranks show where: press F9, or run &quot;oplens stacks&quot;.</source>
        <translation>如果作业卡住了，各 Rank 的调用栈会显示位置：按 F9，或运行“oplens stacks”。</translation>
    </message>
    <message>
        <source>Call gc.freeze() once the model and the data are set up, so that collections skip them.</source>
        <translation>模型和数据准备好后调用 gc.freeze()，让垃圾回收跳过它们。</translation>
    </message>
    <message>
        <source>The step waited for its data loader. Give that more workers and a larger prefetch_factor, and set persistent_workers=True if this is the start of an epoch.</source>
        <translation>该步在等待数据加载器。请增加其 Worker 进程数和 prefetch_factor；如果这是一个 epoch 的开头，请设置 persistent_workers=True。</translation>
    </message>
    <message>
        <source>Move that work to the background or do it less often. If it waits for a disk, a network or another machine, look there.</source>
        <translation>把这项工作移到后台或降低频率。如果它在等待磁盘、网络或另一台机器，请从那里查起。</translation>
    </message>
    <message>
        <source>Python&apos;s garbage collector</source>
        <translation>Python 的垃圾回收器</translation>
    </message>
    <message>
        <source>Step %1 has been running for %2, and a usual one takes %3.</source>
        <translation>第 %1 步已运行 %2，而通常的一步耗时 %3。</translation>
    </message>
    <message>
        <source>The time goes to %1.</source>
        <translation>时间花在 %1。</translation>
    </message>
    <message>
        <source>%1 slow steps lose %2 in total, in %3.</source>
        <translation>%1 个慢迭代步在 %3 中共损失 %2。</translation>
    </message>
    <message>
        <source>That is on rank %1.</source>
        <translation>这发生在 Rank %1 上。</translation>
    </message>
    <message>
        <source>These are the newest %1 steps, and the profiled ones.</source>
        <translation>这些是最新的 %1 步，以及已剖析的迭代步。</translation>
    </message>
    <message>
        <source>Trends need a watched job with steps. Attach to one in the window, or run &quot;oplens record --watch&quot;.</source>
        <translation>趋势来自对有迭代步的运行中作业的监视，可在窗口中进行，也可使用“oplens record --watch”。</translation>
    </message>
    <message>
        <source>A watched job&apos;s steps, memory and values over its whole run, and its slow steps</source>
        <translation>被监视作业在整个运行期间的迭代步、内存和数值，以及它的慢迭代步</translation>
    </message>
    <message>
        <source>These steps were only timed. Choose some that are marked as profiled.</source>
        <translation>这些迭代步只有计时。请选择标记为已剖析的迭代步。</translation>
    </message>
    <message>
        <source>A server&apos;s prefill, decode or mixed; a live job&apos;s training, evaluation, generation or inference.</source>
        <translation>服务的 prefill、decode 或 mixed；实时作业的 training、evaluation、generation 或 inference。</translation>
    </message>
    <message>
        <source>Not profiled</source>
        <translation>未剖析</translation>
    </message>
    <message>
        <source>For a step that was only timed: all of its time except the wait for data.</source>
        <translation>在只有计时的迭代步中：除等待数据以外的全部时间。</translation>
    </message>
    <message>
        <source>Garbage collection</source>
        <translation>垃圾回收</translation>
    </message>
    <message>
        <source>Time spent collecting garbage. It is part of the phases, and not additional.</source>
        <translation>垃圾回收的耗时，已包含在各阶段之内。</translation>
    </message>
    <message>
        <source>Profiled</source>
        <translation>已剖析</translation>
    </message>
    <message>
        <source>Whether the step was profiled. That makes it longer, so it does not count towards the step time.</source>
        <translation>该步是否经过剖析。剖析会使其变长，因此不计入单步耗时。</translation>
    </message>
    <message>
        <source>First step</source>
        <translation>第一步</translation>
    </message>
    <message>
        <source>Each row sums up a stretch of steps. This is where the stretch begins or ends.</source>
        <translation>每行汇总一段连续的迭代步，此为该段的起点或终点。</translation>
    </message>
    <message>
        <source>Last step</source>
        <translation>最后一步</translation>
    </message>
    <message>
        <source>The number of steps that were not profiled. The times come from these.</source>
        <translation>未经剖析的迭代步数，各项时间即出自这些迭代步。</translation>
    </message>
    <message>
        <source>Profiled steps</source>
        <translation>已剖析的迭代步</translation>
    </message>
    <message>
        <source>The median step time.</source>
        <translation>单步耗时的中位数。</translation>
    </message>
    <message>
        <source>Slowest step</source>
        <translation>最慢的迭代步</translation>
    </message>
    <message>
        <source>Wait for data</source>
        <translation>等待数据</translation>
    </message>
    <message>
        <source>The mean for one step.</source>
        <translation>每步的平均值。</translation>
    </message>
    <message>
        <source>host_memory, device_memory, or a value that the job reports.</source>
        <translation>host_memory、device_memory，或作业报告的数值。</translation>
    </message>
    <message>
        <source>The mean value in this stretch of steps, or for memory the highest.</source>
        <translation>这段迭代步中的均值；内存则为最大值。</translation>
    </message>
    <message>
        <source>Usual</source>
        <translation>通常</translation>
    </message>
    <message>
        <source>The median time of earlier steps of the same kind.</source>
        <translation>此前同类迭代步的中位数。</translation>
    </message>
    <message>
        <source>Function</source>
        <translation>函数</translation>
    </message>
    <message>
        <source>The innermost function of the job&apos;s own code in which the step lost the most time.</source>
        <translation>损失时间最多处，作业自身最内层的函数。</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Lost there</source>
        <translation>在此损失</translation>
    </message>
    <message>
        <source>The time lost there, estimated from samples of the stack.</source>
        <translation>在此损失的时间，根据调用栈采样估算。</translation>
    </message>
    <message>
        <source>May wait</source>
        <translation>可能在等待</translation>
    </message>
    <message>
        <source>Whether it was in a collective, a backward pass or a synchronisation, where a rank may be waiting for others.</source>
        <translation>它处于集合通信、反向传播或同步之中，各 Rank 在这些地方互相等待。</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>Whether the step is still running.</source>
        <translation>该步是否仍在运行。</translation>
    </message>
    <message>
        <source>Stack</source>
        <translation>调用栈</translation>
    </message>
    <message>
        <source>The stack, with the innermost call first.</source>
        <translation>调用栈，最内层的调用在前。</translation>
    </message>
    <message>
        <source>training</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>evaluation</source>
        <translation>评估</translation>
    </message>
    <message>
        <source>generation</source>
        <translation>生成</translation>
    </message>
    <message>
        <source>inference</source>
        <translation>推理</translation>
    </message>
    <message>
        <source>A trace holds only the profiled steps of a watched job. A recording or a database keeps the times of all.</source>
        <translation>Trace 只包含被监视作业中已剖析的迭代步。录制文件或数据库会保留所有迭代步的时间。</translation>
    </message>
    <message>
        <source>the packet is malformed: its steps do not match its header</source>
        <translation>数据包格式错误：其中的迭代步与包头不符</translation>
    </message>
    <message>
        <source>This job has an older agent, which keeps no history, so there are only samples. Start it with this Oplens to see all steps.</source>
        <translation>此作业使用较旧的代理，不保留历史，因此只有采样。用此版本的 Oplens 启动它即可看到所有迭代步。</translation>
    </message>
    <message>
        <source>Step %1 is taking far longer than usual. If the job is stuck, its stacks show where.</source>
        <translation>第 %1 步的耗时远超平常。如果作业卡住了，调用栈会显示位置。</translation>
    </message>
    <message>
        <source>No steps were found in the job, so it is captured in windows of fixed time. Call oplens_agent.step() to mark steps.</source>
        <translation>未在作业中发现迭代步，因此按固定时长分窗口采集。可调用 oplens_agent.step() 标记迭代步。</translation>
    </message>
    <message>
        <source>The process %1 has not loaded the agent, since its main thread runs no Python. To see where a stuck job is, start it with &quot;oplens run -- COMMAND&quot;.</source>
        <translation>进程 %1 尚未加载代理，因为它的主线程没有运行 Python。要查看卡住的作业停在何处，请用“oplens run -- COMMAND”启动它。</translation>
    </message>
    <message>
        <source>The process %1 cannot be attached to. A job must be your own, and must have imported torch. Before Python 3.14 it must also have been started with &quot;oplens run -- COMMAND&quot;, or import oplens_agent.</source>
        <translation>无法附加到进程 %1。作业必须属于你，并且已导入 torch。在 Python 3.14 之前，它还必须用“oplens run -- COMMAND”启动，或导入 oplens_agent。</translation>
    </message>
    <message>
        <source>The system does not let one process attach to another (ptrace). Allow it with &quot;sudo sysctl kernel.yama.ptrace_scope=0&quot;, or in a container with --cap-add=SYS_PTRACE. Or start the job with &quot;oplens run -- COMMAND&quot;.</source>
        <translation>系统不允许一个进程附加到另一个进程（ptrace）。可用“sudo sysctl kernel.yama.ptrace_scope=0”放开，在容器中则用 --cap-add=SYS_PTRACE。或者用“oplens run -- COMMAND”启动作业。</translation>
    </message>
    <message>
        <source>Its Python may have remote debugging turned off, as by PYTHON_DISABLE_REMOTE_DEBUG. Start the job with &quot;oplens run -- COMMAND&quot;.</source>
        <translation>它的 Python 可能关闭了远程调试，例如通过 PYTHON_DISABLE_REMOTE_DEBUG。请用“oplens run -- COMMAND”启动作业。</translation>
    </message>
    <message>
        <source>The agent cannot be loaded into the process %1 (%2). %3</source>
        <translation>无法向进程 %1 注入代理（%2）。%3</translation>
    </message>
    <message>
        <source>Other threads worked, and are not in the profile</source>
        <translation>其他线程也在工作，但不在性能数据中</translation>
    </message>
    <message>
        <source>PyTorch&apos;s profiler sees only the thread that runs the steps. To see another thread, call oplens_agent.step() in it.</source>
        <translation>PyTorch 的 Profiler 只能看到执行迭代步的线程。要查看另一个线程，请在那里调用 oplens_agent.step()。</translation>
    </message>
    <message>
        <source>Profiled steps take longer, so they are left out of this figure.</source>
        <translation>已剖析的迭代步耗时更长，未计入其中。</translation>
    </message>
    <message>
        <source>Host memory</source>
        <translation>主机内存</translation>
    </message>
    <message>
        <source>Device memory</source>
        <translation>设备内存</translation>
    </message>
    <message>
        <source>%1 steps. Each point stands for %2 of them.</source>
        <translation>共 %1 步，每个点代表 %2 步。</translation>
    </message>
    <message numerus="yes">
        <source>%n step(s).</source>
        <translation>
            <numerusform>%n 步。</numerusform>
        </translation>
    </message>
    <message>
        <source>Another %1 were profiled, and are left out.</source>
        <translation>另有 %1 步经过剖析，未计入。</translation>
    </message>
    <message>
        <source>In the profiled steps, no rank keeps the others waiting.</source>
        <translation>在已剖析的迭代步中，没有 Rank 让其他 Rank 等待。</translation>
    </message>
    <message>
        <source>In the profiled steps, the others wait for rank %1.</source>
        <translation>在已剖析的迭代步中，其他 Rank 在等待 Rank %1。</translation>
    </message>
    <message>
        <source>A marker shows the rank that made a step slow.</source>
        <translation>标记指出使某一步变慢的 Rank。</translation>
    </message>
    <message>
        <source>Trends</source>
        <translation>趋势</translation>
    </message>
    <message>
        <source>profiling slowed the job by %1</source>
        <translation>剖析使作业变慢了 %1</translation>
    </message>
    <message>
        <source>a call that holds Python&apos;s lock, at or just before %1</source>
        <translation>一个持有 Python 全局锁的调用，位于 %1 或紧邻其前</translation>
    </message>
    <message>
        <source>Held the lock</source>
        <translation>持有锁</translation>
    </message>
    <message>
        <source>Native code held Python&apos;s lock, so the slow call may lie just before this line.</source>
        <translation>原生代码持有 Python 的全局锁，因此慢的调用可能紧邻这一行之前。</translation>
    </message>
    <message>
        <source>GPU agent %1</source>
        <translation>GPU Agent %1</translation>
    </message>
    <message>
        <source>%1 cannot be unpacked in %2: %3. Unpack it yourself, or set TMPDIR to another folder.</source>
        <translation>无法在 %2 中解压 %1：%3。请自行解压，或把 TMPDIR 设为其他文件夹。</translation>
    </message>
    <message>
        <source>there is not enough room</source>
        <translation>空间不足</translation>
    </message>
    <message>
        <source>%1: this is not an SQLite database, or it ends within its header.</source>
        <translation>%1：这不是 SQLite 数据库，或它在文件头内就结束了。</translation>
    </message>
    <message>
        <source>%1: the database is cut off after %2 of its %3. Copy or export it again.</source>
        <translation>%1：数据库应有 %3，但在 %2 处被截断。请重新复制或导出。</translation>
    </message>
    <message>
        <source>%1, whose newest rows are still in its -wal file</source>
        <translation>%1，其最新的行仍在 -wal 文件中</translation>
    </message>
    <message>
        <source>%1, table %2: the database is damaged: its rows are out of order.</source>
        <translation>%1，表 %2：数据库已损坏：行的顺序错乱。</translation>
    </message>
    <message>
        <source>%1, table %2</source>
        <translation>%1，表 %2</translation>
    </message>
    <message>
        <source>%1: the database is locked. Wait until the program that writes it has ended.</source>
        <translation>%1：数据库已被锁定。请等待写入它的程序结束。</translation>
    </message>
    <message>
        <source>%1: the program that wrote the database stopped in the middle. Export it again.</source>
        <translation>%1：写入数据库的程序中途停止了。请重新导出。</translation>
    </message>
    <message>
        <source>%1: the database is damaged or cannot be read: %2.</source>
        <translation>%1：数据库已损坏或无法读取：%2。</translation>
    </message>
    <message>
        <source>%1 is a database of %2, which Oplens does not read. Record with Nsight Systems or rocprofv3.</source>
        <translation>%1 是 %2 的数据库，Oplens 不读取这种格式。请用 Nsight Systems 或 rocprofv3 记录。</translation>
    </message>
    <message>
        <source>%1 is an SQLite database, but not from a profiler that Oplens knows.</source>
        <translation>%1 是 SQLite 数据库，但其中的表不属于任何已知的 Profiler。</translation>
    </message>
    <message>
        <source>%1: the database holds no calls, ranges or device work.</source>
        <translation>%1：数据库中没有调用、区间或设备工作。</translation>
    </message>
    <message>
        <source>%1, table %2, row %3</source>
        <translation>%1，表 %2，第 %3 行</translation>
    </message>
    <message>
        <source>Ranges across threads</source>
        <translation>跨线程的区间</translation>
    </message>
    <message>
        <source>Ascend folders (*_ascend_ms, *_ascend_pt and msprof&apos;s PROF_*) and databases</source>
        <translation>Ascend 文件夹（*_ascend_ms、*_ascend_pt 和 msprof 的 PROF_*）及数据库</translation>
    </message>
    <message>
        <source>HBM in use (%1)</source>
        <translation>已用 HBM（%1）</translation>
    </message>
    <message>
        <source>DDR in use (%1)</source>
        <translation>已用 DDR（%1）</translation>
    </message>
    <message>
        <source>HBM %1 bandwidth</source>
        <translation>HBM %1 带宽</translation>
    </message>
    <message>
        <source>LLC %1 hit rate</source>
        <translation>LLC %1 命中率</translation>
    </message>
    <message>
        <source>LLC %1 bandwidth</source>
        <translation>LLC %1 带宽</translation>
    </message>
    <message>
        <source>AI Core frequency</source>
        <translation>AI Core 频率</translation>
    </message>
    <message>
        <source>%1 has no table STRING_IDS, so its export did not finish. Export it again.</source>
        <translation>%1 没有 STRING_IDS 表，说明导出没有完成。请重新导出。</translation>
    </message>
    <message>
        <source>events</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>Plane %1</source>
        <translation>平面 %1</translation>
    </message>
    <message>
        <source>Group %1 Communication</source>
        <translation>组 %1 通信</translation>
    </message>
    <message>
        <source>%1, table %2, row %3: a time is missing or impossible.</source>
        <translation>%1，表 %2，第 %3 行：时间缺失或不合理。</translation>
    </message>
    <message>
        <source>the SQLite exports of Nsight Systems</source>
        <translation>Nsight Systems 导出的 SQLite 文件</translation>
    </message>
    <message>
        <source>%1 is in Nsight Systems&apos;s closed format. Run &quot;nsys export -t sqlite FILE&quot; on it, and open the .sqlite file.</source>
        <translation>%1 是 Nsight Systems 的封闭格式。请对它运行“nsys export -t sqlite FILE”，再打开 .sqlite 文件。</translation>
    </message>
    <message>
        <source>Nsight Systems export</source>
        <translation>Nsight Systems 导出文件</translation>
    </message>
    <message>
        <source>Counter %1</source>
        <translation>计数器 %1</translation>
    </message>
    <message>
        <source>slices</source>
        <translation>片段</translation>
    </message>
    <message>
        <source>Perfetto trace</source>
        <translation>Perfetto Trace</translation>
    </message>
    <message>
        <source>Perfetto&apos;s protobuf traces, as rocprofv3, PyTorch and Proton write them</source>
        <translation>rocprofv3、PyTorch 和 Proton 写出的 Perfetto protobuf Trace</translation>
    </message>
    <message>
        <source>%1, byte 0: this is not a Perfetto trace, or its start is damaged.</source>
        <translation>%1，字节 0：这不是 Perfetto Trace，或其开头已损坏。</translation>
    </message>
    <message>
        <source>Track %1</source>
        <translation>轨道 %1</translation>
    </message>
    <message>
        <source>Queue %1</source>
        <translation>队列 %1</translation>
    </message>
    <message>
        <source>%1 has version %2 of rocpd&apos;s schema, and Oplens reads version 3. Record with &quot;rocprofv3 --output-format pftrace&quot;.</source>
        <translation>%1 使用版本 %2 的 rocpd 表结构，而 Oplens 只能读取版本 3。请用“rocprofv3 --output-format pftrace”记录。</translation>
    </message>
    <message>
        <source>the databases of rocprofv3</source>
        <translation>rocprofv3 的数据库</translation>
    </message>
    <message>
        <source>rocprofv3 database</source>
        <translation>rocprofv3 数据库</translation>
    </message>
    <message>
        <source>the .rpd files of rocmProfileData</source>
        <translation>rocmProfileData 的 .rpd 文件</translation>
    </message>
    <message>
        <source>rocmProfileData database</source>
        <translation>rocmProfileData 数据库</translation>
    </message>
    <message>
        <source>%1: nsys could not export it: %2</source>
        <translation>%1：nsys 无法导出它：%2</translation>
    </message>
    <message>
        <source>it wrote no file</source>
        <translation>它没有写出文件</translation>
    </message>
    <message>
        <source>%1 is in Nsight Systems&apos;s closed format. Export it, and open the .sqlite file: %2</source>
        <translation>%1 是 Nsight Systems 的封闭格式。请先导出，再打开 .sqlite 文件：%2</translation>
    </message>
    <message>
        <source>Each thread and stream</source>
        <translation>每个线程和流</translation>
    </message>
    <message>
        <source>Each event without a duration</source>
        <translation>每个没有持续时间的事件</translation>
    </message>
    <message>
        <source>Each reading of a counter</source>
        <translation>计数器的每次读数</translation>
    </message>
    <message>
        <source>Each allocation and release</source>
        <translation>每次分配和释放</translation>
    </message>
    <message>
        <source>The tables that this profile has</source>
        <translation>此性能数据含有的表</translation>
    </message>
    <message>
        <source>The columns of those tables</source>
        <translation>这些表的列</translation>
    </message>
    <message>
        <source>Table %1: %2</source>
        <translation>表 %1：%2</translation>
    </message>
    <message>
        <source>A query can only read the profile. Begin it with SELECT, WITH or EXPLAIN.</source>
        <translation>查询只能读取性能数据。请以 SELECT、WITH 或 EXPLAIN 开头。</translation>
    </message>
    <message>
        <source>The result has more than %1 rows. Narrow it with WHERE, GROUP BY or LIMIT.</source>
        <translation>结果超过 %1 行。请用 WHERE、GROUP BY 或 LIMIT 缩小范围。</translation>
    </message>
    <message>
        <source>%2 holds only rank %1, unless you choose all ranks.</source>
        <translation>除非选择所有 Rank，否则 %2 中只有 Rank %1。</translation>
    </message>
    <message>
        <source>The query holds a null character.</source>
        <translation>查询中含有空字符。</translation>
    </message>
    <message>
        <source>Run one statement at a time. There is a second one after the &quot;;&quot;.</source>
        <translation>一次只能运行一条语句。“;”之后还有另一条。</translation>
    </message>
    <message>
        <source>The query is empty. Try: %1</source>
        <translation>查询为空。试试：%1</translation>
    </message>
    <message>
        <source>The query has a parameter. Write its value in its place.</source>
        <translation>查询含有参数。请在原处写出它的值。</translation>
    </message>
    <message>
        <source>The query needs more than %1 of memory. Narrow it with WHERE or LIMIT, or select fewer columns.</source>
        <translation>查询需要超过 %1 的内存。请用 WHERE 或 LIMIT 缩小范围，或少选一些列。</translation>
    </message>
    <message>
        <source>The query failed: %1.</source>
        <translation>查询失败：%1。</translation>
    </message>
    <message>
        <source>The query failed in line %1, column %2: %3.</source>
        <translation>查询在第 %1 行第 %2 列失败：%3。</translation>
    </message>
    <message>
        <source>Text goes in single quotes.</source>
        <translation>文本要放在单引号中。</translation>
    </message>
    <message>
        <source>Track id</source>
        <translation>轨道 ID</translation>
    </message>
    <message>
        <source>The track&apos;s id, within its rank.</source>
        <translation>在其 Rank 内标识该轨道。</translation>
    </message>
    <message>
        <source>operator, annotation, step, api_call, frame, device_operator, kernel, copy, collective, device_range, async or other.</source>
        <translation>operator、annotation、step、api_call、frame、device_operator、kernel、copy、collective、device_range、async 或 other。</translation>
    </message>
    <message>
        <source>Its start plus its duration.</source>
        <translation>开始时间加持续时间。</translation>
    </message>
    <message>
        <source>The slice around this one.</source>
        <translation>包含此片段的片段。</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>下发</translation>
    </message>
    <message>
        <source>The slice of the call that launched this device work.</source>
        <translation>下发此设备任务的调用所在的片段。</translation>
    </message>
    <message>
        <source>The slice of the operator around that call.</source>
        <translation>包含该调用的算子所在的片段。</translation>
    </message>
    <message>
        <source>Negative for a release.</source>
        <translation>释放时为负。</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>Query</source>
        <translation>查询</translation>
    </message>
    <message>
        <source>For what_if and critical_path: multiply the time of one of: %1. Repeatable</source>
        <translation>用于 what_if 和 critical_path：把其中一项的时间乘以一个系数：%1。可重复</translation>
    </message>
    <message>
        <source>The writer dropped them, as when its buffer is full. Events are missing, and totals are too low. The times of the other events are right.</source>
        <translation>写入方丢弃了它们，例如在缓冲区已满时。事件有缺失，总计偏低。其他事件的时间是正确的。</translation>
    </message>
    <message>
        <source>Ranges without both ends were skipped</source>
        <translation>已跳过缺少起点或终点的区间</translation>
    </message>
    <message>
        <source>Let the engine replay graphs: drop vLLM&apos;s --enforce-eager or SGLang&apos;s --disable-cuda-graph, or give TensorRT-LLM a cuda_graph_config.</source>
        <translation>让引擎重放图：去掉 vLLM 的 --enforce-eager 或 SGLang 的 --disable-cuda-graph，或为 TensorRT-LLM 设置 cuda_graph_config。</translation>
    </message>
    <message>
        <source>Steps of the same size do run in graphs, so look at what these requests have in common, such as an adapter or a very long context.</source>
        <translation>同样大小的迭代步确实在图中运行，请查看这些请求有何共同点，例如使用了适配器或上下文很长。</translation>
    </message>
    <message>
        <source>Graphs hold up to %1 tokens here, and these steps have up to %2. Capture larger graphs, with vLLM&apos;s cudagraph_capture_sizes or SGLang&apos;s --cuda-graph-max-bs.</source>
        <translation>这里的图最多容纳 %1 个 token，而这些迭代步最多有 %2 个。请用 vLLM 的 cudagraph_capture_sizes 或 SGLang 的 --cuda-graph-max-bs 捕获更大的图。</translation>
    </message>
    <message>
        <source>Decode steps fall out of graphs</source>
        <translation>解码步未使用图</translation>
    </message>
    <message>
        <source>Decoding runs without graphs</source>
        <translation>解码没有使用图</translation>
    </message>
    <message>
        <source>%1 of %2 decode steps launch their kernels one by one instead of in a graph, and the device idles between those for %3.</source>
        <translation>%2 个解码步中有 %1 个逐个下发核函数而未使用图，设备在核函数之间空闲，时间为%3。</translation>
    </message>
    <message>
        <source>The median such step takes %1, and one in a graph %2.</source>
        <translation>这类迭代步的中位耗时为 %1，使用图的迭代步为 %2。</translation>
    </message>
    <message>
        <source>Overlap the experts&apos; exchange with a second batch, as vLLM&apos;s --enable-dbo and SGLang&apos;s --enable-two-batch-overlap do.</source>
        <translation>让专家之间的交换与另一批数据重叠，如 vLLM 的 --enable-dbo 和 SGLang 的 --enable-two-batch-overlap。</translation>
    </message>
    <message>
        <source>Tensor parallelism needs two all-reduces in each layer. Split the model over fewer devices and run more copies of it, keep those devices on one fast link, or use an all-reduce that is fused with the norm after it.</source>
        <translation>张量并行在每层需要两次 all-reduce。请把模型切分到更少的设备上并运行更多副本，让这些设备处于同一条高速链路上，或使用与其后的归一化融合的 all-reduce。</translation>
    </message>
    <message>
        <source>Graphs run on padding</source>
        <translation>图中的填充浪费了计算</translation>
    </message>
    <message>
        <source>%1 of the tokens that graphs run are padding, which takes %2.</source>
        <translation>图所处理的 token 中有 %1 是填充，耗时 %2。</translation>
    </message>
    <message>
        <source>%1 of the tokens that graphs run are padding, which takes up to %2.</source>
        <translation>图所处理的 token 中有 %1 是填充，最多耗时 %2。</translation>
    </message>
    <message>
        <source>Step %1 has %2 tokens, and runs the graph for %3.</source>
        <translation>第 %1 步有 %2 个 token，却运行了大小为 %3 的图。</translation>
    </message>
    <message>
        <source>Capture graphs for the batch sizes that occur, with vLLM&apos;s cudagraph_capture_sizes or SGLang&apos;s --cuda-graph-bs.</source>
        <translation>用 vLLM 的 cudagraph_capture_sizes 或 SGLang 的 --cuda-graph-bs，为实际出现的批大小捕获图。</translation>
    </message>
    <message>
        <source>The estimate takes the cost of a token from the difference between the recorded graph sizes.</source>
        <translation>每个 token 的开销按已记录的不同大小的图之间的差值估算。</translation>
    </message>
    <message>
        <source>Only one graph size was recorded, so the estimate assumes that time is proportional to the number of tokens. That is an upper bound.</source>
        <translation>只记录了一种图的大小，因此假设时间与 token 数成正比。这是上限。</translation>
    </message>
    <message>
        <source>Read the sampled tokens one step later, so that the next step can be scheduled while this one runs.</source>
        <translation>晚一步再读取采样的 token，以便在当前步运行时调度下一步。</translation>
    </message>
    <message>
        <source>Memory leak</source>
        <translation>内存泄漏</translation>
    </message>
    <message>
        <source>The memory that %1 holds on %2 grows by %3 a step.</source>
        <translation>%1 在 %2 上占用的内存每步增长 %3。</translation>
    </message>
    <message>
        <source>It grows in each of %1 steps, by %2 in total, and ends at %3.</source>
        <translation>它在 %1 步中逐步增长，共增长 %2，最终达到 %3。</translation>
    </message>
    <message>
        <source>Lines that grow more slowly: %1.</source>
        <translation>增长较慢的代码行数：%1。</translation>
    </message>
    <message>
        <source>Prefills stall decoding</source>
        <translation>预填充阻塞了解码</translation>
    </message>
    <message>
        <source>Decoding requests wait for the prefill of other requests, for up to %1 at a time. That takes %2.</source>
        <translation>正在解码的请求要等待其他请求的预填充，最长达 %1。总耗时为%2。</translation>
    </message>
    <message>
        <source>Stalls: %1. The time between tokens is %2 at the median, and %3 at the 99th percentile.</source>
        <translation>阻塞次数：%1。token 间隔的中位数为 %2，第 99 百分位为 %3。</translation>
    </message>
    <message>
        <source>Run prefills on other devices, which is called disaggregated serving. Or cut them into smaller chunks, with vLLM&apos;s --max-num-batched-tokens or SGLang&apos;s --chunked-prefill-size and --enable-mixed-chunk: that shortens each wait, but gains no throughput.</source>
        <translation>在其他设备上运行预填充，即分离式部署。或者用 vLLM 的 --max-num-batched-tokens 或 SGLang 的 --chunked-prefill-size 与 --enable-mixed-chunk 把它切成更小的块：这会缩短每次等待，但不会提高吞吐量。</translation>
    </message>
    <message>
        <source>The estimate assumes that those prompts run on other devices.</source>
        <translation>假设这些提示词在其他设备上运行。</translation>
    </message>
    <message>
        <source>Meanwhile the host is in %1.</source>
        <translation>此时主机位于 %1。</translation>
    </message>
    <message>
        <source>The scheduler leaves the device idle</source>
        <translation>调度器让设备空闲</translation>
    </message>
    <message>
        <source>Between two calls of the model, the device waits for the scheduler for %1.</source>
        <translation>在两次模型调用之间，设备等待调度器 %1。</translation>
    </message>
    <message>
        <source>The median wait is %1, out of the %2 that sampling, scheduling and preparing the input take.</source>
        <translation>等待的中位数为 %1，而采样、调度和准备输入共需 %2。</translation>
    </message>
    <message>
        <source>Schedule the next step while this one runs: with vLLM&apos;s --async-scheduling, or the overlap scheduler of SGLang and TensorRT-LLM. Give the engine&apos;s process a core of its own.</source>
        <translation>在当前步运行时调度下一步：使用 vLLM 的 --async-scheduling，或 SGLang 和 TensorRT-LLM 的重叠调度器。为引擎进程单独分配一个核心。</translation>
    </message>
    <message>
        <source>The estimate assumes that the host&apos;s work between two calls overlaps with the device&apos;s.</source>
        <translation>假设主机在两次调用之间的工作与设备任务重叠。</translation>
    </message>
    <message>
        <source>The experts&apos; load is uneven</source>
        <translation>专家负载不均</translation>
    </message>
    <message>
        <source>The experts of rank %1 run longer than those of the average rank, by %2.</source>
        <translation>Rank %1 的专家比平均 Rank 的运行得更久，多出 %2。</translation>
    </message>
    <message>
        <source>Spread the busy experts over the ranks and replicate them, with --enable-eplb in vLLM and SGLang. Or split each expert over all ranks, with tensor instead of expert parallelism.</source>
        <translation>把繁忙的专家分散到各 Rank 并为其增加副本：使用 vLLM 和 SGLang 的 --enable-eplb。或者改用张量并行而非专家并行，把每个专家切分到所有 Rank。</translation>
    </message>
    <message>
        <source>The estimate assumes that every rank&apos;s experts take the mean time.</source>
        <translation>假设每个 Rank 的专家都只用平均时间。</translation>
    </message>
    <message>
        <source>Callers are not shown for paths that take %1 or less.</source>
        <translation>耗时不超过 %1 的路径省略了调用者。</translation>
    </message>
    <message>
        <source>The dumps hold no calls of such a group.</source>
        <translation>转储中没有该通信组的调用。</translation>
    </message>
    <message>
        <source>This profile is not a flight record. PyTorch writes one for each rank when NCCL times out with TORCH_NCCL_DUMP_ON_TIMEOUT=1, and oplens dump takes one from a running job.</source>
        <translation>此性能数据不是通信记录。设置 TORCH_NCCL_DUMP_ON_TIMEOUT=1 后，PyTorch 会在 NCCL 超时时为每个 Rank 写一份；oplens dump 可从运行中的作业获取。</translation>
    </message>
    <message>
        <source>Which rank holds up a job, in which collective and at which line</source>
        <translation>哪个 Rank 卡住了作业，在哪次集合通信、哪一行</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%1（位于 %2）</translation>
    </message>
    <message>
        <source>%1 #%2 of %3</source>
        <translation>%3 的 %1 #%2</translation>
    </message>
    <message>
        <source>collective</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>%1 called %2 as %3, where %4 called %5.</source>
        <translation>在 %3 中，%1 调用了 %2，而 %4 调用了 %5。</translation>
    </message>
    <message>
        <source>%1 passed the shape %2 to %3, where %4 passed %5.</source>
        <translation>在 %3 中，%1 传入了形状 %2，而 %4 传入了 %5。</translation>
    </message>
    <message>
        <source>%1 passed the type %2 to %3, where %4 passed %5.</source>
        <translation>在 %3 中，%1 传入了类型 %2，而 %4 传入了 %5。</translation>
    </message>
    <message>
        <source>%1 had %2.</source>
        <translation>%1 的是 %2。</translation>
    </message>
    <message>
        <source>There is no majority, so all of these ranks count as culprits.</source>
        <translation>没有哪一方占多数，因此这些 Rank 都算作责任方。</translation>
    </message>
    <message>
        <source>All ranks must make the same calls in the same order. Look for a branch that depends on the rank or its data, and so skips or adds a call before this one.</source>
        <translation>所有 Rank 必须按相同顺序发起相同的调用。请查找依赖 Rank 或其数据的分支，它在此调用之前跳过或多出了一次调用。</translation>
    </message>
    <message>
        <source>All ranks must pass tensors of the same shape and type. Look for a last batch that is smaller, or for a tensor whose shape or type depends on the data.</source>
        <translation>所有 Rank 必须传入形状和类型相同的张量。请查找较小的最后一个批次，或形状、类型随数据变化的张量。</translation>
    </message>
    <message>
        <source>%1 left no readable dump, with %2 waiting in %3.</source>
        <translation>%1 没有留下可读的转储，而 %2 正在 %3 中等待。</translation>
    </message>
    <message>
        <source>%1 never joined %2, with %3 waiting there.</source>
        <translation>%1 始终未加入 %2，而 %3 正在其中等待。</translation>
    </message>
    <message>
        <source>%1 never finished %2, which no other rank holds up, with %3 waiting behind it.</source>
        <translation>%1 始终未完成 %2，且没有其他 Rank 阻碍该调用，而 %3 正在其后等待。</translation>
    </message>
    <message>
        <source>Check whether rank %1 is alive: read its log, and look in its host&apos;s log for an out-of-memory kill. If it did write a dump, copy that from its host into this folder.</source>
        <translation>请检查 Rank %1 是否存活：查看其日志，并在其主机日志中查找是否因内存不足被终止。如果它写了转储，请从其主机复制到此文件夹。</translation>
    </message>
    <message>
        <source>The device or stream of rank %1 has stopped. Look in its log for a CUDA error, and in dmesg on its host for an Xid.</source>
        <translation>Rank %1 的设备或流已停止。请在其日志中查找 CUDA 错误，并在其主机的 dmesg 中查找 Xid。</translation>
    </message>
    <message>
        <source>Rank %1 is stuck in its own code, or went on without the call. If it is still running, oplens stacks shows the exact line.</source>
        <translation>Rank %1 卡在自己的代码中，或未发起该调用就继续执行了。只要它还在运行，oplens stacks 就能显示具体的行。</translation>
    </message>
    <message>
        <source>It may also be in a send or receive, which Gloo does not record.</source>
        <translation>它也可能处于发送或接收中，而 Gloo 不记录这些调用。</translation>
    </message>
    <message>
        <source>Only %1 has a dump here, and it waits in %2.</source>
        <translation>这里只有 %1 的转储，它正在 %2 中等待。</translation>
    </message>
    <message>
        <source>The last call of rank %1 was %2.</source>
        <translation>Rank %1 的最后一次调用是 %2。</translation>
    </message>
    <message>
        <source>%1 hold up the job: %2</source>
        <translation>%1 卡住了作业：%2</translation>
    </message>
    <message>
        <source>%1 stuck in %2</source>
        <translation>%1 卡在 %2</translation>
    </message>
    <message>
        <source>%1; %2</source>
        <translation>%1；%2</translation>
    </message>
    <message>
        <source>%1 wait for each other: %2.</source>
        <translation>%1 相互等待：%2。</translation>
    </message>
    <message>
        <source>Ranks that share several groups must use them in the same order. Look for a call that only some of them make, or for sends and receives that do not pair up.</source>
        <translation>同属多个通信组的 Rank 必须按相同顺序使用这些组。请查找只有部分 Rank 发起的调用，或不配对的发送与接收。</translation>
    </message>
    <message>
        <source>No rank waits for another: %1 reached %2, and it has not finished.</source>
        <translation>没有 Rank 在等待其他 Rank：%1 已到达 %2，但它尚未完成。</translation>
    </message>
    <message>
        <source>If the job hung, suspect the network or a device, and run it with NCCL_DEBUG=INFO. A healthy job&apos;s dump can look the same, so take a second dump and see whether the call numbers have moved on.</source>
        <translation>如果作业确实挂起，请怀疑网络或设备，并用 NCCL_DEBUG=INFO 运行。正常运行的作业的转储也是如此，因此请再取一份并对比序号。</translation>
    </message>
    <message>
        <source>But %1 never called %2. Gloo also marks a failed call as ended, so if the job timed out, look there.</source>
        <translation>但 %1 从未调用 %2。Gloo 也会结束失败的调用，因此如果作业超时，请从这里查起。</translation>
    </message>
    <message>
        <source>No call is unfinished, but the dumps hold no calls at all.</source>
        <translation>没有未完成的调用，但转储中也没有任何调用。</translation>
    </message>
    <message>
        <source>If the job did communicate, set TORCH_FR_BUFFER_SIZE=2000 before it starts, and leave TORCH_INCLUDE_ONLY_ACTIVE unset.</source>
        <translation>如果作业确有通信，请在启动前设置 TORCH_FR_BUFFER_SIZE=2000，并且不要设置 TORCH_INCLUDE_ONLY_ACTIVE。</translation>
    </message>
    <message>
        <source>No call is open on %1.</source>
        <translation>%1 上没有未完成的调用。</translation>
    </message>
    <message>
        <source>The job looks healthy: %1 finished every recorded call, and no two ranks disagree.</source>
        <translation>作业看起来正常：%1 完成了记录的每次调用，且各 Rank 之间没有分歧。</translation>
    </message>
    <message>
        <source>group %1</source>
        <translation>通信组 %1</translation>
    </message>
    <message>
        <source>%1 (group %2)</source>
        <translation>%1（通信组 %2）</translation>
    </message>
    <message>
        <source>Damaged dump</source>
        <translation>转储已损坏</translation>
    </message>
    <message>
        <source>No dump</source>
        <translation>无转储</translation>
    </message>
    <message>
        <source>Differs from the others</source>
        <translation>与其他 Rank 不同</translation>
    </message>
    <message>
        <source>With the majority</source>
        <translation>属于多数</translation>
    </message>
    <message>
        <source>Waiting for %1</source>
        <translation>正在等待 %1</translation>
    </message>
    <message>
        <source>Stopped on its device</source>
        <translation>停在其设备上</translation>
    </message>
    <message>
        <source>Arrived</source>
        <translation>已到达</translation>
    </message>
    <message>
        <source>No call in its dump</source>
        <translation>其转储中没有调用</translation>
    </message>
    <message>
        <source>In no call</source>
        <translation>不在任何调用中</translation>
    </message>
    <message>
        <source>This is the dump of one rank, which says little. Open the folder with the dumps of all ranks.</source>
        <translation>这只是一个 Rank 的转储，能说明的很少。请打开含有全部转储的文件夹。</translation>
    </message>
    <message>
        <source>There is no dump of %1.</source>
        <translation>没有 %1 的转储。</translation>
    </message>
    <message>
        <source>No dump of %1 could be read: %2</source>
        <translation>无法读取 %1 的转储：%2</translation>
    </message>
    <message>
        <source>The dumps have no stacks, and so no lines. Pickles have them with TORCH_INCLUDE_STACK_TRACE=1.</source>
        <translation>转储没有调用栈，因此没有代码行。设置 TORCH_INCLUDE_STACK_TRACE=1 后，pickle 会包含调用栈。</translation>
    </message>
    <message>
        <source>An unfinished send or receive does not name its peer, so it is unknown which rank it waits for.</source>
        <translation>某个未完成的发送或接收没有指明对端，因此不知道它在等待哪个 Rank。</translation>
    </message>
    <message>
        <source>The dumps do not list the group&apos;s members. So a rank that made no call in the group, or a highest rank that left no dump, would be missed.</source>
        <translation>转储未列出该通信组的成员，因此无法发现从未在其中调用过的 Rank，或没有留下转储的编号最大的 Rank。</translation>
    </message>
    <message>
        <source>%1 has no allocation %2.</source>
        <translation>%1 没有分配 %2。</translation>
    </message>
    <message>
        <source>A memory snapshot&apos;s segments, gaps and stacks, at the peak or at any moment</source>
        <translation>内存快照在峰值或任意时刻的内存段、空隙和调用栈</translation>
    </message>
    <message>
        <source>Of all source lines, %1 holds the most memory: %2.</source>
        <translation>在所有源代码行中，%1 占用最多：%2。</translation>
    </message>
    <message>
        <source>Of all operators, %1 holds the most memory: %2.</source>
        <translation>在所有算子中，%1 占用最多：%2。</translation>
    </message>
    <message>
        <source>%1 leaks %2 a step.</source>
        <translation>%1 每步泄漏 %2。</translation>
    </message>
    <message>
        <source>The snapshot was recorded at another time than the trace beside it.</source>
        <translation>该快照与旁边的 Trace 不是同时记录的。</translation>
    </message>
    <message>
        <source>A trace does not record free gaps or the driver&apos;s free memory; a memory snapshot does.</source>
        <translation>Trace 不记录空隙和驱动的剩余内存；内存快照会记录。</translation>
    </message>
    <message>
        <source>Of the %1 unused, private pools held %2, and the largest gap outside them was %3.</source>
        <translation>在未使用的 %1 中，私有内存池占 %2，池外的最大空隙为 %3。</translation>
    </message>
    <message>
        <source>Of the %1 unused, the largest gap was %2.</source>
        <translation>在未使用的 %1 中，最大空隙为 %2。</translation>
    </message>
    <message>
        <source>The driver had %1 left.</source>
        <translation>驱动还剩 %1。</translation>
    </message>
    <message>
        <source>The request alone is more than this process can get, so freeing memory will not help. Check the tensor&apos;s shape, or compute it in pieces.</source>
        <translation>仅此一个请求就超过了该进程能获得的内存，释放内存也无济于事。请检查张量的形状，或分块计算。</translation>
    </message>
    <message>
        <source>Most memory holds the model and its optimizer, so a smaller batch gains little. Shard them with FSDP or ZeRO, or use lower precision.</source>
        <translation>大部分内存属于模型本身，减小批大小收效甚微。请用 FSDP 或 ZeRO 对模型及其优化器分片，或使用更低精度的数据类型。</translation>
    </message>
    <message>
        <source>The driver had enough free memory, so look for a limit such as set_per_process_memory_fraction(), or another process on the device.</source>
        <translation>仅驱动的剩余内存就已足够，请检查是否有 set_per_process_memory_fraction() 之类的限制，或设备上是否有其他进程。</translation>
    </message>
    <message>
        <source>A free gap was large enough, but a request can only use gaps of its own stream, and within max_split_size_mb. Allocate on fewer streams, or remove that setting.</source>
        <translation>有足够大的空隙，但请求只能使用同一流上且不超过 max_split_size_mb 的空隙。请在更少的流上分配，或去掉该设置。</translation>
    </message>
    <message>
        <source>Expandable segments are on already.</source>
        <translation>可扩展段已经开启。</translation>
    </message>
    <message>
        <source>Set %1=expandable_segments:True, or use fewer different sizes.</source>
        <translation>请设置 %1=expandable_segments:True，或减少不同大小的种类。</translation>
    </message>
    <message>
        <source>A request for %1 on %2 failed, because memory was exhausted.</source>
        <translation>%2 上 %1 的请求失败，因为内存已耗尽。</translation>
    </message>
    <message>
        <source>A request for %1 on %2 failed, because private pools held the unused memory.</source>
        <translation>%2 上 %1 的请求失败，因为未使用的内存被私有内存池占用。</translation>
    </message>
    <message>
        <source>A request for %1 on %2 failed, because of fragmentation.</source>
        <translation>%2 上 %1 的请求因内存碎片而失败。</translation>
    </message>
    <message>
        <source>Let CUDA graphs share one pool, as in torch.cuda.graph(g, pool=...), or delete the graphs and pools that are no longer needed.</source>
        <translation>请让 CUDA 图共用一个内存池，例如 torch.cuda.graph(g, pool=...)，或删除不再需要的图和内存池。</translation>
    </message>
    <message>
        <source>%1 of it has no stack, mostly because it was allocated before the recording began.</source>
        <translation>其中 %1 没有调用栈，多半是因为它早于记录。</translation>
    </message>
    <message>
        <source>%1 of it is %2.</source>
        <translation>其中 %1 是%2。</translation>
    </message>
    <message>
        <source>At the end, %1 has %2 in use.</source>
        <translation>结束时，%1 使用了 %2。</translation>
    </message>
    <message>
        <source>The peak on %1 is %2.</source>
        <translation>%1 上的峰值为 %2。</translation>
    </message>
    <message>
        <source>The allocator holds %1.</source>
        <translation>分配器持有 %1。</translation>
    </message>
    <message>
        <source>The allocator held up to %1.</source>
        <translation>分配器最多持有 %1。</translation>
    </message>
    <message>
        <source>This snapshot has no history. %1</source>
        <translation>此快照没有历史记录。%1</translation>
    </message>
    <message>
        <source>Only a memory snapshot has the stack of each allocation. %1</source>
        <translation>只有内存快照才有每次分配的调用栈。%1</translation>
    </message>
    <message>
        <source>%1 takes an entry from -1 to %2, or &quot;end&quot;.</source>
        <translation>%1 的条目可取 -1 到 %2，或“end”。</translation>
    </message>
    <message>
        <source>This snapshot has no times. Name an entry instead, as in entry=100.</source>
        <translation>此快照没有时间。请改为指定条目，例如 entry=100。</translation>
    </message>
    <message>
        <source>This profile has no memory snapshot. %1</source>
        <translation>此性能数据没有内存快照。%1</translation>
    </message>
    <message>
        <source>This snapshot is empty: its process had taken no memory from a device.</source>
        <translation>此快照为空：其进程尚未从设备申请内存。</translation>
    </message>
    <message>
        <source>Call torch.cuda.memory._record_memory_history() before the model is built, and torch.cuda.memory._dump_snapshot(&quot;snapshot.pickle&quot;) afterwards.</source>
        <translation>请在构建模型之前调用 torch.cuda.memory._record_memory_history()，之后调用 torch.cuda.memory._dump_snapshot(&quot;snapshot.pickle&quot;)。</translation>
    </message>
    <message>
        <source>This snapshot marks no steps. Recent versions of PyTorch record the end of each optimizer.step().</source>
        <translation>此快照没有标记迭代步。较新版本的 PyTorch 会记录每次 optimizer.step() 的结束。</translation>
    </message>
    <message>
        <source>%1 takes one whole number.</source>
        <translation>%1 需要一个整数。</translation>
    </message>
    <message>
        <source>Where a snapshot has no history, this is its final state, and the peak may be higher.</source>
        <translation>快照没有历史记录时，这是其最终状态，峰值可能更高。</translation>
    </message>
    <message>
        <source>A snapshot names no modules. Group by source, function or category.</source>
        <translation>快照不含模块名称。请按 source、function 或 category 分组。</translation>
    </message>
    <message>
        <source>At least three steps are needed to detect a leak.</source>
        <translation>需要三个迭代步才能判断泄漏。</translation>
    </message>
    <message>
        <source>There are so many failures that the earlier ones are judged by totals, without gaps or pools.</source>
        <translation>失败次数太多，较早的失败仅按总量判断，不考虑空隙和内存池。</translation>
    </message>
    <message>
        <source>Operators are compared only in %1 steps of %2.</source>
        <translation>只在含 %2 的 %1 步中对比算子。</translation>
    </message>
    <message>
        <source>The servers differ in engine or device, so the parts of their layers are compared.</source>
        <translation>两个服务器的引擎或设备不同，因此对比各层的组成部分。</translation>
    </message>
    <message>
        <source>Operators in a graph take no time on the host, so their device time is compared.</source>
        <translation>图中的算子不占用主机时间，因此对比其设备时间。</translation>
    </message>
    <message>
        <source>%1 of rank %2</source>
        <translation>Rank %2 的 %1</translation>
    </message>
    <message>
        <source>Only the peaks are compared. To compare what they consist of, open two snapshots or two traces.</source>
        <translation>仅对比峰值。对比其组成需要两个快照或两个 Trace。</translation>
    </message>
    <message>
        <source>In the baseline: %1</source>
        <translation>在基线中：%1</translation>
    </message>
    <message>
        <source>In the new run: %1</source>
        <translation>在新的运行中：%1</translation>
    </message>
    <message>
        <source>The highest peak was on %1, and is now on %2.</source>
        <translation>最高峰值原先在 %1，现在在 %2。</translation>
    </message>
    <message>
        <source>The allocator held up to %1 before, and up to %2 now.</source>
        <translation>分配器之前最多持有 %1，现在最多持有 %2。</translation>
    </message>
    <message>
        <source>The peak of memory stays at %1.</source>
        <translation>内存峰值保持在 %1。</translation>
    </message>
    <message>
        <source>The peak of memory rises by %1, from %2 to %3.</source>
        <translation>内存峰值上升 %1，从 %2 到 %3。</translation>
    </message>
    <message>
        <source>The peak of memory falls by %1, from %2 to %3.</source>
        <translation>内存峰值下降 %1，从 %2 到 %3。</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>Only one of the snapshots has a history, so the peak of the other is not known.</source>
        <translation>只有一个快照有历史记录，因此另一个的峰值未知。</translation>
    </message>
    <message>
        <source>1 token</source>
        <translation>1 个 token</translation>
    </message>
    <message>
        <source>%1 tokens</source>
        <translation>%1 个 token</translation>
    </message>
    <message>
        <source>The runs have no batch size in common in steps of the kind: %1.</source>
        <translation>两次运行在以下类别的步中没有相同的批大小：%1。</translation>
    </message>
    <message>
        <source>Record both under the same load.</source>
        <translation>请在相同负载下记录两者。</translation>
    </message>
    <message>
        <source>the mean %1 step of %2</source>
        <translation>含 %2 的 %1 步的平均值</translation>
    </message>
    <message>
        <source>the median %1 step of %2</source>
        <translation>含 %2 的 %1 步的中位数</translation>
    </message>
    <message>
        <source>the mean time of %1 steps for %2</source>
        <translation>%1 步处理 %2 的平均时间</translation>
    </message>
    <message>
        <source>the median time of %1 steps for %2</source>
        <translation>%1 步处理 %2 的中位时间</translation>
    </message>
    <message>
        <source>In those steps, a token costs %1 in the base, and %2 in the new run.</source>
        <translation>其中每个 token 在基线中耗时 %1，在新运行中耗时 %2。</translation>
    </message>
    <message>
        <source>No layers were found: no sequence of kernels repeats as a model&apos;s layers do.</source>
        <translation>未找到层：没有哪一组核函数像模型的层那样重复。</translation>
    </message>
    <message>
        <source>The model&apos;s repeated block: each layer&apos;s device time, and its parts</source>
        <translation>模型中重复的块：各层的设备时间及其组成部分</translation>
    </message>
    <message>
        <source>These steps do not record their context length. vLLM adds it with detailed_trace_annotation, and SGLang and ATOM with their detailed annotations.</source>
        <translation>这些迭代步没有给出上下文长度。vLLM 用 detailed_trace_annotation 记录它，SGLang 和 ATOM 用各自的详细标注记录它。</translation>
    </message>
    <message>
        <source>The time between tokens needs two steps in a row, of which the second decodes.</source>
        <translation>token 间隔需要连续两步，且第二步在解码。</translation>
    </message>
    <message>
        <source>What a token costs an LLM server, in prefill, decode and mixed steps</source>
        <translation>LLM 服务器在预填充、解码和混合步中每个 token 的开销</translation>
    </message>
    <message>
        <source>Tokens</source>
        <translation>Token 数</translation>
    </message>
    <message>
        <source>For a server, the number of tokens at which both runs are compared.</source>
        <translation>对于推理服务，两次运行在此 token 数下对比。</translation>
    </message>
    <message>
        <source>Base per token</source>
        <translation>基线每 token</translation>
    </message>
    <message>
        <source>New per token</source>
        <translation>新运行每 token</translation>
    </message>
    <message>
        <source>Call</source>
        <translation>调用</translation>
    </message>
    <message>
        <source>The collective, send or receive.</source>
        <translation>集合通信、发送或接收。</translation>
    </message>
    <message>
        <source>The innermost frame of the job&apos;s own code.</source>
        <translation>作业自身代码中最内层的栈帧。</translation>
    </message>
    <message>
        <source>The name of the process group.</source>
        <translation>进程组的名称。</translation>
    </message>
    <message>
        <source>Purpose</source>
        <translation>用途</translation>
    </message>
    <message>
        <source>The job&apos;s own description of the group.</source>
        <translation>作业对该通信组的称呼。</translation>
    </message>
    <message>
        <source>No.</source>
        <translation>序号</translation>
    </message>
    <message>
        <source>The call&apos;s number among the group&apos;s collectives, or among one rank&apos;s sends and receives in it.</source>
        <translation>该调用在通信组的集合通信中的序号，或在一个 Rank 的发送与接收中的序号。</translation>
    </message>
    <message>
        <source>Input types</source>
        <translation>输入类型</translation>
    </message>
    <message>
        <source>The verdict on the whole job.</source>
        <translation>对整个作业的结论。</translation>
    </message>
    <message>
        <source>Culprit</source>
        <translation>责任方</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Why a culprit has not reached the call that the others wait in.</source>
        <translation>责任方为何没有到达其他 Rank 正在等待的调用。</translation>
    </message>
    <message>
        <source>Waits for</source>
        <translation>等待对象</translation>
    </message>
    <message>
        <source>Last call</source>
        <translation>最后一次调用</translation>
    </message>
    <message>
        <source>The last call that the host made. The host runs ahead, so the rank need not be stuck there.</source>
        <translation>主机发起的最后一次调用。主机会提前执行，因此该 Rank 不一定卡在这里。</translation>
    </message>
    <message>
        <source>Line of the last call</source>
        <translation>最后一次调用的代码行</translation>
    </message>
    <message>
        <source>The number of calls that the dump still holds.</source>
        <translation>转储中仍保留的调用数。</translation>
    </message>
    <message>
        <source>Unfinished</source>
        <translation>未完成</translation>
    </message>
    <message>
        <source>Calls that have not finished.</source>
        <translation>尚未完成的调用。</translation>
    </message>
    <message>
        <source>Standing</source>
        <translation>所处位置</translation>
    </message>
    <message>
        <source>A number that is shared by all ranks that are at the same place.</source>
        <translation>处于同一位置的 Rank 共用此编号。</translation>
    </message>
    <message>
        <source>Culprits</source>
        <translation>责任方</translation>
    </message>
    <message>
        <source>What to do</source>
        <translation>处理建议</translation>
    </message>
    <message>
        <source>What the dumps lack</source>
        <translation>转储缺少的内容</translation>
    </message>
    <message>
        <source>Flight Recorder format</source>
        <translation>Flight Recorder 格式</translation>
    </message>
    <message>
        <source>Without a dump</source>
        <translation>没有转储</translation>
    </message>
    <message>
        <source>Ranks in all</source>
        <translation>Rank 总数</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Whether the call is unfinished.</source>
        <translation>该调用是否尚未完成。</translation>
    </message>
    <message>
        <source>Distance</source>
        <translation>距离</translation>
    </message>
    <message>
        <source>How many links of waiting lie between these ranks and a culprit.</source>
        <translation>这些 Rank 与责任方之间隔着的等待数。</translation>
    </message>
    <message>
        <source>Counterpart</source>
        <translation>对照方</translation>
    </message>
    <message>
        <source>The standing (group of ranks) to compare this one with.</source>
        <translation>应与之对照的位置（一组 Rank）。</translation>
    </message>
    <message>
        <source>Awaited standing</source>
        <translation>所等待的位置</translation>
    </message>
    <message>
        <source>File and line</source>
        <translation>文件与行</translation>
    </message>
    <message>
        <source>The frame&apos;s depth in the stack. The innermost is 0.</source>
        <translation>栈帧在调用栈中的深度，最内层为 0。</translation>
    </message>
    <message>
        <source>Own code</source>
        <translation>自身代码</translation>
    </message>
    <message>
        <source>Position</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>A collective&apos;s number. Sends and receives count from the rank&apos;s oldest open one.</source>
        <translation>集合通信的序号。发送与接收从该 Rank 最早未完成的一次算起。</translation>
    </message>
    <message>
        <source>One of ended, open, differs, not_called and no_dump.</source>
        <translation>ended、open、differs、not_called 或 no_dump 之一。</translation>
    </message>
    <message>
        <source>Send or receive</source>
        <translation>发送或接收</translation>
    </message>
    <message>
        <source>Id</source>
        <translation>编号</translation>
    </message>
    <message>
        <source>A number that tells groups of the same name apart.</source>
        <translation>用于区分同名的通信组。</translation>
    </message>
    <message>
        <source>Members recorded</source>
        <translation>已记录成员</translation>
    </message>
    <message>
        <source>Whether the dumps list the members. If not, the members are the ranks that made calls in the group.</source>
        <translation>转储是否列出了成员。若未列出，则成员即为在该通信组中有调用的 Rank。</translation>
    </message>
    <message>
        <source>Record</source>
        <translation>记录</translation>
    </message>
    <message>
        <source>The call&apos;s number within its rank, from 0.</source>
        <translation>该调用在其 Rank 内的序号，从 0 起。</translation>
    </message>
    <message>
        <source>Operation</source>
        <translation>操作</translation>
    </message>
    <message>
        <source>The call&apos;s name, without the backend and the peers.</source>
        <translation>调用的名称，不含后端和对端。</translation>
    </message>
    <message>
        <source>One of ended, scheduled, started and timed_out.</source>
        <translation>ended、scheduled、started 或 timed_out 之一。</translation>
    </message>
    <message>
        <source>Called late by</source>
        <translation>调用延后</translation>
    </message>
    <message>
        <source>How much later than the first rank it made the call. This relies on the hosts&apos; clocks agreeing.</source>
        <translation>它比最早的 Rank 晚多久发起调用，以各主机时钟一致为前提。</translation>
    </message>
    <message>
        <source>Output shapes</source>
        <translation>输出形状</translation>
    </message>
    <message>
        <source>Output types</source>
        <translation>输出类型</translation>
    </message>
    <message>
        <source>Last enqueued</source>
        <translation>最后入队</translation>
    </message>
    <message>
        <source>The recorder&apos;s own counter. It counts sends and receives too, and may lag.</source>
        <translation>记录器自己的计数。它也计入发送与接收，且可能滞后。</translation>
    </message>
    <message>
        <source>Last started</source>
        <translation>最后开始</translation>
    </message>
    <message>
        <source>Last completed</source>
        <translation>最后完成</translation>
    </message>
    <message>
        <source>How many collectives it called last. This relies on the hosts&apos; clocks agreeing.</source>
        <translation>它晚于其他所有 Rank 调用的集合通信数，以各主机时钟一致为前提。</translation>
    </message>
    <message>
        <source>The device time of this part of the layer.</source>
        <translation>层中这一部分的设备时间。</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>层</translation>
    </message>
    <message>
        <source>The layer&apos;s number, from 0. The row without a number holds all other device work.</source>
        <translation>层的编号，从 0 起。没有编号的一行是其余所有设备任务。</translation>
    </message>
    <message>
        <source>The time of its kernels and copies, over all steps.</source>
        <translation>它的核函数和拷贝在所有迭代步中的耗时。</translation>
    </message>
    <message>
        <source>In a step</source>
        <translation>每步</translation>
    </message>
    <message>
        <source>Its device time in an average step.</source>
        <translation>它在平均一步中的设备耗时。</translation>
    </message>
    <message>
        <source>The share of all device time.</source>
        <translation>占全部设备时间的比例。</translation>
    </message>
    <message>
        <source>The layer&apos;s module, if the trace records modules.</source>
        <translation>该层的模块（若 Trace 记录了模块）。</translation>
    </message>
    <message>
        <source>Layers with the same letter do the same work.</source>
        <translation>字母相同的层做同样的工作。</translation>
    </message>
    <message>
        <source>Odd</source>
        <translation>异常</translation>
    </message>
    <message>
        <source>Whether its time or its kernels differ from those of the other layers.</source>
        <translation>它的耗时或核函数是否与其他层不同。</translation>
    </message>
    <message>
        <source>The part that computes gradients.</source>
        <translation>计算梯度的部分。</translation>
    </message>
    <message>
        <source>Attention</source>
        <translation>注意力</translation>
    </message>
    <message>
        <source>Projections</source>
        <translation>投影</translation>
    </message>
    <message>
        <source>MLP</source>
        <translation>MLP</translation>
    </message>
    <message>
        <source>Experts</source>
        <translation>专家</translation>
    </message>
    <message>
        <source>Convolutions</source>
        <translation>卷积</translation>
    </message>
    <message>
        <source>Norms</source>
        <translation>归一化</translation>
    </message>
    <message>
        <source>Idle time before its kernels, which is not part of its device time. A warm-up step is counted like the other steps.</source>
        <translation>它的各核函数之前的空闲时间，不计入其设备耗时。预热步按其他迭代步的水平计。</translation>
    </message>
    <message>
        <source>The number of steps that run the layers.</source>
        <translation>运行了这些层的迭代步数。</translation>
    </message>
    <message>
        <source>The id of its first kernel.</source>
        <translation>它的第一个核函数的标识。</translation>
    </message>
    <message>
        <source>The number for one layer in one step.</source>
        <translation>一层在一步中的次数。</translation>
    </message>
    <message>
        <source>The time for one layer in one step. Unusual layers are left out.</source>
        <translation>一层在一步中的耗时，不含异常的层。</translation>
    </message>
    <message>
        <source>The share of the layer&apos;s time, including its idle gaps.</source>
        <translation>占该层（含空隙）的比例。</translation>
    </message>
    <message>
        <source>The id of one of its runs.</source>
        <translation>它的某一次执行的标识。</translation>
    </message>
    <message>
        <source>Entry</source>
        <translation>条目</translation>
    </message>
    <message>
        <source>The place in a snapshot&apos;s history, from 0. The start is -1.</source>
        <translation>在快照历史中的位置，从 0 起。起点为 -1。</translation>
    </message>
    <message>
        <source>Active</source>
        <translation>活跃</translation>
    </message>
    <message>
        <source>Memory that is allocated, or freed but still in use on another stream.</source>
        <translation>已分配，或已释放但仍被其他流使用。</translation>
    </message>
    <message>
        <source>Unused</source>
        <translation>未使用</translation>
    </message>
    <message>
        <source>Unused memory that the allocator keeps for later requests.</source>
        <translation>分配器为以后的请求保留的内存。</translation>
    </message>
    <message>
        <source>Largest gap</source>
        <translation>最大空隙</translation>
    </message>
    <message>
        <source>Source line</source>
        <translation>源代码行</translation>
    </message>
    <message>
        <source>The innermost Python frame outside installed packages.</source>
        <translation>已安装的包之外最内层的 Python 栈帧。</translation>
    </message>
    <message>
        <source>What the memory is for, as guessed from its stack.</source>
        <translation>根据调用栈推测的内存用途。</translation>
    </message>
    <message>
        <source>First entry</source>
        <translation>第一个条目</translation>
    </message>
    <message>
        <source>Last entry</source>
        <translation>最后一个条目</translation>
    </message>
    <message>
        <source>Allocation</source>
        <translation>分配</translation>
    </message>
    <message>
        <source>The id of the row&apos;s largest block.</source>
        <translation>标识该行最大的块。</translation>
    </message>
    <message>
        <source>A snapshot&apos;s source line, or a trace&apos;s operator.</source>
        <translation>快照的源代码行，或 Trace 的算子。</translation>
    </message>
    <message>
        <source>The growth from the end of the first step to the end of the last. It grows in every step.</source>
        <translation>从第一步结束到最后一步结束。它每一步都在增长。</translation>
    </message>
    <message>
        <source>The mean growth.</source>
        <translation>平均增长量。</translation>
    </message>
    <message>
        <source>What it holds after the last step.</source>
        <translation>最后一步之后它占用的内存。</translation>
    </message>
    <message>
        <source>exhausted: all free memory together was too little. private_pools: it was enough only with that of private pools. Otherwise fragmentation.</source>
        <translation>exhausted：全部空闲内存加起来也不够。private_pools：算上私有内存池的空闲内存才够。其余情况为 fragmentation。</translation>
    </message>
    <message>
        <source>Unused in private pools</source>
        <translation>私有内存池中未使用</translation>
    </message>
    <message>
        <source>The largest free gap outside private pools.</source>
        <translation>私有内存池之外最大的空隙。</translation>
    </message>
    <message>
        <source>Driver&apos;s free memory</source>
        <translation>驱动的空闲内存</translation>
    </message>
    <message>
        <source>The verdict on a failed request, or peak if none failed.</source>
        <translation>失败请求的结论，否则为 peak。</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Remedy</source>
        <translation>优化建议</translation>
    </message>
    <message>
        <source>The size of the failed request, or of the peak.</source>
        <translation>请求的大小，或峰值的大小。</translation>
    </message>
    <message>
        <source>Failed requests</source>
        <translation>失败的请求</translation>
    </message>
    <message>
        <source>Segments</source>
        <translation>内存段</translation>
    </message>
    <message>
        <source>Fragmentation</source>
        <translation>碎片率</translation>
    </message>
    <message>
        <source>The share of unused memory that lies outside the largest free gap. It is high in healthy runs too.</source>
        <translation>未使用的内存中位于最大空隙之外的比例。健康的运行中它也很高。</translation>
    </message>
    <message>
        <source>Releasable</source>
        <translation>可归还</translation>
    </message>
    <message>
        <source>Wholly unused segments, which empty_cache() gives back.</source>
        <translation>完全未使用的段，empty_cache() 会将其归还。</translation>
    </message>
    <message>
        <source>In private pools</source>
        <translation>私有内存池中</translation>
    </message>
    <message>
        <source>The number of blocks in use and of gaps between them.</source>
        <translation>使用中的块及其间空隙的数量。</translation>
    </message>
    <message>
        <source>Private pool</source>
        <translation>私有内存池</translation>
    </message>
    <message>
        <source>Expandable</source>
        <translation>可扩展</translation>
    </message>
    <message>
        <source>Frame</source>
        <translation>栈帧</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>It is user, library, operator or native.</source>
        <translation>取值为 user、library、operator 或 native。</translation>
    </message>
    <message>
        <source>Blocks before</source>
        <translation>之前的块数</translation>
    </message>
    <message>
        <source>Blocks now</source>
        <translation>现在的块数</translation>
    </message>
    <message>
        <source>It is larger, smaller, new, gone or same.</source>
        <translation>取值为 larger、smaller、new、gone 或 same。</translation>
    </message>
    <message>
        <source>The median of these steps.</source>
        <translation>这些迭代步的中位数。</translation>
    </message>
    <message>
        <source>On the device, from the last kernel of one model call to the first of the next: sampling, scheduling and preparing the input.</source>
        <translation>在设备上，从一次模型调用的最后一个核函数到下一次调用的第一个核函数：采样、调度和准备输入。</translation>
    </message>
    <message>
        <source>The share of the time of all steps.</source>
        <translation>占所有迭代步的时间的比例。</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>请求数</translation>
    </message>
    <message>
        <source>Per token</source>
        <translation>每 token</translation>
    </message>
    <message>
        <source>Tokens/s</source>
        <translation>Token/秒</translation>
    </message>
    <message>
        <source>Idle between</source>
        <translation>其间空闲</translation>
    </message>
    <message>
        <source>The part of the time between model calls in which the device runs nothing.</source>
        <translation>两次模型调用之间，设备没有运行任何任务的时间。</translation>
    </message>
    <message>
        <source>In graphs</source>
        <translation>使用图</translation>
    </message>
    <message>
        <source>The share of steps that launch a graph.</source>
        <translation>下发了图的迭代步所占的比例。</translation>
    </message>
    <message>
        <source>Padding</source>
        <translation>填充</translation>
    </message>
    <message>
        <source>The share of the tokens run by graphs that were only padding.</source>
        <translation>图所处理的 token 中仅用于填充的比例。</translation>
    </message>
    <message>
        <source>The bytes moved by matrix multiplications and attention, divided by their time. Only calls with known shapes count.</source>
        <translation>矩阵乘和注意力的访存字节数除以其耗时。仅计入形状已知的调用。</translation>
    </message>
    <message>
        <source>Peak bandwidth</source>
        <translation>峰值带宽</translation>
    </message>
    <message>
        <source>The peak bandwidth of the device&apos;s memory.</source>
        <translation>设备内存的峰值带宽。</translation>
    </message>
    <message>
        <source>Covers</source>
        <translation>涵盖</translation>
    </message>
    <message>
        <source>The share of the device time for which the bandwidth is known.</source>
        <translation>该带宽所涵盖的设备时间比例。</translation>
    </message>
    <message>
        <source>The tokens in a step, or the context of a mean request.</source>
        <translation>一步中的 token 数，或平均每个请求的上下文长度。</translation>
    </message>
    <message>
        <source>Example</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>A step with the median time.</source>
        <translation>耗时为中位数的一步。</translation>
    </message>
    <message>
        <source>Percentile</source>
        <translation>百分位</translation>
    </message>
    <message>
        <source>The percentile, among all decoded tokens.</source>
        <translation>在所有解码出的 token 中的百分位。</translation>
    </message>
    <message>
        <source>Time between tokens</source>
        <translation>token 间隔</translation>
    </message>
    <message>
        <source>The time between one token of a request and its next.</source>
        <translation>同一请求相邻两个 token 之间的时间。</translation>
    </message>
    <message>
        <source>An example of a step that ends such a wait.</source>
        <translation>结束这样一次等待的步。</translation>
    </message>
    <message>
        <source>Prompt tokens</source>
        <translation>提示词 token 数</translation>
    </message>
    <message>
        <source>Context</source>
        <translation>上下文</translation>
    </message>
    <message>
        <source>The cached and new tokens of an average request.</source>
        <translation>平均每个请求已缓存的和新的 token 数。</translation>
    </message>
    <message>
        <source>The time since the previous token, for requests that were already decoding.</source>
        <translation>已在解码的请求距上一个 token 的时间。</translation>
    </message>
    <message>
        <source>Graph launches</source>
        <translation>图下发</translation>
    </message>
    <message>
        <source>Padded to</source>
        <translation>填充到</translation>
    </message>
    <message>
        <source>The number of tokens that its graph was captured for.</source>
        <translation>它的图在捕获时对应的 token 数。</translation>
    </message>
    <message>
        <source>The number of requests that a server worked on in the step.</source>
        <translation>服务器在该步中处理的请求数。</translation>
    </message>
    <message>
        <source>The tokens that went through the model: those of prompts, and one or more for each decoding request.</source>
        <translation>经过模型的 token：提示词的 token，以及每个解码请求的一个或多个。</translation>
    </message>
    <message>
        <source>The tokens divided by the step time.</source>
        <translation>token 数除以单步耗时。</translation>
    </message>
    <message>
        <source>Serving (%)</source>
        <translation>推理服务（%）</translation>
    </message>
    <message>
        <source>Report a finding if a server loses more than this share of its time to missing graphs, padding or stalls.</source>
        <translation>服务器因未使用图、填充或阻塞而损失的时间比例超过此值时，列入诊断结果。</translation>
    </message>
    <message>
        <source>Graph capture</source>
        <translation>图捕获</translation>
    </message>
    <message>
        <source>The trace that recorded how this run&apos;s graphs were captured, or a folder of such traces. Default: the folder capture_traces beside the trace.</source>
        <translation>此运行的图的捕获 Trace，或存放它们的文件夹。默认是 Trace 旁边的 capture_traces 文件夹。</translation>
    </message>
    <message>
        <source>the members of group &quot;%1&quot; are not a list of ranks below %2.</source>
        <translation>通信组“%1”的成员不是小于 %2 的 Rank 列表。</translation>
    </message>
    <message>
        <source>it lacks &quot;version&quot; or &quot;pg_config&quot;.</source>
        <translation>它缺少“version”或“pg_config”。</translation>
    </message>
    <message>
        <source>its &quot;entries&quot; are not a list.</source>
        <translation>其“entries”不是列表。</translation>
    </message>
    <message>
        <source>Communication library</source>
        <translation>通信库</translation>
    </message>
    <message>
        <source>%1 is not a valid Flight Recorder dump: %2</source>
        <translation>%1 不是完好的 Flight Recorder 转储：%2</translation>
    </message>
    <message>
        <source>Flight Recorder dumps</source>
        <translation>Flight Recorder 转储</translation>
    </message>
    <message>
        <source>%1. The file names contain no rank, so the ranks are numbered in the order of the names.</source>
        <translation>%1。文件名中都没有 Rank，因此按名称顺序编号。</translation>
    </message>
    <message>
        <source>%1: its rank has another dump, so this one was left out. It is probably from another attempt.</source>
        <translation>%1：该 Rank 另有一份转储，因此略去这一份。它很可能来自另一次运行。</translation>
    </message>
    <message>
        <source>PyTorch&apos;s Flight Recorder dumps</source>
        <translation>PyTorch 的 Flight Recorder 转储</translation>
    </message>
    <message>
        <source>its lists of sizes are far longer than any job&apos;s.</source>
        <translation>其尺寸列表远长于任何作业应有的长度。</translation>
    </message>
    <message>
        <source>it lists the same entry several times.</source>
        <translation>它多次列出同一条目。</translation>
    </message>
    <message>
        <source>entry %1 has no usable %2.</source>
        <translation>条目 %1 没有可用的 %2。</translation>
    </message>
    <message>
        <source>%1, entry %2</source>
        <translation>%1，条目 %2</translation>
    </message>
    <message>
        <source>this pickle is not a memory snapshot, since it has no list &quot;segments&quot;.</source>
        <translation>此 pickle 没有列表“segments”，因此不是内存快照。</translation>
    </message>
    <message>
        <source>entries and blocks</source>
        <translation>条目和块</translation>
    </message>
    <message>
        <source>%1, segment %2: &quot;%3&quot; is missing or out of range.</source>
        <translation>%1，段 %2：“%3”缺失或超出范围。</translation>
    </message>
    <message>
        <source>&quot;device_traces&quot; is not a list.</source>
        <translation>“device_traces”不是列表。</translation>
    </message>
    <message>
        <source>%1, device %2</source>
        <translation>%1，设备 %2</translation>
    </message>
    <message>
        <source>Not set</source>
        <translation>未设置</translation>
    </message>
    <message>
        <source>No limit</source>
        <translation>无限制</translation>
    </message>
    <message>
        <source>the sizes on %1 add up to more than any job allocates.</source>
        <translation>%1 上的大小之和超过了任何作业可能的分配量。</translation>
    </message>
    <message>
        <source>devices</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Memory snapshot</source>
        <translation>内存快照</translation>
    </message>
    <message>
        <source>PyTorch&apos;s memory snapshots</source>
        <translation>PyTorch 的内存快照</translation>
    </message>
    <message>
        <source>%1, byte 0: this is not a pickle of protocol 2 to 5.</source>
        <translation>%1，字节 0：这不是协议 2 到 5 的 pickle。</translation>
    </message>
    <message>
        <source>%1 holds no capture of a graph</source>
        <translation>%1 不含图的捕获记录</translation>
    </message>
    <message>
        <source>the capture never launches %1</source>
        <translation>捕获记录从未下发 %1</translation>
    </message>
    <message>
        <source>the launch ran %1 kernels, but the capture has %2</source>
        <translation>该次下发运行了 %1 个核函数，但捕获记录中有 %2 个</translation>
    </message>
    <message>
        <source>%1 ran %2 times, but the capture has it %3 times</source>
        <translation>%1 运行了 %2 次，但捕获记录中有 %3 次</translation>
    </message>
    <message>
        <source>%1 ran where the capture has %2</source>
        <translation>在捕获记录为 %2 的位置运行了 %1</translation>
    </message>
    <message>
        <source>replayed calls</source>
        <translation>重放的调用</translation>
    </message>
    <message>
        <source>no captured graph holds its %1 tokens</source>
        <translation>没有哪个已捕获的图能容纳它的 %1 个 token</translation>
    </message>
    <message>
        <source>no graph was captured before it</source>
        <translation>在它之前没有捕获过图</translation>
    </message>
    <message>
        <source>%1 different graphs fit it equally well</source>
        <translation>有 %1 个不同的图同样匹配</translation>
    </message>
    <message>
        <source>its kernels ran on several streams, and neither names in the capture nor graph node ids tell their order</source>
        <translation>它的核函数在多个流上运行，而捕获记录中的名称和图节点 ID 都无法给出其顺序</translation>
    </message>
    <message>
        <source>%1, the launch at %2: %3</source>
        <translation>%1，位于 %2 的下发：%3</translation>
    </message>
    <message>
        <source>the pickle refers to a value that it has not stored.</source>
        <translation>该 pickle 引用了一个未存储的值。</translation>
    </message>
    <message>
        <source>a list or dict of the pickle contains itself, or is changed after its use.</source>
        <translation>该 pickle 中的列表或字典包含其自身，或在使用后被修改。</translation>
    </message>
    <message>
        <source>the pickle is nested more than %1 levels deep.</source>
        <translation>该 pickle 的嵌套超过 %1 层。</translation>
    </message>
    <message>
        <source>the pickle repeats its own parts so often that it would be hundreds of times its size.</source>
        <translation>该 pickle 反复引用自身的各部分，展开后会是其大小的数百倍。</translation>
    </message>
    <message>
        <source>the pickle is damaged: an instruction does not fit the values before it.</source>
        <translation>该 pickle 已损坏：某条指令与其前面的值不符。</translation>
    </message>
    <message>
        <source>this is not a pickle of protocol 2 to 5.</source>
        <translation>这不是协议 2 至 5 的 pickle。</translation>
    </message>
    <message>
        <source>the pickle is damaged: it announces a text of more than %1.</source>
        <translation>该 pickle 已损坏：它声明了一段超过 %1 的文本。</translation>
    </message>
    <message>
        <source>the pickle asks for the Python class or function %1. That could run any code, so Oplens reads only pickles of plain data.</source>
        <translation>该 pickle 要求 Python 类或函数 %1。这可能运行任意代码，因此 Oplens 只读取纯数据的 pickle。</translation>
    </message>
    <message>
        <source>the pickle has the instruction 0x%1, which builds no plain data. The file is damaged, or it would run code.</source>
        <translation>该 pickle 含有指令 0x%1，它不构建纯数据。文件已损坏，或者它会运行代码。</translation>
    </message>
    <message>
        <source>the pickle ends too early. The file is cut off, or a length in it is wrong.</source>
        <translation>该 pickle 过早结束。文件被截断，或其中某个长度有误。</translation>
    </message>
    <message>
        <source>%1, at byte %2: %3</source>
        <translation>%1，字节 %2：%3</translation>
    </message>
    <message>
        <source>no answer. Such a process is on another machine, has ended or is stopped, or native code holds Python&apos;s lock.</source>
        <translation>没有应答。这样的进程位于另一台机器上、已结束或已暂停，或者原生代码持有 Python 的锁。</translation>
    </message>
    <message>
        <source>the job was started with the agent of an earlier release, which takes no dumps.</source>
        <translation>该作业是用较早版本的代理启动的，它不支持转储。</translation>
    </message>
    <message>
        <source>this PyTorch has no flight recorder for the job&apos;s backend.</source>
        <translation>此 PyTorch 没有适用于该作业后端的 Flight Recorder。</translation>
    </message>
    <message>
        <source>the flight recorder is off. Start the job with TORCH_FR_BUFFER_SIZE=2000.</source>
        <translation>Flight Recorder 已关闭。请用 TORCH_FR_BUFFER_SIZE=2000 启动作业。</translation>
    </message>
    <message>
        <source>the flight recorder holds no calls. If the job has made some, start it with TORCH_FR_BUFFER_SIZE=2000, or in an older PyTorch TORCH_NCCL_TRACE_BUFFER_SIZE=2000.</source>
        <translation>Flight Recorder 中没有调用。如果作业确有调用，请用 TORCH_FR_BUFFER_SIZE=2000 启动它；较早的 PyTorch 请用 TORCH_NCCL_TRACE_BUFFER_SIZE=2000。</translation>
    </message>
    <message>
        <source>no GPU is in use, so there is no memory snapshot.</source>
        <translation>未使用 GPU，因此没有内存快照。</translation>
    </message>
    <message>
        <source>the memory history is off, so the snapshot has only the present state and no source lines. Call torch.cuda.memory._record_memory_history() as the job starts.</source>
        <translation>内存历史未开启，因此快照只有当前状态，没有源代码行。请在作业启动时调用 torch.cuda.memory._record_memory_history()。</translation>
    </message>
    <message>
        <source>a CUDA graph is being captured, which a dump could ruin. Try again.</source>
        <translation>正在捕获 CUDA 图，转储可能破坏它。请重试。</translation>
    </message>
    <message>
        <source>the dump has failed: %1</source>
        <translation>转储失败：%1</translation>
    </message>
    <message>
        <source>it already exists. Name a new folder.</source>
        <translation>它已存在。请指定一个新文件夹。</translation>
    </message>
    <message>
        <source>Graphs were replayed, so their kernels have no operator. Record from before the capture, with --cuda-graph-trace=node.</source>
        <translation>图被重放，因此其核函数没有算子。请从捕获之前开始记录，并使用 --cuda-graph-trace=node。</translation>
    </message>
    <message>
        <source>Graphs were replayed, so their kernels have no operator. Record the capture too, into the folder capture_traces beside this trace: vLLM does it with capture_torch_profiler in its profiler config, and SGLang with --enable-profile-cuda-graph and SGLANG_GRAPH_BATCH_CAPTURE=1. The run setting graph_capture can name another place.</source>
        <translation>图被重放，因此其核函数没有算子。请同时把捕获过程记录到此 Trace 旁边的 capture_traces 文件夹：vLLM 在其性能分析配置中使用 capture_torch_profiler，SGLang 使用 --enable-profile-cuda-graph 和 SGLANG_GRAPH_BATCH_CAPTURE=1。运行设置 graph_capture 可以指定其他位置。</translation>
    </message>
    <message>
        <source>This profile has no steps of an LLM server. vLLM, SGLang and ATOM mark them in PyTorch&apos;s trace, and TensorRT-LLM for Nsight Systems.</source>
        <translation>此性能数据没有 LLM 服务器的迭代步。vLLM、SGLang 和 ATOM 在 PyTorch 的 Trace 中标记它们，TensorRT-LLM 则为 Nsight Systems 标记。</translation>
    </message>
    <message>
        <source>Graph launches do not fit the capture</source>
        <translation>图的下发与捕获记录不匹配</translation>
    </message>
    <message>
        <source>Their kernels are shown without an operator, because any match would be a guess. Their times are right.</source>
        <translation>它们的核函数没有算子，因为那只能靠猜测。它们的时间是正确的。</translation>
    </message>
    <message>
        <source>Decode</source>
        <translation>解码</translation>
    </message>
    <message>
        <source>Prefill</source>
        <translation>预填充</translation>
    </message>
    <message>
        <source>Kind of step</source>
        <translation>迭代步的类别</translation>
    </message>
    <message>
        <source>More</source>
        <translation>增加</translation>
    </message>
    <message>
        <source>Less</source>
        <translation>减少</translation>
    </message>
    <message>
        <source>Memory ran out on %1.</source>
        <translation>%1 内存不足。</translation>
    </message>
    <message>
        <source>Memory ran out on %1 of %2 devices.</source>
        <translation>%2 个设备中有 %1 个内存不足。</translation>
    </message>
    <message>
        <source>The peak is %1 on each device.</source>
        <translation>每个设备的峰值都是 %1。</translation>
    </message>
    <message>
        <source>The highest peak is %1, on %2. The lowest is %3, on %4.</source>
        <translation>最高峰值为 %1，在 %2。最低为 %3，在 %4。</translation>
    </message>
    <message>
        <source>(no source line)</source>
        <translation>（无源代码行）</translation>
    </message>
    <message>
        <source>Hangs</source>
        <translation>挂起</translation>
    </message>
    <message>
        <source>Serving</source>
        <translation>推理服务</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>层</translation>
    </message>
    <message>
        <source>A process from &quot;oplens jobs&quot;</source>
        <translation>“oplens jobs”列出的一个进程</translation>
    </message>
    <message>
        <source>Dumps go to a folder, not to standard output.</source>
        <translation>转储写入文件夹，而不是标准输出。</translation>
    </message>
    <message>
        <source>written; open it with: oplens %1</source>
        <translation>已写入；打开方式：oplens %1</translation>
    </message>
    <message>
        <source>The rules for servers need the trace that this digest was made from.</source>
        <translation>针对服务器的规则需要生成此摘要文件的 Trace。</translation>
    </message>
    <message>
        <source>Look at such a step on the timeline. In a server, the usual causes are garbage collection, a kernel that is compiled for a new shape, and requests that are preempted.</source>
        <translation>请在时间线上查看这样的一步。在服务器中，常见原因是垃圾回收、为新形状编译核函数，以及请求被抢占。</translation>
    </message>
    <message>
        <source>Compare that rank&apos;s layers with those of another. If the same kernels are slower there, check its device&apos;s clocks; if it launches later, give its process a core of its own.</source>
        <translation>请把该 Rank 的各层与其他 Rank 对比。如果相同的核函数在那里更慢，请检查其设备的时钟频率；如果它下发得更晚，请为其进程单独分配一个核心。</translation>
    </message>
    <message>
        <source>In each layer, the experts of some rank run longer than those of the average rank, by %1.</source>
        <translation>在每一层中，总有某个 Rank 的专家比平均 Rank 的运行得更久，共多出 %1。</translation>
    </message>
    <message>
        <source>The other ranks wait for that one. In an average step, the experts take %1 on rank %2, and %3 on rank %4.</source>
        <translation>其他 Rank 都在等待它。在平均的一步中，专家在 Rank %2 上耗时 %1，在 Rank %4 上耗时 %3。</translation>
    </message>
    <message>
        <source>One run has prefill steps and the other mixed ones, so those are not compared.</source>
        <translation>一次运行有预填充步，另一次有混合步，因此不对比这些迭代步。</translation>
    </message>
    <message>
        <source>%1 ends early</source>
        <translation>%1 提前结束</translation>
    </message>
    <message>
        <source>its capture may be %1, which cannot be read</source>
        <translation>它的捕获记录可能是 %1，而该文件无法读取</translation>
    </message>
    <message>
        <source>These dumps cannot rule out a hang</source>
        <translation>这些转储无法排除卡死</translation>
    </message>
    <message>
        <source>Calls have not finished</source>
        <translation>有调用尚未完成</translation>
    </message>
    <message>
        <source>Ranks disagree in a collective</source>
        <translation>各 Rank 在集合通信中不一致</translation>
    </message>
    <message>
        <source>The job hangs</source>
        <translation>作业卡死</translation>
    </message>
    <message>
        <source>A fix saves no time in a step, but keeps the job from hanging.</source>
        <translation>修复不会缩短单步耗时，但能避免作业卡死。</translation>
    </message>
    <message>
        <source>%1 sends %2 in %3, but %4 expects %5 in %6.</source>
        <translation>%1 在 %3 中发送 %2，但 %4 在 %6 中期望收到 %5。</translation>
    </message>
    <message>
        <source>A send and its receive must have the same type and number of elements. Where the shape varies, send it first.</source>
        <translation>发送与对应的接收必须具有相同的类型和元素个数。如果形状会变化，请先发送形状。</translation>
    </message>
    <message>
        <source>If the job is stuck, run oplens stacks, which shows the line that each rank is at.</source>
        <translation>如果作业卡住了，请运行 oplens stacks，它会显示每个 Rank 所在的代码行。</translation>
    </message>
    <message>
        <source>Gloo does not record sends and receives.</source>
        <translation>Gloo 不记录发送和接收。</translation>
    </message>
    <message>
        <source>The collectives of %1 look healthy, but Gloo does not record sends and receives, so a hang in one would not show here.</source>
        <translation>%1 的集合通信看起来正常，但 Gloo 不记录发送和接收，因此卡在其中时这里看不出来。</translation>
    </message>
    <message>
        <source>The ranks also disagreed in %1, but that call and later ones ended.</source>
        <translation>各 Rank 在 %1 中也曾不一致，但该调用及之后的调用已经结束。</translation>
    </message>
    <message>
        <source>The dumps do not tell which calls have started on the device. For that, start the job with TORCH_NCCL_ENABLE_TIMING=1.</source>
        <translation>转储没有说明哪些调用已在设备上开始。如需此信息，请用 TORCH_NCCL_ENABLE_TIMING=1 启动作业。</translation>
    </message>
    <message>
        <source>rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>ranks %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>A request for %1 on %2 failed, although the device had room for it.</source>
        <translation>%2 上 %1 的请求失败，尽管设备仍有足够空间。</translation>
    </message>
    <message>
        <source>A request for %1 on %2 failed, because the device was too full for a new segment.</source>
        <translation>%2 上 %1 的请求失败，因为设备已满，容不下新的段。</translation>
    </message>
    <message>
        <source>The allocator had no unused memory.</source>
        <translation>分配器没有未使用的内存。</translation>
    </message>
    <message>
        <source>For a request of that size, the allocator takes %1 from the driver.</source>
        <translation>对于这种大小的请求，分配器会向驱动申请 %1。</translation>
    </message>
    <message>
        <source>The allocation that reached the peak came from %1.</source>
        <translation>达到峰值的那次分配来自 %1。</translation>
    </message>
    <message>
        <source>Elsewhere in the job, memory ran out on %1.</source>
        <translation>在作业的其他位置，%1 内存耗尽。</translation>
    </message>
    <message>
        <source>Nothing could be read of %1.</source>
        <translation>无法读取 %1 的任何数据。</translation>
    </message>
    <message>
        <source>The file is cut off, so it has no history. Copy it again, or let _dump_snapshot() finish before the job ends.</source>
        <translation>文件已被截断，因此没有历史记录。请重新复制，或在作业结束前让 _dump_snapshot() 写完。</translation>
    </message>
    <message>
        <source>%1: a digest cannot hold Flight Recorder dumps. They are small, so copy and open them as they are.</source>
        <translation>%1：摘要文件无法容纳 Flight Recorder 转储。它们很小，请直接复制并打开。</translation>
    </message>
    <message>
        <source>%1: its name contains no rank of this job, so it was left out.</source>
        <translation>%1：其名称不含此作业的 Rank，因此未被采用。</translation>
    </message>
    <message>
        <source>%1 A history cannot be replayed without its end, so only the final state is known.</source>
        <translation>%1 缺少结尾的历史记录无法重放，因此只知道最终状态。</translation>
    </message>
    <message>
        <source>it is in no process group, so it has recorded no calls. If it forked the job&apos;s ranks, those are seen only from their first step. Start them with torchrun, or with the start method spawn.</source>
        <translation>它不属于任何进程组，因此没有记录任何调用。如果作业的各 Rank 是由它 fork 出来的，则要到它们的第一步才能看到。请用 torchrun 或 spawn 启动方式来启动它们。</translation>
    </message>
    <message>
        <source>The job may have been killed while writing. What it would have written later is missing.</source>
        <translation>作业可能在写入时被终止。之后本应写入的内容缺失。</translation>
    </message>
    <message>
        <source>The rank, device or base time may therefore be missing, or a guess.</source>
        <translation>因此 Rank、设备或基准时间可能缺失，或只是推测。</translation>
    </message>
    <message>
        <source>This is rank %1. %2 Add --rank all to see every rank.</source>
        <translation>这是 Rank %1。%2 加上 --rank all 可查看所有 Rank。</translation>
    </message>
    <message>
        <source>Print this help</source>
        <translation>显示此帮助</translation>
    </message>
    <message>
        <source>Print the version</source>
        <translation>显示版本</translation>
    </message>
    <message>
        <source>Belongs to</source>
        <translation>所属</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>默认值</translation>
    </message>
    <message>
        <source>Choices</source>
        <translation>可选值</translation>
    </message>
    <message>
        <source>This build of Oplens cannot attach to running jobs; only the one for Linux can. It can follow the files that a job writes, and open recordings.</source>
        <translation>此版本的 Oplens 无法附加到运行中的作业，只有 Linux 版本可以。它仍可监视作业写出的文件，并打开录制文件。</translation>
    </message>
    <message>
        <source>How to write the table. Default: as the name after -o ends, or else aligned in human units</source>
        <translation>表格的输出格式。默认：按 -o 的文件后缀，否则为易读单位的对齐表格</translation>
    </message>
    <message>
        <source>Sum the rows by this, such as name, class, shape or module</source>
        <translation>按此汇总各行，例如 name、class、shape 或 module</translation>
    </message>
    <message>
        <source>Like --filter, but it keeps single calls before they are summed</source>
        <translation>与 --filter 类似，但在汇总之前筛选单次调用</translation>
    </message>
    <message>
        <source>Which of the analyser&apos;s tables to give. Default: the first</source>
        <translation>输出分析器的哪张表。默认：第一张</translation>
    </message>
    <message>
        <source>The ranks to analyse. Default: the lowest, or all for an analyser of the whole job</source>
        <translation>要分析的 Rank。默认：编号最小的 Rank；针对整个作业的分析器则为全部</translation>
    </message>
    <message>
        <source>Only these steps. Default: everything recorded</source>
        <translation>仅限这些迭代步。默认：全部记录</translation>
    </message>
    <message>
        <source>The file to write, or - for standard output. Its suffix chooses the format</source>
        <translation>要写入的文件，- 表示标准输出。文件后缀决定格式</translation>
    </message>
    <message>
        <source>The format, if the file&apos;s suffix does not tell it</source>
        <translation>格式（当文件后缀无法表明时）</translation>
    </message>
    <message>
        <source>The rank to show. Default: the lowest. Tables and databases also take all</source>
        <translation>要显示的 Rank。默认：编号最小的 Rank。表格和数据库也可用 all</translation>
    </message>
    <message>
        <source>Only this time, counted from the start of the run, as in 12.5ms-2s</source>
        <translation>仅限这段时间，从运行开始算起，例如 12.5ms-2s</translation>
    </message>
    <message>
        <source>Search for this, as in the window</source>
        <translation>搜索此文本，与窗口中相同</translation>
    </message>
    <message>
        <source>The old run, for the Compare view</source>
        <translation>旧的运行，用于对比视图</translation>
    </message>
    <message>
        <source>Reach the job on another machine, through ssh</source>
        <translation>通过 ssh 连接另一台机器上的作业</translation>
    </message>
    <message>
        <source>Record every step&apos;s time, also from before, but profile only a few. This costs the job little</source>
        <translation>记录每一步的时间（包括附加之前的），但只剖析少数几步。对作业的开销很小</translation>
    </message>
    <message>
        <source>Profile only the next N steps</source>
        <translation>只剖析接下来的 N 步</translation>
    </message>
    <message>
        <source>Profile only for this long</source>
        <translation>只剖析这么长时间</translation>
    </message>
    <message>
        <source>Whether Arm NN sends its timeline. Default: as the job has set it</source>
        <translation>Arm NN 是否发送时间线。默认：沿用作业的设置</translation>
    </message>
</context>
<context>
    <name>oplens::TreeTable</name>
    <message>
        <source>A tree. Right opens a row, Left closes it, and * opens all under it.</source>
        <translation>树形表格。向右键展开一行，向左键折叠，* 键展开其下全部内容。</translation>
    </message>
</context>
<context>
    <name>oplens::TrendsView</name>
    <message>
        <source>Measure</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>The whole run</source>
        <translation>整个运行</translation>
    </message>
    <message>
        <source>All ranks</source>
        <translation>所有 Rank</translation>
    </message>
    <message>
        <source>Slow steps</source>
        <translation>慢迭代步</translation>
    </message>
    <message>
        <source>No trends</source>
        <translation>没有趋势</translation>
    </message>
    <message>
        <source>No step ran far too long</source>
        <translation>没有迭代步耗时过长</translation>
    </message>
</context>
<context>
    <name>oplens::ViewList</name>
    <message>
        <source>Views</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Flame graph</source>
        <translation>火焰图</translation>
    </message>
</context>
<context>
    <name>oplens::WaitChain</name>
    <message>
        <source>Who waits for whom</source>
        <translation>谁在等谁</translation>
    </message>
    <message>
        <source>%1 more ranks</source>
        <translation>另外 %1 个 Rank</translation>
    </message>
    <message>
        <source>The table lists them</source>
        <translation>详见表格</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Last: %1</source>
        <translation>最后：%1</translation>
    </message>
</context>
<context>
    <name>oplens::WhatIfView</name>
    <message>
        <source>Latencies and waits</source>
        <translation>延迟与等待</translation>
    </message>
    <message>
        <source>Throughput goes from %1 to %2 samples a second.</source>
        <translation>吞吐量从每秒 %1 个样本变为 %2 个。</translation>
    </message>
    <message>
        <source>Throughput goes from %1 to %2 iterations a second.</source>
        <translation>吞吐量从每秒 %1 次迭代变为 %2 次。</translation>
    </message>
    <message>
        <source>A step would still take %1.</source>
        <translation>单步仍将耗时 %1。</translation>
    </message>
    <message>
        <source>A step would take %1 instead of %2, or %3 less.</source>
        <translation>单步将耗时 %1 而非 %2，减少 %3。</translation>
    </message>
    <message>
        <source>A step would take %1 instead of %2, or %3 more.</source>
        <translation>单步将耗时 %1 而非 %2，增加 %3。</translation>
    </message>
    <message>
        <source>The critical path of a step</source>
        <translation>单步的关键路径</translation>
    </message>
    <message>
        <source>On the critical path</source>
        <translation>关键路径上</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>重置</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Assumed</source>
        <translation>假定</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Each alone</source>
        <translation>各自单独</translation>
    </message>
    <message>
        <source>No steps to replay</source>
        <translation>没有可重放的迭代步</translation>
    </message>
    <message>
        <source>No step in this scope has individual calls recorded.</source>
        <translation>此范围内没有记录了单次调用的迭代步。</translation>
    </message>
    <message>
        <source>There is no prediction for these changes.</source>
        <translation>这些改动没有预测结果。</translation>
    </message>
    <message>
        <source>A step takes %1.</source>
        <translation>单步耗时 %1。</translation>
    </message>
    <message>
        <source>%2 of the critical path would then be %1, and the largest part of that is %3.</source>
        <translation>此时关键路径的 %2 是%1，其中最多的是 %3。</translation>
    </message>
    <message>
        <source>%2 of the critical path is %1, and the largest part of that is %3.</source>
        <translation>关键路径的 %2 是%1，其中最多的是 %3。</translation>
    </message>
    <message>
        <source>The prediction replays the recorded steps. It assumes that everything else takes as long as it did under the profiler.</source>
        <translation>预测通过重放已记录的迭代步得出，并假定其余一切的耗时与记录时相同。</translation>
    </message>
    <message>
        <source>Recorded</source>
        <translation>记录值</translation>
    </message>
    <message>
        <source>Predicted</source>
        <translation>预测值</translation>
    </message>
    <message>
        <source>Only time on the critical path makes a step longer.</source>
        <translation>只有关键路径上的时间会使单步变长。</translation>
    </message>
    <message>
        <source>Double-click a row to see what making it faster would gain.</source>
        <translation>双击一行可查看加快它能带来多少收益。</translation>
    </message>
</context>
<context>
    <name>oplens::Workspace</name>
    <message>
        <source>Nothing was recorded here for the view %1.</source>
        <translation>此处没有为“%1”视图记录任何内容。</translation>
    </message>
    <message>
        <source>The marks were not saved. %1</source>
        <translation>标记未能保存。%1</translation>
    </message>
</context>
</TS>
