"""Tests what a job keeps by itself, and which steps it finds without an optimizer."""

import time

from test_client import EVALUATION, INFERENCE, TRAINING
from test_harness import main, wait_for
from test_puppet import PuppetTest


class History(PuppetTest):
    def past(self):
        return self.attach(self.pid).watch()

    def test_steps_from_before_attaching_have_their_times_and_waits(self):
        self.load_agent()
        before = time.time()
        self.do("""
            import gc
            junk = [[] for _ in range(300_000)]
            gc.disable()
            for number, _ in enumerate(torch.utils.data.DataLoader(range(6), collate_fn=lambda _: time.sleep(0.02)), 1):
                if number == 4:
                    gc.collect()
                oplens_agent.report(loss=torch.tensor(1 / number, requires_grad=True), tokens=number, note="text")
                train()
        """)
        past = self.past()
        self.assertEqual([(step.number, step.kind, step.is_profiled) for step in past.steps],
                         [(number, TRAINING, False) for number in range(1, 7)])
        self.assertTrue(before < past.steps[0].end < past.steps[-1].end < time.time())
        for step in past.steps:
            self.assertTrue(0.02 <= step.data_wait <= step.seconds - 0.007, step)
        self.assertEqual([step.number for step in past.steps[1:] if step.collecting > 0.002], [4])
        self.assertEqual(past.readings["tokens"], [(number, number) for number in range(1, 7)])
        self.assertEqual(past.readings["loss"][1], (2, 0.5))
        self.assertGreater(past.readings["host_memory"][0][1], 50e6)
        self.assertNotIn("note", past.readings)

    def test_the_newest_million_steps_are_kept(self):
        self.load_agent()
        self.do("for _ in range(1_100_000): oplens_agent.step()")
        steps = self.past().steps
        self.assertEqual((len(steps), steps[0].number, steps[-1].number), (1_000_000, 100_001, 1_100_000))
        self.assertTrue(all(earlier.end <= later.end for earlier, later in zip(steps, steps[1:])))

    def test_profiled_steps_are_marked_with_the_one_that_pays_for_the_export(self):
        viewer = self.begin()
        first = self.do("for _ in range(5): train()\nresult = oplens_agent._agent._recorder.clock.count") + 30
        summary = viewer.capture(steps=3, first_step=first).summary
        self.assertEqual((summary["first_step"], summary["kinds"]), (first, [TRAINING] * 3))
        self.assertTrue(0 < summary["cost_ns"] < summary["duration_ns"])
        self.do("for _ in range(3): train()")
        self.assertEqual([step.number for step in self.past().steps if step.is_profiled], list(range(first, first + 4)))

    def test_a_slow_step_is_blamed_on_what_it_did_beyond_the_usual(self):
        self.load_agent()
        self.do("""
            def usual_work(): time.sleep(0.4)
            def save(): time.sleep(0.35)
            for number in range(1, 9):
                if number == 7:
                    save()
                usual_work()
                train()
        """)
        (caught,) = self.past().slow_steps.values()
        self.assertEqual((caught["step"], caught["running"], caught["places"][0]["function"]), (7, False, "save"))
        self.assertGreater(caught["duration_us"] - caught["usual_us"], 300_000)

    def test_a_step_that_does_not_end_is_told_of(self):
        self.load_agent()
        self.do("for _ in range(10): train()")
        caught = wait_for(lambda: self.past().slow_steps.get(11))
        self.assertEqual((caught["running"], caught["places"][0]["function"]), (True, "rest"))

    def test_work_on_another_thread_is_reported(self):
        viewer = self.begin("""
            step, spins = train, True
            def spin():
                while spins:
                    torch.ones(300, 300).exp()
            threads = [threading.Thread(target=spin, name="spinner"), threading.Timer(60, rest)]
            for thread in threads:
                thread.start()
        """)
        self.assertEqual(viewer.capture(steps=20).summary["other_threads"], ["spinner"])
        self.do("spins = False; threads[1].cancel()")

    def test_each_call_of_the_outermost_module_is_a_step_and_a_pause_is_none(self):
        viewer = self.begin("""
            class Model(torch.nn.Sequential):
                def forward(self, x):
                    time.sleep(0.005)
                    return super().forward(x)
            served = Model(model, torch.nn.Sequential(torch.nn.ReLU())).eval()
            def step():
                served(torch.ones(1, 32))
        """)
        window = viewer.capture(steps=3)
        self.assertEqual((window.summary["kinds"], window.count("aten::linear")), ([INFERENCE] * 3, 6))
        self.do("time.sleep(1.5); step(); time.sleep(0.2)")
        past = self.past()
        self.assertLess(max(step.seconds for step in past.steps[1:] if not step.is_profiled), 1.5)
        self.assertEqual(past.slow_steps, {})

    def test_a_validation_pass_has_steps_and_a_teacher_has_none(self):
        self.load_agent()
        self.do("""
            class Slow(torch.nn.Module):
                def forward(self): time.sleep(0.05)
            teacher = Slow().eval()
            for _ in range(5):
                teacher(), teacher(), teacher()
                train()
        """)
        before = len(self.past().steps)
        self.do("""
            for _ in range(3):
                teacher(), teacher()
                train()
            for _ in range(3):
                for _ in range(10):
                    teacher()
                train()
        """)
        self.assertEqual([step.kind for step in self.past().steps[before:]],
                         [TRAINING] * 3 + [EVALUATION] * 10 + [TRAINING] * 3)

    def test_a_followed_model_still_compiles_whole_and_pickles(self):
        self.begin("model.eval(); step = lambda: model(torch.ones(2000, 32))").capture(steps=1)
        self.assertEqual(self.do("""
            import pickle
            x = torch.ones(1, 32)
            compiled = torch.compile(lambda x: model(x) + 0, backend="eager", fullgraph=True)
            result = [compiled(x).equal(model(x)), b"oplens" in pickle.dumps(model)]
        """), [True, False])

    def test_a_frozen_script_has_steps_and_a_followed_class_can_be_copied_whole(self):
        self.allowed_remarks = ["deprecated", "warn"]
        viewer = self.begin("""
            frozen = torch.jit.freeze(torch.jit.script(model.eval()))
            step = lambda: frozen(torch.ones(2000, 32))
        """)
        self.assertEqual(viewer.capture(steps=2).steps, 2)
        self.assertEqual(self.do("""
            import pickle
            cells = [cell.cell_contents for cell in type(frozen).__call__.__closure__]
            result = b"oplens" in pickle.dumps(cells)
        """), False)

    def test_a_stall_under_pythons_lock_does_not_blame_the_next_function(self):
        self.load_agent()
        self.do("""
            def hog(): return -1.0 in range(20_000_000)
            def loop():
                for number in range(1, 12):
                    if number == 9:
                        hog()
                    train()
            loop()
        """)
        place = self.past().slow_steps[9]["places"][0]
        self.assertEqual((place["function"] in ("hog", "loop"), place["late"]), (True, True), place)

    def test_compiling_an_optimizer_keeps_its_steps(self):
        self.allowed_remarks = ["Profiler record function"]  # That is the optimizer's own range.
        self.load_agent()
        self.do("""
            update = torch.compile(optimizer.step, backend="eager")
            for _ in range(30):
                model(torch.ones(1, 32)).sum().backward()
                update()
        """)
        self.assertEqual([step.kind for step in self.past().steps], [TRAINING] * 30)


if __name__ == "__main__":
    main()
