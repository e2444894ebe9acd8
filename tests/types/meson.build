sources = files(
  'archive_test.cpp',
  'json_test.cpp',
  'lines_test.cpp',
  'text_test.cpp',
)
