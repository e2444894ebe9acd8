#pragma once

/// Once this is set, a run with no failure exits as skipped. Catch2 2 has no way to skip a test.
inline bool a_test_was_skipped = false;
