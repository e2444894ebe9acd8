#include "property/model.hpp"

using namespace model;

namespace {

using Numbers = std::map<std::string, int>;

const Strings prefab_fields{"a", "b", "c"};

/// One prefab in one file. Each is named by a digit, and inherits only from lower ones.
struct Definition {
    std::optional<int> parent;
    std::map<std::string, std::optional<int>> fields;
    Numbers relative;
};
using ModFile = std::map<int, Definition>;

ModFile random_file(Dice& dice, bool is_first) {
    ModFile file;
    for (int name = 0; name < 4; ++name) {
        if (!is_first && dice(2) == 0) continue;
        Definition& made = file[name];
        if (name > 0 && dice(2) == 0) made.parent = dice(is_first ? name : name + 1);
        for (const auto& field : prefab_fields) {
            if (dice(2) == 0) made.fields[field] = dice(4) == 0 ? std::nullopt : std::optional{dice(3)};
            if (dice(6) == 0) made.relative[field] = dice(3) - 1;
        }
    }
    return file;
}

yore::Prefabs parsed(const std::vector<ModFile>& files) {
    std::vector<yore::NamedText> texts;
    for (const ModFile& file : files) {
        std::ostringstream out;
        out << R"({"//": 0)";
        for (const auto& [name, made] : file) {
            out << ", \"" << name << R"(": {"$relative": {"//": 0)";
            for (const auto& [field, value] : made.relative) out << ", \"" << field << "\": " << value;
            out << '}';
            if (made.parent) out << R"(, "extends": ")" << *made.parent << '"';
            for (const auto& [field, value] : made.fields)
                out << ", \"" << field << "\": " << (value ? std::to_string(*value) : "null");
            out << '}';
        }
        texts.push_back({out.str() + '}', "file"});
    }
    return yore::parse_prefabs(texts);
}

/// The prefab as the first `count` files leave it.
Numbers resolved(const std::vector<ModFile>& files, int name, std::size_t count) {
    if (count == 0) return {};
    if (!files[count - 1].contains(name)) return resolved(files, name, count - 1);
    const Definition& made = files[count - 1].at(name);
    Numbers numbers = made.parent.value_or(name) == name ? resolved(files, name, count - 1)
                                                         : resolved(files, *made.parent, files.size());
    for (const auto& [field, value] : made.fields) {
        if (value)
            numbers[field] = *value;
        else
            numbers.erase(field);
    }
    for (const auto& [field, value] : made.relative) numbers[field] += value;
    return numbers;
}

Numbers numbers_of(const Ent& ent) {
    Numbers numbers;
    for (const auto& [name, value] : ent.values()) numbers[name] = value.as<int>().value();
    return numbers;
}

/// An instance that keeps a whole copy of what it was given.
struct Instance {
    int prefab;
    Numbers given;
    Numbers now;

    void follow(const Numbers& fresh) {
        const auto copy = [](const std::string& field, const Numbers& from, Numbers& to) {
            if (from.contains(field))
                to[field] = from.at(field);
            else
                to.erase(field);
        };
        for (const auto& field : prefab_fields) {
            const auto in = [&](const Numbers& numbers) {
                return numbers.contains(field) ? std::optional{numbers.at(field)} : std::nullopt;
            };
            const bool is_the_games = in(now) != in(given);
            if (!is_the_games) copy(field, fresh, now);
            // It stays the game's while it merely equals the prefab's, or the prefab has none.
            if (!is_the_games || (in(now) != in(fresh) && in(fresh))) copy(field, fresh, given);
        }
    }
};

}  // namespace

TEST_CASE("mods and rebalances match a plain model through undo, pruning and loading") {
    for (int seed = 0; seed < seed_count(40); ++seed) {
        CAPTURE(seed);
        Dice dice{static_cast<std::uint64_t>(seed)};
        const Keep keep = seed % 2 == 0 ? Keep::all() : Keep::turns(1);
        yore::Timeline game{World{}, {.keep = keep}};
        std::vector<ModFile> files{random_file(dice, true)};
        auto prefabs = parsed(files);
        std::map<Id, Instance> plain;
        for (int turn = 0; turn < 30; ++turn) {
            if (dice(3) == 0) {
                files.resize(1 + dice(files.size()));
                files.push_back(random_file(dice, false));
                prefabs = parsed(files);
            }
            const auto before = plain;
            game.step([&](Draft& next) {
                const int name = dice(4);
                const Numbers given = resolved(files, name, files.size());
                if (plain.size() < 8) plain[next.spawn(prefabs[std::to_string(name)])] = {name, given, given};
                auto& [id, victim] = *std::next(plain.begin(), dice(plain.size()));
                const yore::Var<int> field{prefab_fields[dice(3)]};
                switch (dice(6)) {
                    case 0:
                        next.erase(id, field);
                        victim.now.erase(field.name());
                        break;
                    case 1:
                        next.destroy(id);
                        plain.erase(Id{id});
                        break;
                    case 2:
                    case 3: next.set(id, field, victim.now[field.name()] = dice(3)); break;
                    default:
                        yore::rebalance(next, prefabs);
                        for (auto& each : plain) each.second.follow(resolved(files, each.second.prefab, files.size()));
                }
            });
            if (dice(5) == 0) {
                REQUIRE(game.undo());
                plain = before;
            }
            if (dice(10) == 0) game = yore::Timeline{loaded(bytes_of(game.world())), {.keep = keep}};
            REQUIRE(game.world().size() == plain.size());
            for (const auto& [id, instance] : plain) REQUIRE(numbers_of(game.world()[id]) == instance.now);
        }
    }
}
