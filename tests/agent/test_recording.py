"""Tests what the agent records in real PyTorch jobs, and that it never harms them."""

import contextlib
import io
import os
import socket
import struct
import unittest

from test_harness import PATIENCE, main, wait_for
from test_client import Viewer, packet
from test_puppet import PuppetTest


class Recording(PuppetTest):
    # Windows

    def test_hello_and_no_recording_until_asked(self):
        viewer = self.begin()
        self.assertTrue(viewer.hello_text.startswith(b'{"oplens_agent": 1,'))
        self.assertEqual([viewer.pid, *map(viewer.hello.get, ("pid", "job", "rank", "world_size", "busy"))],
                         [self.pid, self.pid, self.pid, None, None, False])
        self.assertGreater(viewer.hello["steps"], 0)
        self.assertEqual(self.sockets.stat().st_mode & 0o777, 0o700)
        self.assertFalse(self.is_profiling())

    def test_one_capture_is_whole_steps(self):
        viewer = self.begin("for _ in range(3): train()")
        viewer.start(steps=4)
        self.do("step = train")
        (window,) = viewer.windows_until("done")
        self.assertEqual((window.steps, window.count("aten::linear")), (4, 8))
        self.assertEqual((window.summary["first_step"], window.summary["dropped"]), (5, 0))
        self.assertNotIn("Input Dims", window.named("aten::linear")[0]["args"])
        self.assertFalse(self.is_profiling())
        self.assertGreater(viewer.capture(seconds=0.05).steps, 0)

    def test_shapes_memory_and_stacks(self):
        window = self.begin().capture(steps=2, shapes=True, memory=True, stacks=True)
        self.assertIn("Input Dims", window.named("aten::linear")[0]["args"])
        self.assertGreater(window.count("[memory]"), 0)
        self.assertIn("python_function", {event.get("cat") for event in window.events})

    def test_continuous_windows_leave_no_step_out(self):
        viewer = self.begin()
        viewer.start(steps=1, continuous=True)
        windows = [viewer.next() for _ in range(4)]
        viewer.stop()
        windows += viewer.windows_until("done")
        for window, following in zip(windows, windows[1:]):
            if not following.summary["dropped"] and following.steps:
                self.assertEqual(window.summary["first_step"] + window.steps, following.summary["first_step"])
        self.assertFalse(self.is_profiling())

    def test_continuous_windows_do_not_wait_for_many_slow_steps(self):
        viewer = self.begin("def step(): time.sleep(0.3); train()")
        viewer.start(steps=1000, continuous=True)
        self.assertLessEqual(viewer.next().steps, 4)

    def test_ranges_that_outlive_their_window(self):
        self.open_long_window(self.begin())
        self.do("""
            ranges = [torch.profiler.record_function("long") for _ in range(40)]
            for each in ranges:
                for _ in range(600): torch.empty(1)  # Spreads the ranges over many blocks of events.
                each.__enter__()
            with torch.profiler.profile():
                for each in reversed(ranges): each.__exit__(None, None, None)""")

    def test_window_closes_when_steps_cease(self):
        viewer = self.begin()
        self.open_long_window(viewer)
        self.do("step = rest")
        viewer.stop()
        self.assertEqual(len(viewer.windows_until("done")), 1)
        self.do("step = train")
        self.open_long_window(viewer)
        self.do("step = rest; oplens_agent.SHORTEST_STALL = 0.1")
        self.assertEqual(len(viewer.windows_until("done")), 1)

    def test_steps_take_over_from_timed_windows(self):
        viewer = self.begin("oplens_agent.FIRST_STEP_WAIT = 0")
        self.assertEqual([viewer.start(steps=2, continuous=True), viewer.next()], ["started", "no_steps"])
        self.do("step = train")
        wait_for(lambda: viewer.next().steps)

    # Steps

    def assert_one_forward_pass_a_step(self, viewer, passes=1):
        window = viewer.capture(steps=3)
        self.assertEqual((window.steps, window.count("aten::relu")), (3, 3 * passes))

    def test_follows_one_of_two_optimizers_until_it_retires(self):
        viewer = self.begin("""
            second = torch.optim.Adam(model.parameters())
            def step(): train(); second.step()""")
        self.assert_one_forward_pass_a_step(viewer)
        self.do("def step(): common.train_step(model, second)")
        self.assert_one_forward_pass_a_step(viewer)

    def test_a_gan_steps_with_its_generator(self):
        viewer = self.begin("""
            generator = torch.optim.Adam(model.parameters())
            def step():
                for _ in range(5): train()
                generator.step()
            step(); step()""")
        self.assert_one_forward_pass_a_step(viewer, passes=5)

    def test_subclass_that_calls_its_parent(self):
        self.assert_one_forward_pass_a_step(self.begin("""
            class Child(torch.optim.SGD):
                def step(self): super().step()
            optimizer = Child(model.parameters(), lr=0.01)
            step = train"""))

    def test_marked_steps_replace_the_optimizer(self):
        self.assert_one_forward_pass_a_step(self.begin("def step(): train(); train(); oplens_agent.step()"), passes=2)

    def test_compiled_optimizer(self):
        self.assert_one_forward_pass_a_step(self.begin("""
            import logging; logging.disable(logging.WARNING)  # The compiler remarks on the optimizer's own range.
            update = torch.compile(lambda: optimizer.step(), backend="eager")
            def step(): model(torch.randn(16, 32)).mean().backward(); update()"""))

    def test_training_thread_that_ends_in_a_window(self):
        viewer = self.begin("""
            enough = threading.Event()
            def work():
                while not enough.is_set(): train()
            train()
            thread = threading.Thread(target=work)
            thread.start()""")
        self.assert_one_forward_pass_a_step(viewer)
        viewer.start(steps=1_000_000)
        wait_for(lambda: self.do("result = torch.autograd.profiler._is_profiler_enabled"))
        self.do("enough.set(); thread.join()")
        self.assertEqual(len(viewer.windows_until("done")), 1)

    # Viewers

    def test_second_viewer_is_told_that_the_job_is_busy(self):
        first = self.begin()
        first.start(steps=1, continuous=True)
        second = self.attach(self.pid)
        self.assertTrue(second.hello["busy"])
        self.assertEqual(second.start(steps=1), "busy")
        second.close()
        self.assertGreater(first.next().steps, 0)

    def test_vanished_viewers(self):
        self.begin("signal.signal(signal.SIGPIPE, signal.SIG_DFL); step = train")
        for _ in range(3):
            relay = self.over_ssh("relay", str(self.pid))
            viewer = Viewer(relay.stdout, lambda data: os.write(relay.stdin.fileno(), data))
            viewer.start(steps=1, continuous=True)
            self.assertGreater(viewer.next().steps, 0)
            relay.kill()
            wait_for(lambda: not self.is_profiling())

    def test_viewer_that_does_not_read(self):
        viewer = self.begin("""
            oplens_agent.SHORTEST_WINDOW = 0
            def step():
                with torch.profiler.record_function(os.urandom(100_000).hex()): pass
                train()""")
        viewer.start(steps=1, continuous=True)
        self.do("for _ in range(30): step()")
        wait_for(lambda: viewer.next().summary["dropped"])
        self.do("for _ in range(30): step()")
        self.end_job()

    def test_bad_and_unknown_input(self):
        viewer = self.begin()
        viewer.write(packet("Z", b"?") + packet("C", b'{"command": "dance"}') + packet("C", b"{"))
        self.assertEqual([viewer.next(), viewer.start(steps=1, seconds=1)], ["failed", "failed"])
        self.assertEqual(viewer.capture(steps=1, colour="red").steps, 1)
        viewer.write(struct.pack("<II", ord("C") << 24, 2 << 20))
        self.assertIsNone(viewer.next())

    def test_list_and_relay(self):
        self.begin()
        with socket.socket(socket.AF_UNIX) as stale:
            stale.bind(str(self.sockets / "1.sock"))
        listing = Viewer(io.BytesIO(self.over_ssh("list").communicate()[0]), None)
        self.assertEqual((listing.pid, listing.next(), self.listed_pids()), (self.pid, None, {self.pid}))

        missing = self.over_ssh("relay", "1")
        self.assertIn(b"No job with pid 1", missing.communicate()[1])
        self.assertEqual(missing.returncode, 1)

        left_by_viewer, left_by_job = (self.over_ssh("relay", str(self.pid)) for _ in range(2))
        left_by_viewer.communicate(timeout=PATIENCE)
        Viewer(left_by_job.stdout, None)
        self.end_job()
        self.assertEqual((left_by_viewer.returncode, left_by_job.wait(PATIENCE)), (0, 0))

    def test_refuses_a_linked_socket_directory(self):
        self.sockets.symlink_to(self.folder / "tmp")
        self.load_agent()
        self.do("train()")
        self.assertEqual(self.listed_pids(), set())

    @unittest.skipUnless(os.geteuid() == 0, "only root can act as another user")
    def test_refuses_another_user(self):
        self.begin()
        path = self.sockets / f"{self.pid}.sock"
        for opened in (self.folder, self.sockets, path):
            opened.chmod(0o777)
        with socket.socket(socket.AF_UNIX) as connection:
            with contextlib.ExitStack() as undo:
                os.seteuid(65534)
                undo.callback(os.seteuid, 0)
                connection.connect(str(path))
            self.assertEqual(connection.recv(1), b"")

    # The job comes first

    def test_failure_ends_only_the_capture(self):
        viewer = self.begin()
        self.do("export = torch.profiler.profile.export_chrome_trace\n"
                "torch.profiler.profile.export_chrome_trace = lambda *_: 1 / 0")
        self.assertEqual([viewer.start(steps=1, continuous=True), viewer.next()], ["started", "failed"])
        self.assertIn("ZeroDivisionError", viewer.detail)
        self.assertFalse(self.is_profiling())
        self.do("torch.profiler.profile.export_chrome_trace = export")
        self.assertEqual(viewer.capture(steps=1).steps, 1)

    def test_exit_status_with_a_window_open(self):
        viewer = self.begin()
        self.open_long_window(viewer)
        self.expected_status = 3
        self.tell("sys.exit(3)")
        self.assertEqual(len(viewer.windows_until(None)), 1)

    def test_leaves_the_jobs_signal_handler_alone(self):
        self.do("caught = []; signal.signal(signal.SIGURG, lambda *_: caught.append(1))")
        viewer = self.begin("step = rest")
        self.assertEqual([viewer.start(seconds=0.1), viewer.next()], ["started", "failed"])
        self.assertEqual(self.do("signal.raise_signal(signal.SIGURG); result = caught"), [1])

    def test_users_profiler_starts_inside_a_window(self):
        viewer = self.begin()
        viewer.start(steps=1, continuous=True)
        for profiler in ("torch.profiler.profile()", "torch.autograd.profiler.profile(use_kineto=True)"):
            wait_for(self.is_profiling)
            names = self.do(f"""
                with {profiler} as theirs:
                    train(); train()
                train()
                theirs.export_chrome_trace({str(self.folder / "theirs.json")!r})
                result = [event.key for event in theirs.key_averages()]""")
            self.assertIn("aten::linear", names)
            self.assertNotIn("oplens::step", names)
            self.assertIn("aten::linear", (self.folder / "theirs.json").read_text())
            viewer.windows_until("user_profiler")
            self.assertEqual(viewer.next(), "started")

    def test_users_profiler_waits_and_warms_up(self):
        viewer = self.begin("""
            os.environ["KINETO_LOG_LEVEL"] = "6"
            theirs = torch.profiler.profile(schedule=torch.profiler.schedule(wait=1, warmup=1, active=2))
            theirs.start()
            step = train""")
        self.assertEqual([viewer.start(steps=2), viewer.next()], ["started", "user_profiler"])
        self.assertEqual(self.do("""
            result = []
            for _ in range(3):
                train(); result.append(torch.autograd._profiler_enabled()); theirs.step()
            theirs.stop()"""), [False, False, True])
        self.assertEqual(viewer.next(), "started")
        self.assertEqual(viewer.windows_until("done")[0].steps, 2)

    def test_users_profiler_starts_on_another_thread(self):
        viewer = self.begin()
        self.open_long_window(viewer)
        self.do("""
            def work():
                with torch.profiler.profile() as theirs: torch.ones(2).relu()
                names.extend(event.key for event in theirs.key_averages())
            names = []
            threading.Thread(target=work).start()""")
        self.assertIn("aten::relu", wait_for(lambda: self.do("result = names")))

    def test_users_profiler_starts_on_a_thread_that_the_job_waits_for(self):
        self.allowed_remarks += ("no active profiling session", "Failed to recover relationship")
        viewer = self.begin()
        self.open_long_window(viewer)
        names = self.do("""
            def work():
                with torch.profiler.profile() as theirs: torch.ones(2).relu()
                result.extend(event.key for event in theirs.key_averages())
            result = []
            thread = threading.Thread(target=work); thread.start(); thread.join()""")
        self.assertIn("aten::relu", names)
        self.do("train()")
        viewer.stop()
        (window,) = (item for item in iter(viewer.next, "done") if not isinstance(item, str))
        self.assertEqual((window.count("aten::relu"), window.count("aten::ones")), (window.steps, 0))

    def test_forked_data_loader_holds_no_socket_and_records_nothing(self):
        viewer = self.begin()
        self.open_long_window(viewer, stacks=True)
        sockets_before = self.do("""
            def sockets():
                links = (os.path.realpath(entry.path) for entry in os.scandir("/proc/self/fd"))
                return {link.rpartition("/")[2] for link in links if "socket:" in link}
            def report(batch):
                events = torch.autograd._disable_profiler().events()
                return [len(sockets() & inherited), sys.getprofile() is None, [event.name() for event in events]]
            def work(worker): torch.ones(2).sigmoid()
            inherited = sockets()
            result = len(inherited)""")
        sockets, is_untraced, names = self.do("""
            loader = torch.utils.data.DataLoader([0], num_workers=1, collate_fn=report, worker_init_fn=work,
                                                 multiprocessing_context="fork", persistent_workers=True)
            (result,) = loader""")
        self.assertEqual((sockets, is_untraced), (sockets_before - 2, True))
        self.assertNotIn("aten::sigmoid", names)
        self.assertEqual(self.listed_pids(), {self.pid})

    def test_window_with_memory_ends_before_a_fork(self):
        viewer = self.begin()
        self.open_long_window(viewer, memory=True)
        self.assertEqual(self.do("""
            if os.fork() == 0: os._exit(torch.autograd._profiler_enabled())
            result = os.wait()[1]"""), 0)
        self.assertEqual(len(viewer.windows_until("done")), 1)

    def test_training_worker_forked_in_a_window(self):
        self.open_long_window(self.begin())
        worker = self.attach(self.do("""
            forking = torch.multiprocessing.get_context("fork")
            enough = forking.Event()
            def work():
                while not enough.is_set(): train()
            worker = forking.Process(target=work, daemon=True)
            worker.start()
            result = worker.pid"""))
        self.assertEqual(worker.hello["job"], self.pid)
        self.assert_one_forward_pass_a_step(worker)
        worker.start(steps=1, continuous=True)
        worker.next()
        self.assertEqual(self.do("enough.set(); worker.join(); result = worker.exitcode"), 0)


if __name__ == "__main__":
    main()
