#include "view_log.hpp"

#include "save/json/value.hpp"
#include "storage/codec/codec.hpp"
#include "types/reflection/registry.hpp"

#include <fmt/format.h>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>

namespace yore::cli {
namespace {

using detail::Type;

/// Browsers need no padding.
std::string packed_bytes(std::size_t width, std::string_view bytes) {
    using namespace boost::archive::iterators;
    using Base64 = base64_from_binary<transform_width<std::string_view::const_iterator, 6, 8>>;
    return fmt::format(R"("{}{}")", width, std::string{Base64{bytes.begin()}, Base64{bytes.end()}});
}

/// The distinct values of a variable as JSON, numbered from 1.
class Dictionary {
public:
    explicit Dictionary(const Type& type) : type_{type} {}

    /// 0 for no value. A grid is written as an edit of the one before.
    std::uint32_t code(const void* cell, const void* before) {
        if (cell == nullptr) return 0;
        encoded_.clear();
        encode(encoded_, type_, value_in(type_.layout, cell), value_in(type_.layout, before));
        saved_bytes_ += encoded_.size();
        const auto [found, fresh] =
            codes_.try_emplace(std::string{encoded_.view()}, static_cast<std::uint32_t>(ends_.size()));
        if (fresh) {
            text_ += detail::value_json({type_, cell}, {type_, before});
            ends_.push_back(static_cast<std::uint32_t>(text_.size()));
        }
        return found->second;
    }

    [[nodiscard]] std::size_t saved_bytes() const { return saved_bytes_; }
    [[nodiscard]] std::string json() const {
        return fmt::format(R"({{"text":{},"ends":{}}})", packed_bytes(1, text_), packed_numbers(ends_));
    }

private:
    const Type& type_;
    detail::Out encoded_;
    std::unordered_map<std::string, std::uint32_t> codes_;
    std::string text_;
    std::vector<std::uint32_t> ends_{0};
    std::size_t saved_bytes_ = 0;
};

}  // namespace

std::string packed_numbers(std::span<const std::uint32_t> numbers) {
    const auto most = numbers.empty() ? 0 : std::ranges::max(numbers);
    const std::size_t width = most <= UINT8_MAX ? 1 : (most <= UINT16_MAX ? 2 : 4);
    std::string bytes;
    bytes.reserve(width * numbers.size());
    for (const auto number : numbers) {
        for (std::size_t byte = 0; byte < width; ++byte) bytes += static_cast<char>(number >> (8 * byte));
    }
    return packed_bytes(width, bytes);
}

std::string packed_log(const detail::Column& column, ViewTables& tables) {
    Dictionary values{column.type()};
    std::vector<std::uint32_t> entities;
    std::vector<std::uint32_t> codes;
    const auto record = [&](std::uint32_t entity, const void* cell, const void* before) {
        entities.push_back(tables.ids.number(entity));
        codes.push_back(values.code(cell, before));
    };
    column.first_values().each([&](std::uint32_t entity, const void* cell) { record(entity, cell, nullptr); });

    std::vector<std::uint32_t> starts;
    std::vector<std::uint32_t> turns;
    std::vector<std::uint32_t> causes;
    const detail::Mark* mark = nullptr;
    column.edits(column.log.marks.begin(), [&](const detail::Edit& edit) {
        if (std::exchange(mark, edit.mark) != edit.mark) {
            starts.push_back(static_cast<std::uint32_t>(codes.size()));
            turns.push_back(mark->turn);
            causes.push_back(tables.causes.number(detail::text_of(mark->cause)));
        }
        record(edit.entity, edit.after, edit.before);
    });
    starts.push_back(static_cast<std::uint32_t>(codes.size()));

    return fmt::format(R"({{"name":{},"type":{},"knownFrom":{},"fleeting":{},"bytes":{},"entities":{},"codes":{},)"
                       R"("starts":{},"turns":{},"causes":{},"values":{}}})",
                       detail::json_string(column.variable->name), tables.types.number(&column.type()),
                       column.known_from, column.variable->per_turn, values.saved_bytes(), packed_numbers(entities),
                       packed_numbers(codes), packed_numbers(starts), packed_numbers(turns), packed_numbers(causes),
                       values.json());
}

}  // namespace yore::cli
