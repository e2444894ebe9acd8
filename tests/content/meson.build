sources = files(
  'carries_test.cpp',
  'map_test.cpp',
  'mods_test.cpp',
  'prefabs_test.cpp',
  'rebalance_test.cpp',
  'table_test.cpp',
  'tiled_test.cpp',
)
