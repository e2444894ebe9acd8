sources = files(
  'json_test.cpp',
  'lines_test.cpp',
  'text_test.cpp',
)
