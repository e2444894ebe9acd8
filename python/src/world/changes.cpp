#include "world/changes.hpp"

namespace yore::python {

nb::list changes_to_python(const std::vector<AnyChange>& changes, const VarAccess* var) {
    static constinit Imported change_class{"yore._records", "Change"};
    nb::list all;
    for (const AnyChange& change : changes) {
        const bool is_life = change.var == AnyVar::alive();
        const VarAccess* access = var != nullptr || is_life ? var : &VarAccess::of(change.var);
        const Converter& values = is_life ? Converter::of(change.var.type()) : access->converter;
        all.append(named_tuple(*change_class, nb::cast(change.turn), to_python(change.cause),
                               values.to_python(change.after), id_or_none(change.by), values.to_python(change.before),
                               id_or_none(change.id), is_life ? nb::none() : nb::cast(VarObject{access}),
                               nb::cast(change.pruned)));
    }
    return all;
}

nb::object difference_to_python(const Difference& difference) {
    static constinit Imported difference_class{"yore._records", "Difference"};
    constexpr std::array words{"spawned", "destroyed", "value"};
    const auto converted = [&](const Value& value) {
        return value ? converter_for(difference.name, AnyType::of(value)).to_python(value) : nb::none();
    };
    return named_tuple(*difference_class, to_python(words.at(static_cast<std::size_t>(difference.what))),
                       to_python(difference.id), to_python(difference.name), converted(difference.before),
                       converted(difference.after));
}

}  // namespace yore::python
