#pragma once

#include <yore/storage/detail/column.hpp>

namespace yore::detail {

/// Makes a column from its past: first what it held before its history, and then its changes in order.
class ColumnBuilder {
public:
    ColumnBuilder(const Variable& variable, Turn known_from) : column_{new Column{variable}} {
        column_.own().known_from = known_from;
    }

    void start_with(std::uint32_t slot, const Value& value) {
        if (value) column_.own().cells.assign(slot, value.cell());
    }

    /// An empty value erases.
    void change(Turn turn, const std::string* cause, std::uint32_t slot, const Value& value) {
        if (!value && column_->cells.find(slot) == nullptr) return;
        column_.own().log.stamp(turn, cause);
        column_.own().write(slot, value.cell());
    }

    [[nodiscard]] Ref<Column> finish() && {
        column_.own().pack_from(0);
        return std::move(column_);
    }

private:
    Ref<Column> column_;
};

}  // namespace yore::detail
