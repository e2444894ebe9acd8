#pragma once

#include "save/json/value.hpp"
#include "storage/codec/codec.hpp"
#include "support/game.hpp"
#include "support/saves.hpp"

#include <yore/save/json.hpp>

namespace round_trip {

using namespace yore::detail;
using yore::Value;

template <class T>
std::string shown(const T& value) {
    return yore::show(Value::of(value));
}

template <class T>
std::string json_of(const T& value) {
    return value_json(Value::of(value));
}

inline Value parsed(const std::string& json, const Type& type) {
    const JsonFile file{json, "value.json"};
    return value_from_json(file.root(), type);
}

/// What a program that has a `To` loads from one that saved `value`.
template <class To>
To loaded_as(const Value& value) {
    const Value dynamic = convert(*value.type(), value.address(), dynamic_type(structure(*value.type())));
    return convert(*dynamic.type(), dynamic.address(), type_of<To>()).template as<To>().value();
}

/// The same from a type and a value as text.
template <class To>
To loaded_as(const std::string& type, const std::string& json) {
    return loaded_as<To>(parsed(json, dynamic_type(type)));
}

template <class To>
std::string misfit_of(const std::string& type, const std::string& json) {
    const auto error = unreadable([&] { return loaded_as<To>(type, json); });
    CHECK(error.reason() == yore::UnreadableSave::Reason::wrong_shape);
    return error.what();
}

/// Through a save, through a program that does not know the type, and through JSON.
template <class T>
void survives(const T& value) {
    const auto world = game::holding("value", value);
    const auto back = game::loaded(game::bytes_of(world));
    CHECK((back.template at<T>(yore::global, "value") == value));
    CHECK(back.hash() == world.hash());

    const Type& unknown = dynamic_type(structure(type_of<T>()));
    const Value dynamic = convert(type_of<T>(), &value, unknown);
    CHECK(canonical_bytes(unknown, dynamic.address()) == canonical_bytes(type_of<T>(), &value));
    CHECK(value_json(dynamic) == json_of(value));
    CHECK((loaded_as<T>(dynamic) == value));
    CHECK((loaded_as<T>(structure(unknown), json_of(value)) == value));
    CHECK((parsed(json_of(value), type_of<T>()).template as<T>() == value));
}

}  // namespace round_trip
