#include "fuzz/exercise.hpp"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    fuzz::write_seeds(fuzz::json_of, false);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    using namespace fuzz;
    std::optional<TimelineState> timeline;
    try {
        timeline = load_timeline_as_saved(read_json_save({data, size}, "the input", nullptr).contents, "the input");
    } catch (const Error&) {
        return 0;
    }
    exercise(*std::move(timeline));
    return 0;
}
// NOLINTEND(readability-identifier-naming)
