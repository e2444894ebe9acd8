#pragma once

#include <string>
#include <string_view>

namespace yore::detail {

/// A map, tileset or template in Tiled's XML, as Tiled's JSON, so that one reader serves both. Each element stays on
/// its line, for that reader's errors. CSV stays a string, and what yore has no use for is left out. Throws `Error`,
/// with `file`, the line and the cause, for what is not XML.
[[nodiscard]] std::string tiled_xml_as_json(std::string_view xml, std::string_view file);

}  // namespace yore::detail
