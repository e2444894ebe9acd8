sources = files(
  'map_test.cpp',
  'prefabs_test.cpp',
)
