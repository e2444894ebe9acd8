#pragma once

/// @file
/// All of yore that a game needs. `<yore/boost.hpp>`, `<yore/catch2.hpp>` and `<yore/harness/...>` are apart.

#include <yore/conflict/claim.hpp>
#include <yore/conflict/claiming.hpp>
#include <yore/conflict/movement.hpp>
#include <yore/conflict/orders.hpp>
#include <yore/conflict/resolve.hpp>
#include <yore/content/map.hpp>
#include <yore/content/prefabs.hpp>
#include <yore/content/rebalance.hpp>
#include <yore/content/table.hpp>
#include <yore/content/tiled.hpp>
#include <yore/save/file_store.hpp>
#include <yore/save/json.hpp>
#include <yore/save/memory_store.hpp>
#include <yore/save/migration.hpp>
#include <yore/save/save.hpp>
#include <yore/storage/grid.hpp>
#include <yore/systems/clock.hpp>
#include <yore/systems/event.hpp>
#include <yore/systems/schedule.hpp>
#include <yore/timeline/game.hpp>
#include <yore/timeline/timeline.hpp>
#include <yore/types/text.hpp>
#include <yore/types/warnings.hpp>
#include <yore/world/diff.hpp>
#include <yore/world/merge.hpp>
#include <yore/world/schema.hpp>
#include <yore/world/world.hpp>
