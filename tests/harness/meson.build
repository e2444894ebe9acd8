sources = files(
  'balance_test.cpp',
  'bodies_test.cpp',
  'cases_test.cpp',
  'catch2_test.cpp',
  'explore_test.cpp',
  'notation_test.cpp',
  'outside_test.cpp',
  'playtest_repeats_test.cpp',
  'playtest_test.cpp',
  'report_test.cpp',
  'verify_test.cpp',
  'world_resolver_test.cpp',
)
