#include "bestiary.hpp"

namespace bench {

struct LootRow {
    std::string name;
    int weight = 1;
    int depth = 0;
};

}  // namespace bench

YORE_STRUCT(bench::LootRow, name, weight, depth);

namespace bench::content {
namespace {

void add_loading(int count) {
    const auto yore = [=]() -> Work {
        return [game = bestiary(count), mod = mod_of(count, 3)] {
            return digest(yore_prefabs(game, mod)["m7"].at(attack));
        };
    };
    const auto peer = [=]() -> Work {
        return [game = bestiary(count), mod = mod_of(count, 3)] {
            return digest(peer_prefabs(game, mod).at("m7").attack);
        };
    };
    add({fmt::format("load prefabs and a mod, {}", count), "nlohmann/json", 1, 1.0 * count, yore, peer});
}

void add_table(int count) {
    const auto table = [=] {
        std::string text = "[";
        for (int n = 0; n < count; ++n)
            text += fmt::format(R"({{"name": "m{}", "weight": {}, "depth": 3}},)", n % 99, n % 7);
        text.back() = ']';
        return text;
    };
    const auto yore = [=]() -> Work {
        return [text = table()] { return digest(yore::parse_table<LootRow>(text).back().weight); };
    };
    const auto peer = [=]() -> Work {
        return [text = table()] {
            std::vector<LootRow> rows;
            for (const auto& row : nlohmann::json::parse(text))
                rows.push_back({row.value("name", ""), row.value("weight", 1), row.value("depth", 0)});
            return digest(rows.back().weight);
        };
    };
    add({fmt::format("load a table, {}", count), "nlohmann/json", 1, 1.0 * count, yore, peer});
}

void add_tiled(int side) {
    const auto map = [=] {
        std::string cells;
        for (int n = 0; n < side * side; ++n) cells += fmt::format("{},", 1 + (draw(n) % 40));
        cells.pop_back();
        return fmt::format(
            R"({{"orientation": "orthogonal", "width": {0}, "height": {0}, "tilewidth": 16, "tileheight": 16,
            "tilesets": [{{"firstgid": 1, "tilecount": 40}}],
            "layers": [{{"type": "tilelayer", "width": {0}, "height": {0}, "data": [{1}]}}]}})",
            side, cells);
    };
    const auto yore = [=]() -> Work {
        return [text = map()] {
            const auto read = yore::parse_tiled(text);
            return digest(read.tiles[read.layers[0].cells.back() - 1].id);
        };
    };
    const auto peer = [=]() -> Work {
        return [text = map()] {
            const auto read = nlohmann::json::parse(text);
            const auto first = read.at("tilesets").at(0).at("firstgid").get<std::uint32_t>();
            auto cells = read.at("layers").at(0).at("data").get<std::vector<std::uint32_t>>();
            for (auto& cell : cells) cell = (cell & 0x0fffffffU) - first;
            return digest(cells.back());
        };
    };
    add({fmt::format("load a Tiled map, {0} by {0}", side), "nlohmann/json", 1, 1.0 * side * side, yore, peer});
}

const Rows rows{[] {
    for (const int count : {1'000, 10'000}) add_loading(count);
    for (const int count : {1'000, 100'000}) add_table(count);
    for (const int side : {100, 1'000}) add_tiled(side);
}};

}  // namespace
}  // namespace bench::content
