sources += files(
  'json.cpp',
  'json_locate.cpp',
  'json_parse.cpp',
  'json_text.cpp',
)
