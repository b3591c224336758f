#include "core/import/dialects/dialects.h"

namespace oplens::traceevent {
namespace {

/// The calls and copies of CUDA, HIP and the runtimes that follow them, in whichever profiler's trace.
class GpuRuntimeDialect final : public Dialect {
public:
    void addTerms(Vocabulary& words) const override
    {
        words.add(Term::Compilation, Vocabulary::Part, {"nvrtcCompileProgram"});
        words.add(Term::Synchronisation, Vocabulary::Part, {"Synchronize", "synchronize"});
        words.add(Term::BlockingCall, Vocabulary::Whole, {"cudaFree", "hipFree"});
        words.add(Term::StreamSynchronisation, Vocabulary::Part, {"Stream"});
        words.add(Term::EventSynchronisation, Vocabulary::Part, {"Event"});
        words.add(Term::EventRecord, Vocabulary::Part, {"EventRecord", "RecordEvent"});
        words.add(Term::StreamWait, Vocabulary::Part, {"StreamWaitEvent"});
        words.add(Term::KernelLaunch, Vocabulary::Part, {"Launch", "InvokeKernel"});
        words.add(Term::HostCallback, Vocabulary::Part, {"HostFunc"});
        words.add(Term::MemoryCall, Vocabulary::Part, {"Memcpy", "Memset"});
        words.add(Term::GraphCaptureBegin, Vocabulary::Part, {"BeginCapture"});
        words.add(Term::GraphCaptureEnd, Vocabulary::Part, {"EndCapture"});
        words.add(Term::MemoryWork, Vocabulary::Start, {"memcpy", "memset", "__amd_rocclr_"});
        words.add(Term::CopyToHost, Vocabulary::Part, {"DtoH", "D2H", "DeviceToHost"});
        words.add(Term::CopyToDevice, Vocabulary::Part, {"HtoD", "H2D", "HostToDevice"});
        words.add(Term::PageableCopy, Vocabulary::Part, {"Pageable", "M2D", "D2M"});
    }
};

} // namespace

std::unique_ptr<Dialect> makeGpuRuntimeDialect()
{
    return std::make_unique<GpuRuntimeDialect>();
}

} // namespace oplens::traceevent
