#include "values/packing.hpp"
#include "world/var.hpp"

#include <yore/tools/changes.hpp>

namespace yore::python {
namespace {

/// A variable's past, with a row for each change.
struct ChangeColumns {
    Packer values;
    std::vector<Turn> turns = {};
    std::vector<Id> ids = {};
    std::vector<Id> responsible = {};
    std::vector<std::uint8_t> erased = {};
    std::vector<std::uint8_t> pruned = {};
    std::vector<std::uint32_t> causes = {};  ///< Places in `cause_texts`.
    std::vector<std::string> cause_texts = {};
    std::map<std::string, std::uint32_t> cause_places = {};

    void add(const AnyChange& change) {
        values.add(change.after);
        turns.push_back(change.turn);
        ids.push_back(change.id);
        responsible.push_back(change.by);
        erased.push_back(change.after ? 0 : 1);
        pruned.push_back(change.pruned ? 1 : 0);
        const auto [place, fresh] =
            cause_places.try_emplace(change.cause, static_cast<std::uint32_t>(cause_texts.size()));
        if (fresh) cause_texts.push_back(change.cause);
        causes.push_back(place->second);
    }
};

nb::object history_columns(const ViewObject& self, const VarObject& var) {
    static constinit Imported to_arrays{"yore._arrays", "history_to_numpy"};
    ChangeColumns past{Packer{var->converter}};
    self.read_at_length(
        [&](const View& world) { each_change(world, var->any, [&](const AnyChange& change) { past.add(change); }); });
    nb::list texts;
    for (const auto& text : past.cause_texts) texts.append(to_python(text));
    return call(*to_arrays, bytes_of(past.turns), bytes_of(past.ids), past.values.take(), bytes_of(past.erased),
                bytes_of(past.causes), texts, bytes_of(past.responsible), bytes_of(past.pruned),
                packed_tag(var->any.type()), var->converter.annotation());
}

}  // namespace

void bind_history_columns() { bound_class<ViewObject>().def("history_columns", history_columns, nb::arg{"var"}); }

}  // namespace yore::python
