#include "console.hpp"
#include "reports.hpp"
#include "save/json/value.hpp"
#include "save/loading/loading.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <iostream>

namespace yore::cli {
namespace {

using Reason = UnreadableSave::Reason;

struct Examined {
    std::optional<detail::Line> line;  ///< All that comes before the damage, unless that is nothing.
    std::optional<UnreadableSave> damage;
    bool torn = false;
};

/// A payload can pass its checksum and still break the format, so this looks for the most payloads that load.
void load_longest(const SaveContents& contents, const std::string& name, Examined& found) {
    std::size_t sound = 0;
    std::size_t broken = contents.payloads.size() + 1;
    for (auto count = contents.payloads.size(); count > sound; count = (sound + broken) / 2) {
        const auto first = contents.payloads.begin();
        try {
            found.line = detail::load_line_as_saved(
                {contents.header, {first, first + static_cast<std::ptrdiff_t>(count)}}, name);
            sound = count;
        } catch (const UnreadableSave& error) {
            found.damage = error;
            broken = count;
        }
    }
}

Examined examine(const std::string& path) {
    const auto name = printable(input_name(path));
    Examined found;
    try {
        const auto salvage = detail::salvage_save(read_save_input(path), name);
        found.damage = salvage.damage;
        found.torn = salvage.contents.torn;
        load_longest(salvage.contents, name, found);
    } catch (const UnreadableSave& error) {
        found.damage = error;
    }
    for (const Reason not_damage : {Reason::missing, Reason::io, Reason::foreign, Reason::newer_format}) {
        if (found.damage && found.damage->reason() == not_damage) throw UnreadableSave{*found.damage};
    }
    return found;
}

std::string examined_fields(const Examined& found) {
    return fmt::format(R"("whole": {}, "torn": {}, "damage": {}, "turn": {})", !found.damage, found.torn,
                       found.damage ? detail::text_json(found.damage->what()) : "null",
                       found.line ? std::to_string(found.line->world.turn()) : "null");
}

}  // namespace

bool print_check(const std::string& path, bool json) {
    const auto found = examine(path);
    if (json) {
        std::cout << '{' << examined_fields(found) << "}\n";
    } else if (found.damage) {
        std::cout << inked(Ink::red, found.damage->what()) << '\n'
                  << (found.line ? fmt::format("It can be recovered up to turn {}.\n", found.line->world.turn())
                                 : "Nothing in it can be recovered.\n");
    } else {
        std::cout << fmt::format("{} is {}, at turn {}{}\n", printable(input_name(path)), inked(Ink::green, "whole"),
                                 found.line->world.turn(), found.torn ? ", before a torn tail that a crash left" : "");
    }
    return !found.damage;
}

void recover_save(const std::string& path, const std::string& output, bool json) {
    const auto found = examine(path);
    if (!found.line) throw Error{fmt::format("nothing can be recovered: {}", found.damage->what())};
    const auto bytes = write_line(*found.line, output);
    remarks_beside(output) << (json ? fmt::format(R"({{{}, "bytes": {}}})", examined_fields(found), bytes)
                                    : fmt::format("Wrote {}, at turn {}; {}.", printable(output),
                                                  found.line->world.turn(),
                                                  found.damage || found.torn ? "what came after it is lost"
                                                                             : "nothing was damaged"))
                           << '\n';
}

}  // namespace yore::cli
