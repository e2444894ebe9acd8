sources = files(
  'bodies_test.cpp',
  'cases_test.cpp',
  'catch2_test.cpp',
  'explore_test.cpp',
  'notation_test.cpp',
  'outside_test.cpp',
  'report_test.cpp',
  'verify_test.cpp',
  'world_resolver_test.cpp',
)
