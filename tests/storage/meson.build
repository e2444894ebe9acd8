sources = files(
  'grid_test.cpp',
  'tape_test.cpp',
)
