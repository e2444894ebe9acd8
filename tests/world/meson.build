sources = files(
  'binding_test.cpp',
  'causes_test.cpp',
  'clone_test.cpp',
  'ent_test.cpp',
  'ids_test.cpp',
  'keep_test.cpp',
  'links_test.cpp',
  'misuse_test.cpp',
  'overflow_test.cpp',
  'query_test.cpp',
  'rng_test.cpp',
  'world_test.cpp',
)
