#include "world/var.hpp"

#include <yore/tools/any_schema.hpp>
#include <yore/types/text.hpp>

#include <nanobind/stl/string_view.h>

#include <thread>

namespace yore::python {
namespace {

using namespace nb::literals;

/// `yore.Migration`, which a function may keep for longer than the library's lasts.
class MigrationObject {
public:
    explicit MigrationObject(Migration& migration) : migration_{&migration}, thread_{std::this_thread::get_id()} {}

    /// Calls `work(migration)`, which may call back into Python. Meanwhile this object refuses all use.
    template <class Work>
    void use(Work work) {
        if (migration_ == nullptr || thread_ != std::this_thread::get_id())
            throw StaleHandle{"a migration can be used only by its own function, and for one call at a time"};
        struct Return {
            Migration*& home;
            Migration* taken = std::exchange(home, nullptr);
            ~Return() { home = taken; }
        } const loan{migration_};
        work(*loan.taken);
    }
    void end() { migration_ = nullptr; }

private:
    Migration* migration_;
    std::thread::id thread_;
};

void add_migration(Schema& schema, int from, nb::handle step) {
    schema.migration(from, [function = held_function(step)](Migration& migration) {
        call_back([&] {
            struct Loan {
                nb::object object;
                ~Loan() { nb::inst_ptr<MigrationObject>(object)->end(); }
            } const loan{make_instance<MigrationObject>(migration)};
            call(*function, loan.object);
        });
    });
}

/// A saved variable, as a migration's function takes or gives it.
struct TypedName {
    std::string name;
    const Converter* converter;

    [[nodiscard]] AnyType::Part part() const { return {name, converter->type()}; }
};

void derive_var(MigrationObject& self, const std::vector<TypedName>& from, const TypedName& to, nb::handle convert) {
    static constinit Imported apply{"yore._types", "apply"};
    std::vector<AnyType::Part> sources;
    sources.reserve(from.size());
    for (const TypedName& source : from) sources.push_back(source.part());
    const std::string what = "the new value of " + quote(to.name);
    const auto converted = [&](const std::vector<Value>& values) {
        return call_back([&] {
            nb::list given;
            for (std::size_t i = 0; i < values.size(); ++i) given.append(from[i].converter->to_python(values[i]));
            const nb::object made = call(*apply, convert, given);
            return made.is_none() && from.size() > 1 ? Value{} : to.converter->from_python(made, what);
        });
    };
    self.use([&](Migration& migration) { AnyMigration{migration}.derive(sources, to.part(), converted); });
}

void derive_from_dict(MigrationObject& self, const nb::dict& sources, const VarObject& to,
                      const nb::callable& convert) {
    std::vector<TypedName> from;
    for (const nb::handle source : sources.items()) from.push_back({text_from(source[0]), &Converter::of(source[1])});
    derive_var(self, from, {to->any.name(), &to->converter}, convert);
}

void retype_var(MigrationObject& self, const VarObject& var, nb::handle old_type, const nb::callable& convert) {
    derive_var(self, {{var->any.name(), &Converter::of(old_type)}}, {var->any.name(), &var->converter}, convert);
}

void edit_save(MigrationObject& self, const nb::callable& change) {
    self.use([&](Migration& migration) {
        migration.edit([&](Draft& next) { DraftObject::lend(next, [&](nb::handle lent) { call(change, lent); }); });
    });
}

/// A call that takes only names.
template <class... Names>
auto with_names(void (Migration::*change)(Names...)) {
    return [change](MigrationObject& self, Names... names) {
        self.use([&](Migration& migration) { (migration.*change)(names...); });
    };
}

}  // namespace

void bind_migration(nb::module_& module) {
    nb::class_<MigrationObject>{module, "Migration", nb::is_final{}}
        .def("rename", with_names(&Migration::rename), "old"_a, "new"_a)
        .def("drop", with_names(&Migration::drop), "name"_a)
        .def("rename_type", with_names(&Migration::rename_type), "old"_a, "new"_a)
        .def("rename_member", with_names(&Migration::rename_member), "type"_a, "old"_a, "new"_a)
        .def("drop_member", with_names(&Migration::drop_member), "type"_a, "member"_a)
        .def("rename_enumerator", with_names(&Migration::rename_enumerator), "type"_a, "old"_a, "new"_a)
        .def("retype", retype_var, "var"_a, "old_type"_a, "convert"_a)
        .def("derive", derive_from_dict, "sources"_a, "var"_a, "convert"_a)
        .def(
            "use",
            [](MigrationObject& self, const VarObject& var) {
                self.use([&](Migration& migration) { AnyMigration{migration}.use(var->any); });
            },
            "var"_a)
        .def("edit", edit_save, "change"_a);
    bound_class<Schema>().def("migration", chained(add_migration), "from_version"_a, "step"_a);
}

}  // namespace yore::python
