sources = files(
  'json_test.cpp',
  'text_test.cpp',
)
