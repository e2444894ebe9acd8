#pragma once

#include <yore/types/var.hpp>

#include <mutex>
#include <set>

namespace yore::detail {

/// The breaches of one schema that have been logged, by any world on any thread.
class Warned {
public:
    [[nodiscard]] bool first_time(const Variable* variable, const Variable* kind, std::string_view rule) {
        const std::scoped_lock lock{mutex_};
        return seen_.insert({variable->column_key, kind != nullptr ? kind->column_key : 0, hash_bytes(rule)}).second;
    }

private:
    std::mutex mutex_;
    std::set<std::array<std::uint64_t, 3>> seen_;
};

}  // namespace yore::detail
