#include "io/console.hpp"
#include "io/save_files.hpp"
#include "reports/reports.hpp"
#include "reports/wording.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <iostream>

namespace yore::cli {
namespace {

JsonObject salvage_json(const SaveFile::Salvage& found) {
    JsonObject fields;
    fields.add("whole", !found.damage).add("torn", found.torn);
    fields.add("damage", found.damage ? exact_json(found.damage->what()) : std::nullopt);
    fields.add("turn", found.save ? JsonText{found.save->world().turn()} : std::nullopt);
    return fields;
}

}  // namespace

bool print_check(const std::string& path, bool json) {
    const auto found = salvage_save(path);
    if (json) {
        std::cout << salvage_json(found) << '\n';
    } else if (found.damage) {
        std::cout << styled(TextStyle::red, found.damage->what()) << '\n'
                  << (found.save ? fmt::format("It can be recovered up to turn {}.\n", found.save->world().turn())
                                 : "Nothing in it can be recovered.\n");
    } else {
        std::cout << fmt::format("{} is {}, at turn {}{}\n", printable(input_name(path)),
                                 styled(TextStyle::green, "whole"), found.save->world().turn(),
                                 found.torn ? ", before a torn tail that a crash left" : "");
    }
    return !found.damage;
}

void recover_save(const std::string& path, const std::string& output, bool json) {
    const auto found = salvage_save(path);
    if (!found.save) throw Error{fmt::format("nothing can be recovered: {}", found.damage->what())};
    const auto bytes = write_save(*found.save, output);
    remarks_beside(output) << (json ? salvage_json(found).add("bytes", bytes).str()
                                    : fmt::format("Wrote {}, at turn {}; {}.", printable(output),
                                                  found.save->world().turn(),
                                                  found.damage || found.torn ? "what came after it is lost"
                                                                             : "nothing was damaged"))
                           << '\n';
}

}  // namespace yore::cli
