sources = files(
  'container_test.cpp',
  'store_test.cpp',
)
