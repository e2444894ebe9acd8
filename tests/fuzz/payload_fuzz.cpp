#include "fuzz/exercise.hpp"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    fuzz::write_seeds(fuzz::payload_of, true);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    using namespace fuzz;
    const SaveContents contents{{}, {{data, size}}};
    std::optional<TimelineState> as_saved;
    try {
        as_saved = load_timeline_as_saved(contents, "the input");
        static_cast<void>(hash_of(load_timeline(contents, "the input", nullptr).world));
    } catch (const UnreadableSave&) {
        if (!as_saved) return 0;
    }
    exercise(*std::move(as_saved));
    return 0;
}
// NOLINTEND(readability-identifier-naming)
