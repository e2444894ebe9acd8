#pragma once

#include <yore/tools/save_file.hpp>

namespace yore::cli {

/// Prints a header that declares the save's types and variables, with comments on what looks like a mistake.
void print_schema(const SaveFile& save, bool json);

}  // namespace yore::cli
