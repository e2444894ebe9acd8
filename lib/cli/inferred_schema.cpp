#include "cpp_types.hpp"
#include "reports.hpp"
#include "wording.hpp"

#include "save/json/value.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iostream>

namespace yore::cli {
namespace {

using detail::Column;

struct Finding {
    const char* what;
    const detail::Variable* variable;
    std::string message;
};

std::size_t uses_of(const Column& column) { return std::max<std::size_t>(column.cells.count(), changes_in(column)); }

/// Names such as `hp` and `xp`, or `slot1` and `slot2`, are near by design.
bool could_be_typo(std::string_view name) { return name.size() >= 4 && std::isdigit(name.back() & 0x7f) == 0; }

std::vector<Finding> doubts_about(const std::vector<const Column*>& columns) {
    // Comparing all with all would be quadratic, and what a typo stands for is a common name.
    constexpr std::size_t most_candidates = 200;
    auto by_use = columns;
    std::ranges::stable_sort(by_use, std::greater{}, [](const Column* column) { return uses_of(*column); });
    std::vector<Finding> found;
    std::vector<std::string> commoner;
    std::map<std::string_view, const Column*> seen;
    for (const Column* column : by_use) {
        const auto& variable = *column->variable;
        const auto told = [](const Column& of) {
            return fmt::format("{}, with {},", of.variable->label(), counted(uses_of(of), "write", "writes"));
        };
        if (const auto [first, fresh] = seen.emplace(variable.name, column); !fresh) {
            found.push_back(
                {"two_types", &variable,
                 fmt::format("{} and {} are two variables with one name", told(*first->second), told(*column))});
            continue;
        }
        if (const auto near = could_be_typo(variable.name) ? nearest_name(variable.name, commoner) : std::nullopt) {
            const auto& meant = *seen.at(*near);
            if (meant.type().tag == variable.type->tag) {
                found.push_back({"typo", &variable,
                                 fmt::format("{} may be a typo for {}", told(*column), meant.variable->label())});
            }
        }
        if (commoner.size() < most_candidates) commoner.push_back(variable.name);
    }
    return found;
}

}  // namespace

void print_schema(const OpenedSave& save, bool json) {
    const World& world = save.line.world;
    const auto columns = variables_of(world);
    auto findings = doubts_about(columns);
    CppTypes types;
    std::map<std::string, int> taken;
    std::string variables;
    std::string declarations;
    for (const Column* column : columns) {
        const auto& variable = *column->variable;
        try {
            const auto type = types.use(*variable.type);
            const auto stem = cpp_identifier(variable.name);
            auto word = stem;
            while (taken[word]++ > 0) word = fmt::format("{}_{}", stem, word == stem ? taken[stem] : ++taken[stem]);
            variables += fmt::format("inline const yore::Var<{}> {}{{{}}};\n", type, word, cpp_literal(variable.name));
            declarations += fmt::format("    schema.declare(var::{});\n", word);
        } catch (const Error& why) {
            findings.push_back(
                {"left_out", &variable,
                 fmt::format("{} is left out, so declare it yourself: {}", variable.label(), why.what())});
        }
    }
    std::string code =
        "// Inferred from a save, which does not hold the defaults of members or the values of enumerators: put yours "
        "back.\n";
    for (const auto& finding : findings) code += fmt::format("// CHECK: {}.\n", finding.message);
    const auto definitions = types.definitions();
    code += fmt::format(
        "#pragma once\n\n#include <yore/yore.hpp>\n\n{}{}namespace var {{\n{}}}  // namespace var\n\n"
        "inline yore::Schema game_schema() {{\n    yore::Schema schema{{std::string{{{}}}, {}}};\n{}    return "
        "schema;\n}}\n",
        CppTypes::includes_for(definitions + variables), definitions, variables, cpp_literal(world.schema().game()),
        world.schema().version(), declarations);
    if (!json) {
        std::cout << code;
        return;
    }
    std::vector<std::string> listed;
    listed.reserve(findings.size());
    for (const auto& [what, variable, message] : findings) {
        listed.push_back(fmt::format(R"({{"what": "{}", {}, "message": {}}})", what,
                                     variable_json(variable->name, variable->type->tag), detail::text_json(message)));
    }
    std::cout << fmt::format(R"({{"findings": [{}], "code": {}}})", fmt::join(listed, ",\n  "), detail::text_json(code))
              << '\n';
}

}  // namespace yore::cli
