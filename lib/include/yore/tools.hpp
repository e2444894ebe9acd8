#pragma once

/// @file
/// For code that does not know a game's types: editors, viewers, and bindings to other languages.

#include <yore/tools/any_board.hpp>
#include <yore/tools/any_cursor.hpp>
#include <yore/tools/any_event.hpp>
#include <yore/tools/any_game.hpp>
#include <yore/tools/any_query.hpp>
#include <yore/tools/any_schema.hpp>
#include <yore/tools/any_type.hpp>
#include <yore/tools/any_var.hpp>
#include <yore/tools/changes.hpp>
#include <yore/tools/facts.hpp>
#include <yore/tools/io.hpp>
#include <yore/tools/save_file.hpp>
#include <yore/tools/save_follower.hpp>
#include <yore/tools/transaction.hpp>
#include <yore/tools/values.hpp>
#include <yore/yore.hpp>
