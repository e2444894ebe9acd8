sources = files(
  'movement_test.cpp',
)
