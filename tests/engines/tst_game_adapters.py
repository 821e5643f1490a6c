"""Runs small games through each adapter, over pipes and under a hunt."""
import json
import shutil
import struct
import textwrap
import unittest
import zlib
from typing import Any

from engine_test import ADAPTERS, PYTHON, SOURCE, TILESTEP, EngineTest, needs

LEVEL_FILE = SOURCE / "tests/engines/level.json"
LEVEL = json.loads(LEVEL_FILE.read_text())


def ticks(*steps: tuple[str, int]) -> list[Any]:
    return [{"op": "tick", "keys": keys.split(), "frames": frames} for keys, frames in steps]


def blank_png(width: int, height: int) -> bytes:
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0),
              b"IDAT" + zlib.compress(bytes((width + 1) * height)), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)


class GameTest(EngineTest):
    adapter: list[Any]
    game: str

    def set_up_game(self, source: str) -> None:
        shutil.copytree(SOURCE / source, self.folder, dirs_exist_ok=True)
        shutil.copy(LEVEL_FILE, self.folder)
        (self.folder / "hero.png").write_bytes(blank_png(12, 14))

    def play(self, *steps: tuple[str, int], **settings: Any) -> list[Any]:
        """Plays twice in one process, which must give the same lines and leave the folder as it was."""
        before = sorted(self.folder.rglob("*"))
        requests = [{"op": "restart", "level": LEVEL, **settings}, *ticks(*steps)]
        lines = self.lines_of(*self.adapter, requests=requests * 2)
        self.assertEqual(len(lines), 2 * (1 + sum(frames for _, frames in steps)), lines[-1])
        self.assertEqual(lines[:len(lines) // 2], lines[len(lines) // 2:])
        self.assertEqual(sorted(self.folder.rglob("*")), before)
        return lines[:len(lines) // 2]

    def kinds_found(self, frames: int = 3000) -> set[str]:
        done = self.attempt(TILESTEP, "hunt", "level.json", "--game", self.game, "--frames", frames, "--json",
                            "--out", "found", "--threads", 1, "--no-shrink")
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return {finding["kind"] for finding in json.loads(done.stdout)["findings"]}

    def edit(self, name: str, old: str, new: str) -> None:
        text = (self.folder / name).read_text()
        self.assertIn(old, text)
        (self.folder / name).write_text(text.replace(old, new))

    def assert_respawn_is_teleport(self) -> None:
        heroes = [line["entities"][0] for line in self.play(("right", 62), ("", 40))]
        self.assertGreater(max(hero["box"][1] for hero in heroes), 130)
        back = next(now for last, now in zip(heroes, heroes[1:]) if now["box"][0] < last["box"][0] - 50)
        self.assertTrue(back["teleported"])


PLAIN_SCRIPT = """
import itertools, random, time
import pygame
pygame.init()
screen, clock = pygame.display.set_mode((320, 144)), pygame.time.Clock()
pygame.mixer.Sound("no such sound.ogg").play()
font = pygame.font.Font(None, 20)
{start}
while True:
    events, keys = pygame.event.get(), pygame.key.get_pressed()
    walk = keys[pygame.K_d] - keys[pygame.K_a]
    print("{{}}")
{frame}
    pygame.display.update()
    clock.tick(50)
"""


@needs("pygame")
class PygameTest(GameTest):
    adapter = [PYTHON, ADAPTERS / "pygame/run.py", "game.py"]
    game = "pygame:game.py"

    def setUp(self) -> None:
        super().setUp()
        del self.environment["PYTHONDONTWRITEBYTECODE"]
        self.set_up_game("resources/games/pygame")

    def write_game(self, start: str, frame: str) -> None:
        (self.folder / "game.py").write_text(PLAIN_SCRIPT.format(
            start=textwrap.dedent(start), frame=textwrap.indent(textwrap.dedent(frame), "    ")))

    def test_guesses_the_hitbox_and_the_keys(self) -> None:
        lines = self.play(("right", 5), ("dash", 1), ("jump", 2))
        self.assertIn("player.hitbox, and the keys are left=left, right=right, up=up, down=down, jump=space, dash=x",
                      lines[0]["notes"][0])
        self.assertEqual([lines[frame]["entities"][0]["box"] for frame in (0, 5, 6)],
                         [[32, 114, 12, 14], [42, 114, 12, 14], [82, 114, 12, 14]])
        self.assertNotIn("teleported", lines[6]["entities"][0])
        self.assertLess(lines[8]["entities"][0]["box"][1], 114)

    def test_respawn_is_a_teleport(self) -> None:
        self.assert_respawn_is_teleport()

    def test_hunt_finds_the_planted_fault_and_nothing_else(self) -> None:
        shutil.copy(SOURCE / "resources/games/pygame/level.json", self.folder)
        self.assertEqual(self.kinds_found(10000), {"tunnelled"})
        self.edit("game.py", "self.hitbox = target", "self.move(40 * self.facing, 0)")
        self.assertEqual(self.kinds_found(), set())

    def test_takes_the_entity_and_keys_that_it_is_given(self) -> None:
        lines = self.play(("left", 1), entity="player.rect", keys={"left": "K_RIGHT", "dash": ""})
        self.assertEqual(lines[1]["entities"][0]["box"], [31, 114, 18, 14])
        refused: dict[str, dict[str, Any]] = {'"dragon"': {"entity": "dragon"}, "spcae": {"keys": {"jump": "spcae"}}}
        for words, settings in refused.items():
            self.assertIn(words, self.lines_of(*self.adapter, requests=[{"op": "restart", **settings}])[0]["error"])

    def test_time_chance_and_files_begin_afresh(self) -> None:
        (self.folder / "helper.py").write_text("")
        self.write_game("""
            import helper
            x, y, width, height, rings, began = 32, 114, 12, 14, 0, time.time()
            pygame.time.set_timer(pygame.USEREVENT, 100)
            """, """
            x += walk
            rings += sum(event.type == pygame.USEREVENT for event in events)
            luck = random.random() + random.Random().random()
            millis, seconds = pygame.time.get_ticks(), time.time() - began
            with open("score.txt", "a") as file:
                file.write("x")
            saved = len(open("score.txt").read())
            ink = font.size(chr(33 + saved % 90))[0]
            """)
        lines = self.play(("right", 51))
        self.assertEqual(lines, self.play(("right", 51)))
        self.assertEqual((lines[0]["fps"], lines[51]["entities"][0]["box"]), (50, [83, 114, 12, 14]))
        early, late = (lines[frame]["entities"][0]["state"] for frame in (1, 51))
        self.assertEqual([round(late[name] - early[name], 3) for name in ("millis", "seconds", "rings", "saved")],
                         [1000, 1, 10, 50])
        self.assertNotEqual(early["luck"], late["luck"])

    def test_gets_past_a_title_screen(self) -> None:
        for wait in ("event.type == pygame.KEYDOWN and event.key == pygame.K_RETURN",
                     "event.type == pygame.MOUSEBUTTONUP and start_button.collidepoint(event.pos)"):
            self.write_game(f"""
                start_button = pygame.Rect(5, 5, 20, 10)
                while not any({wait} for event in pygame.event.get()):
                    pygame.display.flip()
                me = {{"pos": [32.5, 114], "size": (12, 14)}}
                """, 'me["pos"][0] += walk')
            lines = self.play(("left", 2))
            self.assertIn("To begin the game", lines[0]["notes"][1])
            self.assertEqual(lines[2]["entities"][0]["box"], [30.5, 114, 12, 14])

    def test_draws_for_a_game_that_looks_at_what_it_drew(self) -> None:
        self.write_game("left = 32", """
            left += walk
            hero = pygame.draw.rect(screen, "red", (left, 114, 12, 14))
            """)
        self.assertEqual(self.play(("right", 2))[2]["entities"][0]["box"], [34, 114, 12, 14])

    def test_follows_walls_that_scroll_or_break(self) -> None:
        self.write_game("""
            player = pygame.Rect(32, 114, 12, 14)
            walls = [pygame.Rect(16 * col, 16 * row, 16, 16) for row, col in itertools.product((8, 0), range(20))]
            """, """
            player.x += walk * (player.x < 50)
            for wall in walls if player.x >= 50 else []:
                wall.x -= walk
            if keys[pygame.K_s]:
                del walls[4]
            """)
        lines = self.play(("right", 30), ("down", 1))
        self.assertEqual(lines[30]["entities"][0]["box"][0], 63)
        self.assertIn([14, 3, 0], lines[0]["tiles"])
        self.assertIn("The game lacks 24 of the level's blocks, so those are not judged.", lines[0]["notes"])
        self.assertEqual(lines[31]["tiles"], [[4, 8, 0]])

    def test_says_where_the_game_crashed_and_outlives_its_end(self) -> None:
        self.write_game("hero = pygame.Rect(32, 114, 12, 14)", """
            hero.x += walk
            assert hero.x < 60, "too far"
            if hero.x < 10:
                raise SystemExit
            """)
        self.assertFalse(self.play(("left", 30))[30]["entities"][0]["alive"])
        lines = self.lines_of(*self.adapter, requests=[{"op": "restart"}, *ticks(("right", 40)), {"op": "restart"}])
        self.assertRegex(lines[-2]["error"], r"game.py, line \d+: AssertionError: too far")
        self.assertEqual(lines[-1], lines[0])


@needs("node", "jsdom", "phaser")
class PhaserTest(GameTest):
    adapter = ["node", ADAPTERS / "phaser/game.js", "index.html"]
    game = "phaser:index.html"

    def setUp(self) -> None:
        super().setUp()
        self.set_up_game("tests/engines/phaser_game")

    def test_guesses_the_hero_of_a_page_or_of_a_module(self) -> None:
        lines = self.play(("right", 6))
        self.assertIn("hero, and the keys are left=left, right=right, up=up, down=down, jump=up", lines[0]["notes"][0])
        self.assertEqual([round(at, 3) for at in lines[6]["entities"][0]["box"]], [42, 114, 12, 14])
        self.edit("game.js", "/* global Phaser */", 'import Phaser from "phaser";')
        self.adapter = [*self.adapter[:2], "game.js"]
        self.assertEqual(self.play(("right", 6)), lines)

    def test_respawn_is_a_teleport(self) -> None:
        self.assert_respawn_is_teleport()

    def test_hunt_finds_the_planted_fault_and_nothing_else(self) -> None:
        self.assertEqual(self.kinds_found(10000), {"tunnelled"})
        self.edit("game.js", "body.x += 40", "body.x += 0")
        self.assertEqual(self.kinds_found(), set())


@needs("love")
class LoveTest(GameTest):
    adapter = ["love", ADAPTERS / "love/game", "."]
    game = "love:."

    def setUp(self) -> None:
        super().setUp()
        self.set_up_game("tests/engines/love_game")

    def test_guesses_the_body_and_the_keys(self) -> None:
        lines = self.play(("right", 6))
        self.assertIn("player.body, and the keys are left=a, right=d, up=w, down=s, jump=z", lines[0]["notes"][0])
        self.assertEqual(lines[6]["entities"][0]["shape"], "circle")
        self.assertAlmostEqual(lines[6]["entities"][0]["box"][0], 44, delta=1)

    def test_respawn_is_a_teleport(self) -> None:
        self.assert_respawn_is_teleport()

    @needs("bump.lua")
    def test_hunt_finds_the_planted_fault_and_nothing_else(self) -> None:
        self.environment["USE_BUMP"] = "1"
        self.assertEqual(self.kinds_found(10000), {"tunnelled"})
        self.edit("main.lua", "x + 40", "x")
        self.assertEqual(self.kinds_found(), set())


class LibraryTest(EngineTest):
    def assert_collides(self, *adapter: Any) -> None:
        moves = [([32, 110, 12, 14], [3, 9], []), ([20, 50, 12, 14], [-9, 0], []),
                 ([32, 50, 12, 14], [5, 0], [[46, 40, 20, 40]]), ([32, 50, 12, 14], [5.25, -1], [])]
        loaded, *ends = self.lines_of(*adapter, requests=[{"op": "load", "map": LEVEL}] + [
            {"op": "move", "box": box, "delta": delta, "obstacles": obstacles} for box, delta, obstacles in moves])
        self.assertLess(loaded["tolerance"], 0.01)
        self.assertEqual([(round(end["x"], 9), round(end["y"], 9), end["contacts"]) for end in ends],
                         [(35, 114, ["down"]), (16, 50, ["left"]), (34, 50, ["right"]), (37.25, 49, [])])
        command = " ".join(f"'{word}'" for word in adapter)
        done = self.attempt(TILESTEP, "hunt", LEVEL_FILE, "--engine", command, "--frames", 1000,
                            "--out", "found", "--threads", 1)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    @needs("node", "jsdom", "phaser")
    def test_arcade_physics(self) -> None:
        self.assert_collides("node", ADAPTERS / "phaser/engine.js")

    @needs("lua5.4", "bump.lua")
    def test_bump(self) -> None:
        self.assert_collides("lua5.4", ADAPTERS / "love/engine.lua")


if __name__ == "__main__":
    unittest.main(verbosity=2)
