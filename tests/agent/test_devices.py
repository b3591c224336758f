"""Tests that the agent leaves a job's GPU alone, with a stand-in for torch.cuda under PyTorch's own profiler."""

import pickle
import time

from test_harness import main, wait_for
from test_puppet import PuppetTest

STAND_IN = """
    import types, warnings
    warnings.simplefilter("ignore")
    gpu = types.SimpleNamespace(is_on=False, captures=False, faults=[], synchronisations=0)
    def synchronize():
        gpu.faults += ["initialised"] * (not gpu.is_on) + ["capture ruined"] * gpu.captures
        gpu.synchronisations += 1
    class Graph:
        def capture_begin(self): gpu.captures = True
        def capture_end(self): gpu.captures = False
    torch.cuda.CUDAGraph, torch.cuda.synchronize = Graph, synchronize
    torch.cuda.is_initialized = lambda: gpu.is_on
    torch.cuda.is_current_stream_capturing = lambda: False
    gpu.history = []
    def snapshot():
        gpu.faults += ["initialised"] * (not gpu.is_on)
        return {"segments": [], "device_traces": [[], gpu.history + [{"action": "snapshot"}]]}
    torch.cuda.memory._snapshot = snapshot
    activities = torch.profiler.ProfilerActivity
    torch.profiler.supported_activities = lambda: {activities.CPU, activities.CUDA}
    prepare = torch.autograd.profiler.profile.__init__
    def without_kernels(self, *args, use_device=None, **options):
        prepare(self, *args, **options)
        self.use_device = use_device
    torch.autograd.profiler.profile.__init__ = without_kernels
"""


class Devices(PuppetTest):
    def begin_on_gpu(self):
        self.do(STAND_IN)
        return self.begin("gpu.is_on = True; step = train")

    def test_a_job_that_has_not_used_its_gpu_does_not_begin_to(self):
        self.do(STAND_IN)
        self.assertEqual(self.begin().capture(steps=2).steps, 2)
        self.assertEqual(self.do("result = [gpu.synchronisations, os.environ.get('TEARDOWN_CUPTI')]"), [0, None])

    def test_cupti_is_not_torn_down_and_its_cost_is_told_once(self):
        viewer = self.begin_on_gpu()
        self.assertEqual([viewer.start(steps=1, continuous=True), viewer.next()], ["started", "lasting_cost"])
        self.assertTrue(all(viewer.next().steps > 0 for _ in range(3)))
        self.assertEqual(self.do("result = [os.environ['TEARDOWN_CUPTI'], gpu.synchronisations >= 3]"), ["0", True])

    def test_the_users_own_teardown_stands(self):
        self.do("os.environ['TEARDOWN_CUPTI'] = '1'")
        self.assertEqual(self.begin_on_gpu().capture(steps=1).steps, 1)
        self.assertEqual(self.do("result = os.environ['TEARDOWN_CUPTI']"), "1")

    def test_no_window_opens_while_a_graph_is_captured(self):
        viewer = self.begin_on_gpu()
        self.do("graph = Graph(); graph.capture_begin()")
        self.assertEqual(viewer.start(steps=1), "started")
        self.assertFalse(self.do("for _ in range(5): train()\nresult = gpu.synchronisations") or self.is_profiling())
        self.do("graph.capture_end()")
        self.assertEqual(viewer.next(), "lasting_cost")
        self.assertEqual(len(viewer.windows_until("done")), 1)

    def test_no_window_closes_while_another_thread_captures_a_graph(self):
        viewer = self.begin_on_gpu()
        self.open_long_window(viewer)
        self.do("graph = Graph(); thread = threading.Thread(target=graph.capture_begin); thread.start(); thread.join()")
        viewer.close()
        time.sleep(0.3)
        self.assertTrue(self.is_profiling())
        self.do("graph.capture_end()")
        wait_for(lambda: not self.is_profiling())
        self.assertEqual(self.do("result = [gpu.faults, gpu.synchronisations]"), [[], 1])

    def test_a_window_that_must_close_in_a_capture_does_not_synchronise(self):
        self.open_long_window(self.begin_on_gpu())
        self.do("graph = Graph(); graph.capture_begin()\n"
                "with torch.profiler.profile(activities=[activities.CPU]): train()")
        self.assertEqual(self.do("result = gpu.faults"), [])

    def test_a_stop_that_fails_turns_the_profiler_off(self):
        viewer = self.begin_on_gpu()
        self.do("torch.cuda.synchronize = lambda: 1 / 0")
        self.assertEqual([viewer.start(steps=1), viewer.next(), viewer.next()], ["started", "lasting_cost", "failed"])
        self.assertFalse(self.is_profiling())
        self.do("gpu.is_on = False")
        self.assertEqual(viewer.capture(steps=1).steps, 1)


