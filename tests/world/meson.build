sources = files(
  'ent_test.cpp',
  'keep_test.cpp',
  'query_test.cpp',
  'rng_test.cpp',
  'world_test.cpp',
)
