sources = files(
  'disk_test.cpp',
  'torn_test.cpp',
)
