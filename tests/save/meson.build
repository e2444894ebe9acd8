sources = files(
  'container_test.cpp',
  'hostile_test.cpp',
  'json_test.cpp',
  'store_test.cpp',
)
