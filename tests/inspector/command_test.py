"""The command and its server, with no browser."""

import http.client
import json
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

from browser import PATIENCE
from fixture import CommandTest
from processes import running_game, running_server


class Command(CommandTest):
    def test_the_command_pipes_and_harms_no_file(self) -> None:
        save, page = self.folder / "cave.yore", self.folder / "refused.html"
        before = save.read_bytes()
        self.assertRegex(self.view("-", "-o", "-", given=before).stdout, b"^<!doctype html>")
        for refused, cause in [
            (self.view(save, "-o", save), b"is the input"),
            (self.view(Path(__file__), "-o", page), b"not a yore save"),
            (self.view(self.folder / "odd.yore", save, "-o", save), b"is the input"),
            (self.view(Path(__file__)), b"not a yore save"),
            (self.view(save, save, "--follow"), b"excludes"),
            (self.view("-", "--follow"), b"cannot follow standard input"),
            (self.view(self.folder, "--follow"), b"is not a file"),
            (self.view(Path(__file__), "--follow"), b"not a yore save"),
        ]:
            self.assertEqual(refused.returncode, 2)
            self.assertIn(cause, refused.stderr)
        self.assertEqual((save.read_bytes(), page.exists()), (before, False))

    def ask(self, address: str, path: str, method: str = "GET", host: str = "") -> http.client.HTTPResponse:
        connection = self.enterContext(closing(http.client.HTTPConnection(urlsplit(address).netloc, timeout=PATIENCE)))
        connection.request(method, path, headers={"Host": host} if host else {})
        return self.enterContext(connection.getresponse())

    def events(self, address: str) -> Iterator[bytes]:
        lines = self.ask(address, urlsplit(address).path + "turns")
        return (line.removeprefix(b"data: ") for line in lines if line.startswith(b"data: "))

    def test_the_server_answers_only_at_its_own_address(self) -> None:
        address, _ = self.enterContext(running_server(self.yore, self.folder / "cave.yore", "--follow"))
        other, _ = self.enterContext(running_server(self.yore, self.folder / "cave.yore", "--follow"))
        self.assertRegex(address, r"^http://127\.0\.0\.1:\d+/[0-9a-f]{32}/$")
        root, port = urlsplit(address).path, urlsplit(address).port
        for path, method, host, status in [
            (root, "GET", "", 200),
            (root, "GET", f"localhost:{port}", 200),
            *((path, "GET", "", 403) for path in ("/", "/turns", root[:-2] + "/", urlsplit(other).path + "turns")),
            *((root, "GET", f"{name}:{port}", 403) for name in ("game.example", "localhost.example", "127.0.0.1:1@x")),
            *((root + name, "GET", "", 404) for name in ("odd.yore", "../odd.yore", "turns/")),
            *((root + "turns", method, "", 405) for method in ("POST", "PUT", "DELETE")),
        ]:
            answer = self.ask(address, path, method, host)
            self.assertEqual(answer.status, status, (path, method, host))
            self.assertEqual(
                [answer.headers["Referrer-Policy"], answer.headers["Access-Control-Allow-Origin"]],
                ["no-referrer", None],
            )
            self.assertNotIn(root.encode(), answer.read())

    def test_with_no_file_to_write_it_serves_the_same_page(self) -> None:
        runs = self.folder / "brawl.yore", self.folder / "rematch.yore"
        address, _ = self.enterContext(running_server(self.yore, *runs))
        root = urlsplit(address).path
        self.assertEqual(self.ask(address, root).read(), self.view(*runs, "-o", "-").stdout)
        self.assertEqual([self.ask(address, path).status for path in ("/", root + "turns")], [403, 404])

    def test_the_server_listens_on_loopback_alone(self) -> None:
        address, process = self.enterContext(running_server(self.yore, self.folder / "cave.yore", "--follow"))
        if not Path(f"/proc/{process}/net/tcp").exists():
            self.skipTest("only Linux lists a process's sockets so")
        own = {str(link.readlink()) for link in Path(f"/proc/{process}/fd").iterdir()}
        tables = (table.read_text().splitlines()[1:] for table in Path(f"/proc/{process}/net").glob("tcp*"))
        sockets = [row[1] for table in tables for row in map(str.split, table) if f"socket:[{row[9]}]" in own]
        self.assertEqual(sockets, [f"0100007F:{urlsplit(address).port:04X}"])

    def test_a_turn_is_sent_alone_and_the_game_is_left_in_peace(self) -> None:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        file = folder / "run.yore"
        file.write_bytes((self.folder / "crowd.yore").read_bytes())
        before = file.stat().st_ctime_ns, folder.stat().st_mtime_ns
        address, _ = self.enterContext(running_server(self.yore, file, "--follow"))
        events = self.events(address)
        whole = next(events)
        self.assertEqual((file.stat().st_ctime_ns, folder.stat().st_mtime_ns), before)
        play = self.enterContext(running_game(self.saves, file, entities=300))
        tip = play("step")
        next(event for event in events if json.loads(event)["tip"] == tip)
        play("step")
        turn = next(events)
        self.assertEqual(json.loads(turn)["first"], tip + 1)
        self.assertLess(len(turn), len(whole) / 20)
