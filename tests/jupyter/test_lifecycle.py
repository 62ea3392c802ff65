"""Installing, interrupting, stopping, and the rules of the wire."""

import json
import os
import signal
import subprocess
import time
import unittest
from pathlib import Path

import zmq
from jupyter_client.session import Session
from support import PATIENCE, PREFIX, WANA, KernelCase

ENDLESS = "for i in range(2000000000):\n    for j in range(2000000000): pass"


def descendants(pid):
    threads = Path(f"/proc/{pid}/task").glob("*/children")
    children = [child for thread in threads for child in thread.read_text().split()]
    return children + [pid for child in children for pid in descendants(child)]


def cpu_seconds(pid):
    user_ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11]
    return int(user_ticks) / os.sysconf("SC_CLK_TCK")


class Install(unittest.TestCase):
    def test_without_a_prefix_it_goes_where_jupyter_looks(self):
        data = PREFIX / "own"
        subprocess.run([WANA, "kernel", "install"], env={**os.environ, "JUPYTER_DATA_DIR": str(data)}, check=True)
        description = json.loads((data / "kernels/wana/kernel.json").read_text())
        self.assertTrue(os.path.samefile(description["argv"][0], WANA))


class Lifecycle(KernelCase):
    limits = "search_seconds = 600\npython_seconds = 600"

    def start(self, code, *waiting):
        """Sends an endless cell and those that wait behind it, and gives their requests once the first is running.

        A cell sends nothing until it ends. So the sign is that an interpreter which was idle uses processor time.
        """
        self.execute("%%python\npass" if code.startswith("%%python") else "pass")
        idle = {pid: cpu_seconds(pid) for pid in descendants(self.manager.provisioner.pid)}
        requests = [self.client.execute(cell) for cell in [code, *waiting]]
        deadline = time.monotonic() + PATIENCE
        while all(cpu_seconds(pid) - before < 0.2 for pid, before in idle.items()):
            self.assertLess(time.monotonic(), deadline, "the cell never ran")
            self.assertFalse(self.client.shell_channel.socket.poll(20), "the cell ended by itself")
        return requests

    def assert_interrupts(self, code, interrupt):
        (request,) = self.start(code)
        interrupt()
        reply = self.next_for(self.client.shell_channel, request)["content"]
        self.assertEqual(reply["evalue"], "the cell was interrupted")

    def test_an_interrupt_keeps_the_session(self):
        self.execute("kept = [1]")
        self.execute("kept.append(2)")
        self.execute("%%python\nkept = 3")
        for code in [ENDLESS, "max(range(2000000000))", "%%python\nwhile True: pass"]:
            self.assert_interrupts(code, self.manager.interrupt_kernel)
            self.assertEqual([self.value("kept"), self.value("%%python\nkept")], ["[1, 2]", "3"])
        self.assert_interrupts(ENDLESS, lambda: self.manager.signal_kernel(signal.SIGINT))
        self.assertEqual(self.value("kept"), "[1, 2]")

    def test_an_interrupt_while_idle_harms_no_later_cell(self):
        self.finish(self.send("interrupt_request", {}, self.client.control_channel), self.client.control_channel)
        self.assertEqual(self.value("len([i for i in range(300000)])"), "300000")

    def test_the_session_outlives_a_cell_that_aborts(self):
        self.execute("kept = 1")
        self.assertIn("search_memory_mib", self.execute("[0] * 2000000000").traceback)
        self.assertEqual(self.value("kept"), "1")

    def test_a_failure_aborts_the_cells_that_wait(self):
        first, second = self.start(ENDLESS, "n = 1")
        self.manager.interrupt_kernel()
        self.next_for(self.client.shell_channel, first)
        self.assertEqual(self.finish(second).reply["status"], "aborted")
        self.assertIn("`n` is not defined", self.execute("n").traceback)

    def test_a_restart_forgets_the_session(self):
        self.execute("n = 1")
        self.manager.restart_kernel()
        self.client.wait_for_ready(timeout=PATIENCE)
        self.assertEqual(self.execute("n").reply["status"], "error")

    def test_a_shutdown_ends_a_busy_kernel_cleanly(self):
        self.start(ENDLESS)
        control = self.client.control_channel
        reply = self.finish(self.send("shutdown_request", {"restart": True}, control), control).reply
        self.assertEqual(reply, {"status": "ok", "restart": True})
        self.assertEqual(self.manager.provisioner.process.wait(PATIENCE), 0)

    def test_the_heartbeat_echoes_while_a_cell_runs(self):
        self.start(ENDLESS)
        with zmq.Context() as context, context.socket(zmq.REQ) as socket:
            socket.connect(f"tcp://127.0.0.1:{self.manager.hb_port}")
            socket.send(b"beat")
            self.assertTrue(socket.poll(PATIENCE * 1000))
            self.assertEqual(socket.recv(), b"beat")

    def test_a_message_with_a_wrong_signature_is_not_run(self):
        self.execute("n = 1")
        for key in [b"another key", b""]:
            Session(key=key).send(self.client.shell_channel.socket, "execute_request", {"code": "n = 2"})
        self.assertEqual(self.value("n"), "1")

    def test_every_request_gets_busy_and_idle(self):
        for kind in ["kernel_info", "comm_info", "history", "execute", "complete", "inspect", "is_complete", "other"]:
            self.assertIn("status", self.finish(self.send(f"{kind}_request", {})).reply)
        (closed,) = self.broadcasts(self.send("comm_open", {"comm_id": "c", "target_name": "widgets", "data": {}}))
        self.assertEqual((closed["msg_type"], closed["content"]["comm_id"]), ("comm_close", "c"))
