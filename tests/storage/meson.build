sources = files(
  'grid_test.cpp',
)
