#include "save/payload/saved_links.hpp"

#include "storage/codec/codec.hpp"
#include "types/reflection/registry.hpp"
#include "world/links/link_values.hpp"
#include "world/links/links.hpp"

namespace yore::detail {

std::vector<Link> saved_links(const State& state) {
    std::vector<Link> links;
    for (const Link& link : links_in(state)) {
        if (is_persistent(state, *link.variable)) links.push_back(link);
    }
    return links;
}

void write_links(Out& out, std::span<const Link> links) {
    for (const Link& link : links) {
        out.text(link.variable->name);
        out.text(structure(*link.variable->type));
        out.number(static_cast<int>(link.on_destroy));
    }
}

std::vector<Link> read_links(In& in, std::size_t count) {
    if (count > most_links) malformed("it has too many links");
    std::vector<Link> links;
    while (links.size() < count) {
        const auto name = in.text();
        const Variable& variable = saved_variable(name, dynamic_type(in.text()));
        if (!can_link(variable)) malformed(why_no_link(variable));
        links.push_back(
            {&variable, static_cast<OnDestroy>(in.number_to(static_cast<int>(OnDestroy::refuse), "a link's rule"))});
    }
    return links;
}

void check_link_types(const State& state) try {
    for (const Link& link : links_in(state)) static_cast<void>(column_of(state, link));
} catch (const Error& error) {
    malformed(error.what());
}

}  // namespace yore::detail
