#pragma once

// Ids and points to and from Python. With this header, a bound function takes and gives them as they are.

#include "interpreter/calls.hpp"
#include "values/text.hpp"

#include <yore/types/location.hpp>

#include <climits>
#include <vector>

namespace yore::python {

struct IdObject {
    PyObject head;
    Id id;
};

inline constinit PyTypeObject* id_type = nullptr;
inline constinit Imported int2_class{"yore._points", "Int2"};
inline constinit Imported int3_class{"yore._points", "Int3"};
inline constinit Imported location_class{"yore._points", "Location"};

/// A tuple of that class, a `NamedTuple` as a rule, with no call of its `__new__`. Fill it with `PyTuple_SET_ITEM`.
[[nodiscard]] nb::object blank_tuple(nb::handle type, std::size_t size);

template <std::same_as<nb::object>... Items>
[[nodiscard]] nb::object named_tuple(nb::handle type, Items... items) {
    nb::object made = blank_tuple(type, sizeof...(Items));
    Py_ssize_t index = 0;
    (PyTuple_SET_ITEM(made.ptr(), index++, items.release().ptr()), ...);
    return made;
}

[[nodiscard]] inline nb::object to_python(int number) { return checked(PyLong_FromLong(number)); }
[[nodiscard]] inline nb::object to_python(Id id) {
    nb::object made = checked(reinterpret_cast<PyObject*>(PyObject_New(IdObject, id_type)));
    reinterpret_cast<IdObject*>(made.ptr())->id = id;
    return made;
}
[[nodiscard]] inline nb::object to_python(Int2 point) {
    return named_tuple(*int2_class, to_python(point.x), to_python(point.y));
}
[[nodiscard]] inline nb::object to_python(Int3 point) {
    return named_tuple(*int3_class, to_python(point.x), to_python(point.y), to_python(point.z));
}
[[nodiscard]] inline nb::object to_python(Location at) {
    return named_tuple(*location_class, to_python(at.level), to_python(at.cell));
}
/// A list.
[[nodiscard]] nb::object to_python(const std::vector<Id>& ids);
/// `None` for `Id{}`, where that stands for absence.
[[nodiscard]] inline nb::object id_or_none(Id id) { return id == Id{} ? nb::none() : to_python(id); }

/// These take only the usual form of a value, and run no Python code. A `Converter` takes the others.
[[nodiscard]] inline bool read_exactly(PyObject* object, int& number) {
    if (!PyLong_CheckExact(object)) return false;
    int overflow = 0;
    const long long whole = PyLong_AsLongLongAndOverflow(object, &overflow);
    number = static_cast<int>(whole);
    return overflow == 0 && whole >= INT_MIN && whole <= INT_MAX;
}
[[nodiscard]] inline bool read_exactly(PyObject* object, Id& id) {
    if (!Py_IS_TYPE(object, id_type)) return false;
    id = reinterpret_cast<IdObject*>(object)->id;
    return true;
}
[[nodiscard]] inline bool read_exactly(PyObject* object, Int2& point) {
    return PyTuple_Check(object) && PyTuple_GET_SIZE(object) == 2 &&
           read_exactly(PyTuple_GET_ITEM(object, 0), point.x) && read_exactly(PyTuple_GET_ITEM(object, 1), point.y);
}
[[nodiscard]] inline bool read_exactly(PyObject* object, Int3& point) {
    return PyTuple_Check(object) && PyTuple_GET_SIZE(object) == 3 &&
           read_exactly(PyTuple_GET_ITEM(object, 0), point.x) && read_exactly(PyTuple_GET_ITEM(object, 1), point.y) &&
           read_exactly(PyTuple_GET_ITEM(object, 2), point.z);
}
[[nodiscard]] inline bool read_exactly(PyObject* object, Location& at) {
    return PyTuple_Check(object) && PyTuple_GET_SIZE(object) == 2 &&
           read_exactly(PyTuple_GET_ITEM(object, 0), at.level) && read_exactly(PyTuple_GET_ITEM(object, 1), at.cell);
}

/// Throws `TypeError` for what is no `Id`.
[[nodiscard]] inline Id id_from(nb::handle object) {
    Id id;
    if (!read_exactly(object.ptr(), id)) refuse_argument("a yore.Id", object);
    return id;
}

/// Any form of an `Id`, `Int2`, `Int3` or `Location`, such as a tuple of NumPy's integers. Throws `TypeMismatch`.
template <class Place>
[[nodiscard]] Place place_from(nb::handle object);

template <class T>
inline constexpr bool is_place =
    std::same_as<T, Id> || std::same_as<T, Int2> || std::same_as<T, Int3> || std::same_as<T, Location>;

}  // namespace yore::python

namespace nanobind::detail {

// NOLINTBEGIN(readability-identifier-naming)
template <class Place>
struct type_caster<Place, enable_if_t<yore::python::is_place<Place>>> {
    NB_TYPE_CASTER(Place, (const_name<std::same_as<Place, yore::Id>>("yore.Id", "tuple")))

    bool from_python(handle source, std::uint8_t /*flags*/, cleanup_list* /*cleanup*/) noexcept try {
        if (!yore::python::read_exactly(source.ptr(), value)) value = yore::python::place_from<Place>(source);
        return true;
    } catch (const std::exception&) {
        return false;
    }
    static handle from_cpp(Place place, rv_policy /*policy*/, cleanup_list* /*cleanup*/) noexcept try {
        return yore::python::to_python(place).release();
    } catch (python_error& error) {
        error.restore();
        return {};
    }
};
// NOLINTEND(readability-identifier-naming)

}  // namespace nanobind::detail
