#include "timeline/replay_record.hpp"
#include "world/conversion.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace yore {

AnyInput::AnyInput(std::string_view name, const detail::Type& type)
    : variable_{&detail::variable_for(std::string{detail::input_prefix}.append(name), type)} {}

std::string_view AnyInput::name() const {
    return std::string_view{variable_->name}.substr(detail::input_prefix.size());
}

bool AnyInput::changed(const View& world) const {
    const detail::Column* column = detail::Access::state(world).column(*variable_);
    return column != nullptr && !column->log.marks.empty() && column->log.last_mark()->turn == world.turn();
}

// No step writes an input once its rules have begun, so a draft need not pin the value.
const void* AnyInput::address(const View& world) const {
    return detail::value_in(variable_->type->layout, detail::Access::state(world).cell(global, *variable_));
}

void AnyInput::refuse_missing() const {
    throw MissingVar{fmt::format(
        "the input {} has not been given; give it with the setup or a command, or read it with find()", quote(name()))};
}

namespace detail {
namespace {

const AnyInput& listed_input(const UntypedGame& game, std::string_view name) {
    const auto found = std::ranges::find(game.inputs, name, &AnyInput::name);
    if (found == game.inputs.end())
        throw Error{fmt::format("this game has no input {}; list it in Game::inputs", quote(name))};
    return *found;
}

/// The value as the game records it.
Value value_to_record(const UntypedGame& game, const AnyInput& input, Value value) {
    const Type& type = *input.variable().type;
    if (!value) throw Error{fmt::format("the input {} is given no value", quote(input.name()))};
    try {
        if (value.type() != &type) value = Conversion{*value.type(), type}(value.cell());
    } catch (const UnreadableSave& error) {
        throw Error{fmt::format("this game cannot take the input {}: {}", quote(input.name()), error.what())};
    }
    if (type.tag != type_of<EmbeddedSave>().tag) return value;
    const auto& saved = read_cell<EmbeddedSave>(value.cell());
    if (saved.schema_version != EmbeddedSave::version_of_the_game) return value;
    EmbeddedSave dated = saved;
    dated.schema_version = game.schema.version();
    return Value::of(std::move(dated));
}

}  // namespace

Inputs inputs_to_record(const UntypedGame& game, Inputs inputs) {
    for (InputValue& input : inputs) {
        if (std::ranges::count(inputs, input.name, &InputValue::name) > 1)
            throw Error{fmt::format("the input {} is given twice in one turn", quote(input.name))};
        input.value = value_to_record(game, listed_input(game, input.name), std::move(input.value));
    }
    return inputs;
}

void write_inputs(const UntypedGame& game, Draft& next, const Inputs& inputs) {
    if (inputs.empty()) return;
    next.because("input", {}, [&] {
        for (const auto& [name, value] : inputs_to_record(game, inputs)) {
            // What cannot be read is refused now, and not in whichever later turn first reads it.
            if (value.type()->tag == type_of<EmbeddedSave>().tag)
                static_cast<void>(read_cell<EmbeddedSave>(value.cell()).world(next.schema(), name));
            Access::write(next, global, listed_input(game, name).variable(), value.cell());
        }
    });
}

}  // namespace detail
}  // namespace yore
