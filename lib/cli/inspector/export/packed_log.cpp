#include "inspector/export/packed_log.hpp"

#include <yore/tools/changes.hpp>
#include <yore/tools/facts.hpp>
#include <yore/tools/values.hpp>
#include <yore/world/schema.hpp>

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
        const auto size = static_cast<std::uint32_t>(bytes.size());
        const auto [found, fresh] = codes_.try_emplace(std::move(bytes), static_cast<std::uint32_t>(ends_.size()));
        if (fresh) {
            text_ += json_of(value, before).str();
            ends_.push_back(static_cast<std::uint32_t>(text_.size()));
            sizes_.push_back(size);
        }
        return found->second;
    }

    [[nodiscard]] JsonObject json() const {
        return JsonObject{compact}
            .add("text", packed_bytes(1, text_))
            .add("ends", packed_numbers(ends_))
            .add("sizes", packed_numbers(sizes_));
    }

private:
    std::unordered_map<std::string, std::uint32_t> codes_;
    std::string text_;
    std::vector<std::uint32_t> ends_{0};
    std::vector<std::uint32_t> sizes_{0};  ///< As saved, before compression.
};

/// An item in each list for each run of changes that share a turn and a cause.
class Marks {
public:
    void note(const AnyChange& change, std::size_t record, Numbering<std::string>& causes) {
        const auto by = change.by == Id{} ? 0 : change.by.number() + 1;
        if (!turns_.empty() && change.turn == turns_.back() && change.order == orders_.back() && by == bys_.back() &&
            change.cause == causes.items()[causes_.back()]) {
            return;
        }
        starts_.push_back(static_cast<std::uint32_t>(record));
        turns_.push_back(static_cast<std::uint32_t>(change.turn));
        orders_.push_back(change.order);
        causes_.push_back(causes.number(change.cause));
        bys_.push_back(by);
    }

    [[nodiscard]] JsonObject json() const {
        return JsonObject{compact}
            .add("starts", packed_numbers(starts_))
            .add("turns", packed_numbers(turns_))
            .add("orders", packed_numbers(orders_))
            .add("causes", packed_numbers(causes_))
            .add("bys", packed_numbers(bys_));
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> turns_;
    std::vector<std::uint32_t> orders_;
    std::vector<std::uint32_t> causes_;
    std::vector<std::uint32_t> bys_;  ///< 0 for nobody, or else the id plus 1.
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

JsonObject packed_log(const World& world, AnyVar var, Turn first, SharedTables& tables) {
    Dictionary values;
    std::vector<std::uint32_t> entities;
    std::vector<std::uint32_t> codes;
    Marks marks;
    const auto add = [&](const AnyChange& change) {
        if (!change.pruned) marks.note(change, codes.size(), tables.causes);
        entities.push_back(change.id.number());
        tables.ids.insert(change.id.number());
        codes.push_back(values.code(change.after, change.before));
    };
    first == 0 ? each_change(world, var, add) : each_change_from(world, var, first, add);

    const auto link = var.on_destroy(world.schema());
    JsonObject log{compact};
    log.add("name", var.name())
        .add("type", tables.types.number(var.type()))
        .add("knownFrom", facts_of(world, var).known_from.value_or(max_turn + 1))
        .add("perTurn", var.is_per_turn())
        .add("link", link ? JsonText{on_destroy_name(*link)} : JsonText{std::nullopt})
        .add("entities", packed_numbers(entities))
        .add("codes", packed_numbers(codes))
        .add("marks", marks.json())
        .add("values", values.json());
    return log;
}

}  // namespace yore::cli
