#include "inspector/export/packed_log.hpp"

#include <yore/tools/changes.hpp>
#include <yore/tools/facts.hpp>
#include <yore/tools/values.hpp>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>

namespace yore::cli {
namespace {

/// Browsers need no padding.
JsonText packed_bytes(std::size_t width, std::string_view bytes) {
    using namespace boost::archive::iterators;
    using Base64 = base64_from_binary<transform_width<std::string_view::const_iterator, 6, 8>>;
    return std::to_string(width).append(Base64{bytes.begin()}, Base64{bytes.end()});
}

/// The distinct values of a variable as JSON, numbered from 1.
class Dictionary {
public:
    /// 0 for no value. A grid is written as an edit of the one before.
    std::uint32_t code(const Value& value, const Value& before) {
        if (!value) return 0;
        auto bytes = saved_bytes_of(value, before);
        saved_bytes_ += bytes.size();
        const auto [found, fresh] = codes_.try_emplace(std::move(bytes), static_cast<std::uint32_t>(ends_.size()));
        if (fresh) {
            text_ += json_of(value, before).str();
            ends_.push_back(static_cast<std::uint32_t>(text_.size()));
        }
        return found->second;
    }

    [[nodiscard]] std::size_t saved_bytes() const { return saved_bytes_; }
    [[nodiscard]] JsonObject json() const {
        return JsonObject{compact}.add("text", packed_bytes(1, text_)).add("ends", packed_numbers(ends_));
    }

private:
    std::unordered_map<std::string, std::uint32_t> codes_;
    std::string text_;
    std::vector<std::uint32_t> ends_{0};
    std::size_t saved_bytes_ = 0;
};

}  // namespace

JsonText packed_numbers(std::span<const std::uint32_t> numbers) {
    const auto most = numbers.empty() ? 0 : std::ranges::max(numbers);
    const std::size_t width = most <= UINT8_MAX ? 1 : (most <= UINT16_MAX ? 2 : 4);
    std::string bytes;
    bytes.reserve(width * numbers.size());
    for (const auto number : numbers) {
        for (std::size_t byte = 0; byte < width; ++byte) bytes += static_cast<char>(number >> (8 * byte));
    }
    return packed_bytes(width, bytes);
}

JsonObject packed_log(const World& world, AnyVar var, SharedTables& tables) {
    Dictionary values;
    std::vector<std::uint32_t> entities;
    std::vector<std::uint32_t> codes;
    // These three have an item for each run of changes that share a turn and a cause.
    std::vector<std::uint32_t> starts;
    std::vector<std::uint32_t> turns;
    std::vector<std::uint32_t> causes;
    std::uint32_t order = 0;
    const auto begins_run = [&](const AnyChange& change) {
        return turns.empty() || change.turn != turns.back() || change.order != order ||
               change.cause != tables.causes.items()[causes.back()];
    };
    each_change(world, var, [&](const AnyChange& change) {
        if (!change.pruned && begins_run(change)) {
            starts.push_back(static_cast<std::uint32_t>(codes.size()));
            turns.push_back(static_cast<std::uint32_t>(change.turn));
            causes.push_back(tables.causes.number(change.cause));
            order = change.order;
        }
        entities.push_back(tables.ids.number(change.id.number()));
        codes.push_back(values.code(change.after, change.before));
    });
    starts.push_back(static_cast<std::uint32_t>(codes.size()));

    JsonObject log{compact};
    log.add("name", var.name())
        .add("type", tables.types.number(var.type()))
        .add("knownFrom", facts_of(world, var).known_from.value_or(max_turn + 1))
        .add("perTurn", var.is_per_turn())
        .add("bytes", values.saved_bytes())
        .add("entities", packed_numbers(entities))
        .add("codes", packed_numbers(codes))
        .add("starts", packed_numbers(starts))
        .add("turns", packed_numbers(turns))
        .add("causes", packed_numbers(causes))
        .add("values", values.json());
    return log;
}

}  // namespace yore::cli
