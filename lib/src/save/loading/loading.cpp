#include "save/loading/loading.hpp"

#include "types/reflection/registry.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

namespace yore::detail {
namespace {

using Reason = UnreadableSave::Reason;

/// Runs `read`, and gives its refusal the name of the save and both versions.
template <class Read>
Line reading(const SaveContents& contents, std::string_view name, const Schema& schema, Read read) {
    try {
        Line line = read();
        adopt(Access::own(line.world), std::make_shared<const Schema>(schema));
        return line;
    } catch (const UnreadableSave& error) {
        const bool of_class = error.reason() == Reason::newer_schema;
        const auto saved = contents.header.schema_version;
        auto context = std::string{error.reason() == Reason::damaged ? "is damaged" : "cannot be loaded"};
        if (!of_class && saved != schema.version())
            context += fmt::format(" from schema version {} to {}", saved, schema.version());
        throw UnreadableSave{error.reason(), fmt::format("{} {}: {}", name, context, error.what()),
                             of_class ? error.saved_version() : saved,
                             of_class ? error.schema_version() : schema.version()};
    }
}

Schema bare_schema(const SaveContents& contents) {
    return Access::schema_from_save(contents.header.game, contents.header.schema_version);
}

}  // namespace

const Type& type_for(std::string_view name, const Type& saved, const Schema* schema) {
    const Type* declared = nullptr;
    for (std::size_t i = 0; schema != nullptr && i < schema->declarations().size(); ++i) {
        const Variable& variable = *schema->declarations()[i].variable;
        if (variable.name == name && (declared == nullptr || variable.type->tag == saved.tag)) declared = variable.type;
    }
    if (declared != nullptr && !declared->savable) {
        throw UnreadableSave{
            Reason::wrong_shape,
            fmt::format("the schema gives {} a type that cannot be loaded; drop it in a migration", quote(name))};
    }
    const Type* found = declared != nullptr ? declared : program_type(name, saved);
    return found != nullptr ? *found : saved;
}

Line load_line_as_saved(const SaveContents& contents, std::string_view name) {
    return reading(contents, name, bare_schema(contents), [&] {
        return read_payloads(contents.payloads,
                             // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): types never die
                             [](std::string_view, const Type& saved) -> const Type& { return saved; });
    });
}

Line load_line(const SaveContents& contents, std::string_view name, const Schema* schema) {
    const auto& [game, version] = contents.header;
    if (schema != nullptr && !game.empty() && !schema->game().empty() && game != schema->game()) {
        throw UnreadableSave{Reason::foreign,
                             fmt::format("{} is a save of {}, not of {}", name, quote(game), quote(schema->game())),
                             version, schema->version()};
    }
    if (schema != nullptr && version > schema->version()) {
        throw UnreadableSave{
            Reason::newer_schema,
            fmt::format("{} was saved at schema version {}, and this build reads up to {}; update the game", name,
                        version, schema->version()),
            version, schema->version()};
    }
    const bool old = schema != nullptr && version < schema->version();
    const Schema bare = bare_schema(contents);
    Line loaded = reading(contents, name, schema != nullptr ? *schema : bare, [&] {
        Line line = read_payloads(contents.payloads, [&](std::string_view variable, const Type& saved) -> const Type& {
            return old ? saved : type_for(variable, saved, schema);
        });
        if (old) migrate(line, contents.header.schema_version, *schema);
        return line;
    });
    std::vector<const Variable*> variables;
    for (const Column* column : Access::state(loaded.world).all_columns()) {
        if (column->variable->slot >= first_user_slot) variables.push_back(column->variable);
    }
    note_loaded(variables);
    return loaded;
}

}  // namespace yore::detail
