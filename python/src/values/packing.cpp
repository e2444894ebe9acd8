#include "values/packing.hpp"

namespace yore::python {

Packer::Packer(const Converter& converter) : converter_{&converter} {
    with_packed_type(converter.type(), [&]<class T>(T) {
        pack_ = [](const Value& value, std::string& bytes) {
            if (!value) return static_cast<void>(bytes.append(sizeof(T), '\0'));
            const T held = *AnyType::of<T>().convert(value).template as<T>();
            bytes.append(reinterpret_cast<const char*>(&held), sizeof(T));
        };
    });
}

void Packer::add(const Value& value) { pack_ != nullptr ? pack_(value, bytes_) : values_.push_back(value); }

nb::object Packer::take() const {
    if (pack_ != nullptr) return nb::bytes{bytes_.data(), bytes_.size()};
    nb::list objects;
    for (const Value& value : values_) objects.append(converter_->to_python(value));
    return objects;
}

Buffer::Buffer(nb::handle array) {
    if (PyObject_GetBuffer(array.ptr(), &view_, PyBUF_SIMPLE) != 0) nb::raise_python_error();
}

void Buffer::expect(std::size_t bytes) const {
    if (size() != bytes)
        throw Error{"the array has " + std::to_string(size()) + " bytes, not " + std::to_string(bytes)};
}

std::function<Value()> unpacker(const Converter& converter, nb::handle packed, std::size_t count) {
    if (PyList_Check(packed.ptr())) {
        const auto items = nb::borrow<nb::tuple>(checked(PySequence_Tuple(packed.ptr())));
        if (items.size() != count)
            throw Error{"there are " + std::to_string(items.size()) + " values, not " + std::to_string(count)};
        return [&converter, items, index = std::size_t{0}]() mutable { return converter.from_python(items[index++]); };
    }
    std::function<Value()> next;
    const auto buffer = std::make_shared<const Buffer>(packed);
    const bool is_packed = with_packed_type(converter.type(), [&]<class T>(T) {
        buffer->expect(count * sizeof(T));
        next = [buffer, index = std::size_t{0}]() mutable { return Value::of(unpacked<T>(buffer->data(), index++)); };
    });
    if (!is_packed) refuse_argument("a list", packed);
    return next;
}

nb::object packed_tag(AnyType type) {
    return with_packed_type(type, [](auto) {}) ? to_python(type.tag()) : nb::none();
}

}  // namespace yore::python
