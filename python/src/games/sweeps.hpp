#pragma once
// What `verify`, `playtest` and `balance` share. They call Python all the time, so they run on the caller's thread.

#include "values/fields.hpp"

#include <yore/harness/verify.hpp>

#include <nanobind/stl/pair.h>

namespace yore::python {

using ShardPair = std::pair<std::uint64_t, std::uint64_t>;

/// Calls `progress`, unless that is `None`, and lets Ctrl-C end the work.
[[nodiscard]] inline Sweep sweep_from(ShardPair shard, nb::handle progress) {
    const auto held = progress.is_none() ? std::nullopt : std::optional{held_function(progress)};
    return {1, {shard.first, shard.second}, [held](std::uint64_t done, std::uint64_t total) {
                call_back([&] {
                    if (PyErr_CheckSignals() != 0) nb::raise_python_error();
                    if (held) call(**held, nb::cast(done), nb::cast(total));
                });
            }};
}

/// For `work` that reports what a callback raised as a finding. Ctrl-C is none, and is raised again.
template <class Work>
auto interruptibly(Work work) {
    auto found = work();
    rethrow_interrupt();
    static_cast<void>(take_callback_failure());
    return found;
}

/// Gives `make(name, function)` for each item of a dict, or for none of `None`.
template <class Make>
auto named_functions(const std::optional<nb::dict>& given, Make make) {
    std::vector<decltype(make(std::string{}, nb::handle{}))> all;
    for (const nb::handle item : given ? given->items() : nb::list{})
        all.push_back(make(text_from(nb::object{item[0]}), nb::object{item[1]}));
    return all;
}

}  // namespace yore::python
