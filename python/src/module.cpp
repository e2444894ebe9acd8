#include "module.hpp"

NB_MODULE(_core, module) {  // NOLINT(readability-identifier-naming, performance-unnecessary-value-param)
    using namespace yore::python;
    // Variables and types last as long as the process, and so do the Python classes that they convert to.
    nb::set_leak_warnings(false);
    module.attr("__version__") = YORE_VERSION;
    bind_errors();
    bind_warnings();
    bind_id(module);
    bind_var(module);
    bind_grid(module);
    bind_keep(module);
    bind_ent(module);
    bind_schema(module);
    bind_migration(module);
    bind_view(module);
    bind_world(module);
    bind_draft(module);
    bind_query(module);
    bind_columns();
    bind_history_columns();
    bind_rng(module);
    bind_event(module);
    bind_saves(module);
    bind_timeline(module);
    bind_links();
    bind_clock(module);
    bind_units(module);
    bind_resolve(module);
    bind_movement(module);
    bind_verify(module);
    bind_prefabs(module);
    bind_maps(module);
    bind_tiled(module);
    bind_replay(module);
    bind_game(module);
    bind_playtest(module);
    bind_balance_report(module);
}