class Dumps(PuppetTest):
    ONE_RANK = """
        os.environ["GLOO_SOCKET_IFNAME"] = "lo"
        torch.distributed.init_process_group("gloo", store=torch.distributed.HashStore(), rank=0, world_size=1)
        unused = torch.distributed.new_group([0], group_desc="tp")
        torch.distributed.all_reduce(torch.ones(1))
    """

    def setUp(self):
        super().setUp()
        self.do(STAND_IN)

    def test_a_snapshot_does_not_begin_to_use_the_gpu(self):
        self.assertEqual(self.begin().dump("memory_snapshot"), (b"", "no_device"))
        self.assertEqual(self.do("result = gpu.faults"), [])

    def test_a_snapshot_tells_whether_it_has_a_history_and_may_be_large(self):
        viewer = self.begin("gpu.is_on = True; step = train")
        self.assertEqual(viewer.dump("memory_snapshot")[1], "no_history")
        self.do("gpu.history = [{'action': 'alloc', 'addr': n} for n in range(200_000)]")
        content, code = viewer.dump("memory_snapshot")
        self.assertEqual((code, pickle.loads(content)["device_traces"][1][-2]["addr"]), ("", 199_999))
        self.assertEqual(self.do("result = gpu.synchronisations"), 0)

    def test_no_dump_is_taken_while_a_graph_is_captured(self):
        viewer = self.begin("gpu.is_on = True; step = train")
        self.do("graph = Graph(); graph.capture_begin()")
        self.assertEqual([viewer.dump(what) for what in ("memory_snapshot", "flight_record")], [(b"", "capturing")] * 2)

    def test_a_failure_is_told_and_the_job_goes_on(self):
        viewer = self.begin("gpu.is_on = True; step = train; torch.cuda.memory._snapshot = lambda: 1 / 0")
        self.assertEqual([viewer.dump("memory_snapshot"), viewer.dump("other")], [(b"", "failed")] * 2)
        self.assertEqual(self.do("step(); result = 1"), 1)

    def test_a_flight_record_lists_the_members_of_each_group(self):
        viewer = self.begin()
        self.do(self.ONE_RANK)
        content, code = viewer.dump("flight_record")
        record = pickle.loads(content)
        self.assertEqual((code, record["entries"][-1]["profiling_name"]), ("", "gloo:all_reduce"))
        self.assertEqual(record["pg_config"]["1"], {"name": "1", "desc": "tp", "ranks": "[0]"})
        self.do("torch.distributed.destroy_process_group()")

    def test_a_recorder_that_is_off_is_named(self):
        viewer = self.begin("os.environ['TORCH_FR_BUFFER_SIZE'] = '0'; step = train")
        self.do(self.ONE_RANK)
        self.assertEqual(viewer.dump("flight_record"), (b"", "recorder_off"))
        self.do("torch.distributed.destroy_process_group()")

    def test_an_empty_record_of_a_rank_is_told_from_that_of_its_parent(self):
        viewer = self.begin()
        self.assertEqual(viewer.dump("flight_record")[1], "no_group")
        self.do("torch.distributed.is_initialized = lambda: True")
        self.assertEqual(viewer.dump("flight_record")[1], "no_calls")

    def test_the_record_of_nccl_is_asked_for_only_once_the_gpu_is_in_use(self):
        viewer = self.begin()
        entries = [{"time_created_ns": 1}]
        self.do("import pickle\n"
                f"torch._C._distributed_c10d._dump_nccl_trace = lambda: pickle.dumps({{'entries': {entries}}})")
        self.assertEqual(viewer.dump("flight_record")[1], "no_group")
        self.do("gpu.is_on = True")
        self.assertEqual(pickle.loads(viewer.dump("flight_record")[0])["entries"], entries)

    def test_a_call_that_has_only_just_begun_is_no_hang(self):
        viewer = self.begin("gpu.is_on = True; step = train")
        self.do("""
            import pickle, time
            def running():
                calls = [(1, True), (2, False), (time.time_ns() - 1, True), (time.time_ns(), False)]
                return pickle.dumps({"entries": [{"time_created_ns": at, "retired": ended} for at, ended in calls]})
            torch._C._distributed_c10d._dump_nccl_trace = running
        """)
        record = pickle.loads(viewer.dump("flight_record")[0])
        self.assertEqual([entry["retired"] for entry in record["entries"]], [True, False, True])
        self.assertTrue(record["job_went_on"])


if __name__ == "__main__":
    main()
