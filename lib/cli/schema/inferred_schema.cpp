#include "schema/inferred_schema.hpp"

#include "reports/wording.hpp"
#include "schema/cpp_types.hpp"

#include <yore/tools/facts.hpp>
#include <yore/types/text.hpp>
#include <yore/world/schema.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

namespace yore::cli {
namespace {

struct Finding {
    const char* what;
    AnyVar var;
    std::string message;
};

std::size_t uses_of(const World& world, AnyVar var) {
    const VarFacts held = facts_of(world, var);
    return std::max(held.values, held.changes);
}

/// No schema need declare these, and a copy of one of yore's own types would shut the original out.
bool is_declared_by_yore(AnyVar var) {
    return var.name().starts_with("clock:") || var.name() == "yore.prefab" || var.name().starts_with("replay.input.");
}

/// Names such as `hp` and `xp`, or `slot1` and `slot2`, are near by design.
bool could_be_typo(std::string_view name) { return name.size() >= 4 && std::isdigit(name.back() & 0x7f) == 0; }

std::vector<Finding> likely_mistakes(const World& world) {
    // Comparing all with all would be quadratic, and what a typo stands for is a common name.
    constexpr std::size_t most_candidates = 200;
    auto by_use = variables_of(world);
    std::erase_if(by_use, is_declared_by_yore);
    std::ranges::stable_sort(by_use, std::greater{}, [&](AnyVar var) { return uses_of(world, var); });
    const auto with_uses = [&](AnyVar var) {
        return fmt::format("{}, with {},", var.label(), counted(uses_of(world, var), "write", "writes"));
    };
    std::vector<Finding> found;
    std::vector<std::string> commoner;
    std::map<std::string_view, AnyVar> seen;
    for (const AnyVar var : by_use) {
        if (const auto [first, fresh] = seen.emplace(var.name(), var); !fresh) {
            found.push_back(
                {"two_types", var,
                 fmt::format("{} and {} are two variables with one name", with_uses(first->second), with_uses(var))});
            continue;
        }
        if (const auto near = could_be_typo(var.name()) ? nearest_name(var.name(), commoner) : std::nullopt) {
            const AnyVar meant = seen.at(*near);
            if (meant.type().tag() == var.type().tag())
                found.push_back({"typo", var, fmt::format("{} may be a typo for {}", with_uses(var), meant.label())});
        }
        if (commoner.size() < most_candidates) commoner.push_back(var.name());
    }
    return found;
}

}  // namespace

void print_schema(const SaveFile& save, bool json) {
    const World world = save.world();
    auto findings = likely_mistakes(world);
    CppTypes types;
    std::map<std::string, int> taken;
    std::string variables;
    std::string declarations;
    auto vars = variables_of(world);
    for (const AnyVar link : links_of(world)) {
        if (std::ranges::count(vars, link) == 0) vars.push_back(link);
    }
    for (const AnyVar var : vars) {
        if (is_declared_by_yore(var)) continue;
        try {
            const auto type = types.use(var.type());
            const auto stem = cpp_identifier(var.name());
            auto word = stem;
            while (taken[word]++ > 0) word = fmt::format("{}_{}", stem, word == stem ? taken[stem] : ++taken[stem]);
            variables += fmt::format("inline const yore::Var<{}> {}{{{}}};\n", type, word, cpp_literal(var.name()));
            const auto rule = var.on_destroy(world.schema());
            if (!rule && var.is_per_turn()) continue;
            declarations +=
                rule ? fmt::format("    schema.link(var::{}, yore::OnDestroy::{});\n", word, on_destroy_name(*rule))
                     : fmt::format("    schema.declare(var::{});\n", word);
        } catch (const Error& why) {
            findings.push_back(
                {"left_out", var, fmt::format("{} is left out, so declare it yourself: {}", var.label(), why.what())});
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
    JsonArray listed{hanging_lines};
    for (const auto& [what, var, message] : findings)
        listed.add(with_variable(JsonObject{}.add("what", what), var).add("message", exact_json(message)));
    std::cout << JsonObject{}.add("findings", listed).add("code", exact_json(code)) << '\n';
}

}  // namespace yore::cli
