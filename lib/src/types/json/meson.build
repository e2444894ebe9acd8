sources += files(
  'json.cpp',
  'json_parse.cpp',
)
