#include "tools/tool_access.hpp"

#include <yore/tools/any_cursor.hpp>
#include <yore/tools/values.hpp>
#include <yore/types/text.hpp>

namespace yore {
namespace detail {
namespace {

std::uint64_t keep_equal_values(const Page& page, std::uint64_t rows, const Value& wanted) {
    const Type& type = *wanted.type();
    return rows_that_pass(page, rows, type.layout.size,
                          [&](const void* cell) { return equal_values({type, cell}, wanted); });
}

std::vector<ValueTerm> value_terms_in(const AnyQuery& query, const State& state) {
    std::vector<ValueTerm> terms;
    for (const auto& [var, value] : query.is) {
        const Variable& variable = ToolAccess::variable(state, var);
        if (!has_type(value, *variable.type)) refuse_value(quote(variable.name), *variable.type, value);
        terms.emplace_back(variable, ToolAccess::wrap(*variable.type).convert(value), keep_equal_values);
    }
    for (const auto& [var, level] : query.on) {
        if (!var.type().is_location()) throw TypeMismatch{"on() needs a Location, which " + var.label() + " is not"};
        terms.emplace_back(Var<Location>{var.name()}, level);
    }
    return terms;
}

}  // namespace
}  // namespace detail

using detail::page_size;
using detail::Role;

AnyCursor::AnyCursor(const AnyQuery& query, const View& world) : limit_{detail::Access::state(world).next_id} {
    const detail::State& state = detail::Access::state(world);
    terms_ = detail::value_terms_in(query, state);
    sources_.reserve(query.with.size() + query.without.size() + query.changed.size() + terms_.size() + 1);
    const auto add = [&](const std::vector<AnyVar>& vars, Role role) {
        for (const AnyVar var : vars) sources_.push_back({&detail::ToolAccess::variable(state, var), role});
    };
    add(query.with, Role::has);
    for (const auto& term : terms_) sources_.push_back({term.variable, Role::has});
    if (sources_.empty()) sources_.push_back({&detail::entities_variable(), Role::has});
    add(query.without, Role::without);
    add(query.changed, Role::changed);
    detail::check_query(state, sources_);
    for (auto& term : terms_) term.prepare(state, sources_);
}

void AnyCursor::skip_empty_pages(const detail::State& state) {
    const auto each_required = [&](auto visit) {
        for (const auto [variable, role] : sources_) {
            if (role == Role::has) visit(state.column(*variable)->cells);
        }
        for (const auto& term : terms_) visit(term.candidates(*state.column(*term.variable)));
    };
    for (; entity_ < limit_; entity_ = (entity_ | (detail::PageGroup::keys - 1)) + 1) {
        each_required([&](const detail::Cells& cells) { static_cast<void>(cells.next_group(entity_)); });
        if (entity_ >= limit_) return;
        std::uint64_t pages = detail::bits_from(entity_ / page_size);
        each_required([&](const detail::Cells& cells) { pages &= cells.group(entity_).mask; });
        if (pages == 0) continue;
        entity_ = (entity_ & ~(detail::PageGroup::keys - 1)) + (detail::lowest(pages) * page_size);
        return;
    }
}

std::uint64_t AnyCursor::seek(const detail::State& state) {
    while (entity_ < limit_) {
        const std::uint32_t first = entity_ & ~(page_size - 1);
        std::uint64_t rows = detail::bits_from(entity_);
        if (limit_ - first < page_size) rows &= ~detail::bits_from(limit_);
        for (const auto [variable, role] : sources_) {
            const detail::Column* column = state.column(*variable);
            if (column == nullptr && role != Role::without) {
                entity_ = limit_;
                return 0;
            }
            if (role == Role::changed) {
                if (rows != 0) rows &= detail::changed_in_page(state, column, first);
            } else if (column != nullptr) {
                const std::uint64_t present = column->cells.page(first).present;
                rows &= role == Role::has ? present : ~present;
            }
        }
        for (const auto& term : terms_) rows &= term.candidates(*state.column(*term.variable)).page(first).present;
        if (rows != 0) return rows;
        entity_ = first + page_size;
        skip_empty_pages(state);
    }
    return 0;
}

std::uint64_t AnyCursor::passing(const detail::State& state, std::uint32_t first, std::uint64_t rows) const {
    for (const auto& term : terms_) {
        const detail::Column& column = *state.column(*term.variable);
        rows = term.passing(column, term.candidates(column), first, rows);
    }
    return rows;
}

Id AnyCursor::next(const View& world) {
    const detail::State& state = detail::Access::state(world);
    while (std::uint64_t rows = seek(state)) {
        const std::uint32_t first = entity_ & ~(page_size - 1);
        for (; rows != 0; rows &= rows - 1) {
            const std::uint32_t entity = first + detail::lowest(rows);
            entity_ = entity + 1;
            if (terms_.empty() || passing(state, first, detail::bit_for(entity)) != 0) return Id{entity};
        }
    }
    return {};
}

std::vector<Id> AnyCursor::rest(const View& world) {
    const detail::State& state = detail::Access::state(world);
    std::vector<Id> found;
    constexpr std::uint32_t most_reserved = 4096;  // Other terms may leave few of the first one's entities.
    if (const detail::Column* column = state.column(*sources_[0].variable); column != nullptr && terms_.empty())
        found.reserve(std::min(column->cells.count(), most_reserved));
    while (std::uint64_t rows = seek(state)) {
        const std::uint32_t first = entity_ & ~(page_size - 1);
        entity_ = first + page_size;
        rows = passing(state, first, rows);
        const std::size_t known = found.size();
        found.resize(known + detail::count_bits(rows));
        Id* id = found.data() + known;
        if (rows == detail::bits_from(0)) {
            for (std::uint32_t place = 0; place < page_size; ++place) id[place] = Id{first + place};
        } else {
            for (; rows != 0; rows &= rows - 1) *id++ = Id{first + detail::lowest(rows)};
        }
    }
    return found;
}

std::vector<Id> AnyQuery::ids(const View& world) const { return AnyCursor{*this, world}.rest(world); }

}  // namespace yore
