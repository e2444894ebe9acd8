#include "harness/playtest/commands.hpp"

#include "storage/codec/codec.hpp"

#include <yore/storage/show.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

/// An id is shown as `#12`.
std::string shown_without_ids(const Value& command) {
    std::string text;
    for (const char letter : show(command)) {
        if (!text.ends_with('#') || letter < '0' || letter > '9') text += letter;
    }
    return text;
}

}  // namespace

bool is_listed(const std::vector<Value>& listed, const Value& command) {
    return std::ranges::any_of(
        listed, [&](const Value& other) { return same_value(*command.type(), command.cell(), other.cell()); });
}

std::vector<Value> commands_like(std::vector<Value> listed, const Value& command) {
    const std::string wanted = shown_without_ids(command);
    std::erase_if(listed, [&](const Value& other) { return shown_without_ids(other) != wanted; });
    return listed;
}

}  // namespace yore::detail
