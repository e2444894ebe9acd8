#pragma once

#include <yore/storage/detail/column.hpp>

namespace yore::detail {

/// Makes a column from its past: first what it held before its history, and then its changes in order.
class ColumnBuilder {
public:
    ColumnBuilder(const Variable& variable, Turn known_from) : column_{new Column{variable}} {
        column_.own().known_from = known_from;
    }

    void start_with(std::uint32_t entity, const Value& value) {
        if (value) column_.own().cells.assign(entity, value.cell());
    }

    /// An empty value erases.
    void change(const Mark& mark, std::uint32_t entity, const Value& value) {
        if (!value && column_->cells.find(entity) == nullptr) return;
        column_.own().log.stamp(mark);
        column_.own().write(entity, value.cell());
    }

    [[nodiscard]] Ref<Column> finish() && { return std::move(column_); }

private:
    Ref<Column> column_;
};

}  // namespace yore::detail
