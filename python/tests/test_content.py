import enum
from dataclasses import dataclass
from pathlib import Path

import pytest
from dungeon import DATA
from support import health, name, position

import yore
from yore import Ent, Glyph, Id, Var


class Ground(enum.Enum):
    rock = 0
    moss = 1


@dataclass(frozen=True)
class Loot:
    item: str
    weight: int = 1
    ground: Ground = Ground.rock


def test_a_mod_overrides_and_a_schema_gives_python_types(tmp_path: Path) -> None:
    drops = Var("drops", list[Loot])
    (tmp_path / "mod.json").write_text('{"rat": {"health": 6, "drops": [{"item": "tail", "ground": "moss"}]}}')

    prefabs = yore.load_prefabs([DATA / "monsters.json", tmp_path], yore.Schema().declare(drops))

    assert (list(prefabs), len(prefabs), "rat" in prefabs) == (["bag", "coin", "hero", "ogre", "rat"], 5, True)
    assert dict(prefabs)["rat"].at(health) == 6
    assert prefabs["ogre"].at(drops) == [Loot("tail", 1, Ground.moss)]
    with pytest.raises(yore.Error, match='did you mean "ogre"'):
        prefabs["ogree"]


def test_objects_in_an_array_are_fields_whether_or_not_they_are_declared() -> None:
    attacks = Var("attacks", list[yore.Fields])
    far: list[yore.Fields] = [{"reach": 2**40}]

    for schema in (None, yore.Schema().declare(attacks)):
        rat = yore.parse_prefabs('{"rat": {"attacks": [{"kind": "bite", "dice": 2}]}}', schema)["rat"]
        assert rat.at(attacks) == [{"kind": "bite", "dice": 2}]
        assert rat.extend(attacks, far).at(attacks) == far


def test_a_mistake_names_its_file_and_line() -> None:
    texts = {"good.json": '{"mobs": []}', "bad.json": '{"mobs": [\n{"id": "orc", "health": "ten"}]}'}

    with pytest.raises(yore.Error, match="bad.json:2: .*must be i32"):
        yore.parse_prefabs(texts, yore.Schema().declare(health), lists=["mobs"], name_field="id")


def test_a_rebalance_changes_only_what_the_game_has_not() -> None:
    before = yore.Prefabs({"rat": Ent(health=4, name="rat"), "bat": Ent(health=2)})
    after = yore.parse_prefabs('{"rat": {"health": 6, "name": "rat"}}')
    with yore.Timeline().step() as next:
        rat, hurt, bat = (next.spawn(before[kind]) for kind in ("rat", "rat", "bat"))
        stray = next.spawn(Ent(health=4, name="rat"))
        next.set(hurt, health, 1)

        assert (yore.prefab_of(next, bat), yore.prefab_of(next, stray)) == ("bat", None)
        assert yore.rebalance(next, after) == ([rat], [bat])
        assert yore.rebalance(next, after, before, name).changed == [stray]
        assert [hp for _, hp in next.query(health)] == [6, 1, 2, 6]


def test_a_table_is_a_list_of_rows(tmp_path: Path) -> None:
    text = '{"loot": [{"item": "axe", "weight": 5}, {"item": "bow"}]}'
    (tmp_path / "loot.json").write_text(text)

    assert yore.load_table(tmp_path, Loot, "loot") == [Loot("axe", 5), Loot("bow")]
    assert yore.parse_table(text, yore.Fields, "loot") == [{"item": "axe", "weight": 5}, {"item": "bow"}]
    with pytest.raises(yore.Error, match='did you mean "weight"'):
        yore.parse_table('[{"item": "axe", "wieght": 5}]', Loot)


def test_a_drawn_map_has_tiles_and_spawns(tmp_path: Path) -> None:
    legend = {"#": Ground.rock, ".": Ground.moss, "@": Glyph(Ground.moss, Ent(health=3))}
    (tmp_path / "maps.txt").write_bytes(b"\xef\xbb\xbf; One\r\n#@.\r\n.\r\n\r\n; Two\r\n..\r\n")

    one, two = yore.load_maps(tmp_path / "maps.txt", legend)

    assert (one.title, two.title, one.tiles.to_numpy().tolist()) == ("One", "Two", [[0, 1, 1], [1, 0, 0]])
    assert [each.tiles for each in yore.parse_maps("; A\n#@.\n.", legend)] == [one.tiles]
    assert [(at, ent.at(health)) for at, ent in one.spawns] == [((1, 0), 3)]
    with yore.Timeline().step() as next:
        assert one.spawn(next, position) == next.where(position, yore.Int2(1, 0)) == [Id(1)]
    with pytest.raises(yore.Error, match="map:2"):
        yore.parse_map("##\n#?", legend)
    with pytest.raises(yore.TypeMismatch, match="a tile"):
        yore.parse_map("#", {"#": 1, ".": "floor"})


def test_a_tiled_map_has_layers_and_objects() -> None:
    den = yore.parse_tiled((DATA / "den.tmj").read_text("utf-8"), yore.load_prefabs(DATA / "monsters.json"))
    cell = Var("cell3", yore.Int3)

    assert (den.size, den.origin, den.orientation, den.properties) == ((4, 2), (0, 0), "orthogonal", {"depth": 2})
    assert (den.layers, {tile.type for tile in den.tiles}) == ([("ground", True, {})], {"wall", "floor"})
    assert den.grid(-1, lambda tile: tile.id, "ground").to_numpy().tolist() == [[1, 1, 1, 0], [1, -1, 1, 1]]
    assert (den.objects[1].name, den.objects[1].corner, den.objects[1].opposite) == ("nest", (2, 0), (3, 1))
    with yore.Timeline().step() as next:
        assert den.spawn(next, position) == [Id(1), None]
        assert den.spawn(next, cell, 5) == [Id(2), None]
        assert (next.at(Id(1), health), next.at(Id(2), cell)) == (9, (0, 0, 5))
