#include <yore/types/detail/boost_class.hpp>
#include <yore/types/error.hpp>
#include <yore/types/text.hpp>

#include <boost/core/demangle.hpp>

#include <cmath>
#include <limits>
#include <locale>
#include <sstream>

namespace yore::detail {
namespace {

[[noreturn]] void refuse_class(const std::type_info& type, const std::string& why) {
    throw UnreadableSave{UnreadableSave::Reason::wrong_shape, printable(boost::core::demangle(type.name())) + why};
}

}  // namespace

std::string streamed_out(Callback<void(std::ostream&)> write) {
    std::ostringstream out;
    out.imbue(std::locale::classic());
    out.precision(std::numeric_limits<double>::max_digits10);
    write(out);
    return std::move(out).str();
}

void streamed_in(const std::string& text, const std::type_info& type, Callback<void(std::istream&)> read) {
    std::istringstream in{text};
    in.imbue(std::locale::classic());
    read(in);
    // An empty string reads back as it was, though the stream fails. Words that are left over would be lost.
    std::string rest;
    if ((in.fail() && !text.empty()) || in >> rest) {
        refuse_class(type, "'s operator>> cannot read " + quote(text) + "; give the class a serialize function");
    }
}

std::array<double, 4> split_long_double(long double number) {
    if (!std::isfinite(number)) return {0, static_cast<double>(number), 0, 0};
    int exponent = 0;
    long double rest = std::frexp(number, &exponent);
    std::array<double, 4> parts{static_cast<double>(exponent)};
    for (std::size_t i = 1; i < parts.size(); ++i) rest -= parts[i] = static_cast<double>(rest);
    return parts;
}

long double joined_long_double(const std::array<double, 4>& parts) {
    if (parts[1] == 0) return parts[1];  // A sum would lose its sign.
    constexpr double past_any_exponent = 1e6;
    const double exponent = std::fmin(std::fmax(parts[0], -past_any_exponent), past_any_exponent);
    return std::ldexp(static_cast<long double>(parts[1]) + parts[2] + parts[3], static_cast<int>(exponent));
}

void refuse_alternative(const std::type_info& variant) {
    refuse_class(variant, " has fewer alternatives than when it was saved; put them back");
}

}  // namespace yore::detail
