#include <yore/types/error.hpp>

namespace yore {

UnreadableSave::UnreadableSave(Reason reason, const std::string& message, int saved_version, int schema_version)
    : Error{message}, reason_{reason}, saved_version_{saved_version}, schema_version_{schema_version} {}

}  // namespace yore
